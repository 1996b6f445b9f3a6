//! The floors of the cover's tests. What was swept is judged by the robot's true track.

use pivot_planner::{
    Angle, Board, Cell, Chassis, ChassisBuilder, CoverStatus, Lidar, Map, Place, Point, Polygon,
    Scale,
};

use crate::closed_loop::Loop;
pub use crate::closed_loop::distance;
use crate::sim::{Obstacle, Robot};

pub const SIDE: usize = 128;
pub type Floor = Map<'static, SIDE>;

pub const WIDTH: u32 = 300;
pub const LIDAR: Lidar = Lidar::clockwise(60, 0);
pub const VACUUM: ChassisBuilder = Chassis::round(170, 230, Some(LIDAR)).speed(400, 600);
pub const BLIND: ChassisBuilder = Chassis::round(170, 230, None).speed(400, 600);

pub fn points<const K: usize>(corners: [(i32, i32); K]) -> [Point; K] {
    corners.map(|(x, y)| Point::new(x, y))
}

pub fn rectangle(west: i32, south: i32, east: i32, north: i32) -> [Point; 4] {
    points([(west, south), (east, south), (east, north), (west, north)])
}

/// The origin is two cells inside the board's south-west corner.
pub fn scale(cell: u32) -> Scale {
    Scale::new(cell, Point::new(-2 * cell as i32, (SIDE as i32 - 2) * cell as i32))
}

pub fn board(scale: Scale, boundary: &[Point], holes: &[&[Point]]) -> &'static Board<SIDE> {
    let holes: Vec<_> = holes.iter().map(|corners| Polygon::new(corners)).collect();
    Box::leak(Box::new(Board::from_polygons(scale, Polygon::new(boundary), &holes)))
}

/// A floor in cells of 50 mm, with walls round it and round its `holes`.
pub fn indoors(walls: &[Point], holes: &[&[Point]]) -> Floor {
    Map::new(board(scale(50), walls, holes), scale(50))
}

/// Three metres by two and a half.
pub fn room() -> Floor {
    indoors(&rectangle(0, 0, 3_000, 2_500), &[])
}

/// A living room with a cupboard, and a smaller room through a door at [`DOOR`].
pub fn home() -> Floor {
    let walls = [
        rectangle(3_500, 0, 3_600, 1_000),
        rectangle(3_500, 1_800, 3_600, 3_000),
        rectangle(0, 2_400, 1_200, 3_000),
        rectangle(5_200, 0, 6_000, 700),
    ];
    indoors(&rectangle(0, 0, 6_000, 3_000), &walls.each_ref().map(|wall| &wall[..]))
}

pub const DOOR: Obstacle = Obstacle::rectangle(Point::new(3_550, 1_400), 40, 800);

pub type Sweep = Loop<'static, SIDE>;

impl Sweep {
    /// A round robot with no order.
    pub fn idle(map: Floor, chassis: ChassisBuilder) -> Self {
        let chassis = chassis.build();
        Self::of(map, chassis, Robot::round(chassis, 170, 230))
    }

    /// The same, ordered to sweep all of the floor.
    pub fn new(map: Floor, chassis: ChassisBuilder) -> Self {
        let mut sweep = Self::idle(map, chassis);
        sweep.cover.start(&map, WIDTH, None).unwrap();
        sweep
    }

    pub fn of(map: Floor, chassis: Chassis, mut robot: Robot<'static>) -> Self {
        robot.wheels.acceleration = 600;
        let start = Place::new(Point::new(1_000, 1_000), Angle::from_degrees(20));
        Self::on(map, chassis, robot, start, 26)
    }

    /// Ticks until the sweep ends, which must be at rest.
    #[track_caller]
    pub fn finish_sweep(&mut self, seconds: u32) -> CoverStatus {
        self.until(seconds, |sweep| sweep.cover.status().is_over());
        assert!(self.sim.is_at_rest());
        self.cover.status()
    }

    /// The share that a tool of this `width` has truly passed over, of the centres of the cells that
    /// `count`, and that have only free cells within `margin` cells.
    pub fn share(&self, width: u32, margin: u16, counts: impl Fn(Point) -> bool) -> f64 {
        let boards = || [Some(self.map.walls()), self.map.zones()].into_iter().flatten();
        let around = |middle: u16| middle.saturating_sub(margin)..=middle + margin;
        let is_open = |cell: &Cell| {
            let mut block = around(cell.row)
                .flat_map(|row| around(cell.col).map(move |col| Cell::new(row, col)));
            block.all(|cell| boards().all(|board| !board.is_blocked(cell)))
        };
        let centres = cells().filter(is_open).map(|cell| self.map.scale().centre(cell));
        let wanted: Vec<_> = centres.filter(|&centre| counts(centre)).collect();
        let swept = wanted.iter().filter(|&&centre| self.has_come(width / 2, centre));
        swept.count() as f64 / wanted.len() as f64
    }

    /// Whether the axle has come `within` so many millimetres of `point`.
    pub fn has_come(&self, within: u32, point: Point) -> bool {
        let square = |at: Point| (at.x - point.x).pow(2) + (at.y - point.y).pow(2);
        self.track.iter().any(|place| square(place.at) <= within.pow(2) as i32)
    }

    pub fn length(&self) -> f64 {
        self.track.windows(2).map(|pair| distance(pair[0].at, pair[1].at)).sum()
    }
}

pub fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE as u16).flat_map(|row| (0..SIDE as u16).map(move |col| Cell::new(row, col)))
}

#[track_caller]
pub fn assert_over(share: f64, least: f64) {
    assert!(share > least, "a share of {share:.3} is not over {least}");
}
