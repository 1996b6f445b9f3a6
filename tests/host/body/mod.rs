//! `BodyPlanner`, against the naive rules in `tests/kit` and against plain geometry.

mod costs;
mod edits;
mod legs;
mod values;

use fastrand::Rng;
use pivot_planner::{
    Board, BodyPlanner, BodyRoute, Cell, Cols, Heading, PlanError, Pose, Reach, Width,
};
use testkit::bodies::{Size, state};
use testkit::judge::point;

use crate::query::{Grid, Target, empty_grid, picture};
use crate::rig::{Question, Rig, in_slices};

impl Question for Trip {
    type Route<'a> = BodyRoute<'a>;
}

impl<const N: usize, const M: usize> Rig<Trip> for (Board<N, M>, BodyPlanner<N, M>)
where
    Cols<M>: Width,
{
    fn plan(&mut self, trip: &Trip) -> Result<BodyRoute<'_>, PlanError> {
        self.1.plan(&self.0, &trip.size.body(), trip.start, trip.target.goal())
    }

    fn begin(&mut self, trip: &Trip) {
        self.1.begin(trip.start);
    }

    fn advance(&mut self, trip: &Trip, budget: u32) -> bool {
        self.1.advance(&self.0, &trip.size.body(), trip.target.goal(), budget).is_pending()
    }

    fn route(&self, trip: &Trip) -> Result<BodyRoute<'_>, PlanError> {
        self.1.route(&self.0, &trip.size.body(), trip.target.goal())
    }

    fn reach(&mut self, trip: &Trip, budget: Option<u32>) -> Result<Reach<'_>, PlanError> {
        let Some(budget) = budget else {
            return self.1.reach(&self.0, &trip.size.body(), trip.start);
        };
        Ok(in_slices(self.1.begin_reach(&self.0, &trip.size.body(), trip.start)?, budget))
    }
}

pub fn rig<const N: usize, const M: usize>() -> Box<dyn Rig<Trip>>
where
    Cols<M>: Width,
{
    Box::new((Board::<N, M>::default(), BodyPlanner::<N, M>::default()))
}

/// Widths on both sides of each edge of a word, of a window of 64 columns, and of a set of words.
/// At 200 the set has room for only one kind of move.
pub fn all_rigs() -> Vec<Box<dyn Rig<Trip>>> {
    macro_rules! rigs {
        ($($rows:literal x $cols:literal),*) => { vec![$(rig::<$rows, $cols>()),*] };
    }
    rigs![
        1 x 40, 40 x 1, 36 x 31, 36 x 32, 40 x 33, 36 x 56, 36 x 57, 36 x 63, 50 x 64, 50 x 65,
        40 x 96, 45 x 97, 9 x 200, 8 x 257, 7 x 1024
    ]
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    pub size: Size,
    pub start: Pose,
    pub target: Target,
}

/// A floor with posts, and walls with doors, spaced so that a body `across` cells wide has a chance.
pub fn any_floor((rows, cols): (usize, usize), across: i32, rng: &mut Rng) -> Grid {
    let mut grid = empty_grid((rows, cols));
    let most = rows * cols / (across * across + 2) as usize / [1, 3, 12][rng.usize(..3)];
    for _ in 0..rng.usize(..=most / 2 + 1) {
        let ((row, col), is_flat) = (point(grid.any_cell(rng)), rng.bool());
        let length = if rng.u8(..4) == 0 { rng.i32(1..6 * across + 6) } else { 1 };
        let door = rng.i32(0..length);
        let door = door + 1..door + 1 + rng.i32(0..=across + 1);
        for at in (0..length).filter(|at| !door.contains(at)) {
            grid.set(if is_flat { (row, col + at) } else { (row + at, col) }, 1);
        }
    }
    grid
}

impl Trip {
    /// A floor for `rig`, and a trip on it whose ends mostly fit.
    pub fn any(rig: &mut dyn Rig<Trip>, rng: &mut Rng) -> (Grid, Self) {
        let most = rig.size().0.min(rig.size().1).min([3, 9, 31][rng.usize(..3)]) as i32;
        let across = 2 * rng.i32(0..=(most - 1) / 2) + 1;
        let grid = any_floor(rig.size(), across, rng);
        rig.load(&grid);
        let trip = Self::any_on(&grid, Size::any(across, rng), rng);
        (grid, trip)
    }

    pub fn any_on(grid: &Grid, size: Size, rng: &mut Rng) -> Self {
        let mut fitting = || {
            let mut pick = || Pose::new(grid.any_cell(rng), Heading::ALL[rng.usize(..4)]);
            let found = (0..60).map(|_| pick()).find(|&pose| grid.body_fits(size, state(pose)));
            found.unwrap_or_else(pick)
        };
        let (start, end) = (fitting(), fitting().rear);
        let target =
            if rng.bool() { Target::Cell(end) } else { Target::any(rng.usize(..3), grid, rng) };
        Self { size, start, target }
    }

    pub fn least_costs(&self, grid: &Grid) -> Vec<u32> {
        let mut best = vec![0; 2 * grid.cells.len()];
        grid.body_costs(
            self.size,
            state(self.start),
            &mut best,
            &mut vec![0; 2 * grid.cells.len()],
        );
        best
    }

    pub fn start_fault(&self, grid: &Grid) -> Option<PlanError> {
        if !grid.contains(point(self.start.rear)) {
            return Some(PlanError::StartOffBoard);
        }
        (!grid.body_fits(self.size, state(self.start))).then_some(PlanError::StartBlocked)
    }

    fn members(&self) -> Vec<(i32, i32)> {
        self.target.members().iter().map(|member| member.rear).collect()
    }

    pub fn expected(&self, grid: &Grid) -> Result<u32, PlanError> {
        self.start_fault(grid).map_or(Ok(()), Err)?;
        let members = self.members();
        let fits = |&at: &_| [false, true].iter().any(|&up| grid.body_fits(self.size, (at, up)));
        if members.is_empty() {
            return Err(PlanError::GoalEmpty);
        } else if !members.iter().any(|&at| grid.contains(at)) {
            return Err(PlanError::GoalOffBoard);
        } else if !members.iter().any(fits) {
            return Err(PlanError::GoalBlocked);
        }
        let best = self.least_costs(grid);
        members.iter().filter_map(|&at| grid.cost_at(&best, at)).min().ok_or(PlanError::NoRoute)
    }

    /// The cost of a route, which must be drivable and end on the goal.
    pub fn replay(&self, grid: &Grid, route: &BodyRoute) -> u32 {
        let (row, col) = grid.drive(self.size, self.start, route);
        assert!(self.members().contains(&(row, col)), "{self:?} on\n{}", picture(grid));
        assert!(self.target.goal().index_of(Cell::new(row as u16, col as u16)).is_some());
        route.cost()
    }

    /// Asserts that `answer` is optimal, or the right error, and says whether it is a route.
    pub fn check(&self, grid: &Grid, answer: Result<BodyRoute, PlanError>) -> bool {
        let cost = answer.map(|route| self.replay(grid, &route));
        assert_eq!(cost, self.expected(grid), "{self:?} on\n{}", picture(grid));
        cost.is_ok()
    }
}
