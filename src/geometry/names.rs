//! Headings and moves as text.

use core::fmt;
use core::str::FromStr;

use super::{Heading, Move};

impl Heading {
    const fn name(self) -> &'static str {
        match self {
            Self::North => "north",
            Self::East => "east",
            Self::South => "south",
            Self::West => "west",
        }
    }
}

impl Move {
    const fn name(self) -> &'static str {
        match self {
            Self::Forward => "forward",
            Self::Backward => "backward",
            Self::Left => "left",
            Self::Right => "right",
            Self::PivotRearCw => "pivot-rear-cw",
            Self::PivotRearCcw => "pivot-rear-ccw",
            Self::PivotFrontCw => "pivot-front-cw",
            Self::PivotFrontCcw => "pivot-front-ccw",
        }
    }
}

/// The name in lower case: `north`.
impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The name in lower case, with hyphens: `pivot-rear-cw`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Reads the name or its first letter, in any letter case.
impl FromStr for Heading {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let length = if text.len() == 1 { 1 } else { usize::MAX };
        let is_named = |heading: &Self| plain(text).eq(heading.name().bytes().take(length));
        Self::ALL.into_iter().find(is_named).ok_or(NameError::NotAHeading)
    }
}

/// Reads the name in any letter case, with hyphens or underscores.
impl FromStr for Move {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let is_named = |action: &Self| plain(text).eq(action.name().bytes());
        Self::ALL.into_iter().find(is_named).ok_or(NameError::NotAMove)
    }
}

/// `text` in lower case, with hyphens for underscores.
fn plain(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().map(|byte| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() })
}

/// A text that does not name a [`Heading`] or a [`Move`]. It displays with the
/// names that do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum NameError {
    /// The text was read as a heading.
    NotAHeading,
    /// The text was read as a move.
    NotAMove,
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAHeading => "not a heading: write north, east, south or west",
            Self::NotAMove => {
                "not a move: write one of forward, backward, left, right, pivot-rear-cw, \
                 pivot-rear-ccw, pivot-front-cw, pivot-front-ccw"
            }
        })
    }
}

impl core::error::Error for NameError {}
