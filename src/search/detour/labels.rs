//! The visited bitmap, which also holds the route.
//!
//! A pose has two bits: 0 while it is unvisited, then 1 + its level modulo 3.
//!
//! **Why two bits are enough to recover the route.** A level is a distance from the goal plus an
//! estimate that can be worked out again, so the label gives the distance modulo 3. Every move can
//! be undone, so neighbours' distances differ by at most 1, and modulo 3 tells closer, equal and
//! farther apart.

use crate::board::{Cols, RowOf, Width};
use crate::zero::Zero;

/// Where the label of a pose is, whichever of its ends is the front.
#[derive(Clone, Copy)]
pub(super) struct State {
    /// The upper of its rows.
    pub(super) row: u16,
    /// The lower of its `x`.
    pub(super) x: u16,
    /// Whether it lies across two rows.
    pub(super) upright: bool,
}

/// The labels of 32 poses side by side.
#[derive(Clone, Copy, Default)]
pub(super) struct Labels {
    low: u32,
    high: u32,
}

impl Labels {
    /// The label of `level`, for all 32.
    #[inline]
    pub(super) fn of_level(level: u32) -> Self {
        let label = level % 3 + 1;
        Self { low: (label & 1).wrapping_neg(), high: (label >> 1).wrapping_neg() }
    }

    /// These labels, with those of `others` for `poses`, which are unvisited here.
    #[cfg(test)]
    pub(super) fn with(self, poses: u32, others: Self) -> Self {
        Self { low: self.low | poses & others.low, high: self.high | poses & others.high }
    }

    #[inline]
    pub(super) fn visited(self) -> u32 {
        self.low | self.high
    }

    /// The poses that are one or two levels older than `now`: those with either other label.
    /// Still older poses match or not by chance, which does no harm, since all their neighbours
    /// are visited.
    #[inline]
    pub(super) fn one_or_two_old(self, now: Self) -> u32 {
        (self.low & now.high) ^ (self.high & now.low)
    }

    /// The poses that are two levels older than `now`: those with the label that follows it in
    /// the cycle 01, 10, 11.
    #[inline]
    pub(super) fn two_old(self, now: Self) -> u32 {
        let (low, high) = (now.high, now.high ^ now.low);
        !((self.low ^ low) | (self.high ^ high))
    }
}

/// For each row, the labels of its flat poses and of the upright poses that hang from it, each as
/// a low and a high plane of bits by `x`.
#[derive(Clone)]
pub(super) struct Bitmap<const N: usize, const M: usize>([[[RowOf<M, u8>; 2]; 2]; N])
where
    Cols<M>: Width;

impl<const N: usize, const M: usize> Bitmap<N, M>
where
    Cols<M>: Width,
{
    pub(super) const NEW: Self = Self(Zero::ZERO);

    /// Forgets `count` rows from `first`.
    pub(super) fn clear(&mut self, first: usize, count: usize) {
        if let Some(rows) = self.0.get_mut(first..N.min(first + count)) {
            rows.fill(Zero::ZERO);
        }
    }

    /// The level modulo 3 of the pose at `state`, if it is visited.
    #[inline]
    pub(super) fn get(&self, state: State) -> Option<u32> {
        let [low, high] = self.0.get(usize::from(state.row))?.get(usize::from(state.upright))?;
        let bit = |plane: &RowOf<M, u8>| {
            Some(u32::from(*plane.as_ref().get(usize::from(state.x / 8))?) >> (state.x % 8) & 1)
        };
        (bit(low)? + 2 * bit(high)?).checked_sub(1)
    }

    /// The 32 labels from byte `offset` of `row`. A row off the board reads as the last row, in
    /// which no upright pose is ever visited.
    #[inline(always)]
    pub(super) fn load(&self, row: usize, upright: bool, offset: usize) -> Labels {
        let load = |plane: usize| {
            let plane = self.0.get(row.min(N - 1))?.get(usize::from(upright))?.get(plane)?;
            Some(u32::from_le_bytes(*plane.as_ref().get(offset..)?.first_chunk()?))
        };
        Labels { low: load(0).unwrap_or(0), high: load(1).unwrap_or(0) }
    }

    /// Gives `poses` of those 32 the label `now`.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        row: usize,
        upright: bool,
        offset: usize,
        poses: u32,
        now: Labels,
    ) {
        let mut add = |plane: usize, poses: u32| {
            let plane =
                self.0.get_mut(row.min(N - 1))?.get_mut(usize::from(upright))?.get_mut(plane)?;
            let bytes = plane.as_mut().get_mut(offset..)?.first_chunk_mut()?;
            *bytes = (u32::from_le_bytes(*bytes) | poses).to_le_bytes();
            Some(())
        };
        if poses != 0 {
            add(0, poses & now.low);
            add(1, poses & now.high);
        }
    }
}
