//! The engine that both planners share: the order of a search's phases, its slices, and the
//! checks on what goes in and what comes out. A [`Kernel`] does the searching.
//!
//! ```text
//! begin -> Begun -> Clear -> Seed <-> Spread -> Found
//!            '----------------'---------'-----> Failed
//! ```
//!
//! No phase is inlined into `advance`, so that the stack holds the locals of one at a time.

use core::task::Poll;

use crate::board::{Board, View};
use crate::error::PlanError;
use crate::flood::Flood;
use crate::geometry::Pose;
use crate::goal::{Fingerprint, Span, Spans};
use crate::log::log;
use crate::route::{Field, Route};
use crate::width::{Cols, Width, Zero};

/// The most columns of the goal that one unit of work looks at.
const COLS_PER_SEED: u16 = 128;

/// A search from the goal outward. Each call but `spread` does a bounded amount of work, and
/// counts as one unit of a slice's budget.
pub(crate) trait Kernel<const N: usize, const M: usize>: Field
where
    Cols<M>: Width,
{
    /// A kernel whose bytes are all zero.
    const NEW: Self;
    /// The rows that one unit of work clears.
    const ROWS_PER_CLEAR: usize;
    /// What the kernel must know about the robot.
    type Robot: Zero;

    /// Readies a search that stops at `start`, or with `None` reaches all it can. `goal` is the
    /// goal's first span, as a hint of direction.
    fn aim(&mut self, robot: Self::Robot, start: Option<Pose>, goal: Span);

    /// Forgets the last search in `ROWS_PER_CLEAR` rows from `row`.
    fn clear(&mut self, row: usize);

    /// Takes in members of a `span` that starts on a free one. Returns the last column taken.
    fn seed(&mut self, board: &Board<N, M>, span: Span) -> u16;

    /// Searches on, and takes at least one unit off `budget`.
    fn spread(&mut self, board: &Board<N, M>, budget: &mut u32) -> Progress;
}

/// Why [`Kernel::spread`] returned.
pub(crate) enum Progress {
    OutOfBudget,
    /// The kernel needs to be shown the whole goal again.
    NeedsSeeds,
    /// It reached the start, at this cost.
    Found(u32),
    /// It reached all it can.
    Exhausted,
}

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
    Failed(PlanError),
}

/// The best that the goal's members have shown so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Members {
    OffBoard,
    Blocked,
    Usable,
}

#[derive(Clone)]
pub(crate) struct Search<K: Kernel<N, M>, const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    phase: Phase,
    start: Pose,
    /// A flood has no start.
    is_flood: bool,
    members: Members,
    /// What the first slice was asked.
    question: (K::Robot, Fingerprint),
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
            is_flood: false,
            members: Members::OffBoard,
            question: (Zero::ZERO, (0, 0, 0)),
            kernel: K::NEW,
        }
    };

    pub(crate) fn begin(&mut self, start: Pose) {
        log!(debug, "search begins at {}", start);
        (self.phase, self.start, self.is_flood) = (Phase::Begun, start, false);
    }

    pub(crate) fn advance(
        &mut self,
        board: &Board<N, M>,
        robot: K::Robot,
        goal: &impl Spans,
        budget: u32,
    ) -> Poll<()> {
        let mut budget: u32 = budget.max(1);
        if self.is_pending() && self.is_for_another(robot, goal) {
            self.phase = Phase::Failed(PlanError::Stale);
        }
        while budget > 0 {
            self.phase = match self.phase {
                Phase::Idle | Phase::Found { .. } | Phase::Failed(_) => break,
                Phase::Spread => self.spread(board, &mut budget),
                Phase::Begun => {
                    budget -= 1;
                    self.aim(board, robot, goal)
                }
                Phase::Clear { row } => {
                    budget -= 1;
                    self.clear(row.into())
                }
                Phase::Seed { span, col } => {
                    budget -= 1;
                    self.seed(board, goal, span, col)
                }
            };
        }
        if self.is_pending() { Poll::Pending } else { Poll::Ready(()) }
    }

    /// The route of a search in slices. The board may have changed since, so the route is walked
    /// and checked before it is handed out.
    pub(crate) fn route<'a>(
        &'a self,
        board: &'a Board<N, M>,
        robot: K::Robot,
        goal: &impl Spans,
    ) -> Result<Route<'a>, PlanError> {
        if self.is_for_another(robot, goal) {
            return Err(PlanError::Stale);
        }
        match Route::verify(&self.kernel, board.view(), self.start, self.cost()?) {
            Some((route, end)) if board.fits(end) && goal.is_reached(end) => Ok(route),
            _ => Err(PlanError::Stale),
        }
    }

    /// Runs a whole search, and gives the least cost from `start`.
    pub(crate) fn run(
        &mut self,
        board: &Board<N, M>,
        robot: K::Robot,
        start: Pose,
        goal: &impl Spans,
    ) -> Result<u32, PlanError> {
        self.begin(start);
        self.finish(board, robot, goal)
    }

    #[inline(always)]
    pub(crate) fn flood<'a>(
        &'a mut self,
        board: &'a Board<N, M>,
        robot: K::Robot,
        goal: &impl Spans,
    ) -> Result<Flood<'a>, PlanError> {
        (self.phase, self.is_flood) = (Phase::Begun, true);
        let outcome: Result<u32, PlanError> = self.finish(board, robot, goal);
        self.phase = Phase::Idle;
        // With no start to find, it ends in `NoRoute` when it has reached all it can.
        match outcome {
            Ok(_) | Err(PlanError::NoRoute) => Ok(Flood::new(&self.kernel, board.view())),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn field(&self) -> &dyn Field {
        &self.kernel
    }

    fn finish(
        &mut self,
        board: &Board<N, M>,
        robot: K::Robot,
        goal: &impl Spans,
    ) -> Result<u32, PlanError> {
        while self.advance(board, robot, goal, u32::MAX).is_pending() {}
        self.cost()
    }

    fn cost(&self) -> Result<u32, PlanError> {
        match self.phase {
            Phase::Found { cost } => Ok(cost),
            Phase::Failed(error) => Err(error),
            Phase::Idle => Err(PlanError::Stale),
            _ => Err(PlanError::Unfinished),
        }
    }

    fn is_pending(&self) -> bool {
        !matches!(self.phase, Phase::Idle | Phase::Found { .. } | Phase::Failed(_))
    }

    /// Whether the first slice was given another robot or goal.
    #[inline(never)]
    fn is_for_another(&self, robot: K::Robot, goal: &impl Spans) -> bool {
        !matches!(self.phase, Phase::Begun) && self.question != (robot, goal.fingerprint())
    }

    #[inline(never)]
    fn aim(&mut self, board: &Board<N, M>, robot: K::Robot, goal: &impl Spans) -> Phase {
        (self.question, self.members) = ((robot, goal.fingerprint()), Members::OffBoard);
        let start: Option<Pose> = (!self.is_flood).then_some(self.start);
        if let Some(Err(error)) = start.map(|start| board.view().check_start(start)) {
            return Phase::Failed(error);
        }
        let Some(span) = goal.span(0, N as u16) else { return Phase::Failed(PlanError::GoalEmpty) };
        self.kernel.aim(robot, start, span);
        Phase::Clear { row: 0 }
    }

    #[inline(never)]
    fn clear(&mut self, row: usize) -> Phase {
        self.kernel.clear(row);
        match row + K::ROWS_PER_CLEAR {
            next if next < N => Phase::Clear { row: next as u16 },
            _ => Phase::Seed { span: 0, col: 0 },
        }
    }

    /// Shows the kernel the goal's span number `index`, from `col` on.
    #[inline(never)]
    fn seed(&mut self, board: &Board<N, M>, goal: &impl Spans, index: usize, col: u16) -> Phase {
        let view: View<'_> = board.view();
        let Some(mut span) = goal.span(index, view.rows) else {
            return match self.members {
                Members::OffBoard => Phase::Failed(PlanError::GoalOffBoard),
                Members::Blocked => Phase::Failed(PlanError::GoalBlocked),
                Members::Usable => Phase::Spread,
            };
        };
        let end: u16 = span.last_col.min(view.cols - 1);
        span.first.col = span.first.col.max(col);
        span.last_col = end.min(span.first.col.saturating_add(COLS_PER_SEED - 1));

        let mut taken: u16 = span.last_col;
        if let Some(span) = span.usable(&view) {
            self.members = Members::Usable;
            taken = self.kernel.seed(board, span);
        } else if span.is_on(&view) {
            self.members = self.members.max(Members::Blocked);
        }
        if taken < end {
            Phase::Seed { span: index, col: taken + 1 }
        } else {
            Phase::Seed { span: index + 1, col: 0 }
        }
    }

    #[inline(never)]
    fn spread(&mut self, board: &Board<N, M>, budget: &mut u32) -> Phase {
        match self.kernel.spread(board, budget) {
            Progress::OutOfBudget => Phase::Spread,
            Progress::NeedsSeeds => Phase::Seed { span: 0, col: 0 },
            Progress::Found(cost) => {
                log!(debug, "search found a route of cost {=u32}", cost);
                Phase::Found { cost }
            }
            Progress::Exhausted => {
                log!(debug, "search reached all it can");
                Phase::Failed(PlanError::NoRoute)
            }
        }
    }
}
