//! The engine that the planners share: the order of a search's phases, its slices, and the checks
//! on what goes in and what comes out. A [`Kernel`] does the searching.
//!
//! ```text
//! begin -> Begun -> Clear -> Seed --> Spread -> Found or Exhausted
//!            '----------------'---------------> Failed
//! ```
//!
//! A planner keeps no copy of the board, so it cannot tell whether that was edited between two slices.
//! So `route` walks the whole route once, and checks each move, before it hands anything out. `plan`
//! and `flood` borrow the board throughout, and need no such check.
//!
//! No phase is inlined into `advance`, so that the stack holds the locals of one at a time.

mod detour;
mod dial;
mod goal_span;
mod kernel;
mod reach;

use core::task::Poll;

pub(crate) use detour::{BodyMoves, Detour, TwoCellMoves};
pub(crate) use dial::Dial;
use goal_span::{Arrival, Fingerprint, GoalSpan, GoalSpans};
use kernel::{Kernel, Progress, Seeded, Until};
pub use reach::PendingReach;

use crate::board::{Board, Cols, Width};
use crate::geometry::Pose;
use crate::log::log;
use crate::planners::route::{CostMod3, Flood, PlanError, Route, Walk, check_start};
use crate::robot::Robot;

/// The explicit tag keeps `Idle` all zero.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Phase {
    Idle = 0,
    Begun,
    Clear { row: u16 },
    Seed { span: usize, col: u16 },
    Spread,
    Found { cost: u32 },
    Exhausted,
    Failed(PlanError),
}

#[derive(Clone, Copy)]
enum Purpose {
    Route,
    Flood,
}

/// The best that the goal's members have shown so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum BestMember {
    OffBoard,
    Blocked,
    Usable,
}

#[derive(Clone)]
pub(crate) struct Search<K, const N: usize, const M: usize> {
    phase: Phase,
    /// The last start that was given. A flood ignores it.
    start: Pose,
    purpose: Purpose,
    /// The goal that the first slice was given.
    goal: Fingerprint,
    best: BestMember,
    kernel: K,
}

impl<K: Kernel<N, M>, const N: usize, const M: usize> Search<K, N, M>
where
    Cols<M>: Width,
{
    pub(crate) const NEW: Self = {
        let () = Board::<N, M>::CHECK_ROWS;
        Self {
            phase: Phase::Idle,
            start: Pose::ZERO,
            purpose: Purpose::Route,
            goal: (0, 0, 0),
            best: BestMember::OffBoard,
            kernel: K::NEW,
        }
    };

    pub(crate) fn begin(&mut self, start: Pose) {
        log!(debug, "search begins at {}", start);
        (self.phase, self.purpose, self.start) = (Phase::Begun, Purpose::Route, start);
    }

    pub(crate) fn advance(
        &mut self,
        board: &Board<N, M>,
        robot: &K::Robot,
        goal: &impl GoalSpans,
        budget: u32,
    ) -> Poll<()> {
        let mut budget = budget.max(1);
        if self.is_pending() && self.is_for_another(robot, goal) {
            self.phase = Phase::Failed(PlanError::Stale);
        }
        while budget > 0 {
            match self.phase {
                Phase::Begun => self.aim(board, robot, goal),
                Phase::Clear { row } => self.clear(row.into()),
                Phase::Seed { span, col } => self.seed(board, goal, span, col),
                Phase::Spread => {
                    budget = self.spread(board, budget);
                    continue;
                }
                _ => break,
            }
            budget -= 1;
        }
        if self.is_pending() { Poll::Pending } else { Poll::Ready(()) }
    }

    /// The route of a search in slices. The board may have changed since, so the route is walked
    /// and checked before it is handed out.
    pub(crate) fn route<'a>(
        &'a self,
        board: &'a Board<N, M>,
        robot: &K::Robot,
        goal: &impl GoalSpans,
    ) -> Result<Route<'a>, PlanError> {
        if self.is_for_another(robot, goal) {
            return Err(PlanError::Stale);
        }
        let cost = self.cost()?;
        let walk = self.walk(board, self.start, cost);
        match walk.verify(robot, cost) {
            Some((length, end)) if goal.is_reached::<K::Robot>(end) => Ok(Route::new(walk, length)),
            _ => Err(PlanError::Stale),
        }
    }

    /// The least cost from `start` to `goal`, by a whole search.
    pub(crate) fn least_cost(
        &mut self,
        board: &Board<N, M>,
        robot: &K::Robot,
        start: Pose,
        goal: &impl GoalSpans,
    ) -> Result<u32, PlanError> {
        self.begin(start);
        self.finish(board, robot, goal);
        self.cost()
    }

    /// The robot of the last search.
    pub(crate) fn robot(&self) -> &K::Robot {
        self.kernel.robot()
    }

    /// The walk from `start`, which the search found at `cost`.
    #[inline]
    pub(crate) fn walk<'a>(&'a self, board: &'a Board<N, M>, start: Pose, cost: u32) -> Walk<'a> {
        Walk::new(&self.kernel, board.view(), start, CostMod3::of(cost))
    }

    #[inline(always)]
    pub(crate) fn flood<'a>(
        &'a mut self,
        board: &'a Board<N, M>,
        robot: &K::Robot,
        goal: &impl GoalSpans,
    ) -> Result<Flood<'a>, PlanError> {
        (self.phase, self.purpose) = (Phase::Begun, Purpose::Flood);
        self.finish(board, robot, goal);
        match core::mem::replace(&mut self.phase, Phase::Idle) {
            Phase::Failed(error) => Err(error),
            _ => Ok(Flood::new(&self.kernel, board.view())),
        }
    }

    fn finish(&mut self, board: &Board<N, M>, robot: &K::Robot, goal: &impl GoalSpans) {
        while self.advance(board, robot, goal, u32::MAX).is_pending() {}
    }

    fn cost(&self) -> Result<u32, PlanError> {
        match self.phase {
            Phase::Found { cost } => Ok(cost),
            Phase::Exhausted => Err(PlanError::NoRoute),
            Phase::Failed(error) => Err(error),
            Phase::Idle => Err(PlanError::Stale),
            _ => Err(PlanError::Unfinished),
        }
    }

    fn is_pending(&self) -> bool {
        matches!(
            self.phase,
            Phase::Begun | Phase::Clear { .. } | Phase::Seed { .. } | Phase::Spread
        )
    }

    /// Whether the first slice was given another robot or goal.
    #[inline(never)]
    fn is_for_another(&self, robot: &K::Robot, goal: &impl GoalSpans) -> bool {
        !matches!(self.phase, Phase::Begun)
            && (self.kernel.robot() != robot || self.goal != goal.fingerprint())
    }

    #[inline(never)]
    fn aim(&mut self, board: &Board<N, M>, robot: &K::Robot, goal: &impl GoalSpans) {
        (self.goal, self.best) = (goal.fingerprint(), BestMember::OffBoard);
        self.kernel.set_robot(robot);
        let until = match self.purpose {
            Purpose::Route => Until::Start(self.start),
            Purpose::Flood => Until::Exhausted,
        };
        if let Until::Start(start) = until
            && let Err(error) = check_start(robot, &board.view(), start)
        {
            self.phase = Phase::Failed(error);
            return;
        }
        let Some(span) = Self::span(goal, 0) else {
            self.phase = Phase::Failed(PlanError::GoalEmpty);
            return;
        };
        self.kernel.aim(until, span);
        self.phase = Phase::Clear { row: 0 };
    }

    #[inline(never)]
    fn clear(&mut self, row: usize) {
        self.kernel.clear(row);
        self.phase = match row + K::ROWS_PER_CLEAR {
            next if next < N => Phase::Clear { row: next as u16 },
            _ => Phase::Seed { span: 0, col: 0 },
        }
    }

    /// Shows the kernel the goal's span number `index`, from `col` on.
    #[inline(never)]
    fn seed(&mut self, board: &Board<N, M>, goal: &impl GoalSpans, index: usize, col: u16) {
        let view = board.view();
        let Some(mut span) = Self::span(goal, index) else {
            self.phase = match self.best {
                BestMember::OffBoard => Phase::Failed(PlanError::GoalOffBoard),
                BestMember::Blocked => Phase::Failed(PlanError::GoalBlocked),
                BestMember::Usable => Phase::Spread,
            };
            return;
        };
        span.first.col = span.first.col.max(col);
        let is_on = match span.arrival {
            Arrival::Facing(heading) => K::Robot::is_on(&view, Pose::new(span.first, heading)),
            _ => view.contains(span.first),
        };
        if is_on {
            let Seeded { last_col, is_usable } = self.kernel.seed(board, span);
            self.best =
                if is_usable { BestMember::Usable } else { self.best.max(BestMember::Blocked) };
            if last_col < span.last_col {
                self.phase = Phase::Seed { span: index, col: last_col + 1 };
                return;
            }
        }
        self.phase = Phase::Seed { span: index + 1, col: 0 };
    }

    /// The goal's span number `index`, without the members past the board's last column.
    #[inline]
    fn span(goal: &impl GoalSpans, index: usize) -> Option<GoalSpan> {
        let span = goal.span(index, N as u16)?;
        Some(GoalSpan { last_col: span.last_col.min(M as u16 - 1), ..span })
    }

    /// Returns what is left of `budget`.
    #[inline(never)]
    fn spread(&mut self, board: &Board<N, M>, mut budget: u32) -> u32 {
        self.phase = match self.kernel.spread(board, &mut budget) {
            Progress::OutOfBudget => Phase::Spread,
            Progress::Found(cost) => {
                log!(debug, "search found a route of cost {=u32}", cost);
                Phase::Found { cost }
            }
            Progress::Exhausted => {
                log!(debug, "search reached all it can");
                Phase::Exhausted
            }
        };
        budget
    }
}
