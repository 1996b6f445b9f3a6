//! The way by which the robot has come, which is floor that it knows without seeing it.

use heapless::Deque;

use crate::geometry::{Angle, Place, Point};
use crate::zero::zeroed;

/// It has so many crumbs, this many millimetres apart. After a bend they lie as close as the second.
pub(crate) const CRUMBS: usize = 16;
const SPACING: i32 = 400;
const BEND: Angle = Angle::from_degrees(20);

/// A point is on a crumb, or on the trail, within this many millimetres.
pub(crate) const ON_IT: i32 = 60;

zeroed! {
    pub(crate) struct Trail {
        /// The low 16 bits of the odometry. The newest is last, and the robot had this `angle` there.
        crumbs: Deque<(i16, i16), CRUMBS> = Deque::new(),
        angle: Angle = Angle::ZERO,
        /// How far the robot has backed up and not driven forward again. A new order does not earn that back.
        pub(crate) backed: u16 = 0,
    }
}

impl Trail {
    pub(crate) fn clear(&mut self) {
        self.crumbs.clear();
        self.backed = 0;
    }

    /// Counts the `way` that the robot has driven forward.
    pub(crate) fn count(&mut self, way: i32) {
        self.backed = (i32::from(self.backed) - way).clamp(0, u16::MAX.into()) as u16;
    }

    /// Drops a crumb at `odometry`, if one is due.
    pub(crate) fn extend(&mut self, odometry: Place) {
        let spacing = if (odometry.angle - self.angle).is_within(BEND) { SPACING } else { ON_IT };
        if !self.back_from(odometry.at).next().is_some_and(|crumb| crumb.is_within(spacing)) {
            if self.crumbs.is_full() {
                self.crumbs.pop_front();
            }
            _ = self.crumbs.push_back((odometry.at.x as i16, odometry.at.y as i16));
            self.angle = odometry.angle;
        }
    }

    /// Picks up the newest crumbs, if the robot is `at` them.
    pub(crate) fn pick_up(&mut self, at: Point) {
        while self.back_from(at).next().is_some_and(|crumb| crumb.is_within(ON_IT)) {
            self.crumbs.pop_back();
        }
    }

    /// The way from `origin` to each crumb, newest first.
    pub(crate) fn back_from(&self, origin: Point) -> impl Iterator<Item = Point> {
        let offset = move |low: i16, from: i32| i32::from(low.wrapping_sub(from as i16));
        self.crumbs
            .iter()
            .rev()
            .map(move |&(x, y)| Point::new(offset(x, origin.x), offset(y, origin.y)))
    }

    /// Whether the robot has left the spot on which it woke or was put down.
    pub(crate) fn has_begun(&self) -> bool {
        self.crumbs.len() > 1
    }

    /// Whether `point` is `within` so many millimetres of the straight between two crumbs, or of that
    /// from the newest to the `robot`.
    pub(crate) fn passes(&self, robot: Option<Point>, point: Point, within: i32) -> bool {
        let mut last = robot.map(|robot| robot.minus(point));
        self.back_from(point).any(|to| {
            let Some(from) = last.replace(to) else { return false };
            from.is_within(2 * SPACING) && to.is_within(2 * SPACING) && {
                let way = to.minus(from);
                let is_between = from.x * to.x + from.y * to.y <= within * within;
                is_between && from.cross(to).abs() <= within * way.rough_length() as i32
            }
        })
    }
}
