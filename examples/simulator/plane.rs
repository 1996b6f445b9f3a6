//! Geometry in floats: millimetres and radians.

use core::f64::consts::TAU;
use core::ops::{Add, Mul, Sub};

use libm::{round, sincos, sqrt};
use pivot_planner::{Angle, Place, Point};

#[derive(Clone, Copy)]
pub struct Vector(pub f64, pub f64);

impl Vector {
    pub fn unit(angle: f64) -> Self {
        let (sin, cos) = sincos(angle);
        Self(cos, sin)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn cross(self, other: Self) -> f64 {
        self.0 * other.1 - self.1 * other.0
    }

    pub fn length(self) -> f64 {
        sqrt(self.dot(self))
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        Self(point.x.into(), point.y.into())
    }
}

impl From<Vector> for Point {
    fn from(vector: Vector) -> Self {
        Self::new(round(vector.0) as i32, round(vector.1) as i32)
    }
}

pub fn radians(angle: Angle) -> f64 {
    f64::from(angle.steps()) * (TAU / 65_536.0)
}

pub fn angle_of_turns(turns: f64) -> Angle {
    Angle::from_steps(round(turns * 65_536.0) as i64 as i32)
}

/// A place, without rounding.
#[derive(Clone, Copy)]
pub struct Frame {
    pub at: Vector,
    pub angle: f64,
    ahead: Vector,
}

impl Frame {
    fn new(at: Vector, angle: f64) -> Self {
        Self { at, angle, ahead: Vector::unit(angle) }
    }

    /// After an arc so short that it is as long as its chord.
    pub fn after(self, way: f64, turn: f64) -> Self {
        Self::new(self.at + Vector::unit(self.angle + turn / 2.0) * way, self.angle + turn)
    }

    pub fn outer(self, inner: Vector) -> Vector {
        self.at + self.ahead * inner.0 + Vector(-self.ahead.1, self.ahead.0) * inner.1
    }

    pub fn inner(self, outer: Vector) -> Vector {
        Vector(self.ahead.dot(outer - self.at), self.ahead.cross(outer - self.at))
    }
}

impl From<Place> for Frame {
    fn from(place: Place) -> Self {
        Self::new(place.at.into(), radians(place.angle))
    }
}

impl From<Frame> for Place {
    fn from(frame: Frame) -> Self {
        Self::new(frame.at.into(), angle_of_turns(frame.angle / TAU))
    }
}

/// The sides of a polygon. A polygon of one corner is a point.
pub fn sides<T: Copy + Into<Vector>>(corners: &[T]) -> impl Iterator<Item = (Vector, Vector)> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| (a.into(), b.into()))
}

/// Whether a line from `point` to the east crosses the sides an odd number of times.
fn holds<T: Copy + Into<Vector>>(corners: &[T], point: Vector) -> bool {
    let is_crossed = |&(a, b): &(Vector, Vector)| {
        (a.1 > point.1) != (b.1 > point.1) && ((b - a).cross(point - a) > 0.0) == (b.1 > a.1)
    };
    sides(corners).filter(is_crossed).count() % 2 == 1
}

fn nearest_on((a, b): (Vector, Vector), point: Vector) -> Vector {
    let square = (b - a).dot(b - a);
    if square == 0.0 { a } else { a + (b - a) * ((point - a).dot(b - a) / square).clamp(0.0, 1.0) }
}

/// The distance between two polygons, and the point of each that is nearest to the other.
pub fn nearest(ours: &[Point], theirs: &[Vector]) -> (f64, Vector, Vector) {
    let mut best = (f64::INFINITY, theirs[0], theirs[0]);
    for (a, b) in sides(ours) {
        for (c, d) in sides(theirs) {
            let splits = |p: Vector, q: Vector, r, s| (q - p).cross(r - p) * (q - p).cross(s - p);
            if splits(a, b, c, d) < 0.0 && splits(c, d, a, b) < 0.0 {
                let crossing = a + (b - a) * ((c - a).cross(d - c) / (b - a).cross(d - c));
                return (0.0, crossing, crossing);
            }
            for (our, their) in [(a, nearest_on((c, d), a)), (nearest_on((a, b), c), c)] {
                if (our - their).dot(our - their) < best.0 {
                    best = ((our - their).dot(our - their), our, their);
                }
            }
        }
    }
    let is_inside = holds(ours, theirs[0]) || holds(theirs, ours[0].into());
    (if is_inside { 0.0 } else { sqrt(best.0) }, best.1, best.2)
}
