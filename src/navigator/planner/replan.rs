//! The path that the robot drives, and when to search for another.

use super::attempt::{Attempt, Obstruction, Size, World};
use super::inflate::Inflation;
use super::path::Path;
use super::search::{Endpoints, PathSearch};
use super::wavefront::Reachable;
use crate::board::{Extent, Plane, line};
use crate::budget::Budget;
use crate::geometry::Point;
use crate::log::log;
use crate::navigator::status::Cause;
use crate::zero::zeroed;

/// A path is searched for again after this many milliseconds, in case a better one has opened. A
/// robot that is held up searches sooner, and one with a long path later, by a millisecond for so
/// many millimetres, since that search takes longer.
const SEARCH_AGAIN: i32 = 3_000;
const SEARCH_AGAIN_SOON: i32 = 300;
const LATER_FOR: i32 = 8;

/// People can cross the path all the time, and a large floor takes long to search. So searches run up a debt,
/// which the way that the robot could drive at top speed pays off. While that is over the limit, a robot that
/// has a path searches only if its goal has moved. A unit is 1,024 of work, which is this many bits.
const UNIT_BITS: u32 = 10;
const UNITS_PER_METRE: i32 = 768;
const MOST_DEBT: u16 = 3_000;

/// A robot that cannot get on without a new path pays this many times as fast.
const HELD_UP: i32 = 4;

/// A robot that is slower than this many mm/s pays as if it were not, or it would wait long for a new path.
const LEAST_SPEED: i32 = 200;

/// An open path is checked for new marks every 256 ms, which is this many bits.
const WATCH_BITS: u32 = 8;

/// The work of such a check, and of each row of a disc in it.
const WATCH_WORK: i32 = 5_000;
const ROW_WORK: i32 = 110;

/// When every way has been shut for this many milliseconds, the marks are forgotten, so that the
/// robot goes to look whether another has opened.
const LOOK_AGAIN: i32 = 20_000;

/// A path that is still open is given up for none that is this many millimetres longer.
const DETOUR: i32 = 1_000;

/// The path ahead is watched for new marks along this many cells.
const WATCHED: usize = 60;

/// What the last search for this order found.
#[derive(Clone, Copy, PartialEq)]
enum LastSearch {
    /// None has ended yet, so any path is that of the order before.
    Pending,
    Found,
    NoRoute,
    BadTarget,
}

/// When the next search begins. The explicit tag keeps `AtOnce` all zero.
#[derive(Clone, Copy)]
#[repr(u8)]
enum NextSearch {
    AtOnce = 0,
    /// When it is due, counting these milliseconds from the end of the last.
    WhenDue {
        waited: i32,
    },
}

impl NextSearch {
    fn has_waited(self, time: i32) -> bool {
        !matches!(self, Self::WhenDue { waited } if waited < time)
    }

    /// Whether the `elapsed` milliseconds of this tick end a spell of watching, after the `first`.
    fn is_time_to_watch(self, first: i32, elapsed: i32) -> bool {
        let Self::WhenDue { waited } = self else { return false };
        let over = waited + elapsed - first;
        over >= 0 && over >> WATCH_BITS != (over - elapsed) >> WATCH_BITS
    }
}

zeroed! {
    pub(crate) struct GlobalPlanner<B: Extent> {
        pub(crate) path: Path = Path::ZERO,
        outcome: LastSearch = LastSearch::Pending,
        /// The attempt that found `path`.
        found_by: Attempt = Attempt::FIRST,
        ends: Endpoints = Endpoints { robot: Point::ORIGIN, goal: Point::ORIGIN, within: 0 },
        /// Whether the goal has moved since the last search began.
        has_moved: bool = false,
        /// Whether the robot could not follow the path at the last tick.
        is_stuck: bool = false,
        next_search: NextSearch = NextSearch::AtOnce,
        debt: u16 = 0,
        /// The milliseconds since there was last an open path.
        shut_for: i32 = 0,
        search: PathSearch<B> = PathSearch::ZERO,
    }
}

impl<B: Extent> GlobalPlanner<B> {
    pub(crate) fn is_searching(&self) -> bool {
        self.search.is_busy()
    }

    /// Whether the path is for this order.
    pub(crate) fn is_current(&self) -> bool {
        self.outcome == LastSearch::Found
    }

    /// Whether the path goes through marks, for lack of one that does not.
    pub(crate) fn is_shut(&self) -> bool {
        self.found_by.obstruction == Obstruction::MapOnly
    }

    /// Whether the path leads through a gap that is too narrow on the map, and may not be on the floor.
    pub(crate) fn is_tight(&self) -> bool {
        self.found_by.size == Size::Tight
    }

    /// Why the last search found no path, if it did not.
    pub(crate) fn outcome(&self) -> Result<(), Cause> {
        match self.outcome {
            LastSearch::Pending | LastSearch::Found => Ok(()),
            LastSearch::NoRoute => Err(Cause::NoRoute),
            LastSearch::BadTarget => Err(Cause::BadTarget),
        }
    }

    /// Makes ready for a new order, and keeps the path until that has its own.
    pub(crate) fn restart(&mut self) {
        self.debt = 0;
        (self.outcome, self.next_search, self.shut_for) =
            (LastSearch::Pending, NextSearch::AtOnce, 0);
        self.search.stop();
    }

    pub(crate) fn forget(&mut self) {
        self.restart();
        self.path.clear();
        self.found_by = Attempt::FIRST;
    }

    /// Has the next tick begin a search, since the robot may have been moved.
    pub(crate) fn search_at_once(&mut self) {
        self.next_search = NextSearch::AtOnce;
    }

    /// Begins any search that is under way again, since its cells have changed their meaning.
    pub(crate) fn search_afresh(&mut self) {
        self.search.start_over();
    }

    pub(crate) fn begin_flood(&mut self, from: Point, radius: u16, obstruction: Obstruction) {
        self.ends = Endpoints { robot: from, goal: from, within: 0 };
        self.search.begin_flood(radius, obstruction);
    }

    /// Has the flood pause `distance` cells from where it began.
    pub(crate) fn flood_to(&mut self, distance: i32) {
        self.search.flood_to(distance);
    }

    pub(crate) fn can_flood_on(&self) -> bool {
        self.search.is_paused()
    }

    /// Of the cells that the flood has reached in one word, it forgets all but those that are `kept`.
    pub(crate) fn keep_reached(&mut self, first: Point, kept: u32) {
        self.search.wavefront.keep(first, kept);
    }

    pub(crate) fn reachable<'a>(&'a self, layer: &'a Plane<B>) -> Reachable<'a, B> {
        Reachable { wavefront: &self.search.wavefront, layer }
    }

    /// Follows the robot along the path between these `ends`, and says how far ahead a mark is in
    /// its way, if that matters.
    pub(crate) fn follow(
        &mut self,
        world: &World<'_, B>,
        ends: Endpoints,
        elapsed: i32,
        budget: &Budget,
    ) -> Option<i32> {
        self.has_moved |= ends.goal != self.ends.goal;
        self.ends = ends;
        self.path.follow(ends.robot);
        // What is in the way of an open path only matters to when the next search begins.
        let paid =
            (((world.chassis.speed.max(LEAST_SPEED) * elapsed) >> 4) * UNITS_PER_METRE) >> 16;
        self.debt = self.debt.saturating_sub(
            (paid.max(1) * if self.is_shut() || self.is_stuck { HELD_UP } else { 1 }) as u16,
        );
        let may_search = !self.is_searching()
            && self.debt <= MOST_DEBT
            && self.next_search.is_time_to_watch(SEARCH_AGAIN_SOON, elapsed);
        let size = if self.is_shut() { Size::Tight } else { self.found_by.size };
        (self.is_shut() || may_search).then(|| self.obstacle(world, size, budget))?
    }

    /// How far ahead on the path a disc of this `size` meets a mark, or its middle a zone.
    fn obstacle(&self, world: &World<'_, B>, size: Size, budget: &Budget) -> Option<i32> {
        budget.spend(WATCH_WORK);
        // A straight strays from the cells that were found to have room by up to half a cell.
        let World { grid, chassis, layer } = *world;
        let disc = Inflation::new(grid.scale, size.radius(grid, chassis) - grid.cell_size() / 2);
        let (mut from, mut count, mut due) = (grid.cell_at(self.path.ahead(0)?.at), 0, 0);
        for &corner in self.path.corners().get(1..)? {
            let to = grid.cell_at(corner);
            for cell in line(core::mem::replace(&mut from, to), to) {
                if count == WATCHED {
                    return None;
                } else if count == due && (disc.touches(layer, cell) || grid.is_in_zone(cell)) {
                    return Some(grid.centre(cell).minus(self.ends.robot).length());
                } else if count == due {
                    due += disc.stride().max(1);
                    budget.spend(ROW_WORK * disc.rows());
                }
                count += 1;
            }
        }
        None
    }

    /// Lets `elapsed` milliseconds pass, and begins a search if one is due. A path that was cut
    /// short is due when less than `least` is left of it.
    pub(crate) fn tick(&mut self, elapsed: i32, has_obstacle: bool, is_stuck: bool, least: i32) {
        self.is_stuck = is_stuck;
        if !self.is_searching() {
            let is_ending = self.path.is_cut_short() && self.path.left() < least;
            let is_due = has_obstacle
                || is_stuck
                || is_ending
                || self.has_moved
                || self.is_shut()
                || !self.is_current();
            if let NextSearch::WhenDue { waited } = &mut self.next_search {
                *waited += elapsed;
            }
            let is_urgent =
                is_ending || self.has_moved || matches!(self.next_search, NextSearch::AtOnce);
            let later =
                || SEARCH_AGAIN + (self.path.left_in_all() / LATER_FOR).min(2 * SEARCH_AGAIN);
            // One that is not due waits until the last has been paid for.
            if (is_urgent || self.debt <= if is_due { MOST_DEBT } else { 0 })
                && self.next_search.has_waited(if is_due {
                    SEARCH_AGAIN_SOON
                } else {
                    SEARCH_AGAIN
                })
                && (is_due || self.next_search.has_waited(later()))
            {
                self.has_moved = false;
                self.search.begin();
            }
        }
        self.shut_for =
            if self.is_shut() && self.shut_for <= LOOK_AGAIN { self.shut_for + elapsed } else { 0 };
    }

    /// Whether every way has been shut for so long that the obstacle layer should be cleared.
    pub(crate) fn should_look_again(&self) -> bool {
        self.shut_for > LOOK_AGAIN
    }

    /// Whether the robot had better keep its path than take the one just found. The search goes far
    /// round a way that is only too narrow to turn in, and a robot that turned back for each such
    /// would go to and fro.
    fn is_worth_keeping(&self, world: &World<'_, B>, budget: &Budget) -> bool {
        self.is_current()
            && !self.is_stuck
            && self.path.left() > DETOUR
            && self.search.path().left_in_all() - self.path.left_in_all() > DETOUR
            && self.obstacle(world, Size::Width, budget).is_none()
    }

    /// Spends `budget` on the search, if there is one.
    pub(crate) fn search(&mut self, world: &World<'_, B>, budget: &Budget) {
        let before = budget.spent();
        let found = self.search.advance(world, self.ends, budget);
        self.debt =
            (self.debt + ((budget.spent() - before) >> UNIT_BITS) as u16).min(2 * MOST_DEBT);
        match found {
            None => return,
            Some(Ok(())) if self.is_worth_keeping(world, budget) => {}
            Some(Ok(())) => {
                let path = self.search.path();
                log!(debug, "found a path of {=i32} mm", path.left_in_all());
                self.path.clone_from(path);
                self.path.follow(self.ends.robot);
                (self.outcome, self.found_by) = (LastSearch::Found, self.search.attempt);
            }
            Some(Err(cause)) => {
                self.forget();
                self.outcome = if cause == Cause::BadTarget {
                    LastSearch::BadTarget
                } else {
                    LastSearch::NoRoute
                };
            }
        }
        self.next_search = NextSearch::WhenDue { waited: 0 };
    }
}
