//! The order to find all the floor that the robot can reach, while it stands. A mission has no
//! search of its own, so it asks for the planner's.

use core::task::Poll;

use super::driver::Driver;
use crate::board::{Cols, Grid, Width};
use crate::budget::Budget;
use crate::navigator::planner::check_cells;
use crate::navigator::status::Cause;
use crate::robot::Chassis;

/// The work of a search's last step, past its budget.
const OVERRUN: i32 = 10_000;

pub(crate) fn advance<const N: usize, const M: usize>(
    driver: &mut Driver<N, M>,
    grid: &Grid<'_>,
    chassis: &Chassis,
    distance: i32,
    budget: &Budget,
) -> Poll<Result<bool, Cause>>
where
    Cols<M>: Width,
{
    check_cells(grid, chassis)?;
    driver.planner.flood_to(distance);
    budget.spend(OVERRUN);
    driver.search(grid, chassis, budget);
    if driver.planner.is_searching() {
        return Poll::Pending;
    }
    driver.planner.outcome().map_err(|_| Cause::NoRoute)?;
    Poll::Ready(Ok(driver.planner.can_flood_on()))
}
