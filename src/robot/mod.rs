//! The robots, and the one seam through which the rest of the crate asks what they touch.

mod body;
mod chassis;
mod drive;
mod lidar;
mod nearest_fit;
mod odometry;
mod outline;
mod two_cells;

pub(crate) use body::Shape;
pub use body::{Body, BodyError, Leg};
pub use chassis::{Chassis, ChassisBuilder, ChassisError};
pub use drive::{CostError, Drive};
pub use lidar::{Lidar, Ray};
pub use odometry::Odometer;
pub(crate) use outline::Outline;
pub(crate) use two_cells::{Omni, first_obstacle};

use crate::board::View;
use crate::geometry::{Cell, Move, Pose};
use crate::zero::Zero;

/// What a robot touches.
pub(crate) trait Robot: Zero {
    /// The cells by which a robot at `pose` is on a board or on a goal. They may be the same cell.
    fn ends(pose: Pose) -> [Cell; 2];

    /// Whether it touches no blocked cell at `pose`.
    fn fits(&self, board: &View<'_>, pose: Pose) -> bool;

    /// Whether it touches no blocked cell before, during or after `action`.
    fn can_make(&self, board: &View<'_>, pose: Pose, action: Move) -> bool;

    fn is_on(board: &View<'_>, pose: Pose) -> bool {
        let [first, second] = Self::ends(pose);
        board.contains(first) && board.contains(second)
    }
}
