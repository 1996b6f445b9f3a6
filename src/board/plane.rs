//! A working bitmap of a board's size, addressed by cells that may be off the board.

use super::{Cols, Row, Width};
use crate::geometry::Point;
use crate::zero::Zero;

/// A bit for each cell, in rows of whole words. Off the board, every bit is 0.
#[derive(Clone)]
pub(crate) struct Plane<const N: usize, const M: usize>([<Cols<M> as Width>::WholeWords; N])
where
    Cols<M>: Width;

impl<const N: usize, const M: usize> Plane<N, M>
where
    Cols<M>: Width,
{
    pub(crate) const ZERO: Self = Self(Zero::ZERO);
    /// The words in a row.
    pub(crate) const WORDS: i32 = M.div_ceil(32) as i32;

    // As a `usize`, a negative index is far past the end.
    #[inline(always)]
    pub(crate) fn word(&self, row: i32, index: i32) -> u32 {
        if index as u32 >= Self::WORDS as u32 { 0 } else { self.word_at(row * Self::WORDS + index) }
    }

    /// The word with this `number`, counting row by row.
    #[inline(always)]
    pub(crate) fn word_at(&self, number: i32) -> u32 {
        Row::flatten(&self.0).get(number as usize).map_or(0, |&word| word)
    }

    #[inline(always)]
    pub(crate) fn word_at_mut(&mut self, number: i32) -> Option<&mut u32> {
        Row::flatten_mut(&mut self.0).get_mut(number as usize)
    }

    /// The words of a `row`, of which one off the board has none.
    #[inline(always)]
    pub(crate) fn row(&self, row: i32) -> &[u32] {
        self.0.get(row as usize).map_or(&[], AsRef::as_ref)
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, row: i32) -> &mut [u32] {
        self.0.get_mut(row as usize).map_or(&mut [], AsMut::as_mut)
    }

    /// The 32 bits from `cell` along its row.
    pub(crate) fn word_from(&self, Point { x, y }: Point) -> u32 {
        let shift = x as u32 & 31;
        self.word(y, x >> 5) >> shift | self.word(y, (x >> 5) + 1) << 1 << (31 - shift)
    }

    #[inline(always)]
    pub(crate) fn get(&self, cell: Point) -> bool {
        self.word(cell.y, cell.x >> 5) >> (cell.x & 31) & 1 != 0
    }

    pub(crate) fn set(&mut self, cell: Point, is_set: bool) {
        if let Some(word) = self.row_mut(cell.y).get_mut((cell.x >> 5) as usize) {
            *word = *word & !(1 << (cell.x & 31)) | u32::from(is_set) << (cell.x & 31);
        }
    }

    pub(crate) fn clear(&mut self) {
        Row::flatten_mut(&mut self.0).fill(0);
    }
}
