//! The frontiers that the robot has tried and has had to leave.

use heapless::Vec;

use super::frontier::Goal;
use crate::geometry::Point;
use crate::zero::zeroed;

/// Of more than this, the oldest that is no gap is forgotten.
const CAPACITY: usize = 40;

/// Frontiers within this many millimetres of each other are one.
const SAME: i32 = 450;

/// Where a map that an [`Autopilot`](crate::Autopilot) has explored ends although the floor goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Gap {
    /// A point of the map's edge there.
    pub at: Point,
    /// Why the robot has not mapped it.
    pub cause: GapCause,
}

/// Why there is a [`Gap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GapCause {
    /// Something stayed in the way, such as a door that was shut after the robot had seen through it, or
    /// someone who kept to a corridor.
    Blocked,
    /// The board is too small.
    BoardFull,
    /// No keyframe was left.
    KeyframesFull,
}

impl core::fmt::Display for GapCause {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Blocked => "something stayed in the way",
            Self::BoardFull => "the board is too small",
            Self::KeyframesFull => "no keyframe was left",
        })
    }
}

#[derive(Clone, Copy)]
struct Leftover {
    /// Its viewpoint is as near as the robot got.
    goal: Goal,
    /// There is none if the robot has stood beside it, and there is nothing to see, as at a black wall.
    cause: Option<GapCause>,
    /// Whether the robot has stood beside it, and only someone who was about may have hidden it.
    is_hidden: bool,
    /// Whether it may be chosen again.
    is_open: bool,
}

zeroed! {
    pub(super) struct Leftovers {
        all: Vec<Leftover, CAPACITY, u8> = Vec::new(),
    }
}

impl Leftovers {
    pub(super) fn clear(&mut self) {
        self.all.clear();
    }

    pub(super) fn add(&mut self, goal: Goal, cause: Option<GapCause>) {
        self.all.retain(|it| !it.goal.frontier.minus(goal.frontier).is_within(SAME));
        if self.all.is_full() {
            let oldest = self.all.iter().position(|it| it.cause.is_none()).unwrap_or(0);
            let mut indices = 0..;
            self.all.retain(|_| indices.next() != Some(oldest));
        }
        _ = self.all.push(Leftover { goal, cause, is_hidden: false, is_open: false });
    }

    pub(super) fn add_hidden(&mut self, goal: Goal) {
        self.add(goal, Some(GapCause::Blocked));
        self.all.last_mut().into_iter().for_each(|it| it.is_hidden = true);
    }

    /// Notes that the robot is back at the one that it has reopened last, with nobody about. If that was
    /// only hidden, it is no gap. The next search still chooses it if there is anything to see.
    pub(super) fn have_a_clear_view(&mut self) {
        if let Some(last) = self.all.last_mut().filter(|it| it.is_hidden && it.is_open) {
            last.cause = None;
        }
    }

    pub(super) fn shuns(&self, frontier: Point) -> bool {
        self.all.iter().any(|it| !it.is_open && it.goal.frontier.minus(frontier).is_within(SAME))
    }

    /// Forgets those that are no longer unknown, and says whether one was a gap.
    pub(super) fn keep(&mut self, is_unknown: impl Fn(Point) -> bool) -> bool {
        let gaps = self.gaps().count();
        self.all.retain(|it| is_unknown(it.goal.frontier));
        self.gaps().count() < gaps
    }

    /// The goal that has been blocked the longest, which may then be chosen again.
    pub(super) fn reopen(&mut self) -> Option<Goal> {
        let oldest = *self.all.iter().find(|it| it.cause == Some(GapCause::Blocked))?;
        self.add(oldest.goal, oldest.cause);
        *self.all.last_mut()? = Leftover { is_open: true, ..oldest };
        Some(oldest.goal)
    }

    pub(super) fn gaps(&self) -> impl Iterator<Item = Gap> {
        self.all.iter().filter_map(|it| Some(Gap { at: it.goal.frontier, cause: it.cause? }))
    }
}
