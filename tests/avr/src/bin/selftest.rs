//! The self-test for one planner: the rounds that every chip runs, and then a wide and a tall board
//! that are near the largest that 16 bits can address. The environment variable `PLANNER` names it
//! at build time.
#![no_std]
#![no_main]

use avr::serpentine;
use fastrand::Rng;
use testkit::rounds::{Round, Tally};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let (mut rng, mut tally) = (Rng::with_seed(60063), Tally::default());
    macro_rules! check {
        ($planner:ident, $($rows:literal x $cols:literal),*) => {{
            for number in 0..14 {
                Round::<7, 37, 259>::new(number, &mut rng, &mut tally).$planner();
            }
            $(serpentine::$planner::<$rows, $cols>();)*
        }};
    }
    match option_env!("PLANNER") {
        Some("Planner") => check!(planner, 41 x 1024, 901 x 8),
        Some("DrivePlanner") => check!(drive_planner, 13 x 400, 401 x 8),
        Some("BodyPlanner") => check!(body_planner, 41 x 1024, 901 x 8),
        _ => avr::stop("PLANNER must name a planner"),
    }
    avr::stop("passed")
}
