//! Following a finished search from a pose to the goal.

use crate::board::View;
use crate::geometry::{Move, Pose};
use crate::robot::Robot;

/// What a finished search leaves behind: the way to the goal from each pose that it reached.
pub(crate) trait Signposts: Sync {
    /// The best move from `pose`, whose sign is `sign`, or `None` on the goal. Among equally good
    /// moves it may prefer `last`.
    fn follow(&self, board: &View<'_>, pose: Pose, sign: Sign, last: Move) -> Option<Hop>;
}

/// A pose's cost to the goal, modulo 3. A kernel whose moves all cost 1 steers by it, and any other
/// ignores it. A walk carries it along, so that it is never looked up twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sign(u8);

impl Sign {
    #[inline]
    pub(crate) fn of(cost: u32) -> Self {
        Self((cost % 3) as u8)
    }

    /// The sign of a cost that is 1 less.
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
    /// The sign at the pose that it leads to.
    pub(crate) sign: Sign,
}

/// The hops from a pose to the goal. On the board that was searched, they end there.
#[derive(Clone)]
pub(crate) struct Walk<'a> {
    signposts: &'a dyn Signposts,
    pub(super) board: View<'a>,
    /// Where the walk has got to.
    pub(crate) pose: Pose,
    sign: Sign,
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
    /// The walk from a `pose` that the search reached, whose sign is `sign`.
    #[inline]
    pub(crate) fn new(
        signposts: &'a dyn Signposts,
        board: View<'a>,
        pose: Pose,
        sign: Sign,
    ) -> Self {
        Self { signposts, board, pose, sign, last: Move::Forward }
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
        let hop = self.signposts.follow(&self.board, self.pose, self.sign, self.last)?;
        (self.pose, self.sign, self.last) = (self.pose.moved(hop.action), hop.sign, hop.action);
        Some(hop)
    }
}
