//! A turn of the lidar as a few points, and the ways to match those to a map.
//!
//! ```text
//! turn         thins the rays of a turn to a scan
//! surfaces     finds the normal at each point
//! icp          moves one guess until the scan lies on the walls, with the solver
//! correlative  tries the scan at every place, and keeps the best guesses
//! ```

mod correlative;
mod guesses;
mod icp;
mod solver;
mod surfaces;
mod turn;
mod walls;

pub(crate) use correlative::CorrelativeSearch;
pub(crate) use guesses::{GUESSES, Guess, Guesses};
pub(crate) use icp::{Fit, Icp, Prior};
pub(crate) use surfaces::Surfaces;
pub(crate) use turn::{Scan, Travel, Turn};
pub(crate) use walls::Walls;
