//! The order to turn and creep until the robot has a place.

use super::driver::Driver;
use crate::board::Extent;
use crate::navigator::control::Wish;
use crate::navigator::safety::Twist;
use crate::navigator::status::{Cause, Status};
use crate::navigator::tick::Tick;

pub(super) fn wish<B: Extent>(driver: &mut Driver<B>, tick: &Tick<'_>) -> Wish {
    if tick.grid.zones.is_some() {
        return Err(Cause::KeepOutZones);
    } else if tick.chassis.lidar.is_none() {
        return Err(Cause::NoLidar);
    } else if tick.place.is_some() {
        return driver.stop(tick.chassis, Status::LookingAround);
    } else if driver.patience.has_lasted(tick.chassis) {
        return Ok((Twist::REST, Status::Failed(tick.fault.unwrap_or(Cause::Lost))));
    }
    driver.look(tick, None);
    driver.may_move(tick)?;
    let (mut controller, steering, _) = driver.control(tick);
    steering.wander(&mut controller).map(|(wish, _)| (wish, Status::LookingAround))
}
