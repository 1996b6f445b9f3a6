//! The flight recorder: an autopilot's calls and answers as bytes.

mod numbers;
mod read;
mod write;

pub(crate) use numbers::{Numbers, corners_from, pattern_from, place_from, target_from};
pub(crate) use read::Entry;
pub use read::{Event, Recording, RecordingError};
pub(crate) use write::Recorder;

use crate::geometry::{Angle, Place};
use crate::navigator::Status;

/// What each frame begins with: a name, and the version.
const SYNC: [u8; 3] = *b"PPR";
const VERSION: u8 = 1;

/// The most rays and corners of one entry.
pub(crate) const MOST_RAYS: usize = 48;
pub(crate) const MOST_CORNERS: usize = 32;

/// The low bits that each kind of number is written with: a call, a count of rays, a change of the
/// odometry, of the step between bearings and of the range, and any other.
const CALL_BITS: u32 = 1;
const COUNT_BITS: u32 = 0;
const ODOMETRY_BITS: u32 = 1;
const BEARING_BITS: u32 = 1;
const RANGE_BITS: u32 = 5;
const PLAIN_BITS: u32 = 4;

macro_rules! calls {
    ($($call:ident)*) => {
        /// What an entry is of. The format has these numbers, so a new one goes last.
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum Call { $($call),* }

        impl Call {
            const ALL: &[Self] = &[$(Self::$call),*];
        }
    };
}

calls!(End See Think Tick Chassis Start Load Unloaded ForgetMap KeepOut ClearZones StartMap FinishMap
    Explore GoTo Follow FollowOn Sweep ResumeSweep LoadSweep GoHome TeachHome DockTailFirst CliffSensors
    Halt Resume Cancel Bump Feel TouchDock StartAt Lift);

/// One tick of an [`Autopilot`](crate::Autopilot), as a [`Recording`] has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct RecordedTick {
    /// The robot's clock, in milliseconds.
    pub now: u32,
    /// What its wheels had counted.
    pub odometry: Place,
    /// Where it believed that it was.
    pub place: Option<Place>,
    /// The speeds that it gave the left and the right wheel, in mm/s.
    pub wheels: (i32, i32),
    /// What it was doing.
    pub status: Status,
    /// The place that firmware gave it, if that was by `tick_at`.
    pub(crate) told: Option<Option<Place>>,
}

/// What the next rays are written as changes from. It is zero as each frame begins.
#[derive(Clone, Copy)]
struct Last {
    odometry: Place,
    count: i32,
    bearing: Angle,
    step: Angle,
    range: u16,
}

impl Last {
    const ZERO: Self = Self {
        odometry: Place::ORIGIN,
        count: 0,
        bearing: Angle::ZERO,
        step: Angle::ZERO,
        range: 0,
    };
}

/// Small numbers of either sign become small numbers with none.
const fn fold(number: i32) -> u32 {
    (number << 1 ^ number >> 31) as u32
}

const fn unfold(code: u32) -> i32 {
    (code >> 1) as i32 ^ -((code & 1) as i32)
}
