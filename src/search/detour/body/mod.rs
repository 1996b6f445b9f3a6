//! The stepper for a body. A band is one row, and a tile is an aligned word of it. [`word`] has
//! the rule of a step, and [`step`] applies it to the bitmap.

mod due;
mod step;
mod word;

use due::Due;
use step::{Step, fits};

use super::agenda::Tiles;
use super::{Bitmap, Labels, Level, Seeds, State, Stepper};
use crate::bit_set::{BitSet, bits_from};
use crate::board::{Board, Cols, View, Width};
use crate::geometry::{Cell, Move, Pose};
use crate::robot::Body;
use crate::search::Strip;
use crate::zero::Zero;

#[derive(Clone)]
pub(crate) struct BodyStepper {
    start: Cell,
    body: Body,
}

impl BodyStepper {
    /// The start's column, counted from byte `offset` of a row.
    #[inline]
    fn start_bit(&self, offset: usize) -> i32 {
        i32::from(self.start.col) - 8 * i32::from(offset as i16)
    }

    /// The columns that a state in `row` may be from the start, if its estimate is `level`.
    #[inline]
    fn columns_left(&self, level: u32, row: usize, upright: bool) -> i32 {
        level as i32 - i32::from(!upright) - i32::from((row as u16).abs_diff(self.start.row))
    }

    /// The 32 states from byte `offset` of `row` whose estimate is at most `level`.
    #[cold]
    #[inline(never)]
    fn visible(&self, level: u32, row: usize, upright: bool, offset: usize) -> u32 {
        let (start, columns) = (self.start_bit(offset), self.columns_left(level, row, upright));
        bits_from(start - columns) & !bits_from(start + columns + 1)
    }
}

impl<const N: usize, const M: usize> Stepper<N, M> for BodyStepper
where
    Cols<M>: Width,
{
    const NEW: Self = Self { start: Cell::new(0, 0), body: Body::ZERO };
    const MOVES: &[Move] = &[Move::Forward, Move::Backward, Move::PivotRearCw];
    const STOPS_EARLY: bool = true;
    type Robot = Body;
    type Plane = <Cols<M> as Width>::Words;

    fn robot(&self) -> &Body {
        &self.body
    }

    fn set_robot(&mut self, body: &Body) {
        self.body = *body;
    }

    fn aim(&mut self, start: Pose, _goal: Strip) {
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
        u32::from(row.abs_diff(self.start.row))
            + u32::from(x.abs_diff(self.start.col))
            + u32::from(!upright)
    }

    fn mark(
        &self,
        board: &Board<N, M>,
        labels: &mut Bitmap<Self::Plane, N>,
        strip: Strip,
    ) -> Option<Seeds> {
        let (row, first, last) = (strip.first.row, strip.first.col, strip.last_col);
        let offset = usize::from(first / 8).min(size_of::<Self::Plane>() - 4);
        let members = u32::MAX >> (31 - (last - first)) << (first - 8 * offset as u16);

        // The estimate falls as far as the start's column, and then rises. Adding a multiple of 3
        // changes no label, and keeps it above 0 at bit 0 either way.
        let (start, down) = (self.start_bit(offset), row.abs_diff(self.start.row));
        let at_bit_0 = |columns: i32| (3 * 1024 + i32::from(down) + columns) as u32;
        let (right, rising) = (bits_from(start), Labels::rising_from(at_bit_0(-start)));
        let mut levels = Labels::falling_from(at_bit_0(start)).only(!right).with(right, rising);

        let mut usable = 0;
        for (shape, upright) in [(self.body.upright, true), (self.body.flat, false)] {
            let states = members & fits(board, shape, (row.into(), offset), members);
            labels.visit(row.into(), upright, offset, states, levels);
            (usable, levels) = (usable | states, levels.following());
        }
        let level = |col: u16| down + col.abs_diff(self.start.col);
        let nearest = Seeds::one(row, level(self.start.col.min(last).max(first)).into());
        // Along the strip the level rises by at most 1 a cell, and a flat state's is 1 more.
        (usable != 0)
            .then_some(Seeds { last_level: nearest.last_level + (last - first) + 1, ..nearest })
    }

    fn wake(&self, labels: &Bitmap<Self::Plane, N>, level: &mut Level<'_, N, M>, row: u16) {
        let word = |x: u16| Due::<M>::word(usize::from(x.min(M as u16 - 1) / 32), true);
        for which in 0..4 {
            let (upright, side) = (which < 2, which % 2 * 2 - 1);
            let columns = self.columns_left(level.number, row.into(), upright);
            let x = (i32::from(self.start.col) + side * columns) as u16;
            if columns < 0 || labels.get(State { row, x, upright }).is_none() {
                continue;
            }
            let own = word(x.saturating_sub(1)) | word(x + 1) | Due::<M>::kind(false);
            for other in row.saturating_sub(1)..row + 2 {
                let (row, due) = (other, if other == row { own } else { word(x) });
                level.this.push_back(row.into(), due);
                level.after_next.push_back(row.into(), due);
            }
        }
    }

    #[inline(always)]
    fn step(
        &self,
        board: &Board<N, M>,
        labels: &mut Bitmap<Self::Plane, N>,
        level: &mut Level<'_, N, M>,
        row: usize,
        due: Tiles<M>,
    ) {
        let (index, mut rest) = due.split_first();
        if index >= Due::<M>::WORDS || row >= N {
            return;
        }
        let step = Step { stepper: self, board, row, index, is_near_seeds: level.must_hide(row) };
        rest = rest | step.run(labels, level, due);
        if Due::<M>::has_word(rest) {
            level.this.push_front(row, rest);
        }
    }

    fn can_swing(&self, board: &View<'_>, pose: Pose, _pivot: Move) -> bool {
        self.body.has_room(board, pose.rear)
    }
}
