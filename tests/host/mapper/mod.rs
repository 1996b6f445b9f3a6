//! The mapper, in the simulator.

mod changes;
mod driving;
mod loops;
pub mod rig;
mod room;
mod senses;

use pivot_planner::{Cell, Mapper, MapperError, MapperStatus, Place, Point};
use rig::*;

type Home = Survey<96, 96, 48>;

#[test]
fn a_flat_is_mapped_at_each_size_of_cell() {
    for (cell, margin) in [(50, 100), (100, 150), (200, 250)] {
        let mut survey = Survey::<128, 192, 48>::new(flat(), place(1_400, 1_450, 10), 1);
        survey.mapper.start(cell).unwrap();
        survey.push(&THROUGH_THE_FLAT);
        survey.check(margin);
        assert!(survey.worst < 60 && survey.placeless < 10, "{}", survey.state());
        assert_eq!(survey.mapper.map().scale().cell_size(), cell);
    }
}

#[test]
fn the_axes_follow_the_walls_whichever_way_the_robot_faces() {
    for degrees in (0..360).step_by(13) {
        let mut survey =
            Home::new(flat(), place(2_000 + 5 * degrees, 1_500, degrees), degrees as u64);
        survey.wait(1);
        let start = survey.mapper.start_place();
        let off = (start.angle - survey.sim.place().angle).steps() << 18 >> 18;
        assert!(off.abs() < 130, "{off} steps at {degrees} degrees");
        assert!(start.at == Point::new(0, 0) && start.angle.degrees().abs() <= 45);
    }
}

#[test]
fn it_does_nothing_until_it_is_started_and_a_refused_start_changes_nothing() {
    let mut survey = Home::new(flat(), place(1_400, 1_450, 0), 1);
    *survey.mapper = Mapper::new();
    survey.wait(1);
    assert_eq!(format!("{:?}", survey.mapper), "Mapper<96, 96, 48> { Idle, 0 keyframes }");
    assert_eq!(survey.mapper.start_place(), Place::ORIGIN);

    survey.mapper.start(100).unwrap();
    assert_eq!(survey.mapper.status(), MapperStatus::Blind);
    survey.push(&THROUGH_THE_FLAT[..2]);
    let before: Vec<_> = survey.mapper.map().save(None).collect();
    for size in [0, 24, 201, 65_636] {
        let error = survey.mapper.start(size).unwrap_err();
        assert_eq!(error, MapperError::BadCellSize(size));
        assert!(error.to_string().ends_with(&format!("25 to 200 mm, not {size}")));
    }
    assert!(survey.mapper.map().save(None).eq(before));
    assert_eq!(survey.mapper.status(), MapperStatus::Mapping);

    survey.mapper.start(100).unwrap();
    assert!(survey.mapper.keyframes() == 0 && survey.score(0).0 == 0.0);
    survey.wait(1);
    assert!(
        survey.place.is_some_and(|it| it.at.x.abs() + it.at.y.abs() < 150),
        "{}",
        survey.state()
    );
}

#[test]
fn it_tells_walls_from_what_is_unknown() {
    let mut survey = Home::new(flat(), place(2_000, 3_000, 0), 1);
    survey.wait(3);
    while survey.mapper.think() {}
    let is_unknown = |x, y| {
        let cell = survey.mapper.map().scale().cell_at(survey.on_map(Point::new(x, y))).unwrap();
        survey.mapper.is_unknown(cell).unwrap()
    };
    assert!(!is_unknown(3_000, 3_000) && is_unknown(5_500, 2_700));
    // The wall lies on the line between two columns.
    let walls = (2_100..4_000)
        .step_by(100)
        .filter(|&y| [4_350, 4_450].iter().any(|&x| !survey.is_free(x, y) && !is_unknown(x, y)));
    // A turn ends 10 degrees short, which leaves a part of that stretch unknown.
    assert!(walls.count() >= 12, "{}", survey.state());
    assert_eq!(survey.mapper.is_unknown(Cell::new(500, 0)), Some(true));
}

#[test]
fn it_keeps_up_with_two_slices_a_tick_and_with_one_it_still_draws_nothing_false() {
    for thoughts in [0, 1] {
        let mut survey = Home::new(flat(), place(1_400, 1_450, 10), 2);
        survey.thoughts = thoughts;
        survey.push(&THROUGH_THE_FLAT);
        assert!(survey.worst < 100 && survey.score(150).1 == 0, "{}", survey.state());
        if thoughts > 0 {
            survey.check(150);
            assert!(survey.placeless < 40, "{}", survey.state());
        }
    }
}
