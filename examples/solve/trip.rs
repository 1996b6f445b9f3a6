//! The question that the arguments ask about a map.

use pivot_planner::{Board, Cell, Heading, Point, Pose};

use crate::answer;
use crate::args::Args;
use crate::floor::{Floor, MAX_SIDE, Map};
use crate::place::{Place, Spot};
use crate::robot::Robot;
use crate::units::{At, centre, coordinates};

const HEADINGS: [Heading; 4] = [Heading::East, Heading::South, Heading::West, Heading::North];

pub struct Trip<'a> {
    pub map: &'a Map,
    pub robot: &'a Robot,
    pub board: Box<Board<MAX_SIDE>>,
    pub start: End,
    pub goal: End,
    /// A sweep, an exploration and a recording have none, and `goal` is then the start.
    pub has_goal: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Which {
    Start,
    Goal,
}

/// The start or the goal.
#[derive(Clone, Copy)]
pub struct End {
    pub place: Place,
    /// The nearest cell of the map. Only under `--nearest` can a goal be off it.
    pub cell: Cell,
    pub is_on_map: bool,
    /// The row and the column, on the map or off it.
    pub at: At,
    /// The same, for the very point that the user gave.
    pub exact: At,
}

impl End {
    fn new(place: Place, map: &Map) -> Result<Self, String> {
        let (at, exact) = match place.spot {
            Spot::Cell(cell) => (centre(cell), centre(cell)),
            Spot::Point(point) => {
                let scale = map.scale_for("a place in metres")?;
                let size = f64::from(scale.cell_size());
                let from = |Point { x, y }| {
                    [f64::from(y) - f64::from(point.y), f64::from(point.x) - f64::from(x)]
                        .map(|length| length / size)
                };
                let [down, across] = from(scale.top_left());
                ([down.ceil() - 1.0, across.floor()], from(scale.centre(Cell::new(0, 0))))
            }
        };
        // A cast to `u16` stops at 0.
        let [row, col] = at.map(|at| at as u16);
        let cell = Cell::new(row.min(map.floor.rows - 1), col.min(map.floor.cols - 1));
        Ok(Self { place, cell, is_on_map: at == centre(cell), at, exact })
    }

    pub fn pose(self) -> Option<Pose> {
        self.place.heading.map(|heading| Pose::new(self.cell, heading))
    }

    /// In cells, in a straight line.
    pub fn distance(self, cell: Cell) -> f64 {
        (self.at[0] - f64::from(cell.row)).hypot(self.at[1] - f64::from(cell.col))
    }
}

impl<'a> Trip<'a> {
    /// Fails with a message if the robot does not fit on the start or the goal.
    pub fn new(map: &'a Map, robot: &'a Robot, args: &Args) -> Result<Self, String> {
        let floor = &map.floor;
        let board = floor.board();
        // A default takes the units of the other end, or else metres if the map has them.
        let in_metres = args.start().or(args.goal()).is_none_or(Place::is_in_metres);
        let default =
            |cell, heading| Place::new(centre(cell), heading, map.frame().filter(|_| in_metres));
        let facing =
            |rear| HEADINGS.into_iter().find(|&to| robot.fits(&board, Pose::new(rear, to)));
        let heading = map.start.and_then(facing).unwrap_or(Heading::East);
        let start = default(map.start.unwrap_or(Cell::new(0, 0)), Some(heading));
        let goal = default(map.goal.unwrap_or(Cell::new(floor.rows - 1, floor.cols - 1)), None);
        let start = End::new(args.start().unwrap_or(start), map)?;
        let has_goal = args.sweep.cover.is_none() && !args.explore;
        let goal = if has_goal { End::new(args.goal().unwrap_or(goal), map)? } else { start };
        let trip = Self { map, robot, board, start, goal, has_goal };

        let mut faults = Vec::new();
        let ends = [(Which::Start, start), (Which::Goal, goal)];
        for (which, end) in ends.into_iter().take(if args.nearest || !has_goal { 1 } else { 2 }) {
            // The navigator is not bound to the grid, so the drive finds out whether it can start.
            if args.simulate && which == Which::Start && end.is_on_map && floor.is_free(end.cell) {
                continue;
            }
            faults.extend(trip.fault(end).map(|cause| trip.refusal(which, &cause, args)));
        }
        faults.dedup();
        let is_walled = |cell| floor.contains(cell) && !map.walls().is_free(cell);
        let front = trip.start_pose().front().filter(|_| matches!(robot, Robot::TwoCells(_)));
        if map.is_text && start.is_on_map && (is_walled(start.cell) || front.is_some_and(is_walled))
        {
            faults.push(args.polarity().into());
        }
        if faults.is_empty() { Ok(trip) } else { Err(faults.join("\n")) }
    }

    /// One that has been driven from `start` already, so nothing is checked.
    pub fn driven(map: &'a Map, robot: &'a Robot, start: Place) -> Result<Self, String> {
        let start = End::new(start, map)?;
        Ok(Self { map, robot, board: map.floor.board(), start, goal: start, has_goal: false })
    }

    /// Says that an end is refused for this `cause`, and where the robot would fit.
    pub fn refusal(&self, which: Which, cause: &str, args: &Args) -> String {
        let (end, name, flag, given) = match which {
            Which::Start => (self.start, "start", "--from", args.start()),
            Which::Goal => (self.goal, "goal", "--to", args.goal()),
        };
        let Some(pose) = self.nearest_fit(end) else { return self.fits_nowhere() };
        let (mut cell, mut heading) = (pose.rear, end.place.heading.and(Some(pose.heading)));
        // A goal that fits is no use behind a wall.
        if let Some(reach) = self.reach().filter(|_| which == Which::Goal)
            && !reach[self.floor().index(cell)]
        {
            let within = self.floor().cells().filter(|&cell| reach[self.floor().index(cell)]);
            let nearest = within.min_by(|&a, &b| end.distance(a).total_cmp(&end.distance(b)));
            (cell, heading) = (nearest.expect("the start is within reach"), None);
        }
        let hint = self.place_like(end, centre(cell), heading);
        let default = if given.is_none() { "default " } else { "" };
        let xy = if hint.is_in_metres() { "-xy" } else { "" };
        format!("the {default}{name} {} {cause}; try {flag}{xy} {hint}", end.place)
    }

    /// For each cell, whether the planner can get to it, if the start fits on the grid.
    pub fn reach(&self) -> Option<Vec<bool>> {
        self.fault(self.start).is_none().then(|| answer::reach(self))
    }

    pub fn floor(&self) -> &'a Floor {
        &self.map.floor
    }

    pub fn start_pose(&self) -> Pose {
        self.start.pose().expect("a start has a heading")
    }

    /// `at`, in the units that `end` was given in.
    pub fn place_like(&self, end: End, at: At, heading: Option<Heading>) -> Place {
        Place::new(at, heading, self.map.scale.filter(|_| end.place.is_in_metres()))
    }

    /// Why the robot cannot stand on `end`, if it cannot.
    pub fn fault(&self, end: End) -> Option<String> {
        let floor = self.floor();
        let front = match (self.robot, end.pose()) {
            (Robot::TwoCells(_), Some(pose)) => pose.front(),
            _ => Some(end.cell),
        };
        let Some(front) = front.filter(|&front| end.is_on_map && floor.contains(front)) else {
            return Some(format!("is off the map, {}", self.extent(end)));
        };
        let is_allowed = |heading| end.place.heading.is_none_or(|given| given == heading);
        let fits = |to| is_allowed(to) && self.robot.fits(&self.board, Pose::new(end.cell, to));
        if self.map.is_kept_out(end.cell) || self.map.is_kept_out(front) {
            Some("is in a keep-out zone, or outside the boundary".into())
        } else if !floor.is_free(end.cell) || !floor.is_free(front) {
            Some("is blocked".into())
        } else if matches!(self.robot, Robot::Body(_)) && !HEADINGS.into_iter().any(fits) {
            Some("is too near an obstacle for the robot to fit".into())
        } else {
            None
        }
    }

    fn extent(&self, end: End) -> String {
        let Floor { rows, cols, .. } = *self.floor();
        let Some(scale) = self.map.scale.filter(|_| end.place.is_in_metres()) else {
            return format!("whose last row is {} and last column {}", rows - 1, cols - 1);
        };
        let (Point { x, y }, size) = (scale.top_left(), scale.cell_size() as i32);
        let low = Point::new(x, y - i32::from(rows) * size);
        let high = Point::new(x + i32::from(cols) * size, y);
        format!("whose free cells lie between {} and {}", coordinates(low), coordinates(high))
    }

    /// A pose on this side of the walls if there is one nearby, and otherwise the nearest of all.
    fn nearest_fit(&self, end: End) -> Option<Pose> {
        let heading = end.place.heading.unwrap_or(Heading::East);
        let here = Some(Pose::new(end.cell, heading)).filter(|_| end.is_on_map);
        let nearby = here.and_then(|pose| self.robot.nearest_fit(&self.board, pose));
        let nearer = |best: Option<Pose>, cell| {
            let is_nearer = best.is_none_or(|best| end.distance(cell) < end.distance(best.rear));
            let mut poses = [heading].into_iter().chain(HEADINGS).map(|to| Pose::new(cell, to));
            poses.find(|&pose| is_nearer && self.robot.fits(&self.board, pose)).or(best)
        };
        let free = self.floor().cells().filter(|&cell| self.floor().is_free(cell));
        nearby.or_else(|| free.fold(None, nearer))
    }

    fn fits_nowhere(&self) -> String {
        let needs = match self.robot {
            Robot::TwoCells(_) => "it needs two free cells side by side",
            Robot::Body(_) => "check that its size and --cell are in metres",
        };
        format!("the robot fits nowhere on this map: {needs}")
    }

    /// The cell that the goal is, or the two that it covers.
    pub fn goal_cells(&self) -> [Cell; 2] {
        let front = self.goal.pose().and_then(Pose::front);
        [
            self.goal.cell,
            front.filter(|&cell| self.floor().contains(cell)).unwrap_or(self.goal.cell),
        ]
    }
}
