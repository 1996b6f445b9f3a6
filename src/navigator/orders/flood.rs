//! The order to find all the floor that the robot can reach, while it stands. A mission has no
//! search of its own, so it asks for the planner's. The order lasts until another replaces it.

use core::task::Poll;

use super::driver::Driver;
use crate::board::{Extent, Grid};
use crate::budget::Budget;
use crate::navigator::planner::check_cells;
use crate::navigator::status::Cause;
use crate::robot::Chassis;

/// The work of a search's last step, past its budget.
const OVERRUN: i32 = 10_000;

impl<B: Extent> Driver<B> {
    /// Works on the flood until it has gone `distance` cells along rows and columns, and then says
    /// whether there is more to reach.
    pub(crate) fn flood_on(
        &mut self,
        grid: &Grid<'_>,
        chassis: &Chassis,
        distance: i32,
        budget: &Budget,
    ) -> Poll<Result<bool, Cause>> {
        check_cells(grid, chassis)?;
        self.planner.flood_to(distance);
        budget.spend(OVERRUN);
        self.search(grid, chassis, budget);
        if self.planner.is_searching() {
            return Poll::Pending;
        }
        self.planner.outcome().map_err(|_| Cause::NoRoute)?;
        Poll::Ready(Ok(self.planner.can_flood_on()))
    }
}
