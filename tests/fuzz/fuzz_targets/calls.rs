//! Any sequence of calls on the two-cell planners. Every route must be drivable and end on its goal, and
//! be optimal if nothing changed during its search.
#![no_main]

mod place;

use arbitrary::Arbitrary;
use pivot_planner::{
    Board, Cell, DriveGoal, DrivePlanner, Goal, Heading, Plan, PlanError, Planner, Pose, Reach,
    Route,
};
use testkit::judge::{self, point, robot};
use testkit::oracle::{Costs, Grid, Robot};

/// Two tiles wide.
const ROWS: usize = 6;
const COLS: usize = 37;

type Place = place::Place<ROWS, COLS>;

#[derive(Arbitrary, Debug)]
enum Call {
    SetCell(Place, bool),
    WriteRow(u8, [u8; 5]),
    SetGoal(u8, Place, Place, Place),
    SetCosts([u8; 8]),
    Begin(Place),
    Advance(u16),
    Route,
    Plan(Place),
    Flood(Place),
    Reach(Place, u8),
}

struct Question {
    grid: Grid<Vec<u8>>,
    costs: Costs,
    kind: u8,
    cells: [Cell; 3],
    poses: [Pose; 3],
}

impl Question {
    fn goal(&self) -> Goal<'_> {
        match self.kind % 3 {
            0 => Goal::cell(self.cells[0]),
            1 => Goal::rect(self.cells[0], self.cells[1]),
            _ => Goal::any_of(&self.cells),
        }
    }

    fn drive_goal(&self) -> DriveGoal<'_> {
        match self.kind {
            ..128 => self.goal().into(),
            128..192 => DriveGoal::any_of(&self.poses),
            192..224 => DriveGoal::rear_on(self.cells[0]),
            224.. => DriveGoal::front_on(self.cells[0]),
        }
    }

    fn check(&self, is_drive: bool, start: Pose, is_exact: bool, answer: Result<Route, PlanError>) {
        let costs = if is_drive { self.costs } else { [1; 8] };
        let goal = if is_drive { self.drive_goal() } else { self.goal().into() };
        let is_goal = |at: Robot| {
            let rear = Cell::new(at.rear.0 as u16, at.rear.1 as u16);
            goal.reached(Pose::new(rear, Heading::ALL[self.grid.number(at) % 4])).is_some()
        };
        let cost = answer.ok().map(|route| {
            let mut plan = Plan::<3>::new();
            plan.load_partial(route.clone());
            assert!(plan.steps().eq(route.clone().take(plan.len())));
            assert_eq!(plan.is_partial(), plan.len() < route.len());

            let (end, cost) = judge::replay(&self.grid, &costs, start, route);
            assert!(is_goal(end));
            cost
        });
        if is_exact {
            let (mut best, mut line) = ([0; 4 * ROWS * COLS], [0; 4 * ROWS * COLS]);
            self.grid.least_costs(&costs, [robot(start)], &mut best, &mut line);
            assert_eq!(cost, self.grid.cheapest(&best, is_goal));
        }
    }

    fn check_reach(&self, costs: &Costs, start: Pose, reach: Result<Reach, PlanError>) {
        assert_eq!(reach.is_ok(), self.grid.fits(robot(start)));
        let Ok(reach) = reach else { return };
        let (mut best, mut line) = ([0; 4 * ROWS * COLS], [0; 4 * ROWS * COLS]);
        self.grid.least_costs(costs, [robot(start)], &mut best, &mut line);
        for cell in self.cells {
            let cost = self.grid.cheapest(&best, |at| judge::covers(at, cell));
            assert_eq!(reach.contains(cell), cost.is_some());
            assert!(reach.contains(reach.nearest(cell)));
        }
    }
}

libfuzzer_sys::fuzz_target!(|calls: Vec<Call>| {
    let (mut board, mut planner, mut drive_planner) =
        (Board::<ROWS, COLS>::empty(), Planner::new(), DrivePlanner::new());
    let mut start = Pose::new(Cell::new(0, 0), Heading::East);
    let grid = Grid { rows: ROWS as i32, cols: COLS as i32, cells: vec![0; ROWS * COLS] };
    let mut question =
        Question { grid, costs: [1; 8], kind: 0, cells: [start.rear; 3], poses: [start; 3] };
    // Whether a search has begun, with no change since.
    let mut is_exact = false;

    for call in calls {
        is_exact &= matches!(call, Call::Advance(_) | Call::Route);
        let (drive, goal, drive_goal) =
            (&judge::drive(&question.costs), question.goal(), question.drive_goal());
        match call {
            Call::SetCell(place, blocked) => {
                let is_on = question.grid.contains(point(place.cell()));
                assert_eq!(board.set_blocked(place.cell(), blocked).is_ok(), is_on);
                question.grid.set(point(place.cell()), blocked.into());
            }
            Call::WriteRow(row, bytes) => {
                if board.write_row((row % 8).into(), &bytes).is_ok() {
                    for col in 0..COLS {
                        question
                            .grid
                            .set(((row % 8).into(), col as i32), bytes[col / 8] >> (col % 8) & 1);
                    }
                }
            }
            Call::SetGoal(kind, a, b, c) => {
                (question.kind, question.cells, question.poses) =
                    (kind, [a, b, c].map(Place::cell), [a, b, c].map(Place::pose));
            }
            Call::SetCosts(costs) => question.costs = costs.map(|cost| u32::from(cost % 16)),
            Call::Begin(place) => {
                (start, is_exact) = (place.pose(), true);
                planner.begin(start);
                drive_planner.begin(start);
            }
            Call::Advance(budget) => {
                let _ = planner.advance(&board, goal, budget.into());
                let _ = drive_planner.advance(&board, drive, drive_goal, budget.into());
            }
            Call::Route => {
                let answers =
                    [planner.route(&board, goal), drive_planner.route(&board, drive, drive_goal)];
                for (is_drive, answer) in [false, true].into_iter().zip(answers) {
                    let is_finished = !matches!(answer, Err(PlanError::Unfinished));
                    question.check(is_drive, start, is_exact && is_finished, answer);
                }
            }
            Call::Plan(place) => {
                (start, is_exact) = (place.pose(), true);
                question.check(false, start, true, planner.plan(&board, start, goal));
                question.check(
                    true,
                    start,
                    true,
                    drive_planner.plan(&board, drive, start, drive_goal),
                );
            }
            Call::Reach(place, budget) => {
                let reach = planner.begin_reach(&board, place.pose()).map(|mut search| {
                    let _ = search.advance(budget.into());
                    search.finish()
                });
                question.check_reach(&[1; 8], place.pose(), reach);
                let reach = drive_planner.reach(&board, drive, place.pose());
                question.check_reach(&question.costs, place.pose(), reach);
            }
            Call::Flood(place) => {
                let floods =
                    [planner.flood(&board, goal), drive_planner.flood(&board, drive, drive_goal)];
                for (is_drive, flood) in [false, true].into_iter().zip(floods) {
                    question.check(
                        is_drive,
                        place.pose(),
                        true,
                        flood.and_then(|flood| flood.route(place.pose())),
                    );
                }
            }
        }
    }
});
