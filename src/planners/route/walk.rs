//! Following a finished search from a pose to the goal.

use crate::board::View;
use crate::geometry::{Move, Pose};
use crate::robot::Robot;

/// What a finished search leaves behind: the way to the goal from each pose that it reached.
pub(crate) trait WayToGoal: Sync {
    /// The best move from `pose`, which is `to_goal` from the goal, or `None` on it. Among equally
    /// good moves it may prefer `last`.
    fn follow(&self, board: &View<'_>, pose: Pose, to_goal: CostMod3, last: Move) -> Option<Hop>;
}

/// A pose's cost to the goal, modulo 3. A kernel whose moves all cost 1 steers by it, and any other
/// ignores it. A walk carries it along, so that it is never looked up twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct CostMod3(u8);

impl CostMod3 {
    #[inline]
    pub(crate) fn of(cost: u32) -> Self {
        Self((cost % 3) as u8)
    }

    /// That of a cost that is 1 less.
    #[inline]
    pub(crate) fn closer(self) -> Self {
        Self(self.0.checked_sub(1).unwrap_or(2))
    }
}

/// One move toward the goal.
#[derive(Clone, Copy)]
pub(crate) struct Hop {
    pub(crate) action: Move,
    pub(crate) cost: u8,
    /// The cost from the pose that it leads to.
    pub(crate) to_goal: CostMod3,
}

/// The hops from a pose to the goal. On the board that was searched, they end there.
#[derive(Clone)]
pub(crate) struct Walk<'a> {
    way: &'a dyn WayToGoal,
    pub(super) board: View<'a>,
    /// Where the walk has got to.
    pub(crate) pose: Pose,
    to_goal: CostMod3,
    last: Move,
}

/// The length of a walk.
#[derive(Clone, Copy, Default)]
pub(crate) struct Length {
    pub(crate) moves: u32,
    pub(crate) cost: u32,
}

impl Length {
    fn plus(self, hop: Hop) -> Self {
        Self { moves: self.moves + 1, cost: self.cost + u32::from(hop.cost) }
    }
}

impl<'a> Walk<'a> {
    /// The walk from a `pose` that the search reached, which is `to_goal` from the goal.
    #[inline]
    pub(crate) fn new(
        way: &'a dyn WayToGoal,
        board: View<'a>,
        pose: Pose,
        to_goal: CostMod3,
    ) -> Self {
        Self { way, board, pose, to_goal, last: Move::Forward }
    }

    /// Walks to the goal. The board must be the one that was searched.
    #[inline(never)]
    pub(crate) fn length(self) -> Length {
        self.fold(Length::default(), Length::plus)
    }

    /// Walks a copy for exactly `cost`, on a board that may have been edited since the search, and
    /// gives its length and its end unless `robot` touches something. The cost also stops a walk
    /// that an edit has sent round a loop.
    pub(crate) fn verify(&self, robot: &impl Robot, cost: u32) -> Option<(Length, Pose)> {
        let (mut walk, mut length) = (self.clone(), Length::default());
        while length.cost < cost {
            let (before, hop) = (walk.pose, walk.next()?);
            if !robot.can_make(&self.board, before, hop.action) {
                return None;
            }
            length = length.plus(hop);
        }
        (length.cost == cost && robot.fits(&self.board, walk.pose)).then_some((length, walk.pose))
    }
}

impl Iterator for Walk<'_> {
    type Item = Hop;

    #[inline]
    fn next(&mut self) -> Option<Hop> {
        let hop = self.way.follow(&self.board, self.pose, self.to_goal, self.last)?;
        (self.pose, self.to_goal, self.last) =
            (self.pose.moved(hop.action), hop.to_goal, hop.action);
        Some(hop)
    }
}
