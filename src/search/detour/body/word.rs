//! One step of a body's search on 32 cells of a row.
//!
//! # The rule
//!
//! ```text
//! until nothing changes:
//!     for each unvisited state in the word, and each move that leads to it:
//!         waste = 0 for a slide toward the start, 1 for a turn, 2 for a slide away from it
//!         if it comes from a state that is `waste` levels old, and the body is clear:
//!             visit the state, on this level
//! ```
//!
//! A label also matches states that are a multiple of 3 levels older. That does no harm, since
//! every move from those has been tried.
//!
//! Finding where the body is clear costs more than all the rest, so it is done last, and only for
//! a shape that some move needs.

use crate::bit_set::{slide_down, slide_up};
use crate::robot::{Body, Shape};
use crate::search::detour::labels::Labels;

/// The labels that a step reads, and which way the start lies.
pub(super) struct Word {
    pub(super) flat: Labels,
    pub(super) upright: Labels,
    /// The flat states in the words to the left and to the right.
    pub(super) before: Labels,
    pub(super) after: Labels,
    /// The upright states in the neighbouring rows.
    pub(super) above: Labels,
    pub(super) below: Labels,
    /// The cells in the start's column or left of it, and those in it or right of it.
    pub(super) left: u32,
    pub(super) right: u32,
    /// Whether a slide down into this row, or up into it, is toward the start.
    pub(super) is_down_toward: bool,
    pub(super) is_up_toward: bool,
}

/// The states that a step visits, and the work that it leaves in its own word.
pub(super) struct Gain {
    pub(super) flat: u32,
    pub(super) upright: u32,
    /// A new state may turn to an unvisited one, on the next level.
    pub(super) may_turn: bool,
    /// A new flat state can slide to an unvisited one, on the level after that.
    pub(super) may_slide_away: bool,
}

impl Word {
    /// Finds the word's states of the current level, whose label is `now`. `fits` says where in
    /// the word a shape fits.
    #[inline(always)]
    pub(super) fn step(&self, now: Labels, body: &Body, fits: impl Fn(Shape) -> u32) -> Gain {
        let Self { flat, upright, left, right, .. } = *self;
        let (two_old, one_old) = (now.following(), now.following().following());
        let by = |toward: u32| now.only(toward).with(!toward, two_old);
        let either = |is_toward: bool| if is_toward { now } else { two_old };

        // Where moves land, if the body is clear.
        let slid_flat = flat.shifted_up(self.before).equal(by(left))
            | flat.shifted_down(self.after).equal(by(right));
        let slid_upright = self.above.equal(either(self.is_down_toward))
            | self.below.equal(either(self.is_up_toward));
        let (flat_open, upright_open) = (!flat.visited(), !upright.visited());
        let turned_flat = upright.equal(one_old) & flat_open;
        let turned_upright = flat.equal(one_old) & upright_open;

        // Where there is room to turn, the body fits both ways.
        let room = (turned_flat | turned_upright != 0).then(|| fits(body.circle));
        let known = room.unwrap_or(0);
        let fits = |shape| match room {
            Some(room) if shape == body.circle => room,
            _ => fits(shape),
        };

        let mut new_upright = (slid_upright & upright_open | turned_upright) & known;
        if slid_upright & upright_open & !known != 0 {
            new_upright |= slid_upright & upright_open & fits(body.upright);
        }

        let (mut new_flat, mut away) = (slid_flat & flat_open | turned_flat & known, 0);
        if new_flat != 0 {
            let open = flat_open & fits(body.flat);
            new_flat &= open;
            if new_flat & left != 0 {
                new_flat |= slide_up(new_flat, open & left);
            }
            if new_flat & right != 0 {
                new_flat |= slide_down(new_flat, open & right);
            }
            away = (new_flat << 1 | new_flat >> 1) & open & !new_flat;
        }

        let lone = new_flat & upright_open & !new_upright | new_upright & flat_open & !new_flat;
        Gain {
            flat: new_flat,
            upright: new_upright,
            may_turn: lone & room.unwrap_or(u32::MAX) != 0,
            may_slide_away: away != 0,
        }
    }
}
