//! pivot-planner for C. The caller owns all the storage.
#![cfg_attr(target_os = "none", no_std)]
#![expect(clippy::manual_div_ceil, reason = "cbindgen copies only plain arithmetic")]
#![expect(clippy::missing_safety_doc, reason = "cbindgen.toml has the one rule for all pointers")]

pub mod autopilot;
pub mod body;
pub mod chassis;
mod command;
pub mod cover;
pub mod ld06;
mod line;
pub mod locator;
mod map;
pub mod navigator;
pub mod odometer;
pub mod pattern;
mod place;
pub mod polygon;
mod status;
pub mod storage;
mod text;
mod trip;
pub mod two_cells;
mod values;

// `PIVOT_MAP_ROWS` and the other sizes that cbindgen.toml describes.
include!(concat!(env!("OUT_DIR"), "/sizes.rs"));

/// The most corners in an outline. They take 8 bytes of stack each while it is set.
pub const PIVOT_CORNERS: usize = 32;

/// The bytes in a row of the board.
pub const PIVOT_ROW_BYTES: usize = (PIVOT_COLS + 7) / 8;

/// C cannot ask for the size of a Rust type, so this is a bound on a board and its planner that the
/// compiler checks: five bits a cell, and a little for each row.
pub const PIVOT_SEARCH_BYTES: usize =
    PIVOT_ROWS * (20 * ((PIVOT_COLS + 31) / 32) + 3 * (PIVOT_COLS / 100) + 9) + 240;

type Floor = pivot_planner::Board<PIVOT_ROWS, PIVOT_COLS>;

/// The header calls this by a name that spells out the sizes.
#[unsafe(export_name = env!("PIVOT_BUILT_FOR"))]
extern "C" fn built_for() {}

/// The language asks for one. Nothing here panics.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
