//! The locator, on a simulated robot whose odometry drifts.

mod doubt;
mod rig;
mod wild;

use pivot_planner::LocatorStatus::{Ambiguous, Blind, Found, NoMatch, Searching};
use pivot_planner::{Map, Place, Point, Status, Target};

use crate::closed_loop::{distance, place};
use crate::sim::{Obstacle, Scanner, Sector};
use rig::{FURNITURE, ROOMS, Rig, SCALE, flat, floor, rooms};

/// The speeds of the wheels. The circle turns left, and is 1.6 m across.
const STILL: (i32, i32) = (0, 0);
const AHEAD: (i32, i32) = (400, 400);
const CIRCLE: (i32, i32) = (300, 400);
const SPIN: (i32, i32) = (-150, 150);

const LIVING_ROOM: Place = Place::new(Point::new(2_400, 900), pivot_planner::Angle::ZERO);

#[test]
fn it_follows_a_drifting_robot_on_one_slice_a_tick() {
    let flat = flat();
    for scanner in [Scanner::LD06, Scanner::RPLIDAR_A1] {
        let mut rig = Rig::told(&flat, LIVING_ROOM);
        let (wall_depth, post) = (rig.sim.robot.scanner.wall_depth, Some((Sector(150, 190), 160)));
        rig.sim.robot.scanner = Scanner { wall_depth, post, ..scanner };
        (rig.sim.robot.wheels.drift, rig.thoughts) = (2.0, 0);
        rig.follow(CIRCLE, 60, 40.0);
        rig.follow(SPIN, 10, 40.0);
        let by_odometry = LIVING_ROOM.carried(Place::ORIGIN, rig.sim.odometry());
        assert!(distance(by_odometry.at, rig.sim.place().at) > 300.0);
    }
}

#[test]
fn a_rough_start_is_mended() {
    let flat = flat();
    for (x, y, degrees) in [(200, 0, 5), (-140, 140, -5), (0, -200, 5)] {
        let mut rig = Rig::lost(&flat, LIVING_ROOM);
        rig.tell(place(2_400 + x, 900 + y, degrees));
        assert!((0..10).all(|_| rig.roll(STILL).is_some()));
        rig.follow(STILL, 1, 20.0);
    }
}

#[test]
fn it_finds_itself_without_moving_and_ignores_keep_out_zones() {
    let (flat, everywhere) = (flat(), floor(|_| false));
    for start in
        [LIVING_ROOM, place(700, 2_500, 133), place(6_500, 2_000, -71), place(5_800, 4_400, 12)]
    {
        let mut rig = Rig::lost(&flat, start);
        rig.map = rig.map.keep_out(&everywhere);
        rig.obstacles = vec![Obstacle::disc(Point::new(1_500, 1_500), 200)];
        assert_eq!(rig.locator().status(), Blind);
        rig.find(STILL, 2);
        assert_eq!(rig.locator().status(), Found);
    }
}

#[test]
fn a_slow_search_ends_at_the_place_that_the_robot_has_got_to() {
    let flat = flat();
    let mut rig = Rig::lost(&flat, LIVING_ROOM);
    rig.thoughts = 1;
    rig.stay_lost(CIRCLE, 2);
    assert_eq!(rig.locator().status(), Searching);
    rig.find(CIRCLE, 20);
}

#[test]
fn a_symmetric_room_is_ambiguous_unless_the_start_is_known() {
    let room = rooms(&[[0, 0, 5_025, 3_525]], &[]);
    let mut rig = Rig::lost(&room, LIVING_ROOM);
    // What the map lacks must not break the tie.
    rig.obstacles = vec![Obstacle::disc(Point::new(4_000, 600), 250)];
    for wheels in [STILL, CIRCLE] {
        rig.stay_lost(wheels, 8);
        assert_eq!(rig.locator().status(), Ambiguous);
    }
    Rig::told(&room, LIVING_ROOM).follow(CIRCLE, 15, 40.0);
}

#[test]
fn in_a_bare_corridor_it_keeps_to_the_odometry_and_does_not_slide() {
    let open = floor(|_| true);
    for (degrees, half_width) in [(0, 450), (3, 800), (10, 450), (20, 800), (45, 450)] {
        let middle = place(4_500, 4_500, degrees);
        let beside = |ahead, left| middle.to_outer(Point::new(ahead, left));
        let saved = floor(|point| middle.to_inner(point).y.abs() < half_width - 40);
        // The true walls are smooth, where the map's have steps.
        let wall = |left| Obstacle::rectangle(beside(0, left), 30_000, 200).turned(middle.angle);
        let walls = [wall(half_width + 100), wall(-half_width - 100)];
        for blind in [None, Some(Sector(90, 270))] {
            let mut rig = Rig::told(&open, Place::new(beside(-2_000, 100), middle.angle));
            (rig.map, rig.obstacles) = (Map::new(&saved, SCALE), walls.into());
            (rig.sim.robot.scanner.blind, rig.sim.robot.wheels.drift) = (blind, 0.0);
            rig.follow(STILL, 20, 50.0);
            rig.follow(AHEAD, 10, 75.0);
            rig.locator().forget();
            rig.stay_lost(STILL, 2);
            assert_eq!(rig.locator().status(), Ambiguous, "at {degrees} degrees");
        }
    }
}

#[test]
fn the_end_of_a_corridor_mends_the_error_along_it() {
    let corridor = rooms(&[[-3_000, 0, 7_500, 1_500]], &[]);
    let mut rig = Rig::lost(&corridor, place(2_000, 750, 0));
    rig.sim.robot.wheels.drift = 0.0;
    rig.tell(place(2_200, 750, 0));
    rig.follow(AHEAD, 8, 220.0);
    rig.follow(STILL, 1, 30.0);
}

#[test]
fn with_a_blocked_lidar_the_odometry_is_trusted_only_so_far() {
    let flat = flat();
    let blocks: [fn(&mut Scanner); 3] = [
        |scanner| scanner.is_covered = true,
        |scanner| scanner.is_silent = true,
        |scanner| scanner.post = Some((Sector(0, 359), 60)),
    ];
    for block in blocks {
        let mut rig = Rig::told(&flat, LIVING_ROOM);
        let clear = rig.sim.robot.scanner;
        block(&mut rig.sim.robot.scanner);
        rig.follow(STILL, 10, 0.0);
        // The circle is 490 mm of travel a second, with its turning.
        assert!((120..150).contains(&rig.ticks_to_lose(CIRCLE)));
        rig.stay_lost(STILL, 2);
        assert_eq!(rig.locator().status(), Blind);
        rig.sim.robot.scanner = clear;
        rig.find(STILL, 2);
    }
}

#[test]
fn a_view_of_one_side_needs_travel() {
    let flat = flat();
    let mut rig = Rig::lost(&flat, place(2_400, 1_800, 160));
    rig.sim.robot.scanner.blind = Some(Sector(85, 275));
    rig.stay_lost(STILL, 3);
    assert_eq!(rig.locator().status(), Ambiguous);
    rig.find(SPIN, 10);
}

#[test]
fn on_the_map_of_another_building_it_stays_lost() {
    let flat = flat();
    let free = [[0, 0, 3_400, 6_000], [0, 0, 9_000, 1_300], [4_500, 1_300, 9_000, 4_600]];
    let other = rooms(&free, &[[1_400, 2_500, 2_200, 3_700], [8_200, 2_000, 9_000, 3_000]]);
    for mut rig in [Rig::told(&flat, LIVING_ROOM), Rig::lost(&flat, place(6_600, 1_300, 0))] {
        rig.map = Map::new(&other, SCALE);
        assert!(rig.ticks_to_lose(STILL) <= 6);
        rig.stay_lost(CIRCLE, 15);
        assert_eq!(rig.locator().status(), NoMatch);
    }
}

#[test]
fn carried_off_it_says_that_it_is_lost_and_finds_itself_again() {
    let flat = flat();
    let mut rig = Rig::told(&flat, LIVING_ROOM);
    rig.thoughts = 10;
    for to in [place(6_500, 2_000, 40), place(1_000, 2_000, -90), place(1_000, 2_000, 90)] {
        rig.follow(STILL, 1, 30.0);
        rig.sim.carry_to(to);
        assert!(rig.ticks_to_lose(STILL) <= 6);
        rig.find(STILL, 10);
    }
}

#[test]
fn wheels_that_spin_do_not_take_the_place_along() {
    let flat = flat();
    let mut rig = Rig::told(&flat, LIVING_ROOM);
    rig.sim.robot.wheels.is_slipping = true;
    rig.follow(AHEAD, 8, 150.0);
    assert!(rig.sim.odometry().at.x > 2_500);
}

#[test]
fn a_short_push_is_mended_even_in_a_symmetric_room() {
    let room = rooms(&[[0, 0, 5_025, 3_525]], &[]);
    let mut rig = Rig::told(&room, LIVING_ROOM);
    rig.thoughts = 10;
    rig.sim.carry_to(place(1_700, 1_600, 15));
    assert!(rig.ticks_to_lose(STILL) <= 6);
    rig.find(STILL, 1);
}

#[test]
fn people_moved_furniture_and_an_open_door_do_not_pull_it_off() {
    // The map has the door shut, and the sofa 300 mm from where it stands.
    let saved = rooms(&[ROOMS[0], ROOMS[2]], &[[0, 2_900, 1_900, 4_000], FURNITURE[1]]);
    let flat = flat();
    let mut rig = Rig::told(&flat, place(3_400, 1_100, 0));
    rig.map = Map::new(&saved, SCALE);
    let people = [(3_400, 1_900), (4_700, 900), (2_000, 300), (2_100, 2_000), (3_500, 3_700)];
    rig.obstacles = people.map(|(x, y)| Obstacle::disc(Point::new(x, y), 200)).into();
    rig.follow(CIRCLE, 30, 60.0);
}

#[test]
fn after_a_crowd_it_takes_up_its_place_again_but_not_after_forget() {
    let room = rooms(&[[0, 0, 5_025, 3_525]], &[]);
    let mut rig = Rig::told(&room, place(2_000, 1_500, 0));
    let person =
        |n: i32| Obstacle::disc(place(2_000, 1_500, 45 * n).to_outer(Point::new(650, 0)), 220);
    rig.obstacles = (0..8).map(person).collect();
    assert!(rig.ticks_to_lose(STILL) <= 6);
    rig.stay_lost(STILL, 2);
    rig.obstacles.clear();
    rig.find(STILL, 2);

    rig.locator().forget();
    rig.stay_lost(STILL, 2);
}

#[test]
fn a_robot_that_wakes_with_half_a_view_looks_around_and_then_runs_its_errand() {
    let (floor, goal) = (flat(), place(6_200, 2_500, 0));
    let mut rig = Rig::lost(&floor, place(2_500, 1_200, 100));
    rig.sim.robot.scanner.blind = Some(Sector(85, 275));
    rig.navigator.look_around();
    assert_eq!(rig.finish(100), Status::Arrived);
    assert!(rig.sim.now > 4_000, "half a view needs travel");
    rig.navigator.go_to(Target::at(goal.at));
    rig.arrive(60, goal.at, 100);
}
