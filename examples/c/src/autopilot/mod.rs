//! `Autopilot`, and the calls of its loop. Each `unsafe` block rests on the header's rule for pointers.

pub mod maps;
mod orders;

use core::ffi::c_void;
use core::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use pivot_planner::{Autopilot, Chassis, Command};

use crate::chassis::{self, PivotChassis};
use crate::command::{PivotBlockage, PivotCommand, PivotNavigatorStatus};
use crate::cover::{PIVOT_COVER_LONG_WORDS, PivotCoverStatus};
use crate::navigator::PIVOT_NAVIGATOR_LONG_WORDS;
use crate::place::{self, PivotPlace, PivotRay};
use crate::status::PivotStatus;
use crate::storage::{Storage, act, ask, borrow, holds_its_state, init, with_state};
use crate::values::PivotPoint;
use crate::{PIVOT_KEYFRAMES, PIVOT_MAP_COLS, PIVOT_MAP_ROWS};

type Pilot = Autopilot<PIVOT_MAP_ROWS, PIVOT_MAP_COLS, PIVOT_KEYFRAMES>;

/// The size of an autopilot's mapper in words of 64 bits: three bits a cell, 284 bytes a keyframe, and some
/// more. It is 0 with no keyframes.
pub const PIVOT_MAPPER_LONG_WORDS: usize = (PIVOT_KEYFRAMES + 1023) / 1024
    * (3 * PIVOT_MAP_ROWS * ((PIVOT_MAP_COLS + 31) / 32) / 2 + 71 * PIVOT_KEYFRAMES / 2 + 820);

/// The size of a `PivotAutopilot` in those words: its parts, two bits a cell, and some more.
pub const PIVOT_AUTOPILOT_LONG_WORDS: usize = PIVOT_NAVIGATOR_LONG_WORDS
    + PIVOT_COVER_LONG_WORDS
    + PIVOT_MAPPER_LONG_WORDS
    + PIVOT_MAP_ROWS * ((PIVOT_MAP_COLS + 31) / 32)
    + 260;

/// Explores a home, remembers it, and goes to work in it. It owns its map, and has all the other parts in
/// it. Give it to `pivot_autopilot_init` first.
#[repr(C)]
pub struct PivotAutopilot {
    opaque: [u64; PIVOT_AUTOPILOT_LONG_WORDS],
}

impl Storage for PivotAutopilot {
    type State = Robot;
    const READY: u32 = 0x4155_544F;
}

const _: () = assert!(holds_its_state::<PivotAutopilot>(), "raise PIVOT_AUTOPILOT_LONG_WORDS");

pub struct Robot {
    pilot: Pilot,
    chassis: Chassis,
}

/// Takes `count` `bytes` of a recording.
pub type PivotSink = Option<unsafe extern "C" fn(bytes: *const u8, count: usize)>;

/// [`with_state`] for a call that gives nothing but may be refused.
unsafe fn attempt(
    autopilot: *mut PivotAutopilot,
    work: impl FnOnce(&mut Pilot) -> Result<(), PivotStatus>,
) -> PivotStatus {
    unsafe { with_state(autopilot, |it| work(&mut it.pilot).map(|()| PivotStatus::Ok)) }
}

unsafe fn tick(
    autopilot: *mut PivotAutopilot,
    command: *mut PivotCommand,
    tick: impl FnOnce(&mut Robot) -> Command,
) -> PivotStatus {
    if !command.is_null() {
        unsafe { command.write(PivotCommand::STOP) };
    }
    unsafe { ask(autopilot, command, |it| Ok(tick(it).into())) }
}

/// Readies `autopilot` with no map and no order, for a robot that is at rest. If a figure of `chassis`
/// makes no sense, the status names it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_init(
    autopilot: *mut PivotAutopilot,
    chassis: *const PivotChassis,
) -> PivotStatus {
    // Field by field, so that no copy of the whole goes through the stack or into flash.
    let ready = |chassis| unsafe {
        init(autopilot, |it| {
            (&raw mut (*it).pilot).write(Pilot::new());
            (&raw mut (*it).chassis).write(chassis);
        })
    };
    unsafe { chassis::build(chassis) }.map_or_else(|status| status, ready)
}

/// Takes in `rays`, in the order in which they were measured, and the `odometry` of that moment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_see(
    autopilot: *mut PivotAutopilot,
    odometry: PivotPlace,
    rays: *const PivotRay,
    count: usize,
) -> PivotStatus {
    let see = |it: &mut Robot| {
        it.pilot.see(&it.chassis, odometry.into(), unsafe { place::rays(rays, count) }?);
        Ok(PivotStatus::Ok)
    };
    unsafe { with_state(autopilot, see) }
}

/// Writes the `command` for the wheels. With any error it writes a stop. `now` is in milliseconds, and may
/// wrap. Call it with or without an order, at least as often as the chassis's longest tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_tick(
    autopilot: *mut PivotAutopilot,
    now: u32,
    odometry: PivotPlace,
    command: *mut PivotCommand,
) -> PivotStatus {
    unsafe { tick(autopilot, command, |it| it.pilot.tick(&it.chassis, now, odometry.into())) }
}

/// The same for a robot whose `place` on the map comes from elsewhere, such as RTK. That is null while
/// it has no fix.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_tick_at(
    autopilot: *mut PivotAutopilot,
    now: u32,
    odometry: PivotPlace,
    place: *const PivotPlace,
    command: *mut PivotCommand,
) -> PivotStatus {
    let place = unsafe { borrow(place) }.ok().map(|&place| place.into());
    unsafe {
        tick(autopilot, command, |it| it.pilot.tick_at(&it.chassis, now, odometry.into(), place))
    }
}

/// Does a slice of locating, mapping or planning, and returns `PIVOT_STATUS_PENDING` if there is more. Call
/// it in all idle time. Exploring needs about 100 slices a second, and a saved map 50.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_think(autopilot: *mut PivotAutopilot) -> PivotStatus {
    unsafe { with_state(autopilot, |it| Ok(PivotStatus::pending_if(it.pilot.think(&it.chassis)))) }
}

/// Writes its `status`, which is over only when the whole order is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_status(
    autopilot: *mut PivotAutopilot,
    status: *mut PivotNavigatorStatus,
) -> PivotStatus {
    unsafe { ask(autopilot, status, |it| Ok(it.pilot.status().into())) }
}

/// Writes where the robot was at the last tick, or returns `PIVOT_STATUS_NO_PLACE` if it was lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_place(
    autopilot: *mut PivotAutopilot,
    place: *mut PivotPlace,
) -> PivotStatus {
    unsafe {
        ask(autopilot, place, |it| it.pilot.place().map(Into::into).ok_or(PivotStatus::NoPlace))
    }
}

/// Writes to `blockage` what is in the way, while its cause is `PIVOT_CAUSE_BLOCKED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_blockage(
    autopilot: *mut PivotAutopilot,
    blockage: *mut PivotBlockage,
) -> PivotStatus {
    unsafe { ask(autopilot, blockage, |it| Ok(it.pilot.navigator().blockage().into())) }
}

/// Writes the `status` of its sweep, which has the share that is swept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_sweep_status(
    autopilot: *mut PivotAutopilot,
    status: *mut PivotCoverStatus,
) -> PivotStatus {
    unsafe { ask(autopilot, status, |it| Ok(it.pilot.cover().into())) }
}

/// Writes 1 to `runs` if the brush or the blade should run, and 0 if not. Ask after each tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_runs_tool(
    autopilot: *mut PivotAutopilot,
    runs: *mut u32,
) -> PivotStatus {
    unsafe { ask(autopilot, runs, |it| Ok(it.pilot.runs_tool().into())) }
}

/// Takes in what a bumper has touched at `point` on the robot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_bump(
    autopilot: *mut PivotAutopilot,
    odometry: PivotPlace,
    point: PivotPoint,
) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.bump(&it.chassis, odometry.into(), point.into())) }
}

/// The same for a cliff sensor. On a map that the robot is making, the drop becomes a keep-out zone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_feel(
    autopilot: *mut PivotAutopilot,
    odometry: PivotPlace,
    point: PivotPoint,
) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.feel(&it.chassis, odometry.into(), point.into())) }
}

/// Says how many millimetres the robot may roll on after a cliff sensor has fired, which limits its speed.
/// The default, which 0 also gives, is from the axle to the nose. It also keeps close to its own trail
/// when it backs up to find room. With no drops, 65,535 lifts both limits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_set_cliff_room(
    autopilot: *mut PivotAutopilot,
    room: u16,
) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.set_cliff_room(room)) }
}

/// Says that the charging contacts have closed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_touch_dock(autopilot: *mut PivotAutopilot) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.touch_dock()) }
}

/// Says that the robot is at `place` on a finished map at this `odometry`, which spares it a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_start_at(
    autopilot: *mut PivotAutopilot,
    place: PivotPlace,
    odometry: PivotPlace,
) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.start_at(place.into(), odometry.into())) }
}

/// Drops the place, since the robot has been lifted or its odometry reset. It then finds itself again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_lift(autopilot: *mut PivotAutopilot) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.lift()) }
}

/// Writes each call and its answer to `sink` from now on, for `solve --play`. Null ends that. The sink is
/// called from within those calls, so it must only queue the bytes, and may drop them. An LD06 makes about
/// 11 KB a second. The library keeps one sink, so only one autopilot may record at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_record(
    autopilot: *mut PivotAutopilot,
    sink: PivotSink,
) -> PivotStatus {
    static SINK: AtomicPtr<c_void> = AtomicPtr::new(core::ptr::null_mut());
    fn forward(bytes: &[u8]) {
        // SAFETY: only a `PivotSink` is ever stored there.
        let sink = unsafe { core::mem::transmute::<*mut c_void, PivotSink>(SINK.load(Relaxed)) };
        sink.inspect(|sink| unsafe { sink(bytes.as_ptr(), bytes.len()) });
    }
    let record = |it: &mut Robot| {
        // The end of the last recording goes to its own sink.
        it.pilot.record(None);
        if let Some(sink) = sink {
            SINK.store(sink as *mut c_void, Relaxed);
            it.pilot.record(Some(forward));
        }
    };
    unsafe { act(autopilot, record) }
}
