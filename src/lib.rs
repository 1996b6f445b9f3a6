// The first definition of a link wins, so these replace the README's relative ones.
#![doc = include_str!("guide/links.md")]
#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, unreachable_pub)]
#![warn(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic)]

// `#[inline(always)]` stands only where a benchmark's figure needs it. On a kernel's inner loop, it
// keeps opt-level "s" from making calls of a few masks. On a planner's methods, it keeps a second
// copy of the planner or of its answer off the stack.

// Imports point down this list. The last four are small tools that import none of the others.
mod navigator;

mod locator;

mod planner;

mod search;

mod route;

mod goal;

mod robot;

mod board;

mod geometry;

mod bit_set;
mod describe;
mod log;
mod zero;

#[cfg(target_arch = "avr")]
mod avr;

#[cfg(any(doc, doctest))]
pub mod guide;

pub use board::{Board, BoardError, Cols, Map, ParseError, ParseErrorKind, Width};
pub use geometry::{Angle, Cell, Heading, Move, NameError, Place, Point, Pose, Scale, ScaleError};
pub use goal::{DriveGoal, Goal};
pub use locator::{Locator, LocatorStatus};
pub use navigator::{Cause, Command, Navigator, Status, Target};
pub use planner::{BodyPlanner, DrivePlanner, Planner, min_moves};
pub use robot::{
    Body, BodyError, Chassis, ChassisBuilder, ChassisError, CostError, Drive, Leg, Lidar, Odometer,
    Ray,
};
pub use route::{BodyRoute, Collision, Flood, Plan, PlanError, Reach, Route, Run, Step};
pub use search::PendingReach;
