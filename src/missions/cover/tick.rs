//! One tick of a sweep, and the *job* that it drives: a trip, and then what one pen draws.
//!
//! ```text
//! Begin -> Survey -> Aim -> Travel -> Draw -> Finish
//!          |  ^       ^       |        |        |
//!          |  |       '---- BackOff <--+--------+
//!          |  '---------------'--------'--------'
//!          '-> Rest
//! ```

use core::mem::replace;
use core::task::Poll;

use super::edge::EdgePen;
use super::floor::Floor;
use super::pattern::EdgeSide;
use super::pen::{Drawn, Pen};
use super::plan::Plan;
use super::status::CoverStatus;
use super::survey::Survey;
use crate::board::Extent;
use crate::geometry::{Cell, Place, Point};
use crate::missions::failures::Failure;
use crate::missions::fences::Fences;
use crate::missions::orders::Outcome;
use crate::navigator::{Cause, Status, Target, can_hug, while_lost};
use crate::robot::Chassis;
use crate::zero::zeroed;

/// A job that has been held up for this many milliseconds is left for later.
const HELD_UP: u16 = 2_000;

/// To turn on the spot for as long as this many radians take at the top spin counts the same.
const DITHERING: u32 = 16;

/// The work of marking a cell of a fence.
const MARK_WORK: i32 = 50;

/// The explicit tag keeps `Begin` all zero.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Task {
    Begin = 0,
    Survey(Survey),
    /// The pen finds where the job begins.
    Aim(Pen),
    Travel(Pen),
    Draw(Pen),
    /// The robot drives what is left of the drawing.
    Finish,
    /// It backs off from what it has touched, and then follows the edge of that with this side.
    BackOff(i8),
    /// It comes to rest, and the sweep then ends.
    Rest,
}

zeroed! {
    /// How far the work has got since it was last resumed. None of it is saved.
    pub(super) struct Progress {
        pub(super) task: Task = Task::Begin,
        pub(super) plan: Plan = Plan::ZERO,
        fences: Fences = Fences::NONE,
        /// The clock at the last tick, and the milliseconds of being lost and held up.
        then: u32 = 0,
        lost: u32 = 0,
        held_up: u16 = 0,
    }
}

impl Progress {
    /// Whether the tool should run while the navigator has this `status`.
    pub(super) fn runs_tool(&self, status: Status, is_off_in_transit: bool) -> bool {
        let is_at_work = matches!(self.task, Task::Draw(_) | Task::Finish | Task::BackOff(_));
        (is_at_work || !is_off_in_transit && self.plan.ending == CoverStatus::Idle)
            && !matches!(
                status,
                Status::Waiting(_) | Status::Failed(_) | Status::Halted | Status::Idle
            )
    }
}

/// One tick of a sweep that is under way.
pub(super) struct Sweep<'a, B: Extent> {
    pub(super) floor: Floor<'a, B>,
    pub(super) progress: &'a mut Progress,
    pub(super) status: &'a mut CoverStatus,
}

impl<B: Extent> Sweep<'_, B> {
    pub(super) fn run(&mut self, now: u32, place: Option<Place>) {
        let Self { floor, progress, status } = self;
        let elapsed = now.wrapping_sub(replace(&mut progress.then, now)).min(1_000);
        let outcome = match floor.orders.outcome() {
            None => return floor.orders.follow(&[]),
            Some(Outcome::Replaced) => return **status = CoverStatus::Idle,
            _ if floor.swept.clear_on() => return,
            Some(outcome) => outcome,
        };
        let place = place.filter(|place| floor.grid.holds(place.at));
        let elapsed = if outcome == Outcome::Running(Status::Halted) { 0 } else { elapsed };
        self.observe();
        self.count_time(elapsed, outcome, place.is_some());

        let Self { floor, progress, status } = self;
        let is_over = !matches!(outcome, Outcome::Running(_));
        let is_driving = matches!(
            progress.task,
            Task::Travel(_) | Task::Draw(_) | Task::Finish | Task::BackOff(_)
        );
        // While the navigator drives, it does the waiting, and it knows the cause better.
        let gives_up = (is_over || !is_driving)
            && progress.plan.ending == CoverStatus::Idle
            && progress.lost > floor.chassis.patience.max(HELD_UP.into());
        match (&mut progress.task, outcome, place) {
            (Task::Rest, ..) if is_over => {
                **status = progress.plan.ending;
                floor.swept.has_floor_left = **status != CoverStatus::Done;
            }
            (_, Outcome::Failed(cause), _) if is_driving && !cause.is_in_the_way() => {
                self.fail(cause)
            }
            (.., None) if gives_up => self.fail(Cause::Lost),
            (Task::Survey(survey), ..) => {
                if let Poll::Ready(result) =
                    floor.survey(survey, progress.plan.bounds, &mut progress.plan.failures)
                {
                    let survey = *survey;
                    self.answer(&survey, result);
                }
            }
            (.., Some(place)) if is_driving && progress.held_up >= HELD_UP => {
                self.give_up_job(place)
            }
            (.., Some(place)) => self.drive(place, is_over),
            (.., None) => {}
        }
    }

    /// Notes what the tool has passed over, and what the robot has touched.
    fn observe(&mut self) {
        let Self { floor, progress, .. } = self;
        let before = floor.swept.tally.done;
        if progress.runs_tool(floor.orders.status(), floor.swept.pattern.is_off_in_transit)
            && let Some(place) = floor.orders.place()
        {
            floor.paint(place);
        }
        progress.plan.has_painted |= floor.swept.tally.done > before;
        if let Some(point) = floor.orders.contact() {
            floor.budget.spend(10_000);
            progress.fences.add(
                floor.grid.cell_at(point),
                2 * floor.passing_radius() / floor.grid.cell_size(),
            );
            let is_on_the_left = |place: Place| place.to_inner(point).y > 0;
            let side = match (progress.task, floor.swept.pattern.side) {
                (Task::Draw(Pen::Edge(pen)), _) => Some(pen.side),
                (Task::Travel(_) | Task::Draw(_) | Task::Finish, side) => Some(match side {
                    EdgeSide::Left => 1,
                    EdgeSide::Either if floor.orders.place().is_some_and(is_on_the_left) => 1,
                    _ => -1,
                }),
                _ => None,
            };
            if let Some(side) = side {
                (progress.task, progress.held_up) = (Task::BackOff(side), 0);
            }
        }
        floor.has_fences = progress.fences.cells().next().is_some();
        // Rays pass over all of these, and clear their marks.
        floor.orders.mark_contacts(&floor.budget);
        for cell in progress
            .fences
            .cells()
            .chain(progress.plan.failures.cells(Failure::Neck).map(Cell::to_point))
        {
            floor.budget.spend(MARK_WORK);
            floor.orders.mark(cell);
        }
    }

    /// Lets `elapsed` milliseconds pass, in which the navigator's order has had this `outcome`.
    fn count_time(&mut self, elapsed: u32, outcome: Outcome, is_located: bool) {
        let Self { floor, progress, .. } = self;
        progress.plan.barren = progress.plan.barren.saturating_add(elapsed);
        let lost = progress.lost.saturating_add(while_lost(&floor.grid, floor.chassis, elapsed));
        progress.lost = if is_located { 0 } else { lost };
        let is_drawing = matches!(progress.task, Task::Draw(_) | Task::Finish);
        let held_up = match outcome {
            Outcome::Failed(cause) | Outcome::Running(Status::Waiting(cause))
                if cause.is_in_the_way() =>
            {
                progress.plan.hindrance =
                    if cause == Cause::NoRoute { cause } else { Cause::Blocked };
                if outcome == Outcome::Failed(cause) { HELD_UP.into() } else { elapsed }
            }
            Outcome::Running(Status::Manoeuvring) if is_drawing => elapsed,
            Outcome::Running(Status::Turning) if is_drawing => {
                elapsed * floor.chassis.spin as u32 / (DITHERING * 500)
            }
            _ => 0,
        };
        progress.held_up = progress.held_up.saturating_add(held_up as u16);
    }

    /// Goes on with the job, for a robot at `place` that may have `arrived`.
    fn drive(&mut self, place: Place, has_arrived: bool) {
        let Self { floor, progress, .. } = self;
        let stride = floor.stride();
        let is_near = |point: Point, distance| point.minus(place.at).is_within(distance);
        match &mut progress.task {
            Task::Begin => self.begin(place.at),
            Task::Aim(pen) if pen.is_starting() => {
                while pen.is_starting()
                    && let Some(drawn) = floor.draw(pen)
                {
                    if matches!(drawn, Drawn::End) {
                        return self.end_job(place, Failure::Futile);
                    }
                }
            }
            Task::Aim(pen) if !is_near(pen.at(), 2 * stride) => {
                floor.orders.go_to(Target::at(pen.at()).within(stride as u16));
                (progress.task, progress.held_up) = (Task::Travel(*pen), 0);
            }
            Task::Aim(pen) | Task::Travel(pen) if has_arrived || is_near(pen.at(), 2 * stride) => {
                floor.orders.follow(&[pen.at()]);
                (progress.task, progress.held_up) = (Task::Draw(*pen), 0);
            }
            Task::Travel(_) => {
                if let Some(neck) = floor.neck_ahead() {
                    self.shun_neck(neck);
                }
            }
            Task::Draw(pen) => match floor.lead(pen, place.at, has_arrived) {
                Drawn::Nothing => {}
                Drawn::Corner => progress.held_up = 0,
                Drawn::End => progress.task = Task::Finish,
            },
            Task::Finish => match *floor.orders.path() {
                [_, _, ..] => {}
                [end] if !is_near(end, stride / 2) => {}
                _ => self.end_job(place, Failure::Futile),
            },
            &mut Task::BackOff(side) if floor.orders.contact().is_none() => {
                self.turn_to_contact(place, Pen::Edge(EdgePen::onward(place, side)));
            }
            _ => {}
        }
    }

    fn give_up_job(&mut self, place: Place) {
        let is_travelling = matches!(self.progress.task, Task::Travel(_));
        match self.floor.tight_spot().filter(|_| is_travelling && self.progress.plan.is_hopeful()) {
            Some(neck) => self.shun_neck(neck),
            None if is_travelling => self.give_up_trip(place),
            None => self.end_job(place, Failure::HeldUp),
        }
    }
}

impl<B: Extent> Floor<'_, B> {
    /// Keeps the `pen` ahead of the `robot`, which may have `arrived` at its last corner, and says how far it got.
    fn lead(&mut self, pen: &mut Pen, robot: Point, has_arrived: bool) -> Drawn {
        if has_arrived {
            self.orders.follow(&[pen.at()]);
        }
        if let Pen::Edge(pen) = pen
            && self.scope.lap == 0
            && can_hug(&self.grid, self.chassis)
        {
            self.hug(robot, pen.side.into(), &mut pen.fresh);
        }
        // It keeps twice as far ahead as the robot needs to stop, and a few steps more.
        let (Chassis { speed, acceleration, .. }, mut result) = (*self.chassis, Drawn::Nothing);
        let lead = (5 + speed * speed / (acceleration * self.stride()).max(1)).min(16) as usize;
        while self.orders.path().len() < lead
            && let Some(drawn) = self.draw(pen)
        {
            match drawn {
                Drawn::Nothing => continue,
                Drawn::Corner => self.orders.follow_on(pen.at()),
                Drawn::End => return drawn,
            }
            result = drawn;
        }
        result
    }
}
