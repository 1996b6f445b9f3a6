//! What a sweep covers, and what it keeps out of.

use pivot_planner::CoverStatus::{Done, Edges, Failed, Lanes};
use pivot_planner::{Board, Cause, Chassis, Locator, Map, Place, Point, Polygon};

use super::rig::*;
use crate::sim::{Obstacle, Robot};

const OUTLINE: [Point; 4] =
    [Point::new(350, 180), Point::new(-100, 180), Point::new(-100, -180), Point::new(350, -180)];

/// A robot with a long nose and no lidar, ordered to mow with a blade of 400 mm.
fn mower(map: Floor) -> Sweep {
    let chassis = Chassis::with_outline(&OUTLINE, 320, None).speed(500, 600).build();
    let mut sweep = Sweep::of(map, chassis, Robot::with_outline(chassis, &OUTLINE, 320));
    sweep.cover.start(&map, 400, None).unwrap();
    sweep
}

#[test]
fn a_mower_with_no_lidar_mows_an_l_shaped_lawn_with_a_pond() {
    let lawn =
        points([(0, 0), (9_000, 0), (9_000, 4_000), (4_500, 4_300), (4_200, 8_000), (0, 8_000)]);
    let pond =
        points([(1_800, 2_400), (2_900, 2_100), (3_200, 3_200), (2_300, 3_700), (1_600, 3_200)]);
    let map = Map::new(board(scale(100), &lawn, &[&pond]), scale(100));
    let mut sweep = mower(map);
    assert_eq!(sweep.finish_sweep(700), Done);

    let [lawn, pond] = [&lawn[..], &pond].map(Polygon::new);
    for corner in sweep.track.iter().flat_map(|place| OUTLINE.map(|it| place.to_outer(it))) {
        assert!(lawn.contains(corner) && !pond.contains(corner), "{corner}");
    }
    assert_over(sweep.share(400, 2, |_| true), 0.97);
    assert!(sweep.cover.share() > 960, "{:?}", sweep.cover);
}

#[test]
fn a_home_is_swept_on_the_locators_place_and_its_keep_out_zone_is_not() {
    let rug = rectangle(1_600, 600, 2_800, 2_200);
    let zones = board(scale(50), &rectangle(-100, -100, 6_200, 6_200), &[&rug]);
    let mut sweep = Sweep::new(home().keep_out(zones), VACUUM);
    sweep.locator.insert(Locator::new()).start_at(sweep.sim.place(), sweep.sim.odometry());
    assert_eq!(sweep.finish_sweep(400), Done);
    assert_over(sweep.share(WIDTH, 2, |_| true), 0.95);
    assert_eq!(sweep.share(WIDTH, 0, |at| at.x > 3_000).round(), 1.0);
    assert!(cells().all(|cell| !(zones.is_blocked(cell) && sweep.cover.is_swept(cell))));
}

#[test]
fn what_it_calls_swept_is_what_the_tool_has_passed_over() {
    let mut sweep = Sweep::new(room(), BLIND.padding(30));
    sweep.until(100, |sweep| sweep.cover.share() > 700);
    // It notes the place of the navigator's last tick.
    sweep.track.truncate(sweep.track.len() - 2);
    for (cell, centre) in cells().map(|cell| (cell, sweep.map.scale().centre(cell))) {
        let is_swept = sweep.cover.is_swept(cell);
        assert!(
            sweep.has_come(WIDTH / 2 + if is_swept { 2 } else { 0 }, centre) || !is_swept,
            "{cell}"
        );
        assert!(is_swept || !sweep.has_come(WIDTH / 2 - 2, centre), "{cell}");
    }
    assert_eq!(sweep.finish_sweep(100), Done);
    // The tool cannot touch the outermost cells of this room.
    let truth = 1_000.0 * sweep.share(WIDTH, 1, |_| true);
    assert!((truth - f64::from(sweep.cover.share())).abs() < 15.0, "{truth}, {:?}", sweep.cover);
}

#[test]
fn the_edge_comes_first_and_the_lanes_lie_along_a_tilted_room() {
    // Five metres by two and a half, at 30 degrees.
    let walls = points([(1_250, 0), (5_580, 2_500), (4_330, 4_665), (0, 2_165)]);
    let mut sweep = Sweep::new(indoors(&walls, &[]), BLIND);
    sweep.until(100, |sweep| sweep.cover.status() != Edges);
    assert_eq!(sweep.cover.status(), Lanes);
    let (middle, edge) = (Point::new(2_790, 2_330), sweep.track.len());
    assert!(
        walls.iter().all(|&corner| sweep.has_come(480, corner)) && !sweep.has_come(800, middle)
    );

    assert_eq!(sweep.finish_sweep(150), Done);
    let is_along = |place: &&Place| (place.angle.degrees() - 30 + 4).rem_euclid(180) <= 8;
    let lanes = &sweep.track[edge..];
    assert_over(lanes.iter().filter(is_along).count() as f64 / lanes.len() as f64, 0.6);
    assert_over(sweep.share(WIDTH, 2, |_| true), 0.97);
}

#[test]
fn it_keeps_to_one_polygon() {
    let corners =
        points([(3_800, 200), (5_000, 1_000), (5_900, 900), (5_900, 2_900), (3_800, 2_900)]);
    let (area, mut sweep) = (Polygon::new(&corners), Sweep::idle(home(), BLIND));
    sweep.cover.start(&sweep.map, WIDTH, Some(area)).unwrap();
    sweep.until(40, |sweep| area.contains(sweep.sim.place().at));
    sweep.track.clear();
    assert_eq!(sweep.finish_sweep(120), Done);
    assert_over(sweep.share(WIDTH, 2, |at| area.contains(at)), 0.96);
    assert!(sweep.cover.share() > 950, "{:?}", sweep.cover);
    assert!(sweep.track.iter().all(|place| place.at.x > 3_700));
    assert!(!sweep.has_come(150, Point::new(4_900, 500)));
}

#[test]
fn it_comes_back_for_a_room_whose_door_was_shut() {
    let mut sweep = Sweep::new(home(), VACUUM);
    sweep.obstacles.push(DOOR);
    sweep.until(200, |sweep| sweep.cover.status() == Lanes);
    sweep.until(200, |sweep| sweep.cover.status() == Edges);
    assert_over(sweep.share(WIDTH, 2, |at| at.x < 3_300), 0.95);
    assert_eq!(sweep.share(WIDTH, 2, |at| at.x > 3_600), 0.0);

    let opens_at = sweep.sim.now + 20_000;
    sweep.until(21, |sweep| sweep.sim.now >= opens_at);
    sweep.obstacles.clear();
    assert_eq!(sweep.finish_sweep(200), Done);
    assert_over(sweep.share(WIDTH, 2, |at| at.x > 3_600), 0.96);
}

#[test]
fn it_comes_back_for_where_a_person_stood_out_of_its_sight() {
    let (mut sweep, spot) = (Sweep::new(home(), VACUUM), Point::new(2_600, 2_300));
    sweep.obstacles.push(Obstacle::disc(spot, 250));
    // The person leaves while the robot sweeps the other room, behind the wall.
    sweep.until(300, |sweep| {
        let Point { x, y } = sweep.sim.place().at;
        sweep.cover.status() == Lanes && x > 3_900 && y > 2_200 && sweep.has_come(600, spot)
    });
    assert!(!sweep.has_come(400, spot));
    sweep.obstacles.clear();
    assert_eq!(sweep.finish_sweep(300), Done);
    assert_over(sweep.share(WIDTH, 2, |at| distance(at, spot) < 300.0), 0.85);
    assert_over(sweep.share(WIDTH, 2, |_| true), 0.96);
}

#[test]
fn it_goes_round_what_the_map_lacks() {
    let (bin, shoe) = (Point::new(2_000, 1_400), Point::new(900, 1_700));
    let mut sweep = Sweep::new(room(), VACUUM);
    sweep.obstacles = vec![Obstacle::disc(bin, 150), Obstacle::disc(shoe, 60).low()];
    assert_eq!(sweep.finish_sweep(250), Done);
    let is_clear = |at| distance(at, bin) > 330.0 && distance(at, shoe) > 400.0;
    assert_over(sweep.share(WIDTH, 2, is_clear), 0.94);
}

#[test]
fn a_zone_that_is_added_on_the_way_is_kept_out_of_even_where_it_began() {
    let mut sweep = Sweep::new(room(), BLIND);
    sweep.until(30, |sweep| sweep.sim.place().at.x > 2_500);
    let mut zones = Board::empty();
    zones.block_inside(scale(50), Polygon::new(&rectangle(500, 500, 1_500, 1_500)));
    sweep.map = sweep.map.keep_out(Box::leak(Box::new(zones)));
    sweep.track.clear();
    assert_eq!(sweep.finish_sweep(150), Failed(Cause::NoRoute));
    let is_near = |value| (400..1_600).contains(&value);
    assert!(!sweep.track.iter().any(|place| is_near(place.at.x) && is_near(place.at.y)));
    assert_over(sweep.share(WIDTH, 2, |_| true), 0.95);
}

#[test]
fn a_long_robot_sweeps_from_a_dock_in_a_niche_where_it_cannot_turn() {
    let sides = [rectangle(0, 0, 1_900, 700), rectangle(0, 1_300, 1_900, 2_500)];
    let mut sweep = mower(indoors(&rectangle(700, 0, 4_400, 2_500), &[&sides[0], &sides[1]]));
    sweep.sim.carry_to(Place { at: Point::new(950, 1_000), ..Place::ORIGIN });
    assert_eq!(sweep.finish_sweep(120), Done);
    assert_over(sweep.share(400, 4, |at| at.x > 1_900), 0.95);
}

#[test]
fn tools_from_one_cell_to_wider_than_the_robot_sweep_the_floor() {
    let map = Map::new(board(scale(100), &rectangle(0, 0, 3_000, 2_500), &[]), scale(100));
    for width in [100, 180, 700, 3_000] {
        let mut sweep = Sweep::idle(map, BLIND);
        sweep.cover.start(&map, width, None).unwrap();
        assert_eq!(sweep.finish_sweep(400), Done, "{width}");
        assert_over(sweep.share(width, 2, |_| true), 0.9);
    }
}

#[test]
fn a_mower_mows_the_lawn_behind_a_passage_that_it_cannot_turn_in() {
    const LONG: [Point; 4] = [
        Point::new(500, 200),
        Point::new(-120, 200),
        Point::new(-120, -200),
        Point::new(500, -200),
    ];
    let lawns = points([
        (0, 0),
        (4_000, 0),
        (4_000, 1_400),
        (7_000, 1_400),
        (7_000, 0),
        (11_000, 0),
        (11_000, 4_000),
        (7_000, 4_000),
        (7_000, 2_600),
        (4_000, 2_600),
        (4_000, 4_000),
        (0, 4_000),
    ]);
    let map = Map::new(board(scale(100), &lawns, &[]), scale(100));
    let chassis = Chassis::with_outline(&LONG, 320, None).speed(500, 600).build();
    let mut sweep = Sweep::of(map, chassis, Robot::with_outline(chassis, &LONG, 320));
    sweep.cover.start(&map, 220, None).unwrap();
    assert_eq!(sweep.finish_sweep(900), Done);
    assert_over(sweep.share(220, 5, |at| at.x < 4_000), 0.95);
    assert_over(sweep.share(220, 5, |at| at.x > 7_000), 0.95);
}

#[test]
fn one_room_is_finished_before_the_next() {
    let mut sweep = Sweep::new(home(), VACUUM);
    sweep.until(200, |sweep| sweep.sim.place().at.x > 4_200);
    assert_over(sweep.share(WIDTH, 2, |at| at.x < 3_400), 0.97);
    sweep.track.clear();
    assert_eq!(sweep.finish_sweep(150), Done);
    assert!(sweep.track.iter().all(|place| place.at.x > 3_200));
}

#[test]
fn no_strip_is_left_in_open_floor() {
    let walls = points([(700, 0), (5_700, 900), (5_000, 4_900), (0, 4_000)]);
    let mut sweep = Sweep::new(indoors(&walls, &[]), BLIND);
    assert_eq!(sweep.finish_sweep(400), Done);
    assert_over(sweep.share(WIDTH, 10, |_| true), 0.995);
}
