//! What a locator promises whatever it is given.

use fastrand::Rng;
use pivot_planner::{Angle, Board, Lidar, Locator, Map, Place, Point, Ray, Scale};

#[test]
fn it_prints_its_status() {
    assert_eq!(format!("{:?}", Locator::default()), "Locator { Blind }");
}

/// The linker puts a static between `edata` and `end` only if it is all zero.
#[test]
#[cfg(target_os = "linux")]
fn a_new_one_is_all_zero() {
    use std::hint::black_box;
    use std::sync::Mutex;

    unsafe extern "C" {
        static edata: u8;
        static end: u8;
    }
    static NEW: Mutex<Locator> = Mutex::new(Locator::new());
    static CONTROL: Mutex<(Locator, u8)> = Mutex::new((Locator::new(), 1));

    let zeroed = (&raw const edata).addr()..(&raw const end).addr();
    assert!(zeroed.contains(&black_box(&raw const NEW).addr()));
    assert!(!zeroed.contains(&black_box(&raw const CONTROL).addr()));
}

fn wild_place(rng: &mut Rng) -> Place {
    let mut length = || match rng.u8(..4) {
        0 => rng.choice([i32::MIN, i32::MAX, 0]).unwrap(),
        _ => rng.i32(..) >> rng.u32(..32),
    };
    Place::new(Point::new(length(), length()), Angle::from_steps(rng.i32(..)))
}

/// A turn of any length, either way round, whose ranges are steady, ragged or extreme.
fn wild_turn(rng: &mut Rng) -> Vec<Ray> {
    let (count, way) =
        (rng.choice([1, 30, 97, 450, 5_000]).unwrap(), rng.choice([-1, 1, 7]).unwrap());
    let least = rng.choice([0, 200, 1_000, 14_990, 21_000, u16::MAX]).unwrap();
    let most = least.saturating_add(u16::MAX >> rng.u32(..16));
    let ray = |n| Ray::new(Angle::from_fraction(way * n, count), rng.u16(least..=most));
    (0..=i32::from(count)).map(ray).collect()
}

#[test]
fn wild_inputs_neither_panic_nor_make_endless_work() {
    let (mut locator, mut longest) = (Locator::new(), 0);
    for seed in 0..1_500 {
        let rng = &mut Rng::with_seed(seed);
        let blocked = rng.choice([0, 5, 50, 100]).unwrap();
        let walls = Board::<20, 45>::from_fn(|_| rng.u8(..100) < blocked);
        let cell = rng.choice([1, 2, 7, 50, 100, 1_000, 10_000]).unwrap();
        let corner = rng.choice([0, 0, -1_000_000_000, 1_000_000_000]).unwrap();
        let map = Map::new(&walls, Scale::new(cell, Point::new(corner, corner)));
        let mount = rng.choice([0, 60, i16::MIN, i16::MAX]).unwrap();
        let lidar = Lidar::clockwise(mount, mount).range(u16::MAX);

        let mut odometry = wild_place(rng);
        let middle = Point::new(corner + 22 * cell as i32, corner - 10 * cell as i32);
        match rng.u8(..4) {
            0 => locator.start_at(wild_place(rng), odometry),
            1 => locator.start_at(Place::new(middle, odometry.angle), odometry),
            2 => locator.forget(),
            // The work that is left from the last map goes on with this one.
            _ => {}
        }
        for _ in 0..4 {
            for rays in wild_turn(rng).chunks(rng.usize(1..200)) {
                if rng.u8(..) == 0 {
                    odometry = wild_place(rng);
                }
                locator.see(&lidar, odometry, rays);
            }
            let patience = rng.choice([3, 50, 5_000]).unwrap();
            longest = longest.max((0..patience).take_while(|_| locator.think(&map)).count());
            locator.see(&lidar, odometry, &[]);
            locator.locate(&map, odometry);
        }
        locator.locate(&Map::new(&Board::<1>::empty(), map.scale()), odometry);
    }
    assert!((150..400).contains(&longest), "{longest} slices");
}
