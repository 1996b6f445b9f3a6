//! The self-test that the chips run: a seeded floor, and each planner's answers on it against the
//! oracle's. A wrong answer panics.

use core::task::Poll;

use fastrand::Rng;
use pivot_planner::{
    Board, BodyPlanner, Cell, Cols, Drive, DriveGoal, DrivePlanner, Goal, Heading, Plan, PlanError,
    Planner, Point, Pose, Reach, Route, Scale, Width,
};

use crate::bodies::{Size, state};
use crate::floors::Kind;
use crate::judge::{self, count_slices, covers, point, robot};
use crate::oracle::{Costs, Grid, Robot};

/// What the rounds have checked.
#[derive(Default)]
pub struct Tally {
    pub answers: u32,
    /// How many were routes: for two cells, and for a body.
    routes: [u32; 2],
}

impl Tally {
    /// Whether the floors were open enough to test more than "no route".
    pub fn has_enough_routes(&self) -> bool {
        self.routes[0] > self.answers / 4 && self.routes[1] > self.answers / 12
    }
}

/// One floor of `N` by `M` cells, which is at most `CELLS`. Its methods are never inlined, so that
/// the stack holds one planner at a time.
pub struct Round<'a, const N: usize, const M: usize, const CELLS: usize>
where
    Cols<M>: Width,
{
    grid: Grid<[u8; CELLS]>,
    board: Board<N, M>,
    rng: &'a mut Rng,
    tally: &'a mut Tally,
}

impl<'a, const N: usize, const M: usize, const CELLS: usize> Round<'a, N, M, CELLS>
where
    Cols<M>: Width,
{
    pub fn new(number: usize, rng: &'a mut Rng, tally: &'a mut Tally) -> Self {
        let mut grid = Grid { rows: N as i32, cols: M as i32, cells: [0; CELLS] };
        grid.draw(Kind::ALL[number % Kind::ALL.len()].1, rng);
        Self { board: judge::board(&grid), grid, rng, tally }
    }

    #[inline(never)]
    pub fn planner(&mut self) {
        let (mut planner, board) = (Planner::<N, M>::new(), &self.board.clone());
        let start = self.grid.any_pose(self.rng);
        let cells = [self.grid.any_pose(self.rng).rear, self.grid.any_cell(self.rng)];
        let on_cells = |at| cells.iter().any(|&cell| covers(at, cell));
        let goal = Goal::any_of(&cells);
        let is_route = self.judge(&[1; 8], start, &on_cells, planner.plan(board, start, goal));

        let mut search = planner.begin_reach(board, start).unwrap();
        self.slice(|budget| search.advance(budget));
        check_reach(search.finish(), &cells, is_route);

        let near = board.nearest_fit(Pose::new(cells[1], start.heading), 3);
        assert!(near.is_none_or(|near| self.grid.fits(robot(near))));
        assert!(board.nearest_fit(start, 3) == Some(start));
    }

    #[inline(never)]
    pub fn drive_planner(&mut self) {
        let (mut planner, board) = (DrivePlanner::<N, M>::new(), &self.board.clone());
        let costs =
            [(); 8].map(|()| self.rng.u32(..=Drive::MAX_COST) * u32::from(self.rng.u8(..5) > 0));
        let drive = &judge::drive(&costs);
        let (start, dock) = (self.grid.any_pose(self.rng), self.grid.any_pose(self.rng));
        let cells = [dock.rear, self.grid.any_cell(self.rng)];
        let on_cells = |at| cells.iter().any(|&cell| covers(at, cell));
        let answer = planner.flood(board, drive, &cells).and_then(|flood| flood.route(start));
        let is_route = self.judge(&costs, start, &on_cells, answer);
        check_reach(planner.reach(board, drive, start).unwrap(), &cells, is_route);

        let (at, kind) = (point(dock.rear), self.rng.u8(..3));
        let (goal, is_goal): (_, &dyn Fn(Robot) -> bool) = match kind {
            0 => (DriveGoal::pose(dock), &|robot| robot == judge::robot(dock)),
            1 => (DriveGoal::rear_on(dock.rear), &|robot| robot.rear == at),
            _ => (DriveGoal::front_on(dock.rear), &|robot| robot.front == at),
        };
        planner.begin(start);
        self.slice(|budget| planner.advance(board, drive, goal, budget));
        self.judge(&costs, start, is_goal, planner.route(board, drive, goal));
    }

    /// It clears two patches of the floor, so that the body has somewhere to start and to end.
    #[inline(never)]
    pub fn body_planner(&mut self) {
        let across = 1 + 2 * self.rng.i32(0..=(N.min(M).min(7) as i32 - 1) / 2);
        let size = Size::any(across, self.rng);
        let (from, to) = (self.clear_patch(across), self.clear_patch(across));
        let (body, board) = (&size.body(), &self.board.clone());
        let start = Pose::new(from, Heading::ALL[usize::from(self.rng.u8(..4))]);

        let (mut best, mut line) = ([[0; 2]; CELLS], [[0; 2]; CELLS]);
        let (best, line) = (best[..N * M].as_flattened_mut(), line[..N * M].as_flattened_mut());
        self.grid.body_costs(size, state(start), best, line);
        let least = self.grid.cost_at(best, point(to)).ok_or(PlanError::NoRoute);

        let mut planner = BodyPlanner::<N, M>::new();
        assert!(planner.plan(board, body, start, to).map(|route| route.cost()) == least);
        planner.begin(start);
        self.slice(|budget| planner.advance(board, body, to, budget));
        let cost = planner.route(board, body, to).map(|route| {
            assert!(self.grid.drive(size, start, &route) == point(to));
            assert!(route.legs().all(|leg| body.distance_to_obstacle(board, leg, 0).is_none()));
            route.cost()
        });
        assert!(cost == least);
        check_reach(planner.reach(board, body, start).unwrap(), &[to], least.is_ok());
        self.tally.answers += 1;
        self.tally.routes[1] += u32::from(least.is_ok());

        let pose = Pose::new(self.grid.any_cell(self.rng), start.heading);
        assert!(body.fits(board, pose) == self.grid.body_fits(size, state(pose)));
        assert!(body.can_turn(board, pose.rear) == self.grid.has_room(size, point(pose.rear)));
        let near = body.nearest_fit(board, pose, 3);
        assert!(near.is_none_or(|near| self.grid.body_fits(size, state(near))));

        let scale = Scale::new(size.cell as u32, Point::new(-70_000, self.rng.i32(0..1 << 29)));
        assert!(scale.cell_at(scale.centre(to)) == Ok(to));
    }

    /// Frees a square of an odd number of cells a side, and gives its middle.
    fn clear_patch(&mut self, side: i32) -> Cell {
        let (top, left) = (self.rng.i32(0..=N as i32 - side), self.rng.i32(0..=M as i32 - side));
        let corner = |by| Cell::new((top + by) as u16, (left + by) as u16);
        self.board.fill_rect(corner(0), corner(side - 1), false).unwrap();
        (0..side * side).for_each(|at| self.grid.set((top + at / side, left + at % side), 0));
        corner(side / 2)
    }

    fn slice(&mut self, mut advance: impl FnMut(u32) -> Poll<()>) {
        count_slices(|| advance(self.rng.u32(..20)).is_pending());
    }

    /// Whether the answer, which must be right, is a route.
    #[inline(never)]
    fn judge(
        &mut self,
        costs: &Costs,
        start: Pose,
        is_goal: &dyn Fn(Robot) -> bool,
        answer: Result<Route<'_>, PlanError>,
    ) -> bool {
        let (mut best, mut line) = ([[0; 4]; CELLS], [[0; 4]; CELLS]);
        let (best, line) = (best[..N * M].as_flattened_mut(), line[..N * M].as_flattened_mut());
        self.grid.least_costs(costs, [robot(start)], best, line);

        let cost = answer.map(|route| {
            check_plan(route.clone());
            let (end, cost) = judge::replay(&self.grid, costs, start, route);
            assert!(is_goal(end));
            cost
        });
        assert!(cost == self.grid.cheapest(best, is_goal).ok_or(PlanError::NoRoute));
        self.tally.answers += 1;
        self.tally.routes[0] += u32::from(cost.is_ok());
        cost.is_ok()
    }
}

fn check_reach(reach: Reach<'_>, cells: &[Cell], is_route: bool) {
    assert!(cells.iter().any(|&cell| reach.contains(cell)) == is_route);
    for &cell in cells {
        let nearest = reach.nearest(cell);
        assert!(reach.contains(nearest) && (nearest == cell) == reach.contains(cell));
        assert!(Goal::any_of(cells).index_of(cell).is_some_and(|index| cells[index] == cell));
    }
}

fn check_plan(mut route: Route<'_>) {
    let mut plan = Plan::<3>::new();
    plan.load_partial(route.clone());
    while let Some(run) = plan.next_run() {
        assert!(route.by_ref().take(run.count.into()).all(|step| step.action == run.action));
        assert!(plan.pose() == Some(route.pose()));
    }
    assert!(plan.is_partial() != route.is_empty());
    plan.clear();
    assert!(plan.pose().is_none());
}
