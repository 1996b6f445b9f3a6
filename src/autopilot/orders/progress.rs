//! How an order is carried on between ticks, also by a robot that is lost.

use core::task::Poll;

use super::{Lost, Order};
use crate::autopilot::home::Verdict;
use crate::autopilot::{Autopilot, Capacity, Keyframes, Scout};
use crate::board::{Cols, Width};
use crate::locator::LocatorStatus;
use crate::log::log;
use crate::mapper::{MapperStatus, turned_left};
use crate::missions::CoverStatus;
use crate::navigator::{Cause, Status, Target};
use crate::robot::Chassis;

/// A robot that is lost looks around after so many milliseconds, if no place fits or several do. It does so
/// after the second if the search is still going on, or if it is making the map.
const WAIT_FOR_PEOPLE: u32 = 2_000;
const WAIT_FOR_A_SEARCH: u32 = 30_000;
const WAIT_FOR_THE_MAPPER: u32 = 8_000;

/// The navigator ends within 50 mm of a plain target, and this leaves room for the error in the place.
const AT_THE_START: u16 = 25;

impl<const N: usize, const M: usize, const K: usize> Autopilot<N, M, K>
where
    Cols<M>: Width,
    Keyframes<K>: Capacity,
{
    /// Takes the order's next step after a tick, and says whether that was much work.
    pub(in crate::autopilot) fn carry_on(&mut self, chassis: &Chassis) -> bool {
        self.tend_the_map();
        if self.place.is_some() {
            self.errand.lost_for = 0;
        }
        match (self.errand.order, self.errand.lost, self.navigator.status()) {
            (Order::None | Order::Ending(_), ..) => {}
            (_, Lost::LooksAround, Status::Arrived) => self.give_again(Lost::Waits),
            (_, Lost::LooksAround, Status::Failed(Cause::KeepOutZones)) => {
                self.give_again(Lost::MustWait)
            }
            (_, Lost::LooksAround, status @ Status::Failed(_)) => self.end_order(status),
            (_, Lost::LooksAround, _) => {}
            (_, Lost::Waits, _) if self.should_look_around() => {
                log!(info, "the robot is lost, and looks around");
                self.errand.corners.clear();
                _ = self.errand.corners.extend_from_slice(self.navigator.route());
                self.errand.lost = Lost::LooksAround;
                self.cover.break_off(&mut self.navigator);
                self.navigator.look_around();
            }
            (Order::GoTo(_) | Order::Follow, ..) => {}
            (Order::GoHome, ..) => match self.home.target(chassis) {
                Some(target) => {
                    (self.errand.order, self.home.has_touched) = (Order::Dock, false);
                    self.navigator.go_to(target);
                }
                None => self.end_order(Status::Failed(Cause::BadTarget)),
            },
            (Order::Dock, _, Status::Arrived) => self.check_the_dock(chassis),
            (Order::Undock, _, Status::Arrived) => self.errand.order = Order::GoHome,
            (Order::Dock | Order::Undock, _, status @ Status::Failed(_)) => self.end_order(status),
            (Order::Dock | Order::Undock, ..) => {}
            (Order::Settle, ..)
                if self.home.is_learning() && self.errand.lost_for < WAIT_FOR_PEOPLE => {}
            (Order::Settle, ..) => {
                let is_whole = self.gaps().next().is_none();
                self.end_order(if is_whole {
                    Status::Arrived
                } else {
                    Status::Failed(Cause::MapIncomplete)
                });
            }
            (Order::Sweep | Order::Explore, ..) => {
                self.tick_mission(chassis);
                return true;
            }
        }
        false
    }

    /// Ends the way home, or has the robot dock again.
    fn check_the_dock(&mut self, chassis: &Chassis) {
        // A place that firmware gives is as good on the way in as on the dock.
        if self.is_told || self.home.has_touched {
            return self.end_order(Status::Arrived);
        } else if self.errand.lost_for > chassis.patience.max(WAIT_FOR_PEOPLE) {
            return self.end_order(Status::Failed(Cause::Lost));
        }
        match self.home.judge(self.odometry) {
            Poll::Pending => {}
            Poll::Ready(Verdict::Stay) => self.end_order(Status::Arrived),
            Poll::Ready(Verdict::GiveUp) => self.end_order(Status::Failed(Cause::Blocked)),
            Poll::Ready(Verdict::DockAgain) => {
                let start = self.home.target(chassis).map(|it| Target::at(it.route_end()));
                start.inspect(|&start| self.navigator.go_to(start));
                self.errand.order = Order::Undock;
            }
        }
    }

    /// Does a slice of a search while there is one, and says whether there was.
    pub(in crate::autopilot) fn plan_on(&mut self, chassis: &Chassis) -> bool {
        let has_a_search = self.navigator.0.can_think();
        let is_scanning =
            |scout: &Scout<N, M, K>| scout.explore.is_searching() && scout.mapper.known().is_some();
        if has_a_search {
            self.navigator.think(&self.atlas.map(self.scout.as_ref()), chassis);
        } else if self.place.is_none()
            || self.errand.lost == Lost::LooksAround
            || self.navigator.status() == Status::Halted
        {
            return false;
        } else if self.errand.order == Order::Sweep && self.cover.is_surveying()
            || self.errand.order == Order::Explore && self.scout.as_ref().iter().any(is_scanning)
        {
            return self.tick_mission(chassis);
        }
        has_a_search
    }

    /// Says whether the mission could be given a tick.
    fn tick_mission(&mut self, chassis: &Chassis) -> bool {
        let (now, place) = (self.now, self.place);
        if self.errand.order == Order::Sweep {
            let map = self.atlas.map(self.scout.as_ref());
            match self.cover.tick(&mut self.navigator, &map, chassis, now, place) {
                CoverStatus::Done => self.end_order(Status::Arrived),
                CoverStatus::Failed(cause) => self.end_order(Status::Failed(cause)),
                _ => {}
            }
            return true;
        }
        let Some(Scout { explore, mapper, zones, .. }) = self.atlas.scout_mut(self.scout.as_mut())
        else {
            self.end_order(Status::Idle);
            return false;
        };
        if mapper.status() == MapperStatus::BoardFull
            && zones.are_ready(mapper.map().scale)
            && mapper.turn_to_fit()
        {
            zones.turn_left();
            explore.start();
            self.home.set(self.home.place.map(turned_left));
            self.navigator.forget();
            self.navigator.follow(&[]);
        }
        let is_ready = !mapper.is_unready() && zones.are_ready(mapper.map().scale);
        let home = self
            .home
            .target(chassis)
            .unwrap_or(Target::at(mapper.start_place().at).within(AT_THE_START));
        let zones = self.atlas.has_zones.then_some(&self.atlas.zones);
        match explore.tick(
            (&mut self.navigator, mapper),
            (zones, home),
            chassis,
            now,
            place.filter(|_| is_ready),
        ) {
            Poll::Pending => {}
            Poll::Ready(Err(cause)) => self.end_order(Status::Failed(cause)),
            Poll::Ready(Ok(())) => {
                self.navigator.cancel();
                self.errand.order = Order::Settle;
                self.freeze();
            }
        }
        is_ready
    }

    /// Draws one of the drops that the robot has felt on a map that it is making.
    fn tend_the_map(&mut self) {
        let Some(scout) = self.atlas.scout_mut(self.scout.as_mut()) else { return };
        let (scale, edge) = (
            scout.mapper.map().scale,
            self.navigator.0.driver.obstacles.drops().nth(scout.drop.into()),
        );
        scout.drop = edge.map_or(0, |_| scout.drop + 1);
        if let Some(edge) =
            edge.filter(|_| !scout.mapper.is_unready() && scout.zones.are_ready(scale))
        {
            scout.zones.add_drop(self.atlas.zones_mut(), scale, edge);
        }
    }

    fn should_look_around(&mut self) -> bool {
        let wait = match (self.atlas.scout_mut(self.scout.as_mut()), self.locator.status()) {
            (Some(scout), _) if scout.mapper.status() == MapperStatus::Lost => WAIT_FOR_THE_MAPPER,
            (Some(_), _) => return false,
            _ if self.is_told || self.errand.order == Order::Settle => return false,
            (None, LocatorStatus::Ambiguous | LocatorStatus::NoMatch) => WAIT_FOR_PEOPLE,
            (None, LocatorStatus::Searching) => WAIT_FOR_A_SEARCH,
            (None, _) => return false,
        };
        self.errand.lost_for >= wait && self.navigator.status() != Status::Halted
    }

    /// Goes on with the order after looking around.
    fn give_again(&mut self, lost: Lost) {
        self.errand.lost = lost;
        match self.errand.order {
            Order::GoTo(target) => self.navigator.go_to(target),
            Order::Follow => _ = self.navigator.follow(&self.errand.corners),
            Order::Sweep => self.cover.resume(),
            Order::Explore => {
                self.scout.as_mut().iter_mut().for_each(|scout| scout.explore.resume())
            }
            Order::Dock | Order::Undock => self.errand.order = Order::GoHome,
            Order::None | Order::GoHome | Order::Settle | Order::Ending(_) => {}
        }
    }
}
