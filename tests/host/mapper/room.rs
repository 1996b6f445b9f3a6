//! The board and the keyframes: enough of them, and too few.

use pivot_planner::{MapperStatus, Point};

use super::Home;
use super::rig::*;

/// From each corner of the flat, the way to its tour.
const CORNERS: [[(i32, i32); 3]; 4] = [
    [(400, 400), (1_400, 1_450), (3_000, 1_450)],
    [(8_600, 400), (8_300, 1_450), (3_000, 1_450)],
    [(8_600, 5_600), (7_800, 4_650), (3_000, 4_650)],
    [(400, 5_600), (1_400, 4_650), (3_000, 4_650)],
];

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn a_board_little_larger_than_the_home_serves_from_each_corner() {
    for (seed, [(x, y), way @ ..]) in (1..).zip(CORNERS) {
        for degrees in [20, 160] {
            let mut survey = Survey::<64, 94, 48>::new(flat(), place(x, y, degrees), seed);
            let mut scales = vec![survey.mapper.map().scale()];
            for way in [&way[..], &THROUGH_THE_FLAT] {
                survey.push_and(way, |it| scales.push(it.mapper.map().scale()));
            }
            scales.dedup();
            survey.check(150);
            assert!(scales.len() > 1 && survey.worst < 80, "{}", survey.state());
            assert_eq!(survey.mapper.status(), MapperStatus::Mapping);
            assert!(!survey.mapper.turn_to_fit());
        }
    }
}

#[test]
fn a_home_that_lies_across_the_board_is_turned_to_fit() {
    let mut survey = Survey::<64, 94, 48>::new(flat(), place(1_400, 1_450, 80), 1);
    survey.push(&THROUGH_THE_FLAT[..2]);
    assert_eq!(survey.mapper.status(), MapperStatus::BoardFull);
    let Point { x, y } = survey.place.unwrap().at;
    assert!(survey.mapper.turn_to_fit() && !survey.mapper.turn_to_fit());
    assert_eq!(survey.mapper.status(), MapperStatus::Correcting);
    survey.wait(3);
    let now = survey.place.unwrap().at;
    assert!(now.x.abs_diff(-y) < 100 && now.y.abs_diff(x) < 100);
    survey.push(&THROUGH_THE_FLAT[2..]);
    survey.check(150);
    assert_eq!(survey.mapper.status(), MapperStatus::Mapping);
}

#[test]
fn a_full_board_keeps_what_it_saw_first_and_the_place() {
    let mut survey = Survey::<64, 64, 48>::new(flat(), place(1_400, 3_000, 0), 1);
    survey.wait(1);
    survey.push(&THROUGH_THE_FLAT);
    survey.wait(15);
    assert_eq!(survey.mapper.status(), MapperStatus::BoardFull);
    assert!(!survey.mapper.turn_to_fit() && !survey.is_free(8_000, 1_450));
    assert!(
        survey.is_clear(2_500, 2_000, 1_600) && survey.is_clear(1_100, 5_000, 800),
        "{}",
        survey.state()
    );
    assert!(
        survey.worst < 80 && survey.placeless < 10 && survey.score(150).1 == 0,
        "{}",
        survey.state()
    );
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn with_no_keyframe_left_the_map_stays_as_it_is_and_the_place_is_kept() {
    for seed in 1..=4 {
        let mut survey = Survey::<96, 96, 4>::new(flat(), place(1_400, 1_450, 0), seed);
        survey.push(&THROUGH_THE_FLAT[..2]);
        assert_eq!(survey.mapper.status(), MapperStatus::KeyframesFull);
        survey.wait(5);
        let (share, _) = survey.score(150);
        for _ in 0..3 {
            survey.push(&THROUGH_THE_FLAT);
        }
        let (later, holes) = survey.score(150);
        assert!(
            (0.4..0.9).contains(&share) && (later - share).abs() < 0.01 && holes == 0,
            "{}",
            survey.state()
        );
        assert!(survey.worst < 150 && survey.placeless < 10, "{}", survey.state());
        assert_eq!(
            (survey.mapper.status(), survey.mapper.keyframes()),
            (MapperStatus::KeyframesFull, 4)
        );
    }
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn an_hour_in_one_room_adds_no_keyframes() {
    let mut survey = Home::new(building(&FLAT[..1], &CUPBOARDS), place(1_400, 1_450, 0), 1);
    survey.sim.robot.scanner.rays_per_turn = 180;
    survey.sim.robot.scanner.turns_per_second = 5.0;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut wander = |survey: &mut Home, minutes: u32| {
        while survey.sim.now < minutes * 60_000 {
            survey.push(&[(rng.i32(1_000..4_000), rng.i32(400..5_600))]);
        }
    };
    wander(&mut survey, 10);
    let keyframes = survey.mapper.keyframes();
    wander(&mut survey, 70);
    assert!(
        keyframes <= 10 && survey.mapper.keyframes() == keyframes,
        "{keyframes}: {}",
        survey.state()
    );
    survey.check(150);
}
