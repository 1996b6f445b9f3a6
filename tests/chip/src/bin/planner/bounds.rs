//! The longest slices, and the most memory.

use core::hint::black_box;

use chip::meter::{Counter, stack_peak};
use chip::slices::{self, CORNER, Longest, Sliced};
use chip::{figure, sizes};
use pivot_planner::{Board, Cell, Cols, Goal, Plan, Planner, Pose, Route, Width, min_moves};
use testkit::cases::{Case, Map};

struct Slices;

impl Sliced for Slices {
    const NAME: &str = "Planner";

    fn search<const N: usize, const M: usize>(
        longest: &mut Longest<'_>,
        board: &Board<N, M>,
        start: Pose,
        goal: Goal<'_>,
    ) where
        Cols<M>: Width,
    {
        let mut planner = Planner::new();
        // A list is the one kind of goal that the caller never gives. Its last cell is off the board.
        let listed = [2, 3, 1, 4].map(|part| Cell::new(N as u16 * part / 4, M as u16 * part / 4));
        for goal in [goal, Goal::any_of(&listed)] {
            let moves = planner.plan(board, start, goal).map(Route::count);
            planner.begin(start);
            longest.finish(&mut |budget| planner.advance(board, goal, budget));
            assert_eq!(planner.route(board, goal).map(Route::count), moves);
        }
        if let Ok(mut search) = planner.begin_reach(board, start) {
            longest.finish(&mut |budget| search.advance(budget));
            assert!(search.finish().contains(start.rear));
        }
    }
}

pub fn slices(counter: &Counter) {
    slices::measure::<Slices>(counter);
    let mut planner = Planner::<100>::new();
    let begin = counter.count_short(&mut || black_box(&mut planner).begin(black_box(CORNER)));
    figure!(begin, "begin/Planner");
}

/// The size of each type, and the stack that a search takes beyond its planner.
pub fn memory() {
    sizes!(Board<16>, Board<32>, Board<64>, Board<100>, Board<256>, Plan<16>);
    sizes!(Planner<16>, Planner<32>, Planner<64>, Planner<100>, Planner<256>);

    let mut peaks = [0; 6];
    for case in Case::all() {
        let stack = match case.board() {
            Map::Small(board) => stacks(board, &case),
            Map::Large(board) => stacks(board, &case),
        };
        peaks.iter_mut().zip(stack).for_each(|(peak, bytes)| *peak = bytes.max(*peak));
    }
    let names = ["plan", "slices", "flood", "reach", "new-and-plan", "min_moves"];
    for (name, peak) in names.iter().zip(peaks) {
        figure!(peak, "stack/{name}");
    }
}

fn stacks<const N: usize>(board: &Board<N>, &Case { start, goal, moves, .. }: &Case) -> [u32; 6]
where
    Cols<N>: Width,
{
    let checked = |(count, bytes)| {
        assert_eq!(count, moves.map(|moves| moves as usize));
        bytes
    };
    let mut planner = Planner::<N>::new();
    let own = size_of::<Planner<N>>() as u32;
    let (nearest, reach) =
        stack_peak(|| planner.reach(board, start).map(|reach| reach.nearest(goal)));
    assert_eq!(nearest == Ok(goal), moves.is_some());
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
        reach,
        checked(stack_peak(|| Planner::new().plan(board, start, goal).map(Route::count).ok()))
            - own,
        stack_peak(|| min_moves(board)).1 - own,
    ]
}
