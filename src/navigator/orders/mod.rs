//! The orders. Each is a variant of [`Order`] that owns its state, in a file of its own, and drives
//! the robot with the parts of a [`Driver`].

mod dock;
mod driver;
mod flood;
mod follow;
mod go_to;
mod held_up;
mod look_around;
mod patience;
mod react;
mod travel;

use dock::Dock;
use driver::Driver;
use follow::Follow;
use go_to::GoTo;
pub(super) use look_around::LookAround;
pub(crate) use patience::while_lost;

use super::control::Wish;
use super::planner::Obstruction;
use super::safety::Twist;
use super::status::{Command, Sensor, Status};
use super::target::Target;
use super::tick::Tick;
use crate::board::Extent;
use crate::geometry::{Place, Point};
use crate::robot::Chassis;
use crate::zero::zeroed;

/// A target that moves by no more than this many millimetres at once is the same order, revised.
const REVISION: i32 = 200;

/// The explicit tag keeps `None` all zero. As a word, it spares an unaligned `memcpy` of 600 bytes.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(super) enum Order {
    None = 0,
    GoTo(GoTo),
    Dock(Dock),
    Follow(Follow),
    LookAround(LookAround),
    /// One that `is_private` goes on only in the mission's own tick, which may change the map or the marks for it.
    Flood {
        is_private: bool,
    },
}

impl Order {
    pub(super) fn to(target: Target) -> Self {
        if target.is_dock() { Self::Dock(Dock::new(target)) } else { Self::GoTo(GoTo::new(target)) }
    }

    pub(super) fn target(&self) -> Option<Target> {
        match *self {
            Self::GoTo(GoTo { target, .. }) | Self::Dock(Dock { target, .. }) => Some(target),
            _ => None,
        }
    }

    /// Whether it may move the robot in this `tick`, so that a reflex may too.
    fn may_move<B: Extent>(&self, driver: &Driver<B>, tick: &Tick<'_>) -> bool {
        match self {
            Self::LookAround(order) => order.may_move() && tick.place.is_none(),
            Self::Dock(dock) if dock.is_touching() => false,
            Self::Follow(_) if driver.planner.path.corners().is_empty() => false,
            _ => tick.place.is_some(),
        }
    }

    fn wish<B: Extent>(&mut self, driver: &mut Driver<B>, tick: &Tick<'_>) -> Wish {
        match self {
            Self::None | Self::Flood { .. } => Ok((Twist::REST, Status::Planning)),
            Self::GoTo(order) => order.wish(driver, tick),
            Self::Dock(order) => order.wish(driver, tick),
            Self::Follow(order) => order.wish(driver, tick),
            Self::LookAround(order) => order.wish(driver, tick),
        }
    }

    /// Takes `target` as a revision of the order, if it is one.
    pub(super) fn revise(&mut self, target: Target) -> bool {
        let is_close = |old: &Target| target.route_end().minus(old.route_end()).is_within(REVISION);
        let Some(old) = self.target().filter(is_close) else { return false };
        match self {
            Self::Dock(dock) if target.is_dock() => dock.target = target,
            _ if target != old => *self = Self::to(target),
            _ => {}
        }
        true
    }
}

/// Tells an order from those before and after it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct OrderId(u8);

zeroed! {
    /// Carries out one order at a time. Firmware reaches it through the navigator, and so do missions.
    pub(crate) struct Executor<B: Extent> {
        pub(super) order: Order = Order::None,
        pub(crate) id: OrderId = OrderId(0),
        pub(super) is_halted: bool = false,
        pub(crate) driver: Driver<B> = Driver::ZERO,
    }
}

impl<B: Extent> Executor<B> {
    pub(super) fn begin(&mut self, order: Order) {
        // A robot that is sent elsewhere drives on along its old path until it has the new one.
        self.driver.restart(self.order.target().is_some() && order.target().is_some());
        (self.order, self.id.0) = (order, self.id.0.wrapping_add(1));
    }

    pub(crate) fn go_to(&mut self, target: Target) {
        if self.order.revise(target) {
            self.id.0 = self.id.0.wrapping_add(1);
        } else {
            self.begin(Order::to(target));
        }
    }

    pub(crate) fn follow(&mut self, corners: &[Point]) -> usize {
        self.begin(Order::Follow(Follow::OnTheLine));
        self.follow_on(corners)
    }

    pub(crate) fn follow_on(&mut self, corners: &[Point]) -> usize {
        let Order::Follow(follow) = &mut self.order else { return 0 };
        follow.extend(&mut self.driver.planner.path, corners)
    }

    pub(crate) fn is_touching_its_dock(&self) -> bool {
        matches!(self.order, Order::Dock(dock) if dock.is_touching())
    }

    /// Whether there is a search that idle time can help with.
    pub(crate) fn can_think(&self) -> bool {
        self.driver.planner.is_searching()
            && !matches!(self.order, Order::Flood { is_private: true })
    }

    pub(crate) fn flood(
        &mut self,
        from: Point,
        radius: u16,
        obstruction: Obstruction,
        is_private: bool,
    ) {
        self.begin(Order::Flood { is_private });
        self.driver.planner.begin_flood(from, radius, obstruction);
    }

    /// Takes in what a `sensor` has found at `point` in the robot's frame, and backs off from it.
    pub(super) fn touch(
        &mut self,
        chassis: &Chassis,
        odometry: Place,
        point: Point,
        sensor: Sensor,
    ) {
        let (driver, is_looking) = (&mut self.driver, matches!(self.order, Order::LookAround(_)));
        if driver.obstacles.touch(chassis, odometry, (point, sensor), is_looking) {
            driver.back_off.begin(-point.x.signum());
        }
        if let (Order::Dock(dock), Sensor::Bumper) = (&mut self.order, sensor) {
            dock.bump(driver.obstacles.place_at(odometry));
        }
    }

    /// Carries the order on at `time`, and drops it once it has ended.
    #[inline(never)]
    pub(super) fn tick(&mut self, tick: &mut Tick<'_>, time: u32) -> Command {
        let Self { order, driver, .. } = self;
        driver.take_stock(tick, time);
        let (wish, status) = match order {
            Order::None => (Twist::REST, driver.status),
            _ if self.is_halted => {
                driver.planner.search_at_once();
                (Twist::REST, Status::Halted)
            }
            Order::Flood { is_private } => {
                if !*is_private {
                    driver.search(&tick.grid, tick.chassis, &tick.budget);
                }
                (Twist::REST, Status::Planning)
            }
            _ => {
                let reflex = if order.may_move(driver, tick) { driver.react(tick) } else { None };
                let wish = reflex.unwrap_or_else(|| order.wish(driver, tick));
                driver.settle(tick, wish)
            }
        };
        let (command, is_refused) = driver.command(tick, wish, status);
        match order {
            _ if status.is_over() => *order = Order::None,
            Order::Follow(order) if is_refused => order.leave_the_line(),
            _ => {}
        }
        command
    }
}
