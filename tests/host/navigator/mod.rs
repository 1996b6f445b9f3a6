//! The navigator, driven against the simulator.

mod braking;
mod contacts;
mod docks;
mod endings;
mod orders;
mod places;
mod rig;
mod routes;
mod senses;
mod sight;
mod values;
mod wheels;
mod wild;
mod zones;
