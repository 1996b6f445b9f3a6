//! Blindness has a direction. When nothing echoes from ahead, the robot turns on the spot. A dark
//! sector that stays with the wall is black paint, and one that turns with the robot is a cloth.

use crate::log::log;
use crate::navigator::control::{Controller, Wish};
use crate::navigator::safety::Twist;
use crate::navigator::status::{Cause, Status};

/// It first waits this many milliseconds for one more turn of the lidar, and gives up after the second.
const PAUSE: u16 = 250;
const LONGEST: u16 = 8_000;

/// It turns as if it had this many milliradians to go, if a quarter of that is clear.
const TURN: i32 = 600;

/// A front that has been found to see is believed for this many milliseconds.
const BELIEVED: u16 = 15_000;

/// The explicit tag keeps `Trusting` all zero. Times are in milliseconds.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(crate) enum Peer {
    Trusting = 0,
    /// The sectors beside the nose that are still `dark`, and the `way` that it turns.
    Turning {
        dark: [bool; 2],
        way: i8,
        time: u16,
    },
    Believing {
        time: u16,
    },
}

impl Peer {
    pub(crate) fn begin(&mut self, dark: [bool; 2]) {
        // A side that sees shows where there is something to see.
        *self = Self::Turning { dark, way: if dark[0] { -1 } else { 1 }, time: 0 };
    }

    pub(crate) fn is_turning(self) -> bool {
        matches!(self, Self::Turning { .. })
    }

    /// Gives a new order a turn of its own.
    pub(crate) fn restart(&mut self) {
        if let Self::Turning { time: time @ LONGEST.., .. } = self {
            *time = 0;
        }
    }

    /// Notes which sectors beside the nose `are_dark`, after `elapsed` milliseconds.
    pub(crate) fn tick(&mut self, are_dark: [bool; 2], elapsed: i32) {
        match self {
            Self::Turning { dark, time, .. } => {
                *dark = [dark[0] && are_dark[0], dark[1] && are_dark[1]];
                if *dark == [false; 2] {
                    log!(debug, "the lidar can see ahead");
                    let has_turned = (PAUSE + 1..LONGEST).contains(time);
                    *self = if has_turned { Self::Believing { time: 0 } } else { Self::Trusting };
                }
            }
            Self::Believing { time } if *time < BELIEVED => *time += elapsed as u16,
            _ => *self = Self::Trusting,
        }
    }

    pub(crate) fn wish(&mut self, controller: &mut Controller<'_>) -> Wish {
        let Self::Turning { way, time, .. } = self else {
            return Ok((Twist::REST, Status::Turning));
        };
        *time = time.saturating_add(controller.wheels.elapsed as u16);
        if (PAUSE + 1..LONGEST).contains(time) {
            for _ in 0..2 {
                let turn = i32::from(*way) * TURN;
                if controller.can_turn(turn / 4) {
                    return Ok((controller.spin(turn), Status::Turning));
                }
                *way = -*way;
            }
        }
        Err(Cause::LidarBlind)
    }
}
