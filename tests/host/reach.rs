//! `reach`, on all three planners.

use fastrand::Rng;
use pivot_planner::Heading::East;
use pivot_planner::{Board, Cell, Drive, DriveGoal, DrivePlanner, Move, PlanError, Reach};
use testkit::judge::{point, robot};
use testkit::oracle::UNREACHED;

use crate::body::{self, Trip};
use crate::query::{Grid, OMNI, Query, any_grid, cell, least_costs, picture, pose, start_fault};
use crate::rig::all_rigs;

/// Holds `reach` to the cells that the oracle found, and says if some free cell is not among them.
fn check(grid: &Grid, start: Cell, reach: Reach, within: &[bool], rng: &mut Rng) -> bool {
    let (rows, cols) = (grid.rows as u16, grid.cols as u16);
    let cells = || (0..rows + 2).flat_map(|row| (0..cols + 2).map(move |col| cell(row, col)));
    let is_within = |at: &Cell| grid.contains(point(*at)) && within[grid.index(point(*at))];
    for at in cells() {
        assert_eq!(reach.contains(at), is_within(&at), "{at} from {start} on\n{}", picture(grid));
    }
    let square = |a: Cell, b: Cell| {
        u64::from(a.row.abs_diff(b.row)).pow(2) + u64::from(a.col.abs_diff(b.col)).pow(2)
    };
    let far = [cell(u16::MAX, u16::MAX), cell(0, u16::MAX), cell(rows + 3, rng.u16(..cols))];
    for target in (0..6).map(|_| grid.any_cell(rng)).chain(far) {
        let rank = |at: Cell| (square(at, target), square(at, start));
        let nearest = reach.nearest(target);
        assert!(is_within(&nearest) && !far.iter().any(|&at| reach.contains(at)));
        assert_eq!(Some(rank(nearest)), cells().filter(is_within).map(rank).min());
    }
    cells().any(|at| grid.is_free(point(at)) && !is_within(&at))
}

#[test]
fn two_cells_reach_what_the_oracle_does_with_any_drive() {
    let (mut rng, mut fenced, mut one_way) = (Rng::with_seed(20), 0, 0);
    for mut rig in all_rigs() {
        for round in 0..24 {
            let grid = any_grid(rig.size(), &mut rng);
            rig.load(&grid);
            let query = Query::any(round % 2 == 0, &grid, &mut rng);
            let answer = rig.reach(&query, rng.bool().then(|| rng.u32(..40)));
            assert_eq!(answer.err(), start_fault(&grid, query.start));
            let Ok(reach) = answer else { continue };

            let costs = query.costs.unwrap_or(OMNI);
            let mut within = vec![false; grid.cells.len()];
            for (number, cost) in
                least_costs(&grid, &costs, [robot(query.start)]).iter().enumerate()
            {
                if *cost != UNREACHED {
                    within[grid.index(grid.robot(number).rear)] = true;
                    within[grid.index(grid.robot(number).front)] = true;
                }
            }
            fenced += usize::from(check(&grid, query.start.rear, reach, &within, &mut rng));
            one_way += usize::from(costs[0] > 0 && costs[1] == 0);
        }
    }
    assert!(fenced > 200 && one_way > 30, "{fenced} {one_way}");
}

#[test]
fn a_body_reaches_what_the_oracle_does() {
    let (mut rng, mut fenced) = (Rng::with_seed(21), 0);
    for mut rig in body::all_rigs() {
        for _ in 0..60 {
            let (grid, trip) = Trip::any(&mut *rig, &mut rng);
            let answer = rig.reach(&trip, rng.bool().then(|| rng.u32(..40)));
            assert_eq!(answer.err(), trip.start_fault(&grid));
            let Ok(reach) = answer else { continue };

            let best = trip.least_costs(&grid);
            let within: Vec<_> = best.chunks(2).map(|both| both != [UNREACHED; 2]).collect();
            fenced += usize::from(check(&grid, trip.start.rear, reach, &within, &mut rng));
        }
    }
    assert!(fenced > 200, "{fenced}");
}

#[test]
fn a_cart_with_no_reverse_reaches_only_what_is_ahead() {
    let (board, mut planner) = (Board::<1, 8>::empty(), DrivePlanner::new());
    let reach = planner.reach(&board, &Drive::REAR_AXLE.without(Move::Backward), pose(0, 3, East));
    let nearest = |col| reach.unwrap().nearest(cell(0, col)).col;
    assert_eq!([0, 7].map(nearest), [3, 7]);
    assert_eq!(format!("{:?}", reach.unwrap()), "Reach { from (0, 3) }");
}

/// With these arguments, the search for a route would be that of `reach` but for where it stops.
#[test]
fn a_dropped_reach_is_not_taken_for_a_route() {
    let (board, start) = (Board::<8>::empty(), pose(0, 0, East));
    let goals = [DriveGoal::from(start), start.rear.into()];
    for (slices, goal) in [0, 3, 100_000].into_iter().flat_map(|n| goals.map(|goal| (n, goal))) {
        let mut planner = DrivePlanner::new();
        planner.begin(start);
        let mut search = planner.begin_reach(&board, &Drive::OMNI, start).unwrap();
        assert_eq!((0..slices).any(|_| search.advance(1).is_ready()), slices > 3);
        drop(search);
        assert!(planner.advance(&board, &Drive::OMNI, goal, u32::MAX).is_ready());
        assert_eq!(planner.route(&board, &Drive::OMNI, goal).err(), Some(PlanError::Stale));
    }
}
