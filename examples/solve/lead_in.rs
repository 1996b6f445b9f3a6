//! The way onto a body's route from a start that is not the centre of its cell. The library checks
//! only legs between centres, so this way is checked here.

use pivot_planner::Cell;

use crate::answer::{Command, commands, degrees};
use crate::robot::Shape;
use crate::trip::Trip;
use crate::units::At;

/// How far from each end of the first leg it looks for room to turn, in cells: the longest body.
const FARTHEST: i8 = 31;
/// What rounding may add to a length in cells, or to an angle in degrees.
const NOISE: f64 = 1e-7;

/// It heads for the end of the `route`'s second leg, or of its first, or for its start. If no such
/// way is clear, it first drives along its heading to a row or column from which one is.
pub fn find(trip: &Trip<'_>, body: &Shape, route: &[Command], grid: bool) -> Option<Vec<Command>> {
    let (start, centre) = (trip.start.exact, trip.start.at);
    let (sin, cos) = degrees(trip.start_pose().heading).to_radians().sin_cos();
    let (axis, ahead) = if sin.abs() > 0.5 { (0, -sin.round()) } else { (1, cos.round()) };
    let is_cramped = touches(trip, body, start, start);
    let shifts = (0..=FARTHEST).flat_map(|by| [by, -by]).map(|by| ahead * f64::from(by));
    let around = |at: At| shifts.clone().map(move |by| at[axis] + by);
    let leads = around(centre).chain(around(route[0].to)).map(|line| {
        let mut to = start;
        to[axis] = line;
        (to, is_cramped && (line - start[axis]) * ahead < 0.0)
    });
    let ends = route.iter().map(|leg| (leg.to, leg.distance < 0.0));
    let stops: Vec<_> = [(centre, false)].into_iter().chain(ends).collect();
    let is_clear = |&Command { turn, from, to, .. }: &Command| {
        (!grid || from[0] == to[0] || from[1] == to[1])
            && (turn.abs() < NOISE || !touches(trip, body, from, from))
            && !touches(trip, body, from, to)
    };
    [(start, false)].into_iter().chain(leads).find_map(|lead| {
        let way = |skip| commands(trip, start, [lead].iter().chain(&stops[skip..]).copied());
        // The third leg is the route's own, but its turn may be new.
        (0..stops.len().min(3)).rev().map(way).find(|way| way.iter().take(3).all(is_clear))
    })
}

/// Whether the body touches a blocked cell as it drives from `from` to `to`, or as it turns there if
/// the two are the same. As in the library, it is a rectangle cut to its turning circle.
fn touches(trip: &Trip<'_>, body: &Shape, from: At, to: At) -> bool {
    let [length, width] = [body.reach(|x, _| x.abs()), body.reach(|_, y| y.abs())];
    let (radius, half) = (body.reach(f64::hypot), (to[0] - from[0]).hypot(to[1] - from[1]) / 2.0);
    let [down, across] = [0, 1].map(|axis| (to[axis] - from[axis]) / (2.0 * half));
    let is_touched = |cell: At| {
        let gap = |at: At, axis: usize| ((cell[axis] - at[axis]).abs() - 0.5).max(0.0);
        let in_circle = [from, to].iter().any(|&at| gap(at, 0).hypot(gap(at, 1)) < radius - NOISE);
        // The cell overlaps the track unless a side of one of the two parts them.
        let [row, col] = [0, 1].map(|axis| cell[axis] - (from[axis] + to[axis]) / 2.0);
        let long = if in_circle { half + length } else { half };
        let overlaps = |[a, b]: At| {
            let track =
                long * (a * down + b * across).abs() + width * (a * across - b * down).abs();
            (a * row + b * col).abs() < track + (a.abs() + b.abs()) / 2.0 - NOISE
        };
        let sides = [[1.0, 0.0], [0.0, 1.0], [down, across], [across, -down]];
        if from == to { in_circle } else { sides.into_iter().all(overlaps) }
    };
    let most = radius as i32 + 2;
    let span = |i: usize| from[i].min(to[i]) as i32 - most..=from[i].max(to[i]) as i32 + most;
    // A row or a column below 0 wraps round to one that is off the floor too.
    let is_blocked =
        |&[row, col]: &[i32; 2]| !trip.floor().is_free(Cell::new(row as u16, col as u16));
    let cells = span(0).flat_map(|row| span(1).map(move |col| [row, col]));
    cells.filter(is_blocked).any(|cell| is_touched(cell.map(f64::from)))
}
