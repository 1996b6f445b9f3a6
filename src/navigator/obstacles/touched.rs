//! Takes in what the bumpers and the cliff sensors report, and keeps it on the obstacle layer.

use super::contacts::{self, Contact};
use super::layer::Lookout;
use super::sensed::Obstacles;
use crate::board::{Extent, Grid, Plane};
use crate::budget::Budget;
use crate::geometry::{Fix, Place, Point};
use crate::log::log;
use crate::navigator::status::Sensor;
use crate::navigator::tick::Tick;
use crate::robot::Chassis;

/// The work of marking a contact.
const CONTACT_WORK: i32 = 1_200;

impl<B: Extent> Obstacles<B> {
    /// Takes in what a `sensor` has found at `point` in the robot's frame, and says whether that is
    /// news. The robot may be `looking` around.
    pub(crate) fn touch(
        &mut self,
        chassis: &Chassis,
        odometry: Place,
        (point, sensor): (Point, Sensor),
        is_looking: bool,
    ) -> bool {
        let (point, away) = chassis.outline.pushed_out(point);
        if !self.contacts.press(point) {
            return false;
        }
        let odometry = Place::new(odometry.to_outer(point), odometry.angle + away);
        let fix = Fix { place: self.anchor.at(odometry), odometry };
        log!(debug, "{} has found something at {}", sensor, fix.place.at);
        self.contacts.add(Contact::new(fix, sensor, is_looking));
        true
    }

    /// Whether a drop has been felt within `distance` of `point` on the map.
    pub(crate) fn has_a_drop_near(&self, point: Point, distance: i32) -> bool {
        let mut drops = self.contacts.all().iter().filter(|it| it.sensor == Sensor::Cliff);
        drops.any(|drop| drop.fix.place.at.minus(point).is_within(distance))
    }

    /// The drops that did not come of lifting the robot. Each faces away from where the robot was.
    pub(crate) fn drops(&self) -> impl Iterator<Item = Place> {
        let is_a_drop = |it: &&Contact| it.sensor == Sensor::Cliff && !it.is_new();
        self.contacts.all().iter().filter(is_a_drop).map(|it| it.fix.place)
    }

    /// Where on the map the robot has just touched something.
    pub(crate) fn new_contact(&self) -> Option<Point> {
        self.contacts.all().last().filter(|it| it.is_new()).map(|it| it.fix.place.at)
    }

    /// Has the next report of each bumper and cliff sensor count again.
    pub(crate) fn release(&mut self) {
        self.contacts.release();
    }

    /// Forgets what was bumped within `distance` of `point` on the map, and says whether anything was.
    pub(crate) fn forget_bumps(&mut self, tick: &Tick<'_>, point: Point, distance: i32) -> bool {
        let is_it = |contact: &Contact| {
            contact.sensor == Sensor::Bumper
                && contact.fix.place.at.minus(point).is_within(distance)
        };
        let before = self.contacts.all().len();
        while let Some(contact) = self.contacts.take(is_it) {
            mark(&mut self.layer.plane, &tick.grid, &contact, false, &tick.budget);
        }
        self.contacts.all().len() < before
    }

    /// Marks what the lidar cannot see again, since a ray may have cleared it.
    pub(crate) fn mark_unseen(&mut self, grid: &Grid<'_>, budget: &Budget) {
        self.bends.mark(&mut self.layer.plane, true);
        // Until the robot has a place, a new contact may have a wrong one.
        for contact in self.contacts.all().iter().filter(|it| self.is_located || !it.is_new()) {
            mark(&mut self.layer.plane, grid, contact, true, budget);
        }
    }

    /// Notes that the robot has been moved to `fix`. Cliff sensors report as it is lifted, so new contacts
    /// are dropped. The robot still backs off from them, so one that is real will be felt again.
    pub(super) fn move_contacts(&mut self, tick: &Tick<'_>, fix: &Fix) {
        while let Some(phantom) = self.contacts.take_phantom() {
            mark(&mut self.layer.plane, &tick.grid, &phantom, false, &tick.budget);
        }
        self.contacts.move_to(fix);
    }
}

/// Sets or clears the marks of a `contact` on the `layer`.
fn mark<B: Extent>(
    layer: &mut Plane<B>,
    grid: &Grid<'_>,
    contact: &Contact,
    is_set: bool,
    budget: &Budget,
) {
    budget.spend(CONTACT_WORK);
    let lookout = Lookout::new(grid, contact.fix.place.at, &mut (0, 0));
    for offset in contacts::points(Place { at: Point::ORIGIN, ..contact.fix.place }) {
        layer.set(lookout.cell(offset), is_set);
    }
}
