//! Finding the longest slice of a search.

use core::task::Poll;

use pivot_planner::{Board, Cell, Cols, Goal, Heading, Pose, Width};
use testkit::cases::{Case, Map};

use crate::figure;
use crate::meter::Counter;

/// The start of the searches that are not from the table.
pub const CORNER: Pose = Pose::new(Cell::new(0, 0), Heading::East);

/// The longest slice so far at one budget.
pub struct Longest<'a> {
    counter: &'a Counter,
    budget: u32,
    instructions: u32,
}

impl Longest<'_> {
    /// Calls `advance` with the budget until it is ready, and counts each call.
    pub fn finish(&mut self, advance: &mut dyn FnMut(u32) -> Poll<()>) {
        let budget = self.budget;
        loop {
            let (poll, count) = self.counter.count(|| advance(budget));
            self.instructions = count.max(self.instructions);
            if poll.is_ready() {
                break;
            }
        }
    }
}

/// A planner whose slices are measured.
pub trait Sliced {
    /// The planner's name in the figures.
    const NAME: &str;

    /// Begins a search, has `longest` finish it, and checks the answer.
    fn search<const N: usize, const M: usize>(
        longest: &mut Longest<'_>,
        board: &Board<N, M>,
        start: Pose,
        goal: Goal<'_>,
    ) where
        Cols<M>: Width;
}

/// Prints the longest slice at budgets 1 and 16. It is over the table's cases, and over boards and
/// goals made to stretch each kind of unit: the widest and the tallest board, a goal on every
/// cell, and a goal that is nearly all blocked.
pub fn measure<P: Sliced>(counter: &Counter) {
    let beyond = |row, col| Goal::rect(Cell::new(row, col), Cell::new(u16::MAX, u16::MAX));
    let walled = Board::<6, 1024>::from_fn(|cell| cell.row > 1 && cell.col % 128 < 125);
    at_each_budget(counter, P::NAME, |longest| {
        for case in Case::all() {
            match case.board() {
                Map::Small(board) => P::search(longest, board, case.start, case.goal.into()),
                Map::Large(board) => P::search(longest, board, case.start, case.goal.into()),
            }
        }
        for goal in [beyond(0, 0), beyond(3, 0), beyond(5, 1023)] {
            P::search(longest, &Board::<6, 1024>::empty(), CORNER, goal);
            P::search(longest, &walled, CORNER, goal);
        }
        for goal in [beyond(0, 0), beyond(1000, 2)] {
            P::search(longest, &Board::<1024, 5>::empty(), CORNER, goal);
        }
    });
}

/// Prints the longest slice of the planner called `name` in `searches`, at budgets 1 and 16.
pub fn at_each_budget(counter: &Counter, name: &str, searches: impl Fn(&mut Longest<'_>)) {
    for budget in [1, 16] {
        let mut longest = Longest { counter, budget, instructions: 0 };
        searches(&mut longest);
        figure!(longest.instructions, "slice/{name}/{budget}");
    }
}
