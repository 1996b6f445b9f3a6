//! What the robot does when no arc follows the route: it turns, backs up, or makes room.

use super::choose::Chooser;
use super::steer::{Course, FULL_TURN, Helm, ways_round};
use super::tick::Wish;
use super::trail::Arc;
use super::twist::Twist;
use super::{Cause, Status};
use crate::geometry::{Angle, Place, Point};

/// The length of a short move that makes room, and the turns in milliradians that it may have.
const NUDGE: i32 = 150;
const NUDGE_TURNS: [i32; 5] = [0, 250, -250, 600, -600];

/// The top speeds, in mm/s, of such a move and in reverse.
const NUDGE_SPEED: i32 = 200;
const REVERSE_SPEED: i32 = 400;

/// A robot that looks around creeps at this many mm/s, while it has so many millimetres ahead.
const CREEP_SPEED: i32 = 150;
const CREEP_ROOM: i32 = 400;

/// The turns that it then tries, in milliradians. Wide ones come first, which show it more.
const WANDER_TURNS: [i32; 9] = [1_600, -1_600, 2_300, -2_300, 900, -900, 3_100, 400, -400];

/// A robot that is blocked turns by about this many milliradians, every so many milliseconds.
const PEEK: i32 = 250;
const PEEK_EVERY: i32 = 4_000;

/// A turn on the spot is over when this many milliradians are left.
pub(super) const TURNED: i32 = 20;

/// The explicit tag keeps `Forward` all zero.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Gait {
    Forward = 0,
    /// On the spot, with so many milliradians left, toward a straight that has this cost.
    Turn {
        left: i32,
        cost: i32,
    },
    /// Along the route, tail first.
    Backward,
    /// Along an arc of [`NUDGE`] in `gear`, with so many millimetres left.
    Nudge {
        gear: i32,
        turn: i32,
        left: i32,
    },
}

/// The move that the robot is in the middle of.
#[derive(Clone)]
pub(super) struct Manoeuvre {
    gait: Gait,
    chooser: Chooser,
    /// The short moves that the guard would not let the robot start, by their turn and gear.
    shunned: u16,
    /// The odometry at the last tick.
    last: Place,
    /// How far it has backed up and not driven forward again.
    reversed: i32,
    /// The milliseconds for which it has been blocked since it last turned to look.
    blocked_for: i32,
}

impl Manoeuvre {
    pub(super) const ZERO: Self = Self {
        gait: Gait::Forward,
        chooser: Chooser::ZERO,
        shunned: 0,
        last: Place::ORIGIN,
        reversed: 0,
        blocked_for: 0,
    };

    pub(super) fn end(&mut self) {
        self.gait = Gait::Forward;
    }

    /// Gives a new order its whole allowance for reversing.
    pub(super) fn restart(&mut self) {
        (self.gait, self.reversed) = (Gait::Forward, 0);
    }

    /// Backs straight away from something that was felt at `point`, if that is ahead.
    pub(super) fn back_off(&mut self, point: Point) {
        if point.x > 0 && !matches!(self.gait, Gait::Nudge { .. }) {
            self.gait = Gait::Nudge { gear: -1, turn: 0, left: NUDGE / 2 };
        }
    }

    /// Notes that the robot stands, and that the guard has refused the last wish. The guard looks
    /// more closely than steering, which would otherwise wish the same for ever.
    pub(super) fn note_refusal(&mut self) {
        match core::mem::replace(&mut self.gait, Gait::Forward) {
            Gait::Nudge { gear, turn, .. } => self.shunned |= nudge_bit(gear, turn),
            _ => self.chooser.shun_last(),
        }
    }

    /// Has all moves tried again.
    pub(super) fn pardon(&mut self) {
        self.shunned = 0;
        self.chooser.pardon();
    }

    /// Counts what the robot has driven since the last tick.
    pub(super) fn tick(&mut self, odometry: Place) {
        let last = core::mem::replace(&mut self.last, odometry);
        let way = last.to_inner(odometry.at).x.clamp(-1_000, 1_000);
        self.reversed = self.reversed.saturating_sub(way).max(0);
        match &mut self.gait {
            Gait::Turn { left, .. } => {
                let after = *left - (odometry.angle - last.angle).milliradians();
                *left = if after.signum() == left.signum() {
                    after.clamp(-FULL_TURN, FULL_TURN)
                } else {
                    0
                };
            }
            Gait::Nudge { gear, left, .. } => *left = (*left - *gear * way).clamp(0, NUDGE),
            Gait::Forward | Gait::Backward => {}
        }
    }

    /// What the wheels should do to get along `course`.
    pub(super) fn follow(&mut self, helm: &Helm<'_>, course: &Course<'_>) -> Wish {
        if let Some(wish) = self.go_on(helm, course) {
            return Ok(wish);
        }
        self.gait = Gait::Forward;
        if let Some(arc) = self.chooser.arc(helm, course, 1) {
            return Ok((helm.along(course, arc), Status::Driving));
        }
        // What follows is checked from where the robot stands, so it must be nearly at rest.
        if helm.wheels.prompt().speed.abs() > 100 {
            return Ok((Twist::REST, Status::Driving));
        }
        let [left, right] = [1, -1].map(|way| helm.clear_turn(way * FULL_TURN).abs());
        if let Some(turn) = self
            .chooser
            .turn(helm, course, left, right)
            .filter(|it| it.arc.first_turn.abs() > TURNED)
        {
            self.gait = Gait::Turn { left: turn.arc.first_turn, cost: turn.cost };
            return Ok((helm.spin(turn.arc.first_turn), Status::Turning));
        }
        self.gait = Gait::Backward;
        let wish = self.go_on(helm, course).map_or_else(|| self.make_room(helm), Ok);
        wish.or_else(|_| self.peek(helm, course))
    }

    /// Waits, but now and then turns a little to either side of the course. What was in the way may
    /// have left where the lidar cannot see, such as behind a post, and its points then stay.
    fn peek(&mut self, helm: &Helm<'_>, course: &Course<'_>) -> Wish {
        self.blocked_for += helm.wheels.elapsed;
        if self.blocked_for < PEEK_EVERY || helm.chassis.lidar.is_none() {
            self.blocked_for = self.blocked_for.min(PEEK_EVERY);
            return Err(Cause::Blocked);
        }
        self.blocked_for = 0;
        let ahead = course.route.ahead(NUDGE).map_or(course.place.at, |ahead| ahead.at);
        let bearing = Angle::toward(course.place.to_inner(ahead)).milliradians();
        let aside = if bearing < 0 { -PEEK } else { PEEK };
        let mut turns = [bearing + aside, aside, -aside].into_iter();
        let left = turns.find(|&turn| helm.can_turn(turn)).ok_or(Cause::Blocked)?;
        // Any arc that opens is better than this turn.
        self.gait = Gait::Turn { left, cost: i32::MAX / 2 };
        Err(Cause::Blocked)
    }

    /// Creeps ahead while there is room, and then turns toward a straight that has plenty.
    pub(super) fn wander(&mut self, helm: &Helm<'_>) -> Wish {
        let is_clear =
            |first_turn, way| helm.sweeper.clear_part(Arc { first_turn, way, turn: 0 }, 1) == 1;
        match self.gait {
            Gait::Turn { left, .. } if left.abs() > TURNED && helm.can_turn(left) => {
                return Ok((helm.spin(left), Status::Turning));
            }
            // After a move that has made room, to creep would only undo that.
            Gait::Nudge { .. } => {
                if let Some(wish) = self.nudge(helm) {
                    return Ok(wish);
                }
            }
            _ if is_clear(0, CREEP_ROOM) => {
                self.gait = Gait::Forward;
                return Ok((helm.drive(Arc::new(1, 0), CREEP_ROOM, CREEP_SPEED), Status::Driving));
            }
            _ => {}
        }
        let [left, right] = [1, -1].map(|way| helm.clear_turn(way * FULL_TURN / 2).abs());
        let mut turns = WANDER_TURNS.into_iter().filter(|turn| (-right..=left).contains(turn));
        let Some(left) = turns.find(|&turn| is_clear(turn, CREEP_ROOM * 3 / 2)) else {
            return self.make_room(helm);
        };
        self.gait = Gait::Turn { left, cost: 0 };
        Ok((helm.spin(left), Status::Turning))
    }

    /// Goes on with a move that has begun, unless it is over.
    fn go_on(&mut self, helm: &Helm<'_>, course: &Course<'_>) -> Option<(Twist, Status)> {
        match self.gait {
            Gait::Forward => None,
            Gait::Turn { left, cost } => {
                // The last of a turn can be driven as an arc, if that is nearly as good.
                let mut is_as_good =
                    || self.chooser.arc(helm, course, 1).is_some_and(|arc| arc.cost <= cost + 10);
                let is_over = left.abs() <= TURNED || left.abs() < 700 && is_as_good();
                (!is_over && helm.can_turn(left)).then(|| (helm.spin(left), Status::Turning))
            }
            Gait::Backward => {
                let allowed = self.may_reverse(helm);
                let arc = self
                    .chooser
                    .arc(helm, course, -1)
                    .filter(|_| allowed > 0 && !helm.has_room())?;
                let course = Course { stop: course.stop.min(allowed), ..*course };
                let wish = helm.along(&course, arc);
                Some((
                    wish.scaled(REVERSE_SPEED.min(-wish.speed), -wish.speed),
                    Status::Manoeuvring,
                ))
            }
            Gait::Nudge { .. } => self.nudge(helm),
        }
    }

    /// Goes on with a short move, if one has begun and is not over.
    pub(super) fn nudge(&self, helm: &Helm<'_>) -> Option<(Twist, Status)> {
        let Gait::Nudge { gear, turn, left } = self.gait else { return None };
        let left = if gear < 0 { left.min(self.may_reverse(helm)) } else { left };
        let clear = helm.sweeper.clear_part(Arc::new(gear * left, turn * left / NUDGE), left);
        (clear > 5).then(|| {
            (helm.drive(Arc::new(gear * NUDGE, turn), clear, NUDGE_SPEED), Status::Manoeuvring)
        })
    }

    /// Begins the short move that gains the most room to turn, or waits if none gains any.
    fn make_room(&mut self, helm: &Helm<'_>) -> Wish {
        let enough = helm.chassis.outline.radius + helm.sweeper.margin + 40;
        let (mut most, allowed) =
            (helm.sweeper.nearest(Point::ORIGIN, enough) + 5, self.may_reverse(helm));
        self.gait = Gait::Forward;
        for gear in [1, -1] {
            for turn in
                NUDGE_TURNS.into_iter().filter(|&turn| self.shunned & nudge_bit(gear, turn) == 0)
            {
                let left = helm.sweeper.clear_part(Arc::new(gear * NUDGE, turn), NUDGE);
                let left = if gear < 0 { left.min(allowed) } else { left };
                let chord = Angle::from_milliradians(turn * left / (2 * NUDGE)).rotation();
                let end = chord.turn(Point::new(gear * left, 0));
                let room = helm.sweeper.nearest(end, enough);
                if room > most {
                    (most, self.gait) = (room, Gait::Nudge { gear, turn, left });
                }
            }
        }
        self.nudge(helm).ok_or_else(|| {
            self.pardon();
            Cause::Blocked
        })
    }

    /// How much farther it may back up.
    fn may_reverse(&self, helm: &Helm<'_>) -> i32 {
        // The wheels roll on a little after the last command.
        (helm.chassis.reverse - self.reversed - 10).max(0)
    }
}

fn nudge_bit(gear: i32, turn: i32) -> u16 {
    let index = NUDGE_TURNS.iter().position(|&other| other == turn).unwrap_or(0);
    1 << (2 * index + usize::from(gear < 0))
}

impl Helm<'_> {
    /// Turns on the spot to face `bearing`, whichever way round is clear.
    pub(super) fn face(&self, bearing: Angle) -> Wish {
        let turn = ways_round(bearing).find(|&turn| self.can_turn(turn)).ok_or(Cause::Blocked)?;
        Ok((self.spin(turn), Status::Turning))
    }

    /// The part of a `turn` on the spot that is clear.
    fn clear_turn(&self, turn: i32) -> i32 {
        if self.chassis.outline.is_round() {
            return turn;
        }
        // One trail has too few places for more than a third of a turn.
        let (third, mut done) = (turn / 3, 0);
        for _ in 0..3 {
            let part =
                self.sweeper.clear_part(Arc { first_turn: done, way: 0, turn: third }, third);
            done += part;
            if part != third {
                return done;
            }
        }
        turn
    }

    fn can_turn(&self, turn: i32) -> bool {
        self.clear_turn(turn) == turn
    }

    /// Whether the robot has room to turn a whole circle.
    fn has_room(&self) -> bool {
        let enough = self.chassis.outline.radius + self.sweeper.margin + 20;
        self.sweeper.nearest(Point::ORIGIN, enough) >= enough
    }
}
