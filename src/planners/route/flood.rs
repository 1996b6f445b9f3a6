//! The way to one goal from every pose.

use super::{CostMod3, PlanError, Route, Step, Walk, WayToGoal, check_start};
use crate::board::View;
use crate::describe::describe;
use crate::geometry::Pose;
use crate::robot::Omni;

/// A way to the goal that can be followed from any pose. It is a trait of its own so that its code
/// stays out of firmware that has no flood.
pub(crate) trait Flooded: WayToGoal {
    /// The cost from `pose`, if the search reached it.
    fn to_goal(&self, pose: Pose) -> Option<CostMod3>;
}

/// The best way to one goal from every pose, so that a bumped robot needs no new search.
///
/// [`Planner::flood`](crate::Planner::flood) and
/// [`DrivePlanner::flood`](crate::DrivePlanner::flood) make one. It borrows the planner and the
/// board. Its route from a pose may differ from that of `plan`, but has the same cost.
///
/// ```
/// use pivot_planner::{Board, Cell, Heading, Move, Planner, Pose};
///
/// let (board, mut planner) = (Board::<8>::empty(), Planner::new());
/// let flood = planner.flood(&board, Cell::new(0, 7))?;
///
/// let bumped = Pose::new(Cell::new(0, 2), Heading::West);
/// assert_eq!(flood.next_step(bumped)?.map(|step| step.action), Some(Move::Backward));
/// assert_eq!(flood.route(bumped)?.len(), 5);
/// # Ok::<(), pivot_planner::PlanError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Flood<'a> {
    way: &'a dyn Flooded,
    board: View<'a>,
}

impl<'a> Flood<'a> {
    pub(crate) fn new(way: &'a dyn Flooded, board: View<'a>) -> Self {
        Self { way, board }
    }

    /// The first step of an optimal route from `pose`, in constant time; `None` on the goal.
    ///
    /// # Errors
    ///
    /// [`PlanError::StartOffBoard`], [`PlanError::StartBlocked`] or [`PlanError::NoRoute`].
    pub fn next_step(&self, pose: Pose) -> Result<Option<Step>, PlanError> {
        let mut walk = self.walk(pose)?;
        Ok(walk.next().map(|hop| Step { action: hop.action, pose: walk.pose }))
    }

    /// An optimal route from `pose`, in time linear in its length.
    ///
    /// # Errors
    ///
    /// Those of [`next_step`](Self::next_step).
    pub fn route(&self, pose: Pose) -> Result<Route<'a>, PlanError> {
        self.walk(pose).map(Route::measured)
    }

    #[inline]
    fn walk(&self, pose: Pose) -> Result<Walk<'a>, PlanError> {
        check_start(&Omni, &self.board, pose)?;
        let to_goal = self.way.to_goal(pose).ok_or(PlanError::NoRoute)?;
        Ok(Walk::new(self.way, self.board, pose, to_goal))
    }
}

describe! {
    impl[] Flood<'_>;
    |self, f| { put!(f, "Flood {{ .. }}") }
}
