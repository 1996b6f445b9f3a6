//! The planner for a robot with some of the moves, each at its own cost.

use core::task::Poll;

use crate::board::{Board, Cols, Width};
use crate::describe::describe;
use crate::geometry::Pose;
use crate::planners::goal::DriveGoal;
use crate::planners::route::{Flood, PlanError, Reach, Route};
use crate::planners::search::{Dial, PendingReach, Search};
use crate::robot::Drive;
use crate::zero::default_is_new;

/// Finds the route of least cost for a two-cell robot with a [`Drive`], to cells or to exact poses.
///
/// It has the methods of [`Planner`](crate::Planner), with the drive after the board. It holds all
/// the memory that a search on a `Board<N, M>` can need, a little over four bytes a cell.
///
/// ```
/// use pivot_planner::{Board, Cell, Drive, DrivePlanner, Heading, Pose};
///
/// let board = Board::<8>::empty();
/// let start = Pose::new(Cell::new(0, 0), Heading::East);
/// let dock = Pose::new(Cell::new(5, 3), Heading::South);
///
/// let mut planner = DrivePlanner::new(); // const, so it can be in a static
/// let route = planner.plan(&board, &Drive::REAR_AXLE, start, dock)?;
/// let runs: Vec<String> = route.runs().map(|run| run.to_string()).collect();
/// assert_eq!(runs, ["forward x 3", "pivot-rear-cw x 1", "forward x 5"]);
/// # Ok::<(), pivot_planner::PlanError>(())
/// ```
#[derive(Clone)]
pub struct DrivePlanner<const N: usize, const M: usize = N>(Search<Dial<N, M>, N, M>)
where
    Cols<M>: Width;

impl<const N: usize, const M: usize> DrivePlanner<N, M>
where
    Cols<M>: Width,
{
    /// A planner with no search. Its bytes are all zero, so in a static it takes no flash.
    #[must_use]
    #[inline(always)]
    pub const fn new() -> Self {
        const { Self(Search::NEW) }
    }

    /// A route of least cost from `start` to `goal`, in the moves of `drive`. It cancels any
    /// search in slices.
    ///
    /// The same question always gets the same route. Among equally cheap routes it favours long
    /// runs.
    ///
    /// # Errors
    ///
    /// Those of [`Planner::plan`](crate::Planner::plan).
    #[inline(always)]
    pub fn plan<'a, 'g>(
        &'a mut self,
        board: &'a Board<N, M>,
        drive: &Drive,
        start: Pose,
        goal: impl Into<DriveGoal<'g>>,
    ) -> Result<Route<'a>, PlanError> {
        let cost = self.0.least_cost(board, drive, start, &goal.into())?;
        Ok(Route::measured(self.0.walk(board, start, cost)))
    }

    /// Begins a search in slices from `start`, and cancels the last one. It takes constant time.
    pub fn begin(&mut self, start: Pose) {
        self.0.begin(start);
    }

    /// Does a slice of the search, as [`Planner::advance`](crate::Planner::advance) does. Pass the
    /// same drive and goal each time.
    pub fn advance<'g>(
        &mut self,
        board: &Board<N, M>,
        drive: &Drive,
        goal: impl Into<DriveGoal<'g>>,
        budget: u32,
    ) -> Poll<()> {
        self.0.advance(board, drive, &goal.into(), budget)
    }

    /// The route that the finished search found, checked against `board`, `drive` and `goal` as
    /// they are now. It takes time linear in the route's length.
    ///
    /// # Errors
    ///
    /// Those of [`Planner::route`](crate::Planner::route).
    pub fn route<'a, 'g>(
        &'a self,
        board: &'a Board<N, M>,
        drive: &Drive,
        goal: impl Into<DriveGoal<'g>>,
    ) -> Result<Route<'a>, PlanError> {
        self.0.route(board, drive, &goal.into())
    }

    /// Searches the whole board, for the way to `goal` from every pose. It cancels any search in
    /// slices.
    ///
    /// # Errors
    ///
    /// Those of [`Planner::flood`](crate::Planner::flood).
    #[inline(always)]
    pub fn flood<'a, 'g>(
        &'a mut self,
        board: &'a Board<N, M>,
        drive: &Drive,
        goal: impl Into<DriveGoal<'g>>,
    ) -> Result<Flood<'a>, PlanError> {
        self.0.flood(board, drive, &goal.into())
    }

    /// Searches for every cell that the robot can get to from `start`. It cancels any search in
    /// slices.
    ///
    /// # Errors
    ///
    /// [`StartOffBoard`](PlanError::StartOffBoard) or [`StartBlocked`](PlanError::StartBlocked).
    pub fn reach<'a>(
        &'a mut self,
        board: &'a Board<N, M>,
        drive: &Drive,
        start: Pose,
    ) -> Result<Reach<'a>, PlanError> {
        self.begin_reach(board, drive, start).map(PendingReach::finish)
    }

    /// Begins the search of [`reach`](Self::reach), to be done in slices. It takes constant time.
    ///
    /// # Errors
    ///
    /// Those of `reach`.
    pub fn begin_reach<'a>(
        &'a mut self,
        board: &'a Board<N, M>,
        drive: &Drive,
        start: Pose,
    ) -> Result<PendingReach<'a, N, M>, PlanError> {
        self.0.begin_reach(board, &drive.undone(), start)
    }
}

default_is_new!(DrivePlanner);

describe! {
    impl[const N: usize, const M: usize] DrivePlanner<N, M> where [Cols<M>: Width];
    |self, f| { put!(f, "DrivePlanner<{}, {}> {{ .. }}", N, M) }
}
