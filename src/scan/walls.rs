//! What a point of a scan meets on the map.

use crate::board::{Cols, Line, Map, Width};
use crate::geometry::{Point, Scale};

/// A spot is a point in 256ths of a cell, east and north of the board's top left corner.
const BITS: u32 = 8;
const CELL: i32 = 1 << BITS;

/// A face is looked for up to this many cells away, however small the cells are.
const MOST_CELLS: i32 = 6;

/// A ray is tested at up to this many spots.
const MOST_SPOTS: usize = 32;

/// 65,536 divided by 1, by 2 and so on, a little less. A Cortex-M0 is slow to divide.
static SHARES: [u16; MOST_SPOTS] = {
    let (mut shares, mut index) = ([0; MOST_SPOTS], 0);
    #[expect(clippy::indexing_slicing, reason = "it runs at compile time")]
    while index < MOST_SPOTS {
        shares[index] = u16::MAX / (index as u16 + 1);
        index += 1;
    }
    shares
};

/// The places of a row that a [`Tap`] answers for. Four bytes hold so many from any column.
pub(crate) const STRIP: i32 = 25;

/// The walls of a map of any size.
#[derive(Clone, Copy)]
pub(crate) struct Walls<'a> {
    /// The board's free bits, in rows of `stride` bytes. A row has at least four.
    free: &'a [u8],
    stride: i32,
    pub(crate) rows: i32,
    pub(crate) cols: i32,
    pub(crate) scale: Scale,
    /// Cells in a millimetre, with 17 more bits, so that no point needs a division.
    per_millimetre: i32,
}

/// How to read [`STRIP`] cells from one column on, at some rows below any row. All that the
/// board's sides call for is worked out once, and serves for every row.
///
/// From the top, its bits are the offset of four bytes, and then five each for a shift to the
/// left and to the right. The offset wraps, so one before the board's start is past its end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tap(u32);

impl Tap {
    const SHIFTS: u32 = 10;

    /// No board has this many bytes.
    const FAR: i32 = 1 << 20;
}

/// The bytes from the start of one row on, or back.
#[derive(Clone, Copy)]
pub(crate) struct RowStart<'a> {
    free: &'a [u8],
    /// Shifted as a tap's offset is.
    start: u32,
}

impl RowStart<'_> {
    /// The free bits, with the first cell in the lowest. Those past the strip mean nothing.
    #[inline(always)]
    pub(crate) fn read(self, Tap(tap): Tap) -> u32 {
        let tap = tap.wrapping_add(self.start);
        let first = (tap >> Tap::SHIFTS) as usize;
        let Some(&[a, b, c, d]) = self.free.get(first..first + 4) else { return 0 };
        u32::from_le_bytes([a, b, c, d]).wrapping_shr(tap).wrapping_shl(tap >> 5)
    }
}

impl<'a> Walls<'a> {
    pub(crate) fn of<const N: usize, const M: usize>(map: &Map<'a, N, M>) -> Self
    where
        Cols<M>: Width,
    {
        let (free, scale, cell) = (map.walls.bits(), map.scale, map.scale.cell_size());
        let (stride, rows, cols) = ((free.len() / N) as i32, N as i32, M as i32);
        let per_millimetre = (((1 << 17) + cell / 2) / cell).min(1 << 16) as i32;
        Self { free, stride, rows, cols, scale, per_millimetre }
    }

    pub(crate) fn row(&self, row: i32) -> RowStart<'a> {
        RowStart { free: self.free, start: ((row * self.stride) as u32) << Tap::SHIFTS }
    }

    pub(crate) fn tap(&self, down: i32, col: i32) -> Tap {
        let byte = (col >> 3).min(self.stride - 4).max(0);
        let (offset, shift) = (down * self.stride + byte, col - 8 * byte);
        let offset = if shift.abs() < 32 && offset.abs() < Tap::FAR { offset } else { Tap::FAR };
        let shifts = if shift < 0 { (-shift & 31) << 5 } else { shift & 31 };
        Tap((offset << Tap::SHIFTS | shifts) as u32)
    }

    /// The side of a cell, in millimetres.
    pub(crate) fn cell(&self) -> i32 {
        self.scale.cell_size() as i32
    }

    /// The spot of a point on the map. One that is far off the board stays far off it.
    pub(crate) fn spot(&self, point: Point) -> Point {
        let Point { x, y } = self.scale.in_cells(point, BITS);
        Point::new(x, -y)
    }

    /// From millimetres to 256ths of a cell, for an offset of up to 32 m.
    pub(crate) fn scaled(&self, Point { x, y }: Point) -> Point {
        let scaled = |length: i32| length.wrapping_mul(self.per_millimetre) >> (17 - BITS);
        Point::new(scaled(x), scaled(y))
    }

    /// The rows down and the columns right from the middle of a cell to an offset in millimetres.
    pub(crate) fn cells(&self, offset: Point) -> [i32; 2] {
        let Point { x, y } = self.scaled(offset);
        [(CELL / 2 - y) >> BITS, (CELL / 2 + x) >> BITS]
    }

    #[inline(always)]
    fn is_free(&self, spot: Point) -> bool {
        self.is_free_cell(Point::new(spot.x >> BITS, spot.y >> BITS))
    }

    /// Its `y` counts north, as a spot's does.
    #[inline(always)]
    fn is_free_cell(&self, Point { x: col, y }: Point) -> bool {
        let row = !y;
        let byte = || self.free.get((row * self.stride + (col >> 3)) as usize);
        (col as u32) < self.cols as u32 && byte().is_some_and(|byte| byte >> (col & 7) & 1 != 0)
    }

    /// How many millimetres from `spot` the nearest wall is, going `way`, which is one step along
    /// an axis. It is negative if the spot lies beyond the wall.
    ///
    /// Only a face from free to blocked counts, since a ray cannot have met the back of a wall. A
    /// cell is blocked if a wall is anywhere in it, so the wall is taken to be in its middle.
    pub(crate) fn distance(&self, spot: Point, way: Point, within: i32) -> Option<i32> {
        let middle = |length: i32| CELL / 2 - (length & (CELL - 1));
        let to_middle = middle(spot.x) * way.x + middle(spot.y) * way.y;
        let step = Point::new(way.x * CELL, way.y * CELL);
        // The cells are tried nearest first, on alternate sides.
        let (mut cells, mut jump) = (0, if to_middle > 0 { -1 } else { 1 });
        while i32::abs(cells) <= MOST_CELLS {
            let distance = ((to_middle + cells * CELL) * self.cell()) >> BITS;
            if distance.abs() > within {
                break;
            }
            let wall = spot.plus(Point::new(step.x * cells, step.y * cells));
            if !self.is_free(wall) && self.is_free(wall.minus(step)) {
                return Some(distance);
            }
            (cells, jump) = (cells + jump, -jump - (jump >> 31 | 1));
        }
        None
    }

    /// Whether a wall stands on the line from one spot to another.
    pub(crate) fn is_between(&self, from: Point, to: Point) -> bool {
        let line = to.minus(from);
        let cells = ((line.x.abs().max(line.y.abs()) >> BITS) as usize).min(MOST_SPOTS - 1);
        let share = SHARES.get(cells).map_or(0, |&share| i32::from(share));
        // Only a line of thousands of cells wraps, and it ends off any board.
        let part = |length: i32| length.wrapping_mul(share).wrapping_add(1 << 15) >> 16;
        let back = Point::new(-part(line.x), -part(line.y));
        Line::<BITS>::new(to.minus(back), back, cells as i32 + 1).any(|it| !self.is_free_cell(it))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::geometry::Cell;

    fn check_taps<const M: usize>()
    where
        Cols<M>: Width,
    {
        let board = Board::<5, M>::from_fn(|cell| (cell.row * 7 + cell.col * cell.col) % 5 == 1);
        let walls = Walls::of(&Map::new(&board, Scale::new(100, Point::ORIGIN)));
        let is_free = |row: i32, col: i32| {
            let cell = u16::try_from(row).ok().zip(u16::try_from(col).ok());
            cell.is_some_and(|(row, col)| !board.is_blocked(Cell::new(row, col)))
        };
        for (row, down) in (0..5).flat_map(|row| [-30_000, -5, -1, 0, 2, 5].map(|it| (row, it))) {
            for col in (-70..M as i32 + 70).chain([-30_000, 30_000]) {
                let word = walls.row(row).read(walls.tap(down, col));
                for bit in 0..STRIP {
                    let (row, col) = (row + down, col + bit);
                    assert_eq!(word >> bit & 1 != 0, is_free(row, col), "({row}, {col}) of {M}");
                    let spot = Point::new(col * CELL + 1, -row * CELL - 1);
                    assert_eq!(walls.is_free(spot), is_free(row, col), "({row}, {col}) of {M}");
                }
            }
        }
    }

    #[test]
    fn taps_and_spots_read_the_cells_of_the_board_and_walls_beyond_it() {
        check_taps::<3>();
        check_taps::<32>();
        check_taps::<37>();
        check_taps::<72>();
    }
}
