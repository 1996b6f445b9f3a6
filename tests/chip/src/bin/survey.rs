//! The self-test of the mapper: a survey, whose places and map it prints.
#![no_std]
#![no_main]

#[chip::entry]
fn main() -> ! {
    testkit::survey::run(|line| defmt::println!("{}", defmt::Display2Format(line)));
    firmware::pass()
}
