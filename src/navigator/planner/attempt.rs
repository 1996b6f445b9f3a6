//! What a search is for: the size of its disc, and what stops that disc.

use crate::board::{Disc, Extent, Grid, Plane};
use crate::navigator::status::Cause;
use crate::robot::Chassis;

/// All that the planner reads.
pub(crate) struct World<'a, B: Extent> {
    pub(crate) grid: &'a Grid<'a>,
    pub(crate) chassis: &'a Chassis,
    pub(crate) layer: &'a Plane<B>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Size {
    /// The robot can turn anywhere on such a path.
    TurningCircle,
    Width,
    /// Less than its width, since rounding to cells narrows a gap that the lidar may find wide enough.
    Tight,
    /// The radius that a mission has asked for.
    Given(u16),
}

impl Size {
    pub(super) fn radius(self, grid: &Grid<'_>, chassis: &Chassis) -> i32 {
        let narrow = chassis.outline.half_width() + chassis.padding;
        match self {
            Self::TurningCircle => chassis.outline.radius + chassis.padding,
            Self::Given(radius) => radius.into(),
            Self::Tight if chassis.lidar.is_some() => {
                (narrow - grid.cell_size() * 2 / 3).max(narrow / 2)
            }
            Self::Width | Self::Tight => narrow,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Obstruction {
    MapAndLayer,
    /// On such a path the robot drives up to what the sensors have found, and waits there.
    MapOnly,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Attempt {
    pub(super) size: Size,
    pub(super) obstruction: Obstruction,
}

impl Attempt {
    pub(super) const FIRST: Self =
        Self { size: Size::TurningCircle, obstruction: Obstruction::MapAndLayer };

    /// What to try when this has found no path.
    pub(super) fn next(self, chassis: &Chassis) -> Option<Self> {
        let (size, obstruction) = match (self.size, self.obstruction) {
            (Size::TurningCircle, Obstruction::MapAndLayer) if !chassis.outline.is_round() => {
                (Size::Width, self.obstruction)
            }
            (Size::TurningCircle | Size::Width, _) => (Size::Tight, self.obstruction),
            (Size::Tight, Obstruction::MapAndLayer) => (Size::TurningCircle, Obstruction::MapOnly),
            (Size::Tight | Size::Given(_), _) => return None,
        };
        Some(Self { size, obstruction })
    }
}

/// The radius of the smallest disc that a path is searched for.
pub(crate) fn tightest(grid: &Grid<'_>, chassis: &Chassis) -> i32 {
    Size::Tight.radius(grid, chassis)
}

/// Refuses cells on which the robot's disc is too large to search for.
pub(crate) fn check_cells(grid: &Grid<'_>, chassis: &Chassis) -> Result<(), Cause> {
    let fits = Size::TurningCircle.radius(grid, chassis) <= Disc::MAX_RADIUS * grid.cell_size();
    fits.then_some(()).ok_or(Cause::CellsTooSmall)
}
