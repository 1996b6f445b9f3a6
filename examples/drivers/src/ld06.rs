//! Reads the packets of an LD06 or an LD19 lidar, which sends them at 230,400 baud.
//!
//! ```text
//! 54 2C | speed | first bearing | 12 x (range, confidence) | last bearing | time | CRC
//! ```
//!
//! A confidence and the CRC take one byte. The other numbers take two, with the low byte first.
//! Ranges are in millimetres, and bearings in hundredths of a degree.
//!
//! Every echo is passed on, however faint. A thin, dark leg gives just one, and the navigator tells
//! that from dust by whether the next turn has it too. The maker's filter would erase it.

use crc::{Algorithm, Crc};
use pivot_planner::{Angle, Ray};

pub const RAYS: usize = 12;
pub const PACKET: usize = 47;
const HEADER: [u8; 2] = [0x54, 0x2C];
const TURN: u16 = 36_000;

static CRC: Crc<u8> = Crc::<u8>::new(&Algorithm {
    width: 8,
    poly: 0x4D,
    init: 0,
    refin: false,
    refout: false,
    xorout: 0,
    check: 0xC3,
    residue: 0,
});

/// A packet spans 11.5 degrees at the lidar's top speed. One damaged packet in 256 passes the CRC,
/// and this limit catches nearly all of those that have lost a byte.
const WIDEST_SPAN: i32 = 2_000;

/// Finds the sound packets among the lidar's bytes, and skips all else. A new one is all zero.
#[derive(Clone, Debug)]
pub struct Reader {
    bytes: [u8; PACKET],
    kept: u8,
}

impl Reader {
    pub const fn new() -> Self {
        Self { bytes: [0; PACKET], kept: 0 }
    }

    /// Takes the next `byte`, and gives the rays of a packet that it completes.
    #[inline]
    pub fn push(&mut self, byte: u8) -> Option<[Ray; RAYS]> {
        if let Some(slot) = self.bytes.get_mut(usize::from(self.kept)) {
            (*slot, self.kept) = (byte, self.kept + 1);
        }
        if usize::from(self.kept) < PACKET { None } else { self.finish() }
    }

    fn finish(&mut self) -> Option<[Ray; RAYS]> {
        let (bytes, rays) = (self.bytes, decode(&self.bytes));
        self.kept = 0;
        if rays.is_none() {
            // The next packet may have begun among these bytes.
            let rest = bytes.iter().skip(1).skip_while(|&&it| it != HEADER[0]);
            for (slot, &byte) in self.bytes.iter_mut().zip(rest) {
                (*slot, self.kept) = (byte, self.kept + 1);
            }
        }
        rays
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

fn decode(bytes: &[u8; PACKET]) -> Option<[Ray; RAYS]> {
    let [h0, h1, _, _, f0, f1, ref echoes @ .., l0, l1, _, _, crc] = *bytes;
    let (first, last) = (u16::from_le_bytes([f0, f1]), u16::from_le_bytes([l0, l1]));
    let span = i32::from(last) - i32::from(first) + if last < first { TURN.into() } else { 0 };
    let is_sound = [h0, h1] == HEADER
        && first.max(last) <= TURN
        && span <= WIDEST_SPAN
        && CRC.checksum(&bytes[..PACKET - 1]) == crc;
    if !is_sound {
        return None;
    }
    // A Cortex-M0 divides slowly, so the rays are spaced by a step.
    let mut bearing = Angle::from_fraction(first.into(), TURN);
    let step = Angle::from_steps(Angle::from_fraction(span, TURN).steps() / (RAYS as i32 - 1));
    let mut rays = [Ray::default(); RAYS];
    for (ray, &[low, high, confidence]) in rays.iter_mut().zip(echoes.as_chunks().0) {
        // A ray with no echo still tells how far the lidar has turned.
        *ray = Ray::new(bearing, if confidence == 0 { 0 } else { u16::from_le_bytes([low, high]) });
        bearing = bearing + step;
    }
    Some(rays)
}

/// The packet that a lidar would send for these `rays`, each with this `confidence`. It is for simulators.
pub fn encode(rays: &[Ray], confidence: u8) -> [u8; PACKET] {
    let hundredths = |ray: Option<&Ray>| {
        ray.map_or(0, |ray| {
            ((u32::from(ray.bearing.steps() as u16) * u32::from(TURN)) >> 16) as u16
        })
    };
    let mut bytes = [0; PACKET];
    let mut put = |at: usize, value: u16| bytes[at..at + 2].copy_from_slice(&value.to_le_bytes());
    put(0, u16::from_le_bytes(HEADER));
    put(2, 3_600);
    put(4, hundredths(rays.first()));
    for (index, ray) in rays.iter().take(RAYS).enumerate() {
        put(6 + 3 * index, ray.range);
        put(8 + 3 * index, if ray.range == 0 { 0 } else { confidence.into() });
    }
    put(42, hundredths(rays.last()));
    bytes[PACKET - 1] = CRC.checksum(&bytes[..PACKET - 1]);
    bytes
}
