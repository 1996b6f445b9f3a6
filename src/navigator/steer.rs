//! Following the route: pure pursuit, with a choice of points to pursue.

use super::path::Route;
use super::surroundings::Surroundings;
use super::trail::Trail;
use super::wheels::{Twist, Wheels};
use crate::geometry::{Angle, Place, Point};
use crate::robot::Chassis;

/// The room, in millimetres, beyond which more is no better.
const COMFORT: i32 = 200;

/// Steering keeps this much more room than the guard asks for, so that the guard seldom refuses.
const SPARE: i32 = 4;

/// No arc is driven to a point that lies farther from straight ahead. The robot turns first.
const WIDEST_ARC: Angle = Angle::from_degrees(60);

/// The points that are tried lie at these tenths of the look-ahead, each with what it costs to
/// look less far.
const TENTHS: [(i32, i32); 3] = [(10, 0), (6, 35), (3, 90)];

/// They also lie this many millimetres to the left of the route.
const OFFSETS: [i32; 7] = [0, 50, -50, 110, -110, 200, -200];

fn look_ahead(speed: i32) -> i32 {
    500 + speed.abs() / 2
}

/// The distance from the axle within which all is kept that steering or the guard may meet.
pub(super) fn horizon(chassis: &Chassis) -> i32 {
    let ahead = look_ahead(chassis.speed).max(stopping_distance(chassis, chassis.speed));
    let horizon = ahead + chassis.outline.radius + chassis.padding + COMFORT / 2;
    chassis
        .lidar
        .map_or(horizon, |lidar| horizon.min(i32::from(lidar.range) - chassis.outline.radius))
}

/// How far the robot goes if it is last told to drive at `speed`.
pub(super) fn stopping_distance(chassis: &Chassis, speed: i32) -> i32 {
    speed.abs() * (chassis.lag + chassis.longest_tick) / 1_000
        + speed * speed / (2 * chassis.acceleration)
}

/// The speed from which braking at a little under `rate` ends within `distance`. It serves for
/// spin too.
fn stopping_speed(chassis: &Chassis, rate: i32, distance: i32) -> i32 {
    let rate = rate.min(20_000) * 7 / 8;
    let delayed = rate * (chassis.lag + chassis.longest_tick / 2) / 1_000;
    ((delayed * delayed + 2 * rate * distance.clamp(0, 20_000)) as u32).isqrt() as i32 - delayed
}

/// A way to a point, and how good it is.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// The axle moves this many millimetres, and the robot turns this many milliradians.
    pub(super) way: i32,
    pub(super) turn: i32,
    room: i32,
    pub(super) cost: i32,
}

/// All that a tick knows when it chooses what the wheels should do.
pub(super) struct Helm<'a> {
    pub(super) chassis: &'a Chassis,
    pub(super) wheels: &'a Wheels,
    pub(super) around: &'a Surroundings,
}

/// The route as the robot at `place` is to follow it, up to `stop` millimetres ahead.
pub(super) struct Course<'a> {
    pub(super) route: &'a Route,
    pub(super) place: Place,
    pub(super) stop: i32,
    /// How far short of the route's last corner the robot may stop.
    pub(super) slack: i32,
}

impl Course<'_> {
    /// The point `distance` ahead and `offset` to the left, in the robot's frame. The route's end
    /// has nothing beside it.
    pub(super) fn point(&self, distance: i32, offset: i32) -> Option<Point> {
        let on_map = match self.route.ahead(distance) {
            Some(ahead) => ahead.to_outer(Point::new(0, offset)),
            None => *self.route.corners().last().filter(|_| offset == 0)?,
        };
        Some(self.place.to_inner(on_map))
    }
}

impl Helm<'_> {
    pub(super) fn margin(&self) -> i32 {
        self.chassis.padding + SPARE
    }

    pub(super) fn trail(&self, way: i32, turn: i32) -> Trail {
        Trail::new(&self.chassis.outline, 0).arc(way, turn)
    }

    /// The part of `amount` that is clear along an arc.
    pub(super) fn clear_part(&self, way: i32, turn: i32, amount: i32) -> i32 {
        self.around.clear_part(&self.chassis.outline, &self.trail(way, turn), self.margin(), amount)
    }

    /// The best arc along the course, forward if `gear` is 1 and backward if it is -1.
    pub(super) fn best_arc(&self, course: &Course<'_>, gear: i32) -> Option<Choice> {
        self.best(course, |point| {
            let (way, turn) = arc_to(point, gear)?;
            Some((way, turn, self.trail(way, turn)))
        })
    }

    /// The best turn on the spot, by at most `left` or `right` milliradians, after which a straight
    /// along the course is clear.
    pub(super) fn best_turn(&self, course: &Course<'_>, left: i32, right: i32) -> Option<Choice> {
        self.best(course, |point| {
            let turn =
                ways_round(Angle::toward(point)).find(|turn| (-right..=left).contains(turn))?;
            let way = point.length();
            Some((way, turn, Trail::new(&self.chassis.outline, turn).arc(way, 0)))
        })
    }

    /// The cheapest of the ways that `way_to` gives to the points on and beside the course.
    fn best(
        &self,
        course: &Course<'_>,
        way_to: impl Fn(Point) -> Option<(i32, i32, Trail)>,
    ) -> Option<Choice> {
        let (outline, speed) = (&self.chassis.outline, self.wheels.prompt().speed);
        let known = self.around.horizon - outline.radius - self.margin();
        let look_ahead = look_ahead(speed).min(known);
        let mut best: Option<Choice> = None;
        for (tenths, shortness) in TENTHS {
            for offset in OFFSETS {
                let cost = shortness + offset.abs() / 8;
                let to_beat = best.map_or(i32::MAX / 1_000, |best| best.cost) - cost;
                let point = course.point(look_ahead * tenths / 10, offset).filter(|_| to_beat > 0);
                let Some((way, turn, trail)) =
                    point.filter(|p| p.is_within(4_000)).and_then(&way_to)
                else {
                    continue;
                };
                // Each millimetre of room is worth more than the last one that was lost.
                let least = COMFORT - ((to_beat * COMFORT) as u32).isqrt() as i32;
                let room = self.around.sweep(outline, &trail, self.margin(), (least, COMFORT)).room;
                if room >= least {
                    let cost = cost + (COMFORT - room).pow(2) / COMFORT;
                    best = Some(Choice { way, turn, room, cost });
                }
            }
        }
        best
    }

    /// The wish to drive `choice` as fast as its room and the end of the course allow.
    pub(super) fn along(&self, course: &Course<'_>, choice: Choice) -> Twist {
        let to_end =
            course.route.corners().last().map_or(0, |end| end.minus(course.place.at).length());
        let left = course.route.left().max(to_end) - course.slack;
        let distance = left.min(course.stop).min(choice.way.abs() + choice.room.max(0) / 2);
        // Close to things, an error in the place or in the steering has less room to grow.
        let top = 250 + 10 * (choice.room - self.chassis.padding).max(0);
        self.drive(choice.way, choice.turn, distance, top)
    }

    /// The wish to drive an arc at no more than `top`, and to stop after `distance`.
    pub(super) fn drive(&self, way: i32, turn: i32, distance: i32, top: i32) -> Twist {
        let chassis = self.chassis;
        let creep = 20.max(chassis.least_wheel);
        let speed = stopping_speed(chassis, chassis.acceleration, distance).min(top).max(creep);
        let twist = Twist { speed: way, spin: turn }.scaled(speed.min(chassis.speed), way.abs());
        Twist { spin: twist.spin.clamp(-100_000, 100_000), ..twist }
    }

    /// The wish to turn on the spot by `turn` milliradians, once the robot has braked.
    pub(super) fn spin(&self, turn: i32) -> Twist {
        let chassis = self.chassis;
        let creep = 60.max(2_000 * (chassis.least_wheel + 1) / chassis.track);
        let spin = stopping_speed(chassis, chassis.spin_acceleration, turn.abs()).max(creep);
        let is_rolling = self.wheels.prompt().speed.abs() > 60;
        Twist { speed: 0, spin: if is_rolling { 0 } else { turn.signum() * spin } }
    }
}

/// In milliradians.
pub(super) const FULL_TURN: i32 = 6_283;

/// The short turn to `bearing`, and then the long one.
pub(super) fn ways_round(bearing: Angle) -> impl Iterator<Item = i32> {
    let short = bearing.milliradians();
    [short, short - short.signum() * FULL_TURN].into_iter()
}

/// The way and the turn of the arc that ends on `point`, unless that lies too far aside.
pub(super) fn arc_to(point: Point, gear: i32) -> Option<(i32, i32)> {
    let bearing = Angle::toward(Point::new(gear * point.x, gear * point.y));
    let half = bearing.milliradians();
    // An arc is longer than its chord by about a sixth of the square of half its turn.
    let way = point.length() + point.length() * (half * half / 5_500) / 1_000;
    (bearing.is_within(WIDEST_ARC) && way > 0).then_some((gear * way, 2 * half))
}
