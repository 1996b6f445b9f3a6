//! A lidar that is partly covered, sees what is not there, or misses what is.

use pivot_planner::Status::{Arrived, Failed, Waiting};
use pivot_planner::{Cause, Lidar, Map, Point, Target};

use super::rig::{Build, GOAL, LIDAR, START, Trip, distance, floor, place, room};
use crate::sim::{Obstacle, Scanner, Sector};

#[test]
fn it_drives_into_no_sector_that_it_cannot_see() {
    let cloths: [fn(&mut Scanner); 4] = [
        |scanner| scanner.blind = Some(Sector(-45, 45)),
        |scanner| scanner.blind = Some(Sector(-2, 60)),
        |scanner| scanner.blind = Some(Sector(-170, 170)),
        |scanner| scanner.cut = Some(Sector(-140, 140)),
    ];
    for (cloth, is_under_way) in cloths.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let chassis = Build::Round.chassis(LIDAR).patience(10_000);
        let mut trip = Trip::new(room(&[], &[]), Build::Round, chassis, place(2_500, 2_000, 0));
        trip.run(500);
        if is_under_way {
            trip = trip.under_way();
        }
        cloth(&mut trip.sim.robot.scanner);
        trip.run(500);
        trip.obstacles.push(Obstacle::disc(Point::new(3_600, 2_100), 100));
        trip.navigator.go_to(Target::at(GOAL));
        let end = trip.finish(30);
        assert!(matches!(end, Failed(Cause::LidarBlind | Cause::LidarSilent)), "{}", trip.state());

        // A new order does not make it forget the cloth, and it goes on once that is off.
        trip.navigator.go_to(Target::at(GOAL));
        trip.run(9_000);
        assert!(trip.sim.place().at.x < 3_000, "{}", trip.state());
        trip.sim.robot.scanner = Scanner::LD06;
        trip.arrive(30, GOAL, 50);
    }
}

#[test]
fn a_black_wall_ahead_is_no_cloth() {
    // The true floor has no walls to the east within the lidar's range.
    let map = room(&[[5_500, 0, 8_000, 4_000]], &[]);
    let mut trip = Trip { map, ..Trip::round(room(&[], &[])) };
    trip.sim.robot.scanner.farthest = 2_500;
    trip.go(40, GOAL);
}

#[test]
fn two_sectors_whose_bearings_step_back_are_no_whole_turn() {
    let mut trip = Trip::round(room(&[], &[]));
    trip.sim.robot.scanner = Scanner { cut: Some(Sector(20, -20)), parallax: 2.0, ..Scanner::LD06 };
    trip.navigator.go_to(Target::at(GOAL));
    assert_eq!((trip.run(3_000), trip.sim.place()), (Waiting(Cause::LidarSilent), START));
}

#[test]
fn with_no_sight_behind_it_backs_up_along_its_trail_and_not_over_floor_that_it_has_never_seen() {
    let alley = room(
        &[[3_000, 0, 7_000, 1_700], [3_000, 2_300, 7_000, 4_000], [6_500, 0, 7_000, 4_000]],
        &[],
    );
    let (build, end) = (Build::LongNose, place(5_800, 2_000, 0));
    let half_blind = |start| {
        let mut trip =
            Trip::new(alley, build, build.chassis(LIDAR).reverse(5_000).patience(10_000), start);
        trip.sim.robot.scanner.cut = Some(Sector(120, 240));
        trip
    };
    let mut trip = half_blind(START);
    trip.go(40, end.at);
    trip.go(60, START.at);

    let mut trip = half_blind(end);
    trip.obstacles.push(Obstacle::disc(Point::new(4_500, 2_000), 50));
    trip.run(1_000);
    trip.navigator.go_to(Target::at(START.at));
    assert_eq!(trip.finish(60), Failed(Cause::Blocked));
}

#[test]
fn dust_does_not_slow_it_and_hides_no_chair_leg() {
    let passage = [[2_500, 0, 3_500, 1_700], [2_500, 2_300, 3_500, 4_000]];
    let [clean, far, near] = [(0.0, 0.0), (0.005, 8_000.0), (0.005, 600.0)].map(|dust| {
        let mut trip = Trip::round(room(&passage, &[]));
        trip.sim.robot.scanner.dust = dust;
        for (x, y) in [(1_900, 2_050), (4_300, 1_950)] {
            trip.obstacles.push(Obstacle::disc(Point::new(x, y), 5));
        }
        for _ in 0..3 {
            trip.go(40, GOAL);
            trip.go(40, START.at);
        }
        trip.sim.now
    });
    assert!(far.max(near) < clean * 11 / 10, "{far} and {near} ms, for {clean} without dust");
}

#[test]
fn a_post_of_its_own_just_inside_the_rim_does_not_hold_it() {
    // The rim is 110 mm ahead of the lidar, and the noise is up to 15 mm.
    for (sector, range) in [(Sector(-4, 4), 106), (Sector(25, 35), 110), (Sector(-12, -6), 108)] {
        let mut trip = Trip::round(room(&[], &[]));
        trip.sim.robot.scanner.post = Some((sector, range));
        trip.go(20, GOAL);
    }
}

#[test]
fn but_a_leg_just_outside_the_rim_is_not_its_own() {
    let mut trip = Trip::round(room(&[], &[]));
    trip.obstacles.push(Obstacle::disc(Point::new(1_195, 2_000), 15));
    trip.run(5_000);
    trip.go(30, GOAL);
}

#[test]
fn it_remembers_a_shut_door_that_its_rays_graze_and_takes_the_other() {
    let wall =
        [[0, 3_000, 1_500, 3_200], [2_400, 3_000, 13_500, 3_200], [14_400, 3_000, 16_000, 3_200]];
    for depth in [3_050, 3_090, 3_160] {
        let (map, goal) = (floor(100, &wall, &[]), Point::new(3_000, 4_500));
        let mut trip =
            Trip::new(map, Build::Round, Build::Round.chassis(LIDAR), place(3_000, 1_500, 180));
        trip.obstacles.push(Obstacle::rectangle(Point::new(1_950, depth + 20), 900, 40));
        trip.go(110, goal);
    }
}

#[test]
fn it_goes_on_when_a_person_leaves_a_gate_with_nothing_in_range_behind() {
    let fence = [[2_500, 0, 2_600, 3_600], [2_500, 4_400, 2_600, 8_000]];
    let (map, lidar): (Map<80, 160>, _) =
        (floor(100, &fence, &[]), Lidar::clockwise(60, 0).range(3_000));
    let mut trip =
        Trip::new(map, Build::Round, Build::Round.chassis(Some(lidar)), place(1_000, 4_000, 0));
    trip.obstacles.push(Obstacle::disc(Point::new(2_550, 4_000), 200));
    let goal = Point::new(4_500, 4_000);
    trip.navigator.go_to(Target::at(goal));
    trip.run(30_000);
    assert!(trip.sim.place().at.x < 2_300, "it has forgotten someone who is still there");
    trip.obstacles.clear();
    assert_eq!(trip.finish(25), Arrived);
    assert!(distance(trip.sim.place().at, goal) <= 50.0);
}

#[test]
fn it_can_stop_for_what_comes_over_its_horizon_between_two_turns_of_the_lidar() {
    let lidar = Some(Lidar::clockwise(0, 0).range(2_000));
    for x in (9_000..9_400).step_by(25) {
        let chassis = Build::Round.chassis(lidar).speed(3_000, 2_000).padding(10).patience(1_000);
        let mut trip =
            Trip::new(floor(100, &[], &[]), Build::Round, chassis, place(1_000, 4_000, 0));
        trip.sim.robot.scanner =
            Scanner { turns_per_second: 5.0, farthest: 1_830, ..Scanner::LD06 };
        trip.sim.robot.wheels.acceleration = 2_000;
        trip.obstacles.push(Obstacle::rectangle(Point::new(x, 4_000), 100, 8_000));
        trip.navigator.follow(&[Point::new(1_000, 4_000), Point::new(15_000, 4_000)]);
        assert_eq!(trip.finish(60), Failed(Cause::Blocked));
    }
}

#[test]
fn a_robot_that_is_wedged_between_cells_leaves_by_the_room_that_its_lidar_sees() {
    let map = floor(100, &[[1_500, 1_700, 1_800, 2_200], [2_200, 1_900, 2_500, 2_100]], &[]);
    for (x, degrees) in [(2_002, 81), (1_998, 100), (2_000, 60)] {
        let chassis = Build::Round.chassis(LIDAR);
        let mut trip = Trip::new(map, Build::Round, chassis, place(x, 2_020, degrees));
        (trip.sim.robot.scanner.wall_depth, trip.sim.robot.touch_depth) = (70.0, 70.0);
        trip.go(40, Point::new(4_000, 5_000));
    }
}

#[test]
fn it_slows_beside_someone_who_walks_and_not_beside_someone_who_stands() {
    for (step, slowest) in [(30, 0.0..260.0), (0, 500.0..700.0)] {
        let mut trip = Trip::new(
            room(&[], &[]),
            Build::LongNose,
            Build::LongNose.chassis(LIDAR).speed(600, 600),
            START,
        );
        trip.sim.robot.wheels.acceleration = 600;
        trip.navigator.go_to(Target::at(Point::new(7_000, 2_000)));
        trip.until(10, |trip| trip.sim.velocity().0 > 590.0);
        trip.obstacles.push(Obstacle::disc(Point::new(trip.sim.place().at.x + 300, 2_600), 150));
        let mut least = f64::MAX;
        for _ in 0..40 {
            trip.obstacles[0].at.x += step;
            trip.tick();
            least = least.min(trip.sim.velocity().0);
        }
        assert!(slowest.contains(&least), "{least} mm/s beside steps of {step} mm");
    }
}

#[test]
fn a_slow_robot_that_ticks_often_still_searches_again_after_many_searches() {
    let mut trip =
        Trip::new(room(&[], &[]), Build::Round, Build::Round.chassis(LIDAR).speed(60, 400), START);
    trip.period = 5;
    trip.navigator.go_to(Target::at(GOAL));
    // A wall with one gap, which keeps changing sides.
    for gap in [3_500, 500].repeat(6) {
        trip.obstacles =
            vec![Obstacle::rectangle(Point::new(4_000, 2_000 + (2_000 - gap) / 3), 100, 3_000)];
        trip.until(20, |trip| trip.navigator.route().iter().any(|it| (it.y - gap).abs() < 500));
    }
}
