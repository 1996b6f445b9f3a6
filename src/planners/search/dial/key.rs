//! A pose as one number.

use crate::geometry::{Heading, Pose};

/// A pose of a board `M` wide: from the top, the bits of its row, its column and its heading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key<const M: usize>(u32);

impl<const M: usize> Key<M> {
    /// The keys of one row.
    pub(super) const ROW: u32 = 4 * M.next_power_of_two() as u32;

    #[inline]
    pub(super) const fn of(Pose { rear, heading }: Pose) -> Self {
        Self(rear.row as u32 * Self::ROW + rear.col as u32 * 4 + heading as u32)
    }

    /// The change from the key of a pose close by.
    pub(super) const fn minus(self, other: Self) -> i16 {
        self.0.wrapping_sub(other.0) as i16
    }

    #[inline]
    pub(super) fn plus(self, change: i16) -> Self {
        Self(self.0.wrapping_add_signed(change.into()))
    }

    #[inline]
    pub(super) fn row(self) -> usize {
        (self.0 / Self::ROW) as usize
    }

    #[inline]
    pub(super) fn col(self) -> usize {
        (self.0 % Self::ROW / 4) as usize
    }

    #[inline(always)]
    pub(super) fn heading(self) -> Heading {
        match self.0 % 4 {
            0 => Heading::North,
            1 => Heading::East,
            2 => Heading::South,
            _ => Heading::West,
        }
    }

    /// From one word, or two.
    #[inline]
    pub(super) fn read(words: &[u16]) -> Self {
        let word = |at: usize| words.get(at).map_or(0, |&word| u32::from(word));
        Self(word(0) | word(1) << 16)
    }

    #[inline(always)]
    pub(super) fn write(self, words: &mut [u16]) {
        if let Some(low) = words.get_mut(0) {
            *low = self.0 as u16;
        }
        if let Some(high) = words.get_mut(1) {
            *high = (self.0 >> 16) as u16;
        }
    }
}
