//! Between the crate's values and the oracle's.

use pivot_planner::{Board, Cell, Cols, Drive, Heading, Move, Pose, Route, Step, Width};

use crate::oracle::{Costs, Grid, Point, Robot};

pub fn point(cell: Cell) -> Point {
    (cell.row.into(), cell.col.into())
}

pub fn robot(pose: Pose) -> Robot {
    let (row, col) = point(pose.rear);
    let front = match pose.heading {
        Heading::North => (row - 1, col),
        Heading::East => (row, col + 1),
        Heading::South => (row + 1, col),
        Heading::West => (row, col - 1),
    };
    Robot { rear: (row, col), front }
}

pub fn covers(robot: Robot, cell: Cell) -> bool {
    robot.rear == point(cell) || robot.front == point(cell)
}

/// The oracle's number for `action`.
pub fn number(action: Move) -> usize {
    match action {
        Move::Forward => 0,
        Move::Backward => 1,
        Move::Left => 2,
        Move::Right => 3,
        Move::PivotRearCw => 4,
        Move::PivotRearCcw => 5,
        Move::PivotFrontCw => 6,
        Move::PivotFrontCcw => 7,
    }
}

pub fn drive(costs: &Costs) -> Drive {
    Move::ALL.into_iter().fold(Drive::NONE, |drive, action| match costs[number(action)] {
        0 => drive,
        cost => drive.with(action, cost),
    })
}

pub fn board<const N: usize, const M: usize>(grid: &Grid<impl AsRef<[u8]>>) -> Board<N, M>
where
    Cols<M>: Width,
{
    Board::from_fn(|cell| !grid.is_free(point(cell)))
}

/// Calls `slice` until it says that its search is no longer pending, and gives the number of calls.
///
/// # Panics
///
/// If the search does not end, so that a test fails and does not hang.
pub fn count_slices(mut slice: impl FnMut() -> bool) -> u32 {
    /// Five for each pose of a 1,000 x 1,000 board, the largest that a test searches in slices.
    const MOST: u32 = 10_000_000;
    (1..=MOST).find(|_| !slice()).expect("the search ends")
}

/// Makes `step` on the oracle's floor.
///
/// # Panics
///
/// If it collides, or does not end where it says.
pub fn make(grid: &Grid<impl AsRef<[u8]>>, before: Robot, step: Step) -> Robot {
    let after = grid.apply(before, number(step.action));
    assert!(after == Some(robot(step.pose)), "{step:?} from {before:?} gives {after:?}");
    robot(step.pose)
}

/// Drives `route` from `start` on the oracle's floor, and gives where it ends and what it cost.
///
/// # Panics
///
/// If a step collides or is not in `costs`, or the route's counts are ever wrong.
pub fn replay(
    grid: &Grid<impl AsRef<[u8]>>,
    costs: &Costs,
    start: Pose,
    mut route: Route<'_>,
) -> (Robot, u32) {
    let (mut at, total) = (robot(start), route.cost());
    assert!(grid.fits(at) && route.pose() == start, "{route:?} has a bad start");
    let mut spent = 0;
    for left in (0..route.len()).rev() {
        assert!(!route.is_empty());
        let step = route.next().expect("the route is as long as it says");
        at = make(grid, at, step);
        assert!(costs[number(step.action)] > 0, "the drive lacks {}", step.action);
        spent += costs[number(step.action)];
        assert!((route.len(), route.cost()) == (left, total - spent), "{route:?} miscounts");
    }
    assert!(route.is_empty() && route.next().is_none() && spent == total, "{route:?} goes on");
    (at, total)
}
