//! The puzzle by the textbook's breadth-first search (BFS): a queue of positions and a visited
//! bitmap, both on the stack. `min_moves` is the same search, 32 columns at a time, and this program
//! checks that the two agree.
//!
//! ```sh
//! cargo run --features std --example puzzle
//! ```

use heapless::Deque;
use pivot_planner::{Board, Cell, min_moves};

const N: usize = 20;

/// The robot covers this cell, and the one below it if it is `upright`, or else the one to its right.
#[derive(Clone, Copy)]
struct Position {
    row: i32,
    col: i32,
    upright: bool,
}

/// The fewest moves from the top left corner, until either end covers the bottom right one.
fn bfs(board: &Board<N>) -> Option<u32> {
    // A negative row or column wraps to one that is off the board, and so blocked.
    let is_free = |row: i32, col: i32| !board.is_blocked(Cell::new(row as u16, col as u16));
    let far_end = |at: Position| (at.row + i32::from(at.upright), at.col + i32::from(!at.upright));
    let fits = |at: Position| is_free(at.row, at.col) && is_free(far_end(at).0, far_end(at).1);

    // A position is queued at most once, so the queue cannot overflow.
    let mut queue = Deque::<(Position, u32), { 2 * N * N }>::new();
    let mut visited = [0_u32; (2 * N * N).div_ceil(32)];
    let mut visit = |queue: &mut Deque<_, { 2 * N * N }>, at: Position, moves: u32| {
        let bit = 2 * (at.row * N as i32 + at.col) + i32::from(at.upright);
        if fits(at) && visited[bit as usize / 32] >> (bit % 32) & 1 == 0 {
            visited[bit as usize / 32] |= 1 << (bit % 32);
            assert!(queue.push_back((at, moves)).is_ok());
        }
    };

    visit(&mut queue, Position { row: 0, col: 0, upright: false }, 0);
    while let Some((at, moves)) = queue.pop_front() {
        if far_end(at) == (N as i32 - 1, N as i32 - 1) {
            return Some(moves);
        }
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let slid = Position { row: at.row + down, col: at.col + right, ..at };
            visit(&mut queue, slid, moves + 1);
            // If it can slide sideways, it can also pivot about either end within those four cells.
            if fits(slid) && at.upright == (down == 0) {
                let (row, col) = (at.row.min(slid.row), at.col.min(slid.col));
                let first = Position { row, col, upright: !at.upright };
                let second = Position { row: row + right.abs(), col: col + down.abs(), ..first };
                visit(&mut queue, first, moves + 1);
                visit(&mut queue, second, moves + 1);
            }
        }
    }
    None
}

fn main() {
    let (mut rng, mut solved) = (fastrand::Rng::with_seed(60_063), 0);
    for _ in 0..1_000 {
        let board = Board::from_fn(|_| rng.u8(..100) < 18);
        assert_eq!(bfs(&board), min_moves(&board).ok(), "{board:?}");
        solved += u32::from(bfs(&board).is_some());
    }
    assert!((100..900).contains(&solved), "the boards are all too easy, or all too hard");
    println!("the BFS and min_moves agree on 1,000 boards, of which {solved} can be solved");
}
