//! Poses, and where moves take them.

use core::fmt;

use super::motion::Motion;
use super::{Cell, Heading, Move};

/// Where the robot stands: its rear cell and its heading.
///
/// A two-cell robot covers the rear cell and the next one ahead. A [`Body`](crate::Body) has the
/// middle of its axle on the rear cell.
///
/// ```
/// use pivot_planner::{Cell, Heading, Move, Pose};
///
/// let pose = Pose::new(Cell::new(0, 0), Heading::East);
/// assert_eq!(pose.front(), Some(Cell::new(0, 1)));
/// assert_eq!(pose.after(Move::PivotRearCw), Some(Pose::new(pose.rear, Heading::South)));
/// assert_eq!(pose.after(Move::Left), None); // there is no row -1
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pose {
    /// The cell under a two-cell robot's rear end, or under the middle of a body's axle.
    pub rear: Cell,
    /// The way that the robot faces.
    pub heading: Heading,
}

impl Pose {
    /// Row 0, column 0, heading north. All its bytes are zero, so it fills a field in a value
    /// that must stay out of flash.
    pub(crate) const ZERO: Self = Self::new(Cell::new(0, 0), Heading::North);

    /// The pose with its rear on `rear`, facing `heading`.
    #[must_use]
    #[inline]
    pub const fn new(rear: Cell, heading: Heading) -> Self {
        Self { rear, heading }
    }

    /// The cell under a two-cell robot's front end, or `None` if its row or column does not fit a
    /// `u16`.
    #[must_use]
    #[inline]
    pub const fn front(self) -> Option<Cell> {
        self.rear.checked_add(self.heading.offset())
    }

    /// The pose after `action`, or `None` if its rear's row or column does not fit a `u16`.
    ///
    /// This is geometry alone; [`Board::apply`](crate::Board::apply) also looks for obstacles.
    #[must_use]
    #[inline]
    pub const fn after(self, action: Move) -> Option<Self> {
        let motion = Motion::of(self.heading, action);
        match self.rear.checked_add(motion.rear) {
            Some(rear) => Some(Self::new(rear, motion.heading)),
            None => None,
        }
    }

    /// The rear and front cells of a pose whose rear is on a board.
    #[inline(always)]
    pub(crate) const fn cells(self) -> [Cell; 2] {
        [self.rear, self.rear.wrapping_add(self.heading.offset())]
    }

    /// [`Self::after`] for a pose on a board. The result may be off that board.
    #[inline(always)]
    pub(crate) const fn moved(self, action: Move) -> Self {
        let motion = Motion::of(self.heading, action);
        Self::new(self.rear.wrapping_add(motion.rear), motion.heading)
    }

    /// The cells that `action` needs besides the two of this pose, which is on a board. For a
    /// pivot: the corner that it swings through, then the cell that it ends on. A slide forward or
    /// backward needs one cell, and gives it twice.
    #[inline(always)]
    pub(crate) const fn entered(self, action: Move) -> [Cell; 2] {
        let [first, second] = Motion::of(self.heading, action).entered;
        [self.rear.wrapping_add(first), self.rear.wrapping_add(second)]
    }
}

/// `(row, col) heading`.
impl fmt::Display for Pose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rear, self.heading)
    }
}
