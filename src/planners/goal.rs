//! Where a route may end.

use crate::geometry::{Cell, Pose};

/// Cells to reach. A route ends as soon as either end of a two-cell robot, or the axle of a
/// [`Body`](crate::Body), is on one.
///
/// The cells are the goal's *members*. Those that are blocked or off the board, or where a body
/// does not fit, are skipped, and it is an error if none is left. A [`Cell`], or a reference to a
/// slice or array of cells, converts to a goal, so the planners take those directly.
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
pub struct Goal<'a>(pub(crate) GoalKind<'a>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum GoalKind<'a> {
    Rect { top_left: Cell, bottom_right: Cell },
    AnyOf(&'a [Cell]),
}

impl<'a> Goal<'a> {
    /// One cell.
    #[must_use]
    #[inline]
    pub const fn cell(cell: Cell) -> Self {
        Self(GoalKind::Rect { top_left: cell, bottom_right: cell })
    }

    /// Any cell of a rectangle: a bay, or a tolerance. The two corners are part of it, and may
    /// come in any order.
    ///
    /// [`Planner`](crate::Planner) is about ten times slower for a wide rectangle that lies on both
    /// sides of the start's column than for one that lies to one side.
    #[must_use]
    pub const fn rect(corner: Cell, opposite: Cell) -> Self {
        let (top_left, bottom_right) = corner.corners(opposite);
        Self(GoalKind::Rect { top_left, bottom_right })
    }

    /// Any of `cells`. For a large area, [`rect`](Self::rect) is faster.
    #[must_use]
    #[inline]
    pub const fn any_of(cells: &'a [Cell]) -> Self {
        Self(GoalKind::AnyOf(cells))
    }

    /// The index of the first member that a two-cell robot covers at `pose`, if it covers one. A
    /// slice's members count in its order, and a rectangle's row by row from its top left.
    ///
    /// The cell ahead of `rear` counts too, so for a body use [`index_of`](Self::index_of).
    #[must_use]
    pub fn reached(&self, pose: Pose) -> Option<usize> {
        let first = |cell: Option<Cell>| self.index_of(cell?);
        first(Some(pose.rear)).into_iter().chain(first(pose.front())).min()
    }

    /// The index of `cell` among the members, counted as in [`reached`](Self::reached), if it is
    /// one. Given the [`end`](crate::BodyRoute::end) of a body's route, it says which member won.
    ///
    /// On a 16-bit chip, an index past `usize::MAX` is given as `usize::MAX`.
    #[must_use]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        match self.0 {
            GoalKind::AnyOf(cells) => cells.iter().position(|&member| member == cell),
            GoalKind::Rect { top_left, bottom_right } => {
                let down = u32::from(cell.row.checked_sub(top_left.row)?);
                let right = u32::from(cell.col.checked_sub(top_left.col)?);
                let index = down * (u32::from(bottom_right.col - top_left.col) + 1);
                (cell.row <= bottom_right.row && cell.col <= bottom_right.col)
                    .then(|| usize::try_from(index + right).unwrap_or(usize::MAX))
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

/// A goal for a [`DrivePlanner`](crate::DrivePlanner): any [`Goal`], an exact [`Pose`], any of
/// several poses, or a cell for one end of the robot.
///
/// Whatever converts to a `Goal` converts to this, and so does a `Pose`, or a reference to a slice
/// or array of poses. Poses that do not fit the board are skipped, and it is an error if none is
/// left.
///
/// The last move may be a pivot. To dock, plan to a pose a little way back, and drive the rest straight:
///
/// ```
/// use pivot_planner::{Board, Cell, Drive, DrivePlanner, Heading, Move, Pose};
///
/// const CART: Drive = Drive::REAR_AXLE.with(Move::Backward, 3);
/// const DOCK: Pose = Pose::new(Cell::new(6, 5), Heading::South);
///
/// let (board, mut planner) = (Board::<8>::empty(), DrivePlanner::new());
/// let start = Pose::new(Cell::new(7, 0), Heading::East);
///
/// // Backing out of the dock finds that pose, and checks that the straight is clear.
/// let before = (0..2).try_fold(DOCK, |pose, _| board.apply(pose, Move::Backward)).unwrap();
///
/// let route = planner.plan(&board, &CART, start, before).unwrap();
/// let mut moves = route.map(|step| step.action).chain([Move::Forward; 2]);
/// assert_eq!(moves.try_fold(start, |pose, action| board.apply(pose, action)), Some(DOCK));
/// ```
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
pub struct DriveGoal<'a>(pub(crate) DriveGoalKind<'a>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum DriveGoalKind<'a> {
    Cells(Goal<'a>),
    Pose(Pose),
    AnyOf(&'a [Pose]),
    RearOn(Cell),
    FrontOn(Cell),
}

impl<'a> DriveGoal<'a> {
    /// Exactly `pose`. The same two cells with the opposite heading do not count.
    #[must_use]
    pub const fn pose(pose: Pose) -> Self {
        Self(DriveGoalKind::Pose(pose))
    }

    /// Whichever of `poses` is cheapest to reach.
    #[must_use]
    pub const fn any_of(poses: &'a [Pose]) -> Self {
        Self(DriveGoalKind::AnyOf(poses))
    }

    /// The rear on `cell`, at any heading. A plain [`Cell`] is reached by either end, so a cart may
    /// only swing its nose or its tail over it.
    #[must_use]
    pub const fn rear_on(cell: Cell) -> Self {
        Self(DriveGoalKind::RearOn(cell))
    }

    /// The front on `cell`, at any heading.
    #[must_use]
    pub const fn front_on(cell: Cell) -> Self {
        Self(DriveGoalKind::FrontOn(cell))
    }

    /// The index of the first member that `pose` reaches, if it reaches one. Given a route's
    /// [`end`](crate::Route::end), it says which member won.
    #[must_use]
    pub fn reached(&self, pose: Pose) -> Option<usize> {
        match self.0 {
            DriveGoalKind::Cells(goal) => goal.reached(pose),
            DriveGoalKind::Pose(member) => (member == pose).then_some(0),
            DriveGoalKind::AnyOf(members) => members.iter().position(|&member| member == pose),
            DriveGoalKind::RearOn(cell) => (pose.rear == cell).then_some(0),
            DriveGoalKind::FrontOn(cell) => (pose.front() == Some(cell)).then_some(0),
        }
    }
}

impl<'a, T: Into<Goal<'a>>> From<T> for DriveGoal<'a> {
    fn from(goal: T) -> Self {
        Self(DriveGoalKind::Cells(goal.into()))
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
