//! An order and what has come of it, which is all that is saved.

use super::area::Area;
use super::pattern::Pattern;
use crate::board::{Extent, Plane};
use crate::geometry::Point;
use crate::zero::zeroed;

zeroed! {
    /// Numbers of cells in the area.
    #[derive(Copy)]
    pub(super) struct Tally {
        pub(super) done: u32 = 0,
        /// Those that are swept or that the tool could touch. It never falls, so floor that has been
        /// fenced off still counts.
        pub(super) total: u32 = 0,
        /// Those of the total that lie under or against something that the map lacks.
        pub(super) hidden: u32 = 0,
        /// Those that are free on the map. It never falls either.
        pub(super) free: u32 = 0,
    }
}

impl Tally {
    /// The thousandths that are swept. It is 0 until the floor has been counted.
    pub(super) fn share(&self) -> u32 {
        if self.total == 0 { 0 } else { self.done.saturating_mul(1_000) / self.due().max(1) }
    }

    /// The cells that are swept, or should be.
    pub(super) fn due(&self) -> u32 {
        self.total.saturating_sub(self.hidden).max(self.done)
    }
}

zeroed! {
    pub(super) struct Swept<B: Extent> {
        pub(super) pattern: Pattern = Pattern::ZERO,
        pub(super) area: Area = Area::ALL,
        pub(super) tally: Tally = Tally::ZERO,
        /// Whether a sweep was started, and has not ended as done.
        pub(super) has_floor_left: bool = false,
        /// The rows of `cells` that belong to this order. The others are cleared in slices.
        pub(super) rows: u16 = 0,
        cells: Plane<B> = Plane::ZERO,
    }
}

impl<B: Extent> Swept<B> {
    /// The rows that a slice has time to write.
    pub(super) const SLICE: usize = 750 / (B::WORDS as usize + 2);

    pub(super) fn begin(&mut self, pattern: Pattern, area: Area) {
        (self.pattern, self.area, self.tally, self.rows) = (pattern, area, Tally::ZERO, 0);
    }

    /// Adds the next row, from row bytes with a 1 for each cell that is left. Any cells past those
    /// bytes are left too.
    pub(super) fn push_row(&mut self, mut bytes: impl Iterator<Item = u8>) {
        for word in self.cells.row_mut(self.rows.into()) {
            *word = !u32::from_le_bytes(core::array::from_fn(|_| bytes.next().unwrap_or(u8::MAX)));
        }
        self.rows += 1;
    }

    pub(super) fn word_from(&self, cell: Point) -> u32 {
        if cell.y < self.rows.into() { self.cells.word_from(cell) } else { 0 }
    }

    pub(super) fn has(&self, cell: Point) -> bool {
        self.word_from(cell) & 1 != 0
    }

    pub(super) fn set(&mut self, cell: Point) {
        self.cells.set(cell, true);
    }

    /// Clears a slice of the rows that are from the order before, and says whether there were any.
    pub(super) fn clear_on(&mut self) -> bool {
        let stale = i32::from(self.rows)..B::ROWS;
        stale.clone().take(Self::SLICE).for_each(|_| self.push_row(core::iter::empty()));
        !stale.is_empty()
    }
}
