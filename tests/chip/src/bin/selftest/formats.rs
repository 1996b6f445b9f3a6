//! A `defmt::Format` runs only on a chip, so this is where its text is seen.

use defmt::println;
use pivot_planner::{
    Board, Body, BodyPlanner, Cell, Drive, DriveGoal, DrivePlanner, Goal, Heading, Move, Plan,
    Planner, Point, Pose, Scale,
};

const SCALE: Scale = Scale::new(100, Point::new(-1_000, 2_000));
const CART: Body = Body::new(SCALE, &[Point::new(120, 20)], 25);

#[inline(never)]
pub fn print() {
    let board = Board::<4, 6>::from_fn(|cell| cell == Cell::new(0, 5));
    let (start, goal) = (Pose::new(Cell::new(1, 1), Heading::East), Cell::new(1, 4));
    println!("{}", board);
    println!("{}", Drive::NONE.with(Move::Forward, 2));
    println!("{}", Goal::cell(goal));
    println!("{}", DriveGoal::rear_on(goal));
    println!("{}", DriveGoal::front_on(goal));
    println!("{}", SCALE);
    println!("{}", CART);

    println!("{}", Scale::try_new(0, Point::new(0, 0)));
    println!("{}", SCALE.cell_at(Point::new(-1_001, 0)));
    println!("{}", Body::try_round(SCALE, 3_100));
    println!("{}", "up".parse::<Heading>());

    let (mut planner, mut plan) = (Planner::new(), Plan::<2>::new());
    let route = planner.plan(&board, start, goal).unwrap();
    println!("{}", route);
    plan.load(route).unwrap();
    println!("{}", plan);
    let search = planner.begin_reach(&board, start).unwrap();
    println!("{}", search);
    println!("{}", search.finish());
    println!("{}", planner.flood(&board, goal).unwrap());
    println!("{}", planner);
    println!("{}", DrivePlanner::<4, 6>::new());

    let mut body_planner = BodyPlanner::new();
    let route = body_planner.plan(&board, &CART, start, goal).unwrap();
    println!("{}", route);
    println!("{}", route.legs().next());
    println!("{}", body_planner);
}
