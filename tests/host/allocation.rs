//! Nothing allocates.

use std::hint::black_box;

use pivot_planner::Heading::East;
use pivot_planner::{
    Board, Body, BodyPlanner, Drive, DriveGoal, DrivePlanner, Goal, Move, Plan, Planner, Point,
    Scale, min_moves,
};
use testkit::judge::count_slices;

use crate::query::{cell, pose};

#[test]
fn the_counting_allocator_counts() {
    let control = allocation_counter::measure(|| drop(black_box(Box::new(0))));
    assert_eq!(control.count_total, 1);
}

fn assert_no_allocation(work: impl FnOnce()) {
    assert_eq!(allocation_counter::measure(work).count_total, 0);
}

#[test]
fn planning_for_two_cells_allocates_nothing() {
    assert_no_allocation(|| {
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

        assert!(plan.next_run().is_some() && plan.pose() != Some(start));
        plan.clear();
        for goal in [DriveGoal::rear_on(goal), DriveGoal::front_on(goal)] {
            assert!(drive_planner.plan(&board, drive, start, goal).unwrap().count() >= 143);
        }
        assert!(planner.reach(&board, start).unwrap().contains(goal));
        assert_eq!(drive_planner.reach(&board, drive, start).unwrap().nearest(goal), goal);
        assert_eq!(board.nearest_fit(start, 3), Some(start));
        assert_eq!(Goal::any_of(&[start.rear, goal]).index_of(goal), Some(1));
        assert_eq!((black_box("e").parse(), black_box("left").parse()), (Ok(East), Ok(Move::Left)));
    });
}

#[test]
fn planning_for_a_body_allocates_nothing() {
    assert_no_allocation(|| {
        let scale = Scale::try_new(black_box(100), Point::new(0, 4_000)).unwrap();
        let body = &Body::try_new(scale, black_box(&[Point::new(200, 100)]), 25).unwrap();
        let (mut board, mut planner) = (Board::<40>::empty(), BodyPlanner::new());
        board.fill_rect(cell(0, 20), cell(30, 21), true).unwrap();
        let start = body.nearest_fit(&board, pose(5, 18, East), 3).unwrap();
        let goal = scale.cell_at(scale.centre(cell(5, 35))).unwrap();
        assert!(body.fits(&board, start) && body.can_turn(&board, goal));

        let cost = planner.plan(&board, body, start, goal).unwrap().cost();
        planner.begin(start);
        count_slices(|| planner.advance(&board, body, goal, 1).is_pending());
        let route = planner.route(&board, body, goal).unwrap();
        assert_eq!((route.cost(), route.end()), (cost, goal));
        for leg in route.legs().chain(route.grid_legs()) {
            assert_eq!(body.distance_to_obstacle(&board, leg, 0), None);
        }

        let mut search = planner.begin_reach(&board, body, start).unwrap();
        count_slices(|| search.advance(1).is_pending());
        assert_eq!(search.finish().nearest(goal), goal);
    });
}
