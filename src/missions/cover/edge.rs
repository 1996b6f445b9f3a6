//! The pen that follows an edge, with a hand on the wall.

use super::floor::{Floor, WAY_BACK};
use super::pattern::EdgeSide;
use super::pen::{Drawn, about, moved};
use crate::board::Extent;
use crate::geometry::{Angle, Place, Point};

/// An edge is looked for in turns of this size, which are then halved twice. With wider ones the pen
/// would step past narrow gaps.
const PIVOT: Angle = Angle::from_degrees(8);
const PIVOTS: u8 = 50;

/// After each step it looks from this far toward the edge, which is more than an edge can bend.
const SHARPEST: Angle = Angle::from_degrees(40);

/// The pen goes on over so many steps of floor that is swept already, if more is left beyond.
const GAP: u8 = 8;

/// An edge that leaves the room, and is back within this many millimetres, goes round a nook.
const NOOK: i32 = 7_000;

/// One that was only close to leaving has shown that after so many steps.
const NEAR_MISS: u8 = 4;

/// What the pen does next. The numbers count turns and halvings.
#[derive(Clone, Copy)]
enum Stroke {
    /// It turns from the edge until a step fits.
    Away(u8),
    /// It turns toward the edge while a step would fit.
    Closer(u8),
    /// It closes in on the edge within the last turn.
    Halve(u8),
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// It looks whether anything is left this way.
    Looking,
    /// It goes back to the start of what is left, since the robot may follow the edge only one way.
    Rewinding,
    Drawing,
}

/// What the pen does where the edge leaves the room. The numbers count steps.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    /// It has met none lately.
    Unknown,
    /// It goes ahead without drawing, to see where that leads, and will come back to this place.
    Scouting { from: Place, steps: u8, has_left: bool },
    /// It follows the edge for so many more steps.
    Nook(u8),
    /// It keeps to the room, until it has been away from the door for so many.
    Door(u8),
}

#[derive(Clone, Copy)]
pub(super) struct EdgePen {
    place: Place,
    stroke: Stroke,
    stage: Stage,
    exit: Exit,
    /// Where the edge is: 1 on the left, and -1 on the right.
    pub(super) side: i8,
    /// The steps that it has lately found nothing left on.
    idle: u8,
    /// The corners that it has drawn, and the second of them.
    corners: u16,
    start: Place,
    /// So many of the last have not been moved to the real wall yet.
    pub(super) fresh: u8,
}

impl EdgePen {
    /// A pen for the edge that passes `place`.
    pub(super) fn new(place: Place, side: EdgeSide) -> Self {
        let (side, stroke) = (if side == EdgeSide::Left { 1 } else { -1 }, Stroke::Away(0));
        Self {
            place,
            stroke,
            stage: Stage::Looking,
            exit: Exit::Unknown,
            side,
            idle: 0,
            corners: 0,
            start: place,
            fresh: 0,
        }
    }

    /// A pen that goes on from `place` with the edge on this `side`, whatever is left behind it.
    pub(super) fn onward(place: Place, side: i8) -> Self {
        Self { side, stage: Stage::Drawing, ..Self::new(place, EdgeSide::Either) }
    }

    /// The last corner that it has drawn.
    pub(super) fn at(&self) -> Point {
        if let Exit::Scouting { from, .. } = self.exit { from.at } else { self.place.at }
    }

    pub(super) fn is_starting(&self) -> bool {
        self.stage != Stage::Drawing
    }

    fn toward_edge(&self, turn: Angle, halvings: u8) -> Angle {
        self.place.angle
            + Angle::from_steps(i32::from(self.side) * (turn.steps() >> (halvings & 7)))
    }

    fn turn_about(&mut self, stage: Stage) {
        (self.place, self.side, self.stage, self.corners) =
            (about(self.place), -self.side, stage, 0);
    }
}

impl<B: Extent> Floor<'_, B> {
    pub(super) fn draw_edge(&self, pen: &mut EdgePen) -> Drawn {
        let angle = match pen.stroke {
            Stroke::Away(PIVOTS..) | Stroke::Closer(PIVOTS..) | Stroke::Halve(3..)
                if matches!(pen.exit, Exit::Scouting { .. }) =>
            {
                return self.scout(pen);
            }
            Stroke::Away(PIVOTS..) | Stroke::Closer(PIVOTS..) => return Drawn::End,
            Stroke::Halve(3..) => return self.step_along_edge(pen),
            Stroke::Away(_) => pen.place.angle,
            Stroke::Closer(_) => pen.toward_edge(PIVOT, 0),
            Stroke::Halve(halvings) => pen.toward_edge(PIVOT, halvings),
        };
        let fits = self.may_step(moved(Place { angle, ..pen.place }, self.stride(), 0), pen);
        if fits {
            pen.place.angle = angle;
        }
        pen.stroke = match (pen.stroke, fits) {
            (Stroke::Away(0), true) => Stroke::Closer(0),
            (Stroke::Away(turns), false) => {
                pen.place.angle = pen.toward_edge(-PIVOT, 0);
                Stroke::Away(turns + 1)
            }
            (Stroke::Closer(turns), true) => Stroke::Closer(turns + 1),
            (Stroke::Away(_) | Stroke::Closer(_), _) => Stroke::Halve(1),
            (Stroke::Halve(halvings), _) => Stroke::Halve(halvings + 1),
        };
        Drawn::Nothing
    }

    /// Moves the `pen` on by a step, and says whether that is the end of its edge.
    fn step_along_edge(&self, pen: &mut EdgePen) -> Drawn {
        let next = moved(pen.place, self.stride(), 0);
        pen.stroke = Stroke::Away(0);
        if pen.stage == Stage::Looking {
            let is_free = self.swept.pattern.side == EdgeSide::Either;
            match self.is_left(next, &[0]) && self.is_left(moved(next, self.width(), 0), &[0]) {
                true => pen.stage = Stage::Drawing,
                false => pen.turn_about(if is_free { Stage::Drawing } else { Stage::Rewinding }),
            }
            return Drawn::Nothing;
        }
        let is_left = self.is_left(next, &[0, 2 * i32::from(pen.side)]);
        pen.idle = if is_left { pen.idle.saturating_sub(2) } else { pen.idle + 1 };
        pen.corners += 1;
        pen.start = if pen.corners == 2 { next } else { pen.start };
        let is_round = pen.corners > 6
            && pen.place.at.minus(pen.start.at).is_within(self.stride())
            && (next.angle - pen.start.angle).is_within(SHARPEST + SHARPEST);
        // A pen that has gone on for long enough to be circling is lifted too.
        let is_over = is_round || pen.corners > 4 * (self.grid.walls.rows + self.grid.walls.cols);
        if pen.stage == Stage::Rewinding && (is_over || !is_left) {
            pen.turn_about(Stage::Drawing);
            return Drawn::Nothing;
        }
        pen.place = Place::new(next.at, pen.toward_edge(SHARPEST, 0));
        let is_inside = |ahead, left| self.is_in_room(moved(next, ahead, left).at);
        let is_by_the_door =
            !is_inside(self.stride(), 0) || !is_inside(0, i32::from(pen.side) * self.stride());
        pen.exit = match pen.exit {
            Exit::Nook(left @ 1..) => Exit::Nook(left - 1),
            Exit::Door(_) if is_by_the_door => Exit::Door(2),
            Exit::Door(left @ 1..) => Exit::Door(left - 1),
            _ if is_by_the_door => Exit::Scouting { from: pen.place, steps: 0, has_left: false },
            _ => Exit::Unknown,
        };
        pen.fresh = pen.fresh.saturating_add((pen.stage == Stage::Drawing).into());
        if is_over || pen.idle > GAP { Drawn::End } else { Drawn::Corner }
    }

    /// Takes a step of a `pen` that is scouting, or brings it back with what it has learnt.
    fn scout(&self, pen: &mut EdgePen) -> Drawn {
        let Exit::Scouting { from, steps, has_left } = pen.exit else { return Drawn::Nothing };
        let next = moved(pen.place, self.stride(), 0).at;
        let (is_inside, steps) = (self.is_in_room(next), steps + 1);
        let is_too_far = i32::from(steps) > (NOOK / self.stride().max(1)).min(200);
        (pen.place, pen.exit) = if is_too_far || !matches!(pen.stroke, Stroke::Halve(_)) {
            (from, Exit::Door(2))
        } else if is_inside && (has_left || steps >= NEAR_MISS) {
            (from, Exit::Nook(steps))
        } else {
            let exit = Exit::Scouting { from, steps, has_left: !is_inside };
            (Place::new(next, pen.toward_edge(SHARPEST, 0)), exit)
        };
        pen.stroke = Stroke::Away(0);
        Drawn::Nothing
    }

    /// Whether the edge of this `pen` may lead to `place`. A long nose must have room too, so that the
    /// robot turns away from a wall ahead while it still can. A round robot keeps no more than its
    /// padding, so it needs some room on its other side.
    fn may_step(&self, place: Place, pen: &EdgePen) -> bool {
        let (outline, padding) = (&self.chassis.outline, self.chassis.padding);
        let nose = (outline.ahead - outline.half_width()) * 7 / 4;
        let (side, may_leave) =
            (i32::from(pen.side), matches!(pen.exit, Exit::Scouting { .. } | Exit::Nook(_)));
        (may_leave || self.is_in_room(place.at))
            && self.fits_anywhere(place.at)
            && if outline.is_round() {
                self.is_clear(moved(place, 0, -side * (WAY_BACK * 2 / 3)).at, self.stand_off())
            } else {
                nose <= 0 || self.is_clear(moved(place, nose, 0).at, outline.half_width() + padding)
            }
    }
}
