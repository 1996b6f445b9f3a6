//! Out of a keep-out zone that has been drawn over the robot, or in which it has woken.
//!
//! The only floor in a zone that is known to be safe is what the robot has driven over. So it keeps
//! a trail of crumbs, and leaves along that. With no trail it leaves only by a side that is near while
//! the other is far, since a thin zone may have the stairs behind it.

use heapless::Deque;

use crate::board::Grid;
use crate::geometry::{Angle, Place, Point};
use crate::log::log;
use crate::navigator::control::{Controller, Wish, arc_to};
use crate::navigator::status::{Cause, Status};
use crate::navigator::tick::Tick;
use crate::zero::zeroed;

/// The trail has so many crumbs, this many millimetres apart. After a turn they lie closer.
const CRUMBS: usize = 16;
const SPACING: i32 = 400;
const BEND: Angle = Angle::from_degrees(20);

/// A point is reached within this many millimetres.
const THERE: i32 = 60;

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
enum Way {
    Outside = 0,
    /// Along the trail, until it is well away from where its axle was last inside.
    Back {
        inside: Point,
    },
    Straight {
        to: Point,
    },
}

zeroed! {
    pub(crate) struct Escape {
        way: Way = Way::Outside,
        /// The low 16 bits of the odometry. The newest is last, and the robot had this `angle` there.
        crumbs: Deque<(i16, i16), CRUMBS> = Deque::new(),
        angle: Angle = Angle::ZERO,
    }
}

impl Escape {
    /// Drops the trail, since the robot has been moved.
    pub(crate) fn forget(&mut self) {
        self.way = Way::Outside;
        self.crumbs.clear();
    }

    /// Drops a crumb at `odometry`, if one is due.
    pub(crate) fn tick(&mut self, odometry: Place) {
        let spacing = if (odometry.angle - self.angle).is_within(BEND) { SPACING } else { THERE };
        let is_near = |&crumb: &_| offset(crumb, odometry).is_within(spacing);
        if self.way == Way::Outside && !self.crumbs.back().is_some_and(is_near) {
            if self.crumbs.is_full() {
                self.crumbs.pop_front();
            }
            _ = self.crumbs.push_back((odometry.at.x as i16, odometry.at.y as i16));
            self.angle = odometry.angle;
        }
    }

    /// The point to make for in its own frame, if the robot at `place` is in a zone or on its way out.
    pub(crate) fn next_point(
        &mut self,
        tick: &Tick<'_>,
        place: Place,
    ) -> Result<Option<Point>, Cause> {
        let (odometry, is_inside) = (tick.odometry, is_in_zone(&tick.grid, place.at));
        let clear = tick.chassis.outline.radius + tick.chassis.padding;
        let inward = odometry.angle.rotation().inverse();
        if is_inside && self.way == Way::Outside {
            self.way = self.choose_a_way(tick, place).ok_or(Cause::InZone)?;
            log!(warn, "leaving a keep-out zone from {}", place.at);
        }
        let point = match &mut self.way {
            Way::Outside => None,
            Way::Straight { to } => Some(odometry.to_inner(*to)).filter(|to| !to.is_within(THERE)),
            Way::Back { inside } => {
                *inside = if is_inside { odometry.at } else { *inside };
                while self.crumbs.back().is_some_and(|&it| offset(it, odometry).is_within(THERE)) {
                    self.crumbs.pop_back();
                }
                let crumb =
                    self.crumbs.back().filter(|_| odometry.at.minus(*inside).is_within(clear));
                crumb.map(|&crumb| inward.turn(offset(crumb, odometry)))
            }
        };
        if point.is_none() {
            self.way = Way::Outside;
        }
        // Should it still be inside, the next tick chooses anew.
        if point.is_none() && is_inside { Err(Cause::InZone) } else { Ok(point) }
    }

    fn choose_a_way(&self, tick: &Tick<'_>, place: Place) -> Option<Way> {
        let Tick { grid, odometry, budget, .. } = tick;
        let on_map = Place::new(place.at, place.angle - odometry.angle);
        budget.spend(POINT_WORK * CRUMBS as i32);
        if self.crumbs.iter().any(|&it| !is_in_zone(grid, on_map.to_outer(offset(it, *odometry)))) {
            return Some(Way::Back { inside: odometry.at });
        }
        let to = near_side(tick, place.at)?;
        Some(Way::Straight { to: odometry.to_outer(place.to_inner(to)) })
    }

    /// What the wheels should do to get to `point`. A robot that `may_reverse` does not turn about.
    pub(crate) fn wish(controller: &mut Controller<'_>, point: Point, may_reverse: bool) -> Wish {
        let gear = if point.x < 0 && may_reverse { -1 } else { 1 };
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

/// From the robot to a `crumb`, along the axes of its `odometry`.
fn offset((x, y): (i16, i16), odometry: Place) -> Point {
    let Point { x: from_x, y: from_y } = odometry.at;
    Point::new(x.wrapping_sub(from_x as i16).into(), y.wrapping_sub(from_y as i16).into())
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
    (is_thick && has_room).then(|| beyond(clear + THERE))
}
