//! Which way to go: pure pursuit, with a choice of points on and beside the path to pursue.

use super::controller::{Choice, Controller, Course, arc_to, ways_round};
use crate::geometry::{Angle, Place, Point, root};
use crate::navigator::obstacles::{COMFORT, look_ahead};
use crate::navigator::safety::Arc;
use crate::navigator::tick::DECIDING;
use crate::zero::zeroed;

/// The points that are tried lie at these tenths of the look-ahead, each with what it costs to
/// look less far.
const TENTHS: [(i32, i32); 3] = [(10, 0), (6, 35), (3, 90)];

/// They also lie this many millimetres to the left of the path.
const OFFSETS: [i32; 7] = [0, 50, -50, 110, -110, 200, -200];

const POINTS: u8 = (TENTHS.len() * OFFSETS.len()) as u8;

/// The cost of an arc is the square of the room that it lacks, over this.
const PRICE: u32 = 200;

/// Once it has an arc, steering looks for a better one only for this much work, and for less if
/// that arc costs little.
const ENOUGH_WORK: i32 = 20_000;
const WORK_PER_COST: i32 = 250;

/// The work of finding the way to a point.
const WAY_WORK: i32 = 900;

/// A point of the path that is farther than this many millimetres is not driven to. The robot has
/// been moved, and will soon have a new path.
const FARTHEST: i32 = 4_000;

/// What a tick has found out.
pub(crate) enum Verdict {
    Chosen(Choice),
    /// It has had no time to try every point.
    Undecided,
    NoWay,
}

/// The milliradians that the robot can turn on the spot to its left, and the negative ones to its right.
pub(crate) type Leeway = (i32, i32);

/// How the robot is to get to a point.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    /// Along an arc, forward if the gear is 1 and backward if it is -1.
    Arc(i32),
    /// Straight, after a turn on the spot within this leeway. The robot keeps to that
    /// for a while, so every point is tried before one is chosen.
    Turn(Leeway),
}

impl Way {
    /// The way to the point with this `index`, beside one of the `aheads`.
    fn to(self, aheads: &Aheads, index: u8, slack: i32) -> Option<Arc> {
        let (tenth, aside) = split(index);
        let (Place { at, mut angle }, is_end) = (*aheads.get(tenth)?)?;
        let mut offset = Point::new(0, *OFFSETS.get(aside)?);
        // The goal itself may lack room, so the points beside it lie all round it.
        if is_end && aside > 0 {
            angle = Angle::from_steps(aside as i32 * (0x1_0000 / 6));
            offset = Point::new(slack * 6 / 5, 0);
        }
        let point = at.plus(angle.rotation().turn(offset));
        match self {
            Self::Arc(gear) => arc_to(point, gear),
            Self::Turn((left, right)) => {
                let is_clear = |turn: &i32| (right..=left).contains(turn);
                let first_turn = ways_round(Angle::toward(point)).find(is_clear)?;
                Some(Arc { first_turn, way: point.length(), turn: 0 })
            }
        }
    }
}

zeroed! {
    /// A tick may not have time for every point. It tries the last tick's best first, and then goes on
    /// through the others from where the last tick stopped.
    #[derive(Copy)]
    pub(crate) struct Pursuit {
        favourite: u8 = 0,
        next: u8 = 0,
        /// How many have been tried in turn since the last verdict.
        tried: u8 = 0,
        /// The cost of the favourite, if it is the best of those.
        cost: Option<u16> = None,
        /// The points that the guard would not let the robot start for, from where it stands.
        shunned: u32 = 0,
    }
}

impl Pursuit {
    /// Leaves out the last choice, until [`pardon`](Self::pardon).
    pub(crate) fn shun_last(&mut self) {
        self.shunned |= 1 << self.favourite;
    }

    pub(crate) fn pardon(&mut self) {
        self.shunned = 0;
    }

    /// Has the next choice, which may be of another way, try every point.
    pub(crate) fn begin(&mut self) {
        (self.tried, self.cost) = (0, None);
    }

    /// The best point along the `course` to go to in this `way`.
    pub(crate) fn choose(
        &mut self,
        controller: &mut Controller<'_>,
        course: &Course<'_>,
        way: Way,
    ) -> Verdict {
        let (aheads, budget) = (aheads(controller, course), controller.budget());
        let arc_to = |index| way.to(&aheads, index, course.slack);
        let (mut best, mut enough) = (None, 0);
        if self.tried == 0 {
            best = self.challenge(controller, self.favourite, &arc_to);
            let more = best.map_or(ENOUGH_WORK, |best| ENOUGH_WORK.min(WORK_PER_COST * best.cost));
            enough = budget.spent() + more;
        }
        while self.tried < POINTS {
            let has_an_arc = matches!(way, Way::Arc(_)) && best.is_some();
            if has_an_arc && (controller.is_spent() || budget.spent() >= enough) {
                break;
            }
            let index = self.next;
            (self.next, self.tried) =
                (if index + 1 < POINTS { index + 1 } else { 0 }, self.tried + 1);
            best = self.challenge(controller, index, &arc_to).or(best);
            let can_decide = match best {
                Some(_) => matches!(way, Way::Arc(_)) || self.tried == POINTS,
                None => self.tried == POINTS && self.cost.is_none(),
            };
            if !can_decide && budget.spent() > DECIDING {
                return Verdict::Undecided;
            }
        }
        // The winner may be from an earlier tick, and the robot has moved since.
        if best.is_none() && self.cost.take().is_some() {
            best = self.challenge(controller, self.favourite, &arc_to);
        }
        self.begin();
        best.map_or(Verdict::NoWay, Verdict::Chosen)
    }

    /// Makes the point with this `index` the favourite, if the way to it is the best so far.
    fn challenge(
        &mut self,
        controller: &mut Controller<'_>,
        index: u8,
        arc_to: &dyn Fn(u8) -> Option<Arc>,
    ) -> Option<Choice> {
        let to_beat = self.cost.map_or(1_000_000, i32::from) - cost_of(index);
        let is_measured = self.cost.is_some() && index == self.favourite;
        if to_beat <= 0 || is_measured || self.shunned >> index & 1 != 0 {
            return None;
        }
        controller.budget().spend(WAY_WORK);
        let (arc, least) = (arc_to(index)?, COMFORT - root(to_beat as u32 * PRICE) as i32);
        let room = controller.checker.room(arc, least, COMFORT)?;
        let cost = cost_of(index) + ((COMFORT - room).pow(2) as u32 / PRICE) as i32;
        (self.favourite, self.cost) = (index, Some(cost as u16));
        Some(Choice { arc, room, cost })
    }
}

/// The place of the point with this `index` among [`TENTHS`] and among [`OFFSETS`].
fn split(index: u8) -> (usize, usize) {
    // A third, without a division.
    let aside = (usize::from(index) * 43) >> 7;
    (usize::from(index) - 3 * aside, aside)
}

/// What it costs to pursue the point with this `index`, however much room it has.
fn cost_of(index: u8) -> i32 {
    let (tenth, aside) = split(index);
    TENTHS.get(tenth).map_or(0, |it| it.1) + OFFSETS.get(aside).map_or(0, |it| it.abs() / 8)
}

/// Places on the course, in the robot's frame, each with whether it is the path's end.
type Aheads = [Option<(Place, bool)>; TENTHS.len()];

/// The places on the `course` at the [`TENTHS`] of the look-ahead.
#[inline(never)]
fn aheads(controller: &Controller<'_>, course: &Course<'_>) -> Aheads {
    let known = controller.checker.around.horizon
        - controller.chassis.outline.radius
        - controller.checker.margin;
    let (look_ahead, mut aheads) =
        (look_ahead(controller.wheels.prompt().speed).min(known), [None; 3]);
    let end = course.path.corners().last().map(|&end| Place::new(end, Angle::ZERO));
    for (slot, (tenths, _)) in aheads.iter_mut().zip(&TENTHS) {
        let ahead = course.path.ahead(look_ahead * tenths / 10);
        let Some(Place { at, angle }) = ahead.or(end) else { break };
        let (at, angle, is_end) =
            (course.place.to_inner(at), angle - course.place.angle, ahead.is_none());
        *slot = at.is_within(FARTHEST).then_some((Place::new(at, angle), is_end));
    }
    aheads
}
