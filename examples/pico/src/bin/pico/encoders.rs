//! Counts every edge of two quadrature encoders in the PIO, so none is lost while the core is busy or stalled.
//!
//! Each of the four signals has a state machine. At each edge of its own signal, it reads the other to tell
//! the direction. A wheel that trembles on one edge thus counts up and down in turn.
//!
//! A state machine can only count down. So it has the edges of one direction in `x`, and the others in `y`.

use embassy_rp::gpio::Pull;
use embassy_rp::peripherals::PIO0;
use embassy_rp::pio::program::{InSource, InstructionOperands, pio_asm};
use embassy_rp::pio::{
    Config, InterruptHandler, LoadedProgram, Pin, Pio, ShiftDirection, StateMachine,
};
use vacuum::robot::pins;

embassy_rp::bind_interrupts!(struct Interrupts { PIO0_IRQ_0 => InterruptHandler<PIO0>; });

pub struct Encoders(Pio<'static, PIO0>);

impl Encoders {
    pub fn new(pins: pins::Encoders) -> Self {
        // A `jmp x--` falls through when the count wraps, so each is followed by the same jump.
        let program = pio_asm!(
            "low:",
            "    wait 1 pin 0",
            "    jmp pin rose_second",
            "    jmp x-- high",
            "    jmp high",
            "rose_second:",
            "    jmp y-- high",
            "high:",
            "    wait 0 pin 0",
            "    jmp pin fell_first",
            "    jmp y-- low",
            "    jmp low",
            "fell_first:",
            "    jmp x-- low",
        );
        let mut pio = Pio::new(pins.pio, Interrupts);
        let program = pio.common.load_program(&program.program);
        let mut signals = [
            pio.common.make_pio_pin(pins.left_a),
            pio.common.make_pio_pin(pins.left_b),
            pio.common.make_pio_pin(pins.right_a),
            pio.common.make_pio_pin(pins.right_b),
        ];
        signals.iter_mut().for_each(|pin| pin.set_pull(Pull::Up));
        let [left_a, left_b, right_a, right_b] = &signals;
        watch(&mut pio.sm0, &program, left_a, left_b);
        watch(&mut pio.sm1, &program, left_b, left_a);
        watch(&mut pio.sm2, &program, right_a, right_b);
        watch(&mut pio.sm3, &program, right_b, right_a);
        Self(pio)
    }

    /// The left and the right count, which go up while A changes before B.
    pub fn counts(&mut self) -> (u16, u16) {
        let Pio { sm0, sm1, sm2, sm3, .. } = &mut self.0;
        (leads(sm0).wrapping_sub(leads(sm1)), leads(sm2).wrapping_sub(leads(sm3)))
    }
}

fn watch<const SM: usize>(
    machine: &mut StateMachine<'static, PIO0, SM>,
    program: &LoadedProgram<'static, PIO0>,
    own: &Pin<'static, PIO0>,
    other: &Pin<'static, PIO0>,
) {
    let mut config = Config::default();
    config.use_program(program, &[]);
    config.set_in_pins(&[own]);
    config.set_jmp_pin(other);
    config.shift_in.direction = ShiftDirection::Left;
    (config.shift_in.auto_fill, config.shift_in.threshold) = (true, 32);
    machine.set_config(&config);
    machine.set_enable(true);
}

/// The edges at which the `machine`'s signal changed before the other, less those at which it changed after it.
fn leads<const SM: usize>(machine: &mut StateMachine<'static, PIO0, SM>) -> u16 {
    for source in [InSource::X, InSource::Y] {
        // SAFETY: it only shifts into the ISR, which the program does not use. The second fills and pushes that.
        unsafe { machine.exec_instr(InstructionOperands::IN { source, bit_count: 16 }.encode()) };
    }
    while machine.rx().empty() {}
    let both = machine.rx().pull();
    (both as u16).wrapping_sub((both >> 16) as u16)
}
