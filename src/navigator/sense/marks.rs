//! The cells where the robot has met something that the map lacks. Routes go round them.

use super::thin::Thin;
use crate::board::{Cols, Width};
use crate::geometry::Point;
use crate::navigator::grid::{Grid, Plane, line};

/// A ray marks and clears no farther than this many cells, which bounds its work.
const REACH: i32 = 80;

/// Rays come one at a time, so one that grazes a thin thing would clear the cell that its
/// neighbour has just marked. The cells of this many last hits are spared.
const SPARED: usize = 16;

/// Within this many millimetres, rays that are a degree apart cannot all miss a leg of 25.
const CLOSE: i32 = 1_200;

#[derive(Clone)]
pub(in crate::navigator) struct Marks<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    pub(in crate::navigator) plane: Plane<N, M>,
    /// A ring of the last cells that were hit, as column and row.
    spared: [(u16, u16); SPARED],
    newest: usize,
    pub(super) thin: Thin,
}

impl<const N: usize, const M: usize> Marks<N, M>
where
    Cols<M>: Width,
{
    pub(in crate::navigator) const ZERO: Self =
        Self { plane: Plane::ZERO, spared: [(0, 0); SPARED], newest: 0, thin: Thin::ZERO };

    pub(super) fn clear(&mut self) {
        self.plane.clear();
        self.thin.clear();
    }

    /// Takes in a ray that went `range` from the cell `from` to the point `hit` on the map. It may
    /// be off by `blur`.
    pub(super) fn add(&mut self, grid: &Grid<'_>, from: Point, hit: Point, range: i32, blur: i32) {
        let to = grid.cell_at(hit);
        let way = line(from, to);
        let length = way.len() as i32;
        // The last two cells may hold the face that was hit.
        for cell in way.take((length - 2).clamp(0, REACH) as usize) {
            if self.plane.get(cell) {
                let is_close = cell.minus(from).is_within(CLOSE / grid.cell_size());
                let stays =
                    self.spared.contains(&packed(cell)) || self.thin.holds(packed(cell), is_close);
                self.plane.set(cell, stays);
            }
        }
        let is_new = length <= REACH && !is_by_a_wall(grid, hit, blur);
        self.thin.note(range, hit, is_new.then(|| packed(to)));
        if is_new {
            self.plane.set(to, true);
            if self.spared.get(self.newest) != Some(&packed(to)) {
                self.newest = (self.newest + 1) % SPARED;
                self.spared.get_mut(self.newest).into_iter().for_each(|slot| *slot = packed(to));
            }
        }
    }
}

fn packed(cell: Point) -> (u16, u16) {
    (cell.x as u16, cell.y as u16)
}

/// Whether a `hit` that may be off by `blur` could be a wall of the map. To mark those would
/// thicken the walls until doors shut.
fn is_by_a_wall(grid: &Grid<'_>, hit: Point, blur: i32) -> bool {
    let first = grid.cell_at(hit.plus(Point::new(-blur, blur)));
    let last = grid.cell_at(hit.plus(Point::new(blur, -blur)));
    let cols = u32::MAX >> (31 - (last.x - first.x).clamp(0, 31));
    (first.y..=last.y.min(first.y + 31)).any(|row| !grid.walls.word(row, first.x) & cols != 0)
}
