//! A place that does not follow the wheels, and one that leaps.

use pivot_planner::Status::{Arrived, Failed, Manoeuvring, Waiting};
use pivot_planner::{Angle, Cause, CoverStatus, Lidar, Locator, Place, Point, Target};

use super::rig::{Build, Floor, GOAL, LIDAR, START, Trip, floor, place, room};
use crate::sim::Obstacle;

fn located(start: Place) -> Trip {
    located_on(room(&[[0, 3_200, 1_900, 4_000], [6_300, 0, 7_000, 600]], &[]), start)
}

/// A robot that takes its place from a locator, which has been told the `start`.
fn located_on(map: Floor, start: Place) -> Trip {
    let mut trip = Trip::new(map, Build::Round, Build::Round.chassis(LIDAR), start);
    trip.locator.insert(Locator::new()).start_at(start, Place::ORIGIN);
    (trip.thoughts, trip.sim.robot.scanner.wall_depth) =
        (100, f64::from(map.scale().cell_size()) / 2.0);
    trip
}

#[test]
fn a_robot_that_is_held_tries_once_to_back_off_and_has_then_stalled() {
    for mut trip in [Trip::round(room(&[], &[])).under_way(), located(START).under_way()] {
        trip.sim.robot.wheels.is_slipping = true;
        let mut has_backed_off = false;
        let end = trip.watch(15, |trip| {
            has_backed_off |= trip.command.status == Manoeuvring && trip.command.speed < 0;
        });
        assert_eq!((end, has_backed_off), (Failed(Cause::Stalled), true));
        trip.sim.robot.wheels.is_slipping = false;
        trip.go(30, GOAL);
    }
}

#[test]
fn so_has_one_that_is_held_while_it_turns() {
    let mut trip = Trip::round(room(&[], &[]));
    trip.sim.robot.wheels.is_slipping = true;
    trip.navigator.go_to(Target::at(START.at).facing(Angle::from_degrees(90)));
    assert_eq!(trip.finish(15), Failed(Cause::Stalled));
}

#[test]
fn three_seconds_of_slip_are_ordinary() {
    let mut trip = located(START).under_way();
    for _ in 0..3 {
        trip.sim.robot.wheels.is_slipping = true;
        trip.run(3_000);
        trip.sim.robot.wheels.is_slipping = false;
        trip.run(3_000);
    }
    assert_eq!(trip.finish(20), Arrived);
}

#[test]
fn a_lidar_that_faces_the_other_way_is_named_before_anything_is_touched() {
    for degrees in [0, 100, 180, -60] {
        let mut trip = located(place(2_500, 1_000, degrees));
        trip.sim.robot.scanner.mounted_as = LIDAR.map(|it| it.facing(Angle::from_degrees(180)));
        trip.locator = Some(Locator::new());
        trip.navigator.go_to(Target::at(GOAL));
        assert_eq!(trip.finish(20), Failed(Cause::LidarBackward), "from {degrees} degrees");
        trip.run(2_000);
    }
}

#[test]
fn so_is_one_that_turns_the_other_way_in_a_room_whose_mirror_image_fits() {
    for y in [800, 3_300] {
        let mut trip =
            Trip { locator: located(START).locator, thoughts: 100, ..Trip::round(room(&[], &[])) };
        trip.sim.robot.scanner.mounted_as = Some(Lidar::counter_clockwise(60, 0));
        trip.navigator.go_to(Target::at(Point::new(2_500, y)));
        assert_eq!(trip.finish(20), Failed(Cause::LidarMirrored));
        trip.run(2_000);
    }
}

/// Ticks for so many `milliseconds`, or to the order's end, with a fix that is off to the north.
fn run_off_by(trip: &mut Trip, north: i32, milliseconds: u32) {
    for _ in 0..milliseconds / trip.period {
        let Place { at, angle } = trip.sim.place();
        let fix = Place::new(Point::new(at.x, at.y + north), angle);
        let status = trip.tick_with(trip.sim.now, trip.sim.odometry(), Some(fix));
        if status.is_over() && trip.cover.status().is_over() {
            return;
        }
    }
}

fn mower() -> Trip {
    let chassis = Build::Round.chassis(None).patience(5_000);
    Trip::new(room(&[], &[[0, 0, 8_000, 1_700]]), Build::Round, chassis, START)
}

#[test]
fn it_waits_for_a_false_fix_to_come_back() {
    let mut trip = mower().under_way();
    run_off_by(&mut trip, 500, 3_000);
    assert_eq!((trip.command.status, trip.sim.is_at_rest()), (Waiting(Cause::PlaceJumped), true));
    trip.arrive(20, GOAL, 50);
}

#[test]
fn only_an_order_after_the_failure_accepts_a_fix_that_has_leapt() {
    let mut trip = mower().under_way();
    run_off_by(&mut trip, 500, 1_000);
    let target = Target::at(Point::new(3_000, 3_000));
    trip.navigator.go_to(target);
    // Nor does a spell without a place make it true.
    trip.tick_with(trip.sim.now, trip.sim.odometry(), None);
    run_off_by(&mut trip, 500, 10_000);
    assert_eq!(trip.command.status, Failed(Cause::PlaceJumped));

    let stood = trip.sim.place();
    trip.cover.start(&trip.map, 300, None).unwrap();
    run_off_by(&mut trip, 500, 30_000);
    assert_eq!(
        (trip.cover.status(), trip.sim.place()),
        (CoverStatus::Failed(Cause::PlaceJumped), stood)
    );

    trip.navigator.go_to(target);
    run_off_by(&mut trip, 500, 20_000);
    assert_eq!(trip.command.status, Arrived);
}

#[test]
fn a_correction_and_a_place_after_a_spell_without_one_are_no_false_fix() {
    let mut trip = Trip::round(room(&[], &[])).under_way();
    trip.chassis = Build::Round.chassis(LIDAR).patience(0).build();
    for _ in 0..3 {
        let Place { at, angle } = trip.sim.place();
        trip.sim.carry_to(place(at.x - 106, at.y + 106, angle.degrees() + 7));
        assert!(!matches!(trip.run(1_500), Waiting(_) | Failed(_)), "{}", trip.state());
    }
    trip.tick_with(trip.sim.now, trip.sim.odometry(), None);
    trip.sim.carry_to(place(6_000, 1_000, 90));
    trip.arrive(20, GOAL, 50);
}

#[test]
fn nor_is_a_place_that_the_locator_is_told() {
    let mut trip = located(START);
    trip.run(1_000);
    let dock = place(6_000, 2_500, 180);
    trip.sim.carry_to(dock);
    trip.locator.as_mut().unwrap().start_at(dock, trip.sim.odometry());
    trip.go(10, GOAL);
}

#[test]
fn docked_again_before_a_box_that_the_map_lacks_it_is_where_it_was() {
    for (gap, pushed) in [10, 40, 100].into_iter().flat_map(|gap| [25, 40, 100].map(|it| (gap, it)))
    {
        // The east wall is in the middle of its cells, at 15,950.
        let (start, dock) = (place(13_500, 2_000, 0), Point::new(15_680 - gap, 2_000));
        let mut trip = located_on(floor(100, &[], &[]), start);
        trip.obstacles.push(Obstacle::rectangle(Point::new(15_900, 2_000), 100, 300));
        for _ in 0..2 {
            trip.navigator.go_to(Target::dock(dock, Angle::ZERO, 400));
            trip.arrive(60, dock, 12);
            let Place { at, angle } = trip.sim.place();
            trip.sim.carry_to(Place::new(Point::new(at.x - pushed, at.y), angle));
            trip.run(2_000);
        }
    }
}

#[test]
fn walls_at_the_faces_of_their_cells_hold_the_place_from_both_sides() {
    // The locator expects each wall half a cell deeper, so it begins by leaning on two of them.
    let room = floor(100, &[[4_000, 0, 16_000, 8_000], [0, 3_000, 4_000, 8_000]], &[]);
    let mut trip = located_on(room, place(1_000, 1_000, 0));
    trip.sim.robot.scanner.wall_depth = 0.0;
    trip.locator.as_mut().unwrap().start_at(place(950, 950, 0), Place::ORIGIN);
    for (x, y) in [(3_300, 700), (3_300, 2_300), (700, 2_300), (2_000, 1_500)] {
        trip.navigator.go_to(Target::at(Point::new(x, y)).within(10));
        trip.arrive(60, Point::new(x, y), 35);
    }
}
