//! An autopilot on a simulated robot, in a building of which it has no map.

use std::cell::RefCell;

use pivot_planner::{Autopilot, Place, Point, Status};

pub use crate::mapper::rig::{Area, CHASSIS, CUPBOARDS, FLAT, Floor, building, flat, place};
use crate::sim::{Obstacle, Robot, Simulator};

pub type Pilot = Autopilot<104, 104, 64>;

thread_local! {
    /// What [`to_card`] has been given.
    pub static CARD: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub fn to_card(bytes: &[u8]) {
    CARD.with_borrow_mut(|card| card.extend(bytes));
}

/// The cliff sensors, just inside the outline.
const SENSORS: [Point; 4] =
    [Point::new(155, 50), Point::new(155, -50), Point::new(70, 148), Point::new(70, -148)];

pub struct Home {
    pub pilot: Box<Pilot>,
    pub sim: Simulator<'static, 480>,
    pub obstacles: Vec<Obstacle>,
    /// A stairwell, which only the cliff sensors find.
    pub drop: Option<Area>,
    pub start: Place,
    floor: Floor,
}

impl Home {
    pub fn new(floor: Floor, start: Place, seed: u64) -> Self {
        let sim = Simulator::new(floor, Robot::round(CHASSIS, 170, 230), start, seed);
        Self { pilot: Box::default(), sim, obstacles: Vec::new(), drop: None, start, floor }
    }

    /// Switches the robot off and on again at `place`. Only the true floor and `start` are as before.
    pub fn reset(&mut self, place: Place, seed: u64) {
        *self = Self { start: self.start, ..Self::new(self.floor, place, seed) };
    }

    pub fn tick(&mut self) {
        let Self { pilot, sim, obstacles, .. } = self;
        sim.run(50, obstacles, |odometry, rays| pilot.see(&CHASSIS, odometry, rays));
        let is_over_the_drop = |Point { x, y }| {
            self.drop.is_some_and(|[w, s, e, n]| (w..e).contains(&x) && (s..n).contains(&y))
        };
        for sensor in SENSORS.into_iter().filter(|&it| is_over_the_drop(sim.place().to_outer(it))) {
            pilot.feel(&CHASSIS, sim.odometry(), sensor);
        }
        for wheel in [Point::new(0, 115), Point::new(0, -115)] {
            assert!(!is_over_the_drop(sim.place().to_outer(wheel)), "it fell at {:?}", sim.place());
        }
        let command = pilot.tick(&CHASSIS, sim.now, sim.odometry());
        sim.drive(command.left, command.right);
        (0..6).all(|_| pilot.think(&CHASSIS));
        assert_eq!(command.status, pilot.status());
        if matches!(command.status, Status::Arrived | Status::Failed(_)) {
            assert_eq!((command.left, command.right), (0, 0));
        }
        assert!(sim.least_clearance() > 0.0, "it touched something at {:?}", sim.place());
    }

    #[track_caller]
    pub fn run_until(&mut self, seconds: u32, mut is_done: impl FnMut(&mut Self) -> bool) {
        let has_ended = (0..20 * seconds).any(|_| {
            self.tick();
            is_done(self)
        });
        assert!(has_ended, "after {seconds} s: {}", self.state());
    }

    pub fn wait(&mut self, seconds: u32) {
        (0..20 * seconds).for_each(|_| self.tick());
    }

    /// Runs until the order is over, and checks how it ended.
    #[track_caller]
    pub fn finish(&mut self, seconds: u32, ending: Status) {
        self.run_until(seconds, |home| home.pilot.status().is_over());
        assert_eq!(self.pilot.status(), ending, "{}", self.state());
    }

    /// The millimetres from the robot to where it began.
    pub fn way_to_start(&self) -> f64 {
        let (here, start) = (self.sim.place().at, self.start.at);
        f64::from(here.x - start.x).hypot(f64::from(here.y - start.y))
    }

    /// Where a point of the true floor is on a map that this autopilot has made.
    pub fn on_map(&self, x: i32, y: i32) -> Point {
        self.pilot.start_place().unwrap().to_outer(self.start.to_inner(Point::new(x, y)))
    }

    pub fn is_free(&self, x: i32, y: i32) -> bool {
        let map = self.pilot.map().unwrap();
        map.scale().cell_at(self.on_map(x, y)).is_ok_and(|cell| !map.walls().is_blocked(cell))
    }

    pub fn is_kept_out(&self, x: i32, y: i32) -> bool {
        let map = self.pilot.map().unwrap();
        let cell = map.scale().cell_at(self.on_map(x, y)).unwrap();
        map.zones().is_some_and(|zones| zones.is_blocked(cell))
    }

    pub fn state(&self) -> String {
        let (pilot, gaps) = (&self.pilot, self.pilot.gaps().collect::<Vec<_>>());
        let walls = pilot.map().map(|map| map.walls().to_string()).unwrap_or_default();
        format!("{pilot:?} at {:?} after {} ms, {gaps:?}\n{walls}", self.sim.place(), self.sim.now)
    }
}
