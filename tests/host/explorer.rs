//! The firmware's exploring robot, on many floors.

#[path = "../../examples/firmware/src/bin/explore/robot.rs"]
mod robot;

use fastrand::Rng;
use pivot_planner::{DrivePlanner, Move, PlanError};
use robot::{Action, CART, Robot, SIDE};
use testkit::judge::{self, covers, point};

use crate::query::{Query, Target, any_grid, picture};

#[test]
fn it_arrives_on_1000_floors_with_a_route_and_says_so_on_those_without() {
    let (mut rng, mut planner) = (Rng::with_seed(17), DrivePlanner::new());
    let costs = Move::ALL.map(|action| CART.cost(action).unwrap_or(0));
    let (mut arrived, mut gave_up) = (0, 0);
    while arrived < 1000 {
        let grid = any_grid((SIDE, SIDE), &mut rng);
        let (start, goal) = (grid.any_pose(&mut rng), grid.any_pose(&mut rng).rear);
        let query = Query { costs: Some(costs), start, target: Target::Cell(goal) };

        let (mut robot, mut at) = (Robot::new(start, goal), judge::robot(start));
        let outcome = (0..1_000_000).find_map(|_| {
            match robot.tick(&mut planner, |cell| !grid.is_free(point(cell))) {
                Action::Replan | Action::Think => {}
                Action::Drive(step) => {
                    assert!(CART.cost(step.action).is_some());
                    at = judge::make(&grid, at, step);
                }
                Action::Arrive => return Some(Ok(covers(at, goal))),
                Action::GiveUp(error) => return Some(Err(error)),
            }
            None
        });
        let expected = query.expected(&grid).map(|_| true);
        assert_eq!(outcome, Some(expected), "{query:?} on\n{}", picture(&grid));
        arrived += usize::from(expected.is_ok());
        gave_up += usize::from(expected == Err(PlanError::NoRoute));
    }
    assert!(gave_up > 100, "only {gave_up} floors had no route");
}
