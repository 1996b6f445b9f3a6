//! What a blocked robot asks: which thing is in its way, and whether that is still there.

use super::rim;
use super::sensed::{Obstacles, PASS_WORK};
use crate::board::Extent;
use crate::geometry::{Place, Point};
use crate::navigator::status::{Blockage, Sensor};
use crate::navigator::tick::Tick;

/// What is within this many millimetres of a point of the route may be what blocks it there.
const IN_THE_WAY: i32 = 500;

impl<B: Extent> Obstacles<B> {
    /// Drops the points ahead that have given no echo since the last call, and says whether there were
    /// any. Those that may be too close for the lidar stay.
    pub(crate) fn drop_silent(&mut self, tick: &Tick<'_>) -> bool {
        let Some(lidar) = &tick.chassis.lidar else { return false };
        let inward = tick.odometry.angle.rotation().inverse();
        let own_reach = tick.chassis.outline.radius + rim::NOISE;
        let nearest = if self.nearest == 0 { own_reach } else { self.nearest.into() };
        tick.budget.spend(2 * PASS_WORK);
        self.local.drop_silent(tick.odometry.to_outer(lidar.mount.at), |point| {
            let Point { x, y } = inward.turn(point);
            x >= y.abs() && !point.is_within(nearest - 2)
        })
    }

    /// What the sensors have found nearest to a `point` of the route, for a robot at `place`.
    pub(crate) fn blockage(&self, tick: &Tick<'_>, place: Place, point: Point) -> Blockage {
        tick.budget.spend(PASS_WORK / 2);
        let there = tick.odometry.carried(place, Place::new(point, place.angle));
        let turn = Place::new(point, place.angle - tick.odometry.angle);
        let seen = self.local.around(there.at).min_by_key(|offset| offset.square());
        let seen = seen.map(|offset| Blockage { at: turn.to_outer(offset), sensor: Sensor::Lidar });
        let felt = self.contacts.all().iter();
        let felt = felt.map(|it| Blockage { at: it.fix.place.at, sensor: it.sensor });
        let is_near = |it: &Blockage| it.at.minus(point).is_within(IN_THE_WAY);
        let felt = felt.filter(is_near).min_by_key(|it| it.at.minus(point).square());
        felt.or(seen.filter(is_near)).unwrap_or(Blockage { at: point, sensor: Sensor::Map })
    }
}
