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

use super::BodyStepper;
use super::due::Due;
use super::word::Word;
use crate::bit_set::{BitSet, bits_from};
use crate::board::{Board, Cols, Width};
use crate::robot::Shape;
use crate::search::detour::agenda::Tiles;
use crate::search::detour::{Bitmap, Labels, Level};
use crate::zero::Zero;

type Words<const N: usize, const M: usize> = Bitmap<<Cols<M> as Width>::Words, N>;

/// Whether `shape` fits at each of some `cells`, of the 32 from byte `offset` of `row`. Most steps
/// ask about a cell or two, and half a word takes half the work.
#[inline(never)]
pub(super) fn fits<const N: usize, const M: usize>(
    board: &Board<N, M>,
    shape: Shape,
    (row, offset): (usize, usize),
    cells: u32,
) -> u32
where
    Cols<M>: Width,
{
    let board = &board.view();
    let half = usize::from(cells >> 16 != 0);
    if shape.is_small() && (half == 0 || cells << 16 == 0) {
        shape.fits_along::<u32>(board, row, offset + 2 * half).map_or(0, |fits| fits << (16 * half))
    } else {
        shape.fits_along::<u64>(board, row, offset).unwrap_or(0)
    }
}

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

/// A step on word number `index` of `row`.
#[derive(Clone, Copy)]
pub(super) struct Step<'a, const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    pub(super) stepper: &'a BodyStepper,
    pub(super) board: &'a Board<N, M>,
    pub(super) row: usize,
    pub(super) index: usize,
    pub(super) is_near_seeds: bool,
}

impl<const N: usize, const M: usize> Step<'_, N, M>
where
    Cols<M>: Width,
{
    /// Makes the kinds of move that are `due`, and gives the other words of the row that this makes
    /// due on the same level.
    #[inline]
    pub(super) fn run(
        self,
        labels: &mut Words<N, M>,
        level: &mut Level<'_, N, M>,
        due: Tiles<M>,
    ) -> Tiles<M> {
        let mut found = Found { upright: 0, now: Zero::ZERO, later: Zero::ZERO };
        if Due::<M>::has_kind(due, false) {
            self.along_row(labels, level, &mut found);
        }
        if Due::<M>::has_kind(due, true) {
            self.along_columns(labels, level, &mut found);
        }
        // The level that takes this up begins where this one ends, near the start, which saves most
        // of it if it is the last.
        if found.later != Zero::ZERO {
            level.after_next.push_front(self.row, found.later | Due::<M>::kind(false));
        }
        if found.upright != 0 {
            self.visit_upright(labels, level, found.upright);
        }
        found.now
    }

    /// Makes the slides along the row and the turns, and visits the flat states that they reach.
    #[inline]
    fn along_row(
        self,
        labels: &mut Words<N, M>,
        level: &Level<'_, N, M>,
        found: &mut Found<Tiles<M>>,
    ) {
        let Self { row, index, stepper, .. } = self;
        let (left, right, start) = (index.wrapping_sub(1), index + 1, stepper.start_bit(4 * index));
        let load = |index, upright| self.load(labels, level, row, index, upright);
        let (flat, before, after) = (load(index, false), load(left, false), load(right, false));
        let (upright, now) = (load(index, true), level.label);

        // A slide toward the start ran to its end when its first state was visited, so it comes
        // only from another word, or from a seed.
        let (rightward, leftward, old) =
            (!bits_from(start + 1), bits_from(start), flat.two_old(now));
        let from_sides =
            slides(before, start >= 0, now) >> 31 | slides(after, start < 32, now) << 31;
        let open_sides = !(before.visited() >> 31 | after.visited() << 31);
        let word = Word {
            flat_open: !flat.visited(),
            upright_open: !upright.visited(),
            slid: old << 1 & !rightward | old >> 1 & !leftward | from_sides,
            turned: upright.two_old(now),
            seeds: if self.is_near_seeds { flat.equal(now) } else { 0 },
            rightward,
            leftward,
        };
        let gain = word.step(&stepper.body, |shape, cells| self.fits(shape, cells));
        labels.visit(row, false, 4 * index, gain.flat, now);

        found.upright = gain.upright;
        let mut wake = |index, is_toward| match is_toward {
            true => found.now = BitSet::only(index),
            false => found.later = found.later | BitSet::only(index),
        };
        if gain.flat & open_sides & 1 != 0 && index > 0 {
            wake(left, start < 0);
        }
        if (gain.flat & open_sides) >> 31 != 0 && right < Due::<M>::WORDS {
            wake(right, start > 31);
        }
        if gain.again {
            wake(index, false);
        }
    }

    /// Makes the slides along the columns.
    #[inline]
    fn along_columns(
        self,
        labels: &Words<N, M>,
        level: &Level<'_, N, M>,
        found: &mut Found<Tiles<M>>,
    ) {
        let Self { row, index, stepper, .. } = self;
        let (start, now) = (usize::from(stepper.start.row), level.label);
        let load = |row| self.load(labels, level, row, index, true);
        let slid = slides(load(row.wrapping_sub(1)), row <= start, now)
            | slides(load(row + 1), row >= start, now);
        let slid = slid & !labels.load(row, true, 4 * index).visited() & !found.upright;
        if slid == 0 {
            return;
        }
        let upright = slid & self.fits(stepper.body.upright, slid);
        if upright & !labels.load(row, false, 4 * index).visited() != 0 {
            found.later = found.later | BitSet::only(index);
        }
        found.upright |= upright;
    }

    /// Visits the upright `states`, and wakes the rows that they may slide to.
    #[inline]
    fn visit_upright(self, labels: &mut Words<N, M>, level: &mut Level<'_, N, M>, states: u32) {
        let Self { row, index, stepper, .. } = self;
        labels.visit(row, true, 4 * index, states, level.label);
        let start = usize::from(stepper.start.row);
        for down in [-1, 1].iter() {
            let (row, is_toward) =
                (row.wrapping_add_signed(*down), start.cmp(&row) as isize == *down);
            if states & !labels.load(row, true, 4 * index).visited() == 0 {
                continue;
            }
            // What lies toward the start goes first, so that a level sweeps from far to near.
            let agenda = if is_toward { &mut *level.this } else { &mut *level.after_next };
            agenda.push_front(row, Due::<M>::word(index, true));
        }
    }

    /// The labels of one kind in a word, with the seeds of later levels hidden.
    #[inline]
    fn load(
        self,
        labels: &Words<N, M>,
        level: &Level<'_, N, M>,
        row: usize,
        index: usize,
        upright: bool,
    ) -> Labels {
        let offset = index.wrapping_mul(4);
        let labels = labels.load(row, upright, offset);
        if self.is_near_seeds {
            labels.only(self.stepper.visible(level.number, row, upright, offset))
        } else {
            labels
        }
    }

    #[inline]
    fn fits(self, shape: Shape, cells: u32) -> u32 {
        fits(self.board, shape, (self.row, 4 * self.index), cells)
    }
}
