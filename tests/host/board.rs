//! `Board`: cells, row bytes and text.

use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;
use pivot_planner::ParseErrorKind::{BadCell, RowTooLong, RowTooShort, TooFewRows, TooManyRows};
use pivot_planner::{Board, BoardError, Cols, Width};
use testkit::judge;

use crate::query::{any_grid, cell, picture};

fn round_trips<const N: usize, const M: usize>()
where
    Cols<M>: Width,
{
    let mut rng = Rng::with_seed(15);
    assert_eq!(Board::<N, M>::empty(), Board::from_fn(|_| false));
    assert_eq!(Board::<N, M>::full(), Board::from_fn(|_| true));
    for _ in 0..10 {
        let grid = any_grid((N, M), &mut rng);
        let board = judge::board::<N, M>(&grid);
        assert_eq!(board.to_string(), picture(&grid));
        assert_eq!(picture(&grid).parse(), Ok(board.clone()));

        let mut copy = Board::<N, M>::from_fn(|_| rng.bool());
        let mut bytes = vec![0xFF; Board::<N, M>::ROW_BYTES];
        for row in 0..N as u16 {
            board.read_row(row, &mut bytes).unwrap();
            copy.write_row(row, &bytes).unwrap();
        }
        assert_eq!(copy, board);
    }
}

#[test]
fn text_and_bytes_round_trip() {
    round_trips::<1, 1>();
    round_trips::<8, 8>();
    round_trips::<9, 31>();
    round_trips::<32, 32>();
    round_trips::<40, 65>();
    round_trips::<6, 1024>();
}

/// The stored format, version 1. These bytes must never change.
#[test]
fn row_bytes_are_fixed() {
    let stored = [[0x01, 0x80, 0x00, 0x80, 0x05], [0xFE, 0x00, 0x01, 0x00, 0x02]];
    let board = Board::<2, 35>::from_ascii(
        "#..............#...............##.#
         .#######........#................#.",
    );
    let (mut loaded, mut bytes) = (Board::full(), [0xAA; 5]);
    for (row, stored) in (0..).zip(stored) {
        board.read_row(row, &mut bytes).unwrap();
        assert_eq!(bytes, stored);
        loaded.write_row(row, &stored).unwrap();
    }
    assert_eq!(loaded, board);
}

#[test]
fn a_refused_call_changes_nothing() {
    let original = Board::<2, 10>::from_ascii("#........#\n.#.......#");
    let (mut board, mut bytes) = (original.clone(), [7; 3]);
    for at in [cell(2, 0), cell(0, 10), cell(0, 32), cell(u16::MAX, u16::MAX)] {
        assert!(board.is_blocked(at));
        assert_eq!(board.set_blocked(at, false), Err(BoardError::CellOffBoard(at)));
    }
    assert_eq!(board.write_row(2, &[0, 0]), Err(BoardError::RowOffBoard(2)));
    assert_eq!(board.write_row(0, &[0]), Err(BoardError::RowLength { expected: 2, found: 1 }));
    assert_eq!(board.write_row(0, &[0, 0b100]), Err(BoardError::StrayBits));
    assert_eq!(board.read_row(u16::MAX, &mut bytes[..2]), Err(BoardError::RowOffBoard(u16::MAX)));
    assert_eq!(board.read_row(0, &mut bytes), Err(BoardError::RowLength { expected: 2, found: 3 }));
    assert_eq!((board, bytes), (original, [7; 3]));
}

#[test]
fn cells_can_be_set_and_boards_joined() {
    let mut board = Board::<2, 3>::from_rows(&[[1, 0, 0], [0, 0, 1]]);
    for (at, blocked) in
        [(cell(0, 0), false), (cell(0, 1), true), (cell(0, 1), true), (cell(1, 1), false)]
    {
        board.set_blocked(at, blocked).unwrap();
    }
    assert_eq!(board, Board::from_ascii(".#.\n..#"));
    board.union_with(&Board::from_ascii(".#.\n#.."));
    assert_eq!(board, Board::from_ascii(".#.\n#.#"));

    let hasher = RandomState::new();
    assert_ne!(board, Board::default());
    assert_ne!(hasher.hash_one(&board), hasher.hash_one(Board::<2, 3>::empty()));
    assert_eq!(hasher.hash_one(&board), hasher.hash_one(board.clone()));
}

#[test]
fn rows_of_numbers_hold_only_0_and_1() {
    let mut rows = [[0; 10]; 2];
    rows[1][9] = 1;
    assert_eq!(Board::try_from_rows(&rows), Ok(Board::from_ascii("..........\n.........#")));
    rows[1][8] = 2;
    assert_eq!(Board::try_from_rows(&rows), Err(BoardError::BadValue(cell(1, 8))));
}

#[test]
fn a_drawing_may_be_untidy() {
    for text in ["010\n001", "\u{FEFF}.#.\r\n..#\r\n", "\n\t .#. \n\n  0.1\t\r\n \n"] {
        assert_eq!(text.parse(), Ok(Board::<2, 3>::from_rows(&[[0, 1, 0], [0, 0, 1]])), "{text:?}");
    }
}

#[test]
fn a_bad_drawing_has_a_line_a_column_and_a_cause() {
    for (text, expected) in [
        ("", (1, 1, TooFewRows)),
        ("...", (1, 4, TooFewRows)),
        ("...\n", (2, 1, TooFewRows)),
        ("...\n...\n\n  ...", (4, 3, TooManyRows)),
        ("...\n..", (2, 3, RowTooShort)),
        ("..\n...", (1, 3, RowTooShort)),
        ("\u{FEFF}....\n...", (1, 4, RowTooLong)),
        ("...\r\n  .o.", (2, 4, BadCell)),
        ("...\n.é.", (2, 2, BadCell)),
        (". . .\n...", (1, 2, BadCell)),
        ("...\r...", (1, 4, BadCell)),
    ] {
        let error = text.parse::<Board<2, 3>>().unwrap_err();
        assert_eq!((error.line, error.column, error.kind), expected, "{text:?}");
        assert_eq!(Board::<2, 3>::try_from_ascii(text), Err(error));
    }
}

#[test]
#[should_panic(expected = "bad map: line 12, column 104: not a cell")]
fn the_const_twin_panics_with_the_place() {
    let _ = Board::<2, 3>::from_ascii(&format!("{}{}x", "\n".repeat(11), " ".repeat(103)));
}
