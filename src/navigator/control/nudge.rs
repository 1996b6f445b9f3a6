//! The short moves with which a robot makes room for itself.

use crate::navigator::safety::Arc;

/// The length of a short move that makes room, and the turns in milliradians that it may have.
pub(crate) const NUDGE: i32 = 150;
const NUDGE_TURNS: [i16; 5] = [0, 250, -250, 600, -600];

/// One of the short moves, by its number. With a byte, a search for one has padding, which is copied by `memcpy`.
#[derive(Clone, Copy)]
pub(crate) struct Nudge(pub(crate) u16);

impl Nudge {
    pub(crate) const COUNT: u16 = 2 * NUDGE_TURNS.len() as u16;
    pub(crate) const STRAIGHT_BACK: Self = Self(Self::COUNT / 2);

    pub(crate) fn gear(self) -> i32 {
        if self.0 < Self::COUNT / 2 { 1 } else { -1 }
    }

    /// Its first `length` millimetres.
    pub(crate) fn arc(self, length: i32) -> Arc {
        let index = if self.gear() > 0 { self.0 } else { self.0 - Self::COUNT / 2 };
        let turn = NUDGE_TURNS.get(usize::from(index)).map_or(0, |&turn| i32::from(turn));
        Arc::new(self.gear() * length, turn * length / NUDGE)
    }
}
