//! The four headings.

use super::cell::Offset;

/// The way the robot faces. North is the top of the printed map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Heading {
    /// Toward row 0.
    North,
    /// Toward higher columns.
    East,
    /// Toward higher rows.
    South,
    /// Toward column 0.
    West,
}

impl Heading {
    /// The four headings, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// This heading after a quarter turn to the right.
    #[must_use]
    pub const fn clockwise(self) -> Self {
        self.turned(1)
    }

    /// This heading after a quarter turn to the left.
    #[must_use]
    pub const fn counter_clockwise(self) -> Self {
        self.turned(3)
    }

    /// This heading after a half turn.
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// This heading after `quarters` quarter turns clockwise.
    const fn turned(self, quarters: usize) -> Self {
        match (self as usize + quarters) % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    /// Whether it points along a column.
    #[inline]
    pub(crate) const fn is_upright(self) -> bool {
        matches!(self, Self::North | Self::South)
    }

    /// One cell in this direction.
    #[inline]
    pub(super) const fn offset(self) -> Offset {
        let (down, right) = match self {
            Self::North => (-1, 0),
            Self::East => (0, 1),
            Self::South => (1, 0),
            Self::West => (0, -1),
        };
        Offset { down, right }
    }
}
