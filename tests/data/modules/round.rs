// Written by `solve --format rust`. To change it, run that again.

/// The rows of the floor.
#[allow(dead_code)]
pub const ROWS: usize = 6;

/// The columns of the floor.
#[allow(dead_code)]
pub const COLS: usize = 10;

/// The side of a cell and the floor's top left corner, in millimetres.
#[allow(dead_code)]
pub const SCALE: pivot_planner::Scale =
    pivot_planner::Scale::new(75, pivot_planner::Point::new(0, 450));

/// The robot with its padding, in millimetres.
#[allow(dead_code)]
pub const BODY: pivot_planner::Body = pivot_planner::Body::round(SCALE, 120);

/// The floor, with north at the top. `#` is blocked.
#[allow(dead_code)]
pub static FLOOR: pivot_planner::Board<ROWS, COLS> = pivot_planner::Board::from_ascii(
    "
###.......
###.......
###.......
..........
###.......
###.......
",
);
