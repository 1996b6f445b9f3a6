//! The benchmark of `DrivePlanner`. Run it with `./measure drive`.
#![no_std]
#![no_main]

use core::hint::black_box;

use chip::meter::{Counter, stack_peak};
use chip::slices::{self, CORNER, Longest, Sliced};
use chip::{figure, sizes};
use pivot_planner::{Board, Cell, Cols, Drive, DrivePlanner, Goal, Planner, Pose, Route, Width};
use testkit::cases::{Case, DRIVES, Map};
use testkit::judge::{self, covers};
use testkit::oracle::Grid;

#[chip::entry]
fn main() -> ! {
    let counter = Counter::start();
    for case in Case::all() {
        match case.board() {
            Map::Small(board) => {
                figure!(plans(&counter, board, &case), "drive/{}/{}", case.map, case.number);
            }
            Map::Large(board) => _ = plans(&counter, board, &case),
        }
    }

    slices::measure::<Slices>(&counter);
    let mut planner = DrivePlanner::<100>::new();
    let begin = counter.count_short(&mut || black_box(&mut planner).begin(black_box(CORNER)));
    figure!(begin, "begin/DrivePlanner");

    sizes!(DrivePlanner<16>, DrivePlanner<32>, DrivePlanner<64>);
    sizes!(DrivePlanner<100>, DrivePlanner<256>);
    let stacks = Case::all().map(|case| match case.board() {
        Map::Small(board) => stack(board, &case),
        Map::Large(board) => stack(board, &case),
    });
    figure!(stacks.fold(0, u32::max), "stack/DrivePlanner");
    firmware::pass()
}

/// Prints the instructions of `plan` for each of `DRIVES`, and gives the most of them.
fn plans<const N: usize>(counter: &Counter, board: &Board<N>, case: &Case) -> u32
where
    Cols<N>: Width,
{
    let Case { start, goal, .. } = *case;
    let cells: [[u8; N]; N] = core::array::from_fn(|row| {
        core::array::from_fn(|col| board.is_blocked(Cell::new(row as u16, col as u16)).into())
    });
    let grid = Grid { rows: N as i32, cols: N as i32, cells: cells.as_flattened() };
    let mut planner = DrivePlanner::new();

    let mut most = 0;
    for ((name, costs), least_cost) in DRIVES.into_iter().zip(case.costs) {
        let drive = judge::drive(&costs);
        let (route, count) = counter.count(|| planner.plan(board, &drive, start, goal).ok());
        let driven = route.map(|route| judge::replay(&grid, &costs, start, route));
        assert!(driven.is_none_or(|(end, _)| covers(end, goal)));
        assert_eq!(driven.map(|(_, cost)| cost), least_cost);
        figure!(count, "{name}/{}/{}", case.map, case.number);
        most = most.max(count);
    }
    most
}

/// The stack that planning and reading the route take beyond the planner.
fn stack<const N: usize>(board: &Board<N>, &Case { start, goal, moves, .. }: &Case) -> u32
where
    Cols<N>: Width,
{
    let mut planner = DrivePlanner::new();
    let (count, bytes) =
        stack_peak(|| planner.plan(board, &Drive::OMNI, start, goal).map(Route::count).ok());
    assert_eq!(count, moves.map(|moves| moves as usize));
    bytes
}

struct Slices;

impl Sliced for Slices {
    const NAME: &str = "DrivePlanner";

    fn search<const N: usize, const M: usize>(
        longest: &mut Longest<'_>,
        board: &Board<N, M>,
        start: Pose,
        goal: Goal<'_>,
    ) where
        Cols<M>: Width,
    {
        let moves = Planner::new().plan(board, start, goal).map(Route::count);
        let (mut planner, drive) = (DrivePlanner::new(), &Drive::OMNI);
        planner.begin(start);
        longest.finish(&mut |budget| planner.advance(board, drive, goal, budget));
        assert_eq!(planner.route(board, drive, goal).map(Route::count), moves);
    }
}
