//! The moves of flat states on 32 cells of a row: slides along the row, and turns.

use super::clearance::{Part, Probe};
use crate::bit_set::{slide_down, slide_up};
use crate::board::{Cols, Width};

/// What a step starts from, with a bit for each cell.
pub(super) struct Word {
    /// The states that are not visited yet.
    pub(super) flat_open: u32,
    pub(super) upright_open: u32,
    /// Where a slide, or a turn to flat, lands on this level if the body is clear.
    pub(super) slid: u32,
    pub(super) turned: u32,
    /// The flat states that are on this level already, and may not have turned yet.
    pub(super) seeds: u32,
    /// The cells from the start's column on.
    pub(super) from_start: u32,
}

/// The states that a step visits.
pub(super) struct Gain {
    pub(super) flat: u32,
    pub(super) upright: u32,
    /// A new flat state may slide away from the start, to an unvisited one in the same word.
    pub(super) again: bool,
}

impl Word {
    /// Finds the flat states of this level, and the upright ones that they turn to.
    #[inline]
    pub(super) fn step<const N: usize, const M: usize>(self, probe: &mut Probe<'_, N, M>) -> Gain
    where
        Cols<M>: Width,
    {
        let Self { flat_open: mut open, upright_open, seeds, .. } = self;
        let (slid, turned) = (self.slid & open, self.turned & open);
        if slid | turned | seeds == 0 {
            return Gain { flat: 0, upright: 0, again: false };
        }
        let mut part = probe.around(slid | turned | seeds);
        loop {
            let room = probe.room(part);
            let (mut flat, mut ahead) = self.slide_on((slid | turned) & room, open, room);
            if (slid | ahead) & part.0 & !room != 0 {
                open &= probe.flat(part) | !part.0;
                (flat, ahead) = self.slide_on(flat | slid & open, open, part.0);
            }
            if ahead & !part.0 == 0 {
                let upright = (flat | seeds) & upright_open & room;
                return Gain { flat, upright, again: beside(flat) & open & !flat != 0 };
            }
            // The slides go on into the other half.
            part = Part::WHOLE;
        }
    }

    /// The cells that are `reached`, or that slide on from those toward the start over cells that
    /// are `open` and known to be `clear`. Then the open cells that they would slide to next.
    #[inline]
    fn slide_on(&self, reached: u32, open: u32, clear: u32) -> (u32, u32) {
        if toward(reached, self.from_start) & open == 0 {
            return (reached, 0);
        }
        let reached = slide_far(reached, open & clear, self.from_start);
        (reached, toward(reached, self.from_start) & open)
    }
}

/// Where flat states on `cells` land, if they slide one cell toward the start.
#[inline]
pub(super) fn toward(cells: u32, from_start: u32) -> u32 {
    (cells & !from_start) << 1 | cells >> 1 & from_start
}

#[inline(never)]
fn slide_far(reached: u32, open: u32, from_start: u32) -> u32 {
    slide_up(reached, open & !(from_start << 1)) | slide_down(reached, open & from_start)
}

#[inline]
fn beside(cells: u32) -> u32 {
    cells << 1 | cells >> 1
}
