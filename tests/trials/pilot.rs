// The navigator as the trials' pilot. This file only converts between their types and the crate's.

use std::f64::consts::TAU;

use pivot_planner::{
    Angle, Board, Chassis, Cols, Cover, CoverStatus, Lidar, Map, Navigator, Place, Point, Scale,
    Status, Target, Width,
};

use crate::pilot_api::{Command, Grid, Now, Order, Pose, Ray, Robot, TICK};

pub struct Pilot(Box<dyn AnySize>);

impl Pilot {
    pub fn new(grid: &Grid, robot: &Robot, order: Order) -> Self {
        // A board's size is in its type. Cells that only fill it up are walls, which a lidar would
        // be expected to see, so the open field of BARN has a board of its own size.
        Self(match (grid.blocked.len(), grid.blocked[0].len()) {
            (240, 102) => Sized::<240, 102>::boxed(grid, robot, order),
            (..=128, ..=192) => Sized::<128, 192>::boxed(grid, robot, order),
            (..=256, ..=256) => Sized::<256, 256>::boxed(grid, robot, order),
            (..=384, ..=384) => Sized::<384, 384>::boxed(grid, robot, order),
            _ => Sized::<768, 768>::boxed(grid, robot, order),
        })
    }

    pub fn rays(&mut self, now: Now, rays: &[Ray]) {
        let ray = |ray: &Ray| pivot_planner::Ray::new(angle(ray.bearing), ray.range.round() as u16);
        self.0.see(place(now.odometry), &rays.iter().map(ray).collect::<Vec<_>>());
    }

    pub fn tick(&mut self, now: Now) -> Command {
        self.0.tick(now)
    }
}

trait AnySize {
    fn see(&mut self, odometry: Place, rays: &[pivot_planner::Ray]);
    fn tick(&mut self, now: Now) -> Command;
}

struct Sized<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    walls: Board<N, M>,
    scale: Scale,
    robot: Robot,
    chassis: Chassis,
    navigator: Navigator<N, M>,
    cover: Option<Cover<N, M>>,
}

impl<const N: usize, const M: usize> Sized<N, M>
where
    Cols<M>: Width,
{
    fn boxed(grid: &Grid, robot: &Robot, order: Order) -> Box<dyn AnySize> {
        let walls = Board::from_fn(|cell| {
            let row = grid.blocked.get(usize::from(cell.row));
            *row.and_then(|row| row.get(usize::from(cell.col))).unwrap_or(&true)
        });
        let scale = Scale::new(grid.cell, Point::new(grid.top_left.0, grid.top_left.1));
        let (mut navigator, mut cover) = (Navigator::new(), None);
        match order {
            Order::GoTo { x, y, within } => {
                navigator.go_to(Target::at(point(x, y)).within(within as u16));
            }
            Order::Dock { pose, approach } => {
                navigator.go_to(Target::dock(place(pose).at, angle(pose.angle), approach as u16));
            }
            Order::Cover { width } => {
                let map = Map::new(&walls, scale);
                cover.insert(Cover::new()).start(&map, width as u32, None).expect("a good width");
            }
        }
        Box::new(Self { walls, scale, robot: *robot, chassis: chassis(robot), navigator, cover })
    }
}

impl<const N: usize, const M: usize> AnySize for Sized<N, M>
where
    Cols<M>: Width,
{
    fn see(&mut self, odometry: Place, rays: &[pivot_planner::Ray]) {
        self.navigator.see(&Map::new(&self.walls, self.scale), &self.chassis, odometry, rays);
    }

    fn tick(&mut self, now: Now) -> Command {
        let Self { walls, scale, robot, chassis, navigator, cover } = self;
        let (map, odometry) = (Map::new(walls, *scale), place(now.odometry));
        if let Some((sin, cos)) = now.bumper.map(f64::sin_cos) {
            navigator.bump(chassis, odometry, point(robot.radius() * cos, robot.radius() * sin));
        }
        let (time, place) = (thousandths(now.seconds), now.place.map(place));
        let sweep = cover.as_mut().map(|cover| cover.tick(navigator, &map, chassis, time, place));
        let command = navigator.tick(&map, chassis, time, odometry, place);
        // A cover's tick takes one of the two slices that there is time for.
        for _ in usize::from(sweep.is_some())..2 {
            navigator.think(&map, chassis);
        }
        let (left, right) = (f64::from(command.left), f64::from(command.right));
        match (sweep, command.status) {
            (Some(CoverStatus::Done), _) | (None, Status::Arrived) => Command::Done,
            (Some(status), _) if status.is_over() => Command::GaveUp,
            (None, status) if status.is_over() => Command::GaveUp,
            _ => Command::Drive { speed: (left + right) / 2.0, spin: (right - left) / robot.track },
        }
    }
}

pub fn chassis(robot: &Robot) -> Chassis {
    let mount = |lidar: crate::pilot_api::Lidar| {
        Lidar::counter_clockwise(lidar.offset as i16, 0).range(lidar.range as u16)
    };
    let (track, lidar) = (robot.track as u32, robot.lidar.map(mount));
    let shape = if robot.rounding > 0.0 {
        Chassis::round(robot.rounding as u32, track, lidar)
    } else {
        Chassis::with_outline(&robot.corners().map(|(x, y)| point(x, y)), track, lidar)
    };
    shape
        .padding(robot.padding as u32)
        .speed(robot.speed as u32, robot.acceleration as u32)
        .spin(thousandths(robot.spin), thousandths(robot.spin_acceleration))
        .wheel_speeds(robot.wheel_speeds.0 as u32, robot.wheel_speeds.1 as u32)
        .longest_tick(thousandths(robot.longest_tick))
        .lag(thousandths(TICK))
        .build()
}

fn thousandths(value: f64) -> u32 {
    (value * 1000.0).round() as u32
}

fn point(x: f64, y: f64) -> Point {
    Point::new(x.round() as i32, y.round() as i32)
}

fn angle(radians: f64) -> Angle {
    Angle::from_steps((radians / TAU * 65_536.0).round() as i32)
}

fn place(pose: Pose) -> Place {
    Place::new(point(pose.x, pose.y), angle(pose.angle))
}
