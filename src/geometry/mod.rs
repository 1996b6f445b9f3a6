//! Where things are and how they move, without a board.

mod cell;
mod heading;
mod motion;
mod moves;
mod names;
mod pose;
mod scale;

pub use cell::Cell;
pub use heading::Heading;
pub use moves::Move;
pub use names::NameError;
pub use pose::Pose;
pub use scale::{Point, Scale, ScaleError};
