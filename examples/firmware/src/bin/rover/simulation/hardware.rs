//! All that the robot needs of its hardware.

use glam::Vec2;
use pivot_planner::Point;

use super::{SEEN, TICK, with_world};

/// Where the middle of the axle is on the map, in millimetres, and a unit vector along the nose.
pub fn pose() -> (Vec2, Vec2) {
    with_world(|world| (world.at, world.facing))
}

/// Asks for a speed of each wheel, in millimetres a second.
pub fn set_wheels(left: f32, right: f32) {
    with_world(|world| world.wanted = [left, right]);
}

pub fn is_moving() -> bool {
    with_world(|world| world.speeds != [0.0; 2])
}

/// Waits for the next pass of the control loop.
pub async fn tick() {
    TICK.wait().await;
}

/// Waits for the next point on the map at which the range sensor meets something.
pub async fn obstacle() -> Point {
    SEEN.receive().await
}
