//! Out of a keep-out zone that has been drawn over the robot, or in which it has woken.
//!
//! The only floor in a zone that is known to be safe is what the robot has driven over. So it
//! leaves along its trail. With no trail it leaves only by a side that is near while
//! the other is far, since a thin zone may have the stairs behind it.

use crate::board::Grid;
use crate::geometry::{Angle, Place, Point};
use crate::log::log;
use crate::navigator::control::{Controller, Wish, arc_to};
use crate::navigator::obstacles::{CRUMBS, ON_IT, Trail};
use crate::navigator::status::{Cause, Status};
use crate::navigator::tick::Tick;

/// The top speed in mm/s. The robot first turns to a point that lies farther aside than this angle.
const SPEED: i32 = 150;
const STRAIGHT: Angle = Angle::from_degrees(10);

/// A side is looked for in so many directions, and in so many steps of the robot's width. The other
/// is far if it is this many widths away.
const DIRECTIONS: i32 = 16;
const STEPS: i32 = 8;
const FAR: i32 = 3;

/// The work of looking a point up.
const POINT_WORK: i32 = 300;

/// The explicit tag keeps `Outside` all zero. Points are in the frame of the odometry.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(crate) enum Escape {
    Outside = 0,
    /// Along the trail, until it is well away from where its axle was last inside.
    Back {
        inside: Point,
    },
    Straight {
        to: Point,
    },
}

impl Escape {
    /// The point to make for in its own frame, if the robot at `place` is in a zone or on its way out.
    pub(crate) fn next_point(
        &mut self,
        tick: &Tick<'_>,
        place: Place,
        trail: &mut Trail,
    ) -> Result<Option<Point>, Cause> {
        let (odometry, is_inside) = (tick.odometry, is_in_zone(&tick.grid, place.at));
        let clear = tick.chassis.outline.radius + tick.chassis.padding;
        if is_inside && *self == Self::Outside {
            *self = Self::choose(tick, place, trail).ok_or(Cause::InZone)?;
            log!(warn, "leaving a keep-out zone from {}", place.at);
        }
        let point = match self {
            Self::Outside => None,
            Self::Straight { to } => Some(odometry.to_inner(*to)).filter(|to| !to.is_within(ON_IT)),
            Self::Back { inside } => {
                *inside = if is_inside { odometry.at } else { *inside };
                trail.pick_up(odometry.at);
                let crumb = trail.back_from(odometry.at).next();
                let crumb = crumb.filter(|_| odometry.at.minus(*inside).is_within(clear));
                crumb.map(|crumb| odometry.angle.rotation().inverse().turn(crumb))
            }
        };
        if point.is_none() {
            *self = Self::Outside;
        }
        // Should it still be inside, the next tick chooses anew.
        if point.is_none() && is_inside { Err(Cause::InZone) } else { Ok(point) }
    }

    fn choose(tick: &Tick<'_>, place: Place, trail: &Trail) -> Option<Self> {
        let Tick { grid, odometry, budget, .. } = tick;
        let on_map = Place::new(place.at, place.angle - odometry.angle);
        budget.spend(POINT_WORK * CRUMBS as i32);
        if trail.back_from(odometry.at).any(|crumb| !is_in_zone(grid, on_map.to_outer(crumb))) {
            return Some(Self::Back { inside: odometry.at });
        }
        let to = near_side(tick, place.at)?;
        Some(Self::Straight { to: odometry.to_outer(place.to_inner(to)) })
    }

    /// What the wheels should do to get to `point`. A robot that may reverse does not turn about.
    pub(crate) fn wish(controller: &mut Controller<'_>, point: Point) -> Wish {
        let gear = if point.x < 0 && controller.chassis.reverse > 0 { -1 } else { 1 };
        let bearing = Angle::toward(Point::new(gear * point.x, gear * point.y));
        let Some(arc) = arc_to(point, gear).filter(|_| bearing.is_within(STRAIGHT)) else {
            return controller.face(bearing);
        };
        match controller.checker.clear_part(arc, arc.way.abs()) {
            0 => Err(Cause::Blocked),
            clear => Ok((controller.drive(arc, clear, SPEED), Status::Manoeuvring)),
        }
    }
}

fn is_in_zone(grid: &Grid<'_>, point: Point) -> bool {
    grid.zones.is_some() && grid.is_in_zone(grid.cell_at(point))
}

/// Where the robot is clear of its zone, beyond the side that is nearest to `from`. That side must be
/// within its width, and the opposite one far.
fn near_side(tick: &Tick<'_>, from: Point) -> Option<Point> {
    let (grid, outline) = (&tick.grid, &tick.chassis.outline);
    let (step, clear) =
        ((outline.left + outline.right) / STEPS, outline.radius + tick.chassis.padding);
    let point = |direction: i32, distance: i32| {
        tick.budget.spend(POINT_WORK);
        let along = Angle::from_steps(direction * (0x1_0000 / DIRECTIONS)).rotation();
        from.plus(along.along(distance))
    };
    let is_out = |direction, steps| !is_in_zone(grid, point(direction, steps * step));
    let (steps, outs) = (1..=STEPS).find_map(|steps| {
        let outs =
            (0..DIRECTIONS).fold(0_u32, |outs, it| outs | u32::from(is_out(it, steps)) << it);
        (outs != 0).then_some((steps, outs))
    })?;
    // Of neighbouring directions that all lead out, the middle one is square to the side.
    let leads_out = |direction: i32| outs >> (direction & (DIRECTIONS - 1)) & 1 != 0;
    let first = (0..DIRECTIONS).find(|&it| leads_out(it) && !leads_out(it - 1))?;
    let direction =
        first + (first..first + DIRECTIONS).take_while(|&it| leads_out(it)).count() as i32 / 2;
    let is_thick = (1..=FAR * STEPS).all(|steps| !is_out(direction, -steps));
    let beyond = |distance| point(direction, steps * step + distance);
    let has_room =
        (0..=2 * clear).step_by(step.max(20) as usize).all(|it| !is_in_zone(grid, beyond(it)));
    (is_thick && has_room).then(|| beyond(clear + ON_IT))
}
