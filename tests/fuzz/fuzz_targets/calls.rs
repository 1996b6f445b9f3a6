//! Any sequence of calls on both planners. Every route must be drivable and end on its goal, and
//! be optimal if nothing changed during its search.
#![no_main]

use arbitrary::Arbitrary;
use pivot_planner::{
    Board, Cell, DriveGoal, DrivePlanner, Goal, Heading, Plan, PlanError, Planner, Pose, Route,
};
use testkit::judge::{self, point, robot};
use testkit::oracle::{Costs, Grid, Robot};

/// Two tiles wide.
const ROWS: usize = 6;
const COLS: usize = 37;

/// Mostly on the board, sometimes just off it, and sometimes as far off as can be.
#[derive(Arbitrary, Clone, Copy, Debug)]
struct Place(u8, u8, u8);

impl Place {
    fn cell(self) -> Cell {
        let at = |byte: u8, side: usize| {
            if byte == 255 { u16::MAX } else { u16::from(byte) % (side as u16 + 1) }
        };
        Cell::new(at(self.0, ROWS), at(self.1, COLS))
    }

    fn pose(self) -> Pose {
        Pose::new(self.cell(), Heading::ALL[usize::from(self.2 % 4)])
    }
}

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
        if self.kind < 128 { self.goal().into() } else { DriveGoal::any_of(&self.poses) }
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
}

libfuzzer_sys::fuzz_target!(|calls: Vec<Call>| {
    let (mut board, mut planner, mut drive_planner) =
        (Board::<ROWS, COLS>::empty(), Planner::new(), DrivePlanner::new());
    let mut start = Place(0, 0, 1).pose();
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
