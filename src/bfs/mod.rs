//! The kernel of `Planner`: a breadth-first search from the goal, 32 columns at a time, in detour
//! order.
//!
//! A pose's *level* is its distance from the goal plus an estimate of its distance to the start.
//! A move adds 0, 1 or 2 to the level: what it *wastes*. Levels are finished in turn, so when the
//! start is visited, so is every pose on every shortest route, each with its true distance.
//!
//! The unit of work is a *tile*: 32 columns of a *band*, which is two neighbouring rows. [`tile`]
//! draws one, [`agenda`] is the queue, and [`labels`] is the visited bitmap.

mod agenda;
mod frame;
mod labels;
mod tile;

use core::slice::Iter;

use agenda::{Agenda, Tiles};
use frame::{Band, Frame, Spot};
use labels::{Bitmap, Labels};
use tile::{Gain, Tile};

use crate::board::{Board, View};
use crate::geometry::{Cell, Heading, Move, Pose};
use crate::goal::Span;
use crate::log::log;
use crate::route::Field;
use crate::search::{Kernel, Progress};
use crate::width::{BitSet, Cols, MAX_SIDE, Width, Zero, stride};

/// The small fields come first, where a short offset reaches them.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Bfs<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    /// 0 until the goal has been seen once. No pose has that level.
    level: u32,
    /// The next level that has a pose on the goal, or `u32::MAX` if none is left.
    seed_level: u32,
    frame: Frame<M>,
    /// In a flood, a spot off the board.
    start: Spot,
    /// The tiles that are due on this level and on the next two, by level modulo 3.
    agendas: [Agenda<N, M>; 3],
    labels: Bitmap<N, M>,
}

impl<const N: usize, const M: usize> Bfs<N, M>
where
    Cols<M>: Width,
{
    /// A tile starts every three bytes. Neighbours overlap by at least one, so every move lies
    /// wholly inside some tile.
    const LAST_TILE: usize = (stride(M) - 4).div_ceil(3);

    /// Above any distance plus any estimate. It ends a search that edits keep feeding.
    const LAST_LEVEL: u32 = 2 * (N * M + MAX_SIDE) as u32;

    /// The first byte of `tile` in a row.
    #[inline(always)]
    fn offset(tile: usize) -> usize {
        (3 * tile).min(stride(M) - 4)
    }

    /// Steps through due tiles until the level is finished or `budget` is spent, and returns what
    /// is left of it.
    #[inline(always)]
    fn work(&mut self, board: &Board<N, M>, mut budget: u32) -> u32 {
        let now: Labels = Labels::of_level(self.level);
        let [a, b, c]: &mut [Agenda<N, M>; 3] = &mut self.agendas;
        let [this, next, after_next]: [&mut Agenda<N, M>; 3] = match self.level % 3 {
            0 => [a, b, c],
            1 => [b, c, a],
            _ => [c, a, b],
        };

        while budget > 0
            && let Some((band, due)) = this.pop()
        {
            budget -= 1;
            let (tile, mut due): (usize, Tiles<M>) =
                if Self::LAST_TILE == 0 { (0, Zero::ZERO) } else { due.split_first() };
            let band: Band = self.frame.band(band);
            let offset: usize = Self::offset(tile);

            let gain: Gain = Tile {
                free: self.frame.free(board.bits(), band.rows, offset),
                far: self.labels.load(band.far(), false, offset),
                near: self.labels.load(band.near(), false, offset),
                upright: self.labels.load(band.index, true, offset),
                behind: self.labels.load(band.behind, true, offset),
                ahead: self.labels.load(band.ahead, true, offset),
                is_last: band.near() == self.frame.row.into(),
            }
            .step(now);
            self.labels.visit(band.far(), false, offset, gain.far, now);
            self.labels.visit(band.near(), false, offset, gain.near, now);
            self.labels.visit(band.index, true, offset, gain.upright, now);

            // What lies away from the start waits for a later level.
            if tile > 0 && gain.is_at_first_column() {
                for band in [band.behind, band.index, band.ahead] {
                    next.push_back(band, BitSet::only(tile - 1));
                }
            }
            if gain.behind {
                let agenda: &mut Agenda<N, M> = if gain.behind_soon { next } else { after_next };
                agenda.push_back(band.behind, BitSet::only(tile));
            }
            if gain.again {
                next.push_back(band.index, BitSet::only(tile));
            }
            // What lies toward it goes first, so that a level sweeps the floor from far to near.
            if gain.ahead {
                this.push_front(band.ahead, BitSet::only(tile));
            }
            if tile < Self::LAST_TILE && gain.is_at_last_column() {
                due = due | BitSet::only(tile + 1);
            }
            if due != Zero::ZERO {
                this.push_front(band.index, due);
            }
        }
        budget
    }

    /// Moves on from a finished level, and says if the search cannot simply go on.
    #[inline(always)]
    fn next_level(&mut self) -> Option<Progress> {
        if self.labels.get(self.start).is_some() {
            return Some(Progress::Found(self.level - self.frame.estimate(self.start)));
        }
        self.level = if self.agendas.iter().all(Agenda::is_empty) {
            self.seed_level
        } else {
            self.level + 1
        };
        log!(trace, "level {=u32}", self.level);
        if self.level > Self::LAST_LEVEL {
            Some(Progress::Exhausted)
        } else if self.level == self.seed_level {
            self.seed_level = u32::MAX;
            Some(Progress::NeedsSeeds)
        } else {
            None
        }
    }

    /// Visits the poses of the current level that cover the goal's `cell`.
    fn seed_cell(&mut self, board: &Board<N, M>, cell: Cell) {
        for heading in Heading::ALL {
            let pose: Pose = Pose::new(cell, heading);
            let spot: Spot = self.frame.spot(pose);
            if !board.fits(pose) || self.frame.estimate(spot) != self.level {
                continue;
            }
            // A tile with a column to spare on each side of the pose sees all its moves.
            let tile: usize = (usize::from(spot.x.saturating_sub(1)) / 24).min(Self::LAST_TILE);
            let (row, offset): (usize, usize) = (spot.row.into(), Self::offset(tile));
            let bit: u32 = 1 << (usize::from(spot.x) - 8 * offset);
            self.labels.visit(row, spot.upright, offset, bit, Labels::of_level(self.level));
            if let Some(this) = self.agendas.get_mut(self.level as usize % 3) {
                for band in row.saturating_sub(1)..row + 1 + usize::from(spot.upright) {
                    this.push_back(band, BitSet::only(tile));
                }
            }
        }
    }

    /// The distance from `pose` to the goal modulo 3, if it is visited: its level less its
    /// estimate. Modulo 3, adding twice a number subtracts it.
    #[inline(always)]
    fn distance(&self, pose: Pose) -> Option<u32> {
        let spot: Spot = self.frame.spot(pose);
        Some((self.labels.get(spot)? + 2 * self.frame.estimate(spot)) % 3)
    }
}

impl<const N: usize, const M: usize> Kernel<N, M> for Bfs<N, M>
where
    Cols<M>: Width,
{
    const NEW: Self = Self {
        level: 0,
        seed_level: 0,
        frame: Frame::ZERO,
        start: Spot { row: 0, x: 0, upright: false },
        agendas: [Agenda::NEW; 3],
        labels: Bitmap::NEW,
    };
    const ROWS_PER_CLEAR: usize = stride(MAX_SIDE) / stride(M);
    type Robot = ();

    fn aim(&mut self, (): (), start: Option<Pose>, goal: Span) {
        // A flood aims at the far corner, so that as few moves as may be are wasted.
        let across = |at: u16, side: usize| -> u16 {
            if usize::from(at) < side / 2 { side as u16 - 1 } else { 0 }
        };
        let corner: Cell = Cell::new(across(goal.first.row, N), across(goal.first.col, M));
        self.frame = Frame::new(start.unwrap_or(Pose::new(corner, Heading::East)), goal.first);
        self.start = self.frame.spot(start.unwrap_or(Pose::NOWHERE));
        (self.level, self.seed_level) = (0, u32::MAX);
    }

    fn clear(&mut self, row: usize) {
        for agenda in &mut self.agendas {
            agenda.clear(row, Self::ROWS_PER_CLEAR);
        }
        self.labels.clear(row, Self::ROWS_PER_CLEAR);
    }

    /// A pose on the goal has distance 0, so its level is its estimate, and it joins the search
    /// when that level comes. Along a span the estimate changes by 1 a cell, and a pose's is that
    /// of its cell or 1 more. So on one level only two cells of a span can have such poses.
    fn seed(&mut self, board: &Board<N, M>, span: Span) -> u16 {
        let (frame, row): (Frame<M>, u16) = (self.frame, span.first.row);
        let estimate = |x: u16| -> u32 { frame.estimate(Spot { row, x, upright: false }) };
        let ends: (u16, u16) = (frame.flip(span.first.col), frame.flip(span.last_col));
        let (lowest, highest): (u32, u32) =
            (estimate(ends.0.max(ends.1)), estimate(ends.0.min(ends.1)));

        // On level 0 this finds no cell, and the pass only works out `seed_level`.
        for wanted in lowest.max(self.level.saturating_sub(1))..highest.min(self.level) + 1 {
            let x: u16 = (estimate(0) - wanted) as u16;
            self.seed_cell(board, Cell::new(row, frame.flip(x)));
        }
        if self.level <= highest {
            self.seed_level = self.seed_level.min(lowest.max(self.level + 1));
        }
        span.last_col
    }

    #[inline(always)]
    fn spread(&mut self, board: &Board<N, M>, budget: &mut u32) -> Progress {
        loop {
            *budget = self.work(board, *budget);
            if *budget == 0 {
                return Progress::OutOfBudget;
            }
            *budget -= 1;
            if let Some(progress) = self.next_level() {
                return progress;
            }
        }
    }
}

impl<const N: usize, const M: usize> Field for Bfs<N, M>
where
    Cols<M>: Width,
{
    /// A multiple of 3 above any distance, plus the remainder that `next` goes by.
    fn countdown(&self, pose: Pose) -> Option<u32> {
        self.distance(pose).map(|distance| 3 * Self::LAST_LEVEL + distance)
    }

    /// Walks downhill. For long runs it tries the last move, then slides, then pivots.
    fn next(&self, board: &View<'_>, pose: Pose, left: u32, last: Move) -> Option<(Move, u8)> {
        let closer: u32 = (left + 2) % 3;
        let (mut action, mut others): (Move, Iter<'_, Move>) = (last, Move::ALL.iter());
        loop {
            let after: Pose = pose.moved(action);
            // A visited pose fits, so only a pivot's corner can be in the way.
            if self.distance(after) == Some(closer)
                && (after.heading == pose.heading || board.is_free(pose.entered(action)[0]))
            {
                return Some((action, 1));
            }
            action = *others.next()?;
        }
    }
}
