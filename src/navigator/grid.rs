//! The saved map and planes of bits, addressed by cells that may be off the board.
//!
//! Here a cell is a [`Point`], with the column as `x` and the row as `y`.

use crate::board::{Cols, Map, Row, View, Width};
use crate::geometry::{Point, Scale};
use crate::zero::Zero;

/// A [`Map`] without its size in the type.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub(super) walls: View<'a>,
    pub(super) zones: Option<View<'a>>,
    pub(super) scale: Scale,
}

impl<'a> Grid<'a> {
    pub(super) fn of<const N: usize, const M: usize>(map: &Map<'a, N, M>) -> Self
    where
        Cols<M>: Width,
    {
        Self { walls: map.walls.view(), zones: map.zones.map(|z| z.view()), scale: map.scale }
    }

    pub(super) fn cell_size(&self) -> i32 {
        self.scale.cell_size() as i32
    }

    /// The cell that `point` is in. One that is far off the board stays far off it.
    pub(super) fn cell_at(&self, point: Point) -> Point {
        let corner = self.scale.top_left();
        let count = |length: i32| length.div_euclid(self.cell_size()).clamp(-8_192, 8_192);
        let south = corner.y.saturating_sub(point.y).saturating_sub(1);
        Point::new(count(point.x.saturating_sub(corner.x)), count(south))
    }

    /// The top left corner of `cell`.
    pub(super) fn corner(&self, cell: Point) -> Point {
        let size = self.cell_size();
        self.scale.top_left().plus(Point::new(cell.x * size, -cell.y * size))
    }

    pub(super) fn centre(&self, cell: Point) -> Point {
        let half = self.cell_size() / 2;
        self.corner(cell).plus(Point::new(half, -half))
    }

    pub(super) fn contains(&self, cell: Point) -> bool {
        (cell.x as u32) < self.walls.cols.into() && (cell.y as u32) < self.walls.rows.into()
    }

    /// Of the 32 cells from `cell` along its row, those that are neither wall nor keep-out zone.
    pub(super) fn free_from(&self, cell: Point) -> u32 {
        let outside_zones = self.zones.map_or(u32::MAX, |zones| zones.word(cell.y, cell.x));
        self.walls.word(cell.y, cell.x) & outside_zones
    }

    pub(super) fn is_free(&self, cell: Point) -> bool {
        self.free_from(cell) & 1 != 0
    }

    pub(super) fn is_wall(&self, cell: Point) -> bool {
        self.walls.word(cell.y, cell.x) & 1 == 0
    }
}

/// The cells on the straight line after `from`, up to and with `to`. Each touches the last, if
/// only at a corner.
pub(super) fn line(from: Point, to: Point) -> impl ExactSizeIterator<Item = Point> + Clone {
    const BITS: u32 = 12;
    let Point { x, y } = to.minus(from);
    let count = x.abs().max(y.abs());
    let step = Point::new((x << BITS) / count.max(1), (y << BITS) / count.max(1));
    let rounded = |length: i32| (length + (1 << (BITS - 1))) >> BITS;
    (1..count + 1).map(move |n| from.plus(Point::new(rounded(n * step.x), rounded(n * step.y))))
}

/// A bit for each cell, in rows of whole words. Off the board, every bit is 0.
#[derive(Clone)]
#[repr(align(4))]
pub(super) struct Plane<const N: usize, const M: usize>([<Cols<M> as Width>::Words; N])
where
    Cols<M>: Width;

impl<const N: usize, const M: usize> Plane<N, M>
where
    Cols<M>: Width,
{
    pub(super) const ZERO: Self = Self(Zero::ZERO);
    /// The words in a row.
    pub(super) const WORDS: i32 = M.div_ceil(32) as i32;

    #[inline]
    pub(super) fn word(&self, row: i32, index: i32) -> u32 {
        let (words, _) = self.row(row).as_chunks();
        let word = usize::try_from(index).ok().and_then(|index| words.get(index));
        word.map_or(0, |&word| u32::from_le_bytes(word))
    }

    #[inline]
    pub(super) fn set_word(&mut self, row: i32, index: i32, bits: u32) {
        if let (Ok(row), Ok(index)) = (usize::try_from(row), usize::try_from(index))
            && let Some(row) = self.0.get_mut(row)
            && let Some(word) = row.as_mut().as_chunks_mut().0.get_mut(index)
        {
            *word = bits.to_le_bytes();
        }
    }

    #[inline]
    pub(super) fn row(&self, row: i32) -> &[u8] {
        usize::try_from(row).ok().and_then(|row| self.0.get(row)).map_or(&[], AsRef::as_ref)
    }

    #[inline]
    pub(super) fn get(&self, cell: Point) -> bool {
        self.word(cell.y, cell.x >> 5) >> (cell.x & 31) & 1 != 0
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Point, is_set: bool) {
        let (word, bit) = (self.word(cell.y, cell.x >> 5), 1 << (cell.x & 31));
        self.set_word(cell.y, cell.x >> 5, if is_set { word | bit } else { word & !bit });
    }

    pub(super) fn clear(&mut self) {
        Row::flatten_mut(&mut self.0).fill(0);
    }
}
