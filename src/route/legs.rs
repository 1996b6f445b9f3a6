//! A body's route, read as straight legs.

use core::iter::FusedIterator;

use super::Route;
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
    moves: Route<'a>,
    body: &'a Body,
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

/// A shorter run is not split to cut its corner, since that would save less than the stop costs.
const SHORTEST_SPLIT: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Corners {
    Cut,
    Kept,
}

/// A change in row and in column.
#[derive(Clone, Copy)]
struct Direction(i32, i32);

impl Direction {
    fn of(from: Cell, to: Cell) -> Self {
        let change = |from: u16, to: u16| i32::from(to.wrapping_sub(from) as i16);
        Self(change(from.row, to.row), change(from.col, to.col))
    }

    /// Whether both point the same way. One of no length points no way.
    fn is_along(self, other: Self) -> bool {
        self.0 * other.1 == self.1 * other.0 && self.0 * other.0 + self.1 * other.1 > 0
    }
}

/// The route is taken a straight *piece* at a time. A leg is the pieces that lie on one line.
#[derive(Clone)]
struct Legs<'a> {
    /// Once a leg has been read, this is one piece ahead of `from`.
    route: BodyRoute<'a>,
    corners: Corners,
    /// Where the last leg ended, and the way that the robot faces there.
    from: Cell,
    facing: Direction,
}

impl<'a> Legs<'a> {
    #[inline]
    fn new(route: &BodyRoute<'a>, corners: Corners) -> Self {
        let [from, ahead] = route.moves.pose().cells();
        Self { route: route.clone(), corners, from, facing: Direction::of(from, ahead) }
    }

    /// The cell that the route has been taken to.
    fn at(&self) -> Cell {
        self.route.moves.pose().rear
    }

    #[inline(never)]
    fn can_turn(&self, cell: Cell) -> bool {
        self.route.body.can_turn_in(&self.route.moves.walk.board, cell)
    }

    /// Takes a piece that ends where there is room to turn, or on the goal.
    fn take_piece(&mut self) {
        let (from, start) = (self.at(), self.route.moves.clone());
        let can_turn = self.can_turn(from);
        // The run to the next corner is safe. A start with no room goes only as far as it must.
        loop {
            let at = self.at();
            skip(&mut self.route.moves, 1);
            let is_corner = self.at() == at && at != from;
            if is_corner || self.route.cost() == 0 || !can_turn && self.can_turn(self.at()) {
                break;
            }
        }
        if !can_turn || self.corners == Corners::Kept {
            return;
        }
        let at_corner = self.route.cost();
        self.cut_from(from);

        // If little of the corner could be cut, a doorway on the run may be in the way. Half-way
        // along, the next piece tries again.
        let (run, cut) = (start.cost() - at_corner, at_corner - self.route.cost());
        if self.route.cost() > 0 && run >= SHORTEST_SPLIT && cut < run / 4 {
            let mut half_way = start;
            skip(&mut half_way, run / 2);
            if self.can_turn(half_way.pose().rear) {
                self.route.moves = half_way;
            }
        }
    }

    /// Goes on along the route while a straight line from `from` is safe. Trying each cell in turn
    /// would take quadratic time, so the stride doubles until a try fails, and then halves.
    fn cut_from(&mut self, from: Cell) {
        let BodyRoute { moves, body } = &mut self.route;
        let (mut stride, mut has_failed) = (1, false);
        while stride > 0 && moves.cost() > 0 {
            let mut ahead = moves.clone();
            skip(&mut ahead, stride);
            if body.can_cut(&ahead.walk.board, from, ahead.pose().rear) {
                *moves = ahead;
            } else {
                has_failed = true;
            }
            stride = if has_failed { stride / 2 } else { 2 * stride };
        }
    }
}

/// Takes `count` moves off `route`, or as many as it has.
#[inline(never)]
fn skip(route: &mut Route<'_>, mut count: u32) {
    while count > 0 && route.next().is_some() {
        count -= 1;
    }
}

impl Iterator for Legs<'_> {
    type Item = Leg;

    fn next(&mut self) -> Option<Leg> {
        let from = self.from;
        if self.at() == from {
            self.take_piece();
        }
        let mut to = Some(self.at()).filter(|&to| to != from)?;
        let way = Direction::of(from, to);
        let backward = !way.is_along(self.facing) && !self.can_turn(from);
        let turns = !way.is_along(self.facing) && !backward;
        loop {
            self.take_piece();
            if backward || !Direction::of(to, self.at()).is_along(way) {
                break;
            }
            to = self.at();
        }
        (self.from, self.facing) = (to, if backward { self.facing } else { way });
        Some(Leg { from, to, backward, turns })
    }
}

impl FusedIterator for Legs<'_> {}
