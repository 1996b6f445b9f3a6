//! Carrying out an order: when to wait, when to search, and what to ask of the steering.

use super::dock::Approach;
use super::grid::Grid;
use super::path::{Ends, MAX_RADIUS, SLICE};
use super::patience::Patience;
use super::recover::TURNED;
use super::steer::{Course, FULL_TURN, Helm, horizon};
use super::wheels::Twist;
use super::{Cause, Navigator, Status, Target};
use crate::board::{Cols, Width};
use crate::geometry::{Angle, Place, Point};
use crate::robot::Chassis;

/// A route is searched for again after this many milliseconds, in case a better one has opened. A
/// robot that is held up searches after [`SEARCH_AGAIN_SOON`].
const SEARCH_AGAIN: i32 = 3_000;
const SEARCH_AGAIN_SOON: i32 = 300;

/// When every way has been shut for this many milliseconds, the marks are forgotten, so that the
/// robot goes to look whether another has opened.
const LOOK_AGAIN: i32 = 20_000;

/// The robot waits this many millimetres short of where a shut way would stop it.
const STAND_OFF: i32 = 250;

/// A robot that looks around creeps at this many mm/s, while it has [`CREEP_ROOM`] millimetres
/// ahead.
const CREEP: i32 = 150;
const CREEP_ROOM: i32 = 400;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    None,
    GoTo,
    LookAround,
}

/// How far an order has got.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Travelling,
    /// At the end of the route, where it may still have to turn.
    There,
    /// On a dock's last straight.
    Docking,
    /// Braking, after which it has arrived.
    Stopping,
}

#[derive(Clone)]
pub(super) struct Errand {
    order: Order,
    target: Target,
    stage: Stage,
    /// Where the robot was on the map at the last tick.
    robot: Point,
    /// Whether the route is for this order, and not for the one before.
    has_route: bool,
    /// Whether the last search found no route.
    has_no_route: bool,
    /// The milliseconds until the next search, and since there was last an open route.
    search_in: i32,
    shut_for: i32,
    /// The milliseconds that a robot has looked around for.
    looked_for: u32,
    patience: Patience,
}

impl Errand {
    pub(super) const ZERO: Self = Self {
        order: Order::None,
        target: Target::ZERO,
        stage: Stage::Travelling,
        robot: Point::ORIGIN,
        has_route: false,
        has_no_route: false,
        search_in: 0,
        shut_for: 0,
        looked_for: 0,
        patience: Patience::ZERO,
    };

    pub(super) fn touch_dock(&mut self) {
        if self.stage == Stage::Docking {
            self.stage = Stage::Stopping;
        }
    }

    /// How near to the end of its route the robot must come.
    fn within(&self) -> i32 {
        if self.target.approach > 0 { 40 } else { self.target.within.into() }
    }
}

type Wish = (Twist, Status);

const fn wait(cause: Cause) -> Wish {
    (Twist::REST, Status::Waiting(cause))
}

impl<const N: usize, const M: usize> Navigator<N, M>
where
    Cols<M>: Width,
{
    pub(super) fn begin(&mut self, order: Order, target: Target) {
        let old = &mut self.errand;
        // An order that is only revised goes on as it was, so that it cannot be kept from ending.
        let moved = target.route_end().minus(old.target.route_end());
        if order == old.order && old.stage != Stage::Stopping && moved.is_within(200) {
            old.target = target;
            if old.stage == Stage::Docking && target.approach == 0 {
                old.stage = Stage::Travelling;
            }
            if moved != Point::ORIGIN {
                old.search_in = 0;
            }
            return;
        }
        *old = Errand { order, target, robot: old.robot, ..Errand::ZERO };
        self.path.stop_searching();
        self.manoeuvre.restart();
        self.status = Status::Planning;
    }

    pub(super) fn end(&mut self, status: Status) -> Wish {
        (self.errand, self.status) = (Errand::ZERO, status);
        self.path.forget();
        (Twist::REST, status)
    }

    /// What the wheels should do, before the guard has had its say.
    pub(super) fn wish(
        &mut self,
        grid: &Grid<'_>,
        chassis: &Chassis,
        now: u32,
        odometry: Place,
        place: Option<Place>,
    ) -> Wish {
        let place = place.filter(|place| grid.contains(grid.cell_at(place.at)));
        let wheels = self.wheels.tick(chassis, now, odometry);
        if wheels == Err(Cause::OdometryJumped) {
            self.senses.restart();
        }
        let senses = self.senses.tick(grid, chassis, odometry, place, self.wheels.elapsed);
        self.manoeuvre.tick(odometry);

        let wish = match (self.errand.order, wheels.and(senses)) {
            (Order::None, _) => (Twist::REST, self.status),
            _ if self.is_halted => (Twist::REST, Status::Halted),
            (_, Err(cause @ (Cause::Stalled | Cause::NoLidar))) => self.end(Status::Failed(cause)),
            (Order::GoTo, health) => self.go(grid, chassis, odometry, place, health),
            (Order::LookAround, health) => self.look(grid, chassis, odometry, place, health),
        };
        let cause = match wish.1 {
            Status::Waiting(cause) => Some(cause),
            Status::Halted => None,
            status if status.is_over() => None,
            _ => Some(Cause::Blocked),
        };
        let (elapsed, is_waiting) =
            (self.wheels.elapsed as u32, matches!(wish.1, Status::Waiting(_)));
        // Waiting for the lidar's first turn is no reason to fail.
        let is_waiting = is_waiting && self.errand.has_route | self.errand.has_no_route;
        let wish = match cause {
            Some(cause)
                if self.errand.patience.runs_out(chassis, odometry.at, elapsed, is_waiting) =>
            {
                self.end(Status::Failed(cause))
            }
            _ => wish,
        };
        // Braking along a curve is a command too, and is checked against fresh surroundings.
        if self.wheels.prompt() != Twist::REST && wish.0 == Twist::REST {
            self.gather(grid, chassis, odometry, place);
        }
        wish
    }

    fn go(
        &mut self,
        grid: &Grid<'_>,
        chassis: &Chassis,
        odometry: Place,
        place: Option<Place>,
        health: Result<(), Cause>,
    ) -> Wish {
        let target = self.errand.target;
        if chassis.outline.radius + chassis.padding > MAX_RADIUS * grid.cell_size() {
            return self.end(Status::Failed(Cause::CellsTooSmall));
        } else if !grid.contains(grid.cell_at(target.place.at)) {
            return self.end(Status::Failed(Cause::BadTarget));
        } else if self.errand.stage == Stage::Stopping {
            let is_over = self.wheels.are_at_rest(chassis);
            return if is_over { self.end(Status::Arrived) } else { (Twist::REST, self.status) };
        }
        let Some(place) = place else { return wait(Cause::Lost) };
        let approach = Approach::new(target, place);
        self.errand.robot = place.at;
        self.errand.stage = self.stage(place, &approach);
        let obstacle =
            (self.errand.stage == Stage::Travelling).then(|| self.keep_route(grid, chassis));
        if self.errand.order == Order::None {
            return (Twist::REST, self.status);
        } else if let Err(cause) = health {
            return wait(cause);
        }

        self.gather(grid, chassis, odometry, Some(place));
        if self.around.horizon < chassis.outline.radius + chassis.padding + 100 {
            return wait(Cause::Crowded);
        }
        let helm = Helm { chassis, wheels: &self.wheels, around: &self.around };
        let wish = match self.errand.stage {
            Stage::Docking => approach.drive(&helm),
            Stage::There if target.approach > 0 => {
                Some(self.manoeuvre.face(&helm, approach.bearing()))
            }
            Stage::There | Stage::Stopping => {
                let turn = target.place.angle - place.angle;
                let must_turn = target.must_face && turn.milliradians().abs() > TURNED;
                must_turn.then(|| self.manoeuvre.face(&helm, turn))
            }
            Stage::Travelling => {
                let is_shut = self.path.is_shut();
                let stop =
                    obstacle.flatten().filter(|_| is_shut).map_or(i32::MAX, |at| at - STAND_OFF);
                let slack = self.errand.within() / 2;
                let course = Course { route: &self.path.route, place, stop, slack };
                let is_spent = !self.errand.has_route || course.route.is_cut_short();
                Some(match self.manoeuvre.nudge(&helm) {
                    Some(wish) => wish,
                    None if self.errand.has_no_route => wait(Cause::NoRoute),
                    None if is_spent && course.route.left() < 100 => {
                        (Twist::REST, Status::Planning)
                    }
                    None if stop < 50 => wait(Cause::Blocked),
                    None => self.manoeuvre.follow(&helm, &course),
                })
            }
        };
        wish.unwrap_or_else(|| {
            self.errand.stage = Stage::Stopping;
            (Twist::REST, if target.approach > 0 { Status::Docking } else { Status::Driving })
        })
    }

    /// The stage that a robot at `place` is in.
    fn stage(&mut self, place: Place, approach: &Approach) -> Stage {
        let Errand { target, stage, .. } = self.errand;
        let within = self.errand.within();
        // It must come well within reach, and be able to stop there. It is then allowed to drift.
        let allowed = if stage == Stage::There { within + 30 } else { within * 3 / 4 };
        let is_slow = self.wheels.lagging().speed.abs() <= 100 + within / 4;
        if target.approach > 0 && approach.is_lined_up(stage == Stage::Docking) {
            self.manoeuvre.end();
            Stage::Docking
        } else if place.at.minus(target.route_end()).length() <= allowed && is_slow {
            Stage::There
        } else {
            Stage::Travelling
        }
    }

    /// Follows the robot along its route, and searches for a new one when that is due. It returns
    /// how far ahead a mark is in the route's way.
    fn keep_route(&mut self, grid: &Grid<'_>, chassis: &Chassis) -> Option<i32> {
        self.senses.mark_finds(grid);
        let obstacle = self.path.follow(grid, chassis, self.senses.marks(), self.errand.robot);
        let (errand, elapsed) = (&mut self.errand, self.wheels.elapsed);
        errand.shut_for = if self.path.is_shut() { errand.shut_for + elapsed } else { 0 };
        if errand.shut_for > LOOK_AGAIN {
            errand.shut_for = 0;
            self.senses.forget_marks();
        }
        if !self.path.is_searching() {
            let route = &self.path.route;
            let is_held_up = obstacle.is_some() || self.path.is_shut() || errand.has_no_route;
            let is_ending = route.is_cut_short() && route.left() < 2 * horizon(chassis);
            errand.search_in -= elapsed;
            let early = if is_held_up || is_ending { SEARCH_AGAIN - SEARCH_AGAIN_SOON } else { 0 };
            if errand.search_in <= early {
                self.path.begin();
            }
        }
        let is_standing = self.wheels.are_at_rest(chassis) && !errand.has_route;
        self.search(grid, chassis, if is_standing { SLICE } else { SLICE / 4 });
        obstacle
    }

    /// Spends `budget` on the search, if there is one.
    pub(super) fn search(&mut self, grid: &Grid<'_>, chassis: &Chassis, budget: i32) {
        if !self.path.is_searching() {
            return;
        }
        self.senses.mark_finds(grid);
        let errand = &mut self.errand;
        let ends =
            Ends { robot: errand.robot, goal: errand.target.route_end(), within: errand.within() };
        let Some(outcome) = self.path.advance(grid, chassis, self.senses.marks(), ends, budget)
        else {
            return;
        };
        (errand.has_route, errand.has_no_route) = (outcome.is_ok(), outcome.is_err());
        errand.search_in = SEARCH_AGAIN;
        match outcome {
            Ok(()) => errand.patience.note_route(self.path.route.left_in_all()),
            Err(Cause::BadTarget) => _ = self.end(Status::Failed(Cause::BadTarget)),
            Err(_) => {}
        }
    }

    /// Turns and creeps until the robot has a place.
    fn look(
        &mut self,
        grid: &Grid<'_>,
        chassis: &Chassis,
        odometry: Place,
        place: Option<Place>,
        health: Result<(), Cause>,
    ) -> Wish {
        let looked_for = &mut self.errand.looked_for;
        *looked_for = looked_for.saturating_add(self.wheels.elapsed as u32);
        if grid.zones.is_some() {
            return self.end(Status::Failed(Cause::KeepOutZones));
        } else if chassis.lidar.is_none() {
            return self.end(Status::Failed(Cause::NoLidar));
        } else if place.is_some() && self.wheels.are_at_rest(chassis) {
            return self.end(Status::Arrived);
        } else if place.is_some() {
            return (Twist::REST, Status::LookingAround);
        } else if *looked_for > chassis.patience {
            return self.end(Status::Failed(health.err().unwrap_or(Cause::Lost)));
        } else if let Err(cause) = health {
            return wait(cause);
        }
        self.gather(grid, chassis, odometry, None);
        let helm = Helm { chassis, wheels: &self.wheels, around: &self.around };
        let quarter = FULL_TURN / 4;
        let wish = match self.manoeuvre.nudge(&helm) {
            Some((wish, _)) => wish,
            None if helm.clear_part(CREEP_ROOM, 0, 1) == 1 => helm.drive(1, 0, CREEP_ROOM, CREEP),
            None if helm.can_turn(quarter) => helm.spin(quarter / 8),
            None => return self.manoeuvre.make_room(&helm),
        };
        (wish, Status::LookingAround)
    }

    /// Collects the surroundings: the near points, and with a `place`, the finds and the map.
    fn gather(
        &mut self,
        grid: &Grid<'_>,
        chassis: &Chassis,
        odometry: Place,
        place: Option<Place>,
    ) {
        let (around, size) = (&mut self.around, grid.cell_size());
        let is_docking = self.errand.target.approach > 0 && self.errand.stage != Stage::Travelling;
        let dock =
            place.filter(|_| is_docking).map(|place| Approach::new(self.errand.target, place));
        around.begin(horizon(chassis) - self.senses.near.squeeze);
        let inward = (Angle::ZERO - odometry.angle).rotation();
        for (point, is_felt) in self.senses.near.around(odometry.at) {
            let point = inward.turn(point);
            if is_felt || !dock.as_ref().is_some_and(|dock| dock.is_dock(chassis, size, point)) {
                around.add(point);
            }
        }
        let Some(place) = place else { return };
        self.senses.finds().for_each(|point| around.add(place.to_inner(point)));
        // A right-angled corner cannot reach a face between two points that it keeps the padding
        // from, if they are less than two paddings apart. Farther off, the spacing may grow.
        let close = chassis.outline.radius + 150;
        let spacing = |distance: i32| chassis.padding * 7 / 4 + (distance - close).max(0) / 4;
        let is_spared =
            |point| dock.as_ref().is_some_and(|dock| dock.is_docks_wall(chassis, size, point));
        around.add_map(grid, place, spacing, is_spared);
    }
}
