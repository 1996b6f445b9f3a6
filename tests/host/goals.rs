//! `Goal` and `DriveGoal`.

use pivot_planner::Heading::{East, North, South, West};
use pivot_planner::{Board, Drive, DriveGoal, DrivePlanner, Goal, PlanError, Planner};

use crate::query::{cell, pose};

const MAX: u16 = u16::MAX;

#[test]
fn a_goal_names_the_first_member_that_a_pose_reaches() {
    let one = Goal::cell(cell(2, 3));
    assert_eq!(
        [pose(2, 3, West), pose(2, 2, East), pose(2, 2, West)].map(|at| one.reached(at)),
        [Some(0), Some(0), None]
    );

    let bay = Goal::rect(cell(4, 2), cell(2, 5));
    assert_eq!(bay, Goal::rect(cell(2, 2), cell(4, 5)));
    assert_eq!(bay.reached(pose(3, 4, East)), Some(6));
    assert_eq!(bay.reached(pose(3, 4, North)), Some(2));
    assert_eq!(bay.reached(pose(5, 5, North)), Some(11));
    for outside in [pose(1, 3, East), pose(5, 3, East), pose(3, 1, South), pose(3, 6, South)] {
        assert_eq!(bay.reached(outside), None);
    }

    let cells = [cell(9, 9), cell(0, 1), cell(0, 0)];
    let list = Goal::from(&cells);
    assert_eq!(
        [pose(0, 0, East), pose(0, 0, North), pose(5, 5, East)].map(|at| list.reached(at)),
        [Some(1), Some(2), None]
    );
    assert_eq!(list.reached(pose(MAX, 0, South)), None);
    assert_eq!(DriveGoal::from(list).reached(pose(0, 0, South)), Some(2));

    let dock = DriveGoal::pose(pose(1, 1, East));
    assert_eq!([pose(1, 1, East), pose(1, 2, West)].map(|at| dock.reached(at)), [Some(0), None]);
}

#[test]
fn a_rectangle_may_reach_far_off_the_board() {
    let board = Board::<8>::from_fn(|at| at.col == 7);
    let (mut planner, mut drive_planner) = (Planner::new(), DrivePlanner::new());
    for (corner, expected) in [
        (cell(0, 0), Ok(0)),
        (cell(7, 6), Ok(12)),
        (cell(0, 7), Err(PlanError::GoalBlocked)),
        (cell(0, 8), Err(PlanError::GoalOffBoard)),
        (cell(8, 0), Err(PlanError::GoalOffBoard)),
        (cell(MAX, MAX), Err(PlanError::GoalOffBoard)),
    ] {
        let (start, goal) = (pose(0, 0, East), Goal::rect(corner, cell(MAX, MAX)));
        assert_eq!(planner.plan(&board, start, goal).map(|route| route.len()), expected);
        let route = drive_planner.plan(&board, &Drive::OMNI, start, goal);
        assert_eq!(route.map(|route| route.len()), expected);
    }
    let everything = Goal::rect(cell(0, 0), cell(MAX, MAX));
    assert_eq!(everything.reached(pose(MAX, MAX, South)), Some(u32::MAX as usize));
}

#[test]
fn a_rectangle_may_overhang_a_row_that_fills_its_bytes() {
    let (board, goal) = (Board::<32>::empty(), Goal::rect(cell(0, 30), cell(0, 40)));
    assert_eq!(
        Planner::new().plan(&board, pose(0, 0, East), goal).map(|route| route.len()),
        Ok(29)
    );
}
