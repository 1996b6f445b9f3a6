//! A saved map: walls, keep-out zones and a scale.

use super::{Board, Cols, Width};
use crate::describe::describe;
use crate::geometry::Scale;

/// The walls of a building, where they lie in millimetres, and perhaps its keep-out zones.
///
/// A map only borrows its boards. They may be in flash, or in RAM, where firmware can edit them
/// between calls.
///
/// ```
/// use pivot_planner::{Board, Map, Point, Scale};
///
/// static WALLS: Board<2, 4> = Board::from_ascii("...#\n....");
/// static STAIRS: Board<2, 4> = Board::from_ascii("....\n#...");
/// static MAP: Map<2, 4> = Map::new(&WALLS, Scale::new(100, Point::new(0, 200))).keep_out(&STAIRS);
/// assert_eq!(MAP.walls(), &WALLS);
/// ```
#[derive(Clone, Copy)]
pub struct Map<'a, const N: usize, const M: usize = N>
where
    Cols<M>: Width,
{
    pub(crate) walls: &'a Board<N, M>,
    pub(crate) zones: Option<&'a Board<N, M>>,
    pub(crate) scale: Scale,
}

impl<'a, const N: usize, const M: usize> Map<'a, N, M>
where
    Cols<M>: Width,
{
    /// A map whose `walls` are what a lidar sees, and whatever is unknown behind that.
    #[must_use]
    pub const fn new(walls: &'a Board<N, M>, scale: Scale) -> Self {
        Self { walls, zones: None, scale }
    }

    /// The robot also keeps out of the cells that are blocked on `zones`. These are for what a
    /// lidar cannot see, such as stairs, glass and the edge of a lawn.
    #[must_use]
    pub const fn keep_out(self, zones: &'a Board<N, M>) -> Self {
        Self { zones: Some(zones), ..self }
    }

    /// The board of walls.
    #[must_use]
    pub const fn walls(&self) -> &'a Board<N, M> {
        self.walls
    }

    /// The board of keep-out zones, if there is one.
    #[must_use]
    pub const fn zones(&self) -> Option<&'a Board<N, M>> {
        self.zones
    }

    /// Where the boards lie, and the size of their cells.
    #[must_use]
    pub const fn scale(&self) -> Scale {
        self.scale
    }
}

describe! {
    /// Its size, without the boards: `Map<72, 104> { cells of 100 mm }`.
    impl[const N: usize, const M: usize] Map<'_, N, M> where [Cols<M>: Width];
    |self, f| { put!(f, "Map<{}, {}> {{ cells of {} mm }}", N, M, self.scale.cell_size()) }
}
