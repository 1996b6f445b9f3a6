//! A robot the size of a TurtleBot runs errands in a flat, on Embassy.
//!
//! To make your own, copy `robot.rs` and `wheels.rs`, write `map` with `solve --format rust`,
//! and give `hardware` the five functions that the simulation gives it here.
#![no_std]
#![no_main]

mod robot;
mod simulation;
mod wheels;

mod map {
    include!("../../../../maps/flat.rs");
}

use embassy_executor::Spawner;
use simulation::hardware;

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    robot::start(spawner).await;
    spawner.spawn(simulation::run().expect("spawned once"));

    // This is the task that drives.
    for errand in &simulation::ERRANDS {
        simulation::begin(errand);
        let outcome = robot::go_to(errand.goal).await;
        simulation::judge(errand, outcome);
    }
    firmware::pass()
}
