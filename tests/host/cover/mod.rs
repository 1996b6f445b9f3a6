//! Whole floors, and the order to follow a line, against the simulator.

mod edges;
mod endings;
mod floors;
mod line;
mod patterns;
mod rig;
mod saved;
mod truth;
