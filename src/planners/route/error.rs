//! Why there is no route.

use core::fmt;

use crate::board::View;
use crate::geometry::Pose;
use crate::robot::Robot;

/// Why there is no route to hand out. The planner stays usable after each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PlanError {
    /// One of the start's two cells, or a body's axle, is off the board.
    StartOffBoard,
    /// The robot touches a blocked cell at the start, or a body sticks out over the board's edge.
    StartBlocked,
    /// The goal is an `any_of` with no members.
    GoalEmpty,
    /// Every member of the goal is off the board.
    GoalOffBoard,
    /// Every member of the goal that is on the board is blocked, or the body does not fit it.
    GoalBlocked,
    /// The start and the goal are free, and no moves lead from one to the other.
    NoRoute,
    /// `route` was called while the search was still pending.
    Unfinished,
    /// The planner holds no search for this board, goal and robot: none was begun, or one of the
    /// three has changed in a way that spoils it. Begin again.
    Stale,
    /// The route has more runs than the [`Plan`](crate::Plan) can hold.
    PlanTooSmall {
        /// The `CAP` that would hold the route.
        needed: usize,
    },
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StartOffBoard => "the start is off the board",
            Self::StartBlocked => "the start is blocked",
            Self::GoalEmpty => "the goal has no members",
            Self::GoalOffBoard => "the goal is off the board",
            Self::GoalBlocked => "the goal is blocked",
            Self::NoRoute => "no route leads from the start to the goal",
            Self::Unfinished => "the search has not finished: advance it, or begin again",
            Self::Stale => "no search matches this board, goal and robot: begin again",
            Self::PlanTooSmall { needed } => {
                return write!(f, "the plan is too small: the route needs a capacity of {needed}");
            }
        })
    }
}

impl core::error::Error for PlanError {}

/// Why a route of `robot` cannot start at `pose`, if it cannot.
pub(crate) fn check_start<R: Robot>(
    robot: &R,
    board: &View<'_>,
    pose: Pose,
) -> Result<(), PlanError> {
    if robot.fits(board, pose) {
        Ok(())
    } else if R::is_on(board, pose) {
        Err(PlanError::StartBlocked)
    } else {
        Err(PlanError::StartOffBoard)
    }
}
