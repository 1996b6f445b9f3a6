//! The small methods that save firmware its own.

use fastrand::Rng;
use pivot_planner::Heading::{East, North, South, West};
use pivot_planner::{Board, BoardError, DriveGoal, Goal, Heading, Move, NameError};
use testkit::judge::{self, point};

use crate::query::{any_grid, cell, pose};

#[test]
fn a_rectangle_is_filled_whole_or_not_at_all() {
    let mut rng = Rng::with_seed(24);
    let mut grid = any_grid((9, 40), &mut rng);
    let mut board: Board<9, 40> = judge::board(&grid);
    assert_eq!((board.rows(), board.cols()), (9, 40));
    for _ in 0..500 {
        let [a, b] = [(); 2].map(|()| cell(rng.u16(..10), rng.u16(..42)));
        let (off, blocked) = ([a, b].into_iter().find(|&at| !grid.contains(point(at))), rng.bool());
        assert_eq!(board.fill_rect(a, b, blocked).err(), off.map(BoardError::CellOffBoard));
        for row in (a.row.min(b.row)..=a.row.max(b.row)).filter(|_| off.is_none()) {
            for col in a.col.min(b.col)..=a.col.max(b.col) {
                grid.set(point(cell(row, col)), blocked.into());
            }
        }
        assert_eq!(board, judge::board(&grid));
    }
}

#[test]
fn a_heading_turns() {
    assert_eq!(Heading::ALL.map(Heading::clockwise), [East, South, West, North]);
    assert_eq!(Heading::ALL.map(Heading::counter_clockwise), [West, North, East, South]);
    assert_eq!(Heading::ALL.map(Heading::opposite), [South, West, North, East]);
}

#[test]
fn names_parse_as_people_type_them() {
    for heading in Heading::ALL {
        let name = heading.to_string();
        for text in [&name, &name.to_uppercase(), &name[..1], &name[..1].to_uppercase()] {
            assert_eq!(text.parse(), Ok(heading));
        }
    }
    for action in Move::ALL {
        assert_eq!(action.to_string().parse(), Ok(action));
        assert_eq!(action.to_string().to_uppercase().replace('-', "_").parse(), Ok(action));
        assert!(NameError::NotAMove.to_string().contains(&format!(" {action}")));
    }
    for text in ["", "no", "northeast", " east", "f", "pivot-rear", "é"] {
        assert_eq!(text.parse::<Heading>(), Err(NameError::NotAHeading));
        assert_eq!(text.parse::<Move>(), Err(NameError::NotAMove));
    }
}

#[test]
fn a_goal_says_which_member_a_cell_or_an_end_is_on() {
    let everything = Goal::rect(cell(0, 0), cell(u16::MAX, u16::MAX));
    assert_eq!(everything.index_of(cell(u16::MAX, u16::MAX)), Some(u32::MAX as usize));
    let bay = Goal::rect(cell(3, 6), cell(2, 4));
    let indexes = [cell(2, 4), cell(3, 5), cell(1, 4), cell(4, 4), cell(2, 3), cell(2, 7)]
        .map(|at| bay.index_of(at));
    assert_eq!(indexes, [Some(0), Some(4), None, None, None, None]);

    let at = pose(1, 1, East);
    let reached =
        |goal: fn(_) -> DriveGoal<'static>| [cell(1, 1), cell(1, 2)].map(|on| goal(on).reached(at));
    assert_eq!(
        [reached(DriveGoal::rear_on), reached(DriveGoal::front_on)],
        [[Some(0), None], [None, Some(0)]]
    );
}
