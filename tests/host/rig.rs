//! A board and its planners behind one interface, so that a test is written once for every size.

use pivot_planner::{
    Board, Body, Cols, DrivePlanner, Flood, Leg, PendingReach, PlanError, Planner, Pose, Reach,
    Route, Step, Width,
};
use testkit::judge::{self, drive};

use crate::query::{Grid, Query};

/// What a kind of robot is asked: a [`Query`], or a body's `Trip`.
pub trait Question {
    type Route<'a>;
}

impl Question for Query {
    type Route<'a> = Route<'a>;
}

/// What needs only the board.
pub trait Floor {
    fn size(&self) -> (usize, usize);
    /// Copies `grid` to the board.
    fn load(&mut self, grid: &Grid);
    /// Whether the body fits, and whether it can turn.
    fn room(&self, body: &Body, pose: Pose) -> (bool, bool);
    fn distance_to_obstacle(&self, body: &Body, leg: Leg, driven: u32) -> Option<u32>;
}

pub trait Rig<Q: Question = Query>: Floor {
    fn plan(&mut self, question: &Q) -> Result<Q::Route<'_>, PlanError>;
    fn begin(&mut self, question: &Q);
    /// Whether the search is still pending.
    fn advance(&mut self, question: &Q, budget: u32) -> bool;
    fn route(&self, question: &Q) -> Result<Q::Route<'_>, PlanError>;
    /// In slices of `budget`, if there is one.
    fn reach(&mut self, question: &Q, budget: Option<u32>) -> Result<Reach<'_>, PlanError>;
    fn flood(&mut self, _: &Q) -> Result<Flood<'_>, PlanError> {
        panic!("a body has no flood")
    }
}

impl<P, const N: usize, const M: usize> Floor for (Board<N, M>, P)
where
    Cols<M>: Width,
{
    fn size(&self) -> (usize, usize) {
        (N, M)
    }

    fn load(&mut self, grid: &Grid) {
        self.0 = judge::board(grid);
    }

    fn room(&self, body: &Body, pose: Pose) -> (bool, bool) {
        (body.fits(&self.0, pose), body.can_turn(&self.0, pose.rear))
    }

    fn distance_to_obstacle(&self, body: &Body, leg: Leg, driven: u32) -> Option<u32> {
        body.distance_to_obstacle(&self.0, leg, driven)
    }
}

impl<const N: usize, const M: usize> Rig for (Board<N, M>, (Planner<N, M>, DrivePlanner<N, M>))
where
    Cols<M>: Width,
{
    fn plan(&mut self, Query { costs, start, target }: &Query) -> Result<Route<'_>, PlanError> {
        match costs {
            None => self.1.0.plan(&self.0, *start, target.goal()),
            Some(costs) => self.1.1.plan(&self.0, &drive(costs), *start, target.drive_goal()),
        }
    }

    fn begin(&mut self, query: &Query) {
        match query.costs {
            None => self.1.0.begin(query.start),
            Some(_) => self.1.1.begin(query.start),
        }
    }

    fn advance(&mut self, Query { costs, target, .. }: &Query, budget: u32) -> bool {
        match costs {
            None => self.1.0.advance(&self.0, target.goal(), budget),
            Some(costs) => self.1.1.advance(&self.0, &drive(costs), target.drive_goal(), budget),
        }
        .is_pending()
    }

    fn route(&self, Query { costs, target, .. }: &Query) -> Result<Route<'_>, PlanError> {
        match costs {
            None => self.1.0.route(&self.0, target.goal()),
            Some(costs) => self.1.1.route(&self.0, &drive(costs), target.drive_goal()),
        }
    }

    fn flood(&mut self, Query { costs, target, .. }: &Query) -> Result<Flood<'_>, PlanError> {
        match costs {
            None => self.1.0.flood(&self.0, target.goal()),
            Some(costs) => self.1.1.flood(&self.0, &drive(costs), target.drive_goal()),
        }
    }

    fn reach(
        &mut self,
        &Query { costs, start, .. }: &Query,
        budget: Option<u32>,
    ) -> Result<Reach<'_>, PlanError> {
        let search = match (costs, budget) {
            (None, None) => return self.1.0.reach(&self.0, start),
            (Some(costs), None) => return self.1.1.reach(&self.0, &drive(&costs), start),
            (None, Some(_)) => self.1.0.begin_reach(&self.0, start)?,
            (Some(costs), Some(_)) => self.1.1.begin_reach(&self.0, &drive(&costs), start)?,
        };
        Ok(in_slices(search, budget.unwrap()))
    }
}

pub fn in_slices<const N: usize, const M: usize>(
    mut search: PendingReach<'_, N, M>,
    budget: u32,
) -> Reach<'_>
where
    Cols<M>: Width,
{
    judge::count_slices(|| search.advance(budget).is_pending());
    search.finish()
}

pub fn rig<const N: usize, const M: usize>() -> Box<dyn Rig>
where
    Cols<M>: Width,
{
    Box::new(<(Board<N, M>, (Planner<N, M>, DrivePlanner<N, M>))>::default())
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
