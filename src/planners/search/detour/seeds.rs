//! The *seeds*: the poses on the goal.
//!
//! A seed's distance is 0, so its level is its estimate, and it must not take part in the search
//! before that level. Yet the goal is read only once, however large it is:
//!
//! 1. Every seed is *marked* in the bitmap, with the label of its level.
//! 2. A step *hides* each pose whose estimate is above the current level. Only a seed can be
//!    visited that early.
//! 3. Each level begins by looking along the diagonal of poses whose estimate equals it. Those that
//!    are visited are its seeds, and the tiles around them are *woken*.

/// The most members that are marked at once. With a column to spare on each side, they lie within
/// 32 bits that start on a byte.
pub(super) const COLS_PER_MARK: u16 = 23;

/// The rows and the levels outside which there is no seed.
#[derive(Clone, Copy)]
pub(crate) struct Seeds {
    pub(super) top: u16,
    pub(super) bottom: u16,
    pub(super) first_level: u16,
    pub(super) last_level: u16,
}

impl Seeds {
    pub(super) const ZERO: Self = Self { top: 0, bottom: 0, first_level: 0, last_level: 0 };

    /// Empty ranges, for `union` to widen.
    pub(super) const NONE: Self = Self { top: u16::MAX, first_level: u16::MAX, ..Self::ZERO };

    /// One seed, on `level`. Its `last_level` is 1 too high on purpose. A body's step picks up the
    /// seeds of the current level only while [`are_after`](Self::are_after) holds, so that must
    /// still be true on this seed's own level, or the seed would never move.
    #[inline]
    pub(super) fn one(row: u16, level: u32) -> Self {
        Self { top: row, bottom: row, first_level: level as u16, last_level: level as u16 + 1 }
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
            first_level: self.first_level.min(other.first_level),
            last_level: self.last_level.max(other.last_level),
        }
    }

    /// Whether some may be on a level after `level`.
    #[inline]
    pub(super) fn are_after(self, level: u32) -> bool {
        level < self.last_level.into()
    }
}
