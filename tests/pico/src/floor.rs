//! A small flat with a dock, and the vacuum in it as it truly is.

use pivot_planner::{Angle, Board, Map, Place, Point, Ray, Scale};
use vacuum::Switches;
use vacuum::figures::CHASSIS;
use vacuum::robot::CLIFF_SENSORS;

use crate::simulator::{Obstacle, Robot, Simulator};

const SCALE: Scale = Scale::new(50, Point::new(-500, 4_000));

/// The west, south, east and north edges of some floor, in millimetres.
type Area = [i32; 4];

/// Two rooms in 5 by 3.5 m, the door between them, and a cupboard.
const ROOMS: [Area; 3] =
    [[0, 0, 2_800, 3_500], [2_950, 0, 5_000, 2_600], [2_800, 1_500, 2_950, 2_400]];
const CUPBOARD: Area = [0, 2_500, 700, 3_500];

pub const DOCK: Place = Place::new(Point::new(350, 900), Angle::from_degrees(180));

/// The contacts close within this many millimetres of the dock.
const CONTACTS: f64 = 20.0;

fn holds([w, s, e, n]: Area, Point { x, y }: Point) -> bool {
    (w..e).contains(&x) && (s..n).contains(&y)
}

pub struct Floor {
    pub sim: Simulator<'static, 90, 120>,
    pub obstacles: Vec<Obstacle>,
    pub drop: Option<Area>,
}

impl Floor {
    pub fn new(start: Place) -> Self {
        let is_wall = |at| !ROOMS.iter().any(|&it| holds(it, at)) || holds(CUPBOARD, at);
        let walls = Box::leak(Box::new(Board::from_fn(|cell| is_wall(SCALE.centre(cell)))));
        let mut sim =
            Simulator::new(Map::new(walls, SCALE), Robot::round(CHASSIS, 170, 230), start, 1);
        sim.robot.wheels.acceleration = 600;
        Self { sim, obstacles: Vec::new(), drop: None }
    }

    /// Lets `milliseconds` pass, and fails if the robot touches a wall or falls.
    pub fn run(&mut self, milliseconds: u32, mut see: impl FnMut(&[Ray])) {
        self.sim.run(milliseconds, &self.obstacles, |_, rays| see(rays));
        assert!(self.sim.least_clearance() > 0.0, "a touch at {:?}", self.sim.place());
        let has_fallen = [115, -115].iter().any(|&y| self.is_over_the_drop(Point::new(0, y)));
        assert!(!has_fallen, "a fall at {:?}", self.sim.place());
    }

    fn is_over_the_drop(&self, point: Point) -> bool {
        self.drop.is_some_and(|drop| holds(drop, self.sim.place().to_outer(point)))
    }

    pub fn way_to_dock(&self) -> f64 {
        let Point { x, y } = DOCK.to_inner(self.sim.place().at);
        f64::from(x).hypot(y.into())
    }

    pub fn switches(&self) -> Switches {
        let bump = self.sim.bump().filter(|it| it.x > 0);
        Switches {
            bumpers: [bump.is_some_and(|it| it.y >= 0), bump.is_some_and(|it| it.y < 0)],
            cliffs: CLIFF_SENSORS.map(|it| it.is_none_or(|it| self.is_over_the_drop(it))),
            is_charging: self.way_to_dock() <= CONTACTS,
        }
    }
}
