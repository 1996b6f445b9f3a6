//! Counts instructions and stack in QEMU, which must run with `-icount shift=0`.

use core::hint::black_box;

/// On `mps2-an385` an instruction takes 1 ns, and SysTick counts down at 25 MHz.
#[cfg(target_arch = "arm")]
mod arch {
    use cortex_m::peripheral::{SYST, syst::SystClkSource};
    pub use cortex_m_rt::heap_start;

    const INSTRUCTIONS_PER_TICK: u32 = 40;
    const TICK_MASK: u32 = 0x00FF_FFFF;

    pub fn start_clock() {
        let mut timer = cortex_m::Peripherals::take().expect("there is one counter").SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(TICK_MASK);
        timer.clear_current();
        timer.enable_counter();
    }

    #[inline(always)]
    pub fn clock() -> u32 {
        SYST::get_current()
    }

    pub fn instructions_between(before: u32, after: u32) -> u32 {
        (before.wrapping_sub(after) & TICK_MASK) * INSTRUCTIONS_PER_TICK
    }

    /// Runs two instructions for each round.
    #[inline(always)]
    pub fn spin(rounds: u32) {
        // SAFETY: it only counts a register down.
        unsafe { core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) rounds => _) };
    }

    #[inline(always)]
    pub fn stack_pointer() -> usize {
        cortex_m::register::msp::read() as usize
    }
}

/// The same on RISC-V, where `minstret` counts instructions from reset.
#[cfg(target_arch = "riscv32")]
mod arch {
    pub use riscv_rt::heap_start;

    pub fn start_clock() {}

    #[inline(always)]
    pub fn clock() -> u32 {
        riscv::register::minstret::read() as u32
    }

    pub fn instructions_between(before: u32, after: u32) -> u32 {
        after.wrapping_sub(before)
    }

    #[inline(always)]
    pub fn spin(rounds: u32) {
        // SAFETY: it only counts a register down.
        unsafe { core::arch::asm!("2: addi {0}, {0}, -1", "bnez {0}, 2b", inout(reg) rounds => _) };
    }

    #[inline(always)]
    pub fn stack_pointer() -> usize {
        let pointer;
        // SAFETY: it only copies a register.
        unsafe { core::arch::asm!("mv {0}, sp", out(reg) pointer) };
        pointer
    }
}

/// An instruction counter, good to 40 instructions, for spans of up to 670 million.
pub struct Counter(());

impl Counter {
    /// Starts the clock, and checks its scale against a loop of known length.
    pub fn start() -> Self {
        arch::start_clock();
        let counter = Self(());
        let ((), counted) = counter.count(|| arch::spin(50_000));
        assert!(counted.abs_diff(100_000) <= 80, "this machine does not count instructions");
        counter
    }

    /// The result of `work`, and the instructions it took.
    #[inline(never)]
    pub fn count<T>(&self, work: impl FnOnce() -> T) -> (T, u32) {
        let before = arch::clock();
        let result = black_box(black_box(work)());
        (result, arch::instructions_between(before, arch::clock()))
    }

    /// The instructions of one call of `work`, when that is below the counter's resolution.
    pub fn count_short(&self, work: &mut dyn FnMut()) -> u32 {
        self.count(|| (0..1000).for_each(|_| work())).1.div_ceil(1000)
    }
}

/// The instructions of many calls.
#[derive(Default)]
pub struct Tally {
    calls: u32,
    pub sum: u64,
    worst: u32,
}

impl Tally {
    /// Takes what [`Counter::count`] gave, and gives its result.
    pub fn add<T>(&mut self, (result, instructions): (T, u32)) -> T {
        self.sum += u64::from(instructions);
        (self.calls, self.worst) = (self.calls + 1, self.worst.max(instructions));
        result
    }

    pub fn print(&self, group: &str, name: &str) {
        crate::figure!(self.sum / u64::from(self.calls), "{group}/{name}-mean");
        crate::figure!(self.worst, "{group}/{name}-worst");
    }
}

/// The result of `work`, and the most bytes of stack it used. Free RAM is painted first, and the
/// lowest word that changes is the peak. Interrupts must be off.
///
/// # Panics
///
/// If the stack reached the statics.
pub fn stack_peak<T>(work: impl FnOnce() -> T) -> (T, u32) {
    // No program here needs more, and painting all 4 MiB is slow.
    stack_peak_within(64 * 1024, work)
}

/// The same, for `work` that must stay within `most` bytes.
///
/// # Panics
///
/// If it does not.
#[inline(never)]
pub fn stack_peak_within<T>(most: usize, work: impl FnOnce() -> T) -> (T, u32) {
    const PAINT: u32 = 0xC0FF_EE55;

    #[inline(never)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    let top = arch::stack_pointer();
    let bottom = (arch::heap_start() as usize).max(top - most);
    let mut address = bottom;
    while address < top {
        // SAFETY: nothing lives between the statics and the stack pointer.
        unsafe { (address as *mut u32).write_volatile(PAINT) };
        address += 4;
    }
    let result = black_box(call(black_box(work)));
    address = bottom;
    // SAFETY: as above.
    while address < top && unsafe { (address as *const u32).read_volatile() } == PAINT {
        address += 4;
    }
    assert!(address > bottom, "the stack overflowed");
    (result, (top - address) as u32)
}
