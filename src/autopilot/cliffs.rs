//! What keeps the robot from going over a drop, which only the cliff sensors at its front can find.
//!
//! It goes no faster than it can stop after one has fired, and keeps close to its trail when it backs up to find room.

use crate::board::Extent;
use crate::geometry::{Place, Point, root};
use crate::navigator::{Executor, UNDOCK};
use crate::robot::Chassis;

/// The room that says that the floor has no drops.
const NO_DROPS: u16 = u16::MAX;

/// Along its trail, it may back up by this many millimetres at a time.
const STEP: i32 = 150;

/// Its axle stays between the tracks of its wheels, and within this many millimetres of their middle. That is
/// less than a step, or the spot on which it stands would vouch for the next.
const BESIDE: i32 = 120;

/// The `chassis` with this tick's limits, for a robot that may roll on by `room` millimetres after a cliff sensor has fired.
pub(super) fn limit<B: Extent>(
    chassis: &Chassis,
    room: u16,
    navigator: &Executor<B>,
    odometry: Place,
) -> Chassis {
    if room == NO_DROPS {
        return *chassis;
    }
    let driver = &navigator.driver;
    // The floor between its wheels is sound whichever way it has turned.
    let blind = if driver.trail.has_begun() { chassis.track / 2 } else { UNDOCK };
    let mut known = (blind - i32::from(driver.trail.backed)).max(0);
    let is_on_the_trail = || {
        let behind = odometry.to_outer(Point::new(-STEP, 0));
        driver.trail.passes(Some(odometry.at), behind, (chassis.track / 2).min(BESIDE))
    };
    // To look for the trail takes time, and a robot that drives forward has no use for it.
    if driver.last_way() <= 1 && is_on_the_trail() {
        known = known.max(STEP);
    }
    let reverse = driver.steering.reversed.saturating_add(known).min(chassis.reverse);
    Chassis { speed: top_speed(chassis, room), reverse, ..*chassis }
}

/// The speed from which the robot stops within `room`, its lag and its longest tick included.
fn top_speed(chassis: &Chassis, room: u16) -> i32 {
    let room = if room == 0 { chassis.outline.ahead } else { i32::from(room).min(10_000) };
    let spare = chassis.acceleration * (chassis.lag + chassis.longest_tick) / 1_000;
    let speed = root((spare * spare + 2 * chassis.acceleration * room) as u32) as i32 - spare;
    speed.max(2 * chassis.least_wheel).max(20).min(chassis.speed)
}
