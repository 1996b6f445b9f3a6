//! A route that is kept, and followed while the board changes.

use core::iter;

use heapless::Vec;

use super::{PlanError, Route, Run, Step};
use crate::board::{Board, Cols, Width};
use crate::describe::describe;
use crate::geometry::{Cell, Pose};
use crate::robot::first_obstacle;

/// A [`Route`] kept as up to `CAP` runs, at 4 bytes each. It borrows nothing, so it can leave a
/// lock, and the board can be edited while the robot follows it.
///
/// A robot that keeps its plan for as long as it is clear does not flip between equal routes.
///
/// ```
/// use pivot_planner::{Board, Cell, Heading, Move, Plan, Planner, Pose};
///
/// let (mut board, mut planner) = (Board::<8>::empty(), Planner::new());
/// let start = Pose::new(Cell::new(0, 0), Heading::East);
///
/// let mut plan = Plan::<4>::new();
/// plan.load(planner.plan(&board, start, Cell::new(0, 7))?)?;
/// assert_eq!(plan.next_step().map(|step| step.action), Some(Move::Forward));
///
/// board.set_blocked(Cell::new(0, 5), true)?;
/// assert_eq!(plan.first_collision(&board).map(|collision| collision.clear_moves), Some(2));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Plan<const CAP: usize> {
    runs: Vec<Run, CAP>,
    /// The runs before this one are done, and its count is what is left of it.
    next: usize,
    pose: Pose,
    holds: Holds,
    driving: Driving,
}

/// How much of a route was loaded. The explicit tag keeps `Nothing` all zero.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Holds {
    Nothing = 0,
    Whole,
    Part,
}

/// What was last taken off the plan, and so may be under way. The explicit tag keeps `Nothing` all
/// zero.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Driving {
    Nothing = 0,
    /// One step of the next run, which has more.
    Step,
    /// What was left of the run before the next one. That run keeps its count.
    Run,
}

/// Where a [`Plan`] first meets an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Collision {
    /// How many more moves can be taken off the plan and made. It is 0 if the step that collides
    /// is the next one, or is being driven.
    pub clear_moves: usize,
    /// The step that collides.
    pub step: Step,
    /// A blocked cell that the step starts on, swings through or ends on.
    pub cell: Cell,
}

impl<const CAP: usize> Plan<CAP> {
    /// A plan with no moves. Its bytes are all zero, so in a static it takes no flash.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            runs: Vec::new(),
            next: 0,
            pose: Pose::ZERO,
            holds: Holds::Nothing,
            driving: Driving::Nothing,
        }
    }

    /// Replaces the plan with `route`.
    ///
    /// # Errors
    ///
    /// [`PlanError::PlanTooSmall`], with the capacity needed. The plan is then as it was.
    pub fn load(&mut self, route: Route<'_>) -> Result<(), PlanError> {
        // A route has no more runs than moves, so a short one needs no count.
        if route.len() > CAP {
            let needed = route.runs().count();
            if needed > CAP {
                return Err(PlanError::PlanTooSmall { needed });
            }
        }
        self.load_partial(route);
        Ok(())
    }

    /// Replaces the plan with the first `CAP` runs of `route`. If it has more, the plan
    /// [`is_partial`](Self::is_partial).
    pub fn load_partial(&mut self, route: Route<'_>) {
        self.runs.clear();
        (self.next, self.pose, self.driving) = (0, route.pose(), Driving::Nothing);
        let is_cut = route.runs().any(|run| self.runs.push(run).is_err());
        self.holds = if is_cut { Holds::Part } else { Holds::Whole };
    }

    /// Forgets the route, so that the plan is as a new one.
    pub fn clear(&mut self) {
        self.runs.clear();
        (self.next, self.holds, self.driving) = (0, Holds::Nothing, Driving::Nothing);
    }

    /// Where the robot should be: the pose after the steps taken so far. If it is somewhere else,
    /// it has been bumped. `None` if no route is loaded.
    #[must_use]
    pub fn pose(&self) -> Option<Pose> {
        (self.holds != Holds::Nothing).then_some(self.pose)
    }

    /// Whether the plan stops short of the goal. When its moves run out, plan again from there.
    #[must_use]
    pub fn is_partial(&self) -> bool {
        self.holds == Holds::Part
    }

    /// The number of moves that are left.
    #[must_use]
    pub fn len(&self) -> usize {
        self.runs().map(|run| usize::from(run.count)).sum()
    }

    /// Whether no moves are left.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.next == self.runs.len()
    }

    /// Takes the next step off the plan.
    pub fn next_step(&mut self) -> Option<Step> {
        self.driving = Driving::Nothing;
        let run = self.runs.get_mut(self.next)?;
        let action = run.action;
        if run.count == 1 {
            (self.next, self.driving) = (self.next + 1, Driving::Run);
        } else {
            (run.count, self.driving) = (run.count - 1, Driving::Step);
        }
        self.pose = self.pose.moved(action);
        Some(Step { action, pose: self.pose })
    }

    /// Takes the next run off the plan, or what [`next_step`](Self::next_step) has left of it.
    pub fn next_run(&mut self) -> Option<Run> {
        self.driving = Driving::Nothing;
        let run = *self.runs.get(self.next)?;
        (self.next, self.driving) = (self.next + 1, Driving::Run);
        self.pose = (0..run.count).fold(self.pose, |pose, _| pose.moved(run.action));
        Some(run)
    }

    /// The steps that are left, without taking them.
    pub fn steps(&self) -> impl Iterator<Item = Step> + Clone {
        let moves = self.runs().flat_map(|run| iter::repeat_n(run.action, run.count.into()));
        moves.scan(self.pose, |pose, action| {
            *pose = pose.moved(action);
            Some(Step { action, pose: *pose })
        })
    }

    /// The runs that are left. The first is shortened by the steps already taken.
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone {
        self.runs.iter().skip(self.next).copied()
    }

    /// The first move that touches a blocked cell of `board`, the square that a pivot sweeps
    /// included. `None` means that the plan is clear.
    ///
    /// The step or run that was taken last counts as being driven until the next call of
    /// [`next_step`](Self::next_step) or [`next_run`](Self::next_run). The cells that it enters are
    /// checked first, and then the moves that are left.
    #[must_use]
    pub fn first_collision<const N: usize, const M: usize>(
        &self,
        board: &Board<N, M>,
    ) -> Option<Collision>
    where
        Cols<M>: Width,
    {
        let mut before = self.pose;
        if let Some(Run { action, count }) = self.driving() {
            before = (0..count).fold(before, |pose, _| pose.moved(action.inverse()));
            for _ in 0..count {
                let step = Step { action, pose: before.moved(action) };
                if let Some(&cell) = before.entered(action).iter().find(|&&at| board.is_blocked(at))
                {
                    return Some(Collision { clear_moves: 0, step, cell });
                }
                before = step.pose;
            }
        }
        for (clear_moves, step) in self.steps().enumerate() {
            if let Some(cell) = first_obstacle(&board.view(), before, step.action) {
                return Some(Collision { clear_moves, step, cell });
            }
            before = step.pose;
        }
        None
    }

    /// The moves that are being driven. They end at `pose`.
    fn driving(&self) -> Option<Run> {
        match self.driving {
            Driving::Nothing => None,
            Driving::Step => self.runs.get(self.next).map(|&run| Run { count: 1, ..run }),
            Driving::Run => self.runs.get(self.next.wrapping_sub(1)).copied(),
        }
    }
}

impl<const CAP: usize> Default for Plan<CAP> {
    fn default() -> Self {
        Self::new()
    }
}

describe! {
    /// The runs that are left, in order.
    impl[const CAP: usize] Plan<CAP>;
    |self, f| {
        put!(f, "Plan {{");
        for run in self.runs() {
            put!(f, " {} x {};", run.action, run.count);
        }
        if self.is_partial() {
            put!(f, " ..");
        }
        put!(f, " }}");
    }
}
