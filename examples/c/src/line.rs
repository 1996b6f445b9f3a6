//! How a leg lies, in cells.

use pivot_planner::{Cell, Leg};

/// The cross product and the dot product of two lines, each from one cell to another.
fn products(lines: [(Cell, Cell); 2]) -> (i32, i32) {
    let change = |from: u16, to: u16| i32::from(to) - i32::from(from);
    let [a, b] = lines.map(|(from, to)| (change(from.row, to.row), change(from.col, to.col)));
    (a.0 * b.1 - a.1 * b.0, a.0 * b.0 + a.1 * b.1)
}

/// Whether `cell` is between the ends of `leg`, and at most one cell to its side, since a robot that
/// brakes does not stop exactly on the line.
pub fn passes(Leg { from, to, .. }: Leg, cell: Cell) -> bool {
    let span = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col));
    let (aside, past_start) = products([(from, to), (from, cell)]);
    let (_, past_end) = products([(from, to), (to, cell)]);
    aside.abs() <= span.into() && past_start >= 0 && past_end <= 0
}

/// Whether the robot's nose points the same way on both legs.
pub fn face_alike(first: Leg, second: Leg) -> bool {
    let (across, along) = products([(first.from, first.to), (second.from, second.to)]);
    across == 0 && (along > 0) == (first.backward == second.backward)
}
