// The first definition of a link wins, so these replace the README's relative ones.
#![doc = include_str!("guide/links.md")]
#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, unreachable_pub)]
#![warn(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod bfs;
mod board;
mod dial;
mod drive;
mod drive_planner;
mod error;
mod flood;
mod geometry;
mod goal;
#[cfg(any(doc, doctest))]
pub mod guide;
mod log;
mod plan;
mod planner;
mod route;
mod search;
mod width;

pub use board::Board;
pub use drive::Drive;
pub use drive_planner::DrivePlanner;
pub use error::{BoardError, CostError, ParseError, ParseErrorKind, PlanError};
pub use flood::Flood;
pub use geometry::{Cell, Heading, Move, Pose, Run, Step};
pub use goal::{DriveGoal, Goal};
pub use plan::{Collision, Plan};
pub use planner::{Planner, min_moves};
pub use route::Route;
pub use width::{Cols, Width};
