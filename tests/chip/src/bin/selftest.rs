//! Both planners against the oracle, on seeded floors. It is the same on every core.
#![no_std]
#![no_main]

use fastrand::Rng;
use pivot_planner::{Cols, Drive, DrivePlanner, Goal, PlanError, Planner, Pose, Route, Width};
use testkit::floors::Kind;
use testkit::judge::{self, covers, robot};
use testkit::oracle::{Costs, Grid, Robot};

/// The oracle takes 33 bytes a cell, and this many fit 16 KiB beside the planners.
const MOST_CELLS: usize = 260;
const ROUNDS: usize = 100;

#[chip::entry]
fn main() -> ! {
    let mut rng = Rng::with_seed(60063);
    let routes = check::<16, 16>(&mut rng) + check::<7, 37>(&mut rng) + check::<4, 65>(&mut rng);
    defmt::info!("{} answers agree with the oracle, {} of them routes", 3 * 3 * ROUNDS, routes);
    assert!(routes > 3 * ROUNDS);
    firmware::pass()
}

/// The number of answers that were routes.
#[inline(never)]
fn check<const N: usize, const M: usize>(rng: &mut Rng) -> usize
where
    Cols<M>: Width,
{
    let (mut planner, mut drive_planner) = (Planner::<N, M>::new(), DrivePlanner::<N, M>::new());
    let mut cells = [0; MOST_CELLS];
    let mut grid = Grid { rows: N as i32, cols: M as i32, cells: &mut cells[..N * M] };
    let mut routes = 0;
    for round in 0..ROUNDS {
        grid.draw(Kind::ALL[round % 7].1, rng);
        let board = judge::board::<N, M>(&grid);
        let (start, dock) = (grid.any_pose(rng), grid.any_pose(rng));
        let cells = [dock.rear, grid.any_cell(rng)];
        let on_cells = |at| cells.iter().any(|&cell| covers(at, cell));

        let answer = planner.plan(&board, start, Goal::any_of(&cells));
        routes += verdict(&grid, &[1; 8], start, &on_cells, answer);

        let costs = [(); 8].map(|()| rng.u32(..=Drive::MAX_COST) * u32::from(rng.u8(..5) > 0));
        let drive = judge::drive(&costs);
        let answer =
            drive_planner.flood(&board, &drive, &cells).and_then(|flood| flood.route(start));
        routes += verdict(&grid, &costs, start, &on_cells, answer);

        drive_planner.begin(start);
        while drive_planner.advance(&board, &drive, dock, rng.u32(..20)).is_pending() {}
        let answer = drive_planner.route(&board, &drive, dock);
        routes += verdict(&grid, &costs, start, &|at| at == robot(dock), answer);
    }
    routes
}

/// 1 for a right route, and 0 for a right "no route". Anything else panics.
#[inline(never)]
fn verdict(
    grid: &Grid<&mut [u8]>,
    costs: &Costs,
    start: Pose,
    is_goal: &dyn Fn(Robot) -> bool,
    answer: Result<Route<'_>, PlanError>,
) -> usize {
    let mut best = [0; 4 * MOST_CELLS];
    let mut line = [0; 4 * MOST_CELLS];
    let count = grid.robot_count();
    grid.least_costs(costs, [robot(start)], &mut best[..count], &mut line[..count]);

    let cost = answer.map(|route| {
        let (end, cost) = judge::replay(grid, costs, start, route);
        assert!(is_goal(end));
        cost
    });
    assert_eq!(cost, grid.cheapest(&best[..count], is_goal).ok_or(PlanError::NoRoute));
    cost.is_ok().into()
}
