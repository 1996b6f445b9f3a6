//! A working bitmap of a board's size, addressed by cells that may be off the board.

use super::{Board, Cols, Row, Width};
use crate::bit_set::BitSet;
use crate::geometry::Point;
use crate::zero::Zero;

/// The size of a [`Board`] as one type, which needs no `where` clause.
pub(crate) trait Extent: Clone {
    const ROWS: i32;
    /// The words in a row.
    const WORDS: i32;
    type Words: Row<u32>;
    /// It has room for a bit for each of those.
    type WordSet: BitSet;
    type PerRow<T: Zero>: Row<T>;
}

impl<const N: usize, const M: usize> Extent for Board<N, M>
where
    Cols<M>: Width,
{
    const ROWS: i32 = N as i32;
    const WORDS: i32 = M.div_ceil(32) as i32;
    type Words = <Cols<M> as Width>::WholeWords;
    type WordSet = <Cols<M> as Width>::Tiles;
    type PerRow<T: Zero> = [T; N];
}

/// A bit for each cell, in rows of whole words. Off the board, every bit is 0.
#[derive(Clone)]
pub(crate) struct Plane<B: Extent>(B::PerRow<B::Words>);

impl<B: Extent> Plane<B> {
    pub(crate) const ZERO: Self = Self(Zero::ZERO);

    // As a `usize`, a negative index is far past the end.
    #[inline(always)]
    pub(crate) fn word(&self, row: i32, index: i32) -> u32 {
        if index as u32 >= B::WORDS as u32 { 0 } else { self.word_at(row * B::WORDS + index) }
    }

    /// The word with this `number`, counting row by row.
    #[inline(always)]
    pub(crate) fn word_at(&self, number: i32) -> u32 {
        Row::flatten(self.0.as_ref()).get(number as usize).map_or(0, |&word| word)
    }

    #[inline(always)]
    pub(crate) fn word_at_mut(&mut self, number: i32) -> Option<&mut u32> {
        Row::flatten_mut(self.0.as_mut()).get_mut(number as usize)
    }

    /// The words of a `row`, of which one off the board has none.
    #[inline(always)]
    pub(crate) fn row(&self, row: i32) -> &[u32] {
        self.0.as_ref().get(row as usize).map_or(&[], AsRef::as_ref)
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, row: i32) -> &mut [u32] {
        self.0.as_mut().get_mut(row as usize).map_or(&mut [], AsMut::as_mut)
    }

    /// The 32 bits from `cell` along its row.
    pub(crate) fn word_from(&self, Point { x, y }: Point) -> u32 {
        let shift = x as u32 & 31;
        self.word(y, x >> 5) >> shift | self.word(y, (x >> 5) + 1) << 1 << (31 - shift)
    }

    #[inline(never)]
    pub(crate) fn get(&self, cell: Point) -> bool {
        self.word(cell.y, cell.x >> 5) >> (cell.x & 31) & 1 != 0
    }

    pub(crate) fn set(&mut self, cell: Point, is_set: bool) {
        if let Some(word) = self.row_mut(cell.y).get_mut((cell.x >> 5) as usize) {
            *word = *word & !(1 << (cell.x & 31)) | u32::from(is_set) << (cell.x & 31);
        }
    }

    pub(crate) fn clear(&mut self) {
        Row::flatten_mut(self.0.as_mut()).fill(0);
    }
}
