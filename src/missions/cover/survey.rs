//! Scans of the floor that the robot can reach, a word at a time. Each first has it flooded.

use core::task::Poll;

use super::floor::{Floor, members};
use crate::board::{Disc, Extent};
use crate::geometry::{Angle, Cell, Point};
use crate::missions::failures::Failures;
use crate::navigator::{Cause, Obstruction};

/// The nearest work is first looked for within this many cells, and then half as far again.
const NEARBY: i32 = 16;

/// No way across a board has this many cells.
const EVERYWHERE: i32 = 1 << 21;

/// The ends of lanes are counted this many cells apart, which hides the stairs of a slanting wall.
const CHORD: i32 = 20;

/// Lanes are tried at this many angles, and then thrice on both sides of the best, ever closer.
const ANGLES: i32 = 8;

/// A patch is worth a trip if it is so many twelfths of the tool across: when it is close by, and
/// when it is not.
const SMALL: i32 = 3;
const LARGE: i32 = 7;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    /// How much has been swept of what the map has?
    Share,
    /// And then, at which angle are the lanes fewest? This is the number of the one being tried.
    Angle(u8),
    /// Which is the nearest cell that is left on an edge?
    Edge,
    /// And which anywhere?
    Lane,
}

#[derive(Clone, Copy)]
pub(super) struct Survey {
    pub(super) question: Question,
    /// How far the flood goes for now, and the robot's cell.
    distance: i32,
    robot: Point,
    /// Once the flood has got that far: whether it could go on, and the next word after the first.
    scan: Option<(bool, Option<Cell>)>,
    /// The cells that the tool can touch, those of them that are swept, and those worth a trip.
    pub(super) total: u32,
    pub(super) done: u32,
    pub(super) left: u32,
    /// The way to the other end of a chord, and the chords that leave the floor.
    chord: Point,
    ends: u32,
    /// The best answer so far, and what it costs. The share's cell is any that was reached.
    pub(super) angle: Angle,
    pub(super) cell: Option<Cell>,
    cost: u32,
}

impl Survey {
    /// Whether the flood began at the robot.
    pub(super) fn is_local(&self) -> bool {
        self.distance != EVERYWHERE
    }

    /// Goes on from the share to the angle, on the same flood.
    pub(super) fn ask_for_angle(&mut self) {
        (self.question, self.scan) = (Question::Angle(0), None);
    }

    /// Judges the angle that was `tried`, and says whether there is another.
    fn try_next_angle(&mut self, tried: u8) -> bool {
        let Point { x, y } = self.chord;
        let length = (Point::new(16 * x, 16 * y).length() as u32).max(1);
        let cost = 256 * core::mem::take(&mut self.ends) / length;
        if cost < self.cost {
            (self.cost, self.angle) = (cost, Angle::toward(Point::new(x, -y)));
        }
        let (next, apart) = (i32::from(tried) + 1, 0x8000 / ANGLES);
        let steps = match next - ANGLES {
            ..0 => next * apart,
            closer => self.angle.steps() + (closer % 2 * 2 - 1) * (apart >> (closer / 2 + 1)),
        };
        self.chord = Angle::from_steps(-steps).rotation().along(CHORD);
        self.question = Question::Angle(tried + 1);
        next < ANGLES + 6
    }
}

impl<B: Extent> Floor<'_, B> {
    /// Has the `robot` brake, and begins to answer a `question` with a flood from there, or else
    /// with one of the whole floor from `home`.
    pub(super) fn ask(&mut self, question: Question, robot: Point, home: Option<Point>) -> Survey {
        let obstruction = if question == Question::Share {
            Obstruction::MapOnly
        } else {
            Obstruction::MapAndLayer
        };
        self.orders.flood(home.unwrap_or(robot), obstruction);
        Survey {
            question,
            distance: if home.is_some() { EVERYWHERE } else { NEARBY },
            robot: self.cell_at(robot),
            scan: None,
            total: 0,
            done: 0,
            left: 0,
            chord: Point::new(CHORD, 0),
            ends: 0,
            angle: Angle::ZERO,
            cell: None,
            cost: u32::MAX,
        }
    }

    /// Works on the `survey` for the rest of the tick. The share finds the corners of a box round
    /// the floor, and the others keep to those `bounds`. No cell near one that was `missed` is found.
    pub(super) fn survey(
        &mut self,
        survey: &mut Survey,
        bounds: &mut [Cell; 2],
        missed: &Failures,
    ) -> Poll<Result<(), Cause>> {
        let Some(scan) = survey.scan else {
            let flood = self.orders.flood_on(survey.distance, &self.budget);
            if let Poll::Ready(goes_on) = flood? {
                survey.scan = Some((goes_on, None));
            }
            return Poll::Pending;
        };
        self.scan(survey, scan, bounds, missed).map(Ok)
    }

    fn scan(
        &self,
        survey: &mut Survey,
        (goes_on, cell): (bool, Option<Cell>),
        bounds: &mut [Cell; 2],
        missed: &Failures,
    ) -> Poll<()> {
        let (question, whole) = (
            survey.question,
            [Cell::new(0, 0), Cell::new(self.grid.walls.rows, self.grid.walls.cols)],
        );
        let [least, most] =
            if question == Question::Share { whole } else { *bounds }.map(Cell::to_point);
        // The flood may begin a little way from the robot.
        let (Point { x, y }, reach) = (survey.robot, survey.distance + 2 * NEARBY);
        let first = Point::new((x - reach).max(least.x), (y - reach).max(least.y));
        let end = Point::new((x + reach).min(most.x), (y + reach).min(most.y));
        let mut cell = cell.map_or(first, Cell::to_point);
        while cell.y < end.y && self.has_time_for(25_000 + 7 * self.area_work()) {
            self.budget.spend(200);
            match question {
                Question::Share => self.count(survey, cell, bounds),
                Question::Angle(_) => survey.ends += self.count_ends(cell, survey.chord),
                Question::Edge | Question::Lane => self.search(survey, cell, missed),
            }
            cell = if cell.x + 32 < end.x {
                beside(cell, 32, 0)
            } else {
                Point::new(first.x, cell.y + 1)
            };
        }
        survey.scan = match question {
            _ if cell.y < end.y => Some((goes_on, Some(Cell::from_point(cell)))),
            Question::Angle(tried) if survey.try_next_angle(tried) => Some((goes_on, None)),
            _ if goes_on && survey.cell.is_none() => {
                survey.distance += survey.distance / 2;
                None
            }
            _ => return Poll::Ready(()),
        };
        Poll::Pending
    }

    fn count(&self, survey: &mut Survey, cell: Point, [least, most]: &mut [Cell; 2]) {
        let free = self.inside(cell, self.grid.free_from(cell));
        if free == 0 {
            return;
        }
        // Each pair of rows is taken in, with 16 more columns on each side. All so far are then
        // widened by as much as the tool is wider there than at the next pair.
        let tool = Disc::new(self.grid.scale, self.swept.width / 2);
        let half = |by: i32| tool.cols(by).end - 1;
        let mut touched = 0;
        for by in 0..tool.rows().end {
            self.budget.spend(900);
            let reached = |x, y| self.orders.reachable().reached_from(beside(cell, x, y));
            let both = |x| u64::from(reached(x, by) | reached(x, -by));
            touched |= both(-16) | both(16) << 32;
            (half(by + 1)..half(by)).for_each(|_| touched |= touched << 1 | touched >> 1);
        }
        let touched = free & (touched >> 16) as u32;
        survey.total += touched.count_ones();
        survey.done += (touched & self.swept.word_from(cell)).count_ones();
        survey.left += (self.edges_left(cell) | self.patches_left(cell, LARGE)).count_ones();
        if let Some(col) = members(self.orders.reachable().reached_from(cell) & free).next() {
            let at = Cell::from_point(cell);
            *least = if survey.cell.is_none() {
                at
            } else {
                Cell::new(least.row, least.col.min(at.col))
            };
            *most = Cell::new(at.row + 1, most.col.max(at.col + 32));
            survey.cell = Some(Cell::from_point(beside(cell, col, 0)));
        }
    }

    /// The chords that leave the floor are in proportion to the ends of lanes along them.
    fn count_ends(&self, cell: Point, chord: Point) -> u32 {
        let reached = |cell| self.inside(cell, self.orders.reachable().reached_from(cell));
        match reached(cell) {
            0 => 0,
            here => (here & !reached(cell.plus(chord))).count_ones(),
        }
    }

    fn search(&self, survey: &mut Survey, cell: Point, missed: &Failures) {
        let mut found = match survey.question {
            Question::Edge => self.edges_left(cell),
            _ => self.patches_left(cell, if survey.distance < 32 { SMALL } else { LARGE }),
        };
        if found != 0 {
            self.budget.spend(3_500 + 100 * missed.len() as i32);
            found &= !missed.near(cell, self.cells(12).min(15) + 1);
        }
        for cell in members(found).map(|col| beside(cell, col, 0)) {
            let Point { x, y } = cell.minus(survey.robot);
            if ((x * x + y * y) as u32) < survey.cost {
                (survey.cost, survey.cell) = ((x * x + y * y) as u32, Some(Cell::from_point(cell)));
            }
        }
    }

    /// The cells that lie within so many `twelfths` of the tool's width, beyond a first.
    fn cells(&self, twelfths: i32) -> i32 {
        (self.swept.width * twelfths / 12 - 1) / self.grid.cell_size()
    }

    /// The cells that the axle can reach, and that are not swept, nor the cells at `offsets` from
    /// them, in steps of so many `twelfths` of the tool.
    fn left_with(&self, cell: Point, twelfths: i32, offsets: &[(i32, i32)]) -> u32 {
        let found = self.orders.reachable().reached_from(cell);
        if found == 0 || found & !self.swept.word_from(cell) == 0 {
            return 0;
        }
        self.budget.spend(1_200);
        let side = self.cells(twelfths);
        let left = |&(x, y): &(i32, i32)| !self.swept.word_from(beside(cell, side * x, side * y));
        offsets.iter().chain(&[(0, 0)]).map(left).fold(found, |all, left| all & left)
    }

    fn patches_left(&self, cell: Point, twelfths: i32) -> u32 {
        self.inside(cell, self.left_with(cell, twelfths, &[(1, 0), (0, 1), (1, 1)]))
    }

    /// The cells beside one that has no room, which the tool has not come near.
    fn edges_left(&self, cell: Point) -> u32 {
        const AROUND: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
        let found = self.inside(cell, self.left_with(cell, LARGE, &AROUND));
        if found == 0 {
            return 0;
        }
        self.budget.spend(600);
        let has_room = |at| self.inside(at, self.orders.reachable().room_from(at));
        found & !AROUND.iter().fold(found, |all, &(x, y)| all & has_room(beside(cell, x, y)))
    }
}

fn beside(cell: Point, x: i32, y: i32) -> Point {
    cell.plus(Point::new(x, y))
}
