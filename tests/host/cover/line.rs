//! The navigator's order to follow given corners.

use pivot_planner::{Cause, Point, Status, Target};

use super::rig::*;
use crate::sim::Obstacle;

#[test]
fn a_long_line_is_fed_on_the_way_and_driven_without_a_stop() {
    let wave =
        |n: i32| Point::new(1_000 + 80 * n, 1_000 + (400.0 * (f64::from(n) / 6.0).sin()) as i32);
    let corners: Vec<_> = (0..50).map(wave).collect();
    let mut sweep = Sweep::idle(indoors(&rectangle(0, 0, 6_000, 2_500), &[]), BLIND);
    let (mut taken, mut slowest) = (sweep.navigator.follow(&corners), f64::MAX);
    assert_eq!(taken, 16);
    sweep.until(30, |sweep| {
        taken += sweep.navigator.follow_on(&corners[taken..]);
        if (1_400..4_600).contains(&sweep.sim.place().at.x) {
            slowest = slowest.min(sweep.sim.velocity().0);
        }
        sweep.navigator.status().is_over()
    });
    assert!(sweep.navigator.status() == Status::Arrived && sweep.sim.is_at_rest());
    assert!(slowest > 250.0, "{slowest}");
    assert!(corners.iter().all(|&corner| sweep.has_come(40, corner)));
    assert!(distance(sweep.sim.place().at, corners[49]) < 50.0);
    assert_eq!(sweep.navigator.follow_on(&corners), 0);
}

#[test]
fn it_drives_a_loop_and_a_dead_end_in_their_order() {
    let corners = points([
        (1_000, 1_000),
        (2_400, 1_000),
        (2_400, 2_000),
        (1_000, 2_000),
        (1_000, 400),
        (1_000, 1_000),
    ]);
    let mut sweep = Sweep::idle(room(), BLIND);
    sweep.navigator.follow(&corners);
    assert_eq!(sweep.finish(40), Status::Arrived);
    let mut track = sweep.track.iter();
    for corner in corners {
        assert!(track.any(|place| distance(place.at, corner) < 130.0), "{corner}");
    }
}

#[test]
fn it_keeps_close_to_a_wall_and_no_closer_than_its_padding() {
    for (y, farthest) in [(215, 235), (150, 270)] {
        let mut sweep = Sweep::idle(room(), VACUUM);
        sweep.navigator.follow(&points([(600, y), (2_400, y), (2_400, 800)]));
        assert_eq!(sweep.finish(18), Status::Arrived);
        let mut along = sweep.track.iter().filter(|place| (1_900..2_150).contains(&place.at.x));
        assert!(along.all(|place| (195..farthest).contains(&place.at.y)), "{y}");
    }
}

#[test]
fn it_waits_for_what_is_on_the_line_and_fails_if_that_stays() {
    for stays in [false, true] {
        let mut sweep = Sweep::idle(room(), VACUUM.patience(6_000));
        sweep.obstacles.push(Obstacle::rectangle(Point::new(1_900, 1_250), 100, 2_400));
        sweep.navigator.follow(&points([(1_000, 1_000), (2_600, 1_000)]));
        sweep.until(20, |sweep| sweep.navigator.status() == Status::Waiting(Cause::Blocked));
        sweep.obstacles.retain(|_| stays);
        let end = if stays { Status::Failed(Cause::Blocked) } else { Status::Arrived };
        assert_eq!(sweep.finish(45), end);
    }
}

#[test]
fn no_corners_are_a_stop_and_a_corner_off_the_map_fails() {
    let mut sweep = Sweep::idle(room(), BLIND);
    sweep.navigator.go_to(Target::at(Point::new(2_600, 1_500)));
    sweep.until(5, |sweep| sweep.sim.velocity().0 > 300.0);
    sweep.navigator.follow(&[]);
    assert!(sweep.finish(2) == Status::Arrived && sweep.sim.is_at_rest());

    sweep.navigator.follow(&points([(2_000, 1_000), (i32::MIN, i32::MAX)]));
    assert_eq!(sweep.finish(1), Status::Failed(Cause::BadTarget));
}
