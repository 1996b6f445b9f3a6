//! The program of the package that `.ci/package` makes. Its library is the README's loop, which
//! here drives the simulator.

#[rustfmt::skip] // The script copies it here.
mod simulator;

mod map {
    include!("../examples/maps/flat.rs");
}

use std::collections::VecDeque;

use pivot_planner::{Autopilot, Place, Point, Ray, Status};
use simulator::{Robot, Simulator};

struct Board {
    sim: Simulator<'static, { map::ROWS }, { map::COLS }>,
    packets: VecDeque<Vec<Ray>>,
    packet: Option<Vec<Ray>>,
}

impl user::Drivers for Board {
    fn wait_for_tick(&mut self) -> u32 {
        self.sim.advance(50, &[], |_, rays| self.packets.push_back(rays.to_vec()));
        self.sim.now
    }

    fn encoders(&mut self) -> (u16, u16) {
        self.sim.counts()
    }

    fn lidar_packet(&mut self) -> Option<&[Ray]> {
        self.packet = self.packets.pop_front();
        self.packet.as_deref()
    }

    fn set_wheels(&mut self, left: i32, right: i32) {
        self.sim.drive(left, right);
    }
}

fn main() {
    let mut robot = Robot::round(map::CHASSIS, 170, 230);
    robot.wheels.acceleration = 600;
    let sim = Simulator::new(map::MAP, robot, Place::ORIGIN, 1);
    let mut board = Board { sim, packets: VecDeque::new(), packet: None };

    let mut pilot = Autopilot::new();
    assert_eq!(user::clean(&mut board, &mut pilot), Ok([Status::Arrived; 3]));
    assert!(pilot.cover().share() > 900, "it has not swept the flat: {:?}", pilot.cover());
    let Point { x, y } = board.sim.place().at;
    assert!(x.abs().max(y.abs()) < 50, "it has stopped at {x}, {y}");
    assert!(board.sim.least_clearance() > 0.0, "it has touched a wall");
}
