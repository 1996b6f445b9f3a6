//! From a way that has been chosen to what the wheels should do.

use crate::budget::Budget;
use crate::geometry::{Angle, Place, Point, root};
use crate::navigator::planner::Path;
use crate::navigator::safety::{Arc, CollisionChecker, Twist, Wheels};
use crate::navigator::status::{Cause, Status};
use crate::navigator::tick::STEERING;
use crate::robot::Chassis;

/// No arc is driven to a point that lies farther from straight ahead. The robot turns first.
const WIDEST_ARC: Angle = Angle::from_degrees(60);

/// The guard takes all things to stand still, so it cannot keep the robot from the path of someone who
/// walks beside it. Near such a one, the robot goes at no more than this many mm/s, and lets them get ahead.
/// It does so near a drop too, whose edge goes on beyond where it was felt.
const WARY: i32 = 250;

/// A turn on the spot is over when this many milliradians are left.
pub(crate) const TURNED: i32 = 20;

/// What the wheels should do and what to call that, or why they must stop.
pub(crate) type Wish = Result<(Twist, Status), Cause>;

pub(crate) const BRAKE: (Twist, Status) = (Twist::REST, Status::Driving);

/// The speed from which braking at a little under `rate` ends within `distance`. It serves for
/// spin too.
fn stopping_speed(chassis: &Chassis, rate: i32, distance: i32) -> i32 {
    let rate = rate.min(20_000) * 7 / 8;
    let delayed = rate * (chassis.lag + chassis.longest_tick / 2) / 1_000;
    root((delayed * delayed + 2 * rate * distance.clamp(0, 20_000)) as u32) as i32 - delayed
}

/// All that a tick knows when it chooses what the wheels should do.
pub(crate) struct Controller<'a> {
    pub(crate) chassis: &'a Chassis,
    pub(crate) wheels: &'a Wheels,
    pub(crate) checker: CollisionChecker<'a>,
}

/// A way to a point, and how good it is.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) arc: Arc,
    pub(crate) room: i32,
    pub(crate) cost: i32,
}

/// The path as the robot at `place` is to follow it, up to `stop` millimetres ahead.
pub(crate) struct Course<'a> {
    pub(crate) path: &'a Path,
    pub(crate) place: Place,
    pub(crate) stop: i32,
    /// How far short of the path's last corner the robot may stop.
    pub(crate) slack: i32,
}

impl<'a> Controller<'a> {
    pub(crate) fn budget(&self) -> &'a Budget {
        self.checker.budget
    }

    /// Whether this tick has no time for more steering.
    pub(crate) fn is_spent(&self) -> bool {
        self.budget().spent() > STEERING
    }

    /// The wish to drive `choice` as fast as its room and the end of the course allow, and no
    /// farther than `most`.
    pub(crate) fn along(&self, course: &Course<'_>, choice: &Choice, most: i32) -> Twist {
        let to_end =
            course.path.corners().last().map_or(0, |end| end.minus(course.place.at).length());
        let left = course.path.left().max(to_end) - course.slack;
        let distance =
            left.min(course.stop).min(most).min(choice.arc.way.abs() + choice.room.max(0) / 2);
        // Close to things, an error in the place or in the steering has less room to grow.
        let top = 250 + 10 * (choice.room - self.chassis.padding).max(0);
        self.drive(choice.arc, distance, top)
    }

    /// The wish to drive an arc at no more than `top`, and to stop after `distance`.
    pub(crate) fn drive(&self, Arc { way, turn, .. }: Arc, distance: i32, top: i32) -> Twist {
        let chassis = self.chassis;
        let creep = 20.max(chassis.least_wheel);
        let top = if self.checker.around.is_risky { top.min(WARY) } else { top };
        let speed = stopping_speed(chassis, chassis.acceleration, distance).min(top).max(creep);
        let twist = Twist { speed: way, spin: turn }.scaled(speed.min(chassis.speed), way.abs());
        Twist { spin: twist.spin.clamp(-100_000, 100_000), ..twist }
    }

    /// The wish to turn on the spot by `turn` milliradians, once the robot has braked.
    pub(crate) fn spin(&self, turn: i32) -> Twist {
        let chassis = self.chassis;
        let creep = 60.max(2_000 * (chassis.least_wheel + 1) / chassis.track.max(1));
        let spin = stopping_speed(chassis, chassis.spin_acceleration, turn.abs()).max(creep);
        // Wheels that cannot turn slowly would swing past, so they stop early and go on in pulses.
        let Twist { speed, spin: now } = self.wheels.prompt();
        let delay =
            chassis.lag + self.wheels.elapsed / 2 + self.wheels.prompt().braking_time(chassis) / 2;
        let must_brake =
            speed.abs() > 60 || spin == creep && now * turn.signum() * delay / 1_000 >= turn.abs();
        Twist { speed: 0, spin: if must_brake { 0 } else { turn.signum() * spin } }
    }

    /// Turns on the spot to face `bearing`, whichever way round is clear.
    pub(crate) fn face(&mut self, bearing: Angle) -> Wish {
        let turn = ways_round(bearing).find(|&turn| self.can_turn(turn)).ok_or(Cause::Blocked)?;
        Ok((self.spin(turn), Status::Turning))
    }

    /// The part of a `turn` on the spot that is clear.
    pub(crate) fn clear_turn(&mut self, turn: i32) -> i32 {
        if self.chassis.outline.is_round() || self.has_room() {
            return turn;
        }
        // One trajectory has too few places for more than a third of a turn.
        let (most, mut done) = (FULL_TURN / 3 + 1, 0);
        while done != turn {
            let piece = (turn - done).clamp(-most, most);
            let part =
                self.checker.clear_part(Arc { first_turn: done, way: 0, turn: piece }, piece);
            done += part;
            if part != piece {
                break;
            }
        }
        done
    }

    pub(crate) fn can_turn(&mut self, turn: i32) -> bool {
        self.clear_turn(turn) == turn
    }

    /// Whether a straight `way` is clear, after a `first_turn` that is not tested.
    pub(crate) fn is_clear(&mut self, first_turn: i32, way: i32) -> bool {
        self.checker.clear_part(Arc { first_turn, way, turn: 0 }, 1) == 1
    }

    /// Whether the robot has room to turn a whole circle.
    #[inline(never)]
    pub(crate) fn has_room(&mut self) -> bool {
        let enough = self.chassis.outline.radius + self.checker.margin + 20;
        self.checker.nearest(Point::ORIGIN, enough) >= enough
    }
}

/// In milliradians.
pub(crate) const FULL_TURN: i32 = 6_283;

/// The short turn to `bearing`, and then the long one.
pub(crate) fn ways_round(bearing: Angle) -> impl Iterator<Item = i32> {
    let short = bearing.milliradians();
    [short, short - short.signum() * FULL_TURN].into_iter()
}

/// The arc that ends on `point`, unless that lies too far aside.
pub(crate) fn arc_to(point: Point, gear: i32) -> Option<Arc> {
    let bearing = Angle::toward(Point::new(gear * point.x, gear * point.y));
    let (half, chord) = (bearing.milliradians(), point.length());
    // An arc is longer than its chord by about a sixth of the square of half its turn.
    let way = chord + ((chord * ((half * half * 3) >> 14)) >> 10);
    (bearing.is_within(WIDEST_ARC) && way > 0).then_some(Arc::new(gear * way, 2 * half))
}
