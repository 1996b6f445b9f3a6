//! The instructions of whole searches.

use chip::figure;
use chip::meter::Counter;
use pivot_planner::{Board, Cell, Cols, DrivePlanner, Goal, Width};
use testkit::cases::{Case, DRIVES, Map};
use testkit::judge::{self, covers};
use testkit::oracle::Grid;

/// `plan` on the 56 cases.
pub fn table_cases(counter: &Counter) {
    for case in Case::all() {
        match case.board() {
            Map::Small(board) => plans(counter, board, &case),
            Map::Large(board) => plans(counter, board, &case),
        }
    }
}

fn plans<const N: usize>(counter: &Counter, board: &Board<N>, case: &Case)
where
    Cols<N>: Width,
{
    let Case { start, goal, .. } = *case;
    let cells: [[u8; N]; N] = core::array::from_fn(|row| {
        core::array::from_fn(|col| board.is_blocked(Cell::new(row as u16, col as u16)).into())
    });
    let grid = Grid { rows: N as i32, cols: N as i32, cells: cells.as_flattened() };
    let mut planner = DrivePlanner::new();

    for ((name, costs), least_cost) in DRIVES.into_iter().zip(case.costs) {
        let drive = judge::drive(&costs);
        let (route, count) = counter.count(|| planner.plan(board, &drive, start, goal).ok());
        let driven = route.map(|route| judge::replay(&grid, &costs, start, route));
        assert!(driven.is_none_or(|(end, _)| covers(end, goal)));
        assert_eq!(driven.map(|(_, cost)| cost), least_cost);
        figure!(count, "{name}/{}/{}", case.map, case.number);
    }
}

/// For the rear-axle cart on each large floor: `plan` to goals of many cells, and a flood, which
/// must agree with it.
pub fn large_goals(counter: &Counter) {
    let scattered: [Cell; 1000] =
        core::array::from_fn(|at| Cell::new(50 + (at * 7 % 50) as u16, (at * 13 % 97) as u16));
    let corners = [Cell::new(0, 99), Cell::new(99, 0), Cell::new(99, 99)];
    let goals = [
        ("half", Goal::rect(Cell::new(51, 0), Cell::new(99, 99))),
        ("all", Goal::rect(Cell::new(0, 0), Cell::new(99, 99))),
        ("scattered", Goal::any_of(&scattered)),
        ("corners", Goal::any_of(&corners)),
    ];
    let (mut planner, drive) = (DrivePlanner::new(), judge::drive(&DRIVES[1].1));
    for case in Case::all().filter(|case| case.number == 1) {
        let Map::Large(board) = case.board() else { continue };
        for (name, goal) in goals {
            let (cost, count) = counter
                .count(|| planner.plan(board, &drive, case.start, goal).map(|route| route.cost()));
            figure!(count, "large-goal/{}/{name}", case.map);
            let (flood, count) = counter.count(|| planner.flood(board, &drive, goal));
            figure!(count, "flood/{}/{name}", case.map);
            assert_eq!(flood.and_then(|flood| flood.route(case.start)).map(|r| r.cost()), cost);
        }
    }
}
