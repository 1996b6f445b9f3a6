//! What the values and errors look like as text, and the traits that they have.

use std::error::Error;

use pivot_planner::*;

use crate::query::{cell, pose};

#[test]
fn errors_name_their_cause() {
    let parse = |text: &str| text.parse::<Board<1, 2>>().unwrap_err();
    let errors: [(&dyn Error, &str); 20] = [
        (&PlanError::StartOffBoard, "the start is off the board"),
        (&PlanError::StartBlocked, "the start is blocked"),
        (&PlanError::GoalEmpty, "the goal has no members"),
        (&PlanError::GoalOffBoard, "the goal is off the board"),
        (&PlanError::GoalBlocked, "the goal is blocked"),
        (&PlanError::NoRoute, "no route"),
        (&PlanError::Unfinished, "begin again"),
        (&PlanError::Stale, "begin again"),
        (&PlanError::PlanTooSmall { needed: 12 }, "a capacity of 12"),
        (&BoardError::CellOffBoard(cell(1, 2)), "cell (1, 2) is off the board"),
        (&BoardError::RowOffBoard(3), "row 3 is off the board"),
        (&BoardError::RowLength { expected: 4, found: 5 }, "takes 4 bytes, not 5"),
        (&BoardError::StrayBits, "past its last column"),
        (&BoardError::BadValue(cell(1, 2)), "cell (1, 2) is neither 0 nor 1"),
        (&parse("\nx"), "line 2, column 1: not a cell"),
        (&parse("."), "fewer cells"),
        (&parse("..."), "more cells"),
        (&parse(""), "fewer rows"),
        (&parse("..\n.."), "more rows"),
        (&Drive::OMNI.try_with(Move::Left, 0).unwrap_err(), "left must be from 1 to 15, not 0"),
    ];
    for (error, cause) in errors {
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn values_have_their_names() {
    assert_eq!(Heading::ALL.map(|heading| heading.to_string()).join(" "), "north east south west");
    assert_eq!(
        Move::ALL.map(|action| action.to_string()).join(" "),
        "forward backward left right pivot-rear-cw pivot-rear-ccw pivot-front-cw pivot-front-ccw"
    );
    assert_eq!(Run { action: Move::Forward, count: 12 }.to_string(), "forward x 12");
    assert_eq!(pose(1, 2, Heading::West).to_string(), "(1, 2) west");
}

#[test]
fn debug_output_is_short() {
    assert_eq!(format!("{:?}", Board::<2, 3>::from_ascii(".#.\n...")), "Board<2, 3>\n.#.\n...");
    assert_eq!(format!("{:?}", Drive::NONE.with(Move::Left, 3)), "Drive { left=3 }");

    let (board, mut planner, mut plan) = (Board::<8>::empty(), Planner::new(), Plan::<1>::new());
    assert_eq!(format!("{planner:?}"), "Planner<8, 8> { .. }");
    assert_eq!(format!("{:?}", DrivePlanner::<8>::new()), "DrivePlanner<8, 8> { .. }");
    let flood = planner.flood(&board, cell(1, 3)).unwrap();
    assert_eq!(format!("{flood:?}"), "Flood { .. }");
    let route = flood.route(pose(0, 0, Heading::East)).unwrap();
    assert_eq!(format!("{route:?}"), "Route { from (0, 0) east, moves: 3, cost: 3 }");
    plan.load_partial(route);
    assert_eq!(format!("{plan:?}"), "Plan { forward x 2; .. }");
    let search = planner.begin_reach(&board, pose(1, 2, Heading::East)).unwrap();
    assert_eq!(format!("{search:?}"), "PendingReach { from (1, 2) east }");
}

/// This one is checked by the compiler: the types cross tasks, also in generic code.
fn _crosses_tasks<const N: usize, const M: usize>()
where
    Cols<M>: Width,
{
    fn check<T: Send + Sync + Unpin>() {}
    check::<(Board<N, M>, Planner<N, M>, DrivePlanner<N, M>, Plan<N>, Route, Flood, DriveGoal)>();
}

#[cfg(feature = "defmt")]
const _: () = {
    const fn check<T: defmt::Format>() {}
    check::<(Cell, Heading, Pose, Move, Step, Run, Board<5>, Goal, DriveGoal, Drive)>();
    check::<(Route, Plan<1>, Collision, PlanError, BoardError, ParseError, CostError)>();
    check::<(Point, Scale, Body, Leg, BodyRoute, ScaleError, BodyError, NameError)>();
    check::<(Planner<5>, DrivePlanner<5>, BodyPlanner<5>, Flood, Reach, PendingReach<5>)>();
};
