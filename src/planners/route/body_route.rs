//! A body's route.

use core::iter::FusedIterator;

use super::Route;
use super::legs::{Corners, Legs};
use crate::describe::describe;
use crate::geometry::Cell;
use crate::robot::{Body, Leg};

/// The way for a [`Body`] from a start to a goal. Its legs are computed as they are read, with no
/// buffer.
///
/// It borrows its planner and its board. To edit the board while the robot drives, keep the first
/// few legs, for instance in a `heapless::Vec`.
///
/// ```
/// use pivot_planner::{Board, Body, BodyPlanner, Cell, Heading, Leg, Point, Pose, Scale};
///
/// const BODY: Body = Body::round(Scale::new(100, Point::new(0, 0)), 150);
/// let (board, mut planner) = (Board::<20>::empty(), BodyPlanner::new());
/// let (from, to) = (Cell::new(1, 1), Cell::new(7, 18));
/// let route = planner.plan(&board, &BODY, Pose::new(from, Heading::East), to)?;
///
/// assert_eq!(route.cost(), 17 + 1 + 6);
/// assert!(route.legs().eq([Leg::new(from, to)]));
/// assert!(route.grid_legs().map(|leg| leg.to).eq([Cell::new(1, 18), to]));
/// # Ok::<(), pivot_planner::PlanError>(())
/// ```
#[derive(Clone)]
#[must_use = "a route does nothing until its legs are read"]
pub struct BodyRoute<'a> {
    /// Its slides and quarter turns.
    pub(super) moves: Route<'a>,
    pub(super) body: &'a Body,
}

impl<'a> BodyRoute<'a> {
    #[inline]
    pub(crate) fn new(moves: Route<'a>, body: &'a Body) -> Self {
        Self { moves, body }
    }

    /// The least cost on the grid: 1 for each cell along a row or a column, and 1 for each quarter
    /// turn. The legs together are at most that many cells long.
    #[must_use]
    pub fn cost(&self) -> u32 {
        self.moves.cost()
    }

    /// The cell that the axle ends on. It walks the route to find it.
    #[must_use]
    pub fn end(&self) -> Cell {
        self.moves.end().rear
    }

    /// The route as legs at any angle. A start on the goal has none.
    ///
    /// The robot turns only where it has room for a whole circle, and drives nose first. Only the
    /// first leg can be backward, when the start has no room to turn. It ends at the first cell
    /// that has, where the robot may turn right round. Apart from that, no two legs in a row lie
    /// on one line.
    ///
    /// The legs follow an optimal route on the grid and cut its corners where they can. They are
    /// short, but not the shortest possible.
    pub fn legs(&self) -> impl FusedIterator<Item = Leg> + Clone + use<'a> {
        Legs::new(self, Corners::Cut)
    }

    /// The same without cutting corners: legs along rows and columns only, for a robot that follows
    /// lines on the floor.
    pub fn grid_legs(&self) -> impl FusedIterator<Item = Leg> + Clone + use<'a> {
        Legs::new(self, Corners::Kept)
    }
}

describe! {
    impl[] BodyRoute<'_>;
    |self, f| { put!(f, "BodyRoute {{ from {}, cost: {} }}", self.moves.pose(), self.cost()) }
}
