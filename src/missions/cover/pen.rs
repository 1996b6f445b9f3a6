//! A pen that draws the robot's way a little ahead of it, in steps that each have a bound.

use super::floor::Floor;
use crate::board::Extent;
use crate::geometry::{Angle, Place, Point};

/// An edge is looked for in turns of this size, which are then halved twice. With wider ones the pen
/// would step past narrow gaps.
const PIVOT: Angle = Angle::from_degrees(8);
const PIVOTS: u8 = 50;

/// After each step it looks from this far toward the edge, which is more than an edge can bend.
const SHARPEST: Angle = Angle::from_degrees(40);

/// The pen goes on over so many steps of floor that is swept already, if more is left beyond.
const EDGE_GAP: i32 = 8;
const LANE_GAP: i32 = 6;

/// The next lane begins at most this many steps beyond the end of the last, or short of it.
const LINK: i32 = 12;

/// The end of a first lane is looked for over this many steps.
const LONGEST: i32 = 40;

/// A lane is driven where floor is left at one of these tenths of the tool's width to its side.
const ACROSS: [i32; 3] = [0, 3, -3];

/// What the pen does next. The numbers count turns, halvings, and the points that are left to check.
#[derive(Clone, Copy)]
enum Stroke {
    /// It turns until a step fits, and would not fit a turn nearer to the edge.
    Pivot(u8),
    /// It closes in on the edge within that turn.
    Halve(u8),
    /// It moves a first lane clear of what is swept, and then looks along it for the nearer end.
    Aside,
    Start,
    Lane,
    /// It looks for the start of the next lane, and then checks the straight to it.
    Link,
    Cross(u8),
}

/// What a step has come to.
pub(super) enum Drawn {
    Nothing,
    /// The pen has moved on.
    Corner,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) place: Place,
    stroke: Stroke,
    /// The steps that a lane has looked ahead, or that an edge has lately found nothing left on.
    steps: i32,
    /// Where the edge or the next lane is: 1 on the left, -1 on the right, or 0 if on either.
    side: i32,
    /// Where an edge began, and its corners so far.
    start: Place,
    corners: u32,
}

impl Pen {
    /// A pen for the edge that passes `place`, or else for lanes along it.
    pub(super) fn new(place: Place, is_edge: bool) -> Self {
        let (stroke, side) = if is_edge { (Stroke::Pivot(0), -1) } else { (Stroke::Aside, 0) };
        Self { place, stroke, steps: 0, side, start: place, corners: 0 }
    }

    /// Whether it has yet to find where the robot is to begin.
    pub(super) fn is_starting(&self) -> bool {
        matches!(self.stroke, Stroke::Aside | Stroke::Start)
    }

    fn toward_edge(&self, turn: Angle, halvings: u8) -> Angle {
        self.place.angle + Angle::from_steps(self.side * (turn.steps() >> (halvings & 7)))
    }
}

impl<B: Extent> Floor<'_, B> {
    /// The length of a step. It reaches from any cell of an edge to both sides of that edge.
    pub(super) fn stride(&self) -> i32 {
        (self.stand_off() / 2).max(self.grid.cell_size() * 5 / 4)
    }

    /// Takes a step with the `pen`, if the tick has time for that.
    pub(super) fn draw(&self, pen: &mut Pen) -> Option<Drawn> {
        self.has_time_for(12_000 + 4 * self.disc_work() + 2 * self.area_work()).then_some(())?;
        self.budget.spend(3_000);
        let Pen { place, steps, side, .. } = *pen;
        // Lanes overlap by a tenth, for the errors of the place and of the steering.
        let (stride, spacing, next) = (self.stride(), self.swept.width * 90 / 100, steps + 1);
        let ahead = |steps: i32, aside| moved(place, steps * stride, aside);
        let is_work = |place| self.is_left(place, &ACROSS) && self.fits(place.at);
        // A link tries each step from the farthest back. The first link tries both sides of each.
        let (back, side) = if side == 0 { (steps / 2, steps % 2 * 2 - 1) } else { (steps, side) };
        let linked = || ahead(LINK - back, side * spacing);
        let is_open = |angle| self.may_step(moved(Place { angle, ..place }, stride, 0));
        (pen.stroke, pen.steps) = match pen.stroke {
            Stroke::Pivot(PIVOTS..) => return Some(Drawn::End),
            Stroke::Pivot(turns) => {
                let nearer = pen.toward_edge(PIVOT, 0);
                pen.place.angle = match is_open(place.angle) {
                    true if is_open(nearer) => nearer,
                    true => place.angle,
                    false => pen.toward_edge(-PIVOT, 0),
                };
                (
                    if pen.place == place { Stroke::Halve(1) } else { Stroke::Pivot(turns + 1) },
                    steps,
                )
            }
            Stroke::Halve(3..) => return Some(self.step_along_edge(pen, moved(place, stride, 0))),
            Stroke::Halve(halvings) => {
                let nearer = pen.toward_edge(PIVOT, halvings);
                pen.place.angle = if is_open(nearer) { nearer } else { place.angle };
                (Stroke::Halve(halvings + 1), steps)
            }
            Stroke::Aside => {
                let aside = (spacing / 2 - self.grid.cell_size()).max(0);
                let is_left = |aside| i32::from(self.is_left(ahead(0, aside), &[0]));
                let beside = ahead(0, aside * (is_left(aside) - is_left(-aside)));
                pen.place = if self.fits(beside.at) { beside } else { place };
                (Stroke::Start, 0)
            }
            Stroke::Start if next > LONGEST || !is_work(ahead(-next, 0)) => {
                pen.place = ahead(-steps, 0);
                (Stroke::Lane, 0)
            }
            Stroke::Start if !is_work(ahead(next, 0)) => {
                pen.place = about(ahead(steps, 0));
                (Stroke::Lane, 0)
            }
            Stroke::Start => (Stroke::Start, next),
            Stroke::Lane if next > LANE_GAP || !self.fits(ahead(next, 0).at) => (Stroke::Link, 0),
            Stroke::Lane if self.is_left(ahead(next, 0), &ACROSS) => {
                (pen.place, pen.steps) = (ahead(next, 0), 0);
                return Some(Drawn::Corner);
            }
            Stroke::Lane => (Stroke::Lane, next),
            Stroke::Link if back > LINK + LINK => return Some(Drawn::End),
            Stroke::Link if is_work(linked()) => (Stroke::Cross(LINK as u8 / 2), steps),
            Stroke::Link => (Stroke::Link, next),
            Stroke::Cross(0) => {
                // The robot has turned about, so the same side is now its other one.
                (pen.place, pen.side, pen.stroke, pen.steps) =
                    (about(linked()), -side, Stroke::Lane, 0);
                return Some(Drawn::Corner);
            }
            Stroke::Cross(left) => {
                let part = |length: i32| length * i32::from(left) / (LINK / 2 + 1);
                let between = moved(place, part((LINK - back) * stride), part(side * spacing));
                if self.fits(between.at) {
                    (Stroke::Cross(left - 1), steps)
                } else {
                    (Stroke::Link, next)
                }
            }
        };
        Some(Drawn::Nothing)
    }

    /// Moves the `pen` on to the `next` place of its edge, and says whether that is the end of it.
    fn step_along_edge(&self, pen: &mut Pen, next: Place) -> Drawn {
        pen.stroke = Stroke::Pivot(0);
        if pen.corners == 0 && pen.side < 0 && !self.is_left(next, &[0]) {
            // That way has been swept, so it goes the other.
            (pen.place, pen.side) = (about(pen.place), 1);
            return Drawn::Nothing;
        }
        let is_left = self.is_left(next, &[0, 2 * pen.side]);
        pen.steps = if is_left { (pen.steps - 2).max(0) } else { pen.steps + 1 };
        pen.corners += 1;
        pen.start = if pen.corners == 2 { next } else { pen.start };
        let is_round = pen.corners > 6
            && pen.place.at.minus(pen.start.at).is_within(self.stride())
            && (next.angle - pen.start.angle).is_within(SHARPEST + SHARPEST);
        pen.place = Place::new(next.at, pen.toward_edge(SHARPEST, 0));
        // A pen that has gone on for long enough to be circling is lifted too.
        let is_over = is_round
            || pen.steps > EDGE_GAP
            || pen.corners > 4 * u32::from(self.grid.walls.rows + self.grid.walls.cols);
        if is_over { Drawn::End } else { Drawn::Corner }
    }

    /// Whether an edge may lead to `place`. A long nose must have room too, so that the robot turns
    /// away from a wall ahead while it still can.
    fn may_step(&self, place: Place) -> bool {
        let (outline, padding) = (&self.chassis.outline, self.chassis.padding);
        let nose = (outline.ahead - outline.half_width()) * 7 / 4;
        self.fits(place.at)
            && (nose <= 0
                || self.is_clear(moved(place, nose, 0).at, outline.half_width() + padding))
    }

    /// Whether floor is left at any of so many `tenths` of the tool's width to the left of `place`.
    fn is_left(&self, place: Place, tenths: &[i32]) -> bool {
        let beside = |tenths| moved(place, 0, self.swept.width * tenths / 10).at;
        tenths.iter().any(|&tenths| self.is_unswept(beside(tenths)))
    }
}

fn moved(place: Place, ahead: i32, left: i32) -> Place {
    Place::new(place.to_outer(Point::new(ahead, left)), place.angle)
}

fn about(place: Place) -> Place {
    Place::new(place.at, place.angle + Angle::from_degrees(180))
}
