//! How far a robot may back up whose lidar sees nothing behind it.
//!
//! Local points are kept only within the horizon, so what lies farther back has been forgotten, and no
//! ray brings it back. The robot keeps to the floor that it remembers. Beyond that it keeps to its own trail,
//! or close beside that where the obstacle layer has no mark.

use crate::board::Extent;
use crate::geometry::{Place, Point};
use crate::navigator::obstacles::{ON_IT, Obstacles, Trail};
use crate::navigator::tick::Tick;
use crate::zero::zeroed;

/// A robot that has just woken remembers nothing, but may back up this many millimetres to leave a dock.
pub(crate) const UNDOCK: i32 = 300;

/// On its trail, it may go on by this many millimetres at a time.
const STEP: i32 = 150;

/// It has had a plain view of the floor within this many millimetres of its trail.
const BESIDE: i32 = 300;

/// Half a turn on the spot, in milliradians, shows the lidar all that is now behind.
const HALF_TURN: i32 = 3_142;

/// The work of looking for the trail, and for marks.
const TRAIL_WORK: i32 = 12_000;

zeroed! {
    pub(crate) struct Rear {
        /// The millimetres that it remembers, less [`UNDOCK`].
        remembered: i32 = 0,
    }
}

impl Rear {
    /// Counts a tick's `step` in the robot's frame, and says how far the robot may back up, if the lidar
    /// `is_dark` behind.
    pub(crate) fn tick<B: Extent>(
        &mut self,
        tick: &Tick<'_>,
        step: Place,
        is_dark: bool,
        obstacles: &Obstacles<B>,
        trail: &Trail,
    ) -> i32 {
        let Tick { grid, chassis, odometry, budget, .. } = tick;
        let (outline, padding) = (&chassis.outline, chassis.padding);
        let most =
            (obstacles.horizon(chassis) - obstacles.local.squeeze - outline.radius - padding)
                .max(0);
        let turn = if step.at.x < -1 { 0 } else { step.angle.milliradians().abs() };
        let gained = if is_dark { step.at.x + most * turn / HALF_TURN } else { most };
        let remembered = (self.remembered + UNDOCK + gained).min(most).max(0);
        self.remembered = remembered - UNDOCK;
        if !is_dark {
            return i32::MAX;
        } else if remembered >= STEP || step.at.x > 1 {
            return remembered;
        }
        budget.spend(TRAIL_WORK);
        let tail = Point::new(-STEP - outline.behind, 0);
        let is_within = |distance| trail.passes(None, odometry.to_outer(tail), distance);
        let is_unmarked = |place: Place| {
            !obstacles.has_a_mark_near(grid, place.to_outer(tail), outline.half_width() + padding)
        };
        let is_known = is_within(ON_IT) || is_within(BESIDE) && tick.place.is_some_and(is_unmarked);
        if is_known { STEP } else { remembered }
    }
}
