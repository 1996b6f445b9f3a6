//! The same columns of neighbouring rows, each as one integer.

use core::ops::{BitAnd, Not, Shl, Shr};

use crate::zero::Zero;

/// The free bits of some columns of a row, with the first in the lowest bit.
pub(crate) trait Columns:
    Zero
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Those that are free from both byte `a` and byte `b` of `free`, whose rows have `stride` bytes.
    fn read(free: &[u8], a: usize, b: usize, stride: usize) -> Option<Self>;

    /// The 32 from byte `skipped`.
    fn word_from(self, skipped: usize) -> u32;
}

impl Columns for u32 {
    #[inline]
    fn read(free: &[u8], a: usize, b: usize, _stride: usize) -> Option<Self> {
        // Testing this first leaves the compiler one comparison to make for each.
        let last = free.len().checked_sub(4)?;
        if a > last || b > last {
            return None;
        }
        let word = |at| free.get(at..)?.first_chunk().copied().map(Self::from_le_bytes);
        Some(word(a)? & word(b)?)
    }

    #[inline]
    fn word_from(self, skipped: usize) -> u32 {
        self.unbounded_shr(8 * skipped as u32)
    }
}

impl Columns for u64 {
    #[inline]
    fn read(free: &[u8], a: usize, b: usize, stride: usize) -> Option<Self> {
        // The two halves of a short row overlap.
        let gap = stride.saturating_sub(4).min(4);
        let low = u32::read(free, a, b, stride)?;
        let high = u32::read(free, a + gap, b + gap, stride)?.word_from(4 - gap);
        Some(Self::from(high) << 32 | Self::from(low))
    }

    #[inline]
    fn word_from(self, skipped: usize) -> u32 {
        self.wrapping_shr(8 * skipped as u32) as u32
    }
}

/// Reads columns of the rows around a middle one, a pair at a time. At first both rows of the pair
/// are the middle one.
pub(crate) struct Window<'a> {
    free: &'a [u8],
    stride: usize,
    /// Where the two rows of the pair start. Above row 0 it wraps, to past the board.
    above: usize,
    below: usize,
    /// The bytes of the columns that lie before the ones that were asked for.
    pub(crate) skipped: usize,
}

impl<'a> Window<'a> {
    /// A window whose middle half starts at byte `offset` of `row`. Near an edge of the board, it
    /// moves in as far as it must.
    #[inline]
    pub(super) fn new<C: Columns>(
        free: &'a [u8],
        stride: usize,
        row: usize,
        offset: usize,
    ) -> Self {
        let bytes = size_of::<C>();
        let first = offset.saturating_sub(bytes / 4).min(stride.saturating_sub(bytes));
        let at = row * stride + first;
        Self { free, stride, above: at, below: at, skipped: offset - first }
    }

    /// Moves on to the pair that is `rows` farther up and down.
    #[inline]
    pub(crate) fn widen(&mut self, rows: usize) {
        let bytes = rows * self.stride;
        (self.above, self.below) = (self.above.wrapping_sub(bytes), self.below + bytes);
    }

    /// The columns that are free in both rows of the pair, unless one of those is off the board.
    #[inline]
    pub(crate) fn pair<C: Columns>(&self) -> Option<C> {
        C::read(self.free, self.above, self.below, self.stride)
    }
}
