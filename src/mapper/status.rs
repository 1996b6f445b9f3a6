//! What the mapper reports.

use core::fmt;

/// Whether a [`Mapper`](crate::Mapper) has a place, and whether its map can still grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MapperStatus {
    /// It has not been started.
    Idle,
    /// It has no place, since no turn of the lidar has come or the last had next to no hits.
    Blind,
    /// It has no place and draws nothing, until it has found the robot on its map again.
    Lost,
    /// The map has just moved under the robot, as when a long loop is closed. It has a place again
    /// by itself, once the map is drawn and the lidar has turned.
    Correcting,
    /// It has a place, and draws what is new.
    Mapping,
    /// It has a place, but no keyframe is left, so new floor is no longer drawn.
    KeyframesFull,
    /// It has a place, but has seen more floor than the board holds. What it saw first stays.
    BoardFull,
}

impl MapperStatus {
    /// Whether the mapper has a place.
    #[must_use]
    pub const fn has_place(self) -> bool {
        matches!(self, Self::Mapping | Self::KeyframesFull | Self::BoardFull)
    }
}

/// Why a [`Mapper`](crate::Mapper) has refused a call. It is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MapperError {
    /// This size of cell is not from 25 to 200 mm.
    BadCellSize(u32),
}

impl fmt::Display for MapperError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::BadCellSize(size) = self;
        write!(f, "a mapper's cell must be from 25 to 200 mm, not {size}")
    }
}

impl core::error::Error for MapperError {}
