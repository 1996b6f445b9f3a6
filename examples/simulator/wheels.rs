//! Two driven wheels, and their encoders.

use fastrand::Rng;
use heapless::Deque;
use libm::floor;
use pivot_planner::{Chassis, Odometer, Place};

/// What an encoder counts as its wheel rolls a metre.
pub const COUNTS_PER_METRE: u32 = 4_000;

/// How the wheels behave, in the units of a chassis.
#[derive(Clone, Copy, Debug)]
pub struct Wheels {
    /// The milliseconds from a command until they begin to obey it.
    pub lag: u32,
    /// They obey one command for at most this many milliseconds, and then brake.
    pub timeout: u32,
    pub acceleration: u32,
    pub spin_acceleration: u32,
    pub braking: Braking,
    /// A wheel that is told to go slower than this stands still.
    pub least: u32,
    /// A wheel that is told to go faster than this goes at this speed.
    pub most: u32,
    /// How wrong the odometry is: 0 is exact, and 1 is a home robot on a hard floor.
    pub drift: f64,
    /// The floor that they cover for each millimetre that they count, before that drift.
    pub size: f64,
    /// The wheels do not turn.
    pub is_jammed: bool,
    /// The wheels turn and are counted, but the robot stays where it is.
    pub is_slipping: bool,
    /// How many times the true turn the encoders count. Tracks count much more.
    pub scrub: f64,
    /// Whether the odometry's heading comes from a gyro.
    pub has_gyro: bool,
}

/// How the speed and the spin change, when it brakes and also when it speeds up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Braking {
    /// They arrive at the same time, so it brakes along the curve that it was on.
    SameCurve,
    /// Each changes as fast as it can, so the curve changes.
    EachAtItsLimit,
}

impl Wheels {
    /// The worst wheels that a chassis allows by default.
    pub const DEFAULT: Self = Self {
        lag: 100,
        timeout: 100,
        acceleration: 400,
        spin_acceleration: 3_000,
        braking: Braking::EachAtItsLimit,
        least: 0,
        most: 10_000,
        drift: 1.0,
        size: 1.0,
        is_jammed: false,
        is_slipping: false,
        scrub: 1.0,
        has_gyro: false,
    };
}

#[derive(Clone, Copy, Default)]
struct Command {
    age: u32,
    speeds: [i16; 2],
}

#[derive(Default)]
pub(super) struct Motors {
    /// The commands that are still within the lag, oldest first.
    waiting: Deque<Command, 32>,
    obeyed: Command,
    pub speed: f64,
    pub spin: f64,
}

impl Motors {
    pub fn command(&mut self, wheels: &Wheels, left: i32, right: i32) {
        let most = wheels.most.min(i16::MAX as u32) as i32;
        let speeds = [left, right].map(|speed| {
            if speed.unsigned_abs() < wheels.least { 0 } else { speed.clamp(-most, most) as i16 }
        });
        if self.waiting.back().is_some_and(|last| last.age == 0) {
            self.waiting.pop_back();
        }
        let is_kept = self.waiting.push_back(Command { age: 0, speeds }).is_ok();
        assert!(is_kept, "at most 32 commands can wait within the lag");
    }

    /// The millimetres and the radians that the wheels roll in the next millisecond.
    pub fn step(&mut self, wheels: &Wheels, track: f64) -> (f64, f64) {
        while let Some(&due) = self.waiting.front().filter(|first| first.age >= wheels.lag) {
            self.obeyed = Command { age: 0, ..due };
            self.waiting.pop_front();
        }
        if self.obeyed.age >= wheels.timeout {
            self.obeyed = Command::default();
        }
        self.obeyed.age += 1;
        self.waiting.iter_mut().for_each(|command| command.age += 1);
        if wheels.is_jammed {
            self.stall();
            return (0.0, 0.0);
        }

        let [left, right] = self.obeyed.speeds.map(f64::from);
        let (speed, spin) = ((left + right) / 2.0, (right - left) * 1_000.0 / track);
        let milliseconds = |change: f64, limit: u32| change.abs() * 1_000.0 / f64::from(limit);
        let mut times = [
            milliseconds(speed - self.speed, wheels.acceleration),
            milliseconds(spin - self.spin, wheels.spin_acceleration),
        ];
        if wheels.braking == Braking::SameCurve {
            times = [times[0].max(times[1]); 2];
        }
        // Moves a value toward its aim, and gives its mean over the millisecond.
        let ramp = |value: &mut f64, aim: f64, time: f64| {
            let before = *value;
            *value = if time <= 1.0 { aim } else { before + (aim - before) / time };
            (before + *value) / 2.0
        };
        (ramp(&mut self.speed, speed, times[0]) / 1e3, ramp(&mut self.spin, spin, times[1]) / 1e6)
    }

    pub fn stall(&mut self) {
        (self.speed, self.spin) = (0.0, 0.0);
    }

    pub fn is_at_rest(&self) -> bool {
        (self.speed, self.spin) == (0.0, 0.0)
            && self.waiting.iter().chain([&self.obeyed]).all(|command| command.speeds == [0, 0])
    }
}

/// At a drift of 1, the most that the wheels' size is off, that each differs from their mean, that
/// the track is off, and that a wheel slips in a millisecond. Together they put the odometry about
/// 200 mm off in 8 m.
const SIZE_ERROR: f64 = 0.01;
const UNEVENNESS: f64 = 0.001;
const TRACK_ERROR: f64 = 0.01;
const SLIP: f64 = 0.05;

pub(super) struct Encoders {
    rng: Rng,
    /// This robot's share of the first three errors above. None is near 0.
    errors: [f64; 3],
    counts: [f64; 2],
    /// The gyro's, in turns.
    heading: f64,
    odometer: Odometer,
    pub odometry: Place,
}

impl Encoders {
    pub fn new(chassis: &Chassis, mut rng: Rng) -> Self {
        let errors = [SIZE_ERROR, UNEVENNESS, TRACK_ERROR]
            .map(|most| most * (1.0 + rng.f64()) * if rng.bool() { 0.5 } else { -0.5 });
        let counts = [0, 1].map(|_| f64::from(rng.u16(..)) + 0.5);
        let odometer = Odometer::new(chassis, COUNTS_PER_METRE);
        let mut encoders =
            Self { rng, errors, counts, heading: 0.0, odometer, odometry: Place::ORIGIN };
        encoders.roll(&Wheels::DEFAULT, 0.0, 0.0, 0.0);
        encoders
    }

    /// The axle goes on by `way`, and turns by `turn` radians.
    pub fn roll(&mut self, wheels: &Wheels, way: f64, turn: f64, track: f64) {
        let (way, extra, drift) =
            (way / wheels.size, turn * track / 2.0 * wheels.scrub, wheels.drift);
        let [size, unevenness, track] = self.errors.map(|error| error * drift);
        for (count, side) in self.counts.iter_mut().zip([-1.0, 1.0]) {
            let slip = drift * SLIP * (2.0 * self.rng.f64() - 1.0);
            let rolled = way + side * extra * (1.0 + track);
            let per_millimetre = f64::from(COUNTS_PER_METRE) / 1_000.0;
            *count += rolled * (1.0 + size + side * unevenness + slip) * per_millimetre;
        }
        let (left, right) = self.counts();
        self.odometry = if wheels.has_gyro {
            self.heading += turn / core::f64::consts::TAU * (1.0 + track);
            self.odometer.update_with_gyro(left, right, super::plane::angle_of_turns(self.heading))
        } else {
            self.odometer.update(left, right)
        };
    }

    pub fn counts(&self) -> (u16, u16) {
        self.counts.map(|count| floor(count) as i64 as u16).into()
    }
}
