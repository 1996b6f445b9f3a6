//! A cart that finds its way over a floor that it does not know. It uses no hardware, so the host
//! tests run this same file.

use pivot_planner::{Board, Cell, Drive, DrivePlanner, Goal, Move, Plan, PlanError, Pose, Step};

pub const SIDE: usize = 32;

/// A turn takes three times as long as a straight.
pub const CART: Drive = Drive::REAR_AXLE.with(Move::PivotRearCw, 3).with(Move::PivotRearCcw, 3);

/// How far the sensor sees from the rear cell, in rows and in columns. No move touches a cell
/// farther away than this.
const RANGE: u16 = 2;

/// The units of search in one tick.
const BUDGET: u32 = 64;

/// What the robot does in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Its plan is blocked or used up, so it stops and begins a search.
    Replan,
    /// It waits for the search.
    Think,
    Drive(Step),
    Arrive,
    GiveUp(PlanError),
}

pub struct Robot {
    pose: Pose,
    goal: Goal<'static>,
    /// The obstacles seen so far. Every other cell is taken to be free.
    known: Board<SIDE>,
    plan: Plan<48>,
    is_searching: bool,
}

impl Robot {
    pub const fn new(pose: Pose, goal: Cell) -> Self {
        Self {
            pose,
            goal: Goal::cell(goal),
            known: Board::empty(),
            plan: Plan::new(),
            is_searching: false,
        }
    }

    /// One pass of the control loop. `sensor` says whether a cell in range is blocked.
    pub fn tick(
        &mut self,
        planner: &mut DrivePlanner<SIDE>,
        sensor: impl Fn(Cell) -> bool,
    ) -> Action {
        self.look(sensor);
        if self.goal.reached(self.pose).is_some() {
            Action::Arrive
        } else if self.is_searching {
            self.think(planner)
        } else if self.plan.first_collision(&self.known).is_none()
            && let Some(step) = self.plan.next_step()
        {
            self.pose = step.pose;
            Action::Drive(step)
        } else {
            self.replan(planner)
        }
    }

    fn look(&mut self, sensor: impl Fn(Cell) -> bool) {
        let around = |at: u16| at.saturating_sub(RANGE)..=at + RANGE;
        for row in around(self.pose.rear.row) {
            for cell in around(self.pose.rear.col).map(|col| Cell::new(row, col)) {
                // A cell off the board is refused, and is blocked anyway.
                let _ = self.known.set_blocked(cell, sensor(cell));
            }
        }
    }

    fn replan(&mut self, planner: &mut DrivePlanner<SIDE>) -> Action {
        planner.begin(self.pose);
        self.is_searching = true;
        Action::Replan
    }

    fn think(&mut self, planner: &mut DrivePlanner<SIDE>) -> Action {
        if planner.advance(&self.known, &CART, self.goal, BUDGET).is_pending() {
            return Action::Think;
        }
        self.is_searching = false;
        match planner.route(&self.known, &CART, self.goal) {
            Ok(route) => {
                self.plan.load_partial(route);
                Action::Think
            }
            Err(PlanError::Stale) => self.replan(planner),
            Err(error) => Action::GiveUp(error),
        }
    }
}
