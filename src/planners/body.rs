//! The planner for a robot of any size.

use core::task::Poll;

use crate::board::{Board, Cols, Width};
use crate::describe::describe;
use crate::geometry::Pose;
use crate::planners::goal::Goal;
use crate::planners::route::{BodyRoute, Length, PlanError, Reach, Route};
use crate::planners::search::{BodyMoves, Detour, PendingReach, Search};
use crate::robot::Body;
use crate::zero::default_is_new;

/// Finds a route for a [`Body`]: a robot of its real size, which turns on the spot.
///
/// Its methods are those of [`Planner`](crate::Planner), except `flood`, and take the body after
/// the board. It allows for the body's size itself, so do not inflate the board's obstacles. It
/// holds all the memory that a search on a `Board<N, M>` can need: half a byte a cell, with rows
/// rounded up to a multiple of 32 cells, and 12 to 33 bytes a row.
///
/// ```
/// use pivot_planner::{Board, Body, BodyPlanner, Heading, Point, Pose, Scale};
///
/// const SCALE: Scale = Scale::new(100, Point::new(0, 2_000)); // a room of 3 m by 2 m
/// const BODY: Body = Body::round(SCALE, 175);
/// let board = Board::<20, 30>::empty();
///
/// let mut planner = BodyPlanner::new(); // const, so it can be in a static
/// let start = Pose::new(SCALE.cell_at(Point::new(450, 450))?, Heading::East);
/// let route = planner.plan(&board, &BODY, start, SCALE.cell_at(Point::new(2_550, 1_550))?)?;
///
/// let stops: Vec<Point> = route.legs().map(|leg| SCALE.centre(leg.to)).collect();
/// assert_eq!(stops, [Point::new(2_550, 1_550)]);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct BodyPlanner<const N: usize, const M: usize = N>(
    Search<Detour<BodyMoves<N>, N, M>, N, M>,
)
where
    Cols<M>: Width;

impl<const N: usize, const M: usize> BodyPlanner<N, M>
where
    Cols<M>: Width,
{
    /// A planner with no search. Its bytes are all zero, so in a static it takes no flash.
    #[must_use]
    #[inline(always)]
    pub const fn new() -> Self {
        const { Self(Search::NEW) }
    }

    /// A route of least [`cost`](BodyRoute::cost) from `start` until the axle is on a cell of
    /// `goal`. It cancels any search in slices.
    ///
    /// The axle starts on the `rear` cell of `start`. A robot that does not stand at one of the four
    /// headings may start only where it [`can_turn`](Body::can_turn).
    ///
    /// # Errors
    ///
    /// Those of [`Planner::plan`](crate::Planner::plan). The start is blocked if the body does not
    /// fit there, and so is a member of the goal where it fits at no heading.
    #[inline(always)]
    pub fn plan<'a, 'g>(
        &'a mut self,
        board: &'a Board<N, M>,
        body: &Body,
        start: Pose,
        goal: impl Into<Goal<'g>>,
    ) -> Result<BodyRoute<'a>, PlanError> {
        let cost = self.0.least_cost(board, body, start, &goal.into())?;
        let moves = Route::new(self.0.walk(board, start, cost), Length { moves: cost, cost });
        Ok(BodyRoute::new(moves, self.0.robot()))
    }

    /// Begins a search in slices from `start`, and cancels the last one. It takes constant time.
    pub fn begin(&mut self, start: Pose) {
        self.0.begin(start);
    }

    /// Does a slice of the search, as [`Planner::advance`](crate::Planner::advance) does. Pass the
    /// same body and goal each time.
    pub fn advance<'g>(
        &mut self,
        board: &Board<N, M>,
        body: &Body,
        goal: impl Into<Goal<'g>>,
        budget: u32,
    ) -> Poll<()> {
        self.0.advance(board, body, &goal.into(), budget)
    }

    /// The route that the finished search found, checked against `board`, `body` and `goal` as they
    /// are now. It takes time linear in the route's length.
    ///
    /// # Errors
    ///
    /// Those of [`plan`](Self::plan), [`Unfinished`](PlanError::Unfinished) or
    /// [`Stale`](PlanError::Stale).
    pub fn route<'a, 'g>(
        &'a self,
        board: &'a Board<N, M>,
        body: &Body,
        goal: impl Into<Goal<'g>>,
    ) -> Result<BodyRoute<'a>, PlanError> {
        Ok(BodyRoute::new(self.0.route(board, body, &goal.into())?, self.0.robot()))
    }

    /// Searches for every cell that the axle can get to from `start`. It cancels any search in
    /// slices.
    ///
    /// # Errors
    ///
    /// [`StartOffBoard`](PlanError::StartOffBoard) or [`StartBlocked`](PlanError::StartBlocked).
    pub fn reach<'a>(
        &'a mut self,
        board: &'a Board<N, M>,
        body: &Body,
        start: Pose,
    ) -> Result<Reach<'a>, PlanError> {
        self.begin_reach(board, body, start).map(PendingReach::finish)
    }

    /// Begins the search of [`reach`](Self::reach), to be done in slices. It takes constant time.
    ///
    /// # Errors
    ///
    /// Those of `reach`.
    pub fn begin_reach<'a>(
        &'a mut self,
        board: &'a Board<N, M>,
        body: &Body,
        start: Pose,
    ) -> Result<PendingReach<'a, N, M>, PlanError> {
        self.0.begin_reach(board, body, start)
    }
}

default_is_new!(BodyPlanner);

describe! {
    impl[const N: usize, const M: usize] BodyPlanner<N, M> where [Cols<M>: Width];
    |self, f| { put!(f, "BodyPlanner<{}, {}> {{ .. }}", N, M) }
}
