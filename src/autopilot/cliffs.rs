//! What keeps the robot from going over a drop, which only the cliff sensors at its front can find.
//!
//! It goes no faster than it can stop after one has fired, and backs up only over floor that has borne it.

use crate::board::Extent;
use crate::geometry::{Place, Point, root};
use crate::navigator::{Executor, UNDOCK};
use crate::robot::Chassis;
use crate::zero::zeroed;

/// The room that says that the floor has no drops.
const NO_DROPS: u16 = u16::MAX;

/// Along its trail, it may back up by this many millimetres at a time.
const STEP: i32 = 150;

/// Its axle stays between the tracks of its wheels, and within this many millimetres of their middle. That is
/// less than a step, or the spot on which it stands would vouch for the next.
const BESIDE: i32 = 120;

zeroed! {
    pub(super) struct Cliffs {
        /// The millimetres that the robot may roll on after a cliff sensor has fired, or 0 for the default.
        pub(super) room: u16 = 0,
        /// How far it has backed up and not driven forward again. A new order does not earn that back.
        backed: u16 = 0,
    }
}

impl Cliffs {
    /// The `chassis` with the limits for this tick.
    pub(super) fn limit<B: Extent>(
        &mut self,
        chassis: &Chassis,
        navigator: &Executor<B>,
        odometry: Place,
    ) -> Chassis {
        if self.room == NO_DROPS {
            return *chassis;
        }
        let driver = &navigator.driver;
        let way = driver.last_way();
        self.backed = (i32::from(self.backed) - way).clamp(0, u16::MAX.into()) as u16;
        // The floor between its wheels is sound whichever way it has turned.
        let blind = if driver.trail.has_begun() { chassis.track / 2 } else { UNDOCK };
        let mut known = (blind - i32::from(self.backed)).max(0);
        let is_on_the_trail = || {
            let behind = odometry.to_outer(Point::new(-STEP, 0));
            driver.trail.passes(Some(odometry.at), behind, (chassis.track / 2).min(BESIDE))
        };
        // To look for the trail takes time, and a robot that drives forward has no use for it.
        if way <= 1 && is_on_the_trail() {
            known = known.max(STEP);
        }
        let reverse = driver.steering.reversed.saturating_add(known).min(chassis.reverse);
        Chassis { speed: self.top_speed(chassis), reverse, ..*chassis }
    }

    /// The speed from which the robot stops within its room, its lag and its longest tick included.
    fn top_speed(&self, chassis: &Chassis) -> i32 {
        let room =
            if self.room == 0 { chassis.outline.ahead } else { i32::from(self.room).min(10_000) };
        let spare = chassis.acceleration * (chassis.lag + chassis.longest_tick) / 1_000;
        let speed = root((spare * spare + 2 * chassis.acceleration * room) as u32) as i32 - spare;
        speed.max(2 * chassis.least_wheel).max(20).min(chassis.speed)
    }
}
