//! What an agenda holds for one row of a body's search.

use crate::bit_set::BitSet;
use crate::board::{Cols, Width};
use crate::search::detour::agenda::Tiles;

/// The members of a row's set are its words, and after those one for each kind of state, flat and
/// upright. A step leaves out a kind that is not due, and so does not test the body for it.
pub(super) struct Due<const M: usize>;

impl<const M: usize> Due<M>
where
    Cols<M>: Width,
{
    pub(super) const WORDS: usize = M.div_ceil(32);

    /// At the few widths that leave room for only one more member, it stands for both kinds.
    #[inline]
    pub(super) fn kind(upright: bool) -> Tiles<M> {
        BitSet::only((Self::WORDS + usize::from(upright)).min(8 * size_of::<Tiles<M>>() - 1))
    }

    #[inline]
    pub(super) fn word(index: usize, upright: bool) -> Tiles<M> {
        Self::kind(upright) | BitSet::only(index)
    }

    #[inline]
    pub(super) fn has_kind(due: Tiles<M>, upright: bool) -> bool {
        due | Self::kind(upright) == due
    }

    #[inline]
    pub(super) fn has_word(due: Tiles<M>) -> bool {
        let kinds = Self::kind(false) | Self::kind(true);
        due | kinds != kinds
    }
}
