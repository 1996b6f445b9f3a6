//! The dock, which is learnt by standing on it.
//!
//! A wall is anywhere in its cell, so the locator is off by some centimetres. But at one spot it is always
//! off in the same way. So home is where the locator *says* that the dock is, and the error cancels.
//!
//! On the way in it is off in another way, so the robot may arrive beside the dock. Standing there, it
//! measures by how much. It then docks again, and from then on aims so much to the other side.

use core::task::Poll;

use crate::geometry::{Angle, Place, Point};
use crate::navigator::Target;
use crate::robot::Chassis;
use crate::zero::zeroed;

/// The locator settles for the first of these milliseconds, and its places are averaged until the second.
const SETTLING: u32 = 500;
const LESSON: u32 = 3_000;

/// The odometry carries the dock's place over so many millimetres, if there was no place on the dock.
const ON_THE_DOCK: i32 = 100;
const FARTHEST: i32 = 1_500;

/// The last straight is so many millimetres longer than the robot's radius, and must end within the second.
const APPROACH: i32 = 250;
const WITHIN: u16 = 15;

/// A robot that measures a miss of more than so many millimetres docks again, at most so many times. That
/// leaves room for the noise in the measure. After the last try it fails if the miss is over the third.
const GOOD_ENOUGH: i32 = 8;
const MOST_TRIES: u8 = 4;
const TOO_FAR: i32 = 20;

/// No error of the locator's explains an aim that is farther from the dock than so many millimetres.
const WIDEST_AIM: i32 = 50;

/// The locator's error changes fastest near the dock's wall. For so many millimetres the robot creeps at
/// so many mm/s, so that it can still stop in time. It can no longer make up for an error to the side.
const LAST_PART: i32 = 220;
const CREEP: i32 = 70;

/// A robot that steered after each place would arrive askew. So on the last straight the dock is where
/// about so many ticks have put it, in the mean.
const STEADYING: i32 = 4;

/// A change of more than this many millimetres is a correction, and counts at once.
const WANDER: i32 = 50;

zeroed! {
    /// Averages where a spot is on the map.
    #[derive(Copy)]
    struct Lesson {
        /// The spot, in the frame of the odometry.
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

impl Lesson {
    /// Takes one `spot`, and says whether it wants more.
    fn add(&mut self, now: u32, spot: Place) -> bool {
        let lasted = now.wrapping_sub(*self.since.get_or_insert(now));
        let offset = spot.at.minus(self.first.at);
        if lasted < SETTLING || !offset.is_within(ON_THE_DOCK) {
            (self.first, self.sum, self.turn, self.count) = (spot, Point::ORIGIN, 0, 0);
        } else {
            self.sum = self.sum.plus(offset);
            self.turn += (spot.angle - self.first.angle).steps();
        }
        self.count += 1;
        lasted < LESSON && self.count < 1_000
    }

    fn mean(&self) -> Place {
        let mean = |sum: i32| sum / self.count.max(1);
        let at = self.first.at.plus(Point::new(mean(self.sum.x), mean(self.sum.y)));
        Place::new(at, self.first.angle + Angle::from_steps(mean(self.turn)))
    }
}

/// What the lesson is about.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Subject {
    None,
    Dock,
    /// Where the robot has arrived.
    Arrival,
    KnownArrival,
}

/// What a robot that has come to the end of its last straight should do.
pub(super) enum Verdict {
    Stay,
    DockAgain,
    GiveUp,
}

zeroed! {
    pub(super) struct Home {
        pub(super) place: Option<Place> = None,
        pub(super) is_tail_first: bool = false,
        /// Whether the contacts or the bumper have said on this way home that the robot is there.
        pub(super) has_touched: bool = false,
        subject: Subject = Subject::None,
        /// The times that it has docked again on this way home.
        tries: u8 = 0,
        /// Where it heads for, in the dock's frame.
        aim: Point = Point::ORIGIN,
        lesson: Lesson = Lesson::ZERO,
        /// While it docks, where the dock first was by the odometry, and [`STEADYING`] times the mean way from there.
        sighted: Option<(Point, Point)> = None,
    }
}

impl Home {
    pub(super) fn set(&mut self, place: Option<Place>) {
        (self.place, self.subject, self.aim) = (place, Subject::None, Point::ORIGIN);
    }

    /// Begins to learn where the dock is on the map, given where it is by the `odometry`.
    pub(super) fn teach(&mut self, odometry: Place) {
        self.lesson = Lesson { odometry, ..Lesson::ZERO };
        (self.subject, self.aim) = (Subject::Dock, Point::ORIGIN);
    }

    /// A lesson cannot outlast the frame of its odometry.
    pub(super) fn end_lesson(&mut self) {
        self.subject = Subject::None;
    }

    /// Forgets the last way home.
    pub(super) fn leave(&mut self) {
        self.tries = 0;
        if !self.is_learning() {
            self.end_lesson();
        }
    }

    pub(super) fn is_learning(&self) -> bool {
        self.subject == Subject::Dock
    }

    /// Takes the robot's `place` at this `odometry`.
    pub(super) fn learn(&mut self, now: u32, odometry: Place, place: Option<Place>) {
        let lesson = &mut self.lesson;
        let reach = if lesson.since.is_some() { ON_THE_DOCK } else { FARTHEST };
        if !odometry.at.minus(lesson.odometry.at).is_within(reach) {
            self.subject = Subject::None;
        }
        let (Some(place), Subject::Dock | Subject::Arrival) = (place, self.subject) else { return };
        let wants_more = lesson.add(now, place.carried(odometry, lesson.odometry));
        if self.subject == Subject::Dock {
            self.place = Some(lesson.mean());
        }
        self.subject = match self.subject {
            subject if wants_more => subject,
            Subject::Arrival => Subject::KnownArrival,
            _ => Subject::None,
        };
    }

    /// Measures by how much a robot that stands at this `odometry` has missed the dock.
    pub(super) fn judge(&mut self, odometry: Place) -> Poll<Verdict> {
        if self.subject == Subject::None {
            (self.lesson, self.subject) = (Lesson { odometry, ..Lesson::ZERO }, Subject::Arrival);
        }
        let (Some(home), Subject::KnownArrival) = (self.place, self.subject) else {
            return Poll::Pending;
        };
        let miss = home.to_inner(self.lesson.mean().at);
        (self.subject, self.tries) = (Subject::None, self.tries + 1);
        Poll::Ready(if miss.is_within(GOOD_ENOUGH) {
            Verdict::Stay
        } else if self.tries <= MOST_TRIES {
            // Some of the miss is chance, which will not come again.
            let aim = self.aim.minus(Point::new(miss.x * 2 / 3, miss.y * 2 / 3));
            self.aim = if aim.is_within(WIDEST_AIM) { aim } else { Point::ORIGIN };
            Verdict::DockAgain
        } else if miss.is_within(TOO_FAR) {
            Verdict::Stay
        } else {
            Verdict::GiveUp
        })
    }

    /// The place to steer by. While the robot `is_docking` at home, that is steadier than its `place`,
    /// and the `chassis` is slowed for the last part.
    pub(super) fn steady(
        &mut self,
        chassis: &mut Chassis,
        odometry: Place,
        place: Place,
        is_docking: bool,
    ) -> Place {
        let sighted = self.sighted.take();
        let is_near = |home: &Place| is_docking && home.at.minus(place.at).is_within(FARTHEST);
        let Some(home) = self.place.filter(is_near) else { return place };
        let dock = odometry.carried(place, home);
        let is_close = |&(first, _): &(Point, Point)| dock.at.minus(first).is_within(WANDER);
        let (first, sum) = sighted.filter(is_close).unwrap_or((dock.at, Point::ORIGIN));
        let mean = |sum: Point| first.plus(Point::new(sum.x / STEADYING, sum.y / STEADYING));
        let mut change = dock.at.minus(mean(sum));
        if mean(sum).minus(odometry.at).is_within(LAST_PART) {
            chassis.speed = CREEP.max(2 * chassis.least_wheel).min(chassis.speed);
            let along = dock.angle.rotation();
            change = along.along(along.inverse().turn(change).x);
        }
        let sum = sum.plus(change);
        self.sighted = Some((first, sum));
        home.carried(Place { at: mean(sum), ..dock }, odometry)
    }

    pub(super) fn target(&self, chassis: &Chassis) -> Option<Target> {
        let (home, approach) = (self.place?, (chassis.outline.radius + APPROACH) as u16);
        let target = Target::dock(home.to_outer(self.aim), home.angle, approach).within(WITHIN);
        Some(if self.is_tail_first { target.tail_first() } else { target })
    }
}
