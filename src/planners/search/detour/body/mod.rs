//! A body's moves. A band is one row, and a tile is an aligned word of it. [`step`] has the
//! rule of a step, [`word`] the moves along the row, and [`clearance`] the tests of the body.
//!
//! No inflated map is stored. Where the body fits is found by combining the rows under it, and only
//! when a move needs the answer.

mod clearance;
mod row_work;
mod step;
mod word;

use clearance::{Clearance, Probe, fits_on_word};
use row_work::{Kind, RowWork};
use step::WordStep;

use super::queue::Tiles;
use super::{Bitmap, Labels, Level, Seeds, State, TileMoves};
use crate::bit_set::{BitSet, bits_from};
use crate::board::{Board, Cols, View, Width};
use crate::geometry::{Cell, Move, Pose};
use crate::planners::search::GoalSpan;
use crate::robot::Body;

#[derive(Clone)]
#[repr(C)]
pub(crate) struct BodyMoves<const N: usize> {
    start: Cell,
    clearance: Clearance<N>,
}

impl<const N: usize> BodyMoves<N> {
    /// The Manhattan distance from `cell` to the start.
    #[inline]
    fn distance(&self, cell: Cell) -> u32 {
        u32::from(cell.row.abs_diff(self.start.row)) + u32::from(cell.col.abs_diff(self.start.col))
    }

    /// The columns that a state in `row` may be from the start, if its estimate is `level`.
    #[inline]
    fn columns_left(&self, level: u32, row: usize, upright: bool) -> i32 {
        level as i32 - i32::from(!upright) - i32::from((row as u16).abs_diff(self.start.row))
    }

    /// The cells in word number `index` of `row` whose upright state's estimate is above `level`.
    ///
    /// A step must not visit them. A state that a move reaches is at least 1 from the goal, so its
    /// estimate is below its level, and it is never on one of these cells. But the seeds of later
    /// levels are in the bitmap already, and labels repeat every three levels, so such a seed can
    /// look ready to move. Its estimate is so high that those false moves all end on these cells.
    #[cold]
    #[inline(never)]
    fn hidden(&self, level: u32, row: usize, index: usize) -> u32 {
        let start = i32::from(self.start.col) - 32 * index as i32;
        let columns = self.columns_left(level, row, true);
        !bits_from(start - columns) | bits_from(start + columns + 1)
    }
}

impl<const N: usize, const M: usize> TileMoves<N, M> for BodyMoves<N>
where
    Cols<M>: Width,
{
    const NEW: Self = Self { start: Cell::new(0, 0), clearance: Clearance::NEW };
    const MOVES: &[Move] = &[Move::Forward, Move::Backward, Move::PivotRearCw];
    type Robot = Body;
    type Plane = <Cols<M> as Width>::Words;

    fn robot(&self) -> &Body {
        &self.clearance.body
    }

    fn set_robot(&mut self, body: &Body) {
        self.clearance.set_body(body);
    }

    fn aim(&mut self, start: Pose, _goal: GoalSpan) {
        self.start = start.rear;
    }

    #[inline]
    fn state(&self, pose: Pose) -> State {
        State { row: pose.rear.row, x: pose.rear.col, upright: pose.heading.is_upright() }
    }

    /// The Manhattan distance to the start, and 1 more for a flat state. That 1 puts a flat state
    /// and its turn on one level. Where the search spreads sideways it gains a cell a row, and this
    /// halves the steps that it takes there.
    #[inline]
    fn estimate(&self, State { row, x, upright }: State) -> u32 {
        self.distance(Cell::new(row, x)) + u32::from(!upright)
    }

    fn mark(
        &self,
        board: &Board<N, M>,
        labels: &mut Bitmap<Self::Plane, N>,
        span: GoalSpan,
    ) -> Option<Seeds> {
        let (row, first, last) = (span.first.row, span.first.col, span.last_col);
        let offset = usize::from(first / 8).min(size_of::<Self::Plane>() - 4);

        let mut label = Labels::of_level(self.distance(span.first));
        let mut levels = Labels::default();
        for col in first..last + 1 {
            levels = levels.with(1 << (col - 8 * offset as u16), label);
            // The estimate falls as far as the start's column, and then rises.
            label = if col < self.start.col {
                label.following().following()
            } else {
                label.following()
            };
        }
        let members = levels.visited();

        let mut usable = 0;
        for (shape, upright) in
            [(self.clearance.body.upright, true), (self.clearance.body.flat, false)]
        {
            let states = members & fits_on_word(board, shape, row.into(), offset, 0);
            labels.visit(row.into(), upright, offset, states, levels);
            (usable, levels) = (usable | states, levels.following());
        }
        let nearest = Cell::new(row, self.start.col.min(last).max(first));
        let nearest = Seeds::one(row, self.distance(nearest));
        // Along the span the level rises by at most 1 a cell, and a flat state's is 1 more.
        (usable != 0)
            .then_some(Seeds { last_level: nearest.last_level + (last - first) + 1, ..nearest })
    }

    fn wake(&self, labels: &Bitmap<Self::Plane, N>, level: &mut Level<'_, N, M>, row: u16) {
        let word =
            |x: u16| RowWork::<M>::word(usize::from(x.min(M as u16 - 1) / 32), Kind::Upright);
        for which in 0..4 {
            let (upright, side) = (which < 2, which % 2 * 2 - 1);
            let columns = self.columns_left(level.number, row.into(), upright);
            let x = (i32::from(self.start.col) + side * columns) as u16;
            if columns < 0 || labels.get(State { row, x, upright }).is_none() {
                continue;
            }
            let own = word(x.saturating_sub(1))
                | word(x + 1)
                | RowWork::<M>::kind(Kind::Flat)
                | RowWork::<M>::kind(Kind::Crossing);
            for other in row.saturating_sub(1)..row + 2 {
                let (row, due) = (other, if other == row { own } else { word(x) });
                level.this.push_back(row.into(), due);
                level.after_next.push_back(row.into(), due);
            }
        }
    }

    #[inline(always)]
    fn step(
        &mut self,
        board: &Board<N, M>,
        labels: &mut Bitmap<Self::Plane, N>,
        level: &mut Level<'_, N, M>,
        row: usize,
        due: Tiles<M>,
    ) {
        let (index, mut rest) = due.split_first();
        if index >= RowWork::<M>::WORDS || row >= N {
            return;
        }
        let (mut hidden, mut seeds) = (0, 0);
        if level.must_hide(row) {
            hidden = self.hidden(level.number, row, index);
            seeds = labels.load(row, false, 4 * index).equal(level.label) & !hidden;
        }
        let probe = Probe { clearance: &mut self.clearance, board, row, index };
        rest =
            rest | WordStep { probe, labels, start: &self.start, hidden, seeds }.make(level, due);
        if RowWork::<M>::has_word(rest) {
            level.this.push_front(row, rest);
        }
    }

    #[inline]
    fn may_stop_after(&self, row: usize) -> bool {
        row == self.start.row.into()
    }

    fn can_swing(&self, board: &View<'_>, pose: Pose, _pivot: Move) -> bool {
        self.clearance.body.can_turn_in(board, pose.rear)
    }
}
