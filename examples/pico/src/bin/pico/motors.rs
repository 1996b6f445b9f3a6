//! Holds the wheels at their speeds in SysTick's interrupt, and stops all motors when the program stops.
//!
//! A wheel's driver has two inputs, as a DRV8833 or a DRV8871 has. Both high is a brake, and one of them
//! goes low for the duty. So for every motor a duty of 0 is a stop. In reset the pins are pulled low,
//! which is off.

use core::cell::RefCell;
use core::panic::PanicInfo;

use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{ExceptionFrame, exception};
use critical_section::Mutex;
use drivers::{CommandTimeout, FULL_DUTY, SpeedControl};
use embassy_rp::pac;
use embassy_rp::pwm::{Config, Pwm};
use vacuum::figures::MOTOR;
use vacuum::robot::pins;

use crate::encoders::Encoders;

/// The milliseconds between two interrupts.
const PERIOD: u32 = 2;

/// The clock's cycles for each step of the duty, which make 25 kHz. That cannot be heard.
const STEP: u16 = 5;

struct Motors {
    encoders: Encoders,
    counts: (u16, u16),
    wheels: [(Pwm<'static>, SpeedControl); 2],
    brush: Pwm<'static>,
    targets: (i32, i32),
    runs_brush: bool,
}

static MOTORS: Mutex<RefCell<Option<Motors>>> = Mutex::new(RefCell::new(None));
static TIMEOUT: CommandTimeout = CommandTimeout::new();

fn with_motors<T: Default>(act: impl FnOnce(&mut Motors) -> T) -> T {
    critical_section::with(|section| {
        MOTORS.borrow_ref_mut(section).as_mut().map(act).unwrap_or_default()
    })
}

pub fn start(pins: pins::Motors, mut encoders: Encoders) {
    let left = Pwm::new_output_ab(pins.left, pins.left_1, pins.left_2, wheel(0));
    let right = Pwm::new_output_ab(pins.right, pins.right_1, pins.right_2, wheel(0));
    let motors = Motors {
        counts: encoders.counts(),
        encoders,
        wheels: [left, right].map(|pwm| (pwm, SpeedControl::new(MOTOR))),
        brush: Pwm::new_output_a(pins.brush, pins.brush_on, brush(false)),
        targets: (0, 0),
        runs_brush: false,
    };
    critical_section::with(|section| MOTORS.replace(section, Some(motors)));

    let mut timer = cortex_m::Peripherals::take().expect("there is one chip").SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(embassy_rp::clocks::clk_sys_freq() / 1_000 * PERIOD - 1);
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();
}

pub fn command(targets: (i32, i32), runs_brush: bool) {
    with_motors(|motors| (motors.targets, motors.runs_brush) = (targets, runs_brush));
    TIMEOUT.renew();
}

pub fn counts() -> (u16, u16) {
    with_motors(|motors| motors.counts)
}

/// Stops every motor until the next interrupt. It takes no lock, so it works after a crash.
pub fn brake() {
    (0..8).for_each(|slice| pac::PWM.ch(slice).cc().write(|_| {}));
}

fn wheel(duty: i32) -> Config {
    let mut config = brush(false);
    (config.invert_a, config.invert_b) = (true, true);
    (config.compare_a, config.compare_b) = [-duty, duty].map(|it| it.max(0) as u16 * STEP).into();
    config
}

fn brush(is_on: bool) -> Config {
    let mut config = Config::default();
    config.top = FULL_DUTY as u16 * STEP - 1;
    config.compare_a = if is_on { config.top + 1 } else { 0 };
    config
}

#[exception]
fn SysTick() {
    with_motors(|motors| {
        if !TIMEOUT.holds_for(PERIOD) {
            (motors.targets, motors.runs_brush) = ((0, 0), false);
        }
        motors.counts = motors.encoders.counts();
        let sides = [(motors.targets.0, motors.counts.0), (motors.targets.1, motors.counts.1)];
        for ((pwm, control), (target, count)) in motors.wheels.iter_mut().zip(sides) {
            pwm.set_config(&wheel(control.update(target, count, PERIOD)));
        }
        motors.brush.set_config(&brush(motors.runs_brush));
    });
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    crash(|| defmt::error!("{}", defmt::Display2Format(info)))
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    crash(|| defmt::error!("a fault at {=u32:#x}", frame.pc()))
}

/// Brakes before it logs, since the logger may be what has crashed, and waits for the watchdog.
fn crash(log: impl FnOnce()) -> ! {
    cortex_m::interrupt::disable();
    brake();
    log();
    loop {
        core::hint::spin_loop();
    }
}
