//! The autopilot's map and sweep. Each `unsafe` block rests on the header's rule for pointers.

use pivot_planner::{GapCause, StoredMap};

use super::{Pilot, PivotAutopilot, Robot, attempt};
use crate::cover::PIVOT_COVER_SAVED_BYTES;
use crate::map::{self, PivotMap};
use crate::polygon::polygon;
use crate::status::PivotStatus;
use crate::storage::{act, ask, slice, with_state, write_bytes};
use crate::values::PivotPoint;
use crate::{PIVOT_MAP_COLS, PIVOT_MAP_ROWS};

/// The most bytes of a saved map.
pub const PIVOT_MAP_SAVED_BYTES: usize = 2 * PIVOT_MAP_ROWS * ((PIVOT_MAP_COLS + 7) / 8) + 40;

const _: () = assert!(
    PIVOT_MAP_SAVED_BYTES == StoredMap::most_bytes(PIVOT_MAP_ROWS as u16, PIVOT_MAP_COLS as u16)
);

/// Why a robot has not mapped some floor.
#[repr(u32)]
pub enum PivotGapCause {
    /// Something stayed in the way.
    Blocked,
    /// `PIVOT_MAP_ROWS` or `PIVOT_MAP_COLS` is too small.
    BoardFull,
    /// `PIVOT_KEYFRAMES` is too small.
    KeyframesFull,
    /// This header has no name for the cause.
    Other,
}

/// Where a map that was explored ends although the floor goes on.
#[repr(C)]
pub struct PivotGap {
    pub at: PivotPoint,
    pub cause: PivotGapCause,
}

/// Writes the finished map, its zones and the home to `bytes`, and their number to `count`. A `capacity` of
/// `PIVOT_MAP_SAVED_BYTES` is always enough. The work of saving and loading grows with the map, so do both
/// while the robot stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_save(
    autopilot: *mut PivotAutopilot,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> PivotStatus {
    let save = |it: &mut Robot| {
        let map = it.pilot.save()?;
        let length = map.len();
        unsafe { write_bytes(bytes, capacity, length, map) }.map(|_| length)
    };
    unsafe { ask(autopilot, count, save) }
}

/// Takes those `bytes`, or those of `solve --save`, and ends any order. After any error but
/// `PIVOT_STATUS_NOT_A_MAP`, an autopilot with no map refuses to explore, since that may have had zones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_load(
    autopilot: *mut PivotAutopilot,
    bytes: *const u8,
    count: usize,
) -> PivotStatus {
    unsafe { attempt(autopilot, |pilot| Ok(pilot.load(slice(bytes, count)?)?)) }
}

/// Takes a copy of `map`, such as the one in a header from `solve`, and ends any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_set_map(
    autopilot: *mut PivotAutopilot,
    map: *const PivotMap,
) -> PivotStatus {
    unsafe { attempt(autopilot, |pilot| map::open_to_drive(map).map(|map| pilot.set_map(&map))) }
}

/// Drops the map with its zones, and the memory of one that did not load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_forget_map(autopilot: *mut PivotAutopilot) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.forget_map()) }
}

/// Begins a map and gives no order, so that someone can push the robot about.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_start_map(
    autopilot: *mut PivotAutopilot,
    cell_size: u32,
) -> PivotStatus {
    #[cfg(has_keyframes)]
    let start = |pilot: &mut Pilot| Ok(pilot.start_map(cell_size)?);
    #[cfg(not(has_keyframes))]
    let (start, _) = (|_: &mut Pilot| Err(PivotStatus::NoKeyframes), cell_size);
    unsafe { attempt(autopilot, start) }
}

/// Keeps the map that it is making as it is, and ends any order. Exploring does this by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_finish_map(autopilot: *mut PivotAutopilot) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.finish_map()) }
}

/// Adds a keep-out zone whose `corners` are in order around it, also while the robot drives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_keep_out(
    autopilot: *mut PivotAutopilot,
    corners: *const PivotPoint,
    count: usize,
) -> PivotStatus {
    unsafe { attempt(autopilot, |pilot| Ok(pilot.keep_out(polygon(corners, count)?)?)) }
}

/// Removes every keep-out zone, and forgets the drops and the bumps that the robot has felt.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_clear_zones(
    autopilot: *mut PivotAutopilot,
) -> PivotStatus {
    unsafe { act(autopilot, |it| it.pilot.clear_zones()) }
}

/// Writes a `gap` of the map that it last explored, or returns `PIVOT_STATUS_NO_MORE` for an `index` past them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_gap(
    autopilot: *mut PivotAutopilot,
    index: usize,
    gap: *mut PivotGap,
) -> PivotStatus {
    let find = |it: &mut Robot| {
        let gap = it.pilot.gaps().nth(index).ok_or(PivotStatus::NoMore)?;
        let cause = match gap.cause {
            GapCause::Blocked => PivotGapCause::Blocked,
            GapCause::BoardFull => PivotGapCause::BoardFull,
            GapCause::KeyframesFull => PivotGapCause::KeyframesFull,
            _ => PivotGapCause::Other,
        };
        Ok(PivotGap { at: gap.at.into(), cause })
    };
    unsafe { ask(autopilot, gap, find) }
}

/// Writes the sweep to the first `PIVOT_COVER_SAVED_BYTES` of `count` `bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_save_sweep(
    autopilot: *mut PivotAutopilot,
    bytes: *mut u8,
    count: usize,
) -> PivotStatus {
    unsafe {
        with_state(autopilot, |it| {
            write_bytes(bytes, count, PIVOT_COVER_SAVED_BYTES, it.pilot.save_sweep()?)
        })
    }
}

/// Takes those `bytes` after the map, for `pivot_autopilot_resume_sweep`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_autopilot_load_sweep(
    autopilot: *mut PivotAutopilot,
    bytes: *const u8,
    count: usize,
) -> PivotStatus {
    unsafe { attempt(autopilot, |pilot| Ok(pilot.load_sweep(slice(bytes, count)?)?)) }
}
