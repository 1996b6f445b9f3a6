//! The longest slices, and the most memory.

use core::hint::black_box;
use core::task::Poll;

use defmt::println;
use firmware::meter::{Counter, stack_peak};
use pivot_planner::{
    Board, Cell, Cols, Drive, DrivePlanner, Goal, Heading, Plan, Planner, Pose, Route, Width,
    min_moves,
};
use testkit::cases::{Case, Map};

const BUDGETS: [u32; 2] = [1, 16];
const CORNER: Pose = Pose::new(Cell::new(0, 0), Heading::East);

/// The longest slice at each of `BUDGETS`, for each planner.
#[derive(Default)]
struct Longest {
    planner: [u32; 2],
    drive_planner: [u32; 2],
}

/// Over the table's cases, and over boards and goals made to stretch each kind of unit: the
/// widest and the tallest board, a goal on every cell, and a goal that is nearly all blocked.
pub fn slices(counter: &Counter) {
    let mut longest: Longest = Longest::default();
    for case in Case::all() {
        match case.board() {
            Map::Small(board) => longest.watch(counter, board, case.start, case.goal.into()),
            Map::Large(board) => longest.watch(counter, board, case.start, case.goal.into()),
        }
    }
    let beyond =
        |row: u16, col: u16| Goal::rect(Cell::new(row, col), Cell::new(u16::MAX, u16::MAX));
    let walled: Board<6, 1024> = Board::from_fn(|cell| cell.row > 1 && cell.col % 128 < 125);
    for goal in [beyond(0, 0), beyond(3, 0), beyond(5, 1023)] {
        longest.watch(counter, &Board::<6, 1024>::empty(), CORNER, goal);
        longest.watch(counter, &walled, CORNER, goal);
    }
    for goal in [beyond(0, 0), beyond(1000, 2)] {
        longest.watch(counter, &Board::<1024, 5>::empty(), CORNER, goal);
    }
    for (index, budget) in BUDGETS.into_iter().enumerate() {
        println!("slice/Planner/{}\t{}", budget, longest.planner[index]);
        println!("slice/DrivePlanner/{}\t{}", budget, longest.drive_planner[index]);
    }

    // One call is below the counter's resolution.
    let (mut planner, mut drive_planner) = (Planner::<100>::new(), DrivePlanner::<100>::new());
    let each = |begin: &mut dyn FnMut(Pose)| -> u32 {
        counter.count(|| (0..1000).for_each(|_| begin(black_box(CORNER)))).1.div_ceil(1000)
    };
    println!("begin/Planner\t{}", each(&mut |start| black_box(&mut planner).begin(start)));
    println!(
        "begin/DrivePlanner\t{}",
        each(&mut |start| black_box(&mut drive_planner).begin(start))
    );
}

impl Longest {
    fn watch<const N: usize, const M: usize>(
        &mut self,
        counter: &Counter,
        board: &Board<N, M>,
        start: Pose,
        goal: Goal<'_>,
    ) where
        Cols<M>: Width,
    {
        let (mut planner, mut drive_planner) =
            (Planner::<N, M>::new(), DrivePlanner::<N, M>::new());
        let moves = planner.plan(board, start, goal).map(Route::count);
        let finish = |longest: &mut u32, slice: &mut dyn FnMut() -> Poll<()>| loop {
            let (poll, count): (Poll<()>, u32) = counter.count(&mut *slice);
            *longest = count.max(*longest);
            if poll.is_ready() {
                break;
            }
        };
        for (index, budget) in BUDGETS.into_iter().enumerate() {
            planner.begin(start);
            finish(&mut self.planner[index], &mut || planner.advance(board, goal, budget));
            assert_eq!(planner.route(board, goal).map(Route::count), moves);

            let drive: &Drive = &Drive::OMNI;
            drive_planner.begin(start);
            finish(&mut self.drive_planner[index], &mut || {
                drive_planner.advance(board, drive, goal, budget)
            });
            assert_eq!(drive_planner.route(board, drive, goal).map(Route::count), moves);
        }
    }
}

/// The size of each type, and the stack that a search takes beyond its planner.
pub fn memory() {
    macro_rules! sizes {
        ($($name:ty),*) => {$(println!("size/{=str}\t{}", stringify!($name), size_of::<$name>());)*};
    }
    sizes!(Board<16>, Board<32>, Board<64>, Board<100>, Board<256>, Plan<16>);
    sizes!(Planner<16>, Planner<32>, Planner<64>, Planner<100>, Planner<256>);
    sizes!(
        DrivePlanner<16>,
        DrivePlanner<32>,
        DrivePlanner<64>,
        DrivePlanner<100>,
        DrivePlanner<256>
    );

    let mut peaks: [u32; 6] = [0; _];
    for case in Case::all() {
        let stack: [u32; 6] = match case.board() {
            Map::Small(board) => stacks(board, &case),
            Map::Large(board) => stacks(board, &case),
        };
        peaks.iter_mut().zip(stack).for_each(|(peak, bytes)| *peak = bytes.max(*peak));
    }
    let names: [&str; 6] = ["plan", "slices", "flood", "new-and-plan", "min_moves", "DrivePlanner"];
    for (name, peak) in names.into_iter().zip(peaks) {
        println!("stack/{=str}\t{}", name, peak);
    }
}

fn stacks<const N: usize>(board: &Board<N>, &Case { start, goal, moves, .. }: &Case) -> [u32; 6]
where
    Cols<N>: Width,
{
    let checked = |(count, bytes): (Option<usize>, u32)| -> u32 {
        assert_eq!(count, moves.map(|moves| moves as usize));
        bytes
    };
    let (mut planner, mut drive_planner) = (Planner::<N>::new(), DrivePlanner::<N>::new());
    let own: u32 = size_of::<Planner<N>>() as u32;
    [
        checked(stack_peak(|| planner.plan(board, start, goal).map(Route::count).ok())),
        checked(stack_peak(|| {
            planner.begin(start);
            while planner.advance(board, goal, 16).is_pending() {}
            planner.route(board, goal).map(Route::count).ok()
        })),
        checked(stack_peak(|| {
            planner.flood(board, goal).ok()?.route(start).map(Route::count).ok()
        })),
        checked(stack_peak(|| Planner::new().plan(board, start, goal).map(Route::count).ok()))
            - own,
        stack_peak(|| min_moves(board)).1 - own,
        checked(stack_peak(|| {
            drive_planner.plan(board, &Drive::OMNI, start, goal).map(Route::count).ok()
        })),
    ]
}
