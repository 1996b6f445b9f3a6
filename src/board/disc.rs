//! The cells of a disc, a row at a time.

use core::ops::Range;

use crate::bit_set::bits_from;
use crate::geometry::{Point, Scale, root};

/// A disc among the cells. Its lengths are in cells, with [`Disc::BITS`] after the point, so that
/// no row needs a division.
#[derive(Clone, Copy)]
pub(crate) struct Disc {
    centre: Point,
    radius: i32,
    /// How far from its own centre a cell counts as in the disc, along each axis.
    reach: i32,
}

impl Disc {
    /// In cells. It keeps each row within a word.
    pub(crate) const MAX_RADIUS: i32 = 15;
    const BITS: u32 = 6;
    const HALF: i32 = 1 << (Self::BITS - 1);

    /// The cells whose centres are within `radius` millimetres of the centre of cell (0, 0).
    pub(crate) fn new(scale: Scale, radius: i32) -> Self {
        let radius = scale.length_in_cells(radius, Self::BITS).min(Self::MAX_RADIUS << Self::BITS);
        Self { centre: Point::new(Self::HALF, Self::HALF), radius, reach: 0 }
    }

    /// The same disc about a `point` on the map.
    pub(crate) fn at(self, scale: Scale, point: Point) -> Self {
        Self { centre: scale.in_cells(point, Self::BITS), ..self }
    }

    /// The same disc, with every cell that it touches.
    pub(crate) fn touching(self) -> Self {
        Self { reach: Self::HALF, ..self }
    }

    pub(crate) fn rows(&self) -> Range<i32> {
        self.span(self.centre.y, self.radius)
    }

    /// Its columns in one of its rows.
    pub(crate) fn cols(&self, row: i32) -> Range<i32> {
        let down = (((row << Self::BITS) + Self::HALF - self.centre.y).abs() - self.reach).max(0);
        self.span(self.centre.x, root((self.radius.pow(2) - down * down).max(0) as u32) as i32)
    }

    /// Each row as its first cell, and a bit for each cell from there.
    pub(crate) fn words(self) -> impl Iterator<Item = (Point, u32)> {
        self.rows().map(move |row| {
            let cols = self.cols(row);
            (Point::new(cols.start, row), !bits_from(cols.end - cols.start))
        })
    }

    fn span(&self, middle: i32, half: i32) -> Range<i32> {
        let (first, last) = (middle - half - self.reach, middle + half + self.reach);
        (first + Self::HALF - 1) >> Self::BITS..((last - Self::HALF) >> Self::BITS) + 1
    }
}
