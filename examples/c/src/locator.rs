//! `Locator`. Each `unsafe` block rests on the header's rule for pointers.

use pivot_planner::{Lidar, Locator, LocatorStatus};

use crate::chassis::PivotLidar;
use crate::map::{self, PivotMap};
use crate::place::{self, PivotPlace, PivotRay};
use crate::status::PivotStatus;
use crate::storage::{Storage, act, ask, borrow, holds_its_state, init, with_state};

/// Says where the robot is on a `PivotMap`, from its odometry and its lidar's rays. Give it to
/// `pivot_locator_init` first.
#[repr(C)]
pub struct PivotLocator {
    opaque: [u64; 198],
}

impl Storage for PivotLocator {
    type State = Finder;
    const READY: u32 = 0x4C4F_4341;
}

const _: () = assert!(holds_its_state::<PivotLocator>(), "enlarge PivotLocator");

pub struct Finder {
    locator: Locator,
    lidar: Lidar,
}

/// Whether a locator has a place, and if not, why.
#[repr(u32)]
pub enum PivotLocatorStatus {
    /// No turn of the lidar has come, or the last had next to no hits.
    Blind,
    /// It is searching the map.
    Searching,
    /// The view fits more than one place, or is too narrow to tell. Moving may settle it.
    Ambiguous,
    /// The view fits no place. Too much of it is hidden or has changed, or the map is another
    /// building's.
    NoMatch,
    /// It has a place.
    Found,
    /// Along a bare corridor, it may have come nearer to a keep-out zone than its wheels say.
    Doubtful,
}

impl From<LocatorStatus> for PivotLocatorStatus {
    fn from(status: LocatorStatus) -> Self {
        match status {
            LocatorStatus::Blind => Self::Blind,
            LocatorStatus::Ambiguous => Self::Ambiguous,
            LocatorStatus::NoMatch => Self::NoMatch,
            LocatorStatus::Found => Self::Found,
            LocatorStatus::Doubtful => Self::Doubtful,
            _ => Self::Searching,
        }
    }
}

/// Readies `locator` for the rays of `lidar`. It does not know where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_locator_init(
    locator: *mut PivotLocator,
    lidar: *const PivotLidar,
) -> PivotStatus {
    // Field by field, so that no copy of the whole goes through the stack or into flash.
    let ready = |lidar| unsafe {
        init(locator, |finder| {
            (&raw mut (*finder).locator).write(Locator::new());
            (&raw mut (*finder).lidar).write(lidar);
        })
    };
    unsafe { borrow(lidar) }.and_then(Lidar::try_from).map_or_else(|status| status, ready)
}

/// Tells it that the robot is at `place`, such as its dock, while the odometry says `odometry`. The
/// place may be 200 mm and 5 degrees off. Without this it searches the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_locator_start_at(
    locator: *mut PivotLocator,
    place: PivotPlace,
    odometry: PivotPlace,
) -> PivotStatus {
    unsafe { act(locator, |finder| finder.locator.start_at(place.into(), odometry.into())) }
}

/// Drops the place, and searches the map afresh. Call it when the robot has been lifted, when the
/// odometry is reset, and when the map is changed for another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_locator_forget(locator: *mut PivotLocator) -> PivotStatus {
    unsafe { act(locator, |finder| finder.locator.forget()) }
}

/// Takes in `rays`, in the order in which they were measured, and the `odometry` of that moment.
/// Give it those with no range too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_locator_see(
    locator: *mut PivotLocator,
    odometry: PivotPlace,
    rays: *const PivotRay,
    count: usize,
) -> PivotStatus {
    let see = |Finder { locator, lidar }: &mut Finder| {
        locator.see(lidar, odometry.into(), unsafe { place::rays(rays, count) }?);
        Ok(PivotStatus::Ok)
    };
    unsafe { with_state(locator, see) }
}

/// Does one slice of work, and writes the robot's `place` at `odometry`. While it has none, it
/// returns `PIVOT_STATUS_NO_PLACE`, and `pivot_locator_status` says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_locator_locate(
    locator: *mut PivotLocator,
    map: *const PivotMap,
    odometry: PivotPlace,
    place: *mut PivotPlace,
) -> PivotStatus {
    let locate = |finder: &mut Finder| {
        let place = finder.locator.locate(&unsafe { map::open(map) }?, odometry.into());
        place.map(PivotPlace::from).ok_or(PivotStatus::NoPlace)
    };
    unsafe { ask(locator, place, locate) }
}

/// Does one more slice of work, and returns `PIVOT_STATUS_PENDING` if any is left. Call it in idle
/// time, and a lost robot finds itself sooner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_locator_think(
    locator: *mut PivotLocator,
    map: *const PivotMap,
) -> PivotStatus {
    let think = |finder: &mut Finder| {
        Ok(PivotStatus::pending_if(finder.locator.think(&unsafe { map::open(map) }?)))
    };
    unsafe { with_state(locator, think) }
}

/// Writes to `status` whether it has a place, and if not, why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_locator_status(
    locator: *mut PivotLocator,
    status: *mut PivotLocatorStatus,
) -> PivotStatus {
    unsafe { ask(locator, status, |finder| Ok(finder.locator.status().into())) }
}

/// Writes to `percent` how much of its last scan lay on the map's walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_locator_fit(
    locator: *mut PivotLocator,
    percent: *mut u32,
) -> PivotStatus {
    unsafe { ask(locator, percent, |finder| Ok(finder.locator.fit().into())) }
}

/// Writes to `millimetres` how far its place may be off along a bare corridor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_locator_doubt(
    locator: *mut PivotLocator,
    millimetres: *mut u32,
) -> PivotStatus {
    unsafe { ask(locator, millimetres, |finder| Ok(finder.locator.doubt())) }
}
