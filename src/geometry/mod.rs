//! Where things are and how they move, without a board.

mod cell;
mod heading;
mod motion;
mod moves;
mod names;
mod pose;

pub use cell::Cell;
pub use heading::Heading;
pub use moves::Move;
pub use pose::Pose;
