//! A round robot with an LD06 wakes somewhere in a flat, finds its place, and docks, on Embassy.
//!
//! To make your own, copy this directory without `simulation`, write `map` with
//! `solve --format rust`, and write the functions of `hardware` for your board.
#![no_std]
#![no_main]

mod hardware;
mod robot;
mod simulation;
mod wheels;

mod map {
    include!("../../../../maps/flat.rs");
}

use drivers::CommandTimeout;
use embassy_executor::Spawner;
use pivot_planner::{Angle, Chassis, Lidar, Point, Target};
use robot::Robot;

const CHASSIS: Chassis = map::CHASSIS_BUILDER.longest_tick(CommandTimeout::MILLISECONDS).build();
const LIDAR: Lidar = CHASSIS.lidar().expect("the map was written with --lidar");

/// The charger is on the east wall of the living room.
const CHARGER: Point = Point::new(3_970, 1_400);

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let mut robot = Robot::start(spawner);
    simulation::drills::run(&mut robot).await;

    robot.find_itself().await;
    let status = robot.go_to(Target::dock(CHARGER, Angle::ZERO, 400)).await;

    defmt::info!("the errand has ended: {}", status);
    simulation::judge_errand(status)
}
