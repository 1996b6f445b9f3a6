//! Takes in what the sensors report.

use core::num::NonZeroI16;

use super::bends::TightBends;
use super::contacts::{self, Contacts};
use super::horizon::{horizon, least_horizon};
use super::layer::{Lookout, ObstacleLayer};
use super::local::{Echo, LocalPoints, Viewpoint};
use crate::board::{Extent, Grid, Plane};
use crate::budget::Budget;
use crate::geometry::{Angle, Place, Point};
use crate::navigator::tick::{PACKET, PER_RAY, Tick};
use crate::robot::{Chassis, Lidar, Ray};
use crate::zero::zeroed;

/// The work of marking a contact.
const CONTACT_WORK: i32 = 1_200;

zeroed! {
    pub(crate) struct Obstacles<B: Extent> {
        pub(crate) local: LocalPoints = LocalPoints::ZERO,
        pub(super) contacts: Contacts = Contacts::ZERO,
        pub(crate) bends: TightBends = TightBends::ZERO,
        /// The last place that was known, and the odometry there.
        anchor: Option<(Place, Place)> = None,
        /// Whether the last tick had a place. Without one, rays leave the layer alone.
        is_located: bool = false,
        /// What the last packet of rays left of its budget.
        saved_up: i32 = 0,
        /// The chassis's horizon as of the last tick, which spares each packet two divisions.
        horizon: Option<NonZeroI16> = None,
        layer: ObstacleLayer<B> = ObstacleLayer::ZERO,
    }
}

impl<B: Extent> Obstacles<B> {
    pub(crate) fn layer(&self) -> &Plane<B> {
        &self.layer.plane
    }

    /// Whether the sensors have found anything in `cell`.
    pub(crate) fn is_in(&self, grid: &Grid<'_>, cell: Point) -> bool {
        let centre = grid.centre(cell);
        let mut touched = self.contacts.near(Place::new(centre, Angle::ZERO), grid.cell_size());
        self.layer.plane.get(cell) || touched.any(|point| grid.cell_at(centre.plus(point)) == cell)
    }

    /// Takes in `rays`, and has each one `noted` by its direction from the nose, and whether it met
    /// something.
    pub(crate) fn see(
        &mut self,
        grid: &Grid<'_>,
        chassis: &Chassis,
        lidar: &Lidar,
        odometry: Place,
        rays: &[Ray],
        mut noted: impl FnMut(Angle, bool),
    ) {
        let view = self.viewpoint(chassis, odometry, lidar.mount.at);
        let place = self.place_at(odometry).unwrap_or(odometry);
        let lookout = Lookout::new(grid, place.to_outer(lidar.mount.at));
        let own_reach = chassis.outline.radius + view.offset;
        for packet in rays.chunks(PACKET) {
            let earned = self.saved_up + PER_RAY * packet.len() as i32;
            let budget = &Budget::new(earned.min(PER_RAY * PACKET as i32));
            for &ray in packet {
                let (direction, range) = (lidar.direction(ray.bearing), i32::from(ray.range));
                let is_echo = if range > own_reach {
                    ray.range <= lidar.range
                } else {
                    lidar.hit(ray).is_some_and(|hit| !chassis.outline.contains(hit))
                };
                noted(direction, is_echo);
                if !is_echo {
                    self.local.end_fan(&view, budget);
                    continue;
                }
                self.local.add(
                    &view,
                    Echo { direction: odometry.angle + direction, range },
                    budget,
                );
                if self.is_located {
                    let echo = Echo { direction: place.angle + direction, range };
                    self.layer.add(&lookout, echo, chassis.padding, budget);
                }
            }
            self.saved_up = budget.left();
        }
    }

    /// Takes in a contact at `point` in the robot's frame.
    pub(crate) fn feel(&mut self, chassis: &Chassis, odometry: Place, point: Point) {
        let (point, away) = chassis.outline.pushed_out(point);
        let contact = |robot: Place| Place::new(robot.to_outer(point), robot.angle + away);
        let view = self.viewpoint(chassis, odometry, Point::ORIGIN);
        contacts::points(contact(odometry)).for_each(|point| self.local.feel(&view, point));
        if let Some(place) = self.place_at(odometry) {
            self.contacts.add(contact(place));
        }
    }

    /// Forgets what the lidar has marked, so that ways that were shut are tried again.
    pub(crate) fn clear_layer(&mut self) {
        self.layer.clear();
        self.bends = TightBends::ZERO;
    }

    /// Gives the tight bends another chance. What the sensors find in them is soon marked again.
    pub(crate) fn forget_bends(&mut self) {
        self.bends.mark(&mut self.layer.plane, false);
        self.bends = TightBends::ZERO;
    }

    pub(crate) fn forget(&mut self) {
        self.contacts = Contacts::ZERO;
        self.local.forget_felt();
        self.clear_layer();
    }

    /// Marks what the lidar cannot see again, since a ray may have cleared it.
    pub(crate) fn mark_unseen(&mut self, grid: &Grid<'_>, budget: &Budget) {
        self.bends.mark(&mut self.layer.plane, true);
        for contact in self.contacts.all() {
            budget.spend(CONTACT_WORK);
            let lookout = Lookout::new(grid, contact.at);
            for offset in contacts::points(Place { at: Point::ORIGIN, ..contact }) {
                self.layer.plane.set(lookout.cell(offset), true);
            }
        }
    }

    /// Notes where the robot is after `elapsed` milliseconds.
    pub(crate) fn tick(&mut self, tick: &Tick<'_>, elapsed: i32) {
        self.is_located = tick.place.is_some();
        self.anchor = tick.place.map(|place| (place, tick.odometry)).or(self.anchor);
        self.layer.thin.tick(elapsed);
        let horizon = horizon(tick.chassis);
        self.horizon = NonZeroI16::new(horizon as i16);
        self.local.tick(tick.odometry.at, horizon, least_horizon(tick.chassis), elapsed);
    }

    fn place_at(&self, odometry: Place) -> Option<Place> {
        self.anchor.map(|(place, then)| place.carried(then, odometry))
    }

    fn viewpoint(&self, chassis: &Chassis, odometry: Place, lidar: Point) -> Viewpoint {
        let horizon = self.horizon.map_or_else(|| horizon(chassis), |horizon| horizon.get().into());
        let offset = lidar.x.abs() + lidar.y.abs();
        Viewpoint { lidar: odometry.to_outer(lidar), axle: odometry.at, offset, horizon }
    }
}
