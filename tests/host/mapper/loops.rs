//! Loops are closed, and none that is doubtful.

use super::rig::*;
use crate::closed_loop::distance;

/// A corridor of 1.6 m round a block. It is 60 m long, and bare but for a few niches.
fn ring() -> Floor {
    let niches =
        [[4_000, -600, 4_900, 0], [19_600, 5_000, 20_300, 6_200], [12_000, 13_600, 13_500, 14_000]];
    let rooms = [&[[0, 0, 19_600, 13_600], [-700, 2_500, 0, 3_300]][..], &niches].concat();
    building(&rooms, &[[1_600, 1_600, 18_000, 12_000]])
}

const ROUND: [(i32, i32); 5] =
    [(18_800, 800), (18_800, 12_800), (800, 12_800), (800, 800), (6_000, 800)];

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn a_loop_of_60_metres_is_closed_although_the_odometry_drifts() {
    for seed in 1..=6 {
        let mut survey = Survey::<224, 224, 96>::new(ring(), place(800, 800, 0), seed);
        survey.sim.robot.wheels.drift = 2.0;
        survey.sim.robot.scanner.farthest = 4_000;
        survey.push(&ROUND);
        survey.wait(15);
        let by_wheels = place(800, 800, 0).to_outer(survey.sim.odometry().at);
        assert!(
            distance(by_wheels, survey.sim.place().at) > 1_000.0,
            "the wheels are too good to test"
        );
        assert!(survey.error().is_some_and(|it| it < 100), "{}", survey.state());
        // Where the two ends meet, a loop that is open leaves a second wall or a corridor that is too wide.
        assert!(
            (800..3_000).step_by(100).all(|y| survey.is_clear(800, y, 600)),
            "{}",
            survey.state()
        );
        assert!(
            !survey.is_free(-200, 1_500) && !survey.is_free(1_800, 2_500),
            "{}",
            survey.state()
        );
    }
}

#[test]
fn two_rooms_that_look_alike_stay_two_rooms() {
    // They are side by side, and the way from one to the other is long.
    let room = |x| [[x, 0, x + 2_400, 4_000], [x + 700, 4_000, x + 1_600, 4_200]];
    let bed = |x| [x, 0, x + 900, 1_900];
    let hall = [[0, 4_200, 4_950, 13_000]];
    let furniture = [bed(0), bed(2_550), [2_400, 4_200, 2_550, 11_000]];
    let floor = building(&[&room(0)[..], &room(2_550), &hall].concat(), &furniture);
    for seed in 1..=4 {
        let mut survey = Survey::<144, 144, 64>::new(floor, place(1_600, 1_000, 90), seed);
        survey.push(&[(1_600, 2_600), (1_150, 3_200), (1_150, 12_000), (3_700, 12_000)]);
        survey.push(&[(3_700, 3_200), (4_150, 2_600), (4_150, 1_000)]);
        survey.check(200);
        assert!(survey.worst < 200, "{}", survey.state());
    }
}

#[test]
fn along_a_bare_corridor_it_keeps_to_the_odometry() {
    for seed in 1..=4 {
        let floor = building(&[[-900, 0, 22_900, 1_500]], &[]);
        let mut survey = Survey::<32, 224, 32>::new(floor, place(4_000, 750, 0), seed);
        survey.sim.robot.scanner.farthest = 3_000;
        survey.push(&[(18_000, 750)]);
        let (along, rolled) = (survey.place.unwrap().at.x, survey.sim.odometry().at);
        let rolled = distance(rolled, place(0, 0, 0).at);
        assert!(
            (f64::from(along) - rolled).abs() < 100.0,
            "{along} for {rolled}: {}",
            survey.state()
        );
        assert!(survey.placeless < 10, "{}", survey.state());
    }
}
