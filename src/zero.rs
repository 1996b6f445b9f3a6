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

/// Declares a struct in which each field has its first value beside it, and `ZERO`, which has those
/// values. Their bytes must all be zero, which `.ci/chip` checks.
macro_rules! zeroed {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(<$param:ident: $bound:path>)? {
            $($(#[$doc:meta])* $field_vis:vis $field:ident: $type:ty = $zero:expr,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone)]
        $vis struct $name $(<$param: $bound>)? {
            $($(#[$doc])* $field_vis $field: $type,)*
        }

        impl$(<$param: $bound>)? $name $(<$param>)? {
            $vis const ZERO: Self = Self { $($field: $zero,)* };
        }
    };
}

/// Implements `Default` as `new`, for a type that is sized like a board.
macro_rules! default_is_new {
    ($name:ident) => {
        /// The same as `new`.
        impl<const N: usize, const M: usize> Default for $name<N, M>
        where
            $crate::Cols<M>: $crate::Width,
        {
            #[inline]
            fn default() -> Self {
                Self::new()
            }
        }
    };
}

pub(crate) use {default_is_new, zeroed};
