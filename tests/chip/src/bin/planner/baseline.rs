//! The baseline: the puzzle's textbook solution, as it stands. It takes one pose at a time,
//! has a visited bitmap and a queue with room for every pose, and gives the distance only.

use heapless::Deque;
use pivot_planner::{Board, Cell, Cols, Pose, Width};

const MOST_CELLS: usize = 100 * 100;

/// A pose without its heading: the top-left cell, and whether the other cell is below it.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    row: u8,
    col: u8,
    upright: bool,
}

impl Place {
    fn of(pose: Pose) -> Self {
        let front = pose.front().expect("the start is on the board");
        let first = pose.rear.min(front);
        Self { row: first.row as u8, col: first.col as u8, upright: front.col == pose.rear.col }
    }

    fn covers(self, cell: Cell) -> bool {
        let first = Cell::new(self.row.into(), self.col.into());
        let (down, right) = (u16::from(self.upright), u16::from(!self.upright));
        cell == first || cell == Cell::new(first.row + down, first.col + right)
    }
}

/// It takes a board of `N` a side, up to 100, and has its own copy at a bit a cell.
pub struct Baseline<const N: usize> {
    blocked: [u32; MOST_CELLS.div_ceil(32)],
    visited: [u32; 2 * MOST_CELLS / 32],
    queue: Deque<Place, { 2 * MOST_CELLS }>,
}

impl<const N: usize> Baseline<N> {
    pub fn new(board: &Board<N>) -> Self
    where
        Cols<N>: Width,
    {
        let mut blocked = [0; MOST_CELLS.div_ceil(32)];
        for at in
            (0..N * N).filter(|at| board.is_blocked(Cell::new((at / N) as u16, (at % N) as u16)))
        {
            blocked[at / 32] |= 1 << (at % 32);
        }
        Self { blocked, visited: [0; 2 * MOST_CELLS / 32], queue: Deque::new() }
    }

    /// The fewest moves from `start` to `goal`, searching from the start.
    pub fn forward(&mut self, start: Pose, goal: Cell) -> Option<u32> {
        let start = Place::of(start);
        self.reset();
        self.visit(start.row.into(), start.col.into(), start.upright);
        self.search(|place| place.covers(goal))
    }

    /// The same, searching from the goal.
    pub fn reversed(&mut self, start: Pose, goal: Cell) -> Option<u32> {
        let (start, row, col) = (Place::of(start), i32::from(goal.row), i32::from(goal.col));
        self.reset();
        for (row, col, upright) in
            [(row, col, false), (row, col - 1, false), (row, col, true), (row - 1, col, true)]
        {
            if self.fits(row, col, upright) {
                self.visit(row, col, upright);
            }
        }
        self.search(|place| place == start)
    }

    fn reset(&mut self) {
        self.visited[..(2 * N * N).div_ceil(32)].fill(0);
        self.queue.clear();
    }

    fn search(&mut self, is_end: impl Fn(Place) -> bool) -> Option<u32> {
        let mut moves = 0;
        while !self.queue.is_empty() {
            for _ in 0..self.queue.len() {
                let place = self.queue.pop_front()?;
                if is_end(place) {
                    return Some(moves);
                }
                let (row, col) = (i32::from(place.row), i32::from(place.col));
                if place.upright {
                    self.slide(row - 1, col, true, (row - 1, col));
                    self.slide(row + 1, col, true, (row + 2, col));
                    self.cross(row, col - 1, true, (row, col - 1));
                    self.cross(row, col + 1, true, (row, col));
                } else {
                    self.slide(row, col - 1, false, (row, col - 1));
                    self.slide(row, col + 1, false, (row, col + 2));
                    self.cross(row - 1, col, false, (row - 1, col));
                    self.cross(row + 1, col, false, (row, col));
                }
            }
            moves += 1;
        }
        None
    }

    /// Slides along the body to a pose, if the cell that it `enters` is free.
    #[inline(always)]
    fn slide(&mut self, row: i32, col: i32, upright: bool, enters: (i32, i32)) {
        if self.is_free(enters.0, enters.1) {
            self.visit(row, col, upright);
        }
    }

    /// Slides sideways to a pose if it fits, and then pivots both ways in the same `square`.
    #[inline(always)]
    fn cross(&mut self, row: i32, col: i32, upright: bool, square: (i32, i32)) {
        if self.fits(row, col, upright) {
            self.visit(row, col, upright);
            self.visit(square.0, square.1, !upright);
            self.visit(square.0 + i32::from(upright), square.1 + i32::from(!upright), !upright);
        }
    }

    #[inline(always)]
    fn visit(&mut self, row: i32, col: i32, upright: bool) {
        let at = (row as usize * N + col as usize) * 2 + usize::from(upright);
        if self.visited[at / 32] >> (at % 32) & 1 == 0 {
            self.visited[at / 32] |= 1 << (at % 32);
            assert!(
                self.queue.push_back(Place { row: row as u8, col: col as u8, upright }).is_ok()
            );
        }
    }

    #[inline(always)]
    fn fits(&self, row: i32, col: i32, upright: bool) -> bool {
        self.is_free(row, col) && self.is_free(row + i32::from(upright), col + i32::from(!upright))
    }

    #[inline(always)]
    fn is_free(&self, row: i32, col: i32) -> bool {
        let at = || row as usize * N + col as usize;
        (row as usize) < N && (col as usize) < N && self.blocked[at() / 32] >> (at() % 32) & 1 == 0
    }
}
