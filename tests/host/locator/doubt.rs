//! What no wall confirms, and what has been moved since the map was made.

use pivot_planner::Status::{Arrived, Failed};
use pivot_planner::{
    Board, Cause, Chassis, Locator, LocatorStatus, Map, Place, Point, Scale, Target,
};

use super::rig::{FURNITURE, LIDAR, ROOMS, Rig, SCALE, flat, rooms};
use super::{CIRCLE, LIVING_ROOM, STILL};
use crate::closed_loop::{Loop, distance, place};
use crate::sim::{Obstacle, Robot};

type Hall = Board<22, 400>;
const HALL_SCALE: Scale = Scale::new(100, Point::new(-50, 2_150));

/// A robot in a bare corridor of 40 m by 2 m, whose lidar sees 8 m. It may have `stairs` on the map.
fn in_a_corridor(stairs: Option<&'static Hall>) -> Loop<'static, 22, 400> {
    let walls =
        Box::leak(Box::new(Hall::from_fn(|cell| cell.row % 21 == 0 || cell.col % 399 == 0)));
    let map = stairs.into_iter().fold(Map::new(walls, HALL_SCALE), Map::keep_out);
    let (chassis, start) =
        (Chassis::round(170, 230, Some(LIDAR.range(8_000))).build(), place(1_000, 600, 0));
    let mut trip = Loop::on(map, chassis, Robot::round(chassis, 170, 230), start, 1);
    trip.locator.insert(Locator::new()).start_at(start, Place::ORIGIN);
    (trip.thoughts, trip.sim.robot.scanner.wall_depth, trip.sim.robot.wheels.drift) =
        (100, 50.0, 0.0);
    trip
}

#[test]
fn it_keeps_its_doubt_away_from_a_zone() {
    let stairs =
        Box::leak(Box::new(Hall::from_fn(|cell| cell.row > 11 && (240..255).contains(&cell.col))));
    let mut trip = in_a_corridor(Some(stairs));
    trip.sim.robot.wheels.size = 1.025;
    trip.navigator.go_to(Target::at(Point::new(23_650, 600)));
    assert_eq!(trip.finish(300), Failed(Cause::Lost));
    assert_eq!(trip.locator.as_ref().unwrap().status(), LocatorStatus::Doubtful);
    assert!(trip.sim.place().at.x > 21_000, "{}", trip.state());
}

#[test]
fn its_doubt_covers_its_error_and_ends_at_the_far_wall() {
    let mut trip = in_a_corridor(None);
    trip.sim.robot.wheels.size = 1.02;
    let (goal, mut most) = (Point::new(37_000, 1_000), 0);
    trip.navigator.go_to(Target::at(goal));
    let end = trip.watch(200, |trip| {
        let error = distance(trip.locate().unwrap_or(trip.sim.place()).at, trip.sim.place().at);
        let doubt = trip.locator.as_ref().unwrap().doubt();
        assert!(
            error < f64::from(doubt) + 100.0,
            "{error} mm off, with a doubt of {doubt}: {}",
            trip.state()
        );
        most = most.max(doubt);
    });
    assert!(end == Arrived && most > 500 && trip.locator.unwrap().doubt() == 0, "{end:?}, {most}");
}

#[test]
fn a_far_wall_behind_shows_that_the_robot_is_held() {
    for x in [4_500, 5_500, 6_300] {
        let mut trip = in_a_corridor(None);
        trip.navigator.go_to(Target::at(Point::new(15_000, 1_000)));
        trip.until(30, |trip| trip.sim.place().at.x > x);
        trip.sim.robot.wheels.is_slipping = true;
        assert_eq!(trip.finish(15), Failed(Cause::Stalled));
    }
}

/// A robot in the flat, whose map has a sofa that stands `shift` millimetres farther north.
fn with_a_moved_sofa<'a>(floors: &'a [Board<200>; 2], start: Place, shift: i32) -> Rig<'a> {
    let mut rig = Rig::lost(&floors[0], start);
    rig.map = Map::new(&floors[1], SCALE);
    rig.obstacles.push(Obstacle::rectangle(Point::new(2_400, 2_000 + shift), 2_400, 600));
    rig
}

fn floors() -> [Board<200>; 2] {
    [flat(), rooms(&ROOMS, &[FURNITURE.as_slice(), &[[1_200, 1_700, 3_600, 2_300]]].concat())]
}

#[test]
fn a_sofa_that_has_been_moved_does_not_pull_it_along() {
    let floors = floors();
    for shift in [-250, 250] {
        let mut rig = with_a_moved_sofa(&floors, place(600, 950, 0), shift);
        rig.tell(place(600, 950, 0));
        rig.follow(STILL, 1, 60.0);
        rig.follow((300, 300), 12, 60.0);
    }
}

#[test]
fn it_finds_itself_by_a_lead_that_lasts_where_no_place_fits_well() {
    let flat = flat();
    let mut rig = Rig::lost(&flat, place(900, 900, 0));
    // A row of chairs has been pushed back by half a metre.
    rig.obstacles =
        (0..5).map(|n| Obstacle::rectangle(Point::new(500 + 900 * n, 2_000), 300, 200)).collect();
    let gone = [0, 1, 2, 3, 4].map(|n| [350 + 900 * n, 1_400, 650 + 900 * n, 1_600]);
    let saved = rooms(&ROOMS, &[FURNITURE.as_slice(), &gone].concat());
    rig.map = Map::new(&saved, SCALE);
    rig.stay_lost((200, 200), 5);
    rig.find((200, 200), 10);
}

#[test]
fn it_tells_how_well_it_fits() {
    let flat = flat();
    let mut rig = Rig::told(&flat, LIVING_ROOM);
    rig.follow(STILL, 1, 30.0);
    let tidy = rig.locator().fit();
    rig.obstacles.push(Obstacle::rectangle(Point::new(2_400, 1_500), 2_000, 200));
    rig.follow(STILL, 1, 30.0);
    let hidden = rig.locator().fit();
    assert!(tidy >= 90 && (50..75).contains(&hidden), "{tidy}, {hidden}");
}

#[test]
fn bearings_that_step_back_do_not_cut_a_turn_short() {
    let flat = flat();
    let mut rig = Rig::lost(&flat, LIVING_ROOM);
    rig.sim.robot.scanner.parallax = 4.0;
    rig.find(STILL, 2);
    rig.follow(CIRCLE, 20, 40.0);
}

#[test]
fn a_shove_of_any_length_is_mended() {
    let flat = flat();
    for (x, y) in
        (1..=12).flat_map(|step| [(50 * step, 0), (0, 50 * step), (-35 * step, 35 * step)])
    {
        let mut rig = Rig::told(&flat, LIVING_ROOM);
        rig.follow(STILL, 1, 30.0);
        rig.sim.carry_to(place(LIVING_ROOM.at.x + x, LIVING_ROOM.at.y + y, 0));
        (0..20).for_each(|_| _ = rig.roll(STILL));
        rig.follow(STILL, 1, 30.0);
    }
}
