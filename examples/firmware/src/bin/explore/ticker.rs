//! A steady tick from the nRF51's first timer. That chip has no SysTick.

use cortex_m::peripheral::NVIC;
use nrf51_pac::{Interrupt, Peripherals, TIMER0};

pub struct Ticker(TIMER0);

impl Ticker {
    /// It turns interrupts off for good: one that is pending wakes the core with no handler.
    pub fn start(microseconds: u32) -> Self {
        let timer = Peripherals::take().expect("taken once").TIMER0;
        cortex_m::interrupt::disable();
        timer.bitmode.write(|w| w.bitmode()._32bit());
        timer.shorts.write(|w| w.compare0_clear().enabled());
        timer.intenset.write(|w| w.compare0().set());
        // SAFETY: the registers take these values, and with interrupts off no handler can run.
        unsafe {
            timer.prescaler.write(|w| w.prescaler().bits(4)); // 16 MHz / 2^4
            timer.cc[0].write(|w| w.bits(microseconds));
            timer.tasks_start.write(|w| w.bits(1));
            NVIC::unmask(Interrupt::TIMER0);
        }
        Self(timer)
    }

    /// Sleeps until the next tick.
    pub fn wait(&mut self) {
        while self.0.events_compare[0].read().bits() == 0 {
            NVIC::unpend(Interrupt::TIMER0);
            cortex_m::asm::wfi();
        }
        self.0.events_compare[0].reset();
    }
}
