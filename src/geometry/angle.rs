//! Angles, and their sines without floats.

use core::ops::{Add, Neg, Sub};

use super::Point;
use crate::describe::describe;

/// A direction or a turn, counter-clockwise as in ROS. It wraps, and has 65,536 steps in a turn.
///
/// On a map, zero is east. On a robot, zero is straight ahead.
///
/// ```
/// use pivot_planner::Angle;
///
/// let north = Angle::from_degrees(90);
/// assert_eq!(north + Angle::from_degrees(180), -north);
/// assert_eq!(north.milliradians(), 1_571);
/// // An LD06 counts hundredths of a degree.
/// assert_eq!(Angle::from_fraction(9_000, 36_000), north);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Angle(u16);

/// The steps in a milliradian, with 32 bits after the point.
const STEPS_PER_MILLIRADIAN: i64 = 44_798_133_900;

/// The sine and the cosine at the ends of 64 parts of a quarter turn, in units of half a [`Rotation`]'s,
/// and 1 more for rounding. The compiler sums their series, so no float reaches the chip.
#[expect(clippy::indexing_slicing, reason = "only the compiler runs it")]
static SINES: [[u16; 2]; 65] = {
    let (mut sines, mut part) = ([[0; 2]; 65], 0);
    while part < sines.len() {
        let x = part as f64 * core::f64::consts::FRAC_PI_2 / 64.0;
        let (mut sum, mut term, mut power) = (0.0, x, 1.0);
        while power < 20.0 {
            sum += term;
            term *= -x * x / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        sines[part][0] = (sum * 32_768.0 + 1.5) as u16;
        sines[64 - part][1] = sines[part][0];
        part += 1;
    }
    sines
};

impl Angle {
    /// East on a map, and straight ahead on a robot.
    pub const ZERO: Self = Self(0);

    /// `parts` of a turn that has `per_turn` of them, to the nearest step. A `per_turn` of 0 gives
    /// zero.
    #[must_use]
    pub const fn from_fraction(parts: i32, per_turn: u16) -> Self {
        let Some(parts) = parts.checked_rem_euclid(per_turn as i32) else { return Self::ZERO };
        let per_turn = per_turn as u32;
        Self(((((parts as u32) << 16) + per_turn / 2) / per_turn) as u16)
    }

    /// The angle of so many degrees.
    #[must_use]
    pub const fn from_degrees(degrees: i32) -> Self {
        Self::from_fraction(degrees, 360)
    }

    /// The angle of so many thousandths of a radian.
    #[must_use]
    pub const fn from_milliradians(milliradians: i32) -> Self {
        let steps = (milliradians as i64).wrapping_mul(STEPS_PER_MILLIRADIAN);
        Self((steps.wrapping_add(1 << 31) >> 32) as u16)
    }

    /// The angle of so many 65,536ths of a turn.
    #[must_use]
    pub const fn from_steps(steps: i32) -> Self {
        Self(steps as u16)
    }

    /// From -32,768 to 32,767, in 65,536ths of a turn.
    #[must_use]
    pub const fn steps(self) -> i32 {
        self.0 as i16 as i32
    }

    /// From -180 to 180, to the nearest degree.
    #[must_use]
    pub const fn degrees(self) -> i32 {
        (self.steps() * 360 + 0x8000) >> 16
    }

    /// From -3,142 to 3,141, to the nearest thousandth of a radian.
    #[must_use]
    pub const fn milliradians(self) -> i32 {
        (self.steps() * 50_265 + (1 << 18)) >> 19
    }

    /// Whether it is at most `most` from zero, either way.
    #[inline]
    pub(crate) const fn is_within(self, most: Self) -> bool {
        self.steps().abs() <= most.steps()
    }

    /// The direction from the origin to `point`, within a tenth of a degree.
    pub(crate) fn toward(point: Point) -> Self {
        let (x, y) = (point.x.unsigned_abs(), point.y.unsigned_abs());
        let shift = 16_u32.saturating_sub(x.max(y).leading_zeros());
        let tangent = ((x.min(y) >> shift) << 13).checked_div(x.max(y) >> shift).unwrap_or(0);
        // An eighth of a turn times the tangent, and a bulge that is zero at both ends.
        let bulge = (tangent * (8_192 - tangent)) >> 13;
        let octant = (tangent + ((bulge * (2_552 + ((692 * tangent) >> 13))) >> 13)) as i32;
        let quadrant = if y > x { 0x4000 - octant } else { octant };
        let half = if point.x < 0 { 0x8000 - quadrant } else { quadrant };
        Self::from_steps(if point.y < 0 { -half } else { half })
    }

    /// Its cosine and sine, within two units, and exact at each quarter turn.
    #[expect(clippy::indexing_slicing, reason = "`part` is under 64")]
    pub(crate) const fn rotation(self) -> Rotation {
        #[inline(always)]
        const fn between(from: u16, to: u16, share: i32) -> i32 {
            (256 * from as i32 + (to as i32 - from as i32) * share) >> 9
        }
        let (part, share) = (self.0 as usize >> 8 & 63, self.0 as i32 & 255);
        let (from, to) = (&SINES[part], &SINES[part + 1]);
        let (sin, cos) = (between(from[0], to[0], share), between(from[1], to[1], share));
        match self.0 >> 14 & 3 {
            0 => Rotation { cos, sin },
            1 => Rotation { cos: -sin, sin: cos },
            2 => Rotation { cos: -cos, sin: -sin },
            _ => Rotation { cos: sin, sin: -cos },
        }
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

describe! {
    /// In milliradians: `1571 mrad`.
    impl[] Angle;
    |self, f| { put!(f, "{} mrad", self.milliradians()) }
}

/// An angle's cosine and sine, worked out once to turn many points.
#[derive(Clone, Copy)]
pub(crate) struct Rotation {
    pub(crate) cos: i32,
    pub(crate) sin: i32,
}

impl Rotation {
    pub(crate) const BITS: u32 = 14;
    pub(crate) const ONE: i32 = 1 << Self::BITS;

    pub(crate) const NONE: Self = Self { cos: Self::ONE, sin: 0 };

    /// `point`, turned about the origin. It multiplies in 32 bits, which a Cortex-M0 does in one
    /// instruction, so the answer is right only for a point within 130 m.
    #[inline]
    pub(crate) fn turn(self, Point { x, y }: Point) -> Point {
        let round = |sum: i32| sum.wrapping_add(Self::ONE / 2) >> Self::BITS;
        Point::new(
            round(x.wrapping_mul(self.cos).wrapping_sub(y.wrapping_mul(self.sin))),
            round(x.wrapping_mul(self.sin).wrapping_add(y.wrapping_mul(self.cos))),
        )
    }

    /// The point that is `length` along it from the origin, for a length within 130 m.
    #[inline(always)]
    pub(crate) fn along(self, length: i32) -> Point {
        let part =
            |share: i32| share.wrapping_mul(length).wrapping_add(Self::ONE / 2) >> Self::BITS;
        Point::new(part(self.cos), part(self.sin))
    }

    #[inline]
    pub(crate) const fn inverse(self) -> Self {
        Self { cos: self.cos, sin: -self.sin }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    fn radians(angle: Angle) -> f64 {
        f64::from(angle.steps()) * core::f64::consts::TAU / 65_536.0
    }

    #[test]
    fn every_sine_and_cosine_is_within_two_units() {
        for angle in (0..=u16::MAX).map(Angle) {
            let Rotation { cos, sin } = angle.rotation();
            assert!((f64::from(sin) - 16_384.0 * radians(angle).sin()).abs() < 2.0, "{angle:?}");
            assert!((f64::from(cos) - 16_384.0 * radians(angle).cos()).abs() < 2.0, "{angle:?}");
        }
        assert_eq!(Angle::ZERO.rotation().cos, Rotation::ONE);
    }

    #[test]
    fn every_direction_is_within_a_tenth_of_a_degree() {
        for angle in (0..=u16::MAX).map(Angle) {
            for length in [2e4, 2e9] {
                let (y, x) = radians(angle).sin_cos();
                let found = Angle::toward(Point::new((length * x) as i32, (length * y) as i32));
                assert!((found - angle).steps().abs() <= 18, "{angle:?}");
            }
        }
    }
}
