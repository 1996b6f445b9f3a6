//! What the host tests, the benchmarks, the fuzz targets and the firmware share. It needs no
//! `std`, so that the chip runs the same checks as the host.
#![no_std]

pub mod bodies;
pub mod cases;
#[cfg(not(target_arch = "avr"))]
pub mod errand;
pub mod floors;
pub mod judge;
pub mod oracle;
pub mod rounds;
#[cfg(not(target_arch = "avr"))]
pub mod survey;
pub mod tour;
pub mod world;
