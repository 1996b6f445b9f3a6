//! A map as bytes.

use std::cell::Cell as Counter;

use fastrand::Rng;
use pivot_planner::{Board, Cell, Map, MapError, Place, Point, Scale, StoredMap};

use crate::closed_loop::place;

/// It was made from the format's table, and not by the crate. It must always load.
pub const VERSION_1: &[u8] = include_bytes!("../data/stored/version-1.pmap");

const WALLS: Board<3, 10> = Board::from_ascii("#.#......#\n..........\n.......##.");
const ZONES: Board<3, 10> = Board::from_ascii("..........\n....##....\n..........");
const SCALE: Scale = Scale::new(100, Point::new(-400, 250));
const DOCK: Place = place(150, -20, -90);

/// What loading `bytes` gives. It checks that a refusal has changed nothing.
fn refusal(bytes: &[u8]) -> Option<MapError> {
    let (mut walls, mut zones) = (ZONES, WALLS);
    let error = StoredMap::load(bytes, &mut walls, Some(&mut zones)).err();
    assert!(error.is_none() || (walls, zones) == (ZONES, WALLS));
    assert_eq!(StoredMap::check(bytes).err(), error);
    error
}

/// The sample with other `bytes` from `at`, and with checksums that fit them.
fn forged(at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut all = VERSION_1.to_vec();
    all[at..at + bytes.len()].copy_from_slice(bytes);
    for end in [8, all.len() - 4] {
        let sum = crc32fast::hash(&all[..end]);
        all[end..end + 4].copy_from_slice(&sum.to_le_bytes());
    }
    all
}

#[test]
fn version_1_loads_and_is_what_is_saved() {
    let (mut walls, mut zones) = (Board::full(), Board::full());
    let stored = StoredMap::load(VERSION_1, &mut walls, Some(&mut zones)).unwrap();
    assert_eq!((stored.rows, stored.cols, stored.scale), (3, 10, SCALE));
    assert_eq!((&walls, &zones, stored.has_zones, stored.dock), (&WALLS, &ZONES, true, Some(DOCK)));

    let mut bytes = Map::new(&walls, SCALE).keep_out(&zones).save(Some(DOCK));
    assert!(bytes.clone().eq(VERSION_1.iter().copied()));
    assert_eq!((bytes.len(), StoredMap::most_bytes(3, 10)), (52, 52));
    bytes.nth(9);
    assert_eq!(format!("{bytes:?}"), "MapBytes { 42 left }");
}

#[test]
fn any_map_comes_back_on_any_board_that_is_large_enough() {
    let mut rng = Rng::with_seed(34);
    for _ in 0..200 {
        let [walls, zones] = [(); 2].map(|()| Board::<20, 70>::from_fn(|_| rng.bool()));
        let (rows, cols, has_zones) = (rng.u16(1..=20), rng.u16(1..=70), rng.bool());
        let scale = Scale::new(
            rng.u32(1..=10_000),
            Point::new(rng.i32(-9_999_999..9_999_999), rng.i32(0..99)),
        );
        let dock = rng.bool().then(|| place(rng.i32(..), rng.i32(..), rng.i32(..)));
        let map = Map::new(&walls, scale);
        let bytes =
            if has_zones { map.keep_out(&zones) } else { map }.save(dock).cut_to(rows, cols);

        let [mut new_walls, mut new_zones] =
            [(); 2].map(|()| Board::<33, 97>::from_fn(|_| rng.bool()));
        let erased = std::iter::repeat(0xFF);
        let stored =
            StoredMap::load(bytes.chain(erased), &mut new_walls, Some(&mut new_zones)).unwrap();
        assert_eq!(
            (stored.rows, stored.cols, stored.scale, stored.dock),
            (rows, cols, scale, dock)
        );
        let is_on = |cell: Cell| cell.row < rows && cell.col < cols;
        assert_eq!(new_walls, Board::from_fn(|cell| !is_on(cell) || walls.is_blocked(cell)));
        assert_eq!(
            new_zones,
            Board::from_fn(|cell| has_zones && is_on(cell) && zones.is_blocked(cell))
        );
    }
}

#[test]
fn bad_bytes_are_refused_with_the_cause() {
    assert_eq!(refusal(&[]), Some(MapError::NotAMap));
    for length in 1..VERSION_1.len() {
        assert_eq!(refusal(&VERSION_1[..length]), Some(MapError::TooShort));
    }
    for bit in 0..8 * VERSION_1.len() {
        let mut bytes = VERSION_1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let cause = refusal(&bytes);
        assert_eq!(cause, Some(MapError::Damaged), "{bit}");
    }
    assert_eq!(refusal(&[0xFF; 64]), Some(MapError::NotAMap));
    assert_eq!(refusal(&forged(3, &[2])), Some(MapError::OtherVersion(2)));
    // No rows, too many columns, no cell size, an unknown flag, and a corner that is too far.
    for (at, bytes) in [(4, &[0][..]), (6, &[1, 4]), (12, &[0]), (14, &[7]), (19, &[0x70])] {
        assert_eq!(refusal(&forged(at, bytes)), Some(MapError::Damaged), "{at}");
    }
}

#[test]
fn a_map_is_never_cut_or_stripped_of_its_zones_to_fit() {
    let mut short = Board::<2, 10>::empty();
    let error = StoredMap::load(VERSION_1, &mut short, Some(&mut Board::empty())).unwrap_err();
    assert_eq!(error.to_string(), "the map needs a board of at least 3 rows and 10 columns");
    let narrow = StoredMap::load(VERSION_1, &mut Board::<3, 9>::empty(), Some(&mut Board::empty()));
    assert_eq!((narrow, short), (Err(MapError::TooLarge { rows: 3, cols: 10 }), Board::empty()));

    let mut walls = ZONES;
    assert_eq!(StoredMap::load(VERSION_1, &mut walls, None), Err(MapError::NoBoardForZones));
    assert_eq!(walls, ZONES);
    assert!(
        StoredMap::load(Map::new(&WALLS, SCALE).save(None), &mut walls, None).is_ok()
            && walls == WALLS
    );
}

#[test]
fn a_source_that_changes_between_the_readings_leaves_no_floor() {
    let (reads, other) = (Counter::new(0), forged(38, &[1]));
    let flash = (0..VERSION_1.len()).map(|at| {
        reads.set(reads.get() + 1);
        if reads.get() <= VERSION_1.len() { VERSION_1[at] } else { other[at] }
    });
    let (mut walls, mut zones) = (WALLS, ZONES);
    assert_eq!(StoredMap::load(flash, &mut walls, Some(&mut zones)), Err(MapError::Unsteady));
    assert_eq!((walls, zones), (Board::full(), Board::full()));
}
