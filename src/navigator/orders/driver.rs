//! The parts with which every order drives the robot, and the steps that every tick takes.

use super::patience::Patience;
use crate::board::{Cols, Grid, Width};
use crate::budget::Budget;
use crate::geometry::Place;
use crate::log::log;
use crate::navigator::control::{Controller, Steering, Wish};
use crate::navigator::obstacles::{DockEnd, Obstacles, Surroundings, gather, least_horizon};
use crate::navigator::planner::GlobalPlanner;
use crate::navigator::safety::{LidarHealth, Twist, Wheels, guard};
use crate::navigator::status::{Cause, Command, Status};
use crate::navigator::tick::Tick;
use crate::robot::{Chassis, Ray};

#[derive(Clone)]
pub(crate) struct Driver<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    /// What the last tick reported.
    pub(crate) status: Status,
    /// Whether the sensors and the clock can be trusted in this tick.
    health: Health,
    lidar: LidarHealth,
    pub(super) patience: Patience,
    pub(super) wheels: Wheels,
    pub(crate) steering: Steering,
    pub(super) around: Surroundings,
    pub(crate) obstacles: Obstacles<N, M>,
    pub(crate) planner: GlobalPlanner<N, M>,
}

/// The explicit tag keeps `Good` all zero.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Health {
    Good = 0,
    Bad(Cause),
}

impl<const N: usize, const M: usize> Driver<N, M>
where
    Cols<M>: Width,
{
    pub(crate) const ZERO: Self = Self {
        status: Status::Idle,
        health: Health::Good,
        lidar: LidarHealth::ZERO,
        patience: Patience::ZERO,
        wheels: Wheels::ZERO,
        steering: Steering::ZERO,
        around: Surroundings::ZERO,
        obstacles: Obstacles::ZERO,
        planner: GlobalPlanner::ZERO,
    };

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
        self.planner.search(grid, chassis, self.obstacles.layer(), budget);
    }

    /// Brings all that it knows up to `time`, and notes whether that can be trusted.
    pub(super) fn take_stock(&mut self, tick: &Tick<'_>, time: u32) {
        let wheels = self.wheels.tick(tick.chassis, time, tick.odometry);
        if wheels == Err(Cause::OdometryJumped) {
            self.obstacles.local.clear();
            self.lidar.distrust();
        }
        self.obstacles.tick(tick, self.wheels.elapsed);
        let lidar = self.lidar.check(tick, self.wheels.elapsed);
        self.steering.tick(tick.odometry);
        self.health = wheels.and(lidar).map_or_else(Health::Bad, |()| Health::Good);
    }

    /// Collects all that the robot must not touch in this tick, which leaves out its `dock`.
    pub(super) fn look(&mut self, tick: &Tick<'_>, dock: Option<&DockEnd>) {
        gather(&mut self.around, tick, &self.obstacles, dock, self.wheels.prompt().speed);
    }

    pub(super) fn fault(&self) -> Option<Cause> {
        if let Health::Bad(cause) = self.health { Some(cause) } else { None }
    }

    /// The place, or what to call the lack of one.
    pub(super) fn place(&self, tick: &Tick<'_>) -> Result<Place, Cause> {
        // With no place, there is no telling whether the lidar ought to see a wall.
        let cause = self.fault().filter(|&cause| cause != Cause::LidarBlind);
        tick.place.ok_or(cause.unwrap_or(Cause::Lost))
    }

    /// Whether the robot knows enough to move.
    pub(super) fn may_move(&self, chassis: &Chassis) -> Result<(), Cause> {
        let is_crowded = self.around.horizon < least_horizon(chassis);
        self.fault().or(is_crowded.then_some(Cause::Crowded)).map_or(Ok(()), Err)
    }

    pub(super) fn controller<'a>(&'a mut self, tick: &'a Tick<'_>) -> Controller<'a> {
        Controller::new(tick, &self.wheels, &mut self.around)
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
        let command = guard(tick, &self.wheels, &mut self.around, wish, status);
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
