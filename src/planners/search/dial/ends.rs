//! Which end of the robot the search calls its rear.

use crate::geometry::{Move, Pose};
use crate::robot::Drive;

/// The estimate is sharpest for a robot that pivots about its rear. One that would rather pivot
/// about its front is searched with its ends swapped. Each mapping here is its own inverse.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ends {
    AsGiven = 0,
    Swapped,
}

impl Ends {
    pub(super) fn best_for(drive: Drive) -> Self {
        let cost = |action| drive.cost(action).unwrap_or(u32::MAX);
        let rear = cost(Move::PivotRearCw).min(cost(Move::PivotRearCcw));
        let front = cost(Move::PivotFrontCw).min(cost(Move::PivotFrontCcw));
        if front < rear { Self::Swapped } else { Self::AsGiven }
    }

    #[inline]
    pub(super) fn pose(self, pose: Pose) -> Pose {
        match self {
            Self::AsGiven => pose,
            Self::Swapped => Pose::new(pose.moved(Move::Forward).rear, pose.heading.opposite()),
        }
    }

    #[inline]
    pub(super) fn action(self, action: Move) -> Move {
        match (self, action) {
            (Self::AsGiven, _) => action,
            (_, Move::PivotRearCw) => Move::PivotFrontCw,
            (_, Move::PivotRearCcw) => Move::PivotFrontCcw,
            (_, Move::PivotFrontCw) => Move::PivotRearCw,
            (_, Move::PivotFrontCcw) => Move::PivotRearCcw,
            (_, slide) => slide.inverse(),
        }
    }

    pub(super) fn drive(self, drive: Drive) -> Drive {
        drive.renamed(|action| self.action(action))
    }
}
