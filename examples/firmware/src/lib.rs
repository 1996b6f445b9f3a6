//! What the programs share: the logger, the panic and fault handlers, and the exit status.
#![no_std]

// Only for its critical section, which the logger needs.
#[cfg(target_arch = "arm")]
use cortex_m as _;
use defmt_semihosting as _;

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
