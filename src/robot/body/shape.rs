//! The cells that a body touches, and where on a board they are all free.

use crate::board::View;
use crate::geometry::Cell;

/// The farthest that a shape reaches from its middle cell. With that many columns on each side, 32
/// columns lie within 64.
pub(super) const MAX_REACH: u32 = 15;

/// Cells around a middle one. They are symmetric about its row and its column, and no row is wider
/// than one nearer the middle.
///
/// It is kept as the staircase around a quarter of it, a bit for each stair, from the lowest:
/// 1 goes out by a row, and 0 goes in by a column. A last 1 ends it.
///
/// ```text
///   # # .      From the right end of the middle row, where `o` is the middle cell:
///   # # #      out, in, out, in, and the end. That is 0b1_0101.
///   o # #
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Shape(u32);

impl Shape {
    pub(super) const ZERO: Self = Self(0);

    /// The cells that lie closer to the middle cell's centre than `radius`, and less than `width`
    /// to its side and `height` above or below it. The lengths are in millimetres and above 0, and
    /// `radius` is within [`MAX_REACH`] and a half cells.
    pub(super) const fn new(cell: u32, radius: u32, width: u32, height: u32) -> Self {
        /// From the centre to the near side of the cell that is `away` cells off, in half
        /// millimetres.
        const fn gap(cell: u32, away: u32) -> u64 {
            (2 * away * cell).saturating_sub(cell) as u64
        }
        let (radius, width, height) = (2 * radius as u64, 2 * width as u64, 2 * height as u64);
        let (mut rows, mut cols) = (0, 0);
        while gap(cell, cols + 1) < width {
            cols += 1;
        }
        let (mut stairs, mut stair) = (0, 1);
        loop {
            let (dx, dy) = (gap(cell, cols), gap(cell, rows + 1));
            if dy < height && dx * dx + dy * dy < radius * radius {
                (stairs, rows) = (stairs | stair, rows + 1);
            } else if cols > 0 {
                cols -= 1;
            } else {
                return Self(stairs | stair);
            }
            stair <<= 1;
        }
    }

    /// The rows and the columns that it spans.
    pub(super) fn size(self) -> (u32, u32) {
        let out = self.0.count_ones().saturating_sub(1);
        (2 * out + 1, 2 * (self.0.checked_ilog2().unwrap_or(0) - out) + 1)
    }

    /// Whether all its cells are free with its middle on `cell`.
    pub(super) fn fits_at(self, board: &View<'_>, cell: Cell) -> bool {
        self.fits_from(board, cell) & 1 != 0
    }

    /// A bit for `first` and for each of the next 24 cells in its row: whether it fits there.
    #[inline(never)]
    pub(super) fn fits_from(self, board: &View<'_>, first: Cell) -> u32 {
        if !board.contains(first) {
            return 0;
        }
        self.fits_along(board, first.row.into(), usize::from(first.col / 8)) >> (first.col % 8)
    }

    /// A bit for each of the 32 cells from byte `offset` of `row`: whether it fits there. The first
    /// of them is on the board.
    ///
    /// ```text
    /// fits at x = for each of its rows: the cells from x - w to x + w are free,
    ///             where w is that row's half-width
    /// ```
    ///
    /// *Narrowing* a row of bits keeps those whose two neighbours are set, so narrowing `w` times
    /// tests one row for every `x`. And rows can be narrowed together. The widest come in first, so
    /// each is narrowed by as many stairs as go in after it, which is its half-width.
    #[inline(always)]
    pub(crate) fn fits_along(self, board: &View<'_>, row: usize, offset: usize) -> u32 {
        let (window, skipped) = board.window(offset);
        let fits = || {
            let (mut stairs, mut fits) = (self.0, window(row)?);
            let (mut above, mut below) = (row, row);
            while stairs > 1 {
                if stairs & 1 == 0 {
                    fits &= fits << 1 & fits >> 1;
                } else {
                    (above, below) = (above.checked_sub(1)?, below + 1);
                    fits &= window(above)? & window(below)?;
                }
                stairs >>= 1;
            }
            Some((fits >> skipped) as u32)
        };
        fits().unwrap_or(0)
    }
}
