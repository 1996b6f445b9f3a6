//! The vacuum's loop: it senses, drives, thinks and saves.

mod obey;

use core::fmt::{self, Display};

use embedded_storage::nor_flash::NorFlash;
use pivot_planner::{AutopilotError, Odometer, Place, Point, Status};

use crate::figures::{CHASSIS, Pilot};
use crate::orders::Line;
use crate::robot::{self, BUMPERS, CLIFF_SENSORS};
use crate::store::{Buffer, Store};
use crate::{Hardware, Switches};

/// The milliseconds between two commands, which leaves as many again before the wheels stop by themselves.
const TICK: u32 = 50;

/// An erase stalls the chip while its PWM runs on. So flash is written only once the wheels have been
/// braked for so many milliseconds, and have not rolled more than so many millimetres in those.
const AT_REST: u32 = 500;
const ROLLING: i32 = 3;

/// A sweep pauses to save this often, which is the most work that a power cut can cost.
const SAVE_EVERY: u32 = 2 * 60_000;

/// The home changes at each tick while it is being learnt, so it is saved when it has not for this long.
const SETTLED: u32 = 1_000;

/// The orders after which there is something to save.
#[derive(Clone, Copy, PartialEq)]
enum Job {
    Other,
    Exploring,
    Sweeping,
}

pub struct Vacuum<'a, H, F: NorFlash> {
    pub hardware: H,
    pilot: &'a mut Pilot,
    store: Store<'a, F>,
    odometer: Odometer,
    line: Line,
    job: Job,
    /// What has been closed at any time since the last tick.
    switches: Switches,
    /// The clock at the last tick.
    ticked: u32,
    /// The clock and the odometry at the last tick at which anything moved.
    moved: (u32, Place),
    /// The milliseconds until it must save.
    save_in: Option<u32>,
    /// Whether its user wants it halted, and whether the pilot is, which it also is for saving.
    is_told_to_halt: bool,
    is_halted: bool,
    /// The speeds of the order `wheels`, and the ticks that are left of it.
    wheel_test: ((i32, i32), u32),
    /// As of the last tick.
    status: Status,
    home: Option<Place>,
}

impl<'a, H: Hardware, F: NorFlash> Vacuum<'a, H, F> {
    /// Loads what is in `flash` into a new `pilot`. The robot does not move until it has an order.
    pub fn start(mut hardware: H, flash: F, pilot: &'a mut Pilot, buffer: &'a mut Buffer) -> Self {
        pilot.set_cliff_room(robot::CLIFF_ROOM);
        pilot.set_dock_tail_first(robot::DOCKS_TAIL_FIRST);
        hardware.stop_for_flash();
        let mut store = Store::new(flash, buffer);
        _ = match (store.load(pilot), pilot.map(), pilot.cover().has_floor_left()) {
            (Err(error), ..) => write!(hardware, "error: {error}\r\n"),
            (_, None, _) => write!(hardware, "ready, with no map: try explore, or help\r\n"),
            (.., false) => write!(hardware, "ready, with a map\r\n"),
            (.., true) => write!(hardware, "ready, with a map and a sweep to continue\r\n"),
        };
        Self {
            odometer: Odometer::new(&CHASSIS, robot::COUNTS_PER_METRE),
            line: Line::default(),
            job: Job::Other,
            switches: Switches::default(),
            ticked: hardware.now(),
            moved: (hardware.now(), Place::ORIGIN),
            save_in: None,
            is_told_to_halt: false,
            is_halted: false,
            wheel_test: ((0, 0), 0),
            status: pilot.status(),
            home: pilot.home(),
            hardware,
            pilot,
            store,
        }
    }

    pub fn pilot(&self) -> &Pilot {
        self.pilot
    }

    /// Does what is most urgent, and says whether there is more to do. If not, the chip may sleep until
    /// its next interrupt.
    pub fn poll(&mut self) -> bool {
        while let Some(rays) = self.hardware.lidar_packet() {
            let odometry = self.odometry();
            self.pilot.see(&CHASSIS, odometry, &rays);
        }
        let (now, seen) = (self.hardware.switches(), &mut self.switches);
        seen.bumpers.iter_mut().zip(now.bumpers).for_each(|(seen, now)| *seen |= now);
        seen.cliffs.iter_mut().zip(now.cliffs).for_each(|(seen, now)| *seen |= now);
        seen.is_charging |= now.is_charging;

        if self.hardware.now().wrapping_sub(self.ticked) >= TICK {
            self.tick();
        } else if let Some(key) = self.hardware.key() {
            match self.line.push(key) {
                Some(Ok(order)) => self.obey(order),
                Some(Err(cause)) => self.refuse(cause),
                None => {}
            }
        } else {
            return self.pilot.think(&CHASSIS);
        }
        true
    }

    fn is_busy(&self) -> bool {
        !self.pilot.status().is_over()
    }

    fn odometry(&mut self) -> Place {
        let (left, right) = self.hardware.encoders();
        self.odometer.update(left, right)
    }

    fn tick(&mut self) {
        let (now, odometry) = (self.hardware.now(), self.odometry());
        let elapsed = now.wrapping_sub(core::mem::replace(&mut self.ticked, now));
        self.report_switches(odometry);
        self.save_in = self.save_in.map(|it| it.saturating_sub(elapsed));
        let must_save = self.save_in == Some(0);
        let must_halt = must_save || self.is_told_to_halt;
        match (core::mem::replace(&mut self.is_halted, must_halt), must_halt) {
            (false, true) => self.pilot.halt(),
            (true, false) => self.pilot.resume(),
            _ => {}
        }

        let command = self.pilot.tick(&CHASSIS, now, odometry);
        let (test, ticks) = &mut self.wheel_test;
        let wheels = if *ticks > 0 { *test } else { (command.left, command.right) };
        let runs_brush = self.pilot.runs_tool();
        *ticks = ticks.saturating_sub(1);
        self.hardware.set_motors(wheels, runs_brush);

        let Point { x, y } = self.moved.1.to_inner(odometry.at);
        if wheels != (0, 0) || runs_brush || x.abs().max(y.abs()) > ROLLING {
            self.moved = (now, odometry);
        } else if must_save && now.wrapping_sub(self.moved.0) >= AT_REST {
            self.save();
        }
        self.follow_up(command.status);
    }

    fn report_switches(&mut self, odometry: Place) {
        let Switches { bumpers, cliffs, is_charging } = core::mem::take(&mut self.switches);
        let fitted = || {
            CLIFF_SENSORS
                .into_iter()
                .zip(cliffs)
                .filter_map(|(at, has_fired)| Some((at?, has_fired)))
        };
        // Two sensors can be over an edge together, which the robot backs off from by itself.
        let is_lifted = fitted().count() > 2 && fitted().all(|it| it.1);
        if is_lifted {
            self.pilot.lift();
        }
        // A robot that has no order, or is halted, may be in someone's hands.
        if !self.is_busy() || self.is_told_to_halt {
            return;
        } else if is_lifted {
            // It may also hang over an edge. Either way it needs a person.
            self.is_told_to_halt = true;
            return self
                .say(format_args!("halted, since no cliff sensor sees the floor: try resume"));
        }
        for (point, _) in BUMPERS.into_iter().zip(bumpers).filter(|it| it.1) {
            self.pilot.bump(&CHASSIS, odometry, point);
        }
        for (point, _) in fitted().filter(|it| it.1) {
            self.pilot.feel(&CHASSIS, odometry, point);
        }
        if is_charging {
            self.pilot.touch_dock();
        }
    }

    /// Acts on what a tick has changed.
    fn follow_up(&mut self, status: Status) {
        let last = core::mem::replace(&mut self.status, status);
        if core::mem::replace(&mut self.home, self.pilot.home()) != self.home {
            self.save_soon(SETTLED);
        }
        if status != last && (status.is_over() || matches!(status, Status::Waiting(_))) {
            self.say(format_args!("{status}"));
        }
        if !status.is_over() {
            return;
        }
        match core::mem::replace(&mut self.job, Job::Other) {
            Job::Other => return,
            Job::Exploring => {
                for gap in self.pilot.gaps() {
                    _ = write!(self.hardware, "not mapped at {}: {}\r\n", gap.at, gap.cause);
                }
            }
            // One that was never taught its home stays where it is.
            Job::Sweeping => _ = self.pilot.go_home(),
        }
        self.save_soon(0);
    }

    /// A map that is still growing cannot be saved. The last finished one stays in flash until it can.
    fn save_soon(&mut self, milliseconds: u32) {
        if self.pilot.save().err() != Some(AutopilotError::MapUnfinished) {
            self.save_in = Some(if self.save_in == Some(0) { 0 } else { milliseconds });
        }
    }

    fn save(&mut self) {
        self.hardware.stop_for_flash();
        match self.store.save(self.pilot) {
            Ok(()) => self.say(format_args!("saved")),
            Err(error) => self.refuse(error),
        }
        self.save_in = (self.job == Job::Sweeping).then_some(SAVE_EVERY);
    }

    fn refuse(&mut self, cause: impl Display) {
        self.say(format_args!("error: {cause}"));
    }

    fn say(&mut self, line: fmt::Arguments<'_>) {
        _ = write!(self.hardware, "{line}\r\n");
    }
}
