//! Where things are and how they move, without a board.

mod angle;
mod cell;
mod fix;
mod heading;
mod motion;
mod moves;
mod names;
mod place;
mod pose;
mod scale;

pub use angle::Angle;
pub(crate) use angle::Rotation;
pub use cell::Cell;
pub(crate) use fix::Fix;
pub use heading::Heading;
pub use moves::Move;
pub use names::NameError;
pub use place::Place;
pub(crate) use place::root;
pub use pose::Pose;
pub use scale::{Point, Scale, ScaleError};
