//! The planner for a robot that has all eight moves.

use core::task::Poll;

use crate::board::{Board, Cols, Width};
use crate::describe::describe;
use crate::geometry::{Cell, Heading, Pose};
use crate::planners::goal::Goal;
use crate::planners::route::{Flood, Length, PlanError, Reach, Route};
use crate::planners::search::{Detour, PendingReach, Search, TwoCellMoves};
use crate::robot::Omni;
use crate::zero::default_is_new;

/// Solves the puzzle (Programmers 60063): the fewest moves from `(0, 0)`, heading east, until
/// either end covers the bottom-right cell.
///
/// It keeps a [`Planner`] on the stack. For a board too large for that, put one in a static.
///
/// ```
/// use pivot_planner::{Board, min_moves};
///
/// assert_eq!(min_moves(&Board::<100>::empty()), Ok(197));
/// ```
///
/// # Errors
///
/// Those of [`Planner::plan`].
pub fn min_moves<const N: usize, const M: usize>(board: &Board<N, M>) -> Result<u32, PlanError>
where
    Cols<M>: Width,
{
    let start = Pose::new(Cell::new(0, 0), Heading::East);
    let goal = Goal::cell(Cell::new(N as u16 - 1, M as u16 - 1));
    let mut planner = const { Planner::<N, M>::new() };
    planner.0.least_cost(board, &Omni, start, &goal)
}

/// Finds the route with the fewest moves, for a robot that has all eight.
///
/// It holds all the memory that a search on a `Board<N, M>` can need: half a byte a cell, and a
/// few bytes a row.
/// For a robot that lacks some moves, for unequal costs, or for a heading at the goal, use a
/// [`DrivePlanner`](crate::DrivePlanner).
///
/// It is fastest on open floors. It is slower than a textbook search in long corridors that run
/// down the columns, in mazes on a Cortex-M0 or RV32, and when there is no route and most of the
/// floor leads away from the start.
///
/// ```
/// use pivot_planner::{Board, Cell, Heading, Planner, Pose};
///
/// let board = Board::<32>::empty();
/// let (start, goal) = (Pose::new(Cell::new(0, 0), Heading::East), Cell::new(31, 31));
///
/// // On the stack, in one call.
/// let mut planner = Planner::new();
/// assert_eq!(planner.plan(&board, start, goal)?.len(), 61);
///
/// // In a static, behind your platform's lock, in slices.
/// # use std::sync::Mutex;
/// static PLANNER: Mutex<Planner<32>> = Mutex::new(Planner::new());
/// let mut planner = PLANNER.lock().unwrap();
/// planner.begin(start);
/// while planner.advance(&board, goal, 16).is_pending() { /* feed the watchdog */ }
/// assert_eq!(planner.route(&board, goal)?.len(), 61);
/// # Ok::<(), pivot_planner::PlanError>(())
/// ```
#[derive(Clone)]
pub struct Planner<const N: usize, const M: usize = N>(Search<Detour<TwoCellMoves<M>, N, M>, N, M>)
where
    Cols<M>: Width;

impl<const N: usize, const M: usize> Planner<N, M>
where
    Cols<M>: Width,
{
    /// A planner with no search. Its bytes are all zero, so in a static it takes no flash.
    #[must_use]
    #[inline(always)]
    pub const fn new() -> Self {
        const { Self(Search::NEW) }
    }

    /// A route with the fewest moves from `start` to `goal`. It cancels any search in slices.
    ///
    /// The same question always gets the same route. Among equally short routes it prefers to
    /// repeat the last move. A start on the goal gives an empty route.
    ///
    /// # Errors
    ///
    /// The first that applies of [`StartOffBoard`](PlanError::StartOffBoard),
    /// [`StartBlocked`](PlanError::StartBlocked), [`GoalEmpty`](PlanError::GoalEmpty),
    /// [`GoalOffBoard`](PlanError::GoalOffBoard), [`GoalBlocked`](PlanError::GoalBlocked) and
    /// [`NoRoute`](PlanError::NoRoute).
    #[inline(always)]
    pub fn plan<'a, 'g>(
        &'a mut self,
        board: &'a Board<N, M>,
        start: Pose,
        goal: impl Into<Goal<'g>>,
    ) -> Result<Route<'a>, PlanError> {
        let moves = self.0.least_cost(board, &Omni, start, &goal.into())?;
        Ok(Route::new(self.0.walk(board, start, moves), Length { moves, cost: moves }))
    }

    /// Begins a search in slices from `start`, and cancels the last one. It takes constant time.
    pub fn begin(&mut self, start: Pose) {
        self.0.begin(start);
    }

    /// Does up to `budget` units of the search, and at least one. `Ready` means that no search is
    /// pending, and that [`route`](Self::route) has the outcome.
    ///
    /// Pass the same goal each time. The board may be edited between calls, and that never stops
    /// the search. [Slices and edits](crate::guide::slices) says what an edit does to the
    /// outcome, and [Performance](crate::guide::performance) how long a unit takes. Clearing the
    /// last search and reading the goal count against the budget too.
    pub fn advance<'g>(
        &mut self,
        board: &Board<N, M>,
        goal: impl Into<Goal<'g>>,
        budget: u32,
    ) -> Poll<()> {
        self.0.advance(board, &Omni, &goal.into(), budget)
    }

    /// The route that the finished search found, checked against `board` and `goal` as they are
    /// now. It takes time linear in the route's length, and in the members of an `any_of` goal.
    ///
    /// If they stayed as they were, it is the route that [`plan`](Self::plan) gives. A change to
    /// the members between the first and the last of an `any_of` goal counts as an edit of the
    /// board. Any other change of the goal gives `Stale`, and so does a `flood` or a `reach` since
    /// `begin`.
    ///
    /// # Errors
    ///
    /// Those of `plan`, [`Unfinished`](PlanError::Unfinished) or [`Stale`](PlanError::Stale).
    pub fn route<'a, 'g>(
        &'a self,
        board: &'a Board<N, M>,
        goal: impl Into<Goal<'g>>,
    ) -> Result<Route<'a>, PlanError> {
        self.0.route(board, &Omni, &goal.into())
    }

    /// Searches the whole board, for the way to `goal` from every pose. It cancels any search in
    /// slices.
    ///
    /// # Errors
    ///
    /// [`GoalEmpty`](PlanError::GoalEmpty), [`GoalOffBoard`](PlanError::GoalOffBoard) or
    /// [`GoalBlocked`](PlanError::GoalBlocked).
    #[inline(always)]
    pub fn flood<'a, 'g>(
        &'a mut self,
        board: &'a Board<N, M>,
        goal: impl Into<Goal<'g>>,
    ) -> Result<Flood<'a>, PlanError> {
        self.0.flood(board, &Omni, &goal.into())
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
        start: Pose,
    ) -> Result<Reach<'a>, PlanError> {
        self.begin_reach(board, start).map(PendingReach::finish)
    }

    /// Begins the search of [`reach`](Self::reach), to be done in slices. It takes constant time.
    ///
    /// # Errors
    ///
    /// Those of `reach`.
    pub fn begin_reach<'a>(
        &'a mut self,
        board: &'a Board<N, M>,
        start: Pose,
    ) -> Result<PendingReach<'a, N, M>, PlanError> {
        self.0.begin_reach(board, &Omni, start)
    }
}

default_is_new!(Planner);

describe! {
    impl[const N: usize, const M: usize] Planner<N, M> where [Cols<M>: Width];
    |self, f| { put!(f, "Planner<{}, {}> {{ .. }}", N, M) }
}
