//! The search from the start, for where a robot can get to.
//!
//! A flood finds the poses that lead to its goal. If the goal is the start and the robot's moves
//! are undone, those are the poses that the start leads to.

use core::task::Poll;

use super::{Fingerprint, GoalSpan, GoalSpans, Kernel, Phase, Purpose, Search};
use crate::board::{Board, Cols, Width};
use crate::describe::describe;
use crate::geometry::Pose;
use crate::planners::route::{PlanError, Reach, Reached, check_start};
use crate::robot::Robot;

/// The start, as the goal of a flood.
struct Origin(Pose);

impl GoalSpans for Origin {
    #[inline]
    fn span(&self, index: usize, _rows: u16) -> Option<GoalSpan> {
        (index == 0).then_some(self.0.into())
    }

    fn is_reached<R: Robot>(&self, pose: Pose) -> bool {
        pose == self.0
    }

    /// No public goal has it, so a planner never takes what is left of this search for a route's.
    fn fingerprint(&self) -> Fingerprint {
        (u32::MAX, u32::MAX, u32::MAX)
    }
}

/// A planner in the middle of such a search, whatever its kernel.
trait Reaching<const N: usize, const M: usize>: Send + Sync
where
    Cols<M>: Width,
{
    fn reach_on(&mut self, board: &Board<N, M>, budget: u32) -> Poll<()>;

    fn reached(&self) -> &dyn Reached;
}

impl<K: Kernel<N, M>, const N: usize, const M: usize> Reaching<N, M> for Search<K, N, M>
where
    Cols<M>: Width,
{
    fn reach_on(&mut self, board: &Board<N, M>, budget: u32) -> Poll<()> {
        let robot = *self.kernel.robot();
        self.advance(board, &robot, &Origin(self.start), budget)
    }

    fn reached(&self) -> &dyn Reached {
        &self.kernel
    }
}

impl<K: Kernel<N, M>, const N: usize, const M: usize> Search<K, N, M>
where
    Cols<M>: Width,
{
    /// `undone` is the robot with each of its moves replaced by the one that undoes it.
    pub(crate) fn begin_reach<'a>(
        &'a mut self,
        board: &'a Board<N, M>,
        undone: &K::Robot,
        start: Pose,
    ) -> Result<PendingReach<'a, N, M>, PlanError> {
        (self.phase, self.purpose, self.start) = (Phase::Idle, Purpose::Flood, start);
        check_start(undone, &board.view(), start)?;
        self.aim(board, undone, &Origin(start));
        Ok(PendingReach { search: self, board, start })
    }
}

/// A search for a [`Reach`], to be done in slices. Each planner's `begin_reach` makes one.
///
/// It borrows the planner and the board. Dropping it cancels the search.
///
/// ```
/// use pivot_planner::{Board, Cell, Heading, Planner, Pose};
///
/// let (board, mut planner) = (Board::<32>::empty(), Planner::new());
/// let mut search = planner.begin_reach(&board, Pose::new(Cell::new(0, 0), Heading::East))?;
/// while search.advance(16).is_pending() { /* feed the watchdog */ }
/// assert!(search.finish().contains(Cell::new(31, 31)));
/// # Ok::<(), pivot_planner::PlanError>(())
/// ```
#[must_use = "nothing is searched until it is advanced or finished"]
pub struct PendingReach<'a, const N: usize, const M: usize = N>
where
    Cols<M>: Width,
{
    search: &'a mut dyn Reaching<N, M>,
    board: &'a Board<N, M>,
    start: Pose,
}

impl<'a, const N: usize, const M: usize> PendingReach<'a, N, M>
where
    Cols<M>: Width,
{
    /// Does up to `budget` units of the search, and at least one. They are the units of the
    /// planner's own `advance`. `Ready` means that none is left.
    pub fn advance(&mut self, budget: u32) -> Poll<()> {
        self.search.reach_on(self.board, budget)
    }

    /// Does what is left of the search, if anything, and gives its result.
    #[must_use]
    pub fn finish(mut self) -> Reach<'a> {
        while self.advance(u32::MAX).is_pending() {}
        Reach::new(self.search.reached(), self.board.view(), self.start.rear)
    }
}

describe! {
    impl[const N: usize, const M: usize] PendingReach<'_, N, M> where [Cols<M>: Width];
    |self, f| { put!(f, "PendingReach {{ from {} }}", self.start) }
}
