//! A sweep as bytes.

use core::task::Poll;

use pivot_planner::CoverError::{Damaged, OtherMap, OtherVersion, TooShort};
use pivot_planner::CoverStatus::{Done, Edges, Idle};
use pivot_planner::{
    Board, Cell, Cover, CoverError, Map, Navigator, Point, Polygon, Scale, Status, Target,
};

use super::rig::*;

static WALLS: Board<3, 10> = Board::from_ascii("..........\n....#.....\n..........");
const SCALE: Scale = Scale::new(100, Point::new(-200, 300));
static MAP: Map<3, 10> = Map::new(&WALLS, SCALE);

/// Version 1, put together from its description and with zlib's checksums. It must never change.
fn version_1() -> Vec<u8> {
    let lead = b"\x50\x50\x43\x01\x03\x00\x0a\x00\x0e\xd3\x27\x4f";
    let width_swept_total_corners =
        b"\x2c\x01\x00\x00\x05\x00\x00\x00\x14\x00\x00\x00\x03\x00\x00\x00";
    let corners = b"\xf0\xff\x00\x00\xa0\x00\x08\x00\x20\x00\x30\x00";
    let (rows, sums) = (b"\xfc\x03\xfe\x01\x7f\x03", b"\x0e\x81\x32\x65\xc8\x01\x60\xa8");
    [&lead[..], width_swept_total_corners, corners, &[0; 4 * 29], rows, sums].concat()
}

const LEAD_OF_VERSION_2: &[u8] = b"\x50\x50\x43\x02\x03\x00\x0a\x00\xde\xa9\x87\x08";

#[test]
fn version_1_is_read_and_written() {
    let (mut cover, bytes) = (Cover::new(), version_1());
    assert_eq!(bytes.len(), Cover::<3, 10>::SAVED_BYTES);
    cover.restore(&MAP, &bytes).finish().unwrap();
    let swept = Board::<3, 10>::from_fn(|cell| cover.is_swept(cell));
    assert_eq!(swept.to_string(), "##........\n#........#\n.......#..\n");
    assert_eq!((cover.status(), cover.share()), (Idle, 250));
    assert!(cover.save(&MAP).eq(bytes.clone()));

    let corners = points([(-300, 300), (800, 250), (0, 0)]);
    cover.start(&MAP, 300, Some(Polygon::new(&corners))).unwrap();
    let anew: Vec<_> = cover.save(&MAP).collect();
    assert_eq!((&anew[..16], &anew[24..156]), (&bytes[..16], &bytes[24..156]));
    assert_eq!(anew[156..162], [0xFF, 3, 0xFF, 3, 0xFF, 3]);
}

/// The error, which must leave a sweep that is under way as it was.
fn refusal(map: &Map<3, 10>, bytes: &[u8]) -> CoverError {
    let mut cover = Cover::new();
    cover.restore(&MAP, &version_1()).finish().unwrap();
    cover.resume();
    let error = cover.restore(map, bytes).finish().unwrap_err();
    assert!(cover.status() == Edges && cover.save(&MAP).eq(version_1()));
    error
}

#[test]
fn short_damaged_and_newer_bytes_are_refused_with_the_cause() {
    let good = version_1();
    for at in 0..good.len() {
        assert_eq!(refusal(&MAP, &good[..at]), TooShort, "{at}");
        for bit in 0..8 {
            let mut bytes = good.clone();
            bytes[at] ^= 1 << bit;
            assert_eq!(refusal(&MAP, &bytes), Damaged, "{at}");
        }
    }
    for erased in [0, 0xFF] {
        assert_eq!(refusal(&MAP, &[erased; 256]), Damaged);
    }
    assert_eq!(refusal(&MAP, LEAD_OF_VERSION_2), OtherVersion(2));
    assert_eq!(OtherVersion(2).to_string(), "the saved sweep has version 2 of the format, not 1");
}

#[test]
fn another_map_is_refused_but_not_other_zones_or_a_longer_page() {
    let (bytes, mut walls) = (version_1(), WALLS.clone());
    walls.set_blocked(Cell::new(2, 9), true).unwrap();
    let scales = [Scale::new(101, SCALE.top_left()), Scale::new(100, Point::new(-200, 301))];
    for map in scales.map(|scale| Map::new(&WALLS, scale)).iter().chain([&Map::new(&walls, SCALE)])
    {
        assert_eq!(refusal(map, &bytes), OtherMap);
    }
    assert_eq!(Cover::new().restore(&room(), &bytes).finish(), Err(OtherMap));

    let page = [bytes, vec![0xFF; 86]].concat();
    assert_eq!(Cover::new().restore(&MAP.keep_out(&walls), &page).finish(), Ok(()));
}

#[test]
fn it_breaks_off_to_charge_and_resumes_after_a_reset() {
    let (mut sweep, corners) = (Sweep::idle(home(), BLIND), rectangle(0, 0, 3_500, 3_000));
    sweep.cover.start(&home(), WIDTH, Some(Polygon::new(&corners))).unwrap();
    sweep.until(150, |sweep| sweep.cover.share() > 700);
    sweep.cover.break_off(&mut sweep.navigator);
    assert_eq!((sweep.cover.status(), sweep.navigator.status()), (Idle, Status::Idle));
    let (share, bytes) = (sweep.cover.share(), Vec::from_iter(sweep.cover.save(&home())));
    let (swept, mut fresh) = (sweep.track.clone(), Sweep::idle(home(), BLIND));
    fresh.cover.start(&home(), WIDTH, Some(Polygon::new(&corners))).unwrap();
    fresh.finish_sweep(200);
    sweep.navigator.go_to(Target::at(Point::new(4_400, 1_400)));
    sweep.until(30, |sweep| sweep.navigator.status() == Status::Arrived);

    (sweep.cover, sweep.navigator, sweep.track) = (Cover::new(), Navigator::new(), Vec::new());
    let mut restoring = sweep.cover.restore(&sweep.map, &bytes);
    let slices = (1..).find(|_| restoring.advance() == Poll::Ready(Ok(())));
    assert!(slices > Some(3) && sweep.cover.share() == share);
    sweep.cover.resume();
    assert_eq!(sweep.finish_sweep(100), Done);
    assert!(sweep.length() < 0.6 * fresh.length(), "{} mm of {}", sweep.length(), fresh.length());
    assert!(!sweep.has_come(500, Point::new(5_300, 2_300)), "it has forgotten its area");
    sweep.track.extend(swept);
    assert_over(sweep.share(WIDTH, 2, |at| at.x < 3_500), 0.96);
}
