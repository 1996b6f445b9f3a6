//! What the rover, the Pico's vacuum and the C library need between their pins and pivot-planner. None
//! of it touches hardware, so it suits any chip.
#![no_std]
#![forbid(unsafe_code)]

pub mod ld06;
mod speed;
mod timeout;

pub use speed::{FULL_DUTY, Motor, SpeedControl};
pub use timeout::CommandTimeout;
