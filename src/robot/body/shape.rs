//! The cells that a body touches, and where on a board they are all free.

use crate::board::{Columns, View};
use crate::geometry::Cell;

/// The farthest that a shape reaches from its middle cell. With that many columns on each side, 32
/// columns lie within 64.
pub(super) const MAX_RADIUS: u32 = 15;

/// Cells around a middle one. They are symmetric about its row and its column, and no row is wider
/// than one nearer the middle.
///
/// It is kept as the staircase around a quarter of it, a bit for each stair, from bit 1 up: 1 goes
/// out by a row, and 0 goes in by a column. A last 1 ends it. Bit 0 is set if it is not
/// [small](Self::is_small).
///
/// ```text
///   # # .      From the right end of the middle row, where `o` is the middle cell:
///   # # #      out, in, out, in, and the end. That is 0b1_0101_0.
///   o # #
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Shape(u32);

impl Shape {
    /// No shape: it has no end, and only fills a planner that has no body yet.
    pub(super) const ZERO: Self = Self(0);

    /// The cells that lie closer to the middle cell's centre than `radius`, and less than `width`
    /// to its side and `height` above or below it. The lengths are in millimetres and above 0, and
    /// `radius` is within [`MAX_RADIUS`] and a half cells.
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
        let (mut stairs, mut stair) = ((cols > 8) as u32, 2);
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
        let stairs = self.0 >> 1;
        let out = stairs.count_ones().saturating_sub(1);
        (2 * out + 1, 2 * (stairs.checked_ilog2().unwrap_or(0) - out) + 1)
    }

    /// Whether it reaches at most 8 columns from its middle.
    #[inline]
    pub(crate) fn is_small(self) -> bool {
        self.0 & 1 == 0
    }

    /// How far from its middle row the last row is that is as wide. When it slides along a column,
    /// it enters new cells only from that row outward.
    pub(crate) fn last_wide_row(self) -> u32 {
        let (mut stairs, mut rows) = (self.0 >> 1, 0);
        while stairs > 1 && stairs & 1 != 0 {
            (stairs, rows) = (stairs >> 1, rows + 1);
        }
        rows
    }

    /// Whether all its cells are free with its middle on `cell`.
    pub(super) fn fits_at(self, board: &View<'_>, cell: Cell) -> bool {
        self.fits_from(board, cell) & 1 != 0
    }

    /// A bit for `first` and for each of the next 24 cells in its row: whether it fits there.
    pub(super) fn fits_from(self, board: &View<'_>, first: Cell) -> u32 {
        if !board.contains(first) {
            return 0;
        }
        self.fits_on_word(board, first.row.into(), usize::from(first.col / 8), 0) >> (first.col % 8)
    }

    /// [`fits_along`](Self::fits_along) for 32 cells.
    #[inline(never)]
    pub(crate) fn fits_on_word(
        self,
        board: &View<'_>,
        row: usize,
        offset: usize,
        from: usize,
    ) -> u32 {
        self.fits_along::<u64>(board, row, offset, from).unwrap_or(0)
    }

    /// A bit for each cell from byte `offset` of `row`: whether it fits there. `None` if it sticks
    /// out above or below the board. With `u64` that is for 32 cells. With `u32` it is for 16, and
    /// the shape must be [small](Self::is_small). It leaves out the rows that are less than `from`
    /// from the middle one, and `from` is at most its [`last_wide_row`](Self::last_wide_row).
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
    pub(crate) fn fits_along<C: Columns>(
        self,
        board: &View<'_>,
        row: usize,
        offset: usize,
        from: usize,
    ) -> Option<u32> {
        let mut window = board.window::<C>(row, offset);
        let (mut stairs, mut fits) = (self.0 >> 1 >> from, !C::ZERO);
        window.widen(from);
        loop {
            fits = fits & window.pair()?;
            while stairs & 1 == 0 {
                let pairs = fits & fits >> 1;
                fits = pairs & pairs << 1;
                stairs >>= 1;
            }
            stairs >>= 1;
            if stairs == 0 {
                return Some(fits.word_from(window.skipped));
            }
            window.widen(1);
        }
    }
}
