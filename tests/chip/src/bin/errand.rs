//! The self-test of the navigator and the locator: an errand, whose ticks it prints.
#![no_std]
#![no_main]

#[chip::entry]
fn main() -> ! {
    testkit::errand::run(|tick| defmt::println!("{}", defmt::Display2Format(tick)));
    firmware::pass()
}
