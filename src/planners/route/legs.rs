//! Cutting a body's route into straight legs.
//!
//! From a cell with room to turn, a leg goes at least to the route's next corner, and then as far
//! beyond it as a straight line is safe. If that cuts little of the corner, it tries again from
//! half-way along the run.

use core::iter::FusedIterator;

use super::{BodyRoute, Route};
use crate::geometry::Cell;
use crate::robot::Leg;

/// A shorter run is not split to cut its corner, since that would save less than the stop costs.
const SHORTEST_SPLIT: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Corners {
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
pub(super) struct Legs<'a> {
    /// Once a leg has been read, this is one piece ahead of `from`.
    route: BodyRoute<'a>,
    corners: Corners,
    /// Where the last leg ended, and the way that the robot faces there.
    from: Cell,
    facing: Direction,
}

impl<'a> Legs<'a> {
    #[inline]
    pub(super) fn new(route: &BodyRoute<'a>, corners: Corners) -> Self {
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
