//! The autopilot's orders. Each `unsafe` block rests on the header's rule for pointers.

use pivot_planner::Target;

use super::{Pilot, PivotAutopilot, attempt};
use crate::pattern::PivotPattern;
use crate::place::{self, PivotPlace};
use crate::polygon::area;
use crate::status::PivotStatus;
use crate::storage::{act, ask, borrow};
use crate::values::{PivotPoint, flag};

/// Maps all that the robot can reach, with cells of `cell_size` millimetres, and comes back. Each order
/// takes the place of the last. A lidar cannot see stairs, so shut the door to them, or fit cliff sensors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_explore(
    autopilot: *mut PivotAutopilot,
    cell_size: u32,
) -> PivotStatus {
    #[cfg(has_keyframes)]
    let explore = |pilot: &mut Pilot| Ok(pilot.explore(cell_size)?);
    #[cfg(not(has_keyframes))]
    let (explore, _) = (|_: &mut Pilot| Err(PivotStatus::NoKeyframes), cell_size);
    unsafe { attempt(autopilot, explore) }
}

/// Goes to within `within` millimetres of `point`. 50 suits most robots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_go_to(
    autopilot: *mut PivotAutopilot,
    point: PivotPoint,
    within: u16,
) -> PivotStatus {
    unsafe { attempt(autopilot, |pilot| Ok(pilot.go_to(Target::at(point.into()).within(within))?)) }
}

/// The same, and it ends with its nose within 3 degrees of the angle of `place`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_go_to_place(
    autopilot: *mut PivotAutopilot,
    place: PivotPlace,
    within: u16,
) -> PivotStatus {
    let target = Target::at(place.at.into()).facing(place::angle(place.angle)).within(within);
    unsafe { attempt(autopilot, |pilot| Ok(pilot.go_to(target)?)) }
}

/// Drives along the straights between `corners`, and writes how many of them it has `taken`, up to 16.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_follow(
    autopilot: *mut PivotAutopilot,
    corners: *const PivotPoint,
    count: usize,
    taken: *mut usize,
) -> PivotStatus {
    unsafe { ask(autopilot, taken, |it| Ok(it.pilot.follow(place::points(corners, count)?)?)) }
}

/// Adds `corners` to that line, and writes how many it has `taken`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_follow_on(
    autopilot: *mut PivotAutopilot,
    corners: *const PivotPoint,
    count: usize,
    taken: *mut usize,
) -> PivotStatus {
    unsafe { ask(autopilot, taken, |it| Ok(it.pilot.follow_on(place::points(corners, count)?))) }
}

/// Sweeps all that the robot can reach, with a round tool on the axle that is `width` millimetres across.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_sweep(
    autopilot: *mut PivotAutopilot,
    width: u32,
) -> PivotStatus {
    unsafe { attempt(autopilot, |pilot| Ok(pilot.sweep(width)?)) }
}

/// Sweeps with a `pattern`, and keeps to the polygon of `corners`. For the whole floor, give null and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_sweep_with(
    autopilot: *mut PivotAutopilot,
    pattern: *const PivotPattern,
    corners: *const PivotPoint,
    count: usize,
) -> PivotStatus {
    unsafe {
        attempt(autopilot, |pilot| {
            Ok(pilot.sweep_with(borrow(pattern)?.read()?, area(corners, count)?)?)
        })
    }
}

/// Sweeps what is left of a sweep that another order has broken off, that has failed, or that was loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_resume_sweep(
    autopilot: *mut PivotAutopilot,
) -> PivotStatus {
    unsafe { attempt(autopilot, |pilot| Ok(pilot.resume_sweep()?)) }
}

/// Goes to its dock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_go_home(autopilot: *mut PivotAutopilot) -> PivotStatus {
    unsafe { attempt(autopilot, |pilot| Ok(pilot.go_home()?)) }
}

/// Says that the robot stands on its dock, at this `odometry`. It learns that place in the next three
/// seconds. To explore from the dock, call this right after `pivot_autopilot_explore`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_teach_home(
    autopilot: *mut PivotAutopilot,
    odometry: PivotPlace,
) -> PivotStatus {
    unsafe { attempt(autopilot, |pilot| Ok(pilot.teach_home(odometry.into())?)) }
}

/// Writes where the robot stands on its dock, once it knows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_home(
    autopilot: *mut PivotAutopilot,
    home: *mut PivotPlace,
) -> PivotStatus {
    unsafe { ask(autopilot, home, |it| it.pilot.home().map(Into::into).ok_or(PivotStatus::NoHome)) }
}

/// With a `tail_first` of 1, the robot backs into its dock. This is not saved with the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_set_dock_tail_first(
    autopilot: *mut PivotAutopilot,
    tail_first: u32,
) -> PivotStatus {
    unsafe { attempt(autopilot, |pilot| flag(tail_first).map(|it| pilot.set_dock_tail_first(it))) }
}

/// Brakes, and keeps the order until `pivot_autopilot_resume`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_halt(autopilot: *mut PivotAutopilot) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.halt()) }
}

/// Goes on after `pivot_autopilot_halt`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_resume(autopilot: *mut PivotAutopilot) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.resume()) }
}

/// Brakes, and drops the order. What has been mapped or swept is kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_cancel(autopilot: *mut PivotAutopilot) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.cancel()) }
}
