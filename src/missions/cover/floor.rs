//! Where the robot fits, and where it is to work for now.
//!
//! Here a cell is a [`Point`], with the column as `x` and the row as `y`. A *word* has a bit for
//! each of the 32 cells from one along its row.

use super::area::{self, Area};
use super::swept::Swept;
use crate::bit_set::BitSet;
use crate::board::{Disc, Extent, Grid};
use crate::budget::Budget;
use crate::geometry::{Angle, Point};
use crate::missions::orders::Orders;
use crate::navigator::{can_hug, tightest};
use crate::robot::Chassis;
use crate::zero::zeroed;

/// The edges are drawn this many millimetres beyond the padding, for the guard to pass.
const SPARE: i32 = 5;

/// The robot enters a gap that has this many millimetres beyond its padding. That is more than it
/// needs to pass, so it can come back.
pub(super) const WAY_BACK: i32 = 30;

/// One that is not round needs this many on each side to be sure of passing a gap.
const PASSING: i32 = 70;

/// What a tick may spend, and what a row of a disc takes, in instructions of a Cortex-M0.
pub(super) const TICK: i32 = 160_000;
pub(super) const ROW: i32 = 450;

/// The work of two rows in [`Floor::clear_from`].
pub(super) const WIDE_ROWS: i32 = 1_900;

/// The columns of a word's cells, counted from its first.
pub(super) fn members(mut word: u32) -> impl Iterator<Item = i32> {
    core::iter::from_fn(move || {
        let first;
        (first, word) = (word != 0).then(|| word.split_first())?;
        Some(first as i32)
    })
}

pub(super) fn beside(cell: Point, x: i32, y: i32) -> Point {
    cell.plus(Point::new(x, y))
}

/// The 64 cells that begin 16 before `cell`, of which `word` gives 32 at a time.
pub(super) fn wide(cell: Point, word: impl Fn(Point) -> u32) -> u64 {
    u64::from(word(beside(cell, -16, 0))) | u64::from(word(beside(cell, 16, 0))) << 32
}

zeroed! {
    /// The part of the floor that is being worked on.
    #[derive(Copy)]
    pub(super) struct Scope {
        pub(super) room: Area<4> = Area::ALL,
        /// The laps of its edges that are over. It is 0 again for the lanes.
        pub(super) lap: u8 = 0,
        /// The angle of its lanes, and a point on the tool's line in one of them, once there is one.
        pub(super) lanes: Angle = Angle::ZERO,
        pub(super) first_lane: Option<Point> = None,
    }
}

/// All that a tick knows of the floor. It counts the work of reading it.
pub(super) struct Floor<'a, B: Extent> {
    pub(super) grid: Grid<'a>,
    pub(super) chassis: &'a Chassis,
    pub(super) orders: Orders<'a, B>,
    pub(super) swept: &'a mut Swept<B>,
    pub(super) scope: &'a mut Scope,
    pub(super) budget: Budget,
    pub(super) has_fences: bool,
}

impl<B: Extent> Floor<'_, B> {
    pub(super) fn has_time_for(&self, work: i32) -> bool {
        work <= self.budget.left()
    }

    pub(super) fn width(&self) -> i32 {
        self.swept.pattern.width as i32
    }

    /// The rows of a disc of this `radius`, at most.
    pub(super) fn rows(&self, radius: i32) -> i32 {
        (2 * radius / self.grid.cell_size() + 2).min(2 * Disc::MAX_RADIUS + 1)
    }

    /// The most that it takes to test a word against the area and the room.
    pub(super) fn area_work(&self) -> i32 {
        self.swept.area.work() * if self.scope.lap > 0 { 4 } else { 1 } + self.scope.room.work()
    }

    /// How far the axle keeps from all that is blocked. A robot that is not round needs less than
    /// its turning circle to follow a wall, but a long tail swings toward it at each bend.
    pub(super) fn stand_off(&self) -> i32 {
        let Chassis { outline, padding, .. } = self.chassis;
        let eighths = if outline.ahead > outline.behind { 3 } else { 1 };
        outline.radius - (outline.radius - outline.half_width()) * eighths / 8 + padding + SPARE
    }

    /// How much farther it keeps in this lap.
    pub(super) fn inset(&self) -> i32 {
        i32::from(self.scope.lap) * self.swept.pattern.spacing()
    }

    /// The radius of a disc that fits wherever a job can begin.
    pub(super) fn working_radius(&self) -> i32 {
        self.stand_off() + WAY_BACK / 2 - SPARE + self.inset()
    }

    /// That of one which fits wherever the robot can turn.
    pub(super) fn turning_radius(&self) -> i32 {
        self.chassis.outline.radius + self.chassis.padding + WAY_BACK / 2
    }

    /// That of one which passes only where the robot surely can.
    pub(super) fn passing_radius(&self) -> i32 {
        self.turning_radius()
            .min(self.chassis.outline.half_width() + self.chassis.padding + PASSING)
    }

    /// That of one which also passes where the lidar may find more room than the cells show. Only a
    /// round robot tries that, since another could not turn back.
    pub(super) fn hopeful_radius(&self) -> i32 {
        if self.chassis.outline.is_round() && can_hug(&self.grid, self.chassis) {
            tightest(&self.grid, self.chassis)
        } else {
            self.passing_radius()
        }
    }

    /// Of `word`, the cells whose centres are in the area and the room.
    pub(super) fn inside(&self, cell: Point, word: u32) -> u32 {
        let centre = area::centre(cell);
        if word == 0 { 0 } else { word & self.area_word(centre) & self.scope.room.word(centre) }
    }

    pub(super) fn is_in_area(&self, point: Point) -> bool {
        self.area_word(self.grid.scale.in_cells(point, area::BITS)) & 1 != 0
    }

    pub(super) fn is_in_room(&self, point: Point) -> bool {
        self.budget.spend(500 + self.scope.room.work());
        self.scope.room.word(self.grid.scale.in_cells(point, area::BITS)) & 1 != 0
    }

    /// A later lap keeps as much farther from the sides of the area as from the walls.
    fn area_word(&self, at: Point) -> u32 {
        self.budget.spend(self.area_work());
        if self.scope.lap == 0 {
            return self.swept.area.word(at);
        }
        let by = self.grid.scale.length_in_cells(self.inset(), area::BITS);
        let around = [(by, 0), (-by, 0), (0, by), (0, -by)];
        around.iter().fold(u32::MAX, |word, &(x, y)| word & self.swept.area.word(beside(at, x, y)))
    }

    /// Whether the cell at `point` is free, and has not been swept.
    pub(super) fn is_unswept(&self, point: Point) -> bool {
        self.budget.spend(1_000);
        let cell = self.grid.cell_at(point);
        self.grid.is_free(cell) && !self.swept.has(cell)
    }

    /// Whether the robot may work with its axle on `point`.
    pub(super) fn fits(&self, point: Point) -> bool {
        self.is_in_room(point) && self.fits_anywhere(point)
    }

    /// The same in any room.
    pub(super) fn fits_anywhere(&self, point: Point) -> bool {
        self.is_in_area(point) && self.is_clear(point, self.stand_off() + self.inset())
    }

    /// The cells that are free on the map, and in which the sensors have found nothing.
    pub(super) fn open_from(&self, cell: Point) -> u32 {
        self.grid.free_from(cell) & !self.orders.reachable().marked_from(cell)
    }

    /// Whether a disc touches only such cells.
    pub(super) fn is_clear(&self, centre: Point, radius: i32) -> bool {
        self.touches_only(centre, radius, &|cell| self.open_from(cell))
    }

    /// Whether a disc touches only cells that are set in the `open` words.
    pub(super) fn touches_only(
        &self,
        centre: Point,
        radius: i32,
        open: &dyn Fn(Point) -> u32,
    ) -> bool {
        self.budget.spend(1_500);
        let disc = Disc::new(self.grid.scale, radius).at(self.grid.scale, centre);
        disc.touching().words().all(|(first, word)| {
            self.budget.spend(ROW);
            word & !open(first) == 0
        })
    }

    /// Of `word`, the cells for which that holds with the disc on their centres. Each pair of rows
    /// is taken in, and all so far are then narrowed by as much as they are wider than the next pair.
    pub(super) fn clear_from(
        &self,
        cell: Point,
        word: u32,
        radius: i32,
        open: &dyn Fn(Point) -> u32,
    ) -> u32 {
        if word == 0 {
            return 0;
        }
        let disc = Disc::new(self.grid.scale, radius - 1).touching();
        let (mut clear, mut half) = (u64::MAX, disc.cols(0).end);
        for by in 0..disc.rows().end {
            self.budget.spend(WIDE_ROWS);
            clear &= wide(beside(cell, 0, by), open) & wide(beside(cell, 0, -by), open);
            let wider = core::mem::replace(&mut half, disc.cols(by + 1).end);
            (half..wider).for_each(|_| clear &= clear << 1 & clear >> 1);
        }
        word & (clear >> 16) as u32
    }
}
