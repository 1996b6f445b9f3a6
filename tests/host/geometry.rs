//! Poses and moves, with and without a board.

use fastrand::Rng;
use pivot_planner::{Heading, Move};
use testkit::judge::{self, number, point, robot};

use crate::query::{any_grid, empty_grid, pose};

#[test]
fn moves_match_the_oracle_and_their_inverses_undo_them() {
    let grid = empty_grid((9, 9));
    for before in Heading::ALL.map(|heading| pose(4, 4, heading)) {
        assert_eq!(before.front().map(point), Some(robot(before).front));
        for action in Move::ALL {
            let after = before.after(action).unwrap();
            assert_eq!(Some(robot(after)), grid.apply(robot(before), number(action)));
            assert_eq!(after.after(action.inverse()), Some(before));
        }
    }
}

#[test]
fn geometry_does_not_wrap() {
    const MAX: u16 = u16::MAX;
    for edge in [
        pose(0, 5, Heading::North),
        pose(5, MAX, Heading::East),
        pose(MAX, 5, Heading::South),
        pose(5, 0, Heading::West),
    ] {
        assert_eq!((edge.front(), edge.after(Move::Forward)), (None, None));
    }
}

#[test]
fn a_board_allows_the_moves_that_the_oracle_allows() {
    let mut rng = Rng::with_seed(14);
    for _ in 0..50 {
        let grid = any_grid((8, 8), &mut rng);
        let board = judge::board::<8, 8>(&grid);
        let places = || (0..10).chain([31, 32, u16::MAX]);
        for (row, col) in places().flat_map(|row| places().map(move |col| (row, col))) {
            for at in Heading::ALL.map(|heading| pose(row, col, heading)) {
                assert_eq!(board.fits(at), grid.fits(robot(at)));
                for action in Move::ALL {
                    assert_eq!(
                        board.apply(at, action).map(robot),
                        grid.apply(robot(at), number(action))
                    );
                }
            }
        }
    }
}
