//! Why every order ends.
//!
//! There are two ways not to arrive. The robot may stay where it is, which a clock ends. Or it may
//! drive to and fro between ways that are all shut, which a distance ends.

use crate::geometry::Point;
use crate::robot::Chassis;
use crate::zero::zeroed;

/// The robot has got somewhere when it is this many millimetres from where it began to wait, or
/// this much nearer to its target than it has ever been.
const HEADWAY: i32 = 500;

/// Without getting nearer, it may drive this many times its longest route, and [`DETOUR`] more.
const ROUTES: i32 = 4;
const DETOUR: i32 = 20_000;

/// However little patience a chassis has, it waits this many milliseconds for the lidar's first
/// turn, and gets this many to plan, turn and make headway.
const TO_WAKE: u32 = 1_000;
const TO_GET_GOING: u32 = 30_000;

zeroed! {
    pub(crate) struct Patience {
        /// Where the robot last made headway, in the frame of the odometry.
        spot: Point = Point::ORIGIN,
        /// The milliseconds since then, and those of them in which it has waited.
        spent: u32 = 0,
        waited: u32 = 0,
        /// The milliseconds since the order was given.
        lasted: u32 = 0,
        /// Where the route led when it was first noted.
        goal: Point = Point::ORIGIN,
        /// The shortest and the longest that its route has been, or 0 before it has had one.
        shortest: i32 = 0,
        longest: i32 = 0,
        /// The distance that it has driven since its route was the shortest.
        astray: i32 = 0,
    }
}

impl Patience {
    /// Notes that the route to `goal` is `length` long. A goal that has been moved far enough, bit
    /// by bit, counts as a new one.
    pub(crate) fn note_route(&mut self, goal: Point, length: i32) {
        let is_new = self.longest == 0 || !goal.minus(self.goal).is_within(HEADWAY);
        if is_new || length < self.shortest - HEADWAY {
            (self.goal, self.shortest, self.astray) = (goal, length, 0);
        }
        self.longest = self.longest.max(length).max(1);
    }

    /// The milliseconds since the robot last made headway.
    pub(crate) fn since_headway(&self) -> u32 {
        self.spent
    }

    /// Whether the whole order has taken longer than the chassis would wait.
    pub(crate) fn has_lasted(&self, chassis: &Chassis) -> bool {
        self.lasted > chassis.patience
    }

    /// Lets `elapsed` milliseconds pass, and says whether it has run out.
    pub(crate) fn runs_out(
        &mut self,
        chassis: &Chassis,
        at: Point,
        elapsed: u32,
        is_waiting: bool,
    ) -> bool {
        if !at.minus(self.spot).is_within(HEADWAY) {
            (self.spot, self.spent, self.waited) = (at, 0, 0);
            self.astray = self.astray.saturating_add(HEADWAY);
        }
        self.lasted = self.lasted.saturating_add(elapsed);
        self.spent = self.spent.saturating_add(elapsed);
        self.waited = self.waited.saturating_add(if is_waiting { elapsed } else { 0 });
        self.waited > chassis.patience.max(TO_WAKE)
            || self.spent > chassis.patience.saturating_add(TO_GET_GOING)
            || self.astray > self.longest.saturating_mul(ROUTES).saturating_add(DETOUR)
    }
}
