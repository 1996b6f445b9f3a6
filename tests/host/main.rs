//! The host tests, as one binary. Answers are checked against the oracle in `tests/kit`.
//!
//! To test the tests, which takes hours, install `cargo-mutants` and run
//! `cargo mutants --features std --file 'src/**/*.rs' -- --test host -- --include-ignored`.
//! A mutant that survives and
//! changes behaviour needs a new test. Many change none, such as `^` for `|` between bits that never
//! overlap. Those that cost only instructions are left to the benchmarks, and those in log lines to
//! `.ci/firmware`.

mod autopilot;
mod board;
mod body;
mod chassis;
mod closed_loop;
mod cover;
mod drives;
mod edits;
mod exhaustive;
mod flood;
mod geometry;
mod glue;
mod goals;
mod locator;
mod mapper;
mod messages;
mod navigator;
mod nearest_fit;
mod plan;
mod planner;
mod polygons;
mod query;
mod reach;
mod rig;
#[path = "../../examples/simulator/mod.rs"]
mod sim;
mod simulator;
mod slices;
mod solve;
mod stored;
