//! Lee's wavefront: a breadth-first search for a disc, 32 cells at a time, in two bits a cell and no queue.
//!
//! | `reached` | `bit` | The cell |
//! |---|---|---|
//! | 0 | 0 | has no room for the disc |
//! | 0 | 1 | has room, and has not been reached |
//! | 1 | either | has been reached, and `bit` is bit 1 of its distance from the goal |
//!
//! **Why one bit recovers the path.** A step goes along a row or a column, so the distances of
//! neighbours differ by exactly 1. The nearer and the farther neighbours of a cell then differ by
//! 2, and so in bit 1.
//!
//! **Why nothing can overflow.** In place of a queue, each row has a bit for each of its words.

use super::inflate::Inflation;
use crate::bit_set::BitSet;
use crate::board::{Extent, Grid, Plane};
use crate::budget::Budget;
use crate::geometry::Point;
use crate::zero::{Zero, zeroed};

/// The work of turning to a row, of copying a word of a board, of a pass over a word, of passing a
/// row where nothing is due, and of reaching the cells of a word.
const ROW_WORK: i32 = 130;
const COPY_WORK: i32 = 100;
const PASS_WORK: i32 = 17;
const IDLE_ROW_WORK: i32 = 26;
const REACH_WORK: i32 = 110;

zeroed! {
    pub(crate) struct Wavefront<B: Extent> {
        /// The distance of the cells that are being reached.
        pub(crate) distance: i32 = 0,
        /// The row that the sweep for that distance has come to, and its last.
        row: i32 = 0,
        last_row: i32 = 0,
        /// The words of `row` that are due at the next distance because of the row above.
        carried: u32 = 0,
        /// The first and last rows with words that are due at the next distance.
        next_rows: (i32, i32) = (0, 0),
        /// Whether the goal's row and column add up to an odd number.
        goal_parity: i32 = 0,
        /// For each row, the words that may hold cells to reach.
        due: B::PerRow<B::WordSet> = Zero::ZERO,
        reached: Plane<B> = Plane::ZERO,
        bit: Plane<B> = Plane::ZERO,
    }
}

impl<B: Extent> Wavefront<B> {
    const NO_ROWS: (i32, i32) = (B::ROWS, -1);

    /// The first pass over a row: copies its free cells into `reached`, which is idle until the
    /// search begins.
    pub(crate) fn copy(
        &mut self,
        grid: &Grid<'_>,
        layer: Option<&Plane<B>>,
        row: i32,
        budget: &Budget,
    ) {
        for (index, word) in (0..).zip(self.reached.row_mut(row)) {
            let marked = layer.map_or(0, |layer| layer.word(row, index));
            *word = grid.free_from(Point::new(32 * index, row)) & !marked;
        }
        budget.spend(ROW_WORK + COPY_WORK * B::WORDS * if grid.zones.is_some() { 2 } else { 1 });
    }

    /// The second pass: finds the cells of a row on whose centre `disc` touches only free cells.
    pub(crate) fn fit(&mut self, disc: &Inflation, row: i32, budget: &Budget) {
        // Much of a board lies outside the building.
        let passes = if self.reached.row(row).iter().all(|&free| free == 0) {
            self.bit.row_mut(row).fill(0);
            1
        } else {
            disc.fit(&self.reached, row, self.bit.row_mut(row))
        };
        budget.spend(passes * PASS_WORK * (B::WORDS + 2));
    }

    /// The third pass: nothing in the row has been reached.
    pub(crate) fn clear(&mut self, row: i32, budget: &Budget) {
        self.reached.row_mut(row).fill(0);
        self.swap_due(row, 0);
        budget.spend(ROW_WORK + 2 * B::WORDS);
    }

    pub(crate) fn has_room(&self, cell: Point) -> bool {
        self.reached.get(cell) || self.bit.get(cell)
    }

    pub(crate) fn is_reached(&self, cell: Point) -> bool {
        self.reached.get(cell)
    }

    /// Leaves only the `kept` cells reached, in the word that has the `first`.
    pub(crate) fn keep(&mut self, first: Point, kept: u32) {
        if let Some(word) = self.reached.row_mut(first.y).get_mut((first.x >> 5) as usize) {
            *word &= kept;
        }
    }

    /// The distance of a `cell` that has been reached, or more by a multiple of 4 if that was not in
    /// the last four steps.
    pub(crate) fn distance_of(&self, cell: Point) -> i32 {
        let low_bits =
            2 * i32::from(self.bit.get(cell)) + ((self.goal_parity + cell.x + cell.y) & 1);
        self.distance - ((self.distance - low_bits) & 3)
    }

    /// Whether `cell` is at `distance`, given that it is next to a cell that is one farther.
    pub(crate) fn is_at(&self, cell: Point, distance: i32) -> bool {
        self.reached.get(cell) && self.bit.get(cell) == (distance & 2 != 0)
    }

    /// Begins at a `goal` that has room.
    pub(crate) fn begin(&mut self, goal: Point) {
        self.reached.set(goal, true);
        self.bit.set(goal, false);
        (self.row, self.last_row) = (goal.y - 1, goal.y + 1);
        for row in self.row..=self.last_row {
            self.swap_due(row, u32::MAX >> (32 - B::WORDS));
        }
        (self.distance, self.goal_parity) = (1, goal.x + goal.y);
        (self.carried, self.next_rows) = (0, Self::NO_ROWS);
    }

    /// Sweeps on while the `budget` lasts, or to the end of this distance.
    #[inline(never)]
    pub(crate) fn spread(&mut self, budget: &Budget) {
        budget.spend(ROW_WORK);
        while self.row <= self.last_row && !budget.is_spent() {
            let carried = core::mem::take(&mut self.carried);
            match self.swap_due(self.row, carried) {
                0 => budget.spend(IDLE_ROW_WORK),
                due => budget.spend(self.sweep_row(due)),
            }
            self.row += 1;
        }
    }

    /// Goes on to the next distance if this one is finished, and says whether any cell is left.
    pub(crate) fn goes_on(&mut self) -> bool {
        if self.row <= self.last_row {
            return true;
        }
        self.swap_due(self.row, self.carried);
        let (first, last) = core::mem::replace(&mut self.next_rows, Self::NO_ROWS);
        (self.row, self.last_row, self.carried) = (first - 1, last + 1, 0);
        self.distance += 1;
        first <= last
    }

    /// Reaches the cells of the `due` words of the row, and returns the work.
    #[inline(always)]
    fn sweep_row(&mut self, mut due: u32) -> i32 {
        let (row, mut work, mut index) = (self.row, 2 * IDLE_ROW_WORK, 0);
        // The words that have new cells, and the words beside the new cells at their ends.
        let (mut grown, mut beside) = (0, 0);
        while due != 0 && index < B::WORDS {
            if due & 1 != 0 {
                let new = self.reach(row, index);
                if new != 0 {
                    grown |= 1 << index;
                    beside |= (new & 1) << index >> 1 | (new >> 31) << index << 1;
                }
                work += REACH_WORK;
            }
            (due, index, work) = (due >> 1, index + 1, work + 12);
        }
        if grown != 0 {
            self.add_due(row, grown | beside);
            self.add_due(row - 1, grown);
            (self.next_rows, self.carried) = ((self.next_rows.0.min(row), row), grown);
        }
        work
    }

    /// Reaches the cells of one word that are at `distance`, and returns them. They all lie on one
    /// colour of a chessboard, so none of them can be reached from another.
    #[inline(never)]
    fn reach(&mut self, row: i32, index: i32) -> u32 {
        let number = row * B::WORDS + index;
        let Some(bit) = self.bit.word_at_mut(number) else { return 0 };
        let word = |offset| self.reached.word_at(number + offset);
        let colour = 0x5555_5555 << ((self.goal_parity + self.distance + row) & 1);
        let mut next = word(0) << 1 | word(0) >> 1 | word(-B::WORDS) | word(B::WORDS);
        if index > 0 {
            next |= word(-1) >> 31;
        }
        if index < B::WORDS - 1 {
            next |= word(1) << 31;
        }
        let new = *bit & !word(0) & colour & next;
        if let Some(reached) = self.reached.word_at_mut(number).filter(|_| new != 0) {
            *reached |= new;
            if self.distance & 2 == 0 {
                *bit &= !new;
            }
        }
        new
    }

    #[inline(always)]
    fn add_due(&mut self, row: i32, words: u32) {
        if let Some(due) = self.due.as_mut().get_mut(row as usize) {
            *due = *due | BitSet::from_word(words);
        }
    }

    #[inline(always)]
    fn swap_due(&mut self, row: i32, words: u32) -> u32 {
        self.due
            .as_mut()
            .get_mut(row as usize)
            .map_or(0, |due| core::mem::replace(due, BitSet::from_word(words)).word())
    }
}

/// What a flood has found. Each answer has a bit for each of the 32 cells from `cell` along its row.
pub(crate) struct Reachable<'a, B: Extent> {
    pub(super) wavefront: &'a Wavefront<B>,
    pub(super) layer: &'a Plane<B>,
}

impl<B: Extent> Reachable<'_, B> {
    pub(crate) fn reached_from(&self, cell: Point) -> u32 {
        self.wavefront.reached.word_from(cell)
    }

    /// The cells that have room for the robot, whether or not it can get there.
    pub(crate) fn room_from(&self, cell: Point) -> u32 {
        self.reached_from(cell) | self.wavefront.bit.word_from(cell)
    }

    /// The cells that are marked on the obstacle layer.
    pub(crate) fn marked_from(&self, cell: Point) -> u32 {
        self.layer.word_from(cell)
    }
}
