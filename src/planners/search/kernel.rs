//! What the engine asks of a kernel.

use super::goal_span::GoalSpan;
use crate::board::{Board, Cols, Width};
use crate::geometry::Pose;
use crate::planners::route::{Flooded, Reached};
use crate::robot::Robot;

/// A search from the goal outward. Each call but `spread` does a bounded amount of work, and
/// counts as one unit of a slice's budget.
pub(crate) trait Kernel<const N: usize, const M: usize>: Flooded + Reached + Send
where
    Cols<M>: Width,
{
    /// A kernel whose bytes are all zero.
    const NEW: Self;
    /// The rows that one unit of work clears.
    const ROWS_PER_CLEAR: usize;
    type Robot: Robot;

    /// The robot that the search is for.
    fn robot(&self) -> &Self::Robot;

    /// Called at the start of every search, before `aim`.
    fn set_robot(&mut self, robot: &Self::Robot);

    /// Readies a search. `goal` is the goal's first span, as a hint of direction.
    fn aim(&mut self, until: Until<Pose>, goal: GoalSpan);

    /// Forgets the last search in `ROWS_PER_CLEAR` rows from `row`.
    fn clear(&mut self, row: usize);

    /// Takes in the first members of a `span` that is on the board.
    fn seed(&mut self, board: &Board<N, M>, span: GoalSpan) -> Seeded;

    /// Searches on, and takes at least one unit off `budget`.
    fn spread(&mut self, board: &Board<N, M>, budget: &mut u32) -> Progress;
}

/// When a search ends. The explicit tag keeps `Exhausted` all zero.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum Until<T> {
    /// When it has reached all it can: a flood.
    Exhausted = 0,
    /// When it has reached the route's start.
    Start(T),
}

impl<T> Until<T> {
    #[inline]
    pub(crate) fn start(self) -> Option<T> {
        match self {
            Self::Exhausted => None,
            Self::Start(start) => Some(start),
        }
    }

    #[inline]
    pub(crate) fn map<U>(self, map: impl FnOnce(T) -> U) -> Until<U> {
        self.start().map_or(Until::Exhausted, |start| Until::Start(map(start)))
    }
}

/// What [`Kernel::seed`] took in.
pub(crate) struct Seeded {
    /// The last member's column.
    pub(crate) last_col: u16,
    /// Whether one of them is not blocked.
    pub(crate) is_usable: bool,
}

/// Why [`Kernel::spread`] returned.
pub(crate) enum Progress {
    OutOfBudget,
    /// It reached the start, at this cost.
    Found(u32),
    /// It reached all it can.
    Exhausted,
}
