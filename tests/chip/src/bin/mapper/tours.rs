//! A robot with an LD06 is pushed through every room of a building at 400 mm/s, and back to its start.

use chip::figure;
use chip::meter::Counter;
use fastrand::Rng;
use pivot_planner::{
    Angle, Board, Body, Cell, Cols, Heading, Lidar, Map, Mapper, MapperStatus, Place, Point, Pose,
    Scale, Width,
};
use testkit::tour;
use testkit::world::{PACKET, World};

use crate::buildings::Plan;
use crate::metered::Meter;
use crate::{House, Office};

const SCALE: Scale = Scale::new(100, Point::new(0, 0));
const LIDAR: Lidar = Lidar::clockwise(60, 0);
const RADIUS: u32 = 250;

/// A tick takes 50 ms, and has 19 packets. So the lidar gives 4,560 rays in a second, in ten turns.
const TICKS_PER_SECOND: u64 = 20;
const PACKETS: usize = 19;

/// With all the idle time that it wants, and then on a chip that has three slices a tick.
#[inline(never)]
pub fn houses(counter: &Counter) {
    let plan = Plan { room: 60, door: 9, sparseness: 500, piece: (12, 12) };
    for (group, seed, thoughts) in
        [("house-a", 13, u32::MAX), ("house-b", 24, u32::MAX), ("house-busy", 13, 2)]
    {
        let floor = plan.draw::<104, 179>(&mut Rng::with_seed(seed));
        map(counter, group, &mut House::new(), (&floor, 30), thoughts);
    }
}

#[inline(never)]
pub fn office(counter: &Counter) {
    let floor = Plan { room: 70, door: 10, sparseness: 700, piece: (14, 14) }
        .draw::<300, 300>(&mut Rng::with_seed(3));
    map(counter, "office", &mut Office::new(), (&floor, 70), u32::MAX);
}

fn map<const R: usize, const C: usize, const N: usize, const M: usize, const K: usize>(
    counter: &Counter,
    group: &str,
    mapper: &mut Mapper<N, M, K>,
    (floor, spacing): (&Board<R, C>, u16),
    thoughts: u32,
) where
    Cols<C>: Width,
    Cols<M>: Width,
{
    let corner = Pose::new(Cell::new(R as u16 / 2 + 10, 25), Heading::East);
    let start = Body::round(SCALE, RADIUS).nearest_fit(floor, corner, 12).expect("there is room");
    let start = Place::new(SCALE.centre(start.rear), Angle::from_degrees(20));
    let floor = Map::new(floor, SCALE);
    let mut world = World::new(floor, LIDAR, (2 * PACKETS * PACKET) as u16, start);
    let (mut meter, mut ticks, mut placeless, mut worst) = (Meter::new(counter), 0, 0, 0);
    mapper.start(100).expect("that is a good size");
    mapper.see(&LIDAR, world.odometry, &world.packet());
    tour::corners(&floor, (start.at, RADIUS), spacing, |corner| {
        while let Some((speed, spin)) = tour::push(world.place, corner) {
            world.drive(speed, spin, 50);
            (0..PACKETS).for_each(|_| meter.see(mapper, &LIDAR, world.odometry, &world.packet()));
            match meter.tick(mapper, world.odometry, thoughts) {
                Some(place) => {
                    worst =
                        worst.max(tour::error((place, mapper.start_place()), (world.place, start)))
                }
                None => placeless += 1,
            }
            ticks += 1;
        }
    });
    assert!(mapper.status() == MapperStatus::Mapping, "the map is not whole");
    meter.print(group);
    figure!(meter.total() * TICKS_PER_SECOND / ticks, "{group}/second");
    figure!(mapper.keyframes(), "{group}/keyframes");
    figure!(worst, "{group}/error-worst");
    figure!(placeless, "{group}/ticks-with-no-place");
}
