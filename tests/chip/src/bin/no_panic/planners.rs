//! The three planners, and all that they answer with.

use core::hint::black_box;

use pivot_planner::{
    Board, BodyPlanner, BodyRoute, Cols, DrivePlanner, Flood, PendingReach, Plan, PlanError,
    Planner, Reach, Route, Width, min_moves,
};

use crate::opaque::*;

pub fn planners<const N: usize, const M: usize>()
where
    Cols<M>: Width,
{
    let board = Board::<N, M>::empty();
    let board = black_box(&board);
    keep(min_moves(board));

    let mut planner = Planner::<N, M>::new();
    black_box(&mut planner).begin(pose());
    keep(black_box(&mut planner).advance(board, goal(), black_box(1)));
    read(black_box(&planner).route(board, goal()), board);
    read(black_box(&mut planner).plan(board, pose(), goal()), board);
    ask(black_box(&mut planner).flood(board, goal()));
    look(black_box(&mut planner).reach(board, pose()));
    spread(black_box(&mut planner).begin_reach(board, pose()));
    debug(planner.clone());

    let mut planner = DrivePlanner::<N, M>::new();
    black_box(&mut planner).begin(pose());
    keep(black_box(&mut planner).advance(board, &drive(), drive_goal(), black_box(1)));
    read(black_box(&planner).route(board, &drive(), drive_goal()), board);
    read(black_box(&mut planner).plan(board, &drive(), pose(), drive_goal()), board);
    ask(black_box(&mut planner).flood(board, &drive(), drive_goal()));
    look(black_box(&mut planner).reach(board, &drive(), pose()));
    spread(black_box(&mut planner).begin_reach(board, &drive(), pose()));
    debug(planner.clone());

    let mut planner = BodyPlanner::<N, M>::new();
    black_box(&mut planner).begin(pose());
    keep(black_box(&mut planner).advance(board, &body(), goal(), black_box(1)));
    read_legs(black_box(&planner).route(board, &body(), goal()));
    read_legs(black_box(&mut planner).plan(board, &body(), pose(), goal()));
    look(black_box(&mut planner).reach(board, &body(), pose()));
    spread(black_box(&mut planner).begin_reach(board, &body(), pose()));
    debug(planner.clone());
}

fn spread<const N: usize, const M: usize>(search: Result<PendingReach<'_, N, M>, PlanError>)
where
    Cols<M>: Width,
{
    if let Ok(mut search) = black_box(search) {
        keep(search.advance(black_box(1)));
        debug(&search);
        keep(search.finish());
    }
}

fn look(reach: Result<Reach<'_>, PlanError>) {
    if let Ok(reach) = black_box(reach) {
        keep((reach.contains(cell()), reach.nearest(cell())));
        debug(reach);
    }
}

fn read_legs(route: Result<BodyRoute<'_>, PlanError>) {
    if let Ok(route) = black_box(route) {
        keep((route.cost(), route.end()));
        black_box(route.legs()).clone().for_each(keep);
        black_box(route.grid_legs()).for_each(keep);
        debug(route);
    }
}

fn ask(flood: Result<Flood<'_>, PlanError>) {
    if let Ok(flood) = black_box(flood) {
        keep((flood.next_step(pose()), flood.route(pose())));
        debug(flood);
    }
}

fn read<const N: usize, const M: usize>(route: Result<Route<'_>, PlanError>, board: &Board<N, M>)
where
    Cols<M>: Width,
{
    let Ok(route) = black_box(route).map_err(show) else { return };
    keep((route.len(), route.is_empty(), route.cost(), route.pose(), route.end()));
    route.runs().for_each(show);
    route.clone().for_each(keep);
    debug(&route);

    let mut plan = Plan::<8>::new();
    keep(black_box(&mut plan).load(route.clone()));
    black_box(&mut plan).load_partial(route);
    let plan = black_box(&mut plan);
    keep((plan.len(), plan.is_empty(), plan.is_partial(), plan.first_collision(board)));
    keep((plan.next_step(), plan.next_run(), plan.pose(), plan.clone()));
    plan.steps().for_each(keep);
    plan.runs().for_each(keep);
    debug(&plan);
    black_box(plan).clear();
}
