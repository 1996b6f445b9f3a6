//! Whole searches, beside the literal port.

use core::hint::black_box;

use defmt::println;
use fastrand::Rng;
use firmware::meter::Counter;
use pivot_planner::{Board, Cell, Cols, Drive, DrivePlanner, Move, Planner, Pose, Width};
use testkit::cases::{Case, Map};
use testkit::floors::Kind;
use testkit::judge::{self, covers, robot};
use testkit::oracle::{Costs, Grid};

use crate::port::Port;

/// The 56 cases of `tests/data/bench`.
pub fn table_cases(counter: &Counter) {
    for (index, case) in Case::all().enumerate() {
        let (name, index): (&str, usize) = (case.map, index % 4 + 1);
        let race: Race = match case.board() {
            Map::Small(board) => {
                let most: u32 = drives(counter, board, case.start, case.goal);
                println!("drive/{=str}/{}\t{}", name, index, most);
                Race::run(counter, board, case.start, case.goal)
            }
            Map::Large(board) => Race::run(counter, board, case.start, case.goal),
        };
        assert_eq!(race.moves, case.moves);
        for (figure, value) in [
            ("plan", race.plan),
            ("flood", race.flood),
            ("walk", race.walk),
            ("moves", race.moves.unwrap_or(0)),
            ("port", race.port),
            ("port-reversed", race.port_reversed),
            ("baseline", case.baseline),
            ("reversed", case.reversed),
        ] {
            println!("{=str}/{=str}/{}\t{}", figure, name, index, value);
        }
    }
}

/// Fresh floors of the same kinds, as drawn and turned on their side, with goals in every
/// direction.
pub fn other_floors(counter: &Counter) {
    let mut rng: Rng = Rng::with_seed(6);
    for (name, kind) in Kind::ALL {
        floors_of::<32>(counter, name, kind, &mut rng);
        floors_of::<100>(counter, name, kind, &mut rng);
    }
}

fn floors_of<const N: usize>(counter: &Counter, name: &str, kind: Kind, rng: &mut Rng)
where
    Cols<N>: Width,
{
    let mut cells: [u8; 100 * 100] = [0; _];
    let mut grid: Grid<&mut [u8]> =
        Grid { rows: N as i32, cols: N as i32, cells: &mut cells[..N * N] };
    for index in 0..16 {
        grid.draw(kind, rng);
        let is_turned: bool = index % 2 == 1;
        if is_turned {
            grid.transpose();
        }
        let (start, goal): (Pose, Cell) = grid.any_trip(index / 2, rng);
        let race: Race = Race::run(counter, &judge::board::<N, N>(&grid), start, goal);
        let side: &str = if is_turned { "-turned" } else { "" };
        for (figure, value) in
            [("plan", race.plan), ("port", race.port), ("port-reversed", race.port_reversed)]
        {
            println!(
                "other-{=str}/{=str}{=str}-{}/{}\t{}",
                figure,
                name,
                side,
                N,
                index / 2,
                value
            );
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
    port: u32,
    port_reversed: u32,
}

impl Race {
    fn run<const N: usize>(counter: &Counter, board: &Board<N>, start: Pose, goal: Cell) -> Self
    where
        Cols<N>: Width,
    {
        let (mut planner, mut literal) = (Planner::<N>::new(), Port::new(board));
        let (route, plan) = counter.count(|| planner.plan(board, start, goal).ok());
        let (moves, port) = counter.count(|| literal.forward(start, goal));
        let (moves_reversed, port_reversed) = counter.count(|| literal.reversed(start, goal));
        assert_eq!(
            (route.clone().map(|route| route.count() as u32), moves_reversed),
            (moves, moves)
        );

        let mut walk: u32 = 0;
        if let Some(route) = route {
            let end = route.clone().try_fold(start, |pose, step| board.apply(pose, step.action));
            assert!(end.is_some_and(|end| covers(robot(end), goal)));
            walk = counter.count(|| route.for_each(|step| _ = black_box(step))).1;
        }
        let (flooded, flood) = counter.count(|| planner.flood(board, goal));
        let route = flooded.and_then(|flood| flood.route(start));
        assert_eq!(route.ok().map(|route| route.cost()), moves);
        Self { moves, plan, flood, walk, port, port_reversed }
    }
}

/// The most instructions of `DrivePlanner::plan` over the presets, with pivots at cost 3.
fn drives(counter: &Counter, board: &Board<32>, start: Pose, goal: Cell) -> u32 {
    let cells: [u8; 32 * 32] = core::array::from_fn(|at| {
        board.is_blocked(Cell::new(at as u16 / 32, at as u16 % 32)).into()
    });
    let grid: Grid<[u8; 32 * 32]> = Grid { rows: 32, cols: 32, cells };
    let (mut best, mut line): ([u32; 4096], [u32; 4096]) = ([0; _], [0; _]);
    let mut planner: DrivePlanner<32> = DrivePlanner::new();

    let mut most: u32 = 0;
    for preset in [Drive::OMNI, Drive::REAR_AXLE, Drive::FRONT_AXLE] {
        let mut costs: Costs = Move::ALL.map(|action| preset.cost(action).unwrap_or(0));
        costs[4..].iter_mut().for_each(|pivot| *pivot *= 3);
        let drive: Drive = judge::drive(&costs);
        let (route, count) = counter.count(|| planner.plan(board, &drive, start, goal).ok());

        grid.least_costs(&costs, [robot(start)], &mut best, &mut line);
        let cost: Option<u32> = route.map(|route| judge::replay(&grid, &costs, start, route).1);
        assert_eq!(cost, grid.cheapest(&best, |at| covers(at, goal)));
        most = most.max(count);
    }
    most
}
