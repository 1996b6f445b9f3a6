//! Polygons that a sweep keeps to, with their corners in sixteenths of a cell.

use crate::bit_set::bits_from;
use crate::geometry::{Point, Scale};

pub(super) const CORNERS: usize = 32;
pub(super) const BITS: u32 = 4;

/// Within this, the product of two sides fits 31 bits.
const FARTHEST: i32 = 1_400 << BITS;

/// A polygon of up to `K` corners. With none it is everything.
#[derive(Clone, Copy)]
pub(super) struct Area<const K: usize = CORNERS> {
    pub(super) count: u8,
    pub(super) corners: [[i16; 2]; K],
}

impl<const K: usize> Area<K> {
    pub(super) const ALL: Self = Self { count: 0, corners: [[0; 2]; K] };

    /// It is `None` if there are too many `corners`, or if one is far from the board.
    pub(super) fn new(scale: Scale, corners: &[Point]) -> Option<Self> {
        let mut area = Self { count: corners.len() as u8, ..Self::ALL };
        for (slot, &corner) in area.corners.get_mut(..corners.len())?.iter_mut().zip(corners) {
            let Point { x, y } = scale.in_cells(corner, BITS);
            (x.unsigned_abs().max(y.unsigned_abs()) <= FARTHEST as u32).then_some(())?;
            *slot = [x as i16, y as i16];
        }
        Some(area)
    }

    /// The work of a [`word`](Self::word).
    pub(super) fn work(&self) -> i32 {
        50 + 200 * i32::from(self.count)
    }

    /// Which of 32 points are inside, from `at` on and a cell apart.
    pub(super) fn word(&self, at: Point) -> u32 {
        inside(self.corners.get(..self.count.into()).unwrap_or_default(), at)
    }
}

/// Each side that crosses the line of the points flips all that lie beyond it.
fn inside(corners: &[[i16; 2]], Point { x, y }: Point) -> u32 {
    let Some(mut last) = corners.last() else { return u32::MAX };
    let mut inside = 0;
    for corner in corners {
        let [x0, y0, x1, y1] = [last[0], last[1], corner[0], corner[1]].map(i32::from);
        if (y0 <= y) != (y1 <= y) {
            let across = (y - y0).wrapping_mul(x1 - x0).checked_div(y1 - y0).unwrap_or(0);
            inside ^= bits_from((across.wrapping_add(x0 - x) >> BITS) + 1);
        }
        last = corner;
    }
    inside
}

/// The centre of a `cell`, in the units of a corner.
pub(super) fn centre(cell: Point) -> Point {
    Point::new((2 * cell.x + 1) << (BITS - 1), (2 * cell.y + 1) << (BITS - 1))
}
