//! How close the robot's outline comes to its surroundings along a trail.

use core::cell::Cell;

use super::surroundings::Surroundings;
use super::trail::{Arc, Trail};
use crate::geometry::Point;
use crate::robot::Outline;

/// A point that is inside the margin already may come this many millimetres nearer, so that
/// rounding does not forbid a move along a wall. It may not in the inner half of the margin.
const GIVE: i32 = 2;

/// Moves an outline past the surroundings. Each point is judged alone: it must stay the margin
/// away, or if it is nearer than that already, come no nearer.
pub(super) struct Sweeper<'a> {
    pub(super) around: &'a Surroundings,
    outline: &'a Outline,
    pub(super) margin: i32,
    /// The work so far, in tests of one point at one place.
    pub(super) work: Cell<i32>,
}

impl<'a> Sweeper<'a> {
    pub(super) fn new(around: &'a Surroundings, outline: &'a Outline, margin: i32) -> Self {
        Self { around, outline, margin, work: Cell::new(0) }
    }

    /// Whether the robot can be left to roll along `trail`. Its margin grows by a sixteenth of the
    /// way, since far points are sparse and a long stop strays.
    pub(super) fn is_clear(&self, trail: &Trail) -> bool {
        self.sweep(trail, i32::MIN + 1, self.margin, true).0 == trail.places.len()
    }

    /// The part of `amount` that goes with the part of `arc` that is clear.
    #[inline(never)]
    pub(super) fn clear_part(&self, arc: Arc, amount: i32) -> i32 {
        let mut trail = Trail::new(self.outline);
        trail.lay(arc);
        let (clear, _) = self.sweep(&trail, i32::MIN, self.margin, false);
        amount * clear as i32 / (trail.places.len() as i32).max(1)
    }

    /// The room along `arc`, up to `most`, if it is clear and has at least `least`.
    #[inline(never)]
    pub(super) fn room(&self, arc: Arc, least: i32, most: i32) -> Option<i32> {
        let mut trail = Trail::new(self.outline);
        trail.lay(arc);
        Some(self.sweep(&trail, least, most, false).1).filter(|&room| room >= least)
    }

    /// The distance from `axle` to the nearest point, up to `most`.
    pub(super) fn nearest(&self, axle: Point, most: i32) -> i32 {
        let square = |point: Point| (point.x * point.x + point.y * point.y) as u32;
        let near =
            self.around.points().map(|point| point.minus(axle)).filter(|it| it.is_within(most));
        near.min_by_key(|&point| square(point)).map_or(most, Point::length)
    }

    /// How many places of `trail` are clear, and the least room along it, up to `most`. It gives up
    /// as soon as the room is under `least`. A trail that is not clear has the least room of all.
    fn sweep(&self, trail: &Trail, least: i32, most: i32, flares: bool) -> (usize, i32) {
        let Self { outline, margin, .. } = *self;
        let flare = |at: Point| if flares { at.x.abs().max(at.y.abs()) / 16 } else { 0 };
        let widest = margin + flare(trail.least).max(flare(trail.most));
        let (mut clear, mut room, mut wanted) = (trail.places.len(), most, most.max(widest));
        let (per_stride, half) = (0x1_0000 / trail.stride.max(1), clear as i32 / 2);
        let mut work = 3 * clear as i32 + self.around.len() / 3;
        'points: for point in self.around.points() {
            let (Point { x, y }, reach) = (point, outline.radius + wanted);
            if x < trail.least.x - reach
                || x > trail.most.x + reach
                || y < trail.least.y - reach
                || y > trail.most.y + reach
            {
                continue;
            }
            let mut index = 0;
            while let Some(place) = trail.places.get(index).filter(|_| index < clear) {
                (index, work) = (index + 1, work + 1);
                // Nothing can be done about what is near the start, so that counts for less.
                let early = (half - index as i32).max(0) * trail.stride / 2;
                let from_axle = point.minus(place.at());
                let beyond = outline.beyond_box(place.inward().turn(from_axle));
                let spare = beyond.x.max(beyond.y) - wanted;
                if spare >= 0 {
                    // It cannot matter before the robot has moved by what is to spare.
                    index += ((spare * per_stride) >> 16) as usize;
                    continue;
                }
                let margin = margin + flare(place.at());
                // The circle is measured before the turn, whose rounding would make a spin seem to
                // bring a point nearer.
                let Some(gap) = outline.gap_under(from_axle, beyond, margin.max(wanted - early))
                else {
                    continue;
                };
                work += 2;
                room = if gap < margin && gap < nearest_allowed(outline.gap(point), margin) {
                    clear = index - 1;
                    i32::MIN
                } else {
                    room.min(gap + early)
                };
                wanted = room.max(widest);
                if room < least {
                    break 'points;
                }
            }
        }
        self.work.set(self.work.get() + work);
        (clear, room)
    }
}

/// How near a point may come that is now `gap` away.
fn nearest_allowed(gap: i32, margin: i32) -> i32 {
    (gap - GIVE).min(margin).max(gap.min(margin / 2))
}
