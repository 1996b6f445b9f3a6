//! What every part of the navigator knows in one tick.

use crate::board::Grid;
use crate::budget::Budget;
use crate::geometry::Place;
use crate::robot::Chassis;

/// What firmware has told this tick, and the work that the tick may still do.
pub(crate) struct Tick<'a> {
    pub(crate) grid: Grid<'a>,
    pub(crate) chassis: &'a Chassis,
    pub(crate) odometry: Place,
    pub(crate) place: Option<Place>,
    pub(crate) budget: Budget,
}
