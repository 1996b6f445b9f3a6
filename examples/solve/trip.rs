//! The question that the arguments ask about a floor, and its answer.

use std::sync::Mutex;

use pivot_planner::{
    Board, Cell, Drive, DriveGoal, DrivePlanner, Heading, Move, Planner, Pose, Route, Run, Step,
};

use crate::args::{Args, Place};
use crate::floor::{Floor, MAX_SIDE, Map};

// Every map is planned on the largest board, with the cells beyond it blocked.
static PLANNER: Mutex<Planner<MAX_SIDE>> = Mutex::new(Planner::new());
static DRIVE_PLANNER: Mutex<DrivePlanner<MAX_SIDE>> = Mutex::new(DrivePlanner::new());

pub struct Trip<'a> {
    pub floor: &'a Floor,
    pub start: Pose,
    pub goal: Place,
    pub drive: Drive,
    board: Board<MAX_SIDE>,
}

pub struct Found {
    pub cost: u32,
    pub steps: Vec<Step>,
    pub runs: Vec<Run>,
}

impl<'a> Trip<'a> {
    /// Fails with a message if the start or the goal is blocked or off the map.
    pub fn new(map: &'a Map, args: &Args) -> Result<Self, String> {
        let floor = &map.floor;
        let on_mark = |rear| {
            let poses = [Heading::East, Heading::South, Heading::West, Heading::North]
                .map(|heading| Pose::new(rear, heading));
            poses.into_iter().find(|&pose| floor.fits(pose)).unwrap_or(poses[0])
        };
        let start = args
            .from
            .or(map.start.map(on_mark))
            .unwrap_or(Pose::new(Cell::new(0, 0), Heading::East));
        let corner = Cell::new(floor.rows - 1, floor.cols - 1);
        let goal = args.to.unwrap_or(Place { cell: map.goal.unwrap_or(corner), heading: None });
        if floor.poses().next().is_none() {
            let needs = "it needs two free cells side by side";
            return Err(format!(
                "the robot fits nowhere on this map: {needs}\n{}",
                args.polarity()
            ));
        }
        let mut faults: Vec<String> = [
            fault(floor, start.into(), "start", "--from", args.from.is_none()),
            fault(floor, goal, "goal", "--to", args.to.is_none()),
        ]
        .into_iter()
        .flatten()
        .collect();
        if start.front().is_some_and(|front| floor.contains(front)) && !floor.fits(start) {
            faults.push(args.polarity().into());
        }
        if !faults.is_empty() {
            return Err(faults.join("\n"));
        }
        let board = Board::from_fn(|cell| !floor.is_free(cell));
        Ok(Self { floor, start, goal, drive: args.drive(), board })
    }

    /// An optimal route, if there is one.
    pub fn plan(&self) -> Option<Found> {
        let keep = |route: Route<'_>| Found {
            cost: route.cost(),
            runs: route.runs().collect(),
            steps: route.collect(),
        };
        if self.drive == Drive::OMNI && self.goal.heading.is_none() {
            let mut planner = PLANNER.lock().expect("there is one thread");
            planner.plan(&self.board, self.start, self.goal.cell).map(keep).ok()
        } else {
            let goal = self.goal.pose().map_or(self.goal.cell.into(), DriveGoal::pose);
            let mut planner = DRIVE_PLANNER.lock().expect("there is one thread");
            planner.plan(&self.board, &self.drive, self.start, goal).map(keep).ok()
        }
    }

    /// For each cell, whether the robot can get an end onto it.
    pub fn reach(&self) -> Vec<bool> {
        // A flood says which poses lead to its goal. With every move undone, those are the poses
        // that the start leads to.
        let moves = Move::ALL.into_iter().filter(|&action| self.drive.cost(action).is_some());
        let undone = moves.fold(Drive::NONE, |drive, action| drive.with(action.inverse(), 1));
        let mut planner = DRIVE_PLANNER.lock().expect("there is one thread");
        let flood = planner.flood(&self.board, &undone, self.start).expect("the start fits");

        let mut reach = vec![false; self.floor.blocked.len()];
        for pose in self.floor.poses().filter(|&pose| flood.next_step(pose).is_ok()) {
            ends(pose).into_iter().for_each(|cell| reach[self.floor.index(cell)] = true);
        }
        reach
    }

    /// For each cell, whether the robot stands on it or swings through it on the way.
    pub fn swept(&self, steps: &[Step]) -> Vec<bool> {
        let mut swept = vec![false; self.floor.blocked.len()];
        let mut before = self.start;
        for after in [self.start].into_iter().chain(steps.iter().map(|step| step.pose)) {
            // Every move fills the rectangle around its two poses.
            let cells = [ends(before), ends(after)];
            for a in cells.as_flattened() {
                for b in cells.as_flattened() {
                    swept[self.floor.index(Cell::new(a.row, b.col))] = true;
                }
            }
            before = after;
        }
        swept
    }

    /// The cell that the goal is, or the two that it covers.
    pub fn goal_cells(&self) -> [Cell; 2] {
        self.goal.pose().map_or([self.goal.cell; 2], ends)
    }
}

/// The rear and the front of a pose that fits.
pub fn ends(pose: Pose) -> [Cell; 2] {
    [pose.rear, pose.front().expect("the pose is on the map")]
}

/// What is wrong with `place`, if anything, and the nearest place of its kind that fits.
fn fault(floor: &Floor, place: Place, name: &str, flag: &str, is_default: bool) -> Option<String> {
    let cells = [Some(place.cell), place.pose().map_or(Some(place.cell), Pose::front)];
    let cause = if !cells.iter().all(|cell| cell.is_some_and(|cell| floor.contains(cell))) {
        format!(
            "off the map, whose last row is {} and last column {}",
            floor.rows - 1,
            floor.cols - 1
        )
    } else if !cells.into_iter().flatten().all(|cell| floor.is_free(cell)) {
        "blocked".into()
    } else {
        return None;
    };
    let distance = |pose: &Pose| {
        let (down, right) =
            (pose.rear.row.abs_diff(place.cell.row), pose.rear.col.abs_diff(place.cell.col));
        (u32::from(down) + u32::from(right), Some(pose.heading) != place.heading)
    };
    let nearest = floor.poses().min_by_key(distance)?;
    let hint = Place { cell: nearest.rear, heading: place.heading.and(Some(nearest.heading)) };
    let default = if is_default { "default " } else { "" };
    Some(format!("the {default}{name} {place} is {cause}; try {flag} {hint}"))
}
