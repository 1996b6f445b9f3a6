//! The self-test of `Mapper`. A robot is pushed round a block, and its map is saved and loaded again.
//! Every core must print the same lines as the host.

use core::fmt::Display;

use pivot_planner::{
    Angle, Board, Cell, Lidar, Map, Mapper, MapperStatus, Place, Point, Scale, StoredMap,
};

use crate::tour;
use crate::world::{PACKET, World};

const SCALE: Scale = Scale::new(100, Point::new(0, 4_000));
const LIDAR: Lidar = Lidar::counter_clockwise(-30, 20);

/// The first and the last row and column of the block, and of two cupboards.
const WALLS: [[u16; 4]; 3] = [[12, 12, 27, 47], [0, 25, 2, 33], [18, 57, 24, 59]];

const START: Place = Place::new(Point::new(600, 600), Angle::from_degrees(10));
const CORNERS: [(i32, i32); 5] =
    [(5_300, 600), (5_300, 3_300), (600, 3_300), (600, 600), (2_500, 600)];

/// The packets of a turn, which takes a tick of 100 ms.
const PACKETS: usize = 15;

/// Makes the map, and gives each place and then each of the map's bytes to `print`.
///
/// # Panics
///
/// If a place is wrong, or the map does not come back from its bytes.
#[inline(never)]
pub fn run(mut print: impl FnMut(&dyn Display)) {
    let floor = Board::<40, 60>::from_fn(|Cell { row, col }| {
        WALLS.iter().any(|&[top, left, bottom, right]| {
            (top..=bottom).contains(&row) && (left..=right).contains(&col)
        })
    });
    let mut world = World::new(Map::new(&floor, SCALE), LIDAR, (PACKETS * PACKET) as u16, START);
    let mapper = &mut Mapper::<46, 66, 18>::new();
    mapper.start(100).expect("that is a good size");
    mapper.see(&LIDAR, world.odometry, &world.packet());
    for (x, y) in CORNERS {
        while let Some((speed, spin)) = tour::push(world.place, Point::new(x, y)) {
            world.drive(speed, spin, 100);
            (0..PACKETS).for_each(|_| mapper.see(&LIDAR, world.odometry, &world.packet()));
            while mapper.think() {}
            if let Some(place @ Place { at, angle }) = mapper.locate(world.odometry) {
                print(&format_args!("{at} {}", angle.steps()));
                assert!(
                    tour::error((place, mapper.start_place()), (world.place, START)) < 150,
                    "the place is wrong"
                );
            }
        }
    }
    assert!(mapper.status() == MapperStatus::Mapping, "the map is not whole");
    let (bytes, mut walls) = (mapper.map().save(Some(mapper.start_place())), Board::full());
    bytes.clone().for_each(|byte| print(&byte));
    assert!(StoredMap::load(bytes, &mut walls, None).is_ok() && walls == *mapper.map().walls());
}
