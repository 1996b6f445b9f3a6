// The first definition of a link wins, so these replace the README's relative ones.
#![doc = include_str!("guide/links.md")]
#![doc = include_str!("../README.md")]
//!
//! ## The layers, and which you need
//!
//! **To have a robot explore a home and work in it,** use an [`Autopilot`]. It owns the next four
//! layers, and can write a [`Recording`] of all that it does.
//!
//! **To drive a robot with the least RAM,** use a [`Navigator`]. It takes a [`Map`], a [`Chassis`] and a [`Target`],
//! and turns odometry and the [`Ray`]s of a [`Lidar`] into a [`Command`] for the wheels. It plans
//! its own routes, so it needs none of the planners. An [`Odometer`] makes the odometry from the
//! counts of two encoders. Start with [Your own map and loop][own_map].
//!
//! **To know where the robot is,** use a [`Locator`]. It takes the same map, odometry and rays, and
//! gives the [`Place`] that the navigator asks for. Leave it out if the place comes from somewhere
//! else, such as RTK.
//!
//! **To make the map,** use a [`Mapper`] in the locator's place. [`Map::save`] and [`StoredMap`] keep a
//! map as bytes.
//!
//! **To sweep or mow a whole floor,** add a [`Cover`]. It gives the navigator one order after
//! another, and remembers which cells the tool has passed over.
//!
//! **To get a route and steer by yourself,** use a planner. [`BodyPlanner`] is for a [`Body`] of any
//! size, and gives straight [`Leg`]s. [`Planner`] and [`DrivePlanner`] are for a robot two cells
//! long, and give a [`Route`] of [`Move`]s. The first has all eight moves, and [`min_moves`] uses it
//! to solve the puzzle. The second has only the moves of a [`Drive`], each at its own cost.
//!
//! **All of them stand on a [`Board`],** which is a grid of free and blocked [`Cell`]s at one bit
//! each. A [`Scale`] converts between its cells and [`Point`]s in millimetres. A board comes
//! from a drawing, from bytes, or from [`Polygon`]s.
//!
//! Firmware links only the layers that it calls. The feature `defmt` adds `defmt::Format` to the
//! public values, and log lines on bare metal. The feature `std` builds the tests and `solve`, and
//! does not change the library.
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, unreachable_pub)]
#![warn(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic)]
// AVR builds have the planners only, so what the driving layers use lies idle there.
#![cfg_attr(target_arch = "avr", allow(dead_code, unused_imports))]

// An inline attribute stands only where a benchmark's figure needs it. On an inner loop, `always`
// keeps opt-level "s" from making calls of a few masks. On a planner's methods, it keeps a second
// copy of the planner or of its answer off the stack. `never` keeps stack frames from adding up.

// Imports point down this list. The last six are small tools that import none of the others.
#[cfg(not(target_arch = "avr"))]
mod autopilot;

#[cfg(not(target_arch = "avr"))]
mod recording;

#[cfg(not(target_arch = "avr"))]
mod missions;

#[cfg(not(target_arch = "avr"))]
mod navigator;

#[cfg(not(target_arch = "avr"))]
mod mapper;

#[cfg(not(target_arch = "avr"))]
mod locator;

#[cfg(not(target_arch = "avr"))]
mod scan;

#[cfg(not(target_arch = "avr"))]
mod stored;

mod planners;

mod robot;

mod board;

mod geometry;

mod bit_set;
mod budget;
mod crc;
mod describe;
mod log;
mod zero;

#[cfg(target_arch = "avr")]
mod avr;

#[cfg(any(doc, doctest))]
pub mod guide;

#[cfg(not(target_arch = "avr"))]
pub use autopilot::{Autopilot, AutopilotError, Capacity, Keyframes};
pub use board::{
    Board, BoardError, Cols, Map, ParseError, ParseErrorKind, Polygon, PolygonError, Width,
};
pub use geometry::{Angle, Cell, Heading, Move, NameError, Place, Point, Pose, Scale, ScaleError};
#[cfg(not(target_arch = "avr"))]
pub use locator::{Locator, LocatorStatus};
#[cfg(not(target_arch = "avr"))]
pub use mapper::{Mapper, MapperError, MapperStatus};
#[cfg(not(target_arch = "avr"))]
pub use missions::{
    Cover, CoverError, CoverStatus, Coverage, EdgeSide, Gap, GapCause, Pattern, Restoring,
};
#[cfg(not(target_arch = "avr"))]
pub use navigator::{Blockage, Cause, Command, Navigator, Sensor, Status, Target};
pub use planners::{
    BodyPlanner, BodyRoute, Collision, DriveGoal, DrivePlanner, Flood, Goal, PendingReach, Plan,
    PlanError, Planner, Reach, Route, Run, Step, min_moves,
};
#[cfg(not(target_arch = "avr"))]
pub use recording::{Event, RecordedTick, Recording, RecordingError};
pub use robot::{
    Body, BodyError, Chassis, ChassisBuilder, ChassisError, CostError, Drive, Leg, Lidar, Odometer,
    Ray,
};
#[cfg(not(target_arch = "avr"))]
pub use stored::{MapBytes, MapError, StoredMap};
