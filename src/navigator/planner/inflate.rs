//! Inflation: which cells have room for a disc, 32 at a time.

use crate::board::{Disc, Extent, Plane};
use crate::geometry::{Point, Scale};

/// The cells that a disc on the centre of a cell touches.
pub(super) struct Inflation {
    /// For its middle row and each row below, how many columns it touches on each side.
    half_widths: [u8; Disc::MAX_RADIUS as usize + 1],
    rows: usize,
}

impl Inflation {
    pub(super) fn new(scale: Scale, radius: i32) -> Self {
        // A disc that only borders a cell does not touch it.
        let disc = Disc::new(scale, (radius - 1).max(0)).touching();
        let mut half_widths = [0; Disc::MAX_RADIUS as usize + 1];
        for (row, half) in (0..disc.rows().end).zip(&mut half_widths) {
            *half = (disc.cols(row).end - 1) as u8;
        }
        Self { half_widths, rows: disc.rows().end as usize }
    }

    /// The cells between two discs that together touch nearly all that one in between would.
    pub(super) fn stride(&self) -> usize {
        self.rows * 2 / 3
    }

    pub(super) fn rows(&self) -> i32 {
        self.rows as i32
    }

    fn half_widths(&self) -> &[u8] {
        self.half_widths.get(..self.rows).unwrap_or_default()
    }

    /// Sets in `room` the cells of a `row` on whose centres it touches only `free` cells, and says
    /// how many passes over the row that took.
    pub(super) fn fit<B: Extent>(&self, free: &Plane<B>, row: i32, room: &mut [u32]) -> i32 {
        let (last, mut passes) = (self.rows as i32 - 1, 1);
        room.fill(if row >= last && row + last < B::ROWS { u32::MAX } else { 0 });
        // Each pair of rows is taken in, and then all so far are narrowed by as much as they are
        // wider than the next pair.
        for (by, &half) in (0..).zip(self.half_widths()) {
            let pair = free.row(row - by).iter().zip(free.row(row + by));
            room.iter_mut().zip(pair).for_each(|(word, (above, below))| *word &= above & below);
            let next = self.half_widths.get(by as usize + 1).map_or(0, |&next| next);
            (next..half).for_each(|_| narrow(room));
            passes += 1 + i32::from(half) - i32::from(next);
        }
        passes
    }

    /// Whether on `cell` it touches a cell that is set in `plane`.
    pub(super) fn touches<B: Extent>(&self, plane: &Plane<B>, cell: Point) -> bool {
        (0..).zip(self.half_widths()).any(|(by, &half)| {
            let word = |row| plane.word_from(Point::new(cell.x - i32::from(half), row));
            (word(cell.y - by) | word(cell.y + by)) << ((31 - 2 * i32::from(half)) & 31) != 0
        })
    }
}

/// Keeps the cells of a `row` whose neighbours on both sides are set too.
#[inline(never)]
fn narrow(row: &mut [u32]) {
    let (mut rest, mut before) = (row, 0);
    while let [word, after @ ..] = rest {
        let (bits, next) = (*word, after.first().map_or(0, |next| next << 31));
        *word = bits & (bits << 1 | before) & (bits >> 1 | next);
        (rest, before) = (after, bits >> 31);
    }
}
