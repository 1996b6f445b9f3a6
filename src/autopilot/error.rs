//! Why the autopilot refuses a call.

use core::fmt;

use crate::mapper::MapperError;
use crate::missions::CoverError;

/// Why an [`Autopilot`](crate::Autopilot) has refused a call. It is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum AutopilotError {
    /// It has no map. Load one, or explore.
    NoMap,
    /// Its map is not finished, and a sweep needs one that is.
    MapUnfinished,
    /// A new map would lack the keep-out zones of the one that it has, or of one that failed to load. If
    /// it is safe to do without them, call [`forget_map`](crate::Autopilot::forget_map) first.
    ZonesAtStake,
    /// It has not been taught its home.
    NoHome,
    /// It has no sweep with floor left.
    NoSweep,
    /// A zone has over 32 corners. Or the map is unfinished, and would have over 8 zones or 64 corners.
    TooManyCorners,
    /// The mapper has refused.
    Mapper(MapperError),
    /// The sweep is refused.
    Cover(CoverError),
}

impl fmt::Display for AutopilotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoMap => "the autopilot has no map",
            Self::MapUnfinished => "the map is not finished",
            Self::ZonesAtStake => "a new map would lack the keep-out zones of the old one",
            Self::NoHome => "the robot has not been taught its home",
            Self::NoSweep => "there is no sweep to resume",
            Self::TooManyCorners => {
                "a zone may have 32 corners, and an unfinished map 8 zones with 64 in all"
            }
            Self::Mapper(error) => return error.fmt(f),
            Self::Cover(error) => return error.fmt(f),
        })
    }
}

impl core::error::Error for AutopilotError {}
