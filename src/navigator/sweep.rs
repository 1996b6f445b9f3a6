//! How close the robot's outline comes to its surroundings along a trail.

use super::surroundings::Surroundings;
use super::trail::Trail;
use crate::geometry::Point;
use crate::robot::Outline;

/// A point that is inside the margin already may come this many millimetres nearer, so that
/// rounding does not forbid a move along a wall. It may not in the inner half of the margin.
const GIVE: i32 = 2;

/// How close a trail comes.
pub(super) struct Sweep {
    /// How many of its places are passed before something comes too near.
    pub(super) clear: usize,
    /// The least room, where what is near its start counts for less.
    pub(super) room: i32,
}

impl Surroundings {
    /// The distance from `axle` to the nearest point, up to `most`.
    pub(super) fn nearest(&self, axle: Point, most: i32) -> i32 {
        let nearer =
            |least, point: Point| if point.is_within(least) { point.length() } else { least };
        self.points().map(|point| point.minus(axle)).fold(most, nearer)
    }

    /// Whether the robot can drive all of `trail` and keep its `margin`.
    pub(super) fn is_clear(&self, outline: &Outline, trail: &Trail, margin: i32) -> bool {
        self.sweep(outline, trail, margin, (i32::MIN + 1, margin)).clear == trail.places.len()
    }

    /// The share of `amount` that goes with the part of `trail` that is clear.
    pub(super) fn clear_part(
        &self,
        outline: &Outline,
        trail: &Trail,
        margin: i32,
        amount: i32,
    ) -> i32 {
        let clear = self.sweep(outline, trail, margin, (i32::MIN, margin)).clear as i32;
        amount * clear / (trail.places.len() as i32).max(1)
    }

    /// Moves the `outline` along `trail`. Each point is judged alone: it must stay `margin` away,
    /// or if it is nearer than that already, come no nearer. Room counts up to `most`, and the
    /// sweep is given up as soon as the room is under `least`.
    pub(super) fn sweep(
        &self,
        outline: &Outline,
        trail: &Trail,
        margin: i32,
        (least, most): (i32, i32),
    ) -> Sweep {
        let mut sweep = Sweep { clear: trail.places.len(), room: most };
        let per_stride = 0x1_0000 / trail.stride;
        for point in self.points() {
            if !point.is_within(trail.reach + outline.radius + sweep.room.max(margin)) {
                continue;
            }
            let mut index = 0;
            while let Some(place) = trail.places.get(index).filter(|_| index < sweep.clear) {
                index += 1;
                let wanted = sweep.room.max(margin);
                let from_axle = point.minus(place.at());
                let turned = place.inward().turn(from_axle);
                let Point { x, y } = outline.beyond_box(turned);
                if x.max(y) >= wanted {
                    // It cannot matter before the robot has moved by what is to spare.
                    index += (((x.max(y) - wanted) * per_stride) >> 16) as usize;
                    continue;
                } else if !from_axle.is_within(outline.radius + wanted) {
                    continue;
                }
                // The circle is measured before the turn, whose rounding would make a spin seem to
                // bring a point nearer.
                let gap = outline.gap_to_box(turned).max(from_axle.length() - outline.radius);
                if gap < margin && gap < nearest_allowed(outline.gap(point), margin) {
                    sweep = Sweep { clear: index - 1, room: i32::MIN };
                }
                // Nothing can be done about what is near the start, so that counts for less.
                let early = (trail.places.len() as i32 / 2 - index as i32).max(0) * trail.stride;
                sweep.room = sweep.room.min(gap + early / 2);
                if sweep.room < least {
                    return Sweep { clear: 0, room: i32::MIN };
                }
            }
        }
        sweep
    }
}

/// How near a point may come that is now `gap` away.
fn nearest_allowed(gap: i32, margin: i32) -> i32 {
    (gap - GIVE).min(margin).max(gap.min(margin / 2))
}
