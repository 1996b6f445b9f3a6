//! Whether the place can be trusted: from one tick to the next, it must not leap.

use super::slip::Slip;
use super::wheels::Wheels;
use crate::geometry::Fix;
use crate::log::log;
use crate::navigator::status::Cause;
use crate::navigator::tick::Tick;
use crate::zero::zeroed;

#[derive(Clone, Copy, PartialEq)]
enum Trust {
    /// The last tick had no place, so the next may be anywhere.
    Open,
    Following,
    /// The place has leapt, and is ignored until it comes back.
    Leapt,
    /// An order has failed for that, so firmware knows.
    Reported,
}

zeroed! {
    pub(crate) struct PlaceHealth {
        trust: Trust = Trust::Open,
        /// The last that was trusted.
        fix: Fix = Fix::ZERO,
        pub(crate) slip: Slip = Slip::ZERO,
    }
}

impl PlaceHealth {
    /// Takes a place that has leapt out of the `tick`, and says what is wrong, if anything is.
    pub(crate) fn check(&mut self, tick: &mut Tick<'_>, wheels: &Wheels) -> Result<(), Cause> {
        let has_leapt = matches!(self.trust, Trust::Leapt | Trust::Reported);
        let Some(place) = tick.place else {
            self.trust = if has_leapt { self.trust } else { Trust::Open };
            return Ok(());
        };
        let fix = Fix { place, odometry: tick.odometry };
        if self.trust != Trust::Open && self.fix.leaps_to(&fix) {
            if !has_leapt {
                log!(warn, "the place has leapt from {} to {}", self.fix.place, place);
                self.trust = Trust::Leapt;
            }
            tick.place = None;
            return Err(Cause::PlaceJumped);
        }
        let last = core::mem::replace(&mut self.fix, fix);
        self.trust = Trust::Following;
        self.slip.check(tick.chassis, wheels, &last, &fix)
    }

    /// Believes the next place, since the odometry has nothing to hold against it.
    pub(crate) fn start_over(&mut self) {
        if self.trust == Trust::Following {
            self.trust = Trust::Open;
        }
    }

    pub(crate) fn note_failure(&mut self) {
        if self.trust == Trust::Leapt {
            self.trust = Trust::Reported;
        }
    }

    /// Notes an order of firmware's own. After a failure for a leap, that accepts the new place.
    pub(crate) fn accept(&mut self) {
        if self.trust == Trust::Reported {
            self.trust = Trust::Open;
        }
    }
}
