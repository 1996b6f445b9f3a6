//! The order to turn and creep until the robot has a place.

use super::driver::Driver;
use crate::board::{Cols, Width};
use crate::navigator::control::{Controller, Wish};
use crate::navigator::safety::Twist;
use crate::navigator::status::{Cause, Status};
use crate::navigator::tick::Tick;

pub(super) fn wish<const N: usize, const M: usize>(
    driver: &mut Driver<N, M>,
    tick: &Tick<'_>,
) -> Wish
where
    Cols<M>: Width,
{
    if tick.grid.zones.is_some() {
        return Err(Cause::KeepOutZones);
    } else if tick.chassis.lidar.is_none() {
        return Err(Cause::NoLidar);
    } else if tick.place.is_some() {
        return driver.stop(tick.chassis, Status::LookingAround);
    } else if driver.patience.has_lasted(tick.chassis) {
        return Ok((Twist::REST, Status::Failed(driver.fault().unwrap_or(Cause::Lost))));
    }
    driver.look(tick, None);
    driver.may_move(tick.chassis)?;
    let controller = &mut Controller::new(tick, &driver.wheels, &mut driver.around);
    driver.steering.wander(controller).map(|(wish, _)| (wish, Status::LookingAround))
}
