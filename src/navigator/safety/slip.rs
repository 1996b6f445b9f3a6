//! Whether the robot goes where its wheels say. Over a short stretch, the place and the odometry
//! must tell the same story.
//!
//! | The wheels | The place | Why |
//! |---|---|---|
//! | roll or turn | stays | The robot is held, and its wheels spin |
//! | roll | goes the other way | The lidar's zero is half a turn off |
//! | turn | turns the other way | The lidar is mirrored |

use super::wheels::Wheels;
use crate::geometry::Fix;
use crate::log::log;
use crate::navigator::status::Cause;
use crate::robot::Chassis;
use crate::zero::zeroed;

/// A stretch is this many millimetres, or this many milliradians. That is well above a place's noise.
const WAY: i32 = 150;
const TURN: i32 = 300;

/// The robot is held once its wheels have been driven in vain for this many milliseconds. They may
/// slip for three seconds on a sill, and it then needs a moment to show that it moves.
const HELD: i32 = 5_000;

/// What the place has made of a stretch.
#[derive(Clone, Copy, PartialEq)]
enum Story {
    Unfinished,
    Same,
    Stayed,
    Opposite,
    /// It is the second in a row, which no single correction of the place explains.
    OppositeAgain,
}

zeroed! {
    /// One kind of motion, counted in the direction in which the wheels are driven.
    struct Stretch {
        by_wheels: i32 = 0,
        by_place: i32 = 0,
        is_backward: bool = false,
        was_opposite: bool = false,
    }
}

impl Stretch {
    /// Adds a tick's steps at the `commanded` speed, to a stretch of some `length`.
    fn add(&mut self, commanded: i32, [wheels, place]: [i32; 2], length: i32) -> Story {
        self.is_backward = if commanded == 0 { self.is_backward } else { commanded < 0 };
        let sign = if self.is_backward { -1 } else { 1 };
        let add = |sum: i32, step: i32| (sum + sign * step.clamp(-9_999, 9_999)).min(99_999);
        let (wheels, place) = (add(self.by_wheels, wheels), add(self.by_place, place));
        // A stretch begins when the wheels do.
        let place = if wheels.abs() < length / 16 { 0 } else { place };
        let story = if wheels >= length && 2 * place >= wheels.min(3 * length) {
            Story::Same
        } else if wheels < -length || place.abs() > 2 * (wheels + length) {
            // Someone has moved the robot.
            self.restart();
            return Story::Unfinished;
        } else if 2 * wheels >= length && 2 * place <= -wheels {
            if self.was_opposite { Story::OppositeAgain } else { Story::Opposite }
        } else {
            (self.by_wheels, self.by_place) = (wheels, place);
            return if wheels >= 3 * length { Story::Stayed } else { Story::Unfinished };
        };
        self.restart();
        self.was_opposite = story != Story::Same;
        story
    }

    fn restart(&mut self) {
        (self.by_wheels, self.by_place) = (0, 0);
    }
}

zeroed! {
    pub(crate) struct Slip {
        way: Stretch = Stretch::ZERO,
        turn: Stretch = Stretch::ZERO,
        /// The milliseconds for which the wheels have been driven since the place last followed.
        in_vain: i32 = 0,
        /// Whether the robot has tried to get free since then.
        has_tried: bool = false,
    }
}

impl Slip {
    /// Holds the place against the odometry, from the `last` fix to the `next`.
    pub(super) fn check(
        &mut self,
        chassis: &Chassis,
        wheels: &Wheels,
        last: &Fix,
        next: &Fix,
    ) -> Result<(), Cause> {
        let pairs = [(last.odometry, next.odometry), (last.place, next.place)];
        let driven = wheels.after(chassis, 0);
        let way = self.way.add(driven.speed, pairs.map(|(from, to)| from.to_inner(to.at).x), WAY);
        let turns = pairs.map(|(from, to)| (to.angle - from.angle).milliradians());
        let turn = self.turn.add(driven.spin, turns, TURN);
        if way == Story::Same {
            // Wheels of unequal size turn the odometry while the robot goes straight.
            self.turn.restart();
        }
        if way == Story::Same || turn == Story::Same {
            (self.in_vain, self.has_tried) = (0, false);
        } else if !wheels.are_at_rest(chassis) {
            self.in_vain = (self.in_vain + wheels.elapsed).min(2 * HELD);
        }
        let cause = match (way, turn) {
            (Story::OppositeAgain, _) => Cause::LidarBackward,
            (_, Story::OppositeAgain) => Cause::LidarMirrored,
            (Story::Stayed, _) | (_, Story::Stayed) if self.in_vain > HELD => Cause::Stalled,
            _ => return Ok(()),
        };
        log!(warn, "the place does not follow the wheels: {}", cause);
        self.way.restart();
        self.turn.restart();
        self.in_vain = 0;
        Err(cause)
    }

    /// Whether the place has lately stayed or gone against the wheels, so that the robot had better creep.
    pub(crate) fn is_suspect(&self) -> bool {
        let Stretch { by_wheels, by_place, was_opposite, .. } = self.way;
        was_opposite || by_wheels >= WAY / 2 && 8 * by_place <= by_wheels
    }

    /// The gear in which a robot that is held may try to get free, unless it has had its try.
    pub(crate) fn take_try(&mut self) -> Option<i32> {
        let gear = if self.way.is_backward { 1 } else { -1 };
        (!core::mem::replace(&mut self.has_tried, true)).then_some(gear)
    }
}
