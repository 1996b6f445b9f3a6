//! The search for a route, in slices.
//!
//! ```text
//! Idle -> Copy -> Fit -> Clear -> Spread -> Trace -> Idle
//!          ^---------------'--------'  no route: the next attempt
//! ```
//!
//! It searches for a disc, which is not the robot's shape. The route only says which way to go,
//! and the near points decide what really fits.

use super::route::Route;
use super::trace::Trace;
use super::wave::{Disc, MAX_RADIUS, Wave};
use crate::board::{Cols, Width};
use crate::geometry::{Angle, Point};
use crate::navigator::Cause;
use crate::navigator::grid::{Grid, Plane, line};
use crate::robot::Chassis;

/// The work of a whole slice. A unit is about 50 instructions of a Cortex-M0.
pub(in crate::navigator) const SLICE: i32 = 3_000;

/// What is tried, in order, until there is a route.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Attempt {
    /// The turning circle, so that the robot can turn anywhere on the way.
    Roomy,
    /// The robot's width.
    Narrow,
    /// Less than that, since rounding to cells narrows a gap that the lidar may find wide enough.
    Tight,
    /// The same two without the marks. The robot drives up to what is in the way, and waits there.
    RoomyOnceOpen,
    TightOnceOpen,
}

impl Attempt {
    fn next(self) -> Option<Self> {
        match self {
            Self::Roomy => Some(Self::Narrow),
            Self::Narrow => Some(Self::Tight),
            Self::Tight => Some(Self::RoomyOnceOpen),
            Self::RoomyOnceOpen => Some(Self::TightOnceOpen),
            Self::TightOnceOpen => None,
        }
    }

    pub(super) fn heeds_marks(self) -> bool {
        self <= Self::Tight
    }

    pub(super) fn radius(self, chassis: &Chassis, cell_size: i32) -> i32 {
        let narrow = chassis.outline.half_width() + chassis.padding;
        match self {
            Self::Roomy | Self::RoomyOnceOpen => chassis.outline.radius + chassis.padding,
            Self::Tight | Self::TightOnceOpen if chassis.lidar.is_some() => {
                (narrow - cell_size * 2 / 3).max(narrow / 2)
            }
            _ => narrow,
        }
    }
}

/// The explicit tag keeps `Idle` all zero.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Phase {
    Idle = 0,
    Copy { row: i32 },
    Fit { row: i32 },
    Clear { row: i32 },
    Spread,
    Trace,
}

/// The two ends of a route, on the map.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub(super) robot: Point,
    pub(super) goal: Point,
    /// How far from the goal the route may end, even behind a wall.
    pub(super) within: i32,
}

#[derive(Clone)]
pub(super) struct Search<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    phase: Phase,
    pub(super) attempt: Attempt,
    /// The cells that it is to join.
    start: Point,
    goal: Point,
    trace: Trace,
    wave: Wave<N, M>,
}

impl<const N: usize, const M: usize> Search<N, M>
where
    Cols<M>: Width,
{
    pub(super) const ZERO: Self = Self {
        phase: Phase::Idle,
        attempt: Attempt::Roomy,
        start: Point::ORIGIN,
        goal: Point::ORIGIN,
        trace: Trace::ZERO,
        wave: Wave::ZERO,
    };

    pub(super) fn is_busy(&self) -> bool {
        self.phase != Phase::Idle
    }

    pub(super) fn begin(&mut self) {
        (self.phase, self.attempt) = (Phase::Copy { row: 0 }, Attempt::Roomy);
    }

    pub(super) fn stop(&mut self) {
        self.phase = Phase::Idle;
    }

    /// Searches on for `budget` units of work. When the search ends, it gives the route or the cause.
    pub(super) fn advance(
        &mut self,
        grid: &Grid<'_>,
        chassis: &Chassis,
        marks: &Plane<N, M>,
        ends: Ends,
        mut budget: i32,
    ) -> Option<Result<&Route, Cause>> {
        while budget > 0 && self.is_busy() {
            match (self.step(grid, chassis, marks, ends, budget), self.attempt.next()) {
                (Ok(_), _) if !self.is_busy() => return Some(Ok(&self.trace.route)),
                (Ok(work), _) => budget -= work,
                (Err(_), Some(next)) => {
                    (self.phase, self.attempt) = (Phase::Copy { row: 0 }, next);
                    budget -= SLICE / 3;
                }
                (Err(cause), None) => {
                    self.stop();
                    return Some(Err(cause));
                }
            }
        }
        None
    }

    /// Does a piece of the search, and returns its work.
    fn step(
        &mut self,
        grid: &Grid<'_>,
        chassis: &Chassis,
        marks: &Plane<N, M>,
        ends: Ends,
        budget: i32,
    ) -> Result<i32, Cause> {
        let radius = self.attempt.radius(chassis, grid.cell_size());
        let marks = self.attempt.heeds_marks().then_some(marks);
        let (rows, mut work) = (N as i32, 0);
        self.phase = match self.phase {
            Phase::Copy { row } if row == rows => Phase::Fit { row: 0 },
            Phase::Copy { row } => {
                work = self.wave.copy(grid, marks, row);
                Phase::Copy { row: row + 1 }
            }
            Phase::Fit { row } if row == rows => Phase::Clear { row: 0 },
            Phase::Fit { mut row } => {
                let disc = Disc::new(radius, grid.cell_size());
                while row < rows && work < budget {
                    (work, row) = (work + self.wave.fit(&disc, row), row + 1);
                }
                Phase::Fit { row }
            }
            Phase::Clear { row } if row < rows => {
                work = self.wave.clear(row);
                Phase::Clear { row: row + 1 }
            }
            Phase::Clear { .. } => {
                // The robot may stand as close to a corner as its nearest side lets it.
                let reach = (radius - chassis.outline.inner_radius()).max(0) * 3 / 2;
                let room = |at, through| self.room_near(grid, marks, at, reach, through);
                let goal = room(ends.goal, ends.within).ok_or(Cause::BadTarget)?;
                (self.start, self.goal) = (room(ends.robot, 0).ok_or(Cause::NoRoute)?, goal);
                self.wave.begin(goal);
                work = SLICE / 3;
                Phase::Spread
            }
            Phase::Spread if self.wave.is_reached(self.start) => {
                let distance = if self.start == self.goal { 0 } else { self.wave.distance };
                self.trace.begin(grid, self.start, distance);
                Phase::Trace
            }
            Phase::Spread if self.wave.goes_on() => {
                work = self.wave.spread(budget);
                Phase::Spread
            }
            Phase::Spread => return Err(Cause::NoRoute),
            Phase::Trace => match self.trace.step(grid, &self.wave, self.goal) {
                Some(done) => return Ok(done),
                None => self.finish(grid, ends),
            },
            Phase::Idle => Phase::Idle,
        };
        Ok(work)
    }

    /// Ends the route on the goal itself, unless it was cut short.
    fn finish(&mut self, grid: &Grid<'_>, ends: Ends) -> Phase {
        let (route, last) = (&mut self.trace.route, grid.centre(self.goal));
        if !route.is_cut_short() {
            // The last cell is a corner of its own only if the goal is well away from it.
            if last.minus(ends.goal).is_within(grid.cell_size()) || route.push(last) {
                route.push(ends.goal);
            } else {
                route.beyond = grid.cell_size();
            }
        }
        Phase::Idle
    }

    /// The nearest cell with room, along 16 lines from `point`. A line goes two cells past `reach`,
    /// and ends at a blocked cell, except on its first `through` millimetres.
    fn room_near(
        &self,
        grid: &Grid<'_>,
        marks: Option<&Plane<N, M>>,
        point: Point,
        reach: i32,
        through: i32,
    ) -> Option<Point> {
        let (from, size) = (grid.cell_at(point), grid.cell_size());
        let cells = (reach.max(through) / size + 2).min(2 * MAX_RADIUS);
        let open = through / size;
        let is_passed = |cell: &Point| {
            grid.is_free(*cell) && !marks.is_some_and(|marks| marks.get(*cell))
                || cell.minus(from).is_within(open)
        };
        let first_with_room = |sixteenth| {
            let way = Angle::from_fraction(sixteenth, 16).rotation().turn(Point::new(cells, 0));
            let cells = core::iter::once(from).chain(line(from, from.plus(way)));
            cells.take_while(is_passed).find(|&cell| self.wave.has_room(cell))
        };
        let distance = |cell: &Point| grid.centre(*cell).minus(point).length();
        (0..16).filter_map(first_with_room).min_by_key(distance)
    }
}
