//! Counts instructions and stack on an emulated Cortex-M.

use core::hint::black_box;

use cortex_m::peripheral::{SYST, syst::SystClkSource};

/// On `mps2-an385` under `-icount shift=0`, an instruction takes 1 ns and SysTick runs at 25 MHz.
const INSTRUCTIONS_PER_TICK: u32 = 40;
const TICK_MASK: u32 = 0x00FF_FFFF;

/// An instruction counter, good to 40 instructions, for spans of up to 670 million.
pub struct Counter(());

impl Counter {
    /// Starts SysTick, and checks the scale against a loop of known length.
    pub fn start(mut timer: SYST) -> Self {
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(TICK_MASK);
        timer.clear_current();
        timer.enable_counter();

        let counter: Self = Self(());
        // SAFETY: it only counts a register down.
        let ((), counted): ((), u32) = counter.count(|| unsafe {
            core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) 50_000 => _);
        });
        assert!(counted.abs_diff(100_000) <= 80, "this machine does not count instructions");
        counter
    }

    /// The result of `work`, and the instructions it took.
    #[inline(never)]
    pub fn count<T>(&self, work: impl FnOnce() -> T) -> (T, u32) {
        let before: u32 = SYST::get_current();
        let result: T = black_box(black_box(work)());
        let ticks: u32 = before.wrapping_sub(SYST::get_current()) & TICK_MASK;
        (result, ticks * INSTRUCTIONS_PER_TICK)
    }
}

/// The result of `work`, and the most bytes of stack it used. Free RAM is painted first, and the
/// lowest word that changes is the peak. Interrupts must be off.
///
/// # Panics
///
/// If the stack reached the statics.
#[inline(never)]
pub fn stack_peak<T>(work: impl FnOnce() -> T) -> (T, u32) {
    const PAINT: u32 = 0xC0FF_EE55;
    /// No program here needs more, and painting all 4 MiB of the larger machine is slow.
    const MOST: usize = 64 * 1024;

    #[inline(never)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    let top: usize = cortex_m::register::msp::read() as usize;
    let bottom: usize = (cortex_m_rt::heap_start() as usize).max(top - MOST);
    let mut address: usize = bottom;
    while address < top {
        // SAFETY: nothing lives between the statics and the stack pointer.
        unsafe { (address as *mut u32).write_volatile(PAINT) };
        address += 4;
    }
    let result: T = black_box(call(black_box(work)));
    address = bottom;
    // SAFETY: as above.
    while address < top && unsafe { (address as *const u32).read_volatile() } == PAINT {
        address += 4;
    }
    assert!(address > bottom, "the stack overflowed");
    (result, (top - address) as u32)
}
