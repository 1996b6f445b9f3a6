//! A breadth-first search for a disc, 32 cells at a time, in two bits a cell and no queue.
//!
//! | `reached` | `bit` | The cell |
//! |---|---|---|
//! | 0 | 0 | has no room for the disc |
//! | 0 | 1 | has room, and has not been reached |
//! | 1 | either | has been reached, and `bit` is bit 1 of its distance from the goal |
//!
//! **Why one bit recovers the route.** A step goes along a row or a column, so the distances of
//! neighbours differ by exactly 1. The nearer and the farther neighbours of a cell then differ by
//! 2, and so in bit 1.
//!
//! **Why nothing can overflow.** In place of a queue, each row has a bit for each of its words.

use crate::board::{Cols, Width};
use crate::geometry::Point;
use crate::navigator::grid::{Grid, Plane};

/// The largest disc, in cells. It keeps a row of the disc within 16 columns of its middle.
pub(in crate::navigator) const MAX_RADIUS: i32 = 15;

#[derive(Clone)]
pub(super) struct Wave<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    /// The distance of the cells that are being reached.
    pub(super) distance: i32,
    /// The row that the sweep for that distance has come to, and its last.
    row: i32,
    last_row: i32,
    /// The words of `row` that are due at the next distance because of the row above.
    carried: u32,
    /// The first and last rows with words that are due at the next distance.
    next_rows: (i32, i32),
    /// Whether the goal's row and column add up to an odd number.
    goal_parity: i32,
    /// For each row, the words that may hold cells to reach.
    due: [u32; N],
    reached: Plane<N, M>,
    bit: Plane<N, M>,
}

impl<const N: usize, const M: usize> Wave<N, M>
where
    Cols<M>: Width,
{
    pub(super) const ZERO: Self = Self {
        distance: 0,
        row: 0,
        last_row: 0,
        carried: 0,
        next_rows: (0, 0),
        goal_parity: 0,
        due: [0; N],
        reached: Plane::ZERO,
        bit: Plane::ZERO,
    };
    const WORDS: i32 = Plane::<N, M>::WORDS;
    const NO_ROWS: (i32, i32) = (N as i32, -1);

    /// The first pass over a row: copies its free cells into `reached`, which is idle until the
    /// search begins. Like the next two, it returns the work that it did.
    pub(super) fn copy(&mut self, grid: &Grid<'_>, marks: Option<&Plane<N, M>>, row: i32) -> i32 {
        for index in 0..Self::WORDS {
            let marked = marks.map_or(0, |marks| marks.word(row, index));
            self.reached.set_word(
                row,
                index,
                grid.free_from(Point::new(32 * index, row)) & !marked,
            );
        }
        2 + 4 * Self::WORDS
    }

    /// The second pass: finds the cells of a row on whose centre `disc` touches only free cells.
    pub(super) fn fit(&mut self, disc: &Disc, row: i32) -> i32 {
        let mut work = 0;
        for index in 0..Self::WORDS {
            // The word in two rows at once, with 16 more columns on each side.
            let free = |by| {
                let both =
                    |index| self.reached.word(row - by, index) & self.reached.word(row + by, index);
                u64::from(both(index - 1) >> 16)
                    | u64::from(both(index)) << 16
                    | u64::from(both(index + 1)) << 48
            };
            // Each pair of rows is taken in, and then all so far are narrowed by as much as they
            // are wider than the next pair.
            let mut room = u64::MAX;
            for (by, &narrowing) in (0..).zip(disc.narrowings()) {
                room &= free(by);
                for _ in 0..narrowing {
                    room &= room << 1 & room >> 1;
                }
                work += 3;
                if (room >> 16) as u32 == 0 {
                    break;
                }
            }
            self.bit.set_word(row, index, (room >> 16) as u32);
        }
        work
    }

    /// The third pass: nothing in the row has been reached.
    pub(super) fn clear(&mut self, row: i32) -> i32 {
        (0..Self::WORDS).for_each(|index| self.reached.set_word(row, index, 0));
        self.swap_due(row, 0);
        2 + Self::WORDS / 4
    }

    pub(super) fn has_room(&self, cell: Point) -> bool {
        self.reached.get(cell) || self.bit.get(cell)
    }

    pub(super) fn is_reached(&self, cell: Point) -> bool {
        self.reached.get(cell)
    }

    /// Whether `cell` is at `distance`, given that it is next to a cell that is one farther.
    pub(super) fn is_at(&self, cell: Point, distance: i32) -> bool {
        self.reached.get(cell) && self.bit.get(cell) == (distance & 2 != 0)
    }

    /// Begins at a `goal` that has room.
    pub(super) fn begin(&mut self, goal: Point) {
        self.reached.set(goal, true);
        self.bit.set(goal, false);
        (self.row, self.last_row) = (goal.y - 1, goal.y + 1);
        for row in self.row..=self.last_row {
            self.swap_due(row, u32::MAX >> (32 - Self::WORDS));
        }
        (self.distance, self.goal_parity) = (1, goal.x + goal.y);
        (self.carried, self.next_rows) = (0, Self::NO_ROWS);
    }

    /// Sweeps on for `budget` units of work, or to the end of this distance, and returns the work.
    #[inline(never)]
    pub(super) fn spread(&mut self, budget: i32) -> i32 {
        let mut work = 1;
        while self.row <= self.last_row && work < budget {
            work += self.sweep_row();
        }
        work
    }

    /// Goes on to the next distance if this one is finished, and says whether any cell is left.
    pub(super) fn goes_on(&mut self) -> bool {
        if self.row <= self.last_row {
            return true;
        }
        self.swap_due(self.row, self.carried);
        let (first, last) = core::mem::replace(&mut self.next_rows, Self::NO_ROWS);
        (self.row, self.last_row, self.carried) = (first - 1, last + 1, 0);
        self.distance += 1;
        first <= last
    }

    fn sweep_row(&mut self) -> i32 {
        let row = self.row;
        let (mut due, mut work, mut index) = (self.swap_due(row, 0), 1, 0);
        // The words that have new cells, and the words beside the new cells at their ends.
        let (mut grown, mut beside) = (0, 0);
        while due != 0 {
            if due & 1 != 0 {
                let new = self.reach(row, index);
                grown |= u32::from(new != 0) << index;
                beside |= (new & 1) << index >> 1 | (new >> 31) << index << 1;
                work += 3;
            }
            (due, index) = (due >> 1, index + 1);
        }
        self.swap_due(row, self.carried | grown | beside);
        if grown != 0 {
            let above = self.swap_due(row - 1, 0);
            self.swap_due(row - 1, above | grown);
            self.next_rows = (self.next_rows.0.min(row), row);
        }
        (self.row, self.carried) = (row + 1, grown);
        work
    }

    /// Reaches the cells of one word that are at `distance`, and returns them. They all lie on one
    /// colour of a chessboard, so none of them can be reached from another.
    fn reach(&mut self, row: i32, index: i32) -> u32 {
        let word = |down, right| self.reached.word(row + down, index + right);
        let (reached, bit) = (word(0, 0), self.bit.word(row, index));
        let along = reached << 1 | reached >> 1 | word(0, -1) >> 31 | word(0, 1) << 31;
        let colour = 0x5555_5555 << ((self.goal_parity + self.distance + row) & 1);
        let new = bit & !reached & colour & (along | word(-1, 0) | word(1, 0));
        self.reached.set_word(row, index, reached | new);
        if self.distance & 2 == 0 {
            self.bit.set_word(row, index, bit & !new);
        }
        new
    }

    fn swap_due(&mut self, row: i32, words: u32) -> u32 {
        let due = usize::try_from(row).ok().and_then(|row| self.due.get_mut(row));
        due.map_or(0, |due| core::mem::replace(due, words))
    }
}

/// The cells that a disc on the centre of a cell touches.
pub(super) struct Disc {
    /// For its middle row and each row below, how many more columns it touches on each side than
    /// the next row does.
    narrowings: [u8; MAX_RADIUS as usize + 1],
    rows: usize,
}

impl Disc {
    pub(super) fn new(radius: i32, cell_size: i32) -> Self {
        let gap = |cells: i32| (cells * cell_size - cell_size / 2).max(0);
        let touches = |row, col| Point::new(gap(row), gap(col)).is_within(radius - 1);
        let mut disc = Self { narrowings: [0; MAX_RADIUS as usize + 1], rows: 0 };
        let mut half = (1..=MAX_RADIUS).take_while(|&col| touches(0, col)).count() as i32;
        for (row, narrowing) in (0..).zip(&mut disc.narrowings) {
            disc.rows += 1;
            while half > 0 && (row == MAX_RADIUS || !touches(row + 1, half)) {
                (half, *narrowing) = (half - 1, *narrowing + 1);
            }
            if !touches(row + 1, 0) {
                break;
            }
        }
        disc
    }

    /// The cells between two discs that together touch nearly all that one in between would.
    pub(super) fn stride(&self) -> usize {
        self.rows * 2 / 3
    }

    fn narrowings(&self) -> &[u8] {
        self.narrowings.get(..self.rows).unwrap_or_default()
    }

    /// Whether on `cell` it touches a cell that is set in `plane`.
    pub(super) fn touches<const N: usize, const M: usize>(
        &self,
        plane: &Plane<N, M>,
        cell: Point,
    ) -> bool
    where
        Cols<M>: Width,
    {
        let mut half = self.narrowings().iter().map(|&by| i32::from(by)).sum::<i32>();
        (0..).zip(self.narrowings()).any(|(by, &narrowing)| {
            let word = |row| plane.word_from(Point::new(cell.x - half, row));
            let is_touched = (word(cell.y - by) | word(cell.y + by)) << (31 - 2 * half) != 0;
            half -= i32::from(narrowing);
            is_touched
        })
    }
}
