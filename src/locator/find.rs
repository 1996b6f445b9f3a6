//! Tries a scan at every place of an area, and keeps the best guesses.
//!
//! ```text
//! for each angle, for each place:
//!     count the probes that do not go from a free cell into a blocked one
//!     keep the place if few of them miss
//! ```
//!
//! At one angle, a probe's cells are at the same offsets from every place. So a shifted word of
//! the board answers for 32 places at once.

use super::guesses::{Guess, Guesses};
use super::outline::Outline;
use super::walls::Walls;
use crate::geometry::{Angle, Cell, Place};

/// The points of a scan that are tried.
const PROBES: usize = 24;

/// A place is dropped if more probes than this miss. It is under 16, for [`Misses`].
const MOST_MISSES: i8 = 10;

/// It is also dropped if this many more miss than at the best place so far.
const MOST_EXTRA: i8 = 5;

/// The angles that are tried in a turn, and the millimetres between the rows.
const ANGLES: u16 = 72;
const ROW_GAP: i32 = 150;

/// To forgive those gaps, a probe starts a cell and this many millimetres before its surface. It
/// ends a cell behind the surface, or this many millimetres if that is more.
const BEFORE: i32 = 100;
const BEHIND: i32 = 75;

/// Wheels that slip or spin leave a robot within this many millimetres, and this many of the
/// [`ANGLES`], of where its odometry says.
const NEAR: i32 = 1_100;
const NEAR_ANGLES: i32 = 4;

/// The work of a slice, in probes of a word. A guess that is offered counts as [`OFFER`] of them.
const SLICE: u32 = 300;
const OFFER: u32 = 6;

/// The cells about one point of the scan, as rows down and columns right.
#[derive(Clone, Copy, Default)]
struct Probe {
    /// From the lidar to the surface.
    surface: [i16; 2],
    /// From the surface.
    before: [i8; 2],
    behind: [i8; 2],
}

/// Counts from `first` to `last`.
#[derive(Clone, Copy)]
struct Span {
    first: i16,
    last: i16,
    at: i16,
}

impl Span {
    const fn new(first: i32, last: i32) -> Self {
        Self { first: first as i16, last: last as i16, at: first as i16 }
    }

    /// Goes on `by` so many, and says whether it had to start again.
    fn wraps(&mut self, by: i32) -> bool {
        let next = i32::from(self.at) + by;
        let is_over = next > self.last.into();
        self.at = if is_over { self.first } else { next as i16 };
        is_over
    }
}

/// How far a search has got.
#[derive(Clone)]
pub(super) struct Sweep {
    angles: Span,
    rows: Span,
    cols: Span,
    /// The misses that a place may have, which fall as better places turn up.
    allowed: i8,
}

impl Sweep {
    pub(super) const NONE: Self = {
        let none = Span::new(0, 0);
        Self { angles: none, rows: none, cols: none, allowed: 0 }
    };

    pub(super) fn everywhere(walls: &Walls<'_>) -> Self {
        Self {
            angles: Span::new(0, i32::from(ANGLES) - 1),
            rows: Span::new(0, i32::from(walls.view.rows) - 1),
            cols: Span::new(0, i32::from(walls.view.cols) - 1),
            allowed: MOST_MISSES,
        }
    }

    pub(super) fn near(walls: &Walls<'_>, place: Place) -> Self {
        let [row, col] = walls.row_and_col(place.at);
        let around = |middle: i32, count: u16| {
            let [first, last] = [-NEAR, NEAR]
                .map(|side| (middle + side / walls.cell()).min(i32::from(count) - 1).max(0));
            Span::new(first, last)
        };
        let angle = (place.angle.steps() * i32::from(ANGLES) + 0x8000) >> 16;
        Self {
            angles: Span::new(angle - NEAR_ANGLES, angle + NEAR_ANGLES),
            rows: around(row, walls.view.rows),
            cols: around(col, walls.view.cols),
            allowed: MOST_MISSES,
        }
    }

    /// Does one slice, at one angle, and says whether the search has ended.
    #[inline(never)]
    pub(super) fn advance(
        &mut self,
        walls: &Walls<'_>,
        outline: &Outline,
        guesses: &mut Guesses,
    ) -> bool {
        let angle = Angle::from_fraction(self.angles.at.into(), ANGLES);
        let mut probes = [Probe::default(); PROBES];
        aim(&mut probes, walls, outline, angle);
        let row_gap = ((ROW_GAP + walls.cell() / 2) / walls.cell()).max(1);

        let mut work = 0;
        while work < SLICE {
            work += self.try_word(walls, &probes, angle, guesses);
            if self.cols.wraps(32) && self.rows.wraps(row_gap) {
                return self.angles.wraps(1);
            }
        }
        false
    }

    /// Tries the next 32 places of the row, and gives the work that it took.
    #[inline(never)]
    fn try_word(
        &mut self,
        walls: &Walls<'_>,
        probes: &[Probe; PROBES],
        angle: Angle,
        guesses: &mut Guesses,
    ) -> u32 {
        let (row, col) = (i32::from(self.rows.at), i32::from(self.cols.at));
        let beyond = u32::MAX.unbounded_shl((self.cols.last - self.cols.at + 1) as u32);
        let mut misses = Misses::new(walls.view.word(row, col) & !beyond, self.allowed);
        let mut work = 1;
        for &Probe { surface, before, behind } in probes {
            if misses.places == 0 {
                break;
            }
            let (row, col) = (row + i32::from(surface[0]), col + i32::from(surface[1]));
            let free = |[down, right]: [i8; 2]| {
                walls.view.word(row + i32::from(down), col + i32::from(right))
            };
            let mut hits = misses.places & !(free([0, 0]) & free(behind));
            if hits != 0 {
                hits &= free(before);
            }
            misses.add(!hits);
            work += 1;
        }

        let allowed = self.allowed;
        while let Some((bit, to_spare)) = misses.take_best() {
            let count = allowed - to_spare;
            let at = walls.scale.centre(Cell::new(row as u16, col as u16 + bit));
            guesses.offer(Guess { at, angle, score: -count });
            let to_get_in = guesses.worst().map_or(15, |score| -score - 1);
            self.allowed = self.allowed.min(count + MOST_EXTRA).min(to_get_in).max(0);
            work += OFFER;
        }
        work
    }
}

/// Picks probes from all round the scan. Those that follow each other point different ways, so a
/// wrong place soon misses.
#[inline(never)]
fn aim(probes: &mut [Probe; PROBES], walls: &Walls<'_>, outline: &Outline, angle: Angle) {
    let (hit, cell) = (outline.facing(angle), walls.cell());
    for (number, probe) in probes.iter_mut().enumerate() {
        let index = number * 7 % PROBES * outline.scan.len() / PROBES;
        let on_surface = (index..index + 3).filter_map(&hit).find(|hit| hit.normal.is_some());
        if let Some(hit) = on_surface.or_else(|| hit(index)) {
            let surface = walls.cells(hit.at);
            let step = |depth| {
                let [down, right] = walls.cells(hit.deeper(depth));
                [down.wrapping_sub(surface[0]) as i8, right.wrapping_sub(surface[1]) as i8]
            };
            *probe =
                Probe { surface, before: step(-cell - BEFORE), behind: step(cell.max(BEHIND)) };
        }
    }
}

/// A counter of four bits for each of 32 places. Each starts so high that one miss too many
/// overflows it, which drops the place.
struct Misses {
    places: u32,
    /// Bit `n` of every counter is in word `n`.
    bits: [u32; 4],
}

impl Misses {
    fn new(places: u32, allowed: i8) -> Self {
        Self { places, bits: [1, 2, 4, 8].map(|bit| if allowed & bit == 0 { u32::MAX } else { 0 }) }
    }

    fn add(&mut self, mut carry: u32) {
        for bit in &mut self.bits {
            (*bit, carry) = (*bit ^ carry, *bit & carry);
        }
        self.places &= !carry;
    }

    /// The place with the fewest misses, and how many more it could have had. It drops that place
    /// and the two on each side.
    fn take_best(&mut self) -> Option<(u16, i8)> {
        let (mut best, mut to_spare) = (Some(self.places).filter(|&places| places != 0)?, 0);
        for bit in self.bits.iter().rev() {
            to_spare *= 2;
            if best & !bit != 0 {
                (best, to_spare) = (best & !bit, to_spare + 1);
            }
        }
        let place = best.trailing_zeros();
        self.places &= !((0b11111_u64 << place >> 2) as u32);
        Some((place as u16, to_spare))
    }
}
