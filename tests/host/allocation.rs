//! Nothing allocates.

use std::hint::black_box;

use pivot_planner::Heading::East;
use pivot_planner::{Board, Drive, DrivePlanner, Plan, Planner, min_moves};
use testkit::judge::count_slices;

use crate::query::{cell, pose};

#[test]
fn a_counting_allocator_sees_nothing() {
    let control = allocation_counter::measure(|| drop(black_box(Box::new(0))));
    assert_eq!(control.count_total, 1);

    let counted = allocation_counter::measure(|| {
        let board: Board<32> =
            black_box(include_str!("../data/bench/maze-32.txt")).parse().unwrap();
        let (start, goal, drive) = (pose(0, 0, East), cell(31, 31), &Drive::OMNI);
        let (mut planner, mut drive_planner) = (Planner::new(), DrivePlanner::new());
        let mut plan = Plan::<99>::new();

        planner.begin(start);
        drive_planner.begin(start);
        count_slices(|| planner.advance(&board, goal, 1).is_pending());
        count_slices(|| drive_planner.advance(&board, drive, goal, 1).is_pending());
        plan.load(planner.route(&board, goal).unwrap()).unwrap();
        assert_eq!(plan.first_collision(&board), None);
        let counts = [
            min_moves(&board).unwrap() as usize,
            plan.steps().count(),
            drive_planner.route(&board, drive, goal).unwrap().count(),
            planner.plan(&board, start, goal).unwrap().count(),
            drive_planner.plan(&board, drive, start, goal).unwrap().count(),
            planner.flood(&board, goal).unwrap().route(start).unwrap().count(),
            drive_planner.flood(&board, drive, goal).unwrap().route(start).unwrap().count(),
        ];
        assert_eq!(counts, [143; 7]);
    });
    assert_eq!(counted.count_total, 0);
}
