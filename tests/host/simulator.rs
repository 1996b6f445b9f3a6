//! The simulator, against answers in closed form.

use std::f64::consts::{SQRT_2, TAU};

use pivot_planner::{Angle, Board, Cell, Chassis, Lidar, Map, Place, Point, Ray, Scale};

use crate::sim::{Braking, Obstacle, Robot, Scanner, Sector, Simulator};

/// A room of 10 m by 6 m, with the origin in its middle.
static WALLS: Board<60, 100> = Board::empty();
static ROOM: Map<60, 100> = Map::new(&WALLS, Scale::new(100, Point::new(-5_000, 3_000)));

const ROUND: Robot = Robot::round(Chassis::round(170, 200, None).build(), 170, 200);
const CORNERS: [Point; 4] =
    [Point::new(400, 150), Point::new(-100, 150), Point::new(-100, -150), Point::new(400, -150)];
const CART: Robot =
    Robot::with_outline(Chassis::with_outline(&CORNERS, 200, None).build(), &CORNERS, 200);

type Room = Simulator<'static, 60, 100>;

fn place(x: i32, y: i32, degrees: i32) -> Place {
    Place::new(Point::new(x, y), Angle::from_degrees(degrees))
}

fn radians(angle: Angle) -> f64 {
    f64::from(angle.steps()) * TAU / 65_536.0
}

/// Repeats a command every 50 ms.
fn hold(sim: &mut Room, (left, right): (i32, i32), milliseconds: u32, obstacles: &[Obstacle]) {
    for _ in 0..milliseconds / 50 {
        sim.drive(left, right);
        sim.run(50, obstacles, |_, _| {});
    }
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, within: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= within, "{found} is not {expected}");
}

#[test]
fn wheels_obey_after_the_lag_and_brake_when_commands_stop() {
    let mut sim = Room::new(ROOM, ROUND, Place::ORIGIN, 1);
    sim.now = u32::MAX - 49;
    hold(&mut sim, (400, 400), 100, &[]);
    assert_eq!((sim.velocity(), sim.is_at_rest(), sim.now), ((0.0, 0.0), false, 50));
    // A second to reach 400 mm/s, which covers 200 mm, and a second at that speed.
    hold(&mut sim, (400, 400), 2_000, &[]);
    assert_eq!(sim.place(), place(600, 0, 0));
    // The last command is 50 ms old, so it holds for 150 ms more.
    sim.run(1_149, &[], |_, _| {});
    assert!(!sim.is_at_rest());
    sim.run(2, &[], |_, _| {});
    assert_eq!((sim.place(), sim.is_at_rest()), (place(600 + 60 + 200, 0, 0), true));
}

#[test]
fn the_two_ways_of_braking_end_where_they_should() {
    let after_an_arc = |braking| {
        let mut sim = Room::new(ROOM, ROUND, Place::ORIGIN, 1);
        sim.robot.wheels.braking = braking;
        hold(&mut sim, (300, 500), 2_000, &[]);
        sim.run(2_000, &[], |_, _| {});
        sim.place()
    };
    // Both wheels' ramps cancel, so it has gone 2.05 s at 400 mm/s and 1 rad/s.
    let Place { at, angle } = after_an_arc(Braking::SameCurve);
    assert_near(radians(angle), 2.05, 1e-3);
    assert_near(at.x, 400.0 * 2.05_f64.sin(), 1.0);
    assert_near(at.y, 400.0 * (1.0 - 2.05_f64.cos()), 1.0);

    let mut sim = Room::new(ROOM, ROUND, Place::ORIGIN, 1);
    hold(&mut sim, (300, 500), 2_000, &[]);
    sim.run(150 + 500, &[], |_, _| {});
    assert_near(sim.velocity().0, 200.0, 1e-6);
    assert_eq!(sim.velocity().1, 0.0);
    assert_ne!(after_an_arc(Braking::EachAtItsLimit).at, at);
}

#[test]
fn wheels_keep_to_their_least_and_most_and_can_jam_or_slip() {
    let mut sim = Room::new(ROOM, ROUND, Place::ORIGIN, 1);
    (sim.robot.wheels.least, sim.robot.wheels.most) = (50, 200);
    hold(&mut sim, (49, 900), 1_000, &[]);
    assert_eq!(sim.velocity(), (100.0, 1_000.0));

    let (place, counts) = (sim.place(), sim.counts());
    sim.robot.wheels.is_jammed = true;
    hold(&mut sim, (200, 200), 500, &[]);
    assert_eq!((sim.place(), sim.counts()), (place, counts));
    (sim.robot.wheels.is_jammed, sim.robot.wheels.is_slipping) = (false, true);
    hold(&mut sim, (200, 200), 500, &[]);
    assert_eq!(sim.place(), place);
    assert_near(sim.counts().0.wrapping_sub(counts.0), 4.0 * 50.0, 4.0);
}

#[test]
fn odometry_drifts_as_its_seed_says() {
    let error = |drift, seed| {
        let mut sim = Room::new(ROOM, ROUND, place(-4_000, 0, 0), seed);
        sim.robot.wheels.drift = drift;
        hold(&mut sim, (400, 400), 20_600, &[]);
        assert_eq!(sim.place(), place(4_000, 0, 0));
        f64::from(sim.odometry().at.x - 8_000).hypot(sim.odometry().at.y.into())
    };
    assert_near(error(0.0, 1), 0.0, 1.0);
    assert_eq!(error(1.0, 1), error(1.0, 1));
    assert_ne!(error(1.0, 1), error(1.0, 2));
    assert_near((0..20).map(|seed| error(1.0, seed)).sum::<f64>() / 20.0, 250.0, 75.0);
}

#[test]
fn clearance_is_from_the_true_outline() {
    let clearance = |robot, start, obstacles: &[Obstacle]| {
        let mut sim = Room::new(ROOM, robot, start, 1);
        sim.run(0, obstacles, |_, _| {});
        sim.clearance()
    };
    let ahead = Point::new(800, 0);
    let diamond = Obstacle::rectangle(ahead, 200, 200).turned(Angle::from_degrees(45));
    assert_near(clearance(ROUND, place(4_500, 0, 30), &[]), 330.0, 0.01);
    let mut deep = ROUND;
    deep.touch_depth = 40.0;
    assert_near(clearance(deep, place(4_500, 0, 30), &[]), 370.0, 0.01);
    assert_near(clearance(CART, place(0, -2_500, -45), &[]), 500.0 - 550.0 / SQRT_2, 0.01);
    assert_near(clearance(CART, Place::ORIGIN, &[Obstacle::disc(ahead, 50)]), 350.0, 0.01);
    assert_near(clearance(CART, Place::ORIGIN, &[diamond]), 400.0 - 100.0 * SQRT_2, 0.01);
    assert_near(clearance(ROUND, Place::ORIGIN, &[diamond]), 630.0 - 100.0 * SQRT_2, 0.01);
    assert_eq!(clearance(CART, Place::ORIGIN, &[diamond.low()]), crate::sim::FAR);
    // Inside the robot, around it, and across it with no corner inside.
    for (length, width) in [(10, 10), (2_000, 2_000), (10, 2_000)] {
        let obstacle = Obstacle::rectangle(Point::new(100, 0), length, width);
        assert_eq!(clearance(CART, Place::ORIGIN, &[obstacle]), 0.0);
    }
}

#[test]
fn the_least_clearance_is_found_between_runs_and_a_zone_counts_unseen() {
    let zones = Board::from_fn(|cell| cell == Cell::new(26, 60));
    let chassis = Chassis::round(170, 200, Some(Lidar::clockwise(0, 0))).build();
    let robot = Robot::round(chassis, 170, 200);
    let mut sim = Simulator::new(ROOM.keep_out(&zones), robot, Place::ORIGIN, 1);
    sim.robot.wheels.timeout = u32::MAX;
    sim.drive(400, 400);
    sim.run(6_000, &[], |_, rays| assert!(rays.iter().all(|ray| !(1..2_500).contains(&ray.range))));
    assert_near(sim.least_clearance(), 300.0 - 170.0, 0.01);
    assert!(sim.clearance() > 900.0);
}

#[test]
fn a_low_obstacle_stops_the_robot_and_presses_its_bumper() {
    let shoe = [Obstacle::disc(Point::new(1_000, 100), 50).low()];
    let mut sim = Room::new(ROOM, CART, Place::ORIGIN, 1);
    hold(&mut sim, (300, 300), 4_000, &shoe);
    assert_eq!((sim.place(), sim.bump()), (place(550, 0, 0), Some(Point::new(400, 100))));
    hold(&mut sim, (-100, -100), 500, &shoe);
    assert_eq!(sim.bump(), None);

    // The two circles touch when their middles are 220 mm apart.
    let mut sim = Room::new(ROOM, ROUND, Place::ORIGIN, 1);
    hold(&mut sim, (300, 300), 4_000, &shoe);
    assert_eq!((sim.place(), sim.bump()), (place(804, 0, 0), Some(Point::new(151, 77))));
}

const EXACT: Scanner = Scanner { noise: 0.0, lost: 0.0, ..Scanner::LD06 };

/// The packets of one second, from a robot that faces north from (1,000, 500).
fn packets(lidar: Lidar, scanner: Scanner, obstacles: &[Obstacle]) -> Vec<Vec<Ray>> {
    let mut robot = Robot::round(Chassis::round(170, 200, Some(lidar)).build(), 170, 200);
    robot.scanner = scanner;
    let mut packets = Vec::new();
    let mut sim = Room::new(ROOM, robot, place(1_000, 500, 90), 1);
    sim.run(1_000, obstacles, |_, rays| packets.push(rays.to_vec()));
    packets
}

#[test]
fn rays_end_on_the_walls_from_any_mount() {
    let backward = Lidar::clockwise(60, -20).facing(Angle::from_degrees(180));
    for (lidar, zero, sense, wall_depth) in [
        (backward, 0.75 * TAU, -1.0, 0.0),
        (Lidar::counter_clockwise(60, -20), TAU / 4.0, 1.0, 50.0),
    ] {
        let rays = packets(lidar, Scanner { wall_depth, ..EXACT }, &[]).concat();
        assert_eq!(rays.len(), 4_500);
        for ray in rays {
            let (sin, cos) = (zero + sense * radians(ray.bearing)).sin_cos();
            let range = f64::from(ray.range);
            let (x, y) = (1_020.0 + range * cos, 560.0 + range * sin);
            let depth = (x.abs() - 5_000.0).max(y.abs() - 3_000.0);
            // Near a corner, a ray may go deeper into the wall that it did not meet first.
            let is_in_corner = x.abs() > 4_990.0 && y.abs() > 2_990.0;
            assert_near(depth, wall_depth, if is_in_corner { 1.0 + wall_depth } else { 1.0 });
        }
    }
}

#[test]
fn rays_meet_discs_and_boxes_unless_they_are_low() {
    let disc = Obstacle::disc(Point::new(1_000, 1_500), 200);
    let door = Obstacle::rectangle(Point::new(0, 500), 800, 40).turned(Angle::from_degrees(90));
    let shoe = Obstacle::disc(Point::new(2_000, 500), 200).low();
    for ray in packets(Lidar::counter_clockwise(0, 0), EXACT, &[disc, door, shoe]).concat() {
        let (sin, cos) = radians(ray.bearing).sin_cos();
        if cos > 0.0 && sin.abs() < 0.2 {
            assert_near(ray.range, 1e3 * (cos - (0.04 - sin * sin).sqrt()), 0.51);
        } else if sin > 0.0 && (cos / sin).abs() < 400.0 / 980.0 {
            assert_near(ray.range, 980.0 / sin, 0.51);
        } else {
            assert!(ray.range >= 2_500, "{ray:?}");
        }
    }
}

#[test]
fn a_lidar_has_the_rate_and_the_faults_that_it_is_given() {
    let lidar = Lidar::counter_clockwise(0, 0);
    let slow = packets(lidar, Scanner::RPLIDAR_A1, &[]);
    assert!(slow.iter().all(|packet| packet.len() == 1));
    assert_near(slow.len() as f64, 5.5 * 360.0, 1.0);
    assert!(packets(lidar, Scanner { is_silent: true, ..EXACT }, &[]).is_empty());

    let rays = |scanner| packets(lidar, scanner, &[]).concat();
    let share = |scanner, range| {
        rays(scanner).iter().filter(|ray| ray.range == range).count() as f64 / 4_500.0
    };
    assert_eq!(share(Scanner { is_covered: true, ..EXACT }, 0), 1.0);
    assert_eq!(share(Scanner { farthest: 2_499, ..EXACT }, 0), 1.0);
    assert_near(share(Scanner { lost: 0.1, ..EXACT }, 0), 0.1, 0.02);
    assert_near(share(Scanner { blind: Some(Sector(135, 225)), ..EXACT }, 0), 0.25, 0.01);
    let post = Some((Sector(-18, 18), 90));
    assert_near(share(Scanner { post, ..EXACT }, 90), 0.1, 0.01);
    assert_near(share(Scanner { post, nearest: 91, ..EXACT }, 0), 0.1, 0.01);
    let noisy = rays(Scanner { noise: 20.0, ..EXACT });
    let errors = noisy.iter().zip(rays(EXACT)).map(|(a, b)| a.range.abs_diff(b.range));
    assert_near(errors.max().unwrap(), 19.0, 1.0);
}
