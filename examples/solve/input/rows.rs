//! Collects cells into a floor, and keeps the limits that every form shares.

use super::super::floor::{Floor, MAX_SIDE};
use super::{Parsed, fault};

#[derive(Default)]
pub struct Rows {
    blocked: Vec<bool>,
    /// The finished rows.
    count: usize,
    cols: usize,
}

impl Rows {
    /// The length of each finished row.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cells in the row that is being read.
    fn pending(&self) -> usize {
        self.blocked.len() - self.count * self.cols
    }

    /// Adds the cell that is written `at`.
    pub fn push<'a>(&mut self, at: &'a str, blocked: bool) -> Parsed<'a, ()> {
        if self.count == MAX_SIDE {
            return fault(at, "more rows than the size limit of 1,024");
        } else if self.pending() == MAX_SIDE {
            return fault(at, "more columns than the size limit of 1,024");
        }
        self.blocked.push(blocked);
        Ok(())
    }

    /// Finishes the row that starts `at`.
    pub fn end_row<'a>(&mut self, at: &'a str) -> Parsed<'a, ()> {
        let (cells, cols) = (self.pending(), self.cols);
        if cells == 0 {
            return fault(at, "this row has no cells");
        } else if self.count > 0 && cells != cols {
            let others = if self.count == 1 { "the one before it has" } else { "the others have" };
            return fault(
                at,
                format_args!("this row has {}, {others} {cols}", plural(cells, "cell")),
            );
        }
        (self.count, self.cols) = (self.count + 1, cells);
        Ok(())
    }

    /// The floor, if it has the rows and the columns that were announced `at`.
    pub fn announced(self, at: &str, rows: usize, cols: Option<usize>) -> Parsed<'_, Floor> {
        if rows != self.count {
            return fault(
                at,
                format_args!("{} announced, {} found", plural(rows, "row"), self.count),
            );
        } else if let Some(cols) = cols.filter(|&cols| cols != self.cols) {
            return fault(
                at,
                format_args!("{} announced, {} found", plural(cols, "column"), self.cols),
            );
        }
        self.finish(at)
    }

    /// The floor, which should have started `at`.
    pub fn finish(self, at: &str) -> Parsed<'_, Floor> {
        if self.count == 0 {
            return fault(at, "no board found");
        }
        Ok(Floor { rows: self.count as u16, cols: self.cols as u16, blocked: self.blocked })
    }
}

/// A side that a header announces.
pub fn side(text: &str) -> Parsed<'_, usize> {
    match text.parse() {
        Ok(side @ 1..=MAX_SIDE) => Ok(side),
        _ => fault(
            text,
            format_args!(
                "{} is outside the size limit: a side is from 1 to 1,024",
                super::quote(text)
            ),
        ),
    }
}

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
