//! The least firmware that plans and walks a route, for measuring flash. With the environment
//! variable `FOOTPRINT_EMPTY` set at build time it does everything but that, and the difference
//! is the planner's. It is built without logging, and is not meant to be run.
#![no_std]
#![no_main]

use core::hint::black_box;

use cortex_m as _;
use pivot_planner::{Board, Cell, Goal, Heading, Planner, Pose};

const SIDE: usize = 100;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut BOARD: Board<SIDE> = Board::full();
    static mut PLANNER: Planner<SIDE> = Planner::new();

    let (board, planner): (&Board<SIDE>, &mut Planner<SIDE>) = black_box((BOARD, PLANNER));
    let start: Pose = black_box(Pose::new(Cell::new(0, 0), Heading::East));
    let goal: Goal<'_> = black_box(Goal::cell(Cell::new(0, 0)));
    if option_env!("FOOTPRINT_EMPTY").is_none() {
        for step in black_box(planner.plan(board, start, goal)).into_iter().flatten() {
            black_box(step);
        }
    }
    halt()
}

fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    halt()
}
