//! `Plan`.

use fastrand::Rng;
use pivot_planner::Heading::East;
use pivot_planner::{Board, Move, Plan, PlanError, Planner, Run, Step};
use testkit::judge::{self, covers, number, point, robot};

use crate::query::{Query, any_grid, cell, pose};
use crate::rig::rig;

fn runs_of(steps: &[Step]) -> Vec<Run> {
    let runs = steps.chunk_by(|a, b| a.action == b.action);
    runs.map(|run| Run { action: run[0].action, count: run.len() as u16 }).collect()
}

#[test]
fn a_plan_gives_back_its_route_and_finds_its_first_collision() {
    let (mut rng, mut rig, mut collisions) = (Rng::with_seed(13), rig::<8, 8>(), [0; 2]);
    let mut plan = Plan::<64>::default();
    for round in 0..3000 {
        let grid = any_grid(rig.size(), &mut rng);
        rig.load(&grid);
        let query = Query::any(round % 2 == 0, &grid, &mut rng);
        let Ok(route) = rig.plan(&query) else { continue };
        let steps: Vec<_> = route.clone().collect();
        assert_eq!(route.runs().collect::<Vec<_>>(), runs_of(&steps));
        assert_eq!(route.end(), steps.last().map_or(query.start, |step| step.pose));
        plan.load(route).unwrap();

        let before = |index: usize| index.checked_sub(1).map_or(query.start, |at| steps[at].pose);
        // The steps that were taken last, as a step or as a run.
        let mut driving = 0..0;
        loop {
            let (taken, left) = (driving.end, &steps[driving.end..]);
            assert_eq!(
                (plan.pose(), plan.len(), plan.is_empty(), plan.is_partial()),
                (Some(before(taken)), left.len(), left.is_empty(), false)
            );
            assert_eq!(plan.steps().collect::<Vec<_>>(), left);
            assert_eq!(plan.runs().collect::<Vec<_>>(), runs_of(left));

            let (mut grid, obstacle) = (grid.clone(), grid.any_cell(&mut rng));
            grid.set(point(obstacle), 1);
            let expected = (driving.start..steps.len()).find(|&index| {
                let from = robot(before(index));
                let is_leaving = index < taken && covers(from, obstacle);
                !is_leaving && grid.apply(from, number(steps[index].action)).is_none()
            });
            let hit = plan.first_collision(&judge::board::<8, 8>(&grid));
            assert_eq!(
                hit.map(|hit| (hit.clear_moves, hit.step, hit.cell)),
                expected.map(|index| (index.saturating_sub(taken), steps[index], obstacle))
            );
            if let Some(index) = expected {
                collisions[usize::from(index < taken)] += 1;
            }

            let count = if rng.bool() {
                assert_eq!(plan.next_step(), left.first().copied());
                left.len().min(1)
            } else {
                let run = plan.next_run();
                assert_eq!(run, runs_of(left).first().copied());
                run.map_or(0, |run| run.count.into())
            };
            if driving.is_empty() && count == 0 {
                break;
            }
            driving = taken..taken + count;
        }
        plan.clear();
        assert_eq!((plan.pose(), plan.len(), plan.next_run()), (None, 0, None));
    }
    assert!(collisions.iter().all(|&count| count > 100), "{collisions:?}");
}

#[test]
fn the_run_that_is_being_driven_is_checked() {
    let (mut board, mut planner, mut plan) =
        (Board::<8>::empty(), Planner::new(), Plan::<1>::new());
    plan.load(planner.plan(&board, pose(0, 0, East), cell(0, 6)).unwrap()).unwrap();
    assert_eq!(plan.next_run(), Some(Run { action: Move::Forward, count: 5 }));
    board.set_blocked(cell(0, 4), true).unwrap();
    let hit = plan.first_collision(&board).expect("the run crosses that cell");
    assert_eq!((hit.clear_moves, hit.step.pose, hit.cell), (0, pose(0, 3, East), cell(0, 4)));

    plan.clear();
    assert_eq!(plan.first_collision(&board), None);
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
    assert!(plan.next_run().is_some() && plan.is_empty() && plan.is_partial());
    plan.clear();
    assert!(!plan.is_partial());
    assert_eq!(Plan::<0>::new().load(bent.clone()), Err(PlanError::PlanTooSmall { needed: 2 }));

    // A route that is partly read loads from where it has got to.
    let mut rest = bent;
    rest.nth(5);
    plan.load(rest.clone()).unwrap();
    assert!(!plan.is_partial() && plan.steps().eq(rest));
}
