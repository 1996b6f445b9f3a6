//! Someone pushes a simulated robot through a building, and its map is held against the truth.

use pivot_planner::{Board, Cell, Chassis, Cols, Lidar, Map, Mapper, Place, Point, Scale, Width};
use testkit::tour;

pub use crate::closed_loop::place;
use crate::sim::{Obstacle, Robot, Simulator};

/// A building is up to 24 m a side, in cells of 50 mm. The origin is 1 m inside its south-west corner.
const SIDE: usize = 480;
const SCALE: Scale = Scale::new(50, Point::new(-1_000, 23_000));
pub type Floor = Map<'static, SIDE>;

/// The west, south, east and north edges of some floor, in millimetres.
pub type Area = [i32; 4];

pub const LIDAR: Lidar = Lidar::clockwise(60, 0);
pub const CHASSIS: Chassis = Chassis::round(170, 230, Some(LIDAR)).build();

/// Three rooms in 9 m by 6 m, with doors of 900 mm, and the way through them from the first.
pub const FLAT: [Area; 5] = [
    [0, 0, 4_400, 6_000],
    [4_550, 0, 9_000, 2_900],
    [4_550, 3_050, 9_000, 6_000],
    [4_400, 1_000, 4_550, 1_900],
    [4_400, 4_200, 4_550, 5_100],
];
pub const CUPBOARDS: [Area; 3] =
    [[0, 2_400, 600, 3_600], [7_000, 0, 7_800, 500], [6_000, 5_400, 7_500, 6_000]];
pub const THROUGH_THE_FLAT: [(i32, i32); 8] = [
    (3_000, 1_450),
    (7_600, 1_450),
    (3_000, 1_450),
    (3_000, 4_650),
    (7_800, 4_650),
    (3_000, 4_650),
    (1_400, 4_650),
    (1_400, 1_450),
];

/// All is wall but the `rooms`, less the `furniture`.
pub fn building(rooms: &[Area], furniture: &[Area]) -> Floor {
    let holds = |areas: &[Area], Point { x, y }| {
        areas.iter().any(|&[w, s, e, n]| (w..e).contains(&x) && (s..n).contains(&y))
    };
    let is_blocked =
        |cell| !holds(rooms, SCALE.centre(cell)) || holds(furniture, SCALE.centre(cell));
    Map::new(Box::leak(Box::new(Board::from_fn(is_blocked))), SCALE)
}

pub fn flat() -> Floor {
    building(&FLAT, &CUPBOARDS)
}

pub struct Survey<const N: usize, const M: usize, const K: usize>
where
    Cols<M>: Width,
{
    pub mapper: Box<Mapper<N, M, K>>,
    pub sim: Simulator<'static, SIDE>,
    pub obstacles: Vec<Obstacle>,
    /// The calls of `think` in a tick of 50 ms. These are about a tenth of a Cortex-M0 at 125 MHz.
    pub thoughts: usize,
    /// What the mapper last gave, the most that any place has been off by, and the ticks that had none.
    pub place: Option<Place>,
    pub worst: i32,
    pub placeless: u32,
    floor: Floor,
    start: Place,
}

impl<const N: usize, const M: usize, const K: usize> Survey<N, M, K>
where
    Cols<M>: Width,
{
    /// A mapper with cells of 100 mm, which has had no ray yet.
    pub fn new(floor: Floor, start: Place, seed: u64) -> Self {
        let mut robot = Robot::round(CHASSIS, 170, 230);
        (robot.wheels.lag, robot.wheels.acceleration, robot.wheels.spin_acceleration) =
            (0, 2_000, 10_000);
        let (mut mapper, sim) =
            (Box::<Mapper<N, M, K>>::default(), Simulator::<SIDE>::new(floor, robot, start, seed));
        mapper.start(100).unwrap();
        let obstacles = Vec::new();
        Self {
            mapper,
            sim,
            obstacles,
            thoughts: 4,
            place: None,
            worst: 0,
            placeless: 0,
            floor,
            start,
        }
    }

    pub fn tick(&mut self, (speed, spin): (i32, i32)) {
        self.sim.drive(speed - spin * 115 / 1_000, speed + spin * 115 / 1_000);
        self.sim
            .advance(50, &self.obstacles, |odometry, rays| self.mapper.see(&LIDAR, odometry, rays));
        self.locate();
    }

    pub fn locate(&mut self) {
        (0..self.thoughts).all(|_| self.mapper.think());
        self.place = self.mapper.locate(self.sim.odometry());
        assert_eq!(self.place.is_some(), self.mapper.status().has_place(), "{:?}", self.mapper);
        self.placeless += u32::from(self.place.is_none());
        self.worst = self.worst.max(self.error().unwrap_or(0));
    }

    /// The millimetres by which the last place was off.
    pub fn error(&self) -> Option<i32> {
        Some(tour::error((self.place?, self.mapper.start_place()), (self.sim.place(), self.start)))
    }

    pub fn wait(&mut self, seconds: u32) {
        (0..20 * seconds).for_each(|_| self.tick((0, 0)));
    }

    pub fn push(&mut self, corners: &[(i32, i32)]) {
        self.push_and(corners, |_| {});
    }

    pub fn push_and(&mut self, corners: &[(i32, i32)], mut each_tick: impl FnMut(&mut Self)) {
        for &(x, y) in corners {
            while let Some(wheels) = tour::push(self.sim.place(), Point::new(x, y)) {
                self.tick(wheels);
                each_tick(self);
            }
        }
    }

    /// Where a point of the true floor is on the map.
    pub fn on_map(&self, point: Point) -> Point {
        self.mapper.start_place().to_outer(self.start.to_inner(point))
    }

    pub fn is_free(&self, x: i32, y: i32) -> bool {
        let map = self.mapper.map();
        map.scale()
            .cell_at(self.on_map(Point::new(x, y)))
            .is_ok_and(|cell| !map.walls().is_blocked(cell))
    }

    /// Whether all is free within `radius` of a point, as far as points 50 mm apart show.
    pub fn is_clear(&self, x: i32, y: i32, radius: i32) -> bool {
        let span = || (-radius..=radius).step_by(50);
        span().all(|dx| span().all(|dy| self.is_free(x + dx, y + dy)))
    }

    /// Whether all within `margin` of a point is truly free, or all is truly blocked.
    fn truth(&self, Point { x, y }: Point, margin: i32) -> Option<bool> {
        let is_free = |dx, dy| {
            let cell = SCALE.cell_at(Point::new(x + dx, y + dy));
            cell.is_ok_and(|cell| !self.floor.walls().is_blocked(cell))
        };
        let span = || (-margin..=margin).step_by(50);
        Some(is_free(0, 0)).filter(|&it| span().all(|dx| span().all(|dy| is_free(dx, dy) == it)))
    }

    /// The share of the floor that is free on the map, and the points in walls that are free there. Both
    /// leave out what is within `margin` of a wall's face.
    pub fn score(&self, margin: i32) -> (f64, u32) {
        let (mut floor, mut found, mut holes) = (0, 0, 0);
        let along = || (0..SIDE as u16).step_by(2);
        for point in
            along().flat_map(|row| along().map(move |col| SCALE.centre(Cell::new(row, col))))
        {
            let is_free = u32::from(self.is_free(point.x, point.y));
            match self.truth(point, margin) {
                Some(true) => (floor, found) = (floor + 1, found + is_free),
                Some(false) => holes += is_free,
                None => {}
            }
        }
        (f64::from(found) / f64::from(floor), holes)
    }

    /// Lets it finish its work, and checks that the map is right to within `margin`. A nook of less than
    /// a square metre is not worth a keyframe, and may stay unknown.
    #[track_caller]
    pub fn check(&mut self, margin: i32) {
        self.wait(15);
        let (share, holes) = self.score(margin);
        assert!(
            share > 0.98 && holes == 0,
            "{share} of the floor, {holes} holes: {}",
            self.state()
        );
        assert!(self.error().is_some_and(|it| it <= margin), "{}", self.state());
    }

    pub fn state(&self) -> String {
        let Self { mapper, worst, placeless, .. } = self;
        let (error, walls) = (self.error(), mapper.map().walls());
        format!(
            "{mapper:?} from {:?}, off by {error:?}, at worst {worst}, {placeless} with no place\n{walls}",
            self.start
        )
    }
}
