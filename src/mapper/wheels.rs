//! Learns by how much the wheels count too little, as they do when their size is given wrongly.
//!
//! Along a bare corridor there is nothing else to go by, and 3% of 20 m is more than a doorway forgives.

use crate::geometry::Point;
use crate::zero::zeroed;

/// It learns from steps of so many millimetres. A shorter one shows only noise.
const STEPS: core::ops::Range<i32> = 50..2_000;

/// A step that is off by more than so many millimetres and an eighth has slipped, and teaches nothing.
const SLIPPED: i32 = 40;

/// It begins as if the wheels had been right for the first of these millimetres, and remembers about the second.
const PRIOR: i32 = 3_000;
const MEMORY: i32 = 60_000;

zeroed! {
    pub(super) struct WheelScale {
        /// The millimetres that the wheels have counted, and those that the scans have added to them.
        rolled: i32 = 0,
        gained: i32 = 0,
    }
}

impl WheelScale {
    /// Takes a `step` by the wheels, and the `correction` that a scan has made to it.
    pub(super) fn learn(&mut self, step: Point, correction: Point) {
        let length = step.length();
        if STEPS.contains(&length) && correction.is_within(SLIPPED + length / 8) {
            self.rolled += length;
            self.gained += correction.dot(step) / length.max(1);
            if self.rolled > MEMORY {
                (self.rolled, self.gained) = (self.rolled / 2, self.gained / 2);
            }
        }
    }

    /// The correction that a `step` by the wheels is likely to need.
    pub(super) fn correction(&self, step: Point) -> Point {
        let part = |it: i32| it.clamp(-4_000, 4_000) * self.gained / (self.rolled + PRIOR).max(1);
        Point::new(part(step.x), part(step.y))
    }
}
