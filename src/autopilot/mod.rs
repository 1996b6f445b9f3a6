//! All the parts in one value. It has no navigation of its own.
//!
//! This file has the calls of the loop.
//!
//! ```text
//! orders    the orders, and how each is carried on, also by a robot that is lost
//! maps      loading, saving and making the map
//! zones     keep-out zones on a map that slides
//! home      the dock
//! cliffs    the limits that drops set
//! replay    plays a recording into it
//! ```

mod capacity;
mod cliffs;
mod error;
mod home;
mod maps;
mod orders;
mod replay;
mod zones;

use capacity::Part;
pub use capacity::{Capacity, Keyframes};
pub use error::AutopilotError;
use home::Home;
use maps::Atlas;
use orders::Errand;
use zones::Zones;

use crate::board::{Cols, Width};
use crate::describe::describe;
use crate::geometry::{Place, Point};
use crate::locator::Locator;
use crate::mapper::Mapper;
use crate::missions::{Cover, Explore};
use crate::navigator::{Command, Navigator, Status};
use crate::recording::{Call, MOST_RAYS, Numbers, RecordedTick, Recorder};
use crate::robot::{Chassis, Ray};

/// Explores a home, remembers it, and goes to work in it. It owns a map of `N` rows and `M` columns with
/// its keep-out zones, a [`Navigator`], a [`Locator`] and a [`Cover`]. With `K` keyframes it also has a
/// [`Mapper`], and with none it takes no RAM or flash for one.
///
/// A new one is all zero, and belongs in a static. [The front page](crate) has the whole loop.
///
/// ```
/// use pivot_planner::{Angle, Autopilot, Board, Chassis, Map, Place, Point, Scale, Status, Target};
///
/// static WALLS: Board<20, 40> = Board::empty();
/// static MAP: Map<20, 40> = Map::new(&WALLS, Scale::new(100, Point::new(-1_000, 1_000)));
/// const CHASSIS: Chassis = Chassis::round(170, 230, None).build();
///
/// let mut pilot = Autopilot::<20, 40>::new();
/// pilot.set_map(&MAP);
/// pilot.go_to(Target::at(Point::new(2_000, 0)))?;
///
/// // This robot has no lidar, and is told its place, as by RTK.
/// let (mut now, mut place) = (0, Place::ORIGIN);
/// while !pilot.status().is_over() {
///     let command = pilot.tick_at(&CHASSIS, now, place, Some(place));
///     while pilot.think(&CHASSIS) {}
///     // Here the wheels would turn at `command.left` and `command.right` for 100 ms.
///     place.at = place.to_outer(Point::new(command.speed / 10, 0));
///     place.angle = place.angle + Angle::from_milliradians(command.spin / 10);
///     now += 100;
/// }
/// assert_eq!(pilot.status(), Status::Arrived);
/// # Ok::<(), pivot_planner::AutopilotError>(())
/// ```
#[derive(Clone)]
// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct Autopilot<const N: usize, const M: usize = N, const K: usize = 0>
where
    Cols<M>: Width,
    Keyframes<K>: Capacity,
{
    /// Whether the last call was a `think` that had nothing to do.
    is_idle: bool,
    /// Whether the order is still to be carried on since the last tick.
    is_due: bool,
    /// Whether `think` has been called since then.
    has_thought: bool,
    /// Whether the place comes from firmware.
    is_told: bool,
    /// Which part has the next slice.
    turn: u8,
    /// The millimetres that the robot may roll on after a cliff sensor has fired, or 0 for the default.
    cliff_room: u16,
    /// Of the last tick.
    now: u32,
    odometry: Place,
    place: Option<Place>,
    errand: Errand,
    home: Home,
    recorder: Recorder,
    locator: Locator,
    atlas: Atlas<N, M>,
    cover: Cover<N, M>,
    navigator: Navigator<N, M>,
    scout: <Keyframes<K> as Capacity>::Slot<Scout<N, M, K>>,
}

/// All that only an autopilot with keyframes has.
#[derive(Clone)]
#[repr(C)]
struct Scout<const N: usize, const M: usize, const K: usize>
where
    Cols<M>: Width,
{
    /// Whether the mapper knows of the floor under the robot, and the next drop to draw.
    knows_the_robot: bool,
    drop: u8,
    explore: Explore,
    zones: Zones,
    mapper: Mapper<N, M, K>,
}

impl<const N: usize, const M: usize, const K: usize> Part for Scout<N, M, K>
where
    Cols<M>: Width,
{
    const NEW: Self = Self {
        knows_the_robot: false,
        drop: 0,
        explore: Explore::ZERO,
        zones: Zones::ZERO,
        mapper: Mapper::new(),
    };
}

impl<const N: usize, const M: usize, const K: usize> Autopilot<N, M, K>
where
    Cols<M>: Width,
    Keyframes<K>: Capacity,
{
    /// An autopilot with no map and no order, for a robot that is at rest.
    #[must_use]
    #[inline(always)]
    pub const fn new() -> Self {
        const {
            Self {
                is_idle: false,
                is_due: false,
                has_thought: false,
                is_told: false,
                turn: 0,
                cliff_room: 0,
                now: 0,
                odometry: Place::ORIGIN,
                place: None,
                errand: Errand::ZERO,
                home: Home::ZERO,
                recorder: Recorder::ZERO,
                locator: Locator::new(),
                atlas: Atlas::ZERO,
                cover: Cover::new(),
                navigator: Navigator::new(),
                scout: Part::NEW,
            }
        }
    }

    /// Takes in `rays` of the lidar, in the order in which they were measured, and the `odometry` of
    /// that moment. Give it those with no range too.
    pub fn see(&mut self, chassis: &Chassis, odometry: Place, rays: &[Ray]) {
        self.is_idle = false;
        self.recorder.chassis(chassis);
        for rays in rays.chunks(MOST_RAYS) {
            self.recorder.see(odometry, rays);
            match (&chassis.lidar, self.atlas.scout_mut(self.scout.as_mut())) {
                (Some(lidar), Some(scout)) => {
                    if !core::mem::replace(&mut scout.knows_the_robot, true) {
                        scout.mapper.clear_start(chassis.outline.inner_radius() as u32);
                    }
                    scout.mapper.see(lidar, odometry, rays);
                }
                (Some(lidar), None) if self.atlas.is_finished() && !self.is_told => {
                    self.locator.see(lidar, odometry, rays);
                }
                _ => {}
            }
            self.navigator.see(&self.atlas.map(self.scout.as_ref()), chassis, odometry, rays);
        }
    }

    /// The command for the wheels, until the next tick. `now` is in milliseconds from any start, and may
    /// wrap. `odometry` is what the wheels have counted, which must not jump.
    ///
    /// Call it with or without an order, at least as often as the chassis's
    /// [`longest_tick`](crate::ChassisBuilder::longest_tick) says. If [`think`](Self::think) has not been
    /// called since the last tick, it first does the two slices that cannot wait, and so takes longer.
    pub fn tick(&mut self, chassis: &Chassis, now: u32, odometry: Place) -> Command {
        self.run(chassis, now, odometry, None)
    }

    /// The same for a robot whose `place` on the map comes from elsewhere, such as RTK. It is `None`
    /// while that has no fix. A map that the robot is making has its own frame, so then it is not used.
    pub fn tick_at(
        &mut self,
        chassis: &Chassis,
        now: u32,
        odometry: Place,
        place: Option<Place>,
    ) -> Command {
        self.run(chassis, now, odometry, Some(place))
    }

    /// Does a slice of the work of locating, mapping and planning, and says whether any is left. Call it
    /// in all idle time. Exploring at 400 mm/s needs about 100 slices a second, and a saved map 50.
    pub fn think(&mut self, chassis: &Chassis) -> bool {
        if self.is_idle {
            return false;
        }
        self.recorder.chassis(chassis);
        self.recorder.think();
        (self.is_idle, self.has_thought) = (!self.work(chassis), true);
        !self.is_idle
    }

    /// What it is doing, or why it waits or has failed. It is over only when the whole order is.
    #[must_use]
    pub fn status(&self) -> Status {
        self.errand.status
    }

    /// Where the robot was on the map at the last tick, unless it was lost.
    #[must_use]
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// Its navigator, which has the route and says what is in the way.
    #[must_use]
    pub fn navigator(&self) -> &Navigator<N, M> {
        &self.navigator
    }

    /// Its locator, which says why a robot on a finished map is lost.
    #[must_use]
    pub fn locator(&self) -> &Locator {
        &self.locator
    }

    /// Its cover, which says how much has been swept.
    #[must_use]
    pub fn cover(&self) -> &Cover<N, M> {
        &self.cover
    }

    /// Whether the brush or the blade should run. Ask after each tick.
    #[must_use]
    pub fn runs_tool(&self) -> bool {
        self.cover.runs_tool(&self.navigator)
    }

    /// Takes in what a bumper has touched, as [`Navigator::bump`] does.
    pub fn bump(&mut self, chassis: &Chassis, odometry: Place, point: Point) {
        self.recorder.chassis(chassis);
        self.note_with(Call::Bump, &odometry.numbers(), &[point]);
        self.navigator.bump(chassis, odometry, point);
    }

    /// Takes in what a cliff sensor has found, as [`Navigator::feel`] does. On a map that the robot is
    /// making, the drop becomes a keep-out zone.
    pub fn feel(&mut self, chassis: &Chassis, odometry: Place, point: Point) {
        self.recorder.chassis(chassis);
        self.note_with(Call::Feel, &odometry.numbers(), &[point]);
        self.navigator.feel(chassis, odometry, point);
    }

    /// Says how many millimetres the robot may roll on after a cliff sensor has fired, before a wheel
    /// or a caster drops. It goes no faster than it can stop in that, on a finished map too, whose zones have
    /// only the parts of an edge that it has felt. The default, which 0 also gives, is from the axle to the
    /// nose.
    ///
    /// No sensor looks behind, so it also backs up only along the way by which it has come, or by half its
    /// track. One that has just woken may back up 300 mm, to leave its dock, and the last approach of one
    /// that docks tail first is not limited. On a floor with no drops, `u16::MAX` lifts both limits.
    pub fn set_cliff_room(&mut self, room: u16) {
        self.note(Call::CliffSensors, &[room.into()]);
        self.cliff_room = room;
    }

    /// Says that the charging contacts have closed, as [`Navigator::touch_dock`] does.
    pub fn touch_dock(&mut self) {
        self.note(Call::TouchDock, &[]);
        self.navigator.touch_dock();
        self.home.has_touched |= self.navigator.status() == Status::Arrived;
    }

    /// Says where on a finished map the robot is, as [`Locator::start_at`] does. That spares it a search.
    pub fn start_at(&mut self, place: Place, odometry: Place) {
        let ([a, b, c], [d, e, f]) = (place.numbers(), odometry.numbers());
        self.note(Call::StartAt, &[a, b, c, d, e, f]);
        self.locator.start_at(place, odometry);
    }

    /// Drops the place. Call it when a switch says that the robot has been lifted, and when the odometry
    /// is reset. The robot finds itself again, and goes on with its order.
    pub fn lift(&mut self) {
        self.note(Call::Lift, &[]);
        self.locator.forget();
        self.home.end_lesson();
        self.scout.as_mut().iter_mut().for_each(|scout| scout.mapper.forget());
    }

    /// Writes each call and its answer to `sink` from now on, as a [`Recording`](crate::Recording). `None`
    /// ends that. With an LD06 it is about 11 KB a second.
    ///
    /// The sink gets up to 32 bytes at a time, from within those calls, so it must only queue them. If it
    /// has no room it may drop them. Only a recording that begins before any other call can be replayed.
    pub fn record(&mut self, sink: Option<fn(&[u8])>) {
        self.recorder.begin(sink, [N, M, K]);
    }

    fn note(&mut self, call: Call, numbers: &[i32]) {
        self.note_with(call, numbers, &[]);
    }

    fn note_with(&mut self, call: Call, numbers: &[i32], corners: &[Point]) {
        self.is_idle = false;
        self.recorder.call_with(call, numbers, corners);
    }

    fn run(
        &mut self,
        chassis: &Chassis,
        now: u32,
        odometry: Place,
        told: Option<Option<Place>>,
    ) -> Command {
        self.recorder.chassis(chassis);
        if !core::mem::take(&mut self.has_thought) && self.is_due {
            self.work(chassis);
            self.locate_on();
        }
        if self.is_told && told.is_none() {
            self.locator.forget();
        }
        (self.is_idle, self.is_due, self.is_told) = (false, true, told.is_some());
        self.errand.count_time(now.wrapping_sub(self.now));
        (self.now, self.odometry) = (now, odometry);
        let mut chassis = cliffs::limit(chassis, self.cliff_room, &self.navigator.0, odometry);
        self.place = match self.atlas.scout_mut(self.scout.as_mut()) {
            Some(scout) => {
                let is_ready = scout.zones.are_ready(scout.mapper.map().scale);
                scout.mapper.give(odometry).filter(|_| is_ready)
            }
            None if self.atlas.is_finished() => told.unwrap_or_else(|| self.locator.give(odometry)),
            None => None,
        };
        self.home.learn(now, odometry, self.place);
        let map = self.atlas.map(self.scout.as_ref());
        self.home.has_touched |= self.navigator.0.is_touching_its_dock();
        let is_docking = self.navigator.status() == Status::Docking;
        let steady = self.place.map(|it| self.home.steady(&mut chassis, odometry, it, is_docking));
        let mut command = self.navigator.tick(&map, &chassis, now, odometry, steady);
        command.status = self.errand.report(command);
        let (place, wheels, status) = (self.place, (command.left, command.right), command.status);
        self.recorder.tick(&RecordedTick { now, odometry, place, wheels, status, told });
        command
    }

    /// Does a slice for the next part that has work, and says whether one had.
    fn work(&mut self, chassis: &Chassis) -> bool {
        if core::mem::take(&mut self.is_due) && self.carry_on(chassis) {
            return true;
        }
        (0..2).any(|_| {
            self.turn ^= 1;
            if self.turn == 0 { self.plan_on(chassis) } else { self.locate_on() }
        })
    }

    /// Does a slice for the locator or the mapper, and says whether there was work.
    fn locate_on(&mut self) -> bool {
        if let Some(Scout { mapper, zones, .. }) = self.atlas.scout_mut(self.scout.as_mut()) {
            let scale = mapper.map().scale;
            if mapper.is_unready() || zones.are_ready(scale) {
                return mapper.think();
            }
            zones.follow((&mut self.atlas.zones, &mut self.atlas.walls), scale);
            return true;
        }
        let has_work = self.atlas.is_finished() && self.locator.has_work();
        if has_work {
            self.locator.think(&self.atlas.map(self.scout.as_ref()));
        }
        has_work
    }
}

/// The same as `new`.
impl<const N: usize, const M: usize, const K: usize> Default for Autopilot<N, M, K>
where
    Cols<M>: Width,
    Keyframes<K>: Capacity,
{
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

describe! {
    /// Its sizes and its status: `Autopilot<72, 104, 48> { driving }`.
    impl[const N: usize, const M: usize, const K: usize] Autopilot<N, M, K> where [Cols<M>: Width, Keyframes<K>: Capacity];
    |self, f| { put!(f, "Autopilot<{}, {}, {}> {{ {} }}", N, M, K, self.status()) }
}
