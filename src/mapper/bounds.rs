//! The rectangle that the keyframes cover, and where the board must lie to hold it.

use super::graph::Keyframe;
use super::sheet::wedge;
use crate::geometry::Point;
use crate::zero::zeroed;

zeroed! {
    /// In cells east and north of the origin, with both ends. A new one holds the origin's cell.
    #[derive(Copy, PartialEq)]
    pub(super) struct Bounds {
        least: Point = Point::ORIGIN,
        most: Point = Point::ORIGIN,
    }
}

impl Bounds {
    /// Those of the floor that a `keyframe` has seen, on cells of this size.
    pub(super) fn of(keyframe: &Keyframe, cell: i32) -> Self {
        let place = keyframe.place();
        let mut bounds = Self::ZERO;
        for (echo, _) in keyframe.view.pairs().filter_map(|(first, second)| wedge(first, second)) {
            let point = echo.turned(place.angle);
            bounds = bounds.union(Self { least: point, most: point });
        }
        let in_cells = |point| {
            let Point { x, y } = place.at.plus(point);
            Point::new(floor_div(x, cell), floor_div(y, cell))
        };
        Self { least: in_cells(bounds.least), most: in_cells(bounds.most) }
    }

    /// Those of a board of this `size` in columns and rows, with its top left corner at a cell's.
    pub(super) fn of_board(top_left: Point, size: Point) -> Self {
        let least = Point::new(top_left.x, top_left.y - size.y);
        Self { least, most: Point::new(least.x + size.x - 1, top_left.y - 1) }
    }

    /// Their first and last column and row on such a board.
    pub(super) fn on_board(self, top_left: Point) -> [Point; 2] {
        let cell = |x: i32, y: i32| Point::new(x - top_left.x, top_left.y - 1 - y);
        [cell(self.least.x, self.most.y), cell(self.most.x, self.least.y)]
    }

    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            least: Point::new(self.least.x.min(other.least.x), self.least.y.min(other.least.y)),
            most: Point::new(self.most.x.max(other.most.x), self.most.y.max(other.most.y)),
        }
    }

    pub(super) fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub(super) fn fits(self, size: Point) -> bool {
        let Point { x, y } = self.most.minus(self.least);
        x < size.x && y < size.y
    }

    /// Grows toward `other`, as far as a board of this `size` can hold it all.
    pub(super) fn grow(self, other: Self, size: Point) -> Self {
        let Self { least, most } = self.union(other);
        let axis = |least: i32, most: i32, old_most: i32, size: i32| {
            let least = least.max(old_most - size + 1);
            (least, most.min(least + size - 1))
        };
        let (x, y) = (
            axis(least.x, most.x, self.most.x, size.x),
            axis(least.y, most.y, self.most.y, size.y),
        );
        Self { least: Point::new(x.0, y.0), most: Point::new(x.1, y.1) }
    }

    /// The top left corner of a board of this `size` that has them in its middle.
    pub(super) fn centred(self, size: Point) -> Point {
        let spare = size.minus(self.most.minus(self.least));
        Point::new(self.least.x - (spare.x - 1) / 2, self.most.y + 1 + (spare.y - 1) / 2)
    }
}

/// Rounds down, as `div_euclid` does, but has no panic at any level of optimisation.
fn floor_div(length: i32, cell: i32) -> i32 {
    let (sign, cell) = (length >> 31, cell.max(1) as u32);
    ((length ^ sign) as u32 / cell) as i32 ^ sign
}
