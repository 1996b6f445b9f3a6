//! Costs, errors and fits equal the oracle's.

use fastrand::Rng;
use pivot_planner::{Board, BodyPlanner, Heading, PlanError, Pose};
use testkit::bodies::{Size, state};
use testkit::judge::{self, point};

use super::{Trip, all_rigs, any_floor, rig};
use crate::query::{Target, cell, empty_grid, picture, pose};

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn every_4x4_board_with_a_body_of_one_cell() {
    let size = Size { cell: 100, corner: (0, 0), padding: 50 };
    let (body, mut planner, mut grid) = (size.body(), BodyPlanner::new(), empty_grid((4, 4)));
    let (mut best, mut line) = ([0; 32], [0; 32]);
    for bits in 0..1 << 16 {
        grid.cells = (0..16).map(|at| (bits >> at & 1) as u8).collect();
        let board: Board<4> = judge::board(&grid);
        let free = || (0..16).map(|at| cell(at / 4, at % 4)).filter(|&at| !board.is_blocked(at));
        for start in
            free().flat_map(|at| [Heading::East, Heading::North].map(|to| pose(at.row, at.col, to)))
        {
            grid.body_costs(size, state(start), &mut best, &mut line);
            for goal in free() {
                let cost = planner.plan(&board, &body, start, goal).map(|route| route.cost());
                let expected = grid.cost_at(&best, point(goal)).ok_or(PlanError::NoRoute);
                assert_eq!(cost, expected, "{start} to {goal} on {board:?}");
            }
        }
    }
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn seeded_boards_at_each_edge_of_a_word() {
    let (mut rng, mut routes, mut detours, mut cut_off) = (Rng::with_seed(12), 0, 0, 0);
    for mut rig in all_rigs() {
        for _ in 0..250 {
            let (grid, trip) = Trip::any(&mut *rig, &mut rng);
            let answer = rig.plan(&trip);
            cut_off += usize::from(matches!(answer, Err(PlanError::NoRoute)));
            detours += usize::from(answer.as_ref().is_ok_and(|route| route.legs().count() > 2));
            routes += usize::from(trip.check(&grid, answer));
        }
    }
    assert!(routes > 1500 && detours > 300 && cut_off > 200, "{routes} {detours} {cut_off}");
}

#[test]
fn bodies_of_every_width_fit_turn_and_plan_as_the_rules_say() {
    let (mut rng, mut rig) = (Rng::with_seed(13), rig::<70, 97>());
    for across in (1..=31).step_by(2) {
        let mut routes = 0;
        for _ in 0..12 {
            let (size, grid) = (Size::any(across, &mut rng), any_floor((70, 97), across, &mut rng));
            rig.load(&grid);
            for _ in 0..400 {
                let at = pose(rng.u16(..72), rng.u16(..99), Heading::ALL[rng.usize(..4)]);
                let expected =
                    (grid.body_fits(size, state(at)), grid.has_room(size, point(at.rear)));
                assert_eq!(
                    rig.room(&size.body(), at),
                    expected,
                    "{size:?} at {at} on\n{}",
                    picture(&grid)
                );
            }
            let trip = Trip::any_on(&grid, size, &mut rng);
            routes += usize::from(trip.check(&grid, rig.plan(&trip)));
        }
        assert!(routes > 0, "no route for a body {across} cells across");
    }
}

/// The searches from the two cells may meet on any cell, from opposite sides.
#[test]
fn any_two_cells_of_a_floor_as_one_goal() {
    let size = Size { cell: 100, corner: (0, 0), padding: 50 };
    let (mut rig, grid) = (rig::<5, 5>(), empty_grid((5, 5)));
    let cells = || (0..25).map(|at| cell(at / 5, at % 5));
    for (a, b) in cells().flat_map(|a| cells().map(move |b| (a, b))) {
        for start in cells().flat_map(|at| Heading::ALL.map(|to| Pose::new(at, to))) {
            let trip = Trip { size, start, target: Target::Cells(vec![a, b]) };
            assert!(trip.check(&grid, rig.plan(&trip)));
        }
    }
}

/// A circle that reaches 1 mm into a cell touches it only as its axle passes, so the poses on both
/// sides of that one fit.
#[test]
fn a_round_body_swerves_for_a_post_that_only_its_tip_would_touch() {
    let mut rig = rig::<36, 32>();
    for reach in 1..8 {
        let size = Size { cell: 100, corner: (0, 0), padding: 100 * reach - 49 };
        for side in [-reach, reach] {
            for (post, start, end) in [
                ((16, 16 + side), pose(14, 16, Heading::South), cell(18, 16)),
                ((16 + side, 16), pose(16, 14, Heading::East), cell(16, 18)),
            ] {
                let mut grid = empty_grid((36, 32));
                grid.set(post, 1);
                rig.load(&grid);
                let trip = Trip { size, start, target: Target::Cell(end) };
                assert!(trip.check(&grid, rig.plan(&trip)));
                assert!(rig.plan(&trip).unwrap().cost() > 4);
            }
        }
    }
}

#[test]
fn any_slicing_gives_the_legs_of_plan() {
    let (mut rng, mut rig) = (Rng::with_seed(14), rig::<50, 65>());
    for _ in 0..300 {
        let (_, trip) = Trip::any(&mut *rig, &mut rng);
        let planned = rig.plan(&trip).map(|route| route.legs().collect::<Vec<_>>());
        let most = [1, 5, 300][rng.usize(..3)];
        rig.begin(&trip);
        assert!((0..1_000_000).any(|_| !rig.advance(&trip, rng.u32(..=most))));
        assert_eq!(rig.route(&trip).map(|route| route.legs().collect()), planned, "{trip:?}");
    }
}
