//! The autopilot's orders, and how each is carried on between ticks.

use core::task::Poll;

use heapless::Vec;

use super::{Autopilot, AutopilotError, Capacity, Keyframes, Scout};
use crate::board::{Cols, Polygon, Width};
use crate::geometry::{Place, Point};
use crate::locator::LocatorStatus;
use crate::log::log;
use crate::mapper::{MapperStatus, turned_left};
use crate::missions::{Cover, CoverStatus, Pattern};
use crate::navigator::{Cause, Command, Status, Target};
use crate::recording::{Call, Numbers};
use crate::robot::Chassis;
use crate::zero::zeroed;

/// The corners that the navigator holds.
const CORNERS: usize = 16;

/// A robot that is lost looks around after so many milliseconds, if no place fits or several do. It does so
/// after the second if the search is still going on, or if it is making the map.
const WAIT_FOR_PEOPLE: u32 = 2_000;
const WAIT_FOR_A_SEARCH: u32 = 30_000;
const WAIT_FOR_THE_MAPPER: u32 = 8_000;

/// The navigator ends within 50 mm of a plain target, and this leaves room for the error in the place.
const AT_THE_START: u16 = 25;

/// The explicit tag keeps `None` all zero.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Order {
    None = 0,
    GoTo(Target),
    Follow,
    /// Its target needs the chassis, so it has still to be given.
    GoHome,
    Sweep,
    Explore,
    /// It has explored, and learns its home on the finished map.
    Settle,
    /// It ends in this way at the first tick whose command is a stop.
    Ending(Status),
}

/// What a robot does about being lost.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Lost {
    Waits,
    LooksAround,
    /// The navigator has refused that, since the map has zones.
    MustWait,
}

zeroed! {
    pub(super) struct Errand {
        order: Order = Order::None,
        pub(super) status: Status = Status::Idle,
        lost: Lost = Lost::Waits,
        /// The milliseconds since it last had a place, or was given its order.
        lost_for: u32 = 0,
        /// What is left of a line to follow, while the robot looks around.
        corners: Vec<Point, CORNERS, u8> = Vec::new(),
    }
}

impl Errand {
    pub(super) fn count_time(&mut self, elapsed: u32) {
        self.lost_for = self.lost_for.saturating_add(elapsed.min(1_000));
    }

    /// Takes the navigator's command, and gives the status of the whole order.
    pub(super) fn report(&mut self, Command { status, left, right, .. }: Command) -> Status {
        let is_the_navigators =
            matches!(self.order, Order::GoTo(_) | Order::Follow) && self.lost != Lost::LooksAround;
        match self.order {
            Order::Ending(ending) if (left, right) == (0, 0) => {
                (self.order, self.status) = (Order::None, ending)
            }
            Order::None | Order::Ending(_) => {}
            _ if !status.is_over() => self.status = status,
            _ if is_the_navigators => (self.order, self.status) = (Order::None, status),
            _ => self.status = Status::Planning,
        }
        self.status
    }
}

/// # Orders
///
/// Each takes the place of the last. A robot that is lost finds itself first, and looks around for that
/// unless the map has keep-out zones. An order ends as [`Status::Arrived`] or [`Status::Failed`].
impl<const N: usize, const M: usize, const K: usize> Autopilot<N, M, K>
where
    Cols<M>: Width,
    Keyframes<K>: Capacity,
{
    /// Maps all that the robot can reach, with cells of `cell_size` millimetres, and comes back. If it is
    /// making a map already, it goes on with that one. Otherwise it begins as [`start_map`](Self::start_map) does.
    ///
    /// **A lidar cannot see stairs.** Shut the door to them, or give the robot cliff sensors that report to
    /// [`feel`](Self::feel).
    ///
    /// It ends where the map began, or on its dock if it has been taught one, and the map is then finished.
    /// If that has [`gaps`](Self::gaps), it fails with [`Cause::MapIncomplete`]. After any other failure the
    /// map stays unfinished, so the order can be given again. If the home lies across the board, the map is
    /// turned by a quarter turn on the way, with its zones.
    ///
    /// # Errors
    ///
    /// Those of `start_map`.
    pub fn explore(&mut self, cell_size: u32) -> Result<(), AutopilotError> {
        if self.atlas.scout_mut(self.scout.as_mut()).is_none() {
            self.start_map(cell_size)?;
        }
        self.go_exploring();
        Ok(())
    }

    pub(super) fn go_exploring(&mut self) {
        self.note(Call::Explore, &[]);
        self.navigator.follow(&[]);
        self.scout.as_mut().iter_mut().for_each(|scout| scout.explore.start());
        self.begin(Order::Explore);
    }

    /// Goes to `target`, as [`Navigator::go_to`](crate::Navigator::go_to) does.
    ///
    /// # Errors
    ///
    /// [`AutopilotError::NoMap`].
    pub fn go_to(&mut self, target: Target) -> Result<(), AutopilotError> {
        self.map().ok_or(AutopilotError::NoMap)?;
        self.note(Call::GoTo, &target.numbers());
        self.begin(Order::GoTo(target));
        self.navigator.go_to(target);
        Ok(())
    }

    /// Drives along `corners`, as [`Navigator::follow`](crate::Navigator::follow) does, and gives how
    /// many it has taken.
    ///
    /// # Errors
    ///
    /// [`AutopilotError::NoMap`].
    pub fn follow(&mut self, corners: &[Point]) -> Result<usize, AutopilotError> {
        self.map().ok_or(AutopilotError::NoMap)?;
        self.begin(Order::Follow);
        let corners = corners.get(..CORNERS).unwrap_or(corners);
        self.note_with(Call::Follow, &[], corners);
        Ok(self.navigator.follow(corners))
    }

    /// Adds `corners` to that line, and gives how many it had room for.
    pub fn follow_on(&mut self, corners: &[Point]) -> usize {
        let taken =
            if self.errand.order == Order::Follow { self.navigator.follow_on(corners) } else { 0 };
        if taken > 0 {
            self.note_with(Call::FollowOn, &[], corners.get(..taken).unwrap_or_default());
        }
        taken
    }

    /// Sweeps all that the robot can reach, with a round tool on the axle that is `width` millimetres across.
    ///
    /// # Errors
    ///
    /// Those of [`sweep_with`](Self::sweep_with).
    pub fn sweep(&mut self, width: u32) -> Result<(), AutopilotError> {
        self.sweep_with(Pattern::new(width), None)
    }

    /// Sweeps with a `pattern`, and perhaps only an `area`, as [`Cover::start_with`] does.
    ///
    /// # Errors
    ///
    /// [`AutopilotError::NoMap`], [`AutopilotError::MapUnfinished`] or [`AutopilotError::Cover`].
    pub fn sweep_with(
        &mut self,
        pattern: Pattern,
        area: Option<Polygon<'_>>,
    ) -> Result<(), AutopilotError> {
        self.finished_map()?;
        let map = self.atlas.map(self.scout.as_ref());
        self.cover.start_with(&map, pattern, area).map_err(AutopilotError::Cover)?;
        self.note_with(Call::Sweep, &pattern.numbers(), area.map_or(&[], Polygon::corners));
        self.begin(Order::Sweep);
        Ok(())
    }

    /// Sweeps what is left of a sweep that another order has broken off, that has failed, or that was loaded.
    ///
    /// # Errors
    ///
    /// [`AutopilotError::NoSweep`].
    pub fn resume_sweep(&mut self) -> Result<(), AutopilotError> {
        self.cover.has_floor_left().then_some(()).ok_or(AutopilotError::NoSweep)?;
        self.note(Call::ResumeSweep, &[]);
        self.begin(Order::Sweep);
        self.cover.resume();
        Ok(())
    }

    /// The sweep as bytes, as [`Cover::save`] gives them.
    ///
    /// # Errors
    ///
    /// [`AutopilotError::NoMap`] or [`AutopilotError::MapUnfinished`].
    pub fn save_sweep(&self) -> Result<impl Iterator<Item = u8>, AutopilotError> {
        Ok(self.cover.saved(self.finished_map()?))
    }

    /// Takes those `bytes` after the map, for [`resume_sweep`](Self::resume_sweep). It ends a sweep that
    /// is under way, and takes time that grows with the board.
    ///
    /// # Errors
    ///
    /// [`AutopilotError::NoMap`], [`AutopilotError::MapUnfinished`] or [`AutopilotError::Cover`].
    pub fn load_sweep(&mut self, bytes: &[u8]) -> Result<(), AutopilotError> {
        self.finished_map()?;
        let map = self.atlas.map(self.scout.as_ref());
        self.cover.restore(&map, bytes).finish().map_err(AutopilotError::Cover)?;
        let bytes = bytes.get(..Cover::<N, M>::SAVED_BYTES).unwrap_or(bytes);
        self.recorder.call_with_bytes(Call::LoadSweep, bytes.len(), &mut bytes.iter().copied());
        if self.errand.order == Order::Sweep {
            self.end_order(Status::Idle);
        }
        Ok(())
    }

    /// Goes to its dock. The last 250 mm and one radius are straight, so keep those clear.
    ///
    /// # Errors
    ///
    /// [`AutopilotError::NoHome`].
    pub fn go_home(&mut self) -> Result<(), AutopilotError> {
        self.home.place.ok_or(AutopilotError::NoHome)?;
        self.note(Call::GoHome, &[]);
        self.begin(Order::GoHome);
        Ok(())
    }

    /// Says that the robot stands on its dock, at this `odometry`. It learns that place over the next two
    /// seconds in which it has one, and is then best left standing. It is no order.
    ///
    /// To explore from the dock, call this right after [`explore`](Self::explore).
    ///
    /// # Errors
    ///
    /// [`AutopilotError::NoMap`].
    pub fn teach_home(&mut self, odometry: Place) -> Result<(), AutopilotError> {
        self.map().ok_or(AutopilotError::NoMap)?;
        self.note(Call::TeachHome, &odometry.numbers());
        self.home.teach(odometry);
        Ok(())
    }

    /// Where the robot stands on its dock, once it knows.
    #[must_use]
    pub fn home(&self) -> Option<Place> {
        self.home.place
    }

    /// Says whether the robot backs into its dock. By default it goes in nose first. This is not saved
    /// with the map.
    pub fn set_dock_tail_first(&mut self, is_tail_first: bool) {
        self.note(Call::DockTailFirst, &[is_tail_first.into()]);
        self.home.is_tail_first = is_tail_first;
    }

    /// Brakes, and keeps the order until [`resume`](Self::resume).
    pub fn halt(&mut self) {
        self.note(Call::Halt, &[]);
        self.navigator.halt();
    }

    /// Goes on after [`halt`](Self::halt).
    pub fn resume(&mut self) {
        self.note(Call::Resume, &[]);
        self.navigator.resume();
    }

    /// Brakes, and drops the order. What has been mapped or swept is kept.
    pub fn cancel(&mut self) {
        self.note(Call::Cancel, &[]);
        self.end_order(Status::Idle);
    }

    fn begin(&mut self, order: Order) {
        if order != Order::Sweep {
            self.cover.break_off(&mut self.navigator);
        }
        if order == Order::Sweep || order == Order::GoHome {
            // The robot stops, and does not drive on with the old order if it is to look around first.
            self.navigator.follow(&[]);
        }
        let errand = &mut self.errand;
        (errand.order, errand.status, errand.lost, errand.lost_for) =
            (order, Status::Planning, Lost::Waits, 0);
        (self.is_due, self.home.misses) = (true, 0);
    }

    pub(super) fn end_order(&mut self, status: Status) {
        self.cover.break_off(&mut self.navigator);
        self.navigator.cancel();
        match status {
            Status::Idle => (self.errand.order, self.errand.status) = (Order::None, status),
            _ => self.errand.order = Order::Ending(status),
        }
    }

    /// Takes the order's next step after a tick, and says whether that was much work.
    pub(super) fn carry_on(&mut self, chassis: &Chassis) -> bool {
        self.tend_the_map();
        if self.place.is_some() {
            self.errand.lost_for = 0;
        }
        match (self.errand.order, self.errand.lost, self.navigator.status()) {
            (Order::None | Order::Ending(_), ..) => {}
            (_, Lost::LooksAround, Status::Arrived) => self.give_again(Lost::Waits),
            (_, Lost::LooksAround, Status::Failed(Cause::KeepOutZones)) => {
                self.give_again(Lost::MustWait)
            }
            (_, Lost::LooksAround, status @ Status::Failed(_)) => self.end_order(status),
            (_, Lost::LooksAround, _) => {}
            (_, Lost::Waits, _) if self.should_look_around() => {
                log!(info, "the robot is lost, and looks around");
                self.errand.corners.clear();
                _ = self.errand.corners.extend_from_slice(self.navigator.route());
                self.errand.lost = Lost::LooksAround;
                self.cover.break_off(&mut self.navigator);
                self.navigator.look_around();
            }
            (Order::GoTo(_) | Order::Follow, ..) => {}
            (Order::GoHome, ..) => match self.home.target(chassis) {
                Some(target) => {
                    self.errand.order = Order::GoTo(target);
                    self.navigator.go_to(target);
                }
                None => self.end_order(Status::Failed(Cause::BadTarget)),
            },
            (Order::Settle, ..)
                if self.home.is_learning() && self.errand.lost_for < WAIT_FOR_PEOPLE => {}
            (Order::Settle, ..) => {
                let is_whole = self.gaps().next().is_none();
                self.end_order(if is_whole {
                    Status::Arrived
                } else {
                    Status::Failed(Cause::MapIncomplete)
                });
            }
            (Order::Sweep | Order::Explore, ..) => {
                self.tick_mission(chassis);
                return true;
            }
        }
        false
    }

    /// Does a slice of a search while there is one, and says whether there was.
    pub(super) fn plan_on(&mut self, chassis: &Chassis) -> bool {
        let has_a_search = self.navigator.0.can_think();
        let is_scanning =
            |scout: &Scout<N, M, K>| scout.explore.is_searching() && scout.mapper.known().is_some();
        if has_a_search {
            self.navigator.think(&self.atlas.map(self.scout.as_ref()), chassis);
        } else if self.place.is_none()
            || self.errand.lost == Lost::LooksAround
            || self.navigator.status() == Status::Halted
        {
            return false;
        } else if self.errand.order == Order::Sweep && self.cover.is_surveying()
            || self.errand.order == Order::Explore && self.scout.as_ref().iter().any(is_scanning)
        {
            return self.tick_mission(chassis);
        }
        has_a_search
    }

    /// Says whether the mission could be given a tick.
    fn tick_mission(&mut self, chassis: &Chassis) -> bool {
        let (now, place) = (self.now, self.place);
        if self.errand.order == Order::Sweep {
            let map = self.atlas.map(self.scout.as_ref());
            match self.cover.tick(&mut self.navigator, &map, chassis, now, place) {
                CoverStatus::Done => self.end_order(Status::Arrived),
                CoverStatus::Failed(cause) => self.end_order(Status::Failed(cause)),
                _ => {}
            }
            return true;
        }
        let Some(Scout { explore, mapper, zones, .. }) = self.atlas.scout_mut(self.scout.as_mut())
        else {
            self.end_order(Status::Idle);
            return false;
        };
        if mapper.status() == MapperStatus::BoardFull
            && zones.are_ready(mapper.map().scale)
            && mapper.turn_to_fit()
        {
            zones.turn_left();
            explore.start();
            self.home.set(self.home.place.map(turned_left));
            self.navigator.forget();
            self.navigator.follow(&[]);
        }
        let is_ready = !mapper.is_unready() && zones.are_ready(mapper.map().scale);
        let home = self
            .home
            .target(chassis)
            .unwrap_or(Target::at(mapper.start_place().at).within(AT_THE_START));
        let zones = self.atlas.has_zones.then_some(&self.atlas.zones);
        match explore.tick(
            (&mut self.navigator, mapper),
            (zones, home),
            chassis,
            now,
            place.filter(|_| is_ready),
        ) {
            Poll::Pending => {}
            Poll::Ready(Err(cause)) => self.end_order(Status::Failed(cause)),
            Poll::Ready(Ok(())) => {
                self.navigator.cancel();
                self.errand.order = Order::Settle;
                self.freeze();
            }
        }
        is_ready
    }

    /// Draws one of the drops that the robot has felt on a map that it is making.
    fn tend_the_map(&mut self) {
        let Some(scout) = self.atlas.scout_mut(self.scout.as_mut()) else { return };
        let (scale, edge) = (
            scout.mapper.map().scale,
            self.navigator.0.driver.obstacles.drops().nth(scout.drop.into()),
        );
        scout.drop = edge.map_or(0, |_| scout.drop + 1);
        if let Some(edge) =
            edge.filter(|_| !scout.mapper.is_unready() && scout.zones.are_ready(scale))
        {
            scout.zones.add_drop(self.atlas.zones_mut(), scale, edge);
        }
    }

    fn should_look_around(&mut self) -> bool {
        let wait = match (self.atlas.scout_mut(self.scout.as_mut()), self.locator.status()) {
            (Some(scout), _) if scout.mapper.status() == MapperStatus::Lost => WAIT_FOR_THE_MAPPER,
            (Some(_), _) => return false,
            _ if self.is_told || self.errand.order == Order::Settle => return false,
            (None, LocatorStatus::Ambiguous | LocatorStatus::NoMatch) => WAIT_FOR_PEOPLE,
            (None, LocatorStatus::Searching) => WAIT_FOR_A_SEARCH,
            (None, _) => return false,
        };
        self.errand.lost_for >= wait && self.navigator.status() != Status::Halted
    }

    /// Goes on with the order after looking around.
    fn give_again(&mut self, lost: Lost) {
        self.errand.lost = lost;
        match self.errand.order {
            Order::GoTo(target) => self.navigator.go_to(target),
            Order::Follow => _ = self.navigator.follow(&self.errand.corners),
            Order::Sweep => self.cover.resume(),
            Order::Explore => {
                self.scout.as_mut().iter_mut().for_each(|scout| scout.explore.resume())
            }
            Order::None | Order::GoHome | Order::Settle | Order::Ending(_) => {}
        }
    }
}
