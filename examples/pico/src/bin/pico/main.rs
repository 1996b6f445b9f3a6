//! The vacuum on a Raspberry Pi Pico. `src/robot.rs` has its pins and its measurements.
//!
//! One loop does all the work. Interrupts only move the UARTs' bytes and hold the wheels' speeds.
#![no_std]
#![no_main]

mod encoders;
mod motors;
mod serial;

use defmt_rtt as _;
use drivers::ld06::RAYS;
use embassy_rp::flash::{Blocking, Flash};
use embassy_rp::gpio::{Input, Pull};
use embassy_rp::watchdog::{ResetReason, Watchdog};
use embassy_time::{Duration, Instant};
use pivot_planner::Ray;
use serial::{Console, Lidar};
use static_cell::ConstStaticCell;
use vacuum::figures::Pilot;
use vacuum::robot::pins;
use vacuum::store::{BUFFER, Buffer, RANGE};
use vacuum::{Hardware, Switches, Vacuum};

/// The watchdog resets the chip when the loop has not ticked for this long. While flash is written with
/// the motors stopped, it waits for as long as it can.
const WATCHDOG: Duration = Duration::from_millis(250);
const WATCHDOG_FOR_FLASH: Duration = Duration::from_secs(8);

static PILOT: ConstStaticCell<Pilot> = ConstStaticCell::new(Pilot::new());
static FLASH_BUFFER: ConstStaticCell<Buffer> = ConstStaticCell::new([0; BUFFER]);

struct Pico {
    console: Console,
    lidar: Lidar,
    bumpers: [Input<'static>; 2],
    cliffs: [Input<'static>; 4],
    contacts: Input<'static>,
    watchdog: Watchdog,
}

#[cortex_m_rt::entry]
fn main() -> ! {
    use pins::{AssignedResources, Chip, Console, Encoders, Lidar, Motors, Switches};
    let peripherals = embassy_rp::init(Default::default());
    let AssignedResources { console, lidar, motors, encoders, switches, chip } =
        vacuum::split_resources!(peripherals);

    motors::start(motors, encoders::Encoders::new(encoders));
    let mut pico = Pico {
        console: serial::Console::new(console),
        lidar: serial::Lidar::new(lidar),
        bumpers: [
            Input::new(switches.bumper_left, Pull::Up),
            Input::new(switches.bumper_right, Pull::Up),
        ],
        // A sensor that has come off reads as a drop.
        cliffs: [
            Input::new(switches.cliff_1, Pull::Up),
            Input::new(switches.cliff_2, Pull::Up),
            Input::new(switches.cliff_3, Pull::Up),
            Input::new(switches.cliff_4, Pull::Up),
        ],
        contacts: Input::new(switches.contacts, Pull::Down),
        watchdog: Watchdog::new(chip.watchdog),
    };
    if pico.watchdog.reset_reason() == Some(ResetReason::TimedOut) {
        pico.console.print("the watchdog has reset the chip\r\n");
    }
    pico.watchdog.start(WATCHDOG);

    let pilot = PILOT.take();
    pilot.record(Some(serial::record));
    let flash = Flash::<_, Blocking, { RANGE.end as usize }>::new_blocking(chip.flash);
    let mut vacuum = Vacuum::start(pico, flash, pilot, FLASH_BUFFER.take());
    loop {
        if !vacuum.poll() {
            cortex_m::asm::wfi();
        }
    }
}

impl Hardware for Pico {
    fn now(&self) -> u32 {
        Instant::now().as_millis() as u32
    }

    fn encoders(&self) -> (u16, u16) {
        motors::counts()
    }

    fn switches(&self) -> Switches {
        Switches {
            bumpers: self.bumpers.each_ref().map(Input::is_low),
            cliffs: self.cliffs.each_ref().map(Input::is_high),
            is_charging: self.contacts.is_high(),
        }
    }

    fn lidar_packet(&mut self) -> Option<[Ray; RAYS]> {
        self.lidar.packet()
    }

    fn key(&mut self) -> Option<u8> {
        self.console.key()
    }

    fn set_motors(&mut self, wheels: (i32, i32), runs_brush: bool) {
        motors::command(wheels, runs_brush);
        self.watchdog.feed(WATCHDOG);
    }

    fn stop_for_flash(&mut self) {
        motors::command((0, 0), false);
        motors::brake();
        self.watchdog.feed(WATCHDOG_FOR_FLASH);
    }
}

impl core::fmt::Write for Pico {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        self.console.print(text);
        Ok(())
    }
}
