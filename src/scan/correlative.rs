//! A correlative search, after Olson's: it tries a scan at every place, and keeps the best guesses.
//!
//! ```text
//! for each angle, for each place:
//!     count the probes that do not go from a free cell into a blocked one
//!     keep the place if few of them miss
//! ```
//!
//! At one angle, a probe's cells are at the same offsets from every place. So a shifted word of
//! the board answers for a strip of 25 places at once.

use super::guesses::{Guess, Guesses};
use super::surfaces::Surfaces;
use super::walls::{RowStart, STRIP, Tap, Walls};
use crate::budget::Budget;
use crate::geometry::{Angle, Cell, Place, Point};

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

/// The work of trying a probe on a strip's row, of aiming the probes, and of offering a guess.
const PROBE_WORK: i32 = 100;
const AIM_WORK: i32 = 8_000;
const OFFER_WORK: i32 = 1_600;

/// The cells about one point of the scan: one before its surface, the one that the surface is in,
/// and one behind it.
type Probe = [Tap; 3];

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
pub(crate) struct CorrelativeSearch {
    angles: Span,
    rows: Span,
    cols: Span,
    /// The misses that a place may have, which fall as better places turn up.
    allowed: i8,
}

impl CorrelativeSearch {
    pub(crate) const NONE: Self = {
        let none = Span::new(0, 0);
        Self { angles: none, rows: none, cols: none, allowed: 0 }
    };

    pub(crate) fn everywhere(walls: &Walls<'_>) -> Self {
        Self {
            angles: Span::new(0, i32::from(ANGLES) - 1),
            rows: Span::new(0, walls.rows - 1),
            cols: Span::new(0, walls.cols - 1),
            allowed: MOST_MISSES,
        }
    }

    pub(crate) fn near(walls: &Walls<'_>, place: Place) -> Self {
        Self::within(walls, place, NEAR)
    }

    /// For a board that shows only a part of the floor, so that up to 15 probes may miss.
    pub(crate) fn allowing(self, misses: i8) -> Self {
        Self { allowed: misses, ..self }
    }

    /// A search up to `reach` millimetres from a `place`.
    pub(crate) fn within(walls: &Walls<'_>, place: Place, reach: i32) -> Self {
        let (Point { x: col, y: row }, cells) =
            (walls.scale.col_and_row(place.at), reach / walls.cell());
        let around = |middle: i32, count: i32| {
            let on_board = |at: i32| at.min(count - 1).max(0);
            Span::new(on_board(middle - cells), on_board(middle + cells))
        };
        let angle = (place.angle.steps() * i32::from(ANGLES) + 0x8000) >> 16;
        Self {
            angles: Span::new(angle - NEAR_ANGLES, angle + NEAR_ANGLES),
            rows: around(row, walls.rows),
            cols: around(col, walls.cols),
            allowed: MOST_MISSES,
        }
    }

    /// Goes on while the `budget` lasts, and says whether the search has ended.
    pub(crate) fn advance(
        &mut self,
        walls: &Walls<'_>,
        surfaces: &Surfaces,
        guesses: &mut Guesses,
        budget: &Budget,
    ) -> bool {
        let row_gap = ((ROW_GAP + walls.cell() / 2) / walls.cell()).max(1);
        let mut probes = [Probe::default(); PROBES];
        while budget.left() > 2 * AIM_WORK {
            let (angle, col) = (Angle::from_fraction(self.angles.at.into(), ANGLES), self.cols.at);
            aim(&mut probes, walls, surfaces, angle, col.into());
            budget.spend(AIM_WORK);
            let width = i32::from(self.cols.last - col + 1).min(STRIP);
            let (here, strip) = (walls.tap(0, col.into()), !u32::MAX.wrapping_shl(width as u32));
            loop {
                let row = walls.row(self.rows.at.into());
                let mut misses = Misses::new(row.read(here) & strip, self.allowed);
                budget.spend(PROBE_WORK * (1 + misses.count(row, &probes) as i32));
                if misses.places != 0 {
                    self.offer(walls, &mut misses, angle, guesses, budget);
                }
                if self.rows.wraps(row_gap) {
                    break;
                } else if budget.is_spent() {
                    return false;
                }
            }
            if self.cols.wraps(STRIP) && self.angles.wraps(1) {
                return true;
            }
        }
        false
    }

    /// Offers the places that are left.
    fn offer(
        &mut self,
        walls: &Walls<'_>,
        misses: &mut Misses,
        angle: Angle,
        guesses: &mut Guesses,
        budget: &Budget,
    ) {
        let allowed = self.allowed;
        while let Some((bit, to_spare)) = misses.take_best() {
            let count = allowed - to_spare;
            let at = walls.scale.centre(Cell::new(self.rows.at as u16, self.cols.at as u16 + bit));
            guesses.offer(Guess::new(Place::new(at, angle), -count));
            let to_get_in = guesses.worst().map_or(15, |(_, score)| -score - 1);
            self.allowed = self.allowed.min(count + MOST_EXTRA).min(to_get_in).max(0);
            budget.spend(OFFER_WORK);
        }
    }
}

/// Picks probes from all round the scan, for the strip from `col`. Those that follow each other
/// point different ways, so a wrong place soon misses.
#[inline(never)]
fn aim(
    probes: &mut [Probe; PROBES],
    walls: &Walls<'_>,
    surfaces: &Surfaces,
    angle: Angle,
    col: i32,
) {
    let (hit, cell) = (surfaces.facing(angle), walls.cell());
    let depths = [-cell - BEFORE, 0, cell.max(BEHIND)];
    // In 256ths of a point. Each probe is 7 parts of the scan on from the last.
    let (len, mut next) = (surfaces.scan.len() << 8, 0);
    let stride = (7 * (len as u32)).div_ceil(PROBES as u32) as usize;
    for probe in probes {
        let index = next >> 8;
        next += stride;
        if next >= len {
            next -= len;
        }
        let index = (index..index + 3).find(|&index| surfaces.has_normal(index)).unwrap_or(index);
        let Some(hit) = hit(index) else { continue };
        let way = hit.inward();
        for (tap, &depth) in probe.iter_mut().zip(&depths) {
            let [down, right] = walls.cells(hit.deeper(way, depth));
            *tap = walls.tap(down, col + right);
        }
    }
}

/// A counter of four bits for each place of a strip. Each starts so high that one miss too many
/// overflows it, which drops the place.
struct Misses {
    places: u32,
    /// Bit `n` of every counter is in word `n`.
    bits: [u32; 4],
}

impl Misses {
    fn new(places: u32, allowed: i8) -> Self {
        let word = |bit: u32| (allowed as u32 >> bit & 1).wrapping_sub(1);
        Self { places, bits: [word(0), word(1), word(2), word(3)] }
    }

    /// Tries probes until no place is left, and gives how many it tried. Nearly all the time of
    /// a search is spent here.
    #[inline(never)]
    fn count(&mut self, row: RowStart<'_>, probes: &[Probe; PROBES]) -> usize {
        let mut left = probes.as_slice();
        while self.places != 0
            && let [[before, surface, behind], rest @ ..] = left
        {
            let mut hits = self.places & !(row.read(*surface) & row.read(*behind));
            if hits != 0 {
                hits &= row.read(*before);
            }
            self.add(!hits);
            left = rest;
        }
        PROBES - left.len()
    }

    #[inline(always)]
    fn add(&mut self, mut carry: u32) {
        let [ones, twos, fours, eights] = &mut self.bits;
        (*ones, carry) = (*ones ^ carry, *ones & carry);
        (*twos, carry) = (*twos ^ carry, *twos & carry);
        (*fours, carry) = (*fours ^ carry, *fours & carry);
        (*eights, carry) = (*eights ^ carry, *eights & carry);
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
        self.places &= !(0b11111 << place >> 2);
        Some((place as u16, to_spare))
    }
}
