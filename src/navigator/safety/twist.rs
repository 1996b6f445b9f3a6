//! A motion of two wheels, as a speed and a spin.

use crate::navigator::status::{Command, Status};
use crate::robot::Chassis;

/// A speed in mm/s, and a spin in mrad/s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Twist {
    pub(crate) speed: i32,
    pub(crate) spin: i32,
}

impl Twist {
    pub(crate) const REST: Self = Self { speed: 0, spin: 0 };

    /// As near to `other` as the wheels get in `time` milliseconds. A second counts as 1,024
    /// of them, which spares a division and brakes a little gently.
    pub(crate) fn toward(self, other: Self, chassis: &Chassis, time: i32) -> Self {
        let (speed, spin) = (chassis.acceleration, chassis.spin_acceleration);
        self.moved(other, (speed * time) >> 10, (spin * time) >> 10)
    }

    pub(crate) fn moved(self, other: Self, speed: i32, spin: i32) -> Self {
        let by = |gap: i32, most: i32| gap.max(-most).min(most);
        Self {
            speed: self.speed + by(other.speed - self.speed, speed),
            spin: self.spin + by(other.spin - self.spin, spin),
        }
    }

    /// The same curve, `parts` of `whole` as fast.
    pub(crate) fn scaled(self, parts: i32, whole: i32) -> Self {
        let scale = |value: i32| value.saturating_mul(parts).checked_div(whole).unwrap_or(0);
        Self { speed: scale(self.speed), spin: scale(self.spin) }
    }

    /// The milliseconds that it takes to brake from it.
    pub(crate) fn braking_time(self, chassis: &Chassis) -> i32 {
        let time = |value: i32, rate: i32| (1_024 * value.abs() + rate - 1) / rate.max(1);
        time(self.speed, chassis.acceleration).max(time(self.spin, chassis.spin_acceleration))
    }

    pub(crate) fn wheels(self, chassis: &Chassis) -> [i32; 2] {
        let aside = self.spin * chassis.track / 2_000;
        [self.speed - aside, self.speed + aside]
    }

    /// The same curve, no faster than the chassis and its wheels allow.
    pub(crate) fn limited(self, chassis: &Chassis) -> Self {
        let limit = |twist: Self, value: i32, most| {
            if value > most { twist.scaled(most, value) } else { twist }
        };
        let twist = limit(self, self.speed.abs(), chassis.speed);
        let twist = limit(twist, twist.spin.abs(), chassis.spin);
        let [left, right] = twist.wheels(chassis);
        limit(twist, left.abs().max(right.abs()), chassis.most_wheel)
    }
}

impl Command {
    pub(crate) fn new(chassis: &Chassis, [left, right]: [i32; 2], status: Status) -> Self {
        let (speed, spin) = ((left + right) / 2, (right - left) * 1_000 / chassis.track.max(1));
        Self { left, right, speed, spin, status }
    }

    pub(crate) fn twist(&self) -> Twist {
        Twist { speed: self.speed, spin: self.spin }
    }
}
