//! Any sequence of calls on `BodyPlanner`, with bodies, scales and legs made of any numbers. Every
//! route must be drivable and end on its goal, and be optimal if nothing changed during its search.
#![no_main]

mod place;

use arbitrary::Arbitrary;
use pivot_planner::{
    Board, Body, BodyPlanner, BodyRoute, Cell, Goal, Heading, Leg, PlanError, Point, Pose, Scale,
};
use testkit::bodies::{Size, state};
use testkit::judge::point;
use testkit::oracle::Grid;

/// Two words wide.
const ROWS: usize = 12;
const COLS: usize = 37;

type Place = place::Place<ROWS, COLS>;

#[derive(Arbitrary, Debug)]
enum Call {
    SetCell(Place, bool),
    FillRect(Place, Place, bool),
    SetBody { cell: u8, corner: (u8, u8), padding: u8 },
    SetGoal(u8, Place, Place),
    Begin(Place),
    Advance(u8),
    Route,
    Plan(Place),
    Reach(Place, u8),
    NearestFit(Place, u16),
    Drive { from: Place, to: Place, turns: bool, driven: u16 },
    Extremes(Extremes),
}

/// Numbers too large for the oracle. A shift makes the small ones as likely as the large.
#[derive(Arbitrary, Debug)]
struct Extremes {
    numbers: [(i32, u8); 9],
    cells: [u16; 4],
}

impl Extremes {
    fn check(&self, board: &Board<ROWS, COLS>) {
        let [cell_size, left, top, x, y, length, width, padding, driven] =
            self.numbers.map(|(number, shift)| number >> (shift % 32));
        let Ok(scale) = Scale::try_new(cell_size as u32, Point::new(left, top)) else { return };
        let [from, to] = [0, 2].map(|at| Cell::new(self.cells[at], self.cells[at + 1]));
        assert_eq!(scale.cell_at(scale.centre(from)), Ok(from));
        if let Ok(centre) = scale.cell_at(Point::new(x, y)).map(|cell| scale.centre(cell)) {
            assert!(centre.x.abs_diff(x).max(centre.y.abs_diff(y)) <= scale.cell_size() / 2);
        }
        if let Ok(body) = Body::try_new(scale, &[Point::new(length, width)], padding as u32) {
            let clear = body.distance_to_obstacle(board, Leg::new(from, to), driven as u32);
            assert!(driven != 0 || clear == Some(0) || body.can_turn(board, from));
        }
    }
}

struct Question {
    grid: Grid<Vec<u8>>,
    size: Size,
    kind: u8,
    cells: [Cell; 2],
}

impl Question {
    fn goal(&self) -> Goal<'_> {
        match self.kind % 3 {
            0 => Goal::cell(self.cells[0]),
            1 => Goal::rect(self.cells[0], self.cells[1]),
            _ => Goal::any_of(&self.cells),
        }
    }

    /// Each cell that the axle can get to, with its least cost.
    fn costs(&self, start: Pose) -> impl Iterator<Item = (Cell, u32)> {
        let (mut best, mut line) = ([0; 2 * ROWS * COLS], [0; 2 * ROWS * COLS]);
        self.grid.body_costs(self.size, state(start), &mut best, &mut line);
        let cells = (0..ROWS * COLS).map(|at| Cell::new((at / COLS) as u16, (at % COLS) as u16));
        cells.filter_map(move |cell| Some((cell, self.grid.cost_at(&best, point(cell))?)))
    }

    fn check(&self, start: Pose, is_exact: bool, answer: Result<BodyRoute, PlanError>) {
        let is_goal = |cell| self.goal().index_of(cell).is_some();
        let cost = answer.ok().map(|route| {
            self.grid.drive(self.size, start, &route);
            assert!(is_goal(route.end()));
            route.legs().for_each(|leg| self.check_clear(leg, 0, None));
            route.cost()
        });
        if is_exact {
            let goals = self.costs(start).filter(|&(cell, _)| is_goal(cell));
            assert_eq!(cost, goals.map(|(_, cost)| cost).min());
        }
    }

    /// Moves the body along the part of `leg` that is said to be clear, a quarter cell at a time.
    fn check_clear(&self, leg: Leg, driven: u32, clear: Option<u32>) {
        let (cell, radius) = (f64::from(self.size.cell), f64::from(self.size.radius()));
        let (from, to) = (point(leg.from), point(leg.to));
        let (down, right) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
        let length = down.hypot(right) * cell;
        let end = clear.map_or(length as u32, |clear| driven + clear);
        assert!(clear.is_none_or(|clear| clear == 0 || f64::from(end) <= length));
        // A leg's length is rounded down, so its first millimetre may count as driven.
        for along in (driven + 1..end).step_by(self.size.cell as usize / 4 + 1) {
            let part = f64::from(along) / length;
            let (row, col) = (f64::from(from.0) + down * part, f64::from(from.1) + right * part);
            let axle = (row.round() as i32, col.round() as i32);
            if down == 0.0 || right == 0.0 {
                assert!(self.grid.body_fits(self.size, (axle, right == 0.0)), "{leg:?}");
                continue;
            }
            let reach = self.size.radius() / self.size.cell + 1;
            let gap = |to: i32, at: f64| ((f64::from(to) - at).abs() - 0.5).max(0.0) * cell;
            for near_row in axle.0 - reach..=axle.0 + reach {
                for near_col in axle.1 - reach..=axle.1 + reach {
                    let is_touched = gap(near_row, row).hypot(gap(near_col, col)) < radius - 1e-6;
                    assert!(!is_touched || self.grid.is_free((near_row, near_col)), "{leg:?}");
                }
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|calls: Vec<Call>| {
    let (mut board, mut planner) = (Board::<ROWS, COLS>::empty(), BodyPlanner::new());
    let mut start = Pose::new(Cell::new(5, 5), Heading::East);
    let grid = Grid { rows: ROWS as i32, cols: COLS as i32, cells: vec![0; ROWS * COLS] };
    let size = Size { cell: 100, corner: (120, 20), padding: 25 };
    let mut question = Question { grid, size, kind: 0, cells: [Cell::new(8, 33); 2] };
    // Whether a search has begun, with no change since.
    let mut is_exact = false;

    for call in calls {
        is_exact &= matches!(call, Call::Advance(_) | Call::Route);
        let (size, body, goal) = (question.size, &question.size.body(), question.goal());
        match call {
            Call::SetCell(place, blocked) => {
                let _ = board.set_blocked(place.cell(), blocked);
                question.grid.set(point(place.cell()), blocked.into());
            }
            Call::FillRect(a, b, blocked) => {
                let is_filled = board.fill_rect(a.cell(), b.cell(), blocked).is_ok();
                let (a, b) = (point(a.cell()), point(b.cell()));
                assert_eq!(is_filled, question.grid.contains(a) && question.grid.contains(b));
                for row in (a.0.min(b.0)..=a.0.max(b.0)).take_while(|_| is_filled) {
                    for col in a.1.min(b.1)..=a.1.max(b.1) {
                        question.grid.set((row, col), blocked.into());
                    }
                }
            }
            Call::SetBody { cell, corner, padding } => {
                let corner = (corner.0.into(), corner.1.into());
                let size = Size { cell: cell.into(), corner, padding: i32::from(padding) + 1 };
                if 2 * size.radius() <= 31 * size.cell {
                    question.size = size;
                }
            }
            Call::SetGoal(kind, a, b) => {
                (question.kind, question.cells) = (kind, [a.cell(), b.cell()])
            }
            Call::Begin(place) => {
                (start, is_exact) = (place.pose(), true);
                planner.begin(start);
            }
            Call::Advance(budget) => _ = planner.advance(&board, body, goal, budget.into()),
            Call::Route => {
                let answer = planner.route(&board, body, goal);
                let is_finished = !matches!(answer, Err(PlanError::Unfinished));
                question.check(start, is_exact && is_finished, answer);
            }
            Call::Plan(place) => {
                (start, is_exact) = (place.pose(), true);
                question.check(start, true, planner.plan(&board, body, start, goal));
            }
            Call::Reach(place, budget) => {
                let search = planner.begin_reach(&board, body, place.pose());
                assert_eq!(search.is_ok(), question.grid.body_fits(size, state(place.pose())));
                let Ok(mut search) = search else { continue };
                let _ = search.advance(budget.into());
                let (reach, target) = (search.finish(), question.cells[0]);
                let away = |cell: Cell| {
                    u64::from(cell.row.abs_diff(target.row)).pow(2)
                        + u64::from(cell.col.abs_diff(target.col)).pow(2)
                };
                let least = question.costs(place.pose()).map(|(cell, _)| away(cell)).min();
                assert_eq!(Some(away(reach.nearest(target))), least);
                assert_eq!(reach.contains(target), least == Some(0));
            }
            Call::NearestFit(place, within) => {
                let (pose, near) = (place.pose(), body.nearest_fit(&board, place.pose(), within));
                assert!(near.is_none_or(|near| question.grid.body_fits(size, state(near))));
                assert_eq!(near == Some(pose), question.grid.body_fits(size, state(pose)));
            }
            Call::Drive { from, to, turns, driven } => {
                let mut leg = Leg::new(from.cell(), to.cell());
                leg.turns = turns;
                let clear = body.distance_to_obstacle(&board, leg, driven.into());
                question.check_clear(leg, driven.into(), clear);
            }
            Call::Extremes(extremes) => extremes.check(&board),
        }
    }
});
