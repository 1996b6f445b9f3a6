//! The wheels stop when their commands do.

use core::sync::atomic::{AtomicU32, Ordering::SeqCst};

/// Says when the last command for the wheels has run out. A timer's interrupt asks it, so that works
/// even while the program hangs.
#[derive(Default)]
pub struct CommandTimeout {
    time_left: AtomicU32,
}

impl CommandTimeout {
    /// The wheels obey one command for at most this many milliseconds.
    pub const MILLISECONDS: u32 = 100;

    /// One that has run out.
    pub const fn new() -> Self {
        Self { time_left: AtomicU32::new(0) }
    }

    /// Notes a new command.
    pub fn renew(&self) {
        self.time_left.store(Self::MILLISECONDS, SeqCst);
    }

    /// Lets one `period` of the timer pass, and says whether the command holds until the next.
    pub fn holds_for(&self, period: u32) -> bool {
        let time_left = self.time_left.load(SeqCst).saturating_sub(period);
        self.time_left.store(time_left, SeqCst);
        time_left >= period
    }
}
