//! The one way in which a mission reaches the navigator.

use core::task::Poll;

use crate::board::{Extent, Grid};
use crate::budget::Budget;
use crate::geometry::{Place, Point};
use crate::navigator::{Cause, Executor, Obstruction, OrderId, Reachable, Status, Target};
use crate::robot::Chassis;

/// What has become of a mission's last order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Running(Status),
    Arrived,
    Failed(Cause),
    /// Firmware has given another, or cancelled it.
    Replaced,
}

/// A navigator for one tick, and the identity of the last order that the mission gave it.
pub(super) struct Orders<'a, B: Extent> {
    navigator: &'a mut Executor<B>,
    last: &'a mut Option<OrderId>,
    grid: Grid<'a>,
    chassis: &'a Chassis,
}

impl<'a, B: Extent> Orders<'a, B> {
    pub(super) fn new(
        navigator: &'a mut Executor<B>,
        last: &'a mut Option<OrderId>,
        grid: Grid<'a>,
        chassis: &'a Chassis,
    ) -> Self {
        Self { navigator, last, grid, chassis }
    }

    /// It is `None` before the first order.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        Some(match self.navigator.driver.status {
            _ if (*self.last)? != self.navigator.id => Outcome::Replaced,
            Status::Arrived => Outcome::Arrived,
            Status::Failed(cause) => Outcome::Failed(cause),
            status => Outcome::Running(status),
        })
    }

    pub(super) fn status(&self) -> Status {
        self.navigator.driver.status
    }

    pub(super) fn go_to(&mut self, target: Target) {
        self.navigator.go_to(target);
        *self.last = Some(self.navigator.id);
    }

    /// With no `corners`, the robot comes to rest.
    pub(super) fn follow(&mut self, corners: &[Point]) {
        self.navigator.follow(corners);
        *self.last = Some(self.navigator.id);
    }

    pub(super) fn follow_on(&mut self, corner: Point) {
        self.navigator.follow_on(&[corner]);
    }

    /// The corners that the robot has yet to drive to, after the one that it has passed last.
    pub(super) fn path(&self) -> &[Point] {
        self.navigator.driver.planner.path.corners()
    }

    pub(super) fn path_mut(&mut self) -> &mut [Point] {
        self.navigator.driver.planner.path.corners_mut()
    }

    /// The point that is `distance` ahead on the path, if that leads through a gap which is too
    /// narrow on the map.
    pub(super) fn ahead_on_a_tight_path(&self, distance: i32) -> Option<Point> {
        let planner = &self.navigator.driver.planner;
        planner.path.ahead(distance).filter(|_| planner.is_tight()).map(|place| place.at)
    }

    /// Asks what a disc of this `radius` can reach `from` a point. [`flood_on`](Self::flood_on) does
    /// the work, and the navigator's idle time helps unless the flood `is_private`.
    pub(super) fn flood(
        &mut self,
        from: Point,
        radius: i32,
        obstruction: Obstruction,
        is_private: bool,
    ) {
        self.navigator.flood(from, radius.min(u16::MAX.into()) as u16, obstruction, is_private);
        *self.last = Some(self.navigator.id);
    }

    /// Floods the `grid` up to `distance` cells along rows and columns, and then says whether there
    /// is more.
    pub(super) fn flood_on(
        &mut self,
        grid: &Grid<'_>,
        distance: i32,
        budget: &Budget,
    ) -> Poll<Result<bool, Cause>> {
        self.navigator.driver.flood_on(grid, self.chassis, distance, budget)
    }

    /// Of the cells that a finished flood has reached in the word with the `first`, only the `kept` stay so.
    pub(super) fn keep_reached(&mut self, first: Point, kept: u32) {
        self.navigator.driver.planner.keep_reached(first, kept);
    }

    pub(super) fn reachable(&self) -> Reachable<'_, B> {
        self.navigator.driver.planner.reachable(self.navigator.driver.obstacles.layer())
    }

    /// The place that the navigator's last tick trusted.
    pub(super) fn place(&self) -> Option<Place> {
        self.navigator.driver.obstacles.place()
    }

    /// What the lidar has met close to the robot, each as the way to it from `point`.
    pub(super) fn echoes_from(&self, point: Point) -> impl Iterator<Item = Point> {
        self.navigator.driver.obstacles.echoes_from(point)
    }

    /// Where the robot has just touched something or felt a drop, while it backs off from that.
    pub(super) fn contact(&self) -> Option<Point> {
        let driver = &self.navigator.driver;
        driver.obstacles.new_contact().filter(|_| driver.back_off.gear != 0)
    }

    /// Has paths avoid a `cell`, until a ray crosses it.
    pub(super) fn mark(&mut self, cell: Point) {
        self.navigator.driver.obstacles.mark(cell);
    }

    /// Marks the contacts again, since rays pass over them.
    pub(super) fn mark_contacts(&mut self, budget: &Budget) {
        self.navigator.driver.obstacles.mark_unseen(&self.grid, budget);
    }

    /// Forgets what the lidar has marked, and keeps the contacts.
    pub(super) fn look_again(&mut self) {
        self.navigator.driver.obstacles.clear_layer();
    }
}
