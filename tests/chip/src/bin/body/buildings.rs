//! Seeded floors that are like the maps of real buildings, at 100 mm a cell.

use fastrand::Rng;
use pivot_planner::{Board, Cell, Cols, Width};

/// How a building is divided and furnished, in cells.
#[derive(Clone, Copy)]
pub struct Plan {
    /// No room is longer than this.
    pub room: u16,
    pub door: u16,
    /// There is a piece of furniture for each so many cells, and it is up to `piece` a side.
    pub sparseness: usize,
    pub piece: (u16, u16),
}

impl Plan {
    pub fn draw<const N: usize, const M: usize>(self, rng: &mut Rng) -> Board<N, M>
    where
        Cols<M>: Width,
    {
        let (mut board, last) = (Board::full(), Cell::new(N as u16 - 2, M as u16 - 2));
        fill(&mut board, Cell::new(1, 1), last, false);
        for _ in 0..N * M / self.sparseness {
            let corner = Cell::new(rng.u16(..last.row), rng.u16(..last.col));
            let (down, right) = (rng.u16(..self.piece.0), rng.u16(..self.piece.1));
            fill(
                &mut board,
                corner,
                Cell::new(last.row.min(corner.row + down), last.col.min(corner.col + right)),
                true,
            );
        }
        self.divide(&mut board, Cell::new(1, 1), last, rng);
        board
    }

    /// Splits a room across its longer side, by a wall with one door or, if it is long, several.
    fn divide<const N: usize, const M: usize>(
        self,
        board: &mut Board<N, M>,
        first: Cell,
        last: Cell,
        rng: &mut Rng,
    ) where
        Cols<M>: Width,
    {
        // Here the longer side runs down the rows.
        let is_wide = last.col - first.col > last.row - first.row;
        let turn = |cell: Cell| if is_wide { Cell::new(cell.col, cell.row) } else { cell };
        let (first, last) = (turn(first), turn(last));
        let (length, width) = (last.row - first.row, last.col - first.col);
        if length <= self.room {
            return;
        }
        let wall = first.row + rng.u16(length / 3..2 * length / 3);
        let at = |row, col| turn(Cell::new(row, col));
        self.divide(board, turn(first), at(wall - 1, last.col), rng);
        self.divide(board, at(wall + 2, first.col), turn(last), rng);
        fill(board, at(wall, first.col), at(wall + 1, last.col), true);
        for _ in 0..=width / (2 * self.room) {
            let door = first.col + rng.u16(..=width - self.door);
            fill(
                board,
                at(wall - self.door / 2, door),
                at(wall + 1 + self.door / 2, door + self.door - 1),
                false,
            );
        }
    }
}

fn fill<const N: usize, const M: usize>(
    board: &mut Board<N, M>,
    corner: Cell,
    opposite: Cell,
    blocked: bool,
) where
    Cols<M>: Width,
{
    board.fill_rect(corner, opposite, blocked).expect("it is inside the building");
}
