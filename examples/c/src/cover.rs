//! `Cover`. Each `unsafe` block rests on the header's rule for pointers.

use pivot_planner::{Cell, Cover, CoverError, CoverStatus, Coverage};

use crate::command::PivotCause;
use crate::map::{self, PivotMap};
use crate::navigator::PivotNavigator;
use crate::pattern::{PivotPattern, pivot_pattern};
use crate::place::PivotPlace;
use crate::polygon::area;
use crate::status::PivotStatus;
use crate::storage::{
    Storage, act, ask, borrow, holds_its_state, init, slice, state, state_mut, with_state,
    write_bytes,
};
use crate::values::PivotPoint;
use crate::{PIVOT_MAP_COLS, PIVOT_MAP_ROWS};

type MapCover = Cover<PIVOT_MAP_ROWS, PIVOT_MAP_COLS>;

/// The size of a `PivotCover` in words of 64 bits: one bit a cell, and a little more.
pub const PIVOT_COVER_LONG_WORDS: usize = PIVOT_MAP_ROWS * ((PIVOT_MAP_COLS + 31) / 32) / 2 + 72;

/// The length of a saved sweep.
pub const PIVOT_COVER_SAVED_BYTES: usize = PIVOT_MAP_ROWS * ((PIVOT_MAP_COLS + 7) / 8) + 184;

/// Has a navigator sweep or mow all the floor that it can reach. Give it to `pivot_cover_init`
/// first.
#[repr(C)]
pub struct PivotCover {
    opaque: [u64; PIVOT_COVER_LONG_WORDS],
}

impl Storage for PivotCover {
    type State = MapCover;
    const READY: u32 = 0x434F_5645;
}

const _: () = assert!(holds_its_state::<PivotCover>(), "raise PIVOT_COVER_LONG_WORDS");
const _: () = assert!(PIVOT_COVER_SAVED_BYTES == MapCover::SAVED_BYTES);

/// What a cover is doing, or how it has ended.
#[repr(u32)]
pub enum PivotCoverState {
    /// It has no order, has broken off, or has just been restored.
    Idle,
    /// It is sweeping the edges.
    Edges,
    /// It is sweeping lanes.
    Lanes,
    /// Nothing that is worth a trip is left.
    Done,
    /// The sweep has had to leave floor.
    Failed,
    /// It is doing something that this header has no name for.
    Other,
}

#[repr(C)]
pub struct PivotCoverStatus {
    pub state: PivotCoverState,
    /// It is `PIVOT_CAUSE_NONE` unless the sweep has failed.
    pub cause: PivotCause,
    /// 1 if it has no order left to carry out: it is idle, is done or has failed.
    pub is_over: u32,
    /// The thousandths of the reachable floor that have been swept. It is an estimate until the end.
    pub share: u32,
}

/// The free floor of a sweep's area, in hundredths of a square metre.
#[repr(C)]
pub struct PivotCoverage {
    /// What the tool has passed over.
    pub swept: u32,
    /// What it could have touched, and has not.
    pub left: u32,
    /// What it never could touch.
    pub out_of_reach: u32,
}

impl From<&MapCover> for PivotCoverStatus {
    fn from(cover: &MapCover) -> Self {
        let (state, cause) = match cover.status() {
            CoverStatus::Idle => (PivotCoverState::Idle, PivotCause::None),
            CoverStatus::Edges => (PivotCoverState::Edges, PivotCause::None),
            CoverStatus::Lanes => (PivotCoverState::Lanes, PivotCause::None),
            CoverStatus::Done => (PivotCoverState::Done, PivotCause::None),
            CoverStatus::Failed(cause) => (PivotCoverState::Failed, cause.into()),
            _ => (PivotCoverState::Other, PivotCause::None),
        };
        Self { state, cause, is_over: cover.status().is_over().into(), share: cover.share() }
    }
}

impl From<CoverError> for PivotStatus {
    fn from(error: CoverError) -> Self {
        match error {
            CoverError::BadWidth => Self::BadToolWidth,
            CoverError::BadOverlap => Self::BadOverlap,
            CoverError::BadToolPlace => Self::BadToolPlace,
            CoverError::BadArea => Self::BadArea,
            CoverError::TooShort => Self::TooFewBytes,
            CoverError::OtherVersion(_) => Self::OtherVersion,
            CoverError::OtherMap => Self::OtherMap,
            _ => Self::Damaged,
        }
    }
}

/// Readies `cover`, with no order and nothing swept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_init(cover: *mut PivotCover) -> PivotStatus {
    unsafe { init(cover, |cover| cover.write(Cover::new())) }
}

/// Forgets what was swept, and begins anew with a round tool on the middle of the axle that is
/// `width` millimetres across. It keeps to the polygon of `corners`, such as a room. For the whole
/// floor, give null and a `count` of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_start(
    cover: *mut PivotCover,
    map: *const PivotMap,
    width: u32,
    corners: *const PivotPoint,
    count: usize,
) -> PivotStatus {
    unsafe { pivot_cover_start_with(cover, map, &pivot_pattern(width), corners, count) }
}

/// The same with a `pattern` that says more of the tool and its way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_start_with(
    cover: *mut PivotCover,
    map: *const PivotMap,
    pattern: *const PivotPattern,
    corners: *const PivotPoint,
    count: usize,
) -> PivotStatus {
    let start = |cover: &mut MapCover| {
        let pattern = unsafe { borrow(pattern) }?.read()?;
        let area = unsafe { area(corners, count) }?;
        cover.start_with(&unsafe { map::open(map) }?, pattern, area)?;
        Ok(PivotStatus::Ok)
    };
    unsafe { with_state(cover, start) }
}

/// Gives `navigator` its next orders, and writes the cover's `status`. Call it before each
/// `pivot_navigator_tick`, with the same `now` and `place`. The sweep has ended when this status is
/// over, whatever the navigator's says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_tick(
    cover: *mut PivotCover,
    navigator: *mut PivotNavigator,
    map: *const PivotMap,
    now: u32,
    place: *const PivotPlace,
    status: *mut PivotCoverStatus,
) -> PivotStatus {
    let tick = |cover: &mut MapCover| {
        let (pilot, map) = unsafe { (state_mut(navigator)?, map::open(map)?) };
        let place = unsafe { borrow(place) }.ok().map(|&place| place.into());
        cover.tick(&mut pilot.navigator, &map, &pilot.chassis, now, place);
        Ok((&*cover).into())
    };
    unsafe { ask(cover, status, tick) }
}

/// Brakes, and keeps what was swept. The navigator is then free for another order, such as to dock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_break_off(
    cover: *mut PivotCover,
    navigator: *mut PivotNavigator,
) -> PivotStatus {
    let break_off = |cover: &mut MapCover| {
        cover.break_off(&mut unsafe { state_mut(navigator) }?.navigator);
        Ok(PivotStatus::Ok)
    };
    unsafe { with_state(cover, break_off) }
}

/// Sweeps what is left, from wherever the robot is, after a break, a restore or the order's end. It
/// does nothing if no sweep was ever started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_resume(cover: *mut PivotCover) -> PivotStatus {
    unsafe { act(cover, MapCover::resume) }
}

/// Writes its `status`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_status(
    cover: *mut PivotCover,
    status: *mut PivotCoverStatus,
) -> PivotStatus {
    unsafe { ask(cover, status, |cover| Ok((&*cover).into())) }
}

/// Writes 1 to `runs` if the brush or the blade should run, and 0 if not. Ask after each tick of `navigator`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_runs_tool(
    cover: *mut PivotCover,
    navigator: *const PivotNavigator,
    runs: *mut u32,
) -> PivotStatus {
    unsafe { ask(cover, runs, |cover| Ok(cover.runs_tool(&state(navigator)?.navigator).into())) }
}

/// Writes 1 to `has_floor_left` if there is a sweep to resume, which was started and is not done, and 0 if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_has_floor_left(
    cover: *mut PivotCover,
    has_floor_left: *mut u32,
) -> PivotStatus {
    unsafe { ask(cover, has_floor_left, |cover| Ok(cover.has_floor_left().into())) }
}

/// Writes how much of the floor is swept, is left, and is out of reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_coverage(
    cover: *mut PivotCover,
    map: *const PivotMap,
    coverage: *mut PivotCoverage,
) -> PivotStatus {
    let measure = |cover: &mut MapCover| {
        let Coverage { swept, left, out_of_reach, .. } =
            cover.coverage(&unsafe { map::open(map) }?);
        Ok(PivotCoverage { swept, left, out_of_reach })
    };
    unsafe { ask(cover, coverage, measure) }
}

/// Writes up to `capacity` `points` on the map where a sweep that has failed has left floor, and their
/// number to `count`. There are at most 16.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_missed(
    cover: *mut PivotCover,
    map: *const PivotMap,
    points: *mut PivotPoint,
    capacity: usize,
    count: *mut usize,
) -> PivotStatus {
    let list = |cover: &mut MapCover| {
        let scale = unsafe { map::open(map) }?.scale();
        if points.is_null() {
            return Err(PivotStatus::NullPointer);
        }
        Ok(cover.missed().take(capacity).fold(0, |index, cell| {
            unsafe { points.add(index).write(scale.centre(cell).into()) };
            index + 1
        }))
    };
    unsafe { ask(cover, count, list) }
}

/// Writes 1 to `swept` if the tool has passed over the centre of a cell, and 0 if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_is_swept(
    cover: *mut PivotCover,
    row: u16,
    col: u16,
    swept: *mut u32,
) -> PivotStatus {
    unsafe { ask(cover, swept, |cover| Ok(cover.is_swept(Cell::new(row, col)).into())) }
}

/// Writes the order and what has been swept to the first `PIVOT_COVER_SAVED_BYTES` of `count`
/// `bytes`, in a format that later versions will read. Its work grows with the map, so call it
/// while the robot is at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_save(
    cover: *mut PivotCover,
    map: *const PivotMap,
    bytes: *mut u8,
    count: usize,
) -> PivotStatus {
    let save = |cover: &mut MapCover| {
        let map = unsafe { map::open(map) }?;
        unsafe { write_bytes(bytes, count, PIVOT_COVER_SAVED_BYTES, cover.save(&map)) }
    };
    unsafe { with_state(cover, save) }
}

/// Reads saved `bytes` in place of any sweep that it has, and is then idle until
/// `pivot_cover_resume`. The map's zones may have changed since, but not its walls. Its work grows
/// with the map. After an error, `cover` is as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_cover_restore(
    cover: *mut PivotCover,
    map: *const PivotMap,
    bytes: *const u8,
    count: usize,
) -> PivotStatus {
    let restore = |cover: &mut MapCover| {
        let (map, bytes) = unsafe { (map::open(map)?, slice(bytes, count)?) };
        cover.restore(&map, bytes).finish()?;
        Ok(PivotStatus::Ok)
    };
    unsafe { with_state(cover, restore) }
}
