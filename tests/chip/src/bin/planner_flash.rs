//! The least firmware that plans with `Planner` and walks the route. `measure` links it with and
//! without `FOOTPRINT_EMPTY`, and the difference is the planner's flash. It is not meant to be run.
#![no_std]
#![no_main]

use core::hint::black_box;

use panic_halt as _;
use pivot_planner::{Board, Cell, Goal, Heading, Planner, Pose};

static mut BOARD: Board<100> = Board::full();
static mut PLANNER: Planner<100> = Planner::new();

#[chip::entry]
fn main() -> ! {
    let (board, planner) = black_box((&raw const BOARD, &raw mut PLANNER));
    // SAFETY: nothing else uses them.
    let (board, planner) = unsafe { (&*board, &mut *planner) };
    let start = black_box(Pose::new(Cell::new(0, 0), Heading::East));
    let goal = black_box(Goal::cell(Cell::new(0, 0)));
    if option_env!("FOOTPRINT_EMPTY").is_none() {
        for step in black_box(planner.plan(board, start, goal)).into_iter().flatten() {
            black_box(step);
        }
    }
    loop {
        core::hint::spin_loop();
    }
}
