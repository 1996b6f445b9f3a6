//! The `pathfinding` crate's searches, given every fair advantage: a pose without its heading in
//! one word, a floor with a border so that no bounds are tested, and successors in an array.

use pathfinding::prelude::{astar, bfs};
use pivot_planner::{Board, Cell, Cols, Pose, Width};

/// Twice the index of a pose's top-left cell, plus 1 if its other cell is below that.
type Node = u32;

/// Indexes have a power of two to a row, so that the heuristic needs no division.
const ROW: u32 = 128;

pub struct Rivals {
    free: Vec<bool>,
}

fn index(cell: Cell) -> u32 {
    (u32::from(cell.row) + 1) * ROW + u32::from(cell.col) + 1
}

fn node(pose: Pose) -> Node {
    let (rear, front) = (index(pose.rear), index(pose.front().expect("on the board")));
    2 * rear.min(front) + u32::from(rear.abs_diff(front) == ROW)
}

fn ends(node: Node) -> [u32; 2] {
    [node / 2, node / 2 + if node % 2 == 1 { ROW } else { 1 }]
}

impl Rivals {
    pub fn new<const N: usize>(board: &Board<N>) -> Self
    where
        Cols<N>: Width,
    {
        assert!(N + 2 <= ROW as usize);
        let mut free = vec![false; (N + 2) * ROW as usize];
        for cell in (0..N as u16).flat_map(|row| (0..N as u16).map(move |col| Cell::new(row, col)))
        {
            free[index(cell) as usize] = !board.is_blocked(cell);
        }
        Self { free }
    }

    /// The moves in the route that `bfs` finds.
    pub fn bfs(&self, start: Pose, goal: Cell) -> Option<usize> {
        let is_goal = |&node: &_| ends(node).contains(&index(goal));
        bfs(&node(start), |&node: &_| self.successors(node), is_goal).map(|path| path.len() - 1)
    }

    /// The same for `astar`. Its heuristic is exact on an empty floor.
    pub fn astar(&self, start: Pose, goal: Cell) -> Option<usize> {
        let goal = index(goal);
        let from = |at: u32| (at / ROW).abs_diff(goal / ROW) + (at % ROW).abs_diff(goal % ROW);
        let heuristic = |&node: &_| from(ends(node)[0]).min(from(ends(node)[1]));
        let successors = |&node: &_| self.successors(node).map(|next| (next, 1));
        astar(&node(start), successors, heuristic, |node| heuristic(node) == 0)
            .map(|(path, _)| path.len() - 1)
    }

    fn successors(&self, node: Node) -> impl Iterator<Item = Node> + use<> {
        let (at, upright) = (node / 2, node % 2);
        let (along, across) = if upright == 1 { (ROW, 1) } else { (1, ROW) };
        let is_free = |at| self.free[at as usize];
        let (mut next, mut count) = ([0; 8], 0);
        let mut add = |at, upright| {
            next[count] = 2 * at + upright;
            count += 1;
        };
        if is_free(at - along) {
            add(at - along, upright);
        }
        if is_free(at + 2 * along) {
            add(at + along, upright);
        }
        for (beside, square) in [(at - across, at - across), (at + across, at)] {
            if is_free(beside) && is_free(beside + along) {
                add(beside, upright);
                add(square, 1 - upright);
                add(square + along, 1 - upright);
            }
        }
        next.into_iter().take(count)
    }
}
