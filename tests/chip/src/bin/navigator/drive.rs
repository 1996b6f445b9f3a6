//! The start of a trip across a house, in closed loop with the simulator.

use chip::figure;
use chip::meter::{Counter, stack_peak};
use fastrand::Rng;
use pivot_planner::{
    Angle, Body, Cell, Chassis, Lidar, Locator, LocatorStatus, Map, Navigator, Place, Point, Scale,
    Target,
};

use crate::buildings::Plan;
use crate::calls::Tally;
use crate::simulator::{Obstacle, Robot, Simulator};

const SCALE: Scale = Scale::new(100, Point::new(0, 11_200));
const OUTLINE: [Point; 4] =
    [Point::new(80, 150), Point::new(80, -150), Point::new(-200, -150), Point::new(-200, 150)];
const LIDAR: Lidar = Lidar::clockwise(0, 0);
const CHASSIS: Chassis = Chassis::with_outline(&OUTLINE, 230, Some(LIDAR)).speed(400, 400).build();

/// The simulator's floats are slow on these cores, so the drive is short.
const SECONDS: u32 = 8;
const TICK: u32 = 50;

#[inline(never)]
pub fn across_a_house(counter: &Counter) {
    let house = Plan { room: 60, door: 9, sparseness: 500, piece: (12, 12) };
    let board = house.draw::<112, 187>(&mut Rng::with_seed(112));
    let (map, roomy) = (Map::new(&board, SCALE), Body::round(SCALE, 400));
    let mut diagonal =
        (0..112).map(|row| Cell::new(row, row * 5 / 3)).filter(|&at| roomy.can_turn(&board, at));
    let [from, to] =
        [diagonal.next(), diagonal.next_back()].map(|at| SCALE.centre(at.expect("room")));

    let robot = Robot::with_outline(CHASSIS, &OUTLINE, 230);
    let mut sim = Simulator::new(map, robot, Place::new(from, Angle::ZERO), 1);
    let bin = [Obstacle::disc(Point::new(from.x + 1_000, from.y - 500), 150)];
    let mut navigator = Navigator::new();
    navigator.go_to(Target::at(to));

    let [mut see, mut tick, mut think] = <[Tally; 3]>::default();
    // One locator is told the start, and the other must search the house.
    let [mut told, mut lost] = [Locator::new(), Locator::new()];
    told.start_at(sim.place(), sim.odometry());
    let [mut store, mut locate, mut find] = <[Tally; 3]>::default();
    let (mut first_motion, mut stack) = (None, 0);
    while sim.now < 1_000 * SECONDS {
        let (now, odometry) = (sim.now, sim.odometry());
        let place = locate.count(counter, || told.locate(&map, odometry));
        while lost.status() != LocatorStatus::Found && find.count(counter, || lost.think(&map)) {}
        let mut twin = navigator.clone();
        stack = stack.max(stack_peak(|| twin.tick(&map, &CHASSIS, now, odometry, place)).1);
        let command = tick.count(counter, || navigator.tick(&map, &CHASSIS, now, odometry, place));
        for _ in 0..2 {
            think.count(counter, || navigator.think(&map, &CHASSIS));
        }
        first_motion = first_motion.or((command.left != 0 || command.right != 0).then_some(now));
        sim.drive(command.left, command.right);
        sim.run(TICK, &bin, |odometry, rays| {
            see.count(counter, || navigator.see(&map, &CHASSIS, odometry, rays));
            store.count(counter, || told.see(&LIDAR, odometry, rays));
            lost.see(&LIDAR, odometry, rays);
        });
    }
    let Point { x, y } = sim.place().at;
    assert!(x.abs_diff(from.x) + y.abs_diff(from.y) > 1_500 && sim.least_clearance() > 0.0);

    assert!(lost.status() == LocatorStatus::Found);

    let navigators = [("drive/see", &see), ("drive/tick", &tick), ("drive/think", &think)];
    let locators = [("locator/see", &store), ("locator/locate", &locate), ("locator/think", &find)];
    for (name, tally) in navigators.into_iter().chain(locators) {
        tally.print_mean(name);
        tally.print_worst(name);
    }
    figure!((see.sum + tick.sum + think.sum) / SECONDS, "drive/second");
    figure!((store.sum + locate.sum) / SECONDS, "locator/second");
    figure!(find.sum, "locator/finding");
    figure!(first_motion.expect("it has moved"), "drive/first-motion-ms");
    figure!(stack, "stack/tick");
}
