//! How far around the robot the navigator keeps what it knows as exact points.

use crate::robot::Chassis;

/// A robot must know this many millimetres beyond its padded turning circle.
const LEAST_SIGHT: i32 = 100;

/// The milliseconds of a turn of the slowest lidar that is common.
const TURN: i32 = 200;

/// The room, in millimetres, beyond which more is no better.
pub(crate) const COMFORT: i32 = 200;

/// How far ahead on its path a robot at `speed` steers for.
pub(crate) fn look_ahead(speed: i32) -> i32 {
    500 + speed.abs() / 2
}

/// The distance from the axle within which all is kept that steering or the guard may meet.
pub(crate) fn horizon(chassis: &Chassis) -> i32 {
    horizon_at(chassis, chassis.speed, unscanned(chassis, chassis.speed))
}

/// The same for one tick, after which the robot is no faster than `speed`, with some distance to `spare`
/// beyond its stop.
pub(crate) fn horizon_at(chassis: &Chassis, speed: i32, spare: i32) -> i32 {
    let ahead = look_ahead(speed).max(stopping_distance(chassis, speed) + spare);
    let horizon = ahead + chassis.outline.radius + chassis.padding + COMFORT / 2;
    chassis
        .lidar
        .map_or(horizon, |lidar| horizon.min(i32::from(lidar.range) - chassis.outline.radius))
}

/// How far a robot at `speed` drives in a turn of its lidar. The outer rim of its horizon was beyond
/// that when the rays last passed, so nothing is known there.
pub(crate) fn unscanned(chassis: &Chassis, speed: i32) -> i32 {
    if chassis.lidar.is_some() { (speed.abs() * TURN) >> 10 } else { 0 }
}

/// The horizon that it takes to move at all.
pub(crate) fn least_horizon(chassis: &Chassis) -> i32 {
    chassis.outline.radius + chassis.padding + LEAST_SIGHT
}

/// How far the robot goes if it is last told to drive at `speed`.
pub(crate) fn stopping_distance(chassis: &Chassis, speed: i32) -> i32 {
    speed.abs() * (chassis.lag + chassis.longest_tick) / 1_000
        + speed * speed / (2 * chassis.acceleration).max(1)
}
