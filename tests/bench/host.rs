//! Times `Planner` on the host, beside the `pathfinding` crate, and checks every answer.
//!
//! `cargo bench --features std`

mod rivals;

use std::hint::black_box;
use std::sync::Mutex;
use std::time::Instant;

use fastrand::Rng;
use pivot_planner::{Board, Cell, Cols, Planner, Pose, Route, Width};
use rivals::Rivals;
use testkit::cases::{Case, Map};
use testkit::floors::Kind;
use testkit::growth::Sweep;
use testkit::judge;
use testkit::oracle::Grid;

fn main() {
    println!(
        "Nanoseconds for a whole route, and peak bytes (the planner's size, the others' heap)"
    );
    println!(
        "{:18}{:>10}{:>10}{:>10}{:>8}{:>10}{:>10}{:>10}",
        "case", "plan", "bfs", "astar", "ratio", "plan", "bfs", "astar"
    );
    let table = Case::all().map(|case| {
        let race = match case.board() {
            Map::Small(board) => Race::run(board, case.start, case.goal),
            Map::Large(board) => Race::run(board, case.start, case.goal),
        };
        assert_eq!(race.moves, case.moves.map(|moves| moves as usize));
        let ([plan, bfs, astar], [own, bfs_heap, astar_heap]) = (race.nanos, race.bytes);
        let (name, ratio) = (case.map, race.ratio());
        println!("{name:18}{plan:10.0}{bfs:10.0}{astar:10.0}{ratio:8.2}{own:10}{bfs_heap:10}{astar_heap:10}");
        ratio
    });
    let ratios: Vec<_> = table.collect();
    println!("\nTimes faster than the faster of the two: geometric mean, and least");
    summarise("the table", &ratios);

    let mut rng = Rng::with_seed(6);
    let mut all = Vec::new();
    for (name, kind) in Kind::ALL {
        let ratios = [fresh::<32>(kind, &mut rng), fresh::<100>(kind, &mut rng)].concat();
        summarise(&format!("fresh {name}"), &ratios);
        all.extend(ratios);
    }
    summarise("all fresh floors", &all);

    static SMALL: Mutex<Planner<100>> = Mutex::new(Planner::new());
    static LARGE: Mutex<Planner<1000>> = Mutex::new(Planner::new());
    println!("\nPer reachable pose, searching them all: N = 100, N = 1,000 and their ratio");
    println!("{:18}{:>30}{:>30}", "", "units of work", "nanoseconds");
    for (name, kind) in Kind::ALL {
        let ((units, nanos), (more_units, more_nanos)) =
            (growth(&SMALL, kind), growth(&LARGE, kind));
        print!("{name:18}{units:10.3}{more_units:10.3}{:10.2}", more_units / units);
        println!("{nanos:10.2}{more_nanos:10.2}{:10.2}", more_nanos / nanos);
    }
}

fn summarise(name: &str, ratios: &[f64]) {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("{name:18}{mean:9.2}x{:9.2}x", ratios.iter().copied().fold(f64::INFINITY, f64::min));
}

/// The nanoseconds that `work` takes, in the fastest of seven batches.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut batch = |calls| {
        let began = Instant::now();
        (0..calls).for_each(|_| drop(black_box(work())));
        began.elapsed()
    };
    let calls = (2_000_000 / batch(1).as_nanos().max(100)).max(1) as u32;
    let fastest = (0..7).map(|_| batch(calls)).min().expect("there are batches");
    fastest.as_nanos() as f64 / f64::from(calls)
}

/// One question put to `plan`, `bfs` and `astar`.
struct Race {
    moves: Option<usize>,
    nanos: [f64; 3],
    bytes: [u64; 3],
}

impl Race {
    fn run<const N: usize>(board: &Board<N>, start: Pose, goal: Cell) -> Self
    where
        Cols<N>: Width,
    {
        let (mut planner, rivals) = (Planner::new(), Rivals::new(board));
        let walk = |route: Route<'_>| route.map(black_box).fold(0, |moves, _| moves + 1);
        let mut plan = || planner.plan(black_box(board), start, goal).map(walk).ok();
        let bfs = || black_box(&rivals).bfs(start, goal);
        let astar = || black_box(&rivals).astar(start, goal);
        let moves = plan();
        let heap = |search: &dyn Fn() -> _| {
            allocation_counter::measure(|| assert_eq!(search(), moves)).bytes_max
        };
        let bytes = [size_of::<Planner<N>>() as u64, heap(&bfs), heap(&astar)];
        Self { moves, nanos: [time(plan), time(bfs), time(astar)], bytes }
    }

    fn ratio(&self) -> f64 {
        self.nanos[1].min(self.nanos[2]) / self.nanos[0]
    }
}

/// The ratios on seeded floors of `kind`, with goals in every direction.
fn fresh<const N: usize>(kind: Kind, rng: &mut Rng) -> Vec<f64>
where
    Cols<N>: Width,
{
    let mut grid = Grid { rows: N as i32, cols: N as i32, cells: vec![0; N * N] };
    let race = |trip| {
        grid.draw(kind, rng);
        let (start, goal) = grid.any_trip(trip, rng);
        Race::run::<N>(&judge::board(&grid), start, goal).ratio()
    };
    (0..8).map(race).collect()
}

/// The units of work and the nanoseconds per reachable pose.
fn growth<const N: usize>(planner: &Mutex<Planner<N>>, kind: Kind) -> (f64, f64)
where
    Cols<N>: Width,
{
    let planner = &mut planner.lock().expect("nothing panicked");
    let sweep = Sweep::<N>::new(kind, &mut vec![0; N * N], &mut vec![0; 8 * N * N]);
    let nanos = time(|| planner.plan(&sweep.board, sweep.start, sweep.goal).is_ok());
    (sweep.units_per_pose(planner), nanos / sweep.poses as f64)
}
