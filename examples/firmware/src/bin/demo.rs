//! Solves the puzzle's sample and a 100x100 maze in the micro:bit's 16 KiB, and logs the routes.
#![no_std]
#![no_main]

use core::hint::black_box;

use pivot_planner::{Board, Cell, Cols, Heading, Planner, Pose, Width, min_moves};

static SAMPLE: Board<5> = Board::from_ascii(include_str!("../../../maps/sample.txt"));

#[cortex_m_rt::entry]
fn main() -> ! {
    // In RAM, as a map that sensors correct would be.
    static mut MAZE: Board<100> =
        Board::from_ascii(include_str!("../../../../tests/data/bench/maze-100.txt"));

    solve("sample", &SAMPLE, 7);
    solve("maze", MAZE, 781);

    let moves = min_moves(black_box(&*MAZE));
    defmt::info!("min_moves on the maze: {}", moves);
    assert_eq!(moves, Ok(781));
    firmware::pass()
}

/// Plans with a planner on the stack, logs the route, and checks it.
#[inline(never)]
fn solve<const N: usize>(name: &str, board: &Board<N>, expected: usize)
where
    Cols<N>: Width,
{
    let start = Pose::new(Cell::new(0, 0), Heading::East);
    let goal = Cell::new(N as u16 - 1, N as u16 - 1);
    let mut planner = Planner::<N>::new();
    let route = planner.plan(board, start, goal).expect("the puzzle has a route");

    defmt::info!("{=str}: {} moves", name, route.len());
    for run in route.runs() {
        defmt::info!("  {} x {}", run.action, run.count);
    }

    assert_eq!(route.clone().count(), expected);
    let end =
        route.map(|step| step.action).try_fold(start, |pose, action| board.apply(pose, action));
    assert!(end.is_some_and(|end| end.rear == goal || end.front() == Some(goal)));
}
