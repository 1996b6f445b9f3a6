//! The first promise: after any command, the robot can still brake to rest untouched.
//!
//! A command is given only if the whole of this is clear: the wheels go on for the lag, obey the
//! command for the longest tick, and then brake. If no command passes, the wheels are told to stop.
//! That is the stop which was found clear with the last command that did.

use super::surroundings::Surroundings;
use super::trail::{PLACES, Trail};
use super::wheels::{Twist, Wheels};
use super::{Command, Status};
use crate::robot::Chassis;

/// The command for `wish`, or a slower one on the same curve, or a stop. Every command that the
/// navigator gives comes from here.
pub(super) fn guard(
    chassis: &Chassis,
    wheels: &Wheels,
    around: &Surroundings,
    wish: Twist,
    status: Status,
) -> Command {
    let slowing = wheels.prompt().toward(Twist::REST, chassis, wheels.elapsed);
    let slower = wish.scaled(slowing.speed.abs().min(wish.speed.abs()), wish.speed.abs());
    let can_stop = |command: &Command| {
        [Braking::OnTheCurve, Braking::EachAtItsLimit].into_iter().all(|braking| {
            let trail = roll_out(chassis, wheels, command.twist(), braking);
            // Between two places of the trail, a corner must not be able to jump over a point.
            let margin = chassis.padding.max(trail.stride * 2 / 3);
            trail.reach + chassis.outline.radius + margin <= around.horizon
                && around.is_clear(&chassis.outline, &trail, margin)
        })
    };
    [wish, slower]
        .into_iter()
        .map(|wish| wheels.command_for(chassis, wish, status))
        .find(|command| command.twist() == Twist::REST || can_stop(command))
        .unwrap_or(Command::stop(status))
}

/// Motor controllers brake in different ways, which lie between these two.
#[derive(Clone, Copy)]
enum Braking {
    OnTheCurve,
    /// The spin usually ends first, and the robot then rolls straight on.
    EachAtItsLimit,
}

/// Where the robot goes if `command` is the last that its wheels get.
fn roll_out(chassis: &Chassis, wheels: &Wheels, command: Twist, braking: Braking) -> Trail {
    let (lagging, prompt) = (wheels.lagging(), wheels.prompt());
    let brakes_from = prompt.toward(command, chassis, chassis.longest_tick);
    let (brakes_at, braking_time) =
        (chassis.lag + chassis.longest_tick, brakes_from.braking_time(chassis));
    let twist_at = |time: i32| match braking {
        _ if time < chassis.lag => lagging.toward(prompt, chassis, time),
        _ if time < brakes_at => prompt.toward(command, chassis, time - chassis.lag),
        Braking::OnTheCurve => {
            brakes_from.scaled((brakes_at + braking_time - time).max(0), braking_time)
        }
        Braking::EachAtItsLimit => brakes_from.toward(Twist::REST, chassis, time - brakes_at),
    };
    let step = ((brakes_at + braking_time) / PLACES + 1).max(20);
    let mut trail = Trail::new(&chassis.outline, 0);
    for time in (0..brakes_at + braking_time).step_by(step as usize) {
        let Twist { speed, spin } = twist_at(time + step / 2);
        trail.step(speed * step, spin * step);
    }
    trail
}
