// The mapper as the trials' mapmaker. This file only converts between their types and the crate's.

use std::f64::consts::TAU;

use pivot_planner::{Angle, Cell, Lidar, Mapper, Place, Point, Ray};

use crate::pilot_api::{self as api, Command, Grid, Made, Now, Robot};

/// The rows and columns of the board, and the most keyframes that the trials allow.
const SIDE: usize = 512;
const KEYFRAMES: usize = 512;

pub struct Mapmaker {
    mapper: Box<Mapper<SIDE, SIDE, KEYFRAMES>>,
    lidar: Lidar,
}

impl Mapmaker {
    pub fn new(cell: u32, lidar: &api::Lidar, _: api::Pose) -> Self {
        let mut mapper = Box::new(Mapper::new());
        mapper.start(cell).expect("a good size of cell");
        let lidar = Lidar::counter_clockwise(lidar.offset as i16, 0).range(lidar.range as u16);
        Self { mapper, lidar }
    }

    pub fn rays(&mut self, odometry: api::Pose, rays: &[api::Ray]) {
        let to_ray = |ray: &api::Ray| Ray::new(to_angle(ray.bearing), ray.range.round() as u16);
        let rays: Vec<_> = rays.iter().map(to_ray).collect();
        self.mapper.see(&self.lidar, to_place(odometry), &rays);
    }

    pub fn think(&mut self, _: api::Pose) {
        while self.mapper.think() {}
    }

    pub fn map(&mut self) -> Made {
        let (map, Place { at, angle }) = (self.mapper.map(), self.mapper.start_place());
        let row =
            |row| (0..SIDE as u16).map(move |col| map.walls().is_blocked(Cell::new(row, col)));
        let blocked = (0..SIDE as u16).map(|it| row(it).collect()).collect();
        let (cell, Point { x, y }) = (map.scale().cell_size(), map.scale().top_left());
        let angle = f64::from(angle.steps()) * TAU / 65_536.0;
        Made {
            grid: Grid { cell, top_left: (x, y), blocked },
            start: api::Pose { x: at.x.into(), y: at.y.into(), angle },
        }
    }
}

/// The crate does not explore by itself, so this gives up.
pub struct Scout(Mapmaker);

impl Scout {
    pub fn new(cell: u32, robot: &Robot) -> Self {
        let origin = api::Pose { x: 0.0, y: 0.0, angle: 0.0 };
        Self(Mapmaker::new(cell, &robot.lidar.expect("a lidar"), origin))
    }

    pub fn rays(&mut self, now: Now, rays: &[api::Ray]) {
        self.0.rays(now.odometry, rays);
    }

    pub fn tick(&mut self, _: Now) -> Command {
        Command::GaveUp
    }

    pub fn map(&mut self) -> Made {
        self.0.map()
    }
}

fn to_angle(radians: f64) -> Angle {
    Angle::from_steps((radians / TAU * 65_536.0).round() as i32)
}

fn to_place(pose: api::Pose) -> Place {
    Place::new(Point::new(pose.x.round() as i32, pose.y.round() as i32), to_angle(pose.angle))
}
