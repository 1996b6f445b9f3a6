//! A board and both planners behind one interface, so that a test is written once for every size.

use pivot_planner::{
    Board, Cols, DrivePlanner, Flood, PlanError, Planner, Reach, Route, Step, Width,
};
use testkit::judge::{self, drive};

use crate::query::{Grid, Query};

pub trait Rig {
    fn size(&self) -> (usize, usize);
    /// Copies `grid` to the board.
    fn load(&mut self, grid: &Grid);
    fn plan(&mut self, query: &Query) -> Result<Route<'_>, PlanError>;
    fn begin(&mut self, query: &Query);
    /// Whether the search is still pending.
    fn advance(&mut self, query: &Query, budget: u32) -> bool;
    fn route(&self, query: &Query) -> Result<Route<'_>, PlanError>;
    fn flood(&mut self, query: &Query) -> Result<Flood<'_>, PlanError>;
    /// In slices of `budget`, if there is one.
    fn reach(&mut self, query: &Query, budget: Option<u32>) -> Result<Reach<'_>, PlanError>;
}

struct Sized<const N: usize, const M: usize>(Board<N, M>, Planner<N, M>, DrivePlanner<N, M>)
where
    Cols<M>: Width;

impl<const N: usize, const M: usize> Rig for Sized<N, M>
where
    Cols<M>: Width,
{
    fn size(&self) -> (usize, usize) {
        (N, M)
    }

    fn load(&mut self, grid: &Grid) {
        self.0 = judge::board(grid);
    }

    fn plan(&mut self, Query { costs, start, target }: &Query) -> Result<Route<'_>, PlanError> {
        match costs {
            None => self.1.plan(&self.0, *start, target.goal()),
            Some(costs) => self.2.plan(&self.0, &drive(costs), *start, target.drive_goal()),
        }
    }

    fn begin(&mut self, query: &Query) {
        match query.costs {
            None => self.1.begin(query.start),
            Some(_) => self.2.begin(query.start),
        }
    }

    fn advance(&mut self, Query { costs, target, .. }: &Query, budget: u32) -> bool {
        match costs {
            None => self.1.advance(&self.0, target.goal(), budget),
            Some(costs) => self.2.advance(&self.0, &drive(costs), target.drive_goal(), budget),
        }
        .is_pending()
    }

    fn route(&self, Query { costs, target, .. }: &Query) -> Result<Route<'_>, PlanError> {
        match costs {
            None => self.1.route(&self.0, target.goal()),
            Some(costs) => self.2.route(&self.0, &drive(costs), target.drive_goal()),
        }
    }

    fn flood(&mut self, Query { costs, target, .. }: &Query) -> Result<Flood<'_>, PlanError> {
        match costs {
            None => self.1.flood(&self.0, target.goal()),
            Some(costs) => self.2.flood(&self.0, &drive(costs), target.drive_goal()),
        }
    }

    fn reach(
        &mut self,
        &Query { costs, start, .. }: &Query,
        budget: Option<u32>,
    ) -> Result<Reach<'_>, PlanError> {
        let mut search = match (costs, budget) {
            (None, None) => return self.1.reach(&self.0, start),
            (Some(costs), None) => return self.2.reach(&self.0, &drive(&costs), start),
            (None, Some(_)) => self.1.begin_reach(&self.0, start)?,
            (Some(costs), Some(_)) => self.2.begin_reach(&self.0, &drive(&costs), start)?,
        };
        assert!((0..10_000_000).any(|_| search.advance(budget.unwrap()).is_ready()));
        Ok(search.finish())
    }
}

pub fn rig<const N: usize, const M: usize>() -> Box<dyn Rig>
where
    Cols<M>: Width,
{
    Box::new(Sized::<N, M>(Board::default(), Planner::default(), DrivePlanner::default()))
}

/// A few shapes: one tile, several, and one row.
pub fn some_rigs() -> Vec<Box<dyn Rig>> {
    vec![rig::<8, 8>(), rig::<40, 65>(), rig::<1, 40>()]
}

/// Those, and widths on both sides of each edge of a word, a tile and a set of tiles.
pub fn all_rigs() -> Vec<Box<dyn Rig>> {
    macro_rules! rigs {
        ($($rows:literal x $cols:literal),*) => { vec![$(rig::<$rows, $cols>()),*] };
    }
    let mut rigs = some_rigs();
    rigs.extend(rigs![
        1 x 1, 40 x 1, 31 x 31, 32 x 32, 33 x 33, 63 x 63, 64 x 64, 65 x 65, 100 x 100,
        9 x 31, 50 x 32, 12 x 33, 7 x 56, 7 x 57, 20 x 63, 5 x 64, 11 x 100,
        5 x 200, 5 x 201, 4 x 392, 4 x 393, 3 x 776, 3 x 777, 6 x 1024, 1024 x 3
    ]);
    rigs
}

/// An answer in a form that can be kept and compared.
pub fn steps(answer: Result<Route, PlanError>) -> Result<Vec<Step>, PlanError> {
    answer.map(Iterator::collect)
}
