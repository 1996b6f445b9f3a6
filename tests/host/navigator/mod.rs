//! The navigator, driven against the simulator.

mod braking;
mod docks;
mod endings;
mod orders;
mod rig;
mod routes;
mod senses;
mod values;
mod wheels;
mod wild;
