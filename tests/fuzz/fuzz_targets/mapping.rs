//! No calls and no rays make the mapper panic or overflow, and its status is always true to its place.
//! A map comes back from its bytes, and other bytes are loaded whole or not at all.
#![no_main]

use arbitrary::Arbitrary;
use pivot_planner::{Angle, Board, Cell, Lidar, Map, Mapper, Place, Point, Ray, Scale, StoredMap};
use testkit::world::World;

const KEYFRAMES: usize = 24;
type Small = Mapper<50, 70, KEYFRAMES>;

#[derive(Arbitrary, Debug)]
struct Input {
    /// The top, left, height and width of some furniture, on a floor of 96 cells a side.
    boxes: [[u8; 4]; 6],
    floor_cell: u8,
    cell: u8,
    mount: (i16, i16),
    calls: Vec<Call>,
}

#[derive(Arbitrary, Debug)]
enum Call {
    Drive {
        speed: i8,
        spin: i8,
        ticks: u8,
        thoughts: u8,
    },
    /// The robot moves and the wheels do not count that, or the other way round.
    Slip(i8, i8, i8),
    Jump(i32, i32, i16),
    /// Turns in which each range is a step from the last, and so is each bearing.
    Rays {
        range: u16,
        more: i16,
        step: i16,
        count: u16,
        rolls: i8,
    },
    Start(u8),
    ClearStart(u16),
    Forget,
    TurnToFit,
    /// A word of the saved map is overwritten, and its checksums are made to fit.
    Forge(u8, u32),
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let is_in = |at: u16, from: u8, length: u8| {
        at.wrapping_sub(u16::from(from % 96)) < u16::from(length % 32)
    };
    let floor = Board::<96>::from_fn(|Cell { row, col }| {
        input
            .boxes
            .iter()
            .any(|&[top, left, rows, cols]| is_in(row, top, rows) && is_in(col, left, cols))
    });
    let scale = Scale::new(10 + u32::from(input.floor_cell), Point::new(0, 0));
    let lidar =
        Lidar::clockwise(input.mount.0 >> (input.cell % 8), input.mount.1 >> 7).range(u16::MAX);
    let start = Place::new(scale.centre(Cell::new(48, 48)), Angle::ZERO);
    let mut world = World::new(Map::new(&floor, scale), lidar, 120, start);
    let mut mapper = Small::new();
    mapper.start(u32::from(input.cell).clamp(25, 200)).unwrap();

    for call in input.calls.iter().take(24) {
        match *call {
            Call::Drive { speed, spin, ticks, thoughts } => {
                for _ in 0..ticks % 64 {
                    world.drive(12 * i32::from(speed), 12 * i32::from(spin), 200);
                    (0..10).for_each(|_| mapper.see(&lidar, world.odometry, &world.packet()));
                    (0..thoughts).all(|_| mapper.think());
                    locate(&mut mapper, world.odometry);
                }
            }
            Call::Slip(x, y, degrees) => {
                let at = world.place.to_outer(Point::new(10 * i32::from(x), 10 * i32::from(y)));
                world.place =
                    Place::new(at, world.place.angle + Angle::from_degrees(degrees.into()));
            }
            Call::Jump(x, y, angle) => {
                world.odometry = Place::new(Point::new(x, y), Angle::from_steps(angle.into()))
            }
            Call::Rays { range, more, step, count, rolls } => {
                for number in 0..i32::from(count % 1_500) {
                    let range = range.wrapping_add_signed(more.wrapping_mul(number as i16 % 7));
                    world.odometry.at =
                        world.odometry.to_outer(Point::new(i32::from(rolls) / 16, 0));
                    mapper.see(
                        &lidar,
                        world.odometry,
                        &[Ray::new(Angle::from_steps(number * i32::from(step)), range)],
                    );
                    mapper.think();
                }
            }
            Call::Start(cell) => {
                assert_eq!(mapper.start(cell.into()).is_ok(), (25..=200).contains(&cell))
            }
            Call::ClearStart(radius) => mapper.clear_start(radius.into()),
            Call::Forget => mapper.forget(),
            Call::TurnToFit => _ = mapper.turn_to_fit(),
            Call::Forge(index, word) => forge(&mapper, index, word),
        }
        locate(&mut mapper, world.odometry);
    }
    assert!((0..100_000).any(|_| !mapper.think()), "it thinks for ever");
    assert!(mapper.is_unknown(Cell::new(0, 0)).is_some());
    let (map, mut walls) = (mapper.map(), Board::empty());
    assert_eq!(
        StoredMap::load(map.save(None), &mut walls, None).map(|it| it.scale),
        Ok(map.scale())
    );
    assert_eq!(&walls, map.walls());
});

fn locate(mapper: &mut Small, odometry: Place) {
    assert_eq!(mapper.locate(odometry).is_some(), mapper.status().has_place());
    assert!(mapper.keyframes() <= KEYFRAMES);
}

fn forge(mapper: &Small, index: u8, word: u32) {
    let mut bytes: Vec<_> = mapper.map().save(Some(mapper.start_place())).collect();
    let at = 4 * usize::from(index % 16);
    bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
    for end in [8, bytes.len() - 4] {
        let sum = crc32fast::hash(&bytes[..end]);
        bytes[end..end + 4].copy_from_slice(&sum.to_le_bytes());
    }
    let mut walls = Board::<50, 70>::empty();
    match StoredMap::load(&bytes, &mut walls, None) {
        Ok(stored) => assert_eq!(StoredMap::check(&bytes), Ok(stored)),
        Err(_) => assert_eq!(walls, Board::empty()),
    }
}
