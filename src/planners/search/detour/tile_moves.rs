//! What the search in detour order needs to know about a robot.

use super::queue::Tiles;
use super::{Bitmap, Level, Seeds, State};
use crate::board::{Board, Cols, Row, View, Width};
use crate::geometry::{Move, Pose};
use crate::planners::search::GoalSpan;
use crate::robot::Robot;

/// One robot's moves, on 32 columns at a time. Every move costs 1 and can be undone, and the robot
/// is the same with its front and rear swapped.
pub(crate) trait TileMoves<const N: usize, const M: usize>: Send + Sync
where
    Cols<M>: Width,
{
    /// A value whose bytes are all zero.
    const NEW: Self;
    /// The moves that a walk tries, in order.
    const MOVES: &[Move];
    type Robot: Robot;
    /// One bit for each column.
    type Plane: Row<u8>;

    fn robot(&self) -> &Self::Robot;

    fn set_robot(&mut self, robot: &Self::Robot);

    /// Readies a search toward `start`, from a goal whose first span is `goal`.
    fn aim(&mut self, start: Pose, goal: GoalSpan);

    /// Where the label of a pose is. The pose is on the board, or one move off it.
    fn state(&self, pose: Pose) -> State;

    /// An estimate of the moves from a state on the board to the start. No move may change it by
    /// more than 1.
    fn estimate(&self, state: State) -> u32;

    /// Marks the seeds of a short `span`, and says where they are, unless no member is usable.
    fn mark(
        &self,
        board: &Board<N, M>,
        labels: &mut Bitmap<Self::Plane, N>,
        span: GoalSpan,
    ) -> Option<Seeds>;

    /// Makes the tiles due that hold the moves from the seeds of `level` in `row`.
    fn wake(&self, labels: &Bitmap<Self::Plane, N>, level: &mut Level<'_, N, M>, row: u16);

    /// Visits the poses of `level` in the first of the tiles of `band` that are `due`. The others
    /// become due again, and so does each tile where that leaves work.
    fn step(
        &mut self,
        board: &Board<N, M>,
        labels: &mut Bitmap<Self::Plane, N>,
        level: &mut Level<'_, N, M>,
        band: usize,
        due: Tiles<M>,
    );

    /// Whether to look for the start after a step in `band`, and not only when the level ends.
    /// Finishing the level gives a walk every shortest route to choose from, and so longer runs.
    fn may_stop_after(&self, band: usize) -> bool;

    /// Whether a pivot between two poses that fit touches nothing on its way.
    fn can_swing(&self, board: &View<'_>, pose: Pose, pivot: Move) -> bool;
}
