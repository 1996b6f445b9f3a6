//! Maps all that the robot can reach, on top of the navigator and the mapper.
//!
//! ```text
//! Begin -> Flood <-> Scan -> Travel -> Look      a frontier: go until it has gone, or stand beside it
//!   ^                  |----> Revisit -> Watch   none, but one was blocked: see whether it still is
//!   |                  '----> Return             none: go back, and search again if anything is new
//!   '------- from each of those
//! ```

mod frontier;
mod leftovers;
mod sightings;

use core::mem::replace;
use core::task::Poll;

use frontier::{FARTHEST, Goal, Scan, Scene, SecondLook, is_in_a_wall, receded};
use leftovers::Leftovers;
pub use leftovers::{Gap, GapCause};
use sightings::Sightings;

use super::orders::{Orders, Outcome};
use crate::board::{Board, Cols, Extent, Grid, Width};
use crate::budget::Budget;
use crate::geometry::{Angle, Place, Point, Scale};
use crate::log::log;
use crate::mapper::{Known, Mapper};
use crate::navigator::{Cause, Navigator, Obstruction, OrderId, Status, Target};
use crate::robot::Chassis;
use crate::zero::zeroed;

/// The work of a tick.
const TICK: i32 = 120_000;

/// A frontier is in view from the padded turning circle's radius and this many millimetres.
const VIEW: i32 = 300;

/// A frontier is worth a trip if no wall is within the first of these millimetres. Beyond a gap in which the
/// robot cannot turn, there must be the second more than it needs to turn round.
const OPENING: i32 = 170;
const BEYOND_A_GAP: i32 = 250;

/// A viewpoint is reached within this many millimetres.
const THERE: u16 = 150;

/// The first flood goes this many millimetres, and each next one half as far again.
const FIRST_FLOOD: i32 = 2_000;

/// A trip that has been held up for this many milliseconds is left for later. When the robot comes back,
/// it looks for as long, which gives the mapper time to rub out what has gone.
const HELD_UP: u32 = 3_000;

/// A robot is held up too once it has not got so many millimetres farther for so many milliseconds.
const HEADWAY: i32 = 400;
const DITHERING: u32 = 7_000;

/// Within this many millimetres of its viewpoint, a robot that is held up has come near enough.
const NEAR_ENOUGH: i32 = 600;

/// The explicit tag keeps `Begin` all zero.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Stage {
    Begin = 0,
    /// Each up to so many cells from the robot. A scan knows whether the flood could go on.
    Flood(i32),
    Scan(i32, bool, Scan),
    Travel,
    Look,
    Revisit,
    Watch,
    Return,
}

zeroed! {
    pub(crate) struct Explore {
        stage: Stage = Stage::Begin,
        last_order: Option<OrderId> = None,
        goal: Goal = Goal::ZERO,
        /// That of the map on which the search began, and the keyframes that it had.
        scale: Option<Scale> = None,
        keyframes: usize = 0,
        /// Whether the map was brought up to date for that search, and whether the robot has come back.
        is_refreshed: bool = false,
        is_back: bool = false,
        /// Whether it searches through gaps in which the robot cannot turn, as it does last.
        squeezes: bool = false,
        /// Whether the goal was found in that way. If the robot does not fit, the map is still whole.
        is_tight: bool = false,
        /// Whether the goal's frontier is no longer the one for which its viewpoint was chosen.
        has_receded: bool = false,
        /// Whether the last trip failed at once, as it does when the map has changed under it.
        has_missed: bool = false,
        /// The clock at the last tick, and the milliseconds of being lost and held up.
        then: u32 = 0,
        lost: u32 = 0,
        held_up: u32 = 0,
        /// Where the robot last made headway, and the milliseconds since.
        spot: Point = Point::ORIGIN,
        stood: u32 = 0,
        sightings: Sightings = Sightings::ZERO,
        /// Where the last search would look again.
        second_look: Option<SecondLook> = None,
        /// The milliseconds since only blocked frontiers have been left, if that is so.
        retrying: Option<u32> = None,
        leftovers: Leftovers = Leftovers::ZERO,
    }
}

/// One tick of exploring.
struct Tick<'a, const N: usize, const M: usize, const K: usize>
where
    Cols<M>: Width,
{
    orders: Orders<'a, Board<N, M>>,
    grid: Grid<'a>,
    known: Option<Known<'a>>,
    mapper: &'a Mapper<N, M, K>,
    chassis: &'a Chassis,
    place: Place,
    home: Target,
    budget: Budget,
}

/// What a tick asks of the mapper, which it only borrows, or how the mission has ended.
enum Wish {
    LookFor(Option<Point>),
    LookNow,
    LookForMore,
    Refresh,
    End(Result<(), Cause>),
}

impl Explore {
    pub(crate) fn start(&mut self) {
        self.leftovers.clear();
        (self.retrying, self.lost, self.is_back, self.sightings) =
            (None, 0, false, Sightings::ZERO);
        self.resume();
    }

    /// Goes on after the navigator has had another order.
    pub(crate) fn resume(&mut self) {
        (self.stage, self.last_order) = (Stage::Begin, None);
    }

    /// Whether further ticks hasten its search.
    pub(crate) fn is_searching(&self) -> bool {
        matches!(self.stage, Stage::Flood(_) | Stage::Scan(..))
    }

    pub(crate) fn gaps(&self) -> impl Iterator<Item = Gap> {
        self.leftovers.gaps()
    }

    /// Gives the `navigator` its orders. It is ready once the robot is back at `home`, or has failed.
    pub(crate) fn tick<const N: usize, const M: usize, const K: usize>(
        &mut self,
        (navigator, mapper): (&mut Navigator<N, M>, &mut Mapper<N, M, K>),
        (zones, home): (Option<&Board<N, M>>, Target),
        chassis: &Chassis,
        now: u32,
        place: Option<Place>,
    ) -> Poll<Result<(), Cause>>
    where
        Cols<M>: Width,
    {
        let elapsed = now.wrapping_sub(replace(&mut self.then, now)).min(1_000);
        if navigator.status() == Status::Halted {
            return Poll::Pending;
        }
        if let Some(place) = place {
            let has_seen = mapper.take_a_mover()
                || navigator.0.driver.obstacles.local.has_a_mover_nearby()
                || navigator.status() == Status::Waiting(Cause::Blocked);
            self.sightings.tick(elapsed, place.at, has_seen);
        }
        self.lost = if place.is_some() { 0 } else { self.lost.saturating_add(elapsed) };
        let (grid, mut last_order) =
            (Grid { zones: zones.map(Board::view), ..Grid::of(&mapper.map()) }, self.last_order);
        let mut orders = Orders::new(&mut navigator.0, &mut last_order, grid, chassis);
        let wish = match (orders.outcome(), place) {
            (None | Some(Outcome::Replaced), _) => {
                orders.follow(&[]);
                self.stage = Stage::Begin;
                None
            }
            (Some(Outcome::Failed(cause)), _) if !cause.is_in_the_way() => {
                Some(Wish::End(Err(cause)))
            }
            (_, None) => {
                (self.lost > chassis.patience.max(HELD_UP)).then_some(Wish::End(Err(Cause::Lost)))
            }
            (Some(outcome), Some(place)) => {
                let (known, budget) = (mapper.known(), Budget::new(TICK));
                self.count_time(elapsed, outcome, place.at);
                self.step(
                    &mut Tick { orders, grid, known, mapper, chassis, place, home, budget },
                    outcome,
                )
            }
        };
        self.last_order = last_order;
        match wish {
            None => {}
            Some(Wish::LookFor(point)) => mapper.look_for(point),
            Some(Wish::LookNow) => mapper.look_now(),
            Some(Wish::LookForMore) => mapper.look_for_more(),
            Some(Wish::Refresh) => mapper.refresh(),
            Some(Wish::End(ending)) => return Poll::Ready(ending),
        }
        Poll::Pending
    }

    fn count_time(&mut self, elapsed: u32, outcome: Outcome, at: Point) {
        if !matches!(self.stage, Stage::Travel | Stage::Revisit)
            || !at.minus(self.spot).is_within(HEADWAY)
        {
            (self.spot, self.stood) = (at, 0);
        }
        self.stood = self.stood.saturating_add(elapsed);
        self.retrying = self.retrying.map(|it| it.saturating_add(elapsed));
        let is_held_up = match outcome {
            // Unknown floor is blocked on the map, so a lidar that sees nothing there may seem blind.
            Outcome::Running(Status::Waiting(cause)) => {
                cause.is_in_the_way() || cause == Cause::LidarBlind
            }
            Outcome::Running(status) => status != Status::Planning && self.stood > DITHERING,
            _ => true,
        };
        self.held_up = self.held_up.saturating_add(if is_held_up { elapsed } else { 0 });
    }

    fn step<const N: usize, const M: usize, const K: usize>(
        &mut self,
        tick: &mut Tick<'_, N, M, K>,
        outcome: Outcome,
    ) -> Option<Wish>
    where
        Cols<M>: Width,
    {
        let Tick { grid, place, chassis, .. } = *tick;
        let is_unknown = |known: Known<'_>, point| known.unknown_from(grid.cell_at(point)) & 1 != 0;
        let turning = chassis.outline.radius + chassis.padding;
        let reach = ((turning + VIEW) / grid.cell_size()).clamp(2, FARTHEST);
        let is_almost_there = place.at.minus(self.goal.viewpoint).is_within(2 * i32::from(THERE));
        match self.stage {
            Stage::Flood(_) | Stage::Scan(..) if self.scale != Some(grid.scale) => {
                self.stage = Stage::Begin
            }
            Stage::Begin => {
                let known = tick.known?;
                if self.leftovers.keep(|point| {
                    is_unknown(known, point) && !is_in_a_wall(&known, grid.cell_at(point))
                }) {
                    self.retrying = None;
                }
                // In a narrow gap a wall may be anywhere in its cell, and the navigator finds out what fits.
                let narrow = chassis.outline.half_width() + chassis.padding - grid.cell_size() / 2;
                let radius = if self.squeezes { narrow } else { turning + grid.cell_size() / 2 };
                tick.orders.flood(place.at, radius.max(0), Obstruction::MapOnly, false);
                (self.scale, self.keyframes) = (Some(grid.scale), tick.mapper.keyframes());
                self.stage = Stage::Flood(FIRST_FLOOD / grid.cell_size());
                return Some(Wish::LookFor(None));
            }
            Stage::Flood(cells) => match tick.orders.flood_on(&grid, cells, &tick.budget) {
                Poll::Pending => {}
                Poll::Ready(Ok(has_more)) => {
                    self.stage = Stage::Scan(
                        cells,
                        has_more,
                        Scan::new(&tick.known?, place.at, cells + 2 * reach),
                    );
                }
                Poll::Ready(Err(cause)) => return Some(Wish::End(Err(cause))),
            },
            Stage::Scan(cells, has_more, ref mut scan) => {
                let (reachable, leftovers) = (tick.orders.reachable(), &self.leftovers);
                let scene = Scene {
                    known: tick.known?,
                    grid,
                    reachable,
                    leftovers,
                    sightings: &self.sightings,
                    reach,
                    room: if self.squeezes { turning + BEYOND_A_GAP } else { OPENING },
                    wide_room: self.is_back.then_some(turning + BEYOND_A_GAP),
                };
                match scan.advance(&scene, &tick.budget) {
                    Poll::Pending => {}
                    Poll::Ready(Some(goal)) => return self.set_out(tick, goal),
                    Poll::Ready(None) if has_more => self.stage = Stage::Flood(cells + cells / 2),
                    Poll::Ready(None) => {
                        self.second_look = scan.second_look;
                        return self.wind_up(tick);
                    }
                }
            }
            Stage::Travel if tick.known.is_some_and(|it| !is_unknown(it, self.goal.frontier)) => {
                // To search again would stop the robot, so it keeps its viewpoint while it can.
                let next = receded(&tick.known?, &grid, self.goal.frontier, &tick.budget);
                (self.has_missed, self.has_receded) = (false, true);
                match next.filter(|&it| !self.leftovers.shuns(it)) {
                    Some(frontier) => {
                        self.goal.frontier = frontier;
                        return Some(Wish::LookFor(Some(frontier)));
                    }
                    None => self.stage = Stage::Begin,
                }
            }
            Stage::Travel if self.has_receded && (is_almost_there || self.held_up > 0) => {
                self.stage = Stage::Begin
            }
            Stage::Travel
                if outcome == Outcome::Arrived
                    || self.held_up >= HELD_UP
                        && place.at.minus(self.goal.viewpoint).is_within(NEAR_ENOUGH) =>
            {
                tick.orders.follow(&[]);
                (self.stage, self.has_missed, self.held_up) = (Stage::Look, false, 0);
                return Some(Wish::LookNow);
            }
            Stage::Travel if outcome == Outcome::Failed(Cause::BadTarget) => {
                if replace(&mut self.has_missed, true) {
                    self.leftovers.add(self.goal, None);
                }
                self.stage = Stage::Begin;
            }
            Stage::Travel if self.held_up >= HELD_UP => {
                log!(debug, "the frontier at {} is blocked", self.goal.frontier);
                self.leftovers.add(
                    Goal { viewpoint: place.at, ..self.goal },
                    (!self.is_tight).then_some(GapCause::Blocked),
                );
                self.stage = Stage::Begin;
            }
            Stage::Look if !tick.mapper.is_looking() || self.held_up >= HELD_UP => {
                match is_unknown(tick.known?, self.goal.frontier) {
                    false => {}
                    true if !grid.holds(self.goal.frontier) => {
                        self.leftovers.add(self.goal, Some(GapCause::BoardFull))
                    }
                    true if self.sightings.is_someone_about() => {
                        self.leftovers.add_hidden(self.goal)
                    }
                    true => self.leftovers.add(self.goal, None),
                }
                self.stage = Stage::Begin;
            }
            Stage::Revisit if outcome == Outcome::Arrived && !self.is_back => {
                (self.stage, self.held_up) = (Stage::Watch, 0);
                return Some(Wish::LookForMore);
            }
            Stage::Revisit | Stage::Watch if self.held_up >= HELD_UP => {
                if outcome == Outcome::Arrived && !self.sightings.is_someone_about() {
                    self.leftovers.have_a_clear_view();
                }
                tick.orders.look_again();
                self.stage = Stage::Begin;
                return Some(Wish::Refresh);
            }
            Stage::Return => match outcome {
                Outcome::Failed(cause) => return Some(Wish::End(Err(cause))),
                Outcome::Arrived => {
                    (self.stage, self.is_back, self.is_refreshed) = (Stage::Begin, true, false)
                }
                // A door has been opened, or someone has left.
                _ if tick.mapper.keyframes() > self.keyframes => {
                    self.sightings.tick(0, place.at, true);
                    self.stage = Stage::Begin;
                }
                _ => {}
            },
            Stage::Travel | Stage::Look | Stage::Revisit | Stage::Watch => {}
        }
        None
    }

    fn set_out<const N: usize, const M: usize, const K: usize>(
        &mut self,
        tick: &mut Tick<'_, N, M, K>,
        goal: Goal,
    ) -> Option<Wish>
    where
        Cols<M>: Width,
    {
        if tick.mapper.has_no_keyframe_left() {
            self.leftovers.add(goal, Some(GapCause::KeyframesFull));
            self.is_refreshed = true;
            return self.wind_up(tick);
        }
        log!(debug, "the next frontier is at {}", goal.frontier);
        let target = Target::at(goal.viewpoint).within(THERE);
        let facing = Angle::toward(goal.frontier.minus(goal.viewpoint));
        tick.orders.go_to(if tick.mapper.sees_all_round() {
            target
        } else {
            target.facing(facing)
        });
        (self.stage, self.goal, self.held_up) = (Stage::Travel, goal, 0);
        (self.is_refreshed, self.is_back, self.has_receded) = (false, false, false);
        self.is_tight = replace(&mut self.squeezes, false);
        Some(Wish::LookFor(Some(goal.frontier)))
    }

    /// Has the robot stand and watch if someone is about, and says whether it does.
    fn watch<B: Extent>(&mut self, orders: &mut Orders<'_, B>, at: Point) -> bool {
        let watches = self.sightings.watches(at);
        if watches {
            orders.follow(&[]);
            (self.stage, self.held_up, self.squeezes) = (Stage::Revisit, 0, false);
        }
        watches
    }

    /// Takes the next step toward the end, since no frontier is left to go to.
    fn wind_up<const N: usize, const M: usize, const K: usize>(
        &mut self,
        tick: &mut Tick<'_, N, M, K>,
    ) -> Option<Wish>
    where
        Cols<M>: Width,
    {
        if !replace(&mut self.is_refreshed, true) && tick.mapper.is_stale() {
            self.stage = Stage::Begin;
            return Some(Wish::Refresh);
        } else if !self.is_back && !replace(&mut self.squeezes, true) {
            self.stage = Stage::Begin;
            return None;
        } else if self.watch(&mut tick.orders, tick.place.at) {
            return None;
        } else if self.is_back {
            if let Some(SecondLook { goal, .. }) = self.second_look {
                self.leftovers.add(goal, Some(GapCause::Blocked));
            }
            return Some(Wish::End(Ok(())));
        }
        let has_patience = self.retrying.unwrap_or(0) < tick.chassis.patience
            && !tick.mapper.has_no_keyframe_left();
        if let Some(goal) = has_patience.then(|| self.leftovers.reopen()).flatten() {
            tick.orders.go_to(Target::at(goal.viewpoint).within(THERE));
            (self.stage, self.held_up, self.retrying) =
                (Stage::Revisit, 0, self.retrying.or(Some(0)));
        } else if let Some(SecondLook { spot, goal }) =
            self.second_look.take().filter(|_| has_patience && self.sightings.may_return())
        {
            self.sightings.return_to(spot);
            tick.orders.go_to(Target::at(goal.viewpoint).within(2 * THERE));
            (self.stage, self.held_up) = (Stage::Revisit, 0);
        } else {
            tick.orders.go_to(tick.home);
            self.stage = Stage::Return;
        }
        self.squeezes = false;
        None
    }
}
