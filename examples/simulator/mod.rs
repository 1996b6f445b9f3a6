//! A robot on a floor, for the tests, `solve` and the rover: wheel speeds in, odometry and rays out.
//!
//! It is `no_std`, has no heap, and needs `libm`, `fastrand` and `heapless`. It judges a touch by
//! geometry of its own, so that a fault in the crate's cannot hide itself. A seed fixes a run.
//!
//! ```ignore
//! let mut sim = Simulator::new(MAP, Robot::round(CHASSIS, 170, 230), start, seed);
//! let mut obstacles = [Obstacle::disc(Point::new(2_000, 900), 200)];
//! sim.robot.wheels.lag = 60;
//! for _ in 0..100 {
//!     sim.drive(300, 300);
//!     sim.run(50, &obstacles, |odometry, rays| { /* one packet */ });
//!     obstacles[0].at.y += 20;
//! }
//! assert!(sim.least_clearance() > 0.0);
//! ```

#![allow(dead_code, unused_imports, reason = "each program that includes it uses a part")]

mod floor;
mod plane;
mod scanner;
mod wheels;

use fastrand::Rng;
use pivot_planner::{Chassis, Cols, Map, Place, Point, Ray, Width};

use floor::Floor;
pub use floor::{Obstacle, Outline, Shape};
use plane::Frame;
use scanner::Rotor;
pub use scanner::{Scanner, Sector};
pub use wheels::{Braking, COUNTS_PER_METRE, Wheels};
use wheels::{Encoders, Motors};

/// A clearance counts up to this many millimetres, which bounds the cells that are looked at.
pub const FAR: f64 = 1_000.0;

/// The bumper is pressed by what is this near, in millimetres: a millisecond's way at 3 m/s.
const BUMPER_TRAVEL: f64 = 3.0;

/// The robot as it truly is, which a test may make better or worse than its chassis says.
#[derive(Clone, Copy, Debug)]
pub struct Robot<'a> {
    /// It gives the lidar's mount and direction, and the track that the odometer believes.
    chassis: Chassis,
    outline: Outline<'a>,
    track: f64,
    pub wheels: Wheels,
    pub scanner: Scanner,
    /// How far into the cells of a wall it can go before it touches that. Zones are always judged at
    /// their edge.
    pub touch_depth: f64,
}

impl<'a> Robot<'a> {
    /// A round robot with the default wheels, and an LD06 if the chassis has a lidar.
    pub const fn round(chassis: Chassis, radius: u32, track: u32) -> Self {
        Self::new(chassis, Outline::Round(radius), track)
    }

    /// The same for a polygon, whose `corners` are in order around it.
    pub const fn with_outline(chassis: Chassis, corners: &'a [Point], track: u32) -> Self {
        Self::new(chassis, Outline::Polygon(corners), track)
    }

    const fn new(chassis: Chassis, outline: Outline<'a>, track: u32) -> Self {
        let (wheels, scanner) = (Wheels::DEFAULT, Scanner::LD06);
        Self { chassis, outline, track: track as f64, wheels, scanner, touch_depth: 0.0 }
    }
}

/// The world. Its public fields may be changed between runs.
pub struct Simulator<'a, const N: usize, const M: usize = N>
where
    Cols<M>: Width,
{
    pub robot: Robot<'a>,
    /// The robot's clock, in milliseconds. It starts at 0, and wraps.
    pub now: u32,
    map: Map<'a, N, M>,
    frame: Frame,
    motors: Motors,
    encoders: Encoders,
    rotor: Rotor,
    clearance: f64,
    least_clearance: f64,
    bump: Option<Point>,
}

impl<'a, const N: usize, const M: usize> Simulator<'a, N, M>
where
    Cols<M>: Width,
{
    /// A robot at rest at `start`. The `map` is the true floor, whose edge is a wall.
    pub fn new(map: Map<'a, N, M>, robot: Robot<'a>, start: Place, seed: u64) -> Self {
        let (mut rng, frame) = (Rng::with_seed(seed), Frame::from(start));
        let clearance = Floor { map, obstacles: &[] }.clearance(&robot, frame, FAR);
        Self {
            robot,
            now: 0,
            map,
            frame,
            motors: Motors::default(),
            encoders: Encoders::new(&robot.chassis, rng.fork()),
            rotor: Rotor::new(rng),
            clearance,
            least_clearance: clearance,
            bump: None,
        }
    }

    /// Commands the wheels, in mm/s.
    pub fn drive(&mut self, left: i32, right: i32) {
        self.motors.command(&self.robot.wheels, left, right);
    }

    /// Lets `milliseconds` pass among `obstacles` that the map lacks. Each packet of rays goes to
    /// `see`, with the odometry at its last ray.
    pub fn run(
        &mut self,
        milliseconds: u32,
        obstacles: &[Obstacle],
        see: impl FnMut(Place, &[Ray]),
    ) {
        self.advance(milliseconds, obstacles, see);
        let floor = Floor { map: self.map, obstacles };
        self.clearance = floor.clearance(&self.robot, self.frame, FAR);
        self.bump = floor.low_within(self.robot.outline, self.frame, BUMPER_TRAVEL);
    }

    /// The same, but [`clearance`](Self::clearance) and [`bump`](Self::bump) stay as they were,
    /// which saves much time in short steps.
    pub fn advance(
        &mut self,
        milliseconds: u32,
        obstacles: &[Obstacle],
        mut see: impl FnMut(Place, &[Ray]),
    ) {
        let floor = Floor { map: self.map, obstacles };
        let Robot { chassis, outline, track, wheels, scanner, .. } = self.robot;
        let radius = outline.radius();
        // How far the outline can move before its clearance could be a new least.
        let mut slack = 0.0;
        for _ in 0..milliseconds {
            self.now = self.now.wrapping_add(1);
            let (way, turn) = self.motors.step(&wheels, track);
            if (way, turn) != (0.0, 0.0) {
                let next =
                    if wheels.is_slipping { self.frame } else { self.frame.after(way, turn) };
                if floor.low_within(outline, next, 0.0).is_some() {
                    self.motors.stall();
                } else {
                    self.frame = next;
                    self.encoders.roll(&wheels, way, turn, track);
                    slack -= way.abs() + turn.abs() * radius;
                }
            }
            if slack < 0.0 {
                let clearance =
                    floor.clearance(&self.robot, self.frame, self.least_clearance + 50.0);
                self.least_clearance = self.least_clearance.min(clearance);
                slack = clearance - self.least_clearance;
            }
            if let Some(lidar) = chassis.lidar() {
                let odometry = self.odometry();
                self.rotor.step(&scanner, &lidar, &floor, self.frame, |rays| see(odometry, rays));
            }
        }
    }

    /// Picks the robot up and puts it down at `place`. Its odometry does not notice.
    pub fn carry_to(&mut self, place: Place) {
        self.frame = place.into();
    }

    /// Where it truly is on the map.
    pub fn place(&self) -> Place {
        self.frame.into()
    }

    /// Where its encoders say that it is. This starts at the origin.
    pub fn odometry(&self) -> Place {
        self.encoders.odometry
    }

    /// The left and the right encoder's counters, which start anywhere and wrap.
    pub fn counts(&self) -> (u16, u16) {
        self.encoders.counts()
    }

    /// Its wheels' true speed in mm/s, and spin in mrad/s.
    pub fn velocity(&self) -> (f64, f64) {
        (self.motors.speed, self.motors.spin)
    }

    /// Whether its wheels stand still, with no command on its way that would move them.
    pub fn is_at_rest(&self) -> bool {
        self.motors.is_at_rest()
    }

    /// Where a low obstacle presses the bumper, which goes all around, in the robot's frame.
    pub fn bump(&self) -> Option<Point> {
        self.bump
    }

    /// The millimetres from its outline to the nearest wall, keep-out zone or obstacle that is not
    /// low, up to [`FAR`]. A touch is 0, and does not stop the robot.
    pub fn clearance(&self) -> f64 {
        self.clearance
    }

    /// The least clearance at the start, and in any millisecond in which it moved. So someone who
    /// walks into a robot that stands still does not count.
    pub fn least_clearance(&self) -> f64 {
        self.least_clearance
    }
}
