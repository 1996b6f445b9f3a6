//! The flat and the robot as they truly are. The program fails if the robot's outline ever touches
//! anything, or if an errand ends wrongly or never.
//!
//! Time is simulated: a tick passes whenever the other tasks have each had a turn.

mod errands;
mod floor;
pub mod hardware;

use core::cell::RefCell;

use embassy_futures::yield_now;
use embassy_sync::blocking_mutex::{Mutex, raw::ThreadModeRawMutex as Raw};
use embassy_sync::{channel::Channel, signal::Signal};
pub use errands::ERRANDS;
use errands::Errand;
use floor::{Block, Floor, Outline, point, vector};
use glam::Vec2;
use pivot_planner::{PlanError, Point};

use crate::robot::Outcome;

const TICKS_A_SECOND: u32 = 50;
const TIME_LIMIT_SECONDS: u32 = 400;

/// The robot, in millimetres from the middle of its axle.
const NOSE: f32 = 80.0;
const TAIL: f32 = 200.0;
const HALF_WIDTH: f32 = 150.0;
const BETWEEN_WHEELS: f32 = 290.0;

/// The most that a wheel's speed changes in a tick, in millimetres a second.
const ACCELERATION: f32 = 12.0;
/// The left tyre is worn, so a robot that does not steer drives in a curve.
const GRIP: [f32; 2] = [0.99, 1.0];

/// The range sensor casts this many rays a tick, each a golden angle after the last.
const RAYS: usize = 12;
const GOLDEN_ANGLE: f32 = 2.399_963;
const RANGE: i32 = 1_200;
const RANGE_STEP: i32 = 20;

static TICK: Signal<Raw, ()> = Signal::new();
static SEEN: Channel<Raw, Point, RAYS> = Channel::new();
static WORLD: Mutex<Raw, RefCell<World>> = Mutex::new(RefCell::new(World {
    floor: Floor { things: heapless::Vec::new() },
    ticks: 0,
    at: Vec2::ZERO,
    facing: Vec2::X,
    wanted: [0.0; 2],
    speeds: [0.0; 2],
    ray: Vec2::X,
    mishap: None,
}));

pub struct World {
    floor: Floor,
    ticks: u32,
    /// The middle of the axle, and a unit vector along the nose.
    at: Vec2,
    facing: Vec2,
    /// Of the left wheel and the right.
    wanted: [f32; 2],
    speeds: [f32; 2],
    ray: Vec2,
    /// The errand's mishap, until it has happened.
    mishap: Option<fn(&mut World) -> bool>,
}

fn with_world<T>(act: impl FnOnce(&mut World) -> T) -> T {
    WORLD.lock(|world| act(&mut world.borrow_mut()))
}

#[embassy_executor::task]
pub async fn run() {
    loop {
        with_world(World::step);
        TICK.signal(());
        yield_now().await;
    }
}

pub fn begin(errand: &Errand) {
    with_world(|world| {
        world.log(errand.name);
        world.mishap = Some(errand.mishap);
    });
}

pub fn judge(errand: &Errand, outcome: Result<Outcome, PlanError>) {
    with_world(|world| {
        defmt::info!("{} at {}", outcome, point(world.at));
        assert!(world.mishap.is_none(), "the errand's mishap never happened");
        assert_eq!(outcome, Ok(errand.outcome));
        assert!(world.at.distance(vector(errand.end)) < 50.0, "it should be at {}", errand.end);
    });
}

impl World {
    fn step(&mut self) {
        self.ticks += 1;
        assert!(self.ticks < TIME_LIMIT_SECONDS * TICKS_A_SECOND, "the errands never end");
        self.roll();
        if self.mishap.is_some_and(|mishap| mishap(self)) {
            self.mishap = None;
        }
        assert!(!self.floor.touches(&self.outline(0.0)), "a collision at {}", point(self.at));
        self.scan();
    }

    fn roll(&mut self) {
        let [left, right] = [0, 1].map(|wheel| {
            let speed = &mut self.speeds[wheel];
            *speed = self.wanted[wheel].clamp(*speed - ACCELERATION, *speed + ACCELERATION);
            *speed * GRIP[wheel] / TICKS_A_SECOND as f32
        });
        self.at += self.facing * (left + right) / 2.0;
        let turn = Vec2::from_angle((right - left) / BETWEEN_WHEELS);
        self.facing = self.facing.rotate(turn).normalize();
    }

    fn scan(&mut self) {
        let (Point { x, y }, turn) = (point(self.at), Vec2::from_angle(GOLDEN_ANGLE));
        for _ in 0..RAYS {
            self.ray = self.ray.rotate(turn).normalize();
            let way = point(self.ray * 1024.0);
            let along = |far: i32| Point::new(x + way.x * far / 1024, y + way.y * far / 1024);
            let mut points = (1..=RANGE / RANGE_STEP).map(|step| along(step * RANGE_STEP));
            if let Some(hit) = points.find(|&point| self.floor.is_solid(point)) {
                // As with a real sensor, what the robot is too busy to read is lost.
                let _ = SEEN.try_send(hit);
            }
        }
    }

    fn outline(&self, padding: f32) -> Outline {
        Outline {
            centre: self.at + self.facing * (NOSE - TAIL) / 2.0,
            facing: self.facing,
            half_size: Vec2::new((NOSE + TAIL) / 2.0, HALF_WIDTH) + padding,
        }
    }

    fn is_at_speed(&self) -> bool {
        self.speeds.iter().all(|&speed| speed > 200.0)
    }

    fn put(&mut self, what: &str, thing: Block) {
        assert!(self.floor.things.push(thing).is_ok(), "the floor holds too many things");
        self.log(what);
    }

    fn log(&self, what: &str) {
        defmt::info!("== {} s: {=str}", self.ticks / TICKS_A_SECOND, what);
    }
}
