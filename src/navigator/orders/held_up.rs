//! What the robot does when it has long been blocked on one spot: evidence ages.
//!
//! What echoed from ahead, and has not for seconds, has gone. What was bumped is tried again, at a
//! creep. What was felt may be a drop, and never is.

use super::driver::Driver;
use crate::board::Extent;
use crate::geometry::Point;
use crate::log::log;
use crate::navigator::status::Blockage;
use crate::navigator::tick::Tick;
use crate::zero::zeroed;

/// The robot is on the same spot within this many millimetres.
const SPOT: i32 = 200;

/// It takes stock after each such spell of milliseconds. That is longer than from one turn to look to
/// the next, so what a post of its own hides gets a chance to echo.
const SPELL: u16 = 4_500;

/// Bumps are tried after so many spells, and then after every so many more.
const FIRST_TRY: u8 = 2;
const NEXT_TRY: u8 = 6;

/// It tries those within this many millimetres of its outline, and creeps until it is that far away.
const NEARBY: i32 = 1_000;

/// The robot waits this many millimetres short of where a shut way would stop it.
pub(super) const STAND_OFF: i32 = 250;

zeroed! {
    pub(crate) struct HeldUp {
        /// Where it is blocked, in the frame of the odometry, and for how long it has been.
        spot: Point = Point::ORIGIN,
        time: u16 = 0,
        spells: u8 = 0,
        /// Where it last tried bumps again, until it has left there.
        tried_at: Option<Point> = None,
        /// What is in the way, if `is_known`.
        blockage: Blockage = Blockage::ZERO,
        is_known: bool = false,
    }
}

impl HeldUp {
    pub(super) fn is_creeping(&self) -> bool {
        self.tried_at.is_some()
    }

    pub(crate) fn blockage(&self) -> Option<Blockage> {
        self.is_known.then_some(self.blockage)
    }
}

impl<B: Extent> Driver<B> {
    /// Notes whether the robot `is_blocked` in this tick.
    #[inline(never)]
    pub(super) fn note_hold_up(&mut self, tick: &Tick<'_>, is_blocked: bool) {
        let (held, at) = (&mut self.held_up, tick.odometry.at);
        let (outline, padding) = (&tick.chassis.outline, tick.chassis.padding);
        held.tried_at =
            held.tried_at.filter(|&it| it.minus(at).is_within(NEARBY + 2 * outline.radius));
        if !is_blocked {
            held.is_known = false;
            return;
        } else if !at.minus(held.spot).is_within(SPOT) {
            (held.spot, held.time, held.spells) = (at, 0, 0);
        }
        held.time += self.wheels.elapsed as u16;
        let is_due = held.time >= SPELL;
        if let Some(place) = tick.place.filter(|_| is_due || !held.is_known) {
            let ahead =
                outline.half_width() + padding + if self.planner.is_shut() { STAND_OFF } else { 0 };
            let nose = place.to_outer(Point::new(outline.ahead + padding, 0));
            let point = self.planner.path.ahead(ahead).map_or(nose, |ahead| ahead.at);
            (held.blockage, held.is_known) = (self.obstacles.blockage(tick, place, point), true);
            log!(debug, "blocked by {}", held.blockage);
        }
        if !is_due {
            return;
        }
        (held.time, held.spells) = (0, held.spells + 1);
        if self.obstacles.drop_silent(tick) && self.planner.is_shut() {
            log!(debug, "what was in the way gives no more echoes");
            self.obstacles.clear_marks();
        }
        if held.spells >= if held.is_creeping() { NEXT_TRY } else { FIRST_TRY } {
            held.spells = 0;
            if tick
                .place
                .is_some_and(|it| self.obstacles.forget_bumps(tick, it.at, NEARBY + outline.radius))
            {
                log!(debug, "trying again what was bumped");
                held.tried_at = Some(at);
            }
        }
    }
}
