//! Counts instructions and bytes on an emulated Cortex-M3, and checks every answer. It prints one
//! figure a line, as a name, a tab and a number. Run it through `./measure`, which reads them.
#![no_std]
#![no_main]

mod bounds;
mod port;
mod speed;

use firmware::meter::Counter;

#[firmware::entry]
fn main() -> ! {
    let counter: Counter = Counter::start(cortex_m::Peripherals::take().expect("taken once").SYST);
    speed::table_cases(&counter);
    speed::other_floors(&counter);
    bounds::slices(&counter);
    bounds::memory();
    firmware::pass()
}
