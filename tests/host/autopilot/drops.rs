//! Backing up, where no cliff sensor looks.

use pivot_planner::{Cause, Chassis, Lidar, Point, Status, Target};

use super::rig::*;
use crate::sim::{Robot, Simulator};

const CORNERS: [Point; 4] =
    [Point::new(400, 150), Point::new(-100, 150), Point::new(-100, -150), Point::new(400, -150)];
const LONG: Chassis =
    Chassis::with_outline(&CORNERS, 230, Some(Lidar::clockwise(60, 0))).patience(3_000).build();

struct Alley {
    pilot: Box<pivot_planner::Autopilot<480>>,
    sim: Simulator<'static, 480>,
}

impl Alley {
    /// A robot wakes at `x`, in a room with a dead end that begins at 3,000 and is too narrow to turn in.
    fn new(x: i32, cliff_room: u16, seed: u64) -> Self {
        let floor = building(&[[0, 0, 3_000, 4_000], [3_000, 1_750, 6_000, 2_250]], &[]);
        let robot = Robot::with_outline(LONG, &CORNERS, 230);
        let mut pilot = Box::new(pivot_planner::Autopilot::<480>::new());
        pilot.set_map(&floor);
        pilot.set_cliff_room(cliff_room);
        Self { pilot, sim: Simulator::new(floor, robot, place(x, 2_000, 0), seed) }
    }

    fn tick(&mut self, has_place: bool) {
        let Self { pilot, sim } = self;
        sim.run(50, &[], |odometry, rays| pilot.see(&LONG, odometry, rays));
        let command = pilot.tick_at(&LONG, sim.now, sim.odometry(), has_place.then(|| sim.place()));
        sim.drive(command.left, command.right);
        while pilot.think(&LONG) {}
        assert!(sim.least_clearance() > 0.0 && sim.now < 300_000, "{:?}", sim.place());
    }

    /// Drives to each of the `goals`, and gives the last ending and the robot's last x.
    fn drive(&mut self, goals: &[i32]) -> (Status, i32) {
        for &goal in goals {
            self.pilot.go_to(Target::at(Point::new(goal, 2_000))).unwrap();
            while !self.pilot.status().is_over() {
                self.tick(true);
            }
        }
        (self.pilot.status(), self.sim.place().at.x)
    }
}

#[test]
fn it_backs_out_over_floor_that_it_has_driven() {
    for seed in 0..4 {
        assert_eq!(Alley::new(1_000, 0, seed).drive(&[4_800, 1_000]).0, Status::Arrived);
    }
}

#[test]
fn it_backs_over_no_other_floor_however_often_it_is_told_to() {
    let (ending, x) = Alley::new(4_800, 0, 1).drive(&[1_000; 4]);
    assert_eq!(ending, Status::Failed(Cause::Blocked));
    assert!((4_500..4_600).contains(&x), "it has left its dock by {} mm", 4_800 - x);

    let (ending, x) = Alley::new(4_000, 0, 1).drive(&[5_200, 1_000, 1_000, 1_000]);
    assert_eq!(ending, Status::Failed(Cause::Blocked));
    assert!((3_885..4_200).contains(&x), "{x}");
}

#[test]
fn on_a_floor_with_no_drops_it_does() {
    assert_eq!(Alley::new(4_800, u16::MAX, 1).drive(&[1_000]).0, Status::Arrived);
}

#[test]
fn one_that_has_backed_up_and_is_carried_to_a_dock_may_leave_that() {
    let mut alley = Alley::new(1_000, 0, 1);
    assert_eq!(alley.drive(&[4_800, 4_000]).0, Status::Arrived);
    (0..10).for_each(|_| alley.tick(false));
    alley.sim.carry_to(place(5_300, 2_000, 0));
    (0..10).for_each(|_| alley.tick(false));
    let x = alley.drive(&[1_000]).1;
    assert!((5_000..5_100).contains(&x), "it has left its dock by {} mm", 5_300 - x);
}
