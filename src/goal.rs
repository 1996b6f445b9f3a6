//! Where a route may end.

use crate::board::View;
use crate::geometry::{Cell, Heading, Pose};

/// Cells to reach: a route ends as soon as either end of the robot covers one.
///
/// The cells are the goal's *members*. Those that are blocked or off the board are skipped, and
/// it is an error if none is left. A [`Cell`], or a reference to a slice or array of cells,
/// converts to a goal, so the planners take those directly.
///
/// ```
/// use pivot_planner::{Board, Cell, Goal, Heading, Planner, Pose};
///
/// let exits = [Cell::new(7, 7), Cell::new(0, 5)];
/// let goal = Goal::any_of(&exits);
///
/// let (board, mut planner) = (Board::<8>::empty(), Planner::new());
/// let route = planner.plan(&board, Pose::new(Cell::new(0, 0), Heading::East), goal)?;
/// assert_eq!(goal.reached(route.end()), Some(1));
/// # Ok::<(), pivot_planner::PlanError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Goal<'a>(Cells<'a>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Cells<'a> {
    Rect { top_left: Cell, bottom_right: Cell },
    AnyOf(&'a [Cell]),
}

impl<'a> Goal<'a> {
    /// One cell.
    #[must_use]
    #[inline]
    pub const fn cell(cell: Cell) -> Self {
        Self(Cells::Rect { top_left: cell, bottom_right: cell })
    }

    /// Any cell of a rectangle: a bay, or a tolerance. The two corners are part of it, and may
    /// come in any order.
    #[must_use]
    pub const fn rect(corner: Cell, opposite: Cell) -> Self {
        const fn sorted(a: u16, b: u16) -> (u16, u16) {
            if a < b { (a, b) } else { (b, a) }
        }
        let (top, bottom): (u16, u16) = sorted(corner.row, opposite.row);
        let (left, right): (u16, u16) = sorted(corner.col, opposite.col);
        Self(Cells::Rect { top_left: Cell::new(top, left), bottom_right: Cell::new(bottom, right) })
    }

    /// Any of `cells`. For a large area, [`rect`](Self::rect) is much faster.
    #[must_use]
    #[inline]
    pub const fn any_of(cells: &'a [Cell]) -> Self {
        Self(Cells::AnyOf(cells))
    }

    /// The index of the first member that `pose` covers, if it covers one. A slice's members
    /// count in its order, and a rectangle's row by row from its top left.
    #[must_use]
    pub fn reached(&self, pose: Pose) -> Option<usize> {
        let (rear, front): (Cell, Cell) = (pose.rear, pose.front().unwrap_or(pose.rear));
        match self.0 {
            Cells::AnyOf(cells) => cells.iter().position(|&cell| cell == rear || cell == front),
            Cells::Rect { top_left, bottom_right } => {
                let width: usize = usize::from(bottom_right.col - top_left.col) + 1;
                let index = |cell: Cell| -> Option<usize> {
                    let down: usize = cell.row.checked_sub(top_left.row)?.into();
                    let right: usize = cell.col.checked_sub(top_left.col)?.into();
                    (cell.row <= bottom_right.row && right < width).then(|| down * width + right)
                };
                index(rear.min(front)).or(index(rear.max(front)))
            }
        }
    }
}

impl From<Cell> for Goal<'_> {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::cell(cell)
    }
}

impl<'a> From<&'a [Cell]> for Goal<'a> {
    fn from(cells: &'a [Cell]) -> Self {
        Self::any_of(cells)
    }
}

impl<'a, const LEN: usize> From<&'a [Cell; LEN]> for Goal<'a> {
    fn from(cells: &'a [Cell; LEN]) -> Self {
        Self::any_of(cells)
    }
}

/// A goal for a [`DrivePlanner`](crate::DrivePlanner): any [`Goal`], an exact [`Pose`], or any of
/// several poses.
///
/// Whatever converts to a `Goal` converts to this, and so does a `Pose`, or a reference to a slice
/// or array of poses. Poses that do not fit the board are skipped, and it is an error if none is
/// left.
///
/// [`Planner`](crate::Planner) cannot tell the robot's front from its rear, so it takes no pose:
///
/// ```compile_fail,E0277
/// # use pivot_planner::{Board, Cell, Heading, Planner, Pose};
/// let dock = Pose::new(Cell::new(0, 0), Heading::East);
/// Planner::<4>::new().plan(&Board::empty(), dock, dock);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct DriveGoal<'a>(Places<'a>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Places<'a> {
    Cells(Goal<'a>),
    Pose(Pose),
    AnyOf(&'a [Pose]),
}

impl<'a> DriveGoal<'a> {
    /// Exactly `pose`. The same two cells with the opposite heading do not count.
    #[must_use]
    pub const fn pose(pose: Pose) -> Self {
        Self(Places::Pose(pose))
    }

    /// Whichever of `poses` is cheapest to reach.
    #[must_use]
    pub const fn any_of(poses: &'a [Pose]) -> Self {
        Self(Places::AnyOf(poses))
    }

    /// The index of the first member that `pose` reaches, if it reaches one. Given a route's
    /// [`end`](crate::Route::end), it says which member won.
    #[must_use]
    pub fn reached(&self, pose: Pose) -> Option<usize> {
        match self.0 {
            Places::Cells(goal) => goal.reached(pose),
            Places::Pose(member) => (member == pose).then_some(0),
            Places::AnyOf(members) => members.iter().position(|&member| member == pose),
        }
    }
}

impl<'a, T: Into<Goal<'a>>> From<T> for DriveGoal<'a> {
    fn from(goal: T) -> Self {
        Self(Places::Cells(goal.into()))
    }
}

impl From<Pose> for DriveGoal<'_> {
    fn from(pose: Pose) -> Self {
        Self::pose(pose)
    }
}

impl<'a> From<&'a [Pose]> for DriveGoal<'a> {
    fn from(poses: &'a [Pose]) -> Self {
        Self::any_of(poses)
    }
}

impl<'a, const LEN: usize> From<&'a [Pose; LEN]> for DriveGoal<'a> {
    fn from(poses: &'a [Pose; LEN]) -> Self {
        Self::any_of(poses)
    }
}

/// Members that lie side by side in one row: the piece in which a search reads its goal.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) first: Cell,
    pub(crate) last_col: u16,
    /// Set where the span is one pose, with its rear on `first`.
    pub(crate) heading: Option<Heading>,
}

impl Span {
    /// The part of the span that starts on its first free member.
    pub(crate) fn usable(self, board: &View<'_>) -> Option<Self> {
        match self.heading {
            Some(heading) => board.fits(Pose::new(self.first, heading)).then_some(self),
            None => Some(Self { first: board.first_free(self.first, self.last_col)?, ..self }),
        }
    }

    /// Whether one of its members is wholly on the board.
    pub(crate) fn is_on(self, board: &View<'_>) -> bool {
        let front = |heading: Heading| -> Cell { Pose::new(self.first, heading).cells()[1] };
        board.contains(self.first) && board.contains(self.heading.map_or(self.first, front))
    }
}

/// A goal as the search reads it.
pub(crate) trait Spans {
    /// The span at `index`, until they run out. Spans below a board of `rows` may be left out,
    /// but not all of them.
    fn span(&self, index: usize, rows: u16) -> Option<Span>;

    fn is_reached(&self, pose: Pose) -> bool;

    /// A summary, made in constant time, that tells most goals apart. It does not see the middle
    /// of a slice.
    fn fingerprint(&self) -> Fingerprint;
}

/// The number of members in a slice, or 0, then the first and the last member.
pub(crate) type Fingerprint = (u32, u32, u32);

fn pack(cell: Cell) -> u32 {
    u32::from(cell.row) << 16 | u32::from(cell.col)
}

fn fingerprint_of<T: Copy>(members: &[T], pack: fn(T) -> u32) -> Fingerprint {
    let end = |member: Option<&T>| -> u32 { member.copied().map_or(u32::MAX, pack) };
    (members.len() as u32, end(members.first()), end(members.last()))
}

impl Spans for Goal<'_> {
    #[inline]
    fn span(&self, index: usize, rows: u16) -> Option<Span> {
        let (first, last_col): (Cell, u16) = match self.0 {
            Cells::AnyOf(cells) => cells.get(index).map(|&cell| (cell, cell.col))?,
            Cells::Rect { top_left, bottom_right } => {
                let below: u16 = bottom_right.row.min(rows).saturating_sub(top_left.row);
                if index > usize::from(below) {
                    return None;
                }
                (Cell::new(top_left.row + index as u16, top_left.col), bottom_right.col)
            }
        };
        Some(Span { first, last_col, heading: None })
    }

    fn is_reached(&self, pose: Pose) -> bool {
        self.reached(pose).is_some()
    }

    #[inline]
    fn fingerprint(&self) -> Fingerprint {
        match self.0 {
            Cells::Rect { top_left, bottom_right } => (0, pack(top_left), pack(bottom_right)),
            Cells::AnyOf(cells) => fingerprint_of(cells, pack),
        }
    }
}

impl Spans for DriveGoal<'_> {
    fn span(&self, index: usize, rows: u16) -> Option<Span> {
        let pose: Pose = match self.0 {
            Places::Cells(goal) => return goal.span(index, rows),
            Places::Pose(pose) => (index == 0).then_some(pose)?,
            Places::AnyOf(poses) => *poses.get(index)?,
        };
        Some(Span { first: pose.rear, last_col: pose.rear.col, heading: Some(pose.heading) })
    }

    fn is_reached(&self, pose: Pose) -> bool {
        self.reached(pose).is_some()
    }

    fn fingerprint(&self) -> Fingerprint {
        // The heading goes in bits that no cell of a board uses, and is never 0 there.
        let pack = |pose: Pose| -> u32 { pack(pose.rear) ^ (pose.heading as u32 + 1) << 29 };
        match self.0 {
            Places::Cells(goal) => goal.fingerprint(),
            Places::Pose(pose) => fingerprint_of(&[pose], pack),
            Places::AnyOf(poses) => fingerprint_of(poses, pack),
        }
    }
}
