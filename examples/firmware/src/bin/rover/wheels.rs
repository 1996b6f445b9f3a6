//! Two driven wheels, steered along straight lines. Lengths are millimetres and angles radians,
//! counter-clockwise.

use core::f32::consts::FRAC_PI_4;

use glam::Vec2;
use pivot_planner::{Heading, Point};

use crate::hardware;

/// Speeds, in millimetres a second.
pub const CRUISE: f32 = 260.0;
pub const CREEP: f32 = 60.0;
const FASTEST_SPIN: f32 = 150.0;

const BETWEEN_WHEELS: f32 = 290.0;
/// It corrects an error at this many times its size a second.
const GAIN: f32 = 3.0;
/// It steers for the point on its line that is this far ahead.
const LOOK_AHEAD: f32 = 150.0;

/// Errors that are too small to correct.
const NEAR_ENOUGH: f32 = 5.0;
const STRAIGHT_ENOUGH: f32 = 0.02;
/// The farthest that it may be from where it should be. It must be less than the padding.
const TOLERANCE: f32 = 20.0;

/// A turn on the spot and then a straight line, driven a tick at a time.
pub struct Track {
    from: Vec2,
    way: Vec2,
    length: f32,
    /// 1 for nose first, and -1 for tail first.
    gear: f32,
    has_turned: bool,
}

impl Track {
    pub fn new(from: Point, to: Point, backward: bool) -> Self {
        let (way, length) = (vector(to) - vector(from)).normalize_and_length();
        let gear = if backward { -1.0 } else { 1.0 };
        Self { from: vector(from), way, length, gear, has_turned: false }
    }

    /// The millimetres behind it: 0 until it has turned.
    pub fn driven(&self) -> u32 {
        if self.has_turned { self.place().x as u32 } else { 0 }
    }

    pub fn is_done(&self) -> bool {
        self.place().x > self.length - NEAR_ENOUGH
    }

    pub fn is_lost(&self) -> bool {
        self.place().y.abs() > TOLERANCE
    }

    /// Drives for one tick, at up to `speed`. Below 0, it goes back toward the start.
    pub async fn advance(&mut self, speed: f32) {
        if !self.has_turned {
            self.has_turned = !spin_toward(self.way * self.gear).await;
            return;
        }
        let place = self.place();
        let aim = self.way.rotate(Vec2::new(LOOK_AHEAD, -place.y * speed.signum()));
        let speed = speed.min(GAIN * (self.length - place.x));
        set_speeds(speed * self.gear, angle_to(aim * self.gear)).await;
    }

    /// The axle's place: `x` along the line, and `y` to its left.
    fn place(&self) -> Vec2 {
        let offset = hardware::pose().0 - self.from;
        Vec2::new(self.way.dot(offset), self.way.perp_dot(offset))
    }
}

/// Where the axle is, and the heading that is nearest to the robot's angle.
pub fn nearest_heading() -> (Point, Heading) {
    let (at, facing) = hardware::pose();
    let is_nearest = |&heading: &Heading| way_of(heading).dot(facing) > 0.7;
    let heading = Heading::ALL.into_iter().find(is_nearest).unwrap_or(Heading::East);
    (Point::new(at.x as i32, at.y as i32), heading)
}

/// Creeps to `target`. Unless that is ahead it goes tail first, so that its long end swings toward
/// the free floor.
pub async fn hop_to(target: Point) {
    let (here, _) = nearest_heading();
    let offset = vector(target) - vector(here);
    if offset.length() > TOLERANCE - NEAR_ENOUGH {
        let mut track = Track::new(here, target, angle_to(offset).abs() > FRAC_PI_4);
        while !track.is_done() && !track.is_lost() {
            track.advance(CREEP).await;
        }
        stop().await;
    }
}

pub async fn turn_to(heading: Heading) {
    while spin_toward(way_of(heading)).await {}
    stop().await;
}

/// Brakes, and waits until the robot stands still.
pub async fn stop() {
    hardware::set_wheels(0.0, 0.0);
    while hardware::is_moving() {
        hardware::tick().await;
    }
}

/// Turns on the spot for one tick, and says if there was an angle left to turn.
async fn spin_toward(way: Vec2) -> bool {
    let error = angle_to(way);
    set_speeds(0.0, error).await;
    error.abs() > STRAIGHT_ENOUGH
}

async fn set_speeds(forward: f32, angle_error: f32) {
    let spin = (GAIN * angle_error * BETWEEN_WHEELS / 2.0).clamp(-FASTEST_SPIN, FASTEST_SPIN);
    hardware::set_wheels(forward - spin, forward + spin);
    hardware::tick().await;
}

fn angle_to(way: Vec2) -> f32 {
    let (_, facing) = hardware::pose();
    Vec2::new(facing.dot(way), facing.perp_dot(way)).to_angle()
}

fn vector(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

fn way_of(heading: Heading) -> Vec2 {
    match heading {
        Heading::North => Vec2::Y,
        Heading::East => Vec2::X,
        Heading::South => Vec2::NEG_Y,
        Heading::West => Vec2::NEG_X,
    }
}
