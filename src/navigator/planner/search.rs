//! The search for a path, in slices.
//!
//! ```text
//! Idle -> Copy -> Fit -> Clear -> Join -> Spread -> Smooth -> Idle
//!          ^-----------------------'-------'  no path: the next attempt
//! ```
//!
//! It searches for a disc, which is not the robot's shape. The path only says which way to go,
//! and the local points decide what really fits.
//!
//! A *flood* is the same search with no end to join. It spreads as far as it is asked to.

use super::attempt::{Attempt, Obstruction, Size, World};
use super::inflate::Inflation;
use super::path::Path;
use super::smooth::Smoother;
use super::wavefront::Wavefront;
use crate::board::{Disc, Extent, Grid, Plane, line};
use crate::budget::Budget;
use crate::geometry::{Angle, Point};
use crate::navigator::status::Cause;
use crate::zero::zeroed;

/// Each end is joined to a cell with room along so many lines.
const LINES: i32 = 16;

/// The work of a step of the search, of such a line, and of each of its cells.
const STEP_WORK: i32 = 150;
const LINE_WORK: i32 = 1_200;
const CELL_WORK: i32 = 180;

/// The explicit tag keeps `Idle` all zero.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Phase {
    Idle = 0,
    /// The three passes over the board, each at this row.
    Copy(i32),
    Fit(i32),
    Clear(i32),
    /// At this one of the lines round the goal and then the robot, with the nearest room so far.
    Join(u8, Option<u16>),
    Spread,
    Smooth,
    /// A flood has gone as far as it was asked to, and could go on.
    Paused,
}

/// The two ends of a path, on the map.
#[derive(Clone, Copy)]
pub(crate) struct Endpoints {
    pub(crate) robot: Point,
    pub(crate) goal: Point,
    /// How far from the goal the path may end, even behind a wall.
    pub(crate) within: i32,
}

zeroed! {
    pub(crate) struct PathSearch<B: Extent> {
        phase: Phase = Phase::Idle,
        pub(crate) attempt: Attempt = Attempt::FIRST,
        /// The cells that it is to join.
        start: Point = Point::ORIGIN,
        goal: Point = Point::ORIGIN,
        /// The distance at which it pauses, if it is a flood.
        flood: Option<i32> = None,
        smoother: Smoother = Smoother::ZERO,
        pub(super) wavefront: Wavefront<B> = Wavefront::ZERO,
    }
}

impl<B: Extent> PathSearch<B> {
    pub(crate) fn is_busy(&self) -> bool {
        !matches!(self.phase, Phase::Idle | Phase::Paused)
    }

    pub(crate) fn begin(&mut self) {
        (self.phase, self.attempt, self.flood) = (Phase::Copy(0), Attempt::FIRST, None);
    }

    pub(crate) fn begin_flood(&mut self, radius: u16, obstruction: Obstruction) {
        self.attempt = Attempt { size: Size::Given(radius), obstruction };
        (self.phase, self.flood) = (Phase::Copy(0), Some(0));
    }

    pub(crate) fn start_over(&mut self) {
        if self.phase != Phase::Idle {
            self.phase = Phase::Copy(0);
        }
    }

    pub(crate) fn flood_to(&mut self, distance: i32) {
        if self.flood.replace(distance) < Some(distance) && self.is_paused() {
            self.phase = Phase::Spread;
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused)
    }

    /// What the last search found.
    pub(crate) fn path(&self) -> &Path {
        &self.smoother.path
    }

    pub(crate) fn stop(&mut self) {
        self.phase = Phase::Idle;
    }

    /// Searches on while the `budget` lasts. When the search ends, it says whether it has a path.
    pub(crate) fn advance(
        &mut self,
        world: &World<'_, B>,
        ends: Endpoints,
        budget: &Budget,
    ) -> Option<Result<(), Cause>> {
        while !budget.is_spent() && self.is_busy() {
            budget.spend(STEP_WORK);
            match (self.step(world, ends, budget), self.attempt.next(world.chassis)) {
                (Ok(()), _) if !self.is_busy() && self.flood.is_none() => return Some(Ok(())),
                (Ok(()), _) => {}
                (Err(_), Some(next)) => {
                    (self.phase, self.attempt) = (Phase::Copy(0), next);
                    budget.spend(LINE_WORK + 2 * Disc::MAX_RADIUS * CELL_WORK);
                }
                (Err(cause), None) => {
                    self.stop();
                    return Some(Err(cause));
                }
            }
        }
        None
    }

    /// Does a piece of the search.
    fn step(
        &mut self,
        world: &World<'_, B>,
        ends: Endpoints,
        budget: &Budget,
    ) -> Result<(), Cause> {
        let World { grid, chassis, .. } = *world;
        let radius = self.attempt.size.radius(grid, chassis);
        let (rows, is_flood) = (B::ROWS, self.flood.is_some());
        self.phase = match self.phase {
            Phase::Copy(row) if row == rows => Phase::Fit(0),
            Phase::Copy(row) => {
                self.wavefront.copy(grid, self.layer(world), row, budget);
                Phase::Copy(row + 1)
            }
            Phase::Fit(row) if row == rows => Phase::Clear(0),
            Phase::Fit(mut row) => {
                let (disc, first) = (Inflation::new(grid.scale, radius), row);
                while row == first || row < rows && !budget.is_spent() {
                    self.wavefront.fit(&disc, row, budget);
                    row += 1;
                }
                Phase::Fit(row)
            }
            Phase::Clear(row) if row < rows => {
                self.wavefront.clear(row, budget);
                Phase::Clear(row + 1)
            }
            Phase::Clear(..) => Phase::Join(0, None),
            Phase::Join(line, nearest) => {
                // The robot may stand as close to a corner as its nearest side lets it.
                let reach = (radius - chassis.outline.inner_radius()).max(0) * 3 / 2;
                let reach = if is_flood { i32::MAX } else { reach };
                self.join(world, ends, reach, (line.into(), nearest), budget)?
            }
            Phase::Spread if self.flood.is_some_and(|limit| self.wavefront.distance > limit) => {
                Phase::Paused
            }
            Phase::Spread if !is_flood && self.wavefront.is_reached(self.start) => {
                // The robot has driven on meanwhile, and usually into what has been reached.
                let here = grid.cell_at(ends.robot);
                let start = if self.wavefront.is_reached(here) { here } else { self.start };
                self.smoother.begin(grid, start, self.wavefront.distance_of(start));
                Phase::Smooth
            }
            Phase::Spread if self.wavefront.goes_on() => {
                self.wavefront.spread(budget);
                Phase::Spread
            }
            Phase::Spread if is_flood => Phase::Idle,
            Phase::Spread => return Err(Cause::NoRoute),
            Phase::Smooth if self.smoother.step(grid, &self.wavefront, self.goal, budget) => {
                Phase::Smooth
            }
            Phase::Smooth => self.finish(grid, ends),
            Phase::Idle | Phase::Paused => self.phase,
        };
        Ok(())
    }

    fn layer<'a>(&self, world: &World<'a, B>) -> Option<&'a Plane<B>> {
        (self.attempt.obstruction == Obstruction::MapAndLayer).then_some(world.layer)
    }

    /// Ends the path on the goal itself, unless it was cut short.
    fn finish(&mut self, grid: &Grid<'_>, ends: Endpoints) -> Phase {
        let (path, last) = (&mut self.smoother.path, grid.centre(self.goal));
        if !path.is_cut_short() {
            // The last cell is a corner of its own only if the goal is well away from it.
            if last.minus(ends.goal).is_within(grid.cell_size()) || path.push(last) {
                path.push(ends.goal);
            } else {
                path.beyond = grid.cell_size();
            }
        }
        Phase::Idle
    }

    /// Looks along the line with this `number` for a cell with room that is nearer to its end of the
    /// path than the `nearest` so far, and gives the next phase. A line goes two cells past `reach`. It
    /// ends at a blocked cell, except where the path may end.
    fn join(
        &mut self,
        world: &World<'_, B>,
        ends: Endpoints,
        reach: i32,
        (mut number, mut nearest): (i32, Option<u16>),
        budget: &Budget,
    ) -> Result<Phase, Cause> {
        let (grid, layer) = (world.grid, self.layer(world));
        let (is_goal, size) = (number < LINES, grid.cell_size());
        let (point, through) = if is_goal { (ends.goal, ends.within) } else { (ends.robot, 0) };
        let (from, open) = (grid.cell_at(point), through / size);
        let cells = (reach.max(through) / size).min(2 * Disc::MAX_RADIUS - 2) + 2;
        let way = Angle::from_steps(number * (0x1_0000 / LINES)).rotation().along(cells);
        let (mut cell, mut rest) = (from, line(from, from.plus(way)));
        while grid.is_free(cell) && !layer.is_some_and(|layer| layer.get(cell))
            || cell.minus(from).is_within(open)
        {
            if self.wavefront.has_room(cell) {
                let distance = grid.centre(cell).minus(point).length().min(0xFFFF) as u16;
                if nearest.is_none_or(|nearest| distance < nearest) {
                    *if is_goal { &mut self.goal } else { &mut self.start } = cell;
                    nearest = Some(distance);
                }
                // No other line can better the end's own cell.
                number |= if cell == from { LINES - 1 } else { 0 };
                break;
            }
            let Some(next) = rest.next() else { break };
            cell = next;
        }
        let is_last = number % LINES == LINES - 1;
        if is_last && nearest.is_none() {
            return Err(if is_goal { Cause::BadTarget } else { Cause::NoRoute });
        }
        budget.spend(LINE_WORK + CELL_WORK * cells);
        Ok(if is_last && !is_goal {
            self.wavefront.begin(self.goal);
            Phase::Spread
        } else {
            Phase::Join(number as u8 + 1, nearest.filter(|_| !is_last))
        })
    }
}
