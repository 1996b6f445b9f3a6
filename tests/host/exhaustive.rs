//! Every board of a small size.

use std::thread;

use pivot_planner::{Heading, PlanError, Planner, min_moves};
use testkit::judge::{self, covers, point, robot};
use testkit::oracle::Grid;

use crate::query::{OMNI, cell, pose};

/// Calls `check` with each number below `count`, on every core.
fn for_each(count: u32, check: impl Fn(u32) + Sync) {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for core in 0..cores as u32 {
            let check = &check;
            scope.spawn(move || (core..count).step_by(cores).for_each(check));
        }
    });
}

fn grid<const CELLS: usize>(side: i32, bits: u32) -> Grid<[u8; CELLS]> {
    Grid { rows: side, cols: side, cells: std::array::from_fn(|at| (bits >> at & 1) as u8) }
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn every_4x4_board_from_every_start_to_every_cell() {
    for_each(1 << 16, |bits| {
        let grid = grid::<16>(4, bits);
        let (board, mut planner) = (judge::board::<4, 4>(&grid), Planner::new());
        let (mut best, mut line) = ([0; 64], [0; 64]);
        for start in (0..64).map(|at| pose(at / 16, at / 4 % 4, Heading::ALL[usize::from(at % 4)]))
        {
            grid.least_costs(&OMNI, [robot(start)], &mut best, &mut line);
            for goal in (0..16).map(|at| cell(at / 4, at % 4)) {
                let expected = if !grid.contains(robot(start).front) {
                    Err(PlanError::StartOffBoard)
                } else if !grid.fits(robot(start)) {
                    Err(PlanError::StartBlocked)
                } else if !grid.is_free(point(goal)) {
                    Err(PlanError::GoalBlocked)
                } else {
                    grid.cheapest(&best, |at| covers(at, goal)).ok_or(PlanError::NoRoute)
                };
                let answer = planner.plan(&board, start, goal).map(|route| {
                    let (end, moves) = judge::replay(&grid, &OMNI, start, route);
                    assert!(covers(end, goal), "{start} to {goal} on {board:?}");
                    moves
                });
                assert_eq!(answer, expected, "{start} to {goal} on {board:?}");
            }
        }
    });
}

/// The puzzle keeps the start's two cells free, which leaves 23.
#[test]
#[ignore = "slow: run it with -- --ignored"]
fn every_5x5_puzzle() {
    for_each(1 << 23, |bits| {
        let grid = grid::<25>(5, bits << 2);
        let board = judge::board::<5, 5>(&grid);
        let expected = if grid.is_free((4, 4)) {
            let (mut best, mut line) = ([0; 100], [0; 100]);
            grid.least_costs(&OMNI, [robot(pose(0, 0, Heading::East))], &mut best, &mut line);
            grid.cheapest(&best, |at| covers(at, cell(4, 4))).ok_or(PlanError::NoRoute)
        } else {
            Err(PlanError::GoalBlocked)
        };
        assert_eq!(min_moves(&board), expected, "{board:?}");
    });
}
