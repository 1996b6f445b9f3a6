//! Collects the surroundings anew in each tick.

use super::dock_end::DockEnd;
use super::faces::Faces;
use super::horizon::{horizon, horizon_at};
use super::sensed::Obstacles;
use super::surroundings::{POINT_WORK, Surroundings};
use crate::board::Extent;
use crate::navigator::tick::Tick;

/// The horizon is for a speed that is this many mm/s above what the next command can be.
const HEADROOM: i32 = 150;

/// The work of a tick that no loop counts.
const FIXED_WORK: i32 = 10_000;

/// Collects the local points, and if the robot has a place, the contacts and the saved map. It
/// leaves out what is a `dock`.
#[inline(never)]
pub(crate) fn gather<B: Extent>(
    around: &mut Surroundings,
    tick: &Tick<'_>,
    obstacles: &Obstacles<B>,
    dock: Option<&DockEnd>,
    speed: i32,
) {
    let Tick { chassis, odometry, budget, .. } = tick;
    let soon = speed.abs() + ((chassis.acceleration * chassis.longest_tick) >> 10) + HEADROOM;
    around.clear(horizon_at(chassis, soon).min(horizon(chassis) - obstacles.local.squeeze));
    budget.spend(FIXED_WORK);
    let inward = odometry.angle.rotation().inverse();
    for (point, is_felt) in obstacles.local.around(odometry.at) {
        let point = inward.turn(point);
        budget.spend(POINT_WORK / 2);
        if is_felt || !dock.is_some_and(|dock| dock.is_dock(tick, point)) {
            around.add(tick, point);
        }
    }
    let Some(place) = tick.place else { return };
    for point in obstacles.contacts.near(place, around.horizon) {
        budget.spend(2 * POINT_WORK);
        around.add(tick, point);
    }
    Faces::new(tick, dock, place, speed).read(around);
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::board::Grid;
    use crate::budget::Budget;
    use crate::navigator::tick::GATHERING;
    use crate::{Angle, Board, Chassis, Map, Place, Point, Scale};

    /// However much of the map there was time and room for, no wall within the horizon is missing.
    #[test]
    fn every_face_within_the_horizon_has_a_point_close_by() {
        let rng = &mut Rng::with_seed(1);
        let (mut faces, mut out_of_time) = (0, 0);
        for _ in 0..300 {
            let (size, share) = (rng.i32(25..120), 400 >> rng.u32(0..9));
            let walls = Board::<110, 110>::from_fn(|_| rng.u32(0..1_000) < share);
            let map = Map::new(&walls, Scale::new(size as u32, Point::ORIGIN)).keep_out(&walls);
            let chassis = &Chassis::round(100, 100, None).speed(2_000, 1_000).padding(30).build();
            let at = Point::new(rng.i32(0..110 * size), -rng.i32(1..110 * size));
            let (grid, place) = (Grid::of(&map), Place::new(at, Angle::from_steps(rng.i32(..))));
            let tick = Tick {
                grid,
                chassis,
                odometry: place,
                place: Some(place),
                fault: None,
                budget: Budget::new(0),
            };
            let mut around = Surroundings::ZERO;
            gather(&mut around, &tick, &Obstacles::<Board<110>>::ZERO, None, 2_000);
            out_of_time += i32::from(tick.budget.spent() > GATHERING);

            let cells = (-1..=110).flat_map(|y| (-1..=110).map(move |x| Point::new(x, y)));
            for (cell, step) in cells.flat_map(|cell| [(cell, (1, 0)), (cell, (0, 1))]) {
                let next = cell.plus(Point::new(step.0, step.1));
                let across = Point::new(step.0 * size / 2, -step.1 * size / 2);
                let face = place.to_inner(grid.centre(cell).plus(across));
                // Points are under two paddings apart, so one is within a padding.
                if grid.is_free(cell) != grid.is_free(next) && face.is_within(around.horizon - 32) {
                    assert!(
                        around.points().any(|point| point.minus(face).is_within(32)),
                        "{face:?}"
                    );
                    faces += 1;
                }
            }
        }
        assert!(faces > 5_000 && out_of_time > 30, "{faces} faces, and {out_of_time} cut short");
    }
}
