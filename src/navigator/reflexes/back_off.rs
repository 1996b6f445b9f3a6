//! Backing off, from what the robot has touched or from what holds it.

use crate::navigator::control::{Controller, NUDGE_SPEED};
use crate::navigator::safety::{Arc, Twist};
use crate::zero::zeroed;

/// It ends this many millimetres short of where it was when that began, however far it rolled on.
const DISTANCE: i32 = 75;

/// A robot that is at its padding from a wall must bend away from that, by so many milliradians in all.
const TURNS: [i32; 3] = [0, 300, -300];

/// No robot brakes over more millimetres than this for what it has touched.
const LONGEST: i32 = 2_000;

zeroed! {
    pub(crate) struct BackOff {
        /// 1 forward and -1 backward, or 0 while it does not back off.
        pub(crate) gear: i8 = 0,
        left: i16 = 0,
    }
}

impl BackOff {
    pub(crate) fn begin(&mut self, gear: i32) {
        if gear != 0 && gear != self.gear.into() {
            (self.gear, self.left) = (gear as i8, DISTANCE as i16);
        }
    }

    pub(crate) fn end(&mut self) {
        self.gear = 0;
    }

    /// Counts the `way` that the robot has driven forward.
    pub(crate) fn tick(&mut self, way: i32) {
        self.left = (i32::from(self.left) - i32::from(self.gear) * way).clamp(0, LONGEST) as i16;
        if self.left == 0 {
            self.end();
        }
    }

    /// What the wheels should do. The robot `may_reverse` by so many millimetres.
    pub(crate) fn wish(&mut self, controller: &mut Controller<'_>, may_reverse: i32) -> Twist {
        let (gear, left) = (i32::from(self.gear), i32::from(self.left));
        let length = if gear < 0 { left.min(may_reverse) } else { left };
        for turn in TURNS {
            let arc = Arc::new(gear * length, turn);
            let clear = controller.checker.clear_part(arc, length);
            if clear > 5 {
                return controller.drive(arc, clear, NUDGE_SPEED);
            }
        }
        self.end();
        Twist::REST
    }
}
