//! All that the robot must not touch, as points in its own frame, and how close a trail comes.

use heapless::Vec;

use super::grid::Grid;
use super::trail::Trail;
use crate::geometry::{Place, Point};
use crate::robot::Outline;

const CAPACITY: usize = 256;

/// The saved map is read no farther than this many cells from the robot.
const MAP_REACH: i32 = 48;

/// A point that is inside the margin already may come this many millimetres nearer, so that
/// rounding does not forbid a move along a wall. It may not in the inner half of the margin.
const GIVE: i32 = 2;

#[derive(Clone)]
pub(super) struct Surroundings {
    points: Vec<(i16, i16), CAPACITY>,
    /// All that is known within this distance of the axle is among the points.
    pub(super) horizon: i32,
}

/// How close a trail comes.
pub(super) struct Sweep {
    /// How many of its places are passed before something comes too near.
    pub(super) clear: usize,
    /// The least room, where what is near its start counts for less.
    pub(super) room: i32,
}

impl Surroundings {
    pub(super) const ZERO: Self = Self { points: Vec::new(), horizon: 0 };

    pub(super) fn begin(&mut self, horizon: i32) {
        self.points.clear();
        self.horizon = horizon;
    }

    /// Adds a `point` in the robot's frame. If there is no room, the farthest go.
    pub(super) fn add(&mut self, point: Point) {
        while point.is_within(self.horizon)
            && self.points.push((point.x as i16, point.y as i16)).is_err()
        {
            let horizon = self.horizon * 7 / 8 - 1;
            self.points.retain(|&(x, y)| Point::new(x.into(), y.into()).is_within(horizon));
            self.horizon = horizon;
        }
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.points.iter().map(|&(x, y)| Point::new(x.into(), y.into()))
    }

    /// Adds points along the faces of the saved map's blocked cells, for a robot at `place`. Close
    /// by they are `spacing` apart, so that no corner of the robot gets between two.
    /// `is_spared` says whether a point of a wall is to be left out.
    pub(super) fn add_map(
        &mut self,
        grid: &Grid<'_>,
        place: Place,
        spacing: impl Fn(i32) -> i32,
        is_spared: impl Fn(Point) -> bool,
    ) {
        let (size, middle) = (grid.cell_size(), grid.cell_at(place.at));
        self.horizon = self.horizon.min(MAP_REACH * size);
        let (reach, inward) = (self.horizon / size + 2, place.angle.rotation().inverse());
        for row in middle.y - reach..=middle.y + reach {
            for first in (middle.x - reach..=middle.x + reach).step_by(31) {
                // Bit n is about the top left corner of column `first + n`, and the cells round it.
                let [above, below] =
                    [row - 1, row].map(|row| grid.free_from(Point::new(first - 1, row)));
                let (east, south) = ((above ^ below) >> 1, below ^ below >> 1);
                let (west, north) = (above ^ below, above ^ above >> 1);
                let mut left = (east | south | west | north) & u32::MAX >> 1;
                while left != 0 {
                    let bit = left.trailing_zeros();
                    left &= left - 1;
                    let cell = Point::new(first + bit as i32, row);
                    let corner = grid.corner(cell).minus(place.at);
                    if !corner.is_within(self.horizon + size) {
                        continue;
                    }
                    let spacing = spacing(corner.length() - size).max(size / 64);
                    let free = ((above >> bit & 3) | (below >> bit & 3) << 2).count_ones();
                    let is_zone = grid.zones.is_some_and(|zones| {
                        let is_shut = |row| zones.word(row, cell.x - 1) & 3 != 3;
                        is_shut(row - 1) || is_shut(row)
                    });
                    let mut add = |x, y| {
                        let point = inward.turn(corner.plus(Point::new(x, y)));
                        if is_zone || !is_spared(point) {
                            self.add(point);
                        }
                    };
                    // A corner that juts out is always kept. Along a face, and in a nook, some are
                    // left out where the spacing is two cells or more.
                    let every = (spacing / size).max(1);
                    if free == 3 || (cell.x + cell.y) % every == 0 {
                        add(0, 0);
                    }
                    let parts = (size + spacing - 1) / spacing;
                    for along in (1..parts).map(|part| part * size / parts) {
                        if east >> bit & 1 != 0 {
                            add(along, 0);
                        }
                        if south >> bit & 1 != 0 {
                            add(0, -along);
                        }
                    }
                }
            }
        }
    }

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
