//! The search for a robot two cells long. [`tile`] draws its step.

mod frame;
mod tile;

use frame::Frame;
use tile::Tile;

use super::agenda::Agenda;
use super::labels::{Bitmap, Labels, State};
use crate::bit_set::BitSet;
use crate::board::{Board, Cols, MAX_SIDE, View, Width, stride};
use crate::geometry::{Cell, Heading, Move, Pose};
use crate::log::log;
use crate::robot::Omni;
use crate::route::{Hop, Sign, Signposts};
use crate::search::{Kernel, Progress, Strip, Until};
use crate::zero::Zero;

/// Which poses on the goal have joined the search.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Seeds {
    AllJoined = 0,
    /// The next ones join on this level.
    NextOn(u16),
}

/// The small fields come first, where a short offset reaches them.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct TwoCellKernel<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    level: u32,
    seeds: Seeds,
    frame: Frame<M>,
    until: Until<State>,
    /// The tiles that are due on this level and on the next two, by level modulo 3.
    agendas: [Agenda<N, M>; 3],
    labels: Bitmap<N, M>,
}

impl<const N: usize, const M: usize> TwoCellKernel<N, M>
where
    Cols<M>: Width,
{
    /// A tile starts every three bytes. Neighbours overlap by at least one, so every move lies
    /// wholly inside some tile.
    const LAST_TILE: usize = (stride(M) - 4).div_ceil(3);

    /// Above any distance plus any estimate. It ends a search that edits keep feeding.
    const LAST_LEVEL: u32 = 2 * (N * M + MAX_SIDE) as u32;

    /// The first byte of `tile` in a row.
    #[inline]
    fn offset(tile: usize) -> usize {
        (3 * tile).min(stride(M) - 4)
    }

    /// Steps through due tiles until the level is finished or `budget` is spent, and returns what
    /// is left of it.
    #[inline(always)]
    fn work(&mut self, board: &Board<N, M>, mut budget: u32) -> u32 {
        let now = Labels::of_level(self.level);
        let [a, b, c] = &mut self.agendas;
        let [this, next, after_next] = match self.level % 3 {
            0 => [a, b, c],
            1 => [b, c, a],
            _ => [c, a, b],
        };

        while budget > 0
            && let Some((band, due)) = this.pop()
        {
            budget -= 1;
            let (tile, mut due) =
                if Self::LAST_TILE == 0 { (0, Zero::ZERO) } else { due.split_first() };
            let band = self.frame.band(band);
            let offset = Self::offset(tile);

            let gain = Tile {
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
                let agenda = if gain.behind_soon { &mut *next } else { &mut *after_next };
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
        if let Until::Start(start) = self.until
            && self.labels.get(start).is_some()
        {
            return Some(Progress::Found(self.level - self.frame.estimate(start)));
        }
        self.level = match (self.agendas.iter().all(Agenda::is_empty), self.seeds) {
            (false, _) if self.level < Self::LAST_LEVEL => self.level + 1,
            (true, Seeds::NextOn(level)) => level.into(),
            _ => return Some(Progress::Exhausted),
        };
        log!(trace, "level {=u32}", self.level);
        if matches!(self.seeds, Seeds::NextOn(level) if self.level == level.into()) {
            self.seeds = Seeds::AllJoined;
            return Some(Progress::NeedsSeeds);
        }
        None
    }

    /// Visits the poses of the current level that cover the goal's `cell`.
    fn seed_cell(&mut self, board: &Board<N, M>, cell: Cell) {
        for heading in Heading::ALL {
            let pose = Pose::new(cell, heading);
            let state = self.frame.state(pose);
            if !board.fits(pose) || self.frame.estimate(state) != self.level {
                continue;
            }
            // A tile with a column to spare on each side of the pose sees all its moves.
            let tile = (usize::from(state.x.saturating_sub(1)) / 24).min(Self::LAST_TILE);
            let (row, offset) = (usize::from(state.row), Self::offset(tile));
            let bit = 1 << (usize::from(state.x) - 8 * offset);
            self.labels.visit(row, state.upright, offset, bit, Labels::of_level(self.level));
            if let Some(this) = self.agendas.get_mut(self.level as usize % 3) {
                for band in row.saturating_sub(1)..row + 1 + usize::from(state.upright) {
                    this.push_back(band, BitSet::only(tile));
                }
            }
        }
    }

    /// The distance from `pose` to the goal modulo 3, if it is visited: its level less its
    /// estimate. Modulo 3, adding twice a number subtracts it.
    #[inline]
    fn distance(&self, pose: Pose) -> Option<Sign> {
        let state = self.frame.state(pose);
        Some(Sign::of(self.labels.get(state)? + 2 * self.frame.estimate(state)))
    }
}

impl<const N: usize, const M: usize> Kernel<N, M> for TwoCellKernel<N, M>
where
    Cols<M>: Width,
{
    const NEW: Self = Self {
        level: 0,
        seeds: Seeds::AllJoined,
        frame: Frame::ZERO,
        until: Until::Exhausted,
        agendas: [Agenda::NEW; 3],
        labels: Bitmap::NEW,
    };
    const ROWS_PER_CLEAR: usize = stride(MAX_SIDE) / stride(M);
    type Robot = Omni;

    fn robot(&self) -> &Omni {
        &Omni
    }

    fn set_robot(&mut self, _: &Omni) {}

    fn aim(&mut self, until: Until<Pose>, goal: Strip) {
        let start = until.start();
        // A flood aims at the far corner, so that as few moves as may be are wasted.
        let across = |at: u16, side: usize| {
            if usize::from(at) < side / 2 { side as u16 - 1 } else { 0 }
        };
        let corner = Cell::new(across(goal.first.row, N), across(goal.first.col, M));
        self.frame = Frame::new(start.unwrap_or(Pose::new(corner, Heading::East)), goal.first);
        self.until = start.map_or(Until::Exhausted, |start| Until::Start(self.frame.state(start)));
        (self.level, self.seeds) = (0, Seeds::AllJoined);
    }

    fn clear(&mut self, row: usize) {
        for agenda in &mut self.agendas {
            agenda.clear(row, Self::ROWS_PER_CLEAR);
        }
        self.labels.clear(row, Self::ROWS_PER_CLEAR);
    }

    /// A pose on the goal has distance 0, so its level is its estimate, and it joins the search
    /// when that level comes. Along a strip the estimate changes by 1 a cell, and a pose's is that
    /// of its cell or 1 more. So on one level only two cells of a strip can have such poses.
    fn seed(&mut self, board: &Board<N, M>, strip: Strip) -> u16 {
        let (frame, row) = (self.frame, strip.first.row);
        let estimate = |x: u16| frame.estimate(State { row, x, upright: false });
        let ends = (frame.flip(strip.first.col), frame.flip(strip.last_col));
        let (lowest, highest) = (estimate(ends.0.max(ends.1)), estimate(ends.0.min(ends.1)));

        // No pose is on the level that a search begins on, so that pass only works out `seeds`.
        for wanted in lowest.max(self.level.saturating_sub(1))..highest.min(self.level) + 1 {
            let x = (estimate(0) - wanted) as u16;
            self.seed_cell(board, Cell::new(row, frame.flip(x)));
        }
        if self.level <= highest {
            let next = lowest.max(self.level + 1) as u16;
            self.seeds = Seeds::NextOn(match self.seeds {
                Seeds::AllJoined => next,
                Seeds::NextOn(level) => level.min(next),
            });
        }
        strip.last_col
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

impl<const N: usize, const M: usize> Signposts for TwoCellKernel<N, M>
where
    Cols<M>: Width,
{
    fn sign(&self, pose: Pose) -> Option<Sign> {
        self.distance(pose)
    }

    /// Walks downhill. For long runs it tries the last move, then slides, then pivots.
    fn follow(&self, board: &View<'_>, pose: Pose, sign: Sign, last: Move) -> Option<Hop> {
        let closer = sign.closer();
        let (mut action, mut others) = (last, Move::ALL.iter());
        loop {
            let after = pose.moved(action);
            // A visited pose fits, so only a pivot's corner can be in the way.
            if self.distance(after) == Some(closer)
                && (after.heading == pose.heading || board.is_free(pose.entered(action)[0]))
            {
                return Some(Hop { action, cost: 1, sign: closer });
            }
            action = *others.next()?;
        }
    }
}
