//! The kernel of `DrivePlanner`: A* from the goal, in Dial's buckets, at one byte a pose.
//!
//! A pose's *level* is its cost to the goal plus an estimate of its cost from the start. Poses are
//! settled in order of level. Those that wait are all due within 16 levels, so a level modulo 16
//! names it, and a waiting pose keeps that in its own byte.
//!
//! The search ends when it settles the start, whose level is the route's cost. A flood has an
//! estimate of 0, and goes on until no pose is left. Each pose is settled at most once, so a search
//! ends however the board is edited between slices.
//!
//! Within a level the newest pose comes first, and straights come before other moves. On a tie, a
//! waiting pose takes the move that its successor takes. Both rules keep runs long.
//!
//! A unit of work settles one pose, scans up to 128 rows or cells, clears up to 1,024 cells, or
//! takes in one free cell of the goal.

mod ends;
mod estimate;
mod key;
mod lists;
mod marks;
mod queue;
mod site;

use ends::Ends;
use estimate::{Around, Estimate};
use key::Key;
use marks::{LONGEST_WAIT, Mark, Marks};
use queue::{Next, PoseQueue};
use site::Site;

use super::{Arrival, GoalSpan, Kernel, Progress, Seeded, Until};
use crate::board::{Board, Cols, MAX_SIDE, View, Width};
use crate::geometry::{Cell, Heading, Move, Pose};
use crate::planners::route::{CostMod3, Flooded, Hop, Reached, WayToGoal};
use crate::robot::Drive;

/// The most blocked members of the goal that one unit of work passes over.
const COLS_PER_SEED: u16 = 128;

/// Poses and moves in here are as `ends` maps them. The small fields come first, where a short
/// offset reaches them.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Dial<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    /// The drive as the caller sees it.
    given: Drive,
    /// The same as it is searched.
    drive: Drive,
    estimate: Estimate,
    ends: Ends,
    /// The start itself is kept in `estimate`.
    until: Until<()>,
    /// The highest estimate that a pose of the goal was given.
    farthest: u16,
    queue: PoseQueue<N, M>,
    marks: Marks<N, M>,
}

/// A pose that has just been settled.
#[derive(Clone, Copy)]
struct Settled<const M: usize> {
    site: Site<M>,
    around: Around,
    mark: Mark,
}

impl<const N: usize, const M: usize> Dial<N, M>
where
    Cols<M>: Width,
{
    /// Takes in a `pose` of the goal, as the caller sees it. The search begins at the lowest
    /// estimate of any, and a ceiling keeps the others within the longest wait of that.
    #[inline(never)]
    fn add_to_goal(&mut self, pose: Pose) {
        let key = Key::of(self.ends.pose(pose));
        if self.marks.get(Site::of(key).index) == Some(Mark::UNSEEN) {
            let estimate = self.estimate.around(key.row(), key.col(), key.heading()).here();
            self.wait_on_goal(key, estimate);
            self.queue.level = self.queue.level.min(estimate);
            self.farthest = self.farthest.max(estimate as u16);
            let last = self.queue.level + LONGEST_WAIT;
            if u32::from(self.farthest) > last {
                self.estimate.ceiling = last as u16;
            }
        }
    }

    /// A pose of the goal costs nothing, so it is due at its `estimate`. Its move is never read.
    #[inline(always)]
    fn wait_on_goal(&mut self, key: Key<M>, estimate: u32) {
        self.marks.set(Site::of(key).index, Mark::waiting(estimate, Move::Forward));
        self.queue.add_at(key, estimate);
    }

    /// Settles a pose if it is due, and offers it to each pose that can move to it. If it was the
    /// start, it gives the cost of the route.
    #[inline(always)]
    fn settle(&mut self, board: &Board<N, M>, key: Key<M>) -> Option<u32> {
        let site = Site::of(key);
        let mut mark = self.marks.get(site.index).filter(|mark| mark.is_waiting())?.settled();
        let around = self.estimate.around(key.row(), key.col(), key.heading());
        let (estimate, level) = (around.here(), self.queue.level);
        if estimate >= level {
            // Its cost is its level less its estimate, so it is on the goal. It comes up early if
            // it was given its slot before the ceiling was lowered.
            if estimate > level {
                self.wait_on_goal(key, estimate);
                return None;
            }
            mark = Mark::GOAL;
        }
        self.marks.set(site.index, mark);
        if estimate == 0 && key == Key::of(self.estimate.start) && self.until.start().is_some() {
            return Some(level);
        }

        // The moves are spelled out so that each gets code of its own. The pose that is offered
        // last is settled first, so the straights come last.
        let to = Settled { site, around, mark };
        if !self.drive.is_cart() {
            self.offer(board, Move::PivotFrontCcw, to);
            self.offer(board, Move::PivotFrontCw, to);
            self.offer(board, Move::Right, to);
            self.offer(board, Move::Left, to);
        }
        self.offer(board, Move::PivotRearCcw, to);
        self.offer(board, Move::PivotRearCw, to);
        self.offer(board, Move::Backward, to);
        self.offer(board, Move::Forward, to);
        None
    }

    /// Offers `action` to the pose from which it leads to `to`. It wins a tie if it is also the
    /// move that `to` takes. The `Option` is only there for `?`.
    #[inline(always)]
    fn offer(&mut self, board: &Board<N, M>, action: Move, to: Settled<M>) -> Option<()> {
        let cost = self.drive.cost(action)?;
        let from = to.site.index_before(action);
        let mark = self.marks.get(from).filter(|mark| !mark.is_settled())?;
        if !to.site.is_clear(board, action) {
            return None;
        }
        let (level, wait) = (self.queue.level, to.around.wait(action, cost));
        if mark == Mark::UNSEEN || wait < mark.wait(level) {
            self.marks.set(from, Mark::waiting(level + wait, action));
            self.queue.add(to.site.key_before(action), wait);
        } else if to.mark.takes(action) && wait == mark.wait(level) {
            self.marks.set(from, Mark::waiting(level + wait, action));
        }
        Some(())
    }

    /// The mark of a `pose` as its caller sees it.
    fn mark(&self, pose: Pose) -> Option<Mark> {
        self.marks.of(self.ends.pose(pose))
    }

    fn is_settled(&self, pose: Pose) -> bool {
        self.mark(pose).is_some_and(Mark::is_settled)
    }
}

impl<const N: usize, const M: usize> Kernel<N, M> for Dial<N, M>
where
    Cols<M>: Width,
{
    const NEW: Self = Self {
        given: Drive::NONE,
        drive: Drive::NONE,
        estimate: Estimate::NONE,
        ends: Ends::AsGiven,
        until: Until::Exhausted,
        farthest: 0,
        queue: PoseQueue::NEW,
        marks: Marks::NEW,
    };
    const ROWS_PER_CLEAR: usize = MAX_SIDE / M;
    type Robot = Drive;

    fn robot(&self) -> &Drive {
        &self.given
    }

    fn set_robot(&mut self, drive: &Drive) {
        self.ends = Ends::best_for(*drive);
        (self.given, self.drive) = (*drive, self.ends.drive(*drive));
    }

    fn aim(&mut self, until: Until<Pose>, _goal: GoalSpan) {
        self.estimate = match until {
            Until::Start(start) => Estimate::new(self.drive, self.ends.pose(start)),
            Until::Exhausted => Estimate::NONE,
        };
        (self.until, self.farthest) = (until.map(drop), 0);
        // This is above any estimate, and the goal's poses lower it.
        self.queue.reset(u16::MAX.into());
    }

    fn clear(&mut self, row: usize) {
        let end = N.min(row + Self::ROWS_PER_CLEAR);
        self.queue.clear(row..end);
        self.marks.clear(row..end);
    }

    /// Takes one free member.
    fn seed(&mut self, board: &Board<N, M>, span: GoalSpan) -> Seeded {
        let last_col = span.last_col.min(span.first.col + (COLS_PER_SEED - 1));
        let Some(member) = board.view().first_free(span.first, last_col) else {
            return Seeded { last_col, is_usable: false };
        };
        self.estimate.survey(&board.view());
        // A free cell is not blocked even if no pose fits on it. That gives `NoRoute`.
        let mut is_usable = !matches!(span.arrival, Arrival::Facing(_));
        for heading in Heading::ALL {
            let rear_on_it = Pose::new(member, heading);
            let [_, beside] = rear_on_it.cells();
            let (rear, front) = match span.arrival {
                _ if board.is_blocked(beside) => continue,
                Arrival::EitherEnd => (true, true),
                Arrival::Rear => (true, false),
                Arrival::Front => (false, true),
                Arrival::Facing(wanted) => (wanted == heading, false),
            };
            if rear {
                self.add_to_goal(rear_on_it);
                is_usable = true;
            }
            if front {
                self.add_to_goal(Pose::new(beside, heading.opposite()));
            }
        }
        Seeded { last_col: member.col, is_usable }
    }

    fn spread(&mut self, board: &Board<N, M>, budget: &mut u32) -> Progress {
        while *budget > 0 {
            *budget -= 1;
            let key = match self.queue.pop() {
                Some(key) => key,
                None => match self.queue.look_further(&self.marks) {
                    Next::Due(key) => key,
                    Next::NotYet => continue,
                    Next::Empty => return Progress::Exhausted,
                },
            };
            if let Some(cost) = self.settle(board, key) {
                return Progress::Found(cost);
            }
        }
        Progress::OutOfBudget
    }
}

impl<const N: usize, const M: usize> Flooded for Dial<N, M>
where
    Cols<M>: Width,
{
    /// A settled pose's mark says all, so any answer will do.
    fn to_goal(&self, pose: Pose) -> Option<CostMod3> {
        self.is_settled(pose).then_some(CostMod3::of(0))
    }
}

impl<const N: usize, const M: usize> WayToGoal for Dial<N, M>
where
    Cols<M>: Width,
{
    fn follow(&self, _board: &View<'_>, pose: Pose, to_goal: CostMod3, _last: Move) -> Option<Hop> {
        let action = self.ends.action(self.mark(pose)?.action()?);
        Some(Hop { action, cost: self.given.cost(action)? as u8, to_goal })
    }
}

impl<const N: usize, const M: usize> Reached for Dial<N, M>
where
    Cols<M>: Width,
{
    fn has_reached(&self, cell: Cell) -> bool {
        let rears_on_it = Heading::ALL.map(|heading| Pose::new(cell, heading));
        rears_on_it
            .iter()
            .any(|&pose| self.is_settled(pose) || self.is_settled(pose.moved(Move::Backward)))
    }
}
