// The trials' finder. It only converts between their types and the crate's.

use std::f64::consts::TAU;

use pivot_planner::{Angle, Board, Lidar, Locator, Map, Place, Point, Ray, Scale};

use crate::pilot_api as api;

/// The most rows and columns that a grid of the trials has.
const SIDE: usize = 768;

pub struct Finder {
    locator: Locator,
    lidar: Lidar,
    walls: Box<Board<SIDE>>,
    scale: Scale,
}

impl Finder {
    pub fn new(
        grid: &api::Grid,
        lidar: &api::Lidar,
        odometry: api::Pose,
        place: Option<api::Pose>,
    ) -> Self {
        let walls = Box::new(Board::from_fn(|cell| {
            let row = grid.blocked.get(usize::from(cell.row));
            row.and_then(|row| row.get(usize::from(cell.col))).is_none_or(|&is_blocked| is_blocked)
        }));
        let scale = Scale::new(grid.cell, Point::new(grid.top_left.0, grid.top_left.1));
        let lidar = Lidar::counter_clockwise(lidar.offset as i16, 0).range(lidar.range as u16);
        let mut locator = Locator::new();
        if let Some(place) = place {
            locator.start_at(to_place(place), to_place(odometry));
        }
        Self { locator, lidar, walls, scale }
    }

    pub fn rays(&mut self, odometry: api::Pose, rays: &[api::Ray]) {
        let to_ray = |ray: &api::Ray| Ray::new(to_angle(ray.bearing), ray.range.round() as u16);
        let rays: Vec<_> = rays.iter().map(to_ray).collect();
        self.locator.see(&self.lidar, to_place(odometry), &rays);
    }

    pub fn place(&mut self, odometry: api::Pose) -> Option<api::Pose> {
        let map = Map::new(&self.walls, self.scale);
        while self.locator.think(&map) {}
        let Place { at, angle } = self.locator.locate(&map, to_place(odometry))?;
        let angle = f64::from(angle.steps()) * TAU / 65_536.0;
        Some(api::Pose { x: at.x.into(), y: at.y.into(), angle })
    }
}

fn to_angle(radians: f64) -> Angle {
    Angle::from_steps((radians / TAU * 65_536.0).round() as i32)
}

fn to_place(pose: api::Pose) -> Place {
    Place::new(Point::new(pose.x.round() as i32, pose.y.round() as i32), to_angle(pose.angle))
}
