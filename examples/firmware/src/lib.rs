//! What the programs share: start-up, the logger, the exit status and the measuring tools.
#![no_std]

#[cfg(target_arch = "arm")]
pub mod meter;

use defmt_semihosting as _;

#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry;

/// Ends the emulation with status 0. A panic ends it with a status that is not 0.
pub fn pass() -> ! {
    semihosting::process::exit(0)
}

/// Fails at once, where the default handler would spin until the time-out.
#[cfg(target_arch = "arm")]
#[cortex_m_rt::exception]
unsafe fn HardFault(_frame: &cortex_m_rt::ExceptionFrame) -> ! {
    semihosting::process::exit(3)
}
