//! Why bytes are not loaded.

use core::fmt;

/// Why a map's bytes are refused. The boards are then as they were, except after `Unsteady`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MapError {
    /// There are none, or they do not begin as a map does. Erased flash gives this.
    NotAMap,
    /// They end before the map does.
    TooShort,
    /// A checksum is wrong, or a number is one that no map has.
    Damaged,
    /// They are of this version of the format, which a later version of the crate has written.
    OtherVersion(u8),
    /// The board is too small.
    TooLarge {
        /// The rows that the map needs.
        rows: u16,
        /// The columns that it needs.
        cols: u16,
    },
    /// The map has keep-out zones, and there is no board for them.
    NoBoardForZones,
    /// The source gave other bytes the second time, as they were being loaded. Every cell is now
    /// blocked, so that no robot drives on half a map.
    Unsteady,
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAMap => f.write_str("the bytes are not a map"),
            Self::TooShort => f.write_str("the bytes end before the map does"),
            Self::Damaged => f.write_str("the map is damaged"),
            Self::OtherVersion(version) => {
                write!(f, "the map is of version {version}, which needs a later pivot-planner")
            }
            Self::TooLarge { rows, cols } => {
                write!(f, "the map needs a board of at least {rows} rows and {cols} columns")
            }
            Self::NoBoardForZones => {
                f.write_str("the map has keep-out zones, and they need a board")
            }
            Self::Unsteady => f.write_str("the map's bytes changed while they were being read"),
        }
    }
}

impl core::error::Error for MapError {}
