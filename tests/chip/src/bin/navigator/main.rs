//! The benchmark of `Navigator`. Run it with `./measure navigator`.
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
use chip::{figure, sizes};
use pivot_planner::{Locator, Navigator};

#[chip::entry]
fn main() -> ! {
    let counter = &Counter::start();
    let groups = [("drive", drive::all(counter)), ("hostile", hostile::inputs(counter))];
    let mut stack = 0;
    for (group, calls) in &groups {
        calls.print_worst(group);
        stack = calls.named().iter().fold(stack, |most, (_, tally)| most.max(tally.stack));
    }
    let mut nothing = calls::Tally::default();
    nothing.count(counter, || ());
    figure!(stack - nothing.stack, "stack/navigator");
    sizes!(Navigator<112, 187>, Navigator<472, 567>);
    figure!(size_of::<(Navigator<112, 187>, Locator)>(), "size/with-locator");
    firmware::pass()
}
