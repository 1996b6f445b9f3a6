//! What the simulated robot is told to do, and how far it has got.

use std::fmt;

use pivot_planner::{Cause, CoverStatus, Point, Status};

use super::explore::Exploration;
use super::recorded::Sights;
use super::sweep::Sweep;

/// The status of the autopilot, or in a sweep that of its cover.
#[derive(Clone, Copy, PartialEq)]
pub enum Doing {
    Trip(Status),
    Sweep(CoverStatus),
}

impl Doing {
    /// How the order has ended, if it has.
    pub fn ending(self) -> Option<Result<(), Cause>> {
        match self {
            Self::Trip(Status::Arrived) | Self::Sweep(CoverStatus::Done) => Some(Ok(())),
            Self::Trip(Status::Failed(cause)) | Self::Sweep(CoverStatus::Failed(cause)) => {
                Some(Err(cause))
            }
            _ => None,
        }
    }

    /// The hours after which the drive is cut off, and the words for that.
    pub fn limit(self) -> (u32, &'static str) {
        match self {
            Self::Trip(_) => (1, "it took more than an hour"),
            Self::Sweep(_) => (8, "it took more than eight hours"),
        }
    }
}

impl fmt::Display for Doing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Trip(status) => status.fmt(f),
            Self::Sweep(status) => status.fmt(f),
        }
    }
}

/// The order, with what there is to show of it besides the robot's way.
pub enum Order {
    Trip {
        goal: Point,
        /// For each cell, whether it is within reach, if the map had no way.
        reach: Option<Vec<bool>>,
    },
    Sweep(Sweep),
    Explore(Exploration),
    Recorded(Sights),
}
