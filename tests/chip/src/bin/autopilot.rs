//! The benchmark of `Autopilot`, which explores a house. Run it with `./measure autopilot`.
#![no_std]
#![no_main]

#[path = "body/buildings.rs"]
mod buildings;

use buildings::Plan;
use chip::figure;
use chip::meter::{Counter, Tally, stack_peak};
use fastrand::Rng;
use pivot_planner::{
    Angle, Autopilot, Body, Cell, Chassis, Heading, Lidar, Map, Place, Point, Pose, Scale,
};
use testkit::world::{PACKET, World};

type House = Autopilot<112, 187, 96>;

const SCALE: Scale = Scale::new(100, Point::new(0, 0));
const LIDAR: Lidar = Lidar::clockwise(60, 0);
const CHASSIS: Chassis = Chassis::round(170, 230, Some(LIDAR)).speed(400, 600).build();

/// A tick takes 50 ms, and has 19 packets. So the lidar gives 4,560 rays in a second, in ten turns.
const TICK: u32 = 50;
const PACKETS: usize = 19;
const THOUGHTS: u32 = 6;

#[chip::entry]
fn main() -> ! {
    let counter = &Counter::start();
    explore(counter, "house-a", 13);
    explore(counter, "house-b", 24);
    figure!(size_of::<House>(), "size/house");
    figure!(size_of::<Autopilot<112, 187>>(), "size/house-with-no-mapper");
    firmware::pass()
}

#[inline(never)]
fn explore(counter: &Counter, group: &str, seed: u64) {
    let floor = Plan { room: 60, door: 9, sparseness: 500, piece: (12, 12) }
        .draw::<104, 179>(&mut Rng::with_seed(seed));
    let start = Body::round(SCALE, 250).nearest_fit(
        &floor,
        Pose::new(Cell::new(62, 25), Heading::East),
        12,
    );
    let start =
        Place::new(SCALE.centre(start.expect("there is room").rear), Angle::from_degrees(20));
    let mut world =
        World::new(Map::new(&floor, SCALE), LIDAR, (2 * PACKETS * PACKET) as u16, start);
    let (pilot, mut now) = (&mut House::new(), 0);
    let [mut see, mut tick, mut think] = [(); 3].map(|()| Tally::default());
    pilot.set_cliff_room(u16::MAX);
    pilot.explore(100).expect("that is a good size");
    let ((), stack) = stack_peak(|| {
        while !pilot.status().is_over() {
            for _ in 0..PACKETS {
                let rays = world.packet();
                see.add(counter.count(|| pilot.see(&CHASSIS, world.odometry, &rays)));
            }
            now += TICK;
            let command = tick.add(counter.count(|| pilot.tick(&CHASSIS, now, world.odometry)));
            (0..THOUGHTS).all(|_| think.add(counter.count(|| pilot.think(&CHASSIS))));
            world.drive(command.speed, command.spin, TICK as i32);
            assert!(now < 1_200_000, "it never ends");
        }
    });
    figure!(stack, "{group}/stack");
    let (map, origin) =
        (pilot.map().expect("it has explored"), pilot.start_place().expect("it has explored"));
    let is_mapped = |cell: &Cell| {
        let on_map = map.scale().cell_at(origin.to_outer(start.to_inner(SCALE.centre(*cell))));
        on_map.is_ok_and(|it| !map.walls().is_blocked(it))
    };
    let free = || {
        (0..104)
            .flat_map(|row| (0..179).map(move |col| Cell::new(row, col)))
            .filter(|&it| !floor.is_blocked(it))
    };
    figure!(1_000 * free().filter(is_mapped).count() / free().count(), "{group}/share");
    see.print(group, "see");
    tick.print(group, "tick");
    think.print(group, "think");
    figure!((see.sum + tick.sum + think.sum) * 1_000 / u64::from(now), "{group}/second");
    figure!(now / 1_000, "{group}/seconds");
}
