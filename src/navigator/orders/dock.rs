//! The order to dock. On its last straight the robot comes up against something on purpose.

use super::driver::Driver;
use super::travel::{self, Destination};
use crate::board::Extent;
use crate::geometry::{Angle, Place, Point};
use crate::navigator::control::{Controller, Wish, arc_to};
use crate::navigator::obstacles::{DockEnd, Exempt};
use crate::navigator::safety::{Arc, Twist};
use crate::navigator::status::{Cause, Status};
use crate::navigator::target::Target;
use crate::navigator::tick::Tick;

/// The top speed on the straight, in mm/s. It brakes to a creep before the end.
const SPEED: i32 = 250;

/// The robot steers for the point of the straight that is this many millimetres ahead.
const LOOK_AHEAD: i32 = 140;

/// How near the start of the straight the robot must come, in millimetres.
const JOIN: i32 = 40;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Travelling,
    /// At the start of the straight, where it turns to the dock.
    LiningUp,
    OnTheStraight,
    /// Braking at its end, after which it has arrived if it is still there.
    Stopping,
    /// The contacts have closed, so no place undoes this.
    Touching,
}

#[derive(Clone, Copy)]
pub(crate) struct Dock {
    pub(super) target: Target,
    stage: Stage,
}

impl Dock {
    pub(super) fn new(target: Target) -> Self {
        Self { target, stage: Stage::Travelling }
    }

    /// Notes that the charging contacts have closed.
    pub(crate) fn touch(&mut self) {
        if matches!(self.stage, Stage::OnTheStraight | Stage::Stopping) {
            self.stage = Stage::Touching;
        }
    }

    /// Notes a bump of a robot at `place`, which is on the dock if that is as near as the order asks.
    pub(super) fn bump(&mut self, place: Place) {
        if Approach::new(self.target, place).left <= self.target.within.into() {
            self.touch();
        }
    }

    pub(super) fn is_touching(&self) -> bool {
        self.stage == Stage::Touching
    }

    pub(super) fn wish<B: Extent>(&mut self, driver: &mut Driver<B>, tick: &Tick<'_>) -> Wish {
        let Self { target, stage } = self;
        travel::check(tick, *target)?;
        if *stage != Stage::Touching {
            let place = driver.place_on_the_way(tick)?;
            let approach = Approach::new(*target, place);
            if *stage == Stage::Stopping && approach.is_there() {
                return driver.stop(tick.chassis, Status::Docking);
            }
            let to = Destination { at: target.route_end(), within: JOIN };
            let speed = driver.wheels.after(tick.chassis, 0).speed;
            *stage =
                if approach.is_lined_up(matches!(stage, Stage::OnTheStraight | Stage::Stopping)) {
                    Stage::OnTheStraight
                } else if to.is_reached(place, speed, *stage == Stage::LiningUp) {
                    Stage::LiningUp
                } else {
                    *stage = Stage::Travelling;
                    driver.look(tick, Exempt::Nothing);
                    return driver.travel(tick, place, to);
                };
            driver.look(tick, Exempt::Dock(&DockEnd::new(approach.docked, target.gear())));
            driver.may_move(tick)?;
            driver.steering.end();
            if *stage == Stage::LiningUp {
                return driver.control(tick).0.face(approach.bearing());
            } else if approach.left > 3 {
                return approach.drive(&mut driver.control(tick).0);
            }
            *stage = Stage::Stopping;
            return Ok((Twist::REST, Status::Docking));
        }
        driver.stop(tick.chassis, Status::Docking)
    }
}

/// A dock, and the robot as seen from it.
struct Approach {
    target: Target,
    /// Where the robot will stand, in the frame that it has now.
    docked: Place,
    /// How far the robot has to go along the straight, and how far it is to the side.
    left: i32,
    aside: i32,
}

impl Approach {
    fn new(target: Target, place: Place) -> Self {
        let Point { x, y } = target.place.to_inner(place.at);
        let docked = Place::new(place.to_inner(target.place.at), target.place.angle - place.angle);
        Self { target, docked, left: x.saturating_mul(-target.gear()), aside: y.saturating_abs() }
    }

    /// Whether the robot can get onto the straight before it ends. The funnel is wider for a robot
    /// that `is_on_it` already, and narrows to what the order allows.
    fn is_lined_up(&self, is_on_it: bool) -> bool {
        let (left, width) = (self.left.clamp(0, 600), if is_on_it { 2 } else { 1 });
        let within = i32::from(self.target.within);
        let skew = Angle::from_degrees(3 + width * left / 36);
        (-within..=i32::from(self.target.approach) + 100).contains(&self.left)
            && (self.left > 3 || self.docked.at.is_within(within))
            && self.aside <= within + width * left / 12
            && self.docked.angle.is_within(skew)
    }

    /// Whether the robot is as near to the dock as the order asks.
    fn is_there(&self) -> bool {
        self.is_lined_up(true) && self.docked.at.is_within(self.target.within.into())
    }

    /// The way that the nose must turn, for the robot to head for the dock.
    fn bearing(&self) -> Angle {
        let (gear, to) = (self.target.gear(), self.docked.at);
        Angle::toward(Point::new(to.x.wrapping_mul(gear), to.y.wrapping_mul(gear)))
    }

    /// What the wheels should do on the straight.
    fn drive(&self, controller: &mut Controller<'_>) -> Wish {
        let gear = self.target.gear();
        let aim = self.docked.to_outer(Point::new(gear * (LOOK_AHEAD - self.left), 0));
        let arc = arc_to(aim, gear).unwrap_or(Arc::new(gear * LOOK_AHEAD, 0));
        let ahead = self.left.min(LOOK_AHEAD);
        let next = Arc::new(gear * ahead, arc.turn * ahead / arc.way.abs().max(1));
        let distance = match controller.checker.clear_part(next, ahead) {
            0 => return Err(Cause::Blocked),
            clear if clear < ahead => clear,
            _ => self.left,
        };
        Ok((controller.drive(arc, distance - 5, SPEED), Status::Docking))
    }
}
