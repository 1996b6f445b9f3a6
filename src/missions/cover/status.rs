//! What a cover answers.

use core::fmt;

use crate::navigator::Cause;

/// What a [`Cover`](crate::Cover) is doing, or how it has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// The explicit tag keeps `Idle` all zero.
#[repr(u8)]
pub enum CoverStatus {
    /// It has no order, has broken off, or has just been restored.
    Idle = 0,
    /// It is going along the walls and round what stands on the floor.
    Edges,
    /// It is sweeping lanes between the edges.
    Lanes,
    /// Nothing that is worth a trip is left, and the robot is at rest.
    Done,
    /// It has had to leave floor. [`Cause::Blocked`] means that something was in the way, and
    /// [`Cause::NoRoute`] that the map or a new keep-out zone leaves no way there. Any other cause is the
    /// navigator's.
    Failed(Cause),
}

impl CoverStatus {
    /// Whether it has no order left to carry out.
    #[must_use]
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Edges | Self::Lanes)
    }
}

impl fmt::Display for CoverStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Idle => "idle",
            Self::Edges => "sweeping edges",
            Self::Lanes => "sweeping lanes",
            Self::Done => "done",
            Self::Failed(cause) => return write!(f, "failed: {cause}"),
        })
    }
}

/// Why a [`Cover`](crate::Cover) refused an order or saved bytes. It is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum CoverError {
    /// The tool is not from 1 to 30 cells wide.
    BadWidth,
    /// The area has over 32 corners, or one that is over 1,400 cells from the board's top left
    /// corner along a row or a column.
    BadArea,
    /// The bytes end before the saved sweep does.
    TooShort,
    /// The bytes fail their checksum, or never were a saved sweep.
    Damaged,
    /// The bytes have this version of the format, which this crate cannot read.
    OtherVersion(u8),
    /// The sweep was saved on a map with another size, another scale or other walls.
    OtherMap,
    /// The overlap is over three quarters of the tool's width.
    BadOverlap,
    /// The tool is over 2 m ahead of the axle or behind it, or over half its width to one side.
    BadToolPlace,
}

impl fmt::Display for CoverError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BadWidth => "the tool must be from 1 to 30 cells wide",
            Self::BadArea => "the area must have at most 32 corners, all on or near the board",
            Self::TooShort => "the saved sweep is cut short",
            Self::Damaged => "the bytes are damaged, or are no saved sweep",
            Self::OtherVersion(version) => {
                return write!(
                    f,
                    "the saved sweep has version {version} of the format, not 1 or 2"
                );
            }
            Self::OtherMap => "the saved sweep is of another map",
            Self::BadOverlap => "the overlap must be at most three quarters of the tool's width",
            Self::BadToolPlace => {
                "the tool must be within 2 m ahead or behind, and half its width to a side"
            }
        })
    }
}

impl core::error::Error for CoverError {}
