//! The kernel of `DrivePlanner`: Dial's algorithm, from the goal, at one byte a pose.
//!
//! Poses are settled in order of cost, as in Dijkstra's algorithm. A move costs at most 15, so the
//! costs of all waiting poses lie within 16 of each other, and a cost modulo 16, its *slot*, names
//! it. A waiting pose keeps its slot in its own byte. That is the whole priority queue, so there
//! is nothing to overflow. Masks of the slots in use say where to look.

use super::{Arrival, Kernel, Progress, Seeded, Strip, Until};
use crate::board::{Board, Cols, RowOf, View, Width};
use crate::geometry::{Cell, Heading, Move, Pose};
use crate::log::log;
use crate::robot::Drive;
use crate::route::{Coverage, Hop, Sign, Signposts};
use crate::zero::Zero;

const SLOTS: u32 = Drive::MAX_COST + 1;

/// The most blocked members of the goal that one unit of work passes over.
const COLS_PER_SEED: u16 = 128;

/// What is known of a pose: a state in the high five bits, and its best move in the low three.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mark(u8);

impl Mark {
    const UNSEEN: Self = Self(0);
    const GOAL: Self = Self(0x10);
    const SETTLED: u8 = 0x08;
    /// The state of a waiting pose is this bit and its slot.
    const WAITING: u8 = 0x80;

    const fn waiting(slot: u32, action: Move) -> Self {
        Self(Self::WAITING + (slot as u8) * 8 + action as u8)
    }

    const fn settled(self) -> Self {
        Self(Self::SETTLED + self.0 % 8)
    }

    fn slot(self) -> Option<u32> {
        (self.0 >= Self::WAITING).then(|| u32::from(self.0 / 8) % SLOTS)
    }

    /// The best move of a settled pose that is not on the goal.
    fn action(self) -> Option<Move> {
        Move::ALL.get(usize::from(self.0.wrapping_sub(Self::SETTLED))).copied()
    }
}

/// The marks of the four poses whose rear is on one cell, by heading.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Marks([Mark; 4]);

impl Marks {
    /// The first heading that waits in `slot`, found for all four at once.
    #[inline]
    fn first_in(self, slot: u32) -> Option<Heading> {
        const EACH: u32 = 0x0101_0101;
        let [north, east, south, west] = self.0;
        let marks = u32::from_le_bytes([north.0, east.0, south.0, west.0]);
        let wanted = EACH * u32::from(Mark::waiting(slot, Move::Forward).0);
        // A byte whose state matches is now below 8. It is the first to borrow its top bit.
        let differences = marks ^ wanted;
        match differences.wrapping_sub(EACH * 8) & !differences & (EACH * 0x80) {
            0 => None,
            found => Heading::ALL.get(found.trailing_zeros() as usize / 8).copied(),
        }
    }
}

/// The small fields come first, where a short offset reaches them.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Dial<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    drive: Drive,
    until: Until<Pose>,
    /// The cost of the poses being settled.
    cost: u32,
    /// Where the scan for those poses has got to.
    cursor: Cell,
    /// A bit for each slot in which a pose may be waiting: on the board, in each row, and in each
    /// group of 8 columns. A bit can outlive its pose, when a cheaper move turns up.
    slots: u16,
    row_slots: [u16; N],
    group_slots: [RowOf<M, u16>; N],
    marks: [[Marks; M]; N],
}

impl<const N: usize, const M: usize> Dial<N, M>
where
    Cols<M>: Width,
{
    #[inline(always)]
    fn marks(&self, cell: Cell) -> Option<&Marks> {
        self.marks.get(usize::from(cell.row))?.get(usize::from(cell.col))
    }

    #[inline(always)]
    fn mark(&self, pose: Pose) -> Option<Mark> {
        self.marks(pose.rear)?.0.get(pose.heading as usize).copied()
    }

    #[inline(always)]
    fn set_mark(&mut self, pose: Pose, mark: Mark) -> Option<()> {
        let row = self.marks.get_mut(usize::from(pose.rear.row))?;
        *row.get_mut(usize::from(pose.rear.col))?.0.get_mut(pose.heading as usize)? = mark;
        Some(())
    }

    fn is_settled(&self, pose: Pose) -> bool {
        self.mark(pose).is_some_and(|mark| mark == Mark::GOAL || mark.action().is_some())
    }

    /// Gives `pose` its final `mark`, at the current cost, and offers it to each pose that can
    /// move to it. The moves are spelled out so that each gets code of its own.
    fn settle(&mut self, board: &Board<N, M>, pose: Pose, mark: Mark) {
        self.set_mark(pose, mark);
        self.offer(board, Move::Forward, pose, mark);
        self.offer(board, Move::Backward, pose, mark);
        self.offer(board, Move::Left, pose, mark);
        self.offer(board, Move::Right, pose, mark);
        self.offer(board, Move::PivotRearCw, pose, mark);
        self.offer(board, Move::PivotRearCcw, pose, mark);
        self.offer(board, Move::PivotFrontCw, pose, mark);
        self.offer(board, Move::PivotFrontCcw, pose, mark);
    }

    /// Offers `action` to the pose from which it leads to `to`. It wins a tie if it is also the
    /// move in `next`, the mark of `to`.
    #[inline(always)]
    fn offer(&mut self, board: &Board<N, M>, action: Move, to: Pose, next: Mark) -> Option<()> {
        let cost = self.drive.cost(action)?;
        let from = to.moved(action.inverse());
        let mark = self.mark(from)?;
        if mark != Mark::UNSEEN {
            let best = mark.slot()?.wrapping_sub(self.cost) % SLOTS;
            if cost >= best + u32::from(next == Mark::waiting(0, action).settled()) {
                return None;
            }
        }
        if to.entered(action.inverse()).iter().any(|&cell| board.is_blocked(cell)) {
            return None;
        }
        let slot = (self.cost + cost) % SLOTS;
        let (row, group) = (usize::from(from.rear.row), usize::from(from.rear.col) / 8);
        self.slots |= 1 << slot;
        *self.row_slots.get_mut(row)? |= 1 << slot;
        *self.group_slots.get_mut(row)?.as_mut().get_mut(group)? |= 1 << slot;
        self.set_mark(from, Mark::waiting(slot, action))
    }

    /// One unit of the scan for the current slot, from the cursor. It passes up to 32 rows that
    /// have no such pose, or goes as far as the next cell that has one and settles its poses.
    /// `None` once the cursor is past the last row.
    #[inline(always)]
    fn scan(&mut self, board: &Board<N, M>) -> Option<()> {
        let slot = self.cost % SLOTS;
        let is_idle = |slots: &&u16| **slots >> slot & 1 == 0;
        let (row, mut col) = (usize::from(self.cursor.row), usize::from(self.cursor.col));

        let rows = self.row_slots.get(row..)?;
        if is_idle(&rows.first()?) {
            self.cursor.row += rows.iter().take(32).take_while(is_idle).count() as u16;
            return Some(());
        }

        let groups = self.group_slots.get_mut(row)?.as_mut();
        while let Some(slots) = groups.get_mut(col / 8) {
            let end = (col | 7) + 1;
            if is_idle(&&*slots) {
                col = end;
                continue;
            }
            let mut cells = self.marks.get(row)?.get(col..end.min(M))?.iter();
            match cells.position(|marks| marks.first_in(slot).is_some()) {
                Some(passed) => {
                    self.cursor.col = (col + passed) as u16;
                    self.settle_cell(board, slot);
                }
                None => {
                    *slots &= !(1 << slot);
                    self.cursor.col = end as u16;
                }
            }
            return Some(());
        }
        *self.row_slots.get_mut(row)? &= !(1 << slot);
        self.cursor = Cell::new(self.cursor.row + 1, 0);
        Some(())
    }

    /// Settles the poses at the cursor that wait in `slot`.
    #[inline(always)]
    fn settle_cell(&mut self, board: &Board<N, M>, slot: u32) -> Option<()> {
        loop {
            let pose = Pose::new(self.cursor, self.marks(self.cursor)?.first_in(slot)?);
            self.settle(board, pose, self.mark(pose)?.settled());
        }
    }

    /// Moves on to the next cost at which a pose may be waiting, unless the search is over.
    fn next_cost(&mut self) -> Option<Progress> {
        if self.until.start().is_some_and(|start| self.is_settled(start)) {
            return Some(Progress::Found(self.cost));
        }
        let slot = self.cost % SLOTS;
        self.slots &= !(1 << slot);
        if self.slots == 0 {
            return Some(Progress::Exhausted);
        }
        // At most 15 for each of 2^22 poses, so it cannot wrap.
        self.cost += self.slots.rotate_right(slot).trailing_zeros();
        self.cursor = Cell::new(0, 0);
        log!(trace, "settling cost {=u32}", self.cost);
        None
    }
}

impl<const N: usize, const M: usize> Kernel<N, M> for Dial<N, M>
where
    Cols<M>: Width,
{
    const NEW: Self = Self {
        drive: Drive::NONE,
        until: Until::Exhausted,
        cost: 0,
        cursor: Cell::new(0, 0),
        slots: 0,
        row_slots: [0; N],
        group_slots: [Zero::ZERO; N],
        marks: [[Marks([Mark::UNSEEN; 4]); M]; N],
    };
    const ROWS_PER_CLEAR: usize = 1;
    type Robot = Drive;

    fn robot(&self) -> &Drive {
        &self.drive
    }

    fn set_robot(&mut self, drive: &Drive) {
        self.drive = *drive;
    }

    fn aim(&mut self, until: Until<Pose>, _goal: Strip) {
        (self.until, self.cost, self.cursor, self.slots) = (until, 0, Cell::new(0, 0), 0);
    }

    fn clear(&mut self, row: usize) {
        if let (Some(row_slots), Some(group_slots), Some(marks)) =
            (self.row_slots.get_mut(row), self.group_slots.get_mut(row), self.marks.get_mut(row))
        {
            *row_slots = 0;
            *group_slots = Zero::ZERO;
            marks.fill(Marks([Mark::UNSEEN; 4]));
        }
    }

    /// Takes one free member. Its poses cost 0, which nothing can beat, so they settle at once.
    fn seed(&mut self, board: &Board<N, M>, strip: Strip) -> Seeded {
        let last_col = strip.last_col.min(strip.first.col + (COLS_PER_SEED - 1));
        let Some(member) = board.view().first_free(strip.first, last_col) else {
            return Seeded { last_col, is_usable: false };
        };
        let mut is_usable = !matches!(strip.arrival, Arrival::Facing(_));
        for heading in Heading::ALL {
            let rear_on_it = Pose::new(member, heading);
            let poses: &[Pose] = match strip.arrival {
                Arrival::EitherEnd => &[rear_on_it, rear_on_it.moved(Move::Backward)],
                Arrival::Rear => &[rear_on_it],
                Arrival::Front => &[rear_on_it.moved(Move::Backward)],
                Arrival::Facing(wanted) if wanted == heading => &[rear_on_it],
                Arrival::Facing(_) => &[],
            };
            for &pose in poses.iter().filter(|&&pose| board.fits(pose)) {
                self.settle(board, pose, Mark::GOAL);
                is_usable = true;
            }
        }
        Seeded { last_col: member.col, is_usable }
    }

    fn spread(&mut self, board: &Board<N, M>, budget: &mut u32) -> Progress {
        while *budget > 0 {
            *budget -= 1;
            if self.scan(board).is_none()
                && let Some(end) = self.next_cost()
            {
                return end;
            }
        }
        Progress::OutOfBudget
    }
}

impl<const N: usize, const M: usize> Signposts for Dial<N, M>
where
    Cols<M>: Width,
{
    /// A settled pose's mark says all, so every sign is the same.
    fn sign(&self, pose: Pose) -> Option<Sign> {
        self.is_settled(pose).then_some(Sign::of(0))
    }

    fn follow(&self, _board: &View<'_>, pose: Pose, sign: Sign, _last: Move) -> Option<Hop> {
        let action = self.mark(pose)?.action()?;
        Some(Hop { action, cost: self.drive.cost(action)? as u8, sign })
    }
}

impl<const N: usize, const M: usize> Coverage for Dial<N, M>
where
    Cols<M>: Width,
{
    fn covers(&self, cell: Cell) -> bool {
        let rears_on_it = Heading::ALL.map(|heading| Pose::new(cell, heading));
        rears_on_it
            .iter()
            .any(|&pose| self.is_settled(pose) || self.is_settled(pose.moved(Move::Backward)))
    }
}
