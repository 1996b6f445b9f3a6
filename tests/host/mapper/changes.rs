//! What moves leaves no wall behind, and what is thin stays.

use pivot_planner::{MapperStatus, Point};

use super::Home;
use super::rig::*;
use crate::sim::Obstacle;

#[test]
fn a_person_who_walks_about_leaves_no_wall() {
    for seed in 1..=4 {
        let mut survey = Home::new(flat(), place(1_400, 1_450, 0), seed);
        // To and fro across the first room at 0.8 m/s, with a rest at each end.
        let legs = |now: u32| {
            let x = 1_200 + ((now % 10_000) as i32 - 5_000).abs().clamp(1_000, 4_000) * 4 / 5 - 800;
            [0, 200].map(|apart| Obstacle::disc(Point::new(x, 2_900 + apart), 70))
        };
        survey.obstacles = legs(0).into();
        survey.push_and(&THROUGH_THE_FLAT, |it| it.obstacles = legs(it.sim.now).into());
        survey.obstacles.clear();
        survey.check(150);
        assert!(
            (1_200..=3_600).step_by(100).all(|x| survey.is_clear(x, 3_000, 250)),
            "{}",
            survey.state()
        );
        assert!(survey.worst < 80, "{}", survey.state());
    }
}

#[test]
fn someone_who_stood_still_and_a_door_that_was_shut_are_rubbed_out() {
    for seed in 1..=4 {
        let mut survey = Home::new(flat(), place(1_400, 1_450, 0), seed);
        let door = Obstacle::rectangle(Point::new(4_475, 1_450), 40, 900);
        survey.obstacles = vec![door, Obstacle::disc(Point::new(2_000, 3_000), 180)];
        survey.push(&[(3_400, 1_450)]);
        survey.wait(10);
        assert!(!survey.is_clear(4_475, 1_450, 100) && !survey.is_clear(2_000, 3_000, 200));

        survey.obstacles.clear();
        survey.wait(5);
        assert!(survey.is_clear(4_475, 1_450, 250), "{}", survey.state());
        survey.push(&THROUGH_THE_FLAT);
        survey.check(150);
        assert!(
            survey.is_clear(2_000, 3_000, 300) && survey.is_clear(4_475, 1_450, 250),
            "{}",
            survey.state()
        );
    }
}

#[test]
fn the_legs_of_a_chair_stay() {
    for seed in 1..=4 {
        let mut survey = Home::new(flat(), place(1_400, 1_450, 0), seed);
        let legs = [(1_950, 2_800), (2_350, 2_800), (1_950, 3_200), (2_350, 3_200)];
        survey.obstacles = legs.map(|(x, y)| Obstacle::disc(Point::new(x, y), 15)).into();
        survey.push(&THROUGH_THE_FLAT);
        survey.wait(60);
        assert!(legs.iter().all(|&(x, y)| !survey.is_clear(x, y, 50)), "{}", survey.state());
    }
}

#[test]
fn a_robot_that_is_carried_draws_nothing_until_it_has_found_itself() {
    let mut survey = Home::new(flat(), place(1_400, 1_450, 0), 1);
    survey.push(&THROUGH_THE_FLAT);
    survey.check(150);
    let mut rng = fastrand::Rng::with_seed(1);
    for number in 0..40 {
        if number % 4 == 0 {
            survey.mapper.forget();
            assert!(!survey.mapper.status().has_place());
        }
        let (x, y) = [
            (rng.i32(5_000..8_500), rng.i32(900..2_500)),
            (rng.i32(1_000..4_000), rng.i32(400..5_600)),
            (rng.i32(5_000..8_500), rng.i32(3_500..5_000)),
        ][number % 3];
        survey.sim.carry_to(place(x, y, rng.i32(0..360)));
        let placeless = survey.placeless;
        survey.wait(2);
        survey.worst = 0;
        survey.wait(5);
        if survey.place.is_none() {
            // The two small rooms look alike from some places.
            let door = if y < 3_000 { 1_450 } else { 4_650 };
            survey.push(&[(x.min(5_500), door), (3_000, door)]);
            survey.wait(5);
        }
        assert!(survey.worst < 100 && survey.placeless > placeless, "{number}: {}", survey.state());
        assert_eq!(survey.mapper.status(), MapperStatus::Mapping, "{number}: {}", survey.state());
    }
    survey.check(150);
}

#[test]
fn a_robot_that_is_put_down_in_a_room_that_it_has_not_seen_spoils_nothing() {
    let mut survey = Home::new(flat(), place(1_400, 3_000, 0), 1);
    survey.wait(5);
    let before: Vec<_> = survey.mapper.map().save(None).collect();
    survey.mapper.forget();
    survey.sim.carry_to(place(8_000, 2_200, 200));
    survey.push(&[(5_500, 2_400), (8_200, 1_200)]);
    assert_eq!(survey.mapper.status(), MapperStatus::Lost);
    assert!(survey.mapper.map().save(None).eq(before));
}
