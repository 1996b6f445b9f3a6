//! People, who may stand in a doorway and be taken for a wall.
//!
//! The robot watches for a moment before it leaves a spot at which someone is about. At the end it comes
//! back to such a spot, if there is a wide frontier nearby that it cannot reach. If someone has been
//! seen there since its last look, that frontier is a gap.

use heapless::Vec;

use crate::geometry::Point;
use crate::zero::zeroed;

/// Of more spots than this, the oldest is forgotten.
const CAPACITY: usize = 8;

/// Someone who was seen is taken to be about for so many milliseconds.
const ABOUT: u32 = 3_000;

/// Spots within the first of these millimetres are one. Someone can hide a frontier within the second.
const SAME: i32 = 1_200;
const HIDES: i32 = 3_500;

/// It comes back so many times at most, since some people never sit down.
const MOST_RETURNS: u8 = 4;

zeroed! {
    pub(super) struct Sightings {
        spots: Vec<Point, CAPACITY, u8> = Vec::new(),
        about_for: u32 = 0,
        returns: u8 = 0,
        /// Where it last stood and watched.
        watched: Option<Point> = None,
    }
}

impl Sightings {
    /// Lets `elapsed` milliseconds pass for a robot `at` a point, which `has_seen` someone or not.
    pub(super) fn tick(&mut self, elapsed: u32, at: Point, has_seen: bool) {
        self.about_for = if has_seen { ABOUT } else { self.about_for.saturating_sub(elapsed) };
        let is_here = |spot: &Point| spot.minus(at).is_within(SAME);
        if self.about_for > 0 && !self.spots.iter().any(is_here) {
            let mut is_kept = !self.spots.is_full();
            self.spots.retain(|_| core::mem::replace(&mut is_kept, true));
            _ = self.spots.push(at);
        }
    }

    pub(super) fn is_someone_about(&self) -> bool {
        self.about_for > 0
    }

    /// Whether a robot `at` a point had better watch before it leaves, which it is then taken to do.
    pub(super) fn watches(&mut self, at: Point) -> bool {
        let watches =
            self.about_for > 0 && !self.watched.is_some_and(|it| it.minus(at).is_within(SAME));
        if watches {
            self.watched = Some(at);
        }
        watches
    }

    /// The nearest spot from which someone may have hidden the way to a `frontier` that is out of reach.
    pub(super) fn near(&self, frontier: Point) -> Option<Point> {
        let nearest = self.spots.iter().copied().min_by_key(|it| it.minus(frontier).rough_length());
        nearest.filter(|it| it.minus(frontier).is_within(HIDES))
    }

    pub(super) fn may_return(&self) -> bool {
        self.returns < MOST_RETURNS
    }

    /// Notes that the robot goes back to a `spot`, and so forgets those near it.
    pub(super) fn return_to(&mut self, spot: Point) {
        self.spots.retain(|it| !it.minus(spot).is_within(SAME));
        self.returns += 1;
    }
}
