//! Gives an autopilot with no keyframes no room for a mapper.

use crate::board::{Cols, Width};

/// The keyframes of an [`Autopilot`](crate::Autopilot), as a type. Only code that is generic over them
/// meets it, in the bound `Keyframes<K>: Capacity`.
#[derive(Clone, Copy, Debug)]
pub struct Keyframes<const K: usize>;

/// Holds for a number of [`Keyframes`] that an autopilot can have: 0, or from 2 to 1,024.
#[diagnostic::on_unimplemented(message = "an autopilot has no keyframes, or from 2 to 1,024")]
pub trait Capacity {
    /// An array of one `T`, or of none.
    #[doc(hidden)]
    type Slot<T: Part>: Part + AsRef<[T]> + AsMut<[T]>;
}

/// A value that a const can make.
pub trait Part: Clone + Send + Sync {
    const NEW: Self;
}

impl<T: Part> Part for [T; 0] {
    const NEW: Self = [];
}

impl<T: Part> Part for [T; 1] {
    const NEW: Self = [T::NEW];
}

impl Capacity for Keyframes<0> {
    type Slot<T: Part> = [T; 0];
}

// The widths of a board are the numbers from 1 to 1,024.
#[diagnostic::do_not_recommend]
impl<const K: usize> Capacity for Keyframes<K>
where
    Cols<K>: Width,
{
    type Slot<T: Part> = [T; 1];
}
