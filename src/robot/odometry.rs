//! From encoder counts to a place.

use super::{Chassis, ChassisError};
use crate::geometry::{Angle, Place, Point, Rotation};

/// Adds up the counts of two wheel encoders, for a robot that has no better odometry.
///
/// ```
/// use pivot_planner::{Chassis, Odometer, Point};
///
/// const CHASSIS: Chassis = Chassis::round(170, 230, None).build();
/// let mut odometer = Odometer::new(&CHASSIS, 4_000);
///
/// odometer.update(65_000, 10);
/// // Both counters have gone on by 2,000, and the left one has wrapped.
/// assert_eq!(odometer.update(1_464, 2_010).at, Point::new(500, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Odometer {
    /// What one count of one wheel adds to the axle's way, in millimetres with [`FINE`] more bits.
    way_per_count: i64,
    /// What it adds to the angle, where a turn is 2 to the 48th.
    turn_per_count: i64,
    last: Last,
    x: i64,
    y: i64,
    angle: i64,
}

/// What the last call was given. It takes 8 bytes, which is the room that the C header has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Last {
    Nothing,
    Counts(u16, u16),
    WithGyro(u16, u16, Angle),
}

/// The bits that a length keeps below a millimetre, so that rounding adds no drift of its own.
const FINE: u32 = 24;

/// A radian, where a turn is 2 to the 48th.
const RADIAN: i64 = 44_798_133_900_177;

impl Odometer {
    /// An odometer at the origin, for encoders that count `counts_per_metre` as a wheel rolls one
    /// metre forward.
    ///
    /// # Panics
    ///
    /// Where [`try_new`](Self::try_new) returns an error. In a `const` or `static` that is a
    /// compile error.
    #[must_use]
    #[track_caller]
    #[expect(clippy::panic, reason = "a panic in a const is a compile error")]
    pub const fn new(chassis: &Chassis, counts_per_metre: u32) -> Self {
        match Self::try_new(chassis, counts_per_metre) {
            Ok(odometer) => odometer,
            Err(error) => panic!("{}", error.summary()),
        }
    }

    /// [`new`](Self::new) without the panic.
    ///
    /// # Errors
    ///
    /// [`ChassisError::Encoders`].
    pub const fn try_new(chassis: &Chassis, counts_per_metre: u32) -> Result<Self, ChassisError> {
        let counts = counts_per_metre as i64;
        let per_tick = counts * (chassis.most_wheel * chassis.longest_tick) as i64 / 1_000_000;
        let (100..=1_000_000, ..32_768, Some(turn_per_count)) =
            (counts, per_tick, (RADIAN * 1_000).checked_div(counts * chassis.track as i64))
        else {
            return Err(ChassisError::Encoders);
        };
        let way_per_count = (500 << FINE) / counts;
        Ok(Self { way_per_count, turn_per_count, last: Last::Nothing, x: 0, y: 0, angle: 0 })
    }

    /// Takes the two counters as they stand, and gives the odometry. Each counts up as its wheel
    /// rolls forward, and may wrap. Of a wider counter, give the low 16 bits. The first call only
    /// notes where they stand.
    pub fn update(&mut self, left: u16, right: u16) -> Place {
        self.roll(left, right, None)
    }

    /// The same with the `heading` from a gyro, counter-clockwise from any zero. The wheels then give
    /// only the way, which suits a robot that skids as it turns, such as one on tracks.
    ///
    /// ```
    /// # use pivot_planner::{Angle, Chassis, Odometer, Point};
    /// # let mut odometer = Odometer::new(&Chassis::round(170, 230, None).build(), 4_000);
    /// odometer.update_with_gyro(0, 0, Angle::from_degrees(30));
    /// odometer.update_with_gyro(65_000, 536, Angle::from_degrees(120));
    /// assert_eq!(odometer.update_with_gyro(1_464, 2_536, Angle::from_degrees(120)).at, Point::new(0, 500));
    /// ```
    pub fn update_with_gyro(&mut self, left: u16, right: u16, heading: Angle) -> Place {
        self.roll(left, right, Some(heading))
    }

    #[inline(always)]
    fn roll(&mut self, left: u16, right: u16, heading: Option<Angle>) -> Place {
        let this = heading.map_or(Last::Counts(left, right), |it| Last::WithGyro(left, right, it));
        let (last_left, last_right, last_heading) = match core::mem::replace(&mut self.last, this) {
            Last::Nothing => (left, right, None),
            Last::Counts(left, right) => (left, right, None),
            Last::WithGyro(left, right, heading) => (left, right, Some(heading)),
        };
        let turn = heading.map(|it| it - last_heading.unwrap_or(it));
        let left = i64::from(left.wrapping_sub(last_left) as i16);
        let right = i64::from(right.wrapping_sub(last_right) as i16);
        let way = (left + right) * self.way_per_count;
        let turn =
            turn.map_or((right - left) * self.turn_per_count, |it| i64::from(it.steps()) << 32);

        // The chord of an arc points the way that the robot faces in the middle of it.
        let Rotation { cos, sin } = coarse(self.angle.wrapping_add(turn / 2)).rotation();
        self.x = self.x.wrapping_add((way * i64::from(cos)) >> Rotation::BITS);
        self.y = self.y.wrapping_add((way * i64::from(sin)) >> Rotation::BITS);
        self.angle = self.angle.wrapping_add(turn);
        let rounded = |length: i64| (length.wrapping_add(1 << (FINE - 1)) >> FINE) as i32;
        Place::new(Point::new(rounded(self.x), rounded(self.y)), coarse(self.angle))
    }
}

fn coarse(angle: i64) -> Angle {
    Angle::from_steps((angle.wrapping_add(1 << 31) >> 32) as i32)
}
