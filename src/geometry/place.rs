//! Places off the grid, and sums of points.

use super::angle::Rotation;
use super::{Angle, Point};

/// Where the middle of a robot's axle is, and the way that the robot faces.
///
/// A place is on the map, or in the frame of the odometry, whose origin is wherever the wheels began
/// to count. Sums of places wrap and never panic.
///
/// ```
/// use pivot_planner::{Angle, Place, Point};
///
/// let robot = Place::new(Point::new(1_000, 2_000), Angle::from_degrees(90));
/// let ahead = Point::new(300, 0);
/// assert_eq!(robot.to_outer(ahead), Point::new(1_000, 2_300));
/// assert_eq!(robot.to_inner(Point::new(1_000, 2_300)), ahead);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Place {
    /// In millimetres.
    pub at: Point,
    /// Counter-clockwise from the `x` axis.
    pub angle: Angle,
}

impl Place {
    /// At (0, 0), facing along the `x` axis.
    pub const ORIGIN: Self = Self::new(Point::ORIGIN, Angle::ZERO);

    /// The place at `at` that faces along `angle`.
    #[must_use]
    pub const fn new(at: Point, angle: Angle) -> Self {
        Self { at, angle }
    }

    /// Where a `point` in the frame of a robot at this place is, in the frame that the place is in.
    #[must_use]
    #[inline(never)]
    pub fn to_outer(self, point: Point) -> Point {
        self.at.plus(turn_far(self.angle.rotation(), point))
    }

    /// Where a robot at this place sees a `point` of the frame that the place is in.
    #[must_use]
    pub fn to_inner(self, point: Point) -> Point {
        turn_far(self.angle.rotation().inverse(), point.minus(self.at))
    }

    /// Where a robot has got to from this place, if its odometry said `then` here and says `now`.
    /// It brings a place up to date that came late, from a camera or another computer.
    #[must_use]
    pub fn carried(self, then: Self, now: Self) -> Self {
        let turn = self.angle - then.angle;
        Self::new(Self::new(self.at, turn).to_outer(now.at.minus(then.at)), now.angle + turn)
    }
}

/// [`Rotation::turn`] for a point at any distance.
fn turn_far(rotation: Rotation, point: Point) -> Point {
    let bits = Rotation::BITS;
    let (x, y) = (point.x >> bits, point.y >> bits);
    let Rotation { cos, sin } = rotation;
    let coarse = Point::new(
        x.wrapping_mul(cos).wrapping_sub(y.wrapping_mul(sin)),
        x.wrapping_mul(sin).wrapping_add(y.wrapping_mul(cos)),
    );
    coarse.plus(rotation.turn(point.minus(Point::new(x << bits, y << bits))))
}

impl Point {
    pub(crate) const ORIGIN: Self = Self::new(0, 0);

    #[inline]
    pub(crate) const fn plus(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }

    #[inline]
    pub(crate) const fn minus(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }

    /// The square of its distance from the origin, for coordinates that fit 16 bits.
    #[inline(always)]
    pub(crate) const fn square(self) -> u32 {
        self.x.wrapping_mul(self.x).wrapping_add(self.y.wrapping_mul(self.y)) as u32
    }

    #[inline]
    pub(crate) const fn cross(self, other: Self) -> i32 {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub(crate) const fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }

    /// Its length within 7%, and no less than either coordinate. It stops at about 1,000 km.
    pub(crate) fn rough_length(self) -> u32 {
        let (x, y) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        let (long, short) = if x > y { (x, y) } else { (y, x) };
        (long + short / 4 + short / 8).min(1 << 30)
    }

    /// Whether it is at most `radius` from the origin. A radius above 32 m counts as that.
    pub(crate) fn is_within(self, radius: i32) -> bool {
        let is_small = self.x as i16 as i32 == self.x && self.y as i16 as i32 == self.y;
        is_small && radius >= 0 && self.square() <= radius.min(1 << 15).pow(2) as u32
    }

    /// The distance from the origin, rounded down. Beyond 32 m it has 15 good bits, and it stops
    /// at 500 km, so that a few lengths can be added.
    pub(crate) fn length(self) -> i32 {
        let (x, y) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        if x | y < 1 << 15 {
            return root(x * x + y * y) as i32;
        }
        let shift = 17 - (x | y).leading_zeros();
        let (x, y) = (x >> shift, y >> shift);
        (root(x * x + y * y) << shift).min(500_000_000) as i32
    }
}

/// The square root, rounded down. `u32::isqrt` divides, which takes a Cortex-M0 thrice as long.
#[inline(never)]
pub(crate) fn root(square: u32) -> u32 {
    let mut bit = if square < 1 << 16 {
        1 << 7
    } else if square < 1 << 22 {
        1 << 10
    } else {
        1 << 15
    };
    let mut root = 0;
    while bit != 0 {
        if (root | bit) * (root | bit) <= square {
            root |= bit;
        }
        bit >>= 1;
    }
    root
}
