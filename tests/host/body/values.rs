//! `Scale` and `Body`: their edges and their errors.

use fastrand::Rng;
use pivot_planner::{Board, Body, BodyError, BodyPlanner, Heading, Point, Scale, ScaleError};

use crate::query::{cell, pose};

const SCALE: Scale = Scale::new(100, Point::new(-250, 130));

#[test]
fn a_point_on_a_line_is_in_the_cell_to_the_east_or_north() {
    let at = |x, y| SCALE.cell_at(Point::new(x, y)).ok();
    assert_eq!(
        [at(-250, 129), at(-151, 30), at(-150, 29)],
        [cell(0, 0), cell(0, 0), cell(1, 1)].map(Some)
    );
    assert_eq!(
        [at(-251, 0), at(0, 130), at(i32::MAX, 0), at(0, i32::MIN), at(i32::MIN, i32::MAX)],
        [None; 5]
    );
    assert_eq!([at(6_553_349, 100), at(6_553_350, 100)], [Some(cell(0, u16::MAX)), None]);
    assert_eq!(at(6_553_350, -6_553_471), None);
}

#[test]
fn a_centre_rounds_down_and_is_in_its_cell() {
    assert_eq!(Scale::new(75, Point::new(-100, 0)).centre(cell(0, 0)), Point::new(-63, -38));
    let mut rng = Rng::with_seed(19);
    for size in [1, 2, 75, 10_000] {
        for corner in [-1_000_000_000, -1, 1_000_000_000] {
            let scale = Scale::new(size, Point::new(corner, corner));
            assert_eq!(scale.cell_size(), size);
            for at in [cell(0, 0), cell(u16::MAX, u16::MAX), cell(rng.u16(..), rng.u16(..))] {
                assert_eq!(scale.cell_at(scale.centre(at)), Ok(at));
            }
        }
    }
}

#[test]
fn a_bad_scale_names_its_cause() {
    let error = |size, x, y| Scale::try_new(size, Point::new(x, y)).unwrap_err();
    for size in [0, 10_001, 65_636, u32::MAX] {
        assert_eq!(error(size, 0, 0), ScaleError::BadCellSize(size));
    }
    for (x, y) in [(1_000_000_001, 0), (0, -1_000_000_001), (i32::MIN, i32::MAX)] {
        assert_eq!(error(1, x, y), ScaleError::CornerTooFar(Point::new(x, y)));
    }
    assert_eq!(error(0, 0, 0).to_string(), "a cell must be from 1 to 10,000 mm, not 0");
    let off = SCALE.cell_at(Point::new(-300, 7)).unwrap_err();
    assert_eq!(off.to_string(), "the point is off the board: it is at (-300, 7) mm");
}

#[test]
fn a_bad_body_names_its_cause() {
    let error = |x, y, padding| Body::try_new(SCALE, &[Point::new(x, y)], padding).err();
    assert_eq!(Body::try_new(SCALE, &[], 50), Err(BodyError::EmptyOutline));
    assert_eq!([error(0, 0, 0), error(100, 0, 0), error(0, -100, 0)], [Some(BodyError::NoSize); 3]);

    assert_eq!([error(0, 0, 1550), error(930, 1240, 0), error(1, 1, 0)], [None; 3]);
    let too_large = BodyError::TooLarge { least_cell_size: 101 };
    assert_eq!(
        [error(0, 0, 1551), error(930, 1241, 0), error(-930, 1240, 1)],
        [Some(too_large); 3]
    );
    assert!(too_large.to_string().ends_with("31 cells across: it needs cells of at least 101 mm"));
    for (x, padding) in [(i32::MAX, 0), (i32::MIN, u32::MAX), (1, u32::MAX)] {
        assert!(matches!(
            error(x, x, padding),
            Some(BodyError::TooLarge { least_cell_size: 10_001.. })
        ));
    }
}

#[test]
fn a_body_shows_the_cells_that_it_spans() {
    let cart = Body::new(SCALE, &[Point::new(-320, 100)], 25);
    assert_eq!(format!("{cart:?}"), "Body { 7 x 3 cells of 100 mm, turns in 9 }");
    assert_eq!(
        format!("{:?}", Body::round(SCALE, 50)),
        "Body { 1 x 1 cells of 100 mm, turns in 1 }"
    );
    assert_eq!(
        Body::try_round(SCALE, 1550).map(|body| format!("{body:?}").contains("31 x 31")),
        Ok(true)
    );
    assert_eq!(format!("{:?}", BodyPlanner::<2, 3>::new()), "BodyPlanner<2, 3> { .. }");
}

#[test]
fn a_route_shows_its_start_and_its_cost() {
    let (board, body, mut planner) =
        (Board::<4>::empty(), Body::round(SCALE, 50), BodyPlanner::new());
    let route = planner.plan(&board, &body, pose(0, 1, Heading::East), cell(0, 3)).unwrap();
    assert_eq!(format!("{route:?}"), "BodyRoute { from (0, 1) east, cost: 2 }");
}
