//! Every sweep ends, and says how.

use fastrand::Rng;
use pivot_planner::CoverStatus::{Done, Edges, Failed, Idle};
use pivot_planner::{
    Angle, Board, Cause, Cell, Chassis, Cover, CoverError, Map, Navigator, Pattern, Place, Point,
    Polygon, Scale, Status, Target,
};

use super::rig::*;
use crate::sim::Obstacle;

#[test]
fn a_robot_that_is_boxed_in_fails() {
    let mut sweep = Sweep::new(room(), VACUUM.patience(5_000));
    let post = |n| {
        Place::new(sweep.sim.place().at, Angle::from_degrees(60 * n)).to_outer(Point::new(330, 0))
    };
    sweep.obstacles = (0..6).map(|n| Obstacle::disc(post(n), 120)).collect();
    assert_eq!(sweep.finish_sweep(120), Failed(Cause::Blocked));
}

#[test]
fn so_does_one_that_is_boxed_in_on_the_way_and_soon() {
    let mut sweep = Sweep::new(home(), VACUUM.patience(10_000));
    sweep.until(200, |sweep| distance(sweep.sim.place().at, Point::new(1_800, 1_200)) < 300.0);
    let middle = sweep.sim.place().at;
    let post = |n| Place::new(middle, Angle::from_degrees(30 * n)).to_outer(Point::new(650, 0));
    sweep.obstacles = (0..12).map(|n| Obstacle::disc(post(n), 120)).collect();
    assert_eq!(sweep.finish_sweep(90), Failed(Cause::Blocked));
    assert!(sweep.cover.share() < 500, "{:?}", sweep.cover);
}

#[test]
fn a_robot_whose_wheels_spin_fails_soon() {
    let mut sweep = Sweep::new(room(), VACUUM);
    sweep.until(40, |sweep| sweep.cover.share() > 200);
    let held = sweep.sim.place();
    sweep.until(20, |sweep| {
        sweep.sim.carry_to(held);
        sweep.cover.status().is_over()
    });
    assert_eq!(sweep.cover.status(), Failed(Cause::Stalled));
    assert!(sweep.cover.share() < 300, "{:?}", sweep.cover);
}

#[test]
fn a_false_fix_ends_it_and_no_order_of_its_own_accepts_that() {
    let mut sweep = Sweep::new(room(), BLIND.patience(5_000));
    sweep.until(90, |sweep| sweep.cover.share() > 600);
    let (from, swept) =
        (sweep.sim.place().at, cells().filter(|&it| sweep.cover.is_swept(it)).count());
    for _ in 0..600 {
        let Place { at, angle } = sweep.sim.place();
        let place =
            Place::new(Point::new(at.x + if from.x < 1_500 { 800 } else { -800 }, at.y), angle);
        sweep.tick_with(sweep.sim.now, sweep.sim.odometry(), Some(place));
    }
    assert_eq!(sweep.cover.status(), Failed(Cause::PlaceJumped));
    assert!(distance(sweep.sim.place().at, from) < 250.0);
    assert!(cells().filter(|&it| sweep.cover.is_swept(it)).count() < swept + 30);
}

#[test]
fn even_an_order_to_where_it_is_going_breaks_it_off() {
    let mut sweep = Sweep::new(room(), BLIND);
    while !sweep.cover.status().is_over() {
        sweep.tick();
        let place = sweep.sim.place();
        let (mut navigator, mut cover) = (sweep.navigator.clone(), sweep.cover.clone());
        navigator.go_to(Target::at(navigator.route().last().copied().unwrap_or(place.at)));
        let status =
            cover.tick(&mut navigator, &sweep.map, &sweep.chassis, sweep.sim.now, Some(place));
        assert!(status.is_over(), "{}", sweep.state());
    }
}

#[test]
fn a_robot_that_stays_lost_fails_and_can_go_on_later() {
    for seconds in [0, 10] {
        let mut sweep = Sweep::new(room(), BLIND.patience(3_000));
        (0..20 * seconds).for_each(|_| _ = sweep.tick());
        sweep.is_lost = true;
        assert_eq!(sweep.finish_sweep(6), Failed(Cause::Lost));
        sweep.is_lost = false;
        sweep.cover.resume();
        assert_eq!(sweep.finish_sweep(120), Done);
        assert_over(sweep.share(WIDTH, 2, |_| true), 0.96);
    }
}

#[test]
fn what_the_navigator_cannot_do_ends_it_with_the_cause() {
    let mut silent = Sweep::new(room(), BLIND);
    silent.chassis = VACUUM.patience(2_000).build();
    assert_eq!(silent.finish_sweep(10), Failed(Cause::LidarSilent));

    let mut huge = Sweep::new(room(), BLIND);
    huge.chassis = Chassis::round(760, 230, None).build();
    assert_eq!(huge.finish_sweep(2), Failed(Cause::CellsTooSmall));

    let (mut walled_off, beyond) = (Sweep::idle(room(), BLIND), rectangle(4_000, 0, 5_000, 900));
    walled_off.cover.start(&room(), WIDTH, Some(Polygon::new(&beyond))).unwrap();
    assert_eq!(walled_off.finish_sweep(5), Failed(Cause::NoRoute));
}

#[test]
fn another_order_breaks_it_off_at_any_moment() {
    for ticks in [2, 4, 30, 200] {
        let (mut sweep, goal) = (Sweep::new(room(), BLIND), Point::new(2_400, 1_900));
        (0..ticks).for_each(|_| _ = sweep.tick());
        sweep.navigator.go_to(Target::at(goal));
        sweep.until(20, |sweep| sweep.navigator.status().is_over());
        assert_eq!((sweep.cover.status(), sweep.navigator.status()), (Idle, Status::Arrived));
        assert!(distance(sweep.sim.place().at, goal) < 50.0);
    }
}

#[test]
fn a_halt_uses_up_no_patience() {
    let mut sweep = Sweep::new(room(), BLIND.patience(2_000));
    sweep.until(20, |sweep| sweep.sim.velocity().0 > 300.0);
    sweep.navigator.halt();
    sweep.is_lost = true;
    (0..200).for_each(|_| _ = sweep.tick());
    assert!(sweep.sim.is_at_rest() && sweep.cover.status() == Edges);
    sweep.navigator.resume();
    sweep.is_lost = false;
    assert_eq!(sweep.finish_sweep(120), Done);
}

#[test]
fn a_bad_order_is_refused_and_a_good_one_begins_anew() {
    let (mut sweep, map) = (Sweep::new(room(), BLIND), room());
    sweep.until(30, |sweep| sweep.cover.share() > 200);
    let before: Vec<_> = sweep.cover.save(&map).collect();
    for width in [0, 49, 1_501, u32::MAX] {
        assert_eq!(sweep.cover.start(&map, width, None), Err(CoverError::BadWidth));
    }
    for (pattern, error) in [
        (Pattern::new(WIDTH).overlap(226), CoverError::BadOverlap),
        (Pattern::new(WIDTH).tool_at(-2_001, 0), CoverError::BadToolPlace),
        (Pattern::new(WIDTH).tool_at(0, 151), CoverError::BadToolPlace),
    ] {
        assert_eq!(sweep.cover.start_with(&map, pattern, None), Err(error));
    }
    let curve: Vec<_> = (0..33).map(|n| Point::new(50 * n, n * n)).collect();
    for corners in [&curve[..], &rectangle(0, 0, 71_000, 900)] {
        let refusal = sweep.cover.start(&map, WIDTH, Some(Polygon::new(corners)));
        assert_eq!(refusal, Err(CoverError::BadArea));
    }
    assert!(sweep.cover.save(&map).eq(before) && sweep.cover.status() == Edges);

    sweep.cover.start(&map, 1_500, Some(Polygon::new(&curve[..32]))).unwrap();
    assert!(sweep.cover.share() == 0 && !cells().any(|cell| sweep.cover.is_swept(cell)));

    let mut unstarted = Cover::<SIDE>::default();
    unstarted.resume();
    assert_eq!(format!("{unstarted:?}"), "Cover<128, 128> { idle, 0 of 1000 }");
}

/// Tests run with checks for overflow.
#[test]
fn wild_maps_places_and_clocks_do_not_panic() {
    let mut rng = Rng::with_seed(26);
    for _ in 0..150 {
        let (cell, rarity) = (rng.choice([1, 20, 50, 300, 10_000]).unwrap(), rng.u32(5..900));
        let walls = Board::<40, 70>::from_fn(|_| rng.u32(..rarity) == 0);
        let corner = rng.choice([0, 999_000_000, -999_000_000]).unwrap();
        let map = Map::new(&walls, Scale::new(cell, Point::new(corner, corner)));
        let somewhere = |rng: &mut Rng| match rng.u8(..) {
            0 => Point::new(rng.i32(..), rng.i32(..)),
            _ => Point::new(
                corner + rng.i32(0..70 * cell as i32),
                corner - rng.i32(0..40 * cell as i32),
            ),
        };
        let radius = (cell * rng.u32(1..8)).clamp(20, 1_500);
        let chassis =
            Chassis::round(radius, 20, None).speed(rng.u32(20..3_000), 1_000).padding(10).build();
        let (mut navigator, mut cover, mut now) = (Navigator::new(), Cover::new(), rng.u32(..));
        let corners = [(); 3].map(|()| somewhere(&mut rng));
        let area = Polygon::try_new(&corners).ok().filter(|_| rng.bool());
        _ = cover.start(&map, cell * rng.u32(1..=30), area);
        let mut place = Place::new(somewhere(&mut rng), Angle::ZERO);
        for _ in 0..400 {
            match rng.u8(..) {
                0..10 => place.at = somewhere(&mut rng),
                10..100 => place.at = navigator.route().last().copied().unwrap_or(place.at),
                100 => now = rng.u32(..),
                101 => _ = navigator.follow(&[(); 20].map(|()| somewhere(&mut rng))),
                102..110 if cover.status().is_over() => cover.resume(),
                _ => {}
            }
            now = now.wrapping_add(50);
            cover.tick(&mut navigator, &map, &chassis, now, Some(place));
            _ = navigator.tick(&map, &chassis, now, Place::ORIGIN, Some(place));
        }
        let is_swept = |row, col| cover.is_swept(Cell::new(row, col));
        for (row, col) in (0..41).flat_map(|row| (0..71).map(move |col| (row, col))) {
            assert!(!(is_swept(row, col) && walls.is_blocked(Cell::new(row, col))));
        }
    }
}
