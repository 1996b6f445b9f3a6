//! A question for either planner, and the oracle's verdict on an answer.

use fastrand::Rng;
use pivot_planner::{Cell, DriveGoal, Goal, Heading, PlanError, Pose, Route};
use testkit::cases::{Case, Map};
use testkit::floors::Kind;
use testkit::judge::{self, covers, point, robot};
use testkit::oracle::{Costs, Robot};

pub type Grid = testkit::oracle::Grid<Vec<u8>>;

pub const OMNI: Costs = [1; 8];

pub fn cell(row: u16, col: u16) -> Cell {
    Cell::new(row, col)
}

pub fn pose(row: u16, col: u16, heading: Heading) -> Pose {
    Pose::new(cell(row, col), heading)
}

pub fn empty_grid((rows, cols): (usize, usize)) -> Grid {
    Grid { rows: rows as i32, cols: cols as i32, cells: vec![0; rows * cols] }
}

/// A floor of any kind, in either orientation, often with some cells flipped.
pub fn any_grid((rows, cols): (usize, usize), rng: &mut Rng) -> Grid {
    let kind = if rng.bool() { Kind::Scattered(rng.u8(..35)) } else { Kind::ALL[rng.usize(..7)].1 };
    let mut grid = empty_grid((rows, cols));
    grid.draw(kind, rng);
    if rng.bool() {
        let mut turned = empty_grid((cols, rows));
        turned.draw(kind, rng);
        grid.cells =
            (0..rows * cols).map(|at| turned.cells[at % cols * rows + at / cols]).collect();
    }
    for _ in 0..rng.usize(..=rows * cols / 20) * rng.usize(..2) {
        grid.cells[rng.usize(..rows * cols)] ^= 1;
    }
    grid
}

pub fn picture(grid: &Grid) -> String {
    let draw =
        |row: &[u8]| row.iter().map(|&cell| ['.', '#'][usize::from(cell)]).collect::<String>();
    grid.cells.chunks(grid.cols as usize).map(|row| draw(row) + "\n").collect()
}

pub fn least_costs(grid: &Grid, costs: &Costs, from: impl IntoIterator<Item = Robot>) -> Vec<u32> {
    let mut best = vec![0; grid.robot_count()];
    grid.least_costs(costs, from, &mut best, &mut vec![0; grid.robot_count()]);
    best
}

/// Random costs for the moves whose bits are set in `subset`.
pub fn any_costs(subset: u8, rng: &mut Rng) -> Costs {
    let most = [1, 3, 15][rng.usize(..3)];
    std::array::from_fn(|action| u32::from(subset >> action & 1) * rng.u32(1..=most))
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Cell(Cell),
    Rect(Cell, Cell),
    Cells(Vec<Cell>),
    Pose(Pose),
    Poses(Vec<Pose>),
    RearOn(Cell),
    FrontOn(Cell),
}

impl Target {
    /// Kinds 0 to 2 are cells, 3 and 4 are poses, and 5 and 6 are for one end.
    pub fn any(kind: usize, grid: &Grid, rng: &mut Rng) -> Self {
        let near = |to: Cell, rng: &mut Rng| {
            let reach = [2, 5, 70][rng.usize(..3)];
            let mut shift = |at: u16| at.saturating_add_signed(rng.i16(-reach..=reach));
            cell(shift(to.row), shift(to.col))
        };
        let count = if rng.u8(..8) == 0 { rng.usize(..80) } else { rng.usize(..6) };
        match kind {
            0 => Self::Cell(grid.any_pose(rng).rear),
            1 => {
                let corner = near(grid.any_cell(rng), rng);
                Self::Rect(corner, near(corner, rng))
            }
            2 => Self::Cells((0..count).map(|_| near(grid.any_cell(rng), rng)).collect()),
            3 => Self::Pose(grid.any_pose(rng)),
            5 => Self::RearOn(near(grid.any_cell(rng), rng)),
            6 => Self::FrontOn(grid.any_pose(rng).rear),
            _ => {
                let mut any = || Pose::new(grid.any_cell(rng), grid.any_pose(rng).heading);
                Self::Poses((0..count).map(|_| any()).collect())
            }
        }
    }

    pub fn goal(&self) -> Goal<'_> {
        match self {
            Self::Cell(cell) => (*cell).into(),
            Self::Rect(corner, opposite) => Goal::rect(*corner, *opposite),
            Self::Cells(cells) => cells.as_slice().into(),
            _ => panic!("only a drive can be sent to a pose"),
        }
    }

    pub fn drive_goal(&self) -> DriveGoal<'_> {
        match self {
            Self::Pose(pose) => (*pose).into(),
            Self::Poses(poses) => poses.as_slice().into(),
            Self::RearOn(cell) => DriveGoal::rear_on(*cell),
            Self::FrontOn(cell) => DriveGoal::front_on(*cell),
            _ => self.goal().into(),
        }
    }

    pub fn accepts(&self, at: Robot) -> bool {
        let between = |at: i32, a: u16, b: u16| (a.min(b).into()..=a.max(b).into()).contains(&at);
        match self {
            Self::Cell(cell) => covers(at, *cell),
            Self::Rect(a, b) => [at.rear, at.front]
                .iter()
                .any(|end| between(end.0, a.row, b.row) && between(end.1, a.col, b.col)),
            Self::Cells(cells) => cells.iter().any(|&cell| covers(at, cell)),
            Self::RearOn(cell) => at.rear == point(*cell),
            Self::FrontOn(cell) => at.front == point(*cell),
            Self::Pose(pose) => robot(*pose) == at,
            Self::Poses(poses) => poses.iter().any(|&pose| robot(pose) == at),
        }
    }

    /// Each member as the two points that it needs.
    pub fn members(&self) -> Vec<Robot> {
        let on = |cell| Robot { rear: point(cell), front: point(cell) };
        match self {
            Self::Cell(cell) | Self::RearOn(cell) | Self::FrontOn(cell) => vec![on(*cell)],
            Self::Rect(a, b) => (a.row.min(b.row)..=a.row.max(b.row))
                .flat_map(|row| {
                    (a.col.min(b.col)..=a.col.max(b.col)).map(move |col| on(cell(row, col)))
                })
                .collect(),
            Self::Cells(cells) => cells.iter().copied().map(on).collect(),
            Self::Pose(pose) => vec![robot(*pose)],
            Self::Poses(poses) => poses.iter().copied().map(robot).collect(),
        }
    }

    pub fn fault(&self, grid: &Grid) -> Option<PlanError> {
        let members = self.members();
        if members.is_empty() {
            Some(PlanError::GoalEmpty)
        } else if !members.iter().any(|&member| is_on(grid, member)) {
            Some(PlanError::GoalOffBoard)
        } else {
            (!members.iter().any(|&member| grid.fits(member))).then_some(PlanError::GoalBlocked)
        }
    }
}

fn is_on(grid: &Grid, robot: Robot) -> bool {
    grid.contains(robot.rear) && grid.contains(robot.front)
}

pub fn start_fault(grid: &Grid, start: Pose) -> Option<PlanError> {
    if !is_on(grid, robot(start)) {
        Some(PlanError::StartOffBoard)
    } else {
        (!grid.fits(robot(start))).then_some(PlanError::StartBlocked)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    /// `None` asks `Planner`.
    pub costs: Option<Costs>,
    pub start: Pose,
    pub target: Target,
}

impl Query {
    pub fn any(for_drive: bool, grid: &Grid, rng: &mut Rng) -> Self {
        let costs = for_drive.then(|| any_costs(rng.u8(..) | rng.u8(..), rng));
        let target = Target::any(rng.usize(..if for_drive { 7 } else { 3 }), grid, rng);
        Self { costs, start: grid.any_pose(rng), target }
    }

    pub fn expected(&self, grid: &Grid) -> Result<u32, PlanError> {
        if let Some(fault) = start_fault(grid, self.start).or_else(|| self.target.fault(grid)) {
            return Err(fault);
        }
        let best = least_costs(grid, &self.costs.unwrap_or(OMNI), [robot(self.start)]);
        grid.cheapest(&best, |at| self.target.accepts(at)).ok_or(PlanError::NoRoute)
    }

    /// The cost of a route, which must be drivable and end on the goal.
    pub fn replay(&self, grid: &Grid, route: Route) -> u32 {
        let (end, cost) = judge::replay(grid, &self.costs.unwrap_or(OMNI), self.start, route);
        assert!(self.target.accepts(end), "{self:?} ends at {end:?} on\n{}", picture(grid));
        cost
    }

    /// Asserts that `answer` is optimal, or the right error.
    pub fn check(&self, grid: &Grid, answer: Result<Route, PlanError>) {
        let cost = answer.map(|route| self.replay(grid, route));
        assert_eq!(cost, self.expected(grid), "{self:?} on\n{}", picture(grid));
    }
}

/// The floor of one of the benchmark's cases.
pub fn case_grid(case: &Case) -> Grid {
    let (side, text) = match case.board() {
        Map::Small(board) => (32, board.to_string()),
        Map::Large(board) => (100, board.to_string()),
    };
    let cells = text.lines().flat_map(str::bytes).map(|cell| (cell == b'#').into()).collect();
    Grid { rows: side, cols: side, cells }
}
