//! Where a robot can get to.

use crate::board::View;
use crate::describe::describe;
use crate::geometry::Cell;

/// What a search from the start leaves behind.
pub(crate) trait Reached: Sync {
    /// Whether it reached a pose that has arrived at `cell`, which is free.
    fn has_reached(&self, cell: Cell) -> bool;
}

/// The cells that a robot can get to from its start: those to which `plan` has a route.
///
/// Each planner's `reach` makes one, with one search. It borrows the planner and the board. When a
/// goal is cut off, it says where to go instead.
///
/// ```
/// use pivot_planner::{Board, Cell, Heading, Planner, Pose};
///
/// let board = Board::<3, 8>::from_ascii("
///     .....#..
///     .....#..
///     .....#..");
/// let (start, goal) = (Pose::new(Cell::new(0, 0), Heading::East), Cell::new(2, 7));
/// let mut planner = Planner::new();
///
/// let reach = planner.reach(&board, start)?;
/// assert!(!reach.contains(goal));
/// let instead = reach.nearest(goal);
/// assert_eq!(instead, Cell::new(2, 4));
/// assert_eq!(planner.plan(&board, start, instead)?.len(), 5);
/// # Ok::<(), pivot_planner::PlanError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    reached: &'a dyn Reached,
    board: View<'a>,
    start: Cell,
}

impl<'a> Reach<'a> {
    pub(crate) fn new(reached: &'a dyn Reached, board: View<'a>, start: Cell) -> Self {
        Self { reached, board, start }
    }

    /// Whether the robot can get either end onto `cell` or, if it is a [`Body`](crate::Body), its
    /// axle. It takes constant time.
    #[must_use]
    pub fn contains(&self, cell: Cell) -> bool {
        self.board.is_free(cell) && self.reached.has_reached(cell)
    }

    /// The cell within reach that is nearest to `target` in a straight line. Of several, it is the
    /// one nearest to the start. The target may be blocked, or off the board.
    ///
    /// It looks along each row that the robot can get to, so at worst it takes time linear in the
    /// board's area.
    #[must_use]
    pub fn nearest(&self, target: Cell) -> Cell {
        let rank = |cell: Cell| (cell.distance_squared(target), cell.distance_squared(self.start));
        let mut best = self.start;
        // The rows within reach have no gap between them, so each pass ends at the first that has
        // no such cell.
        for (mut row, step) in [(self.start.row, 1), (self.start.row.wrapping_sub(1), -1)] {
            while let Some(cell) = self.nearest_in(row, target.col) {
                if rank(cell) < rank(best) {
                    best = cell;
                }
                row = row.wrapping_add_signed(step);
            }
        }
        best
    }

    /// The cell within reach in `row` that is nearest to `col`, and then to the start.
    fn nearest_in(&self, row: u16, col: u16) -> Option<Cell> {
        let col = col.min(self.board.cols - 1);
        let toward_start = if self.start.col < col { -1 } else { 1 };
        for distance in 0..=col.max(self.board.cols - 1 - col) as i16 {
            for by in [distance * toward_start, -distance * toward_start] {
                let cell = Cell::new(row, col.wrapping_add_signed(by));
                if self.contains(cell) {
                    return Some(cell);
                }
            }
        }
        None
    }
}

describe! {
    impl[] Reach<'_>;
    |self, f| { put!(f, "Reach {{ from {} }}", self.start) }
}
