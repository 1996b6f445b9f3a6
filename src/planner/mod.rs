//! The public faces of the engine, one for each kind of robot.

mod body;
mod drive;
mod omni;

pub use body::BodyPlanner;
pub use drive::DrivePlanner;
pub use omni::{Planner, min_moves};
