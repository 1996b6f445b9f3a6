//! The puzzle, and the three planners on the grid. Each is a public face of the one `search`.

mod body;
mod drive;
mod goal;
mod omni;
mod route;
mod search;

pub use body::BodyPlanner;
pub use drive::DrivePlanner;
pub use goal::{DriveGoal, Goal};
pub use omni::{Planner, min_moves};
pub use route::{BodyRoute, Collision, Flood, Plan, PlanError, Reach, Route, Run, Step};
pub use search::PendingReach;
