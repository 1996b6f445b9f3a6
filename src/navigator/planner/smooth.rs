//! From a finished search to a path: it walks down to the goal, and pulls the walk taut, which is
//! known as string pulling.

use super::path::Path;
use super::wavefront::Wavefront;
use crate::board::{Extent, Grid, line};
use crate::budget::Budget;
use crate::geometry::Point;
use crate::zero::zeroed;

/// The longest straight, in cells. It bounds the work of a step.
const LONGEST: usize = 64;
/// Round a curve, corners are at least this many cells apart.
const SHORTEST: usize = 3;

/// The work of a step, and of each cell of its straight.
const STEP_WORK: i32 = 1_000;
const CELL_WORK: i32 = 50;

zeroed! {
    pub(crate) struct Smoother {
        /// The last corner.
        corner: Point = Point::ORIGIN,
        /// The farthest cell of the walk that has a straight way from there.
        seen: Point = Point::ORIGIN,
        /// The cell that the walk has come to, and its distance from the goal, or more by a multiple of 4.
        cell: Point = Point::ORIGIN,
        distance: i32 = 0,
        pub(crate) path: Path = Path::ZERO,
    }
}

impl Smoother {
    pub(crate) fn begin(&mut self, grid: &Grid<'_>, start: Point, distance: i32) {
        (self.corner, self.seen, self.cell, self.distance) = (start, start, start, distance);
        self.path.clear();
        self.path.push(grid.centre(start));
    }

    /// Walks on a little or adds a corner, and says whether there is more to do. There is none when
    /// the path lacks only its last corner, which is `goal`, or has no room for more.
    pub(crate) fn step<B: Extent>(
        &mut self,
        grid: &Grid<'_>,
        wavefront: &Wavefront<B>,
        goal: Point,
        budget: &Budget,
    ) -> bool {
        if self.seen == self.cell {
            if self.cell == goal || self.distance <= 0 {
                return false;
            }
            (0..2).for_each(|_| self.descend(wavefront, goal));
        }
        let mut way = line(self.corner, self.cell);
        budget.spend(STEP_WORK + CELL_WORK * way.len() as i32);
        let stop = (way.len() > LONGEST).then_some(LONGEST);
        let Some(stop) = stop.or_else(|| way.position(|cell| !wavefront.has_room(cell))) else {
            self.seen = self.cell;
            return true;
        };
        // The last way that was clear grazes what is in this one's way, so the corner goes there.
        let grazing = line(self.corner, self.seen).take(SHORTEST.max(stop + 1));
        self.corner =
            grazing.take_while(|&cell| wavefront.has_room(cell)).last().unwrap_or(self.seen);
        if self.path.push(grid.centre(self.corner)) {
            return true;
        }
        let cells = self.distance + line(self.corner, self.cell).len() as i32;
        self.path.beyond = cells.saturating_mul(grid.cell_size());
        false
    }

    /// Takes one step nearer to `goal`. Of two, it takes the one that keeps to the straight line.
    fn descend<B: Extent>(&mut self, wavefront: &Wavefront<B>, goal: Point) {
        if self.cell == goal {
            return;
        }
        self.distance -= 1;
        let (straight, from, mut least) = (goal.minus(self.corner), self.cell, i32::MAX);
        for &(x, y) in &[(1_i8, 0_i8), (0, 1), (-1, 0), (0, -1)] {
            let cell = from.plus(Point::new(x.into(), y.into()));
            let way = cell.minus(self.corner);
            let stray = way.cross(straight).abs();
            if stray < least && wavefront.is_at(cell, self.distance) {
                (self.cell, least) = (cell, stray);
            }
        }
    }
}
