//! What the wheels are doing, going by the commands that they were given, and what they can do
//! next.

use super::twist::Twist;
use crate::geometry::{Place, Point};
use crate::navigator::status::{Cause, Command, Status};
use crate::robot::Chassis;
use crate::zero::zeroed;

/// A command changes as much as the wheels can follow in the time since the last tick, or in this
/// many milliseconds if that is less, so that rounding does not swallow the change.
const SHORTEST_RAMP: i32 = 21;

/// The odometry may move this many millimetres farther in a tick than the wheels can.
const ODOMETRY_SLACK: i32 = 100;

/// Wheels have stalled when in this many milliseconds they were to roll [`STALL_WAY`] millimetres,
/// and have not rolled a tenth of what they were to.
const STALL_TIME: i32 = 1_500;
const STALL_WAY: i32 = 60;

/// The moments within a lag that are remembered.
const PAST: usize = 9;

zeroed! {
    pub(crate) struct Wheels {
        /// The last command.
        pub(crate) command: Twist = Twist::REST,
        /// What wheels without lag would be doing, in 1,024ths of a [`Twist`]'s units.
        prompt: Twist = Twist::REST,
        /// The real ones do the same a lag later. This is its speed and spin `since` milliseconds ago,
        /// and at even times before that.
        past: [(i16, i16); PAST] = [(0, 0); PAST],
        since: i32 = 0,
        /// The milliseconds for which `prompt` has been at rest.
        resting_for: i32 = 0,
        /// The milliseconds between the last two ticks.
        pub(crate) elapsed: i32 = 0,
        /// Where the odometry has got to in that time, in the frame that the robot had.
        pub(crate) step: Place = Place::ORIGIN,
        /// The clock and the odometry when the clock was last seen to move, if it has been seen.
        last: Option<(u32, Place)> = None,
        /// Whether this tick's command must be a stop, with no ramp.
        stops_at_once: bool = false,
        /// Since the last test for a stall: the time, the micrometres that the faster wheel was to
        /// roll, and the odometry then.
        push: (i32, i32, Place) = (0, 0, Place::ORIGIN),
    }
}

impl Wheels {
    /// What the wheels will be doing when the next command reaches them.
    pub(crate) fn prompt(&self) -> Twist {
        Twist { speed: self.prompt.speed / 1_024, spin: self.prompt.spin / 1_024 }
    }

    /// What they will be doing after `time` milliseconds, which is within the lag.
    #[inline(never)]
    pub(crate) fn after(&self, chassis: &Chassis, time: i32) -> Twist {
        let (age, spacing) = (chassis.lag - time - self.since, spacing(chassis));
        let past = self.past.get(((age + spacing / 2).max(0) / spacing) as usize);
        past.map_or(Twist::REST, |&(speed, spin)| Twist { speed: speed.into(), spin: spin.into() })
    }

    /// Whether they get no ramp: the clock is not to be trusted, the robot has touched something, or they
    /// were told to stop at once and have not yet, so that their curve is not known.
    pub(crate) fn must_stop(&self) -> bool {
        self.stops_at_once || self.command == Twist::REST && self.prompt != Twist::REST
    }

    pub(crate) fn stop_at_once(&mut self) {
        self.stops_at_once = true;
    }

    pub(crate) fn are_at_rest(&self, chassis: &Chassis) -> bool {
        self.resting_for > chassis.lag
    }

    /// Lets the time until `now` pass, and checks the clock and the odometry against each other.
    pub(crate) fn tick(
        &mut self,
        chassis: &Chassis,
        now: u32,
        odometry: Place,
    ) -> Result<(), Cause> {
        let (then, was) = *self.last.get_or_insert((now, odometry));
        // A tick that is later than this is late by any measure, and a wild clock costs little.
        self.elapsed = now.wrapping_sub(then).min(1_000) as i32;
        self.step = Place::ORIGIN;
        if self.elapsed > 0 {
            self.last = Some((now, odometry));
            let Point { x, y } = was.to_inner(odometry.at);
            self.step =
                Place::new(Point::new(x.clamp(-9_999, 9_999), y), odometry.angle - was.angle);
        }
        self.roll(chassis);
        let most = 2 * chassis.most_wheel * self.elapsed / 1_000 + ODOMETRY_SLACK;
        let has_jumped = way_between(chassis, was, odometry) > most;
        self.stops_at_once = has_jumped || self.elapsed > chassis.longest_tick;
        if has_jumped {
            Err(Cause::OdometryJumped)
        } else if self.stops_at_once {
            Err(Cause::LateTick)
        } else {
            self.check_for_stall(chassis, odometry)
        }
    }

    fn roll(&mut self, chassis: &Chassis) {
        let (time, spacing) = (self.elapsed, spacing(chassis));
        let aim = Twist { speed: 1_024 * self.command.speed, spin: 1_024 * self.command.spin };
        let mut left = time;
        while left > 0 {
            let step = left.min(spacing - self.since).max(1);
            let (speed, spin) = (chassis.acceleration * step, chassis.spin_acceleration * step);
            self.prompt = self.prompt.moved(aim, speed, spin);
            (left, self.since) = (left - step, self.since + step);
            if self.since >= spacing {
                let Twist { speed, spin } = self.prompt();
                let shift = |newer, older: &mut _| core::mem::replace(older, newer);
                self.past.iter_mut().fold((speed as i16, spin as i16), shift);
                self.since = 0;
            }
        }
        let is_resting = self.prompt == Twist::REST;
        self.resting_for = if is_resting { self.resting_for.saturating_add(time) } else { 0 };
    }

    fn check_for_stall(&mut self, chassis: &Chassis, odometry: Place) -> Result<(), Cause> {
        let [left, right] = self.after(chassis, 0).wheels(chassis);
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
    pub(crate) fn command_for(&self, chassis: &Chassis, wish: Twist, status: Status) -> Command {
        let (wish, now) = (wish.limited(chassis), self.prompt());
        let time = self.elapsed.clamp(SHORTEST_RAMP, 500);
        let speed = now.toward(wish, chassis, time).speed;
        let spin =
            if speed * wish.speed > 0 { wish.scaled(speed, wish.speed).spin } else { wish.spin };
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
        let wheels = if left.abs() > right.abs() {
            [limit_fast_wheel(chassis, right, left), right]
        } else {
            [left, limit_fast_wheel(chassis, left, right)]
        };
        Command::new(chassis, wheels, status)
    }

    /// The command that brakes the speed and the spin, each at its limit, however late the next
    /// tick is. Wheels of any kind can follow it, so their curve stays known.
    pub(crate) fn brake(&self, chassis: &Chassis, status: Status) -> Command {
        let wheels =
            self.prompt().toward(Twist::REST, chassis, chassis.longest_tick + 1).wheels(chassis);
        let possible = chassis.least_wheel..=chassis.most_wheel;
        let is_possible = wheels.iter().all(|wheel| possible.contains(&wheel.abs()));
        Command::new(chassis, if is_possible { wheels } else { [0; 2] }, status)
    }
}

/// Rounding the `slow` wheel can take the robot past its top speed or spin, so this slows the `fast`
/// one to make up for it. A chassis's limits are checked so that it keeps at least its least speed.
fn limit_fast_wheel(chassis: &Chassis, slow: i32, fast: i32) -> i32 {
    let (sum, gap) = (2 * chassis.speed, chassis.spin * chassis.track / 1_000);
    fast.min(sum - slow).max(-sum - slow).min(slow + gap).max(slow - gap)
}

/// The milliseconds between the moments that are remembered.
fn spacing(chassis: &Chassis) -> i32 {
    (chassis.lag / (PAST as i32 - 1) + 1).max(12)
}

/// How far the faster wheel has rolled between two places that are close together.
fn way_between(chassis: &Chassis, from: Place, to: Place) -> i32 {
    let turn = (to.angle - from.angle).milliradians().abs();
    to.at.minus(from.at).length() + turn * chassis.track / 2_000
}
