//! One step of a body's search, on 32 cells of a row.
//!
//! # The rule
//!
//! ```text
//! until nothing changes:
//!     for each unvisited state in the word, and each move that leads to it:
//!         waste = 0 for a slide toward the start, or a turn from flat to upright
//!                 2 for a slide away from it, or a turn from upright to flat
//!         if it comes from a state that is `waste` levels old, and the body is clear:
//!             visit the state, on this level
//! ```
//!
//! A label also matches states that are a multiple of 3 levels older. That does no harm, since
//! every move from those has been tried.
//!
//! # One step, worked through
//!
//! The start is in column 0 of a row above. The only visited state is the upright one at 5, and it
//! is two levels old.
//!
//! ```text
//!  x                 0 1 2 3 4 5 6 7
//!  flat body fits      * * * * * * *
//!  room to turn          *     * *
//!
//!  visited upright             U        It is two levels old, so it may waste 2.
//!  turned                      F        It has room, so it turns to flat, which wastes 2.
//!  new flat            F F F F F        That slides toward the start for as long as it fits.
//!  new upright           U              Those with room turn upright, which wastes nothing.
//! ```
//!
//! Flat at 6 is one slide from flat at 5, but away from the start. That wastes 2, so the word is
//! due again in two levels. The new upright state makes the row above due on this level, and the
//! row below in two.

use super::clearance::Probe;
use super::row_work::{Kind, RowWork};
use super::word::{Word, toward};
use crate::bit_set::{BitSet, bits_from};
use crate::board::{Cols, Width};
use crate::geometry::Cell;
use crate::planners::search::detour::queue::Tiles;
use crate::planners::search::detour::{Bitmap, Labels, Level};
use crate::zero::Zero;

/// The states among `from` whose slide, toward the start or not, lands on the level of `now`.
#[inline]
fn slides(from: Labels, is_toward: bool, now: Labels) -> u32 {
    from.equal(if is_toward { now } else { now.following() })
}

/// What the moves of a step have found.
struct Found<T> {
    /// The upright states to visit.
    upright: u32,
    /// The words of the row whose flat states are due on this level, and in two.
    now: T,
    later: T,
}

/// A step on the word that `probe` asks about.
pub(super) struct WordStep<'a, const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    pub(super) probe: Probe<'a, N, M>,
    pub(super) labels: &'a mut Bitmap<<Cols<M> as Width>::Words, N>,
    pub(super) start: &'a Cell,
    /// The cells that no move reaches on this level, unless it comes from a seed of a later one.
    pub(super) hidden: u32,
    /// The flat states that are on this level already, and may not have moved yet.
    pub(super) seeds: u32,
}

impl<const N: usize, const M: usize> WordStep<'_, N, M>
where
    Cols<M>: Width,
{
    /// Makes the kinds of move that are `due`, and gives what this makes due in other words of the
    /// row on the same level.
    #[inline]
    pub(super) fn make(mut self, level: &mut Level<'_, N, M>, due: Tiles<M>) -> Tiles<M> {
        let mut found = Found { upright: 0, now: Zero::ZERO, later: Zero::ZERO };
        if RowWork::<M>::has_kind(due, Kind::Flat) {
            self.along_row(level.label, RowWork::<M>::has_kind(due, Kind::Crossing), &mut found);
        }
        if RowWork::<M>::has_kind(due, Kind::Upright) {
            self.along_columns(level.label, &mut found);
        }
        // This level steps the rows nearest the start last, so pushing each to the front makes them
        // the first of the later level. If that level has the start, the search meets it early and
        // skips the other rows.
        if found.later != Zero::ZERO {
            level
                .after_next
                .push_front(self.probe.row, found.later | RowWork::<M>::kind(Kind::Flat));
        }
        if found.upright != 0 {
            self.visit_upright(level, found.upright);
        }
        found.now
    }

    /// Makes the slides along the row and the turns, and visits the flat states that they reach.
    #[inline]
    fn along_row(&mut self, now: Labels, is_crossing_due: bool, found: &mut Found<Tiles<M>>) {
        let Probe { row, index, .. } = self.probe;
        let (left, right) = (index.wrapping_sub(1), index + 1);
        let (flat, upright) = (self.load(row, index, false), self.load(row, index, true));

        // A slide toward the start ran to its end when its first state was visited, so it comes
        // only from another word, or from a seed.
        let start = i32::from(self.start.col) - 32 * index as i32;
        let (from_start, old) = (bits_from(start), flat.two_old(now));
        let mut slid = (old & from_start) << 1 | old >> 1 & !from_start;
        if is_crossing_due {
            slid |= slides(self.load(row, left, false), start >= 0, now) >> 31
                | slides(self.load(row, right, false), start < 32, now) << 31;
        }
        if self.seeds != 0 {
            slid |= toward(self.seeds, from_start);
        }
        let word = Word {
            flat_open: !(flat.visited() | self.hidden),
            upright_open: !upright.visited(),
            slid,
            turned: upright.two_old(now),
            seeds: self.seeds,
            from_start,
        };
        let gain = word.step(&mut self.probe);
        self.labels.visit(row, false, 4 * index, gain.flat, now);

        found.upright = gain.upright;
        if gain.again {
            found.later = BitSet::only(index);
        }
        if gain.flat & (1 | 1 << 31) != 0 {
            let mut wake = |index, is_toward| match is_toward {
                true => found.now = RowWork::<M>::word(index, Kind::Crossing),
                false => found.later = found.later | RowWork::<M>::word(index, Kind::Crossing),
            };
            if index > 0 && gain.flat & self.open(row, left, false) >> 31 != 0 {
                wake(left, start < 0);
            }
            if right < RowWork::<M>::WORDS && gain.flat & self.open(row, right, false) << 31 != 0 {
                wake(right, start > 31);
            }
        }
    }

    /// Makes the slides along the columns.
    #[inline]
    fn along_columns(&mut self, now: Labels, found: &mut Found<Tiles<M>>) {
        let Probe { row, index, .. } = self.probe;
        let start = usize::from(self.start.row);
        let (above, below) =
            (self.load(row.wrapping_sub(1), index, true), self.load(row + 1, index, true));
        let slid = if row < start {
            above.equal(now) | below.two_old(now)
        } else if row > start {
            above.two_old(now) | below.equal(now)
        } else {
            above.equal(now) | below.equal(now)
        };
        let mut slid = slid & self.open(row, index, true) & !(found.upright | self.hidden);
        if slid == 0 {
            return;
        }
        let part = self.probe.around(slid);
        let room = self.probe.known_room(part);
        if slid & !room.unwrap_or(0) != 0 {
            slid &= self.probe.upright_after_slide(part);
        }
        if slid & room.unwrap_or(u32::MAX) & self.open(row, index, false) != 0 {
            found.later = found.later | BitSet::only(index);
        }
        found.upright |= slid;
    }

    /// Visits the upright `states`, and wakes the rows that they may slide to.
    #[inline]
    fn visit_upright(&mut self, level: &mut Level<'_, N, M>, states: u32) {
        let Probe { row, index, .. } = self.probe;
        self.labels.visit(row, true, 4 * index, states, level.label);
        let start = usize::from(self.start.row);
        for down in [-1, 1].iter() {
            let (row, is_toward) =
                (row.wrapping_add_signed(*down), start.cmp(&row) as isize == *down);
            if states & self.open(row, index, true) == 0 {
                continue;
            }
            // What lies toward the start goes first, so that a level sweeps from far to near.
            let queue = if is_toward { &mut *level.this } else { &mut *level.after_next };
            queue.push_front(row, RowWork::<M>::word(index, Kind::Upright));
        }
    }

    /// The flat or the upright labels in word number `index` of `row`.
    #[inline]
    fn load(&self, row: usize, index: usize, upright: bool) -> Labels {
        self.labels.load(row, upright, index.wrapping_mul(4))
    }

    /// Those of them that are not visited.
    #[inline]
    fn open(&self, row: usize, index: usize, upright: bool) -> u32 {
        !self.load(row, index, upright).visited()
    }
}
