//! What a sweep has done, for its owner.

use core::fmt;

use super::swept::Tally;
use crate::geometry::Scale;

/// The free floor of a sweep's area, in hundredths of a square metre.
///
/// It prints in square metres: `41.20 m² swept, 0.35 m² left, 6.08 m² out of reach`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Coverage {
    /// What the tool has passed over.
    pub swept: u32,
    /// What it could have touched, and has not. A sweep that is done leaves only crumbs.
    pub left: u32,
    /// What it never could touch: a strip along the walls, rooms behind narrow gaps, and the floor
    /// under small things that the map lacks.
    pub out_of_reach: u32,
}

impl Coverage {
    pub(super) fn new(tally: &Tally, scale: Scale) -> Self {
        let cell = u64::from(scale.cell_size()).pow(2);
        let area = |cells: u32| {
            u32::try_from((u64::from(cells) * cell + 5_000) / 10_000).unwrap_or(u32::MAX)
        };
        Self {
            swept: area(tally.done),
            left: area(tally.due() - tally.done),
            out_of_reach: area(tally.free.saturating_sub(tally.due())),
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts =
            [(self.swept, "swept, "), (self.left, "left, "), (self.out_of_reach, "out of reach")];
        parts.iter().try_for_each(|(area, name)| {
            write!(f, "{}.{}{} m² {name}", area / 100, area / 10 % 10, area % 10)
        })
    }
}
