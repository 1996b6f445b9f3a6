//! The least firmware that makes a map with `Mapper`. `measure` links it with and without
//! `FOOTPRINT_EMPTY`, and the difference is the mapper's flash. It is not meant to be run.
#![no_std]
#![no_main]

use core::hint::black_box;

use panic_halt as _;
use pivot_planner::{Lidar, Mapper, Place};

static mut MAPPER: Mapper<112, 187, 96> = Mapper::new();

#[chip::entry]
fn main() -> ! {
    let mapper = black_box(&raw mut MAPPER);
    // SAFETY: nothing else uses it.
    let mapper = unsafe { &mut *mapper };
    if option_env!("FOOTPRINT_EMPTY").is_none() {
        black_box(mapper.start(black_box(100))).ok();
        mapper.see(black_box(&Lidar::clockwise(0, 0)), black_box(Place::ORIGIN), black_box(&[]));
        black_box((mapper.locate(black_box(Place::ORIGIN)), mapper.think(), mapper.map()));
    }
    loop {
        core::hint::spin_loop();
    }
}
