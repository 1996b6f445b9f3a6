//! `Plan`.

use fastrand::Rng;
use pivot_planner::Heading::{East, South};
use pivot_planner::{Board, Drive, DrivePlanner, Move, Plan, PlanError, Planner, Run, Step};
use testkit::judge::{self, number, point, robot};

use crate::query::{Query, any_grid, cell, pose};
use crate::rig::rig;

fn runs_of(steps: &[Step]) -> Vec<Run> {
    let runs = steps.chunk_by(|a, b| a.action == b.action);
    runs.map(|run| Run { action: run[0].action, count: run.len() as u16 }).collect()
}

#[test]
fn a_plan_gives_back_its_route_and_finds_its_first_collision() {
    let (mut rng, mut rig, mut collisions) = (Rng::with_seed(13), rig::<8, 8>(), 0);
    let mut plan = Plan::<64>::default();
    for round in 0..1000 {
        let mut grid = any_grid(rig.size(), &mut rng);
        rig.load(&grid);
        let query = Query::any(round % 2 == 0, &grid, &mut rng);
        let Ok(route) = rig.plan(&query) else { continue };
        let steps: Vec<_> = route.clone().collect();
        assert_eq!(route.runs().collect::<Vec<_>>(), runs_of(&steps));
        assert_eq!(route.end(), steps.last().map_or(query.start, |step| step.pose));
        plan.load(route).unwrap();

        let mut at = query.start;
        for taken in 0..=steps.len() {
            let left = &steps[taken..];
            assert_eq!(
                (plan.len(), plan.is_empty(), plan.is_partial()),
                (left.len(), left.is_empty(), false)
            );
            assert_eq!(plan.steps().collect::<Vec<_>>(), left);
            assert_eq!(plan.runs().collect::<Vec<_>>(), runs_of(left));

            grid.set(point(grid.any_cell(&mut rng)), 1);
            let befores = [at].into_iter().chain(left.iter().map(|step| step.pose));
            let expected = befores.zip(left).position(|(before, step)| {
                grid.apply(robot(before), number(step.action)).is_none()
            });
            let collision = plan.first_collision(&judge::board::<8, 8>(&grid));
            assert_eq!(collision.map(|collision| collision.clear_moves), expected);
            if let Some(collision) = collision {
                assert_eq!(collision.step, left[collision.clear_moves]);
                assert!(!grid.is_free(point(collision.cell)));
                collisions += 1;
            }

            assert_eq!(plan.next_step(), left.first().copied());
            at = left.first().map_or(at, |step| step.pose);
        }
    }
    assert!(collisions > 100);
}

#[test]
fn the_corner_that_a_pivot_sweeps_counts() {
    let (mut board, mut planner, mut plan) =
        (Board::<8>::empty(), DrivePlanner::new(), Plan::<1>::new());
    plan.load(
        planner.plan(&board, &Drive::REAR_AXLE, pose(0, 0, East), pose(0, 0, South)).unwrap(),
    )
    .unwrap();
    board.set_blocked(cell(1, 1), true).unwrap();
    let collision = plan.first_collision(&board).unwrap();
    assert_eq!((collision.step.action, collision.cell), (Move::PivotRearCw, cell(1, 1)));
}

#[test]
fn a_plan_that_is_too_small_says_so_or_keeps_what_fits() {
    let (board, mut planner) = (Board::<8>::empty(), Planner::new());
    let straight = planner.plan(&board, pose(0, 0, East), cell(0, 3)).unwrap();
    let mut plan = Plan::<1>::new();
    assert_eq!((plan.next_step(), plan.is_partial()), (None, false));
    plan.load(straight.clone()).unwrap();
    let kept: Vec<_> = straight.collect();

    for goal in [cell(1, 2), cell(7, 7)] {
        let bent = planner.plan(&board, pose(0, 0, East), goal).unwrap();
        assert_eq!(plan.load(bent), Err(PlanError::PlanTooSmall { needed: 2 }));
        assert_eq!((plan.steps().collect::<Vec<_>>(), plan.is_partial()), (kept.clone(), false));
    }

    let bent = planner.plan(&board, pose(0, 0, East), cell(7, 7)).unwrap();
    plan.load_partial(bent.clone());
    assert!(plan.is_partial());
    assert_eq!(plan.runs().collect::<Vec<_>>(), [Run { action: Move::Forward, count: 6 }]);
    assert_eq!(Plan::<0>::new().load(bent.clone()), Err(PlanError::PlanTooSmall { needed: 2 }));

    // A route that is partly read loads from where it has got to.
    let mut rest = bent;
    rest.nth(5);
    plan.load(rest.clone()).unwrap();
    assert!(!plan.is_partial() && plan.steps().eq(rest));
}
