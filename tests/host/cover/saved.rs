//! A sweep as bytes.

use core::task::Poll;

use pivot_planner::CoverError::{Damaged, OtherMap, OtherVersion, TooShort};
use pivot_planner::CoverStatus::{Done, Edges, Idle};
use pivot_planner::{
    Angle, Board, Cell, Cover, CoverError, EdgeSide, Map, Navigator, Pattern, Point, Polygon,
    Scale, Status, Target,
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

/// The same sweep in version 2, with a pattern. It must never change either.
fn version_2() -> Vec<u8> {
    let lead = b"\x50\x50\x43\x02\x03\x00\x0a\x00\xde\xa9\x87\x08";
    let pattern = b"\x00\xe0\x32\x00\xb4\x00\xc4\xff\x02\x02\x07\x00";
    let (hidden_and_free, sum) = (b"\x04\x00\x00\x00\x1d\x00\x00\x00", b"\x78\xec\x76\x38");
    let old = version_1();
    [&lead[..], &old[12..162], pattern, hidden_and_free, &old[162..166], sum].concat()
}

const LEAD_OF_VERSION_3: &[u8] = b"\x50\x50\x43\x03\x03\x00\x0a\x00\x6e\x80\xe7\x35";

fn swept(cover: &Cover<3, 10>) -> String {
    Board::<3, 10>::from_fn(|cell| cover.is_swept(cell)).to_string()
}

#[test]
fn version_1_is_read_whole_and_saved_again_with_the_plain_pattern() {
    let (mut cover, bytes) = (Cover::new(), version_1());
    cover.restore(&MAP, &bytes).finish().unwrap();
    assert_eq!(swept(&cover), "##........\n#........#\n.......#..\n");
    assert_eq!((cover.status(), cover.share(), cover.has_floor_left()), (Idle, 250, true));
    let again: Vec<_> = cover.save(&MAP).collect();
    assert_eq!(again[12..162], bytes[12..162]);
    assert_eq!(again[162..174], [0, 0, 30, 0, 0, 0, 0, 0, 1, 0, 4, 0]);
}

#[test]
fn version_2_is_read_and_written() {
    let (mut cover, bytes) = (Cover::new(), version_2());
    assert_eq!(bytes.len(), Cover::<3, 10>::SAVED_BYTES);
    cover.restore(&MAP, &bytes).finish().unwrap();
    assert_eq!(swept(&cover), "##........\n#........#\n.......#..\n");
    assert_eq!(
        cover.coverage(&MAP).to_string(),
        "0.05 m² swept, 0.11 m² left, 0.13 m² out of reach"
    );
    assert!(cover.save(&MAP).eq(bytes.clone()));

    let pattern = Pattern::new(300).lanes_at(Angle::from_degrees(-45)).overlap(50).edge_laps(2);
    let pattern = pattern.edges_on(EdgeSide::Right).tool_at(180, -60).off_in_transit();
    let corners = points([(-300, 300), (800, 250), (0, 0)]);
    cover.start_with(&MAP, pattern, Some(Polygon::new(&corners))).unwrap();
    let anew: Vec<_> = cover.save(&MAP).collect();
    for part in [0..16, 24..156, 162..174] {
        assert_eq!(anew[part.clone()], bytes[part]);
    }
    assert_eq!(anew[156..162], [0xFF, 3, 0xFF, 3, 0xFF, 3]);
}

#[test]
fn the_bytes_say_whether_floor_is_left() {
    let mut sweep = Sweep::idle(room(), BLIND);
    let has_floor_left = |sweep: &Sweep| {
        let (mut cover, bytes) = (Cover::new(), Vec::from_iter(sweep.cover.save(&sweep.map)));
        cover.restore(&sweep.map, &bytes).finish().unwrap();
        cover.has_floor_left()
    };
    assert!(!has_floor_left(&sweep));
    sweep.cover.start(&sweep.map, WIDTH, None).unwrap();
    assert!(has_floor_left(&sweep));
    assert!(sweep.finish_sweep(120) == Done && !has_floor_left(&sweep));
}

/// The error, which must leave a sweep that is under way as it was.
fn refusal(map: &Map<3, 10>, bytes: &[u8]) -> CoverError {
    let mut cover = Cover::new();
    cover.restore(&MAP, &version_2()).finish().unwrap();
    cover.resume();
    let error = cover.restore(map, bytes).finish().unwrap_err();
    assert!(cover.status() == Edges && cover.save(&MAP).eq(version_2()));
    error
}

#[test]
fn short_damaged_and_newer_bytes_are_refused_with_the_cause() {
    let both = [version_1(), version_2()];
    for (good, at) in both.iter().flat_map(|good| (0..good.len()).map(move |at| (good, at))) {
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
    assert_eq!(refusal(&MAP, LEAD_OF_VERSION_3), OtherVersion(3));
    assert_eq!(
        OtherVersion(3).to_string(),
        "the saved sweep has version 3 of the format, not 1 or 2"
    );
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
