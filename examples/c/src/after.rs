//! What the end of the kept steps or legs means, which is the same for both kinds of robot.

use pivot_planner::Cell;

use crate::status::PivotStatus;

/// What comes after the steps or legs that are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum After {
    Nothing,
    /// More of them, which the last search has.
    NextPart,
    /// An arrival at this goal.
    Goal(Cell),
}

impl After {
    /// A search has begun. The next part is lost, and a trip that is over must not pass for the
    /// new one.
    pub fn note_begin(&mut self, is_used_up: bool) {
        if is_used_up || *self == Self::NextPart {
            *self = Self::Nothing;
        }
    }

    /// The route to `goal` was asked for, and `status` came instead. Unless it is still to come,
    /// the end of a route to another goal must not pass for an arrival at this one.
    pub fn note_no_route(&mut self, goal: Cell, status: PivotStatus) {
        if status != PivotStatus::Pending && matches!(*self, Self::Goal(kept) if kept != goal) {
            *self = Self::Nothing;
        }
    }

    /// What to say when no step or leg is left.
    pub fn status(self) -> PivotStatus {
        if matches!(self, Self::Goal(_)) { PivotStatus::Arrived } else { PivotStatus::BeginAgain }
    }
}
