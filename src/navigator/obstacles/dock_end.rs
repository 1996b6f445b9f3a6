//! What a docking robot may come up against: whatever lies just beyond its leading end.

use crate::geometry::{Place, Point, Rotation};
use crate::navigator::tick::Tick;

/// The work of asking whether a point is by the end, and of the closer look at one that is.
const POINT_WORK: i32 = 85;
const CLOSE_WORK: i32 = 480;

pub(crate) struct DockEnd {
    /// Where the robot will stand, in the frame that it has now.
    docked: Point,
    /// The turn from that frame to the docked robot's.
    inward: Rotation,
    /// 1 if the nose leads, and -1 if the tail does.
    gear: i32,
}

impl DockEnd {
    pub(crate) fn new(docked: Place, gear: i32) -> Self {
        Self { docked: docked.at, inward: docked.angle.rotation().inverse(), gear }
    }

    /// Whether a `point` that the lidar has seen is the dock. It must be close to the end of the
    /// docked outline that leads, and no more than the padding short of that end. So a foot in the
    /// dock or on the straight is not the dock.
    pub(super) fn is_dock(&self, tick: &Tick<'_>, point: Point) -> bool {
        let Some(point) = self.by_the_end(tick, point) else { return false };
        let (outline, padding) = (&tick.chassis.outline, tick.chassis.padding);
        let (gap, pushed) = (outline.gap(point), Point::new(self.gear * padding, 0));
        gap <= reach(tick) && (gap >= 0 || outline.gap(point.plus(pushed)) >= 0)
    }

    /// The same for a point of a wall on the map, where rounding may have put a cell inside.
    pub(super) fn is_docks_wall(&self, tick: &Tick<'_>, point: Point) -> bool {
        let gaps = -tick.grid.cell_size() * 3 / 2..=reach(tick);
        self.by_the_end(tick, point).is_some_and(|at| gaps.contains(&tick.chassis.outline.gap(at)))
    }

    /// `point` as the docked robot sees it, if it is beyond the axle and close to the outline's box.
    fn by_the_end(&self, tick: &Tick<'_>, point: Point) -> Option<Point> {
        let point = self.inward.turn(point.minus(self.docked));
        let beyond = tick.chassis.outline.beyond_box(point);
        let is_close = self.gear * point.x >= 0 && beyond.x.max(beyond.y) <= reach(tick);
        tick.budget.spend(if is_close { CLOSE_WORK } else { POINT_WORK });
        is_close.then_some(point)
    }
}

/// How far beyond the docked outline a dock may lie.
fn reach(tick: &Tick<'_>) -> i32 {
    tick.chassis.padding + tick.grid.cell_size()
}
