//! `.ci/pico` runs these. Those in `emulated` need the image and the emulator that it installs.

mod emulated;
mod flash;
mod floor;
mod ld06;
mod mock;
mod motor;
mod orders;
#[path = "../../../examples/simulator/mod.rs"]
mod simulator;
