//! How much has been swept, how much is left, and where.

use super::floor::{Floor, beside, members};
use super::swept::Tally;
use crate::board::Extent;
use crate::geometry::{Cell, Point, root};
use crate::missions::failures::{CAPACITY, Failure, Failures};
use crate::navigator::Cause;
use crate::zero::zeroed;

/// The cells that tell where floor was left are at least this many millimetres apart.
const APART: i32 = 1_000;

zeroed! {
    /// Numbers of cells in the area, on the map as it is now.
    #[derive(Copy)]
    pub(super) struct Count {
        tally: Tally = Tally::ZERO,
        /// Those for which a trip would be worth it.
        pub(super) worth_a_trip: u32 = 0,
        /// Whether there is a patch in which the whole robot could stand.
        has_a_patch: bool = false,
        /// Any cell that the robot can reach, and the corners of a box round all the free ones.
        pub(super) landmark: Option<Cell> = None,
        pub(super) bounds: [Cell; 2] = [Cell::new(0, 0); 2],
    }
}

impl<B: Extent> Floor<'_, B> {
    /// Has the flood forget those cells from `cell` on which the robot cannot turn.
    pub(super) fn keep_turning_room(&mut self, cell: Point) {
        let (reached, free) =
            (self.orders.reachable().reached_from(cell), |at| self.grid.free_from(at));
        let kept = self.clear_from(cell, reached, self.turning_radius(), &free);
        self.orders.keep_reached(cell, kept);
    }

    pub(super) fn count(&self, count: &mut Count, cell: Point) {
        let walls = self.grid.walls.word(cell.y, cell.x);
        let (free, swept) = (walls & self.grid.outside_zones(cell), self.swept.word_from(cell));
        let inside = self.inside(cell, walls);
        if inside == 0 {
            return;
        }
        let (at, [least, most], tally) =
            (Cell::from_point(cell), &mut count.bounds, &mut count.tally);
        *least = if most.row == 0 { at } else { Cell::new(least.row, least.col.min(at.col)) };
        *most = Cell::new(at.row + 1, most.col.max(at.col + 32));
        if let Some(col) = members(self.orders.reachable().reached_from(cell) & inside).next() {
            count.landmark = Some(Cell::from_point(beside(cell, col, 0)));
        }
        let left = if inside & free & !swept == 0 {
            0
        } else {
            inside & !swept & self.touchable_from(cell)
        };
        tally.free += (inside & (free | swept)).count_ones();
        tally.done += (inside & swept).count_ones();
        tally.total += (inside & swept | left).count_ones();
        count.worth_a_trip += (inside & self.worth_a_trip(cell)).count_ones();
        // The first count comes before the sensors have found anything.
        if self.swept.tally.total > 0 {
            tally.hidden += (left & !self.away_from_marks(cell, left)).count_ones();
            count.has_a_patch = count.has_a_patch || inside & self.missed_from(cell) != 0;
        }
    }

    /// Takes in a finished `count`, and says why the sweep would not be done if it ended now.
    pub(super) fn take_count(&mut self, count: &Count) -> Option<Cause> {
        let (old, new) = (self.swept.tally, count.tally);
        self.swept.tally =
            Tally { total: new.total.max(old.total), free: new.free.max(old.free), ..new };
        let side = (2 * self.patch_radius() / self.grid.cell_size()) as u32;
        if self.grid.zones.is_some() && old.total.saturating_sub(new.total) > side * side {
            Some(Cause::NoRoute)
        } else {
            (count.has_a_patch || count.worth_a_trip > new.total / 10).then_some(Cause::Blocked)
        }
    }

    /// How many cells apart the places must be that tell where floor was left, for all to be told.
    pub(super) fn missed_spacing(&self) -> i32 {
        let left = self.swept.tally.due() - self.swept.tally.done;
        (root(left / (CAPACITY as u32 / 2)) as i32).max(APART / self.grid.cell_size())
    }

    /// Adds to the list of `missed` places those from `cell` that are `apart` from all so far.
    pub(super) fn list_missed(&self, missed: &mut Failures, cell: Point, apart: i32) {
        let found = self.inside(cell, self.missed_from(cell) & self.grid.free_from(cell));
        while found != 0 && missed.len() < CAPACITY {
            self.budget.spend(100 * CAPACITY as i32);
            let Some(col) = members(found & !missed.near(cell, apart)).next() else { return };
            missed.add(Cell::from_point(beside(cell, col, 0)), Failure::HeldUp);
        }
    }

    /// The middles of patches that must not be left. The floor under a small thing that the map lacks
    /// is not one, since the robot could never stand there.
    fn missed_from(&self, cell: Point) -> u32 {
        let side = self.patch_radius() / self.grid.cell_size();
        let patches = self.left_with(cell, &[(side, 0), (-side, 0), (0, side), (0, -side)]);
        self.away_from_marks(cell, patches)
    }

    fn patch_radius(&self) -> i32 {
        self.stand_off().max(self.width() * 2 / 3)
    }

    fn away_from_marks(&self, cell: Point, word: u32) -> u32 {
        let unmarked = |at| !self.orders.reachable().marked_from(at);
        self.clear_from(cell, word, self.turning_radius(), &unmarked)
    }
}
