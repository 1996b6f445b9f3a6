//! A robot vacuum, apart from its registers. `src/bin/pico` has those, for an RP2040.
//!
//! ```text
//! robot     the measurements and the pins
//! figures   what follows from those
//! vacuum    the loop, when to save, and what each order does
//! orders    the lines of text that it obeys
//! store     the map and the sweep in flash
//! ```
#![no_std]
#![forbid(unsafe_code)]

pub mod figures;
mod orders;
pub mod robot;
pub mod store;
mod vacuum;

use drivers::ld06::RAYS;
use pivot_planner::Ray;
pub use vacuum::Vacuum;

/// Which of the robot's switches are closed, in the order that `robot` has them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Switches {
    pub bumpers: [bool; 2],
    pub cliffs: [bool; 4],
    pub is_charging: bool,
}

/// What the vacuum needs of a board. No call waits. Text that is written to it goes to the console.
pub trait Hardware: core::fmt::Write {
    /// In milliseconds.
    fn now(&self) -> u32;

    /// The left and the right encoder's counters, which count up going forward.
    fn encoders(&self) -> (u16, u16);

    fn switches(&self) -> Switches;

    /// The oldest packet of the lidar's that has not been taken.
    fn lidar_packet(&mut self) -> Option<[Ray; RAYS]>;

    /// The oldest byte from the console that has not been taken.
    fn key(&mut self) -> Option<u8>;

    /// Sets the wheels in mm/s, and the brush. They must stop by themselves when no further call comes.
    fn set_motors(&mut self, wheels: (i32, i32), runs_brush: bool);

    /// Stops all motors at once, and has the watchdog allow for the time that writing flash takes.
    fn stop_for_flash(&mut self);
}
