//! What real sensors do, and what the navigator makes of them.

use pivot_planner::Status::{Arrived, Failed, LookingAround, Waiting};
use pivot_planner::{Angle, Cause, Lidar, Place, Point, Ray, Target};

use super::rig::{Area, Build, GOAL, LIDAR, START, Trip, floor, place, room};
use crate::sim::{Obstacle, Scanner, Sector};

/// The robot must stop for `cause` while a fault lasts, and then go on by itself.
#[track_caller]
fn assert_waits(cause: Cause, set_fault: impl Fn(&mut Trip, bool)) {
    let mut trip = Trip::round(room(&[], &[])).under_way();
    set_fault(&mut trip, true);
    // It has 300 ms to notice, two ticks, the lag and 750 ms of braking.
    assert_eq!(trip.run(1_350), Waiting(cause));
    assert!(trip.sim.is_at_rest(), "{}", trip.state());
    let stopped = trip.sim.place();
    assert_eq!((trip.run(3_000), trip.sim.place()), (Waiting(cause), stopped));
    set_fault(&mut trip, false);
    trip.arrive(20, GOAL, 50);

    trip.navigator.go_to(Target::at(START.at));
    trip.chassis = Build::Round.chassis(LIDAR).patience(2_000).build();
    set_fault(&mut trip, true);
    assert_eq!(trip.finish(3), Failed(cause));
}

#[test]
fn a_thing_that_leaves_from_a_blind_arc_does_not_hold_it_for_ever() {
    // It stands in a passage, with a chair leg close in front of it.
    let walls = [[2_000, 0, 4_100, 1_750], [2_000, 2_250, 4_100, 4_000]];
    let chassis = Build::Round.chassis(LIDAR).reverse(0);
    let mut trip = Trip::new(room(&walls, &[]), Build::Round, chassis, place(3_000, 2_000, 0));
    trip.obstacles.push(Obstacle::disc(Point::new(3_210, 2_000), 15));
    trip.navigator.go_to(Target::at(GOAL));
    trip.run(2_000);
    assert_eq!(trip.command.status, Waiting(Cause::Blocked));
    trip.sim.robot.scanner.blind = Some(Sector(-10, 10));
    trip.obstacles.clear();
    trip.arrive(80, GOAL, 50);
}

#[test]
fn a_silent_lidar_stops_it() {
    assert_waits(Cause::LidarSilent, |trip, is_on| trip.sim.robot.scanner.is_silent = is_on);
}

#[test]
fn a_covered_lidar_stops_it() {
    assert_waits(Cause::LidarBlind, |trip, is_on| trip.sim.robot.scanner.is_covered = is_on);
}

#[test]
fn a_lost_place_stops_it() {
    assert_waits(Cause::Lost, |trip, is_on| trip.is_lost = is_on);
}

#[test]
fn it_does_not_start_before_the_lidar_has_turned_once() {
    let mut trip = Trip::round(room(&[], &[]));
    (trip.sim.robot.scanner, trip.period) = (Scanner::RPLIDAR_A1, 10);
    trip.navigator.go_to(Target::at(GOAL));
    trip.until(1, |trip| !trip.sim.is_at_rest());
    assert!(trip.sim.now > 180, "{}", trip.state());
}

#[test]
fn dust_that_fills_its_room_for_points_stops_it() {
    let mut trip = Trip::round(room(&[], &[])).under_way();
    // All of it is behind the robot, so none is in the way.
    let speck = |n| Ray::new(Angle::from_fraction(n, 1_440), if n % 2 == 0 { 245 } else { 320 });
    let dust: Vec<_> = (540..900).map(speck).collect();
    for _ in 0..30 {
        trip.navigator.see(&trip.map, &trip.chassis, trip.sim.odometry(), &dust);
        trip.tick();
    }
    assert_eq!((trip.command.status, trip.sim.is_at_rest()), (Waiting(Cause::Crowded), true));
    trip.arrive(40, GOAL, 50);
}

#[test]
fn a_fast_robot_gets_through_a_lane_between_more_stalks_than_it_can_keep() {
    let chassis = Build::Round.chassis(LIDAR).speed(2_000, 700);
    let mut trip = Trip::new(room(&[], &[]), Build::Round, chassis, START);
    trip.sim.robot.wheels.acceleration = 700;
    let mut rng = fastrand::Rng::with_seed(1);
    for side in [1, -1].repeat(120) {
        let at = Point::new(rng.i32(1_500..6_500), 2_000 + side * rng.i32(450..1_500));
        trip.obstacles.push(Obstacle::disc(at, 13));
    }
    trip.obstacles.push(Obstacle::disc(Point::new(5_000, 2_120), 13));
    trip.go(60, Point::new(7_000, 2_000));
}

/// Trips on which the lidar sees through `areas`, which are first walls and then keep-out zones.
fn trips_among_glass(areas: &[Area], build: Build, start: Place) -> [Trip; 2] {
    [room(areas, &[]), room(&[], areas)].map(|map| {
        let chassis = build.chassis(LIDAR).patience(5_000);
        Trip { map, ..Trip::new(room(&[], areas), build, chassis, start) }
    })
}

#[test]
fn it_goes_round_what_the_map_blocks_and_the_lidar_sees_through() {
    for mut trip in trips_among_glass(&[[3_000, 1_000, 3_100, 4_000]], Build::Round, START) {
        trip.go(40, GOAL);
        assert!(trip.is_marked(Point::new(3_050, 2_000)));
    }
}

#[test]
fn it_does_not_swing_its_nose_or_squeeze_into_such_a_thing() {
    let beside = [[500, 2_200, 3_000, 2_300]];
    for mut trip in trips_among_glass(&beside, Build::LongNose, place(2_000, 2_000, 0)) {
        trip.navigator.go_to(Target::at(Point::new(2_000, 2_000)).facing(Angle::from_degrees(90)));
        trip.finish(40);
    }
    // The robot is 340 mm wide, and with its padding 400.
    let slot = [[3_000, 0, 3_100, 1_850], [3_000, 2_200, 3_100, 4_000]];
    for mut trip in trips_among_glass(&slot, Build::Round, START) {
        trip.navigator.go_to(Target::at(GOAL));
        assert!(matches!(trip.finish(60), Failed(Cause::Blocked | Cause::NoRoute)));
    }
}

#[test]
fn what_the_bumper_found_outlasts_the_rays_that_pass_over_it() {
    let mut trip = Trip::round(room(&[], &[]));
    trip.obstacles.push(Obstacle::disc(Point::new(3_000, 2_000), 50).low());
    trip.navigator.go_to(Target::at(GOAL));
    trip.until(15, |trip| trip.sim.bump().is_some());
    trip.arrive(30, GOAL, 50);

    trip.navigator.go_to(Target::at(START.at));
    let end = trip.watch(30, |trip| {
        assert!(trip.is_marked(Point::new(2_950, 2_000)), "{}", trip.state());
        assert_eq!(trip.sim.bump(), None);
    });
    assert_eq!(end, Arrived);
    trip.navigator.forget();
    assert!(!trip.is_marked(Point::new(2_950, 2_000)));
}

#[test]
fn so_does_a_cliff_with_a_place_and_without_one() {
    for is_lost in [false, true] {
        let hole = room(&[], &[[1_250, 1_950, 1_350, 2_050]]);
        let mut trip = Trip { map: room(&[], &[]), is_lost, ..Trip::round(hole) };
        trip.tick();
        trip.navigator.feel(&trip.chassis, trip.sim.odometry(), Point::new(250, 0));
        trip.run(3_000);
        if is_lost {
            trip.navigator.look_around();
            assert_eq!(trip.run(10_000), LookingAround);
        } else {
            trip.go(30, GOAL);
        }
    }
}

#[test]
fn a_slow_lidar_that_is_mounted_backward_and_gives_one_ray_a_call_will_do() {
    let (behind, aside) = (Lidar::clockwise(-50, 0), Lidar::counter_clockwise(200, 80));
    for (build, lidar) in [(Build::Round, behind), (Build::LongNose, aside)] {
        let chassis = build.chassis(Some(lidar.facing(Angle::from_degrees(180))));
        let mut trip = Trip::new(room(&[], &[]), build, chassis, START);
        trip.sim.robot.scanner = Scanner::RPLIDAR_A1;
        trip.obstacles.push(Obstacle::rectangle(Point::new(2_500, 2_200), 300, 900));
        trip.obstacles.push(Obstacle::disc(Point::new(3_800, 1_600), 13));
        trip.go(30, GOAL);
    }
}

#[test]
fn a_chair_leg_is_never_lost_from_the_live_board() {
    for scanner in [Scanner::LD06, Scanner::RPLIDAR_A1] {
        for leg in [Point::new(2_025, 2_025), Point::new(2_500, 2_400), Point::new(3_210, 1_940)] {
            let mut trip = Trip::round(room(&[], &[]));
            (trip.sim.robot.scanner, trip.period) = (scanner, 10);
            trip.name = format!("{leg:?} in packets of {}", scanner.packet);
            trip.obstacles.push(Obstacle::disc(leg, 12));
            // A sofa, so that the leg is not among the last few things that were hit.
            trip.obstacles.push(Obstacle::rectangle(Point::new(2_500, 700), 2_500, 400));
            trip.until(2, |trip| trip.is_marked(leg));
            trip.navigator.go_to(Target::at(GOAL));
            let end = trip.watch(30, |trip| assert!(trip.is_marked(leg), "{}", trip.state()));
            assert_eq!(end, Arrived);
        }
    }
}

/// Beyond 3 m, the navigator does not tell thin things from others.
#[test]
fn a_far_post_is_not_erased_by_the_rays_that_graze_it() {
    let (mut trip, post) =
        (Trip::round(floor(100, &[[6_000, 0, 6_100, 8_000]], &[])), Point::new(4_350, 2_050));
    (trip.sim.robot.scanner, trip.period) = (Scanner { lost: 0.0, packet: 1, ..Scanner::LD06 }, 10);
    trip.obstacles.push(Obstacle::disc(post, 25));
    trip.until(1, |trip| trip.is_marked(post));
    for _ in 0..500 {
        trip.tick();
        assert!(trip.is_marked(post), "{}", trip.state());
    }
}

#[test]
fn marks_clear_when_a_person_or_a_chair_leaves() {
    for radius in [200, 12] {
        let (mut trip, face) = (Trip::round(room(&[], &[])), Point::new(1_900, 2_000));
        trip.obstacles.push(Obstacle::disc(Point::new(face.x + radius, face.y), radius as u32));
        trip.run(1_000);
        assert!(trip.is_marked(face));
        trip.obstacles.clear();
        trip.run(1_500);
        assert!(!trip.is_marked(face), "a radius of {radius}");
        trip.navigator.go_to(Target::at(GOAL));
        trip.watch(20, |trip| assert!((trip.sim.place().at.y - 2_000).abs() < 60, "a detour"));
    }
}

#[test]
fn a_range_of_0_clears_nothing() {
    let (mut trip, face) = (Trip::round(room(&[], &[])), Point::new(1_500, 2_000));
    trip.obstacles.push(Obstacle::disc(Point::new(1_600, 2_000), 100));
    trip.run(500);
    trip.sim.robot.scanner.blind = Some(Sector(-100, 100));
    trip.run(3_000);
    assert!(trip.is_marked(face));
}

#[test]
fn hits_on_the_robot_itself_are_dropped() {
    for (build, post) in [(Build::Round, 80), (Build::LongNose, 250)] {
        let mut trip = Trip::new(room(&[], &[]), build, build.chassis(LIDAR), START);
        trip.sim.robot.scanner.post = Some((Sector(-15, 15), post));
        trip.run(500);
        assert!(!trip.is_marked(Point::new(1_060 + i32::from(post), 2_000)));
        trip.go(17, GOAL);
    }
}
