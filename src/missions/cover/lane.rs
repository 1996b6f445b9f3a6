//! The pen that draws lanes, to and fro.

use super::floor::Floor;
use super::pen::{Drawn, about, moved};
use crate::board::Extent;
use crate::geometry::{Place, Point};

/// The pen goes on over so many steps of floor that is swept already, if more is left beyond.
const GAP: i32 = 6;

/// The next lane begins at most this many steps beyond the end of the last, or short of it.
const LINK: i32 = 12;

/// The end of a first lane is looked for over this many steps.
const LONGEST: i32 = 40;

/// A lane is driven where floor is left at one of these tenths of the tool's width to its side.
const ACROSS: [i32; 3] = [0, 2, -2];

/// What the pen does next.
#[derive(Clone, Copy)]
enum Stroke {
    /// It moves a first lane sideways to its line, and then looks along it for the nearer end.
    Aside,
    Start,
    Lane,
    /// It looks for the start of the next lane, and then checks so many points of the straight to it.
    Link,
    Cross(u8),
}

#[derive(Clone, Copy)]
pub(super) struct LanePen {
    pub(super) place: Place,
    stroke: Stroke,
    /// The steps that it has looked ahead.
    steps: i32,
    /// Where the next lane is: 1 on the left, -1 on the right, or 0 if on either.
    side: i32,
}

impl LanePen {
    /// A pen for lanes along `place`, of which the first has the tool pass that.
    pub(super) fn new(place: Place) -> Self {
        Self { place, stroke: Stroke::Aside, steps: 0, side: 0 }
    }

    pub(super) fn is_starting(&self) -> bool {
        matches!(self.stroke, Stroke::Aside | Stroke::Start)
    }
}

impl<B: Extent> Floor<'_, B> {
    pub(super) fn draw_lane(&mut self, pen: &mut LanePen) -> Drawn {
        let LanePen { place, steps, side, .. } = *pen;
        let (stride, spacing, next) = (self.stride(), self.swept.pattern.spacing(), steps + 1);
        let ahead = |steps: i32, aside| moved(place, steps * stride, aside);
        let is_work = |place| self.is_left(place, &ACROSS) && self.fits(place.at);
        // A tool that is on one side changes sides as the robot turns about.
        let swing = 2 * self.swept.pattern.tool().y;
        // A link tries each step from the farthest back. The first link tries both sides of each.
        let (back, side) = if side == 0 { (steps / 2, steps % 2 * 2 - 1) } else { (steps, side) };
        let linked = || about(ahead(LINK - back, side * spacing + swing));
        (pen.stroke, pen.steps) = match pen.stroke {
            Stroke::Aside => {
                pen.place = self.first_lane(place);
                (Stroke::Start, 0)
            }
            Stroke::Start if next > LONGEST || !is_work(ahead(-next, 0)) => {
                pen.place = ahead(-steps, 0);
                (Stroke::Lane, 0)
            }
            Stroke::Start if swing == 0 && !is_work(ahead(next, 0)) => {
                pen.place = about(ahead(steps, 0));
                (Stroke::Lane, 0)
            }
            Stroke::Start => (Stroke::Start, next),
            Stroke::Lane if next > GAP || !self.fits(ahead(next, 0).at) => (Stroke::Link, 0),
            Stroke::Lane if self.is_left(ahead(next, 0), &ACROSS) => {
                (pen.place, pen.steps) = (ahead(next, 0), 0);
                return Drawn::Corner;
            }
            Stroke::Lane => (Stroke::Lane, next),
            Stroke::Link if back > LINK + LINK => return Drawn::End,
            Stroke::Link if is_work(linked()) => (Stroke::Cross(LINK as u8 / 2), steps),
            Stroke::Link => (Stroke::Link, next),
            Stroke::Cross(0) => {
                // The robot has turned about, so the same side is now its other one.
                *pen = LanePen { place: linked(), side: -side, stroke: Stroke::Lane, steps: 0 };
                return Drawn::Corner;
            }
            Stroke::Cross(left) => {
                let part = |length: i32| length * i32::from(left) / (LINK / 2 + 1);
                let between =
                    moved(place, part((LINK - back) * stride), part(side * spacing + swing));
                if self.fits(between.at) {
                    (Stroke::Cross(left - 1), steps)
                } else {
                    (Stroke::Link, next)
                }
            }
        };
        Drawn::Nothing
    }

    /// Where the axle must be for a lane that sweeps `place`. All the lanes of a room lie a whole
    /// number of spacings apart, so they leave no strip, and the first is clear of what is swept.
    fn first_lane(&mut self, place: Place) -> Place {
        let (spacing, Point { x, y }) =
            (self.swept.pattern.spacing().max(1), self.swept.pattern.tool());
        let aside = match self.scope.first_lane {
            Some(line) => (place.to_inner(line).y + spacing / 2).rem_euclid(spacing) - spacing / 2,
            None => {
                let aside = (spacing / 2 - self.grid.cell_size()).max(0);
                let is_left = |aside| i32::from(self.is_unswept(moved(place, 0, aside).at));
                aside * (is_left(aside) - is_left(-aside))
            }
        };
        self.scope.first_lane.get_or_insert(moved(place, 0, aside).at);
        let tries = [moved(place, -x, aside - y), moved(place, 0, aside - y)];
        tries.into_iter().find(|it| self.fits(it.at)).unwrap_or(place)
    }
}
