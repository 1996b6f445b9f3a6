//! The dock, which is learnt by standing on it.
//!
//! A wall is anywhere in its cell, so the locator is off by some centimetres. But at one spot it is always
//! off in the same way. So home is where the locator *says* that the dock is, and the error cancels.

use crate::geometry::{Angle, Place, Point};
use crate::navigator::Target;
use crate::robot::Chassis;
use crate::zero::zeroed;

/// The locator settles for the first of these milliseconds, and its places are averaged until the second.
const SETTLING: u32 = 700;
const LESSON: u32 = 2_200;

/// The odometry carries the dock's place over so many millimetres, if there was no place on the dock.
const ON_THE_DOCK: i32 = 100;
const FARTHEST: i32 = 1_500;

/// The last straight is so many millimetres longer than the robot's radius, and must end within the second.
const APPROACH: i32 = 250;
const WITHIN: u16 = 15;

/// The locator's error changes along the last straight, and a robot that steered after it would arrive
/// askew. So there the dock is where about so many ticks have put it, in the mean.
const STEADYING: i32 = 4;

/// A change of more than this many millimetres is a correction, and counts at once.
const WANDER: i32 = 30;

zeroed! {
    #[derive(Copy)]
    struct Lesson {
        /// The dock, in the frame of the odometry.
        odometry: Place = Place::ORIGIN,
        /// The clock when it first had a place.
        since: Option<u32> = None,
        /// The first place that counts, and the sums of the ways from that to so many others.
        first: Place = Place::ORIGIN,
        sum: Point = Point::ORIGIN,
        turn: i32 = 0,
        count: i32 = 0,
    }
}

zeroed! {
    pub(super) struct Home {
        pub(super) place: Option<Place> = None,
        pub(super) is_tail_first: bool = false,
        is_learning: bool = false,
        /// The times that it has left the straight on this way home.
        pub(super) misses: u8 = 0,
        lesson: Lesson = Lesson::ZERO,
        /// While it docks, where the dock first was by the odometry, and [`STEADYING`] times the mean way from there.
        sighted: Option<(Point, Point)> = None,
    }
}

impl Home {
    pub(super) fn set(&mut self, place: Option<Place>) {
        (self.place, self.is_learning) = (place, false);
    }

    /// Begins to learn where the dock is on the map, given where it is by the `odometry`.
    pub(super) fn teach(&mut self, odometry: Place) {
        (self.lesson, self.is_learning) = (Lesson { odometry, ..Lesson::ZERO }, true);
    }

    /// A lesson cannot outlast the frame of its odometry.
    pub(super) fn end_lesson(&mut self) {
        self.is_learning = false;
    }

    pub(super) fn is_learning(&self) -> bool {
        self.is_learning
    }

    /// Takes the robot's `place` at this `odometry`.
    pub(super) fn learn(&mut self, now: u32, odometry: Place, place: Option<Place>) {
        let lesson = &mut self.lesson;
        let way = odometry.at.minus(lesson.odometry.at);
        self.is_learning &=
            way.is_within(if lesson.since.is_some() { ON_THE_DOCK } else { FARTHEST });
        let Some(place) = place.filter(|_| self.is_learning) else { return };
        let dock = place.carried(odometry, lesson.odometry);
        let lasted = now.wrapping_sub(*lesson.since.get_or_insert(now));
        let offset = dock.at.minus(lesson.first.at);
        if lasted < SETTLING || !offset.is_within(ON_THE_DOCK) {
            *lesson = Lesson {
                odometry: lesson.odometry,
                since: lesson.since,
                first: dock,
                ..Lesson::ZERO
            };
        } else {
            lesson.sum = lesson.sum.plus(offset);
            lesson.turn += (dock.angle - lesson.first.angle).steps();
        }
        lesson.count += 1;
        let Lesson { first, sum, turn, count, .. } = *lesson;
        let mean = |sum: i32| sum / count.max(1);
        let at = first.at.plus(Point::new(mean(sum.x), mean(sum.y)));
        self.place = Some(Place::new(at, first.angle + Angle::from_steps(mean(turn))));
        self.is_learning = lasted < LESSON && count < 1_000;
    }

    /// The `place` to steer by, which is steadier while the robot `is_docking` at home.
    pub(super) fn steady(&mut self, odometry: Place, place: Place, is_docking: bool) -> Place {
        let sighted = self.sighted.take();
        self.misses = (self.misses + u8::from(sighted.is_some() && !is_docking)).min(3);
        let is_near = |home: &Place| is_docking && home.at.minus(place.at).is_within(FARTHEST);
        let Some(home) = self.place.filter(is_near) else { return place };
        let dock = odometry.carried(place, home);
        let is_close = |&(first, _): &(Point, Point)| dock.at.minus(first).is_within(WANDER);
        let (first, sum) = sighted.filter(is_close).unwrap_or((dock.at, Point::ORIGIN));
        let mean = |sum: Point| Point::new(sum.x / STEADYING, sum.y / STEADYING);
        // The same error would make it miss again and again, so after each miss it trusts the wheels more.
        let (Point { x, y }, share) =
            (dock.at.minus(first).minus(mean(sum)), 1 << (2 * self.misses));
        let sum = sum.plus(Point::new(x / share, y / share));
        self.sighted = Some((first, sum));
        home.carried(Place { at: first.plus(mean(sum)), ..dock }, odometry)
    }

    pub(super) fn target(&self, chassis: &Chassis) -> Option<Target> {
        let Place { at, angle } = self.place?;
        let target =
            Target::dock(at, angle, (chassis.outline.radius + APPROACH) as u16).within(WITHIN);
        Some(if self.is_tail_first { target.tail_first() } else { target })
    }
}
