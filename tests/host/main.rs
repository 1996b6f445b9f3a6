//! The host tests, as one binary. Answers are checked against the oracle in `tests/kit`.

mod allocation;
mod board;
mod drives;
mod edits;
mod exhaustive;
mod explorer;
mod flood;
mod geometry;
mod goals;
mod messages;
mod plan;
mod planner;
mod query;
mod rig;
mod slices;
mod solve;
