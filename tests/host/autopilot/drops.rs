//! Backing up, where no cliff sensor looks.

use pivot_planner::{Cause, Chassis, Lidar, Point, Status, Target};

use super::rig::*;
use crate::sim::{Robot, Simulator};

const CORNERS: [Point; 4] =
    [Point::new(400, 150), Point::new(-100, 150), Point::new(-100, -150), Point::new(400, -150)];
const LONG: Chassis =
    Chassis::with_outline(&CORNERS, 230, Some(Lidar::clockwise(60, 0))).patience(3_000).build();

/// A robot that wakes at `x` drives to each of the `goals`, in a room with a dead end that begins at 3,000 and is
/// too narrow to turn in. It gives the last ending, and the robot's last x.
fn drive(x: i32, cliff_room: u16, goals: &[i32], seed: u64) -> (Status, i32) {
    let floor = building(&[[0, 0, 3_000, 4_000], [3_000, 1_750, 6_000, 2_250]], &[]);
    let robot = Robot::with_outline(LONG, &CORNERS, 230);
    let mut sim = Simulator::new(floor, robot, place(x, 2_000, 0), seed);
    let mut pilot = Box::new(pivot_planner::Autopilot::<480>::new());
    pilot.set_map(&floor);
    pilot.set_cliff_room(cliff_room);
    for &goal in goals {
        pilot.go_to(Target::at(Point::new(goal, 2_000))).unwrap();
        while !pilot.status().is_over() {
            sim.run(50, &[], |odometry, rays| pilot.see(&LONG, odometry, rays));
            let command = pilot.tick_at(&LONG, sim.now, sim.odometry(), Some(sim.place()));
            sim.drive(command.left, command.right);
            while pilot.think(&LONG) {}
            assert!(sim.least_clearance() > 0.0 && sim.now < 300_000, "{:?}", sim.place());
        }
    }
    (pilot.status(), sim.place().at.x)
}

#[test]
fn it_backs_out_over_floor_that_it_has_driven() {
    for seed in 0..4 {
        assert_eq!(drive(1_000, 0, &[4_800, 1_000], seed).0, Status::Arrived);
    }
}

#[test]
fn it_backs_over_no_other_floor_however_often_it_is_told_to() {
    let (ending, x) = drive(4_800, 0, &[1_000; 4], 1);
    assert_eq!(ending, Status::Failed(Cause::Blocked));
    assert!((4_500..4_600).contains(&x), "it has left its dock by {} mm", 4_800 - x);

    let (ending, x) = drive(4_000, 0, &[5_200, 1_000, 1_000, 1_000], 1);
    assert_eq!(ending, Status::Failed(Cause::Blocked));
    assert!((3_885..4_200).contains(&x), "{x}");
}

#[test]
fn on_a_floor_with_no_drops_it_does() {
    assert_eq!(drive(4_800, u16::MAX, &[1_000], 1).0, Status::Arrived);
}
