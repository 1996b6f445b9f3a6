//! A robot on two driven wheels, as a tape measure and a data sheet give it.

use core::fmt;

use super::{Lidar, Outline};
use crate::geometry::Point;

/// The shape, the wheels and the lidar of a robot that a [`Navigator`](crate::Navigator) drives.
///
/// Lengths are in millimetres from the middle of the axle, with `x` ahead and `y` to the left.
/// [`round`](Self::round) and [`with_outline`](Self::with_outline) take what has no safe default.
///
/// ```
/// use pivot_planner::{Chassis, ChassisError, Lidar};
///
/// // A radius of 170 mm, with 230 mm between the wheels. In a const, nonsense does not compile.
/// const VACUUM: Chassis = Chassis::round(170, 230, Some(Lidar::clockwise(60, 0)))
///     .speed(400, 600)
///     .build();
///
/// assert_eq!(Chassis::round(170, 0, None).try_build(), Err(ChassisError::Track));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Chassis {
    pub(crate) outline: Outline,
    pub(crate) lidar: Option<Lidar>,
    pub(crate) padding: i32,
    pub(crate) track: i32,
    pub(crate) speed: i32,
    pub(crate) acceleration: i32,
    pub(crate) spin: i32,
    pub(crate) spin_acceleration: i32,
    pub(crate) least_wheel: i32,
    pub(crate) most_wheel: i32,
    pub(crate) longest_tick: i32,
    pub(crate) lag: i32,
    pub(crate) reverse: i32,
    pub(crate) patience: u32,
}

impl Chassis {
    /// A round robot with its axle in the middle, and with `track` between the middles of its
    /// wheels. A robot without a `lidar` sees nothing that the map lacks.
    pub const fn round(radius: u32, track: u32, lidar: Option<Lidar>) -> ChassisBuilder {
        ChassisBuilder::new(Outline::round(radius), track, lidar)
    }

    /// A robot with these `corners`, in any order. It counts as the box around them, less what
    /// lies outside its turning circle. The rest is as for [`round`](Self::round).
    pub const fn with_outline(
        corners: &[Point],
        track: u32,
        lidar: Option<Lidar>,
    ) -> ChassisBuilder {
        ChassisBuilder::new(Outline::around(corners), track, lidar)
    }

    /// Its lidar, if it has one.
    #[must_use]
    pub const fn lidar(&self) -> Option<Lidar> {
        self.lidar
    }

    /// The radius of the circle that it turns in, without the padding.
    #[must_use]
    pub const fn radius(&self) -> u32 {
        self.outline.radius as u32
    }

    /// The distance between the middles of its wheels.
    #[must_use]
    pub const fn track(&self) -> u32 {
        self.track as u32
    }

    /// The corners of the box about it. The robot is taken to be all that is in both this and that circle.
    #[must_use]
    pub const fn corners(&self) -> [Point; 4] {
        let Outline { ahead, behind, left, right, .. } = self.outline;
        [
            Point::new(ahead, left),
            Point::new(-behind, left),
            Point::new(-behind, -right),
            Point::new(ahead, -right),
        ]
    }

    /// Whether its figures are within their limits, as those of any that was built are.
    pub(crate) fn is_sound(&self) -> bool {
        let Outline { ahead, behind, left, right, radius } = self.outline;
        [ahead, behind, left, right].iter().all(|side| (0..=radius.min(1_500)).contains(side))
            && self.least_wheel >= 0
            && self.reverse >= 0
            && ChassisBuilder(*self).try_build() == Ok(*self)
    }
}

/// A [`Chassis`] that has not been checked yet. The defaults suit a slow indoor robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use = "`build` or `try_build` makes the chassis"]
pub struct ChassisBuilder(Chassis);

/// A number that is too large for an `i32` stays too large.
const fn signed(value: u32) -> i32 {
    if value > i32::MAX as u32 { i32::MAX } else { value as i32 }
}

impl ChassisBuilder {
    const fn new(outline: Outline, track: u32, lidar: Option<Lidar>) -> Self {
        Self(Chassis {
            outline,
            lidar,
            padding: if lidar.is_some() { 30 } else { 50 },
            track: signed(track),
            speed: 300,
            acceleration: 400,
            spin: 1_500,
            spin_acceleration: 3_000,
            least_wheel: 0,
            most_wheel: 0,
            longest_tick: 100,
            lag: 100,
            reverse: 3_000,
            patience: 90_000,
        })
    }

    /// The room that it keeps all around, which must cover the errors of the lidar and of the
    /// place. The default is 30 mm, or 50 without a lidar.
    pub const fn padding(mut self, padding: u32) -> Self {
        self.0.padding = signed(padding);
        self
    }

    /// Its top speed in mm/s, and how hard it can always brake in mm/s². It speeds up no harder.
    /// The defaults are 300 and 400.
    pub const fn speed(mut self, top: u32, acceleration: u32) -> Self {
        (self.0.speed, self.0.acceleration) = (signed(top), signed(acceleration));
        self
    }

    /// The same for turning, in mrad/s and mrad/s². The defaults are 1,500 and 3,000.
    pub const fn spin(mut self, top: u32, acceleration: u32) -> Self {
        (self.0.spin, self.0.spin_acceleration) = (signed(top), signed(acceleration));
        self
    }

    /// The `least` speed at which a wheel turns at all, and the `most` that it reaches, in mm/s. A
    /// command is 0 or between the two. By default they are 0 and the top speed.
    pub const fn wheel_speeds(mut self, least: u32, most: u32) -> Self {
        // Zero stands for the default, so a `most` of 0 is kept as one that is refused.
        (self.0.least_wheel, self.0.most_wheel) =
            (signed(least), if most == 0 { -1 } else { signed(most) });
        self
    }

    /// The longest time from one tick to the next, in milliseconds. The default is 100. Firmware
    /// must stop the wheels when no command has come for this long.
    pub const fn longest_tick(mut self, milliseconds: u32) -> Self {
        self.0.longest_tick = signed(milliseconds);
        self
    }

    /// The time from a command until the wheels begin to obey it, in milliseconds. The default is
    /// 100.
    pub const fn lag(mut self, milliseconds: u32) -> Self {
        self.0.lag = signed(milliseconds);
        self
    }

    /// The farthest that it backs up to find room to turn. The default is 3,000 mm, and 0 forbids
    /// it. Backing off from a bump counts, and driving forward or a new order earns it back. An
    /// order to dock tail first is always obeyed.
    pub const fn reverse(mut self, most: u32) -> Self {
        self.0.reverse = signed(most);
        self
    }

    /// How long it waits for a way to open, or for a sensor to come back, before an order fails.
    /// The default is 90,000 ms. It begins anew whenever the robot has got half a metre farther.
    pub const fn patience(mut self, milliseconds: u32) -> Self {
        self.0.patience = milliseconds;
        self
    }

    /// The chassis.
    ///
    /// # Panics
    ///
    /// Where [`try_build`](Self::try_build) returns an error. In a `const` or `static` that is a
    /// compile error.
    ///
    /// ```compile_fail,E0080
    /// # use pivot_planner::Chassis;
    /// const NO_BRAKES: Chassis = Chassis::round(170, 230, None).speed(400, 0).build();
    /// ```
    #[must_use]
    #[track_caller]
    #[expect(clippy::panic, reason = "a panic in a const is a compile error")]
    pub const fn build(self) -> Chassis {
        match self.try_build() {
            Ok(chassis) => chassis,
            Err(error) => panic!("{}", error.summary()),
        }
    }

    /// [`build`](Self::build) without the panic.
    ///
    /// # Errors
    ///
    /// The first figure that is outside its limits.
    pub const fn try_build(self) -> Result<Chassis, ChassisError> {
        let mut chassis = self.0;
        if chassis.most_wheel == 0 {
            chassis.most_wheel = chassis.speed;
        }
        let Outline { ahead, behind, left, right, radius } = chassis.outline;
        let Chassis { speed, acceleration, spin, spin_acceleration, .. } = chassis;
        Err(if ahead < 0 || behind < 0 || left <= 0 || right <= 0 || ahead + behind == 0 {
            ChassisError::Outline
        } else if !matches!(radius, 20..=1_500) {
            ChassisError::Size
        } else if !matches!(chassis.padding, 10..=500) {
            ChassisError::Padding
        } else if chassis.track < 20 || chassis.track > left + right {
            ChassisError::Track
        } else if !matches!((speed, acceleration), (20..=3_000, 50..=20_000))
            || speed > 3 * acceleration
        {
            ChassisError::Speed
        } else if !matches!((spin, spin_acceleration), (100..=10_000, 100..=50_000))
            || spin > 3 * spin_acceleration
        {
            ChassisError::Spin
        } else if !matches!(chassis.most_wheel, 20..=10_000)
            || chassis.least_wheel > chassis.most_wheel / 2
            || chassis.least_wheel > speed / 2
            || chassis.least_wheel > spin * chassis.track / 2_000
        {
            ChassisError::WheelSpeeds
        } else if !matches!((chassis.longest_tick, chassis.lag), (1..=500, 0..=500)) {
            ChassisError::Timing
        } else if let Some(lidar) = chassis.lidar
            && (!chassis.outline.contains(lidar.mount.at)
                || (lidar.range as i32) < 3 * (radius + chassis.padding))
        {
            ChassisError::Lidar
        } else {
            return Ok(chassis);
        })
    }
}

/// The figure of a [`Chassis`] that makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ChassisError {
    /// The outline has no area, or does not hold the middle of the axle.
    Outline,
    /// The turning circle's radius is not from 20 to 1,500 mm.
    Size,
    /// The padding is not from 10 to 500 mm.
    Padding,
    /// The track is under 20 mm, or wider than the outline.
    Track,
    /// The top speed is not from 20 to 3,000 mm/s, the acceleration is not from 50 to 20,000
    /// mm/s², or braking takes over 3 s.
    Speed,
    /// The top spin is not from 100 to 10,000 mrad/s, its acceleration is not from 100 to 50,000
    /// mrad/s², or braking takes over 3 s.
    Spin,
    /// A wheel's most is not from 20 to 10,000 mm/s, or its least is above half of that, half of
    /// the top speed, or its speed at the top spin.
    WheelSpeeds,
    /// The longest tick is not from 1 to 500 ms, or the lag is over 500 ms.
    Timing,
    /// The lidar is outside the outline, or its range is under three radii of the padded turning circle.
    Lidar,
    /// The encoders count under 100 or over 1,000,000 a metre, or over 32,767 in one tick.
    Encoders,
}

impl ChassisError {
    pub(super) const fn summary(self) -> &'static str {
        match self {
            Self::Outline => {
                "bad chassis: the outline must have an area, and hold the axle's middle"
            }
            Self::Size => "bad chassis: the turning circle's radius must be from 20 to 1,500 mm",
            Self::Padding => "bad chassis: the padding must be from 10 to 500 mm",
            Self::Track => "bad chassis: the track must be from 20 mm to the outline's width",
            Self::Speed => {
                "bad chassis: the speed must be from 20 to 3,000 mm/s, with an acceleration from \
                 50 to 20,000 mm/s/s that stops it within 3 s"
            }
            Self::Spin => {
                "bad chassis: the spin must be from 100 to 10,000 mrad/s, with an acceleration \
                 from 100 to 50,000 mrad/s/s that stops it within 3 s"
            }
            Self::WheelSpeeds => {
                "bad chassis: a wheel's most speed must be from 20 to 10,000 mm/s, and its least \
                 at most half of that, half of the top speed, and its speed at the top spin"
            }
            Self::Timing => {
                "bad chassis: the longest tick must be from 1 to 500 ms, and the lag at most 500 ms"
            }
            Self::Lidar => {
                "bad chassis: the lidar must be in the outline, and see three times as far as the \
                 radius of the padded turning circle"
            }
            Self::Encoders => {
                "bad chassis: the encoders must count from 100 to 1,000,000 a metre, and at most \
                 32,767 in the longest tick"
            }
        }
    }
}

impl fmt::Display for ChassisError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.summary())
    }
}

impl core::error::Error for ChassisError {}
