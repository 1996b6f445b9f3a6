//! The image that users flash, in rp2040js. The simulator feeds its UART and its pins, and reads its PWM.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use drivers::ld06;
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, elf};
use pivot_planner::{Place, Point, Recording};
use serde::{Deserialize, Serialize};
use vacuum::figures::Pilot;
use vacuum::store::RANGE;

use crate::floor::{DOCK, Floor};
use crate::mock::{EXPLORED, Mock};
use crate::motor::DcMotor;

/// The milliseconds of each exchange with `chip.mjs`, and the bytes that 230,400 baud carry in them.
const STEP: u32 = 5;
const BYTES: usize = 115;

const IMAGE: &str = "../../examples/pico/target/thumbv6m-none-eabi/release/pico";
const FLASH_START: u32 = 0x1000_0000;

#[derive(Default, Serialize)]
struct Input {
    lidar: Vec<u8>,
    keys: Vec<u8>,
    /// Of each wheel, 1 for an edge forward and -1 for one back.
    edges: [Vec<i8>; 2],
    switches: Vec<bool>,
    hangs: Option<&'static str>,
}

#[derive(Default, Deserialize)]
struct Output {
    console: Vec<u8>,
    recording: Vec<u8>,
    instructions: u64,
    has_reset: bool,
    duties: [f64; 2],
    runs_brush: bool,
}

struct Pico {
    node: Child,
    answers: BufReader<ChildStdout>,
    flash: PathBuf,
    floor: Floor,
    motors: [DcMotor; 2],
    wire: VecDeque<u8>,
    next: Input,
    last: Output,
    printed: String,
    recording: Vec<u8>,
    instructions: u64,
}

impl Pico {
    /// A chip whose flash has the image, and these `stored` bytes.
    fn new(name: &str, stored: &[u8], place: Place) -> Self {
        let image = std::fs::read(IMAGE).expect("`.ci/pico` builds the image");
        let mut bytes = vec![0xFF; RANGE.end as usize];
        bytes[RANGE.start as usize..][..stored.len()].copy_from_slice(stored);
        for segment in ElfFile32::<LittleEndian>::parse(&image[..]).unwrap().elf_program_headers() {
            let data = segment.data(LittleEndian, &image[..]).unwrap();
            if segment.p_type(LittleEndian) == elf::PT_LOAD && !data.is_empty() {
                let at = segment.p_paddr(LittleEndian) - FLASH_START;
                bytes[at as usize..][..data.len()].copy_from_slice(data);
            }
        }
        let flash = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::write(&flash, bytes).unwrap();
        let mut node = Command::new("node");
        node.arg("chip.mjs").arg(&flash).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut node = node.spawn().expect("Node.js is installed");

        // The motors' model takes the place of the simulator's, and neither motor is as `robot.rs` says.
        let mut floor = Floor::new(place);
        let wheels = &mut floor.sim.robot.wheels;
        (wheels.lag, wheels.acceleration, wheels.spin_acceleration) = (0, 100_000, 1_000_000);
        let motor = |top_speed, lag, friction| DcMotor { top_speed, lag, friction, speed: 0.0 };
        Self {
            answers: BufReader::new(node.stdout.take().unwrap()),
            node,
            flash,
            floor,
            motors: [motor(540.0, 70.0, 0.08), motor(650.0, 90.0, 0.05)],
            wire: VecDeque::new(),
            next: Input::default(),
            last: Output::default(),
            printed: String::new(),
            recording: Vec::new(),
            instructions: 0,
        }
    }

    fn step(&mut self) {
        let before = self.floor.sim.counts();
        for (motor, duty) in self.motors.iter_mut().zip(self.last.duties) {
            (0..STEP).for_each(|_| motor.step(duty));
        }
        let [left, right] = self.motors.map(|it| it.speed.round() as i32);
        self.floor.sim.drive(left, right);
        self.floor.run(STEP, |rays| self.wire.extend(ld06::encode(rays, 200)));

        let (mut input, after) = (std::mem::take(&mut self.next), self.floor.sim.counts());
        let moves = [after.0.wrapping_sub(before.0) as i16, after.1.wrapping_sub(before.1) as i16];
        for (edges, counts) in input.edges.iter_mut().zip(moves) {
            edges.extend(vec![counts.signum() as i8; counts.unsigned_abs().into()]);
        }
        input.lidar = self.wire.drain(..self.wire.len().min(BYTES)).collect();
        let switches = self.floor.switches();
        input.switches =
            [&switches.bumpers.map(|it| !it)[..], &switches.cliffs, &[switches.is_charging]]
                .concat();
        let line = serde_json::to_string(&input).unwrap() + "\n";
        self.node.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();

        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        self.last = serde_json::from_str(&answer).expect("the emulator has stopped");
        self.printed += str::from_utf8(&self.last.console).unwrap();
        self.recording.extend(&self.last.recording);
        self.instructions += self.last.instructions;
    }

    #[track_caller]
    fn until(&mut self, milliseconds: u32, is_done: impl Fn(&Self) -> bool) {
        let has_ended = (0..milliseconds / STEP).any(|_| {
            self.step();
            assert!(is_done(self) || !self.last.has_reset, "the watchdog has reset the chip");
            is_done(self)
        });
        assert!(has_ended, "at {:?} it has printed {:?}", self.floor.sim.place(), self.printed);
    }

    /// Types a `line`, and runs until it has printed the `answer`.
    #[track_caller]
    fn order(&mut self, line: &str, seconds: u32, answer: &str) {
        self.printed.clear();
        self.next.keys = format!("{line}\r").into_bytes();
        self.until(1_000 * seconds, |pico| pico.printed.contains(answer));
    }

    fn started(mut self, greeting: &str) -> Self {
        self.until(1_000, |pico| pico.printed.contains(greeting));
        self
    }

    fn counts(&mut self) -> Vec<u16> {
        self.order("status", 1, "is_charging");
        let line = self.printed.lines().find_map(|it| it.strip_prefix("counts: ")).unwrap();
        line.split(' ').map(|it| it.parse().unwrap()).collect()
    }
}

impl Drop for Pico {
    fn drop(&mut self) {
        drop(self.node.stdin.take());
        self.node.wait().unwrap();
    }
}

#[test]
fn it_explores_a_flat_comes_home_and_has_its_map_in_flash_and_its_run_on_record() {
    let mut pico = Pico::new("explores", &[], DOCK).started("with no map");
    pico.order("explore", 200, "saved");
    let (floor, seconds) = (&pico.floor, u64::from(pico.floor.sim.now / 1_000));
    assert!(pico.printed.contains("arrived") && floor.switches().is_charging, "{}", pico.printed);
    let (instructions, bytes) =
        (pico.instructions / seconds, pico.recording.len() as u64 / seconds);
    println!(
        "home after {seconds} s, with {instructions} instructions and {bytes} bytes of recording a second"
    );
    assert!(bytes <= 14_000);

    let stored = Mock::new(&std::fs::read(&pico.flash).unwrap()[RANGE.start as usize..], DOCK);
    let mut twin = Box::<Pilot>::default();
    assert!(twin.replay(Recording::new(&pico.recording)).unwrap() > 19 * (seconds as u32 - 1));
    let (map, start) = (stored.vacuum.pilot().map().unwrap(), twin.start_place().unwrap());
    assert!(map.walls() == twin.map().unwrap().walls());
    for corner in [(300, 300), (2_500, 3_200), (3_300, 300), (4_700, 300), (4_700, 2_300)] {
        let cell =
            map.scale().cell_at(start.to_outer(DOCK.to_inner(Point::new(corner.0, corner.1))));
        assert!(!map.walls().is_blocked(cell.unwrap()), "{corner:?} is not on\n{}", map.walls());
    }
}

#[test]
fn the_encoders_count_every_edge_and_nothing_for_a_wheel_that_trembles() {
    let mut pico = Pico::new("counts", &[], DOCK).started("ready");
    let before = pico.counts();
    for _ in 0..4 {
        pico.next.edges = [1, -1].map(|way| [[way, -way].repeat(27), vec![way]].concat());
        pico.step();
    }
    // These are 10,000 cycles a second.
    for _ in 0..20 {
        pico.next.edges = [vec![1; 200], vec![-1; 200]];
        pico.step();
    }
    pico.step();
    assert_eq!(pico.counts(), [before[0].wrapping_add(4_004), before[1].wrapping_sub(4_004)]);
}

#[test]
fn the_motors_stop_when_the_loop_hangs_and_the_watchdog_fires_when_the_interrupts_do() {
    for hangs in ["loop", "interrupts"] {
        let mut pico = Pico::new(hangs, &EXPLORED, DOCK).started("with a map");
        pico.order("sweep", 5, "saved");
        pico.until(30_000, |pico| pico.last.runs_brush && pico.motors[0].speed > 100.0);
        pico.next.hangs = Some(hangs);
        if hangs == "loop" {
            pico.until(100 + STEP, |pico| pico.last.duties == [0.0; 2] && !pico.last.runs_brush);
        }
        pico.until(250 + STEP, |pico| pico.last.has_reset);
    }
}
