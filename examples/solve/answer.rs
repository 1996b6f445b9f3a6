//! Asks the library's planners about a trip.

use std::sync::{Mutex, MutexGuard};

use pivot_planner::{
    BodyPlanner, Cell, Drive, DriveGoal, DrivePlanner, Heading, Leg, Planner, Pose, Reach, Route,
    Step,
};

use crate::args::Args;
use crate::floor::MAX_SIDE;
use crate::lead_in;
use crate::robot::Robot;
use crate::trip::Trip;
use crate::units::{self, At, centre, metres};

static PLANNER: Mutex<Planner<MAX_SIDE>> = Mutex::new(Planner::new());
static DRIVE_PLANNER: Mutex<DrivePlanner<MAX_SIDE>> = Mutex::new(DrivePlanner::new());
static BODY_PLANNER: Mutex<BodyPlanner<MAX_SIDE>> = Mutex::new(BodyPlanner::new());

fn lock<T>(planner: &Mutex<T>) -> MutexGuard<'_, T> {
    planner.lock().expect("there is one thread")
}

/// An optimal route.
pub struct Found {
    pub cost: u32,
    pub way: Way,
    /// The cell that it was planned to, if that was for want of a route to the goal.
    pub instead: Option<Cell>,
}

pub enum Way {
    Steps(Vec<Step>),
    Legs(Vec<Command>),
}

/// A leg, as wheels take it.
pub struct Command {
    /// Degrees counter-clockwise, above -180 and up to 180.
    pub turn: f64,
    /// Cells, negative when backward.
    pub distance: f64,
    pub from: At,
    pub to: At,
}

/// With `--nearest`, a trip always has a route. It fails if a body cannot get onto the route.
pub fn plan(trip: &Trip<'_>, args: &Args) -> Result<Option<Found>, String> {
    let (mut found, start) = (plan_on_grid(trip, args), trip.start);
    if let Some(Found { way: Way::Legs(route), cost: 1.., .. }) = &mut found
        && let Robot::Body(shape) = trip.robot
        && start.exact != start.at
    {
        let (place, centre) = (start.place, trip.place_like(start, start.at, start.place.heading));
        let cause = "is too near an obstacle to get onto the route";
        let refusal = || format!("the start {place} {cause}; try --from-xy {centre}");
        *route = lead_in::find(trip, shape, route, args.grid_legs).ok_or_else(refusal)?;
    }
    Ok(found)
}

/// The route from the centre of the start's cell.
fn plan_on_grid(trip: &Trip<'_>, args: &Args) -> Option<Found> {
    let goal = trip.goal;
    let direct = || plan_to(trip, goal.cell, goal.place.heading, args);
    let found = trip.fault(goal).is_none().then(direct).flatten();
    if found.is_some() || !args.nearest {
        return found;
    }
    let cell = with_reach(trip, |reach| {
        if goal.is_on_map {
            return Some(reach.nearest(goal.cell));
        }
        // A point to the north or west of the board has no cell to ask about.
        let within = trip.floor().cells().filter(|&cell| reach.contains(cell));
        within.min_by(|&a, &b| goal.distance(a).total_cmp(&goal.distance(b)))
    })?;
    Some(Found { instead: Some(cell), ..plan_to(trip, cell, None, args)? })
}

fn plan_to(trip: &Trip<'_>, cell: Cell, heading: Option<Heading>, args: &Args) -> Option<Found> {
    let (board, start) = (&trip.board, trip.start_pose());
    let steps = |route: Route<'_>| (route.cost(), Way::Steps(route.collect()));
    let (cost, way) = match (trip.robot, heading) {
        (&Robot::TwoCells(Drive::OMNI), None) => {
            steps(lock(&PLANNER).plan(board, start, cell).ok()?)
        }
        (Robot::TwoCells(drive), _) => {
            let goal = heading.map_or(cell.into(), |to| DriveGoal::pose(Pose::new(cell, to)));
            steps(lock(&DRIVE_PLANNER).plan(board, drive, start, goal).ok()?)
        }
        (Robot::Body(shape), _) => {
            let mut planner = lock(&BODY_PLANNER);
            let route = planner.plan(board, &shape.body, start, cell).ok()?;
            let cost = route.cost();
            let stop = |leg: Leg| (centre(leg.to), leg.backward);
            let commands = match args.grid_legs {
                true => commands(trip, trip.start.at, route.grid_legs().map(stop)),
                false => commands(trip, trip.start.at, route.legs().map(stop)),
            };
            (cost, Way::Legs(commands))
        }
    };
    Some(Found { cost, way, instead: None })
}

/// From `at` and the start's heading to each of `stops`, backward to those that say so.
pub fn commands(
    trip: &Trip<'_>,
    mut at: At,
    stops: impl Iterator<Item = (At, bool)>,
) -> Vec<Command> {
    let mut facing = degrees(trip.start_pose().heading);
    let command = |(to, backward): (At, bool)| {
        let from = Some(std::mem::replace(&mut at, to)).filter(|&from| from != to)?;
        let sign = if backward { -1.0 } else { 1.0 };
        let (east, north) = (sign * (to[1] - from[1]), sign * (from[0] - to[0]));
        let before = std::mem::replace(&mut facing, north.atan2(east).to_degrees());
        let turn = 180.0 - (180.0 - (facing - before)).rem_euclid(360.0);
        Some(Command { turn, distance: sign * east.hypot(north), from, to })
    };
    stops.filter_map(command).collect()
}

/// Counter-clockwise from east.
pub fn degrees(heading: Heading) -> f64 {
    match heading {
        Heading::East => 0.0,
        Heading::North => 90.0,
        Heading::West => 180.0,
        Heading::South => -90.0,
    }
}

fn with_reach<T>(trip: &Trip<'_>, ask: impl FnOnce(Reach<'_>) -> T) -> T {
    let (board, start, fits) = (&trip.board, trip.start_pose(), "the start fits");
    match trip.robot {
        &Robot::TwoCells(Drive::OMNI) => ask(lock(&PLANNER).reach(board, start).expect(fits)),
        Robot::TwoCells(drive) => ask(lock(&DRIVE_PLANNER).reach(board, drive, start).expect(fits)),
        Robot::Body(shape) => {
            ask(lock(&BODY_PLANNER).reach(board, &shape.body, start).expect(fits))
        }
    }
}

/// For each cell, whether the robot can get to it.
pub fn reach(trip: &Trip<'_>) -> Vec<bool> {
    with_reach(trip, |reach| trip.floor().cells().map(|cell| reach.contains(cell)).collect())
}

impl Found {
    /// How far from the goal it ends: in metres if the map has them, and in cells if not.
    pub fn short(&self, trip: &Trip<'_>) -> f64 {
        let cells = self.instead.map_or(0.0, |cell| trip.goal.distance(cell));
        // Cells are rounded to a thousandth too.
        metres(cells * trip.map.scale.map_or(1000.0, |scale| scale.cell_size().into()))
    }

    /// Says so, if it does not get to the goal.
    pub fn shortfall(&self, trip: &Trip<'_>) -> Option<String> {
        let (end, goal) =
            (trip.place_like(trip.goal, centre(self.instead?), None), trip.goal.place);
        let (short, unit) = match (self.short(trip), trip.map.scale) {
            (0.0, _) => return Some(format!("stopped on {end}, but cannot take the pose {goal}")),
            (short, Some(_)) => (short, "m"),
            (short, None) => (short, if short == 1.0 { "cell" } else { "cells" }),
        };
        Some(format!("stopped on {end}, {short} {unit} short of the goal {goal}"))
    }

    /// For each cell, whether two cells stand on it or swing through it, or a body's axle crosses it.
    pub fn swept(&self, trip: &Trip<'_>) -> Vec<bool> {
        let mut swept = vec![false; trip.floor().blocked.len()];
        let mut mark = |row, col| swept[trip.floor().index(Cell::new(row, col))] = true;
        let mut before = trip.start_pose();
        match &self.way {
            Way::Steps(steps) => {
                for after in [before].into_iter().chain(steps.iter().map(|step| step.pose)) {
                    // Every move fills the rectangle around its two poses.
                    let cells = [ends(before), ends(after)];
                    for a in cells.as_flattened() {
                        cells.as_flattened().iter().for_each(|b| mark(a.row, b.col));
                    }
                    before = after;
                }
            }
            Way::Legs(commands) => {
                for &Command { from, to, .. } in commands {
                    let cells = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).ceil();
                    for part in (0..=cells as u16).map(|done| f64::from(done) / cells) {
                        let cell =
                            units::cell([0, 1].map(|i| from[i] * (1.0 - part) + to[i] * part));
                        mark(cell.row, cell.col);
                    }
                }
            }
        }
        swept
    }
}

/// The rear and the front of a two-cell pose that fits.
pub fn ends(pose: Pose) -> [Cell; 2] {
    [pose.rear, pose.front().expect("the pose is on the map")]
}

/// The metres that a body drives on `commands`, with cells of `cell` millimetres.
pub fn length(commands: &[Command], cell: u32) -> f64 {
    metres(commands.iter().map(|command| command.distance.abs()).sum::<f64>() * f64::from(cell))
}

/// To a tenth of a degree.
pub fn rounded(turn: f64) -> f64 {
    (turn * 10.0).round() / 10.0 + 0.0
}
