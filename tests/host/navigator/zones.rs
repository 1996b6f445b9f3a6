//! A robot that is in a keep-out zone.

use pivot_planner::Status::{Arrived, Failed, LookingAround};
use pivot_planner::{Board, Cause, Point, Target};

use super::rig::{Area, Build, GOAL, LIDAR, START, Trip, distance, place, room};

#[test]
fn it_leaves_a_zone_that_is_drawn_over_it_by_the_way_that_it_came() {
    for build in Build::ALL {
        // It comes round a corner, and the zone's nearest side is ahead of it.
        let mut trip = Trip::new(room(&[], &[]), build, build.chassis(LIDAR), START);
        trip.navigator.follow(&[START.at, Point::new(4_000, 2_000), Point::new(4_000, 2_900)]);
        assert_eq!(trip.finish(30), Arrived);
        let came = std::mem::take(&mut trip.track);
        trip.map = room(&[], &[[3_000, 500, 6_000, 3_000]]);
        trip.navigator.go_to(Target::at(START.at));
        let end = trip.watch(60, |trip| {
            let at = trip.sim.place().at;
            let is_on_its_way = came.iter().any(|place| distance(place.at, at) < 70.0);
            assert!(at.x < 3_000 || is_on_its_way, "{}", trip.state());
        });
        assert_eq!(end, Arrived);
    }
}

fn woken_in(zone: Area, degrees: i32) -> Trip {
    let chassis = Build::Round.chassis(LIDAR).patience(3_000);
    let mut trip = Trip::new(room(&[], &[]), Build::Round, chassis, place(3_100, 2_000, degrees));
    trip.map = room(&[], &[zone]);
    trip.navigator.go_to(Target::at(START.at));
    trip
}

#[test]
fn woken_in_one_it_leaves_by_a_side_that_is_near_while_the_other_is_far() {
    for degrees in (0..360).step_by(45) {
        let mut trip = woken_in([3_000, 500, 5_000, 3_500], degrees);
        let end = trip.watch(30, |trip| assert!(trip.sim.place().at.x < 3_110, "{}", trip.state()));
        assert_eq!(end, Arrived);
    }
}

#[test]
fn in_a_thin_one_or_deep_inside_it_stays_and_says_why() {
    for zone in [[3_000, 500, 3_500, 3_500], [2_500, 500, 5_000, 3_500]] {
        let mut trip = woken_in(zone, 0);
        assert_eq!(
            (trip.finish(5), trip.sim.place()),
            (Failed(Cause::InZone), place(3_100, 2_000, 0))
        );
    }
}

#[test]
fn an_empty_board_of_zones_lets_it_look_around_until_a_zone_is_drawn() {
    let mut trip = Trip { is_lost: true, ..Trip::round(room(&[], &[])) };
    trip.map = trip.map.keep_out(const { &Board::empty() });
    trip.navigator.look_around();
    assert_eq!(trip.run(3_000), LookingAround);
    assert!(!trip.sim.is_at_rest());
    trip.map = room(&[], &[[7_950, 0, 8_000, 50]]);
    assert_eq!(trip.finish(1), Failed(Cause::KeepOutZones));
    trip.is_lost = false;
    trip.go(30, GOAL);
}
