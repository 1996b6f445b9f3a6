//! A pen draws the robot's way a little ahead of it, in steps that each have a bound.

use super::edge::EdgePen;
use super::floor::{Floor, ROW};
use super::lane::LanePen;
use crate::board::Extent;
use crate::geometry::{Angle, Place, Point};

/// What a step has come to.
pub(super) enum Drawn {
    Nothing,
    /// The pen has moved on.
    Corner,
    End,
}

#[derive(Clone, Copy)]
pub(super) enum Pen {
    Edge(EdgePen),
    Lane(LanePen),
}

impl Pen {
    pub(super) fn at(&self) -> Point {
        match self {
            Self::Edge(pen) => pen.at(),
            Self::Lane(pen) => pen.place.at,
        }
    }

    /// Whether it has yet to find where the robot is to begin.
    pub(super) fn is_starting(&self) -> bool {
        match self {
            Self::Edge(pen) => pen.is_starting(),
            Self::Lane(pen) => pen.is_starting(),
        }
    }
}

impl<B: Extent> Floor<'_, B> {
    /// The length of a step. It reaches from any cell of an edge to both sides of that edge.
    pub(super) fn stride(&self) -> i32 {
        (self.stand_off() / 2).max(self.grid.cell_size() * 5 / 4)
    }

    /// Takes a step with the `pen`, if the tick has time for that.
    pub(super) fn draw(&mut self, pen: &mut Pen) -> Option<Drawn> {
        let disc = 1_500 + ROW * self.rows(self.working_radius());
        self.has_time_for(20_000 + 2 * disc + 2 * self.area_work()).then_some(())?;
        self.budget.spend(3_000);
        Some(match pen {
            Pen::Edge(pen) => self.draw_edge(pen),
            Pen::Lane(pen) => self.draw_lane(pen),
        })
    }

    /// Whether floor is left at any of so many `tenths` of the tool's width to the left of its centre,
    /// on a robot at `place`.
    pub(super) fn is_left(&self, place: Place, tenths: &[i32]) -> bool {
        let Point { x, y } = self.swept.pattern.tool();
        tenths
            .iter()
            .any(|&tenths| self.is_unswept(moved(place, x, y + self.width() * tenths / 10).at))
    }
}

pub(super) fn moved(place: Place, ahead: i32, left: i32) -> Place {
    Place::new(place.to_outer(Point::new(ahead, left)), place.angle)
}

pub(super) fn about(place: Place) -> Place {
    Place::new(place.at, place.angle + Angle::from_degrees(180))
}
