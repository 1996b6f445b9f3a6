//! Keeping to a line: pure pursuit of a point that is close ahead, which moves aside only as far as
//! the padding needs.

use super::controller::{BRAKE, Controller, TURNED, arc_to};
use crate::geometry::{Angle, Place, Point};
use crate::navigator::planner::Path;
use crate::navigator::safety::{Arc, Twist};
use crate::navigator::status::Status;

/// An arc is tested for at least this many millimetres, so that it shows where it leads.
pub(crate) const SHORTEST: i32 = 80;

/// The point may lie this many millimetres beside the line, away from what is nearest to it.
const OFFSETS: [i32; 5] = [0, 12, 28, 55, 100];

/// The robot keeps to the line wherever that has this many millimetres of room beyond the padding.
const ENOUGH: i32 = 2;

/// A swing needs this many, to pass the guard at speed.
const SPARE: i32 = 7;

/// The robot swings toward a point that is up to this far aside within so many millimetres, which
/// saves the time to stop first. For one that is farther behind, it turns on the spot.
const SHARPEST: Angle = Angle::from_degrees(140);
const SWING: i32 = 40;

/// Under this many mm/s the robot counts as starting or stopping.
pub(crate) const SLOW: i32 = 100;

/// It stops within this many millimetres of the last corner.
pub(crate) const THERE: i32 = 35;

/// It slows for a corner as if it had to turn within this many millimetres.
const TURNING_WAY: i32 = 260;

/// The work of looking at a point of the surroundings.
const POINT_WORK: i32 = 25;

impl Controller<'_> {
    /// Swings or turns toward a point that is too far aside for an arc, if there is room for that.
    pub(crate) fn turn_toward(
        &mut self,
        bearing: Angle,
        is_turning: bool,
    ) -> Option<(Twist, Status)> {
        let (swing, enough) =
            (Arc::new(SWING, bearing.milliradians()), self.chassis.padding + SPARE);
        if !is_turning
            && bearing.is_within(SHARPEST)
            && self.checker.room(swing, enough, enough).is_some()
        {
            return Some((self.drive(swing, i32::MAX, self.chassis.speed), Status::Driving));
        }
        if self.is_spent() { None } else { self.face(bearing).ok() }
    }

    /// Drives toward `point`, which is in the robot's frame, or as close beside it as has room.
    pub(crate) fn drive_toward(
        &mut self,
        path: &Path,
        point: Point,
        lead: i32,
    ) -> Option<(Twist, Status)> {
        let (chassis, bearing, distance) = (self.chassis, Angle::toward(point), point.length());
        let enough = chassis.padding + ENOUGH;
        let (toward, left) = (Place::new(Point::ORIGIN, bearing), distance + path.left());
        let way = distance.clamp(SHORTEST, SHORTEST.max(2 * lead)).min(left);
        let (aim, around) = (bearing.rotation().along(way), &*self.checker.around);
        self.budget().spend(POINT_WORK * around.len());
        let nearest = around.points().min_by_key(|point| point.minus(aim).square());
        let side = if nearest.is_some_and(|point| toward.to_inner(point).y > 0) { -1 } else { 1 };
        // A robot that starts rolls straight at first. If that is not clear, it turns before.
        let is_slow = self.wheels.prompt().speed.abs() < SLOW;
        let must_turn = is_slow && !self.is_clear(0, way.min(SHORTEST / 2));
        let (mut best, mut least) = (None, i32::MIN + 1);
        for offset in OFFSETS {
            if least > enough || self.is_spent() {
                break;
            }
            let point = toward.to_outer(Point::new(way, side * offset));
            let straight = Arc { first_turn: Angle::toward(point).milliradians(), way, turn: 0 };
            let Some(arc) = (if must_turn { Some(straight) } else { arc_to(point, 1) }) else {
                break;
            };
            if let Some(room) = self.checker.room(arc, least, enough) {
                (best, least) = (Some(arc), room + 3);
            }
        }
        let Some(arc) = best else { return (!is_slow).then_some(BRAKE) };
        if must_turn {
            let turn = arc.first_turn + arc.first_turn.signum() * 2 * TURNED;
            let may_turn = arc.first_turn.abs() > TURNED && !self.is_spent() && self.can_turn(turn);
            return may_turn.then(|| (self.spin(turn), Status::Turning));
        }
        // A corner counts as a stop that is as far beyond it as the robot would need from its speed.
        let mut stop = left - THERE / 2;
        for (way, turn) in path.bends() {
            let speed = (chassis.spin * TURNING_WAY / turn.abs().max(1)).min(chassis.speed);
            stop = stop.min(distance / 2 + way + speed * speed / (2 * chassis.acceleration).max(1));
        }
        Some((self.drive(arc, stop, chassis.speed), Status::Driving))
    }
}
