//! What a sweep says that it did.

use fastrand::Rng;
use pivot_planner::CoverStatus::{Done, Failed};
use pivot_planner::{Cause, Coverage, Map, Point};

use super::rig::*;
use crate::sim::Obstacle;

/// It must have left the small room of the [`home`], which has 6.6 m², and say so.
#[track_caller]
fn assert_one_room_is_left(sweep: &Sweep) {
    let Coverage { swept, left, out_of_reach, .. } = sweep.cover.coverage(&sweep.map);
    let free = cells().filter(|&cell| !sweep.map.walls().is_blocked(cell)).count() as u32 / 4;
    assert!(
        (swept + left + out_of_reach).abs_diff(free) <= 2 && (560..680).contains(&left),
        "{left}"
    );
    assert!(
        (560..630).contains(&sweep.cover.share()) && sweep.cover.has_floor_left(),
        "{:?}",
        sweep.cover
    );
    let missed: Vec<_> = sweep.cover.missed().map(|cell| sweep.map.scale().centre(cell)).collect();
    assert!(missed.len() >= 3 && missed.iter().all(|at| at.x > 3_500), "{missed:?}");
}

#[test]
fn a_room_behind_a_door_that_stays_shut_is_left_and_not_done() {
    let mut sweep = Sweep::new(home(), VACUUM.patience(10_000));
    sweep.obstacles.push(DOOR);
    assert_eq!(sweep.finish_sweep(220), Failed(Cause::Blocked));
    assert_one_room_is_left(&sweep);

    sweep.obstacles.clear();
    sweep.cover.resume();
    assert_eq!(sweep.finish_sweep(220), Done);
    assert!(sweep.cover.missed().count() == 0 && !sweep.cover.has_floor_left());
}

#[test]
fn so_is_one_that_is_fenced_off_on_the_way() {
    let mut sweep = Sweep::new(home(), VACUUM);
    sweep.until(30, |sweep| sweep.cover.share() > 50);
    let fence = rectangle(3_500, 900, 3_600, 1_900);
    sweep.map = home().keep_out(board(scale(50), &rectangle(-100, -100, 6_200, 6_200), &[&fence]));
    assert_eq!(sweep.finish_sweep(180), Failed(Cause::NoRoute));
    assert_one_room_is_left(&sweep);
}

#[test]
fn floor_that_it_never_could_reach_is_told_apart_and_no_tool_reaches_through_a_wall() {
    let map = indoors(&rectangle(0, 0, 5_000, 2_500), &[&rectangle(3_000, 0, 3_050, 2_500)]);
    let mut sweep = Sweep::idle(map, BLIND);
    sweep.cover.start(&map, 1_200, None).unwrap();
    assert_eq!(sweep.finish_sweep(100), Done);
    assert!(!cells().any(|cell| sweep.cover.is_swept(cell) && map.scale().centre(cell).x > 3_000));
    let Coverage { swept, left, out_of_reach, .. } = sweep.cover.coverage(&map);
    assert_eq!((swept + left, out_of_reach), (750, 488));
    assert!(left < 30, "{left}");
}

#[test]
fn the_share_rises_from_nothing_with_what_is_swept() {
    let mut sweep = Sweep::new(home(), VACUUM);
    for seconds in 0.. {
        let (share, truth) =
            (f64::from(sweep.cover.share()) / 1e3, sweep.share(WIDTH, 1, |_| true));
        assert!((share - truth).abs() < 0.04, "{share} for {truth}");
        if sweep.cover.status() == Done {
            break;
        }
        sweep.run(if seconds < 5 { 100 } else { 20_000 });
        assert!(sweep.sim.now < 400_000);
    }
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn a_cluttered_office_on_coarse_cells_is_swept_and_truly_reported() {
    for seed in 0..3 {
        let mut rng = Rng::with_seed(seed);
        let desks: Vec<_> =
            [(2_200, 500), (4_300, 600), (600, 2_600), (2_500, 2_900), (4_500, 3_000)]
                .map(|(x, y)| {
                    let (x, y) = (x + 50 * rng.i32(0..6), y + 50 * rng.i32(0..6));
                    rectangle(x, y, x + 50 * rng.i32(4..18), y + 50 * rng.i32(4..18))
                })
                .into();
        let (walls, holes) =
            (rectangle(50, 50, 5_950, 4_850), Vec::from_iter(desks.iter().map(|it| &it[..])));
        let real = indoors(&walls, &holes);
        let mut sweep = Sweep::idle(real, VACUUM.padding(30));
        sweep.map = Map::new(board(scale(100), &walls, &holes), scale(100));
        let bin = Point::new(3_600 + rng.i32(0..200), 2_200);
        sweep.obstacles.push(Obstacle::disc(bin, 150));
        sweep.cover.start(&sweep.map, WIDTH, None).unwrap();
        assert_eq!(sweep.finish_sweep(700), Done, "{seed}");

        // The tool can touch all but the real floor's outermost cells.
        sweep.map = real;
        let truth = sweep.share(WIDTH, 1, |at| distance(at, bin) > 200.0);
        assert_over(truth, 0.95);
        assert!(
            (f64::from(sweep.cover.share()) / 1e3 - truth).abs() < 0.03,
            "{truth}, {:?}",
            sweep.cover
        );
    }
}
