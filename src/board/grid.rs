//! A map of any size, addressed by cells that may be off the board.
//!
//! Here a cell is a [`Point`], with the column as `x` and the row as `y`.

use super::{Cols, Map, View, Width};
use crate::geometry::{Cell, Point, Scale};

/// A [`Map`] without its size in the type.
#[derive(Clone, Copy)]
pub(crate) struct Grid<'a> {
    pub(crate) walls: View<'a>,
    pub(crate) zones: Option<View<'a>>,
    pub(crate) scale: Scale,
}

impl<'a> Grid<'a> {
    pub(crate) fn of<const N: usize, const M: usize>(map: &Map<'a, N, M>) -> Self
    where
        Cols<M>: Width,
    {
        Self { walls: map.walls.view(), zones: map.zones.map(|z| z.view()), scale: map.scale }
    }

    pub(crate) fn cell_size(&self) -> i32 {
        self.scale.cell_size() as i32
    }

    /// The cell that `point` is in. One that is far off the board stays far off it.
    #[inline(never)]
    pub(crate) fn cell_at(&self, point: Point) -> Point {
        let Point { x, y } = self.scale.col_and_row(point);
        Point::new(x.clamp(-8_192, 8_192), y.clamp(-8_192, 8_192))
    }

    /// Whether `point` is on the map.
    pub(crate) fn holds(&self, point: Point) -> bool {
        self.contains(self.cell_at(point))
    }

    /// The top left corner of `cell`.
    pub(crate) fn corner(&self, cell: Point) -> Point {
        let size = self.cell_size();
        self.scale.top_left().plus(Point::new(cell.x * size, -cell.y * size))
    }

    pub(crate) fn centre(&self, cell: Point) -> Point {
        let half = self.cell_size() / 2;
        self.corner(cell).plus(Point::new(half, -half))
    }

    pub(crate) fn contains(&self, cell: Point) -> bool {
        (cell.x as u32) < self.walls.cols.into() && (cell.y as u32) < self.walls.rows.into()
    }

    /// Of the 32 cells from `cell` along its row, those that are neither wall nor keep-out zone.
    pub(crate) fn free_from(&self, cell: Point) -> u32 {
        self.walls.word(cell.y, cell.x) & self.outside_zones(cell)
    }

    pub(crate) fn outside_zones(&self, cell: Point) -> u32 {
        self.zones.map_or(u32::MAX, |zones| zones.word(cell.y, cell.x))
    }

    pub(crate) fn is_free(&self, cell: Point) -> bool {
        !self.is_wall(cell) && !self.is_in_zone(cell)
    }

    pub(crate) fn is_in_zone(&self, cell: Point) -> bool {
        self.zones.is_some_and(|zones| !zones.is_free(Cell::from_point(cell)))
    }

    #[inline]
    pub(crate) fn is_wall(&self, cell: Point) -> bool {
        !self.walls.is_free(Cell::from_point(cell))
    }
}
