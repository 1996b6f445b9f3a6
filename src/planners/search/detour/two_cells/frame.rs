//! How the search sees the floor, so that the start always lies the same way.

use super::bytewise::reversed;
use crate::board::{Board, Cols, MAX_SIDE, Width, stride};
use crate::geometry::{Heading, Pose};
use crate::planners::search::GoalSpan;
use crate::planners::search::detour::labels::State;

/// The search's coordinates on a board `M` columns wide.
///
/// Columns become `x`, mirrored if need be so that `x` grows from the goal toward the start: an
/// addition carries only toward higher bits.
///
/// Every slide toward a higher `x` counts as a move toward the start, even past the start's column.
/// Routes are still the shortest, since that needs only an estimate that no move changes by more
/// than 1. But the cells of a wide goal that lie past that column have the lowest estimates, so the
/// search spreads from them first, a pose or two at a step.
#[derive(Clone, Copy)]
pub(super) struct Frame<const M: usize> {
    /// The start's row. Above it the search runs down, and below it up.
    pub(super) row: u16,
    mirrored: bool,
}

/// Rows `index` and `index + 1`, and what lies around them. Past the board's edges the numbers
/// wrap or run over.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub(super) index: usize,
    /// The band that shares the row farther from the start.
    pub(super) behind: usize,
    /// The band that shares the row nearer the start.
    pub(super) ahead: usize,
    /// The four rows of those three bands, from behind to ahead.
    pub(super) rows: [usize; 4],
}

impl Band {
    /// A band above the start.
    #[inline(always)]
    pub(super) fn down(index: usize) -> Self {
        let (above, below) = (index.wrapping_sub(1), index + 1);
        Self { index, behind: above, ahead: below, rows: [above, index, below, below + 1] }
    }

    /// Any other band.
    #[inline(always)]
    pub(super) fn up(index: usize) -> Self {
        let (above, below) = (index.wrapping_sub(1), index + 1);
        Self { index, behind: below, ahead: above, rows: [below + 1, below, index, above] }
    }

    #[inline]
    pub(super) fn far(self) -> usize {
        self.rows[1]
    }

    #[inline]
    pub(super) fn near(self) -> usize {
        self.rows[2]
    }
}

impl<const M: usize> Frame<M> {
    pub(super) const ZERO: Self = Self { row: 0, mirrored: false };

    const STRIDE: usize = stride(M);

    /// The frame for a search to `start` from a goal that begins with the span `goal`.
    #[inline]
    pub(super) fn new(start: Pose, goal: GoalSpan) -> Self {
        // Either end will do. The one farther from the goal gives the tighter estimate.
        let ([rear, front], from) = (start.cells(), goal.first);
        let is_front_farther = from.row.abs_diff(front.row) > from.row.abs_diff(rear.row);
        let row = if is_front_farther { front.row } else { rear.row };
        Self { row, mirrored: rear.col < from.col.midpoint(goal.last_col) }
    }

    /// The `x` of a column, or the column of an `x`. One past an edge stays past an edge.
    #[inline]
    pub(super) fn flip(self, col: u16) -> u16 {
        if self.mirrored { (8 * Self::STRIDE as u16 - 1).wrapping_sub(col) } else { col }
    }

    #[inline(always)]
    pub(super) fn band(self, index: usize) -> Band {
        if index < self.row.into() { Band::down(index) } else { Band::up(index) }
    }

    /// The free bits of `row`, for the 32 `x` from byte `offset`. A row off the board has none.
    pub(super) fn free<const N: usize>(self, board: &Board<N, M>, row: usize, offset: usize) -> u32
    where
        Cols<M>: Width,
    {
        if self.mirrored {
            Self::load::<N, true>(board, row, offset)
        } else {
            Self::load::<N, false>(board, row, offset)
        }
    }

    /// The same for each of a band's four rows.
    #[inline(always)]
    pub(super) fn free_rows<const N: usize>(
        self,
        board: &Board<N, M>,
        [a, b, c, d]: [usize; 4],
        offset: usize,
    ) -> [u32; 4]
    where
        Cols<M>: Width,
    {
        if self.mirrored {
            let load = Self::load::<N, true>;
            [
                load(board, a, offset),
                load(board, b, offset),
                load(board, c, offset),
                load(board, d, offset),
            ]
        } else {
            let load = Self::load::<N, false>;
            [
                load(board, a, offset),
                load(board, b, offset),
                load(board, c, offset),
                load(board, d, offset),
            ]
        }
    }

    #[inline(always)]
    fn load<const N: usize, const MIRRORED: bool>(
        board: &Board<N, M>,
        row: usize,
        offset: usize,
    ) -> u32
    where
        Cols<M>: Width,
    {
        if row >= N {
            return 0;
        }
        let offset = if MIRRORED { Self::STRIDE - 4 - offset } else { offset };
        match board.bits().get(row * Self::STRIDE + offset..).and_then(<[u8]>::first_chunk) {
            Some(bytes) if MIRRORED => reversed(bytes),
            Some(&bytes) => u32::from_le_bytes(bytes),
            None => 0,
        }
    }

    /// The upper row and the lower `x` of a pose that is on the board, or one move off it.
    #[inline(always)]
    pub(super) fn state(self, pose: Pose) -> State {
        let toward_lower_x = if self.mirrored { Heading::East } else { Heading::West };
        State {
            row: pose.rear.row.wrapping_sub((pose.heading == Heading::North).into()),
            x: self.flip(pose.rear.col).wrapping_sub((pose.heading == toward_lower_x).into()),
            upright: pose.heading.is_upright(),
        }
    }

    /// The moves from a state on the board to the start on an empty floor, give or take a constant
    /// that keeps it above 0. It counts from the state's farther cell.
    ///
    /// It goes on falling past the start's column, which is what lets every row run one way. All
    /// that the search needs is that no move changes it by more than 1.
    #[inline(always)]
    pub(super) fn estimate(self, state: State) -> u32 {
        let down = self.far_row(state.row, state.upright).abs_diff(self.row);
        MAX_SIDE as u32 + u32::from(down) - u32::from(state.x)
    }

    /// The `x` whose estimate is `level`, for poses whose farther cell is in `far_row`. It may be
    /// off the board.
    #[inline]
    pub(super) fn diagonal(self, level: u32, far_row: u16) -> i32 {
        MAX_SIDE as i32 + i32::from(far_row.abs_diff(self.row)) - level as i32
    }

    /// The row of the cell farther from the start, for the poses whose upper row is `row`.
    #[inline]
    pub(super) fn far_row(self, row: u16, upright: bool) -> u16 {
        row + u16::from(upright && row >= self.row)
    }
}
