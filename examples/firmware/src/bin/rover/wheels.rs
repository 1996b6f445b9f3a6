//! The wheels stop when the program does: when its commands cease, and when it panics or faults.

use core::panic::PanicInfo;
use core::sync::atomic::{AtomicBool, Ordering::SeqCst};

use cortex_m_rt::{ExceptionFrame, exception};
use drivers::CommandTimeout;
use pivot_planner::Command;

use crate::hardware;

static TIMEOUT: CommandTimeout = CommandTimeout::new();

pub fn obey(command: Command) {
    TIMEOUT.renew();
    hardware::set_wheels(command.left, command.right);
}

/// Brakes unless the last command holds until the next call. A timer's interrupt calls this.
pub fn on_timer() {
    if !TIMEOUT.holds_for(hardware::TIMER_PERIOD) {
        hardware::brake();
    }
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    crash(|| defmt::error!("{}", defmt::Display2Format(info)))
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    crash(|| defmt::error!("a fault at {=u32:#x}", frame.pc()))
}

fn crash(log: impl FnOnce()) -> ! {
    static HAS_CRASHED: AtomicBool = AtomicBool::new(false);

    cortex_m::interrupt::disable();
    hardware::brake();
    // The logger may be what has crashed.
    if !HAS_CRASHED.load(SeqCst) {
        HAS_CRASHED.store(true, SeqCst);
        log();
    }
    hardware::halt()
}
