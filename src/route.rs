//! A route, read move by move out of a finished search.

use core::fmt;
use core::iter::{self, FusedIterator};

use crate::board::View;
use crate::error::PlanError;
use crate::geometry::{Move, Pose, Run, Step};

/// What a finished search knows: the way to the goal from each pose that it reached.
pub(crate) trait Field: Sync {
    /// An upper bound on the cost from `pose`, for a walk to count down from. `None` if the search
    /// did not reach it.
    fn countdown(&self, pose: Pose) -> Option<u32>;

    /// The best move from a reached `pose` and its cost, or `None` on the goal. `left` is the
    /// pose's true cost or its countdown. Among equally good moves, the field may prefer `last`.
    fn next(&self, board: &View<'_>, pose: Pose, left: u32, last: Move) -> Option<(Move, u8)>;
}

/// The steps from a start to a goal, computed as they are read, with no buffer.
///
/// A route borrows its planner and its board, so neither can change under it and it never ends
/// early. To edit the board while the robot drives, keep the route in a [`Plan`](crate::Plan).
/// Every method describes the steps that are left; clone the route to read it twice.
///
/// ```
/// use pivot_planner::{Board, Cell, Heading, Planner, Pose};
///
/// let (board, mut planner) = (Board::<8>::empty(), Planner::new());
/// let start = Pose::new(Cell::new(0, 0), Heading::East);
/// let route = planner.plan(&board, start, Cell::new(2, 7))?;
///
/// assert_eq!((route.len(), route.cost()), (8, 8));
/// assert_eq!(route.end(), Pose::new(Cell::new(2, 6), Heading::East));
/// let runs: Vec<String> = route.runs().map(|run| run.to_string()).collect();
/// assert_eq!(runs, ["forward x 6", "right x 2"]);
/// # Ok::<(), pivot_planner::PlanError>(())
/// ```
#[derive(Clone)]
#[must_use = "a route does nothing until its steps are read"]
pub struct Route<'a> {
    field: &'a dyn Field,
    board: View<'a>,
    pose: Pose,
    last: Move,
    moves: u32,
    cost: u32,
}

impl<'a> Route<'a> {
    /// The route from `start`, known to have `moves` moves that come to `cost`.
    #[inline]
    pub(crate) fn new(
        field: &'a dyn Field,
        board: View<'a>,
        start: Pose,
        moves: u32,
        cost: u32,
    ) -> Self {
        Self { field, board, pose: start, last: Move::Forward, moves, cost }
    }

    /// The steps from `start`, if the search reached it, with counts that are too high. The board
    /// must be the one searched.
    pub(crate) fn unmeasured(
        field: &'a dyn Field,
        board: View<'a>,
        start: Pose,
    ) -> Result<Self, PlanError> {
        let countdown: u32 = field.countdown(start).ok_or(PlanError::NoRoute)?;
        Ok(Self::new(field, board, start, u32::MAX, countdown))
    }

    /// The same with its true counts, found by walking it.
    #[inline(never)]
    pub(crate) fn measured(
        field: &'a dyn Field,
        board: View<'a>,
        start: Pose,
    ) -> Result<Self, PlanError> {
        let mut walk: Self = Self::unmeasured(field, board, start)?;
        let (moves, cost): (u32, u32) = (walk.moves, walk.cost);
        walk.by_ref().for_each(drop);
        Ok(Self::new(field, board, start, moves - walk.moves, cost - walk.cost))
    }

    /// The route from `start` and its end, if a walk on `board`, which may have been edited since
    /// the search, touches no obstacle and comes to exactly `cost`. The cost also stops a walk
    /// that an edit has sent round a loop.
    pub(crate) fn verify(
        field: &'a dyn Field,
        board: View<'a>,
        start: Pose,
        cost: u32,
    ) -> Option<(Self, Pose)> {
        let mut walk: Self = Self::new(field, board, start, u32::MAX, cost);
        while walk.cost > 0 {
            let before: Pose = walk.pose;
            if board.obstacle(before, walk.next()?.action).is_some() {
                return None;
            }
        }
        Some((Self::new(field, board, start, u32::MAX - walk.moves, cost), walk.pose))
    }

    /// The sum of the costs of the moves. With [`Planner`](crate::Planner) each costs 1.
    #[must_use]
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// Whether no steps are left.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.moves == 0
    }

    /// The pose before the next step: at first, the start.
    #[must_use]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The pose after the last step. It walks the route to find it.
    #[must_use]
    pub fn end(&self) -> Pose {
        self.clone().last().map_or(self.pose, |step| step.pose)
    }

    /// The moves, with equal neighbours joined into runs.
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone + use<'a> {
        let mut steps: Self = self.clone();
        let mut next: Option<Step> = steps.next();
        iter::from_fn(move || {
            let mut run: Run = Run { action: next?.action, count: 0 };
            while next.is_some_and(|step| step.action == run.action) {
                run.count += 1;
                next = steps.next();
            }
            Some(run)
        })
    }
}

impl Iterator for Route<'_> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        let moves: u32 = self.moves.checked_sub(1)?;
        let (action, cost): (Move, u8) =
            self.field.next(&self.board, self.pose, self.cost, self.last)?;
        self.cost = self.cost.checked_sub(cost.into())?;
        (self.pose, self.last, self.moves) = (self.pose.moved(action), action, moves);
        Some(Step { action, pose: self.pose })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.moves as usize, Some(self.moves as usize))
    }
}

impl ExactSizeIterator for Route<'_> {}

impl FusedIterator for Route<'_> {}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Route {{ from {}, moves: {}, cost: {} }}", self.pose, self.moves, self.cost)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Route<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(
            f,
            "Route {{ from {}, moves: {}, cost: {} }}",
            self.pose,
            self.moves,
            self.cost
        );
    }
}
