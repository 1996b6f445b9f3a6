//! From a goal in millimetres to wheels that turn. One task senses, one plans, and the one that
//! calls [`go_to`] drives.

use embassy_executor::Spawner;
use embassy_futures::yield_now;
use embassy_sync::blocking_mutex::raw::ThreadModeRawMutex as Raw;
use embassy_sync::{mutex::Mutex, signal::Signal};
use pivot_planner::{Board, BodyPlanner, Cell, Leg, PlanError, Point, Pose};
use static_cell::ConstStaticCell;

use crate::hardware;
use crate::map::{BODY, COLS, FLOOR, ROWS, SCALE};
use crate::wheels::{self, CREEP, CRUISE, Track};

/// The units of search between two chances for the other tasks to run.
const BUDGET: u32 = 16;
/// It brakes when less of its leg than this is clear, in millimetres.
const BRAKING_DISTANCE: u32 = 300;
/// How many cells it will creep, unchecked, to a pose that fits.
const LONGEST_HOP: u16 = 2;

type Planner = BodyPlanner<ROWS, COLS>;
/// The first legs of a route. When they run out, it plans again.
type Legs = heapless::Vec<Leg, 8>;

static PLANNER: ConstStaticCell<Planner> = ConstStaticCell::new(Planner::new());
/// The map, and every obstacle seen since the start.
static BOARD: Mutex<Raw, Board<ROWS, COLS>> = Mutex::new(Board::full());
static QUESTION: Signal<Raw, (Pose, Cell)> = Signal::new();
static ANSWER: Signal<Raw, Result<Legs, PlanError>> = Signal::new();

#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub enum Outcome {
    Arrived,
    /// The goal is cut off, and the robot is as near to it as it can get.
    StoppedShort,
}

/// Loads the map, and starts the tasks that sense and plan.
pub async fn start(spawner: Spawner) {
    BOARD.lock().await.clone_from(&FLOOR);
    spawner.spawn(sense().expect("started once"));
    spawner.spawn(plan(PLANNER.take()).expect("started once"));
}

#[embassy_executor::task]
async fn sense() {
    loop {
        // A point off the board is refused, and is blocked anyway.
        if let Ok(cell) = SCALE.cell_at(hardware::obstacle().await) {
            let _ = BOARD.lock().await.set_blocked(cell, true);
        }
    }
}

#[embassy_executor::task]
async fn plan(planner: &'static mut Planner) {
    loop {
        let (start, goal) = QUESTION.wait().await;
        let mut legs = search(planner, start, goal).await;
        if let Err(PlanError::NoRoute | PlanError::GoalBlocked) = legs {
            legs = search_near(planner, start, goal).await;
        }
        ANSWER.signal(legs);
    }
}

async fn search(planner: &mut Planner, start: Pose, goal: Cell) -> Result<Legs, PlanError> {
    planner.begin(start);
    while planner.advance(&*BOARD.lock().await, &BODY, goal, BUDGET).is_pending() {
        yield_now().await;
    }
    let (board, mut legs) = (BOARD.lock().await, Legs::new());
    legs.extend(planner.route(&board, &BODY, goal)?.legs().take(legs.capacity()));
    Ok(legs)
}

async fn search_near(planner: &mut Planner, start: Pose, goal: Cell) -> Result<Legs, PlanError> {
    // This search borrows the board, so `sense` waits for it. The robot is standing still.
    let board = BOARD.lock().await;
    let mut pending = planner.begin_reach(&board, &BODY, start)?;
    while pending.advance(BUDGET).is_pending() {
        yield_now().await;
    }
    let nearest = pending.finish().nearest(goal);
    drop(board);
    defmt::info!("the goal is cut off: the nearest place is {}", SCALE.centre(nearest));
    search(planner, start, nearest).await
}

/// Drives to `goal`, or as near as it can. `StartBlocked` means that the robot needs help.
pub async fn go_to(goal: Point) -> Result<Outcome, PlanError> {
    let goal = SCALE.cell_at(goal).map_err(|_| PlanError::GoalOffBoard)?;
    loop {
        let start = get_onto_the_grid().await?;
        QUESTION.signal((start, goal));
        let legs = match ANSWER.wait().await {
            // An obstacle was seen in the meantime.
            Err(PlanError::Stale | PlanError::StartBlocked) => continue,
            answer => answer?,
        };
        if legs.is_empty() {
            return Ok(if start.rear == goal { Outcome::Arrived } else { Outcome::StoppedShort });
        }
        for leg in legs {
            if !follow(leg).await {
                break;
            }
        }
    }
}

/// Creeps to the centre of the nearest cell where the body fits, which is usually its own.
async fn get_onto_the_grid() -> Result<Pose, PlanError> {
    let (point, heading) = wheels::nearest_heading();
    let pose = Pose::new(SCALE.cell_at(point).map_err(|_| PlanError::StartOffBoard)?, heading);
    let fit = BODY.nearest_fit(&*BOARD.lock().await, pose, LONGEST_HOP);
    let start = fit.ok_or(PlanError::StartBlocked)?;
    if start != pose {
        defmt::info!("no fit at {}: hopping to {}", point, SCALE.centre(start.rear));
    }
    wheels::hop_to(SCALE.centre(start.rear)).await;
    // With room to turn, it may start at any angle.
    if !BODY.can_turn(&*BOARD.lock().await, start.rear) {
        wheels::turn_to(start.heading).await;
    }
    Ok(start)
}

/// Drives `leg` until it ends, is blocked, or the robot is bumped off it. Says whether it ended.
async fn follow(leg: Leg) -> bool {
    defmt::info!("leg to {}", SCALE.centre(leg.to));
    let mut track = Track::new(SCALE.centre(leg.from), SCALE.centre(leg.to), leg.backward);
    let clear = async |track: &Track| {
        BODY.distance_to_obstacle(&*BOARD.lock().await, leg, track.driven()).unwrap_or(u32::MAX)
    };
    while !track.is_done() && !track.is_lost() && clear(&track).await >= BRAKING_DISTANCE {
        track.advance(CRUISE).await;
    }
    wheels::stop().await;

    if track.is_lost() {
        defmt::info!("bumped off the leg");
        return false;
    } else if track.is_done() {
        return true;
    }
    defmt::info!("braked after {} mm, with {} mm clear", track.driven(), clear(&track).await);
    // An obstacle that close may have taken its room to turn, so it backs the way it came.
    if clear(&track).await == 0 {
        while track.driven() > 0 && !track.is_lost() && clear(&track).await == 0 {
            track.advance(-CREEP).await;
        }
        wheels::stop().await;
        defmt::info!("backed to {} mm", track.driven());
    }
    false
}
