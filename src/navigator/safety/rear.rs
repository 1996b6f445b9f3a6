//! How far a robot may back up whose lidar sees nothing behind it.
//!
//! Local points are kept only within the horizon, so what lies farther back has been forgotten, and no
//! ray brings it back. The robot keeps to the floor that it remembers, or to its own trail.

use crate::geometry::{Place, Point};
use crate::navigator::obstacles::{Trail, horizon};
use crate::navigator::tick::Tick;
use crate::zero::zeroed;

/// A robot that has just woken remembers nothing, but may back up this many millimetres to leave a dock.
const UNDOCK: i32 = 300;

/// On its trail, it may go on by this many millimetres at a time.
const STEP: i32 = 150;

/// Half a turn on the spot, in milliradians, shows the lidar all that is now behind.
const HALF_TURN: i32 = 3_142;

/// The work of looking for the trail.
const TRAIL_WORK: i32 = 3_000;

zeroed! {
    pub(crate) struct Rear {
        /// The millimetres that it remembers, less [`UNDOCK`].
        remembered: i32 = 0,
    }
}

impl Rear {
    /// Counts a tick's `step` in the robot's frame, with the horizon drawn in by `squeeze`. It says how
    /// far the robot may back up, if the lidar `is_dark` behind.
    pub(crate) fn tick(
        &mut self,
        tick: &Tick<'_>,
        step: Place,
        squeeze: i32,
        is_dark: bool,
        trail: &Trail,
    ) -> i32 {
        let Tick { chassis, odometry, budget, .. } = tick;
        let most = (horizon(chassis) - squeeze - chassis.outline.radius - chassis.padding).max(0);
        let turn = if step.at.x < -1 { 0 } else { step.angle.milliradians().abs() };
        let gained = if is_dark { step.at.x + most * turn / HALF_TURN } else { most };
        let remembered = (self.remembered + UNDOCK + gained).min(most).max(0);
        self.remembered = remembered - UNDOCK;
        if !is_dark {
            return i32::MAX;
        } else if remembered >= STEP {
            return remembered;
        }
        budget.spend(TRAIL_WORK);
        let is_on_trail = |behind: i32| trail.passes(odometry.to_outer(Point::new(-behind, 0)));
        if is_on_trail(STEP) && is_on_trail(STEP + chassis.outline.behind) {
            STEP
        } else {
            remembered
        }
    }
}
