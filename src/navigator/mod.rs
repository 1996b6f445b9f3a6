//! The navigator: odometry and rays in, wheel speeds out.
//!
//! This file has the calls that firmware makes. Imports point down this list:
//!
//! ```text
//! orders     go to, dock, follow, look around and flood: each makes a wish for the wheels
//! reflexes   the moves that come before any order's: backing off, peering, leaving a zone
//! control    the best arc along a path, the speeds for it, and the recoveries
//! planner    a path for a disc, found in slices
//! safety     the guard, which turns a wish into a command, and the sensors' health
//! obstacles  what the lidar and the bumper have found, and all that must not be touched
//! ```

mod control;
mod obstacles;
mod orders;
mod planner;
mod reflexes;
mod safety;
mod status;
mod target;
mod tick;

pub(crate) use obstacles::can_hug;
pub(crate) use orders::{Executor, OrderId, while_lost};
use orders::{LookAround, Order};
pub(crate) use planner::{Obstruction, Reachable, tightest};
pub(crate) use safety::UNDOCK;
pub use status::{Blockage, Cause, Command, Sensor, Status};
pub use target::Target;
use tick::{SEARCHING, SLICE, Tick};

use crate::board::{Board, Cols, Grid, Map, Width};
use crate::budget::Budget;
use crate::describe::describe;
use crate::geometry::{Cell, Place, Point};
use crate::log::log;
use crate::robot::{Chassis, Ray};
use crate::zero::default_is_new;

/// Drives a robot to a target on a map of `N` rows and `M` columns, past what the map lacks.
///
/// It has no clock, no tasks and no I/O. Firmware gives it the lidar's rays with [`see`](Self::see),
/// and calls [`tick`](Self::tick) for each command to the wheels. The value holds all the RAM that
/// it needs, and a new one is all zero, so in a static it takes no flash.
///
/// The manual has [the whole loop](crate::guide::start), and [its promises](crate::guide::orders).
///
/// ```
/// use pivot_planner::{Board, Chassis, Map, Navigator, Place, Point, Scale, Status, Target};
///
/// static WALLS: Board<20, 40> = Board::empty();
/// static MAP: Map<20, 40> = Map::new(&WALLS, Scale::new(100, Point::new(-1_000, 1_000)));
/// const CHASSIS: Chassis = Chassis::round(170, 230, None).build();
///
/// let mut navigator = Navigator::<20, 40>::new();
/// navigator.go_to(Target::at(Point::new(2_000, 0)));
///
/// // This robot's odometry is perfect, so it is also its place on the map.
/// let (mut now, mut place) = (0, Place::ORIGIN);
/// while !navigator.status().is_over() {
///     let command = navigator.tick(&MAP, &CHASSIS, now, place, Some(place));
///     // Here the wheels would turn at `command.left` and `command.right` for 100 ms.
///     place.at = place.to_outer(Point::new(command.speed / 10, 0));
///     place.angle = place.angle + pivot_planner::Angle::from_milliradians(command.spin / 10);
///     now += 100;
/// }
/// assert_eq!(navigator.status(), Status::Arrived);
/// ```
#[derive(Clone)]
pub struct Navigator<const N: usize, const M: usize = N>(pub(crate) Executor<Board<N, M>>)
where
    Cols<M>: Width;

impl<const N: usize, const M: usize> Navigator<N, M>
where
    Cols<M>: Width,
{
    /// A navigator with no order, for a robot that is at rest.
    #[must_use]
    #[inline(always)]
    pub const fn new() -> Self {
        const {
            let () = Board::<N, M>::CHECK_ROWS;
            Self(Executor::ZERO)
        }
    }

    /// Sends the robot to `target`, in place of any order that it has.
    ///
    /// A robot that is under way does not stop for it: it drives on along its route until it has
    /// the new one. A robot that is lined up for a dock stays on its straight, so firmware can
    /// revise that target at every tick. A robot that is halted stays so.
    pub fn go_to(&mut self, target: Target) {
        log!(debug, "go to {}", target);
        self.0.driver.place.accept();
        self.0.go_to(target);
    }

    /// Has the robot drive along the straights between `corners` on the map, in place of any order
    /// that it has, and stop within 50 mm of the last. It returns how many of them it has taken,
    /// since it holds only 16. [`follow_on`](Self::follow_on) adds the rest on the way.
    ///
    /// There is no search. The robot joins the first straight from where it is, rounds each corner
    /// without stopping unless that is sharp, and passes things as closely as its padding allows.
    /// It steers up to 200 mm aside for what is on the line, and waits if that is not enough. A
    /// corner off the map fails the order. With no corners, the robot brakes and has arrived.
    ///
    /// ```
    /// # use pivot_planner::{Navigator, Point};
    /// # let mut navigator = Navigator::<80>::new();
    /// let zigzag: [Point; 40] = core::array::from_fn(|n| Point::new(n as i32 % 2 * 900, n as i32 * 90));
    /// let mut taken = navigator.follow(&zigzag);
    /// // Before each tick:
    /// taken += navigator.follow_on(&zigzag[taken..]);
    /// # assert_eq!(taken, 16);
    /// ```
    pub fn follow(&mut self, corners: &[Point]) -> usize {
        self.0.driver.place.accept();
        self.0.follow(corners)
    }

    /// Adds `corners` to the line that the robot follows, and returns how many it had room for. It
    /// takes none once that order has ended or been replaced.
    pub fn follow_on(&mut self, corners: &[Point]) -> usize {
        self.0.follow_on(corners)
    }

    /// Has a lost robot turn and creep on what its lidar sees, so that it can be located. The order
    /// ends with [`Status::Arrived`] once a tick is given a place.
    ///
    /// The robot does not know where the stairs are meanwhile, so the order fails on a map with
    /// any cell in a keep-out zone.
    pub fn look_around(&mut self) {
        self.0.driver.place.accept();
        if !matches!(self.0.order, Order::LookAround(_)) {
            self.0.begin(Order::LookAround(LookAround::NEW));
        }
    }

    /// Brakes, and keeps the order until [`resume`](Self::resume). It uses up no patience.
    pub fn halt(&mut self) {
        self.0.is_halted = true;
    }

    /// Goes on after [`halt`](Self::halt).
    pub fn resume(&mut self) {
        self.0.is_halted = false;
    }

    /// Brakes, and drops the order.
    pub fn cancel(&mut self) {
        self.0.begin(Order::None);
        self.0.driver.status = Status::Idle;
    }

    /// Ends a dock's last straight where the robot is, as when its charging contacts close. The
    /// robot stops, and has then arrived. At any other time it does nothing.
    pub fn touch_dock(&mut self) {
        if let Order::Dock(dock) = &mut self.0.order {
            dock.touch();
        }
    }

    /// Takes in `rays` of the lidar, in the order in which they were measured, and the `odometry`
    /// of that moment. There may be any number of them, and the work grows with that number.
    pub fn see(&mut self, map: &Map<'_, N, M>, chassis: &Chassis, odometry: Place, rays: &[Ray]) {
        self.0.driver.see(&Grid::of(map), chassis, odometry, rays);
    }

    /// Takes in what a cliff sensor has found at `point` in the robot's frame. The robot backs off,
    /// and plans round it. It may be a drop, so it is never tried again, and no ray clears it.
    ///
    /// Give the point of the outline that is nearest to the sensor. One inside the outline counts as
    /// that. A contact is taken to be as large as a shoe, and to report it at every tick is the same
    /// as to report it once. The last 16 are kept until [`forget`](Self::forget).
    pub fn feel(&mut self, chassis: &Chassis, odometry: Place, point: Point) {
        self.0.touch(chassis, odometry, point, Sensor::Cliff);
    }

    /// The same for what a bumper has touched, which may leave. When that has shut the only way for
    /// some seconds, the robot creeps up to it again. A bump at the end of a dock's last straight is
    /// the dock, and the robot has then arrived.
    pub fn bump(&mut self, chassis: &Chassis, odometry: Place, point: Point) {
        self.0.touch(chassis, odometry, point, Sensor::Bumper);
    }

    /// Forgets all that it has added to the map: what was felt or bumped, and what the lidar has marked. Call
    /// it when the floor has been cleared, or before a tick with another map.
    pub fn forget(&mut self) {
        self.0.driver.obstacles.forget();
    }

    /// The command for the wheels, until the next tick.
    ///
    /// `now` is in milliseconds from any start, and may wrap. `odometry` is what the wheels have
    /// counted, which must not jump. `place` is where the robot is on the map, or `None` while that
    /// is not known. Call it with or without an order, at least as often as the chassis's
    /// [`longest_tick`](crate::ChassisBuilder::longest_tick) says.
    pub fn tick(
        &mut self,
        map: &Map<'_, N, M>,
        chassis: &Chassis,
        now: u32,
        odometry: Place,
        place: Option<Place>,
    ) -> Command {
        self.0.driver.follow_slide(map.scale);
        let grid = Grid::of(map);
        let place = place.filter(|place| grid.holds(place.at));
        let tick =
            &mut Tick { grid, chassis, odometry, place, fault: None, budget: Budget::new(SLICE) };
        self.0.tick(tick, now)
    }

    /// Spends one more slice of time on the search for a route, and says whether that has more to
    /// do. Each tick does a little of it, so this is never needed, but on a large map it gets the
    /// robot going sooner.
    pub fn think(&mut self, map: &Map<'_, N, M>, chassis: &Chassis) -> bool {
        if self.0.can_think() {
            self.0.driver.follow_slide(map.scale);
            self.0.driver.search(&Grid::of(map), chassis, &Budget::new(SEARCHING));
        }
        self.0.can_think()
    }

    /// What it is doing, or why it waits or has failed, as of the last tick. A new order makes it
    /// [`Status::Planning`] at once, and [`cancel`](Self::cancel) makes it [`Status::Idle`].
    #[must_use]
    pub fn status(&self) -> Status {
        self.0.driver.status
    }

    /// What is in the way, while the robot waits or has failed because it is [`Cause::Blocked`]. A robot
    /// that has no place cannot say.
    #[must_use]
    pub fn blockage(&self) -> Option<Blockage> {
        let is_blocked = matches!(
            self.status(),
            Status::Waiting(Cause::Blocked) | Status::Failed(Cause::Blocked)
        );
        self.0.driver.held_up.blockage().filter(|_| is_blocked)
    }

    /// The corners of the route on the map, from the one that the robot has passed last. Of a route
    /// with many corners, it has only the next 16.
    #[must_use]
    pub fn route(&self) -> &[Point] {
        self.0.driver.planner.path.corners()
    }

    /// Whether `cell` is blocked on the live board, which is the map and what the sensors have
    /// added to it. [`Board::from_fn`] makes a board of that, to log.
    #[must_use]
    pub fn is_blocked(&self, map: &Map<'_, N, M>, cell: Cell) -> bool {
        let (grid, cell) = (Grid::of(map), cell.to_point());
        !grid.is_free(cell) || self.0.driver.obstacles.is_in(&grid, cell)
    }
}

default_is_new!(Navigator);

describe! {
    /// Its size and status: `Navigator<72, 104> { driving }`.
    impl[const N: usize, const M: usize] Navigator<N, M> where [Cols<M>: Width];
    |self, f| { put!(f, "Navigator<{}, {}> {{ {} }}", N, M, self.status()) }
}
