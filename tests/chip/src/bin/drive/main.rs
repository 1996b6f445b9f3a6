//! The benchmark of `DrivePlanner`. Run it with `./measure drive`.
#![no_std]
#![no_main]

mod bounds;
mod growth;
mod speed;

use chip::meter::Counter;

#[chip::entry]
fn main() -> ! {
    let counter = Counter::start();
    speed::table_cases(&counter);
    speed::large_goals(&counter);
    growth::measure(&counter);
    bounds::slices(&counter);
    bounds::memory();
    firmware::pass()
}
