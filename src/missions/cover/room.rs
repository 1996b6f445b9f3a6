//! Rooms, so that one is finished before the next. A room is the box round all the floor that a disc
//! can reach which is too wide for a door.

use super::area::{self, Area};
use super::floor::{Floor, Scope, beside};
use crate::board::Extent;
use crate::geometry::{Angle, Cell, Place, Point};

/// A door is under twice this many millimetres wide.
const DOOR: i32 = 460;

/// The box goes this many millimetres past where the robot can follow the room's walls, so that
/// shallow nooks belong to it.
const NOOK: i32 = 150;

/// A room takes in all within this many millimetres of the work that it was found for. That may be
/// in a passage, which has no room for the disc.
const PASSAGE: i32 = 1_000;

/// The least and the most coordinates of the cells that a flood has reached, in a frame at this angle.
#[derive(Clone, Copy)]
pub(super) struct Span {
    angle: Angle,
    ends: Option<[Point; 2]>,
}

impl Span {
    pub(super) fn new(angle: Angle) -> Self {
        Self { angle, ends: None }
    }

    /// Takes in all that is within `margin` of a `point` of its frame.
    fn take_in(&mut self, Point { x, y }: Point, margin: i32) {
        let (low, high) = (Point::new(x - margin, y - margin), Point::new(x + margin, y + margin));
        let [least, most] = self.ends.unwrap_or([low, high]);
        let least = Point::new(least.x.min(low.x), least.y.min(low.y));
        self.ends = Some([least, Point::new(most.x.max(high.x), most.y.max(high.y))]);
    }

    fn holds(&self, Point { x, y }: Point) -> bool {
        self.ends.is_some_and(|[a, b]| (a.x..=b.x).contains(&x) && (a.y..=b.y).contains(&y))
    }
}

impl<B: Extent> Floor<'_, B> {
    pub(super) fn room_radius(&self) -> i32 {
        DOOR.max(self.turning_radius())
    }

    /// Takes the reached cells from `cell` into the `span`.
    pub(super) fn measure(&self, span: &mut Span, cell: Point) {
        let reached = self.inside(cell, self.orders.reachable().reached_from(cell));
        if reached != 0 {
            self.budget.spend(1_500);
            let margin = self.room_radius() - self.stand_off() + self.grid.cell_size() + NOOK;
            for col in [reached.trailing_zeros(), reached.ilog2()] {
                let point = self.grid.centre(beside(cell, col as i32, 0));
                span.take_in(self.frame(span).to_inner(point), margin);
            }
        }
    }

    /// Keeps the work to the room with this `span`, which has some in `cell`. Unless the pattern says
    /// otherwise, lanes run along its longer side.
    pub(super) fn enter(&mut self, mut span: Span, cell: Cell) {
        let frame = self.frame(&span);
        let seed = frame.to_inner(self.grid.centre(cell.to_point()));
        if !span.holds(seed) {
            span.take_in(seed, PASSAGE.max(self.width()));
        }
        span.take_in(seed, self.grid.cell_size());
        let [a, b] = span.ends.unwrap_or([seed; 2]);
        let corners =
            [a, Point::new(b.x, a.y), b, Point::new(a.x, b.y)].map(|it| frame.to_outer(it));
        let across = Angle::from_degrees(if b.y - a.y > b.x - a.x { 90 } else { 0 });
        *self.scope = Scope {
            // A box that reaches too far from the board holds most of it.
            room: Area::new(self.grid.scale, &corners).unwrap_or(Area::ALL),
            lanes: self.swept.pattern.angle.unwrap_or(span.angle + across),
            ..Scope::ZERO
        };
    }

    /// The first cell of the rows and columns that the room has, and the one past the last.
    pub(super) fn room_bounds(&self) -> [Point; 2] {
        let Area { count, corners } = self.scope.room;
        if count == 0 {
            return [Point::ORIGIN, Point::new(self.grid.walls.cols.into(), B::ROWS)];
        }
        let mut span = Span::new(Angle::ZERO);
        for [x, y] in corners {
            span.take_in(Point::new(i32::from(x) >> area::BITS, i32::from(y) >> area::BITS), 1);
        }
        span.ends.unwrap_or([Point::ORIGIN; 2])
    }

    fn frame(&self, span: &Span) -> Place {
        Place::new(self.grid.scale.top_left(), span.angle)
    }
}
