//! A goal as a search reads it: a span at a time.

use crate::geometry::{Cell, Heading, Pose};
use crate::planners::goal::{DriveGoal, DriveGoalKind, Goal, GoalKind};
use crate::robot::Robot;

/// Members of a goal that lie side by side in one row.
#[derive(Clone, Copy)]
pub(crate) struct GoalSpan {
    pub(crate) first: Cell,
    pub(crate) last_col: u16,
    pub(crate) arrival: Arrival,
}

impl From<Pose> for GoalSpan {
    #[inline]
    fn from(Pose { rear, heading }: Pose) -> Self {
        Self { first: rear, last_col: rear.col, arrival: Arrival::Facing(heading) }
    }
}

/// How a robot must stand on a member of a goal to have arrived.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrival {
    EitherEnd,
    Rear,
    Front,
    /// With its rear on the cell, facing this way. Such a span has one member.
    Facing(Heading),
}

/// A summary of a goal, made in constant time, that tells most goals apart: the number of members
/// in a slice, or 0, then the first and the last member. It does not see the middle of a slice.
pub(crate) type Fingerprint = (u32, u32, u32);

/// A goal that a search can read.
pub(crate) trait GoalSpans {
    /// The span at `index`, until they run out. GoalSpans below a board of `rows` may be left out,
    /// but not all of them.
    fn span(&self, index: usize, rows: u16) -> Option<GoalSpan>;

    /// Whether a robot of type `R` has arrived at `pose`, which is on a board.
    fn is_reached<R: Robot>(&self, pose: Pose) -> bool;

    fn fingerprint(&self) -> Fingerprint;
}

fn pack(cell: Cell) -> u32 {
    u32::from(cell.row) << 16 | u32::from(cell.col)
}

fn fingerprint_of<T: Copy>(members: &[T], pack: fn(T) -> u32) -> Fingerprint {
    let end = |member: Option<&T>| member.copied().map_or(u32::MAX, pack);
    (members.len() as u32, end(members.first()), end(members.last()))
}

impl GoalSpans for Goal<'_> {
    #[inline(always)]
    fn span(&self, index: usize, rows: u16) -> Option<GoalSpan> {
        let (first, last_col) = match self.0 {
            GoalKind::AnyOf(cells) => cells.get(index).map(|&cell| (cell, cell.col))?,
            GoalKind::Rect { top_left, bottom_right } => {
                let below = bottom_right.row.min(rows).saturating_sub(top_left.row);
                if index > usize::from(below) {
                    return None;
                }
                (Cell::new(top_left.row + index as u16, top_left.col), bottom_right.col)
            }
        };
        Some(GoalSpan { first, last_col, arrival: Arrival::EitherEnd })
    }

    fn is_reached<R: Robot>(&self, pose: Pose) -> bool {
        R::ends(pose).into_iter().any(|cell| self.index_of(cell).is_some())
    }

    #[inline(never)]
    fn fingerprint(&self) -> Fingerprint {
        match self.0 {
            GoalKind::Rect { top_left, bottom_right } => (0, pack(top_left), pack(bottom_right)),
            GoalKind::AnyOf(cells) => fingerprint_of(cells, pack),
        }
    }
}

impl GoalSpans for DriveGoal<'_> {
    fn span(&self, index: usize, rows: u16) -> Option<GoalSpan> {
        let on = |cell: Cell, arrival| GoalSpan { first: cell, last_col: cell.col, arrival };
        let only = match self.0 {
            DriveGoalKind::Cells(goal) => return goal.span(index, rows),
            DriveGoalKind::AnyOf(poses) => return poses.get(index).map(|&pose| pose.into()),
            DriveGoalKind::Pose(pose) => pose.into(),
            DriveGoalKind::RearOn(cell) => on(cell, Arrival::Rear),
            DriveGoalKind::FrontOn(cell) => on(cell, Arrival::Front),
        };
        (index == 0).then_some(only)
    }

    fn is_reached<R: Robot>(&self, pose: Pose) -> bool {
        self.reached(pose).is_some()
    }

    fn fingerprint(&self) -> Fingerprint {
        // The heading goes in bits that no cell of a board uses, and is never 0 there.
        let pack_pose = |pose: Pose| pack(pose.rear) ^ (pose.heading as u32 + 1) << 29;
        match self.0 {
            DriveGoalKind::Cells(goal) => goal.fingerprint(),
            DriveGoalKind::Pose(pose) => fingerprint_of(&[pose], pack_pose),
            DriveGoalKind::AnyOf(poses) => fingerprint_of(poses, pack_pose),
            // No slice of one has two different ends.
            DriveGoalKind::RearOn(cell) => (1, pack(cell), !pack(cell)),
            DriveGoalKind::FrontOn(cell) => (1, pack(cell), pack(cell) ^ 1),
        }
    }
}
