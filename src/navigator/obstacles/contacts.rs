//! What a bumper or a cliff sensor has found.

use heapless::Vec;

use crate::geometry::{Fix, Place, Point};
use crate::navigator::status::Sensor;
use crate::zero::zeroed;

/// So many are kept. A bump makes way before a drop does.
const CAPACITY: usize = 16;

/// A sensor tells only roughly where a contact is, and nothing of its size. So it is taken to be as
/// large as a shoe. These are its points, with `x` away from the robot.
const SHAPE: [Point; 5] = [
    Point::new(0, 0),
    Point::new(10, 80),
    Point::new(10, -80),
    Point::new(100, 60),
    Point::new(100, -60),
];
pub(super) const SIZE: i32 = 120;

/// Reports within this many millimetres are of one contact.
const SAME: i32 = 50;

/// The odometry knows best where a contact is for this many milliseconds, and the map after that.
const RECENT: u16 = 20_000;

/// A robot brakes for a contact within this many milliseconds, and a locator notices within them
/// that the robot was carried off.
const NEW: u16 = 3_000;

/// So many sensors are known to be pressed at once.
const SENSORS: usize = 6;

/// The points of a contact at `place`, which faces away from the robot that made it.
pub(super) fn points(place: Place) -> impl Iterator<Item = Point> {
    let away = place.angle.rotation();
    SHAPE.iter().map(move |&part| place.at.plus(away.turn(part)))
}

#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// Where it is on the map, and in the frame of the odometry.
    pub(super) fix: Fix,
    pub(super) sensor: Sensor,
    /// The milliseconds since it was made in which the robot has had a place.
    age: u16,
    /// Whether the robot made it by looking around, and so not by being lifted.
    was_looking: bool,
}

impl Contact {
    pub(super) fn new(fix: Fix, sensor: Sensor, was_looking: bool) -> Self {
        Self { fix, sensor, age: 0, was_looking }
    }

    pub(super) fn is_recent(&self) -> bool {
        self.age < RECENT
    }

    pub(super) fn is_new(&self) -> bool {
        self.age < NEW
    }
}

zeroed! {
    pub(super) struct Contacts {
        /// The oldest is first.
        all: Vec<Contact, CAPACITY, u8> = Vec::new(),
        /// The points of the outline that have reported since the robot last drove on.
        pressed: Vec<(i16, i16), SENSORS, u8> = Vec::new(),
    }
}

impl Contacts {
    pub(super) fn all(&self) -> &[Contact] {
        &self.all
    }

    /// Notes a report from `point` in the robot's frame, and says whether it is that sensor's first.
    pub(super) fn press(&mut self, point: Point) -> bool {
        let is_it =
            |&(x, y): &(i16, i16)| point.minus(Point::new(x.into(), y.into())).is_within(SAME);
        let is_first = !self.pressed.iter().any(is_it);
        if is_first {
            _ = self.pressed.push((point.x as i16, point.y as i16));
        }
        is_first
    }

    /// Has the next report of each sensor count again.
    pub(super) fn release(&mut self) {
        self.pressed.clear();
    }

    /// Adds a `contact`, in place of any that is the same.
    pub(super) fn add(&mut self, contact: Contact) {
        let is_same = |old: &Contact| old.fix.place.at.minus(contact.fix.place.at).is_within(SAME);
        let is_bump = |old: &Contact| old.sensor == Sensor::Bumper;
        let is_same_kind = |old: &Contact| is_same(old) && old.sensor == contact.sensor;
        let oldest = || self.all.iter().position(is_bump).unwrap_or(0);
        let index = self.all.iter().position(is_same_kind).or(self.all.is_full().then(oldest));
        index.and_then(|index| self.remove(index));
        _ = self.all.push(contact);
    }

    /// Removes the first contact that `is_it`.
    pub(super) fn take(&mut self, is_it: impl Fn(&Contact) -> bool) -> Option<Contact> {
        self.remove(self.all.iter().position(is_it)?)
    }

    fn remove(&mut self, index: usize) -> Option<Contact> {
        let removed = *self.all.get(index)?;
        let mut count = 0;
        self.all.retain(|_| {
            count += 1;
            count != index + 1
        });
        Some(removed)
    }

    /// Lets `elapsed` milliseconds pass in which the robot has a place.
    pub(super) fn tick(&mut self, elapsed: i32) {
        self.all.iter_mut().for_each(|it| it.age = it.age.saturating_add(elapsed as u16));
    }

    /// Notes that the robot is at `fix`, and not where its wheels had led it. What it has just found
    /// by looking around is placed anew. Of all else, the odometry no longer says where it is.
    pub(super) fn move_to(&mut self, fix: &Fix) {
        for contact in &mut self.all {
            if contact.was_looking && contact.is_new() {
                contact.fix.place = fix.at(contact.fix.odometry);
            }
            contact.age = RECENT;
        }
        self.release();
    }

    /// Removes a contact that may have come of lifting the robot, or have been given a wrong place.
    pub(super) fn take_phantom(&mut self) -> Option<Contact> {
        self.take(|contact| contact.is_new() && !contact.was_looking)
    }
}
