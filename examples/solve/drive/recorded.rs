//! `--play`: a drive that a robot has recorded.

use pivot_planner::{Chassis, Event, Place, Point, Recording, Scale};

use super::order::Doing;
use super::{Drive, Order, Tick};
use crate::floor::{Floor, MAX_SIDE, Map, Options};
use crate::robot::Robot;
use crate::{made, stored};

/// The rays of the first of these milliseconds are kept, in each span of the second.
const TURN: u32 = 200;
const SPAN: u32 = 1_000;

/// A break in the robot's clock is shown as at most this many milliseconds.
const LONGEST_BREAK: u32 = 10_000;

/// What the lidar saw, from where the robot believed that it was.
#[derive(Default)]
pub struct Sights {
    /// For each cell, whether a ray ended there.
    pub echoes: Vec<bool>,
    /// A turn of the lidar now and then: its milliseconds, and where each ray began and ended.
    pub turns: Vec<(u32, Vec<[Point; 2]>)>,
    /// How often frames are missing.
    pub gaps: u32,
}

#[derive(Default)]
struct Player {
    chassis: Option<Chassis>,
    map: Option<Vec<u8>>,
    /// The robot's clock at the last tick.
    then: Option<u32>,
    /// The last place and its odometry, from which the odometry carries a robot that is lost.
    fix: Option<(Place, Place)>,
    /// The rays since the last tick, in the frame of the odometry, and where all have ended on the map.
    rays: Vec<[Point; 2]>,
    hits: Vec<Point>,
    ticks: Vec<Tick>,
    sights: Sights,
}

impl Player {
    fn take(&mut self, event: Event<'_>) {
        match event {
            Event::Gap => self.sights.gaps += 1,
            Event::Chassis(chassis) => self.chassis = Some(chassis),
            Event::Map(bytes) => self.map = Some(bytes.into()),
            Event::Rays(odometry, rays) => {
                let Some(lidar) = self.chassis.and_then(|it| it.lidar()) else { return };
                let ends = rays.iter().filter_map(|&ray| Some([lidar.mount().at, lidar.hit(ray)?]));
                self.rays.extend(ends.map(|ends| ends.map(|it| odometry.to_outer(it))));
            }
            Event::Tick(tick) => {
                let elapsed =
                    tick.now.wrapping_sub(self.then.replace(tick.now).unwrap_or(tick.now));
                let time = self
                    .ticks
                    .last()
                    .map_or(0, |it| it.time.saturating_add(elapsed.min(LONGEST_BREAK)));
                self.fix = tick.place.map(|place| (place, tick.odometry)).or(self.fix);
                let (fix, odometry) = self.fix.unwrap_or((Place::ORIGIN, Place::ORIGIN));
                let on_map = |point| fix.to_outer(odometry.to_inner(point));
                let place = Place::new(
                    on_map(tick.odometry.at),
                    fix.angle + (tick.odometry.angle - odometry.angle),
                );
                self.ticks.push(Tick { time, place, doing: Doing::Trip(tick.status) });

                let rays: Vec<_> = self.rays.drain(..).map(|ends| ends.map(on_map)).collect();
                self.hits.extend(rays.iter().map(|ends| ends[1]));
                match self.sights.turns.last_mut() {
                    Some((began, turn)) if time - *began < TURN => turn.extend(rays),
                    Some((began, _)) if time - *began < SPAN => {}
                    _ => self.sights.turns.push((time, rays)),
                }
            }
            _ => {}
        }
    }

    /// Open ground around all that the robot has seen.
    fn ground(&self) -> Result<Map, String> {
        let points = || self.ticks.iter().map(|it| it.place.at).chain(self.hits.iter().copied());
        let span = |along: fn(Point) -> i32| {
            points()
                .map(along)
                .fold((i32::MAX, i32::MIN), |(least, most), at| (least.min(at), most.max(at)))
        };
        let ((west, east), (south, north)) = (span(|it| it.x), span(|it| it.y));
        let sides = [north.abs_diff(south), east.abs_diff(west)];
        let cell = made::CELL.max(sides[0].max(sides[1]).div_ceil(MAX_SIDE as u32 - 5));
        let [rows, cols] = sides.map(|side| (side / cell + 5) as u16);
        let corner =
            Point::new(west.saturating_sub(2 * cell as i32), north.saturating_add(2 * cell as i32));
        let scale =
            Scale::try_new(cell, corner).map_err(|_| "its places are too far apart to draw")?;
        let floor = Floor { rows, cols, blocked: Vec::new() }.with(|_| false);
        Ok(Map { floor, scale: Some(scale), ..Map::default() })
    }
}

/// The last map that the robot was given, or else open ground, with the robot and its drive.
pub fn read(bytes: &[u8]) -> Result<(Map, Robot, Drive<'static>), String> {
    let mut player = Player::default();
    Recording::new(bytes).read(|event| player.take(event)).map_err(|error| error.to_string())?;
    let chassis = player.chassis.filter(|_| !player.ticks.is_empty());
    let chassis = chassis.ok_or("the recording is too short to say what robot it is of")?;
    let map = match &player.map {
        Some(bytes) => stored::read(bytes, Options::default())?,
        None => player.ground()?,
    };
    let (scale, Player { hits, ticks, mut sights, .. }) = (map.scale_for("--play")?, player);
    sights.echoes = vec![false; map.floor.blocked.len()];
    for cell in hits
        .into_iter()
        .filter_map(|hit| scale.cell_at(hit).ok())
        .filter(|&it| map.floor.is_free(it))
    {
        sights.echoes[map.floor.index(cell)] = true;
    }
    let drive = Drive {
        scale,
        obstacles: &[],
        order: Order::Recorded(sights),
        ticks,
        clearance: None,
        failure: None,
    };
    Ok((map, Robot::recorded(chassis, scale)?, drive))
}
