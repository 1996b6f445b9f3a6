//! One text for both `Debug` and `defmt::Format`, where a derived one would be long or say little.

/// Implements both traits from one body, which writes with `put!(f, "format", args..)`. Each argument
/// must be `Format`, and `Display` for `{}` or `Debug` for `{:?}`. Generics and bounds
/// go in square brackets.
///
/// ```text
/// describe! {
///     /// The documentation of both.
///     impl[const N: usize] Planner<N> where [Cols<N>: Width];
///     |self, f| { put!(f, "Planner<{}> {{ .. }}", N) }
/// }
/// ```
macro_rules! describe {
    (
        $(#[$doc:meta])*
        impl[$($generics:tt)*] $type:ty $(where [$($bounds:tt)*])?;
        |$self:ident, $f:ident| $body:block
    ) => {
        $(#[$doc])*
        impl<$($generics)*> core::fmt::Debug for $type $(where $($bounds)*)? {
            fn fmt(&$self, $f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                use $crate::describe::try_write as put;
                $body;
                Ok(())
            }
        }

        $(#[$doc])*
        #[cfg(feature = "defmt")]
        impl<$($generics)*> defmt::Format for $type $(where $($bounds)*)? {
            fn format(&$self, $f: defmt::Formatter<'_>) {
                use defmt::write as put;
                $body;
            }
        }
    };
}

/// `write!`, which returns any error from the function.
macro_rules! try_write {
    ($($line:tt)*) => { write!($($line)*)? };
}

pub(crate) use {describe, try_write};
