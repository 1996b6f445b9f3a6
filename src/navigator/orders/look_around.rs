//! The order to turn and creep until the robot has a place.

use super::driver::Driver;
use crate::bit_set::bits_from;
use crate::board::Extent;
use crate::navigator::control::Wish;
use crate::navigator::obstacles::Exempt;
use crate::navigator::safety::Twist;
use crate::navigator::status::{Cause, Status};
use crate::navigator::tick::Tick;

/// The work of reading a word of the zones. Until it has read them all, the robot stands and has time for
/// the first share. It then reads on with the second, since firmware may add a zone.
const WORD_WORK: i32 = 150;
const STANDING: i32 = 120_000;
const MOVING: i32 = 5_000;

#[derive(Clone, Copy)]
pub(crate) struct LookAround {
    /// The row of the zones that is read next, and whether all have been found empty once.
    row: u16,
    has_read_all: bool,
}

impl LookAround {
    pub(crate) const NEW: Self = Self { row: 0, has_read_all: false };

    /// Reads some more of the board of zones, which must be empty.
    fn read_zones(&mut self, tick: &Tick<'_>) -> Result<(), Cause> {
        let Some(zones) = tick.grid.zones else {
            self.has_read_all = true;
            return Ok(());
        };
        let until = tick.budget.spent() + if self.has_read_all { MOVING } else { STANDING };
        while tick.budget.spent() < until {
            for col in (0..i32::from(zones.cols)).step_by(32) {
                tick.budget.spend(WORD_WORK);
                if zones.word(self.row.into(), col) | bits_from(i32::from(zones.cols) - col)
                    != u32::MAX
                {
                    return Err(Cause::KeepOutZones);
                }
            }
            self.row += 1;
            if self.row >= zones.rows {
                (self.row, self.has_read_all) = (0, true);
                break;
            }
        }
        Ok(())
    }

    /// Whether the map is known to have no zones.
    pub(super) fn may_move(self) -> bool {
        self.has_read_all
    }

    pub(super) fn wish<B: Extent>(&mut self, driver: &mut Driver<B>, tick: &Tick<'_>) -> Wish {
        let has_read_all = self.has_read_all || tick.grid.zones.is_none();
        self.read_zones(tick)?;
        if !has_read_all {
            return Ok((Twist::REST, Status::Planning));
        } else if tick.chassis.lidar.is_none() {
            return Err(Cause::NoLidar);
        } else if tick.place.is_some() {
            return driver.stop(tick.chassis, Status::LookingAround);
        } else if driver.patience.has_lasted(tick.chassis) {
            return Ok((Twist::REST, Status::Failed(tick.fault.unwrap_or(Cause::Lost))));
        }
        driver.look(tick, Exempt::Nothing);
        driver.may_move(tick)?;
        let (mut controller, steering, _) = driver.control(tick);
        steering.wander(&mut controller).map(|(wish, _)| (wish, Status::LookingAround))
    }
}
