//! `min_moves` and `Planner::plan`.

use std::sync::Mutex;

use fastrand::Rng;
use pivot_planner::Heading::{East, North, South, West};
use pivot_planner::{Board, Drive, DrivePlanner, Heading, Move, PlanError, Planner, min_moves};
use testkit::floors::Kind;
use testkit::judge::{self, number, robot};

use crate::query::{OMNI, Query, Target, any_grid, cell, empty_grid, least_costs, picture, pose};
use crate::rig::{all_rigs, rig, some_rigs, steps};

#[test]
fn the_puzzle_has_its_published_answers() {
    const SAMPLE: Board<5> = Board::from_rows(&[
        [0, 0, 0, 1, 1],
        [0, 0, 0, 1, 0],
        [0, 1, 0, 1, 1],
        [1, 1, 0, 0, 1],
        [0, 0, 0, 0, 0],
    ]);
    assert_eq!(min_moves(&SAMPLE), Ok(7));
    assert_eq!(min_moves(&Board::<100>::empty()), Ok(197));
}

#[test]
fn the_puzzle_on_the_smallest_boards() {
    assert_eq!(min_moves(&Board::<1>::empty()), Err(PlanError::StartOffBoard));
    assert_eq!(min_moves(&Board::<1, 40>::empty()), Ok(38));
    assert_eq!(min_moves(&Board::<5>::full()), Err(PlanError::StartBlocked));
}

#[test]
fn both_planners_agree_with_the_oracle_at_every_size() {
    let mut rng = Rng::with_seed(1);
    for mut rig in all_rigs() {
        for round in 0..150 {
            let grid = any_grid(rig.size(), &mut rng);
            rig.load(&grid);
            let query = Query::any(round % 5 == 0, &grid, &mut rng);
            query.check(&grid, rig.plan(&query));
        }
    }
}

#[test]
fn a_route_repeats_its_last_move_whenever_that_is_as_short() {
    let mut rng = Rng::with_seed(2);
    for mut rig in some_rigs() {
        for _ in 0..300 {
            let grid = any_grid(rig.size(), &mut rng);
            rig.load(&grid);
            let query = Query::any(false, &grid, &mut rng);
            let robots = (0..grid.robot_count()).map(|number| grid.robot(number));
            let to_goal = least_costs(&grid, &OMNI, robots.filter(|&at| query.target.accepts(at)));

            let (mut at, mut last) = (robot(query.start), Move::Forward);
            for step in rig.plan(&query).into_iter().flatten() {
                let is_shortest = |action: &Move| {
                    grid.apply(at, number(*action))
                        .is_some_and(|to| to_goal[grid.number(to)] < to_goal[grid.number(at)])
                };
                let wanted = [last].into_iter().chain(Move::ALL).find(is_shortest);
                assert_eq!(Some(step.action), wanted, "{query:?} on\n{}", picture(&grid));
                (at, last) = (robot(step.pose), step.action);
            }
        }
    }
}

#[test]
fn an_empty_board_takes_at_most_two_runs() {
    let (board, mut planner) = (Board::<8>::empty(), Planner::new());
    let cells = || (0..64).map(|at| cell(at / 8, at % 8));
    for start in
        cells().flat_map(|rear| Heading::ALL.map(|heading| pose(rear.row, rear.col, heading)))
    {
        for goal in cells().filter(|_| board.fits(start)) {
            let runs: Vec<_> = planner.plan(&board, start, goal).unwrap().runs().collect();
            assert!(runs.len() <= 2, "{start} to {goal}: {runs:?}");
        }
    }
}

#[test]
fn each_fault_has_its_own_error_and_the_planner_goes_on() {
    const MAX: u16 = u16::MAX;
    let mut grid = empty_grid((8, 8));
    for at in [(4, 4), (6, 7), (7, 6)] {
        grid.set(at, 1);
    }
    let mut rig = rig::<8, 8>();
    rig.load(&grid);
    let (start, goal) = (pose(0, 0, East), cell(5, 5));
    let faults = [
        (pose(0, 0, North), goal, PlanError::StartOffBoard),
        (pose(0, 0, West), goal, PlanError::StartOffBoard),
        (pose(0, 7, East), goal, PlanError::StartOffBoard),
        (pose(8, 0, North), goal, PlanError::StartOffBoard),
        (pose(MAX, 0, South), goal, PlanError::StartOffBoard),
        (pose(0, MAX, East), goal, PlanError::StartOffBoard),
        (pose(MAX, MAX, West), cell(MAX, MAX), PlanError::StartOffBoard),
        (pose(4, 4, East), goal, PlanError::StartBlocked),
        (pose(4, 3, East), cell(4, 4), PlanError::StartBlocked),
        (start, cell(8, 0), PlanError::GoalOffBoard),
        (start, cell(0, 8), PlanError::GoalOffBoard),
        (start, cell(MAX, MAX), PlanError::GoalOffBoard),
        (start, cell(4, 4), PlanError::GoalBlocked),
        (start, cell(7, 7), PlanError::NoRoute),
    ];
    for costs in [None, Some(OMNI)] {
        let good = Query { costs, start, target: Target::Cell(goal) };
        let route = steps(rig.plan(&good));
        assert_eq!(route.as_ref().map(Vec::len), Ok(9));
        for (start, goal, error) in faults {
            let bad = Query { costs, start, target: Target::Cell(goal) };
            assert_eq!(steps(rig.plan(&bad)), Err(error), "{bad:?}");
            assert_eq!(steps(rig.plan(&good)), route);
        }
    }
}

#[test]
fn the_end_of_a_row_does_not_touch_the_start_of_the_next() {
    for mut rig in all_rigs() {
        let (rows, cols) = rig.size();
        if rows < 2 || cols < 5 {
            continue;
        }
        let mut grid = empty_grid((rows, cols));
        (0..rows).for_each(|row| grid.set((row as i32, 2), 1));
        rig.load(&grid);
        let (left, right) = (pose(1, 0, East), pose(0, cols as u16 - 1, West));
        for costs in [None, Some(OMNI)] {
            for (start, goal) in [(left, right.rear), (right, left.rear)] {
                let query = Query { costs, start, target: Target::Cell(goal) };
                assert_eq!(steps(rig.plan(&query)), Err(PlanError::NoRoute));
            }
        }
    }
}

#[test]
fn a_route_can_be_longer_than_65535_moves() {
    static PLANNER: Mutex<Planner<210, 1024>> = Mutex::new(Planner::new());
    static DRIVE_PLANNER: Mutex<DrivePlanner<210, 1024>> = Mutex::new(DrivePlanner::new());
    let mut grid = empty_grid((210, 1024));
    grid.draw(Kind::Serpentine, &mut Rng::with_seed(0));
    let board = judge::board(&grid);
    let mut query =
        Query { costs: None, start: pose(0, 0, East), target: Target::Cell(cell(208, 0)) };

    let mut planner = PLANNER.lock().unwrap();
    let route = planner.plan(&board, query.start, query.target.goal()).unwrap();
    let moves = route.len() as u32;
    assert!(moves > 65_535);
    query.check(&grid, Ok(route));

    query.costs = Some([Drive::MAX_COST; 8]);
    let (drive, mut planner) = (judge::drive(&[Drive::MAX_COST; 8]), DRIVE_PLANNER.lock().unwrap());
    let route = planner.plan(&board, &drive, query.start, query.target.goal()).unwrap();
    assert_eq!(query.replay(&grid, route), moves * Drive::MAX_COST);
}
