//! Orders on a finished map.

use pivot_planner::{AutopilotError, Point, Polygon, Status, Target};

use super::rig::*;

fn explored(seed: u64) -> Home {
    let mut home = Home::new(flat(), place(400, 1_200, 180), seed);
    home.pilot.explore(100).unwrap();
    home.finish(600, Status::Arrived);
    home
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn it_returns_to_where_it_was_taught_within_15_mm() {
    let mut home = explored(6);
    let (map, room): (Vec<u8>, _) =
        (home.pilot.save().unwrap().collect(), home.on_map(2_900, 2_000));
    let mut misses = Vec::new();
    for (seed, dock) in (0..).zip([
        place(400, 1_200, 180),
        place(415, 5_230, 180),
        place(2_030, 260, -90),
        place(8_730, 1_840, 0),
        place(5_270, 5_720, 90),
        place(8_700, 3_340, -90),
    ]) {
        home.reset(dock, seed);
        home.start = dock;
        home.pilot.load(&map).unwrap();
        home.pilot.teach_home(home.sim.odometry()).unwrap();
        home.run_until(60, |home| home.pilot.place().is_some());
        home.wait(3);
        for _ in 0..3 {
            home.pilot.go_to(Target::at(room)).unwrap();
            home.finish(100, Status::Arrived);
            home.pilot.go_home().unwrap();
            home.finish(120, Status::Arrived);
            misses.push(home.way_to_start().round());
        }
    }
    assert!(misses.iter().all(|&it| it <= 15.0), "{misses:?}");
}

#[test]
fn contacts_that_close_end_the_way_home_with_no_check() {
    let mut home = explored(6);
    home.pilot.teach_home(home.sim.odometry()).unwrap();
    home.wait(3);
    home.start = home.sim.place();
    home.pilot.go_to(Target::at(home.pilot.home().unwrap().to_outer(Point::new(-900, 0)))).unwrap();
    home.finish(60, Status::Arrived);
    home.pilot.go_home().unwrap();
    home.run_until(60, |home| home.way_to_start() < 30.0);
    home.pilot.touch_dock();
    home.finish(1, Status::Arrived);
}

#[test]
fn a_robot_that_is_carried_off_finds_itself_and_goes_on_with_its_line() {
    let mut home = explored(7);
    let line = [home.on_map(3_000, 1_450), home.on_map(3_000, 4_650)];
    assert_eq!(home.pilot.follow(&line), Ok(2));
    home.wait(3);
    home.pilot.halt();
    home.wait(2);
    assert!(home.sim.is_at_rest() && home.pilot.status() == Status::Halted);
    home.pilot.lift();
    home.sim.carry_to(place(2_000, 1_300, -40));
    home.pilot.resume();
    home.finish(200, Status::Arrived);
    let Point { x, y } = home.sim.place().at;
    assert!((x - 3_000).abs() < 120 && (y - 4_650).abs() < 120, "{}", home.state());
}

#[test]
fn on_a_finished_map_too_it_stops_at_a_drop_that_no_zone_has() {
    let mut home = explored(9);
    home.pilot.set_cliff_room(60);
    home.pilot.go_to(Target::at(home.on_map(3_500, 1_200))).unwrap();
    home.drop = Some([2_500, 0, 3_000, 2_400]);
    home.run_until(60, |home| {
        // The front sensors are 155 mm ahead of the axle.
        assert!(home.sim.place().at.x < 2_500 - 155 + 60, "{:?}", home.sim.place());
        home.sim.velocity().0 < -50.0 && home.sim.place().at.x > 2_000
    });
}

#[test]
fn a_zone_that_is_given_on_the_way_is_kept_out_of() {
    let mut home = explored(8);
    home.pilot.go_to(Target::at(home.on_map(2_200, 5_300))).unwrap();
    home.wait(3);
    let corners =
        [(0, 3_000), (3_000, 3_000), (3_000, 3_600), (0, 3_600)].map(|(x, y)| home.on_map(x, y));
    home.pilot.keep_out(Polygon::new(&corners)).unwrap();
    home.run_until(100, |home| {
        let Point { x, y } = home.sim.place().at;
        assert!(x > 3_100 || !(2_950..3_650).contains(&y), "it is in the zone at {x}, {y}");
        home.pilot.status() == Status::Arrived
    });
}

#[test]
fn an_order_that_cannot_be_carried_out_is_refused_and_changes_nothing() {
    let mut pilot = Box::<Pilot>::default();
    assert_eq!(pilot.go_to(Target::at(Point::new(0, 0))), Err(AutopilotError::NoMap));
    assert_eq!(pilot.go_home(), Err(AutopilotError::NoHome));
    assert!(matches!(pilot.explore(0), Err(AutopilotError::Mapper(_))));
    assert_eq!(pilot.status(), Status::Idle);
    pilot.explore(100).unwrap();
    assert_eq!(pilot.sweep(300), Err(AutopilotError::MapUnfinished));
    assert_eq!(pilot.resume_sweep(), Err(AutopilotError::NoSweep));
    assert_eq!(pilot.save().err(), Some(AutopilotError::MapUnfinished));
    assert_eq!(pilot.status(), Status::Planning);
    pilot.cancel();
    assert_eq!(pilot.status(), Status::Idle);
}

/// The two east rooms are alike but for a cupboard, and a made map has specks behind that.
#[test]
fn woken_in_the_corner_of_one_of_two_like_rooms_it_takes_no_wrong_place() {
    let mut home = explored(6);
    let (map, room): (Vec<u8>, _) =
        (home.pilot.save().unwrap().collect(), home.on_map(2_900, 2_000));
    let (start, start_on_map) = (home.start, home.pilot.start_place().unwrap());
    for seed in 0..16 {
        home.reset(place(8_670 + 4 * seed, 330 - 4 * seed, 23 * seed), seed as u64);
        home.pilot.load(&map).unwrap();
        home.pilot.go_to(Target::at(room)).unwrap();
        home.run_until(90, |home| home.pilot.place().is_some());
        let truth = start_on_map.to_outer(start.to_inner(home.sim.place().at));
        let at = home.pilot.place().unwrap().at;
        assert!((at.x - truth.x).abs() + (at.y - truth.y).abs() < 300, "{at:?} for {truth:?}");
    }
}
