//! The order in which waiting poses are settled.
//!
//! The marks say which poses wait, and at what level. The lists only save looking for them, so
//! nothing can overflow: a pose that finds the lists full is *spilled*, which flags its row, and a
//! scan of that row's marks finds it when its level comes.
//!
//! The lists grow with the board's area, while the edge of a search mostly grows with its side. So
//! scans are common only where rows are short or many poses wait.

use core::ops::Range;

use super::key::Key;
use super::lists::Lists;
use super::marks::{Marks, SLOTS, first_at};
use crate::board::{Cols, Width};
use crate::geometry::{Cell, Pose};
use crate::log::log;

/// The most rows or cells that one unit of work looks at.
const SCAN: usize = 128;

/// What [`PoseQueue::look_further`] found.
pub(super) enum Next<const M: usize> {
    Due(Key<M>),
    NotYet,
    /// No pose waits.
    Empty,
}

/// The small fields come first, where a short offset reaches them.
#[derive(Clone)]
#[repr(C)]
pub(super) struct PoseQueue<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    /// The level of the poses being settled.
    pub(super) level: u32,
    /// A scan runs backward. It has yet to see the cells before this one in its row, and the
    /// rows above. So at (0, 0) no scan is under way.
    unscanned: Cell,
    /// A bit for each slot with a spilled pose that no scan has set out for. Each row has the
    /// same for its own poses.
    spilled: u16,
    lists: Lists<N, M>,
    spilled_in_row: [u16; N],
}

impl<const N: usize, const M: usize> PoseQueue<N, M>
where
    Cols<M>: Width,
{
    pub(super) const NEW: Self = Self {
        level: 0,
        unscanned: Cell::new(0, 0),
        spilled: 0,
        lists: Lists::NEW,
        spilled_in_row: [0; N],
    };

    /// Forgets all but the rows' flags.
    pub(super) fn reset(&mut self, level: u32) {
        (self.level, self.unscanned, self.spilled) = (level, Cell::new(0, 0), 0);
        self.lists.clear();
    }

    pub(super) fn clear(&mut self, rows: Range<usize>) {
        if let Some(spilled) = self.spilled_in_row.get_mut(rows) {
            spilled.fill(0);
        }
    }

    /// Notes a pose that is due `wait` levels from now, as its mark must say too.
    #[inline(always)]
    pub(super) fn add(&mut self, key: Key<M>, wait: u32) {
        if wait != 0 || self.lists.push_ready(key).is_none() {
            self.add_at(key, self.level + wait);
        }
    }

    /// The same for a pose that is due at `level`.
    #[inline(never)]
    pub(super) fn add_at(&mut self, key: Key<M>, level: u32) {
        let slot = level % SLOTS;
        if self.lists.push(slot, key).is_none()
            && let Some(spilled) = self.spilled_in_row.get_mut(key.row())
        {
            *spilled |= 1 << slot;
            self.spilled |= 1 << slot;
        }
    }

    /// A listed pose that is due, unless a cheaper move has settled it since. The newest comes
    /// first, so the search follows a run to its end.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Key<M>> {
        match self.lists.pop_ready() {
            None => self.lists.pop(self.level % SLOTS),
            ready => ready,
        }
    }

    /// One unit of the work of finding a pose, once `pop` has none.
    #[inline(always)]
    pub(super) fn look_further(&mut self, marks: &Marks<N, M>) -> Next<M> {
        if self.unscanned.col == 0 {
            if self.unscanned.row == 0 && self.next_level().is_none() {
                return Next::Empty;
            }
            self.scan_rows();
        }
        if self.unscanned.col == 0 {
            Next::NotYet
        } else {
            self.scan_cells(marks).map_or(Next::NotYet, Next::Due)
        }
    }

    /// Goes to the first level from this one on that has a pose, and begins a scan if a pose of that
    /// level was spilled. It adds at most 15 for each of 2^22 poses, so the level cannot wrap.
    #[inline(always)]
    fn next_level(&mut self) -> Option<()> {
        let is_spilled = |level| self.spilled >> (level % SLOTS) & 1 != 0;
        let mut levels = self.level..self.level + SLOTS;
        let level =
            levels.find(|&level| !self.lists.is_empty(level % SLOTS) || is_spilled(level))?;
        if is_spilled(level) {
            self.spilled &= !(1 << (level % SLOTS));
            self.unscanned.row = N as u16;
        }
        self.level = level;
        log!(trace, "settling level {=u32}", level);
        Some(())
    }

    /// Moves the scan up to the end of the next row that is flagged for this level, and unflags it.
    #[inline(always)]
    fn scan_rows(&mut self) -> Option<()> {
        let flag = 1 << (self.level % SLOTS);
        let end = usize::from(self.unscanned.row);
        let first = end.saturating_sub(SCAN);
        self.unscanned.row = first as u16;
        let rows = self.spilled_in_row.get_mut(first..end)?;
        let found = rows.iter().rposition(|spilled| spilled & flag != 0)?;
        *rows.get_mut(found)? &= !flag;
        self.unscanned = Cell::new((first + found) as u16, M as u16);
        Some(())
    }

    /// Moves the scan along its row to the next pose that is due.
    #[inline(never)]
    fn scan_cells(&mut self, marks: &Marks<N, M>) -> Option<Key<M>> {
        let (row, end) = (self.unscanned.row, usize::from(self.unscanned.col));
        let first = end.saturating_sub(SCAN);
        self.unscanned.col = first as u16;
        let cells = marks.row(row.into())?.get(first..end)?;
        let found = cells.iter().rposition(|&cell| first_at(cell, self.level).is_some())?;
        let col = (first + found) as u16;
        self.unscanned.col = col + 1;
        Some(Key::of(Pose::new(Cell::new(row, col), first_at(*cells.get(found)?, self.level)?)))
    }
}
