//! Large goals, and goals that are cut off, at 100x100.

use chip::figure;
use chip::meter::Counter;
use chip::slices::CORNER;
use fastrand::Rng;
use pivot_planner::{Board, Cell, Goal, Heading, PlanError, Planner, Pose};
use testkit::floors::Kind;
use testkit::judge;
use testkit::oracle::Grid;

const FAR: Cell = Cell::new(99, 99);

/// Each large goal, beside the far corner of the same floor.
pub fn large(counter: &Counter) {
    let mut grid = Grid { rows: 100, cols: 100, cells: [0; 100 * 100] };
    grid.draw(Kind::Serpentine, &mut Rng::with_seed(0));
    let (empty, winding) = (Board::<100>::empty(), judge::board(&grid));
    let last_rows: [Cell; 1000] =
        core::array::from_fn(|at| Cell::new(90 + at as u16 / 100, at as u16 % 100));
    let lower_half = Goal::rect(Cell::new(50, 0), FAR);

    let mut planner = Planner::new();
    let mut plan = |board, start, goal| {
        counter.count(|| planner.plan(board, start, goal).expect("there is a route").len())
    };
    for (name, board, goal, moves) in [
        ("lower-half", &empty, lower_half, 50),
        ("around-the-start", &empty, Goal::rect(CORNER.rear, FAR), 0),
        ("1000-cells", &winding, Goal::any_of(&last_rows), 3_000),
    ] {
        let (found, instructions) = plan(board, CORNER, goal);
        assert_eq!(found, moves);
        figure!(instructions, "large/{name}");
        figure!(plan(board, CORNER, FAR.into()).1, "far-corner/{name}");
    }

    // The goal lies on both sides of this start's column.
    let (found, instructions) =
        plan(&empty, Pose::new(Cell::new(0, 50), Heading::East), lower_half);
    assert_eq!(found, 50);
    figure!(instructions, "both-sides/lower-half");
}

/// What firmware does about `NoRoute`: `reach`, then `nearest`, then `plan`.
pub fn cut_off(counter: &Counter) {
    let (start, goal) = (Pose::new(Cell::new(20, 20), Heading::East), Cell::new(80, 80));
    let mut planner = Planner::new();
    for (name, middle, instead, moves) in
        [("robot", start.rear, Cell::new(24, 24), 7), ("goal", goal, Cell::new(74, 80), 113)]
    {
        // A square fence, five cells from its middle.
        let board = Board::<100>::from_fn(|cell| {
            cell.row.abs_diff(middle.row).max(cell.col.abs_diff(middle.col)) == 5
        });
        let (error, no_route) = counter.count(|| planner.plan(&board, start, goal).err());
        assert_eq!(error, Some(PlanError::NoRoute));
        let (found, reach) = counter.count(|| planner.reach(&board, start).expect("it fits"));
        let (cell, nearest) = counter.count(|| found.nearest(goal));
        let (length, plan) = counter.count(|| planner.plan(&board, start, cell).map(|r| r.len()));
        assert_eq!((cell, length), (instead, Ok(moves)));
        for (part, value) in
            [("no-route", no_route), ("reach", reach), ("nearest", nearest), ("plan", plan)]
        {
            figure!(value, "fenced-{name}/{part}");
        }
    }
}

/// The slowest `flood` of an empty floor, over goals in its bottom right quarter. The other quarters
/// are much the same, or are spared reading the board mirrored.
pub fn worst_flood(counter: &Counter) {
    const PLACES: [u16; 3] = [50, 75, 99];
    let (board, mut planner) = (Board::<100>::empty(), Planner::new());
    let mut worst = 0;
    for goal in PLACES.into_iter().flat_map(|row| PLACES.map(|col| Cell::new(row, col))) {
        let (flood, instructions) = counter.count(|| planner.flood(&board, goal));
        let moves = flood.and_then(|flood| flood.route(CORNER));
        assert_eq!(moves.map(|route| route.cost()), Ok((goal.row + goal.col - 1).into()));
        worst = instructions.max(worst);
    }
    figure!(worst, "worst-flood/open");
}
