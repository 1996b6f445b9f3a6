//! Every order ends, and says why.

use pivot_planner::Status::{Arrived, Failed, Waiting};
use pivot_planner::{
    Angle, Board, Cause, Locator, Map, Navigator, Place, Point, Ray, Scale, Target,
};

use super::rig::{Area, Build, Floor, GOAL, LIDAR, START, Trip, floor, place, room};
use crate::closed_loop::Loop;
use crate::sim::{Obstacle, Robot};

const DOORWAY: [Area; 2] = [[3_000, 0, 3_100, 1_600], [3_000, 2_400, 3_100, 4_000]];

const fn door(y: i32) -> Obstacle {
    Obstacle::rectangle(Point::new(3_050, y), 40, 800)
}

fn at_a_shut_door() -> Trip {
    let mut trip = Trip { obstacles: vec![door(2_000)], ..Trip::round(room(&DOORWAY, &[])) };
    trip.navigator.go_to(Target::at(GOAL));
    trip.until(15, |trip| trip.command.status == Waiting(Cause::Blocked));
    trip
}

#[test]
fn it_waits_90_s_at_a_shut_door() {
    let mut trip = at_a_shut_door();
    let since = trip.sim.now;
    assert_eq!(trip.finish(120), Failed(Cause::Blocked));
    assert!((88_000..95_000).contains(&(trip.sim.now - since)), "{}", trip.state());
}

#[test]
fn it_goes_through_when_the_door_opens() {
    let mut trip = at_a_shut_door();
    trip.run(30_000);
    trip.obstacles.clear();
    trip.arrive(12, GOAL, 50);
}

#[test]
fn it_does_not_go_to_and_fro_for_ever_between_two_shut_ways() {
    // From neither door can it see the other.
    let walls = [
        [3_000, 0, 3_100, 600],
        [3_000, 1_400, 3_100, 2_600],
        [3_000, 3_400, 3_100, 4_000],
        [1_500, 1_950, 3_000, 2_050],
    ];
    let mut trip = Trip::round(room(&walls, &[]));
    (trip.obstacles, trip.period) = (vec![door(1_000), door(3_000)], 100);
    trip.navigator.go_to(Target::at(GOAL));
    assert_eq!(trip.finish(600), Failed(Cause::Blocked));
}

#[test]
fn a_target_that_is_given_again_at_every_tick_does_not_renew_its_patience() {
    let mut trip = at_a_shut_door();
    trip.chassis = Build::Round.chassis(LIDAR).patience(5_000).build();
    let end = trip.watch(8, |trip| {
        let jitter = (trip.sim.now % 7) as i32;
        trip.navigator.go_to(Target::at(Point::new(GOAL.x + jitter, GOAL.y)));
    });
    assert_eq!(end, Failed(Cause::Blocked));
}

#[test]
fn wheels_that_do_not_turn_end_the_order() {
    let mut at_rest = Trip::round(room(&[], &[]));
    at_rest.navigator.go_to(Target::at(Point::new(1_000, 3_000)));
    for mut trip in [at_rest, Trip::round(room(&[], &[])).under_way()] {
        trip.sim.robot.wheels.is_jammed = true;
        assert_eq!(trip.finish(3), Failed(Cause::Stalled));
        trip.run(1_000);
        assert_eq!((trip.command.left, trip.command.right), (0, 0));
        trip.sim.robot.wheels.is_jammed = false;
        trip.go(25, GOAL);
    }
}

#[test]
fn with_no_route_it_waits_for_the_map_to_change_and_then_fails() {
    let across = [[3_000, 0, 3_100, 4_000]];
    for map in [room(&across, &[]), room(&[], &across)] {
        let chassis = Build::Round.chassis(LIDAR).patience(3_000);
        let mut trip = Trip { map, ..Trip::new(room(&[], &[]), Build::Round, chassis, START) };
        trip.navigator.go_to(Target::at(GOAL));
        assert_eq!(trip.run(2_000), Waiting(Cause::NoRoute));
        assert_eq!((trip.finish(3), trip.sim.place()), (Failed(Cause::NoRoute), START));

        trip.navigator.go_to(Target::at(GOAL));
        assert_eq!(trip.run(2_000), Waiting(Cause::NoRoute));
        trip.map = room(&[], &[]);
        trip.arrive(20, GOAL, 50);
    }
}

#[test]
fn a_bad_target_fails_at_once() {
    let map = room(&[[3_000, 0, 4_000, 1_000]], &[[3_000, 3_000, 4_000, 4_000]]);
    for (x, y) in [(-1, 2_000), (8_000, 2_000), (i32::MAX, i32::MIN), (3_500, 500), (3_500, 3_500)]
    {
        let mut trip = Trip::round(map);
        trip.navigator.go_to(Target::at(Point::new(x, y)));
        assert_eq!((trip.finish(1), trip.sim.place()), (Failed(Cause::BadTarget), START));
    }
}

#[test]
fn cells_that_are_too_small_fail_at_once() {
    // The padded radius is 200 mm, which is over 15 cells of 13 mm and under 15 of 14.
    for (cell_size, is_refused) in [(13, true), (14, false)] {
        let (map, start) = (floor(cell_size, &[], &[]), place(500, 500, 0));
        let mut trip = Trip::new(map, Build::Round, Build::Round.chassis(LIDAR), start);
        trip.navigator.go_to(Target::at(Point::new(1_500, 500)));
        let end = if is_refused { Failed(Cause::CellsTooSmall) } else { Arrived };
        assert_eq!(trip.finish(if is_refused { 1 } else { 10 }), end);
    }
}

#[test]
fn a_chassis_with_no_lidar_refuses_rays_and_cannot_look_around() {
    let mut trip = Trip::new(room(&[], &[]), Build::Round, Build::Round.chassis(None), START);
    trip.navigator.go_to(Target::at(GOAL));
    trip.navigator.see(
        &trip.map,
        &trip.chassis,
        trip.sim.odometry(),
        &[Ray::new(Angle::ZERO, 900)],
    );
    assert_eq!(trip.tick(), Failed(Cause::NoLidar));
    trip.is_lost = true;
    trip.navigator.look_around();
    assert_eq!(trip.tick(), Failed(Cause::NoLidar));
}

/// A wall with a passage that is `width` wide and has two bends. Far off, it may have a door.
fn wall_with_a_bend(width: i32, has_door: bool) -> Floor {
    let door = if has_door { width } else { 0 };
    let walls = [
        [2_500, 0, 4_500, 600],
        [2_500, 600 + width, 3_200, 1_500 + width],
        [3_200 + width, 600, 4_500, 1_500],
        [2_500, 1_500 + width, 4_500, 3_200],
        [2_500, 3_200 + door, 4_500, 4_000],
    ];
    room(&walls, &[])
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn a_long_robot_that_cannot_take_a_bend_goes_another_way() {
    let builds = [Build::LongNose, Build::LongTail];
    for (build, lidar) in builds.into_iter().flat_map(|build| [(build, LIDAR), (build, None)]) {
        for width in [450, 500] {
            let (map, start) = (wall_with_a_bend(width, true), place(1_500, 800, 0));
            let mut trip = Trip::new(map, build, build.chassis(lidar), start);
            trip.go(120, Point::new(5_500, 1_700));
        }
    }
}

#[test]
fn with_no_other_way_it_fails_and_the_next_order_finds_the_floor_unmarked() {
    let (build, start) = (Build::LongNose, place(1_500, 800, 0));
    let chassis = build.chassis(None).patience(20_000);
    let mut trip = Trip::new(wall_with_a_bend(450, false), build, chassis, start);
    let is_marked = |trip: &Trip| (18..24).any(|y| trip.is_marked(Point::new(3_425, 50 * y)));
    trip.navigator.go_to(Target::at(Point::new(5_500, 1_700)));
    trip.until(60, |trip| is_marked(trip));
    assert_eq!(trip.finish(120), Failed(Cause::Blocked));
    trip.go(60, start.at);
    assert!(!is_marked(&trip));
}

#[test]
fn a_search_for_a_route_uses_up_no_patience() {
    // The way winds up and down the whole board.
    let walls = Box::new(Board::<512>::from_fn(|cell| {
        cell.col % 16 == 15
            && (cell.row + 32 * (cell.col & 16)) % 1_000 > 20
            && cell.row + 32 * (cell.col & 16) < 1_000
    }));
    let map = Map::new(&walls, Scale::new(100, Point::new(0, 51_200)));
    let (chassis, start) = (Build::Round.chassis(None).patience(0).build(), place(700, 700, 0));
    let mut navigator = Box::new(Navigator::new());
    navigator.go_to(Target::at(Point::new(50_400, 700)));
    let mut ticks =
        (0..).map(|tick| (tick, navigator.tick(&map, &chassis, 100 * tick, start, Some(start))));
    let (tick, command) = ticks.find(|(_, it)| it.left != 0 || it.status.is_over()).unwrap();
    assert!(!command.status.is_over() && tick > 310, "{command:?} after {tick} ticks");
}

#[test]
fn nor_does_the_search_of_a_locator_that_wakes_on_a_large_map() {
    let is_post = |row: u16, col: u16| {
        (row / 4).wrapping_mul(2_477).wrapping_add(col / 4).wrapping_pow(3) % 31 == 3
    };
    let walls = Box::new(Board::<512>::from_fn(|cell| is_post(cell.row, cell.col)));
    let map = Map::new(&walls, Scale::new(100, Point::new(0, 51_200)));
    let (chassis, start) =
        (Build::Round.chassis(LIDAR).build(), Place::new(Point::new(25_000, 25_000), Angle::ZERO));
    let mut trip = Loop::on(map, chassis, Robot::round(chassis, 170, 230), start, 1);
    (trip.locator, trip.sim.robot.scanner.wall_depth) = (Some(Locator::new()), 50.0);
    trip.navigator.go_to(Target::at(start.at).within(200));
    assert_eq!(trip.finish(2_000), Arrived);
    assert!(trip.sim.now > 100_000, "{}", trip.state());
}
