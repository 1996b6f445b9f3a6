//! The LD06's reader. Each `unsafe` block rests on the header's rule for pointers.

use drivers::ld06::{RAYS, Reader};
use pivot_planner::Ray;

use crate::place::PivotRay;
use crate::status::PivotStatus;
use crate::storage::{Storage, ask, holds_its_state, init};

/// The rays in a packet of an LD06.
pub const PIVOT_LD06_RAYS: usize = 12;

/// Finds the packets among the bytes of an LD06 or an LD19 lidar. Give it to `pivot_ld06_init` first.
#[repr(C)]
pub struct PivotLd06 {
    opaque: [u32; 13],
}

impl Storage for PivotLd06 {
    type State = Reader;
    const READY: u32 = 0x4C44_3036;
}

const _: () = assert!(holds_its_state::<PivotLd06>() && PIVOT_LD06_RAYS == RAYS);

/// Readies `ld06`. The lidar's UART runs at 230,400 baud, with no parity and one stop bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_ld06_init(ld06: *mut PivotLd06) -> PivotStatus {
    unsafe { init(ld06, |reader| reader.write(Reader::new())) }
}

/// Takes the lidar's next `byte`. If that ends a sound packet, it writes `PIVOT_LD06_RAYS` `rays` and
/// returns `PIVOT_STATUS_OK`. Otherwise it returns `PIVOT_STATUS_PENDING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivot_ld06_read(
    ld06: *mut PivotLd06,
    byte: u8,
    rays: *mut PivotRay,
) -> PivotStatus {
    unsafe {
        ask(ld06, rays.cast::<[Ray; RAYS]>(), |reader| {
            reader.push(byte).ok_or(PivotStatus::Pending)
        })
    }
}
