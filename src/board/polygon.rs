//! A checked polygon in millimetres.

use core::fmt;

use crate::geometry::{Point, Scale};

/// A boundary, a keep-out zone or a room, as its corners in millimetres on the map.
///
/// The corners go round it in order, either way. It may be concave, and reach past the board. A
/// corner may be given twice running, and the first again at the end. A polygon only borrows its
/// corners, and [`Board::from_polygons`](super::Board::from_polygons) turns it into cells.
///
/// ```
/// use pivot_planner::{Point, Polygon, PolygonError};
///
/// const BED: Polygon = Polygon::new(&[Point::new(0, 0), Point::new(900, 0), Point::new(0, 600)]);
/// assert!(BED.contains(Point::new(300, 300)));
///
/// // Corners that arrive at run time may be in the wrong order.
/// let crossed = [(0, 0), (900, 0), (0, 600), (900, 600)].map(|(x, y)| Point::new(x, y));
/// assert_eq!(Polygon::try_new(&crossed), Err(PolygonError::EdgesMeet(1, 3)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Polygon<'a> {
    corners: &'a [Point],
}

impl<'a> Polygon<'a> {
    /// This bounds the work of the check, which compares each pair of edges.
    const MAX_CORNERS: usize = 1024;

    /// The polygon with these `corners`, of which there are from 3 to 1,024. For many hundreds of
    /// them in a `const`, the compiler asks for `#[allow(long_running_const_eval)]`.
    ///
    /// # Panics
    ///
    /// Where [`try_new`](Self::try_new) returns an error. In a `const` or `static` that is a
    /// compile error.
    #[must_use]
    #[track_caller]
    #[expect(clippy::panic, reason = "a panic in a const is a compile error")]
    pub const fn new(corners: &'a [Point]) -> Self {
        match Self::try_new(corners) {
            Ok(polygon) => polygon,
            Err(error) => panic!("{}", error.summary()),
        }
    }

    /// [`new`](Self::new) without the panic. Its work grows with the square of the number of
    /// corners, so check a long boundary once, and keep the result.
    ///
    /// # Errors
    ///
    /// The first [`PolygonError`] that applies, in the order of its variants.
    pub const fn try_new(corners: &'a [Point]) -> Result<Self, PolygonError> {
        if corners.len() < 3 || corners.len() > Self::MAX_CORNERS {
            return Err(PolygonError::CornerCount(corners.len()));
        }
        let mut rest = corners;
        while let [corner, after @ ..] = rest {
            if !Scale::is_in_range(*corner) {
                return Err(PolygonError::CornerTooFar(*corner));
            }
            rest = after;
        }
        let polygon = Self { corners };
        if polygon.is_flat() {
            return Err(PolygonError::NoArea);
        }
        match polygon.edges_that_meet() {
            Some((first, second)) => Err(PolygonError::EdgesMeet(first, second)),
            None => Ok(polygon),
        }
    }

    /// The polygon of `corners` that have been one before, perhaps turned since.
    pub(crate) const fn unchecked(corners: &'a [Point]) -> Self {
        Self { corners }
    }

    /// The corners, as they were given.
    #[must_use]
    pub const fn corners(self) -> &'a [Point] {
        self.corners
    }

    /// Whether `point` is inside the polygon or on an edge. It looks at each edge once, and does
    /// not divide.
    #[must_use]
    pub const fn contains(self, point: Point) -> bool {
        if !Scale::is_in_range(point) {
            return false;
        }
        // A point is inside if the way east from it crosses an odd number of edges.
        let mut is_inside = false;
        let mut edges = self.edges();
        while let Some(Edge { from, to }) = edges.next() {
            let (low, high) = if from.y < to.y { (from, to) } else { (to, from) };
            if low.y <= point.y && point.y <= high.y {
                let upward = Edge { from: low, to: high };
                let side = upward.side(point);
                if side == 0 && overlap(from.x, to.x, point.x, point.x) {
                    return true;
                }
                is_inside ^= side > 0 && point.y < high.y;
            }
        }
        is_inside
    }

    pub(super) const fn edges(self) -> Edges<'a> {
        Edges { rest: self.corners, all: self.corners }
    }

    /// Whether every corner is on one line.
    const fn is_flat(self) -> bool {
        let mut edges = self.edges();
        let Some(first) = edges.next() else { return true };
        while let Some(edge) = edges.next() {
            if first.side(edge.to) != 0 {
                return false;
            }
        }
        true
    }

    /// The first two edges that have a point in common and are not neighbours. An edge that folds
    /// back on its neighbour is found too, since the edge beyond the fold touches one of the two.
    const fn edges_that_meet(self) -> Option<(u16, u16)> {
        let mut edges = self.edges();
        let mut is_first = true;
        while let Some(edge) = edges.next() {
            let mut later = edges;
            later.next();
            while let Some(other) = later.next() {
                if edge.meets(other) && !(is_first && later.is_over()) {
                    return Some((edges.index(), later.index()));
                }
            }
            is_first = false;
        }
        None
    }
}

/// A walk round a polygon, which a `const fn` can make. It leaves out edges with no length.
#[derive(Clone, Copy)]
pub(super) struct Edges<'a> {
    /// The corners whose edges are still to come.
    rest: &'a [Point],
    all: &'a [Point],
}

impl Edges<'_> {
    pub(super) const fn next(&mut self) -> Option<Edge> {
        while let [from, rest @ ..] = self.rest {
            self.rest = rest;
            if let ([to, ..], _) | (_, [to, ..]) = (rest, self.all)
                && (from.x != to.x || from.y != to.y)
            {
                return Some(Edge { from: *from, to: *to });
            }
        }
        None
    }

    const fn is_over(mut self) -> bool {
        self.next().is_none()
    }

    /// The number of the corner at which the latest edge starts.
    const fn index(self) -> u16 {
        (self.all.len() - self.rest.len() - 1) as u16
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: Point,
    pub(super) to: Point,
}

impl Edge {
    /// 1 if `point` is to the left of the edge's line, -1 if to its right, and 0 if on it.
    ///
    /// All three points are within 1,000 km of the origin. So a difference fits 32 bits, and the
    /// two products together fit 64.
    const fn side(self, point: Point) -> i8 {
        let Self { from, to } = self;
        let left = (to.x - from.x) as i64 * (point.y - from.y) as i64;
        let right = (to.y - from.y) as i64 * (point.x - from.x) as i64;
        (left - right).signum() as i8
    }

    const fn meets(self, other: Self) -> bool {
        overlap(self.from.x, self.to.x, other.from.x, other.to.x)
            && overlap(self.from.y, self.to.y, other.from.y, other.to.y)
            && self.side(other.from) * self.side(other.to) <= 0
            && other.side(self.from) * other.side(self.to) <= 0
    }
}

/// Whether the span from `a` to `b` and that from `c` to `d` share a value. Either may run down.
const fn overlap(a: i32, b: i32, c: i32, d: i32) -> bool {
    (a <= c || a <= d || b <= c || b <= d) && (a >= c || a >= d || b >= c || b >= d)
}

/// Why some corners are not a [`Polygon`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PolygonError {
    /// This number of corners is not from 3 to 1,024.
    CornerCount(usize),
    /// This corner has a coordinate of more than 1,000 km.
    CornerTooFar(Point),
    /// All the corners are on one line.
    NoArea,
    /// The edges that start at these two corners, counted from 0, cross or touch. The corners are
    /// most likely out of order.
    EdgesMeet(u16, u16),
}

impl PolygonError {
    const fn summary(self) -> &'static str {
        match self {
            Self::CornerCount(_) => "a polygon must have from 3 to 1,024 corners",
            Self::CornerTooFar(_) => "a polygon's corners must be within 1,000 km of the origin",
            Self::NoArea => "a polygon's corners must not all be on one line",
            Self::EdgesMeet(..) => "a polygon's edges must not cross or touch",
        }
    }
}

impl fmt::Display for PolygonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.summary())?;
        match self {
            Self::CornerCount(count) => write!(f, ", not {count}"),
            Self::CornerTooFar(corner) => write!(f, ": one is at {corner}"),
            Self::NoArea => Ok(()),
            Self::EdgesMeet(first, second) => {
                write!(f, ": those from corners {first} and {second} do, counting from 0")
            }
        }
    }
}

impl core::error::Error for PolygonError {}
