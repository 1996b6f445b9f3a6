//! A cart with a short-range sensor crosses a floor that it starts out believing empty. It does
//! one bounded piece of work per tick of a timer. The simulation checks each move against the true
//! floor.
#![no_std]
#![no_main]

mod robot;
mod ticker;

use pivot_planner::{Board, Cell, DrivePlanner, Heading, Pose};
use robot::{Action, CART, Robot, SIDE};
use ticker::Ticker;

static FLOOR: Board<SIDE> = Board::from_ascii(include_str!("../../../../maps/workshop.txt"));
const START: Pose = Pose::new(Cell::new(1, 1), Heading::East);
const GOAL: Cell = Cell::new(29, 29);

const TICK_MICROSECONDS: u32 = 10_000;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PLANNER: DrivePlanner<SIDE> = DrivePlanner::new();

    let mut ticker = Ticker::start(TICK_MICROSECONDS);
    let mut robot = Robot::new(START, GOAL);
    let (mut pose, mut moves, mut searches) = (START, 0, 0);
    for tick in 0..100_000_u32 {
        ticker.wait();
        match robot.tick(PLANNER, |cell| FLOOR.is_blocked(cell)) {
            Action::Think => {}
            Action::Replan => {
                defmt::info!("tick {}: planning from {}, after {} moves", tick, pose, moves);
                searches += 1;
            }
            Action::Drive(step) => {
                defmt::debug!("tick {}: {}", tick, step);
                assert!(CART.cost(step.action).is_some(), "the cart has no {}", step.action);
                assert_eq!(FLOOR.apply(pose, step.action), Some(step.pose), "a collision");
                (pose, moves) = (step.pose, moves + 1);
            }
            Action::Arrive => {
                defmt::info!(
                    "tick {}: arrived, after {} moves and {} searches",
                    tick,
                    moves,
                    searches
                );
                assert!(pose.rear == GOAL || pose.front() == Some(GOAL));
                assert!(searches > 1, "the floor held no surprise");
                firmware::pass();
            }
            Action::GiveUp(error) => panic!("gave up: {error}"),
        }
    }
    panic!("never arrived")
}
