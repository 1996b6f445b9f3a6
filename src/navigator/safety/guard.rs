//! After any command, the robot can still brake to rest untouched.
//!
//! A command is given only if the whole of this is clear: the wheels go on for the lag, obey the
//! command for the longest tick, and then brake. If no command passes, they brake. That is the stop
//! which was found clear with the last command that did.

use super::collision::CollisionChecker;
use super::trajectory::{PLACES, Trajectory};
use super::twist::Twist;
use super::wheels::Wheels;
use crate::navigator::status::{Command, Status};
use crate::navigator::tick::{GUARDING, TICK};
use crate::robot::Chassis;

/// A stop is rolled out in steps of at least this many milliseconds.
const SHORTEST_STEP: i32 = 20;

/// Strong wheels reach each command at once, and so run up to a tick ahead of the chassis's ramp.
/// With ticks of up to this many milliseconds, their curve is within the padding of the ramp's.
const SHORT_TICK: i32 = 100;

/// The command for `wish`, or a slower one on the same curve, or a stop. Every command that the
/// navigator gives comes from here.
#[inline(never)]
pub(crate) fn guard(
    chassis: &Chassis,
    wheels: &Wheels,
    checker: &mut CollisionChecker<'_>,
    wish: Twist,
    status: Status,
) -> Command {
    // Once an order is over, there may be no more ticks to brake by.
    if status.is_over() || wheels.must_stop() {
        return Command::new(chassis, [0; 2], status);
    }
    let allowed = TICK.max(checker.budget.spent() + GUARDING);
    let slowing = wheels.prompt().toward(Twist::REST, chassis, wheels.elapsed);
    let slower = wish.scaled(slowing.speed.abs().min(wish.speed.abs()), wish.speed.abs());
    for wish in [wish, slower].into_iter().filter(|&wish| wish != Twist::REST) {
        let command = wheels.command_for(chassis, wish, status);
        if checker.budget.spent() > allowed {
            break;
        }
        let mut is_safe = |motors| {
            roll_out(checker.trajectory, chassis, wheels, command.twist(), motors);
            checker.can_roll(chassis.padding, allowed)
        };
        if is_safe(Motors::BrakeOnTheCurve)
            && is_safe(Motors::BrakeEachAtItsLimit)
            && (chassis.longest_tick <= SHORT_TICK || is_safe(Motors::ObeyAtOnce))
        {
            return command;
        }
    }
    wheels.brake(chassis, status)
}

/// Motor controllers follow commands in different ways, which lie between these.
#[derive(Clone, Copy, PartialEq)]
enum Motors {
    BrakeOnTheCurve,
    /// The spin usually ends first, and the robot then rolls straight on.
    BrakeEachAtItsLimit,
    ObeyAtOnce,
}

/// Lays the `trajectory` along which the robot goes if `command` is the last that its wheels get.
fn roll_out(
    trajectory: &mut Trajectory,
    chassis: &Chassis,
    wheels: &Wheels,
    command: Twist,
    motors: Motors,
) {
    trajectory.begin(&chassis.outline);
    let prompt = wheels.prompt();
    let last = prompt.toward(command, chassis, chassis.longest_tick);
    let (brakes_at, braking_time) =
        (chassis.lag + chassis.longest_tick, last.braking_time(chassis));
    let rates = match motors {
        Motors::BrakeOnTheCurve => last.scaled(1_024, braking_time),
        Motors::BrakeEachAtItsLimit | Motors::ObeyAtOnce => {
            Twist { speed: chassis.acceleration, spin: chassis.spin_acceleration }
        }
    };
    let lead = if motors == Motors::ObeyAtOnce { chassis.longest_tick } else { 0 };
    let twist_at = |time: i32| {
        if time < chassis.lag {
            wheels.after(chassis, time)
        } else if time < brakes_at {
            prompt.toward(command, chassis, (time - chassis.lag).max(lead))
        } else {
            let lost = |rate: i32| (rate.abs() * (time - brakes_at + lead)) >> 10;
            last.moved(Twist::REST, lost(rates.speed), lost(rates.spin))
        }
    };
    let (step, mut time) = (((brakes_at + braking_time) / PLACES + 1).max(SHORTEST_STEP), 0);
    while time < brakes_at + braking_time {
        let Twist { speed, spin } = twist_at(time + step / 2);
        trajectory.step(speed * step, spin * step);
        time += step;
    }
    trajectory.finish(&chassis.outline);
}
