//! `Drive` and `DrivePlanner::plan`.

use fastrand::Rng;
use pivot_planner::Heading::{East, North, South, West};
use pivot_planner::{Board, Drive, DriveGoal, DrivePlanner, Move, PlanError};
use testkit::cases::{Case, DRIVES};
use testkit::judge::{self, number};

use crate::query::{Query, Target, any_costs, any_grid, case_grid, empty_grid, picture, pose};
use crate::rig::{rig, some_rigs};

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn every_subset_of_moves_agrees_with_the_oracle_on_every_kind_of_goal() {
    let (mut rng, mut routes) = (Rng::with_seed(3), 0);
    let mut rigs = some_rigs();
    for subset in 0..=255 {
        for round in 0..30 {
            let rig = &mut rigs[usize::from(round < 7)];
            let grid = any_grid(rig.size(), &mut rng);
            rig.load(&grid);
            let costs = any_costs(subset, &mut rng);
            let target = Target::any(round % 7, &grid, &mut rng);
            let query = Query { costs: Some(costs), start: grid.any_pose(&mut rng), target };

            let cost = rig.plan(&query).map(|route| query.replay(&grid, route));
            assert_eq!(cost, query.expected(&grid), "{query:?} on\n{}", picture(&grid));
            routes += usize::from(cost.is_ok());
        }
    }
    assert!(routes > 2000, "only {routes} queries had a route");
}

/// The benchmark judges its answers by these, since the oracle is too slow on a chip.
#[test]
fn the_benchmarks_table_has_the_least_costs() {
    assert_eq!(Case::all().count(), 56);
    for case in Case::all() {
        let (grid, start) = (case_grid(&case), case.start);
        let least =
            |costs| Query { costs, start, target: Target::Cell(case.goal) }.expected(&grid).ok();
        let (moves, costs) = (least(None), DRIVES.map(|(_, costs)| least(Some(costs))));
        assert_eq!((moves, costs), (case.moves, case.costs), "{} {}", case.map, case.number);
    }
}

/// Only a cart's estimate counts turns, and few of the subsets above are carts. The boards stretch
/// the lists: one has none, and on the largest a pose takes two words.
#[test]
fn carts_and_forklifts_agree_with_the_oracle_on_boards_of_every_shape() {
    let (mut rng, mut routes) = (Rng::with_seed(15), 0);
    let rigs = [(rig::<3, 9>(), 500), (rig::<12, 12>(), 3000), (rig::<32, 32>(), 1000)];
    let large = [(rig::<4, 1024>(), 100), (rig::<120, 7>(), 200), (rig::<130, 150>(), 30)];
    for (mut rig, rounds) in rigs.into_iter().chain(large) {
        for round in 0..rounds {
            let grid = any_grid(rig.size(), &mut rng);
            rig.load(&grid);
            let subset = [0x33, 0xC3][rng.usize(..2)] & !(rng.u8(..) & rng.u8(..) & rng.u8(..));
            let (costs, target) =
                (any_costs(subset, &mut rng), Target::any(round % 7, &grid, &mut rng));
            let query = Query { costs: Some(costs), start: grid.any_pose(&mut rng), target };

            let cost = rig.plan(&query).map(|route| query.replay(&grid, route));
            assert_eq!(cost, query.expected(&grid), "{query:?} on\n{}", picture(&grid));
            routes += usize::from(cost.is_ok());
        }
    }
    assert!(routes > 1500, "only {routes} queries had a route");
}

/// No oracle has the fewest runs, so this catches a search that stays right but zigzags more.
#[test]
fn the_benchmarks_routes_have_few_runs() {
    let (mut small, mut large, mut runs) = (rig::<32, 32>(), rig::<100, 100>(), [0; 3]);
    for case in Case::all() {
        let grid = case_grid(&case);
        let rig = if grid.rows == 32 { &mut small } else { &mut large };
        rig.load(&grid);
        for (runs, (_, costs)) in runs.iter_mut().zip(DRIVES) {
            let query =
                Query { costs: Some(costs), start: case.start, target: Target::Cell(case.goal) };
            *runs += rig.plan(&query).map_or(0, |route| route.runs().count());
        }
    }
    assert_eq!(runs, [1749, 2753, 2678]);
}

/// The estimate trusts the obstacles that it saw ahead of the start and behind it.
#[test]
fn a_cart_whose_lane_opens_during_the_search_still_gets_an_answer() {
    let (mut rng, mut rig, mut routes) = (Rng::with_seed(16), rig::<12, 12>(), 0);
    for round in 0..3000 {
        let (before, after) = (any_grid(rig.size(), &mut rng), empty_grid(rig.size()));
        let costs = any_costs([0x33, 0xC3][round % 2], &mut rng);
        let target = Target::any(round % 7, &before, &mut rng);
        let query = Query { costs: Some(costs), start: before.any_pose(&mut rng), target };

        rig.load(&before);
        rig.begin(&query);
        rig.advance(&query, rng.u32(..20));
        rig.load(&after);
        judge::count_slices(|| rig.advance(&query, 1));
        routes += usize::from(rig.route(&query).map(|route| query.replay(&after, route)).is_ok());
    }
    assert!(routes > 1000, "only {routes} searches gave a route");
}

#[test]
fn on_a_tie_a_pose_takes_the_move_that_its_successor_takes() {
    let (mut rng, mut rig, mut ties) = (Rng::with_seed(5), rig::<8, 8>(), 0);
    for _ in 0..200 {
        let grid = any_grid(rig.size(), &mut rng);
        rig.load(&grid);
        let query = Query::any(true, &grid, &mut rng);
        let (costs, board) = (query.costs.unwrap(), judge::board::<8, 8>(&grid));
        let Ok(flood) = rig.flood(&query) else { continue };
        let action = |from| flood.next_step(from).ok().flatten().map(|step| step.action);
        let cost = |from| flood.route(from).map(|route| route.cost());

        for from in (0..30).map(|_| grid.any_pose(&mut rng)) {
            let repeats = |&choice| {
                board.apply(from, choice).is_some_and(|to| {
                    action(to) == Some(choice)
                        && cost(from) == cost(to).map(|rest| rest + costs[number(choice)])
                })
            };
            if Move::ALL.iter().any(repeats) {
                assert!(repeats(&action(from).unwrap()), "{from}: {query:?} on {board:?}");
                ties += 1;
            }
        }
    }
    assert!(ties > 500, "only {ties} poses could repeat a move");
}

#[test]
fn the_opposite_heading_is_another_pose() {
    let (corridor, mut planner) = (Board::<1, 40>::empty(), DrivePlanner::new());
    let mut cost = |dock| {
        planner.plan(&corridor, &Drive::OMNI, pose(0, 0, East), dock).map(|route| route.cost())
    };
    assert_eq!(cost(pose(0, 5, East)), Ok(5));
    assert_eq!(cost(pose(0, 6, West)), Err(PlanError::NoRoute));
    assert_eq!(cost(pose(0, 5, South)), Err(PlanError::GoalOffBoard));
    assert_eq!(cost(pose(u16::MAX, u16::MAX, South)), Err(PlanError::GoalOffBoard));
}

#[test]
fn the_cheapest_charger_wins_and_is_named() {
    let (board, mut planner) = (Board::<8>::empty(), DrivePlanner::new());
    let chargers = [pose(0, 0, North), pose(4, 2, East), pose(4, 6, East)];
    let goal = DriveGoal::from(&chargers);
    let mut winner =
        |drive| goal.reached(planner.plan(&board, &drive, pose(4, 3, East), goal).unwrap().end());
    assert_eq!(winner(Drive::REAR_AXLE), Some(1));
    assert_eq!(winner(Drive::REAR_AXLE.with(Move::Backward, 4)), Some(2));
}

#[test]
fn the_presets_have_their_moves() {
    assert_eq!(Drive::NONE, judge::drive(&[0; 8]));
    assert_eq!(Drive::OMNI, judge::drive(&[1; 8]));
    assert_eq!(Drive::REAR_AXLE, judge::drive(&[1, 1, 0, 0, 1, 1, 0, 0]));
    assert_eq!(Drive::FRONT_AXLE, judge::drive(&[1, 1, 0, 0, 0, 0, 1, 1]));
}

#[test]
fn a_cost_changes_one_move_and_must_be_in_range() {
    for action in Move::ALL {
        for cost in 1..=15 {
            let drive = Drive::OMNI.with(action, 15).with(action, cost);
            let expected = Move::ALL.map(|other| Some(if other == action { cost } else { 1 }));
            assert_eq!(Move::ALL.map(|other| drive.cost(other)), expected);
            assert_eq!(drive.without(action).cost(action), None);
        }
        for cost in [0, 16, 257, u32::MAX] {
            let error = Drive::OMNI.try_with(action, cost).unwrap_err();
            assert_eq!((error.action, error.cost), (action, cost));
        }
    }
}
