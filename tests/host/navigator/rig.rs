//! The floors and the robots of the navigator's tests.

use pivot_planner::{Board, Chassis, ChassisBuilder, Lidar, Map, Place, Point, Scale, Target};

use crate::closed_loop::Loop;
pub use crate::closed_loop::{distance, place};
use crate::sim::Robot;

const ROWS: usize = 80;
const COLS: usize = 160;
pub type Floor = Map<'static, ROWS, COLS>;

/// The west, south, east and north edges of some cells, in millimetres.
pub type Area = [i32; 4];

pub const LIDAR: Option<Lidar> = Some(Lidar::clockwise(60, 0));
pub const TRACK: u32 = 230;
pub const START: Place = place(1_000, 2_000, 0);
pub const GOAL: Point = Point::new(5_000, 2_000);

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

pub type Trip = Loop<'static, ROWS, COLS>;

impl Trip {
    /// A round robot with a lidar and the default chassis, at [`START`].
    pub fn round(map: Floor) -> Self {
        Self::new(map, Build::Round, Build::Round.chassis(LIDAR), START)
    }

    pub fn new(map: Floor, build: Build, chassis: ChassisBuilder, start: Place) -> Self {
        let chassis = chassis.build();
        let trip = Self::on(map, chassis, build.robot(chassis), start, start.at.x as u64);
        Self { name: format!("{build:?}"), ..trip }
    }

    /// Sends it to [`GOAL`], and ticks until it is at the default top speed.
    #[track_caller]
    pub fn under_way(mut self) -> Self {
        self.navigator.go_to(Target::at(GOAL));
        self.until(5, |trip| trip.sim.velocity().0 > 290.0);
        self
    }
}
