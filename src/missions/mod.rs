//! Missions: long jobs that give the navigator one order after another.
//!
//! They share the seam in [`orders`], and the list of goals that have failed.

mod cover;
mod failures;
mod orders;

pub use cover::{Cover, CoverError, CoverStatus, Restoring};
