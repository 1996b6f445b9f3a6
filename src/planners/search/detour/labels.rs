//! The visited bitmap, which also holds the route.
//!
//! A pose has two bits: 0 while it is unvisited, then 1 + its level modulo 3.
//!
//! **Why two bits are enough to recover the route.** A level is a distance from the goal plus an
//! estimate that can be worked out again, so the label gives the distance modulo 3. Every move can
//! be undone, so neighbours' distances differ by at most 1, and modulo 3 tells closer, equal and
//! farther apart.

use crate::board::Row;
use crate::zero::Zero;

/// A pose without its front and rear told apart: the place of one label in the bitmap.
#[derive(Clone, Copy)]
pub(crate) struct State {
    pub(super) row: u16,
    /// Its bit in the row.
    pub(super) x: u16,
    /// Whether it lies along a column. If not, it is *flat*.
    pub(super) upright: bool,
}

const EVERY_THIRD: u32 = 0x4924_9249;

/// `level % 3`, without the call to divide 32 bits that some cores would make. As 4,096 is 1 modulo
/// 3, the two parts may be added, and no level is so high that their sum overflows.
#[inline]
pub(super) fn modulo_3(level: u32) -> u32 {
    u32::from((level / 4096 + level % 4096) as u16 % 3)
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
        let label = modulo_3(level) + 1;
        Self { low: (label & 1).wrapping_neg(), high: (label >> 1).wrapping_neg() }
    }

    /// The label of `level` for the lowest bit, and of one level less for each bit after it.
    #[inline]
    pub(super) fn falling_from(level: u32) -> Self {
        // Label 01 is on every third bit. Label 11 follows it, and then 10.
        let label_01 = EVERY_THIRD << modulo_3(level);
        Self { low: !(label_01 << 2 | label_01 >> 1), high: !label_01 }
    }

    /// These labels for `poses`, with the others unvisited.
    #[inline]
    pub(super) fn only(self, poses: u32) -> Self {
        Self { low: self.low & poses, high: self.high & poses }
    }

    /// These labels, with those of `others` for `poses`, which are unvisited here.
    #[inline]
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

    /// The poses that are two levels older than `now`.
    #[inline]
    pub(super) fn two_old(self, now: Self) -> u32 {
        self.equal(now.following())
    }

    /// The poses that have the same label in `other`.
    #[inline]
    pub(super) fn equal(self, other: Self) -> u32 {
        !((self.low ^ other.low) | (self.high ^ other.high))
    }

    /// The labels of one level later, or two earlier, in the cycle 01, 10, 11.
    #[inline]
    pub(super) fn following(self) -> Self {
        Self { low: self.high, high: self.high ^ self.low }
    }
}

/// For each row, the labels of its flat and of its upright poses, each as a low and a high plane
/// `P` of bits by `x`.
#[derive(Clone)]
#[repr(align(4))]
pub(crate) struct Bitmap<P, const N: usize>([[[P; 2]; 2]; N]);

impl<P: Row<u8>, const N: usize> Bitmap<P, N> {
    pub(super) const NEW: Self = Self(Zero::ZERO);

    /// Forgets `count` rows from `first`.
    pub(super) fn clear(&mut self, first: usize, count: usize) {
        if let Some(rows) = self.0.get_mut(first..N.min(first + count)) {
            rows.fill(Zero::ZERO);
        }
    }

    /// The level of `state` modulo 3, if it is visited.
    #[inline(always)]
    pub(super) fn get(&self, state: State) -> Option<u32> {
        let [low, high] = self.0.get(usize::from(state.row))?.get(usize::from(state.upright))?;
        let bit = |plane: &P| {
            Some(u32::from(*plane.as_ref().get(usize::from(state.x / 8))?) >> (state.x % 8) & 1)
        };
        (bit(low)? + 2 * bit(high)?).checked_sub(1)
    }

    /// The 32 labels from byte `offset` of `row`. Off the board, none is visited.
    #[inline(always)]
    pub(super) fn load(&self, row: usize, upright: bool, offset: usize) -> Labels {
        let load = || {
            let [low, high] = self.0.get(row)?.get(usize::from(upright))?;
            let (low, high) = (low.as_ref().get(offset..)?, high.as_ref().get(offset..)?);
            let (low, high) = (*low.first_chunk()?, *high.first_chunk()?);
            Some(Labels { low: u32::from_le_bytes(low), high: u32::from_le_bytes(high) })
        };
        load().unwrap_or_default()
    }

    /// Gives `poses` of those 32 their `labels`.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        row: usize,
        upright: bool,
        offset: usize,
        poses: u32,
        labels: Labels,
    ) {
        if poses != 0 {
            self.add(row, upright, 0, offset, poses & labels.low);
            self.add(row, upright, 1, offset, poses & labels.high);
        }
    }

    /// The same for one `label`. It leaves alone a plane where that has a 0, which is worth the
    /// branch when a word is costly to write.
    #[inline(always)]
    pub(super) fn visit_sparingly(
        &mut self,
        row: usize,
        upright: bool,
        offset: usize,
        poses: u32,
        label: Labels,
    ) {
        if poses != 0 && label.low != 0 {
            self.add(row, upright, 0, offset, poses);
        }
        if poses != 0 && label.high != 0 {
            self.add(row, upright, 1, offset, poses);
        }
    }

    #[inline(always)]
    fn add(&mut self, row: usize, upright: bool, plane: usize, offset: usize, bits: u32) {
        if let Some(planes) = self.0.get_mut(row).and_then(|row| row.get_mut(usize::from(upright)))
            && let Some(bytes) =
                planes.get_mut(plane).and_then(|plane| plane.as_mut().get_mut(offset..))
            && let Some(word) = bytes.first_chunk_mut()
        {
            *word = (u32::from_le_bytes(*word) | bits).to_le_bytes();
        }
    }
}
