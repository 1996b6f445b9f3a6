//! A breadth-first search from the goal, 32 columns at a time, in detour order.
//!
//! A pose's *level* is its distance from the goal plus an estimate of its distance to the start.
//! A move adds 0, 1 or 2 to the level: what it *wastes*. Levels are finished in turn, so each pose
//! gets its true distance when it is first visited. On an open floor the route lies in the first level,
//! and the carry of one addition fills a whole free stretch of a row.
//!
//! The unit of work is one step on a *tile*, which is 32 columns of a *band* of rows. This file
//! runs the levels, [`level`] is the one in hand, [`queue`] holds the tiles that are due,
//! [`labels`] is the visited bitmap, and [`seeds`] is about the poses on the goal. What depends on
//! the robot is behind [`TileMoves`].

mod body;
mod labels;
mod level;
mod queue;
mod seeds;
mod tile_moves;
mod two_cells;

pub(crate) use body::BodyMoves;
use labels::{Bitmap, Labels, State};
use level::Level;
use queue::TileQueue;
use seeds::Seeds;
use tile_moves::TileMoves;
pub(crate) use two_cells::TwoCellMoves;

use super::{Arrival, GoalSpan, Kernel, Progress, Seeded, Until};
use crate::board::{Board, Cols, MAX_SIDE, View, Width, stride};
use crate::geometry::{Cell, Heading, Move, Pose};
use crate::log::log;
use crate::planners::route::{CostMod3, Flooded, Hop, Reached, WayToGoal};

/// The most rows that one unit of work looks through for a level's seeds.
const ROWS_PER_WAKE: u16 = 4;

/// Where the search is within a level. The explicit tag keeps `Marking` all zero.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Stage {
    /// The goal is being marked, and the first level has not begun.
    Marking = 0,
    /// The level's seeds are being looked for, from this row down.
    Waking {
        row: u16,
    },
    Stepping,
}

/// The small fields come first, where a short offset reaches them.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Detour<S: TileMoves<N, M>, const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    level: u32,
    stage: Stage,
    until: Until<State>,
    seeds: Seeds,
    moves: S,
    /// The tiles that are due on this level and on the next two, by level modulo 3.
    queues: [TileQueue<N, M>; 3],
    labels: Bitmap<S::Plane, N>,
}

impl<S: TileMoves<N, M>, const N: usize, const M: usize> Detour<S, N, M>
where
    Cols<M>: Width,
{
    /// Above any distance plus any estimate. It ends a search that edits keep feeding.
    const LAST_LEVEL: u32 = 2 * (N as u32 * M as u32 + MAX_SIDE as u32);

    /// The start, if the search has one and has visited it.
    #[inline(always)]
    fn visited_start(until: Until<State>, labels: &Bitmap<S::Plane, N>) -> Option<State> {
        until.start().filter(|&start| labels.get(start).is_some())
    }

    /// Steps through due tiles, level after level, until a level has seeds to wake or there is
    /// something to report.
    #[inline(always)]
    fn work(&mut self, board: &Board<N, M>, budget: &mut u32) -> Option<Progress> {
        let mut level = Level::new(self.level, self.seeds, &mut self.queues);
        loop {
            if *budget == 0 {
                level.put_back();
                return Some(Progress::OutOfBudget);
            }
            *budget -= 1;
            let work = level.pop();
            if let Some((band, due)) = work {
                self.moves.step(board, &mut self.labels, &mut level, band, due);
                if !self.moves.may_stop_after(band) {
                    continue;
                }
            }
            if let Some(start) = Self::visited_start(self.until, &self.labels) {
                return Some(Progress::Found(self.level - self.moves.estimate(start)));
            } else if work.is_some() {
                continue;
            }
            let has_seeds = self.seeds.are_after(self.level);
            if !has_seeds && (level.is_final() || self.level >= Self::LAST_LEVEL) {
                return Some(Progress::Exhausted);
            }
            self.level += 1;
            log!(trace, "level {=u32}", self.level);
            if has_seeds {
                self.stage = Stage::Waking { row: self.seeds.top };
                return None;
            }
            level = level.following();
        }
    }

    /// Makes the tiles around this level's seeds due, in a few rows from `first`.
    #[inline]
    fn wake(&mut self, first: u16) -> Stage {
        let (end, next) = (self.seeds.bottom + 1, first + ROWS_PER_WAKE);
        let mut level = Level::new(self.level, self.seeds, &mut self.queues);
        for row in first..end.min(next) {
            self.moves.wake(&self.labels, &mut level, row);
        }
        if next < end { Stage::Waking { row: next } } else { Stage::Stepping }
    }

    /// Marks a `pose` that fits as a seed.
    fn mark_pose(&mut self, pose: Pose) -> Seeds {
        let state = self.moves.state(pose);
        let level = self.moves.estimate(state);
        let offset = usize::from(state.x / 8).saturating_sub(3);
        let bit = 1 << (usize::from(state.x) - 8 * offset);
        self.labels.visit(state.row.into(), state.upright, offset, bit, Labels::of_level(level));
        Seeds::one(state.row, level)
    }

    /// The distance from `pose` to the goal modulo 3, if it is visited: its level less its
    /// estimate. Modulo 3, adding twice a number subtracts it.
    #[inline(always)]
    fn distance(&self, pose: Pose) -> Option<CostMod3> {
        let state = self.moves.state(pose);
        let sum = self.labels.get(state)? + 2 * self.moves.estimate(state);
        // It is small, and every core divides 16 bits by 3 without a call.
        Some(CostMod3::of((sum as u16 % 3).into()))
    }
}

impl<S: TileMoves<N, M>, const N: usize, const M: usize> Kernel<N, M> for Detour<S, N, M>
where
    Cols<M>: Width,
{
    const NEW: Self = Self {
        level: 0,
        stage: Stage::Marking,
        moves: S::NEW,
        until: Until::Exhausted,
        seeds: Seeds::ZERO,
        queues: [TileQueue::NEW; 3],
        labels: Bitmap::NEW,
    };
    const ROWS_PER_CLEAR: usize = (2 * stride(MAX_SIDE) / stride(M)).next_multiple_of(4);
    type Robot = S::Robot;

    fn robot(&self) -> &S::Robot {
        self.moves.robot()
    }

    fn set_robot(&mut self, robot: &S::Robot) {
        self.moves.set_robot(robot);
    }

    #[inline(always)]
    fn aim(&mut self, until: Until<Pose>, goal: GoalSpan) {
        // A flood aims at the far corner, so that as few moves as may be are wasted.
        let across = |at: u16, side: usize| if at < side as u16 / 2 { side as u16 - 1 } else { 0 };
        let corner = Cell::new(across(goal.first.row, N), across(goal.first.col, M));
        self.moves.aim(until.start().unwrap_or(Pose::new(corner, Heading::East)), goal);
        self.until = until.map(|start| self.moves.state(start));
        (self.stage, self.seeds) = (Stage::Marking, Seeds::NONE);
    }

    fn clear(&mut self, row: usize) {
        // It is a multiple of 4 already. Once the compiler knows, it clears whole words, and links
        // no routine for bytes.
        let row = row / 4 * 4;
        for queue in &mut self.queues {
            queue.clear(row, Self::ROWS_PER_CLEAR);
        }
        self.labels.clear(row, Self::ROWS_PER_CLEAR);
    }

    #[inline]
    fn seed(&mut self, board: &Board<N, M>, mut span: GoalSpan) -> Seeded {
        span.last_col = span.last_col.min(span.first.col + (seeds::COLS_PER_MARK - 1));
        let marked = match span.arrival {
            Arrival::Facing(heading) => Some(self.mark_pose(Pose::new(span.first, heading))),
            _ => self.moves.mark(board, &mut self.labels, span),
        };
        if let Some(seeds) = marked {
            self.seeds = self.seeds.union(seeds);
        }
        Seeded { last_col: span.last_col, is_usable: marked.is_some() }
    }

    #[inline(always)]
    fn spread(&mut self, board: &Board<N, M>, budget: &mut u32) -> Progress {
        while *budget > 0 {
            match self.stage {
                Stage::Marking => {
                    *budget -= 1;
                    if Self::visited_start(self.until, &self.labels).is_some() {
                        return Progress::Found(0);
                    }
                    self.level = self.seeds.first_level.into();
                    log!(trace, "level {=u32}", self.level);
                    self.stage = Stage::Waking { row: self.seeds.top };
                }
                Stage::Waking { row } => {
                    *budget -= 1;
                    self.stage = self.wake(row);
                }
                Stage::Stepping => {
                    if let Some(progress) = self.work(board, budget) {
                        return progress;
                    }
                }
            }
        }
        Progress::OutOfBudget
    }
}

impl<S: TileMoves<N, M>, const N: usize, const M: usize> Flooded for Detour<S, N, M>
where
    Cols<M>: Width,
{
    fn to_goal(&self, pose: Pose) -> Option<CostMod3> {
        self.distance(pose)
    }
}

impl<S: TileMoves<N, M>, const N: usize, const M: usize> WayToGoal for Detour<S, N, M>
where
    Cols<M>: Width,
{
    /// Walks downhill. For long runs it tries the last move, then slides, then pivots.
    fn follow(&self, board: &View<'_>, pose: Pose, to_goal: CostMod3, last: Move) -> Option<Hop> {
        let (closer, mut action, mut others) = (to_goal.closer(), last, S::MOVES.iter());
        loop {
            let after = pose.moved(action);
            // A visited pose fits, so only what a pivot swings through can be in the way.
            if self.distance(after) == Some(closer)
                && (after.heading == pose.heading || self.moves.can_swing(board, pose, action))
            {
                return Some(Hop { action, cost: 1, to_goal: closer });
            }
            action = *others.next()?;
        }
    }
}

impl<S: TileMoves<N, M>, const N: usize, const M: usize> Reached for Detour<S, N, M>
where
    Cols<M>: Width,
{
    fn has_reached(&self, cell: Cell) -> bool {
        let state = |heading| self.moves.state(Pose::new(cell, heading));
        Heading::ALL.into_iter().any(|heading| self.labels.get(state(heading)).is_some())
    }
}
