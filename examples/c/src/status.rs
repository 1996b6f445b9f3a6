//! Answers as C sees them.

use core::task::Poll;

use pivot_planner::{BoardError, BodyError, PlanError};

/// What every function returns. Errors are negative.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i32)]
pub enum PivotStatus {
    Ok = 0,
    /// The search needs more slices.
    Pending = 1,
    /// The kept route has been driven to the goal of the last search.
    Arrived = 2,
    NullPointer = -1,
    /// The storage has not been through `pivot_init`, or `pivot_body_init`.
    NotInitialized = -2,
    /// A heading is not one of the four, `blocked` is not 0 or 1, or an outline has too many corners.
    BadValue = -3,
    CellOffBoard = -4,
    StartOffBoard = -5,
    StartBlocked = -6,
    GoalOffBoard = -7,
    GoalBlocked = -8,
    NoRoute = -9,
    /// There is no search or no kept route, or an edit has spoiled it, or it does not lead on from
    /// where the robot is.
    BeginAgain = -10,
    /// No call returns this: a long route is kept in parts.
    RouteTooLong = -11,
    /// A cell is not from 1 to 10,000 mm, or the board's corner is over 1,000 km from the origin.
    BadScale = -12,
    /// No body has been set.
    NoBody = -13,
    /// The body has no length or no width.
    BodyTooSmall = -14,
    /// The body's turning circle is more than 31 cells across. Use larger cells.
    BodyTooLarge = -15,
    /// A row does not have `PIVOT_ROW_BYTES` bytes, or has a bit set past its last column.
    BadRow = -16,
}

impl From<Poll<()>> for PivotStatus {
    fn from(poll: Poll<()>) -> Self {
        if poll.is_pending() { Self::Pending } else { Self::Ok }
    }
}

impl From<PlanError> for PivotStatus {
    fn from(error: PlanError) -> Self {
        match error {
            PlanError::Unfinished => Self::Pending,
            PlanError::StartOffBoard => Self::StartOffBoard,
            PlanError::StartBlocked => Self::StartBlocked,
            PlanError::GoalOffBoard => Self::GoalOffBoard,
            PlanError::GoalBlocked => Self::GoalBlocked,
            PlanError::NoRoute => Self::NoRoute,
            _ => Self::BeginAgain,
        }
    }
}

impl From<BoardError> for PivotStatus {
    fn from(error: BoardError) -> Self {
        match error {
            BoardError::CellOffBoard(_) | BoardError::RowOffBoard(_) => Self::CellOffBoard,
            _ => Self::BadRow,
        }
    }
}

impl From<BodyError> for PivotStatus {
    fn from(error: BodyError) -> Self {
        match error {
            BodyError::TooLarge { .. } => Self::BodyTooLarge,
            _ => Self::BodyTooSmall,
        }
    }
}
