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
use super::pursuit::{Leeway, Pursuit, Verdict, Way};
use crate::geometry::{Angle, Place, Point};
use crate::navigator::safety::{Arc, Twist};
use crate::navigator::status::{Cause, Status};
use crate::zero::zeroed;

/// The top speeds, in mm/s, of a short move and in reverse.
pub(crate) const NUDGE_SPEED: i32 = 200;
const REVERSE_SPEED: i32 = 400;

/// A robot that looks around creeps at this many mm/s, while it has so many millimetres ahead.
const CREEP_SPEED: i32 = 150;
const CREEP_ROOM: i32 = 400;

/// The turns that it then tries, in milliradians. Wide ones come first, which show it more.
const WANDER_TURNS: [i32; 9] = [1_600, -1_600, 2_300, -2_300, 900, -900, 3_100, 400, -400];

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
#[repr(u32)]
enum Recovery {
    Forward = 0,
    /// Measuring how far it can turn to each side.
    GaugeLeft,
    GaugeRight(Leeway),
    /// Looking for a turn within that. With no course, it is at this one of [`WANDER_TURNS`].
    Choose(Leeway, u8),
    Turn(Spin),
    TryBackward,
    /// Along the path, tail first.
    Backward,
    Room(RoomSearch),
    /// Along a short move, with so many millimetres left.
    Nudge(Nudge, i32),
    /// Nothing helps, but it may be time to turn and look, by this one of the turns for that.
    Peek(u8),
}

/// A turn on the spot with so much `left`, toward a straight that has this `cost`.
#[derive(Clone, Copy)]
struct Spin {
    left: i32,
    cost: i32,
}

/// It tries the short moves from `next` on. The `best` so far gains the `most` room after `length`.
#[derive(Clone, Copy)]
struct RoomSearch {
    next: Nudge,
    best: Nudge,
    length: i32,
    most: i32,
}

const ROOM: Recovery =
    Recovery::Room(RoomSearch { next: Nudge(0), best: Nudge(0), length: 0, most: 0 });

zeroed! {
    /// Follows a path with [`Pursuit`], and goes through the recoveries when that finds no arc.
    pub(crate) struct Steering {
        recovery: Recovery = Recovery::Forward,
        pursuit: Pursuit = Pursuit::ZERO,
        /// The short moves that the guard would not let the robot start.
        shunned: u16 = 0,
        /// How many commands in a row have had the wheels move.
        moves: u8 = 0,
        /// How far behind it the floor is known.
        pub(crate) known_behind: i32 = 0,
        /// How far it has backed up and not driven forward again.
        pub(crate) reversed: i32 = 0,
        /// Whether nothing helped the last time that all was tried.
        is_blocked: bool = false,
        /// The milliseconds for which it has been blocked since it last turned to look.
        blocked_for: u16 = 0,
    }
}

/// What comes of one recovery.
enum Next {
    Wish(Twist, Status),
    Try(Recovery),
    /// It goes on in the next tick.
    Later,
    /// Nothing has helped, and it begins again with this recovery.
    GiveUp(Recovery),
}

impl Steering {
    pub(crate) fn end(&mut self) {
        self.begin(Recovery::Forward);
    }

    fn begin(&mut self, recovery: Recovery) {
        self.recovery = recovery;
        self.pursuit.begin();
    }

    /// Whether the path cannot be followed from here, even after a turn.
    pub(crate) fn is_stuck(&self) -> bool {
        self.is_blocked || matches!(self.recovery, Recovery::Room(..))
    }

    /// Whether no recovery helps either.
    pub(crate) fn is_blocked(&self) -> bool {
        self.is_blocked
    }

    pub(crate) fn is_nudging(&self) -> bool {
        matches!(self.recovery, Recovery::Nudge(..))
    }

    /// Gives a new order its whole allowance for reversing.
    pub(crate) fn restart(&mut self) {
        self.end();
        (self.reversed, self.is_blocked) = (0, false);
    }

    /// Backs straight up a little.
    pub(crate) fn back_up(&mut self) {
        self.begin(Recovery::Nudge(Nudge::STRAIGHT_BACK, NUDGE / 2));
    }

    /// Notes whether a command has the wheels move, or the guard `has_refused` to let them start.
    /// The guard looks more closely than steering, which would otherwise wish the same for ever.
    pub(crate) fn note_command(&mut self, is_moving: bool, has_refused: bool) {
        if has_refused {
            match self.recovery {
                Recovery::Nudge(nudge, _) => self.shunned |= 1 << nudge.0,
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

    /// Counts the `step` that the robot has made since the last tick, in the frame that it had then.
    pub(crate) fn tick(&mut self, step: Place) {
        let way = step.at.x;
        self.reversed = self.reversed.saturating_sub(way).max(0);
        match &mut self.recovery {
            Recovery::Turn(Spin { left, .. }) => {
                let after = *left - step.angle.milliradians();
                *left = if after * *left <= 0 { 0 } else { after.clamp(-FULL_TURN, FULL_TURN) };
            }
            Recovery::Nudge(nudge, left) => *left = (*left - nudge.gear() * way).clamp(0, NUDGE),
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
                Next::Wish(twist, status) => {
                    self.is_blocked = false;
                    return Ok((twist, status));
                }
                Next::Try(recovery) => self.begin(recovery),
                Next::Later => break,
                Next::GiveUp(recovery) => {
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

    fn step(&mut self, controller: &mut Controller<'_>, course: Option<&Course<'_>>) -> Next {
        Next::Try(match (self.recovery, course) {
            (Recovery::Forward, Some(course)) => return self.forward(controller, course),
            (Recovery::Forward, None) if controller.is_clear(0, CREEP_ROOM) => {
                let creep = controller.drive(Arc::new(1, 0), CREEP_ROOM, CREEP_SPEED);
                return Next::Wish(creep, Status::Driving);
            }
            (Recovery::Forward, None) => Recovery::GaugeLeft,
            (Recovery::GaugeLeft, _) => Recovery::GaugeRight((controller.clear_turn(FULL_TURN), 0)),
            (Recovery::GaugeRight((left, _)), _) => {
                Recovery::Choose((left, controller.clear_turn(-FULL_TURN)), 0)
            }
            (Recovery::Choose(leeway, _), Some(course)) => {
                return self.choose_turn(controller, course, Way::Turn(leeway));
            }
            (Recovery::Choose((left, right), index), None) => {
                match WANDER_TURNS.get(usize::from(index)) {
                    Some(&turn)
                        if (right..=left).contains(&turn)
                            && controller.is_clear(turn, CREEP_ROOM * 3 / 2) =>
                    {
                        Recovery::Turn(Spin { left: turn, cost: 0 })
                    }
                    Some(_) => Recovery::Choose((left, right), index + 1),
                    None => ROOM,
                }
            }
            (Recovery::Turn(spin), _) => return self.turn(controller, course, spin),
            (Recovery::TryBackward | Recovery::Backward, Some(course)) => {
                return self.reverse(controller, course);
            }
            (Recovery::TryBackward | Recovery::Backward, None) => ROOM,
            (Recovery::Room(search), _) => self.make_room(controller, search),
            (Recovery::Nudge(..), _) => match self.nudge(controller) {
                Some((twist, status)) => return Next::Wish(twist, status),
                None if course.is_some() => Recovery::Forward,
                // To creep after a move that has made room would only undo that.
                None => Recovery::GaugeLeft,
            },
            (Recovery::Peek(index), Some(course)) => {
                return self.peek(controller, course, index);
            }
            (Recovery::Peek(_), None) => return Next::GiveUp(Recovery::Forward),
        })
    }

    fn forward(&mut self, controller: &mut Controller<'_>, course: &Course<'_>) -> Next {
        match self.pursuit.choose(controller, course, Way::Arc(1)) {
            Verdict::Chosen(ref arc) => {
                Next::Wish(controller.along(course, arc, i32::MAX), Status::Driving)
            }
            // What follows is checked from where the robot stands, so it must be nearly at rest.
            Verdict::NoWay if controller.wheels.prompt().speed.abs() <= 100 => {
                Next::Try(Recovery::GaugeLeft)
            }
            _ => Next::Later,
        }
    }

    fn choose_turn(
        &mut self,
        controller: &mut Controller<'_>,
        course: &Course<'_>,
        way: Way,
    ) -> Next {
        match self.pursuit.choose(controller, course, way) {
            Verdict::Chosen(Choice { arc, cost, .. }) if arc.first_turn.abs() > TURNED => {
                Next::Try(Recovery::Turn(Spin { left: arc.first_turn, cost }))
            }
            Verdict::Undecided => Next::Later,
            _ => Next::Try(Recovery::TryBackward),
        }
    }

    /// Goes on with a turn on the spot, unless it is over.
    fn turn(
        &mut self,
        controller: &mut Controller<'_>,
        course: Option<&Course<'_>>,
        spin: Spin,
    ) -> Next {
        let Spin { left, cost } = spin;
        if left.abs() <= TURNED || !controller.can_turn(left) {
            return Next::Try(Recovery::Forward);
        }
        // The last of a turn can be driven as an arc, if that is nearly as good.
        if let Some(course) = course.filter(|_| left.abs() < 700 && !controller.is_spent())
            && let Verdict::Chosen(ref arc) = self.pursuit.choose(controller, course, Way::Arc(1))
            && arc.cost <= cost + 10
        {
            self.end();
            return Next::Wish(controller.along(course, arc, i32::MAX), Status::Driving);
        }
        Next::Wish(controller.spin(left), Status::Turning)
    }

    /// Follows the course tail first, until the robot has room to turn.
    fn reverse(&mut self, controller: &mut Controller<'_>, course: &Course<'_>) -> Next {
        let allowed = self.may_reverse(controller);
        if allowed > 0 && !controller.has_room() {
            match self.pursuit.choose(controller, course, Way::Arc(-1)) {
                Verdict::Chosen(ref arc) => {
                    self.recovery = Recovery::Backward;
                    let wish = controller.along(course, arc, allowed);
                    let wish = wish.scaled(REVERSE_SPEED.min(-wish.speed), -wish.speed);
                    return Next::Wish(wish, Status::Manoeuvring);
                }
                Verdict::Undecided => return Next::Later,
                Verdict::NoWay => {}
            }
        }
        Next::Try(if matches!(self.recovery, Recovery::Backward) {
            Recovery::Forward
        } else {
            ROOM
        })
    }

    /// Goes on with a short move, if one has begun and is not over.
    pub(crate) fn nudge(&mut self, controller: &mut Controller<'_>) -> Option<(Twist, Status)> {
        let Recovery::Nudge(nudge, left) = self.recovery else { return None };
        let clear = self.clear_length(controller, nudge, left);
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

    /// Tries whether the next short move gains more room to turn than the best so far. After the
    /// last it begins the best, if that gains any.
    #[inline(never)]
    fn make_room(&mut self, controller: &mut Controller<'_>, mut search: RoomSearch) -> Recovery {
        let (next, enough) =
            (search.next, controller.chassis.outline.radius + controller.checker.margin + 40);
        if next.0 == 0 {
            search.most = controller.checker.nearest(Point::ORIGIN, enough) + 5;
        } else if next.0 >= Nudge::COUNT && search.length > 0 {
            return Recovery::Nudge(search.best, search.length);
        } else if next.0 >= Nudge::COUNT {
            self.pardon();
            return Recovery::Peek(0);
        }
        if self.shunned >> next.0 & 1 == 0 {
            let length = self.clear_length(controller, next, NUDGE);
            let Arc { way, turn, .. } = next.arc(length);
            let end = Angle::from_milliradians(turn / 2).rotation().along(way);
            let most = controller.checker.nearest(end, enough);
            if most > search.most && length > 10 {
                search = RoomSearch { next, best: next, length, most };
            }
        }
        Recovery::Room(RoomSearch { next: Nudge(next.0 + 1), ..search })
    }

    /// Now and then turns a little to either side of the course. What was in the way may have left
    /// where the lidar cannot see, such as behind a post, and its points then stay.
    fn peek(&mut self, controller: &mut Controller<'_>, course: &Course<'_>, index: u8) -> Next {
        if index == 0 && (self.blocked_for < PEEK_EVERY || controller.chassis.lidar.is_none()) {
            return Next::GiveUp(Recovery::Forward);
        }
        self.blocked_for = 0;
        let ahead = course.path.ahead(NUDGE).map_or(course.place.at, |ahead| ahead.at);
        let bearing = Angle::toward(course.place.to_inner(ahead)).milliradians();
        let aside = if bearing < 0 { -PEEK } else { PEEK };
        match [bearing + aside, aside, -aside].get(usize::from(index)) {
            // Any arc that opens is better than this turn.
            Some(&turn) if controller.can_turn(turn) => {
                Next::GiveUp(Recovery::Turn(Spin { left: turn, cost: i16::MAX.into() }))
            }
            Some(_) => Next::Try(Recovery::Peek(index + 1)),
            // It is wedged, and the way by which it came is the likeliest to be clear.
            None => Next::GiveUp(Recovery::Nudge(Nudge::STRAIGHT_BACK, NUDGE)),
        }
    }

    /// How much farther it may back up.
    pub(crate) fn may_reverse(&self, controller: &Controller<'_>) -> i32 {
        // The wheels roll on a little after the last command.
        ((controller.chassis.reverse - self.reversed).min(self.known_behind) - 10).max(0)
    }
}
