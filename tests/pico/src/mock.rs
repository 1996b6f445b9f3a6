//! The vacuum's library on this computer, with a flash whose power can be cut.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::LazyLock;

use drivers::ld06::RAYS;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use pivot_planner::{Place, Ray};
use vacuum::figures::Pilot;
use vacuum::store::{BUFFER, RANGE};
use vacuum::{Hardware, Switches, Vacuum};

use crate::floor::{DOCK, Floor};

/// It fails the test if it is written while anything moves.
#[derive(Clone)]
pub struct Flash {
    pub bytes: Rc<RefCell<Vec<u8>>>,
    /// The bytes that it can still write or erase before the power is cut.
    pub power: Rc<Cell<usize>>,
    may_write: Rc<Cell<bool>>,
}

impl Flash {
    fn change(
        &self,
        offset: u32,
        length: usize,
        change: impl Fn(usize, u8) -> u8,
    ) -> Result<(), NorFlashErrorKind> {
        assert!(self.may_write.get(), "flash is written while the robot moves");
        let (mut bytes, power) = (self.bytes.borrow_mut(), self.power.get());
        let reached = bytes[(offset - RANGE.start) as usize..][..length].iter_mut().take(power);
        reached.enumerate().for_each(|(index, byte)| *byte = change(index, *byte));
        self.power.set(power.saturating_sub(length));
        if power < length { Err(NorFlashErrorKind::Other) } else { Ok(()) }
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(
            &self.bytes.borrow()[(offset - RANGE.start) as usize..][..bytes.len()],
        );
        Ok(())
    }

    fn capacity(&self) -> usize {
        RANGE.end as usize
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 1;
    const ERASE_SIZE: usize = 4_096;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.change(from, (to - from) as usize, |_, _| 0xFF)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.change(offset, bytes.len(), |index, old| old & bytes[index])
    }
}

pub struct Board {
    pub floor: Floor,
    pub printed: String,
    pub runs_brush: bool,
    pub is_lifted: bool,
    keys: VecDeque<u8>,
    packets: VecDeque<[Ray; RAYS]>,
    may_write: Rc<Cell<bool>>,
}

impl std::fmt::Write for Board {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.printed.write_str(text)
    }
}

impl Hardware for Board {
    fn now(&self) -> u32 {
        self.floor.sim.now
    }

    fn encoders(&self) -> (u16, u16) {
        self.floor.sim.counts()
    }

    fn switches(&self) -> Switches {
        let switches = self.floor.switches();
        Switches { cliffs: switches.cliffs.map(|it| it || self.is_lifted), ..switches }
    }

    fn lidar_packet(&mut self) -> Option<[Ray; RAYS]> {
        self.packets.pop_front()
    }

    fn key(&mut self) -> Option<u8> {
        self.keys.pop_front()
    }

    fn set_motors(&mut self, (left, right): (i32, i32), runs_brush: bool) {
        self.floor.sim.drive(left, right);
        self.runs_brush = runs_brush;
        self.may_write.set(false);
    }

    fn stop_for_flash(&mut self) {
        self.may_write.set(self.floor.sim.is_at_rest() && !self.runs_brush);
    }
}

pub struct Mock {
    pub vacuum: Vacuum<'static, Board, Flash>,
    pub flash: Flash,
}

/// The flash of a robot that has explored from its dock.
pub static EXPLORED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut mock = Mock::new(&vec![0xFF; RANGE.len()], DOCK);
    mock.order("explore", 200, "arrived");
    mock.expect(5, "saved");
    mock.wait(5);
    mock.flash.bytes.take()
});

impl Mock {
    /// Switches a robot on at `place`, with these `bytes` in its flash.
    pub fn new(bytes: &[u8], place: Place) -> Self {
        let may_write = Rc::new(Cell::new(false));
        let flash = Flash {
            bytes: Rc::new(RefCell::new(bytes.to_vec())),
            power: Rc::new(Cell::new(usize::MAX)),
            may_write: may_write.clone(),
        };
        let board = Board {
            floor: Floor::new(place),
            printed: String::new(),
            runs_brush: false,
            is_lifted: false,
            keys: VecDeque::new(),
            packets: VecDeque::new(),
            may_write,
        };
        let (pilot, buffer) =
            (Box::leak(Box::<Pilot>::default()), Box::leak(Box::new([0; BUFFER])));
        Self { vacuum: Vacuum::start(board, flash.clone(), pilot, buffer), flash }
    }

    /// Cuts its power, and switches it on again where it is.
    pub fn restarted(&self) -> Self {
        Self::new(&self.flash.bytes.borrow(), self.vacuum.hardware.floor.sim.place())
    }

    /// Its map, and its sweep if that has floor left.
    pub fn memory(&self) -> Vec<u8> {
        let pilot = self.vacuum.pilot();
        let sweep =
            pilot.save_sweep().into_iter().flatten().filter(|_| pilot.cover().has_floor_left());
        pilot.save().into_iter().flatten().chain(sweep).collect()
    }

    pub fn step(&mut self) {
        let Board { floor, packets, .. } = &mut self.vacuum.hardware;
        floor.run(10, |rays| packets.push_back(rays.try_into().unwrap()));
        while !self.vacuum.hardware.keys.is_empty() {
            self.vacuum.poll();
        }
        (0..3).all(|_| self.vacuum.poll());
    }

    pub fn wait(&mut self, seconds: u32) {
        (0..100 * seconds).for_each(|_| self.step());
    }

    /// Runs until it has printed `text`, and drops all that it has printed up to there.
    #[track_caller]
    pub fn expect(&mut self, seconds: u32, text: &str) {
        for _ in 0..100 * seconds {
            let printed = &mut self.vacuum.hardware.printed;
            if let Some(at) = printed.find(text) {
                return printed.replace_range(..at + text.len(), "");
            }
            self.step();
        }
        panic!("no {text:?} in {:?}", self.vacuum.hardware.printed);
    }

    /// Types a `line`, and runs until it has printed the `answer`.
    #[track_caller]
    pub fn order(&mut self, line: impl AsRef<[u8]>, seconds: u32, answer: &str) {
        self.vacuum.hardware.printed.clear();
        self.vacuum.hardware.keys.extend(line.as_ref().iter().chain(b"\r\n"));
        self.expect(seconds, answer);
    }
}
