//! Cells and poses for the targets that plan.

use arbitrary::Arbitrary;
use pivot_planner::{Cell, Heading, Pose};

/// Mostly on the board, sometimes just off it, and sometimes as far off as can be.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Place<const ROWS: usize, const COLS: usize>(u8, u8, u8);

impl<const ROWS: usize, const COLS: usize> Place<ROWS, COLS> {
    pub fn cell(self) -> Cell {
        let at = |byte: u8, side: usize| {
            if byte == 255 { u16::MAX } else { u16::from(byte) % (side as u16 + 1) }
        };
        Cell::new(at(self.0, ROWS), at(self.1, COLS))
    }

    pub fn pose(self) -> Pose {
        Pose::new(self.cell(), Heading::ALL[usize::from(self.2 % 4)])
    }
}
