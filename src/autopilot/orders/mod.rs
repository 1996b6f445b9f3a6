//! The autopilot's orders, as they are given and ended.

mod progress;

use heapless::Vec;

use super::{Autopilot, AutopilotError, Capacity, Keyframes};
use crate::board::{Cols, Polygon, Width};
use crate::geometry::{Place, Point};
use crate::missions::{Cover, Pattern};
use crate::navigator::{Command, Status, Target};
use crate::recording::{Call, Numbers};
use crate::zero::zeroed;

/// The corners that the navigator holds.
const CORNERS: usize = 16;

/// The explicit tag keeps `None` all zero.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Order {
    None = 0,
    GoTo(Target),
    Follow,
    /// Its target needs the chassis, so it has still to be given.
    GoHome,
    /// It is on its way there, or checks that it has arrived.
    Dock,
    /// It has missed, and goes back to the start of the last straight.
    Undock,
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
            Order::Dock if self.lost != Lost::LooksAround => self.status = Status::Docking,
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
    /// If that has [`gaps`](Self::gaps), it fails with [`MapIncomplete`](crate::Cause::MapIncomplete). After any other failure the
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

    /// Goes to its dock. The last 250 mm and one radius are straight, so keep those clear. Unless
    /// it touches the dock, it then stands for three seconds to check its place, and may dock again.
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

    /// Says that the robot stands on its dock, at this `odometry`. It learns that place over the next three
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
        self.is_due = true;
        self.home.leave();
    }

    pub(super) fn end_order(&mut self, status: Status) {
        self.cover.break_off(&mut self.navigator);
        self.navigator.cancel();
        match status {
            Status::Idle => (self.errand.order, self.errand.status) = (Order::None, status),
            _ => self.errand.order = Order::Ending(status),
        }
    }
}
