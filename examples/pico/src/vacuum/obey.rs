//! What the vacuum does about each order.

use embedded_storage::nor_flash::NorFlash;
use pivot_planner::{Place, Polygon, Target};

use super::{Job, SETTLED, TICK, Vacuum};
use crate::orders::{HELP, Order};
use crate::{Hardware, robot};

/// The order `wheels` lasts for so many ticks, at no more than so many mm/s.
const WHEEL_TEST: u32 = 1_000 / TICK;
const WHEEL_TEST_SPEED: i32 = 200;

impl<H: Hardware, F: NorFlash> Vacuum<'_, H, F> {
    pub(super) fn obey(&mut self, order: Order) {
        let (odometry, is_busy, pilot) = (self.odometry(), self.is_busy(), &mut *self.pilot);
        let result = match order {
            Order::Help => return self.say(format_args!("{HELP}")),
            Order::Status => return self.report(odometry),
            Order::Wheels(..) | Order::Teach if is_busy => {
                return self.refuse("cancel the order first");
            }
            Order::Explore if self.save_in.is_some_and(|it| it <= SETTLED) => {
                return self.refuse("it is about to save: try again");
            }
            Order::Explore => pilot.explore(robot::CELL_SIZE).and_then(|()| {
                let is_docked = self.hardware.switches().is_charging;
                if is_docked { pilot.teach_home(odometry) } else { Ok(()) }
            }),
            Order::Sweep => pilot.sweep(robot::BRUSH),
            Order::Continue => pilot.resume_sweep(),
            Order::Home => pilot.go_home(),
            Order::Teach => pilot.teach_home(odometry),
            Order::Go(point) => pilot.go_to(Target::at(point)),
            Order::Zone(corners) => match Polygon::try_new(&corners) {
                Ok(zone) => pilot.keep_out(zone),
                Err(error) => return self.refuse(error),
            },
            Order::Clear => {
                pilot.clear_zones();
                Ok(())
            }
            Order::Cancel => {
                pilot.cancel();
                Ok(())
            }
            Order::Forget => {
                pilot.forget_map();
                Ok(())
            }
            Order::Halt | Order::Resume | Order::Wheels(..) => Ok(()),
        };
        match result {
            Ok(()) => self.take_on(order),
            Err(error) => self.refuse(error),
        }
    }

    /// Notes an order that the pilot has accepted.
    fn take_on(&mut self, order: Order) {
        let (job, was_sweeping) = (self.job, self.job == Job::Sweeping);
        (self.job, self.is_told_to_halt) = match order {
            Order::Explore => (Job::Exploring, false),
            Order::Sweep | Order::Continue => (Job::Sweeping, false),
            Order::Home | Order::Go(_) | Order::Cancel | Order::Forget => (Job::Other, false),
            Order::Halt | Order::Resume => (job, order == Order::Halt),
            _ => (job, self.is_told_to_halt),
        };
        self.wheel_test = match order {
            Order::Wheels(left, right) => (
                [left, right].map(|it| it.clamp(-WHEEL_TEST_SPEED, WHEEL_TEST_SPEED)).into(),
                WHEEL_TEST,
            ),
            _ => ((0, 0), 0),
        };
        let is_an_edit = matches!(order, Order::Zone(_) | Order::Clear | Order::Forget);
        let has_a_map = self.pilot.map().is_some() || order == Order::Forget;
        match order {
            Order::Explore => self.save_in = None,
            _ if has_a_map && (is_an_edit || was_sweeping || self.job == Job::Sweeping) => {
                self.save_soon(0)
            }
            _ => {}
        }
        self.status = self.pilot.status();
        self.say(format_args!("ok"));
    }

    fn report(&mut self, odometry: Place) {
        let (status, switches) = (self.pilot.status(), self.hardware.switches());
        let ((left, right), share) = (self.hardware.encoders(), self.pilot.cover().share() / 10);
        self.say(format_args!("{status}, with {share}% swept"));
        for (name, place) in
            [("place", self.pilot.place()), ("home", self.home), ("odometry", Some(odometry))]
        {
            match place {
                Some(Place { at, angle }) => self.say(format_args!(
                    "{name}: {} {}, facing {} degrees",
                    at.x,
                    at.y,
                    angle.degrees()
                )),
                None => self.say(format_args!("{name}: unknown")),
            }
        }
        self.say(format_args!("counts: {left} {right}\r\n{switches:?}"));
    }
}
