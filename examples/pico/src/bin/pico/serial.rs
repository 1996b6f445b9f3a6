//! The two UARTs. One is the console. The other takes the lidar's bytes in, and sends the recording out.
//!
//! No call waits, so bytes for which a buffer has no room are lost.

use core::cell::RefCell;
use core::task::Poll;

use critical_section::Mutex;
use drivers::ld06::{self, RAYS};
use embassy_futures::poll_once;
use embassy_rp::gpio::Pin;
use embassy_rp::peripherals::{UART0, UART1};
use embassy_rp::uart::{
    BufferedInterruptHandler, BufferedUart, BufferedUartRx, BufferedUartTx, Config,
};
use embedded_io_async::{BufRead, Read, Write};
use pivot_planner::Ray;
use static_cell::ConstStaticCell;
use vacuum::robot::pins;
use vacuum::store::BUFFER;

embassy_rp::bind_interrupts!(struct Interrupts {
    UART0_IRQ => BufferedInterruptHandler<UART0>;
    UART1_IRQ => BufferedInterruptHandler<UART1>;
});

static RECORDER: Mutex<RefCell<Option<BufferedUartTx>>> = Mutex::new(RefCell::new(None));

pub struct Console(BufferedUart);

impl Console {
    pub fn new(pins: pins::Console) -> Self {
        static OUT: ConstStaticCell<[u8; 2_048]> = ConstStaticCell::new([0; 2_048]);
        static IN: ConstStaticCell<[u8; 256]> = ConstStaticCell::new([0; 256]);
        let pins::Console { uart, tx, rx } = pins;
        let pad = embassy_rp::pac::PADS_BANK0.gpio(rx.pin().into());
        let console =
            BufferedUart::new(uart, tx, rx, Interrupts, OUT.take(), IN.take(), baud(115_200));
        // With nothing plugged in, the line must idle high and not pick up orders from the motors.
        pad.modify(|pad| pad.set_pue(true));
        Self(console)
    }

    pub fn key(&mut self) -> Option<u8> {
        let mut key = [0];
        matches!(poll_once(self.0.read(&mut key)), Poll::Ready(Ok(1))).then_some(key[0])
    }

    pub fn print(&mut self, text: &str) {
        _ = poll_once(self.0.write_all(text.as_bytes()));
    }
}

pub struct Lidar {
    uart: BufferedUartRx,
    reader: ld06::Reader,
}

impl Lidar {
    pub fn new(pins: pins::Lidar) -> Self {
        // The recording begins with all that was loaded from flash. The lidar's buffer lasts 29 ms.
        static OUT: ConstStaticCell<[u8; BUFFER]> = ConstStaticCell::new([0; BUFFER]);
        static IN: ConstStaticCell<[u8; 512]> = ConstStaticCell::new([0; 512]);
        let pins::Lidar { uart, recording, rx } = pins;
        let (recorder, uart) = BufferedUart::new(
            uart,
            recording,
            rx,
            Interrupts,
            OUT.take(),
            IN.take(),
            baud(230_400),
        )
        .split();
        critical_section::with(|section| RECORDER.replace(section, Some(recorder)));
        Self { uart, reader: ld06::Reader::new() }
    }

    /// An error on the line costs a packet or two. If no more come, the pilot stops the robot.
    pub fn packet(&mut self) -> Option<[Ray; RAYS]> {
        while let Poll::Ready(Ok(bytes @ [_, ..])) = poll_once(self.uart.fill_buf()) {
            let mut rest = bytes.iter();
            let rays = rest.find_map(|&byte| self.reader.push(byte));
            let taken = bytes.len() - rest.len();
            self.uart.consume(taken);
            if rays.is_some() {
                return rays;
            }
        }
        None
    }
}

/// The sink of the pilot's recording.
pub fn record(bytes: &[u8]) {
    critical_section::with(|section| {
        RECORDER.borrow_ref_mut(section).as_mut().map(|uart| poll_once(uart.write_all(bytes)))
    });
}

fn baud(rate: u32) -> Config {
    let mut config = Config::default();
    config.baudrate = rate;
    config
}
