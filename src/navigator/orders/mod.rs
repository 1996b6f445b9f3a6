//! The orders. Each is a variant of [`Order`] that owns its state, in a file of its own, and drives
//! the robot with the parts of a [`Driver`].

mod dock;
mod driver;
pub(super) mod flood;
mod follow;
mod go_to;
mod look_around;
mod patience;
mod travel;

use dock::Dock;
pub(super) use driver::Driver;
pub(super) use follow::Follow;
use go_to::GoTo;

use super::safety::Twist;
use super::status::{Command, Status};
use super::target::Target;
use super::tick::Tick;
use crate::board::{Cols, Width};

/// A target that moves by no more than this many millimetres at once is the same order, revised.
const REVISION: i32 = 200;

/// The explicit tag keeps `None` all zero.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Order {
    None = 0,
    GoTo(GoTo),
    Dock(Dock),
    Follow(Follow),
    LookAround,
    Flood,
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

    /// Carries the order on at `time`, unless it `is_halted`, and drops it once it has ended.
    pub(super) fn tick<const N: usize, const M: usize>(
        &mut self,
        driver: &mut Driver<N, M>,
        tick: &Tick<'_>,
        time: u32,
        is_halted: bool,
    ) -> Command
    where
        Cols<M>: Width,
    {
        driver.take_stock(tick, time);
        let (wish, status) = match self {
            Self::None => (Twist::REST, driver.status),
            _ if is_halted => {
                driver.planner.search_at_once();
                (Twist::REST, Status::Halted)
            }
            Self::Flood => (Twist::REST, Status::Planning),
            Self::GoTo(order) => driver.settle(tick, |driver| order.wish(driver, tick)),
            Self::Dock(order) => driver.settle(tick, |driver| order.wish(driver, tick)),
            Self::Follow(order) => driver.settle(tick, |driver| order.wish(driver, tick)),
            Self::LookAround => driver.settle(tick, |driver| look_around::wish(driver, tick)),
        };
        let (command, is_refused) = driver.command(tick, wish, status);
        match self {
            _ if status.is_over() => *self = Self::None,
            Self::Follow(order) if is_refused => order.leave_the_line(),
            _ => {}
        }
        command
    }
}
