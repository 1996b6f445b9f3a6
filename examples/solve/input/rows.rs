//! What the signs mean, and the board that they are collected into.

use pivot_planner::Cell;

use super::super::floor::{Floor, Ground, MAX_SIDE, Map, Options};
use super::{Parsed, fault, refuse};

// The sets of signs, as bits. A board keeps to one set.
pub const DRAWN: u8 = 1;
const DIGITS: u8 = 2;
const PERCENT: u8 = 4;
const WORDS: u8 = 8;

pub const BLANK: &str = "a blank is not a free cell: write `0` or `.`";
pub const TOO_LONG: &str = "more rows than the size limit of 1,024";
const EITHER_WAY_UP: &str = "ROS writes a table of 0, 100 and -1 with its bottom row first, and \
    people with the top one: give --first-row bottom or --first-row top";

/// What a cell that is written so holds, and the sets that have the sign.
pub fn sign(cell: &str) -> Option<(Ground, u8)> {
    // A number as a spreadsheet or NumPy formats it. `01` is not one: it may be two cells.
    let is_number = matches!(cell, "0" | "1" | "100" | "-1") || cell.contains(['.', 'e', 'E']);
    match (cell, cell.parse().ok().filter(|_| is_number && !cell.starts_with('.'))) {
        ("." | "S" | "G", _) => Some((Ground::Free, DRAWN)),
        ("#", _) => Some((Ground::Blocked, DRAWN)),
        ("?", _) => Some((Ground::Unknown, DRAWN | DIGITS | PERCENT)),
        (_, Some(0.0)) => Some((Ground::Free, DIGITS | PERCENT)),
        (_, Some(1.0)) => Some((Ground::Blocked, DIGITS)),
        (_, Some(100.0)) => Some((Ground::Blocked, PERCENT)),
        (_, Some(-1.0)) => Some((Ground::Unknown, DIGITS | PERCENT)),
        _ if cell.eq_ignore_ascii_case("false") => Some((Ground::Free, WORDS)),
        _ if cell.eq_ignore_ascii_case("true") => Some((Ground::Blocked, WORDS)),
        _ => None,
    }
}

/// Whether `cell` is no sign. An empty field passes, to be refused as a blank.
pub fn is_strange(cell: &str) -> bool {
    !cell.is_empty() && sign(cell).is_none()
}

#[derive(Default)]
pub struct Rows<'a> {
    cells: Vec<Ground>,
    /// The finished rows, and the length of each.
    count: usize,
    pub cols: usize,
    /// The sets of signs that some cell is not from.
    ruled_out: u8,
    /// Whether a cell that is not free has a sign that no drawing has, such as 100 or -1.
    has_value: bool,
    /// Where `S` and `G` stand.
    marks: [Option<Cell>; 2],
    /// The slices of the text that the board came from, in order.
    pub used: Vec<&'a str>,
    /// The columns that were left out.
    pub dropped: Vec<&'static str>,
}

impl<'a> Rows<'a> {
    /// The cells in the row that is being read.
    fn pending(&self) -> usize {
        self.cells.len() - self.count * self.cols
    }

    /// Adds the cell that is written `cell`.
    pub fn push(&mut self, cell: &'a str) -> Parsed<'a, ()> {
        let (ground, sets) = match sign(cell) {
            None if cell.is_empty() => return fault(cell, BLANK),
            None => return refuse(cell, "is not a cell: . and 0 are free, # and 1 blocked"),
            Some(sign) => sign,
        };
        self.ruled_out |= !sets;
        self.has_value |= sets & DRAWN == 0 && ground != Ground::Free;
        let here = Cell::new(self.count as u16, self.pending() as u16);
        let mark = ["S", "G"].iter().position(|&mark| mark == cell);
        if self.ruled_out == u8::MAX {
            return refuse(cell, "mixes two kinds of signs: keep to one, such as . and #");
        } else if mark.is_some_and(|mark| self.marks[mark].replace(here).is_some()) {
            return refuse(cell, "stands twice: keep one");
        }
        self.push_ground(cell, ground)
    }

    /// Adds a cell that is written `at`, in a form with signs of its own.
    pub fn push_ground(&mut self, at: &'a str, ground: Ground) -> Parsed<'a, ()> {
        if self.count == MAX_SIDE {
            return fault(at, TOO_LONG);
        } else if self.pending() == MAX_SIDE {
            return fault(at, "more columns than the size limit of 1,024");
        }
        self.cells.push(ground);
        Ok(())
    }

    /// Finishes the row that is written `row`.
    pub fn end_row(&mut self, row: &'a str) -> Parsed<'a, ()> {
        let (cells, cols) = (self.pending(), self.cols);
        if cells == 0 {
            return fault(row, "this row has no cells");
        } else if self.count > 0 && cells != cols {
            let cells = plural(cells, "cell");
            return fault(row, format_args!("this row has {cells}, the others have {cols}"));
        }
        (self.count, self.cols) = (self.count + 1, cells);
        self.used.push(row);
        Ok(())
    }

    /// The board, if it has the sides that were announced.
    pub fn announced(self, rows: &'a str, cols: Option<&'a str>) -> Parsed<'a, Self> {
        for (at, found, noun) in [(Some(rows), self.count, "row"), (cols, self.cols, "column")] {
            let Some((at, side)) = at.zip(at.map(side).transpose()?) else { continue };
            if side != found {
                return fault(at, format_args!("{} announced, {found} found", plural(side, noun)));
            }
        }
        Ok(self)
    }

    pub fn into_map(mut self, options: Options) -> Map {
        if options.is_bottom_first == Some(true) {
            self.cells = self.cells.rchunks(self.cols).flatten().copied().collect();
            self.marks.iter_mut().flatten().for_each(|at| at.row = self.count as u16 - 1 - at.row);
        }
        let is_from_ros = self.has_value && self.ruled_out & PERCENT == 0;
        let is_in_doubt = is_from_ros && options.is_bottom_first.is_none();
        let doubt = is_in_doubt.then(|| EITHER_WAY_UP.into());
        let mut blocked: Vec<_> = self.cells.iter().map(|&ground| options.blocks(ground)).collect();
        // A mark is free even under `--invert`.
        let index = |at: &Cell| usize::from(at.row) * self.cols + usize::from(at.col);
        self.marks.iter().flatten().for_each(|at| blocked[index(at)] = false);
        let floor = Floor { rows: self.count as u16, cols: self.cols as u16, blocked };
        Map { floor, start: self.marks[0], goal: self.marks[1], doubt, ..Map::default() }
    }
}

/// A side that a header announces.
pub fn side(text: &str) -> Parsed<'_, usize> {
    let side = text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    side.map_or_else(|| refuse(text, "is outside the size limit: a side is from 1 to 1,024"), Ok)
}

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
