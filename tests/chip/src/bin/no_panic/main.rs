//! Calls the whole run-time API on values that the compiler cannot see. The panic handler calls a
//! function that does not exist, so this links only if no panic can be reached. It has no
//! allocator either. With the environment variable `NO_PANIC_CONTROL` set at build time it has a
//! panic, and must fail to link. That control plans at one size only. Neither is meant to be run.
#![no_std]
#![no_main]

mod autopilot;
mod driving;
mod mapping;
mod opaque;
mod planners;
mod values;

use core::hint::black_box;

use opaque::{action, drive, keep};
use pivot_planner::{
    Autopilot, Board, BodyPlanner, Cover, DrivePlanner, Locator, Mapper, Navigator, Plan, Planner,
};
use planners::planners;
use values::{boards, values};

/// `.ci/chip` looks for this in `.bss`, where a static takes no flash.
static mut ALL_ZERO: (
    Planner<20>,
    DrivePlanner<20>,
    BodyPlanner<20>,
    Plan<8>,
    Navigator<20>,
    Locator,
    Cover<20>,
    Mapper<20, 20, 4>,
    Autopilot<20, 20, 4>,
) = (
    Planner::new(),
    DrivePlanner::new(),
    BodyPlanner::new(),
    Plan::new(),
    Navigator::new(),
    Locator::new(),
    Cover::new(),
    Mapper::new(),
    Autopilot::new(),
);

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "Rust" {
        safe fn a_panic_can_be_reached() -> !;
    }
    a_panic_can_be_reached()
}

#[chip::entry]
fn main() -> ! {
    // One size for each way that a row is stored.
    macro_rules! sizes {
        ($($rows:literal x $cols:literal),*) => {$(
            planners::<$rows, $cols>();
            boards::<$rows, $cols>();
            keep(Board::<$rows, $cols>::try_from_ascii(black_box("")));
            keep(Board::<$rows, $cols>::try_from_rows(black_box(&[[0; $cols]; $rows])));
        )*};
    }
    if const { option_env!("NO_PANIC_CONTROL").is_some() } {
        keep(drive().with(action(), black_box(1)));
    } else {
        sizes!(1 x 1, 32 x 32, 100 x 100, 3 x 300, 2 x 700, 2 x 1024, 1024 x 2);
        driving::robot::<112, 187>();
        driving::robot::<1, 1>();
        mapping::calls::<112, 187, 96>();
        mapping::calls::<1, 1, 2>();
        autopilot::calls::<112, 187, 96>();
    }
    sizes!(5 x 5);
    values();
    driving::values();
    keep(&raw mut ALL_ZERO);
    loop {
        core::hint::spin_loop();
    }
}
