//! The order to go to a point, and perhaps to face one way there.

use super::driver::Driver;
use super::travel::{self, Destination};
use crate::board::Extent;
use crate::navigator::control::{BRAKE, TURNED, Wish};
use crate::navigator::obstacles::Exempt;
use crate::navigator::status::Status;
use crate::navigator::target::Target;
use crate::navigator::tick::Tick;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Travelling,
    /// At the target, where it may still have to turn.
    There,
    /// Braking, after which it has arrived.
    Stopping,
}

#[derive(Clone, Copy)]
pub(crate) struct GoTo {
    pub(super) target: Target,
    stage: Stage,
}

impl GoTo {
    pub(super) fn new(target: Target) -> Self {
        Self { target, stage: Stage::Travelling }
    }

    pub(super) fn wish<B: Extent>(&mut self, driver: &mut Driver<B>, tick: &Tick<'_>) -> Wish {
        let Self { target, stage } = self;
        let to = Destination { at: target.place.at, within: target.within.into() };
        travel::check(tick, *target)?;
        let place = driver.place_on_the_way(tick)?;
        let speed = driver.wheels.after(tick.chassis, 0).speed;
        *stage = match *stage {
            Stage::Stopping if place.at.minus(to.at).length() <= to.within => *stage,
            _ if to.is_reached(place, speed, *stage == Stage::There) => Stage::There,
            _ => Stage::Travelling,
        };
        if *stage != Stage::Stopping {
            driver.look(tick, Exempt::Nothing);
            if *stage == Stage::Travelling {
                return driver.travel(tick, place, to);
            }
            driver.may_move(tick)?;
            driver.steering.end();
            let turn = target.place.angle - place.angle;
            if target.must_face && turn.milliradians().abs() > TURNED {
                return driver.control(tick).0.face(turn);
            }
            *stage = Stage::Stopping;
            // The next tick checks that it is still within reach.
            return Ok(BRAKE);
        }
        driver.stop(tick.chassis, Status::Driving)
    }
}
