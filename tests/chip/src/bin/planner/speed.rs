//! Whole searches, beside the baseline.

use core::hint::black_box;

use chip::figure;
use chip::meter::Counter;
use fastrand::Rng;
use pivot_planner::{Board, Cell, Cols, Planner, Pose, Width};
use testkit::cases::{Case, Map};
use testkit::floors::Kind;
use testkit::judge::{self, covers, robot};
use testkit::oracle::Grid;

use crate::baseline::Baseline;

/// The 56 cases of `tests/data/bench`, and the mean instructions to read a step of their routes.
pub fn table_cases(counter: &Counter) {
    let (mut walks, mut steps, mut worst) = (0, 0, 0);
    for case in Case::all() {
        let race = match case.board() {
            Map::Small(board) => Race::run(counter, board, case.start, case.goal),
            Map::Large(board) => Race::run(counter, board, case.start, case.goal),
        };
        assert_eq!(race.moves, case.moves);
        for (group, value) in [
            ("plan", race.plan),
            ("flood", race.flood),
            ("baseline", race.baseline),
            ("baseline-reversed", race.baseline_reversed),
        ] {
            figure!(value, "{group}/{}/{}", case.map, case.number);
        }
        if let Some(moves @ 1..) = race.moves {
            (walks, steps, worst) =
                (walks + race.walk, steps + moves, worst.max(race.walk / moves));
        }
    }
    figure!((walks + steps / 2) / steps, "step/mean");
    figure!(worst, "step/worst-case-mean");
}

/// Fresh floors of the same kinds, as drawn and turned on their side, with goals in every
/// direction.
pub fn other_floors(counter: &Counter) {
    let mut rng = Rng::with_seed(6);
    for (name, kind) in Kind::ALL {
        floors_of::<32>(counter, name, kind, &mut rng);
        floors_of::<100>(counter, name, kind, &mut rng);
    }
}

fn floors_of<const N: usize>(counter: &Counter, name: &str, kind: Kind, rng: &mut Rng)
where
    Cols<N>: Width,
{
    let mut cells = [0; 100 * 100];
    let mut grid = Grid { rows: N as i32, cols: N as i32, cells: &mut cells[..N * N] };
    for index in 0..16 {
        grid.draw(kind, rng);
        let is_turned = index % 2 == 1;
        if is_turned {
            grid.transpose();
        }
        let (start, goal) = grid.any_trip(index / 2, rng);
        let race = Race::run(counter, &judge::board::<N, N>(&grid), start, goal);
        let side = if is_turned { "-turned" } else { "" };
        for (group, value) in [
            ("plan", race.plan),
            ("baseline", race.baseline),
            ("baseline-reversed", race.baseline_reversed),
        ] {
            figure!(value, "other-{group}/{name}{side}-{N}/{}", index / 2);
        }
    }
}

/// The instructions that one question takes.
struct Race {
    moves: Option<u32>,
    plan: u32,
    flood: u32,
    /// Reading every step of the route.
    walk: u32,
    baseline: u32,
    baseline_reversed: u32,
}

impl Race {
    fn run<const N: usize>(counter: &Counter, board: &Board<N>, start: Pose, goal: Cell) -> Self
    where
        Cols<N>: Width,
    {
        let (mut planner, mut textbook) = (Planner::<N>::new(), Baseline::new(board));
        let (route, plan) = counter.count(|| planner.plan(board, start, goal).ok());
        let (moves, baseline) = counter.count(|| textbook.forward(start, goal));
        let (moves_reversed, baseline_reversed) = counter.count(|| textbook.reversed(start, goal));
        assert_eq!(
            (route.clone().map(|route| route.count() as u32), moves_reversed),
            (moves, moves)
        );

        let mut walk = 0;
        if let Some(route) = route {
            let end = route.clone().try_fold(start, |pose, step| board.apply(pose, step.action));
            assert!(end.is_some_and(|end| covers(robot(end), goal)));
            walk = counter.count(|| route.for_each(|step| _ = black_box(step))).1;
        }
        let (flooded, flood) = counter.count(|| planner.flood(board, goal));
        let route = flooded.and_then(|flood| flood.route(start));
        assert_eq!(route.ok().map(|route| route.cost()), moves);
        Self { moves, plan, flood, walk, baseline, baseline_reversed }
    }
}
