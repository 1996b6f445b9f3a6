//! Docks a rear-axle cart at the cheaper of two chargers, facing it.
#![no_std]
#![no_main]

use pivot_planner::{Board, Cell, Drive, DriveGoal, DrivePlanner, Heading, Move, Plan, Pose};

static FLOOR: Board<9, 16> = Board::from_ascii(include_str!("../../../maps/depot.txt"));

/// A turn takes three times as long as a straight, and reversing twice as long.
const CART: Drive =
    Drive::REAR_AXLE.with(Move::Backward, 2).with(Move::PivotRearCw, 3).with(Move::PivotRearCcw, 3);

const START: Pose = Pose::new(Cell::new(0, 0), Heading::East);
const CHARGERS: [Pose; 2] =
    [Pose::new(Cell::new(1, 14), Heading::North), Pose::new(Cell::new(7, 9), Heading::South)];

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PLANNER: DrivePlanner<9, 16> = DrivePlanner::new();
    static mut PLAN: Plan<16> = Plan::new();

    let goal = DriveGoal::any_of(&CHARGERS);
    let route = PLANNER.plan(&FLOOR, &CART, START, goal).expect("a charger is in reach");
    let charger = goal.reached(route.end());
    PLAN.load(route.clone()).expect("the route has few runs");
    defmt::info!("{}", FLOOR);
    defmt::info!("{}", CART);
    defmt::info!("{} to charger {}", route, charger);
    defmt::info!("{}", PLAN);

    let (mut pose, mut cost) = (START, 0);
    for step in route {
        pose = FLOOR.apply(pose, step.action).expect("no collision");
        cost += CART.cost(step.action).expect("the cart has this move");
    }
    assert_eq!((charger, pose, cost), (Some(1), CHARGERS[1], 33));
    firmware::pass()
}
