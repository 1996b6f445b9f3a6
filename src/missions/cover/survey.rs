//! Questions about the floor. Each has it flooded, and then scans it a word at a time.

use core::task::Poll;

use super::angle::AngleSearch;
use super::count::Count;
use super::floor::{Floor, WIDE_ROWS, beside};
use super::room::Span;
use super::work::{Nearest, Work};
use crate::board::{Extent, Grid};
use crate::geometry::{Cell, Point};
use crate::missions::failures::Failures;
use crate::navigator::{Cause, Obstruction};

/// The nearest work is first looked for within this many cells, and then twice as far.
const NEARBY: i32 = 16;

/// No way across a board has this many cells.
const EVERYWHERE: i32 = 1 << 21;

/// The work of beginning a flood or a scan, or of going on with it.
const STAGE_WORK: i32 = 3_000;

/// Each holds its answer so far.
#[derive(Clone, Copy)]
pub(super) enum Question {
    /// Of the cells that the robot can pass, on which can it turn? The count follows.
    Turning,
    Count(Count),
    Angle(AngleSearch),
    /// Where is the floor that it has had to leave? The cells that tell are so many apart. If zones
    /// have fenced some off, the flood goes through them.
    Missed {
        apart: i32,
        is_fenced: bool,
    },
    Room(Span),
    Nearest(Nearest),
}

impl Question {
    fn ignores_zones(&self) -> bool {
        matches!(self, Self::Missed { is_fenced: true, .. })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Survey {
    pub(super) question: Question,
    /// How far the flood goes for now, and the cell that the scan is about.
    distance: i32,
    middle: Cell,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    Flooding,
    /// Whether the flood could go on, and the next word after the first.
    Scanning {
        goes_on: bool,
        next: Option<Cell>,
    },
}

impl Survey {
    /// Whether the flood went no farther than it had to.
    pub(super) fn is_local(&self) -> bool {
        self.distance != EVERYWHERE
    }

    /// Goes on to another `question` about the same flood.
    pub(super) fn then(self, question: Question) -> Self {
        Self { question, stage: Stage::Scanning { goes_on: false, next: None }, ..self }
    }
}

impl<B: Extent> Floor<'_, B> {
    /// Has the robot brake, and begins to answer a `question` with a flood of the whole floor `from` a point.
    pub(super) fn ask(&mut self, question: Question, from: Point) -> Survey {
        let (radius, obstruction) = match question {
            Question::Nearest(Nearest { work, .. }) => {
                (self.radius_for(work), Obstruction::MapAndLayer)
            }
            Question::Room(_) => (self.room_radius(), Obstruction::MapOnly),
            _ => (self.passing_radius(), Obstruction::MapOnly),
        };
        // Between two ticks, rays clear the marks of fences, which only the cover knows.
        let is_private = question.ignores_zones() || self.has_fences;
        self.orders.flood(from, radius, obstruction, is_private);
        let middle = Cell::from_point(self.grid.cell_at(from));
        Survey { question, distance: EVERYWHERE, middle, stage: Stage::Flooding }
    }

    /// The same for the `work` that is nearest to a point, with a flood that stops there.
    pub(super) fn ask_near(&mut self, work: Work, from: Point) -> Survey {
        let question = Question::Nearest(Nearest::new(work, self.grid.cell_at(from)));
        Survey { distance: NEARBY, ..self.ask(question, from) }
    }

    /// Works on the `survey` for the rest of the tick. A count finds the corners of a box round the
    /// floor, and the other scans keep to those `bounds`. No cell near one of the `failures` is found.
    pub(super) fn survey(
        &mut self,
        survey: &mut Survey,
        bounds: [Cell; 2],
        failures: &mut Failures,
    ) -> Poll<Result<(), Cause>> {
        let discs = self.rows(self.width() / 2) + self.rows(self.turning_radius()) * 2;
        let word_work = 20_000 + 4 * self.area_work() + WIDE_ROWS * discs / 2;
        let zones = self.grid.zones.filter(|_| !survey.question.ignores_zones());
        let grid = Grid { zones, ..self.grid };
        // The first step is taken in any case, so that a survey ends.
        loop {
            self.budget.spend(STAGE_WORK);
            survey.stage = match survey.stage {
                Stage::Flooding => {
                    match self.orders.flood_on(&grid, survey.distance, &self.budget)? {
                        Poll::Ready(goes_on) => Stage::Scanning { goes_on, next: None },
                        Poll::Pending => return Poll::Pending,
                    }
                }
                Stage::Scanning { goes_on, next } => {
                    let window = self.window(survey, bounds);
                    match self.scan(&mut survey.question, window, next, failures, word_work) {
                        next @ Some(_) => Stage::Scanning { goes_on, next },
                        None => match self.next_stage(survey, goes_on) {
                            Some(stage) => stage,
                            None => return Poll::Ready(Ok(())),
                        },
                    }
                }
            };
            if !self.has_time_for(word_work + STAGE_WORK) {
                return Poll::Pending;
            }
        }
    }

    /// Scans a `window` from the `next` word on, while there is time for another, and gives the next
    /// after that.
    fn scan(
        &mut self,
        question: &mut Question,
        (first, end): (Point, Point),
        next: Option<Cell>,
        failures: &mut Failures,
        word_work: i32,
    ) -> Option<Cell> {
        let (mut cell, mut has_time) = (next.map_or(first, Cell::to_point), true);
        while cell.y < end.y && has_time {
            self.budget.spend(250);
            match question {
                Question::Turning => self.keep_turning_room(cell),
                Question::Count(count) => self.count(count, cell),
                Question::Angle(search) => self.count_ends(search, cell),
                Question::Missed { apart, .. } => self.list_missed(failures, cell, *apart),
                Question::Room(span) => self.measure(span, cell),
                Question::Nearest(nearest) => self.search(nearest, cell, failures),
            }
            let is_last = cell.x + 32 >= end.x;
            cell = if is_last { Point::new(first.x, cell.y + 1) } else { beside(cell, 32, 0) };
            has_time = self.has_time_for(word_work);
        }
        (cell.y < end.y).then(|| Cell::from_point(cell))
    }

    /// What follows a whole scan of a flood that perhaps `goes_on`, unless that has the answer.
    fn next_stage(&self, survey: &mut Survey, goes_on: bool) -> Option<Stage> {
        match &mut survey.question {
            Question::Angle(search) => {
                search.try_next().then_some(Stage::Scanning { goes_on, next: None })
            }
            Question::Nearest(Nearest { cell: None, work, .. })
                if goes_on && survey.distance < self.farthest(*work) =>
            {
                survey.distance *= 2;
                Some(Stage::Flooding)
            }
            _ => None,
        }
    }

    /// The first cell that a `survey` scans, and the one past its last row and column.
    fn window(&self, survey: &Survey, bounds: [Cell; 2]) -> (Point, Point) {
        let whole = [Cell::new(0, 0), Cell::new(self.grid.walls.rows, self.grid.walls.cols)];
        let is_whole = matches!(survey.question, Question::Turning | Question::Count(_));
        let [least, most] = if is_whole { whole } else { bounds }.map(Cell::to_point);
        let [low, high] = self.room_bounds();
        // The flood may begin a little way from the middle.
        let (Point { x, y }, reach) = (survey.middle.to_point(), survey.distance + 2 * NEARBY);
        (
            Point::new((x - reach).max(least.x).max(low.x), (y - reach).max(least.y).max(low.y)),
            Point::new((x + reach).min(most.x).min(high.x), (y + reach).min(most.y).min(high.y)),
        )
    }
}
