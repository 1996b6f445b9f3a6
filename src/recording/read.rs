//! Reads a recording, past any bytes that are lost or damaged.

use core::fmt;

use heapless::Vec;

use super::numbers::{chassis_from, tick_from};
use super::*;
use crate::crc::crc;
use crate::describe::describe;
use crate::geometry::Point;
use crate::robot::{Chassis, Ray};

/// The bytes that [`Autopilot::record`](crate::Autopilot::record) has written. They may begin and end
/// anywhere, and have other bytes among them.
///
/// ```
/// use std::sync::Mutex;
/// use pivot_planner::{Autopilot, Chassis, Event, Place, Recording};
///
/// static CARD: Mutex<Vec<u8>> = Mutex::new(Vec::new());
/// const CHASSIS: Chassis = Chassis::round(170, 230, None).build();
///
/// let mut pilot = Autopilot::<20, 20>::new();
/// pilot.record(Some(|bytes| CARD.lock().unwrap().extend(bytes)));
/// for now in [0, 50, 100] {
///     let _ = pilot.tick(&CHASSIS, now, Place::ORIGIN);
/// }
///
/// let (bytes, mut times) = (CARD.lock().unwrap(), Vec::new());
/// Recording::new(&bytes[20..]).read(|event| if let Event::Tick(tick) = event { times.push(tick.now) })?;
/// assert_eq!(times, [50, 100]);
/// assert_eq!(Autopilot::<20, 20>::new().replay(Recording::new(&bytes)), Ok(3));
/// # Ok::<(), pivot_planner::RecordingError>(())
/// ```
///
/// # The bytes
///
/// A stored format that later versions of the crate will read. It is a row of frames, of which one ends
/// at each tick. A reader looks for the next name, and takes only a frame whose checksum is right.
///
/// | Bytes | A frame of version 1 |
/// |---|---|
/// | 4 | `PPR`, and the version |
/// | 2 | The frame's number, which wraps. It is little-endian, as the checksum is |
/// | Any | An entry for each call, and one for the end |
/// | 4 | CRC-32 as in zlib, of all the bytes before it |
///
/// Entries are Exp-Golomb codes, packed from each byte's lowest bit. Rays and their odometry are changes
/// from those before them in the frame. `src/recording` has the codes.
#[derive(Clone, Copy)]
pub struct Recording<'a>(&'a [u8]);

/// What a [`Recording`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event<'a> {
    /// Some frames are missing here, or a new recording begins.
    Gap,
    /// The robot. It comes before the first rays, and again about every two seconds.
    Chassis(Chassis),
    /// The odometry, and the rays that came with it.
    Rays(Place, &'a [Ray]),
    /// A tick.
    Tick(RecordedTick),
    /// The autopilot was given this [`StoredMap`](crate::StoredMap).
    Map(&'a [u8]),
    /// A switch said that the robot was lifted.
    Lifted,
}

/// Why a [`Recording`] cannot be read or replayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RecordingError {
    /// The bytes hold no whole frame.
    NotARecording,
    /// Its frames are of this version, which a later version of the crate has written.
    OtherVersion(u8),
    /// It did not begin with a new autopilot, or frames are missing after so many ticks.
    NotWhole(u32),
    /// It is of an autopilot with these rows, columns and keyframes.
    OtherType([u16; 3]),
    /// After so many ticks that were the same, the autopilot gave another answer than this one.
    Differs(u32, RecordedTick),
}

impl fmt::Display for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotARecording => f.write_str("the bytes hold no recording"),
            Self::OtherVersion(version) => {
                write!(
                    f,
                    "the recording is of version {version}, which needs a later pivot-planner"
                )
            }
            Self::NotWhole(0) => f.write_str("the recording does not begin with a new autopilot"),
            Self::NotWhole(ticks) => {
                write!(f, "a part of the recording is missing after {ticks} ticks")
            }
            Self::OtherType([rows, cols, keyframes]) => {
                write!(f, "the recording is of an Autopilot<{rows}, {cols}, {keyframes}>")
            }
            Self::Differs(ticks, tick) => {
                write!(f, "the answers differ after {ticks} ticks, at {} ms", tick.now)
            }
        }
    }
}

impl core::error::Error for RecordingError {}

/// All that a recording holds.
pub(crate) enum Entry<'a> {
    Event(Event<'a>),
    Thoughts(u32),
    Sweep(&'a [u8]),
    Call(Call, &'a [i32]),
}

impl<'a> Recording<'a> {
    /// The recording in these `bytes`.
    #[must_use]
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// Gives each event to `take`, in order.
    ///
    /// # Errors
    ///
    /// [`RecordingError::NotARecording`] or [`RecordingError::OtherVersion`].
    pub fn read(self, mut take: impl FnMut(Event<'_>)) -> Result<(), RecordingError> {
        self.entries(&mut |entry| match entry {
            Entry::Event(event) => take(event),
            Entry::Call(Call::Lift, _) => take(Event::Lifted),
            _ => {}
        })
    }

    pub(crate) fn entries(self, take: &mut dyn FnMut(Entry<'_>)) -> Result<(), RecordingError> {
        let (mut bytes, mut due, mut error) = (self.0, None, RecordingError::NotARecording);
        while let Some((&[name @ .., version, low, high], body)) = bytes.split_first_chunk::<6>() {
            let reader = || Reader { bytes: body, at: 0, last: Last::ZERO };
            let is_sound = |length: &usize| {
                let (frame, rest) = bytes.split_at_checked(6 + length).unwrap_or_default();
                rest.first_chunk() == Some(&crc(0, frame).to_le_bytes())
            };
            let is_ours = name == SYNC && version == VERSION;
            let length = is_ours.then(|| reader().frame(&mut |_| {})).flatten().filter(is_sound);
            if let Some(length) = length {
                let number = u16::from_le_bytes([low, high]);
                if due.replace(number.wrapping_add(1)).unwrap_or(0) != number {
                    take(Entry::Event(Event::Gap));
                }
                reader().frame(take);
                bytes = bytes.get(6 + length + 3..).unwrap_or_default();
            } else if name == SYNC && (VERSION + 1..b'\t').contains(&version) {
                error = RecordingError::OtherVersion(version);
            }
            bytes = bytes.get(1..).unwrap_or_default();
        }
        due.map(|_| ()).ok_or(error)
    }
}

describe! {
    /// Its length: `Recording { 52000 bytes }`.
    impl[] Recording<'_>;
    |self, f| { put!(f, "Recording {{ {} bytes }}", self.0.len()) }
}

struct Reader<'a> {
    bytes: &'a [u8],
    /// In bits.
    at: usize,
    last: Last,
}

impl<'a> Reader<'a> {
    /// Gives the entries of a frame to `take`, and then their length in bytes, unless they make no sense.
    fn frame(&mut self, take: &mut dyn FnMut(Entry<'_>)) -> Option<usize> {
        let mut numbers = Vec::<i32, { 2 * MOST_CORNERS + 16 }>::new();
        // No writer goes on so long, and the bytes after a false name need not be followed to their end.
        while self.at < 8 * 0x1_0000 {
            match *Call::ALL.get(self.number(CALL_BITS)? as usize)? {
                Call::End => return Some(self.at.div_ceil(8)),
                Call::Think => take(Entry::Thoughts(
                    u32::from(u16::try_from(self.number(COUNT_BITS)?).ok()?) + 1,
                )),
                Call::See => self.rays(take)?,
                call @ (Call::Load | Call::LoadSweep) => {
                    let bytes = self.bytes()?;
                    take(if call == Call::Load {
                        Entry::Event(Event::Map(bytes))
                    } else {
                        Entry::Sweep(bytes)
                    });
                    return (self.number(CALL_BITS)? == Call::End as u32)
                        .then_some(self.at.div_ceil(8));
                }
                call => {
                    numbers.clear();
                    for _ in 0..self.number(PLAIN_BITS)? {
                        numbers.push(unfold(self.number(PLAIN_BITS)?)).ok()?;
                    }
                    take(match call {
                        Call::Tick => Entry::Event(Event::Tick(tick_from(&numbers)?)),
                        Call::Chassis => Entry::Event(Event::Chassis(chassis_from(&numbers)?)),
                        _ => Entry::Call(call, &numbers),
                    });
                }
            }
        }
        None
    }

    fn rays(&mut self, take: &mut dyn FnMut(Entry<'_>)) -> Option<()> {
        let (mut last, mut rays) = (self.last, Vec::<Ray, MOST_RAYS>::new());
        let mut change = || self.number(ODOMETRY_BITS).map(unfold);
        let at = last.odometry.at.plus(Point::new(change()?, change()?));
        last.odometry = Place::new(at, last.odometry.angle + Angle::from_steps(change()?));
        last.count = last.count.wrapping_add(unfold(self.number(COUNT_BITS)?));
        for _ in 0..last.count {
            last.step = last.step + Angle::from_steps(unfold(self.number(BEARING_BITS)?));
            last.bearing = last.bearing + last.step;
            let change = self.number(RANGE_BITS)?.checked_sub(1).map(unfold);
            last.range = last.range.wrapping_add(change.unwrap_or(0) as u16);
            rays.push(Ray::new(last.bearing, change.map_or(0, |_| last.range))).ok()?;
        }
        self.last = last;
        take(Entry::Event(Event::Rays(last.odometry, &rays)));
        Some(())
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number(PLAIN_BITS)? as usize;
        let bytes = self.bytes.get(self.at.div_ceil(8)..)?.get(..length)?;
        self.at = 8 * (self.at.div_ceil(8) + length);
        Some(bytes)
    }

    fn number(&mut self, mut low: u32) -> Option<u32> {
        let mut number = 0_u32;
        while self.bit()? != 0 {
            (number, low) = (number.wrapping_add(1_u32.checked_shl(low)?), low + 1);
        }
        (0..low).try_fold(number, |number, place| {
            Some(number.wrapping_add(self.bit()?.checked_shl(place)?))
        })
    }

    fn bit(&mut self) -> Option<u32> {
        let bit = self.bytes.get(self.at / 8)? >> (self.at % 8) & 1;
        self.at += 1;
        Some(bit.into())
    }
}
