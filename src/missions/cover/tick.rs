//! The order of work. A *round* does *jobs* until none is left: first edges and then lanes, each
//! time the nearest. The share is counted before and after each round.
//!
//! ```text
//! Begin -> Survey -> Aim -> Travel -> Draw -> Finish
//!          |  ^----------------'--------'-------'
//!          '-> Rest
//! ```
//!
//! **Why a sweep ends.** The navigator ends each trip, and a pen's strokes are finite. A job either
//! sweeps the cell that it was for, which can happen only so often, or is a miss. A run of misses
//! ends the round. A round that has only misses is the last, once the patience has run out.

use core::mem::replace;
use core::task::Poll;

use super::floor::Floor;
use super::pen::{Drawn, Pen};
use super::status::CoverStatus;
use super::survey::{Question, Survey};
use crate::board::Extent;
use crate::geometry::{Angle, Cell, Place, Point};
use crate::missions::failures::{self, Failure, Failures};
use crate::missions::orders::Outcome;
use crate::navigator::{Cause, Status, Target, while_lost};
use crate::robot::Chassis;
use crate::zero::zeroed;

/// So many misses in a row end the edges or the lanes of a round, or a sixth of that once the
/// patience has run out. No job begins within a tool's width of a miss.
const MISSES: usize = failures::CAPACITY;

/// A job that has been held up for this many milliseconds is left for later.
const HELD_UP: u32 = 2_000;

/// To turn on the spot for as long as this many radians take at the top spin counts the same.
const DITHERING: u32 = 16;

/// The explicit tag keeps `Begin` all zero.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Task {
    Begin = 0,
    Survey(Survey),
    /// The pen finds where the job begins.
    Aim(Pen),
    Travel(Pen),
    Draw(Pen),
    /// The robot drives what is left of the drawing.
    Finish,
    /// It comes to rest, and the sweep then ends in this way.
    Rest(CoverStatus),
}

/// When a job last swept its cell.
#[derive(Clone, Copy, PartialEq)]
enum Gain {
    Never,
    InAnEarlierRound,
    InThisRound,
}

zeroed! {
    /// How far the work has got since it was last resumed. None of it is saved.
    pub(super) struct Progress {
        task: Task = Task::Begin,
        /// Where the robot began, or a later job. The floor is what can be reached from there.
        home: Point = Point::ORIGIN,
        /// Once that has been flooded: any cell of it, a box round it, and the angle of its lanes.
        landmark: Option<Cell> = None,
        bounds: [Cell; 2] = [Cell::new(0, 0); 2],
        lanes: Angle = Angle::ZERO,
        /// The cell that the job is for.
        cell: Cell = Cell::new(0, 0),
        missed: Failures = Failures::NONE,
        misses_in_a_row: u8 = 0,
        gain: Gain = Gain::Never,
        /// The clock at the last tick, and the milliseconds of being held up, lost, and without a gain.
        then: u32 = 0,
        held_up: u32 = 0,
        lost: u32 = 0,
        barren: u32 = 0,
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
        let elapsed = if outcome == Outcome::Running(Status::Halted) { 0 } else { elapsed };
        let is_over = !matches!(outcome, Outcome::Running(_));
        let place = place.filter(|place| floor.paint(place.at));
        progress.barren = progress.barren.saturating_add(elapsed);
        progress.lost = if place.is_some() {
            0
        } else {
            progress.lost.saturating_add(while_lost(&floor.grid, floor.chassis, elapsed))
        };
        let is_drawing = matches!(progress.task, Task::Draw(_) | Task::Finish);
        let is_driving = is_drawing || matches!(progress.task, Task::Travel(_));
        let is_in_the_way =
            |cause| matches!(cause, Cause::Blocked | Cause::NoRoute | Cause::BadTarget);
        progress.held_up = progress.held_up.saturating_add(match outcome {
            Outcome::Failed(cause) if is_in_the_way(cause) => HELD_UP,
            Outcome::Running(Status::Waiting(cause)) if is_in_the_way(cause) => elapsed,
            Outcome::Running(Status::Manoeuvring) if is_drawing => elapsed,
            Outcome::Running(Status::Turning) if is_drawing => {
                elapsed * floor.chassis.spin as u32 / (DITHERING * 500)
            }
            _ => 0,
        });
        // While the navigator drives, it does the waiting, and it knows the cause better.
        let gives_up =
            (is_over || !is_driving) && progress.lost > floor.chassis.patience.max(HELD_UP);
        match (&progress.task, outcome, place) {
            (&Task::Rest(end), ..) if is_over => **status = end,
            (_, Outcome::Failed(cause), _) if is_driving && !is_in_the_way(cause) => {
                self.end(CoverStatus::Failed(cause));
            }
            (.., Some(place)) if is_driving && progress.held_up >= HELD_UP => {
                self.end_job(place, Failure::HeldUp)
            }
            (.., Some(place)) => self.work(place, is_over),
            (.., None) if gives_up => self.end(CoverStatus::Failed(Cause::Lost)),
            (.., None) => {}
        }
    }

    /// Goes on with the task, for a robot at `place` that may have `arrived`.
    fn work(&mut self, place: Place, has_arrived: bool) {
        let Self { floor, progress, .. } = self;
        let (stride, Chassis { speed, acceleration, .. }) = (floor.stride(), *floor.chassis);
        let is_near = |point: Point, distance| point.minus(place.at).is_within(distance);
        match &mut progress.task {
            Task::Begin => {
                progress.home = place.at;
                self.ask(Question::Share, place, true);
            }
            Task::Survey(survey) => {
                if let Poll::Ready(result) =
                    floor.survey(survey, &mut progress.bounds, &progress.missed)
                {
                    let survey = *survey;
                    self.answer(survey, result, place);
                }
            }
            Task::Aim(pen) if pen.is_starting() => {
                while pen.is_starting() && floor.draw(pen).is_some() {}
            }
            Task::Aim(pen) => {
                floor.orders.go_to(Target::at(pen.place.at).within(stride as u16));
                (progress.task, progress.held_up) = (Task::Travel(*pen), 0);
            }
            Task::Travel(pen) if has_arrived || is_near(pen.place.at, 2 * stride) => {
                floor.orders.follow(&[pen.place.at]);
                (progress.task, progress.held_up) = (Task::Draw(*pen), 0);
            }
            Task::Draw(pen) => {
                if has_arrived {
                    floor.orders.follow(&[pen.place.at]);
                }
                // The pen keeps twice as far ahead as the robot needs to stop, and a few steps more.
                let lead = (5 + speed * speed / (acceleration * stride).max(1)).min(16) as usize;
                while floor.orders.path().len() < lead
                    && let Some(drawn) = floor.draw(pen)
                {
                    match drawn {
                        Drawn::Nothing => {}
                        Drawn::Corner => {
                            floor.orders.follow_on(pen.place.at);
                            progress.held_up = 0;
                        }
                        Drawn::End => return progress.task = Task::Finish,
                    }
                }
            }
            Task::Finish => match *floor.orders.path() {
                [_, _, ..] => {}
                [end] if !is_near(end, stride / 2) => {}
                _ => self.end_job(place, Failure::Futile),
            },
            Task::Travel(_) | Task::Rest(_) => {}
        }
    }

    fn ask(&mut self, question: Question, place: Place, is_from_home: bool) {
        let home = is_from_home.then_some(self.progress.home);
        self.progress.task = Task::Survey(self.floor.ask(question, place.at, home));
    }

    fn end(&mut self, status: CoverStatus) {
        self.floor.orders.follow(&[]);
        self.progress.task = Task::Rest(status);
    }

    /// If the job has not swept its cell, this is the `failure`.
    fn end_job(&mut self, place: Place, failure: Failure) {
        let progress = &mut *self.progress;
        if self.floor.swept.word_from(progress.cell.to_point()) & 1 != 0 {
            (progress.gain, progress.misses_in_a_row, progress.barren) = (Gain::InThisRound, 0, 0);
        } else {
            progress.missed.add(progress.cell, failure);
            progress.misses_in_a_row = progress.misses_in_a_row.saturating_add(1);
        }
        let is_edge = *self.status == CoverStatus::Edges;
        self.ask(if is_edge { Question::Edge } else { Question::Lane }, place, false);
    }

    /// Acts on a finished `survey`.
    fn answer(&mut self, mut survey: Survey, result: Result<(), Cause>, place: Place) {
        let Self { floor, progress, status } = self;
        let is_reached =
            |cell: Cell| floor.orders.reachable().reached_from(cell.to_point()) & 1 != 0;
        let has_landmark = progress.landmark.is_some_and(is_reached);
        let landmark =
            progress.landmark.map_or(progress.home, |cell| floor.grid.scale.centre(cell));
        let is_patient = progress.barren < floor.chassis.patience;
        let may_go_on =
            usize::from(progress.misses_in_a_row) < if is_patient { MISSES } else { MISSES / 6 };
        match (survey.question, survey.cell) {
            // A new keep-out zone may lie on its home, or cut that off. It floods from the landmark then.
            (Question::Share, _) if !has_landmark && progress.home != landmark => {
                progress.home = landmark;
                self.ask(Question::Share, place, true);
            }
            // If the landmark is in a zone too, it begins anew from the robot.
            (Question::Share, None) if progress.landmark.is_some() && result.is_err() => {
                (progress.task, progress.landmark) = (Task::Begin, None);
            }
            (Question::Share, None) => {
                self.end(CoverStatus::Failed(result.err().unwrap_or(Cause::NoRoute)))
            }
            (Question::Share, Some(cell)) => {
                (floor.swept.done, floor.swept.total) = (survey.done, survey.total);
                // For a tenth of the floor, it is worth waiting for a door or a person.
                let is_much = survey.left > survey.total / 10;
                if progress.landmark.replace(cell).is_none() {
                    survey.ask_for_angle();
                    progress.task = Task::Survey(survey);
                } else if (is_much && is_patient)
                    || (progress.gain == Gain::InThisRound && survey.left > 0)
                {
                    self.begin_round(place);
                } else if is_much && progress.gain == Gain::Never {
                    self.end(CoverStatus::Failed(Cause::Blocked));
                } else {
                    self.end(CoverStatus::Done);
                }
            }
            (Question::Angle(_), _) => {
                progress.lanes = survey.angle;
                self.begin_round(place);
            }
            (question, Some(cell)) if may_go_on => {
                let (at, is_edge) = (floor.grid.scale.centre(cell), question == Question::Edge);
                let start = Place::new(at, if is_edge { place.angle } else { progress.lanes });
                progress.home = if has_landmark { at } else { progress.home };
                (progress.task, progress.cell) = (Task::Aim(Pen::new(start, is_edge)), cell);
            }
            // The robot may have come through a gap that is too narrow for the flood.
            (question, None) if survey.is_local() && !has_landmark => {
                self.ask(question, place, true)
            }
            (Question::Edge, _) => {
                (**status, progress.misses_in_a_row) = (CoverStatus::Lanes, 0);
                self.ask(Question::Lane, place, false);
            }
            (Question::Lane, _) => self.ask(Question::Share, place, true),
        }
    }

    /// What was in the way may have gone, so each round goes to look.
    fn begin_round(&mut self, place: Place) {
        self.floor.orders.look_again();
        self.progress.missed.try_again();
        self.progress.misses_in_a_row = 0;
        if self.progress.gain == Gain::InThisRound {
            self.progress.gain = Gain::InAnEarlierRound;
        }
        *self.status = CoverStatus::Edges;
        self.ask(Question::Edge, place, false);
    }
}
