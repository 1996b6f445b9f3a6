//! Lidars and wheels that are less than they might be.

use pivot_planner::MapperStatus;

use super::Home;
use super::rig::*;
use crate::sim::{Robot, Scanner, Sector};

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn poor_lidars_do_no_harm() {
    let faults: [fn(&mut Robot); 7] = [
        |it| it.scanner = Scanner { parallax: 1.0, noise: 30.0, ..Scanner::RPLIDAR_A1 },
        |it| it.scanner.lost = 0.4,
        |it| it.scanner.blind = Some(Sector(90, 270)),
        |it| it.scanner.cut = Some(Sector(90, 270)),
        |it| it.scanner.post = Some((Sector(170, 190), 120)),
        |it| it.scanner.dust = (0.002, 2_000.0),
        |it| it.wheels.size = 1.04,
    ];
    for (seed, fault) in (1..).zip(faults) {
        let mut survey = Home::new(flat(), place(1_400, 1_450, seed as i32), seed);
        fault(&mut survey.sim.robot);
        survey.push(&THROUGH_THE_FLAT);
        survey.push(&THROUGH_THE_FLAT[..1]);
        survey.check(200);
    }
}

#[test]
fn wheels_that_slip_bend_no_wall() {
    for seed in 1..=4 {
        let mut survey = Home::new(flat(), place(1_400, 1_450, 0), seed);
        survey.push_and(&THROUGH_THE_FLAT, |it| {
            it.sim.robot.wheels.is_slipping = it.sim.now % 9_000 > 8_000
        });
        survey.check(150);
    }
}

#[test]
fn a_covered_lidar_keeps_the_place_for_three_metres_and_then_says_so() {
    let mut survey = Home::new(flat(), place(1_400, 1_450, 0), 1);
    survey.sim.robot.scanner.is_covered = true;
    survey.wait(2);
    assert_eq!((survey.mapper.status(), survey.mapper.keyframes()), (MapperStatus::Blind, 0));
    survey.sim.robot.scanner.is_covered = false;
    survey.wait(1);
    survey.push(&THROUGH_THE_FLAT[..2]);

    survey.sim.robot.scanner.is_covered = true;
    survey.push(&[(6_500, 1_450)]);
    assert_eq!(survey.mapper.status(), MapperStatus::Mapping);
    survey.push(&[(3_000, 1_450)]);
    assert_eq!(survey.mapper.status(), MapperStatus::Blind);
    survey.sim.robot.scanner.is_covered = false;
    survey.wait(10);
    survey.push(&THROUGH_THE_FLAT[3..]);
    survey.check(150);
}
