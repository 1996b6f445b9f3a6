//! Which way to go: pure pursuit, with a choice of points on and beside the route to pursue.

use super::steer::{COMFORT, Course, Helm, arc_to, look_ahead, ways_round};
use super::trail::Arc;
use crate::geometry::{Angle, Place, Point, root};

/// The points that are tried lie at these tenths of the look-ahead, each with what it costs to
/// look less far.
const TENTHS: [(i32, i32); 3] = [(10, 0), (6, 35), (3, 90)];

/// They also lie this many millimetres to the left of the route.
const OFFSETS: [i32; 7] = [0, 50, -50, 110, -110, 200, -200];

const POINTS: usize = TENTHS.len() * OFFSETS.len();

/// The cost of an arc is the square of the room that it lacks, over this.
const PRICE: u32 = 200;

/// Once it has an arc and has done this much work, steering looks for no better one.
const ENOUGH_WORK: i32 = 1_400;

/// A point of the route that is farther than this many millimetres is not driven to. The robot has
/// been moved, and will soon have a new route.
const FARTHEST: i32 = 4_000;

/// A way to a point, and how good it is.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) arc: Arc,
    pub(super) room: i32,
    pub(super) cost: i32,
}

/// A tick may not have time for every point. It tries the last tick's best first, and then goes on
/// through the others from where the last tick stopped.
#[derive(Clone, Copy)]
pub(super) struct Chooser {
    favourite: u8,
    next: u8,
    /// The points that the guard would not let the robot start for, from where it stands.
    shunned: u32,
}

impl Chooser {
    pub(super) const ZERO: Self = Self { favourite: 0, next: 0, shunned: 0 };

    /// Leaves out the last choice, until [`pardon`](Self::pardon).
    pub(super) fn shun_last(&mut self) {
        self.shunned |= 1 << self.favourite;
    }

    pub(super) fn pardon(&mut self) {
        self.shunned = 0;
    }

    /// The best arc along the course, forward if `gear` is 1 and backward if it is -1.
    pub(super) fn arc(
        &mut self,
        helm: &Helm<'_>,
        course: &Course<'_>,
        gear: i32,
    ) -> Option<Choice> {
        self.best(helm, course, ENOUGH_WORK, &|point| arc_to(point, gear))
    }

    /// The best turn on the spot, by at most `left` or `right` milliradians, after which a straight
    /// along the course is clear. The robot keeps to it for a while, so every point is tried.
    pub(super) fn turn(
        &mut self,
        helm: &Helm<'_>,
        course: &Course<'_>,
        left: i32,
        right: i32,
    ) -> Option<Choice> {
        self.best(helm, course, i32::MAX, &|point| {
            let mut turns = ways_round(Angle::toward(point));
            let first_turn = turns.find(|turn| (-right..=left).contains(turn))?;
            Some(Arc { first_turn, way: point.length(), turn: 0 })
        })
    }

    /// The cheapest of the ways that `way_to` gives, after about `enough` work.
    #[inline(never)]
    fn best(
        &mut self,
        helm: &Helm<'_>,
        course: &Course<'_>,
        enough: i32,
        way_to: &dyn Fn(Point) -> Option<Arc>,
    ) -> Option<Choice> {
        let Helm { chassis, wheels, sweeper } = helm;
        let known = sweeper.around.horizon - chassis.outline.radius - sweeper.margin;
        let look_ahead = look_ahead(wheels.prompt().speed).min(known);
        let aheads = TENTHS.map(|(tenths, cost)| (ahead(course, look_ahead * tenths / 10), cost));
        let (mut best, Self { favourite, next, shunned }) = (None::<Choice>, *self);
        let others = (next..POINTS as u8).chain(0..next).filter(|&index| index != favourite);
        for index in
            core::iter::once(favourite).chain(others).filter(|index| shunned >> index & 1 == 0)
        {
            if best.is_some() && sweeper.work.get() > enough {
                self.next = index;
                break;
            }
            let (ahead, shortness) = *aheads.get(usize::from(index) % TENTHS.len())?;
            let offset = *OFFSETS.get(usize::from(index) / TENTHS.len())?;
            let cost = shortness + offset.abs() / 8;
            let to_beat = best.map_or(1_000_000, |best| best.cost) - cost;
            let point = ahead.filter(|_| to_beat > 0).map(|(ahead, is_end)| {
                // The goal itself may lack room, so the points beside it lie all round it.
                let round = Angle::from_fraction(i32::from(index) / TENTHS.len() as i32, 6);
                match is_end && offset != 0 {
                    true => {
                        Place::new(ahead.at, round).to_outer(Point::new(course.slack * 6 / 5, 0))
                    }
                    false => ahead.to_outer(Point::new(0, offset)),
                }
            });
            let Some(arc) = point.and_then(way_to) else { continue };
            let least = COMFORT - root(to_beat as u32 * PRICE) as i32;
            if let Some(room) = sweeper.room(arc, least, COMFORT) {
                let cost = cost + ((COMFORT - room).pow(2) as u32 / PRICE) as i32;
                (best, self.favourite) = (Some(Choice { arc, room, cost }), index);
            }
        }
        best
    }
}

/// The place on the course that is `distance` ahead, in the robot's frame, and whether it is the
/// route's end.
fn ahead(course: &Course<'_>, distance: i32) -> Option<(Place, bool)> {
    let (ahead, is_end) = match course.route.ahead(distance) {
        Some(ahead) => (ahead, false),
        None => (Place::new(*course.route.corners().last()?, Angle::ZERO), true),
    };
    let at = course.place.to_inner(ahead.at);
    at.is_within(FARTHEST).then_some((Place::new(at, ahead.angle - course.place.angle), is_end))
}
