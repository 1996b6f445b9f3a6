//! What the wheels are doing, going by the commands that they were given, and what they can do
//! next.

use super::{Cause, Command, Status};
use crate::geometry::Place;
use crate::robot::Chassis;

/// A speed in mm/s, and a spin in mrad/s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Twist {
    pub(super) speed: i32,
    pub(super) spin: i32,
}

impl Twist {
    pub(super) const REST: Self = Self { speed: 0, spin: 0 };

    /// As near to `other` as the wheels get in `time` milliseconds. A second counts as 1,024
    /// of them, which spares a division and brakes a little gently.
    pub(super) fn toward(self, other: Self, chassis: &Chassis, time: i32) -> Self {
        let (speed, spin) = (chassis.acceleration, chassis.spin_acceleration);
        self.moved(other, (speed * time) >> 10, (spin * time) >> 10)
    }

    pub(super) fn moved(self, other: Self, speed: i32, spin: i32) -> Self {
        let by = |gap: i32, most: i32| gap.max(-most).min(most);
        Self {
            speed: self.speed + by(other.speed - self.speed, speed),
            spin: self.spin + by(other.spin - self.spin, spin),
        }
    }

    /// The same curve, `parts` of `whole` as fast.
    pub(super) fn scaled(self, parts: i32, whole: i32) -> Self {
        let scale = |value: i32| value.saturating_mul(parts).checked_div(whole).unwrap_or(0);
        Self { speed: scale(self.speed), spin: scale(self.spin) }
    }

    /// The milliseconds that it takes to brake from it.
    pub(super) fn braking_time(self, chassis: &Chassis) -> i32 {
        let time = |value: i32, rate: i32| (1_024 * value.abs() + rate - 1) / rate;
        time(self.speed, chassis.acceleration).max(time(self.spin, chassis.spin_acceleration))
    }

    fn wheels(self, chassis: &Chassis) -> [i32; 2] {
        let aside = self.spin * chassis.track / 2_000;
        [self.speed - aside, self.speed + aside]
    }

    /// The same curve, no faster than the chassis and its wheels allow.
    pub(super) fn limited(self, chassis: &Chassis) -> Self {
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
    pub(super) const fn stop(status: Status) -> Self {
        Self { left: 0, right: 0, speed: 0, spin: 0, status }
    }

    pub(super) fn twist(&self) -> Twist {
        Twist { speed: self.speed, spin: self.spin }
    }
}

/// A command changes as much as the wheels can follow in the time since the last tick, or in this
/// many milliseconds if that is less, so that rounding does not swallow the change.
const SHORTEST_RAMP: i32 = 21;

/// The odometry may move this many millimetres farther in a tick than the wheels can.
const ODOMETRY_SLACK: i32 = 100;

/// Wheels have stalled when in this many milliseconds they were to roll [`STALL_WAY`] millimetres,
/// and have not rolled a tenth of what they were to.
const STALL_TIME: i32 = 1_500;
const STALL_WAY: i32 = 60;

#[derive(Clone)]
pub(super) struct Wheels {
    /// The last command.
    pub(super) command: Twist,
    /// What wheels without lag would be doing, in thousandths of a [`Twist`]'s units.
    prompt: Twist,
    /// What the real ones are doing, which is that a lag ago.
    lagging: Twist,
    /// The milliseconds for which `prompt` has been at rest.
    resting_for: i32,
    /// The milliseconds between the last two ticks.
    pub(super) elapsed: i32,
    /// The clock and the odometry when the clock was last seen to move, if it has been seen.
    last: (u32, Place),
    has_ticked: bool,
    /// Since the last test for a stall: the time, the micrometres that the faster wheel was to
    /// roll, and the odometry then.
    push: (i32, i32, Place),
}

impl Wheels {
    pub(super) const ZERO: Self = Self {
        command: Twist::REST,
        prompt: Twist::REST,
        lagging: Twist::REST,
        resting_for: 0,
        elapsed: 0,
        last: (0, Place::ORIGIN),
        has_ticked: false,
        push: (0, 0, Place::ORIGIN),
    };

    /// What the wheels will be doing when the next command reaches them.
    pub(super) fn prompt(&self) -> Twist {
        self.prompt.scaled(1, 1_000)
    }

    /// What they are doing now.
    pub(super) fn lagging(&self) -> Twist {
        self.lagging.scaled(1, 1_000)
    }

    pub(super) fn are_at_rest(&self, chassis: &Chassis) -> bool {
        self.resting_for > chassis.lag
    }

    /// Lets the time until `now` pass, and checks the clock and the odometry against each other.
    pub(super) fn tick(
        &mut self,
        chassis: &Chassis,
        now: u32,
        odometry: Place,
    ) -> Result<(), Cause> {
        if !core::mem::replace(&mut self.has_ticked, true) {
            (self.last, self.push) = ((now, odometry), (0, 0, odometry));
        }
        let (then, was) = self.last;
        // Nothing that is timed here takes longer than this, and a wild clock then costs little.
        self.elapsed = now.wrapping_sub(then).min(4_000) as i32;
        if self.elapsed > 0 {
            self.last = (now, odometry);
        }
        self.roll(chassis);
        let most = 2 * chassis.most_wheel * self.elapsed / 1_000 + ODOMETRY_SLACK;
        if way_between(chassis, was, odometry) > most {
            Err(Cause::OdometryJumped)
        } else if self.elapsed > chassis.longest_tick {
            Err(Cause::LateTick)
        } else {
            self.check_for_stall(chassis, odometry)
        }
    }

    fn roll(&mut self, chassis: &Chassis) {
        let time = self.elapsed;
        let (speed, spin) = (chassis.acceleration * time, chassis.spin_acceleration * time);
        self.prompt = self.prompt.moved(self.command.scaled(1_000, 1), speed, spin);
        // While a speed changes steadily, this filter trails it by exactly the lag.
        let trail = |lagging: i32, prompt: i32| {
            prompt + (lagging - prompt) / (chassis.lag + time).max(1) * chassis.lag
        };
        self.lagging = Twist {
            speed: trail(self.lagging.speed, self.prompt.speed),
            spin: trail(self.lagging.spin, self.prompt.spin),
        };
        let is_resting = self.prompt == Twist::REST;
        self.resting_for = if is_resting { self.resting_for.saturating_add(time) } else { 0 };
    }

    fn check_for_stall(&mut self, chassis: &Chassis, odometry: Place) -> Result<(), Cause> {
        let [left, right] = self.lagging().wheels(chassis);
        let (time, way, from) = self.push;
        let way = way + left.abs().max(right.abs()) * self.elapsed;
        let time = time.saturating_add(self.elapsed);
        let has_rolled = way_between(chassis, from, odometry) > STALL_WAY / 10;
        let has_stalled = !has_rolled && time > STALL_TIME && way > 1_000 * STALL_WAY;
        let is_over = has_rolled || has_stalled || self.are_at_rest(chassis);
        self.push = if is_over { (0, 0, odometry) } else { (time, way, from) };
        if has_stalled { Err(Cause::Stalled) } else { Ok(()) }
    }

    /// The command that comes as near to `wish` as the wheels can follow, and that they can obey
    /// as it stands. While the speed changes, it keeps to the wish's curve.
    pub(super) fn command_for(&self, chassis: &Chassis, wish: Twist, status: Status) -> Command {
        let (wish, now) = (wish.limited(chassis), self.prompt());
        let time = self.elapsed.clamp(SHORTEST_RAMP, 500);
        let speed = now.toward(wish, chassis, time).speed;
        let spin = if speed * wish.speed > 0 { wish.spin * speed / wish.speed } else { wish.spin };
        let spin = spin.max(-chassis.spin).min(chassis.spin);
        let twist = now.toward(Twist { speed, spin }, chassis, time).limited(chassis);

        // A wheel that is asked for too little stands still. It gets its least if it is to go on.
        let least = chassis.least_wheel.max(1);
        let possible = |wheel: i32, wished: i32| match wheel {
            _ if wheel.abs() >= least => wheel,
            _ if 2 * wished.abs() >= least && wheel * wished >= 0 => wished.signum() * least,
            _ => 0,
        };
        let ([left, right], wished) = (twist.wheels(chassis), wish.wheels(chassis));
        let (left, right) = (possible(left, wished[0]), possible(right, wished[1]));
        let spin = (right - left) * 1_000 / chassis.track;
        Command { left, right, speed: (left + right) / 2, spin, status }
    }
}

/// How far the faster wheel has rolled between two places that are close together.
pub(super) fn way_between(chassis: &Chassis, from: Place, to: Place) -> i32 {
    let turn = (to.angle - from.angle).milliradians().abs();
    to.at.minus(from.at).length() + turn * chassis.track / 2_000
}
