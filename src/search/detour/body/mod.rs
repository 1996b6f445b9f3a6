//! The stepper for a body. A band is one row, and a tile is an aligned word of it. [`word`] draws
//! the step.

mod word;

use word::Word;

use super::agenda::Tiles;
use super::{Bitmap, Labels, Level, Seeds, State, Stepper};
use crate::bit_set::{BitSet, bits_from};
use crate::board::{Board, Cols, View, Width};
use crate::geometry::{Cell, Move, Pose};
use crate::robot::{Body, Shape};
use crate::search::Strip;
use crate::zero::Zero;

#[derive(Clone)]
pub(crate) struct BodyStepper {
    /// The estimate is the Manhattan distance to this cell.
    start: Cell,
    body: Body,
}

/// [`Shape::fits_along`], compiled once for each size of board.
#[inline(never)]
fn fits<const N: usize, const M: usize>(
    board: &Board<N, M>,
    shape: Shape,
    row: usize,
    offset: usize,
) -> u32
where
    Cols<M>: Width,
{
    shape.fits_along(&board.view(), row, offset)
}

impl BodyStepper {
    /// The start's column, counted from byte `offset` of a row.
    #[inline]
    fn start_bit(&self, offset: usize) -> i32 {
        i32::from(self.start.col) - 8 * i32::from(offset as i16)
    }

    /// The columns that a state in `row` may be from the start, if its estimate is `level`.
    #[inline]
    fn columns_left(&self, level: u32, row: usize) -> i32 {
        level as i32 - i32::from((row as u16).abs_diff(self.start.row))
    }

    /// The 32 cells from byte `offset` of `row` whose estimate is at most `level`.
    #[inline(never)]
    fn visible(&self, level: u32, row: usize, offset: usize) -> u32 {
        let (start, columns) = (self.start_bit(offset), self.columns_left(level, row));
        bits_from(start - columns) & !bits_from(start + columns + 1)
    }
}

impl<const N: usize, const M: usize> Stepper<N, M> for BodyStepper
where
    Cols<M>: Width,
{
    const NEW: Self = Self { start: Cell::new(0, 0), body: Body::ZERO };
    const MOVES: &[Move] = &[Move::Forward, Move::Backward, Move::PivotRearCw];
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

    #[inline]
    fn estimate(&self, state: State) -> u32 {
        u32::from(state.row.abs_diff(self.start.row)) + u32::from(state.x.abs_diff(self.start.col))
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
        let right = bits_from(start);
        let levels = Labels::falling_from(at_bit_0(start))
            .only(!right)
            .with(right, Labels::rising_from(at_bit_0(-start)));

        let mut usable = 0;
        for (shape, upright) in [(self.body.flat, false), (self.body.upright, true)] {
            let poses = members & fits(board, shape, row.into(), offset);
            labels.visit(row.into(), upright, offset, poses, levels);
            usable |= poses;
        }
        let level = |col: u16| down + col.abs_diff(self.start.col);
        let (first_level, last_level) =
            (level(self.start.col.min(last).max(first)), level(first).max(level(last)));
        (usable != 0).then_some(Seeds { top: row, bottom: row, first_level, last_level })
    }

    fn wake(&self, labels: &Bitmap<Self::Plane, N>, level: &mut Level<'_, N, M>, row: u16) {
        let Ok(columns) = u16::try_from(self.columns_left(level.number, row.into())) else {
            return;
        };
        for x in [self.start.col.wrapping_sub(columns), self.start.col + columns] {
            if [false, true]
                .into_iter()
                .all(|upright| labels.get(State { row, x, upright }).is_none())
            {
                continue;
            }
            // Its slides waste 0 or 2, and its turn 1.
            let word = |x: u16| BitSet::only(usize::from(x.min(M as u16 - 1) / 32));
            let (row, beside) = (usize::from(row), [x.saturating_sub(1), x + 1].map(word));
            level.next.push_back(row, word(x));
            for agenda in [&mut *level.this, &mut *level.after_next] {
                agenda.push_back(row.wrapping_sub(1), word(x));
                agenda.push_back(row, beside[0] | beside[1]);
                agenda.push_back(row + 1, word(x));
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
        let words = size_of::<Self::Plane>() / 4;
        let (index, mut due) = if words == 1 { (0, Zero::ZERO) } else { due.split_first() };
        if index >= words {
            return;
        }
        let (offset, above, below) = (4 * index, row.wrapping_sub(1), row + 1);
        let (before, after) = (offset.wrapping_sub(4), offset + 4);
        let (start_row, start_bit) = (usize::from(self.start.row), self.start_bit(offset));

        let mut word = Word {
            flat: labels.load(row, false, offset),
            upright: labels.load(row, true, offset),
            before: labels.load(row, false, before),
            after: labels.load(row, false, after),
            above: labels.load(above, true, offset),
            below: labels.load(below, true, offset),
            left: !bits_from(start_bit + 1),
            right: bits_from(start_bit),
            is_down_toward: row <= start_row,
            is_up_toward: row >= start_row,
        };
        if level.must_hide(row) {
            let visible = |row, offset| self.visible(level.number, row, offset);
            let here = visible(row, offset);
            (word.flat, word.upright) = (word.flat.only(here), word.upright.only(here));
            word.before = word.before.only(visible(row, before));
            word.after = word.after.only(visible(row, after));
            word.above = word.above.only(visible(above, offset));
            word.below = word.below.only(visible(below, offset));
        }
        let gain = word.step(level.label, &self.body, |shape| fits(board, shape, row, offset));

        // What lies toward the start goes first, so that a level sweeps the floor from far to near.
        let this = BitSet::only(index);
        if gain.upright != 0 {
            labels.visit(row, true, offset, gain.upright, level.label);
            for (row, labels, is_toward) in
                [(above, word.above, row > start_row), (below, word.below, row < start_row)]
            {
                if gain.upright & !labels.visited() == 0 {
                } else if is_toward {
                    level.this.push_front(row, this);
                } else {
                    level.after_next.push_back(row, this);
                }
            }
        }
        if gain.flat != 0 {
            labels.visit(row, false, offset, gain.flat, level.label);
            let mut later = if gain.may_slide_away { this } else { Zero::ZERO };
            if index > 0 && gain.flat & !word.before.visited() >> 31 != 0 {
                let set = if start_bit < 0 { &mut due } else { &mut later };
                *set = *set | BitSet::only(index - 1);
            }
            if index + 1 < words && gain.flat >> 31 & !word.after.visited() != 0 {
                let set = if start_bit > 31 { &mut due } else { &mut later };
                *set = *set | BitSet::only(index + 1);
            }
            if later != Zero::ZERO {
                level.after_next.push_back(row, later);
            }
        }
        if gain.may_turn {
            level.next.push_back(row, this);
        }
        if due != Zero::ZERO {
            level.this.push_front(row, due);
        }
    }

    fn can_swing(&self, board: &View<'_>, pose: Pose, _pivot: Move) -> bool {
        self.body.has_room(board, pose.rear)
    }
}
