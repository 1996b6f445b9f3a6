//! An integer as a set of small numbers.

use core::ops::BitOr;

use crate::zero::Zero;

/// Bit `n` says whether `n` is a member. `|` is the union, and zero is the empty set.
pub trait BitSet: Zero + BitOr<Output = Self> {
    fn only(member: usize) -> Self;

    /// The lowest member of a set that has one, and the others.
    fn split_first(self) -> (usize, Self);
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl BitSet for $int {
            #[inline]
            fn only(member: usize) -> Self {
                1 << member
            }

            #[inline]
            fn split_first(self) -> (usize, Self) {
                (self.trailing_zeros() as usize, self & (self - 1))
            }
        }
    )*};
}

integers!(u8 u16 u32 u64);

/// The numbers from `first` to 31, wherever `first` is.
#[inline]
pub(crate) fn bits_from(first: i32) -> u32 {
    u32::MAX.unbounded_shl(first.max(0) as u32)
}
