//! What an LD06 sends over a poor wire.

use drivers::ld06::{self, PACKET};
use pivot_planner::Ray;

/// The bytes of the packet with this `number`. One packet in 50 loses a byte, and one has a wrong bit.
pub fn bytes(rays: &[Ray], number: u32) -> impl Iterator<Item = u8> {
    let (mut bytes, victim) = (ld06::encode(rays, 200), number as usize % PACKET);
    bytes[victim] ^= u8::from(number % 50 == 25);
    let lost = number.is_multiple_of(50).then_some(victim);
    (0..PACKET).filter(move |&at| Some(at) != lost).map(move |at| bytes[at])
}
