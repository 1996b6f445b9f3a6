//! Values that keep a static out of flash.

/// A type with a value whose bytes are all zero. A static that holds only such values takes no
/// flash.
pub trait Zero: Copy + Eq + Send + Sync + Unpin + 'static {
    const ZERO: Self;
}

impl<T: Zero, const K: usize> Zero for [T; K] {
    const ZERO: Self = [T::ZERO; K];
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Zero for $int {
            const ZERO: Self = 0;
        }
    )*};
}

integers!(u8 u16 u32 u64);
