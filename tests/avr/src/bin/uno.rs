//! Plans on an Arduino Uno's chip, and prints the RAM that it took: statics and the deepest stack.
//! The environment variables `PLANNER`, `ROWS` and `COLS` say at build time what to plan with.
#![no_std]
#![no_main]

use avr::serpentine;

const ROWS: usize = number(option_env!("ROWS"));
const COLS: usize = number(option_env!("COLS"));
const PLANNER: Option<&str> = option_env!("PLANNER");

const RAM: core::ops::Range<usize> = 0x100..0x900;
const PAINT: u8 = 0xA5;

unsafe extern "C" {
    /// The linker puts this after the statics.
    static mut __heap_start: u8;
}

const fn number(text: Option<&str>) -> usize {
    let Some(text) = text else { return 5 };
    let Ok(number) = usize::from_str_radix(text, 10) else { panic!("a side must be a number") };
    number
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // All but the top of the stack, which this function is using.
    let spare = || ((&raw mut __heap_start).addr()..RAM.end - 64).map(|at| at as *mut u8);
    // SAFETY: nothing is there yet.
    spare().for_each(|byte| unsafe { byte.write_volatile(PAINT) });
    match PLANNER {
        Some("Planner") => serpentine::planner::<ROWS, COLS>(),
        Some("DrivePlanner") => serpentine::drive_planner::<ROWS, COLS>(),
        Some("BodyPlanner") => serpentine::body_planner::<ROWS, COLS>(),
        _ => avr::stop("PLANNER must name a planner"),
    }
    // SAFETY: it is all RAM, and has been written.
    let unused = spare().take_while(|byte| unsafe { byte.read_volatile() } == PAINT).count();
    avr::print_number((RAM.len() - unused) as u32);
    avr::stop(" bytes of RAM\npassed")
}
