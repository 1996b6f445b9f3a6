//! The same columns of neighbouring rows, each as one integer.

use core::ops::{BitAnd, Shl, Shr};

/// The free bits of some columns of a row, with the first in the lowest bit.
pub(crate) trait Columns:
    Copy + BitAnd<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    /// Those that start at byte `at` of `free`, which has rows of `stride` bytes.
    fn read(free: &[u8], at: usize, stride: usize) -> Option<Self>;

    /// The 32 from byte `skipped`.
    fn word_from(self, skipped: usize) -> u32;
}

impl Columns for u32 {
    #[inline]
    fn read(free: &[u8], at: usize, _stride: usize) -> Option<Self> {
        // Testing this first leaves the compiler one comparison to make.
        if at > free.len().checked_sub(4)? {
            return None;
        }
        free.get(at..)?.first_chunk().copied().map(Self::from_le_bytes)
    }

    #[inline]
    fn word_from(self, skipped: usize) -> u32 {
        self.unbounded_shr(8 * skipped as u32)
    }
}

impl Columns for u64 {
    #[inline]
    fn read(free: &[u8], at: usize, stride: usize) -> Option<Self> {
        // The two halves of a short row overlap.
        let overlap = 8_usize.saturating_sub(stride);
        let high = u32::read(free, at.checked_add(4 - overlap)?, stride)?.word_from(overlap);
        Some(Self::from(high) << 32 | Self::from(u32::read(free, at, stride)?))
    }

    #[inline]
    fn word_from(self, skipped: usize) -> u32 {
        self.wrapping_shr(8 * skipped as u32) as u32
    }
}

/// Reads columns of one row, and then of the rows around it, a pair at a time.
pub(crate) struct Window<'a> {
    free: &'a [u8],
    stride: usize,
    /// Where the last pair starts. Above row 0 it wraps, to past the board.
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

    #[inline]
    pub(crate) fn middle_row<C: Columns>(&self) -> Option<C> {
        C::read(self.free, self.above, self.stride)
    }

    /// The columns that are free in both the next row up and the next row down, unless one of those
    /// is off the board.
    #[inline]
    pub(crate) fn next_pair<C: Columns>(&mut self) -> Option<C> {
        (self.above, self.below) = (self.above.wrapping_sub(self.stride), self.below + self.stride);
        Some(
            C::read(self.free, self.above, self.stride)?
                & C::read(self.free, self.below, self.stride)?,
        )
    }
}
