//! Bumpers and cliff sensors, and what a blocked robot says.

use pivot_planner::Status::{Arrived, Failed, Waiting};
use pivot_planner::{Angle, Cause, Place, Point, Sensor, Target};

use super::rig::{Area, Build, GOAL, LIDAR, START, Trip, distance, place, room};
use crate::sim::Obstacle;

const DOORWAY: [Area; 2] = [[3_000, 0, 3_100, 1_650], [3_000, 2_350, 3_100, 4_000]];
const FOOT: Obstacle = Obstacle::disc(Point::new(3_050, 2_000), 60).low();

fn before_a_doorway(obstacle: Obstacle) -> Trip {
    let mut trip = Trip { obstacles: vec![obstacle], ..Trip::round(room(&DOORWAY, &[])) };
    trip.navigator.go_to(Target::at(GOAL));
    trip
}

#[test]
fn what_was_bumped_is_tried_again_at_a_creep_when_it_shuts_the_only_way() {
    let mut trip = before_a_doorway(FOOT);
    trip.until(15, |trip| trip.command.status == Waiting(Cause::Blocked) && trip.sim.is_at_rest());
    trip.until(15, |trip| {
        assert!(trip.command.speed <= 100, "{}", trip.state());
        trip.sim.bump().is_some()
    });
    trip.obstacles.clear();
    trip.arrive(60, GOAL, 50);
}

/// Four cliff sensors report at every tick for which they are east of `edge`. It gives their number.
fn feel_for(trip: &mut Trip, edge: i32) -> usize {
    let (place, odometry) = (trip.sim.place(), trip.sim.odometry());
    for wheel in [115, -115] {
        assert!(place.to_outer(Point::new(0, wheel)).x < edge, "it fell: {}", trip.state());
    }
    let sensors = [(150, 50), (150, -50), (90, 140), (90, -140)].map(|(x, y)| Point::new(x, y));
    let over = sensors.into_iter().filter(|&sensor| place.to_outer(sensor).x > edge);
    over.map(|sensor| trip.navigator.feel(&trip.chassis, odometry, sensor)).count()
}

#[test]
fn a_drop_that_is_reported_at_every_tick_is_backed_off_from_and_never_tried_again() {
    for y in [1_750, 1_900, 2_100, 2_250] {
        let hall = room(&[[0, 0, 8_000, 1_400], [0, 2_600, 8_000, 4_000]], &[]);
        let chassis = Build::Round.chassis(LIDAR).speed(250, 400).patience(40_000);
        let mut trip = Trip::new(hall, Build::Round, chassis, place(1_000, y, 0));
        let reports = [(); 2].map(|()| {
            let mut reports = 0;
            trip.navigator.go_to(Target::at(GOAL));
            assert_eq!(
                trip.watch(200, |trip| reports += feel_for(trip, 3_000)),
                Failed(Cause::Blocked)
            );
            assert_eq!(trip.navigator.blockage().map(|it| it.sensor), Some(Sensor::Cliff));
            trip.go(30, START.at);
            reports
        });
        assert!(reports[0] > 0 && reports[1] == 0, "{reports:?}");
    }
}

#[test]
fn a_bumper_that_closes_on_the_dock_does_not_shut_it() {
    let (mut trip, dock) = (Trip::round(room(&[], &[])), Point::new(3_000, 2_000));
    trip.obstacles.push(Obstacle::rectangle(Point::new(3_210, 2_000), 100, 300).low());
    for _ in 0..3 {
        trip.navigator.go_to(Target::dock(dock, Angle::ZERO, 400));
        trip.arrive(15, dock, 20);
        trip.run(2_000);
        assert!(trip.sim.bump().is_some());
        trip.go(20, START.at);
    }
}

#[test]
fn what_its_sensors_report_as_it_is_carried_leaves_no_phantom() {
    let mut trip = Trip::round(room(&[], &[]));
    let nose = Point::new(170, 0);
    trip.run(500);
    // It is lifted, and its place is wrong for a moment and then lost.
    trip.navigator.feel(&trip.chassis, trip.sim.odometry(), nose);
    trip.run(200);
    trip.is_lost = true;
    trip.run(5_000);
    trip.navigator.bump(&trip.chassis, trip.sim.odometry(), Point::new(0, 170));
    let put_down = place(3_000, 1_000, 90);
    trip.sim.carry_to(put_down);
    trip.is_lost = false;
    trip.go(20, GOAL);
    for point in [nose, Point::new(0, 170)] {
        assert!(
            !trip.is_marked(START.to_outer(point)) && !trip.is_marked(put_down.to_outer(point))
        );
    }
}

#[test]
fn what_it_bumps_while_it_looks_around_is_put_where_it_is() {
    let mut trip = Trip::round(room(&[], &[]));
    trip.run(500);
    trip.is_lost = true;
    trip.tick();
    trip.sim.carry_to(place(4_000, 1_000, 90));
    trip.obstacles.push(Obstacle::disc(Point::new(4_000, 1_650), 50).low());
    trip.navigator.look_around();
    trip.until(10, |trip| trip.sim.bump().is_some());
    let by_its_wheels =
        START.carried(Place::ORIGIN, trip.sim.odometry()).to_outer(Point::new(170, 0));
    trip.run(1_000);
    trip.is_lost = false;
    assert_eq!(trip.finish(5), Arrived);
    assert!(trip.is_marked(Point::new(4_000, 1_600)) && !trip.is_marked(by_its_wheels));
}

#[test]
fn a_blocked_robot_says_where_the_obstacle_is_and_what_found_it() {
    let door = Obstacle::rectangle(Point::new(3_050, 2_000), 40, 700);
    for (obstacle, sensor) in [(door, Sensor::Lidar), (FOOT, Sensor::Bumper)] {
        let mut trip = before_a_doorway(obstacle);
        trip.chassis = Build::Round.chassis(LIDAR).patience(5_000).build();
        trip.run(2_000);
        assert_eq!(trip.navigator.blockage(), None);
        assert_eq!(trip.finish(30), Failed(Cause::Blocked));
        let blockage = trip.navigator.blockage().unwrap();
        assert!(
            blockage.sensor == sensor && distance(blockage.at, FOOT.at) < 200.0,
            "{blockage:?}"
        );
    }
}

#[test]
fn a_robot_that_stands_for_seconds_does_not_say_that_it_drives() {
    for reverse in [0, 3_000] {
        let chassis = Build::Round.chassis(LIDAR).reverse(reverse).patience(5_000);
        let mut trip = Trip::new(room(&[], &[]), Build::Round, chassis, START);
        trip.navigator.follow(&[START.at, GOAL]);
        let mut stood = 0;
        trip.watch(60, |trip| {
            // Its sensors are stuck, ahead and behind.
            for x in [170, -170] {
                trip.navigator.feel(&trip.chassis, trip.sim.odometry(), Point::new(x, 0));
            }
            let is_lie = !matches!(trip.command.status, Waiting(_)) && trip.sim.is_at_rest();
            stood = if is_lie { stood + trip.period } else { 0 };
            assert!(stood <= 1_300, "{}", trip.state());
        });
    }
}

#[test]
fn woken_at_a_drop_that_is_reported_only_as_a_sensor_goes_over_it_does_not_fall() {
    let mut trip = Trip { is_lost: true, ..Trip::round(room(&[], &[])) };
    let (edge, sensor, mut was_over) = (START.at.x + 140, Point::new(150, 0), false);
    trip.navigator.go_to(Target::at(GOAL));
    for tick in 0..100 {
        let is_over = trip.sim.place().to_outer(sensor).x > edge;
        if is_over && !was_over {
            trip.navigator.feel(&trip.chassis, trip.sim.odometry(), sensor);
        }
        (was_over, trip.is_lost) = (is_over, tick < 20);
        trip.tick();
        assert!(trip.sim.place().at.x < edge, "{}", trip.state());
    }
}
