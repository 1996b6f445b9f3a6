//! Cells far off the board, and large goals and distances, where a product passes 16 bits.
#![no_std]
#![no_main]

use core::hint::black_box;

use pivot_planner::{
    Board, Body, BodyPlanner, Cell, Drive, DriveGoal, DrivePlanner, Goal, Heading, Leg, Move,
    PlanError, Planner, Point, Pose, Scale, min_moves,
};

const SAMPLE: Board<5> = Board::from_ascii("...##\n...#.\n.#.##\n##..#\n.....");
const START: Pose = Pose::new(Cell::new(0, 0), Heading::East);
const SCALE: Scale = Scale::new(10_000, Point::new(-1_000_000_000, 1_000_000_000));
const BODY: Body = Body::round(SCALE, 5_000);

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    assert!(black_box(SAMPLE).is_blocked(black_box(Cell::new(16_384, 0))));
    let cost = DrivePlanner::new()
        .plan(black_box(&SAMPLE), &Drive::OMNI, START, Cell::new(4, 4))
        .map(|route| route.cost());
    assert!(cost == Ok(7) && min_moves(black_box(&SAMPLE)) == Ok(7));

    let everywhere = black_box(Goal::rect(Cell::new(0, 0), Cell::new(u16::MAX, 999)));
    let reached = |row| everywhere.reached(Pose::new(Cell::new(row, 1), Heading::East));
    assert!(reached(65) == Some(65_001) && reached(66) == Some(usize::MAX));

    for far in (5..16).map(|bit| 1 << bit).chain([u16::MAX - 1, u16::MAX]) {
        for cell in [Cell::new(far, 0), Cell::new(0, far), Cell::new(far, far)] {
            is_off_the_board(black_box(cell));
        }
    }
    avr::stop("passed")
}

#[inline(never)]
fn is_off_the_board(cell: Cell) {
    let mut board = black_box(Board::<5>::empty());
    assert!(
        board.set_blocked(cell, true).is_err() && board.fill_rect(START.rear, cell, true).is_err()
    );
    assert!(board.is_blocked(cell) && !BODY.can_turn(&board, cell));
    assert!(SCALE.cell_at(SCALE.centre(cell)) == Ok(cell));
    let clear = BODY.distance_to_obstacle(&board, Leg::new(START.rear, cell), 0);
    assert!(clear.is_some_and(|clear| (39_999..=56_569).contains(&clear)));

    let (board, drive) = (&board, &Drive::OMNI);
    let (mut planner, mut drive_planner, mut body_planner) =
        (Planner::new(), DrivePlanner::new(), BodyPlanner::new());
    for pose in Heading::ALL.map(|heading| Pose::new(cell, heading)) {
        assert!(!board.fits(pose) && !BODY.fits(board, pose));
        assert!(board.apply(pose, Move::Forward).is_none());
        assert!(board.nearest_fit(pose, 9).is_none() && BODY.nearest_fit(board, pose, 9).is_none());
        let errors = [
            planner.plan(board, pose, START.rear).err(),
            drive_planner.plan(board, drive, pose, START.rear).err(),
            body_planner.plan(board, &BODY, pose, START.rear).err(),
        ];
        assert!(errors == [Some(PlanError::StartOffBoard); 3]);
    }

    let errors = [
        planner.plan(board, START, cell).err(),
        drive_planner.plan(board, drive, START, cell).err(),
        drive_planner.plan(board, drive, START, DriveGoal::front_on(cell)).err(),
        body_planner.plan(board, &BODY, START, cell).err(),
    ];
    assert!(errors == [Some(PlanError::GoalOffBoard); 4]);

    // The rectangle from the board's last cell outward, and the cell within reach nearest to `cell`.
    let goal = Goal::rect(Cell::new(4, 4), Cell::new(cell.row.max(4), cell.col.max(4)));
    let costs = [
        planner.plan(board, START, goal).map(|route| route.cost()),
        drive_planner.plan(board, drive, START, goal).map(|route| route.cost()),
        body_planner.plan(board, &BODY, START, goal).map(|route| route.cost()),
    ];
    assert!(costs == [Ok(7), Ok(7), Ok(9)]);
    let nearest = [
        planner.reach(board, START).map(|reach| reach.nearest(cell)),
        drive_planner.reach(board, drive, START).map(|reach| reach.nearest(cell)),
        body_planner.reach(board, &BODY, START).map(|reach| reach.nearest(cell)),
    ];
    assert!(nearest == [Ok(Cell::new(cell.row.min(4), cell.col.min(4))); 3]);
}
