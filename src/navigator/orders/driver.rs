//! The parts with which every order drives the robot, and the steps that every tick takes.

use super::patience::Patience;
use crate::board::{Extent, Grid};
use crate::budget::Budget;
use crate::geometry::Place;
use crate::log::log;
use crate::navigator::control::{Controller, Steering, Wish};
use crate::navigator::obstacles::{DockEnd, Obstacles, Surroundings, gather, least_horizon};
use crate::navigator::planner::{GlobalPlanner, Path, World};
use crate::navigator::safety::{CollisionChecker, LidarHealth, Trajectory, Twist, Wheels, guard};
use crate::navigator::status::{Cause, Command, Status};
use crate::navigator::tick::Tick;
use crate::robot::{Chassis, Ray};
use crate::zero::zeroed;

zeroed! {
    pub(crate) struct Driver<B: Extent> {
        /// What the last tick reported.
        pub(crate) status: Status = Status::Idle,
        lidar: LidarHealth = LidarHealth::ZERO,
        pub(super) patience: Patience = Patience::ZERO,
        pub(super) wheels: Wheels = Wheels::ZERO,
        pub(crate) steering: Steering = Steering::ZERO,
        around: Surroundings = Surroundings::ZERO,
        /// Room for the one that is being checked, which would be large on the stack.
        trajectory: Trajectory = Trajectory::ZERO,
        pub(crate) obstacles: Obstacles<B> = Obstacles::ZERO,
        pub(crate) planner: GlobalPlanner<B> = GlobalPlanner::ZERO,
    }
}

impl<B: Extent> Driver<B> {
    /// Makes ready for a new order.
    pub(crate) fn restart(&mut self, keeps_path: bool) {
        (self.status, self.patience) = (Status::Planning, Patience::ZERO);
        if keeps_path {
            self.planner.restart()
        } else {
            self.planner.forget()
        }
        self.steering.restart();
        self.obstacles.forget_bends();
    }

    pub(crate) fn see(
        &mut self,
        grid: &Grid<'_>,
        chassis: &Chassis,
        odometry: Place,
        rays: &[Ray],
    ) {
        let Some(lidar) = &chassis.lidar else { return self.lidar.note_stray(rays) };
        let note = |direction, is_echo| self.lidar.note(direction, is_echo);
        self.obstacles.see(grid, chassis, lidar, odometry, rays, note);
    }

    /// Spends the `budget` on the planner's search.
    pub(crate) fn search(&mut self, grid: &Grid<'_>, chassis: &Chassis, budget: &Budget) {
        self.obstacles.mark_unseen(grid, budget);
        self.planner.search(&World { grid, chassis, layer: self.obstacles.layer() }, budget);
    }

    /// Brings all that it knows up to `time`, and notes in the `tick` why that cannot be trusted.
    #[inline(never)]
    pub(super) fn take_stock(&mut self, tick: &mut Tick<'_>, time: u32) {
        let wheels = self.wheels.tick(tick.chassis, time, tick.odometry);
        if wheels == Err(Cause::OdometryJumped) {
            self.obstacles.local.clear();
            self.lidar.distrust();
        }
        self.obstacles.tick(tick, self.wheels.elapsed);
        let lidar = self.lidar.check(tick, self.wheels.elapsed);
        self.steering.tick(tick.odometry);
        tick.fault = wheels.and(lidar).err();
    }

    /// Collects all that the robot must not touch in this tick, which leaves out its `dock`.
    pub(super) fn look(&mut self, tick: &Tick<'_>, dock: Option<&DockEnd>) {
        gather(&mut self.around, tick, &self.obstacles, dock, self.wheels.prompt().speed);
    }

    /// Whether the robot knows enough to move.
    pub(super) fn may_move(&self, tick: &Tick<'_>) -> Result<(), Cause> {
        let is_crowded = self.around.horizon < least_horizon(tick.chassis);
        tick.fault.or(is_crowded.then_some(Cause::Crowded)).map_or(Ok(()), Err)
    }

    /// The controller for this tick, and what it steers by.
    pub(super) fn control<'a>(
        &'a mut self,
        tick: &'a Tick<'_>,
    ) -> (Controller<'a>, &'a mut Steering, &'a Path) {
        let checker = CollisionChecker::new(tick, &mut self.around, &mut self.trajectory);
        (
            Controller { chassis: tick.chassis, wheels: &self.wheels, checker },
            &mut self.steering,
            &self.planner.path,
        )
    }

    /// Brakes, and has arrived once the wheels rest.
    pub(super) fn stop(&self, chassis: &Chassis, meanwhile: Status) -> Wish {
        Ok((
            Twist::REST,
            if self.wheels.are_at_rest(chassis) { Status::Arrived } else { meanwhile },
        ))
    }

    /// What the `order` wishes, or its end if it says so or patience has run out.
    pub(super) fn settle(
        &mut self,
        tick: &Tick<'_>,
        order: impl FnOnce(&mut Self) -> Wish,
    ) -> (Twist, Status) {
        let (wish, elapsed) = (order(self), self.wheels.elapsed as u32);
        let runs_out =
            self.patience.runs_out(tick.chassis, tick.odometry.at, elapsed, wish.is_err());
        let ending = match wish {
            Ok((_, status)) if status.is_over() => status,
            Err(cause) if runs_out || cause.is_final() => Status::Failed(cause),
            Ok(_) if runs_out => Status::Failed(Cause::Blocked),
            Err(cause) => return (Twist::REST, Status::Waiting(cause)),
            Ok(wish) => return wish,
        };
        self.planner.forget();
        (Twist::REST, ending)
    }

    /// The guard's command for a `wish`, and whether the guard has refused to let the robot start.
    pub(super) fn command(
        &mut self,
        tick: &Tick<'_>,
        wish: Twist,
        status: Status,
    ) -> (Command, bool) {
        let Controller { chassis, wheels, mut checker } = self.control(tick).0;
        let command = guard(chassis, wheels, &mut checker, wish, status);
        self.wheels.command = command.twist();
        let is_moving = self.wheels.command != Twist::REST;
        let is_refused = !is_moving && wish != Twist::REST && self.wheels.are_at_rest(tick.chassis);
        self.steering.note_command(is_moving, is_refused);
        if status != self.status {
            log!(debug, "{}", status);
        }
        self.status = status;
        (command, is_refused)
    }
}
