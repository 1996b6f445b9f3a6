//! What an explorer meets: doors, drops, zones and a lack of room.

use pivot_planner::{Autopilot, AutopilotError, Cause, GapCause, MapError, Point, Polygon, Status};

use super::rig::*;
use crate::sim::{Obstacle, Robot, Simulator};

/// The middles of the three rooms.
const ROOMS: [(i32, i32); 3] = [(2_200, 3_000), (6_800, 1_500), (6_800, 4_400)];

fn exploring(floor: Floor, seed: u64) -> Home {
    let mut home = Home::new(floor, place(1_400, 1_450, 20), seed);
    home.pilot.explore(100).unwrap();
    home
}

#[test]
fn a_door_that_opens_late_is_gone_through() {
    for seed in 0..4 {
        let mut home = exploring(flat(), seed);
        home.obstacles.push(Obstacle::rectangle(Point::new(4_475, 1_450), 150, 900));
        home.run_until(200, |home| home.sim.place().at.x > 4_800);
        assert!(!home.is_free(6_800, 1_500));
        home.obstacles.clear();
        home.finish(400, Status::Arrived);
        assert!(ROOMS.iter().all(|&(x, y)| home.is_free(x, y)), "{}", home.state());
        assert!(home.way_to_start() < 100.0);
    }
}

#[test]
fn a_drop_becomes_a_zone_that_is_saved() {
    // The stairwell fills the way into the north-east room.
    let mut home = exploring(flat(), 2);
    home.drop = Some([4_400, 4_200, 5_600, 5_100]);
    home.run_until(600, |home| home.pilot.status().is_over());
    assert!(home.is_kept_out(4_480, 4_650) && home.is_free(6_800, 1_500), "{}", home.state());
    assert!(home.way_to_start() < 100.0, "{}", home.state());

    let (bytes, mut next) =
        (home.pilot.save().unwrap().collect::<Vec<_>>(), Box::<Pilot>::default());
    next.load(&bytes).unwrap();
    assert_eq!(next.map().unwrap().zones(), home.pilot.map().unwrap().zones());
    assert_eq!(next.explore(100), Err(AutopilotError::ZonesAtStake));
}

#[test]
fn a_zone_keeps_its_place_while_the_map_slides() {
    let mut home = Home::new(flat(), place(1_400, 1_450, 0), 3);
    home.pilot.start_map(100).unwrap();
    home.wait(3);
    let scale = home.pilot.map().unwrap().scale();
    let corners = [(4_000, 3_900), (5_000, 3_900), (5_000, 5_400), (4_000, 5_400)]
        .map(|(x, y)| home.on_map(x, y));
    home.pilot.keep_out(Polygon::new(&corners)).unwrap();
    home.pilot.explore(100).unwrap();
    home.run_until(600, |home| {
        let Point { x, y } = home.sim.place().at;
        assert!(x < 3_900 || y < 3_800, "it is in the zone at {x}, {y}");
        home.pilot.status().is_over()
    });
    assert_ne!(home.pilot.map().unwrap().scale(), scale);
    assert!(home.is_kept_out(4_100, 4_000) && home.is_kept_out(4_900, 5_300));
    assert!(!home.is_kept_out(3_700, 4_600) && home.is_free(8_500, 500), "{}", home.state());
}

#[test]
fn a_zone_keeps_its_place_when_the_map_is_turned_to_fit() {
    // Whichever way the robot faces, one of these boards lies across the home.
    let turns = [0, 90].map(|degrees| {
        let start = place(1_400, 1_450, degrees);
        let mut sim = Simulator::new(flat(), Robot::round(CHASSIS, 170, 230), start, 3);
        let mut pilot = Box::new(Autopilot::<72, 104, 64>::new());
        let mut run_until = |pilot: &mut Autopilot<72, 104, 64>,
                             is_done: fn(Status, u32) -> bool| {
            while !is_done(pilot.status(), sim.now) {
                sim.run(50, &[], |odometry, rays| pilot.see(&CHASSIS, odometry, rays));
                let command = pilot.tick(&CHASSIS, sim.now, sim.odometry());
                sim.drive(command.left, command.right);
                (0..6).all(|_| pilot.think(&CHASSIS));
                let Point { x, y } = sim.place().at;
                assert!((x > 1_100 || y < 4_400) && sim.now < 600_000, "it is at {x}, {y}");
            }
        };
        let on_map = |pilot: &Autopilot<72, 104, 64>, (x, y)| {
            pilot.start_place().unwrap().to_outer(start.to_inner(Point::new(x, y)))
        };
        pilot.start_map(100).unwrap();
        run_until(&mut pilot, |_, now| now > 3_000);
        let first = pilot.start_place().unwrap().angle;
        let zone = [(0, 4_500), (1_000, 4_500), (1_000, 6_000), (0, 6_000)];
        pilot.keep_out(Polygon::new(&zone.map(|it| on_map(&pilot, it)))).unwrap();
        pilot.explore(100).unwrap();
        run_until(&mut pilot, |status, _| status.is_over());

        let map = pilot.map().unwrap();
        let cell = |point| map.scale().cell_at(on_map(&pilot, point)).unwrap();
        let is_kept_out = |point| map.zones().unwrap().is_blocked(cell(point));
        assert_eq!(pilot.status(), Status::Arrived);
        assert!(is_kept_out((900, 4_600)) && is_kept_out((100, 5_900)));
        assert!(!is_kept_out((1_300, 5_000)) && !map.walls().is_blocked(cell((8_500, 1_500))));
        (pilot.start_place().unwrap().angle - first).degrees().abs() > 45
    });
    assert!(turns[0] != turns[1], "{turns:?}");
}

#[test]
fn a_robot_on_tracks_explores_with_a_gyro() {
    let mut home = exploring(flat(), 6);
    (home.sim.robot.wheels.scrub, home.sim.robot.wheels.has_gyro) = (1.7, true);
    home.finish(600, Status::Arrived);
    assert!(ROOMS.iter().all(|&(x, y)| home.is_free(x, y)), "{}", home.state());
    assert!(home.way_to_start() < 100.0, "{}", home.state());
}

#[test]
fn the_inside_of_a_wall_is_no_gap() {
    let mut home = Home::new(flat(), place(434, 1_246, 180), 8);
    home.pilot.explore(100).unwrap();
    home.finish(200, Status::Arrived);
}

#[test]
fn a_room_behind_a_narrow_gap_is_not_chased() {
    let rooms = [FLAT[0], FLAT[1], [4_400, 1_300, 4_550, 1_550]];
    let mut home = exploring(building(&rooms, &CUPBOARDS), 4);
    home.finish(90, Status::Arrived);
}

#[test]
fn a_home_that_is_larger_than_the_board_ends_with_where_and_why() {
    let rooms = [[0, 0, 3_000, 3_000], [3_000, 800, 16_000, 2_200]];
    let mut home = exploring(building(&rooms, &[[0, 2_400, 600, 3_000]]), 5);
    home.finish(600, Status::Failed(Cause::MapIncomplete));
    let far_end = home.on_map(10_000, 1_500);
    let gaps: Vec<_> = home.pilot.gaps().collect();
    assert!(
        gaps.iter().any(|gap| gap.cause == GapCause::BoardFull
            && (gap.at.x - far_end.x).abs() + (gap.at.y - far_end.y).abs() < 2_000),
        "{}",
        home.state()
    );
    assert!(home.pilot.save().is_ok() && home.way_to_start() < 200.0, "{}", home.state());
}

#[test]
fn a_damaged_map_is_no_reason_to_set_off() {
    let mut pilot = Box::<Pilot>::default();
    let mut bytes = include_bytes!("../../data/stored/version-1.pmap").to_vec();
    assert_eq!(pilot.load([0xff; 64]), Err(MapError::NotAMap));
    *bytes.last_mut().unwrap() ^= 1;
    assert_eq!(pilot.load(&bytes), Err(MapError::Damaged));
    assert_eq!(pilot.explore(100), Err(AutopilotError::ZonesAtStake));
    assert_eq!((pilot.status(), pilot.map().is_none()), (Status::Idle, true));
    pilot.forget_map();
    assert_eq!(pilot.explore(100), Ok(()));
}

/// Someone paces a corridor that is too narrow to pass them in, and turns back from the robot.
#[test]
fn someone_who_keeps_to_the_only_corridor_is_no_wall() {
    let floor = building(
        &[[0, 0, 3_000, 3_500], [3_000, 1_200, 5_000, 2_150], [5_000, 0, 8_000, 3_500]],
        &[[0, 0, 500, 700]],
    );
    let mut gaps = 0;
    for seed in 0..4 {
        let mut home = Home::new(floor, place(1_000 + 250 * seed, 1_000 + 450 * seed, 40), 1);
        home.pilot.explore(100).unwrap();
        let (mut x, mut step, mut pause) = (4_000, 25, 0);
        home.run_until(400, |home| {
            let robot = home.sim.place().at;
            let gap = |x: i32| f64::from(x - robot.x).hypot(f64::from(1_675 - robot.y));
            if pause > 0 {
                pause -= 1;
            } else if !(2_900..4_700).contains(&(x + step)) || gap(x + step) < gap(x).min(600.0) {
                (step, pause) = (-step, 20);
            } else {
                x += step;
            }
            home.obstacles = vec![Obstacle::disc(Point::new(x, 1_675), 220)];
            home.pilot.status().is_over()
        });
        let is_whole = home.is_free(7_500, 400) && home.is_free(7_500, 3_000);
        assert!(is_whole || home.pilot.status() != Status::Arrived, "{}", home.state());
        gaps += home.pilot.gaps().filter(|gap| gap.cause == GapCause::Blocked).count();
    }
    assert!(gaps > 0);
}
