//! Seeded floors of the benchmark's kinds, at any size, and seeded places on them.

use fastrand::Rng;
use pivot_planner::{Cell, Heading, Pose};

use crate::judge;
use crate::oracle::{Grid, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Open,
    /// This percentage of the cells is blocked at random.
    Scattered(u8),
    /// Rooms of 7 by 7, with a door one cell wide in each wall.
    Rooms,
    /// Corridors two cells wide, with no loops.
    Maze,
    /// One corridor two cells wide, folded to and fro along the rows.
    Serpentine,
    /// Sparse, and cut in two by a wall.
    Sealed,
}

impl Kind {
    pub const ALL: [(&str, Self); 7] = [
        ("open", Self::Open),
        ("sparse", Self::Scattered(10)),
        ("dense", Self::Scattered(22)),
        ("rooms", Self::Rooms),
        ("maze", Self::Maze),
        ("serpentine", Self::Serpentine),
        ("sealed", Self::Sealed),
    ];
}

impl<S: AsRef<[u8]> + AsMut<[u8]>> Grid<S> {
    /// Writes a cell, if it is on the floor.
    pub fn set(&mut self, point: Point, value: u8) {
        if self.contains(point) {
            let index = self.index(point);
            self.cells.as_mut()[index] = value;
        }
    }

    /// Redraws the whole floor.
    pub fn draw(&mut self, kind: Kind, rng: &mut Rng) {
        let (rows, cols) = (self.rows, self.cols);
        // Every third line, except where it would leave a corridor too narrow to turn in.
        let is_wall = |at, side| at % 3 == 2 && at + 2 < side;
        for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            let is_blocked = match kind {
                Kind::Open => false,
                Kind::Scattered(percent) => rng.u8(..100) < percent,
                Kind::Rooms => row % 8 == 7 || col % 8 == 7,
                Kind::Maze => is_wall(row, rows) || is_wall(col, cols),
                Kind::Serpentine if row % 6 == 2 => is_wall(row, rows) && col < cols - 2,
                Kind::Serpentine => is_wall(row, rows) && col >= 2,
                Kind::Sealed => row == rows / 2 || rng.u8(..100) < 10,
            };
            self.set((row, col), is_blocked.into());
        }
        match kind {
            Kind::Rooms => self.open_doors(rng),
            Kind::Maze => self.carve_maze(rng),
            _ => {}
        }
    }

    fn open_doors(&mut self, rng: &mut Rng) {
        for row in (0..self.rows).step_by(8) {
            for col in (0..self.cols).step_by(8) {
                self.set((row + 7, col + rng.i32(0..7.min(self.cols - col))), 0);
                self.set((row + rng.i32(0..7.min(self.rows - row)), col + 7), 0);
            }
        }
    }

    /// A depth-first walk over the 2 by 2 chambers. It needs no stack: a chamber's first cell
    /// remembers the way back, as 2 + an index of `STEPS`, and is freed again at the end.
    fn carve_maze(&mut self, rng: &mut Rng) {
        const STEPS: [Point; 4] = [(-3, 0), (0, 3), (3, 0), (0, -3)];
        const FIRST: u8 = 6;
        let toward = |at: Point, way: usize| (at.0 + STEPS[way].0, at.1 + STEPS[way].1);
        let mut at = (0, 0);
        self.set(at, FIRST);
        loop {
            let mut ways = [0, 1, 2, 3];
            for index in 1..4 {
                ways.swap(index, rng.u8(..=index as u8).into());
            }
            let is_new = |to| self.is_free(to) && self.contains((to.0 + 1, to.1 + 1));
            if let Some(way) = ways.into_iter().find(|&way| is_new(toward(at, way))) {
                let to = toward(at, way);
                let (row, col) = at.max(to);
                for side in 0..2 {
                    self.set(
                        if way % 2 == 0 { (row - 1, col + side) } else { (row + side, col - 1) },
                        0,
                    );
                }
                self.set(to, 2 + (way as u8 + 2) % 4);
                at = to;
            } else {
                match self.cells.as_ref()[self.index(at)] {
                    FIRST => break,
                    back => at = toward(at, usize::from(back) - 2),
                }
            }
        }
        self.cells.as_mut().iter_mut().for_each(|cell| *cell = (*cell == 1).into());
    }

    /// Swaps the rows and columns of a square floor.
    pub fn transpose(&mut self) {
        for (row, col) in (0..self.rows).flat_map(|row| (0..row).map(move |col| (row, col))) {
            let (a, b) = (self.index((row, col)), self.index((col, row)));
            self.cells.as_mut().swap(a, b);
        }
    }

    /// A start and a goal, as the benchmark's table has them. Trips 0 to 3 run between opposite
    /// corners, which are cleared for it. Later ones run between random places that are at least
    /// a quarter of the floor's rows and columns apart.
    pub fn any_trip(&mut self, trip: usize, rng: &mut Rng) -> (Pose, Cell) {
        let (bottom, right) = (self.rows as u16 - 1, self.cols as u16 - 1);
        if trip < 4 {
            let row = bottom * (trip as u16 % 2);
            let (col, heading) = if trip < 2 { (0, Heading::East) } else { (right, Heading::West) };
            let (start, goal) =
                (Pose::new(Cell::new(row, col), heading), Cell::new(bottom - row, right - col));
            for point in [judge::robot(start).rear, judge::robot(start).front, judge::point(goal)] {
                self.set(point, 0);
            }
            return (start, goal);
        }
        loop {
            let (start, goal) = (self.any_pose(rng), self.any_pose(rng).rear);
            if start.rear.row.abs_diff(goal.row) + start.rear.col.abs_diff(goal.col)
                >= (bottom + right) / 4
            {
                return (start, goal);
            }
        }
    }

    /// Any cell of the floor.
    pub fn any_cell(&self, rng: &mut Rng) -> Cell {
        Cell::new(rng.u16(..self.rows as u16), rng.u16(..self.cols as u16))
    }

    /// A pose that fits, unless a hundred tries find none.
    pub fn any_pose(&self, rng: &mut Rng) -> Pose {
        let mut pick = || Pose::new(self.any_cell(rng), Heading::ALL[usize::from(rng.u8(..4))]);
        let fitting = (0..100).map(|_| pick()).find(|&pose| self.fits(judge::robot(pose)));
        fitting.unwrap_or_else(pick)
    }
}
