//! `flood` on both planners.

use fastrand::Rng;
use pivot_planner::{Heading, PlanError};
use testkit::floors::Kind;
use testkit::judge::{make, robot};
use testkit::oracle::UNREACHED;

use crate::query::{
    Grid, OMNI, Query, Target, any_grid, empty_grid, least_costs, picture, pose, start_fault,
};
use crate::rig::{Rig, all_rigs, rig, some_rigs, steps};

/// Floods with `Planner`, and checks the step from every pose.
fn check_every_pose(rig: &mut dyn Rig, grid: &Grid, query: &Query) {
    let flood = rig.flood(query);
    assert_eq!(flood.err(), query.target.fault(grid));
    let Ok(flood) = flood else { return };

    let robots = (0..grid.robot_count()).map(|number| grid.robot(number));
    let to_goal = least_costs(grid, &OMNI, robots.filter(|&at| query.target.accepts(at)));
    for (number, &moves) in to_goal.iter().enumerate() {
        let (row, col) = grid.robot(number).rear;
        let from = pose(row as u16, col as u16, Heading::ALL[number % 4]);
        let expected = match moves {
            UNREACHED => Err(start_fault(grid, from).unwrap_or(PlanError::NoRoute)),
            _ => Ok(moves.checked_sub(1)),
        };
        let after = |step| to_goal[grid.number(make(grid, robot(from), step))];
        let left = flood.next_step(from).map(|step| step.map(after));
        assert_eq!(left, expected, "{from}: {query:?} on\n{}", picture(grid));
    }
}

#[test]
fn planner_knows_the_best_step_from_every_pose() {
    let mut rng = Rng::with_seed(6);
    for mut rig in all_rigs() {
        for _ in 0..40 {
            let grid = any_grid(rig.size(), &mut rng);
            rig.load(&grid);
            check_every_pose(&mut *rig, &grid, &Query::any(false, &grid, &mut rng));
        }
    }
}

/// Close goals and close walls make searches meet head on, which roomy floors seldom do.
#[test]
fn also_where_searches_from_several_goals_meet() {
    let (mut rng, mut rig) = (Rng::with_seed(22), rig::<8, 8>());
    let mut grid = empty_grid((8, 8));
    for _ in 0..20_000 {
        grid.draw(Kind::Scattered(rng.u8(10..45)), &mut rng);
        rig.load(&grid);
        let target = Target::Cells((0..rng.usize(1..6)).map(|_| grid.any_cell(&mut rng)).collect());
        check_every_pose(
            &mut *rig,
            &grid,
            &Query { costs: None, start: grid.any_pose(&mut rng), target },
        );
    }
}

#[test]
fn a_route_from_any_pose_is_as_good_as_the_one_that_plan_gives() {
    let mut rng = Rng::with_seed(7);
    for mut rig in some_rigs() {
        for round in 0..100 {
            let grid = any_grid(rig.size(), &mut rng);
            rig.load(&grid);
            let query = Query::any(round % 2 == 0, &grid, &mut rng);
            let queries: Vec<_> =
                (0..5).map(|_| Query { start: grid.any_pose(&mut rng), ..query.clone() }).collect();
            let planned: Vec<_> = queries.iter().map(|query| steps(rig.plan(query))).collect();
            let Ok(flood) = rig.flood(&query) else { continue };

            for (query, planned) in queries.iter().zip(planned) {
                query.check(&grid, flood.route(query.start));
                let flooded = steps(flood.route(query.start));
                // A drive's `plan` heads for its start, and so may pick another of equal cost.
                assert!(query.costs.is_some() || flooded == planned, "{query:?}");
                assert_eq!(
                    flood.next_step(query.start),
                    flooded.map(|steps| steps.first().copied())
                );
            }
            let far = pose(u16::MAX, u16::MAX, Heading::East);
            assert_eq!(flood.next_step(far), Err(PlanError::StartOffBoard));
        }
    }
}
