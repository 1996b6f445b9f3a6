//! The same as `planner_flash`, for `DrivePlanner`.
#![no_std]
#![no_main]

use core::hint::black_box;

use panic_halt as _;
use pivot_planner::{Board, Cell, Drive, DriveGoal, DrivePlanner, Heading, Pose};

static mut BOARD: Board<100> = Board::full();
static mut PLANNER: DrivePlanner<100> = DrivePlanner::new();

#[chip::entry]
fn main() -> ! {
    let (board, planner) = black_box((&raw const BOARD, &raw mut PLANNER));
    // SAFETY: nothing else uses them.
    let (board, planner) = unsafe { (&*board, &mut *planner) };
    let start = black_box(Pose::new(Cell::new(0, 0), Heading::East));
    let (drive, goal) = black_box((Drive::REAR_AXLE, DriveGoal::pose(start)));
    if option_env!("FOOTPRINT_EMPTY").is_none() {
        for step in black_box(planner.plan(board, &drive, start, goal)).into_iter().flatten() {
            black_box(step);
        }
    }
    loop {
        core::hint::spin_loop();
    }
}
