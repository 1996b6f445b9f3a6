//! What a queue holds for one row of a body's search.

use crate::bit_set::BitSet;
use crate::board::{Cols, Width};
use crate::planners::search::detour::queue::Tiles;

/// A kind of move that can be due in a row.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A slide along the row, or a turn.
    Flat,
    /// A slide along a column.
    Upright,
    /// A slide from one word of the row into the next. `Flat` is due with it.
    Crossing,
}

/// The members of a row's set are its words, and after those one for each [`Kind`]. A step leaves
/// out a kind that is not due.
pub(super) struct RowWork<const M: usize>;

impl<const M: usize> RowWork<M>
where
    Cols<M>: Width,
{
    pub(super) const WORDS: usize = M.div_ceil(32);

    /// The member for `kind`. At some widths the words leave fewer than three bits: 200 columns are
    /// 7 words, in a set of 8 bits. The kinds that do not fit then share the top bit, so a step
    /// may try moves that were not due. That costs a little time, and misses nothing.
    #[inline]
    pub(super) fn kind(kind: Kind) -> Tiles<M> {
        BitSet::only((Self::WORDS + kind as usize).min(8 * size_of::<Tiles<M>>() - 1))
    }

    #[inline]
    pub(super) fn word(index: usize, kind: Kind) -> Tiles<M> {
        Self::kind(kind) | BitSet::only(index)
    }

    #[inline]
    pub(super) fn has_kind(due: Tiles<M>, kind: Kind) -> bool {
        due | Self::kind(kind) == due
    }

    #[inline]
    pub(super) fn has_word(due: Tiles<M>) -> bool {
        let kinds = Self::kind(Kind::Flat) | Self::kind(Kind::Upright) | Self::kind(Kind::Crossing);
        due | kinds != kinds
    }
}
