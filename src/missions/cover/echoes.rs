//! What the lidar knows better than the cells do: where a wall is, and how wide a gap.

use super::floor::{Floor, WAY_BACK};
use crate::board::Extent;
use crate::geometry::{Angle, Place, Point, root};

/// A corner of an edge is moved once it is within this many millimetres of the robot. The lidar's
/// echoes there are dense enough, and the robot does not steer for it yet.
const SIGHT: i32 = 450;

/// It keeps this many millimetres more from an echo than from a cell, for the noise of the next turn.
const NOISE: i32 = 2;

/// It moves only where there is room this many millimetres before and after, since to swerve into
/// each notch of a ragged wall takes long and sweeps little.
const NOTCH: i32 = 20;

/// A gap is measured this many millimetres ahead, and leads to new floor if that is so this much farther.
const GAP_AHEAD: i32 = 200;
const BEYOND: i32 = 450;

/// The most that a pass over the echoes takes.
const PASS_WORK: i32 = 16_000;

impl<B: Extent> Floor<'_, B> {
    /// Moves the next corner of an edge to the padding from the real wall, which is on this `side`. So
    /// many of the path's last corners are `fresh`, and have not been moved.
    pub(super) fn hug(&mut self, robot: Point, side: i32, fresh: &mut u8) {
        let path = self.orders.path();
        *fresh = usize::from(*fresh).min(path.len().saturating_sub(1)) as u8;
        let index = path.len() - usize::from(*fresh);
        let Some(&[before, corner, after]) = path.get(index.wrapping_sub(1)..=index + 1) else {
            return;
        };
        if !corner.minus(robot).is_within(SIGHT) || !self.has_time_for(2 * PASS_WORK) {
            return;
        }
        *fresh -= 1;
        let place = Place::new(corner, Angle::toward(after.minus(before)));
        let moved = place.to_outer(Point::new(0, side * self.slack(place, side)));
        let outside_zones = |cell| self.grid.outside_zones(cell);
        if self.is_in_area(moved) && self.touches_only(moved, self.stand_off(), &outside_zones) {
            self.orders.path_mut().get_mut(index).into_iter().for_each(|corner| *corner = moved);
        }
    }

    /// How far a robot at `place` can move to this `side` before it is at its stand-off from an echo.
    /// If that is farther than the cell of a wall is deep, the edge is not what echoes, and it is 0.
    fn slack(&self, place: Place, side: i32) -> i32 {
        self.budget.spend(PASS_WORK);
        let (radius, inward) = (self.stand_off() + NOISE, place.angle.rotation().inverse());
        let deepest = self.grid.cell_size() * 3 / 2;
        let near = self.orders.echoes_from(place.at);
        let near = near.filter(|echo| echo.is_within(radius + deepest + NOTCH));
        let beside = near.map(|echo| inward.turn(echo)).filter(|it| it.y * side > 0);
        let slack = beside.filter_map(|Point { x, y }| {
            let x = (x.abs() - NOTCH).max(0);
            (x < radius).then(|| y.abs() - root((radius * radius - x * x) as u32) as i32)
        });
        slack.min().unwrap_or(0).max(-radius / 4)
    }

    /// The point just ahead on a tight path, if that leads to new floor and not back to old.
    pub(super) fn tight_spot(&self) -> Option<Point> {
        let point = self.orders.ahead_on_a_tight_path(GAP_AHEAD)?;
        let beyond = self.orders.ahead_on_a_tight_path(GAP_AHEAD + BEYOND).or(self
            .orders
            .path()
            .last()
            .copied())?;
        self.is_unswept(beyond).then_some(point)
    }

    /// The middle of the gap there, if it is too narrow to come back through.
    pub(super) fn neck_ahead(&self) -> Option<Point> {
        let point = self.tight_spot()?;
        self.budget.spend(2 * PASS_WORK);
        let least = 2 * (self.chassis.outline.half_width() + self.chassis.padding) + WAY_BACK;
        let near = || self.orders.echoes_from(point).filter(|echo| echo.is_within(least));
        let one = near().min_by_key(|echo| echo.square())?;
        let opposite =
            near().filter(|echo| echo.x * one.x + echo.y * one.y < -(one.square() as i32) / 2);
        let other = opposite.min_by_key(|echo| echo.square())?;
        let middle = Point::new((one.x + other.x) / 2, (one.y + other.y) / 2);
        one.minus(other).is_within(least).then(|| point.plus(middle))
    }
}
