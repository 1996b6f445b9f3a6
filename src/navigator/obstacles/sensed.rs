//! All that the sensors have found, and how the lidar's rays add to that.

use core::num::NonZeroI16;

use super::bends::TightBends;
use super::contacts::{self, Contacts};
use super::dust::DustFilter;
use super::horizon::{horizon, least_horizon};
use super::layer::{Lookout, ObstacleLayer};
use super::local::{Echo, LocalPoints, Viewpoint};
use super::rim::{self, Rim};
use crate::board::{Disc, Extent, Grid, Plane};
use crate::budget::Budget;
use crate::geometry::{Angle, Fix, Place, Point};
use crate::navigator::tick::{PACKET, PER_RAY, Tick};
use crate::robot::{Chassis, Lidar, Ray};
use crate::zero::zeroed;

/// The work of a pass over the local points that turns each of them.
pub(super) const PASS_WORK: i32 = 15_000;

/// How the robot has got to its place since it last had one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moved {
    OnItsWheels,
    ByHand,
}

zeroed! {
    pub(crate) struct Obstacles<B: Extent> {
        pub(crate) local: LocalPoints = LocalPoints::ZERO,
        pub(super) contacts: Contacts = Contacts::ZERO,
        pub(crate) bends: TightBends = TightBends::ZERO,
        dust: DustFilter = DustFilter::ZERO,
        rim: Rim = Rim::ZERO,
        /// The shortest range that the lidar has given of anything but the robot, or 0 before any.
        pub(super) nearest: u16 = 0,
        /// The last place that was known. Before any, the map's frame is taken to be the odometry's.
        pub(super) anchor: Fix = Fix::ZERO,
        /// Whether the last tick had a place. Without one, rays leave the layer alone.
        pub(super) is_located: bool = false,
        /// What the last packet of rays left of its budget.
        saved_up: i32 = 0,
        /// The chassis's horizon as of the last tick, which spares each packet two divisions.
        horizon: Option<NonZeroI16> = None,
        /// What spares each packet's [`Lookout`] another.
        last_lookout: (i32, i32) = (0, 0),
        pub(super) layer: ObstacleLayer<B> = ObstacleLayer::ZERO,
    }
}

impl<B: Extent> Obstacles<B> {
    pub(crate) fn layer(&self) -> &Plane<B> {
        &self.layer.plane
    }

    /// Marks a `cell` until a ray crosses it.
    pub(crate) fn mark(&mut self, cell: Point) {
        self.layer.plane.set(cell, true);
    }

    /// The place that the last tick trusted.
    pub(crate) fn place(&self) -> Option<Place> {
        self.is_located.then_some(self.anchor.place)
    }

    /// The local points, each as the way to it on the map from `point`.
    pub(crate) fn echoes_from(&self, point: Point) -> impl Iterator<Item = Point> {
        let Fix { place, odometry } = self.anchor;
        let to_map = (place.angle - odometry.angle).rotation();
        self.local.around(odometry.to_outer(place.to_inner(point))).map(move |it| to_map.turn(it))
    }

    /// Whether the sensors have found anything in `cell`.
    pub(crate) fn is_in(&self, grid: &Grid<'_>, cell: Point) -> bool {
        let mut touched = self.contacts.all().iter().flat_map(|it| contacts::points(it.fix.place));
        self.layer.plane.get(cell) || touched.any(|point| grid.cell_at(point) == cell)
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
        let to_map = self.anchor.place.angle - self.anchor.odometry.angle;
        let way = to_map.rotation().turn(view.lidar.minus(self.anchor.odometry.at));
        let lookout = Lookout::new(grid, self.anchor.place.at.plus(way), &mut self.last_lookout);
        let own_reach = chassis.outline.radius + view.offset + rim::NOISE;
        for packet in rays.chunks(PACKET) {
            let earned = self.saved_up + PER_RAY * packet.len() as i32;
            let budget = &Budget::new(earned.min(PER_RAY * PACKET as i32));
            self.dust.begin_packet();
            for &ray in packet {
                let (direction, range) = (lidar.direction(ray.bearing), i32::from(ray.range));
                let is_echo = if range > own_reach {
                    ray.range <= lidar.range
                } else {
                    ray.range > 0
                        && self.is_near_echo(chassis, lidar.mount.at, direction, ray.range)
                };
                noted(direction, is_echo);
                let range = if is_echo { range } else { 0 };
                let next = Echo { direction: odometry.angle + direction, range };
                let Some(echo) = self.dust.pass(&view, next, budget) else {
                    self.local.end_fan(&view, budget);
                    continue;
                };
                self.local.add(&view, echo, budget);
                if self.is_located {
                    let echo = Echo { direction: echo.direction + to_map, ..echo };
                    self.layer.add(&lookout, echo, chassis.padding, budget);
                }
            }
            self.saved_up = budget.left();
        }
    }

    /// Whether a ray from the `lidar`, which is short enough to have ended on the robot, has met
    /// something else.
    #[inline(always)]
    fn is_near_echo(
        &mut self,
        chassis: &Chassis,
        lidar: Point,
        direction: Angle,
        range: u16,
    ) -> bool {
        let hit = lidar.plus(direction.rotation().along(range.into()));
        let is_echo = !self.rim.is_own(&chassis.outline, direction, hit);
        if is_echo && (self.nearest == 0 || range < self.nearest) {
            self.nearest = range;
        }
        is_echo
    }

    /// Whether a disc on the map touches a mark.
    pub(crate) fn has_a_mark_near(&self, grid: &Grid<'_>, point: Point, radius: i32) -> bool {
        let disc = Disc::new(grid.scale, radius).at(grid.scale, point).touching();
        disc.words().any(|(first, word)| word & self.layer.plane.word_from(first) != 0)
    }

    /// Forgets what the lidar has marked, and keeps the tight bends.
    pub(crate) fn clear_marks(&mut self) {
        self.layer.clear();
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
        self.clear_layer();
    }

    /// Notes where the robot is after `elapsed` milliseconds.
    pub(crate) fn tick(&mut self, tick: &Tick<'_>, elapsed: i32) -> Moved {
        let mut moved = Moved::OnItsWheels;
        if let Some(place) = tick.place {
            let fix = Fix { place, odometry: tick.odometry };
            if !self.is_located && self.anchor.leaps_to(&fix) {
                self.move_contacts(tick, &fix);
                moved = Moved::ByHand;
            }
            self.anchor = fix;
            self.contacts.tick(elapsed);
        }
        self.is_located = tick.place.is_some();
        if let Some(lidar) = &tick.chassis.lidar
            && core::mem::take(&mut self.rim.has_new_post)
        {
            let (outline, inward) =
                (&tick.chassis.outline, tick.odometry.angle.rotation().inverse());
            tick.budget.spend(PASS_WORK);
            self.local.drop_all(tick.odometry.at, |point| {
                point.is_within(outline.radius + rim::NOISE)
                    && self.rim.holds(outline, lidar.mount.at, inward.turn(point))
            });
        }
        self.dust.tick(elapsed);
        self.layer.thin.tick(elapsed);
        let horizon = horizon(tick.chassis);
        self.horizon = NonZeroI16::new(horizon as i16);
        self.local.tick(tick.odometry.at, horizon, least_horizon(tick.chassis), elapsed);
        moved
    }

    /// Where the robot is on the map, or was last known to be.
    pub(crate) fn place_at(&self, odometry: Place) -> Place {
        self.anchor.at(odometry)
    }

    pub(crate) fn horizon(&self, chassis: &Chassis) -> i32 {
        self.horizon.map_or_else(|| horizon(chassis), |horizon| horizon.get().into())
    }

    fn viewpoint(&self, chassis: &Chassis, odometry: Place, lidar: Point) -> Viewpoint {
        let horizon = self.horizon(chassis);
        let offset = lidar.x.abs() + lidar.y.abs();
        Viewpoint { lidar: odometry.to_outer(lidar), axle: odometry.at, offset, horizon }
    }
}
