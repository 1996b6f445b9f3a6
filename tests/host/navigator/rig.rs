//! A navigator and a simulated robot in the guide's loop. Any touch fails the test.

use pivot_planner::{
    Angle, Board, Chassis, ChassisBuilder, Command, Lidar, Map, Navigator, Place, Point, Scale,
    Status, Target,
};

use crate::sim::{Obstacle, Robot, Simulator};

const ROWS: usize = 80;
const COLS: usize = 160;
pub type Floor = Map<'static, ROWS, COLS>;

/// The west, south, east and north edges of some cells, in millimetres.
pub type Area = [i32; 4];

pub const LIDAR: Option<Lidar> = Some(Lidar::clockwise(60, 0));
pub const TRACK: u32 = 230;
pub const START: Place = place(1_000, 2_000, 0);
pub const GOAL: Point = Point::new(5_000, 2_000);

pub const fn place(x: i32, y: i32, degrees: i32) -> Place {
    Place::new(Point::new(x, y), Angle::from_degrees(degrees))
}

pub fn distance(a: Point, b: Point) -> f64 {
    f64::from(a.x - b.x).hypot(f64::from(a.y - b.y))
}

/// A room of 8 m by 4 m in cells of 50 mm, with the origin in its south-west corner.
pub fn room(walls: &[Area], zones: &[Area]) -> Floor {
    floor(50, walls, zones)
}

/// A room of 160 by 80 cells of any size. Its outermost cells are walls.
pub fn floor(cell_size: u32, walls: &[Area], zones: &[Area]) -> Floor {
    let scale = Scale::new(cell_size, Point::new(0, ROWS as i32 * cell_size as i32));
    let board = |areas: &[Area], has_rim| {
        &*Box::leak(Box::new(Board::from_fn(|cell| {
            let Point { x, y } = scale.centre(cell);
            let is_rim =
                usize::from(cell.row) % (ROWS - 1) == 0 || usize::from(cell.col) % (COLS - 1) == 0;
            has_rim && is_rim
                || areas.iter().any(|&[w, s, e, n]| (w..e).contains(&x) && (s..n).contains(&y))
        })))
    };
    let map = Map::new(board(walls, true), scale);
    if zones.is_empty() { map } else { map.keep_out(board(zones, false)) }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Round,
    LongNose,
    LongTail,
    OffCentre,
}

const fn corners(ahead: i32, behind: i32, left: i32, right: i32) -> [Point; 4] {
    let (tail, right) = (-behind, -right);
    [
        Point::new(ahead, left),
        Point::new(tail, left),
        Point::new(tail, right),
        Point::new(ahead, right),
    ]
}

impl Build {
    pub const ALL: [Self; 4] = [Self::Round, Self::LongNose, Self::LongTail, Self::OffCentre];

    fn corners(self) -> Option<&'static [Point]> {
        match self {
            Self::Round => None,
            Self::LongNose => Some(&const { corners(400, 100, 150, 150) }),
            Self::LongTail => Some(&const { corners(100, 400, 150, 150) }),
            Self::OffCentre => Some(&const { corners(250, 150, 260, 120) }),
        }
    }

    pub fn chassis(self, lidar: Option<Lidar>) -> ChassisBuilder {
        match self.corners() {
            Some(corners) => Chassis::with_outline(corners, TRACK, lidar),
            None => Chassis::round(170, TRACK, lidar),
        }
    }

    fn robot(self, chassis: Chassis) -> Robot<'static> {
        match self.corners() {
            Some(corners) => Robot::with_outline(chassis, corners, TRACK),
            None => Robot::round(chassis, 170, TRACK),
        }
    }
}

pub struct Trip {
    pub navigator: Navigator<ROWS, COLS>,
    pub sim: Simulator<'static, ROWS, COLS>,
    /// What the navigator is given, which is the true floor until a test changes it.
    pub map: Floor,
    pub chassis: Chassis,
    pub obstacles: Vec<Obstacle>,
    /// The milliseconds from one tick to the next.
    pub period: u32,
    pub is_lost: bool,
    pub command: Command,
    /// What a failure prints, to tell the cases of one test apart.
    pub name: String,
}

impl Trip {
    /// A round robot with a lidar and the default chassis, at [`START`].
    pub fn round(map: Floor) -> Self {
        Self::new(map, Build::Round, Build::Round.chassis(LIDAR), START)
    }

    pub fn new(map: Floor, build: Build, chassis: ChassisBuilder, start: Place) -> Self {
        let (chassis, navigator) = (chassis.build(), Navigator::new());
        let sim = Simulator::new(map, build.robot(chassis), start, start.at.x as u64);
        let command = navigator.clone().tick(&map, &chassis, 0, Place::ORIGIN, None);
        let (obstacles, name) = (Vec::new(), format!("{build:?}"));
        Self { navigator, sim, map, chassis, obstacles, period: 50, is_lost: false, command, name }
    }

    /// Lets time pass, in which the navigator hears from the sensors and gives no command.
    #[track_caller]
    pub fn coast(&mut self, milliseconds: u32) {
        let Self { navigator, sim, map, chassis, .. } = self;
        sim.run(milliseconds, &self.obstacles, |at, rays| navigator.see(map, chassis, at, rays));
        if let Some(point) = sim.bump() {
            navigator.feel(chassis, sim.odometry(), point);
        }
        assert!(self.sim.least_clearance() > 0.0, "it touched: {}", self.state());
    }

    /// One turn of the loop, with what the firmware says of the time and of where it is.
    #[track_caller]
    pub fn tick_with(&mut self, now: u32, odometry: Place, place: Option<Place>) -> Status {
        self.command = self.navigator.tick(&self.map, &self.chassis, now, odometry, place);
        self.sim.drive(self.command.left, self.command.right);
        self.navigator.think(&self.map, &self.chassis);
        self.coast(self.period);
        self.command.status
    }

    #[track_caller]
    pub fn tick(&mut self) -> Status {
        let place = (!self.is_lost).then(|| self.sim.place());
        self.tick_with(self.sim.now, self.sim.odometry(), place)
    }

    #[track_caller]
    pub fn run(&mut self, milliseconds: u32) -> Status {
        for _ in 0..milliseconds.div_ceil(self.period) {
            self.tick();
        }
        self.command.status
    }

    /// Ticks until `is_done`, which must be within so many `seconds`.
    #[track_caller]
    pub fn until(&mut self, seconds: u32, mut is_done: impl FnMut(&mut Self) -> bool) -> Status {
        for _ in 0..seconds * 1_000 / self.period {
            let status = self.tick();
            if is_done(self) {
                return status;
            }
        }
        panic!("not done in {seconds} s: {}", self.state());
    }

    /// Ticks until the order ends, and calls `watch` after each tick.
    #[track_caller]
    pub fn watch(&mut self, seconds: u32, mut watch: impl FnMut(&mut Self)) -> Status {
        self.until(seconds, |trip| {
            watch(trip);
            trip.command.status.is_over()
        })
    }

    #[track_caller]
    pub fn finish(&mut self, seconds: u32) -> Status {
        self.watch(seconds, |_| {})
    }

    /// Finishes the order, and checks that the robot is at rest `within` so much of `point`.
    #[track_caller]
    pub fn arrive(&mut self, seconds: u32, point: Point, within: u16) {
        assert_eq!(self.finish(seconds), Status::Arrived, "{}", self.state());
        let is_there = distance(self.sim.place().at, point) <= within.into();
        assert!(is_there && self.sim.is_at_rest(), "not at rest on {point:?}: {}", self.state());
    }

    #[track_caller]
    pub fn go(&mut self, seconds: u32, point: Point) {
        self.navigator.go_to(Target::at(point));
        self.arrive(seconds, point, 50);
    }

    /// Sends it to [`GOAL`], and ticks until it is at the default top speed.
    #[track_caller]
    pub fn under_way(mut self) -> Self {
        self.navigator.go_to(Target::at(GOAL));
        self.until(5, |trip| trip.sim.velocity().0 > 290.0);
        self
    }

    /// Whether the live board has a blocked cell within a cell of `point`.
    pub fn is_marked(&self, point: Point) -> bool {
        let around = [-50, 0, 50].into_iter().flat_map(|x| [-50, 0, 50].map(|y| (x, y)));
        around
            .map(|(x, y)| self.map.scale().cell_at(Point::new(point.x + x, point.y + y)).unwrap())
            .any(|cell| self.navigator.is_blocked(&self.map, cell))
    }

    pub fn state(&self) -> String {
        let Self { name, sim, command, .. } = self;
        let (Place { at, angle }, (speed, spin)) = (sim.place(), sim.velocity());
        let (now, degrees) = (sim.now, angle.degrees());
        format!(
            "{name}, at {now} ms on {at:?} facing {degrees}, going {speed:.0} and {spin:.0}, after {command:?}"
        )
    }
}
