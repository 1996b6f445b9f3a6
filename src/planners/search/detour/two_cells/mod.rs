//! The moves of a robot two cells long. A band is two neighbouring rows, and [`tile`] draws the
//! step on 32 columns of one.

mod bytewise;
mod frame;
mod tile;

use bytewise::IS_BYTEWISE;
use frame::{Band, Frame};
use tile::{Tile, pairs};

use super::queue::Tiles;
use super::{Bitmap, Labels, Level, Seeds, State, TileMoves};
use crate::bit_set::{BitSet, bits_from};
use crate::board::{Board, Cols, Row, RowOf, View, Width, stride};
use crate::geometry::{Move, Pose};
use crate::planners::search::GoalSpan;
use crate::robot::Omni;
use crate::zero::Zero;

#[derive(Clone)]
pub(crate) struct TwoCellMoves<const M: usize> {
    frame: Frame<M>,
}

impl<const M: usize> TwoCellMoves<M> {
    /// A tile starts every three bytes. Neighbours overlap by at least one, so every move lies
    /// wholly inside some tile.
    const LAST_TILE: usize = (stride(M) - 4).div_ceil(3);

    /// The first byte of `tile` in a row.
    #[inline]
    fn offset(tile: usize) -> usize {
        (3 * tile).min(stride(M) - 4)
    }

    /// The tile at byte `offset` of `band`.
    #[inline(always)]
    fn read<const N: usize>(
        &self,
        board: &Board<N, M>,
        labels: &Bitmap<RowOf<M, u8>, N>,
        band: Band,
        offset: usize,
    ) -> Tile
    where
        Cols<M>: Width,
    {
        Tile {
            free: self.frame.free_rows(board, band.rows, offset),
            far: labels.load(band.far(), false, offset),
            near: labels.load(band.near(), false, offset),
            upright: labels.load(band.index, true, offset),
            behind: labels.load(band.behind, true, offset),
            ahead: labels.load(band.ahead, true, offset),
            is_last: band.near() == self.frame.row.into(),
        }
    }

    /// Gives `poses` of a tile the current level's `label`. A row of one tile is an aligned word,
    /// which is cheap to write on any core.
    #[inline(always)]
    fn visit<P: Row<u8>, const N: usize>(
        labels: &mut Bitmap<P, N>,
        row: usize,
        upright: bool,
        offset: usize,
        poses: u32,
        label: Labels,
    ) {
        if IS_BYTEWISE && Self::LAST_TILE > 0 {
            labels.visit_sparingly(row, upright, offset, poses, label);
        } else {
            labels.visit(row, upright, offset, poses, label);
        }
    }

    /// Hides the seeds of levels after `level` in the tile at byte `offset` of `band`.
    #[inline(always)]
    fn hide(&self, tile: &mut Tile, level: u32, band: Band, offset: usize) {
        let first = self.frame.diagonal(level, band.far() as u16) - 8 * offset as i32;
        let (near, far) = (bits_from(first - 1), bits_from(first));
        (tile.far, tile.upright) = (tile.far.only(far), tile.upright.only(far));
        (tile.near, tile.behind) = (tile.near.only(near), tile.behind.only(bits_from(first + 1)));
        tile.ahead = tile.ahead.only(if tile.is_last { far } else { near });
    }

    /// [`TileMoves::step`]. Its `self` is shared, which tells the compiler that the frame stays as
    /// it is, and saves 3% on a Cortex-M0.
    #[inline(always)]
    fn step_tile<const N: usize>(
        &self,
        board: &Board<N, M>,
        labels: &mut Bitmap<RowOf<M, u8>, N>,
        level: &mut Level<'_, N, M>,
        band: usize,
        due: Tiles<M>,
    ) where
        Cols<M>: Width,
    {
        // The last row lies in the band above it, unless it is the only row.
        if band >= N.max(2) - 1 {
            return;
        }
        let (index, mut due) =
            if Self::LAST_TILE == 0 { (0, Zero::ZERO) } else { due.split_first() };
        let offset = Self::offset(index);
        // Each direction has its own copy of the loads, in which the rows are a fixed way apart.
        let mut tile = if band < self.frame.row.into() {
            self.read(board, labels, Band::down(band), offset)
        } else {
            self.read(board, labels, Band::up(band), offset)
        };
        let band = self.frame.band(band);
        if level.must_hide(band.index) {
            self.hide(&mut tile, level.number, band, offset);
        }
        let gain = tile.step(level.label);

        // What lies away from the start waits for a later level.
        if index > 0 && gain.is_at_first_column() {
            for band in [band.behind, band.index, band.ahead] {
                level.next.push_back(band, BitSet::only(index - 1));
            }
        }
        if gain.behind {
            let queue = if gain.behind_soon { &mut *level.next } else { &mut *level.after_next };
            queue.push_back(band.behind, BitSet::only(index));
        }
        if gain.again {
            level.next.push_back(band.index, BitSet::only(index));
        }

        Self::visit(labels, band.far(), false, offset, gain.far, level.label);
        Self::visit(labels, band.near(), false, offset, gain.near, level.label);
        Self::visit(labels, band.index, true, offset, gain.upright, level.label);

        // What lies toward the start goes first, so that a level sweeps the floor from far to near.
        if index < Self::LAST_TILE && gain.is_at_last_column() {
            due = due | BitSet::only(index + 1);
        }
        if gain.ahead {
            if tile.is_last {
                // Every move over the start's row wastes something.
                level.next.push_back(band.ahead, BitSet::only(index));
            } else if due == Zero::ZERO {
                level.go_on(band.ahead, BitSet::only(index));
            } else {
                level.this.push_front(band.ahead, BitSet::only(index));
            }
        }
        if due != Zero::ZERO {
            level.stay(band.index, due);
        }
    }
}

impl<const N: usize, const M: usize> TileMoves<N, M> for TwoCellMoves<M>
where
    Cols<M>: Width,
{
    const NEW: Self = Self { frame: Frame::ZERO };
    const MOVES: &[Move] = &Move::ALL;
    type Robot = Omni;
    type Plane = RowOf<M, u8>;

    fn robot(&self) -> &Omni {
        &Omni
    }

    fn set_robot(&mut self, _: &Omni) {}

    #[inline]
    fn aim(&mut self, start: Pose, goal: GoalSpan) {
        self.frame = Frame::new(start, goal);
    }

    #[inline]
    fn state(&self, pose: Pose) -> State {
        self.frame.state(pose)
    }

    #[inline]
    fn estimate(&self, state: State) -> u32 {
        self.frame.estimate(state)
    }

    #[inline]
    fn mark(
        &self,
        board: &Board<N, M>,
        labels: &mut Bitmap<Self::Plane, N>,
        span: GoalSpan,
    ) -> Option<Seeds> {
        let (frame, row) = (self.frame, span.first.row);
        let ends = (frame.flip(span.first.col), frame.flip(span.last_col));
        let (first, last) = (ends.0.min(ends.1), ends.0.max(ends.1));
        let offset = usize::from(first.saturating_sub(1) / 8).min(stride(M) - 4);
        let x = 8 * offset as u16;

        let free = |row: u16| frame.free(board, row.into(), offset);
        let here = free(row);
        let members = here & u32::MAX >> (31 - (last - first)) << (first - x);
        if members == 0 {
            return None;
        }
        // The poses that reach from a member into the row above it, along its own, and below it.
        let above = row.wrapping_sub(1);
        for (other, upright) in [(above, true), (row, false), (row + 1, true)] {
            let poses = if upright {
                members & free(other)
            } else {
                pairs(here) & (members | members >> 1)
            };
            let row = row.min(other);
            let levels = Labels::falling_from(frame.estimate(State { row, x, upright }));
            labels.visit(row.into(), upright, offset, poses, levels);
        }
        // A pose's estimate is that of its cell, or 1 more.
        let level = frame.estimate(State { row, x: last, upright: false }) as u16;
        let (top, last_level) = (row.min(above), level + (last - first) + 1);
        Some(Seeds { top, bottom: row, first_level: level, last_level })
    }

    #[inline]
    fn wake(&self, labels: &Bitmap<Self::Plane, N>, level: &mut Level<'_, N, M>, row: u16) {
        for upright in [false, true] {
            let far_row = self.frame.far_row(row, upright);
            let x = self.frame.diagonal(level.number, far_row) as u16;
            if labels.get(State { row, x, upright }).is_none() {
                continue;
            }
            // A tile with a column to spare on each side of the pose sees all its moves.
            let tile = usize::from(x.saturating_sub(1) / 24).min(Self::LAST_TILE);
            for band in row.saturating_sub(1)..row + 1 + u16::from(upright) {
                // Every move into the band behind the pose wastes something.
                let band = self.frame.band(band.into());
                let is_behind = band.near() == far_row.into() && far_row != self.frame.row;
                let queue = if is_behind { &mut *level.next } else { &mut *level.this };
                queue.push_back(band.index, BitSet::only(tile));
            }
        }
    }

    #[inline(always)]
    fn step(
        &mut self,
        board: &Board<N, M>,
        labels: &mut Bitmap<Self::Plane, N>,
        level: &mut Level<'_, N, M>,
        band: usize,
        due: Tiles<M>,
    ) {
        self.step_tile(board, labels, level, band, due);
    }

    #[inline]
    fn may_stop_after(&self, _band: usize) -> bool {
        false
    }

    #[inline]
    fn can_swing(&self, board: &View<'_>, pose: Pose, pivot: Move) -> bool {
        let [corner, _] = pose.entered(pivot);
        board.is_free(corner)
    }
}
