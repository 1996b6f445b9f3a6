//! `Navigator`. Each `unsafe` block rests on the header's rule for pointers.

use pivot_planner::{Cell, Chassis, Navigator, Target};

use crate::chassis::{self, PivotChassis};
use crate::command::{PivotBlockage, PivotCommand, PivotNavigatorStatus};
use crate::map::{self, PivotMap};
use crate::place::{self, PivotPlace, PivotRay};
use crate::status::PivotStatus;
use crate::storage::{Storage, act, ask, borrow, holds_its_state, init, with_state};
use crate::values::{self, PivotPoint};
use crate::{PIVOT_MAP_COLS, PIVOT_MAP_ROWS};

/// The size of a `PivotNavigator` in words of 64 bits: three bits a cell, and a little more.
pub const PIVOT_NAVIGATOR_LONG_WORDS: usize =
    PIVOT_MAP_ROWS * (12 * ((PIVOT_MAP_COLS + 31) / 32) + 4 + 4 * (PIVOT_MAP_COLS / 777)) / 8 + 558;

/// Drives a robot to a target on a `PivotMap`, past what the map lacks. Give it to
/// `pivot_navigator_init` first.
#[repr(C)]
pub struct PivotNavigator {
    opaque: [u64; PIVOT_NAVIGATOR_LONG_WORDS],
}

impl Storage for PivotNavigator {
    type State = Pilot;
    const READY: u32 = 0x4E41_5649;
}

const _: () = assert!(holds_its_state::<PivotNavigator>(), "raise PIVOT_NAVIGATOR_LONG_WORDS");

pub struct Pilot {
    pub navigator: Navigator<PIVOT_MAP_ROWS, PIVOT_MAP_COLS>,
    pub chassis: Chassis,
}

/// Readies `navigator` with no order, for a robot that is at rest. If a figure of `chassis` makes
/// no sense, the status names it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_init(
    navigator: *mut PivotNavigator,
    chassis: *const PivotChassis,
) -> PivotStatus {
    // Field by field, so that no copy of the whole goes through the stack or into flash.
    let ready = |chassis| unsafe {
        init(navigator, |pilot| {
            (&raw mut (*pilot).navigator).write(Navigator::new());
            (&raw mut (*pilot).chassis).write(chassis);
        })
    };
    unsafe { chassis::build(chassis) }.map_or_else(|status| status, ready)
}

/// Sends the axle's middle to within `within` millimetres of `point`, in place of any order. 50
/// suits most robots, and less than 10 counts as 10. A target that has moved by 200 mm or less
/// revises the order, so it may be given again at every tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_go_to(
    navigator: *mut PivotNavigator,
    point: PivotPoint,
    within: u16,
) -> PivotStatus {
    let target = Target::at(point.into()).within(within);
    unsafe { act(navigator, |pilot| pilot.navigator.go_to(target)) }
}

/// The same, and it ends with its nose within 3 degrees of the angle of `place`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_go_to_place(
    navigator: *mut PivotNavigator,
    place: PivotPlace,
    within: u16,
) -> PivotStatus {
    let target = Target::at(place.at.into()).facing(place::angle(place.angle)).within(within);
    unsafe { act(navigator, |pilot| pilot.navigator.go_to(target)) }
}

/// Sends it to within 20 mm and 3 degrees of `place`, along a last straight of `approach`
/// millimetres, or of 200 if that is less. There it may come up against its dock. With a
/// `tail_first` of 1 it drives that straight backward, and the angle is still that of its nose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_dock(
    navigator: *mut PivotNavigator,
    place: PivotPlace,
    approach: u16,
    tail_first: u32,
) -> PivotStatus {
    let dock = |pilot: &mut Pilot| {
        let target = Target::dock(place.at.into(), place::angle(place.angle), approach);
        pilot.navigator.go_to(if values::flag(tail_first)? { target.tail_first() } else { target });
        Ok(PivotStatus::Ok)
    };
    unsafe { with_state(navigator, dock) }
}

/// Sends it along the straights between `corners` on the map, with no search, in place of any order.
/// It holds 16 corners, and writes how many it has `taken`. It steers up to 200 mm aside for what is
/// on the line, and waits if that is not enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_follow(
    navigator: *mut PivotNavigator,
    corners: *const PivotPoint,
    count: usize,
    taken: *mut usize,
) -> PivotStatus {
    unsafe {
        ask(navigator, taken, |pilot| Ok(pilot.navigator.follow(place::points(corners, count)?)))
    }
}

/// Adds `corners` to the line that it follows, and writes how many it has `taken`. It takes none once
/// that order has ended or been replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_follow_on(
    navigator: *mut PivotNavigator,
    corners: *const PivotPoint,
    count: usize,
    taken: *mut usize,
) -> PivotStatus {
    unsafe {
        ask(navigator, taken, |pilot| Ok(pilot.navigator.follow_on(place::points(corners, count)?)))
    }
}

/// Ends a dock's last straight where the robot is, as when its charging contacts close. At any
/// other time it does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_touch_dock(navigator: *mut PivotNavigator) -> PivotStatus {
    unsafe { act(navigator, |pilot| pilot.navigator.touch_dock()) }
}

/// Has a lost robot turn and creep on what its lidar sees, until a tick is given a place. The order
/// fails on a map with keep-out zones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_look_around(
    navigator: *mut PivotNavigator,
) -> PivotStatus {
    unsafe { act(navigator, |pilot| pilot.navigator.look_around()) }
}

/// Brakes, and keeps the order until `pivot_navigator_resume`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_halt(navigator: *mut PivotNavigator) -> PivotStatus {
    unsafe { act(navigator, |pilot| pilot.navigator.halt()) }
}

/// Goes on after `pivot_navigator_halt`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_resume(navigator: *mut PivotNavigator) -> PivotStatus {
    unsafe { act(navigator, |pilot| pilot.navigator.resume()) }
}

/// Brakes, and drops the order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_cancel(navigator: *mut PivotNavigator) -> PivotStatus {
    unsafe { act(navigator, |pilot| pilot.navigator.cancel()) }
}

/// Forgets what was felt, and what the lidar has marked. Call it when the floor has been cleared,
/// or before a tick with another map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_forget(navigator: *mut PivotNavigator) -> PivotStatus {
    unsafe { act(navigator, |pilot| pilot.navigator.forget()) }
}

/// Takes in `rays`, in the order in which they were measured, and the `odometry` of that moment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_see(
    navigator: *mut PivotNavigator,
    map: *const PivotMap,
    odometry: PivotPlace,
    rays: *const PivotRay,
    count: usize,
) -> PivotStatus {
    let see = |Pilot { navigator, chassis }: &mut Pilot| {
        let (map, rays) = unsafe { (map::open(map)?, place::rays(rays, count)?) };
        navigator.see(&map, chassis, odometry.into(), rays);
        Ok(PivotStatus::Ok)
    };
    unsafe { with_state(navigator, see) }
}

/// Takes in what a cliff sensor has found at `point` on the robot. The robot backs off, and plans
/// round it. It may be a drop, so it is never tried again, and no ray clears it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_feel(
    navigator: *mut PivotNavigator,
    odometry: PivotPlace,
    point: PivotPoint,
) -> PivotStatus {
    let feel = |Pilot { navigator, chassis }: &mut Pilot| {
        navigator.feel(chassis, odometry.into(), point.into());
    };
    unsafe { act(navigator, feel) }
}

/// The same for what a bumper has touched. When that shuts the only way, it is tried again at a creep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_bump(
    navigator: *mut PivotNavigator,
    odometry: PivotPlace,
    point: PivotPoint,
) -> PivotStatus {
    let bump = |Pilot { navigator, chassis }: &mut Pilot| {
        navigator.bump(chassis, odometry.into(), point.into());
    };
    unsafe { act(navigator, bump) }
}

/// Writes the `command` for the wheels. With any error it writes a stop.
///
/// `now` is in milliseconds from any start, and may wrap. `odometry` must not jump. `place` is where
/// the robot is on the map, or null while that is not known. Call it with or without an order, at
/// least as often as the chassis's longest tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_tick(
    navigator: *mut PivotNavigator,
    map: *const PivotMap,
    now: u32,
    odometry: PivotPlace,
    place: *const PivotPlace,
    command: *mut PivotCommand,
) -> PivotStatus {
    let tick = |Pilot { navigator, chassis }: &mut Pilot| {
        let (map, place) = unsafe { (map::open_to_drive(map)?, borrow(place).ok()) };
        let place = place.map(|&place| place.into());
        Ok(navigator.tick(&map, chassis, now, odometry.into(), place).into())
    };
    if !command.is_null() {
        unsafe { command.write(PivotCommand::STOP) };
    }
    unsafe { ask(navigator, command, tick) }
}

/// Spends one more slice of time on the search for a route. It returns `PIVOT_STATUS_PENDING` if
/// there is more to do. Each tick does a little of that, so this only gets the robot going sooner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_think(
    navigator: *mut PivotNavigator,
    map: *const PivotMap,
) -> PivotStatus {
    let think = |Pilot { navigator, chassis }: &mut Pilot| {
        Ok(PivotStatus::pending_if(navigator.think(&unsafe { map::open(map) }?, chassis)))
    };
    unsafe { with_state(navigator, think) }
}

/// Writes its `status` as of the last tick or order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_status(
    navigator: *mut PivotNavigator,
    status: *mut PivotNavigatorStatus,
) -> PivotStatus {
    unsafe { ask(navigator, status, |pilot| Ok(pilot.navigator.status().into())) }
}

/// Writes to `blockage` what is in the way, while its cause is `PIVOT_CAUSE_BLOCKED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_blockage(
    navigator: *mut PivotNavigator,
    blockage: *mut PivotBlockage,
) -> PivotStatus {
    unsafe { ask(navigator, blockage, |pilot| Ok(pilot.navigator.blockage().into())) }
}

/// Writes a `corner` of its route on the map, where index 0 is the one that the robot has passed
/// last. It has up to 16, and returns `PIVOT_STATUS_NO_ROUTE` for an `index` past them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_route(
    navigator: *mut PivotNavigator,
    index: usize,
    corner: *mut PivotPoint,
) -> PivotStatus {
    let find = |pilot: &mut Pilot| {
        pilot.navigator.route().get(index).map(|&at| at.into()).ok_or(PivotStatus::NoRoute)
    };
    unsafe { ask(navigator, corner, find) }
}

/// Writes 1 to `blocked` if a cell is off the map, or blocked by it or by what the sensors have
/// found. Otherwise it writes 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_navigator_is_blocked(
    navigator: *mut PivotNavigator,
    map: *const PivotMap,
    row: u16,
    col: u16,
    blocked: *mut u32,
) -> PivotStatus {
    let look = |pilot: &mut Pilot| {
        Ok(pilot.navigator.is_blocked(&unsafe { map::open(map) }?, Cell::new(row, col)).into())
    };
    unsafe { ask(navigator, blocked, look) }
}
