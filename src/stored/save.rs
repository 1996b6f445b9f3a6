//! Turns a map into bytes, one at a time.

use super::{HEAD, StoredMap};
use crate::board::{Cols, Grid, Map, Width};
use crate::crc::crc;
use crate::describe::describe;
use crate::geometry::Place;

impl<'a, const N: usize, const M: usize> Map<'a, N, M>
where
    Cols<M>: Width,
{
    /// Its walls, zones and scale, and the place of a `dock`, as the bytes of a [`StoredMap`]. Each
    /// takes the same little work, so firmware can write them a page at a time with no buffer.
    pub fn save(&self, dock: Option<Place>) -> MapBytes<'a> {
        let (rows, cols, has_zones) = (N as u16, M as u16, self.zones.is_some());
        let stored = StoredMap { rows, cols, scale: self.scale, has_zones, dock };
        MapBytes::new(Grid::of(self), stored)
    }
}

/// The bytes of a map, from [`Map::save`].
#[derive(Clone)]
#[must_use = "it is an iterator, which does nothing by itself"]
pub struct MapBytes<'a> {
    grid: Grid<'a>,
    stored: StoredMap,
    head: [u32; HEAD],
    /// The bytes that it has given, and their checksum.
    at: usize,
    sum: u32,
}

impl<'a> MapBytes<'a> {
    fn new(grid: Grid<'a>, stored: StoredMap) -> Self {
        Self { grid, stored, head: stored.head(), at: 0, sum: 0 }
    }

    /// The bytes of no more than so many `rows` and `cols` from the top left, which fit a smaller board.
    pub fn cut_to(self, rows: u16, cols: u16) -> Self {
        let (rows, cols) = (rows.min(self.stored.rows).max(1), cols.min(self.stored.cols).max(1));
        Self::new(self.grid, StoredMap { rows, cols, ..self.stored })
    }

    /// The byte of the boards with this `index`.
    fn of_boards(&self, index: usize) -> Option<u8> {
        let (rows, width) = (usize::from(self.stored.rows), usize::from(self.stored.row_bytes()));
        let (row, byte) = (index.checked_div(width)?, index.checked_rem(width)?);
        let (board, row) =
            if row < rows { (self.grid.walls, row) } else { (self.grid.zones?, row - rows) };
        Some(!board.word(row as i32, 8 * byte as i32) as u8 & self.stored.columns(byte as u16))
    }
}

impl Iterator for MapBytes<'_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let byte = match (self.len().checked_sub(1)?, self.head.get(self.at / 4)) {
            (to_come @ ..4, _) => {
                self.at += 1;
                return Some((self.sum >> (24 - 8 * to_come)) as u8);
            }
            (_, Some(word)) => (word >> (self.at % 4 * 8)) as u8,
            (_, None) => self.of_boards(self.at - 4 * HEAD)?,
        };
        (self.at, self.sum) = (self.at + 1, crc(self.sum, &[byte]));
        Some(byte)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len(), Some(self.len()))
    }
}

impl ExactSizeIterator for MapBytes<'_> {
    fn len(&self) -> usize {
        let stored = &self.stored;
        4 * (HEAD + 1)
            + usize::from(stored.boards() * stored.rows) * usize::from(stored.row_bytes())
            - self.at
    }
}

describe! {
    /// The bytes that are to come: `MapBytes { 2728 left }`.
    impl[] MapBytes<'_>;
    |self, f| { put!(f, "MapBytes {{ {} left }}", self.len()) }
}
