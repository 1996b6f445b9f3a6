//! What a bumper or a cliff sensor has found.

use heapless::Deque;

use crate::geometry::{Place, Point};

/// So many are kept on the map.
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
const SIZE: i32 = 120;

/// The points of a `contact`, which faces away from the robot that made it.
pub(super) fn points(contact: Place) -> impl Iterator<Item = Point> {
    let away = contact.angle.rotation();
    SHAPE.iter().map(move |&part| contact.at.plus(away.turn(part)))
}

/// The contacts on the map.
#[derive(Clone)]
pub(super) struct Contacts(Deque<Place, CAPACITY>);

impl Contacts {
    pub(super) const ZERO: Self = Self(Deque::new());

    pub(super) fn add(&mut self, contact: Place) {
        // A bumper reports the same contact for as long as it is pressed.
        if !self.0.iter().any(|old| old.at.minus(contact.at).is_within(50)) {
            if self.0.is_full() {
                self.0.pop_front();
            }
            _ = self.0.push_back(contact);
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Place> {
        self.0.iter().copied()
    }

    /// The points of those that may be within `distance` of `place`, as a robot there sees them.
    pub(super) fn near(&self, place: Place, distance: i32) -> impl Iterator<Item = Point> {
        let near = self.all().filter(move |it| it.at.minus(place.at).is_within(distance + SIZE));
        near.flat_map(move |it| points(Place::new(place.to_inner(it.at), it.angle - place.angle)))
    }
}
