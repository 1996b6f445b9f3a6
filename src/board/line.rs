//! Straight lines across the cells, in even steps. This is a digital differential analyser.

use crate::geometry::Point;

/// The cells at the next so many steps along a line. Its lengths are in cells, with `BITS` after
/// the point.
#[derive(Clone)]
pub(crate) struct Line<const BITS: u32> {
    at: Point,
    step: Point,
    left: usize,
}

impl<const BITS: u32> Line<BITS> {
    /// The first cell is one `step` on from `start`.
    #[inline(always)]
    pub(crate) fn new(start: Point, step: Point, steps: i32) -> Self {
        Self { at: start, step, left: steps.max(0) as usize }
    }
}

impl<const BITS: u32> Iterator for Line<BITS> {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        (self.left, self.at) = (self.left.checked_sub(1)?, self.at.plus(self.step));
        Some(Point::new(self.at.x >> BITS, self.at.y >> BITS))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<const BITS: u32> ExactSizeIterator for Line<BITS> {}

/// The cells after `from`, up to and with `to`. Each touches the last, if only at a corner.
#[inline(never)]
pub(crate) fn line(from: Point, to: Point) -> Line<12> {
    let Point { x, y } = to.minus(from);
    let steps = x.abs().max(y.abs());
    let centre = Point::new((2 * from.x + 1) << 11, (2 * from.y + 1) << 11);
    Line::new(centre, Point::new((x << 12) / steps.max(1), (y << 12) / steps.max(1)), steps)
}
