//! Cells, and the offsets between them.

use core::fmt;

use super::Point;

/// One cell of the grid. Row 0 is at the top and column 0 on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cell {
    /// Counted from the top.
    pub row: u16,
    /// Counted from the left.
    pub col: u16,
}

impl Cell {
    /// The cell at `row` and `col`.
    #[must_use]
    #[inline]
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// The square of the distance to `other`, in cells.
    pub(crate) fn distance_squared(self, other: Self) -> u64 {
        let square = |a: u16, b: u16| u64::from(u32::from(a.abs_diff(b)).pow(2));
        square(self.row, other.row) + square(self.col, other.col)
    }

    /// The top left and the bottom right of the rectangle that has two opposite corners here.
    pub(crate) const fn corners(self, opposite: Self) -> (Self, Self) {
        const fn sorted(a: u16, b: u16) -> (u16, u16) {
            if a < b { (a, b) } else { (b, a) }
        }
        let (top, bottom) = sorted(self.row, opposite.row);
        let (left, right) = sorted(self.col, opposite.col);
        (Self::new(top, left), Self::new(bottom, right))
    }

    /// The cell at `offset` from this one, if it has coordinates.
    #[inline]
    pub(super) const fn checked_add(self, offset: Offset) -> Option<Self> {
        match (
            self.row.checked_add_signed(offset.down as i16),
            self.col.checked_add_signed(offset.right as i16),
        ) {
            (Some(row), Some(col)) => Some(Self { row, col }),
            _ => None,
        }
    }

    /// The cell at `offset` from this one, which must be on a board. Going below zero wraps far
    /// past the largest board, where every cell is blocked.
    #[inline]
    pub(super) const fn wrapping_add(self, offset: Offset) -> Self {
        Self {
            row: self.row.wrapping_add_signed(offset.down as i16),
            col: self.col.wrapping_add_signed(offset.right as i16),
        }
    }
}

/// `(row, col)`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// From one cell to another close by.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub(super) down: i8,
    pub(super) right: i8,
}

impl Offset {
    pub(super) const fn plus(self, other: Self) -> Self {
        Self { down: self.down + other.down, right: self.right + other.right }
    }
}

/// The layers that drive need cells off the board too, so there a cell is a [`Point`], with the
/// column as `x` and the row as `y`.
impl Cell {
    #[inline]
    pub(crate) fn to_point(self) -> Point {
        Point::new(self.col.into(), self.row.into())
    }

    /// A negative row or column wraps to one that is far off the board.
    #[inline]
    pub(crate) fn from_point(cell: Point) -> Self {
        Self::new(cell.y as u16, cell.x as u16)
    }
}
