//! Wild input stops the robot, and breaks nothing.

use fastrand::Rng;
use pivot_planner::{
    Angle, Board, Cause, Cell, Chassis, Lidar, Map, Navigator, Place, Point, Ray, Scale, Status,
    Target,
};

use super::rig::{GOAL, Trip, place, room};

/// A robot that is under way gets wild ticks for 2 s. It must stop for one of `causes`, and arrive
/// once all is well again.
#[track_caller]
fn assert_stops(causes: &[Cause], mut tick: impl FnMut(&mut Trip) -> Status) {
    let mut trip = Trip::round(room(&[], &[])).under_way();
    let status = (0..40).map(|_| tick(&mut trip)).collect::<Vec<_>>()[39];
    // A clock that races also uses up its patience.
    let is_named =
        matches!(status, Status::Waiting(it) | Status::Failed(it) if causes.contains(&it));
    assert!(is_named && trip.sim.is_at_rest(), "{}", trip.state());
    trip.sim.robot.scanner.is_silent = false;
    trip.go(30, GOAL);
}

fn tick_at(trip: &mut Trip, now: u32) -> Status {
    trip.tick_with(now, trip.sim.odometry(), Some(trip.sim.place()))
}

#[test]
fn a_clock_that_goes_back_or_counts_microseconds_stops_it() {
    assert_stops(&[Cause::LateTick], |trip| tick_at(trip, trip.sim.now.wrapping_neg()));
    let mut now = 0;
    assert_stops(&[Cause::LateTick], |trip| {
        now += if now < 1_000_000 { 50_000 } else { 101 };
        tick_at(trip, now)
    });
}

#[test]
fn a_clock_that_stands_still_stops_it() {
    let mut stuck = None;
    assert_stops(&[Cause::LateTick, Cause::OdometryJumped], |trip| {
        tick_at(trip, *stuck.get_or_insert(trip.sim.now))
    });
}

#[test]
fn so_it_does_a_robot_that_is_halted_then() {
    let mut trip = Trip::round(room(&[], &[]));
    trip.navigator.go_to(Target::at(GOAL));
    trip.until(10, |trip| trip.sim.velocity().0 > 280.0);
    trip.navigator.halt();
    let stuck = trip.sim.now;
    (0..60).for_each(|_| _ = tick_at(&mut trip, stuck));
    assert!(trip.sim.is_at_rest(), "{}", trip.state());
}

#[test]
fn odometry_that_jumps_stops_it() {
    let rng = &mut Rng::with_seed(1);
    assert_stops(&[Cause::OdometryJumped], |trip| {
        let odometry = place(rng.i32(..), rng.i32(..), rng.i32(0..360));
        trip.tick_with(trip.sim.now, odometry, Some(trip.sim.place()))
    });
}

#[test]
fn a_place_off_the_map_stops_it() {
    for wild in [place(-1, 2_000, 0), place(i32::MAX, i32::MIN, 0)] {
        assert_stops(&[Cause::Lost], |it| it.tick_with(it.sim.now, it.sim.odometry(), Some(wild)));
    }
}

#[test]
fn rays_that_are_stuck_on_one_bearing_or_one_wild_range_stop_it() {
    let cases = [
        (0, 2_000, Cause::LidarSilent),
        (1, 1, Cause::LidarBlind),
        (1, u16::MAX, Cause::LidarBlind),
    ];
    for (step, range, cause) in cases {
        let rays: Vec<_> =
            (0..360).map(|n| Ray::new(Angle::from_degrees(n * step), range)).collect();
        assert_stops(&[cause], |trip| {
            trip.sim.robot.scanner.is_silent = true;
            trip.navigator.see(&trip.map, &trip.chassis, trip.sim.odometry(), &rays);
            trip.tick()
        });
    }
}

/// Either end of a range, or any size between them.
fn figure(rng: &mut Rng, least: u32, most: u32) -> u32 {
    match rng.u32(0..5) {
        0 => least,
        1 => most,
        _ => least + (rng.u32(0..=most - least) >> rng.u32(0..6)),
    }
}

fn wild_point(rng: &mut Rng) -> Point {
    let [x, y] = [(); 2].map(|()| match rng.u32(0..4) {
        0 => rng.choice([i32::MIN, i32::MIN + 1, -32_768, 0, 32_767, 65_536, i32::MAX]).unwrap(),
        _ => rng.i32(..) >> rng.u32(0..32),
    });
    Point::new(x, y)
}

fn any_angle(rng: &mut Rng) -> Angle {
    Angle::from_steps(if rng.bool() { rng.i32(..) } else { rng.i32(0..4) << 14 })
}

/// A chassis from anywhere in the limits, with the least and the most speed of its wheels.
fn any_chassis(rng: &mut Rng) -> (Chassis, u32, u32) {
    loop {
        let [ahead, behind, left, right] = [(); 4].map(|()| figure(rng, 0, 1_060) as i32);
        let lidar = Lidar::clockwise(ahead as i16, -right as i16).facing(any_angle(rng));
        let lidar = Some(lidar.range(figure(rng, 90, 65_535) as u16)).filter(|_| rng.bool());
        let (corners, track) =
            ([Point::new(ahead, left), Point::new(-behind, -right)], figure(rng, 20, 3_000));
        let builder = match rng.bool() {
            true => Chassis::round(figure(rng, 20, 1_500), track, lidar),
            false => Chassis::with_outline(&corners, track, lidar),
        };
        let (least, most) = (figure(rng, 0, 1_500), figure(rng, 20, 10_000));
        let chassis = builder
            .padding(figure(rng, 10, 500))
            .speed(figure(rng, 20, 3_000), figure(rng, 50, 20_000))
            .spin(figure(rng, 100, 10_000), figure(rng, 100, 50_000))
            .wheel_speeds(least, most)
            .longest_tick(figure(rng, 1, 500))
            .lag(figure(rng, 0, 500))
            .reverse(figure(rng, 0, u32::MAX))
            .patience(figure(rng, 0, u32::MAX));
        if let Ok(chassis) = chassis.try_build() {
            return (chassis, least, most);
        }
    }
}

/// Makes random calls. Most are sane, so that the robot gets going, and the wild ones find it in
/// every state. It returns whether a wheel was driven.
fn call_at_random(seed: u64) -> bool {
    let rng = &mut Rng::with_seed(seed);
    let (chassis, least, most) = any_chassis(rng);
    let corner = [(); 2].map(|()| figure(rng, 0, 2_000_000_000) as i32 - 1_000_000_000);
    let scale = Scale::new(figure(rng, 1, 10_000), Point::new(corner[0], corner[1]));
    let [walls, zones] =
        [rng.u32(0..40), 3].map(|share| Board::from_fn(|_| rng.u32(0..400) < share));
    let map = Map::<40, 33>::new(&walls, scale);
    let map = if rng.bool() { map.keep_out(&zones) } else { map };
    let on_map = |rng: &mut Rng| scale.centre(Cell::new(rng.u16(0..40), rng.u16(0..33)));
    let (mut navigator, mut now, mut has_driven) = (Navigator::new(), rng.u32(..), false);
    let mut odometry = Place::new(wild_point(rng), any_angle(rng));
    let mut place = Place::new(on_map(rng), any_angle(rng));
    let (period, calm) = (figure(rng, 1, 100), rng.choice([8, 60, 400]).unwrap());
    for _ in 0..150 {
        let wild = Place::new(wild_point(rng), any_angle(rng));
        match rng.u32(0..calm + 12) {
            0 => now = rng.u32(..),
            1 => odometry = wild,
            2 => place.at = on_map(rng),
            3 => {
                navigator.feel(&chassis, if rng.bool() { wild } else { odometry }, wild_point(rng))
            }
            4 => navigator.go_to(Target::dock(wild.at, wild.angle, rng.u16(..))),
            5 => navigator.see(&map, &chassis, wild, &[Ray::new(wild.angle, rng.u16(..)); 3]),
            6 => _ = navigator.tick(&map, &chassis, now, odometry, Some(wild)),
            7 => navigator.look_around(),
            8 => navigator.touch_dock(),
            9 => navigator.forget(),
            10 => _ = navigator.is_blocked(&map, Cell::new(rng.u16(..), rng.u16(..))),
            11 => navigator.cancel(),
            _ if navigator.status().is_over() => {
                let point = if rng.u32(0..4) == 0 { place.at } else { on_map(rng) };
                let [approach, within] =
                    [(); 2].map(|()| figure(rng, 0, 65_535) as u16 >> rng.u32(0..8));
                let (at, dock) = (Target::at(point), Target::dock(point, wild.angle, approach));
                let target = rng.choice([at, at.facing(wild.angle), dock, dock.tail_first()]);
                navigator.go_to(target.unwrap().within(within));
            }
            _ => {}
        }
        if chassis.lidar().is_some() {
            let (zero, near) = (any_angle(rng), figure(rng, 0, 65_535));
            let rays: [_; 24] = std::array::from_fn(|n| {
                let bearing = zero + Angle::from_degrees(n as i32 / 3 * 45 + n as i32 % 3);
                Ray::new(bearing, figure(rng, near / 2, near) as u16)
            });
            navigator.see(&map, &chassis, odometry, &rays);
        }
        navigator.think(&map, &chassis);
        now = now.wrapping_add(period);
        let known = Some(place).filter(|_| rng.u32(0..calm) > 1);
        let command = navigator.tick(&map, &chassis, now, odometry, known);
        for wheel in [command.left, command.right].map(i32::unsigned_abs) {
            assert!(wheel == 0 || (least..=most).contains(&wheel), "{command:?} for {chassis:?}");
            has_driven |= wheel > 0;
        }
        let [way, turn] = [command.speed, command.spin].map(|rate| rate * period as i32 / 1_000);
        let step = Place::new(Point::new(way, 0), Angle::from_milliradians(turn));
        [place, odometry] = [place, odometry].map(|it| it.carried(Place::ORIGIN, step));
    }
    has_driven
}

#[test]
fn no_call_panics_for_any_chassis_on_any_scale() {
    let drive = |&seed: &u64| {
        std::panic::catch_unwind(|| call_at_random(seed)).unwrap_or_else(|_| panic!("seed {seed}"))
    };
    let driven = (0..1_500).filter(drive).count();
    assert!(driven > 300, "only {driven} robots moved");
}
