//! The nearest floor that is worth a job.

use super::floor::{Floor, beside, members};
use crate::board::Extent;
use crate::geometry::{Cell, Point};
use crate::missions::failures::Failures;

/// A patch is worth a job if it is so many twelfths of the tool across: in the room that the robot
/// works in, and anywhere else.
const SMALL: i32 = 4;
const LARGE: i32 = 7;

/// In that room, so is a strip along the lanes that is this many tools long, however thin.
const STRIP: i32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    /// A part of the room's edge that is due in this lap.
    Edge,
    /// Any part of the room.
    Lane,
    /// Any floor, for the next room.
    Room,
    /// The same, even behind a gap that the cells show as a little too narrow.
    RoomPastANeck,
}

#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub(super) work: Work,
    to: Cell,
    /// The best so far.
    pub(super) cell: Option<Cell>,
}

impl Nearest {
    pub(super) fn new(work: Work, to: Point) -> Self {
        Self { work, to: Cell::from_point(to), cell: None }
    }
}

impl<B: Extent> Floor<'_, B> {
    /// The disc whose flood leads to this `work`.
    pub(super) fn radius_for(&self, work: Work) -> i32 {
        match work {
            Work::Edge | Work::Lane => self.working_radius(),
            Work::Room => self.passing_radius().min(self.working_radius()),
            Work::RoomPastANeck => self.hopeful_radius().min(self.working_radius()),
        }
    }

    /// How many cells that flood must go to have reached all of it.
    pub(super) fn farthest(&self, work: Work) -> i32 {
        let [least, most] = self.room_bounds();
        if matches!(work, Work::Edge | Work::Lane) {
            most.x - least.x + most.y - least.y
        } else {
            i32::MAX
        }
    }

    pub(super) fn search(&self, nearest: &mut Nearest, cell: Point, failures: &Failures) {
        if self.left_with(cell, &[]) == 0 {
            return;
        }
        let mut found = match nearest.work {
            Work::Edge => self.edges_left(cell),
            Work::Lane => {
                self.inside(cell, self.patches_left(cell, SMALL) | self.strips_left(cell))
            }
            Work::Room | Work::RoomPastANeck => self.inside(cell, self.worth_a_trip(cell)),
        };
        if found != 0 {
            self.budget.spend(3_500 + 100 * failures.len() as i32);
            found &= !failures.near(cell, self.cells(12).min(15) + 1);
        }
        let cost = |cell: Point| cell.minus(nearest.to.to_point()).square();
        let least = nearest.cell.map_or(u32::MAX, |best| cost(best.to_point()));
        let best =
            |found| members(found).map(|col| beside(cell, col, 0)).min_by_key(|&it| cost(it));
        if best(found).is_none_or(|best| cost(best) >= least) {
            return;
        } else if self.radius_for(nearest.work) < self.working_radius() {
            found = self.clear_from(cell, found, self.working_radius(), &|at| self.open_from(at));
        }
        nearest.cell =
            best(found).filter(|&it| cost(it) < least).map(Cell::from_point).or(nearest.cell);
    }

    /// The cells from `cell` that the robot would go to another room for.
    pub(super) fn worth_a_trip(&self, cell: Point) -> u32 {
        self.patches_left(cell, LARGE)
    }

    /// The cells that lie within so many `twelfths` of the tool's width, beyond a first.
    fn cells(&self, twelfths: i32) -> i32 {
        (self.width() * twelfths / 12 - 1) / self.grid.cell_size()
    }

    /// The cells that the axle can reach, and that are not swept, nor the cells at `offsets` from them.
    pub(super) fn left_with(&self, cell: Point, offsets: &[(i32, i32)]) -> u32 {
        let found = self.orders.reachable().reached_from(cell);
        if found == 0 || found & !self.swept.word_from(cell) == 0 {
            return 0;
        }
        self.budget.spend(500 + 200 * offsets.len() as i32);
        let left = |&(x, y): &(i32, i32)| !self.swept.word_from(beside(cell, x, y));
        offsets.iter().chain(&[(0, 0)]).map(left).fold(found, |all, left| all & left)
    }

    fn patches_left(&self, cell: Point, twelfths: i32) -> u32 {
        let side = self.cells(twelfths);
        self.left_with(cell, &[(side, 0), (0, side), (side, side)])
    }

    fn strips_left(&self, cell: Point) -> u32 {
        self.budget.spend(600);
        let Point { x, y } = self.scope.lanes.rotation().along(self.cells(6 * STRIP) + 1);
        self.left_with(cell, &[(x, -y), (-x, y), (x / 2, -y / 2), (-x / 2, y / 2)])
    }

    /// The cells beside one that has no room, which the tool has not come near.
    fn edges_left(&self, cell: Point) -> u32 {
        // A later lap runs beside the one before.
        let side = if self.scope.lap == 0 { self.cells(LARGE) } else { 0 };
        let found = self.left_with(cell, &[(side, 0), (-side, 0), (0, side), (0, -side)]);
        if found == 0 {
            return 0;
        }
        self.budget.spend(600);
        let room = |x, y| self.orders.reachable().room_from(beside(cell, x, y));
        let [here, above, below] = [0, -1, 1].map(|y| self.inside(beside(cell, 0, y), room(0, y)));
        let sides = room(-1, 0) & room(1, 0) & (here << 1 | 1) & (here >> 1 | 1 << 31);
        found & here & !(above & below & sides)
    }
}
