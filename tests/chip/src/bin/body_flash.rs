//! The least firmware that plans with `BodyPlanner` and reads the legs. `measure` links it with and
//! without `FOOTPRINT_EMPTY`, and the difference is the planner's flash. It is not meant to be run.
#![no_std]
#![no_main]

use core::hint::black_box;

use panic_halt as _;
use pivot_planner::{Board, Body, BodyPlanner, Cell, Goal, Heading, Point, Pose, Scale};

static mut BOARD: Board<112, 187> = Board::full();
static mut PLANNER: BodyPlanner<112, 187> = BodyPlanner::new();

#[chip::entry]
fn main() -> ! {
    let (board, planner) = black_box((&raw const BOARD, &raw mut PLANNER));
    // SAFETY: nothing else uses them.
    let (board, planner) = unsafe { (&*board, &mut *planner) };
    let start = black_box(Pose::new(Cell::new(0, 0), Heading::East));
    let goal = black_box(Goal::cell(Cell::new(0, 0)));
    if option_env!("FOOTPRINT_EMPTY").is_none() {
        let body = black_box(const { Body::round(Scale::new(100, Point::new(0, 0)), 175) });
        if let Ok(route) = black_box(planner.plan(board, &body, start, goal)) {
            route.legs().for_each(|leg| _ = black_box(leg));
        }
    }
    loop {
        core::hint::spin_loop();
    }
}
