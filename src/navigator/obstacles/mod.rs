//! What the robot must not touch. What the sensors find is kept twice: on the obstacle layer, which
//! paths go round, and as local points in the frame of the odometry, which must not be hit.
//!
//! ```text
//! gather        collects all of the below and the saved map's faces, as the surroundings
//! in_the_way    what blocks the robot, and whether that is still there
//! touched       takes in what the bumpers and the cliff sensors report
//! sensed        takes in the rays, and holds all of the below
//! layer         the obstacle layer: a bit for each cell that holds what the map lacks
//! local         the local points
//! dust, rim     which echoes do not count: lone ones, and those of the robot itself
//! contacts      what a bumper or a cliff sensor has found
//! trail         the way by which the robot has come
//! bends         where a long robot could not get round
//! ```

mod bends;
mod contacts;
mod dock_end;
mod dust;
mod faces;
mod gather;
mod horizon;
mod in_the_way;
mod layer;
mod local;
mod rim;
mod sensed;
mod surroundings;
mod thin;
mod touched;
mod trail;

pub(super) use dock_end::DockEnd;
pub(crate) use faces::can_hug;
pub(super) use gather::{Exempt, gather};
pub(super) use horizon::{COMFORT, least_horizon, look_ahead};
pub(super) use sensed::{Moved, Obstacles};
pub(super) use surroundings::Surroundings;
pub(super) use trail::{CRUMBS, ON_IT, Trail};
