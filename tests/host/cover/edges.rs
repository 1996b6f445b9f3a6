//! How close a sweep comes to walls, ponds, necks and what only a bumper or a cliff sensor finds.

use pivot_planner::CoverStatus::{Done, Edges, Failed};
use pivot_planner::{Angle, Cause, Chassis, Map, Place, Point};

use super::rig::*;
use crate::sim::Obstacle;

/// The real walls lie on the lines of 50 mm cells. The robot gets them in cells of 100 mm.
fn on_coarse_cells(walls: &[Point], holes: &[&[Point]]) -> Sweep {
    let mut sweep = Sweep::idle(indoors(walls, holes), VACUUM.padding(30));
    sweep.map = Map::new(board(scale(100), walls, holes), scale(100));
    sweep.cover.start(&sweep.map, WIDTH, None).unwrap();
    sweep
}

/// The median gap between the robot and a line at `y`, while it drives along that.
fn gap_to(sweep: &Sweep, y: i32) -> i32 {
    let along = sweep.track.iter().filter(|it| (800..2_200).contains(&it.at.x));
    let mut gaps: Vec<_> =
        along.map(|it| (it.at.y - y).abs() - 170).filter(|&gap| gap < 200).collect();
    gaps.sort_unstable();
    gaps[gaps.len() / 2]
}

#[test]
fn the_edge_runs_at_the_padding_from_the_real_wall() {
    let mut sweep = on_coarse_cells(&rectangle(0, 50, 3_000, 2_550), &[]);
    sweep.until(60, |sweep| sweep.cover.status() != Edges);
    // The cells alone would keep it 85 mm away. The lidar's noise adds to the padding of 30.
    let gap = gap_to(&sweep, 2_550);
    assert!((25..55).contains(&gap), "{gap}");
}

#[test]
fn but_it_keeps_out_of_the_cells_of_a_pond_and_of_a_zone() {
    let (walls, south) = (rectangle(0, 50, 3_000, 2_550), rectangle(-100, -100, 3_100, 100));
    let mut sweep = on_coarse_cells(&walls, &[]);
    // The north wall's cells hold a pond with no echo, and the south wall's are also a zone.
    let pond = board(scale(100), &rectangle(0, 50, 3_000, 2_300), &[]);
    let zones = board(scale(100), &rectangle(-200, -200, 9_000, 9_000), &[&south]);
    sweep.map = Map::new(pond, scale(100)).keep_out(zones);
    assert_eq!(sweep.finish_sweep(150), Done);
    assert!(sweep.track.iter().all(|it| (100 + 190..=2_300 - 190).contains(&it.at.y)));
}

/// Two rooms, and a wall between them with a gap from `south` to `north`.
fn with_a_neck(south: i32, north: i32) -> Sweep {
    let wall = [rectangle(2_500, 0, 2_600, south), rectangle(2_500, north, 2_600, 2_000)];
    on_coarse_cells(&rectangle(0, 0, 4_500, 2_000), &[&wall[0], &wall[1]])
}

#[test]
fn it_passes_a_neck_that_only_the_cells_have_shut() {
    let mut sweep = with_a_neck(750, 1_250);
    assert_eq!(sweep.finish_sweep(250), Done);
    assert_over(sweep.share(WIDTH, 1, |at| at.x > 2_700), 0.95);
}

#[test]
fn it_enters_no_neck_that_it_could_not_leave() {
    // A box narrows the gap to 415 mm, and the robot with its padding takes 400.
    let mut sweep = with_a_neck(750, 1_200);
    sweep.obstacles.push(Obstacle::rectangle(Point::new(2_550, 1_200), 100, 70));
    assert_eq!(sweep.finish_sweep(250), Done);
    assert!(sweep.track.iter().all(|place| place.at.x < 2_550));
    assert_over(sweep.share(WIDTH, 1, |at| at.x < 2_400), 0.95);
    assert!(sweep.cover.coverage(&sweep.map).out_of_reach > 350);
}

#[test]
fn it_follows_the_edge_of_a_drop_once_and_sweeps_the_rest() {
    let mut sweep =
        Sweep::new(indoors(&rectangle(0, 0, 5_000, 4_000), &[]), VACUUM.speed(300, 600));
    let sensors = [-57, -20, 20, 57].map(|degrees| {
        Place::new(Point::new(0, 0), Angle::from_degrees(degrees)).to_outer(Point::new(170, 0))
    });
    let (mut times, mut was_over) = (0, false);
    sweep.until(500, |sweep| {
        let place = sweep.sim.place();
        let over: Vec<_> = sensors.iter().filter(|&&it| place.to_outer(it).x > 2_500).collect();
        over.iter().for_each(|&&it| sweep.navigator.feel(&sweep.chassis, sweep.sim.odometry(), it));
        (times, was_over) = (times + u32::from(!over.is_empty() && !was_over), !over.is_empty());
        assert!([-115, 115].iter().all(|&y| place.to_outer(Point::new(0, y)).x < 2_500));
        sweep.cover.status().is_over()
    });
    assert_eq!(sweep.cover.status(), Failed(Cause::Blocked));
    // One pass feels the edge about every 300 mm.
    assert!(times <= 20, "it felt the edge {times} times");
    assert_over(sweep.share(WIDTH, 2, |at| at.x < 2_200), 0.97);
}

#[test]
fn so_too_with_a_mattress() {
    let mut sweep =
        Sweep::new(indoors(&rectangle(0, 0, 5_000, 4_000), &[]), VACUUM.patience(10_000));
    let (mut bumps, mut was_pressed, mut last) = (0, false, sweep.sim.place());
    sweep.until(500, |sweep| {
        let place = sweep.sim.place();
        let nearest = Point::new(place.at.x.max(3_000), place.at.y.max(2_400));
        let gap = distance(nearest, place.at) - 170.0;
        if gap < 0.0 {
            sweep.navigator.bump(&sweep.chassis, sweep.sim.odometry(), place.to_inner(nearest));
        }
        if gap < -10.0 {
            sweep.sim.carry_to(Place::new(last.at, place.angle));
        }
        (bumps, was_pressed, last) =
            (bumps + u32::from(gap < 0.0 && !was_pressed), gap < 0.0, sweep.sim.place());
        sweep.cover.status().is_over()
    });
    assert!(bumps <= 25, "{bumps} bumps");
    assert_over(sweep.share(WIDTH, 2, |at| at.x < 2_700 || at.y < 2_100), 0.97);
}

#[test]
fn an_echo_opens_no_cell_that_is_larger_than_half_the_robot() {
    let walls = rectangle(0, 0, 3_000, 2_550);
    let mut sweep = Sweep::idle(indoors(&walls, &[]), VACUUM);
    sweep.map = Map::new(board(scale(200), &walls, &[]), scale(200));
    sweep.cover.start(&sweep.map, WIDTH, None).unwrap();
    assert_eq!(sweep.finish_sweep(150), Done);
    assert!(sweep.track.iter().all(|place| place.at.y <= 2_400 - 170));
}

#[test]
fn no_neck_is_missed_for_a_mark_that_was_left_in_it() {
    let (mut sweep, neck) = (with_a_neck(750, 1_250), Point::new(2_550, 1_000));
    // Something stands in the neck, and leaves while it is out of the range of the robot's lidar.
    sweep.chassis = Chassis::round(170, 230, Some(LIDAR.range(900))).padding(30).build();
    sweep.obstacles.push(Obstacle::disc(neck, 20));
    sweep.until(200, |sweep| {
        sweep.cover.share() > 900 && distance(sweep.sim.place().at, neck) > 1_200.0
    });
    assert!(sweep.is_marked(neck));
    sweep.obstacles.clear();
    assert_eq!(sweep.finish_sweep(300), Done);
    assert_over(sweep.share(WIDTH, 1, |at| at.x > 2_700), 0.9);
}
