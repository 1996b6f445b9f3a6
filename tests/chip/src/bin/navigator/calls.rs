//! The instructions of each kind of call.

use chip::figure;
use chip::meter::Counter;

#[derive(Default)]
pub struct Tally {
    pub sum: u32,
    calls: u32,
    worst: u32,
}

impl Tally {
    pub fn count<T>(&mut self, counter: &Counter, call: impl FnOnce() -> T) -> T {
        let (result, instructions) = counter.count(call);
        self.sum = self.sum.saturating_add(instructions);
        (self.calls, self.worst) = (self.calls + 1, self.worst.max(instructions));
        result
    }

    pub fn print_mean(&self, name: &str) {
        figure!(self.sum / self.calls, "{name}-mean");
    }

    pub fn print_worst(&self, name: &str) {
        figure!(self.worst, "{name}-worst");
    }
}
