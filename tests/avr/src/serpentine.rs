//! A floor whose answers are known at any size, with no RAM spent on an oracle.
//!
//! ```text
//! ........    Each even row is an aisle, and the gaps between them are at alternate ends. The
//! ######..    number of rows is one more than a multiple of four, so the route ends in the
//! ........    bottom right corner.
//! ..######
//! ........
//! ```

use core::hint::black_box;

use pivot_planner::{
    Board, Body, BodyPlanner, Cell, Cols, Drive, DrivePlanner, Heading, Move, Planner, Point, Pose,
    Route, Scale, Width,
};

const START: Pose = Pose::new(Cell::new(0, 0), Heading::East);

/// Draws the floor with gaps of `gap` cells, and gives the goal and the number of gaps.
#[inline(never)]
fn draw<const N: usize, const M: usize>(board: &mut Board<N, M>, gap: u16) -> (Cell, u32)
where
    Cols<M>: Width,
{
    const { assert!(N % 4 == 1) };
    let last = M as u16 - 1;
    for wall in 0..N as u16 / 2 {
        let (row, (from, to)) =
            (2 * wall + 1, if wall % 2 == 0 { (0, last - gap) } else { (gap, last) });
        assert!(board.fill_rect(Cell::new(row, from), Cell::new(row, to), true).is_ok());
    }
    black_box((Cell::new(N as u16 - 1, last), N as u32 / 2))
}

/// A two-cell robot slides along each aisle, and sideways through each gap.
fn check(route: Option<Route<'_>>, goal: Cell, gaps: u32, cost: u32) {
    let moves = (gaps + 1) * u32::from(goal.col - 1) + 2 * gaps;
    let Some(route) = route else { panic!() };
    assert!(route.len() as u32 == moves && route.cost() == moves * cost);
    assert!(route.last().and_then(|step| step.pose.front()) == Some(goal));
}

#[inline(never)]
pub fn planner<const N: usize, const M: usize>()
where
    Cols<M>: Width,
{
    let (mut board, mut planner) = (Board::<N, M>::empty(), Planner::new());
    let (goal, gaps) = draw(&mut board, 2);
    check(planner.plan(&board, black_box(START), goal).ok(), goal, gaps, 1);
}

#[inline(never)]
pub fn drive_planner<const N: usize, const M: usize>()
where
    Cols<M>: Width,
{
    const DRIVE: Drive =
        Drive::NONE.with(Move::Forward, 15).with(Move::Backward, 15).with(Move::Right, 15);
    let (mut board, mut planner) = (Board::<N, M>::empty(), DrivePlanner::new());
    let (goal, gaps) = draw(&mut board, 2);
    check(planner.plan(&board, black_box(&DRIVE), black_box(START), goal).ok(), goal, gaps, 15);
}

/// A body of one cell turns twice at each gap.
#[inline(never)]
pub fn body_planner<const N: usize, const M: usize>()
where
    Cols<M>: Width,
{
    const BODY: Body = Body::round(Scale::new(100, Point::new(0, 0)), 50);
    let (mut board, mut planner) = (Board::<N, M>::empty(), BodyPlanner::new());
    let (goal, gaps) = draw(&mut board, 1);
    let Ok(route) = planner.plan(&board, black_box(&BODY), black_box(START), goal) else {
        panic!()
    };
    assert!(route.cost() == (gaps + 1) * u32::from(goal.col) + 4 * gaps);
    let (legs, end) = route.legs().fold((0, START.rear), |(legs, _), leg| (legs + 1, leg.to));
    assert!(legs == 2 * gaps + 1 && end == goal);
}
