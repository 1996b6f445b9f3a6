//! The one way in which a mission reaches the navigator.

use core::task::Poll;

use crate::board::{Extent, Grid};
use crate::budget::Budget;
use crate::geometry::Point;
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
    pub(super) grid: Grid<'a>,
    pub(super) chassis: &'a Chassis,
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

    /// Asks what the robot can reach `from` a point. [`flood_on`](Self::flood_on) does the work.
    pub(super) fn flood(&mut self, from: Point, obstruction: Obstruction) {
        self.navigator.flood(from, obstruction);
        *self.last = Some(self.navigator.id);
    }

    /// Floods up to `distance` cells along rows and columns, and then says whether there is more.
    pub(super) fn flood_on(&mut self, distance: i32, budget: &Budget) -> Poll<Result<bool, Cause>> {
        self.navigator.driver.flood_on(&self.grid, self.chassis, distance, budget)
    }

    pub(super) fn reachable(&self) -> Reachable<'_, B> {
        self.navigator.driver.planner.reachable(self.navigator.driver.obstacles.layer())
    }

    /// Forgets what the lidar has marked, and keeps the contacts.
    pub(super) fn look_again(&mut self) {
        self.navigator.driver.obstacles.clear_layer();
    }
}
