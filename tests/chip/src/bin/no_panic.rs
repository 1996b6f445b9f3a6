//! Calls the whole run-time API on values that the compiler cannot see. The panic handler calls a
//! function that does not exist, so this links only if no panic can be reached. With the
//! environment variable `NO_PANIC_CONTROL` set at build time it has one, and must fail to link.
//! It is not meant to be run.
#![no_std]
#![no_main]

use core::fmt::{self, Debug, Display, Write};
use core::hash::{Hash, Hasher};
use core::hint::black_box;

use pivot_planner::{
    Board, Cell, Cols, Drive, DriveGoal, DrivePlanner, Flood, Goal, Heading, Move, Plan, PlanError,
    Planner, Pose, Route, Width, min_moves,
};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "Rust" {
        safe fn a_panic_can_be_reached() -> !;
    }
    a_panic_can_be_reached()
}

#[chip::entry]
fn main() -> ! {
    // One size for each way that a row is stored.
    macro_rules! sizes {
        ($($rows:literal x $cols:literal),*) => {$(
            planners::<$rows, $cols>();
            boards::<$rows, $cols>();
            keep(Board::<$rows, $cols>::try_from_ascii(black_box("")));
            keep(Board::<$rows, $cols>::try_from_rows(black_box(&[[0; $cols]; $rows])));
        )*};
    }
    sizes!(1 x 1, 5 x 5, 32 x 32, 100 x 100, 3 x 300, 2 x 700, 2 x 1024, 1024 x 2);
    values();
    if option_env!("NO_PANIC_CONTROL").is_some() {
        keep(drive().with(action(), black_box(1)));
    }
    loop {
        core::hint::spin_loop();
    }
}

fn keep<T>(value: T) {
    black_box(value);
}

fn cell() -> Cell {
    Cell::new(black_box(0), black_box(0))
}

fn pose() -> Pose {
    Pose::new(cell(), black_box(Heading::East))
}

fn action() -> Move {
    black_box(Move::Forward)
}

fn drive() -> Drive {
    black_box(Drive::OMNI)
}

fn goal() -> Goal<'static> {
    black_box(Goal::any_of(&[]))
}

fn drive_goal() -> DriveGoal<'static> {
    black_box(DriveGoal::any_of(&[]))
}

struct Sink;

impl Write for Sink {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        keep(text);
        black_box(Ok(()))
    }
}

impl Hasher for Sink {
    fn write(&mut self, bytes: &[u8]) {
        keep(bytes);
    }

    fn finish(&self) -> u64 {
        0
    }
}

fn show(value: impl Display) {
    keep(write!(Sink, "{}", black_box(value)));
}

fn debug(value: impl Debug) {
    keep(write!(Sink, "{:?}", black_box(value)));
}

fn values() {
    keep((pose().front(), pose().after(action()), action().inverse()));
    keep((Goal::cell(cell()), Goal::rect(cell(), cell()), DriveGoal::pose(pose())));
    keep((goal().reached(pose()), drive_goal().reached(pose())));
    keep((goal() == goal(), drive_goal() == drive_goal()));
    keep((drive().without(action()), drive().cost(action())));
    keep(drive().try_with(action(), black_box(1)).map_err(show));
    show(pose());
    debug(drive());
}

fn boards<const N: usize, const M: usize>()
where
    Cols<M>: Width,
{
    let mut board = Board::<N, M>::from_fn(|cell| black_box(cell).row == 0);
    let other: Board<N, M> = black_box(black_box("").parse().map_err(show).unwrap_or_default());
    black_box(&mut board).union_with(&other);
    keep((board.is_blocked(cell()), board.fits(pose()), board.apply(pose(), action())));
    keep(board.set_blocked(cell(), black_box(true)).map_err(show));
    keep(board.write_row(black_box(0), black_box(&[])));
    keep(board.read_row(black_box(0), black_box(&mut [])));
    keep((board == other, board.clone(), Board::<N, M>::full()));
    board.hash(&mut Sink);
    debug(&board);
    show(&board);
}

fn planners<const N: usize, const M: usize>()
where
    Cols<M>: Width,
{
    let board = Board::<N, M>::empty();
    let board = black_box(&board);
    keep(min_moves(board));

    let mut planner = Planner::<N, M>::new();
    black_box(&mut planner).begin(pose());
    keep(black_box(&mut planner).advance(board, goal(), black_box(1)));
    read(black_box(&planner).route(board, goal()), board);
    read(black_box(&mut planner).plan(board, pose(), goal()), board);
    ask(black_box(&mut planner).flood(board, goal()));
    debug(planner.clone());

    let mut planner = DrivePlanner::<N, M>::new();
    black_box(&mut planner).begin(pose());
    keep(black_box(&mut planner).advance(board, &drive(), drive_goal(), black_box(1)));
    read(black_box(&planner).route(board, &drive(), drive_goal()), board);
    read(black_box(&mut planner).plan(board, &drive(), pose(), drive_goal()), board);
    ask(black_box(&mut planner).flood(board, &drive(), drive_goal()));
    debug(planner.clone());
}

fn ask(flood: Result<Flood<'_>, PlanError>) {
    if let Ok(flood) = black_box(flood) {
        keep((flood.next_step(pose()), flood.route(pose())));
        debug(flood);
    }
}

fn read<const N: usize, const M: usize>(route: Result<Route<'_>, PlanError>, board: &Board<N, M>)
where
    Cols<M>: Width,
{
    let Ok(route) = black_box(route).map_err(show) else { return };
    keep((route.len(), route.is_empty(), route.cost(), route.pose(), route.end()));
    route.runs().for_each(show);
    route.clone().for_each(keep);
    debug(&route);

    let mut plan = Plan::<8>::new();
    keep(black_box(&mut plan).load(route.clone()));
    black_box(&mut plan).load_partial(route);
    let plan = black_box(&mut plan);
    keep((plan.len(), plan.is_empty(), plan.is_partial(), plan.first_collision(board)));
    keep((plan.next_step(), plan.clone()));
    plan.steps().for_each(keep);
    plan.runs().for_each(keep);
    debug(plan);
}
