//! `Odometer`. Each `unsafe` block rests on the header's rule for pointers.

use pivot_planner::Odometer;

use crate::chassis::{self, PivotChassis};
use crate::place::{self, PivotAngle, PivotPlace};
use crate::status::PivotStatus;
use crate::storage::{Storage, ask, holds_its_state, init_to};

/// Adds up the counts of two wheel encoders. Give it to `pivot_odometer_init` first.
#[repr(C)]
pub struct PivotOdometer {
    opaque: [u64; 7],
}

impl Storage for PivotOdometer {
    type State = Odometer;
    const READY: u32 = 0x4F44_4F4D;
}

const _: () = assert!(holds_its_state::<PivotOdometer>(), "enlarge PivotOdometer");

/// Readies `odometer` at the origin, for encoders that count `counts_per_metre` as a wheel rolls
/// one metre forward.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_odometer_init(
    odometer: *mut PivotOdometer,
    chassis: *const PivotChassis,
    counts_per_metre: u32,
) -> PivotStatus {
    unsafe {
        init_to(odometer, || Ok(Odometer::try_new(&chassis::build(chassis)?, counts_per_metre)?))
    }
}

/// Takes the two counters as they stand, and writes the `odometry`. Each counts up as its wheel
/// rolls forward, and may wrap. The first call only notes where they stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_odometer_update(
    odometer: *mut PivotOdometer,
    left: u16,
    right: u16,
    odometry: *mut PivotPlace,
) -> PivotStatus {
    unsafe { ask(odometer, odometry, |odometer| Ok(odometer.update(left, right).into())) }
}

/// The same with the `heading` from a gyro, counter-clockwise from any zero, as a robot on tracks needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_odometer_update_with_gyro(
    odometer: *mut PivotOdometer,
    left: u16,
    right: u16,
    heading: PivotAngle,
    odometry: *mut PivotPlace,
) -> PivotStatus {
    let heading = place::angle(heading);
    unsafe {
        ask(odometer, odometry, |odometer| {
            Ok(odometer.update_with_gyro(left, right, heading).into())
        })
    }
}
