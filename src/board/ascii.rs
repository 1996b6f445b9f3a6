//! A board as text: one parser for compile time and run time, and the drawing it reads.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::{Board, Cols, Width, stride};
use crate::describe::describe;
use crate::geometry::Cell;

/// Sets the bit in `free`, which starts all zero, of each free cell in `text`.
///
/// The loop makes no call per byte. That keeps the largest board under the compiler's limit on
/// the steps of a const evaluation.
#[expect(clippy::indexing_slicing, reason = "`get` is not const; the index is checked first")]
pub(super) const fn parse(
    text: &str,
    free: &mut [u8],
    rows: usize,
    cols: usize,
) -> Result<(), ParseError> {
    let mut rest = match text.as_bytes() {
        [0xEF, 0xBB, 0xBF, after_mark @ ..] => after_mark,
        bytes => bytes,
    };
    let (stride, bytes) = (stride(cols), free.len());
    // The next cell of the board, and the position in the text. Any character outside ASCII is
    // an error, so until then bytes count as columns.
    let (mut row, mut col) = (0, 0);
    let (mut line, mut column) = (1, 0);
    let mut after_blank = false;

    let kind = loop {
        column += 1;
        match rest {
            [] | [b'\n', ..] if col == cols => (row, col) = (row + 1, 0),
            [] | [b'\n', ..] if col == 0 => {}
            [] | [b'\n', ..] => break ParseErrorKind::RowTooShort,
            [b' ' | b'\t' | b'\r', ..] => {}
            [cell @ (b'.' | b'0' | b'#' | b'1'), ..] => {
                if after_blank && col > 0 {
                    column -= 1;
                    break ParseErrorKind::BadCell;
                } else if row == rows {
                    break ParseErrorKind::TooManyRows;
                } else if col == cols {
                    break ParseErrorKind::RowTooLong;
                }
                let index = row * stride + col / 8;
                if matches!(cell, b'.' | b'0') && index < bytes {
                    free[index] |= 1 << (col % 8);
                }
                col += 1;
            }
            _ => break ParseErrorKind::BadCell,
        }
        match rest {
            [] if row == rows => return Ok(()),
            [] => break ParseErrorKind::TooFewRows,
            [b'\n', after @ ..] => (rest, line, column) = (after, line + 1, 0),
            [byte, after @ ..] => (rest, after_blank) = (after, *byte <= b' '),
        }
    };
    Err(ParseError { line, column, kind })
}

/// Panics with the place and cause of `error`. A const panic cannot format, so this spells the
/// message out, from its end to its start.
#[track_caller]
#[expect(clippy::indexing_slicing, clippy::panic, reason = "it exists to panic")]
pub(super) const fn refuse(error: ParseError) -> ! {
    let mut message = [0; 160];
    let mut start = message.len();
    let pieces = [
        (error.kind.cause(), 0),
        (": ", error.column),
        (", column ", error.line),
        ("bad map: line ", 0),
    ];
    let mut piece = 0;
    while piece < pieces.len() {
        let (text, mut number) = pieces[piece];
        let mut text = text.as_bytes();
        while let [before @ .., last] = text {
            start -= 1;
            (message[start], text) = (*last, before);
        }
        while number > 0 {
            start -= 1;
            (message[start], number) = (b'0' + (number % 10) as u8, number / 10);
        }
        piece += 1;
    }
    match core::str::from_utf8(message.split_at(start).1) {
        Ok(message) => panic!("{}", message),
        Err(_) => panic!("bad map"),
    }
}

/// Reads what [`Board::from_ascii`] reads.
impl<const N: usize, const M: usize> FromStr for Board<N, M>
where
    Cols<M>: Width,
{
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut board = Self::full();
        parse(text, board.bits_mut(), N, M)?;
        Ok(board)
    }
}

/// Writes what [`Board::from_ascii`] reads: a line of `.` and `#` for each row.
impl<const N: usize, const M: usize> fmt::Display for Board<N, M>
where
    Cols<M>: Width,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..N as u16 {
            for col in 0..M as u16 {
                f.write_char(if self.is_blocked(Cell::new(row, col)) { '#' } else { '.' })?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

describe! {
    /// The size and the drawing, so that a failed assertion shows a picture.
    impl[const N: usize, const M: usize] Board<N, M> where [Cols<M>: Width];
    |self, f| {
        put!(f, "Board<{}, {}>", N, M);
        for row in 0..N as u16 {
            put!(f, "\n");
            for col in 0..M as u16 {
                match self.is_blocked(Cell::new(row, col)) {
                    true => put!(f, "#"),
                    false => put!(f, "."),
                }
            }
        }
    }
}

/// Where and why a text is not a board. It displays as `line 2, column 4: cause`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ParseError {
    /// The line of the text, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong there.
    pub kind: ParseErrorKind,
}

/// The cause of a [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// A character other than `.`, `#`, `0` or `1`, or a space between two cells.
    BadCell,
    /// A row has fewer cells than the board has columns.
    RowTooShort,
    /// A row has more cells than the board has columns.
    RowTooLong,
    /// The text has fewer rows than the board.
    TooFewRows,
    /// The text has more rows than the board.
    TooManyRows,
}

impl ParseErrorKind {
    const fn cause(self) -> &'static str {
        match self {
            Self::BadCell => "not a cell: write . or 0 for free, # or 1 for blocked, with no gaps",
            Self::RowTooShort => "the row has fewer cells than the board has columns",
            Self::RowTooLong => "the row has more cells than the board has columns",
            Self::TooFewRows => "the map has fewer rows than the board",
            Self::TooManyRows => "the map has more rows than the board",
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: ", self.line, self.column)?;
        f.write_str(self.kind.cause())
    }
}

impl core::error::Error for ParseError {}
