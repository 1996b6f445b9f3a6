//! Someone who pushes a robot through a building that they know, as one does to make a map.

use pivot_planner::{Body, BodyPlanner, Cell, Cols, Heading, Map, Place, Point, Pose, Width};

/// In mm/s and mrad/s.
const SPEED: i32 = 400;
const SPIN: i32 = 1_200;

/// A corner is reached within this many millimetres.
const REACHED: i32 = 60;

/// Gives `go` the corners of a way from `start` and back, for a robot of this `radius`. It passes a
/// point every `spacing` cells, row by row, if it can get near that.
pub fn corners<const N: usize, const M: usize>(
    floor: &Map<'_, N, M>,
    (start, radius): (Point, u32),
    spacing: u16,
    mut go: impl FnMut(Point),
) where
    Cols<M>: Width,
{
    let (walls, scale) = (floor.walls(), floor.scale());
    let (body, mut planner) = (Body::round(scale, radius), BodyPlanner::<N, M>::new());
    let home = scale.cell_at(start).expect("it starts on the floor");
    let (rows, cols) = ((N as u16 / spacing).max(1), (M as u16 / spacing).max(1));
    let middle = |index: u16, count: u16, cells: usize| {
        (cells as u32 * u32::from(2 * index + 1) / u32::from(2 * count)) as u16
    };
    let points = (0..rows * cols).map(|number| {
        let (row, col) = (number / cols, number % cols);
        Cell::new(
            middle(row, rows, N),
            middle(if row % 2 == 0 { col } else { cols - 1 - col }, cols, M),
        )
    });
    let mut at = home;
    for point in points.chain([home]) {
        let Some(near) = body.nearest_fit(walls, Pose::new(point, Heading::East), 12) else {
            continue;
        };
        if let Ok(route) = planner.plan(walls, &body, Pose::new(at, Heading::East), near.rear) {
            route.legs().for_each(|leg| go(scale.centre(leg.to)));
            at = near.rear;
        }
    }
}

/// The speed and the spin that take a robot at `place` to a `corner`, until it is there.
#[must_use]
pub fn push(place: Place, corner: Point) -> Option<(i32, i32)> {
    let Point { x, y } = place.to_inner(corner);
    if x.abs().max(y.abs()) < REACHED {
        None
    } else if x > 3 * y.abs() {
        Some((SPEED, 3_000 * y / x))
    } else {
        Some((0, if y < 0 { -SPIN } else { SPIN }))
    }
}

/// The millimetres by which a place on a map that a robot has `made` is off the `truth`, along either
/// axis. Each is given with the robot's start in the same frame.
#[must_use]
pub fn error(made: (Place, Place), truth: (Place, Place)) -> i32 {
    let Point { x, y } = truth.0.to_inner(truth.1.carried(made.1, made.0).at);
    x.abs().max(y.abs())
}
