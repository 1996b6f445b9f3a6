//! From a path to what the wheels should do.
//!
//! ```text
//! recovery    what to do when no arc follows the path, with the short moves of nudge
//! pursuit     the best arc along a planned path
//! line        the arc that keeps closest to a given line
//! controller  the speeds for an arc or a turn, and the room for them
//! ```

mod controller;
pub(super) mod line;
mod nudge;
mod pursuit;
mod recovery;

pub(super) use controller::{BRAKE, Controller, Course, TURNED, Wish, arc_to};
pub(super) use recovery::{NUDGE_SPEED, Steering};
