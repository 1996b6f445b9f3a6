//! The self-test for one planner: the rounds that every chip runs, and then a wide and a tall board
//! that are near the largest that 16 bits can address.
#![no_std]
#![no_main]

use avr::serpentine;
use fastrand::Rng;
use testkit::rounds::{Round, Tally};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let (mut rng, mut tally) = (Rng::with_seed(60063), Tally::default());
    for number in 0..14 {
        Round::<7, 37, 259>::new(number, &mut rng, &mut tally).drive_planner();
    }
    serpentine::drive_planner::<13, 400>();
    serpentine::drive_planner::<401, 8>();
    avr::stop("passed")
}
