//! What keeps the robot from touching anything, whatever the steering wishes.
//!
//! ```text
//! guard       passes a command only if the robot can still brake after it
//! collision   moves the outline along a trajectory, past the surroundings
//! wheels      what the wheels are doing, and whether the clock and the odometry can be trusted
//! lidar       whether the lidar can be trusted
//! rear        how far the robot may back up where the lidar cannot see
//! place       whether the place can be trusted, and with slip, whether it follows the wheels
//! ```

mod collision;
mod guard;
mod lidar;
mod place;
mod rear;
mod slip;
mod trajectory;
mod twist;
mod wheels;

pub(super) use collision::CollisionChecker;
pub(super) use guard::guard;
pub(super) use lidar::LidarHealth;
pub(super) use place::PlaceHealth;
pub(super) use rear::Rear;
pub(crate) use rear::UNDOCK;
pub(super) use trajectory::{Arc, Trajectory};
pub(super) use twist::Twist;
pub(super) use wheels::Wheels;
