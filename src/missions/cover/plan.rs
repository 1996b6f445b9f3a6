//! The order of work. A *round* goes from room to room until none has floor left, and the floor is
//! counted before and after it. In a room the edges come first and then the lanes, each time the nearest.
//!
//! **Why a sweep ends.** The navigator ends each trip, and a pen's strokes are finite. A job either
//! sweeps a new cell, which can happen only so often, or is a miss. A run of misses ends the lap or the
//! lanes, and a run of rooms with only misses ends the round. A round that has only those is the last,
//! once the patience has run out.

use super::angle::AngleSearch;
use super::count::Count;
use super::edge::EdgePen;
use super::floor::Scope;
use super::lane::LanePen;
use super::pen::Pen;
use super::room::Span;
use super::status::CoverStatus;
use super::survey::{Question, Survey};
use super::tick::{Sweep, Task};
use super::work::{Nearest, Work};
use crate::board::{Disc, Extent};
use crate::geometry::{Angle, Cell, Place, Point};
use crate::log::log;
use crate::missions::failures::{self, Failure, Failures};
use crate::navigator::Cause;
use crate::zero::zeroed;

/// A run of misses, or of rooms, has so many. Once the patience has run out it has a quarter of that.
/// No job begins within a tool's width of a miss.
const MISSES: u8 = failures::CAPACITY as u8;

/// When so many trips in a row were held up, it is the robot that is shut in, and not their goals. It
/// looks for a room from where it stands, and after as many again it ends the round.
const TRIPS: u8 = 3;

/// When so many gaps in a row were too narrow, it goes to a room that it can surely reach.
const NECKS: u8 = 6;

/// When a job last swept its cell.
#[derive(Clone, Copy, PartialEq)]
enum Gain {
    Never,
    InAnEarlierRound,
    InThisRound,
}

/// How it looks for the next room.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    First,
    /// It has cleared the marks, since a stale one may shut a narrow gap. The count leaves out the room
    /// behind such a gap, so nothing else would send the robot there.
    PastOldMarks,
    /// In later rounds it tries no narrow gaps.
    Again,
}

zeroed! {
    pub(super) struct Plan {
        /// Where the robot began. The floor is what can be reached from there.
        home: Point = Point::ORIGIN,
        /// Once that has been counted: any cell of it, a box round it, and the angle of its walls.
        landmark: Option<Cell> = None,
        pub(super) bounds: [Cell; 2] = [Cell::new(0, 0); 2],
        angle: Angle = Angle::ZERO,
        /// The cell that the room was found for, and the one that its next job is looked for from.
        seed: Cell = Cell::new(0, 0),
        origin: Cell = Cell::new(0, 0),
        /// The cell that the job is for. One that follows the edge of a contact has none.
        cell: Option<Cell> = None,
        pub(super) has_painted: bool = false,
        pub(super) failures: Failures = Failures::NONE,
        /// Since the last gain: the misses of this lap or these lanes, the rooms, the trips that were held
        /// up, the gaps that were too narrow, and the milliseconds.
        misses: u8 = 0,
        rooms: u8 = 0,
        trips: u8 = 0,
        necks: u8 = 0,
        pub(super) barren: u32 = 0,
        gain: Gain = Gain::Never,
        look: Look = Look::First,
        /// What last held up a job.
        pub(super) hindrance: Cause = Cause::Blocked,
        /// How the sweep is to end, or `Idle` while that is open.
        pub(super) ending: CoverStatus = CoverStatus::Idle,
    }
}

impl Plan {
    /// Whether it tries gaps that the cells show as too narrow.
    pub(super) fn is_hopeful(&self) -> bool {
        self.look != Look::Again && self.necks < NECKS
    }
}

impl<B: Extent> Sweep<'_, B> {
    pub(super) fn begin(&mut self, robot: Point) {
        self.progress.plan.home = robot;
        self.count();
    }

    /// Ends the sweep for this `cause`, once it has counted what is left.
    pub(super) fn fail(&mut self, cause: Cause) {
        self.progress.plan.ending = CoverStatus::Failed(cause);
        if self.progress.plan.landmark.is_some() {
            self.count()
        } else {
            self.rest(CoverStatus::Failed(cause))
        }
    }

    /// If the job of a robot at `place` has not swept its cell, this is the `failure`.
    pub(super) fn end_job(&mut self, place: Place, failure: Failure) {
        let (plan, floor) = (&self.progress.plan, &self.floor);
        let has_gained =
            plan.cell.map_or(plan.has_painted, |cell| floor.swept.has(cell.to_point()));
        self.note_job(place, has_gained, failure);
        self.next_job();
    }

    /// Leaves a job that the robot at `place` cannot get to.
    pub(super) fn give_up_trip(&mut self, place: Place) {
        self.note_job(place, false, Failure::HeldUp);
        self.progress.plan.trips += 1;
        match self.progress.plan.trips / TRIPS {
            0 => self.next_job(),
            1 => self.next_room(),
            _ => self.count(),
        }
    }

    /// Leaves the job, and has this `pen` follow the edge of what the robot at `place` has touched.
    pub(super) fn turn_to_contact(&mut self, place: Place, pen: Pen) {
        self.note_job(place, self.progress.plan.has_painted, Failure::HeldUp);
        if self.may_go_on(self.progress.plan.misses) {
            self.begin_job(pen, None)
        } else {
            self.next_job()
        }
    }

    /// Leaves the room that lies behind the gap at `point`.
    pub(super) fn shun_neck(&mut self, point: Point) {
        log!(debug, "the gap at {} is too narrow", point);
        let plan = &mut self.progress.plan;
        plan.failures.add(Cell::from_point(self.floor.grid.cell_at(point)), Failure::Neck);
        plan.necks = plan.necks.saturating_add(1);
        self.next_room();
    }

    /// Acts on a finished `survey`.
    pub(super) fn answer(&mut self, survey: &Survey, result: Result<(), Cause>) {
        let plan = &mut self.progress.plan;
        let is_reached =
            |cell: Cell| self.floor.orders.reachable().reached_from(cell.to_point()) & 1 != 0;
        let has_landmark = result.is_ok() && plan.landmark.is_some_and(is_reached);
        match survey.question {
            Question::Turning if result.is_ok() => {
                self.progress.task = Task::Survey(survey.then(Question::Count(Count::ZERO)));
            }
            Question::Turning => self.take_count(survey, &Count::ZERO, result, false),
            Question::Count(ref count) => self.take_count(survey, count, result, has_landmark),
            Question::Angle(search) => {
                plan.angle = search.best;
                self.begin_round();
            }
            Question::Missed { .. } => self.rest(self.progress.plan.ending),
            Question::Room(span) => {
                self.floor.enter(span, plan.seed);
                self.begin_lap(0);
            }
            Question::Nearest(Nearest { work: work @ (Work::Edge | Work::Lane), cell, .. }) => {
                self.take_job(work, cell);
            }
            Question::Nearest(nearest) => self.take_room(survey, nearest, has_landmark),
        }
    }

    fn ask(&mut self, question: Question, from: Point) {
        self.progress.task = Task::Survey(self.floor.ask(question, from));
    }

    fn is_patient(&self) -> bool {
        self.progress.plan.barren < self.floor.chassis.patience
    }

    /// Whether a `run` of misses or rooms may go on.
    fn may_go_on(&self, run: u8) -> bool {
        run < if self.is_patient() { MISSES } else { MISSES / 4 }
    }

    fn rest(&mut self, ending: CoverStatus) {
        log!(debug, "the sweep ends: {}", ending);
        self.floor.orders.follow(&[]);
        (self.progress.task, self.progress.plan.ending) = (Task::Rest, ending);
    }

    fn count(&mut self) {
        *self.floor.scope = Scope::ZERO;
        let can_turn = self.floor.passing_radius() == self.floor.turning_radius();
        self.ask(
            if can_turn { Question::Count(Count::ZERO) } else { Question::Turning },
            self.progress.plan.home,
        );
    }

    fn take_count(
        &mut self,
        survey: &Survey,
        count: &Count,
        result: Result<(), Cause>,
        has_landmark: bool,
    ) {
        let (is_patient, plan) = (self.is_patient(), &mut self.progress.plan);
        let landmark = plan.landmark.map_or(plan.home, |cell| self.floor.grid.scale.centre(cell));
        let has_failed = plan.ending != CoverStatus::Idle;
        if !has_landmark && plan.home != landmark {
            // A new keep-out zone may lie on its home, or cut that off.
            plan.home = landmark;
            return self.count();
        } else if count.landmark.is_none() {
            plan.failures = Failures::NONE;
            return match (has_failed, plan.landmark.take(), result) {
                (true, ..) => self.rest(self.progress.plan.ending),
                // If the landmark is in a zone too, it begins anew from the robot.
                (_, Some(_), Err(_)) => self.progress.task = Task::Begin,
                _ => self.rest(CoverStatus::Failed(result.err().unwrap_or(Cause::NoRoute))),
            };
        }
        let shortfall = self.floor.take_count(count);
        // For a tenth of the floor, it is worth waiting for a door or a person, but not for a zone.
        let is_much = count.worth_a_trip > self.floor.swept.tally.total / 10
            && plan.hindrance != Cause::NoRoute;
        let goes_on =
            is_much && is_patient || plan.gain == Gain::InThisRound && count.worth_a_trip > 0;
        plan.bounds = count.bounds;
        match (core::mem::replace(&mut plan.landmark, count.landmark), shortfall) {
            (None, _) => {
                self.progress.task = Task::Survey(survey.then(Question::Angle(AngleSearch::NEW)))
            }
            _ if goes_on && !has_failed => {
                plan.look = Look::Again;
                self.begin_round();
            }
            (_, None) if !has_failed => self.rest(CoverStatus::Done),
            _ => {
                let is_fenced = shortfall == Some(Cause::NoRoute);
                if !has_failed {
                    plan.ending = CoverStatus::Failed(if is_fenced {
                        Cause::NoRoute
                    } else {
                        plan.hindrance
                    });
                }
                plan.failures = Failures::NONE;
                let missed = Question::Missed { apart: self.floor.missed_spacing(), is_fenced };
                if is_fenced {
                    self.ask(missed, self.progress.plan.home);
                } else {
                    self.progress.task = Task::Survey(survey.then(missed));
                }
            }
        }
    }

    /// What was in the way may have gone, so each round goes to look.
    fn begin_round(&mut self) {
        let plan = &mut self.progress.plan;
        self.floor.orders.look_again();
        plan.failures.try_again();
        (plan.rooms, plan.trips) = (0, 0);
        if plan.gain == Gain::InThisRound {
            plan.gain = Gain::InAnEarlierRound;
        }
        self.next_room();
    }

    fn next_room(&mut self) {
        *self.floor.scope = Scope::ZERO;
        let plan = &self.progress.plan;
        let work = if plan.is_hopeful() { Work::RoomPastANeck } else { Work::Room };
        let robot = self.floor.orders.place().map_or(plan.home, |place| place.at);
        self.progress.task = Task::Survey(self.floor.ask_near(work, robot));
    }

    fn take_room(&mut self, survey: &Survey, nearest: Nearest, has_landmark: bool) {
        let (may_go_on, plan) = (self.may_go_on(self.progress.plan.rooms), &mut self.progress.plan);
        match nearest.cell {
            Some(cell) if may_go_on => {
                let at = self.floor.grid.scale.centre(cell);
                (plan.seed, plan.origin, plan.rooms) = (cell, cell, plan.rooms + 1);
                self.ask(Question::Room(Span::new(self.progress.plan.angle)), at);
            }
            // The robot may have come through a gap that is too narrow for the flood.
            None if survey.is_local() && !has_landmark => {
                self.ask(Question::Nearest(nearest), self.progress.plan.home);
            }
            None if plan.look == Look::First
                && self.floor.hopeful_radius() < self.floor.passing_radius() =>
            {
                plan.look = Look::PastOldMarks;
                self.floor.orders.look_again();
                self.next_room();
            }
            _ => self.count(),
        }
    }

    /// Begins the `lap` with this number, or the lanes if there is none.
    fn begin_lap(&mut self, lap: u8) {
        let floor = &mut self.floor;
        floor.scope.lap = lap;
        let is_lap = lap < floor.swept.pattern.laps
            && (lap == 0 || floor.working_radius() <= Disc::MAX_RADIUS * floor.grid.cell_size());
        (*self.status, floor.scope.lap) =
            if is_lap { (CoverStatus::Edges, lap) } else { (CoverStatus::Lanes, 0) };
        self.progress.plan.misses = 0;
        self.next_job();
    }

    fn next_job(&mut self) {
        let work = if *self.status == CoverStatus::Edges { Work::Edge } else { Work::Lane };
        let origin = self.floor.grid.scale.centre(self.progress.plan.origin);
        self.progress.task = Task::Survey(self.floor.ask_near(work, origin));
    }

    /// Begins the job of this kind of `work` for a `cell`, or goes on to the next kind.
    fn take_job(&mut self, work: Work, cell: Option<Cell>) {
        let cell = cell.filter(|_| self.may_go_on(self.progress.plan.misses));
        let (floor, plan) = (&self.floor, &mut self.progress.plan);
        match (work, cell.map(|cell| floor.grid.scale.centre(cell))) {
            (Work::Edge, Some(at)) => {
                let angle = floor.orders.place().map_or(Angle::ZERO, |place| place.angle);
                self.begin_job(
                    Pen::Edge(EdgePen::new(Place::new(at, angle), floor.swept.pattern.side)),
                    cell,
                );
            }
            (_, Some(at)) => {
                self.begin_job(Pen::Lane(LanePen::new(Place::new(at, floor.scope.lanes))), cell)
            }
            (Work::Edge, None) => self.begin_lap(floor.scope.lap + 1),
            (_, None) => {
                if !floor.swept.has(plan.seed.to_point())
                    && plan.failures.near(plan.seed.to_point(), 0) & 1 == 0
                {
                    plan.failures.add(plan.seed, Failure::HeldUp);
                }
                self.next_room();
            }
        }
    }

    fn begin_job(&mut self, pen: Pen, cell: Option<Cell>) {
        let plan = &mut self.progress.plan;
        (self.progress.task, plan.cell, plan.has_painted) = (Task::Aim(pen), cell, false);
    }

    fn note_job(&mut self, place: Place, has_gained: bool, failure: Failure) {
        let (floor, plan) = (&self.floor, &mut self.progress.plan);
        if has_gained {
            (plan.gain, plan.barren) = (Gain::InThisRound, 0);
            (plan.misses, plan.rooms, plan.trips, plan.necks) = (0, 0, 0, 0);
            if floor.is_in_room(place.at) {
                plan.origin = Cell::from_point(floor.grid.cell_at(place.at));
            }
        } else {
            plan.cell.into_iter().for_each(|cell| plan.failures.add(cell, failure));
            plan.misses = plan.misses.saturating_add(1);
        }
    }
}
