//! `--simulate`: the autopilot drives the trip, sweeps the floor or explores it, in the simulator.

mod explore;
pub mod obstacle;
mod order;
pub mod recorded;
pub mod report;
mod sweep;

use std::sync::Mutex;

use explore::Exploration;
use order::Doing;
pub use order::Order;
use pivot_planner::{
    Autopilot, Cause, Chassis, CoverStatus, Map, Place, Polygon, Scale, Status, Target,
};
use sweep::Sweep;

use crate::args::Args;
use crate::floor::{Floor, MAX_SIDE};
use crate::made::KEYFRAMES;
use crate::place::Spot;
use crate::polygon::Corners;
use crate::robot::{Robot, Shape};
use crate::simulator::{self, Obstacle, Simulator};
use crate::trip::{End, Trip, Which};
use crate::units::{self, coordinates};

type Pilot = Autopilot<MAX_SIDE, MAX_SIDE, KEYFRAMES>;

static PILOT: Mutex<Pilot> = Mutex::new(Pilot::new());

/// The milliseconds from one tick to the next.
const TICK: u32 = 50;
/// The order is given after this many milliseconds, when the lidar has come round.
const WARM_UP: u32 = 6 * TICK;
/// A growing map is compared with the floor once in so many milliseconds.
const LOOK: u32 = 2_000;
const HOUR: u32 = 3_600_000;
/// It is fixed, so that the same command draws the same picture.
const SEED: u64 = 1;

pub struct Tick {
    /// The milliseconds since the first.
    pub time: u32,
    /// In a simulated drive this is the truth, and in a recording the robot's belief.
    pub place: Place,
    pub doing: Doing,
}

/// What the simulator saw, or a robot has recorded.
pub struct Drive<'a> {
    pub scale: Scale,
    pub obstacles: &'a [Obstacle],
    pub order: Order,
    /// The first is the start.
    pub ticks: Vec<Tick>,
    /// The least, in millimetres. A recording has none.
    pub clearance: Option<f64>,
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

    let mut pilot = PILOT.lock().expect("there is one thread");
    let (pattern, area) = (args.sweep.pattern(), args.sweep.area.as_ref().map(Corners::polygon));
    let mut sweep = Sweep::new(trip.floor(), scale, &args.sweep, obstacles);
    let (mut ticks, mut clearance) = (Vec::new(), f64::INFINITY);
    // A robot with no lidar, or no walls to see, has its place from elsewhere, such as RTK.
    let locating = chassis.lidar().filter(|_| !args.zones.no_map);
    let mut exploration = args.explore.then(Exploration::default);
    if !args.explore {
        // A map that is given has all its drops as zones.
        pilot.set_cliff_room(u16::MAX);
        pilot.set_map(&map);
        pilot.start_at(start, sim.odometry());
    } else if locating.is_none() {
        return Err("a robot needs a lidar to explore".into());
    } else if zones.is_some() {
        return Err(
            "an explorer is given no map, and so would not know of this one's keep-out zones"
                .into(),
        );
    }
    let failure = loop {
        sim.run(TICK, obstacles, |odometry, rays| pilot.see(&chassis, odometry, rays));
        clearance = clearance.min(sim.clearance()).min(sim.least_clearance());
        if sim.now == WARM_UP {
            let target = Target::at(goal);
            let given = match pattern {
                Some(pattern) => pilot.sweep_with(pattern, area),
                None if args.explore => pilot.explore(scale.cell_size()),
                None => pilot.go_to(angle(trip.goal).map_or(target, |angle| target.facing(angle))),
            };
            given.map_err(|error| format!("{error}; flags are in metres"))?;
        }
        // The board is larger than the firmware's, so searches are given all the time they take.
        while pilot.think(&chassis) {}
        let command = match locating {
            Some(_) => pilot.tick(&chassis, sim.now, sim.odometry()),
            None => pilot.tick_at(&chassis, sim.now, sim.odometry(), Some(sim.place())),
        };
        let Some(time) = sim.now.checked_sub(WARM_UP) else { continue };
        if let Some(sweep) = sweep.as_mut().filter(|_| pilot.runs_tool()) {
            sweep.pass(trip.floor(), sim.place());
        }
        if let Some(it) =
            exploration.as_mut().filter(|_| time % LOOK == 0 || command.status.is_over())
        {
            it.look(&pilot, (trip.floor(), scale), start, time);
        }
        let doing = match pattern {
            Some(_) => Doing::Sweep(match command.status {
                // A robot that is lost can fail before its cover has had a tick.
                Status::Failed(cause) => CoverStatus::Failed(cause),
                _ => pilot.cover().status(),
            }),
            None => Doing::Trip(command.status),
        };
        ticks.push(Tick { time, place: sim.place(), doing });
        let (hours, too_long) = doing.limit();
        match doing.ending() {
            _ if clearance == 0.0 => break Some("the robot touched something".into()),
            Some(Err(Cause::BadTarget)) if trip.has_goal => {
                return Err(trip.refusal(Which::Goal, "has no room for the robot", args));
            }
            Some(Err(Cause::NoRoute)) if pattern.is_some() && pilot.cover().share() == 0 => {
                break Some("the robot can reach no floor to sweep".into());
            }
            Some(ending) => break ending.err().map(|cause| cause.to_string()),
            None if time >= hours * HOUR => break Some(too_long.into()),
            None => sim.drive(command.left, command.right),
        }
    };
    let order = if let Some(mut sweep) = sweep {
        sweep.take_report(pilot.cover(), &map);
        Order::Sweep(sweep)
    } else if let Some(mut exploration) = exploration {
        exploration.take_report(&pilot, start);
        Order::Explore(exploration)
    } else {
        let has_no_way = pilot.status() == Status::Failed(Cause::NoRoute);
        Order::Trip { goal, reach: has_no_way.then(|| trip.reach()).flatten() }
    };
    Ok(Drive { scale, obstacles, order, ticks, clearance: Some(clearance), failure })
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
