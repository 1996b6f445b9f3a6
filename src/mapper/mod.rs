//! Makes a map from odometry and rays. It keeps a pose graph of keyframes, as Karto does.
//!
//! ```text
//! tracker   fits each turn of the lidar to the keyframes nearby, adds keyframes, and finds loops
//! settle    moves the keyframes until their links are at rest
//! canvas    draws the keyframes on the board
//! ```
//!
//! This file shares the time among those three. While the robot is lost, a [`Locator`] looks for it.

mod axes;
mod belief;
mod bounds;
mod canvas;
mod exploring;
mod graph;
mod link;
mod matcher;
mod movers;
mod novelty;
mod review;
mod search;
mod settle;
mod sheet;
mod status;
mod tracker;
mod view;
mod wheels;

use core::ops::RangeInclusive;

use belief::Trust;
use canvas::Canvas;
pub(crate) use graph::turned_left;
use graph::{Keyframe, mapped};
use heapless::Vec;
pub(crate) use novelty::Known;
use settle::Settling;
pub use status::{MapperError, MapperStatus};
use tracker::{Job, News, Tracker};

use crate::board::{Board, Cols, Grid, Map, Width};
use crate::budget::Budget;
use crate::describe::describe;
use crate::geometry::{Cell, Fix, Place};
use crate::locator::Locator;
use crate::robot::{Lidar, Ray};
use crate::scan::{Travel, Turn};

/// In millimetres. A smaller cell shows only the lidar's noise, and a larger one shuts doors.
pub(crate) const CELL_SIZES: RangeInclusive<u32> = 25..=200;

/// A slice begins no step once it has done this much work.
const SLICE: i32 = 60_000;

/// A turn is used after so many millimetres of travel, or twice as many while the wheels prove good,
/// and every so many turns in any case.
const STRIDE: i32 = 100;
const IDLE_TURNS: u16 = 5;

/// Between two turns, settling and drawing get so many slices.
const CHORES: u8 = 8;

/// It waits for rough keyframes to settle for no more than this many millimetres of travel, and for
/// those slices half as many.
const LONGEST_WAIT: i32 = 1_000;

/// Why no place is given, although one is trusted.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Pause {
    None,
    UntilTurned,
    UntilDrawn,
    /// The place has leapt. Those who use it must first get none, or they would take it for a false fix.
    UntilNextTurn,
}

/// Makes a map of `N` rows and `M` columns from a robot's odometry and its lidar's rays, and says
/// where the robot is on it. It remembers up to `K` views of the building, which are called keyframes.
///
/// The [manual](crate::guide::mapper) says how to choose the three sizes. A new mapper is all zero,
/// and belongs in a static: it takes 284 bytes a keyframe, three bits a cell, and 5 KB.
///
/// ```
/// use pivot_planner::{Angle, Lidar, Mapper, MapperStatus, Place, Point, Ray};
///
/// const LIDAR: Lidar = Lidar::counter_clockwise(0, 0);
///
/// // What the lidar sees in a room of 4 m by 3 m, from 1 m inside its south-west corner.
/// let ray = |degrees: i32| {
///     let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
///     let range = f64::min((3e3 / cos).max(-1e3 / cos), (2e3 / sin).max(-1e3 / sin));
///     Ray::new(Angle::from_degrees(degrees), range as u16)
/// };
///
/// let (mut mapper, odometry) = (Mapper::<48, 48, 16>::new(), Place::ORIGIN);
/// mapper.start(100)?;
/// for degrees in 0..720 {
///     mapper.see(&LIDAR, odometry, &[ray(degrees)]);
/// }
/// while mapper.think() {}
///
/// assert_eq!(mapper.locate(odometry).unwrap().at, Point::new(0, 0));
/// assert_eq!(mapper.status(), MapperStatus::Mapping);
/// let map = mapper.map();
/// let is_free = |x, y| !map.walls().is_blocked(map.scale().cell_at(Point::new(x, y)).unwrap());
/// assert!(is_free(2_800, 1_000) && !is_free(3_100, 1_000));
/// # Ok::<(), pivot_planner::MapperError>(())
/// ```
#[derive(Clone)]
// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct Mapper<const N: usize, const M: usize, const K: usize>
where
    Cols<M>: Width,
{
    pause: Pause,
    /// Whether the locator has been set to look for the robot.
    is_locating: bool,
    /// The slices that settling and drawing may still have before the next turn.
    chores: u8,
    /// The lidar's turns since one was used, and since the map was last drawn afresh.
    skipped: u16,
    since_drawn: u16,
    /// Whether keyframes have been moved since then.
    has_moved: bool,
    /// What `locate` last gave.
    given: Option<Fix>,
    travel: Travel,
    settling: Settling,
    tracker: Tracker,
    turn: Turn,
    locator: Locator,
    canvas: Canvas<N, M>,
    keyframes: Vec<Keyframe, K>,
}

impl<const N: usize, const M: usize, const K: usize> Mapper<N, M, K>
where
    Cols<M>: Width,
{
    /// A mapper that has not been started. `K` must be from 2 to 1,024.
    #[must_use]
    #[inline(always)]
    pub const fn new() -> Self {
        const {
            assert!(2 <= K && K <= 1_024, "a mapper has from 2 to 1,024 keyframes");
            let () = Board::<N, M>::CHECK_ROWS;
            Self {
                pause: Pause::None,
                is_locating: false,
                chores: 0,
                skipped: 0,
                since_drawn: 0,
                has_moved: false,
                given: None,
                travel: Travel::ZERO,
                settling: Settling::ZERO,
                tracker: Tracker::ZERO,
                turn: Turn::ZERO,
                locator: Locator::new(),
                canvas: Canvas::ZERO,
                keyframes: Vec::new(),
            }
        }
    }

    /// Drops any map that it has, and begins one with cells of `cell_size` millimetres. Its origin is
    /// where the robot is at the next ray, and its axes follow the walls.
    ///
    /// # Errors
    ///
    /// [`MapperError::BadCellSize`].
    pub fn start(&mut self, cell_size: u32) -> Result<(), MapperError> {
        if !CELL_SIZES.contains(&cell_size) {
            return Err(MapperError::BadCellSize(cell_size));
        }
        self.canvas.start(cell_size as u16);
        self.keyframes.clear();
        self.tracker.restart();
        self.turn.abandon();
        (self.settling, self.has_moved, self.is_locating) = (Settling::ZERO, false, false);
        (self.pause, self.skipped) = (Pause::UntilDrawn, 0);
        Ok(())
    }

    /// Says that the floor is free within `radius` millimetres of the start, such as under the robot. A
    /// lidar that sees only ahead needs this, or the navigator finds the robot's own tail in a wall.
    /// Call it after [`start`](Self::start). A radius over 1,000 counts as that.
    pub fn clear_start(&mut self, radius: u32) {
        self.canvas.clear_start(radius.min(1_000) as u16);
        self.tracker.news.has_changed_a_wall = true;
    }

    /// Drops the place and keeps the map. Call it when a switch says that the robot has been lifted,
    /// and when the odometry is reset. It draws nothing until it has found the robot on that map.
    pub fn forget(&mut self) {
        self.turn.abandon();
        self.tracker.forget();
        self.locator.forget();
        self.is_locating = self.tracker.belief.trust == Trust::Lost;
    }

    /// Takes any number of `rays`, in the order in which the lidar measured them, and the odometry
    /// of that moment. Give it those with no range too. It only stores them, so it is quick.
    pub fn see(&mut self, lidar: &Lidar, odometry: Place, rays: &[Ray]) {
        if !self.canvas.is_started() {
            return;
        }
        let (travel, tracker) = (self.travel.update(odometry), &mut self.tracker);
        tracker.belief.on_travel(travel);
        tracker.belief.on_rays(odometry);
        let is_lost = tracker.belief.trust == Trust::Lost;
        match (is_lost && !self.is_locating, tracker.belief.is_jolted) {
            (true, true) => self.locator.forget(),
            (true, false) => self.locator.start_at(tracker.belief.shown(odometry), odometry),
            (false, _) => {}
        }
        self.is_locating = is_lost;
        if is_lost {
            self.locator.see(lidar, odometry, rays);
        }
        let has_time = !self.settling.is_rough() && self.chores == 0;
        let stride = match has_time {
            true if tracker.belief.is_calm() => 2 * STRIDE,
            true => STRIDE,
            false if self.settling.is_rough() => LONGEST_WAIT,
            false => LONGEST_WAIT / 2,
        };
        self.turn.add::<true>(lidar, odometry, travel, rays, |scan| {
            self.skipped = self.skipped.saturating_add(1);
            self.since_drawn = self.since_drawn.saturating_add(1);
            let belief = &mut tracker.belief;
            // A turn is thinned by the count of hits in the one before, so after a blind one it is coarse.
            let is_coarse = belief.is_blind || self.skipped == 1 && !belief.has_begun();
            let is_wanted = belief.trust != Trust::Sure
                || self.pause == Pause::UntilNextTurn
                || self.skipped >= IDLE_TURNS;
            belief.on_scan(scan.is_blind());
            let is_due = is_wanted && has_time || belief.travelled(scan.travel) >= stride;
            if !is_due || is_coarse || belief.is_blind || tracker.job != Job::Idle {
                return;
            }
            if is_lost {
                let Some(place) = self.locator.place(scan.eye()) else { return };
                belief.suppose(place, scan.eye());
            }
            tracker.take(scan);
            (self.skipped, self.chores) = (0, CHORES);
            if self.pause == Pause::UntilNextTurn {
                self.pause = Pause::None;
            }
        });
    }

    /// Does one slice of work, and gives the robot's place at `odometry`, on the [`map`](Self::map) as
    /// it now is. While there is none, [`status`](Self::status) says why.
    pub fn locate(&mut self, odometry: Place) -> Option<Place> {
        self.think();
        self.give(odometry)
    }

    /// The same with no work.
    pub(crate) fn give(&mut self, odometry: Place) -> Option<Place> {
        self.tracker.belief.on_travel(self.travel.update(odometry));
        let last = self.given.take();
        let fix = Fix { place: self.tracker.belief.shown(odometry), odometry };
        if !self.status().has_place() {
            return None;
        } else if last.is_some_and(|last| last.leaps_to(&fix)) {
            self.pause = Pause::UntilNextTurn;
            return None;
        }
        self.given = Some(fix);
        Some(fix.place)
    }

    /// Does one more slice of work, and says whether any is left. Call it in idle time, and the map
    /// is up to date sooner. Only new rays bring new work, so a loop on it ends.
    pub fn think(&mut self) -> bool {
        let budget = &Budget::new(SLICE);
        if self.tracker.job != Job::Idle {
            while self.tracker.job != Job::Idle && !budget.is_spent() {
                let known = self.canvas.known(mapped(&self.keyframes));
                self.tracker.step(
                    &mut self.keyframes,
                    (&Grid::of(&self.canvas.map()), known),
                    budget,
                );
            }
        } else if self.do_chores(budget) {
            self.chores = self.chores.saturating_sub(1);
        } else {
            self.chores = 0;
            return self.is_locating && self.locator.think(&self.canvas.map());
        }
        true
    }

    /// Whether it has a place, and whether the map can still grow.
    #[must_use]
    pub fn status(&self) -> MapperStatus {
        let belief = &self.tracker.belief;
        match belief.trust {
            _ if !self.canvas.is_started() => MapperStatus::Idle,
            Trust::Unborn | Trust::Starting => MapperStatus::Blind,
            Trust::Lost | Trust::Shaken(2..) if belief.is_blind => MapperStatus::Blind,
            Trust::Lost | Trust::Shaken(2..) => MapperStatus::Lost,
            _ if self.pause != Pause::None => MapperStatus::Correcting,
            _ if self.canvas.is_full() => MapperStatus::BoardFull,
            _ if self.keyframes.is_full() => MapperStatus::KeyframesFull,
            _ => MapperStatus::Mapping,
        }
    }

    /// The map so far, on which all that is unknown is blocked. It is never half drawn.
    ///
    /// Its [`Scale`](crate::Scale) changes when the map slides on the board to make room. Points in
    /// millimetres keep their meaning then, and cells do not.
    #[must_use]
    pub fn map(&self) -> Map<'_, N, M> {
        self.canvas.map()
    }

    /// Whether `cell` of the map is blocked only because nothing has been seen there. It gives no
    /// answer while the map is being drawn again, which [`think`](Self::think) brings to an end.
    #[must_use]
    pub fn is_unknown(&self, cell: Cell) -> Option<bool> {
        self.canvas.is_unknown(cell)
    }

    /// The keyframes that it has used, out of `K`.
    #[must_use]
    pub fn keyframes(&self) -> usize {
        self.keyframes.len()
    }

    /// Where the robot was as the map began, such as on its dock. That is at the origin.
    #[must_use]
    pub fn start_place(&self) -> Place {
        if self.keyframes.is_empty() { Place::ORIGIN } else { self.tracker.belief.start }
    }

    /// If the board is full because the building lies across it, this says so, and has the map turned
    /// by a quarter turn counter-clockwise about the origin. There is no place until that is done.
    ///
    /// Nothing that was seen is lost. A point that firmware has kept as (`x`, `y`) is then at (`-y`, `x`).
    /// So call the navigator's `forget`, and give it its order again.
    pub fn turn_to_fit(&mut self) -> bool {
        let helps =
            self.pause == Pause::None && self.canvas.is_full() && self.canvas.would_fit_turned();
        if helps {
            self.pause = Pause::UntilTurned;
        }
        helps
    }

    /// Settles and draws while the `budget` lasts, and says whether there was anything to do.
    fn do_chores(&mut self, budget: &Budget) -> bool {
        let (tracker, keyframes) = (&mut self.tracker, &mut self.keyframes);
        let News { has_changed_a_wall, stretch, .. } = &mut tracker.news;
        if *stretch > 0 {
            self.settling.begin(keyframes.len(), core::mem::take(stretch));
        }
        // The work of drawing all again grows with the keyframes, and so does the wait for it.
        let is_stale = *has_changed_a_wall && usize::from(self.since_drawn) > 2 * keyframes.len();
        if !self.settling.is_done() {
            let before = tracker.anchor(keyframes);
            self.has_moved |= self.settling.advance(keyframes, budget);
            tracker.belief.carry(before, tracker.anchor(keyframes));
        } else if self.pause == Pause::UntilTurned {
            keyframes.iter_mut().for_each(Keyframe::turn_left);
            tracker.turn_left();
            (self.has_moved, self.pause) = (true, Pause::UntilDrawn);
        } else if self.has_moved || is_stale && !self.canvas.is_redrawing() {
            self.canvas.redraw(core::mem::take(&mut self.has_moved));
            (*has_changed_a_wall, self.since_drawn) = (false, 0);
        } else if !self.canvas.is_done(mapped(keyframes)) {
            let is_redrawn = self.canvas.advance(mapped(keyframes), budget);
            if is_redrawn {
                tracker.belief.on_redrawn();
            }
            if self.pause == Pause::UntilDrawn
                && (is_redrawn || self.canvas.is_done(mapped(keyframes)))
            {
                self.pause = Pause::None;
            }
        } else {
            return false;
        }
        true
    }
}

/// The same as `new`.
impl<const N: usize, const M: usize, const K: usize> Default for Mapper<N, M, K>
where
    Cols<M>: Width,
{
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

describe! {
    /// Its sizes and its status: `Mapper<72, 104, 48> { Mapping, 12 keyframes }`.
    impl[const N: usize, const M: usize, const K: usize] Mapper<N, M, K> where [Cols<M>: Width];
    |self, f| { put!(f, "Mapper<{}, {}, {}> {{ {:?}, {} keyframes }}", N, M, K, self.status(), self.keyframes()) }
}
