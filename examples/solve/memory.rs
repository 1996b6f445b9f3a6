//! What a floor and its planner will take in firmware. The library's sizes are known only to the
//! compiler, so these follow its layout, and a test holds them to `size_of`.

use pivot_planner::{Body, Scale};

#[derive(Clone, Copy)]
pub enum Kind {
    Omni,
    Drive,
    Body,
}

pub fn board_bytes(rows: usize, cols: usize) -> usize {
    rows * cols.div_ceil(8).max(4)
}

/// On a 32-bit target, to within a few words.
pub fn planner_bytes(kind: Kind, rows: usize, cols: usize) -> usize {
    // A row has a place in each of three queues, with the set of its tiles that are due.
    let tiles = (1 + cols.saturating_sub(32).div_ceil(24)).div_ceil(8).next_power_of_two();
    let queues = 3 * rows * (2 + tiles);
    match kind {
        Kind::Omni => 4 * board_bytes(rows, cols) + queues + 104,
        Kind::Drive => 2 * board_bytes(rows, cols) + rows * (4 * cols + 2) + 56,
        Kind::Body => 16 * rows * cols.div_ceil(32) + 3 * rows + queues + 124,
    }
}

pub fn report(kind: Kind, rows: usize, cols: usize) -> String {
    let (name, code) = match kind {
        Kind::Omni => ("Planner", "6 to 10"),
        Kind::Drive => ("DrivePlanner", "8 to 9"),
        Kind::Body => ("BodyPlanner", "8 to 10"),
    };
    let others = match kind {
        Kind::Body => format!(", and SCALE and BODY {}", size_of::<Scale>() + size_of::<Body>()),
        _ => String::new(),
    };
    let (floor, planner) = (board_bytes(rows, cols), planner_bytes(kind, rows, cols));
    format!(
        "flash: FLOOR takes {floor} bytes{others}; the planner's code takes about {code} KiB on a Cortex-M\n\
         RAM: {name}<{rows}, {cols}> takes about {planner} bytes; a copy of FLOOR to edit takes {floor} more"
    )
}
