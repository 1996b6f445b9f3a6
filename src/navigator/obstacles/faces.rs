//! The saved map around the robot, as points along the faces of its blocked cells.

use super::dock_end::DockEnd;
use super::horizon::{COMFORT, least_horizon, stopping_distance};
use super::surroundings::Surroundings;
use crate::board::Grid;
use crate::geometry::{Place, Point, Rotation};
use crate::navigator::tick::{GATHERING, GROPING, Tick};
use crate::robot::Chassis;

/// The saved map is read no farther than this many cells from the robot.
const REACH: i32 = 48;

/// The work of turning a point, of a corner of a cell, and of reading two words of a board.
const POINT_WORK: i32 = 42;
const CORNER_WORK: i32 = 90;
const WORD_WORK: i32 = 280;

/// The robot's row and column in [`Surroundings::echoed`].
const MIDDLE: i32 = 16;

/// The work of finding the cell of an echo.
const ECHO_WORK: i32 = 200;

/// Whether an echo may stand for the wall of its cell. In a larger cell than this, the rest of that wall
/// could be far from the echo, and unseen.
pub(crate) fn can_hug(grid: &Grid<'_>, chassis: &Chassis) -> bool {
    chassis.lidar.is_some() && grid.cell_size() <= chassis.outline.half_width()
}

pub(super) struct Faces<'a> {
    tick: &'a Tick<'a>,
    dock: Option<&'a DockEnd>,
    /// The robot's cell, and the way from the robot to its top left corner.
    middle: Point,
    corner: Point,
    inward: Rotation,
    /// The distance beyond which points may thin out, since it is past the next stop.
    close: i32,
}

impl<'a> Faces<'a> {
    pub(super) fn new(
        tick: &'a Tick<'a>,
        dock: Option<&'a DockEnd>,
        place: Place,
        speed: i32,
    ) -> Self {
        let middle = tick.grid.cell_at(place.at);
        Self {
            tick,
            dock,
            middle,
            corner: tick.grid.corner(middle).minus(place.at),
            inward: place.angle.rotation().inverse(),
            close: tick.chassis.outline.radius + stopping_distance(tick.chassis, speed) + 100,
        }
    }

    /// Notes the cells of the points so far, which are echoes, if they are close enough to matter.
    pub(super) fn find_echoes(&self, around: &mut Surroundings) {
        let Surroundings { points, echoed, .. } = around;
        let size = self.tick.grid.cell_size();
        let index = |length: i32| (length + MIDDLE * size) as u32 / (size as u32).max(1);
        for echo in points.iter().map(|&(x, y)| Point::new(x.into(), y.into())) {
            if echo.is_within(self.close + COMFORT) {
                self.tick.budget.spend(ECHO_WORK);
                let Point { x, y } = self.inward.inverse().turn(echo).minus(self.corner);
                if let Some(row) = echoed.get_mut(index(-y) as usize) {
                    *row |= 1_u32.unbounded_shl(index(x));
                }
            }
        }
    }

    /// The cells from `first`, counted from the robot's, that are free or are walls with an echo.
    #[inline(never)]
    fn open_from(&self, around: &Surroundings, first: Point) -> u32 {
        let (grid, cell) = (&self.tick.grid, self.middle.plus(first));
        let row = around.echoed.get((first.y + MIDDLE) as usize).map_or(0, |&row| row);
        let by = first.x + MIDDLE;
        let row = row.unbounded_shr(by as u32) | row.unbounded_shl(-by as u32);
        (grid.walls.word(cell.y, cell.x) | row) & grid.outside_zones(cell)
    }

    /// It reads the nearest rows first, so that it can stop at any time and still know all within
    /// some horizon.
    pub(super) fn read(&self, around: &mut Surroundings) {
        let (grid, size) = (&self.tick.grid, self.tick.grid.cell_size());
        around.horizon = around.horizon.min(REACH * size);
        let reach = around.horizon / size + 1;
        // The corners of a row are read 31 at a time. These are the last rows above and below.
        let mut edges = [[0; 2]; (2 * REACH as usize + 4).div_ceil(31)];
        let mut away = 0;
        // No face that is still to come is nearer than two cells less than `away`.
        while (away - 2) * size <= around.horizon {
            let is_short = (away - 2) * size < least_horizon(self.tick.chassis);
            if self.tick.budget.spent()
                > if is_short || self.dock.is_some() { GROPING } else { GATHERING }
            {
                around.horizon = (away - 2) * size;
                return;
            }
            let mut col = -reach;
            for [top, bottom] in &mut edges {
                let count = (reach + 2 - col).min(31);
                if count <= 0 {
                    break;
                }
                let read = |row| self.open_from(around, Point::new(col - 1, row));
                let (above, below) = (read(-away), read(away));
                self.tick.budget.spend(if grid.zones.is_some() {
                    2 * WORD_WORK
                } else {
                    WORD_WORK
                });
                if away > 0 {
                    self.add_corners(around, Point::new(col, 1 - away), count, above, *top);
                    self.add_corners(around, Point::new(col, away), count, *bottom, below);
                }
                (*top, *bottom, col) = (above, below, col + 31);
            }
            away += 1;
        }
    }

    /// Adds the faces that begin at the top left corners of `count` cells in a row. The `first` is
    /// counted from the robot's. Bit n + 1 of `below` is the nth cell, and of `above` the one above.
    fn add_corners(
        &self,
        around: &mut Surroundings,
        first: Point,
        count: i32,
        above: u32,
        below: u32,
    ) {
        let (west, south, north) = (above ^ below, below ^ below >> 1, above ^ above >> 1);
        let mut left = (west >> 1 | south | west | north) & u32::MAX >> ((32 - count) & 31);
        let mut bit = 0;
        while left != 0 {
            if left & 1 != 0 {
                let free = (above >> bit & 3) | (below >> bit & 3) << 2;
                self.add_faces(around, Point::new(first.x + bit, first.y), free);
            }
            let by = if left & 0x1E == 0 { 5 } else { 1 };
            (left, bit) = (left >> by, bit + by);
        }
    }

    /// Adds the top left corner of `cell`, and the faces east and south of it. The bits of `free`
    /// are the four cells round it, in the order of reading.
    fn add_faces(&self, around: &mut Surroundings, cell: Point, free: u32) {
        let (Tick { chassis, grid, .. }, size) = (self.tick, self.tick.grid.cell_size());
        let corner = self.corner.plus(Point::new(cell.x * size, -cell.y * size));
        self.tick.budget.spend(CORNER_WORK);
        if !corner.is_within(around.horizon + size) {
            return;
        }
        // A square corner that keeps the padding from two points cannot reach the face between
        // them, if they are less than two paddings apart.
        let distance = corner.x.abs().max(corner.y.abs()) - size;
        let spacing = (14 * chassis.padding + 3 * (distance - self.close).max(0)) >> 3;
        let cell = self.middle.plus(cell);
        let mut add = |x, y| {
            let point = self.inward.turn(corner.plus(Point::new(x, y)));
            self.tick.budget.spend(POINT_WORK);
            let is_dock = self.dock.is_some_and(|dock| dock.is_docks_wall(self.tick, point));
            if !is_dock || touches_a_zone(grid, cell) {
                around.add(self.tick, point);
            }
        };
        // A corner that juts out is always kept. Along a face, and in a nook, some are left out
        // where the spacing is two cells or more.
        let juts = matches!(free, 0b0111 | 0b1011 | 0b1101 | 0b1110);
        let skipped = i32::from(spacing >= 2 * size) | i32::from(spacing >= 4 * size) << 1;
        if juts || (cell.x + cell.y) & skipped == 0 {
            add(0, 0);
        }
        let (mut step, mut along) = (size, 0);
        while step > spacing {
            step = (step + 1) >> 1;
        }
        while along + step < size {
            along += step;
            if (free >> 1 ^ free >> 3) & 1 != 0 {
                add(along, 0);
            }
            if (free >> 2 ^ free >> 3) & 1 != 0 {
                add(0, -along);
            }
        }
    }
}

/// Whether a cell round the top left corner of `cell` is in a keep-out zone.
fn touches_a_zone(grid: &Grid<'_>, cell: Point) -> bool {
    grid.zones.is_some_and(|zones| {
        zones.word(cell.y - 1, cell.x - 1) & zones.word(cell.y, cell.x - 1) & 3 != 3
    })
}
