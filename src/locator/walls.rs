//! What a point of a scan meets on the map.

use crate::board::View;
use crate::geometry::{Cell, Point, Scale};

/// A spot is a point in 256ths of a cell, east and north of the board's top left corner.
const BITS: u32 = 8;
const CELL: i32 = 1 << BITS;

/// A face is looked for up to this many cells away, however small the cells are.
const MOST_CELLS: i32 = 6;

/// A ray is tested at up to this many spots.
const MOST_SPOTS: i32 = 32;

/// The walls of a map of any size.
#[derive(Clone, Copy)]
pub(super) struct Walls<'a> {
    pub(super) view: View<'a>,
    pub(super) scale: Scale,
    /// Cells in a millimetre, with 17 more bits, so that no point needs a division.
    per_millimetre: i32,
}

impl<'a> Walls<'a> {
    pub(super) fn new(view: View<'a>, scale: Scale) -> Self {
        let cell = scale.cell_size();
        Self { view, scale, per_millimetre: (((1 << 17) + cell / 2) / cell).min(1 << 16) as i32 }
    }

    /// The side of a cell, in millimetres.
    pub(super) fn cell(&self) -> i32 {
        self.scale.cell_size() as i32
    }

    /// The spot of a point on the map. One that is far off the board stays far off it.
    pub(super) fn spot(&self, point: Point) -> Point {
        let Point { x, y } = point.minus(self.scale.top_left());
        let scaled = |length: i32| length.clamp(-(1 << 22), 1 << 22) * CELL / self.cell();
        Point::new(scaled(x), scaled(y))
    }

    /// The cell that a point on the map is in, which may be off the board.
    pub(super) fn row_and_col(&self, point: Point) -> [i32; 2] {
        let Point { x, y } = self.spot(point);
        [!y >> BITS, x >> BITS]
    }

    /// From millimetres to 256ths of a cell, for an offset of up to 32 m.
    pub(super) fn scaled(&self, Point { x, y }: Point) -> Point {
        let scaled = |length: i32| length.wrapping_mul(self.per_millimetre) >> (17 - BITS);
        Point::new(scaled(x), scaled(y))
    }

    /// The rows down and the columns right from the middle of a cell to an offset in millimetres.
    pub(super) fn cells(&self, offset: Point) -> [i16; 2] {
        let Point { x, y } = self.scaled(offset);
        [-y, x].map(|length| ((length + CELL / 2) >> BITS) as i16)
    }

    #[inline(always)]
    fn is_free(&self, Point { x, y }: Point) -> bool {
        let (row, col) = (!y >> BITS, x >> BITS);
        (row | col) >> 16 == 0 && self.view.is_free(Cell::new(row as u16, col as u16))
    }

    /// How many millimetres from `spot` the nearest wall is, going `way`, which is one step along
    /// an axis. It is negative if the spot lies beyond the wall.
    ///
    /// Only a face from free to blocked counts, since a ray cannot have met the back of a wall. A
    /// cell is blocked if a wall is anywhere in it, so the wall is taken to be in its middle.
    pub(super) fn distance(&self, spot: Point, way: Point, within: i32) -> Option<i32> {
        let middle = |length: i32| CELL / 2 - (length & (CELL - 1));
        let to_middle = middle(spot.x) * way.x + middle(spot.y) * way.y;
        let step = Point::new(way.x * CELL, way.y * CELL);
        // The cells are tried nearest first, on alternate sides.
        let mut cells = 0;
        while i32::abs(cells) <= MOST_CELLS {
            let distance = ((to_middle + cells * CELL) * self.cell()) >> BITS;
            if distance.abs() > within {
                break;
            }
            let wall = spot.plus(Point::new(step.x * cells, step.y * cells));
            if !self.is_free(wall) && self.is_free(wall.minus(step)) {
                return Some(distance);
            }
            cells = match to_middle > 0 {
                true => -cells - i32::from(cells >= 0),
                false => -cells + i32::from(cells <= 0),
            };
        }
        None
    }

    /// Whether a wall stands on the line from one spot to another.
    pub(super) fn is_between(&self, from: Point, to: Point) -> bool {
        let line = to.minus(from);
        let spots = ((line.x.abs().max(line.y.abs()) >> BITS) + 1).min(MOST_SPOTS);
        let step = Point::new(line.x / spots, line.y / spots);
        let mut spot = to;
        (0..spots).any(|_| {
            let is_blocked = !self.is_free(spot);
            spot = spot.minus(step);
            is_blocked
        })
    }
}
