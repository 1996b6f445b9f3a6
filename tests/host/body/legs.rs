//! Legs, judged by geometry that knows nothing of the crate's masks: the true outline is driven
//! past the blocked squares.

use fastrand::Rng;
use geo::{ConvexHull, Distance, Euclidean, MultiPoint, Point, Polygon, Rect};
use pivot_planner::{Cell, Heading, Leg};
use testkit::bodies::Size;

use super::{Trip, all_rigs, rig};
use crate::query::{Grid, Target, cell, empty_grid, picture, pose};

/// For the rounding of floats, in millimetres.
const SLACK: f64 = 1e-6;

fn centre(size: Size, cell: Cell) -> Point {
    Point::new(f64::from(cell.col) + 0.5, f64::from(cell.row) + 0.5) * f64::from(size.cell)
}

fn length(size: Size, leg: Leg) -> f64 {
    Euclidean.distance(centre(size, leg.from), centre(size, leg.to))
}

/// Whether a blocked square, or the board's surround, is closer to `shape` than `margin`.
fn is_near(grid: &Grid, size: Size, shape: &MultiPoint, margin: i32) -> bool {
    let (side, hull): (f64, Polygon) = (size.cell.into(), shape.convex_hull());
    let cells = |axis: fn(&Point) -> f64| {
        let (least, most) =
            shape.iter().map(axis).fold((f64::MAX, f64::MIN), |(a, b), at| (a.min(at), b.max(at)));
        ((least - f64::from(margin)) / side).floor() as i32
            ..=((most + f64::from(margin)) / side) as i32
    };
    let mut near = cells(|at| at.y()).flat_map(|row| cells(|at| at.x()).map(move |col| (row, col)));
    near.any(|(row, col)| {
        let (x, y) = (f64::from(col) * side, f64::from(row) * side);
        !grid.is_free((row, col))
            && Euclidean.distance(&Rect::new((x, y), (x + side, y + side)).to_polygon(), &hull)
                < f64::from(margin) - SLACK
    })
}

/// Whether the padded outline touches something between `from` and `to` millimetres along `leg`.
fn collides(grid: &Grid, size: Size, leg: Leg, from: f64, to: f64) -> bool {
    let start = centre(size, leg.from);
    let ahead = (centre(size, leg.to) - start) / length(size, leg);
    let left = Point::new(-ahead.y(), ahead.x());
    let (x, y) = (f64::from(size.corner.0), f64::from(size.corner.1));
    let corners = [(from - x, y), (from - x, -y), (to + x, y), (to + x, -y)];
    is_near(
        grid,
        size,
        &corners.iter().map(|&(x, y)| start + ahead * x + left * y).collect(),
        size.padding,
    )
}

pub fn assert_clear(grid: &Grid, trip: &Trip, legs: impl Iterator<Item = Leg>) {
    let size = trip.size;
    for leg in legs {
        let axle = MultiPoint::new(vec![centre(size, leg.from)]);
        let is_bad = collides(grid, size, leg, 0.0, length(size, leg))
            || leg.turns && is_near(grid, size, &axle, size.radius());
        assert!(!is_bad, "{leg:?} of {trip:?} on\n{}", picture(grid));
    }
}

#[test]
fn the_judge_sees_a_graze() {
    let (mut grid, leg) = (empty_grid((9, 9)), Leg::new(cell(2, 2), cell(6, 6)));
    grid.set((3, 5), 1);
    let hits =
        |padding| collides(&grid, Size { cell: 100, corner: (0, 0), padding }, leg, 0.0, 565.0);
    assert_eq!((hits(70), hits(71)), (false, true));
}

#[test]
fn no_leg_of_the_true_outline_touches_a_blocked_square() {
    let (mut rng, mut slanted, mut backward) = (Rng::with_seed(16), 0, 0);
    for mut rig in all_rigs() {
        for _ in 0..250 {
            let (grid, trip) = Trip::any(&mut *rig, &mut rng);
            let Ok(route) = rig.plan(&trip) else { continue };
            let (legs, cost) = (route.legs().collect::<Vec<_>>(), route.cost());
            assert_clear(&grid, &trip, legs.iter().copied().chain(route.grid_legs()));

            let total: f64 = legs.iter().map(|&leg| length(trip.size, leg)).sum();
            assert!(total <= f64::from(cost) * f64::from(trip.size.cell) + SLACK);
            for &leg in &legs {
                assert_eq!(rig.distance_to_obstacle(&trip.size.body(), leg, 0), None);
                slanted += usize::from(leg.from.row != leg.to.row && leg.from.col != leg.to.col);
                backward += usize::from(leg.backward);
            }
        }
    }
    assert!(slanted > 1000 && backward > 20, "{slanted} {backward}");
}

/// Legs are short but not the shortest, so no oracle has them. This catches a change that leaves
/// them safe but makes them more, or longer. After one for the better, write the new totals here.
#[test]
fn seeded_trips_take_their_known_legs_and_cells() {
    let (mut rng, mut rig) = (Rng::with_seed(27), rig::<50, 65>());
    let (mut legs, mut cells) = (0, 0.0);
    for _ in 0..1000 {
        let (_, trip) = Trip::any(&mut *rig, &mut rng);
        for leg in rig.plan(&trip).iter().flat_map(|route| route.legs()) {
            legs += 1;
            cells += length(trip.size, leg) / f64::from(trip.size.cell);
        }
    }
    assert_eq!((legs, cells.round()), (1905, 23_805.0));
}

#[test]
fn an_empty_floor_takes_one_leg() {
    let (mut rng, mut rig) = (Rng::with_seed(17), rig::<50, 65>());
    for _ in 0..500 {
        let mut inside = || cell(rng.u16(4..46), rng.u16(4..61));
        let (from, to) = (inside(), inside());
        let start = pose(from.row, from.col, Heading::ALL[rng.usize(..4)]);
        let trip = Trip { size: Size::any(9, &mut rng), start, target: Target::Cell(to) };
        let ends: Vec<_> = rig.plan(&trip).unwrap().legs().map(|leg| leg.to).collect();
        assert_eq!(ends, if from == to { vec![] } else { vec![to] });
    }
}

#[test]
fn a_corner_beyond_a_doorway_is_cut_from_inside_the_room() {
    let (mut rig, mut grid) = (rig::<50, 65>(), empty_grid((50, 65)));
    (0..50).filter(|row| !(3..8).contains(row)).for_each(|row| grid.set((row, 10), 1));
    rig.load(&grid);
    let size = Size { cell: 100, corner: (0, 0), padding: 250 };
    let trip = Trip { size, start: pose(5, 3, Heading::East), target: Target::Cell(cell(45, 60)) };
    let ends: Vec<_> = rig.plan(&trip).unwrap().legs().map(|leg| leg.to).collect();
    assert_eq!(ends, [cell(5, 32), cell(45, 60)]);
}

#[test]
fn a_robot_backs_out_of_a_bay_only_as_far_as_it_must() {
    let (mut rig, mut grid) = (rig::<12, 12>(), empty_grid((12, 12)));
    (0..4).for_each(|row| [4, 6].into_iter().for_each(|col| grid.set((row, col), 1)));
    rig.load(&grid);
    let size = Size { cell: 100, corner: (90, 0), padding: 40 };
    let trip = Trip { size, start: pose(1, 5, Heading::North), target: Target::Cell(cell(10, 5)) };
    let legs = rig.plan(&trip).unwrap().legs().map(|leg| (leg.to, leg.backward, leg.turns));
    assert_eq!(legs.collect::<Vec<_>>(), [(cell(5, 5), true, false), (cell(10, 5), false, true)]);
}

#[test]
fn what_is_called_clear_is_clear_and_an_obstacle_is_seen_in_time() {
    let (mut rng, mut rig) = (Rng::with_seed(18), rig::<50, 65>());
    let (mut clear, mut stopped) = (0, 0);
    for _ in 0..4000 {
        let (grid, Trip { size, start, .. }) = Trip::any(&mut *rig, &mut rng);
        let mut to = grid.any_cell(&mut rng);
        match rng.u8(..4) {
            0 => to.row = start.rear.row,
            1 => to.col = start.rear.col,
            _ => {}
        }
        let mut leg = Leg::new(start.rear, to);
        leg.turns = false;
        let whole = length(size, leg);
        if whole == 0.0 {
            continue;
        }
        let driven = rng.u32(..whole as u32) * rng.u32(..2);
        let answer = rig.distance_to_obstacle(&size.body(), leg, driven);
        let end = answer.map_or(whole, |farther| f64::from(driven + farther));
        assert!(end <= whole);
        let context = || format!("{size:?} {leg:?} {driven} {answer:?} on\n{}", picture(&grid));
        assert!(
            answer == Some(0) || !collides(&grid, size, leg, driven.into(), end),
            "{}",
            context()
        );
        if answer.is_some() {
            // It does not cry wolf: an obstacle is within a square's diagonal of the turning circle.
            let at = centre(size, leg.from)
                + (centre(size, to) - centre(size, leg.from)) * (end / whole);
            let margin = size.radius() + size.cell * 3 / 2 + 2;
            assert!(is_near(&grid, size, &MultiPoint::new(vec![at]), margin), "{}", context());
        }
        clear += usize::from(answer.is_none());
        stopped += usize::from(answer.is_some_and(|farther| farther > 0));
    }
    assert!(clear > 200 && stopped > 500, "{clear} {stopped}");
}

#[test]
fn a_turn_needs_room_only_before_the_leg_and_any_leg_gets_an_answer() {
    let (mut rig, mut grid) = (rig::<12, 12>(), empty_grid((12, 12)));
    grid.set((4, 2), 1);
    rig.load(&grid);
    let body = Size { cell: 100, corner: (90, 0), padding: 40 }.body();
    let ask = |from, to, driven| rig.distance_to_obstacle(&body, Leg::new(from, to), driven);
    assert_eq!(
        [0, 1, u32::MAX].map(|driven| ask(cell(5, 2), cell(5, 9), driven)),
        [Some(0), None, None]
    );
    assert_eq!([ask(cell(5, 2), cell(5, 2), 0), ask(cell(8, 8), cell(8, 8), 0)], [Some(0), None]);

    let far = cell(u16::MAX, u16::MAX);
    assert_eq!(ask(cell(8, 8), cell(8, u16::MAX), 50), Some(150));
    assert_eq!(ask(cell(8, 8), far, 0), Some(282));
    assert_eq!(
        [0, 5_000_000, u32::MAX].map(|driven| ask(far, cell(0, 0), driven)),
        [Some(0), Some(0), None]
    );
}
