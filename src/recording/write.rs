//! Writes a recording as the calls come, with a buffer of a few bytes.

use heapless::Vec;

use super::*;
use crate::crc::crc;
use crate::geometry::Point;
use crate::robot::{Chassis, Ray};
use crate::zero::zeroed;

/// A frame ends at each tick, or when it has this many bytes, so that damage loses little.
const LONGEST_FRAME: usize = 1_000;

/// The chassis is written again after so many frames, for those who have missed the beginning.
const CHASSIS_EVERY: u16 = 32;

/// The chassis that was last written. An `Option` of it would not be all zero.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Written {
    Nothing = 0,
    Chassis(Chassis),
}

zeroed! {
    pub(crate) struct Recorder {
        sink: Option<fn(&[u8])> = None,
        /// Whether the autopilot has had a call that was not recorded.
        has_missed_a_call: bool = false,
        /// The calls of `think` that are still to be written.
        thoughts: u16 = 0,
        /// The frame's number, and its bytes so far with their checksum.
        frame: u16 = 0,
        length: usize = 0,
        sum: u32 = 0,
        /// The bits that do not yet fill a byte, and their count.
        bits: u32 = 0,
        count: u32 = 0,
        last: Last = Last::ZERO,
        chassis: Written = Written::Nothing,
        buffer: Vec<u8, 32, u8> = Vec::new(),
    }
}

impl Recorder {
    /// Ends any recording, and begins one for an autopilot of this `size` if there is a `sink`.
    pub(crate) fn begin(&mut self, sink: Option<fn(&[u8])>, [rows, cols, keyframes]: [usize; 3]) {
        let is_new = !self.has_missed_a_call && self.sink.is_none();
        self.end_frame();
        *self = Self { sink, has_missed_a_call: !is_new, ..Self::ZERO };
        if sink.is_some() {
            self.call(Call::Start, &[rows as i32, cols as i32, keyframes as i32, is_new.into()]);
        }
    }

    /// Notes the chassis of the next call.
    #[inline(always)]
    pub(crate) fn chassis(&mut self, chassis: &Chassis) {
        if self.sink.is_some() && !matches!(&self.chassis, Written::Chassis(it) if it == chassis) {
            self.chassis = Written::Chassis(*chassis);
            self.call(Call::Chassis, &chassis.numbers());
        }
    }

    pub(crate) fn call(&mut self, call: Call, numbers: &[i32]) {
        self.call_with(call, numbers, &[]);
    }

    pub(crate) fn call_with(&mut self, call: Call, numbers: &[i32], corners: &[Point]) {
        if self.begin_entry(call) {
            self.number((numbers.len() + 2 * corners.len()) as u32, PLAIN_BITS);
            let corners = corners.iter().flat_map(|it| [it.x, it.y]);
            numbers.iter().copied().chain(corners).for_each(|it| self.number(fold(it), PLAIN_BITS));
            self.flush();
        }
    }

    /// A call that has so many `bytes`.
    pub(crate) fn call_with_bytes(
        &mut self,
        call: Call,
        length: usize,
        bytes: &mut dyn Iterator<Item = u8>,
    ) {
        if self.begin_entry(call) {
            self.number(length as u32, PLAIN_BITS);
            self.put(0, (8 - self.count) % 8);
            bytes.for_each(|byte| self.byte(byte));
            self.end_frame();
        }
    }

    pub(crate) fn think(&mut self) {
        if self.sink.is_none() {
            self.has_missed_a_call = true;
        } else if self.thoughts == u16::MAX {
            self.end_frame();
        }
        self.thoughts = self.thoughts.wrapping_add(1);
    }

    pub(crate) fn tick(&mut self, tick: &RecordedTick) {
        if self.sink.is_some() {
            self.call(Call::Tick, &tick.numbers());
            self.end_frame();
        }
        self.has_missed_a_call |= self.sink.is_none();
    }

    pub(crate) fn see(&mut self, odometry: Place, rays: &[Ray]) {
        if !self.begin_entry(Call::See) {
            return;
        }
        let mut last = self.last;
        let Point { x, y } = odometry.at.minus(last.odometry.at);
        for change in [x, y, (odometry.angle - last.odometry.angle).steps()] {
            self.number(fold(change), ODOMETRY_BITS);
        }
        self.number(fold(rays.len() as i32 - last.count), COUNT_BITS);
        for &Ray { bearing, range } in rays {
            let step = bearing - last.bearing;
            self.number(fold((step - last.step).steps()), BEARING_BITS);
            // A ray with no echo has a code of its own, so that the next is a small change again.
            let change = i32::from(range) - i32::from(last.range);
            self.number(if range == 0 { 0 } else { fold(change) + 1 }, RANGE_BITS);
            last =
                Last { bearing, step, range: if range == 0 { last.range } else { range }, ..last };
        }
        self.last = Last { odometry, count: rays.len() as i32, ..last };
        if self.length >= LONGEST_FRAME { self.end_frame() } else { self.flush() }
    }

    /// Says whether it is recording.
    fn begin_entry(&mut self, call: Call) -> bool {
        if self.sink.is_none() {
            self.has_missed_a_call = true;
            return false;
        }
        if self.length == 0 {
            let [low, high] = self.frame.to_le_bytes();
            SYNC.into_iter().chain([VERSION, low, high]).for_each(|byte| self.byte(byte));
        }
        if self.thoughts > 0 {
            let thoughts = core::mem::take(&mut self.thoughts);
            self.number(Call::Think as u32, CALL_BITS);
            self.number((thoughts - 1).into(), COUNT_BITS);
        }
        self.number(call as u32, CALL_BITS);
        true
    }

    fn end_frame(&mut self) {
        if (self.length > 0 || self.thoughts > 0) && self.begin_entry(Call::End) {
            self.put(0, (8 - self.count) % 8);
            self.sum.to_le_bytes().into_iter().for_each(|byte| self.byte(byte));
            self.flush();
            (self.frame, self.length, self.sum, self.last) =
                (self.frame.wrapping_add(1), 0, 0, Last::ZERO);
            if self.frame.is_multiple_of(CHASSIS_EVERY) {
                self.chassis = Written::Nothing;
            }
        }
    }

    /// A 1 for each time that it does not fit `low` bits, which then grow by one. A 0 and the rest follow.
    fn number(&mut self, mut number: u32, mut low: u32) {
        while low < 32 && number >> low != 0 {
            self.put(1, 1);
            (number, low) = (number - (1 << low), low + 1);
        }
        self.put(0, 1);
        if low > 16 {
            self.put(number & 0xFFFF, 16);
            (number, low) = (number >> 16, low - 16);
        }
        self.put(number, low);
    }

    /// Up to 16 `bits`, with the lowest first.
    #[inline(always)]
    fn put(&mut self, bits: u32, count: u32) {
        (self.bits, self.count) = (self.bits | bits << self.count, self.count + count);
        while self.count >= 8 {
            self.byte(self.bits as u8);
            (self.bits, self.count) = (self.bits >> 8, self.count - 8);
        }
    }

    #[inline(never)]
    fn byte(&mut self, byte: u8) {
        if self.buffer.is_full() {
            self.flush();
        }
        _ = self.buffer.push(byte);
        (self.length, self.sum) = (self.length + 1, crc(self.sum, &[byte]));
    }

    fn flush(&mut self) {
        if let Some(sink) = self.sink.filter(|_| !self.buffer.is_empty()) {
            sink(&self.buffer);
        }
        self.buffer.clear();
    }
}
