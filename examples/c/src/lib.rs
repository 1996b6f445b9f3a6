//! pivot-planner for C, as a template to copy and change. The caller owns all the storage.
#![no_std]

use pivot_planner::{Board, Cell, Heading, Move, Plan, PlanError, Planner, Pose};

/// The board's size. Set it here and nowhere else.
pub const PIVOT_ROWS: usize = 32;
pub const PIVOT_COLS: usize = 32;

/// The most runs of equal moves in a route.
pub const PIVOT_RUNS: usize = 64;

/// C cannot ask for the size of a Rust type, so this is a bound that the compiler checks: five bits
/// a cell, and a little for each row and run.
#[expect(clippy::manual_div_ceil, reason = "cbindgen copies only plain arithmetic")]
pub const PIVOT_WORDS: usize =
    PIVOT_ROWS * (20 * ((PIVOT_COLS + 31) / 32) + 3 * (PIVOT_COLS / 100) + 9) / 4 + PIVOT_RUNS + 40;

/// A board, a planner and a route. Give it to `pivot_init` first, and use it from one context at
/// a time.
#[repr(C)]
pub struct Pivot {
    opaque: [u32; PIVOT_WORDS],
}

/// What `Pivot` holds.
#[repr(C)]
struct State {
    /// `READY` once the rest is valid.
    mark: u32,
    board: Board<PIVOT_ROWS, PIVOT_COLS>,
    planner: Planner<PIVOT_ROWS, PIVOT_COLS>,
    plan: Plan<PIVOT_RUNS>,
    goal: Cell,
}

const READY: u32 = 0x5049_564F;
const _: () = assert!(size_of::<State>() <= size_of::<Pivot>(), "raise PIVOT_WORDS");
const _: () = assert!(align_of::<State>() <= align_of::<Pivot>());

/// What every function returns. Errors are negative.
#[repr(i32)]
pub enum PivotStatus {
    Ok = 0,
    /// The search needs more slices.
    Pending = 1,
    /// The route has no more steps.
    Arrived = 2,
    NullPointer = -1,
    /// The storage has not been through `pivot_init`.
    NotInitialized = -2,
    /// A heading is not one of the four, or `blocked` is not 0 or 1.
    BadValue = -3,
    CellOffBoard = -4,
    StartOffBoard = -5,
    StartBlocked = -6,
    GoalOffBoard = -7,
    GoalBlocked = -8,
    NoRoute = -9,
    /// There is no finished search, or an edit has spoiled its route.
    BeginAgain = -10,
    /// The route has more than `PIVOT_RUNS` runs.
    RouteTooLong = -11,
}

#[repr(u32)]
pub enum PivotHeading {
    North,
    East,
    South,
    West,
}

#[repr(u32)]
pub enum PivotMove {
    Forward,
    Backward,
    Left,
    Right,
    PivotRearCw,
    PivotRearCcw,
    PivotFrontCw,
    PivotFrontCcw,
}

/// A move, and the rear cell and the heading after it.
#[repr(C)]
pub struct PivotStep {
    pub action: PivotMove,
    pub row: u16,
    pub col: u16,
    pub heading: PivotHeading,
}

/// Readies `pivot`, with every cell free.
///
/// # Safety
///
/// Here and below, a pointer is null, or points to its type and is not in use elsewhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_init(pivot: *mut Pivot) -> PivotStatus {
    let state = pivot.cast::<State>();
    if state.is_null() {
        return PivotStatus::NullPointer;
    }
    // SAFETY: the storage is large and aligned enough. It is written field by field, so that no
    // copy of the whole goes through the stack or into flash.
    unsafe {
        (&raw mut (*state).board).write(Board::empty());
        (&raw mut (*state).planner).write(Planner::new());
        (&raw mut (*state).plan).write(Plan::new());
        (&raw mut (*state).goal).write(Cell::new(0, 0));
        (&raw mut (*state).mark).write(READY);
    }
    PivotStatus::Ok
}

/// Blocks a cell with 1, or frees it with 0.
///
/// # Safety
///
/// As for `pivot_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_set_cell(
    pivot: *mut Pivot,
    row: u16,
    col: u16,
    blocked: u32,
) -> PivotStatus {
    let set = |state: &mut State| match blocked {
        0 | 1 => match state.board.set_blocked(Cell::new(row, col), blocked == 1) {
            Ok(()) => PivotStatus::Ok,
            Err(_) => PivotStatus::CellOffBoard,
        },
        _ => PivotStatus::BadValue,
    };
    // SAFETY: the caller's promise.
    unsafe { with_state(pivot, set) }
}

/// Begins a search from a rear cell and a `PivotHeading` to a goal cell, and cancels the last one.
///
/// # Safety
///
/// As for `pivot_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_begin(
    pivot: *mut Pivot,
    row: u16,
    col: u16,
    // Not the enum, for which a value out of range would be undefined behaviour.
    heading: u32,
    goal_row: u16,
    goal_col: u16,
) -> PivotStatus {
    let begin = |state: &mut State| {
        let Some(&heading) = Heading::ALL.get(heading as usize) else {
            return PivotStatus::BadValue;
        };
        state.planner.begin(Pose::new(Cell::new(row, col), heading));
        state.goal = Cell::new(goal_row, goal_col);
        PivotStatus::Ok
    };
    // SAFETY: the caller's promise.
    unsafe { with_state(pivot, begin) }
}

/// Does up to `budget` units of the search. Call it until it is no longer `PIVOT_STATUS_PENDING`.
///
/// # Safety
///
/// As for `pivot_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_advance(pivot: *mut Pivot, budget: u32) -> PivotStatus {
    let advance = |state: &mut State| match state.planner.advance(&state.board, state.goal, budget)
    {
        core::task::Poll::Pending => PivotStatus::Pending,
        core::task::Poll::Ready(()) => PivotStatus::Ok,
    };
    // SAFETY: the caller's promise.
    unsafe { with_state(pivot, advance) }
}

/// Keeps the finished search's route for `pivot_next_step`, and writes its length to `moves`.
/// After an error, the route that was kept before is still there.
///
/// # Safety
///
/// As for `pivot_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_route(pivot: *mut Pivot, moves: *mut u32) -> PivotStatus {
    let keep = |state: &mut State| {
        match state.planner.route(&state.board, state.goal).and_then(|route| state.plan.load(route))
        {
            Ok(()) => {
                // SAFETY: the caller's promise, and the check below.
                unsafe { moves.write(state.plan.len() as u32) };
                PivotStatus::Ok
            }
            Err(PlanError::Unfinished) => PivotStatus::Pending,
            Err(PlanError::StartOffBoard) => PivotStatus::StartOffBoard,
            Err(PlanError::StartBlocked) => PivotStatus::StartBlocked,
            Err(PlanError::GoalOffBoard) => PivotStatus::GoalOffBoard,
            Err(PlanError::GoalBlocked) => PivotStatus::GoalBlocked,
            Err(PlanError::NoRoute) => PivotStatus::NoRoute,
            Err(PlanError::PlanTooSmall { .. }) => PivotStatus::RouteTooLong,
            Err(_) => PivotStatus::BeginAgain,
        }
    };
    // SAFETY: the caller's promise.
    if moves.is_null() { PivotStatus::NullPointer } else { unsafe { with_state(pivot, keep) } }
}

/// Takes the next step off the kept route, and writes it to `step`. If a cell that the step touches
/// has been blocked since, it takes none and returns `PIVOT_STATUS_BEGIN_AGAIN`.
///
/// # Safety
///
/// As for `pivot_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_next_step(pivot: *mut Pivot, step: *mut PivotStep) -> PivotStatus {
    let take = |state: &mut State| {
        if state
            .plan
            .first_collision(&state.board)
            .is_some_and(|collision| collision.clear_moves == 0)
        {
            return PivotStatus::BeginAgain;
        }
        let Some(next) = state.plan.next_step() else { return PivotStatus::Arrived };
        let action = match next.action {
            Move::Forward => PivotMove::Forward,
            Move::Backward => PivotMove::Backward,
            Move::Left => PivotMove::Left,
            Move::Right => PivotMove::Right,
            Move::PivotRearCw => PivotMove::PivotRearCw,
            Move::PivotRearCcw => PivotMove::PivotRearCcw,
            Move::PivotFrontCw => PivotMove::PivotFrontCw,
            Move::PivotFrontCcw => PivotMove::PivotFrontCcw,
        };
        let heading = match next.pose.heading {
            Heading::North => PivotHeading::North,
            Heading::East => PivotHeading::East,
            Heading::South => PivotHeading::South,
            Heading::West => PivotHeading::West,
        };
        // SAFETY: the caller's promise, and the check below.
        unsafe {
            step.write(PivotStep {
                action,
                row: next.pose.rear.row,
                col: next.pose.rear.col,
                heading,
            })
        };
        PivotStatus::Ok
    };
    // SAFETY: the caller's promise.
    if step.is_null() { PivotStatus::NullPointer } else { unsafe { with_state(pivot, take) } }
}

/// # Safety
///
/// `pivot` is null, or points to a `Pivot` that is not in use elsewhere.
unsafe fn with_state(
    pivot: *mut Pivot,
    work: impl FnOnce(&mut State) -> PivotStatus,
) -> PivotStatus {
    let state = pivot.cast::<State>();
    if state.is_null() {
        return PivotStatus::NullPointer;
    }
    // SAFETY: the mark is read through the pointer, and only `pivot_init` writes `READY`.
    unsafe { if (*state).mark == READY { work(&mut *state) } else { PivotStatus::NotInitialized } }
}

/// The language asks for one. Nothing here panics.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
