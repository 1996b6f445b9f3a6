//! What the robot does when no arc follows the path: it turns, backs up, or makes room.
//!
//! ```text
//! Forward -> Gauge -> Choose -> TryBackward -> Room -> Peek -> Forward
//!                     Turn      Backward       Nudge   Turn
//! ```
//!
//! The first row is what it tries in order, for as many ticks as that takes. The second is the move
//! that each may begin, after which it goes forward again.

use super::controller::{BRAKE, Choice, Controller, Course, FULL_TURN, TURNED, Wish};
use super::nudge::{NUDGE, Nudge};
use super::pursuit::{Pursuit, Verdict, Way};
use crate::geometry::{Angle, Place, Point};
use crate::navigator::safety::{Arc, Twist};
use crate::navigator::status::{Cause, Status};

/// The top speeds, in mm/s, of a short move and in reverse.
const NUDGE_SPEED: i32 = 200;
const REVERSE_SPEED: i32 = 400;

/// A robot that looks around creeps at this many mm/s, while it has so many millimetres ahead.
const CREEP_SPEED: i32 = 150;
const CREEP_ROOM: i32 = 400;

/// The turns that it then tries, in milliradians. Wide ones come first, which show it more.
const WANDER_TURNS: [i16; 9] = [1_600, -1_600, 2_300, -2_300, 900, -900, 3_100, 400, -400];

/// A robot that is blocked turns by about this many milliradians, every so many milliseconds.
const PEEK: i32 = 250;
const PEEK_EVERY: u16 = 4_000;

/// A robot is under way after this many commands to move.
const UNDER_WAY: u8 = 4;

/// The work of going from one recovery to the next.
const STEP_WORK: i32 = 1_000;

/// What the robot is trying, or the move that it is making. The explicit tag keeps `Forward`
/// all zero. Turns are in milliradians.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Recovery {
    Forward = 0,
    /// Measuring how far it can turn to each side.
    GaugeLeft,
    GaugeRight {
        left: i16,
    },
    /// Looking for a turn within those, and with no course, at this one of [`WANDER_TURNS`].
    Choose {
        index: u8,
        left: i16,
        right: i16,
    },
    /// On the spot, toward a straight that has this cost.
    Turn {
        left: i16,
        cost: i16,
    },
    TryBackward,
    /// Along the path, tail first.
    Backward,
    /// Trying the short moves from `next` on. The `best` so far gains the `most` room after `length`.
    Room {
        next: Nudge,
        best: Nudge,
        length: u8,
        most: i16,
    },
    /// Along a short move, with so many millimetres left.
    Nudge {
        nudge: Nudge,
        left: i16,
    },
    /// Nothing helps, but it may be time to turn and look, by this one of the turns for that.
    Peek {
        index: u8,
    },
}

/// Where the search for a short move begins.
const ROOM: Recovery = Recovery::Room { next: Nudge(0), best: Nudge(0), length: 0, most: 0 };

/// Follows a path with [`Pursuit`], and goes through the recoveries when that finds no arc.
#[derive(Clone)]
pub(crate) struct Steering {
    recovery: Recovery,
    pursuit: Pursuit,
    /// The short moves that the guard would not let the robot start.
    shunned: u16,
    /// How many commands in a row have had the wheels move.
    moves: u8,
    /// The odometry at the last tick.
    last: Place,
    /// How far it has backed up and not driven forward again.
    reversed: i32,
    /// Whether nothing helped the last time that all was tried.
    is_blocked: bool,
    /// The milliseconds for which it has been blocked since it last turned to look.
    blocked_for: u16,
}

/// What comes of one recovery.
enum Progress {
    Wish(Twist, Status),
    Next(Recovery),
    /// It goes on in the next tick.
    Later,
    /// Nothing has helped, and it begins again with this recovery.
    GiveUp(Recovery),
}

impl Steering {
    pub(crate) const ZERO: Self = Self {
        recovery: Recovery::Forward,
        pursuit: Pursuit::ZERO,
        shunned: 0,
        moves: 0,
        last: Place::ORIGIN,
        reversed: 0,
        is_blocked: false,
        blocked_for: 0,
    };

    pub(crate) fn end(&mut self) {
        self.begin(Recovery::Forward);
    }

    fn begin(&mut self, recovery: Recovery) {
        self.recovery = recovery;
        self.pursuit.begin();
    }

    /// Whether the path cannot be followed from here, even after a turn.
    pub(crate) fn is_stuck(&self) -> bool {
        self.is_blocked || matches!(self.recovery, Recovery::Room { .. })
    }

    pub(crate) fn is_nudging(&self) -> bool {
        matches!(self.recovery, Recovery::Nudge { .. })
    }

    /// Gives a new order its whole allowance for reversing.
    pub(crate) fn restart(&mut self) {
        self.end();
        (self.reversed, self.is_blocked) = (0, false);
    }

    /// Backs straight away from something that was felt at `point`, if that is ahead.
    pub(crate) fn back_off(&mut self, point: Point) {
        if point.x > 0 && !self.is_nudging() {
            self.begin(Recovery::Nudge { nudge: Nudge::STRAIGHT_BACK, left: NUDGE as i16 / 2 });
        }
    }

    /// Notes whether a command has the wheels move, or the guard `has_refused` to let them start.
    /// The guard looks more closely than steering, which would otherwise wish the same for ever.
    pub(crate) fn note_command(&mut self, is_moving: bool, has_refused: bool) {
        if has_refused {
            match self.recovery {
                Recovery::Nudge { nudge, .. } => self.shunned |= 1 << nudge.0,
                _ => self.pursuit.shun_last(),
            }
            self.end();
        }
        // Only a few moves in a row show that what was refused is left behind.
        self.moves = if is_moving { self.moves.saturating_add(1) } else { 0 };
        if self.moves >= UNDER_WAY {
            self.pardon();
        }
    }

    /// Has all moves tried again.
    fn pardon(&mut self) {
        self.shunned = 0;
        self.pursuit.pardon();
    }

    /// Counts what the robot has driven since the last tick.
    pub(crate) fn tick(&mut self, odometry: Place) {
        let last = core::mem::replace(&mut self.last, odometry);
        let way = last.to_inner(odometry.at).x.clamp(-1_000, 1_000);
        self.reversed = self.reversed.saturating_sub(way).max(0);
        match &mut self.recovery {
            Recovery::Turn { left, .. } => {
                let after = i32::from(*left) - (odometry.angle - last.angle).milliradians();
                let is_past = after * i32::from(*left) <= 0;
                *left = if is_past { 0 } else { after.clamp(-FULL_TURN, FULL_TURN) as i16 };
            }
            Recovery::Nudge { nudge, left } => {
                *left = (i32::from(*left) - nudge.gear() * way).clamp(0, NUDGE) as i16;
            }
            _ => {}
        }
    }

    /// What the wheels should do to get along `course`.
    pub(crate) fn follow(&mut self, controller: &mut Controller<'_>, course: &Course<'_>) -> Wish {
        self.steer(controller, Some(course))
    }

    /// Creeps ahead while there is room, and then turns toward a straight that has plenty.
    pub(crate) fn wander(&mut self, controller: &mut Controller<'_>) -> Wish {
        self.steer(controller, None)
    }

    /// Goes from recovery to recovery until one has a wish, or this tick has no more time.
    fn steer(&mut self, controller: &mut Controller<'_>, course: Option<&Course<'_>>) -> Wish {
        if self.is_blocked {
            self.blocked_for = self.blocked_for.saturating_add(controller.wheels.elapsed as u16);
        }
        loop {
            controller.budget().spend(STEP_WORK);
            match self.step(controller, course) {
                Progress::Wish(twist, status) => {
                    self.is_blocked = false;
                    return Ok((twist, status));
                }
                Progress::Next(recovery) => self.begin(recovery),
                Progress::Later => break,
                Progress::GiveUp(recovery) => {
                    self.begin(recovery);
                    self.is_blocked = true;
                    break;
                }
            }
            if controller.is_spent() {
                break;
            }
        }
        if self.is_blocked { Err(Cause::Blocked) } else { Ok(BRAKE) }
    }

    fn step(&mut self, controller: &mut Controller<'_>, course: Option<&Course<'_>>) -> Progress {
        Progress::Next(match (self.recovery, course) {
            (Recovery::Forward, Some(course)) => return self.forward(controller, course),
            (Recovery::Forward, None) if controller.is_clear(0, CREEP_ROOM) => {
                let creep = controller.drive(Arc::new(1, 0), CREEP_ROOM, CREEP_SPEED);
                return Progress::Wish(creep, Status::Driving);
            }
            (Recovery::Forward, None) => Recovery::GaugeLeft,
            (Recovery::GaugeLeft, _) => {
                Recovery::GaugeRight { left: controller.clear_turn(FULL_TURN) as i16 }
            }
            (Recovery::GaugeRight { left }, _) => Recovery::Choose {
                index: 0,
                left,
                right: -controller.clear_turn(-FULL_TURN) as i16,
            },
            (Recovery::Choose { left, right, .. }, Some(course)) => {
                return self.choose_turn(controller, course, Way::Turn { left, right });
            }
            (Recovery::Choose { index, left, right }, None) => {
                match WANDER_TURNS.get(usize::from(index)) {
                    Some(&turn)
                        if (-right..=left).contains(&turn)
                            && controller.is_clear(turn.into(), CREEP_ROOM * 3 / 2) =>
                    {
                        Recovery::Turn { left: turn, cost: 0 }
                    }
                    Some(_) => Recovery::Choose { index: index + 1, left, right },
                    None => ROOM,
                }
            }
            (Recovery::Turn { left, cost }, _) => {
                return self.turn(controller, course, left.into(), cost.into());
            }
            (Recovery::TryBackward | Recovery::Backward, Some(course)) => {
                return self.reverse(controller, course);
            }
            (Recovery::TryBackward | Recovery::Backward, None) => ROOM,
            (Recovery::Room { next, best, length, most }, _) => {
                self.make_room(controller, next, (best, length, most))
            }
            (Recovery::Nudge { .. }, _) => match self.nudge(controller) {
                Some((twist, status)) => return Progress::Wish(twist, status),
                None if course.is_some() => Recovery::Forward,
                // To creep after a move that has made room would only undo that.
                None => Recovery::GaugeLeft,
            },
            (Recovery::Peek { index }, Some(course)) => {
                return self.peek(controller, course, index);
            }
            (Recovery::Peek { .. }, None) => return Progress::GiveUp(Recovery::Forward),
        })
    }

    fn forward(&mut self, controller: &mut Controller<'_>, course: &Course<'_>) -> Progress {
        match self.pursuit.choose(controller, course, Way::Arc { gear: 1 }) {
            Verdict::Chosen(ref arc) => {
                Progress::Wish(controller.along(course, arc, i32::MAX), Status::Driving)
            }
            // What follows is checked from where the robot stands, so it must be nearly at rest.
            Verdict::NoWay if controller.wheels.prompt().speed.abs() <= 100 => {
                Progress::Next(Recovery::GaugeLeft)
            }
            _ => Progress::Later,
        }
    }

    fn choose_turn(
        &mut self,
        controller: &mut Controller<'_>,
        course: &Course<'_>,
        way: Way,
    ) -> Progress {
        match self.pursuit.choose(controller, course, way) {
            Verdict::Chosen(Choice { arc, cost, .. }) if arc.first_turn.abs() > TURNED => {
                Progress::Next(Recovery::Turn { left: arc.first_turn as i16, cost: cost as i16 })
            }
            Verdict::Undecided => Progress::Later,
            _ => Progress::Next(Recovery::TryBackward),
        }
    }

    /// Goes on with a turn on the spot, unless it is over.
    fn turn(
        &mut self,
        controller: &mut Controller<'_>,
        course: Option<&Course<'_>>,
        left: i32,
        cost: i32,
    ) -> Progress {
        if left.abs() <= TURNED || !controller.can_turn(left) {
            return Progress::Next(Recovery::Forward);
        }
        // The last of a turn can be driven as an arc, if that is nearly as good.
        if let Some(course) = course.filter(|_| left.abs() < 700 && !controller.is_spent())
            && let Verdict::Chosen(ref arc) =
                self.pursuit.choose(controller, course, Way::Arc { gear: 1 })
            && arc.cost <= cost + 10
        {
            self.end();
            return Progress::Wish(controller.along(course, arc, i32::MAX), Status::Driving);
        }
        Progress::Wish(controller.spin(left), Status::Turning)
    }

    /// Follows the course tail first, until the robot has room to turn.
    fn reverse(&mut self, controller: &mut Controller<'_>, course: &Course<'_>) -> Progress {
        let allowed = self.may_reverse(controller);
        if allowed > 0 && !controller.has_room() {
            match self.pursuit.choose(controller, course, Way::Arc { gear: -1 }) {
                Verdict::Chosen(ref arc) => {
                    self.recovery = Recovery::Backward;
                    let wish = controller.along(course, arc, allowed);
                    let wish = wish.scaled(REVERSE_SPEED.min(-wish.speed), -wish.speed);
                    return Progress::Wish(wish, Status::Manoeuvring);
                }
                Verdict::Undecided => return Progress::Later,
                Verdict::NoWay => {}
            }
        }
        Progress::Next(if matches!(self.recovery, Recovery::Backward) {
            Recovery::Forward
        } else {
            ROOM
        })
    }

    /// Goes on with a short move, if one has begun and is not over.
    pub(crate) fn nudge(&mut self, controller: &mut Controller<'_>) -> Option<(Twist, Status)> {
        let Recovery::Nudge { nudge, left } = self.recovery else { return None };
        let clear = self.clear_length(controller, nudge, left.into());
        if clear <= 5 {
            self.end();
            return None;
        }
        Some((controller.drive(nudge.arc(NUDGE), clear, NUDGE_SPEED), Status::Manoeuvring))
    }

    /// How much of a `length` along `nudge` the robot may drive.
    fn clear_length(&self, controller: &mut Controller<'_>, nudge: Nudge, length: i32) -> i32 {
        let length =
            if nudge.gear() < 0 { length.min(self.may_reverse(controller)) } else { length };
        controller.checker.clear_part(nudge.arc(length), length)
    }

    /// Tries whether `next` gains more room to turn than the `best` short move so far. After the
    /// last it begins the best, if that gains any.
    fn make_room(
        &mut self,
        controller: &mut Controller<'_>,
        next: Nudge,
        mut best: (Nudge, u8, i16),
    ) -> Recovery {
        let enough = controller.chassis.outline.radius + controller.checker.margin + 40;
        if next.0 == 0 {
            best.2 = controller.checker.nearest(Point::ORIGIN, enough) as i16 + 5;
        } else if next.0 >= Nudge::COUNT && best.1 > 0 {
            return Recovery::Nudge { nudge: best.0, left: best.1.into() };
        } else if next.0 >= Nudge::COUNT {
            self.pardon();
            return Recovery::Peek { index: 0 };
        }
        if self.shunned >> next.0 & 1 == 0 {
            let length = self.clear_length(controller, next, NUDGE);
            let Arc { way, turn, .. } = next.arc(length);
            let end = Angle::from_milliradians(turn / 2).rotation().along(way);
            let room = controller.checker.nearest(end, enough) as i16;
            if room > best.2 && length > 10 {
                best = (next, length as u8, room);
            }
        }
        Recovery::Room { next: Nudge(next.0 + 1), best: best.0, length: best.1, most: best.2 }
    }

    /// Now and then turns a little to either side of the course. What was in the way may have left
    /// where the lidar cannot see, such as behind a post, and its points then stay.
    fn peek(
        &mut self,
        controller: &mut Controller<'_>,
        course: &Course<'_>,
        index: u8,
    ) -> Progress {
        if index == 0 && (self.blocked_for < PEEK_EVERY || controller.chassis.lidar.is_none()) {
            return Progress::GiveUp(Recovery::Forward);
        }
        self.blocked_for = 0;
        let ahead = course.path.ahead(NUDGE).map_or(course.place.at, |ahead| ahead.at);
        let bearing = Angle::toward(course.place.to_inner(ahead)).milliradians();
        let aside = if bearing < 0 { -PEEK } else { PEEK };
        match [bearing + aside, aside, -aside].get(usize::from(index)) {
            // Any arc that opens is better than this turn.
            Some(&turn) if controller.can_turn(turn) => {
                Progress::GiveUp(Recovery::Turn { left: turn as i16, cost: i16::MAX })
            }
            Some(_) => Progress::Next(Recovery::Peek { index: index + 1 }),
            // It is wedged, and the way by which it came is the likeliest to be clear.
            None => Progress::GiveUp(Recovery::Nudge {
                nudge: Nudge::STRAIGHT_BACK,
                left: NUDGE as i16,
            }),
        }
    }

    /// How much farther it may back up.
    fn may_reverse(&self, controller: &Controller<'_>) -> i32 {
        // The wheels roll on a little after the last command.
        (controller.chassis.reverse - self.reversed - 10).max(0)
    }
}
