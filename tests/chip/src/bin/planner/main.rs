//! The benchmark of `Planner`. Run it with `./measure planner`.
#![no_std]
#![no_main]

mod baseline;
mod bounds;
mod goals;
mod speed;

use chip::meter::Counter;

#[chip::entry]
fn main() -> ! {
    let counter = Counter::start();
    speed::table_cases(&counter);
    speed::other_floors(&counter);
    goals::large(&counter);
    goals::cut_off(&counter);
    goals::worst_flood(&counter);
    bounds::slices(&counter);
    bounds::memory();
    firmware::pass()
}
