//! The cells where the robot has met something that the map lacks. Routes go round them.

use super::thin::Thin;
use crate::board::{Cols, Width};
use crate::geometry::{Angle, Cell, Point, Rotation};
use crate::navigator::grid::{Grid, Plane, on_board};

/// A ray marks and clears no farther than this many cells, which bounds its work.
const REACH: i32 = 80;

/// Only rays that are more than this apart clear. Those between them cross mostly the same cells.
const CLEARING_SPACING: Angle = Angle::from_degrees(2);

/// Rays come one at a time, so one that grazes a thin thing would clear the cell that its
/// neighbour has just marked. The cells of this many last hits are spared. Each ray that
/// clears counts as a hit on a cell that no board has, so that none is spared for a whole turn.
const SPARED: usize = 16;
const NO_CELL: Cell = Cell::new(u16::MAX, u16::MAX);

/// Within this many millimetres, rays that are a degree apart cannot all miss a leg of 25.
const CLOSE: i32 = 1_200;

#[derive(Clone)]
pub(in crate::navigator) struct Marks<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    pub(in crate::navigator) plane: Plane<N, M>,
    /// A ring of the last cells that were hit.
    spared: [Cell; SPARED],
    newest: usize,
    /// The direction of the last ray that cleared.
    cleared: Angle,
    pub(super) thin: Thin,
}

impl<const N: usize, const M: usize> Marks<N, M>
where
    Cols<M>: Width,
{
    pub(in crate::navigator) const ZERO: Self = Self {
        plane: Plane::ZERO,
        spared: [Cell::new(0, 0); SPARED],
        newest: 0,
        cleared: Angle::ZERO,
        thin: Thin::ZERO,
    };

    pub(super) fn clear(&mut self) {
        self.plane.clear();
        self.thin.clear();
    }

    /// Takes in a ray that went `range` from the `lidar` in `direction` on the map. Its hit may be
    /// off by `blur`.
    pub(super) fn add(&mut self, lidar: &Lookout<'_>, direction: Angle, range: i32, blur: i32) {
        let along = direction.rotation();
        let cells = lidar.in_cells(range) >> FINE;
        if !(direction - self.cleared).is_within(CLEARING_SPACING) {
            self.cleared = direction;
            // The last two cells may hold the face that was hit.
            self.clear_along(lidar, along, (cells - 2).min(REACH));
            self.spare(NO_CELL);
        }
        let hit = along.turn(Point::new(range, 0));
        let cell = (cells <= REACH).then(|| lidar.cell(hit));
        let cell = cell.filter(|&cell| !lidar.grid.is_wall(cell) && !lidar.is_by_a_wall(hit, blur));
        self.thin.note(range, hit, cell.map(on_board));
        let Some(cell) = cell else { return };
        self.plane.set(cell, true);
        if self.spared.get(self.newest) != Some(&on_board(cell)) {
            self.spare(on_board(cell));
        }
    }

    /// Spares `cell`, in place of the one that has been spared the longest.
    fn spare(&mut self, cell: Cell) {
        self.newest = (self.newest + 1) % SPARED;
        self.spared.get_mut(self.newest).into_iter().for_each(|slot| *slot = cell);
    }

    #[inline(never)]
    fn clear_along(&mut self, lidar: &Lookout<'_>, along: Rotation, cells: i32) {
        let (mut at, close) = (lidar.at, lidar.in_cells(CLOSE) >> FINE);
        for count in 0..cells {
            at = at.plus(Point::new(along.cos, -along.sin));
            let cell = Point::new(at.x >> FINE, at.y >> FINE);
            if self.plane.get(cell)
                && !self.spared.contains(&on_board(cell))
                && !self.thin.holds(on_board(cell), count < close)
            {
                self.plane.set(cell, false);
            }
        }
    }
}

/// The bits that a place among the cells keeps below a cell. They are those of a sine, so that
/// adding a ray's sine and cosine goes one cell along it.
const FINE: u32 = Rotation::BITS;

/// Where the lidar is among the cells. It finds the cells around it without dividing.
pub(super) struct Lookout<'a> {
    grid: &'a Grid<'a>,
    at: Point,
    /// The cells in a millimetre, with 8 more bits than [`FINE`].
    per_millimetre: i32,
    /// A length that is sure to be past [`REACH`].
    longest: i32,
}

impl<'a> Lookout<'a> {
    pub(super) fn new(grid: &'a Grid<'a>, point: Point) -> Self {
        let (cell, size) = (grid.cell_at(point), grid.cell_size());
        let at = Point::new(cell.x << FINE, cell.y << FINE);
        let per_millimetre = (1 << (FINE + 8)) / size;
        let mut lookout = Self { grid, at, per_millimetre, longest: 2 * REACH * size };
        lookout.at = lookout.beside(point.minus(grid.corner(cell)));
        lookout
    }

    #[inline]
    fn in_cells(&self, length: i32) -> i32 {
        (length.min(self.longest).max(-self.longest) * self.per_millimetre) >> 8
    }

    #[inline]
    fn beside(&self, Point { x, y }: Point) -> Point {
        self.at.plus(Point::new(self.in_cells(x), -self.in_cells(y)))
    }

    /// The cell that is at `offset` from the lidar.
    fn cell(&self, offset: Point) -> Point {
        let Point { x, y } = self.beside(offset);
        Point::new(x >> FINE, y >> FINE)
    }

    /// Whether a `hit` that may be off by `blur` could be a wall of the map. To mark those would
    /// thicken the walls until doors shut.
    fn is_by_a_wall(&self, hit: Point, blur: i32) -> bool {
        let [first, last] = [-blur, blur].map(|by| self.cell(hit.plus(Point::new(by, -by))));
        let cols = u32::MAX >> (31 - (last.x - first.x).clamp(0, 31));
        (first.y..last.y.min(first.y + 15) + 1)
            .any(|row| !self.grid.walls.word(row, first.x) & cols != 0)
    }
}
