//! The moves of flat states on 32 cells of a row: slides along the row, and turns.
//!
//! Finding where the body is clear costs more than all the rest. So it is done only for the shapes
//! and the cells that some move needs. Where there is room to turn the body fits both ways, and
//! away from walls that one test is enough.

use crate::bit_set::{slide_down, slide_up};
use crate::robot::{Body, Shape};

/// What a step starts from, with a bit for each cell.
pub(super) struct Word {
    /// The states that are not visited yet.
    pub(super) flat_open: u32,
    pub(super) upright_open: u32,
    /// Where a slide, or a turn to flat, lands on this level if the body is clear.
    pub(super) slid: u32,
    pub(super) turned: u32,
    /// The flat states that are on this level already, and have not moved yet.
    pub(super) seeds: u32,
    /// The cells that a slide to the right, or to the left, reaches on its way toward the start.
    pub(super) rightward: u32,
    pub(super) leftward: u32,
}

/// The states that a step visits.
pub(super) struct Gain {
    pub(super) flat: u32,
    pub(super) upright: u32,
    /// A new flat state may slide away from the start, to an unvisited one in the same word.
    pub(super) again: bool,
}

impl Word {
    /// Finds the flat states of this level, and the upright ones that they turn to. `fits` says
    /// whether a shape fits at each of some cells; its other bits mean nothing.
    #[inline]
    pub(super) fn step(self, body: &Body, fits: impl Fn(Shape, u32) -> u32) -> Gain {
        let Self { mut flat_open, upright_open, turned, seeds, .. } = self;
        let slid = self.slid | self.toward(seeds);

        // A state that can slide on toward the start may run as far as the word goes.
        let landed = (slid | turned) & flat_open;
        let is_run = self.toward(landed) & flat_open != 0;
        let may_gain = if is_run { flat_open } else { landed };

        let turns = turned & flat_open | (seeds | may_gain) & upright_open;
        let asked = turns | may_gain;
        let room = if turns == 0 { 0 } else { asked & fits(body.circle, asked) };

        let mut flat = (slid | turned & room) & flat_open;
        if is_run {
            flat |= run(flat, flat_open & room, self.rightward, self.leftward);
            if (flat | self.toward(flat) & flat_open) & !room != 0 {
                flat_open &= fits(body.flat, u32::MAX);
                flat = run(flat, flat_open, self.rightward, self.leftward);
            }
        } else if flat & !room != 0 {
            flat_open &= fits(body.flat, flat | beside(flat));
            flat &= flat_open;
        }

        let upright = (flat | seeds) & upright_open & room;
        Gain { flat, upright, again: beside(flat) & flat_open & !flat != 0 }
    }

    /// Where flat states on `cells` land, if they slide toward the start.
    #[inline]
    fn toward(&self, cells: u32) -> u32 {
        cells << 1 & self.rightward | cells >> 1 & self.leftward
    }
}

/// The `open` cells that are `reached`, or that slide on from those toward the start.
#[inline(never)]
fn run(reached: u32, open: u32, rightward: u32, leftward: u32) -> u32 {
    slide_up(reached, open & rightward) | slide_down(reached, open & leftward)
}

#[inline]
fn beside(cells: u32) -> u32 {
    cells << 1 | cells >> 1
}
