//! Floors, and a simulated robot with a locator on it.

use pivot_planner::{Angle, Board, Chassis, Lidar, Locator, Map, Place, Point, Scale};

use crate::closed_loop::{Loop, distance};
use crate::sim::Robot;

const SIDE: usize = 200;
const CELL: i32 = 75;
pub const SCALE: Scale = Scale::new(CELL as u32, Point::new(-3_000, 12_000));
pub const LIDAR: Lidar = Lidar::clockwise(60, -20).facing(Angle::from_degrees(90)).range(4_500);
pub const CHASSIS: Chassis = Chassis::round(170, 230, Some(LIDAR)).build();
const ROBOT: Robot = Robot::round(CHASSIS, 170, 230);

pub type Floor = Board<SIDE>;

/// The west, south, east and north edges of a rectangle.
pub type Edges = [i32; 4];

pub fn floor(is_free: impl Fn(Point) -> bool) -> Floor {
    Board::from_fn(|cell| !is_free(SCALE.centre(cell)))
}

pub fn rooms(free: &[Edges], furniture: &[Edges]) -> Floor {
    let holds = |all: &[Edges], Point { x, y }| {
        all.iter().any(|&[west, south, east, north]| {
            (west..east).contains(&x) && (south..north).contains(&y)
        })
    };
    floor(|point| holds(free, point) && !holds(furniture, point))
}

/// A living room, and a bedroom through a door to the east.
pub const ROOMS: [Edges; 3] =
    [[0, 0, 5_000, 4_000], [5_000, 1_500, 5_150, 2_400], [5_150, 600, 8_000, 5_500]];
pub const FURNITURE: [Edges; 4] = [
    [0, 3_200, 1_900, 4_000],
    [3_300, 0, 3_900, 500],
    [6_600, 3_600, 8_000, 4_900],
    [5_150, 600, 5_700, 1_000],
];

pub fn flat() -> Floor {
    rooms(&ROOMS, &FURNITURE)
}

pub type Rig<'a> = Loop<'a, SIDE>;

impl<'a> Rig<'a> {
    pub fn lost(floor: &'a Floor, start: Place) -> Self {
        let mut rig = Self::on(Map::new(floor, SCALE), CHASSIS, ROBOT, start, 1);
        rig.sim.robot.scanner.wall_depth = f64::from(CELL) / 2.0;
        Self { locator: Some(Locator::new()), thoughts: 100, ..rig }
    }

    pub fn locator(&mut self) -> &mut Locator {
        self.locator.as_mut().unwrap()
    }

    pub fn tell(&mut self, place: Place) {
        let odometry = self.sim.odometry();
        self.locator().start_at(place, odometry);
    }

    pub fn told(floor: &'a Floor, start: Place) -> Self {
        let mut rig = Self::lost(floor, start);
        rig.tell(start);
        rig
    }

    /// Runs for 50 ms with the wheels at these speeds.
    pub fn roll(&mut self, (left, right): (i32, i32)) -> Option<Place> {
        self.sim.drive(left, right);
        self.sense(50);
        self.locate()
    }

    /// Every tick must give the true place, `within` so many millimetres.
    #[track_caller]
    pub fn follow(&mut self, wheels: (i32, i32), seconds: u32, within: f64) {
        for _ in 0..20 * seconds {
            let found = self.roll(wheels);
            self.check(found, within);
        }
    }

    /// No tick may give a place.
    #[track_caller]
    pub fn stay_lost(&mut self, wheels: (i32, i32), seconds: u32) {
        for _ in 0..20 * seconds {
            assert_eq!(self.roll(wheels), None, "at {:?}", self.sim.place());
        }
    }

    /// Some tick must give a place, and the first that does must give the true one.
    #[track_caller]
    pub fn find(&mut self, wheels: (i32, i32), seconds: u32) {
        let found = (0..20 * seconds).find_map(|_| self.roll(wheels));
        self.check(found, 60.0);
    }

    /// The ticks until there is no place.
    pub fn ticks_to_lose(&mut self, wheels: (i32, i32)) -> usize {
        (0..1_000).take_while(|_| self.roll(wheels).is_some()).count()
    }

    #[track_caller]
    fn check(&self, found: Option<Place>, within: f64) {
        let truth = self.sim.place();
        let is_right = |found: Place| {
            distance(found.at, truth.at) <= within
                && (found.angle - truth.angle).degrees().abs() <= 4
        };
        assert!(found.is_some_and(is_right), "{:?}: {found:?} at {truth:?}", self.locator);
    }
}
