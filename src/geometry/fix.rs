//! A place on the map, tied to the odometry.

use super::{Angle, Place};

/// The corrections of a place stay under this many millimetres and this angle. Those of a healthy
/// locator reach 150 mm and 7 degrees, and a false fix of RTK is half a metre or more.
const LEAP: i32 = 250;
const LEAP_ANGLE: Angle = Angle::from_degrees(20);

/// Where the robot was on the map, and what its odometry said there.
#[derive(Clone, Copy)]
pub(crate) struct Fix {
    pub(crate) place: Place,
    pub(crate) odometry: Place,
}

impl Fix {
    pub(crate) const ZERO: Self = Self { place: Place::ORIGIN, odometry: Place::ORIGIN };

    /// Where on the map the robot is at this `odometry`, by its wheels alone.
    pub(crate) fn at(&self, odometry: Place) -> Place {
        self.place.carried(self.odometry, odometry)
    }

    /// Whether the `next` fix is too far from where the wheels lead for any correction. Wheels may
    /// slip, so a quarter of what they have rolled is allowed on top.
    pub(crate) fn leaps_to(&self, next: &Self) -> bool {
        let (expected, then, now) = (self.at(next.odometry), self.odometry, next.odometry);
        let rolled = now.at.minus(then.at).rough_length().min(1_000) as i32;
        let turned = (now.angle - then.angle).steps().abs();
        !next.place.at.minus(expected.at).is_within(LEAP + rolled / 4)
            || (next.place.angle - expected.angle).steps().abs() > LEAP_ANGLE.steps() + turned / 4
    }
}
