//! All that the robot must not touch, as points in its own frame.

use heapless::Vec;

use super::dock::Approach;
use super::grid::Grid;
use super::sense::Senses;
use super::steer::{horizon, stopping_distance};
use super::tick::Now;
use crate::board::{Cols, Width};
use crate::geometry::{Place, Point};

const CAPACITY: usize = 216;

/// The saved map is read no farther than this many cells from the robot.
const MAP_REACH: i32 = 48;

#[derive(Clone)]
pub(super) struct Surroundings {
    points: Vec<(i16, i16), CAPACITY, u8>,
    /// All that is known within this distance of the axle is among the points.
    pub(super) horizon: i32,
}

impl Surroundings {
    pub(super) const ZERO: Self = Self { points: Vec::new(), horizon: 0 };

    pub(super) fn len(&self) -> i32 {
        self.points.len() as i32
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.points.iter().map(|&(x, y)| Point::new(x.into(), y.into()))
    }

    /// Collects the near points, and if the robot has a place, the finds and the saved map. It
    /// leaves out what is a `dock`.
    #[inline(never)]
    pub(super) fn gather<const N: usize, const M: usize>(
        &mut self,
        now: &Now<'_>,
        senses: &Senses<N, M>,
        dock: Option<&Approach>,
        speed: i32,
    ) where
        Cols<M>: Width,
    {
        let (chassis, size) = (now.chassis, now.grid.cell_size());
        self.points.clear();
        self.horizon = horizon(chassis) - senses.near.squeeze;
        let inward = now.odometry.angle.rotation().inverse();
        for (point, is_felt) in senses.near.around(now.odometry.at) {
            let point = inward.turn(point);
            if is_felt || !dock.is_some_and(|dock| dock.is_dock(chassis, size, point)) {
                self.add(point);
            }
        }
        let Some(place) = now.place else { return };
        senses
            .finds_within(place.at, self.horizon)
            .for_each(|point| self.add(place.to_inner(point)));
        // A square corner that keeps the padding from two points cannot reach the face between
        // them, if they are less than two paddings apart. Beyond the next stop they may thin out.
        let close = chassis.outline.radius + stopping_distance(chassis, speed) + 100;
        let spacing = |distance: i32| chassis.padding * 7 / 4 + (distance - close).max(0) * 3 / 8;
        let is_spared = |point| dock.is_some_and(|dock| dock.is_docks_wall(chassis, size, point));
        self.add_map(&now.grid, place, spacing, is_spared);
    }

    /// Adds a `point` in the robot's frame. If there is no room, the farthest go.
    fn add(&mut self, point: Point) {
        while point.is_within(self.horizon)
            && self.points.push((point.x as i16, point.y as i16)).is_err()
        {
            let horizon = self.horizon * 7 / 8 - 1;
            self.points.retain(|&(x, y)| Point::new(x.into(), y.into()).is_within(horizon));
            self.horizon = horizon;
        }
    }

    /// Adds points along the faces of the saved map's blocked cells, for a robot at `place`. They
    /// are at most `spacing` apart, which depends on the distance.
    /// `is_spared` says whether a point of a wall is to be left out.
    fn add_map(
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
                    let spacing = spacing(corner.x.abs().max(corner.y.abs()) - size);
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
                    let skipped =
                        i32::from(spacing >= 2 * size) | i32::from(spacing >= 4 * size) << 1;
                    if free == 3 || (cell.x + cell.y) & skipped == 0 {
                        add(0, 0);
                    }
                    let (mut step, mut along) = (size, 0);
                    while step > spacing {
                        step = (step + 1) / 2;
                    }
                    while along + step < size {
                        along += step;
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
}
