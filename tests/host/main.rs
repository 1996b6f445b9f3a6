//! The host tests, as one binary. Answers are checked against the oracle in `tests/kit`.

mod board;
mod body;
mod chassis;
mod drives;
mod edits;
mod exhaustive;
mod flood;
mod geometry;
mod glue;
mod goals;
mod locator;
mod messages;
mod navigator;
mod nearest_fit;
mod plan;
mod planner;
mod query;
mod reach;
mod rig;
#[path = "../../examples/simulator/mod.rs"]
mod sim;
mod simulator;
mod slices;
mod solve;
