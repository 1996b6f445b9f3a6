//! Whether the lidar can be trusted.

use crate::board::{Grid, line};
use crate::geometry::{Angle, Place};
use crate::navigator::status::Cause;
use crate::navigator::tick::Tick;
use crate::robot::{Lidar, Ray};
use crate::zero::zeroed;

/// A lidar has failed when it has been silent or blind for this many milliseconds. That is nearly
/// two turns of the slowest that is common.
const OUTAGE: i32 = 300;
/// A covered lidar may give a stray range, so only so many in a row count as sight.
const ECHOES_IN_A_ROW: u8 = 3;
/// The directions of its rays are noted in this many sectors.
const SECTORS: i32 = 16;
/// The most cells that are searched for a wall in each sector.
const REACH: usize = 128;
/// While the lidar sees nothing, a tick searches every fourth sector, and the next tick others.
const ROUNDS: u8 = 4;
/// The sectors to the left and to the right of the nose, and of the tail. One is dark after this many milliseconds
/// without sight, which is two whole turns of a slow lidar.
const FRONT: [i32; 2] = [0, SECTORS - 1];
const REAR: [i32; 2] = [SECTORS / 2 - 1, SECTORS / 2];
const DARK: u16 = 400;

zeroed! {
    pub(crate) struct LidarHealth {
        /// The sectors that have had a ray since the lidar last failed, the last ray's, and the one before.
        sectors: u16 = 0,
        sector: u8 = 0,
        before: u8 = 0,
        /// How often a ray has come into a sector that had had one already.
        returns: u8 = 0,
        echoes: u8 = 0,
        /// The sectors that have had sight since the last tick.
        sighted: u16 = 0,
        /// The milliseconds since each sector of the [`FRONT`] and of the [`REAR`] had.
        dark_for: [[u16; 2]; 2] = [[0; 2]; 2],
        /// The sectors in which the map has a wall, of those searched since it last had sight.
        walled: u16 = 0,
        round: u8 = 0,
        /// The milliseconds since the last ray, and since it last had sight of something.
        silent_for: i32 = 0,
        blind_for: i32 = 0,
        /// Whether rays were given for a chassis that has no lidar.
        has_stray_rays: bool = false,
    }
}

impl LidarHealth {
    /// Notes a ray that went in `direction` from the nose.
    #[inline(always)]
    pub(crate) fn note(&mut self, direction: Angle, is_echo: bool) {
        let sector = (direction.steps() as u16 / (0x1_0000 / SECTORS) as u16) as u8;
        // The bearings of a lidar that triangulates sometimes step back.
        if sector != self.sector && (sector != self.before || self.sectors == 0) {
            let is_return = self.sectors & 1 << sector != 0;
            self.returns = self.returns.saturating_add(is_return.into());
            // A lidar that is stuck on one bearing is as good as silent.
            (self.before, self.sector, self.silent_for) = (self.sector, sector, 0);
            self.sectors |= 1 << sector;
        }
        self.echoes = if is_echo { self.echoes.saturating_add(1) } else { 0 };
        if self.echoes >= ECHOES_IN_A_ROW {
            self.sighted |= 1 << sector;
        }
    }

    pub(crate) fn note_stray(&mut self, rays: &[Ray]) {
        self.has_stray_rays |= !rays.is_empty();
    }

    /// Makes it wait for a whole turn of new rays.
    pub(crate) fn distrust(&mut self) {
        (self.sectors, self.returns) = (0, 0);
    }

    /// Lets `elapsed` milliseconds pass, and says what is wrong, if anything is.
    pub(crate) fn check(&mut self, tick: &Tick<'_>, elapsed: i32) -> Result<(), Cause> {
        let Some(lidar) = &tick.chassis.lidar else {
            return if core::mem::take(&mut self.has_stray_rays) {
                Err(Cause::NoLidar)
            } else {
                Ok(())
            };
        };
        let sighted = core::mem::take(&mut self.sighted);
        for (time, sector) in
            self.dark_for.as_flattened_mut().iter_mut().zip([FRONT, REAR].as_flattened())
        {
            *time =
                if sighted >> sector & 1 != 0 { 0 } else { time.saturating_add(elapsed as u16) };
        }
        self.blind_for = if sighted != 0 { 0 } else { self.blind_for };
        let (is_silent, sees_nothing) = (self.silent_for >= OUTAGE, self.blind_for >= OUTAGE);
        match tick.place {
            Some(place) if self.blind_for > 0 => self.look_for_walls(&tick.grid, lidar, place),
            _ => self.walled = if self.blind_for > 0 { u16::MAX } else { 0 },
        }
        self.silent_for = self.silent_for.saturating_add(elapsed);
        self.blind_for = self.blind_for.saturating_add(elapsed);
        if is_silent {
            self.distrust();
        }
        if self.returns < 2 {
            return Err(Cause::LidarSilent);
        }
        if sees_nothing && self.walled & self.sectors != 0 {
            return Err(Cause::LidarBlind);
        }
        Ok(())
    }

    /// Whether the sectors to the left and to the right of the nose have lately had no sight.
    pub(crate) fn dark_front(&self) -> [bool; 2] {
        self.dark_for[0].map(|time| time >= DARK)
    }

    pub(crate) fn is_rear_dark(&self) -> bool {
        self.dark_for[1].iter().any(|&time| time >= DARK)
    }

    /// Whether one of those may be hidden: it gets no rays, or the map has a wall that it should see.
    pub(crate) fn is_front_in_doubt(&self, tick: &Tick<'_>) -> bool {
        let Some(lidar) = &tick.chassis.lidar else { return false };
        FRONT.into_iter().zip(self.dark_front()).any(|(sector, is_dark)| {
            let should_see = |place| has_wall(&tick.grid, lidar, place, sector);
            is_dark && (self.sectors >> sector & 1 == 0 || tick.place.is_none_or(should_see))
        })
    }

    /// Notes for a few sectors whether they have a wall.
    fn look_for_walls(&mut self, grid: &Grid<'_>, lidar: &Lidar, place: Place) {
        self.round = (self.round + 1) % ROUNDS;
        for quarter in 0..SECTORS / i32::from(ROUNDS) {
            let sector = quarter * i32::from(ROUNDS) + i32::from(self.round);
            let has_wall = has_wall(grid, lidar, place, sector);
            self.walled = self.walled & !(1 << sector) | u16::from(has_wall) << sector;
        }
    }
}

/// Whether the middle of a `sector` meets a wall, well within range.
fn has_wall(grid: &Grid<'_>, lidar: &Lidar, place: Place, sector: i32) -> bool {
    let (from, far) = (place.to_outer(lidar.mount.at), i32::from(lidar.range) * 3 / 4);
    let direction = place.angle + Angle::from_steps((2 * sector + 1) * (0x8000 / SECTORS));
    let to = from.plus(direction.rotation().along(far));
    let cells = line(grid.cell_at(from), grid.cell_at(to));
    cells.take(REACH).any(|cell| grid.contains(cell) && grid.is_wall(cell))
}
