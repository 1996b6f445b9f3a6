//! A route, read move by move out of a finished search.

mod body_route;
mod error;
mod flood;
mod legs;
mod plan;
mod reach;
mod step;
mod walk;

use core::iter::{self, FusedIterator};

pub use body_route::BodyRoute;
pub use error::PlanError;
pub(crate) use error::check_start;
pub use flood::Flood;
pub(crate) use flood::Flooded;
pub use plan::{Collision, Plan};
pub use reach::Reach;
pub(crate) use reach::Reached;
pub use step::{Run, Step};
pub(crate) use walk::{CostMod3, Hop, Length, Walk, WayToGoal};

use crate::describe::describe;
use crate::geometry::Pose;

/// A two-cell robot's steps from a start to a goal, computed as they are read, with no buffer.
///
/// A route borrows its planner and its board, so neither can change under it and it never ends
/// early. To edit the board while the robot drives, keep the route in a [`Plan`].
/// Every method describes the steps that are left; clone the route to read it twice. A body's route
/// is a [`BodyRoute`].
///
/// ```
/// use pivot_planner::{Board, Cell, Heading, Planner, Pose};
///
/// let (board, mut planner) = (Board::<8>::empty(), Planner::new());
/// let start = Pose::new(Cell::new(0, 0), Heading::East);
/// let route = planner.plan(&board, start, Cell::new(2, 7))?;
///
/// assert_eq!((route.len(), route.cost()), (8, 8));
/// assert_eq!(route.end(), Pose::new(Cell::new(2, 6), Heading::East));
/// let runs: Vec<String> = route.runs().map(|run| run.to_string()).collect();
/// assert_eq!(runs, ["forward x 6", "right x 2"]);
/// # Ok::<(), pivot_planner::PlanError>(())
/// ```
#[derive(Clone)]
#[must_use = "a route does nothing until its steps are read"]
pub struct Route<'a> {
    walk: Walk<'a>,
    left: Length,
}

impl<'a> Route<'a> {
    /// The route that `walk` takes, whose length is known to be `left`.
    #[inline]
    pub(crate) fn new(walk: Walk<'a>, left: Length) -> Self {
        Self { walk, left }
    }

    /// The route that `walk` takes on the board that was searched.
    #[inline]
    pub(crate) fn measured(walk: Walk<'a>) -> Self {
        Self { left: walk.clone().length(), walk }
    }

    /// The sum of the costs of the moves. With [`Planner`](crate::Planner) each costs 1.
    #[must_use]
    pub fn cost(&self) -> u32 {
        self.left.cost
    }

    /// Whether no steps are left.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.left.moves == 0
    }

    /// The pose before the next step: at first, the start.
    #[must_use]
    pub fn pose(&self) -> Pose {
        self.walk.pose
    }

    /// The pose after the last step. It walks the route to find it.
    #[must_use]
    pub fn end(&self) -> Pose {
        self.clone().last().map_or(self.walk.pose, |step| step.pose)
    }

    /// The moves, with equal neighbours joined into runs.
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone + use<'a> {
        let mut steps = self.clone();
        let mut next = steps.next();
        iter::from_fn(move || {
            let mut run = Run { action: next?.action, count: 0 };
            while next.is_some_and(|step| step.action == run.action) {
                run.count += 1;
                next = steps.next();
            }
            Some(run)
        })
    }
}

impl Iterator for Route<'_> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        let moves = self.left.moves.checked_sub(1)?;
        let hop = self.walk.next()?;
        self.left = Length { moves, cost: self.left.cost - u32::from(hop.cost) };
        Some(Step { action: hop.action, pose: self.walk.pose })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left.moves as usize, Some(self.left.moves as usize))
    }
}

impl ExactSizeIterator for Route<'_> {}

impl FusedIterator for Route<'_> {}

describe! {
    impl[] Route<'_>;
    |self, f| {
        let Length { moves, cost } = self.left;
        put!(f, "Route {{ from {}, moves: {}, cost: {} }}", self.walk.pose, moves, cost);
    }
}
