//! Why every order ends.
//!
//! There are two ways not to arrive. The robot may stay where it is, which a clock ends. Or it may
//! drive to and fro between ways that are all shut, which a distance ends.

use crate::board::Grid;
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

/// The clock stands still during so many searches after each headway, since each of them ends.
const FREE_SEARCHES: u8 = 2;

/// A locator that gets one slice in 50 ms searches at least this many cells within the default patience.
const SEARCHED: u32 = 25_000;

/// How many of `elapsed` milliseconds count against the patience of a robot that has no place. A locator
/// takes longer to search a larger map, and the order must not fail while it does.
pub(crate) fn while_lost(grid: &Grid<'_>, chassis: &Chassis, elapsed: u32) -> u32 {
    let cells = u32::from(grid.walls.rows) * u32::from(grid.walls.cols);
    if chassis.lidar.is_some() {
        (elapsed * SEARCHED).div_ceil(cells.max(SEARCHED))
    } else {
        elapsed
    }
}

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
        /// The searches that have ended since the last headway, whether one was under way at the last
        /// look, and whether this tick has spent its time on one that is free.
        searches: u8 = 0,
        was_searching: bool = false,
        is_paused: bool = false,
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

    /// Notes whether the planner `is_searching`, in a tick that has given it time.
    pub(crate) fn note_search(&mut self, is_searching: bool) {
        self.searches = self.searches.saturating_add((self.was_searching && !is_searching).into());
        self.was_searching = is_searching;
        self.is_paused = is_searching && self.searches < FREE_SEARCHES;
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
            (self.spot, self.spent, self.waited, self.searches) = (at, 0, 0, 0);
            self.astray = self.astray.saturating_add(HEADWAY);
        }
        let elapsed = if core::mem::take(&mut self.is_paused) { 0 } else { elapsed };
        self.lasted = self.lasted.saturating_add(elapsed);
        self.spent = self.spent.saturating_add(elapsed);
        self.waited = self.waited.saturating_add(if is_waiting { elapsed } else { 0 });
        self.waited > chassis.patience.max(TO_WAKE)
            || self.spent > chassis.patience.saturating_add(TO_GET_GOING)
            || self.astray > self.longest.saturating_mul(ROUTES).saturating_add(DETOUR)
    }
}
