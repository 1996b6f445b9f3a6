//! What has been swept, and where the robot fits.
//!
//! Here a cell is a [`Point`], with the column as `x` and the row as `y`. A *word* has a bit for
//! each of the 32 cells from one along its row.

use core::ops::RangeInclusive;

use crate::bit_set::{BitSet, bits_from};
use crate::board::{Disc, Extent, Grid, Plane};
use crate::budget::Budget;
use crate::geometry::{Point, Scale};
use crate::missions::orders::Orders;
use crate::robot::Chassis;
use crate::zero::zeroed;

pub(super) const CORNERS: usize = 32;

/// The edges are drawn this many millimetres beyond the padding, for the guard to pass.
const SPARE: i32 = 5;

/// What a tick may spend, and what a row of a disc takes, in instructions of a Cortex-M0.
pub(super) const TICK: i32 = 160_000;
const ROW: i32 = 450;

/// The widths that a tool may have.
pub(super) fn widths(scale: Scale) -> RangeInclusive<u32> {
    scale.cell_size()..=2 * Disc::MAX_RADIUS as u32 * scale.cell_size()
}

/// The columns of a word's cells, counted from its first.
pub(super) fn members(mut word: u32) -> impl Iterator<Item = i32> {
    core::iter::from_fn(move || {
        let first;
        (first, word) = (word != 0).then(|| word.split_first())?;
        Some(first as i32)
    })
}

/// A polygon in sixteenths of a cell. With no corners it is everything.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) count: u8,
    pub(super) corners: [[i16; 2]; CORNERS],
}

impl Area {
    const BITS: u32 = 4;
    /// Within this, the product of two sides fits 31 bits.
    const FARTHEST: u32 = 1_400 << Self::BITS;
    pub(super) const ALL: Self = Self { count: 0, corners: [[0; 2]; CORNERS] };

    pub(super) fn new(scale: Scale, corners: &[Point]) -> Option<Self> {
        let mut area = Self { count: corners.len() as u8, ..Self::ALL };
        for (slot, &corner) in area.corners.get_mut(..corners.len())?.iter_mut().zip(corners) {
            let Point { x, y } = scale.in_cells(corner, Self::BITS);
            (x.unsigned_abs().max(y.unsigned_abs()) <= Self::FARTHEST).then_some(())?;
            *slot = [x as i16, y as i16];
        }
        Some(area)
    }

    /// Which of 32 points are inside, from `at` on and a cell apart. Each side that crosses their
    /// line flips all that lie beyond it.
    fn word(&self, at: Point) -> u32 {
        let corners = self.corners.get(..self.count.into()).unwrap_or_default();
        let Some(mut last) = corners.last() else { return u32::MAX };
        let (Point { x, y }, mut inside) = (at, 0);
        for corner in corners {
            let [x0, y0, x1, y1] = [last[0], last[1], corner[0], corner[1]].map(i32::from);
            if (y0 <= y) != (y1 <= y) {
                let across = (y - y0).wrapping_mul(x1 - x0).checked_div(y1 - y0).unwrap_or(0);
                inside ^= bits_from((across.wrapping_add(x0 - x) >> Self::BITS) + 1);
            }
            last = corner;
        }
        inside
    }
}

zeroed! {
    /// An order and what has come of it, which is all that is saved.
    pub(super) struct Swept<B: Extent> {
        /// Of the tool, in millimetres. It is 0 before the first order.
        pub(super) width: i32 = 0,
        pub(super) area: Area = Area::ALL,
        /// The cells that have been swept, and those that can be.
        pub(super) done: u32 = 0,
        pub(super) total: u32 = 0,
        /// The rows of `cells` that belong to this order. The others are cleared in slices.
        pub(super) rows: i32 = 0,
        cells: Plane<B> = Plane::ZERO,
    }
}

impl<B: Extent> Swept<B> {
    /// The rows that a slice has time to write.
    pub(super) const SLICE: usize = 750 / (B::WORDS as usize + 2);

    pub(super) fn begin(&mut self, width: i32, area: Area) {
        (self.width, self.area, self.done, self.total, self.rows) = (width, area, 0, 0, 0);
    }

    /// Adds the next row, from row bytes with a 1 for each cell that is left. Any cells past those
    /// bytes are left too.
    pub(super) fn push_row(&mut self, mut bytes: impl Iterator<Item = u8>) {
        for word in self.cells.row_mut(self.rows) {
            *word = !u32::from_le_bytes(core::array::from_fn(|_| bytes.next().unwrap_or(u8::MAX)));
        }
        self.rows += 1;
    }

    pub(super) fn word_from(&self, cell: Point) -> u32 {
        if cell.y < self.rows { self.cells.word_from(cell) } else { 0 }
    }

    /// Clears a slice of the rows that are from the order before, and says whether there were any.
    pub(super) fn clear_on(&mut self) -> bool {
        let stale = self.rows..B::ROWS;
        stale.clone().take(Self::SLICE).for_each(|_| self.push_row(core::iter::empty()));
        !stale.is_empty()
    }
}

/// All that a tick knows of the floor. It counts the work of reading it.
pub(super) struct Floor<'a, B: Extent> {
    pub(super) grid: Grid<'a>,
    pub(super) chassis: &'a Chassis,
    pub(super) orders: Orders<'a, B>,
    pub(super) swept: &'a mut Swept<B>,
    pub(super) budget: Budget,
}

impl<B: Extent> Floor<'_, B> {
    pub(super) fn has_time_for(&self, work: i32) -> bool {
        work <= self.budget.left()
    }

    pub(super) fn cell_at(&self, point: Point) -> Point {
        self.grid.scale.in_cells(point, 0)
    }

    /// The most that it takes to test a disc that is no larger than the robot's.
    pub(super) fn disc_work(&self) -> i32 {
        1_500
            + ROW * (2 * self.stand_off() / self.grid.cell_size() + 2).min(2 * Disc::MAX_RADIUS + 1)
    }

    /// And to test a word against the area.
    pub(super) fn area_work(&self) -> i32 {
        100 + 200 * i32::from(self.swept.area.count)
    }

    /// How far the axle keeps from all that is blocked. A robot that is not round needs less than
    /// its turning circle to follow a wall, but a long tail swings toward it at each bend.
    pub(super) fn stand_off(&self) -> i32 {
        let Chassis { outline, padding, .. } = self.chassis;
        let eighths = if outline.ahead > outline.behind { 3 } else { 1 };
        outline.radius - (outline.radius - outline.half_width()) * eighths / 8 + padding + SPARE
    }

    /// Of `word`, the cells whose centres are in the area.
    pub(super) fn inside(&self, cell: Point, word: u32) -> u32 {
        let centre =
            Point::new((2 * cell.x + 1) << (Area::BITS - 1), (2 * cell.y + 1) << (Area::BITS - 1));
        if word == 0 { 0 } else { word & self.area_word(centre) }
    }

    fn area_word(&self, at: Point) -> u32 {
        self.budget.spend(self.area_work());
        self.swept.area.word(at)
    }

    /// Notes that the tool is on `point`, if that is on the map, and says whether it is.
    pub(super) fn paint(&mut self, point: Point) -> bool {
        if !self.grid.holds(point) {
            return false;
        }
        for (first, word) in self.disc(point, self.swept.width / 2).words() {
            let new = word & self.grid.free_from(first) & !self.swept.word_from(first);
            self.budget.spend(ROW + 70 * new.count_ones() as i32);
            self.swept.done = self.swept.done.saturating_add(new.count_ones());
            members(new).for_each(|col| self.swept.cells.set(first.plus(Point::new(col, 0)), true));
        }
        true
    }

    /// Whether the cell at `point` is free, and has not been swept.
    pub(super) fn is_unswept(&self, point: Point) -> bool {
        self.budget.spend(1_000);
        let cell = self.cell_at(point);
        self.grid.free_from(cell) & !self.swept.word_from(cell) & 1 != 0
    }

    /// Whether the robot may work with its axle on `point`.
    pub(super) fn fits(&self, point: Point) -> bool {
        self.area_word(self.grid.scale.in_cells(point, Area::BITS)) & 1 != 0
            && self.is_clear(point, self.stand_off())
    }

    fn disc(&self, centre: Point, radius: i32) -> Disc {
        Disc::new(self.grid.scale, radius).at(self.grid.scale, centre)
    }

    /// Whether a disc touches nothing that the map has, or that the sensors have found.
    pub(super) fn is_clear(&self, centre: Point, radius: i32) -> bool {
        self.budget.spend(1_500);
        self.disc(centre, radius).touching().words().all(|(first, word)| {
            self.budget.spend(ROW);
            word & (!self.grid.free_from(first) | self.orders.reachable().marked_from(first)) == 0
        })
    }
}
