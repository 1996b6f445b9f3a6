//! `--simulate`: the navigator and the locator drive the trip, or sweep the floor, in the simulator.

pub mod obstacle;
mod order;
pub mod report;
mod sweep;

use std::sync::Mutex;

use order::Doing;
pub use order::Order;
use pivot_planner::{
    Cause, Chassis, Cover, Locator, Map, Navigator, Place, Polygon, Scale, Status, Target,
};
use sweep::Sweep;

use crate::args::Args;
use crate::floor::{Floor, MAX_SIDE};
use crate::place::Spot;
use crate::polygon::Corners;
use crate::robot::{Robot, Shape};
use crate::simulator::{self, Obstacle, Simulator};
use crate::trip::{End, Trip, Which};
use crate::units::{self, coordinates};

static NAVIGATOR: Mutex<Navigator<MAX_SIDE>> = Mutex::new(Navigator::new());
static COVER: Mutex<Cover<MAX_SIDE>> = Mutex::new(Cover::new());

/// The milliseconds from one tick to the next.
pub const TICK: u32 = 50;
/// The order is given after this many milliseconds, when the lidar has come round.
const WARM_UP: u32 = 6 * TICK;
const HOUR: u32 = 3_600_000;
/// It is fixed, so that the same command draws the same picture.
const SEED: u64 = 1;

/// What the simulator saw.
pub struct Drive<'a> {
    pub scale: Scale,
    pub obstacles: &'a [Obstacle],
    pub order: Order,
    /// The true place and the order's status at each tick. The first is the start.
    pub ticks: Vec<(Place, Doing)>,
    /// The least, in millimetres.
    pub clearance: f64,
    /// Why the order failed, if it did.
    pub failure: Option<String>,
}

/// Fails with a message if the trip makes no sense, and not if the drive goes wrong.
pub fn run<'a>(trip: &Trip<'_>, args: &'a Args) -> Result<Drive<'a>, String> {
    let &Robot::Body(ref shape @ Shape { chassis: Some(chassis), .. }) = trip.robot else {
        unreachable!("--simulate requires a chassis")
    };
    let (scale, obstacles) = (shape.scale, &args.obstacle[..]);
    let point = |end: End| match end.place.spot {
        Spot::Cell(cell) => scale.centre(cell),
        Spot::Point(point) => point,
    };
    let angle = |end: End| end.place.degrees().map(units::angle);
    let start = Place::new(point(trip.start), angle(trip.start).expect("a start has a heading"));
    let goal = point(trip.goal);

    let (walls, zones) = (trip.map.walls().board(), trip.map.zones().map(Floor::board));
    let map = zones.iter().fold(Map::new(&walls, scale), |map, zones| map.keep_out(zones));
    let mut sim = Simulator::new(map, robot(shape, chassis, args)?, start, SEED);
    if sim.clearance() == 0.0 {
        return Err(trip.refusal(Which::Start, "touches a blocked cell", args));
    }
    for obstacle in obstacles {
        let at = coordinates(obstacle.at);
        if !scale.cell_at(obstacle.at).is_ok_and(|cell| trip.floor().contains(cell)) {
            return Err(format!("the obstacle at {at} is off the map"));
        }
        sim.run(0, &[*obstacle], |_, _| {});
        if sim.clearance() == 0.0 {
            return Err(format!("the obstacle at {at} touches the robot on its start"));
        }
    }

    if chassis.lidar().is_some() {
        // The robot may go by its echoes, so each wall is solid only from where the lidar sees it.
        sim.robot.touch_depth = sim.robot.scanner.wall_depth;
    }

    let mut navigator = NAVIGATOR.lock().expect("there is one thread");
    let (mut cover, mut locator) = (COVER.lock().expect("there is one thread"), Locator::new());
    let (pattern, area) = (args.sweep.pattern(), args.sweep.area.as_ref().map(Corners::polygon));
    let mut sweep = Sweep::new(trip.floor(), scale, &args.sweep, obstacles);
    let (mut ticks, mut clearance) = (Vec::new(), f64::INFINITY);
    // A robot with no lidar, or no walls to see, has its place from elsewhere, such as RTK.
    let locating = chassis.lidar().filter(|_| !args.zones.no_map);
    locator.start_at(start, sim.odometry());
    let failure = loop {
        sim.run(TICK, obstacles, |odometry, rays| {
            locating.inspect(|lidar| locator.see(lidar, odometry, rays));
            navigator.see(&map, &chassis, odometry, rays);
        });
        clearance = clearance.min(sim.clearance()).min(sim.least_clearance());
        if sim.now == WARM_UP {
            if let Some(pattern) = pattern {
                cover
                    .start_with(&map, pattern, area)
                    .map_err(|e| format!("{e}; flags are in metres"))?;
            } else {
                let target = Target::at(goal);
                navigator.go_to(angle(trip.goal).map_or(target, |angle| target.facing(angle)));
            }
        }
        // The board is larger than the firmware's, so searches are given all the time they take.
        while locator.think(&map) || navigator.think(&map, &chassis) {}
        let place = match locating {
            Some(_) => locator.locate(&map, sim.odometry()),
            None => Some(sim.place()),
        };
        // A cover scans the whole board, a slice a tick, while the robot stands. So it is given as
        // many more slices as the board has more cells than the firmware's.
        for _ in 0..MAX_SIDE.pow(2) / trip.floor().blocked.len() {
            cover.tick(&mut navigator, &map, &chassis, sim.now, place);
            if !navigator.status().is_over() && navigator.status() != Status::Planning {
                break;
            }
        }
        let command = navigator.tick(&map, &chassis, sim.now, sim.odometry(), place);
        if sim.now < WARM_UP {
            continue;
        }
        if let Some(sweep) = sweep.as_mut().filter(|_| cover.runs_tool(&navigator)) {
            sweep.pass(trip.floor(), sim.place());
        }
        let doing = match pattern {
            Some(_) => Doing::Sweep(cover.status()),
            None => Doing::Trip(command.status),
        };
        ticks.push((sim.place(), doing));
        let (hours, too_long) = doing.limit();
        match doing.ending() {
            _ if clearance == 0.0 => break Some("the robot touched something".into()),
            Some(Err(Cause::BadTarget)) if trip.has_goal => {
                return Err(trip.refusal(Which::Goal, "has no room for the robot", args));
            }
            Some(Err(Cause::NoRoute)) if !trip.has_goal && cover.share() == 0 => {
                break Some("the robot can reach no floor to sweep".into());
            }
            Some(ending) => break ending.err().map(|cause| cause.to_string()),
            None if sim.now - WARM_UP >= hours * HOUR => break Some(too_long.into()),
            None => sim.drive(command.left, command.right),
        }
    };
    let order = if let Some(mut sweep) = sweep {
        sweep.take_report(&cover, &map);
        Order::Sweep(sweep)
    } else {
        let has_no_way = navigator.status() == Status::Failed(Cause::NoRoute);
        Order::Trip { goal, reach: has_no_way.then(|| trip.reach()).flatten() }
    };
    Ok(Drive { scale, obstacles, order, ticks, clearance, failure })
}

/// The simulator's robot, which brakes no harder than its chassis says.
fn robot<'a>(
    shape: &'a Shape,
    chassis: Chassis,
    args: &Args,
) -> Result<simulator::Robot<'a>, String> {
    let track = args.chassis.track.expect("a chassis has a track");
    let mut robot = match &*shape.outline {
        [] => simulator::Robot::round(chassis, shape.radius, track),
        corners => {
            Polygon::try_new(corners).map_err(|error| {
                format!("give the footprint's corners in order around it, since {error}")
            })?;
            simulator::Robot::with_outline(chassis, corners, track)
        }
    };
    // A saved map has each wall somewhere inside its cells, and the locator counts on that.
    robot.scanner.wall_depth = f64::from(shape.scale.cell_size()) / 2.0;
    if let Some((_, acceleration)) = args.chassis.speed {
        robot.wheels.acceleration = acceleration;
    }
    Ok(robot)
}
