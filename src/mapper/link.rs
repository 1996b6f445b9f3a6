//! An edge of the pose graph.
//!
//! A link is a pin through two keyframes, with a spring along each of two axes and one against a turn.
//! That is the 3x3 weights of a fit in 16 bytes, so a corridor says nothing about its length.

use crate::geometry::{Angle, Place, Point, root};
use crate::scan::Stiffness;
use crate::zero::zeroed;

/// A pin is no farther than this many millimetres from the keyframe that has the link.
const FARTHEST: i32 = 8_000;

zeroed! {
    #[derive(Copy)]
    pub(super) struct Link {
        /// One more than the index of the older keyframe, or 0 if there is no link.
        older: u16 = 0,
        /// The pin in the frame of the newer keyframe, and in that of the older.
        pins: [[i16; 2]; 2] = [[0; 2]; 2],
        /// From the older one's angle to the newer one's.
        turn: Angle = Angle::ZERO,
        /// The first spring's direction in the newer one's frame, in 256ths of a turn.
        axis: u8 = 0,
        /// An eighth of the root of each spring's weight.
        firmness: [u8; 3] = [0; 3],
    }
}

/// How a link pulls its newer keyframe, on the map.
pub(super) struct Strain {
    pub(super) pin: Point,
    /// The way to where the older keyframe has the pin.
    pub(super) offset: Point,
    pub(super) turn: Angle,
    /// Along the springs, and as long as they are firm.
    pub(super) normals: [Point; 2],
    pub(super) against_turn: i32,
}

impl Link {
    /// The link of a keyframe whose scan fits at `newer`, to the one with this `index` at `older`.
    pub(super) fn new(newer: Place, (index, older): (usize, Place), stiffness: &Stiffness) -> Self {
        let Point { x, y } = stiffness.centre;
        let pin = Point::new(x.clamp(-FARTHEST, FARTHEST), y.clamp(-FARTHEST, FARTHEST));
        let theirs = older.to_inner(newer.to_outer(pin));
        Self {
            pins: [pin, theirs].map(|Point { x, y }| [x as i16, y as i16]),
            turn: newer.angle - older.angle,
            axis: ((stiffness.axis.steps() + 128) >> 8) as u8,
            firmness: stiffness.weights.map(|it| (root(it.max(0) as u32) / 8).min(255) as u8),
            ..Self::slack(index)
        }
    }

    /// A link that only says which keyframe is near.
    pub(super) const fn slack(index: usize) -> Self {
        Self { older: index as u16 + 1, ..Self::ZERO }
    }

    #[inline(always)]
    pub(super) fn older(&self) -> Option<usize> {
        usize::from(self.older).checked_sub(1)
    }

    pub(super) fn strain(&self, newer: Place, older: Place) -> Strain {
        let pin = |place: Place, [x, y]: [i16; 2]| {
            place.at.plus(place.angle.rotation().turn(Point::new(x.into(), y.into())))
        };
        let ([mine, theirs], [u, v, turn]) = (self.pins, self.firmness.map(i32::from));
        let (mine, theirs) = (pin(newer, mine), pin(older, theirs));
        let axis = (newer.angle + Angle::from_steps(i32::from(self.axis) << 8)).rotation();
        Strain {
            pin: mine,
            offset: theirs.minus(mine),
            turn: older.angle + self.turn - newer.angle,
            normals: [axis.along(u), axis.turn(Point::new(0, v))],
            against_turn: turn,
        }
    }
}
