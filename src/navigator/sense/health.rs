//! Whether the lidar can be trusted.

use crate::geometry::{Angle, Place, Point};
use crate::navigator::Cause;
use crate::navigator::grid::{Grid, line};
use crate::robot::Lidar;

/// A lidar has failed when it has been silent or blind for this many milliseconds. That is nearly
/// two turns of the slowest that is common.
const OUTAGE: i32 = 300;
/// A covered lidar may give a stray range, so only so many in a row count as sight.
const ECHOES_IN_A_ROW: u8 = 3;
/// The directions of its rays are noted in this many sectors.
const SECTORS: i32 = 16;
/// The most cells that are searched for a wall in each sector.
const REACH: usize = 128;

#[derive(Clone)]
pub(super) struct Health {
    /// The sectors that have had a ray since the lidar last failed, and the last ray's.
    sectors: u16,
    sector: u8,
    /// How often a ray has come into a sector that had had one already.
    returns: u8,
    echoes: u8,
    /// The milliseconds since the last ray, and since it last had sight of something.
    silent_for: i32,
    blind_for: i32,
}

impl Health {
    pub(super) const ZERO: Self =
        Self { sectors: 0, sector: 0, returns: 0, echoes: 0, silent_for: 0, blind_for: 0 };

    /// Notes a ray that went in `direction` from the nose.
    pub(super) fn note(&mut self, direction: Angle, is_echo: bool) {
        let sector = (direction.steps() as u16 / (0x1_0000 / SECTORS) as u16) as u8;
        if sector != self.sector {
            let is_return = self.sectors & 1 << sector != 0;
            self.returns = self.returns.saturating_add(is_return.into());
            // A lidar that is stuck on one bearing is as good as silent.
            (self.sector, self.silent_for) = (sector, 0);
            self.sectors |= 1 << sector;
        }
        self.echoes = if is_echo { self.echoes.saturating_add(1) } else { 0 };
        if self.echoes >= ECHOES_IN_A_ROW {
            self.blind_for = 0;
        }
    }

    /// Makes it wait for a whole turn of new rays.
    pub(super) fn distrust(&mut self) {
        (self.sectors, self.returns) = (0, 0);
    }

    /// Lets `elapsed` milliseconds pass, and says what is wrong, if anything is.
    pub(super) fn check(
        &mut self,
        grid: &Grid<'_>,
        lidar: &Lidar,
        place: Option<Place>,
        elapsed: i32,
    ) -> Result<(), Cause> {
        let (is_silent, sees_nothing) = (self.silent_for >= OUTAGE, self.blind_for >= OUTAGE);
        self.silent_for = self.silent_for.saturating_add(elapsed);
        self.blind_for = self.blind_for.saturating_add(elapsed);
        if is_silent {
            self.distrust();
        }
        if self.returns < 2 {
            return Err(Cause::LidarSilent);
        }
        if sees_nothing && place.is_none_or(|place| self.should_see_a_wall(grid, lidar, place)) {
            return Err(Cause::LidarBlind);
        }
        Ok(())
    }

    /// Whether the middle of a sector that has had rays meets a wall, well within range.
    fn should_see_a_wall(&self, grid: &Grid<'_>, lidar: &Lidar, place: Place) -> bool {
        let from = place.to_outer(lidar.mount.at);
        let far = Point::new(i32::from(lidar.range) * 3 / 4, 0);
        (0..SECTORS).filter(|sector| self.sectors & 1 << sector != 0).any(|sector| {
            let direction = place.angle + Angle::from_fraction(2 * sector + 1, 2 * SECTORS as u16);
            line(grid.cell_at(from), grid.cell_at(Place::new(from, direction).to_outer(far)))
                .take(REACH)
                .any(|cell| grid.contains(cell) && grid.is_wall(cell))
        })
    }
}
