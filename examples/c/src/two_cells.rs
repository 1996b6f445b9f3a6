//! `Planner`, for a robot two cells long. Each `unsafe` block rests on the header's rule for
//! pointers.

use pivot_planner::{Cell, Plan, Planner, Pose};

use crate::after::After;
use crate::status::PivotStatus;
use crate::storage::{Storage, ask, holds_its_state, init, with_state};
use crate::values::{self, PivotStep};
use crate::{Floor, PIVOT_COLS, PIVOT_ROWS, PIVOT_RUNS, PIVOT_SEARCH_BYTES};

/// The size of a `Pivot` in words of 64 bits, and in words of 32.
pub const PIVOT_LONG_WORDS: usize = (PIVOT_SEARCH_BYTES + 4 * PIVOT_RUNS) / 8 + 10;
pub const PIVOT_WORDS: usize = 2 * PIVOT_LONG_WORDS;

/// A board, a planner and a route for a robot two cells long. Give it to `pivot_init` first.
#[repr(C)]
pub struct Pivot {
    opaque: [u64; PIVOT_LONG_WORDS],
}

impl Storage for Pivot {
    type State = State;
    const READY: u32 = 0x5049_564F;
}

const _: () = assert!(holds_its_state::<Pivot>(), "raise PIVOT_LONG_WORDS");

pub struct State {
    board: Floor,
    planner: Planner<PIVOT_ROWS, PIVOT_COLS>,
    goal: Cell,
    /// The kept route, or its next part.
    plan: Plan<PIVOT_RUNS>,
    after: After,
    /// Where the robot is, if it has taken a step since the last search began.
    moved_to: Option<Pose>,
}

impl State {
    /// Keeps the search's route from where the robot is, and gives the moves that are left.
    fn keep(&mut self) -> Result<u32, PivotStatus> {
        let mut route = self.planner.route(&self.board, self.goal)?;
        while self.moved_to.is_some_and(|pose| pose != route.pose()) {
            route.next().ok_or(PivotStatus::BeginAgain)?;
        }
        let moves = route.cost();
        self.plan.load_partial(route);
        self.after = if self.plan.is_partial() { After::NextPart } else { After::Goal(self.goal) };
        Ok(moves)
    }

    fn route(&mut self) -> Result<u32, PivotStatus> {
        self.keep().inspect_err(|&status| self.after.note_no_route(self.goal, status))
    }

    fn next_step(&mut self) -> Result<PivotStep, PivotStatus> {
        if self.plan.is_empty() && self.after == After::NextPart {
            self.keep().map_err(|_| PivotStatus::BeginAgain)?;
        }
        if self.plan.first_collision(&self.board).is_some_and(|hit| hit.clear_moves == 0) {
            return Err(PivotStatus::BeginAgain);
        }
        let step = self.plan.next_step().ok_or(self.after.status())?;
        self.moved_to = Some(step.pose);
        Ok(step.into())
    }
}

/// Readies `pivot`, with every cell free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_init(pivot: *mut Pivot) -> PivotStatus {
    // Field by field, so that no copy of the whole goes through the stack or into flash.
    unsafe {
        init(pivot, |state| {
            (&raw mut (*state).board).write(Floor::empty());
            (&raw mut (*state).planner).write(Planner::new());
            (&raw mut (*state).goal).write(Cell::new(0, 0));
            (&raw mut (*state).plan).write(Plan::new());
            (&raw mut (*state).after).write(After::Nothing);
            (&raw mut (*state).moved_to).write(None);
        })
    }
}

/// Blocks a cell with 1, or frees it with 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_set_cell(
    pivot: *mut Pivot,
    row: u16,
    col: u16,
    blocked: u32,
) -> PivotStatus {
    let set = |state: &mut State| {
        state.board.set_blocked(Cell::new(row, col), values::flag(blocked)?)?;
        Ok(PivotStatus::Ok)
    };
    unsafe { with_state(pivot, set) }
}

/// Begins a search from a rear cell and a `PivotHeading` to a goal cell, and cancels the last one.
/// The steps that are kept can still be taken meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_begin(
    pivot: *mut Pivot,
    row: u16,
    col: u16,
    heading: u32,
    goal_row: u16,
    goal_col: u16,
) -> PivotStatus {
    let begin = |state: &mut State| {
        state.planner.begin(Pose::new(Cell::new(row, col), values::heading(heading)?));
        (state.goal, state.moved_to) = (Cell::new(goal_row, goal_col), None);
        state.after.note_begin(state.plan.is_empty());
        Ok(PivotStatus::Ok)
    };
    unsafe { with_state(pivot, begin) }
}

/// Does up to `budget` units of the search. Call it until it is no longer `PIVOT_STATUS_PENDING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_advance(pivot: *mut Pivot, budget: u32) -> PivotStatus {
    let advance =
        |state: &mut State| Ok(state.planner.advance(&state.board, state.goal, budget).into());
    unsafe { with_state(pivot, advance) }
}

/// Keeps the finished search's route for `pivot_next_step`, and writes its length to `moves`. If
/// steps have been taken since `pivot_begin`, it keeps and counts what is left after them. After
/// an error, the route that was kept before is still there, but if it leads to another goal, it
/// ends with `PIVOT_STATUS_BEGIN_AGAIN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_route(pivot: *mut Pivot, moves: *mut u32) -> PivotStatus {
    unsafe { ask(pivot, moves, State::route) }
}

/// Takes the next step off the kept route, and writes it to `step`. After the last one it returns
/// `PIVOT_STATUS_ARRIVED`. If no route is kept, or a cell that the step touches has been blocked
/// since, it takes none and returns `PIVOT_STATUS_BEGIN_AGAIN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_next_step(pivot: *mut Pivot, step: *mut PivotStep) -> PivotStatus {
    unsafe { ask(pivot, step, State::next_step) }
}
