// The mapper as the trials' mapmaker, and the autopilot as their scout.
// This file only converts between their types and the crate's.

use std::f64::consts::TAU;

use pivot_planner::{
    Angle, Autopilot, Cause, Cell, Chassis, Cols, Lidar, Map, Mapper, Place, Point, Ray, Status,
    Width,
};

use crate::pilot_api::{self as api, Command, Grid, Made, Now, Robot};

/// The rows and columns of the board, and the most keyframes that the trials allow.
const SIDE: usize = 512;
const KEYFRAMES: usize = 512;
const SCOUT_KEYFRAMES: usize = 128;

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
        self.mapper.see(&self.lidar, to_place(odometry), &to_rays(rays));
    }

    pub fn think(&mut self, _: api::Pose) {
        while self.mapper.think() {}
    }

    pub fn map(&mut self) -> Made {
        made(&self.mapper.map(), self.mapper.start_place())
    }
}

/// A board's size is in its type, so it is chosen by the cell: about 24 m a side, or 18 m.
pub struct Scout(Box<dyn AnySize>, Robot, Box<Chassis>);

impl Scout {
    pub fn new(cell: u32, robot: &Robot) -> Self {
        let pilot = match cell {
            100.. => boxed::<240>(cell),
            75.. => boxed::<288>(cell),
            _ => boxed::<352>(cell),
        };
        Self(pilot, *robot, Box::new(crate::pilot::chassis(robot)))
    }

    pub fn rays(&mut self, now: Now, rays: &[api::Ray]) {
        self.0.see(&self.2, to_place(now.odometry), &to_rays(rays));
    }

    pub fn tick(&mut self, now: Now) -> Command {
        let command =
            self.0.tick(&self.2, (now.seconds * 1000.0).round() as u32, to_place(now.odometry));
        let (left, right) = (f64::from(command.left), f64::from(command.right));
        match command.status {
            // It has come back in either case, and the trial judges its map.
            Status::Arrived | Status::Failed(Cause::MapIncomplete) => Command::Done,
            status if status.is_over() => Command::GaveUp,
            _ => {
                Command::Drive { speed: (left + right) / 2.0, spin: (right - left) / self.1.track }
            }
        }
    }

    pub fn map(&mut self) -> Made {
        self.0.map()
    }
}

trait AnySize {
    fn see(&mut self, chassis: &Chassis, odometry: Place, rays: &[Ray]);
    fn tick(&mut self, chassis: &Chassis, now: u32, odometry: Place) -> pivot_planner::Command;
    fn map(&self) -> Made;
}

fn boxed<const SIDE: usize>(cell: u32) -> Box<dyn AnySize>
where
    Cols<SIDE>: Width,
{
    let mut pilot = Box::new(Autopilot::<SIDE, SIDE, SCOUT_KEYFRAMES>::new());
    // The trials' floors have no drops, and their robots no cliff sensors to slow down for.
    pilot.set_cliff_room(u16::MAX);
    pilot.explore(cell).expect("a good size of cell");
    pilot
}

impl<const SIDE: usize> AnySize for Autopilot<SIDE, SIDE, SCOUT_KEYFRAMES>
where
    Cols<SIDE>: Width,
{
    fn see(&mut self, chassis: &Chassis, odometry: Place, rays: &[Ray]) {
        self.see(chassis, odometry, rays);
    }

    /// The slices are the mapper's and the explorer's own, and the four more that there is time for.
    fn tick(&mut self, chassis: &Chassis, now: u32, odometry: Place) -> pivot_planner::Command {
        let command = self.tick(chassis, now, odometry);
        (0..6).all(|_| self.think(chassis));
        command
    }

    fn map(&self) -> Made {
        made(&self.map().expect("it has explored"), self.start_place().expect("it has explored"))
    }
}

fn made<const SIDE: usize>(map: &Map<SIDE>, Place { at, angle }: Place) -> Made
where
    Cols<SIDE>: Width,
{
    let row = |row| (0..SIDE as u16).map(move |col| map.walls().is_blocked(Cell::new(row, col)));
    let blocked = (0..SIDE as u16).map(|it| row(it).collect()).collect();
    let (cell, Point { x, y }) = (map.scale().cell_size(), map.scale().top_left());
    let angle = f64::from(angle.steps()) * TAU / 65_536.0;
    Made {
        grid: Grid { cell, top_left: (x, y), blocked },
        start: api::Pose { x: at.x.into(), y: at.y.into(), angle },
    }
}

fn to_rays(rays: &[api::Ray]) -> Vec<Ray> {
    rays.iter().map(|ray| Ray::new(to_angle(ray.bearing), ray.range.round() as u16)).collect()
}

fn to_angle(radians: f64) -> Angle {
    Angle::from_steps((radians / TAU * 65_536.0).round() as i32)
}

fn to_place(pose: api::Pose) -> Place {
    Place::new(Point::new(pose.x.round() as i32, pose.y.round() as i32), to_angle(pose.angle))
}
