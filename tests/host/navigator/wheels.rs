//! What the wheels are told, and how far they reverse.

use pivot_planner::Status::{Arrived, Failed, Waiting};
use pivot_planner::{Angle, Cause, ChassisBuilder, Command, Point, Status, Target};

use super::rig::{Build, GOAL, LIDAR, START, TRACK, Trip, place, room};
use crate::sim::Obstacle;

#[test]
fn each_wheel_is_told_0_or_a_speed_from_its_least_to_its_most() {
    for (least, most) in [(0, 250), (30, 400), (120, 300)] {
        for period in [1, 5, 100] {
            let chassis = Build::Round.chassis(LIDAR).wheel_speeds(least, most).lag(30);
            let mut trip =
                Trip::new(room(&[], &[]), Build::Round, chassis, place(1_000, 2_000, 150));
            let wheels = &mut trip.sim.robot.wheels;
            (wheels.least, wheels.most, wheels.lag, trip.period) = (least, most, 30, period);
            trip.name = format!("from {least} to {most}, every {period} ms");
            trip.obstacles.push(Obstacle::disc(Point::new(1_900, 2_000), 150));
            let goal = Point::new(2_800, 2_000);
            trip.navigator.go_to(Target::at(goal).facing(Angle::from_degrees(90)));
            trip.watch(30, |trip| {
                let Command { left, right, speed, spin, .. } = trip.command;
                let can = |wheel: i32| wheel == 0 || (least..=most).contains(&wheel.unsigned_abs());
                assert!(can(left) && can(right) && speed.abs() <= 300, "{}", trip.state());
                assert!((left + right - 2 * speed).abs() <= 2, "{}", trip.state());
                assert!(
                    (right - left - spin * TRACK as i32 / 1_000).abs() <= 2,
                    "{}",
                    trip.state()
                );
            });
            trip.arrive(1, goal, 50);
        }
    }
}

#[test]
fn rounding_a_slow_wheel_keeps_to_the_top_speed_and_spin() {
    for (top_speed, top_spin, least) in [(120, 3_000, 60), (300, 500, 57), (300, 800, 92)] {
        for heading in [40, 90, 150, 270] {
            let chassis = Build::Round.chassis(LIDAR).speed(top_speed, 400).spin(top_spin, 3_000);
            let chassis = chassis.wheel_speeds(least, 900);
            let start = place(1_000, 2_000, heading);
            let mut trip = Trip::new(room(&[], &[]), Build::Round, chassis, start);
            (trip.sim.robot.wheels.least, trip.sim.robot.wheels.most) = (least, 900);
            trip.obstacles.push(Obstacle::disc(Point::new(1_900, 2_000), 150));
            let goal = Point::new(2_800, 2_000);
            trip.navigator.go_to(Target::at(goal));
            trip.watch(60, |trip| {
                let Command { speed, spin, .. } = trip.command;
                assert!(speed.unsigned_abs() <= top_speed, "{}", trip.state());
                assert!(spin.unsigned_abs() <= top_spin, "{}", trip.state());
            });
            trip.arrive(1, goal, 50);
        }
    }
}

/// Calls a robot back from `depth` into a dead end that is too narrow to turn in. It returns how
/// that ends, and how far the robot has backed up.
fn leave_an_alley(chassis: ChassisBuilder, depth: i32) -> (Status, i32) {
    let map = room(&[[3_000, 0, 8_000, 1_750], [3_000, 2_250, 8_000, 4_000]], &[]);
    let start = place(3_000 + depth, 2_000, 0);
    let mut trip = Trip::new(map, Build::LongNose, chassis.patience(3_000), start);
    trip.sim.robot.wheels.drift = 0.0;
    trip.navigator.go_to(Target::at(START.at));
    let mut backed = 0;
    let end = trip.watch(60, |trip| {
        backed = backed.max(start.at.x - trip.sim.place().at.x);
        assert_ne!(trip.command.status, Status::Waiting(Cause::Crowded), "bare walls are no crowd");
    });
    (end, backed)
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn it_backs_out_of_an_alley_and_no_farther_than_it_may() {
    let chassis = Build::LongNose.chassis(LIDAR);
    assert_eq!(leave_an_alley(chassis, 2_000).0, Arrived);
    for (chassis, most) in [(chassis, 3_000), (chassis.reverse(500), 500), (chassis.reverse(0), 0)]
    {
        let (end, backed) = leave_an_alley(chassis, 4_000);
        assert_eq!(end, Failed(Cause::Blocked));
        assert!((most - 100..=most).contains(&backed), "{backed} mm of {most}");
    }
}

#[test]
fn it_reverses_only_until_it_has_room_to_turn() {
    let map = room(&[[6_000, 0, 8_000, 1_750], [6_000, 2_250, 8_000, 4_000]], &[]);
    let build = Build::LongNose;
    let mut trip = Trip::new(map, build, build.chassis(LIDAR), place(6_500, 2_000, 0));
    trip.navigator.go_to(Target::at(START.at));
    let end = trip.watch(40, |trip| {
        assert!(trip.command.speed >= 0 || trip.sim.place().at.x > 5_300, "{}", trip.state());
    });
    assert_eq!(end, Arrived);
}

#[test]
fn a_robot_that_may_not_reverse_does_not_even_after_a_bump() {
    let chassis = Build::Round.chassis(LIDAR).reverse(0).patience(5_000);
    let mut trip = Trip::new(room(&[], &[]), Build::Round, chassis, START);
    trip.obstacles.push(Obstacle::disc(Point::new(2_000, 2_000), 50).low());
    trip.navigator.go_to(Target::at(GOAL));
    let mut has_bumped = false;
    trip.watch(60, |trip| {
        has_bumped |= trip.sim.bump().is_some();
        assert!(trip.command.speed >= 0, "{}", trip.state());
    });
    assert!(has_bumped);
}

#[test]
fn ticks_that_come_too_late_stop_it() {
    let mut trip = Trip::round(room(&[], &[])).under_way();
    trip.period = 101;
    assert_eq!((trip.run(1_200), trip.sim.is_at_rest()), (Waiting(Cause::LateTick), true));
    trip.period = 100;
    trip.arrive(20, GOAL, 50);
}
