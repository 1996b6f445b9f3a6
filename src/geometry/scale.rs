//! Millimetres, and how they map to cells.

use core::fmt;
use core::num::NonZeroU16;

use super::Cell;

/// A place in millimetres, with the axes of ROS.
///
/// On a map, `x` is east and `y` is north. On a robot, `x` is ahead of the middle of its axle and
/// `y` is to its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Point {
    /// East, or ahead.
    pub x: i32,
    /// North, or to the left.
    pub y: i32,
}

impl Point {
    /// The point at `x` and `y`.
    #[must_use]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// `(x, y) mm`.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}) mm", self.x, self.y)
    }
}

/// Where a board lies on a map, and how large its cells are. It converts between points and cells.
///
/// ```
/// use pivot_planner::{Cell, Point, Scale};
///
/// // Cells of 100 mm, on a board whose top left corner is 1 m west and 2 m north of the origin.
/// const SCALE: Scale = Scale::new(100, Point::new(-1_000, 2_000));
///
/// assert_eq!(SCALE.cell_at(Point::new(-720, 1_990)), Ok(Cell::new(0, 2)));
/// assert_eq!(SCALE.centre(Cell::new(0, 2)), Point::new(-750, 1_950));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Scale {
    cell: NonZeroU16,
    top_left: Point,
}

impl Scale {
    /// With these two limits, the centre of every [`Cell`] fits a [`Point`].
    const MAX_CELL: u32 = 10_000;
    const MAX_CORNER: u32 = 1_000_000_000;

    /// Cells that are `cell_size` millimetres a side, on a board whose top left corner is at
    /// `top_left`.
    ///
    /// # Panics
    ///
    /// Where [`try_new`](Self::try_new) returns an error. In a `const` or `static` that is a
    /// compile error.
    #[must_use]
    #[track_caller]
    #[expect(clippy::panic, reason = "a panic in a const is a compile error")]
    pub const fn new(cell_size: u32, top_left: Point) -> Self {
        match Self::try_new(cell_size, top_left) {
            Ok(scale) => scale,
            Err(error) => panic!("{}", error.summary()),
        }
    }

    /// [`new`](Self::new) without the panic.
    ///
    /// # Errors
    ///
    /// [`ScaleError::BadCellSize`] or [`ScaleError::CornerTooFar`].
    pub const fn try_new(cell_size: u32, top_left: Point) -> Result<Self, ScaleError> {
        let (1..=Self::MAX_CELL, Some(cell)) = (cell_size, NonZeroU16::new(cell_size as u16))
        else {
            return Err(ScaleError::BadCellSize(cell_size));
        };
        if !Self::is_in_range(top_left) {
            return Err(ScaleError::CornerTooFar(top_left));
        }
        Ok(Self { cell, top_left })
    }

    /// Whether `corner` is near enough to the origin for a board or a polygon.
    pub(crate) const fn is_in_range(corner: Point) -> bool {
        corner.x.unsigned_abs() <= Self::MAX_CORNER && corner.y.unsigned_abs() <= Self::MAX_CORNER
    }

    /// The side of a cell, in millimetres.
    #[must_use]
    pub const fn cell_size(self) -> u32 {
        self.cell.get() as u32
    }

    /// The board's top left corner on the map.
    #[must_use]
    pub const fn top_left(self) -> Point {
        self.top_left
    }

    /// The cell that `point` is in. A point on the line between two cells is in the one to the
    /// east or the north, as in ROS.
    ///
    /// A scale does not know the board's size, so the cell may be past its right or bottom edge.
    /// The board and the planners refuse such a cell.
    ///
    /// # Errors
    ///
    /// [`ScaleError::NoCell`], for a point west or north of the board, or too far east or south of
    /// it for any [`Cell`].
    pub const fn cell_at(self, point: Point) -> Result<Cell, ScaleError> {
        match self.col_and_row(point) {
            Point { x: col @ 0..=0xFFFF, y: row @ 0..=0xFFFF } => {
                Ok(Cell::new(row as u16, col as u16))
            }
            _ => Err(ScaleError::NoCell(point)),
        }
    }

    /// The same cell, which may be off any board, with its column as `x` and its row as `y`.
    pub(crate) const fn col_and_row(self, Point { x, y }: Point) -> Point {
        self.in_cells(Point::new(x, y.saturating_add(1)), 0)
    }

    /// How many cells `point` is east and south of the top left corner, with `bits` after the
    /// point. One that is too far for that stays far off the board.
    pub(crate) const fn in_cells(self, point: Point, bits: u32) -> Point {
        let east = self.length_in_cells(point.x.saturating_sub(self.top_left.x), bits);
        Point::new(east, self.length_in_cells(self.top_left.y.saturating_sub(point.y), bits))
    }

    pub(crate) const fn length_in_cells(self, length: i32, bits: u32) -> i32 {
        let most = 1 << (30 - bits);
        let length =
            if length.unsigned_abs() > most as u32 { length.signum() * most } else { length };
        (length << bits).div_euclid(self.cell.get() as i32)
    }

    /// The centre of `cell`, rounded down to whole millimetres.
    #[must_use]
    pub const fn centre(self, cell: Cell) -> Point {
        let size = self.cell_size() as i32;
        let west = self.top_left.x + cell.col as i32 * size;
        let south = self.top_left.y - (cell.row as i32 + 1) * size;
        Point::new(west + size / 2, south + size / 2)
    }
}

/// Why a [`Scale`] cannot be made, or has no cell for a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ScaleError {
    /// This size of cell is not from 1 to 10,000 mm.
    BadCellSize(u32),
    /// This corner has a coordinate of more than 1,000 km.
    CornerTooFar(Point),
    /// This point is in no cell.
    NoCell(Point),
}

impl ScaleError {
    const fn summary(self) -> &'static str {
        match self {
            Self::BadCellSize(_) => "a cell must be from 1 to 10,000 mm",
            Self::CornerTooFar(_) => "the board's corner must be within 1,000 km of the origin",
            Self::NoCell(_) => "the point is off the board",
        }
    }
}

impl fmt::Display for ScaleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.summary())?;
        match self {
            Self::BadCellSize(size) => write!(f, ", not {size}"),
            Self::CornerTooFar(point) | Self::NoCell(point) => write!(f, ": it is at {point}"),
        }
    }
}

impl core::error::Error for ScaleError {}
