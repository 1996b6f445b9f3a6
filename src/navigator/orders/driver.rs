//! The parts with which every order drives the robot, and the steps that every tick takes.

use super::held_up::HeldUp;
use super::patience::{Patience, while_lost};
use crate::board::{Extent, Grid};
use crate::budget::Budget;
use crate::geometry::{Place, Scale};
use crate::log::log;
use crate::navigator::control::{Controller, Steering, Wish};
use crate::navigator::obstacles::{
    Exempt, Moved, Obstacles, Surroundings, Trail, can_hug, gather, least_horizon,
};
use crate::navigator::planner::{GlobalPlanner, Path, World};
use crate::navigator::reflexes::{BackOff, Escape, Peer};
use crate::navigator::safety::{
    CollisionChecker, LidarHealth, PlaceHealth, Rear, Trajectory, Twist, Wheels, guard,
};
use crate::navigator::status::{Cause, Command, Status};
use crate::navigator::tick::Tick;
use crate::robot::{Chassis, Ray};
use crate::zero::zeroed;

/// A robot that has stood for this many milliseconds, and still finds no way to move, is blocked.
const STANDING: u16 = 1_000;

zeroed! {
    pub(crate) struct Driver<B: Extent> {
        /// What the last tick reported.
        pub(crate) status: Status = Status::Idle,
        /// The milliseconds for which it has stood, with a status that says it moves.
        stood: u16 = 0,
        /// The millimetres for which it may still overlap the cell of a wall that the lidar sees.
        hugs_for: u16 = 0,
        /// That of the map on which it has marked cells.
        scale: Option<Scale> = None,
        pub(super) lidar: LidarHealth = LidarHealth::ZERO,
        pub(crate) place: PlaceHealth = PlaceHealth::ZERO,
        pub(crate) back_off: BackOff = BackOff::ZERO,
        pub(super) peer: Peer = Peer::Trusting,
        pub(super) escape: Escape = Escape::Outside,
        pub(crate) trail: Trail = Trail::ZERO,
        rear: Rear = Rear::ZERO,
        pub(crate) held_up: HeldUp = HeldUp::ZERO,
        pub(super) patience: Patience = Patience::ZERO,
        pub(super) wheels: Wheels = Wheels::ZERO,
        pub(crate) steering: Steering = Steering::ZERO,
        pub(super) around: Surroundings = Surroundings::ZERO,
        /// Room for the one that is being checked, which would be large on the stack.
        pub(super) trajectory: Trajectory = Trajectory::ZERO,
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
        self.peer.restart();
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

    /// Drops all that it knows by cells, if the map has slid on its board since the last call.
    pub(crate) fn follow_slide(&mut self, scale: Scale) {
        if self.scale.replace(scale).is_some_and(|old| old != scale) {
            self.obstacles.clear_layer();
            self.planner.search_afresh();
        }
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
            self.place.start_over();
            self.forget_the_way();
        }
        let mut place = self.place.check(tick, &self.wheels);
        if place == Err(Cause::Stalled)
            && let Some(gear) = self.place.slip.take_try()
        {
            self.back_off.begin(gear);
            place = Ok(());
        }
        let elapsed = self.wheels.elapsed;
        if self.obstacles.tick(tick, elapsed) == Moved::ByHand {
            self.forget_the_way();
        }
        let lidar = self.lidar.check(tick, elapsed);
        self.peer.tick(self.lidar.dark_front(), elapsed);
        let step = self.wheels.step;
        self.steering.tick(step);
        self.steering.known_behind =
            self.rear.tick(tick, step, self.lidar.is_rear_dark(), &self.obstacles, &self.trail);
        self.back_off.tick(step.at.x);
        self.trail.count(step.at.x);
        self.hugs_for = self.hugs_for.saturating_sub(step.at.x.unsigned_abs() as u16);
        if self.wheels.command.speed * i32::from(self.back_off.gear) < 0 {
            // Wheels that can brake harder than the chassis says must do so now.
            self.wheels.stop_at_once();
        }
        if self.escape == Escape::Outside {
            self.trail.extend(tick.odometry);
        }
        if self.back_off.gear == 0 && self.wheels.command != Twist::REST {
            self.obstacles.release();
        }
        tick.fault = wheels.and(place).and(lidar).err();
    }

    /// The millimetres that the robot drove forward in the last tick.
    pub(crate) fn last_way(&self) -> i32 {
        self.wheels.step.at.x
    }

    /// Forgets how the robot has come here, since it has been moved.
    fn forget_the_way(&mut self) {
        (self.escape, self.rear) = (Escape::Outside, Rear::ZERO);
        self.trail.clear();
    }

    /// Lets the robot use the room that the cells of walls waste. That lasts for a way, so that whatever
    /// it does next can take it clear again.
    pub(super) fn hug_walls(&mut self) {
        self.hugs_for = 500;
    }

    /// Collects all that the robot must not touch in this tick.
    pub(super) fn look(&mut self, tick: &Tick<'_>, exempt: Exempt<'_>) {
        let exempt = (exempt, self.hugs_for > 0 && can_hug(&tick.grid, tick.chassis));
        gather(&mut self.around, tick, &self.obstacles, exempt, self.wheels.prompt().speed);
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

    /// What comes of a `wish`: that, a wait, or the order's end if it says so or patience has run out.
    #[inline(never)]
    pub(super) fn settle(&mut self, tick: &Tick<'_>, wish: Wish) -> (Twist, Status) {
        let wish = wish.and_then(|wish| self.restrain(tick, wish));
        let (is_standing, mut elapsed) = (self.stood > STANDING, self.wheels.elapsed as u32);
        if tick.located() == Err(Cause::Lost) {
            elapsed = while_lost(&tick.grid, tick.chassis, elapsed);
        }
        let runs_out =
            self.patience.runs_out(tick.chassis, tick.odometry.at, elapsed, wish.is_err());
        self.note_hold_up(
            tick,
            match wish {
                Ok((_, status)) => runs_out || is_standing && status.is_moving(),
                Err(cause) => cause == Cause::Blocked,
            },
        );
        let ending = match wish {
            Ok((_, status)) if status.is_over() => status,
            Err(cause) if runs_out || cause.is_final() => Status::Failed(cause),
            Ok(_) if runs_out => Status::Failed(Cause::Blocked),
            Err(cause) => return (Twist::REST, Status::Waiting(cause)),
            Ok(wish) => return wish,
        };
        self.planner.forget();
        if ending != Status::Arrived {
            self.place.note_failure();
        }
        (Twist::REST, ending)
    }

    /// The guard's command for a `wish`, and whether the guard has refused to let the robot start.
    #[inline(never)]
    pub(super) fn command(
        &mut self,
        tick: &Tick<'_>,
        wish: Twist,
        status: Status,
    ) -> (Command, bool) {
        let Controller { chassis, wheels, mut checker } = self.control(tick).0;
        let mut command = guard(chassis, wheels, &mut checker, wish, status);
        self.wheels.command = command.twist();
        let is_moving = self.wheels.command != Twist::REST;
        let is_refused = !is_moving && wish != Twist::REST && self.wheels.are_at_rest(tick.chassis);
        self.steering.note_command(is_moving, is_refused);
        if is_refused {
            self.back_off.end();
        }
        if is_moving || !self.wheels.are_at_rest(tick.chassis) {
            self.stood = 0;
        } else if status.is_moving() {
            self.stood = self.stood.saturating_add(self.wheels.elapsed as u16);
            command.status =
                if self.stood > STANDING { Status::Waiting(Cause::Blocked) } else { status };
        } else if !matches!(status, Status::Waiting(_)) {
            self.stood = 0;
        }
        if command.status != self.status {
            log!(debug, "{}", command.status);
        }
        self.status = command.status;
        (command, is_refused)
    }
}
