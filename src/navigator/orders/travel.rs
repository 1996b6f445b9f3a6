//! The way to a target along a planned path, which the orders to go and to dock share.

use super::driver::Driver;
use super::held_up::STAND_OFF;
use crate::board::Extent;
use crate::budget::Budget;
use crate::geometry::{Place, Point};
use crate::navigator::control::{Course, Wish};
use crate::navigator::planner::{Endpoints, World, check_cells};
use crate::navigator::safety::Twist;
use crate::navigator::status::{Cause, Status};
use crate::navigator::target::Target;
use crate::navigator::tick::{SEARCHING, SLICE, Tick};

/// A robot that has come within reach of its goal may be carried this many millimetres farther
/// by the noise in its place, and still go on turning there.
const DRIFT: i32 = 30;

/// The work of following the path.
const PLAN_WORK: i32 = 8_000;

/// Where the path ends, and how near to that the robot must come.
#[derive(Clone, Copy)]
pub(super) struct Destination {
    pub(super) at: Point,
    pub(super) within: i32,
}

impl Destination {
    /// Whether a robot at `place` and `speed` is there. One that `was_there` may have drifted, and
    /// any other must be well within reach. Both must be slow enough to stop.
    pub(super) fn is_reached(self, place: Place, speed: i32, was_there: bool) -> bool {
        let allowed = if was_there { self.within + DRIFT } else { self.within * 3 / 4 };
        place.at.minus(self.at).length() <= allowed && speed.abs() <= 100 + self.within / 4
    }
}

/// Refuses a `target` that no path can lead to.
pub(super) fn check(tick: &Tick<'_>, target: Target) -> Result<(), Cause> {
    check_cells(&tick.grid, tick.chassis)?;
    tick.grid.holds(target.place.at).then_some(()).ok_or(Cause::BadTarget)
}

impl<B: Extent> Driver<B> {
    /// The place. A robot that has none may be moved meanwhile, so it will need a new path.
    pub(super) fn place_on_the_way(&mut self, tick: &Tick<'_>) -> Result<Place, Cause> {
        tick.located().inspect_err(|_| self.planner.search_at_once())
    }

    /// Follows the path from `place`.
    pub(super) fn travel(&mut self, tick: &Tick<'_>, place: Place, to: Destination) -> Wish {
        // A map that has grown, or a place that has shifted, can also leave the robot wedged between cells.
        // One that is not round would only work itself deeper into a bend.
        if self.planner.is_tight() || self.steering.is_blocked() && tick.chassis.outline.is_round()
        {
            self.hug_walls();
        }
        let stop = self.plan(tick, Endpoints { robot: place.at, goal: to.at, within: to.within });
        self.planner.outcome()?;
        self.may_move(tick)?;
        self.shun_a_tight_bend(tick);
        self.patience.note_search(self.planner.is_searching());

        let is_current = self.planner.is_current();
        if is_current {
            self.patience.note_route(to.at, self.planner.path.left_in_all());
        }
        let (ref mut controller, steering, path) = self.control(tick);
        if let Some(wish) = steering.nudge(controller) {
            return Ok(wish);
        }
        if tick.budget.is_spent() || (path.is_cut_short() || !is_current) && path.left() < 100 {
            Ok((Twist::REST, Status::Planning))
        } else if stop < 50 {
            Err(Cause::Blocked)
        } else {
            steering.follow(controller, &Course { path, place, stop, slack: to.within / 2 })
        }
    }

    /// Keeps the path up to date, and says how far along it the robot may drive.
    #[inline(never)]
    fn plan(&mut self, tick: &Tick<'_>, ends: Endpoints) -> i32 {
        let (Tick { grid, chassis, budget, .. }, planner) = (tick, &mut self.planner);
        self.obstacles.mark_unseen(grid, budget);
        budget.spend(PLAN_WORK);
        let (elapsed, is_stuck) = (self.wheels.elapsed, self.steering.is_stuck());
        let world = World { grid, chassis, layer: self.obstacles.layer() };
        let obstacle = planner.follow(&world, ends, elapsed, budget);
        planner.tick(elapsed, obstacle.is_some(), is_stuck, 2 * self.obstacles.horizon(chassis));
        if planner.should_look_again() {
            self.obstacles.clear_layer();
        }
        if planner.is_searching() {
            // A tick that has no steering to do has time for a whole slice.
            let is_standing = planner.path.corners().is_empty() && !self.steering.is_nudging();
            let share = if is_standing { budget.left() - (SLICE - SEARCHING) } else { SLICE / 12 };
            planner.search(
                &World { grid, chassis, layer: self.obstacles.layer() },
                &Budget::new(share),
            );
            budget.spend(share);
        }
        obstacle.filter(|_| planner.is_shut()).map_or(i32::MAX, |at| at - STAND_OFF)
    }

    /// Has paths avoid the spot ahead, if a robot that is not round has long failed to get there.
    fn shun_a_tight_bend(&mut self, Tick { grid, chassis, .. }: &Tick<'_>) {
        let (elapsed, bends) = (self.wheels.elapsed as u32, &mut self.obstacles.bends);
        if !chassis.outline.is_round()
            && !self.planner.is_shut()
            && bends.has_tried(elapsed, self.patience.since_headway())
            && self.steering.is_stuck()
            && let Some(ahead) = self.planner.path.ahead(chassis.outline.radius)
        {
            bends.add(grid.cell_at(ahead.at));
        }
    }
}
