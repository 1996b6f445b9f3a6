//! A turn of the lidar as a few points, and the ways to match those to a map.
//!
//! ```text
//! turn         thins the rays of a turn to a scan
//! surfaces     finds the normal at each point
//! panorama     looks a point up by its direction
//! pulls        makes one step of the points' distances to their walls, with the solver
//! icp          moves one guess by such steps, until the scan lies on the walls of a board
//! correlative  tries the scan at every place, and keeps the best guesses
//! ```

mod correlative;
mod guesses;
mod icp;
mod panorama;
mod pulls;
mod solver;
mod surfaces;
mod turn;
mod walls;

pub(crate) use correlative::CorrelativeSearch;
pub(crate) use guesses::{GUESSES, Guess, Guesses};
pub(crate) use icp::{Fit, Icp, Prior};
pub(crate) use panorama::Panorama;
pub(crate) use pulls::Pulls;
pub(crate) use solver::{NormalEquations, POINT, Stiffness, angle_of};
pub(crate) use surfaces::{Hit, Surfaces, UNIT_BITS};
pub(crate) use turn::{FRESH, LONGEST_BLIND, POINTS, Scan, Travel, Turn};
pub(crate) use walls::Walls;
