//! Whenever the commands stop, the robot brakes to rest untouched.

use fastrand::Rng;
use pivot_planner::{Angle, ChassisBuilder, Lidar, Point, Status, Target};

use super::rig::{Build, LIDAR, Trip, floor, place};
use crate::sim::{Braking, Obstacle, Wheels};

/// What a chassis says of its wheels.
#[derive(Clone, Copy, Debug)]
struct Limits {
    speed: (u32, u32),
    spin: (u32, u32),
    lag: u32,
    tick: u32,
}

impl Limits {
    fn random(rng: &mut Rng) -> Self {
        let speeds = [(300, 400), (600, 250), (1_000, 1_000), (2_000, 700), (2_000, 3_000)];
        let spins = [(1_500, 3_000), (1_500, 500), (3_000, 1_000), (4_000, 10_000)];
        Self {
            speed: rng.choice(speeds).unwrap(),
            spin: rng.choice(spins).unwrap(),
            lag: rng.choice([0, 40, 100, 250]).unwrap(),
            tick: rng.choice([30, 100, 250, 500]).unwrap(),
        }
    }

    fn chassis(self, build: Build, lidar: Option<Lidar>) -> ChassisBuilder {
        let Self { speed, spin, lag, tick } = self;
        build
            .chassis(lidar)
            .speed(speed.0, speed.1)
            .spin(spin.0, spin.1)
            .lag(lag)
            .longest_tick(tick)
    }

    /// The worst wheels that these limits allow.
    fn wheels(self, braking: Braking) -> Wheels {
        let (acceleration, spin_acceleration) = (self.speed.1, self.spin.1);
        let (lag, timeout) = (self.lag, self.tick);
        Wheels { lag, timeout, acceleration, spin_acceleration, braking, ..Wheels::DEFAULT }
    }
}

const BRAKINGS: [Braking; 2] = [Braking::SameCurve, Braking::EachAtItsLimit];

/// Gives no more commands, until the wheels have stopped by themselves.
#[track_caller]
fn fall_silent(trip: &mut Trip) {
    while !trip.sim.is_at_rest() {
        trip.coast(50);
    }
}

/// A random robot with some room, on a random floor of 16 m by 8 m.
fn random_trip(rng: &mut Rng, limits: Limits) -> Trip {
    let point = |rng: &mut Rng| Point::new(rng.i32(500..15_500), rng.i32(500..7_500));
    let area = |rng: &mut Rng| {
        let (Point { x, y }, long, short) = (point(rng), rng.i32(200..2_500), rng.i32(100..400));
        if rng.bool() { [x, y, x + long, y + short] } else { [x, y, x + short, y + long] }
    };
    let walls: Vec<_> = (0..rng.u32(4..24)).map(|_| area(rng)).collect();
    let zones: Vec<_> = (0..rng.u32(0..3)).map(|_| area(rng)).collect();
    let (map, build) = (floor(100, &walls, &zones), rng.choice(Build::ALL).unwrap());
    let lidar = LIDAR.filter(|_| rng.u32(0..3) > 0);
    let obstacles: Vec<_> = (0..lidar.map_or(0, |_| rng.u32(0..30)))
        .map(|_| match rng.bool() {
            true => Obstacle::disc(point(rng), rng.u32(25..250)),
            false => Obstacle::rectangle(point(rng), rng.u32(100..900), rng.u32(100..400))
                .turned(Angle::from_steps(rng.i32(..))),
        })
        .collect();
    loop {
        let Point { x, y } = point(rng);
        let start = place(x, y, rng.i32(0..360));
        let mut trip = Trip::new(map, build, limits.chassis(build, lidar), start);
        trip.sim.run(0, &obstacles, |_, _| {});
        if trip.sim.clearance() > 25.0 {
            trip.sim.robot.wheels = limits.wheels(rng.choice(BRAKINGS).unwrap());
            trip.obstacles = obstacles;
            return trip;
        }
    }
}

/// Drives to random targets, with ticks of random lengths, and stops the commands at random ticks.
/// It returns how often that was in motion, and the highest speed at which it was.
fn drive_at_random(seed: u64, has_better_wheels: bool) -> (u32, f64) {
    let rng = &mut Rng::with_seed(seed);
    let limits = Limits::random(rng);
    let mut trip = random_trip(rng, limits);
    if has_better_wheels {
        let wheels = &mut trip.sim.robot.wheels;
        wheels.lag = rng.u32(0..=wheels.lag);
        wheels.acceleration *= rng.choice([1, 2, 3, 100]).unwrap();
        wheels.spin_acceleration *= rng.choice([1, 2, 3, 100]).unwrap();
    }
    trip.name = format!("seed {seed}, {}, {limits:?}, {:?}", trip.name, trip.sim.robot.wheels);
    let (mut stops, mut fastest) = (0, 0.0_f64);
    while trip.sim.now < 20_000 {
        trip.period = if rng.bool() { limits.tick } else { rng.u32(10..=limits.tick) };
        if trip.navigator.status().is_over() || rng.u32(0..8_000) < trip.period {
            let point = Point::new(rng.i32(500..15_500), rng.i32(500..7_500));
            trip.navigator.go_to(Target::at(point).facing(Angle::from_steps(rng.i32(..))));
        }
        trip.tick();
        if rng.u32(0..4_000) < trip.period && !trip.sim.is_at_rest() {
            (stops, fastest) = (stops + 1, fastest.max(trip.sim.velocity().0));
            fall_silent(&mut trip);
        }
    }
    fall_silent(&mut trip);
    (stops, fastest)
}

fn drive_many(seeds: std::ops::Range<u64>, has_better_wheels: bool) {
    let drives: Vec<_> = seeds.map(|seed| drive_at_random(seed, has_better_wheels)).collect();
    // A robot that never moved would pass too.
    let stops: u32 = drives.iter().map(|drive| drive.0).sum();
    assert!(stops as usize > 2 * drives.len(), "only {stops} stops");
    assert!(drives.iter().any(|drive| drive.1 > 1_800.0));
}

#[test]
fn it_brakes_untouched_when_commands_stop_at_random() {
    drive_many(0..120, false);
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn so_it_does_with_wheels_that_are_better_than_the_chassis_says() {
    drive_many(1_000..1_060, true);
}

/// Steering would swerve, and wheels that are slow to spin cannot.
#[test]
fn it_misses_a_thing_that_appears_with_just_enough_room_to_brake() {
    let limits = Limits { speed: (1_000, 1_000), spin: (1_500, 500), lag: 100, tick: 100 };
    for (build, nose) in [(Build::Round, 170), (Build::LongNose, 400)] {
        for (aside, braking) in (0..=240).step_by(40).zip(BRAKINGS.into_iter().cycle()) {
            let chassis = limits.chassis(build, LIDAR);
            let mut trip = Trip::new(floor(100, &[], &[]), build, chassis, place(1_000, 4_050, 0));
            (trip.sim.robot.wheels, trip.period) = (limits.wheels(braking), 20);
            trip.name += &format!(", {aside} mm aside");
            trip.navigator.go_to(Target::at(Point::new(7_000, 4_050)));
            trip.until(5, |trip| trip.sim.velocity().0 > 950.0);
            // A turn of the lidar, a tick, the lag, the braking, the padding and its own radius.
            let ahead = nose + 100 + 20 + 100 + 500 + 30 + 60;
            let at = trip.sim.place().to_outer(Point::new(ahead, aside));
            trip.obstacles.push(Obstacle::disc(at, 60));
            assert_eq!(trip.finish(40), Status::Arrived, "{}", trip.state());
        }
    }
}

#[test]
fn ticks_that_are_as_late_as_allowed_take_it_round_tight_curves() {
    let walls = [
        [2_000, 0, 2_100, 2_000],
        [3_100, 1_000, 3_200, 8_000],
        [4_200, 0, 4_300, 2_000],
        [0, 3_000, 9_000, 3_100],
    ];
    let limits = Limits { speed: (2_000, 2_000), spin: (3_000, 1_500), lag: 250, tick: 250 };
    for (build, braking) in Build::ALL.into_iter().flat_map(|it| BRAKINGS.map(|way| (it, way))) {
        let chassis = limits.chassis(build, None);
        let mut trip = Trip::new(floor(100, &walls, &[]), build, chassis, place(1_000, 700, 90));
        (trip.sim.robot.wheels, trip.period) = (limits.wheels(braking), limits.tick);
        trip.go(120, Point::new(5_500, 1_000));
    }
}

#[test]
fn it_goes_no_faster_than_it_can_stop_within_a_short_lidars_range() {
    let limits = Limits { speed: (2_000, 700), spin: (1_500, 3_000), lag: 100, tick: 100 };
    let chassis = limits.chassis(Build::Round, LIDAR.map(|lidar| lidar.range(900)));
    let mut trip = Trip::new(floor(100, &[], &[]), Build::Round, chassis, place(1_000, 4_000, 0));
    trip.sim.robot.wheels = limits.wheels(Braking::EachAtItsLimit);
    trip.obstacles.push(Obstacle::rectangle(Point::new(8_000, 4_000), 100, 8_000));
    trip.navigator.go_to(Target::at(Point::new(12_000, 4_000)));
    trip.until(30, |trip| {
        let speed = trip.sim.velocity().0;
        assert!(speed * 0.2 + speed * speed / 1_400.0 < 900.0 + 60.0 - 170.0, "{}", trip.state());
        trip.sim.place().at.x > 7_000 && speed < 100.0
    });
    trip.run(3_000);
}
