//! The one way in which a mission reaches the navigator.

use core::task::Poll;

use crate::board::{Cols, Grid, Width};
use crate::budget::Budget;
use crate::geometry::Point;
use crate::navigator::{Cause, Navigator, Obstruction, OrderId, Reachable, Status, Target};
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
pub(super) struct Orders<'a, const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    pub(super) navigator: &'a mut Navigator<N, M>,
    pub(super) last: &'a mut Option<OrderId>,
}

impl<const N: usize, const M: usize> Orders<'_, N, M>
where
    Cols<M>: Width,
{
    /// It is `None` before the first order.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        Some(match self.navigator.status() {
            _ if (*self.last)? != self.navigator.order_id() => Outcome::Replaced,
            Status::Arrived => Outcome::Arrived,
            Status::Failed(cause) => Outcome::Failed(cause),
            status => Outcome::Running(status),
        })
    }

    fn give(&mut self, order: impl FnOnce(&mut Navigator<N, M>)) {
        order(self.navigator);
        *self.last = Some(self.navigator.order_id());
    }

    pub(super) fn go_to(&mut self, target: Target) {
        self.give(|navigator| navigator.go_to(target));
    }

    /// With no `corners`, the robot comes to rest.
    pub(super) fn follow(&mut self, corners: &[Point]) {
        self.give(|navigator| _ = navigator.follow(corners));
    }

    /// Asks what the robot can reach `from` a point. [`flood_on`](Self::flood_on) does the work.
    pub(super) fn flood(&mut self, from: Point, obstruction: Obstruction) {
        self.give(|navigator| navigator.flood(from, obstruction));
    }

    /// Floods up to `distance` cells along rows and columns, and then says whether there is more.
    pub(super) fn flood_on(
        &mut self,
        grid: &Grid<'_>,
        chassis: &Chassis,
        distance: i32,
        budget: &Budget,
    ) -> Poll<Result<bool, Cause>> {
        self.navigator.flood_on(grid, chassis, distance, budget)
    }

    pub(super) fn reachable(&self) -> Reachable<'_, N, M> {
        self.navigator.reachable()
    }
}
