//! The cells under the tool. It reaches through no wall, however wide it is: a cell counts only if
//! a way along a row and a column leads to it from the tool's centre.

use super::area;
use super::floor::{Floor, ROW, WIDE_ROWS, beside, members, wide};
use crate::bit_set::{bits_from, slide_down, slide_up};
use crate::board::{Disc, Extent};
use crate::geometry::{Place, Point};

/// The column of the tool's centre in the words that are painted.
const MIDDLE: i32 = 15;

impl<B: Extent> Floor<'_, B> {
    /// Notes that the tool runs, on a robot at `place`.
    pub(super) fn paint(&mut self, place: Place) {
        let (scale, at) = (self.grid.scale, place.to_outer(self.swept.pattern.tool()));
        if !self.grid.holds(at) {
            return;
        }
        let (disc, centre) =
            (Disc::new(scale, self.width() / 2).at(scale, at), self.grid.cell_at(at));
        self.budget.spend(2_000 + self.swept.area.work());
        let counts = self.swept.area.word(area::centre(centre)) & 1 != 0;
        for step in [1, -1] {
            // The cells that have been reached along the centre's row and then their columns.
            let (mut first, mut by_row, mut by_column) =
                (beside(centre, -MIDDLE, 0), None, 1 << MIDDLE);
            while disc.rows().contains(&first.y) || first.y == centre.y {
                let free = self.grid.free_from(first);
                by_column &= free;
                let along = slide_up(by_column, free) | slide_down(by_column, free);
                let in_reach = *by_row.insert(by_row.unwrap_or(along) & free) | along;
                let cols = disc.cols(first.y);
                let under = bits_from(cols.start - first.x) & !bits_from(cols.end - first.x);
                let is_in_disc = disc.rows().contains(&first.y);
                let new =
                    if is_in_disc { under & in_reach & !self.swept.word_from(first) } else { 0 };
                self.budget.spend(2 * ROW + 70 * new.count_ones() as i32);
                members(new).for_each(|col| self.swept.set(beside(first, col, 0)));
                let counted = if counts && new != 0 { self.surely_in_total(first) } else { 0 };
                let done = &mut self.swept.tally.done;
                *done = done.saturating_add((new & counted).count_ones());
                first.y += step;
            }
        }
    }

    /// A tool that is narrower than the robot gets to the cells beside a wall only where the lidar
    /// finds room. The total lacks those, so they wait for the next count.
    fn surely_in_total(&self, cell: Point) -> u32 {
        if self.width() / 2 >= self.passing_radius() {
            return u32::MAX;
        }
        self.budget.spend(2 * ROW);
        let free = |&(x, y): &(i32, i32)| self.grid.free_from(beside(cell, x, y));
        [(-1, 0), (1, 0), (0, -1), (0, 1)].iter().map(free).fold(u32::MAX, |all, it| all & it)
    }

    /// The cells from `cell` that the tool can touch from any that the flood has reached. Each pair of
    /// rows is taken in, and all so far are then widened by as much as the tool is wider there than at
    /// the next pair.
    pub(super) fn touchable_from(&self, cell: Point) -> u32 {
        let tool = Disc::new(self.grid.scale, self.width() / 2);
        let (half, free) =
            (|by: i32| tool.cols(by).end - 1, |at| wide(at, |at| self.grid.free_from(at)));
        let (mut touched, mut in_line, open) = (0, [u64::MAX; 2], free(cell));
        for by in 0..tool.rows().end {
            self.budget.spend(WIDE_ROWS);
            for (in_line, at) in in_line.iter_mut().zip([beside(cell, 0, by), beside(cell, 0, -by)])
            {
                *in_line &= free(at);
                touched |= *in_line & wide(at, |at| self.orders.reachable().reached_from(at));
            }
            (half(by + 1)..half(by)).for_each(|_| touched |= (touched << 1 | touched >> 1) & open);
        }
        (touched >> 16) as u32
    }
}
