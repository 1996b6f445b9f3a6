//! The items of a route.

use core::fmt;

use crate::geometry::{Move, Pose};

/// A move and the pose it ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Step {
    /// What the robot does.
    pub action: Move,
    /// Where it stands afterwards.
    pub pose: Pose,
}

/// One move made several times in a row. It displays as `forward x 12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Run {
    /// What the robot does.
    pub action: Move,
    /// How many times: at least 1.
    pub count: u16,
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.action, self.count)
    }
}
