//! What the programs share: the serial port, and the way to stop. `.ci/avr` builds and runs them.
#![no_std]
#![feature(asm_experimental_arch)]

pub mod serpentine;
mod workarounds;

/// The first serial port's registers, which are the same on an ATmega328P and an ATmega2560.
const STATUS: *mut u8 = 0xC0 as _;
const CONTROL: *mut u8 = 0xC1 as _;
const DATA: *mut u8 = 0xC6 as _;
const IS_EMPTY: u8 = 1 << 5;
const TRANSMIT: u8 = 1 << 3;

fn send(byte: u8) {
    // SAFETY: these are the port's registers, and nothing else uses it.
    unsafe {
        CONTROL.write_volatile(TRANSMIT);
        while STATUS.read_volatile() & IS_EMPTY == 0 {}
        DATA.write_volatile(byte);
    }
}

pub fn print(text: &str) {
    text.bytes().for_each(send);
}

pub fn print_number(number: u32) {
    if number >= 10 {
        print_number(number / 10);
    }
    send(b'0' + (number % 10) as u8);
}

/// Prints the last line, which is `passed` for a program that has, and ends the emulation.
pub fn stop(verdict: &str) -> ! {
    print(verdict);
    send(b'\n');
    loop {
        // SAFETY: it only sleeps, with interrupts off, which simavr takes for the end.
        unsafe { core::arch::asm!("cli", "sleep") };
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    if let Some(place) = info.location() {
        print(place.file());
        print(":");
        print_number(place.line());
    }
    stop(" panicked")
}
