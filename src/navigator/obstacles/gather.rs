//! Collects the surroundings anew in each tick.

use super::contacts::{self, Contact};
use super::dock_end::DockEnd;
use super::faces::Faces;
use super::horizon::{horizon_at, least_horizon, unscanned};
use super::sensed::Obstacles;
use super::surroundings::{POINT_WORK, Surroundings};
use crate::board::Extent;
use crate::geometry::Place;
use crate::navigator::status::Sensor;
use crate::navigator::tick::Tick;

/// The horizon is for a speed that is this many mm/s above what the next command can be.
const HEADROOM: i32 = 150;

/// The work of a tick that no loop counts.
const FIXED_WORK: i32 = 10_000;

/// The work of finding where a contact is.
const CONTACT_WORK: i32 = 300;

/// A contact is kept once if the map and the odometry agree on it to within this many millimetres.
const SAME: i32 = 8;

/// What the robot may touch, for once.
#[derive(Clone, Copy)]
pub(crate) enum Exempt<'a> {
    Nothing,
    Dock(&'a DockEnd),
    /// The new contacts that it backs off from in this gear. It may have rolled over them as it braked.
    BackingOff(i32),
}

/// Collects the local points and the contacts, and if the robot has a place, the saved map. It leaves
/// out what is `exempt`, and for a robot that `hugs` walls, their cells in which the lidar has an echo.
/// That shows better where the wall is.
#[inline(never)]
pub(crate) fn gather<B: Extent>(
    around: &mut Surroundings,
    tick: &Tick<'_>,
    obstacles: &Obstacles<B>,
    (exempt, hugs): (Exempt<'_>, bool),
    speed: i32,
) {
    let Tick { chassis, odometry, budget, .. } = tick;
    let soon = speed.abs() + ((chassis.acceleration * chassis.longest_tick) >> 10) + HEADROOM;
    let kept = obstacles.horizon(chassis) - obstacles.local.squeeze;
    let known = (kept - unscanned(chassis, speed)).max(kept.min(least_horizon(chassis)));
    around.clear(horizon_at(chassis, soon, 0).min(known));
    around.is_risky = obstacles.local.has_a_mover_nearby();
    budget.spend(FIXED_WORK);
    let inward = odometry.angle.rotation().inverse();
    let dock = if let Exempt::Dock(dock) = exempt { Some(dock) } else { None };
    for point in obstacles.local.around(odometry.at) {
        let point = inward.turn(point);
        budget.spend(POINT_WORK / 2);
        if !dock.is_some_and(|dock| dock.is_dock(tick, point)) {
            around.add(tick, point);
        }
    }
    let faces = tick.place.map(|place| Faces::new(tick, dock, place, speed));
    if let Some(faces) = faces.as_ref().filter(|_| hugs) {
        faces.find_echoes(around);
    }
    for contact in obstacles.contacts.all() {
        let reach = around.horizon + contacts::SIZE;
        let on_map = tick.place.and_then(|place| seen_from(tick, place, contact.fix.place, reach));
        around.is_risky |= on_map.is_some() && contact.sensor == Sensor::Cliff;
        let by_wheels = contact
            .is_recent()
            .then(|| seen_from(tick, *odometry, contact.fix.odometry, reach))
            .flatten();
        let is_apart =
            |it: &Place| !on_map.is_some_and(|other| it.at.minus(other.at).is_within(SAME));
        for seen in [on_map, by_wheels.filter(is_apart)].iter().flatten() {
            add_contact(around, tick, contact, *seen, exempt);
        }
    }
    if let Some(faces) = faces {
        faces.read(around);
    }
}

/// What is `there`, as a robot sees it that is `here` in the same frame, if that is within `reach`.
fn seen_from(tick: &Tick<'_>, here: Place, there: Place, reach: i32) -> Option<Place> {
    there.at.minus(here.at).is_within(reach).then(|| {
        tick.budget.spend(CONTACT_WORK);
        Place::new(here.to_inner(there.at), there.angle - here.angle)
    })
}

/// Adds a `contact` that is `seen` in the robot's frame.
fn add_contact(
    around: &mut Surroundings,
    tick: &Tick<'_>,
    contact: &Contact,
    seen: Place,
    exempt: Exempt<'_>,
) {
    let is_exempt = match exempt {
        Exempt::Nothing => false,
        Exempt::Dock(dock) => contact.sensor == Sensor::Bumper && dock.is_dock(tick, seen.at),
        Exempt::BackingOff(gear) => contact.is_new() && seen.angle.rotation().cos * gear < 0,
    };
    if !is_exempt {
        for point in contacts::points(seen) {
            tick.budget.spend(POINT_WORK);
            around.add(tick, point);
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::board::Grid;
    use crate::budget::Budget;
    use crate::navigator::tick::GATHERING;
    use crate::{Angle, Board, Chassis, Map, Point, Scale};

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
            gather(
                &mut around,
                &tick,
                &Obstacles::<Board<110>>::ZERO,
                (Exempt::Nothing, false),
                2_000,
            );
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
