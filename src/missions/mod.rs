//! Missions: long jobs that give the navigator one order after another.
//!
//! They share the seam in [`orders`], the list of goals that have failed, and the fences along what
//! the robot has felt.

mod cover;
mod explore;
mod failures;
mod fences;
mod orders;

pub use cover::{Cover, CoverError, CoverStatus, Coverage, EdgeSide, Pattern, Restoring};
pub(crate) use explore::Explore;
pub use explore::{Gap, GapCause};
