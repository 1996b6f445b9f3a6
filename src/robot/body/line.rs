//! What a body touches along a straight line at any angle.

use super::{Body, Shape};
use crate::board::View;
use crate::geometry::Cell;

/// A line between the centres of two cells, as the *squares* of four cell centres whose inside it
/// crosses.
///
/// ```text
///   A---o---o   .     A body is safe anywhere in a square if it has room to turn at all four
///   | \ |   |         corners, because the distance to a blocked cell is least at one of them.
///   o---o-\-o---o
///       |   | \ |     Along a row or a column the squares have no height or no width. The body
///   .   o---o---B     then lies along the line, and need only fit.
/// ```
///
/// The line is `down * across` *units* long. It enters a new row of squares every `across` units,
/// and a new column every `down`.
pub(super) struct Line {
    from: Cell,
    /// The sign of its change in row, and in column.
    signs: (i16, i16),
    /// The rows and the columns of squares that it spans: at least 1.
    down: u32,
    across: u32,
}

impl Line {
    pub(super) fn new(from: Cell, to: Cell) -> Self {
        let span = |from: u16, to: u16| u32::from(from.abs_diff(to).max(1));
        let signs = (to.row.cmp(&from.row) as i16, to.col.cmp(&from.col) as i16);
        Self { from, signs, down: span(from.row, to.row), across: span(from.col, to.col) }
    }

    #[inline(always)]
    pub(super) fn units(&self) -> u32 {
        self.down * self.across
    }

    /// The unit at which it enters the first square where `body` is not safe, of those that it has
    /// not left by unit `done`.
    pub(super) fn first_contact(&self, body: &Body, board: &View<'_>, done: u32) -> Option<u32> {
        let shape = match self.signs {
            (0, _) => body.flat,
            (_, 0) => body.upright,
            _ => body.circle,
        };
        let mut fits = Fits { shape, board, rows: [None; 2] };
        let (mut corner, mut entry, mut row_end, mut col_end) =
            (self.from, 0, self.across, self.down);
        while entry < self.units() {
            let opposite = Cell::new(
                corner.row.wrapping_add_signed(self.signs.0),
                corner.col.wrapping_add_signed(self.signs.1),
            );
            let exit = row_end.min(col_end);
            if exit > done && !fits.at_corners(corner, opposite) {
                return Some(entry);
            }
            if exit == row_end {
                (corner.row, row_end) = (opposite.row, row_end + self.across);
            }
            if exit == col_end {
                (corner.col, col_end) = (opposite.col, col_end + self.down);
            }
            entry = exit;
        }
        None
    }
}

/// Where a shape fits. It remembers 17 cells of one even and one odd row, since the next square
/// along a line has two corners of the last.
struct Fits<'a> {
    shape: Shape,
    board: &'a View<'a>,
    rows: [Option<(Cell, u32)>; 2],
}

impl Fits<'_> {
    fn at_corners(&mut self, corner: Cell, opposite: Cell) -> bool {
        let first_col = corner.col.min(opposite.col) & !15;
        let wanted = 1 << (corner.col - first_col) | 1 << (opposite.col - first_col);
        [corner.row, opposite.row].into_iter().all(|row| {
            let (first, [even, odd]) = (Cell::new(row, first_col), &mut self.rows);
            let (_, fits) = match if row % 2 == 0 { even } else { odd } {
                Some(known) if known.0 == first => *known,
                other => *other.insert((first, self.shape.fits_from(self.board, first))),
            };
            fits & wanted == wanted
        })
    }
}
