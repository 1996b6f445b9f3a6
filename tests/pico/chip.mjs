// An RP2040 in rp2040js, wired as examples/pico/src/robot.rs says. src/emulated.rs is the world about it.
//
// Usage: node chip.mjs FLASH, where that file has the whole flash, and gets each write to it.
// Each line of JSON that it reads is what comes in during STEP milliseconds, and it answers with what went out.

import fs from "node:fs";
import { RP2040 } from "rp2040js";

const STEP = 5;
const NANOS_PER_CYCLE = 8;
const ENCODERS = [[10, 11], [12, 13]];
const WHEELS = [[6, 7], [8, 9]];
const BRUSH = 14;
const SWITCHES = 16;

const chip = new RP2040();
const { core, clock } = chip;
const flashFile = fs.openSync(process.argv[2], "r+");
fs.readSync(flashFile, chip.flash, 0, fs.fstatSync(flashFile).size, 0);
let out = { console: [], recording: [], instructions: 0, has_reset: false };

function fail(message) {
  throw new Error(`${message}, at ${core.PC.toString(16)}`);
}

// The emulator warns of each register that it lacks.
const quiet = () => {};
chip.logger = { debug: quiet, info: quiet, warn: quiet, error: (_, message) => fail(message) };
const watchdog = chip.peripherals[0x40058];
watchdog.onWatchdogTrigger = () => ([out.has_reset, watchdog.alarm.enable] = [true, false]);

// The duty from 0 to 1 for which a pin is high. Its edges are not needed, and would be most of the work.
function high(pin) {
  const { csr, cc, top } = chip.pwm.channels[(pin >> 1) & 7];
  if (chip.gpio[pin].functionSelect !== 4 || !(csr & 1)) return 0;
  const duty = Math.min(1, (pin & 1 ? cc >>> 16 : cc & 0xffff) / (top + 1));
  return csr & (4 << (pin & 1)) ? 1 - duty : duty;
}
const duties = () => WHEELS.map(([first, second]) => high(first) - high(second));
for (const { alarmA, alarmB, alarmBottom } of chip.pwm.channels) {
  for (const alarm of [alarmA, alarmB, alarmBottom]) alarm.enable = false;
}

// A real UART's DMACR reads 0, and it asks for more to send only once after each write.
const DMACR = 0x48, DR = 0, TX_INTERRUPT = 1 << 5;
chip.uart.forEach((uart, index) => {
  const [read, write] = [uart.readUint32.bind(uart), uart.writeUint32.bind(uart)];
  uart.readUint32 = (offset) => (offset === DMACR ? 0 : read(offset));
  uart.checkInterrupts = () => chip.setInterrupt(uart.irq, !!(uart.interruptStatus & uart.interruptMask));
  uart.writeUint32 = (offset, value) => {
    write(offset, value);
    if (offset !== DR) return;
    uart.interruptStatus |= TX_INTERRUPT;
    uart.checkInterrupts();
  };
  uart.onByte = (byte) => (index ? out.recording : out.console).push(byte);
});

// It would run the PIO on a timer of the host's. Here that runs after each edge, until it waits again.
const [pio] = chip.pio;
pio.run = quiet;
const phases = [0, 0];
function turn(wheel, direction) {
  const phase = (phases[wheel] = (phases[wheel] + direction) & 3);
  chip.gpio[ENCODERS[wheel][0]].setInputValue(phase === 1 || phase === 2);
  chip.gpio[ENCODERS[wheel][1]].setInputValue(phase >= 2);
  for (let step = 0; step < 6; step++) pio.step();
}

// It has no boot ROM. This one has the routines that write flash, each as a breakpoint and a return.
// Its flash has no cache either, whose control registers must say that nothing is being read.
chip.peripherals[0x14000] = { readUint32: () => 0 };
let stalledUntil = 0;
function changeFlash(offset, length, milliseconds, change) {
  if (duties().some((duty) => duty) || high(BRUSH)) fail("flash is written while a motor runs");
  for (let at = 0; at < length; at++) chip.flash[offset + at] = change(chip.flash[offset + at], at);
  fs.writeSync(flashFile, chip.flash, offset, length, offset);
  stalledUntil = clock.nanos + milliseconds * 1e6;
}
const copy = (to, from, length) => {
  for (let at = 0; at < length; at++) chip.writeUint8(to + at, chip.readUint8(from + at));
};
const ROUTINES = Object.entries({
  lookup: (_, name) => {
    const index = ROUTINES.findIndex(([it]) => it === String.fromCharCode(name & 0xff, name >> 8));
    core.registers[0] = index < 0 ? fail("the ROM lacks a routine") : 0x101 + 4 * index;
  },
  RE: (offset, length) => changeFlash(offset, length, (length / 4096) * 45, () => 0xff),
  RP: (offset, data, length) =>
    changeFlash(offset, length, (length / 256) * 0.4, (old, at) => old & chip.readUint8(data + at)),
  C4: copy,
  IF: quiet,
  EX: quiet,
  FC: quiet,
  CX: quiet,
});
const BREAKPOINT = 0xbe00, RETURN = 0x4770;
chip.bootrom[0x18 / 4] = 0x101;
ROUTINES.forEach((_, index) => (chip.bootrom[0x100 / 4 + index] = (RETURN << 16) | BREAKPOINT | index));
chip.onBreak = (index) => (core.PC < 0x4000 ? ROUTINES[index][1](...core.registers) : fail("a breakpoint"));

core.VTOR = 0x10000100;
core.SP = chip.readUint32(core.VTOR);
core.PC = chip.readUint32(core.VTOR + 4) & ~1;

function runUntil(nanos) {
  while (clock.nanos < nanos) {
    if (clock.nanos < stalledUntil) {
      clock.tick(Math.min(stalledUntil, nanos) - clock.nanos);
    } else if (core.waiting && !core.interruptsUpdated) {
      clock.tick(Math.min(clock.nanosToNextAlarm || Infinity, nanos - clock.nanos));
    } else if (core.waiting) {
      core.waiting = !core.checkForInterrupts();
    } else {
      clock.tick(core.executeInstruction() * NANOS_PER_CYCLE);
      out.instructions++;
    }
  }
}

// The bytes and the edges are spread evenly over the step.
function step({ lidar, keys, edges, switches, hangs }) {
  switches.forEach((level, index) => chip.gpio[SWITCHES + index].setInputValue(level));
  if (hangs) hang(hangs);
  const [start, parts] = [clock.nanos, 20];
  for (let part = 0; part < parts; part++) {
    const share = (all) => all.slice(Math.floor((all.length * part) / parts), Math.floor((all.length * (part + 1)) / parts));
    share(keys).forEach((byte) => chip.uart[0].feedByte(byte));
    share(lidar).forEach((byte) => chip.uart[1].feedByte(byte));
    edges.forEach((all, wheel) => share(all).forEach((direction) => turn(wheel, direction)));
    runUntil(start + (STEP * 1e6 * (part + 1)) / parts);
  }
  const answer = { ...out, duties: duties(), runs_brush: high(BRUSH) > 0 };
  out = { console: [], recording: [], instructions: 0, has_reset: false };
  return answer;
}

// Sends the main loop into an endless one, with the interrupts on or off.
function hang(how) {
  const ENDLESS = 0xe7fe;
  while (core.IPSR || core.PM) runUntil(clock.nanos + 100);
  chip.bootrom[0x200 / 4] = ENDLESS;
  [core.PC, core.PM, core.waiting] = [0x200, how === "interrupts", false];
}

const buffer = Buffer.alloc(1 << 16);
for (let line = "", count; (count = fs.readSync(0, buffer)) > 0; ) {
  line += buffer.toString("latin1", 0, count);
  if (!line.endsWith("\n")) continue;
  fs.writeSync(1, `${JSON.stringify(step(JSON.parse(line)))}\n`);
  line = "";
}
