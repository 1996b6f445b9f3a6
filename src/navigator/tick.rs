//! What every part of the navigator knows in one tick, and how they share out its work.
//!
//! | What has used up its share | What happens |
//! |---|---|
//! | Taking in rays | Old points and marks stay until the next turn. No new near point is lost |
//! | Reading the saved map | The horizon is drawn in to what has been read, so the robot slows |
//! | Steering or a search | It goes on in the next call, and a robot with no arc brakes meanwhile |
//! | The guard | The command counts as unsafe |

use super::status::Cause;
use crate::board::Grid;
use crate::budget::Budget;
use crate::geometry::Place;
use crate::robot::Chassis;

/// What firmware has told this tick, and the work that the tick may still do.
pub(crate) struct Tick<'a> {
    pub(crate) grid: Grid<'a>,
    pub(crate) chassis: &'a Chassis,
    pub(crate) odometry: Place,
    pub(crate) place: Option<Place>,
    /// Why the sensors or the clock cannot be trusted.
    pub(crate) fault: Option<Cause>,
    pub(crate) budget: Budget,
}

impl Tick<'_> {
    /// The place, or what to call the lack of one.
    pub(crate) fn located(&self) -> Result<Place, Cause> {
        // With no place, there is no telling whether the lidar ought to see a wall.
        self.place.ok_or(self.fault.filter(|&it| it != Cause::LidarBlind).unwrap_or(Cause::Lost))
    }
}

/// What `see` may spend for each ray on more than keeping its hit. It saves up for no more than a
/// packet of so many rays.
pub(crate) const PER_RAY: i32 = 410;
pub(crate) const PACKET: usize = 12;

/// A tick's shares add up. It stops reading the map at the first, and begins no more steering at
/// the second.
pub(crate) const GATHERING: i32 = 70_000;
pub(crate) const STEERING: i32 = 132_000;

/// A robot that sees too little cannot move at all, so it reads on to here. So does one that docks,
/// which has little steering to do.
pub(crate) const GROPING: i32 = 95_000;

/// Steering that has no way yet goes on to here, since a robot that brakes needs no guard.
pub(crate) const DECIDING: i32 = 136_000;

/// What steering may spend on measuring the room along one trajectory, and on that trajectory in all.
/// A trajectory that comes late in a tick gets less.
pub(crate) const MEASURING: i32 = 25_000;
pub(crate) const CHECKING: i32 = 55_000;

/// The guard may go on until the tick has done this much, and gets the second share in any case.
pub(crate) const TICK: i32 = 172_000;
pub(crate) const GUARDING: i32 = 25_000;

/// The budget of a tick.
pub(crate) const SLICE: i32 = 175_000;

/// That of a call that only searches. It leaves room for holding a new path against the old one.
pub(crate) const SEARCHING: i32 = 160_000;
