//! When each reflex takes the wheels from the order.

use super::driver::Driver;
use crate::board::Extent;
use crate::geometry::Place;
use crate::navigator::control::{Controller, Wish};
use crate::navigator::obstacles::Exempt;
use crate::navigator::reflexes::{Escape, Peer};
use crate::navigator::safety::{CollisionChecker, Twist};
use crate::navigator::status::{Cause, Status};
use crate::navigator::tick::Tick;

/// What is tried again or may be wrong is driven at no more than this many mm/s.
const CREEP: i32 = 100;

/// So is the floor within this many millimetres of a drop that was felt. Its edge goes on unseen, and a
/// robot that meets that at a slant has less room to brake.
const BY_A_DROP: i32 = 500;

impl<B: Extent> Driver<B> {
    /// The wish of the first reflex that has one.
    #[inline(never)]
    pub(super) fn react(&mut self, tick: &mut Tick<'_>) -> Option<Wish> {
        if tick.fault.is_some() {
            return None;
        }
        let escape = tick
            .place
            .map_or(Ok(None), |place| self.escape.next_point(tick, place, &mut self.trail));
        if let Ok(Some(_)) = escape {
            // It cannot leave a zone without crossing its edge.
            tick.grid.zones = None;
        }
        let (tick, gear) = (&*tick, i32::from(self.back_off.gear));
        if gear == 0 && !self.peer.is_turning() && escape == Ok(None) {
            return None;
        }
        self.look(tick, if gear == 0 { Exempt::Nothing } else { Exempt::BackingOff(gear) });
        self.planner.search_at_once();
        self.steering.end();
        Some(self.may_move(tick).and(escape).and_then(|point| {
            let checker = CollisionChecker::new(tick, &mut self.around, &mut self.trajectory);
            let controller =
                &mut Controller { chassis: tick.chassis, wheels: &self.wheels, checker };
            match point {
                _ if gear != 0 => {
                    let wish =
                        self.back_off.wish(controller, self.steering.may_reverse(controller));
                    Ok((wish, Status::Manoeuvring))
                }
                Some(point) if !self.peer.is_turning() => Escape::wish(controller, point),
                _ => self.peer.wish(controller),
            }
        }))
    }

    /// What is left of a `wish` where the sensors are in doubt.
    #[inline(never)]
    pub(super) fn restrain(&mut self, tick: &Tick<'_>, (twist, status): (Twist, Status)) -> Wish {
        // A dock may be too close for the lidar to see.
        let is_advancing = twist.speed > 0 && status != Status::Docking;
        if is_advancing && self.peer == Peer::Trusting && self.lidar.is_front_in_doubt(tick) {
            self.peer.begin(self.lidar.dark_front());
            return Err(Cause::LidarBlind);
        }
        let creep = CREEP.max(2 * tick.chassis.least_wheel);
        let reach = tick.chassis.outline.radius + BY_A_DROP;
        let is_by_a_drop =
            |place: Place| twist.speed > 0 && self.obstacles.has_a_drop_near(place.at, reach);
        let must_creep = self.place.slip.is_suspect()
            || self.held_up.is_creeping()
            || tick.place.is_some_and(is_by_a_drop);
        let is_too_fast = must_creep && twist.speed.abs() > creep;
        Ok((if is_too_fast { twist.scaled(creep, twist.speed.abs()) } else { twist }, status))
    }
}
