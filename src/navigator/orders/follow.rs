//! The order to follow given corners.

use super::driver::Driver;
use crate::board::Extent;
use crate::geometry::{Angle, Place, Point};
use crate::navigator::control::line::{SHORTEST, SLOW, THERE};
use crate::navigator::control::{BRAKE, Course, Wish, arc_to};
use crate::navigator::obstacles::Exempt;
use crate::navigator::planner::Path;
use crate::navigator::safety::Twist;
use crate::navigator::status::{Cause, Status};
use crate::navigator::tick::Tick;

/// The robot pursues a point that is this many millimetres ahead, and as far again as it drives in
/// its lag, its longest tick and so many milliseconds. With less, it would weave.
const LEAD: i32 = 50;
const LEAD_TIME: i32 = 280;

/// A turn on the spot ends when the point is this near to straight ahead.
const FACING: Angle = Angle::from_degrees(30);

/// A detour ends once the robot has driven for this many milliseconds.
const DETOUR: i32 = 200;

/// The work of each corner in a tick.
const CORNER_WORK: i32 = 2_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Follow {
    OnTheLine,
    /// No arc to the line was clear, so it steers as on a planned path, for so many more milliseconds.
    Detour {
        left: i32,
    },
    /// Braking at the last corner, after which it has arrived.
    Stopping,
}

impl Follow {
    /// Adds as many `corners` to its `path` as there is room for, and returns that number.
    pub(crate) fn extend(&mut self, path: &mut Path, corners: &[Point]) -> usize {
        if *self == Self::Stopping && !corners.is_empty() {
            *self = Self::OnTheLine;
        }
        path.extend(corners)
    }

    pub(super) fn leave_the_line(&mut self) {
        *self = Self::Detour { left: DETOUR };
    }

    #[inline(never)]
    pub(super) fn wish<B: Extent>(&mut self, driver: &mut Driver<B>, tick: &Tick<'_>) -> Wish {
        let (chassis, corners) = (tick.chassis, driver.planner.path.corners());
        if !corners.iter().all(|&corner| tick.grid.holds(corner)) {
            return Err(Cause::BadTarget);
        }
        let Some(&end) = corners.last().filter(|_| *self != Self::Stopping) else {
            return driver.stop(chassis, Status::Driving);
        };
        let (count, place) = (corners.len() as i32, tick.located()?);
        driver.hug_walls();
        driver.look(tick, Exempt::Nothing);
        tick.budget.spend(CORNER_WORK * count);
        driver.may_move(tick)?;

        let (speed, path) = (driver.wheels.prompt().speed.abs(), &mut driver.planner.path);
        let lead = LEAD + ((speed * (chassis.lag + chassis.longest_tick + LEAD_TIME)) >> 10);
        // On a detour it looks farther, and so skips the bit of the line that was blocked.
        path.skip_to(place.at, if *self == Self::OnTheLine { lead } else { lead + LEAD });
        driver.patience.note_route(end, path.left());
        if let Self::Detour { left } = *self {
            let left = left - driver.wheels.elapsed;
            *self = if left > 0 { Self::Detour { left } } else { Self::OnTheLine };
        }
        let point = place.to_inner(path.ahead(0).map_or(end, |aim| aim.at));
        if path.corners().len() == 1 && point.is_within(THERE) && speed <= SLOW {
            *self = Self::Stopping;
            return driver.stop(chassis, Status::Driving);
        }
        self.pursue(driver, tick, place, point, lead)
    }

    /// Steers the robot at `place` toward `point`, which is in its own frame.
    fn pursue<B: Extent>(
        &mut self,
        driver: &mut Driver<B>,
        tick: &Tick<'_>,
        place: Place,
        point: Point,
        lead: i32,
    ) -> Wish {
        let status = driver.status;
        let (ref mut controller, steering, path) = driver.control(tick);
        if let Some(wish) = steering.nudge(controller) {
            return Ok(wish);
        } else if controller.is_spent() {
            return Ok(BRAKE);
        } else if *self == Self::OnTheLine {
            let (bearing, is_turning) = (Angle::toward(point), status == Status::Turning);
            // A turn away from the point is one that makes room, and is not undone.
            let turns_to_it = is_turning && controller.wheels.command.spin * bearing.steps() > 0;
            let wish = if arc_to(point, 1).is_none() || turns_to_it && !bearing.is_within(FACING) {
                controller.turn_toward(bearing, is_turning)
            } else {
                controller.drive_toward(path, point, lead)
            };
            if let Some(wish) = wish {
                steering.end();
                return Ok(wish);
            }
        } else if controller.wheels.prompt().speed == 0
            && status == Status::Driving
            && !tick.chassis.outline.is_round()
            && !controller.is_clear(0, SHORTEST / 4)
        {
            // A corner of the outline that has come up against something cannot turn away from it.
            steering.back_up();
            return Ok(BRAKE);
        }
        let course = Course { path, place, stop: i32::MAX, slack: THERE / 2 };
        let wish =
            if controller.is_spent() { Ok(BRAKE) } else { steering.follow(controller, &course) };
        let drives_on = matches!(wish, Ok((twist, Status::Driving)) if twist != Twist::REST);
        if *self == Self::OnTheLine || !drives_on {
            self.leave_the_line();
        }
        wish
    }
}
