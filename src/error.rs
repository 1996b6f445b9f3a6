//! Every error of the crate.

use core::{error::Error, fmt};

use crate::geometry::{Cell, Move, Point};

/// Why there is no route to hand out. The planner stays usable after each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PlanError {
    /// One of the start's two cells, or a body's axle, is off the board.
    StartOffBoard,
    /// The robot touches a blocked cell at the start, or a body sticks out over the board's edge.
    StartBlocked,
    /// The goal is an `any_of` with no members.
    GoalEmpty,
    /// Every member of the goal is off the board.
    GoalOffBoard,
    /// Every member of the goal that is on the board is blocked, or the body does not fit it.
    GoalBlocked,
    /// The start and the goal are free, and no moves lead from one to the other.
    NoRoute,
    /// `route` was called while the search was still pending.
    Unfinished,
    /// The planner holds no search for this board, goal and robot: none was begun, or one of the
    /// three has changed in a way that spoils it. Begin again.
    Stale,
    /// The route has more runs than the [`Plan`](crate::Plan) can hold.
    PlanTooSmall {
        /// The `CAP` that would hold the route.
        needed: usize,
    },
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StartOffBoard => "the start is off the board",
            Self::StartBlocked => "the start is blocked",
            Self::GoalEmpty => "the goal has no members",
            Self::GoalOffBoard => "the goal is off the board",
            Self::GoalBlocked => "the goal is blocked",
            Self::NoRoute => "no route leads from the start to the goal",
            Self::Unfinished => "the search has not finished: advance it, or begin again",
            Self::Stale => "no search matches this board, goal and robot: begin again",
            Self::PlanTooSmall { needed } => {
                return write!(f, "the plan is too small: the route needs a capacity of {needed}");
            }
        })
    }
}

impl Error for PlanError {}

/// Why a [`Board`](crate::Board) refused a cell or a row. The board is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BoardError {
    /// This cell is off the board.
    CellOffBoard(Cell),
    /// This row is off the board.
    RowOffBoard(u16),
    /// The buffer does not have the length of a row.
    RowLength {
        /// The bytes in a row of this board.
        expected: usize,
        /// The bytes in the buffer.
        found: usize,
    },
    /// A row's last byte has a bit set past the last column: the bytes are from a wider board,
    /// or in the opposite bit order.
    StrayBits,
    /// The number given for this cell is neither 0 nor 1.
    BadValue(Cell),
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CellOffBoard(cell) => write!(f, "cell {cell} is off the board"),
            Self::RowOffBoard(row) => write!(f, "row {row} is off the board"),
            Self::RowLength { expected, found } => {
                write!(f, "a row of this board takes {expected} bytes, not {found}")
            }
            Self::StrayBits => f.write_str("the row has a bit set past its last column"),
            Self::BadValue(cell) => write!(f, "cell {cell} is neither 0 nor 1"),
        }
    }
}

impl Error for BoardError {}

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
    pub(crate) const fn cause(self) -> &'static str {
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

impl Error for ParseError {}

/// A cost that is not from 1 to [`Drive::MAX_COST`](crate::Drive::MAX_COST).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct CostError {
    /// The move that the cost was for.
    pub action: Move,
    /// The refused cost.
    pub cost: u32,
}

impl fmt::Display for CostError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the cost of {} must be from 1 to 15, not {}", self.action, self.cost)
    }
}

impl Error for CostError {}

/// A text that does not name a [`Heading`](crate::Heading) or a [`Move`]. It displays with the
/// names that do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum NameError {
    /// The text was read as a heading.
    NotAHeading,
    /// The text was read as a move.
    NotAMove,
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAHeading => "not a heading: write north, east, south or west",
            Self::NotAMove => {
                "not a move: write one of forward, backward, left, right, pivot-rear-cw, \
                 pivot-rear-ccw, pivot-front-cw, pivot-front-ccw"
            }
        })
    }
}

impl Error for NameError {}

/// Why a [`Scale`](crate::Scale) cannot be made, or has no cell for a point.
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
    pub(crate) const fn summary(self) -> &'static str {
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

impl Error for ScaleError {}

/// Why a [`Body`](crate::Body) cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BodyError {
    /// The outline has no points.
    EmptyOutline,
    /// With its padding, the body has no length or no width.
    NoSize,
    /// The body's turning circle is more than 31 cells across.
    TooLarge {
        /// The smallest cell that would do, in millimetres.
        least_cell_size: u32,
    },
}

impl BodyError {
    pub(crate) const fn summary(self) -> &'static str {
        match self {
            Self::EmptyOutline => "the body's outline has no points",
            Self::NoSize => "the body has no length or no width",
            Self::TooLarge { .. } => "the body's turning circle is more than 31 cells across",
        }
    }
}

impl fmt::Display for BodyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.summary())?;
        match self {
            Self::TooLarge { least_cell_size } => {
                write!(f, ": it needs cells of at least {least_cell_size} mm")
            }
            _ => Ok(()),
        }
    }
}

impl Error for BodyError {}
