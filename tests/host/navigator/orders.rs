//! The orders, with the default chassis.

use pivot_planner::Status::{Arrived, Failed, Halted, Idle, LookingAround};
use pivot_planner::{Angle, Cause, Point, Target};

use super::rig::{Build, GOAL, LIDAR, START, Trip, distance, place, room};
use crate::sim::Obstacle;

#[test]
fn it_arrives_near_a_target_that_has_only_the_paddings_room() {
    for degrees in [0, 60, 90, 150] {
        let mut trip = Trip::new(
            room(&[], &[]),
            Build::Round,
            Build::Round.chassis(LIDAR),
            place(7_000, 1_000, degrees),
        );
        trip.go(30, Point::new(7_950 - 170 - 30, 1_000 + 10 * degrees));
    }
}

#[test]
fn the_default_chassis_takes_each_robot_through_two_doors_and_back() {
    let walls = [
        [2_500, 0, 2_600, 2_600],
        [2_500, 3_400, 2_600, 4_000],
        [4_000, 0, 4_100, 600],
        [4_000, 1_400, 4_100, 4_000],
    ];
    for (build, lidar) in Build::ALL.into_iter().flat_map(|it| [(it, LIDAR), (it, None)]) {
        let mut trip = Trip::new(room(&walls, &[]), build, build.chassis(lidar), START);
        trip.name += &format!(" with {lidar:?}");
        // The way is about 7 m, or 23 s at the top speed.
        trip.go(35, GOAL);
        trip.go(40, START.at);
        assert!(trip.sim.least_clearance() > 30.0, "{}", trip.state());
    }
}

#[test]
fn it_arrives_at_a_heading() {
    for (build, degrees) in Build::ALL.into_iter().zip([180, 90, -135, 10]) {
        let (goal, angle) = (Point::new(2_500, 2_300), Angle::from_degrees(degrees));
        let mut trip = Trip::new(room(&[], &[]), build, build.chassis(LIDAR), START);
        trip.navigator.go_to(Target::at(goal).facing(angle));
        trip.arrive(15, goal, 50);
        assert!((trip.sim.place().angle - angle).milliradians().abs() <= 52, "{}", trip.state());
    }
}

#[test]
fn it_stops_as_near_as_it_is_told() {
    for within in [10, 500] {
        let mut trip = Trip::round(room(&[], &[]));
        trip.navigator.go_to(Target::at(GOAL).within(within));
        trip.arrive(20, GOAL, within);
        assert_eq!(distance(trip.sim.place().at, GOAL) > 100.0, within == 500);
    }
}

#[test]
fn a_halt_keeps_the_order_and_uses_no_patience() {
    let chassis = Build::Round.chassis(LIDAR).patience(1_000);
    let mut trip = Trip::new(room(&[], &[]), Build::Round, chassis, START).under_way();
    trip.navigator.halt();
    assert_eq!((trip.run(1_000), trip.sim.is_at_rest()), (Halted, true));
    let stopped = trip.sim.place();
    assert_eq!((trip.run(35_000), trip.sim.place()), (Halted, stopped));
    trip.navigator.resume();
    trip.arrive(20, GOAL, 50);

    let stopped = trip.sim.place();
    trip.navigator.halt();
    trip.navigator.go_to(Target::at(START.at));
    assert_eq!((trip.run(1_000), trip.sim.place()), (Halted, stopped));
    trip.navigator.resume();
    trip.arrive(20, START.at, 50);
}

#[test]
fn cancel_brakes_and_drops_the_order() {
    let mut trip = Trip::round(room(&[], &[])).under_way();
    assert_eq!(trip.navigator.route().last(), Some(&GOAL));
    trip.navigator.cancel();
    assert_eq!((trip.run(1_000), trip.sim.is_at_rest()), (Idle, true));
    trip.navigator.resume();
    assert_eq!((trip.run(1_000), trip.sim.is_at_rest()), (Idle, true));
    assert_eq!(trip.navigator.route(), []);
}

#[test]
fn a_new_order_does_not_stop_the_robot() {
    let (mut trip, goal) = (Trip::round(room(&[], &[])).under_way(), Point::new(7_000, 3_000));
    trip.navigator.go_to(Target::at(goal));
    trip.until(25, |trip| {
        assert!(trip.sim.velocity().0 > 240.0, "{}", trip.state());
        distance(trip.sim.place().at, goal) < 500.0
    });
    trip.arrive(5, goal, 50);
}

#[test]
fn a_clock_that_wraps_changes_nothing() {
    let commands = |start| {
        let (mut trip, mut commands) = (Trip::round(room(&[], &[])), Vec::new());
        trip.sim.now = start;
        trip.obstacles.push(Obstacle::disc(Point::new(3_000, 2_000), 200));
        trip.navigator.go_to(Target::at(GOAL));
        assert_eq!(trip.watch(20, |trip| commands.push(trip.command)), Arrived);
        commands
    };
    assert!(commands(u32::MAX - 5_020) == commands(0));
    assert!(commands(i32::MAX as u32 - 5_020) == commands(0));
}

#[test]
fn a_lost_robot_looks_around_untouched_until_it_has_a_place() {
    for build in Build::ALL {
        let (map, start) = (room(&[[2_500, 0, 2_600, 4_000]], &[]), place(1_500, 3_300, 20));
        let mut trip = Trip { is_lost: true, ..Trip::new(map, build, build.chassis(LIDAR), start) };
        trip.obstacles.push(Obstacle::disc(Point::new(800, 2_500), 150));
        trip.navigator.look_around();
        // It must get somewhere, so only whole half metres count.
        let (mut last, mut hops) = (start.at, 0);
        trip.until(40, |trip| {
            if distance(trip.sim.place().at, last) > 500.0 {
                (last, hops) = (trip.sim.place().at, hops + 1);
            }
            hops == 5
        });
        assert_eq!(trip.tick(), LookingAround);
        trip.is_lost = false;
        assert_eq!((trip.finish(2), trip.sim.is_at_rest()), (Arrived, true));
    }
}

#[test]
fn looking_around_ends_with_its_patience_and_is_refused_among_keep_out_zones() {
    let chassis = Build::Round.chassis(LIDAR).patience(5_000);
    let mut trip =
        Trip { is_lost: true, ..Trip::new(room(&[], &[]), Build::Round, chassis, START) };
    trip.navigator.look_around();
    assert_eq!(trip.finish(6), Failed(Cause::Lost));

    let mut trip = Trip { is_lost: true, ..Trip::round(room(&[], &[[7_000, 0, 8_000, 500]])) };
    trip.navigator.look_around();
    assert_eq!((trip.tick(), trip.sim.is_at_rest()), (Failed(Cause::KeepOutZones), true));
}

#[test]
fn a_place_that_jumps_while_the_robot_stops_does_not_end_the_order() {
    let mut trip = Trip::round(room(&[], &[]));
    trip.navigator.go_to(Target::at(GOAL));
    // It has begun to stop when it is there and its wheels are told to rest.
    trip.until(40, |trip| {
        distance(trip.sim.place().at, GOAL) < 50.0 && trip.sim.velocity().0 < 40.0
    });
    trip.sim.carry_to(place(GOAL.x - 65, GOAL.y, 0));
    trip.arrive(20, GOAL, 50);
}
