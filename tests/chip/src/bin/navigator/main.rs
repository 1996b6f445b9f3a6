//! The benchmark of `Navigator` and `Locator`. Run it with `./measure navigator`.
#![no_std]
#![no_main]

#[path = "../body/buildings.rs"]
mod buildings;
mod calls;
mod drive;
mod hostile;
#[path = "../../../../../examples/simulator/mod.rs"]
mod simulator;

use chip::meter::Counter;
use chip::sizes;
use pivot_planner::{Locator, Navigator};

#[chip::entry]
fn main() -> ! {
    let counter = &Counter::start();
    drive::across_a_house(counter);
    hostile::inputs(counter);
    sizes!(Navigator<112, 187>, Navigator<472, 567>, Locator);
    firmware::pass()
}
