//! The baseline: the same search a state at a time, from the start. It has a visited bitmap and a
//! queue, tests the body's mask a row at a time for each new state, and gives the cost only.

use heapless::{Deque, Vec};
use pivot_planner::{Board, Cell, Cols, Pose, Width};
use testkit::bodies::{Size, state};

/// Its copy of the board has this border of blocked cells, so that no bounds are tested.
const BORDER: usize = 16;
/// The words in a row of it, and the rows. Both are enough for the largest floor here.
const WORDS: usize = 32;
const ROWS: usize = 1024;

/// A bit for each cell that the body touches, row by row, from the top left.
struct Mask {
    rows: Vec<u32, 31>,
    reach: (usize, usize),
}

impl Mask {
    fn new(size: Size, upright: Option<bool>) -> Self {
        let reach = |touches: &dyn Fn(i32) -> bool| {
            (1..16).take_while(|&away| touches(away)).count() as i32
        };
        let down = reach(&|away| size.touches((away, 0), upright));
        let right = reach(&|away| size.touches((0, away), upright));
        let bits = |row| {
            (-right..=right)
                .filter(|&col| size.touches((row, col), upright))
                .map(|col| 1 << (col + right))
                .sum::<u32>()
        };
        Self { rows: (-down..=down).map(bits).collect(), reach: (down as usize, right as usize) }
    }
}

pub struct Baseline<const N: usize, const M: usize> {
    blocked: [[u32; WORDS]; ROWS],
    /// Flat, upright and turning.
    masks: [Mask; 3],
    visited: [u32; 2 * WORDS * ROWS],
    queue: Deque<(u16, u16, bool), 16_384>,
}

impl<const N: usize, const M: usize> Baseline<N, M>
where
    Cols<M>: Width,
{
    pub fn new(board: &Board<N, M>, size: Size) -> Self {
        let mut blocked = [[u32::MAX; WORDS]; ROWS];
        for (row, col) in (0..N).flat_map(|row| (0..M).map(move |col| (row, col))) {
            if !board.is_blocked(Cell::new(row as u16, col as u16)) {
                blocked[row + BORDER][(col + BORDER) / 32] &= !(1 << ((col + BORDER) % 32));
            }
        }
        let masks = [Some(false), Some(true), None].map(|upright| Mask::new(size, upright));
        Self { blocked, masks, visited: [0; 2 * WORDS * ROWS], queue: Deque::new() }
    }

    pub fn cost(&mut self, start: Pose, goal: Cell) -> Option<u32> {
        self.visited[..(2 * N * M).div_ceil(32)].fill(0);
        self.queue.clear();
        let upright = state(start).1;
        self.visit(start.rear.row, start.rear.col, upright, upright.into());
        let mut cost = 0;
        while !self.queue.is_empty() {
            for _ in 0..self.queue.len() {
                let (row, col, upright) = self.queue.pop_front()?;
                if Cell::new(row, col) == goal {
                    return Some(cost);
                } else if upright {
                    self.visit(row.wrapping_sub(1), col, true, 1);
                    self.visit(row + 1, col, true, 1);
                } else {
                    self.visit(row, col.wrapping_sub(1), false, 0);
                    self.visit(row, col + 1, false, 0);
                }
                self.visit(row, col, !upright, 2);
            }
            cost += 1;
        }
        None
    }

    /// Queues a state if it is new, and mask number `mask` is clear there.
    #[inline(always)]
    fn visit(&mut self, row: u16, col: u16, upright: bool, mask: usize) {
        let (down, right) = (usize::from(row), usize::from(col));
        let at = (down * M + right) * 2 + usize::from(upright);
        if down < N
            && right < M
            && self.visited[at / 32] >> (at % 32) & 1 == 0
            && self.is_clear(down, right, &self.masks[mask])
        {
            self.visited[at / 32] |= 1 << (at % 32);
            assert!(self.queue.push_back((row, col, upright)).is_ok());
        }
    }

    #[inline(always)]
    fn is_clear(&self, row: usize, col: usize, mask: &Mask) -> bool {
        let (top, left) = (row + BORDER - mask.reach.0, col + BORDER - mask.reach.1);
        let (word, bit) = (left / 32, left % 32);
        self.blocked[top..].iter().zip(&mask.rows).all(|(blocked, mask)| {
            (blocked[word] >> bit | blocked[word + 1] << 1 << (31 - bit)) & mask == 0
        })
    }
}
