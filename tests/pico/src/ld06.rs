//! The LD06's reader.

use drivers::ld06::{PACKET, RAYS, Reader, encode};
use pivot_planner::{Angle, Ray};

/// The example in the maker's manual: bearings from 324.27 to 334.70 degrees.
const SAMPLE: [u8; PACKET] = *b"\x54\x2C\x68\x08\xAB\x7E\xE0\x00\xE4\xDC\x00\xE2\xD9\x00\xE5\xD5\
    \x00\xE3\xD3\x00\xE4\xD0\x00\xE9\xCD\x00\xE4\xCA\x00\xE2\xC7\x00\xE9\xC5\x00\xE5\xC2\x00\xE5\
    \xC0\x00\xE5\xBE\x82\x3A\x1A\x50";

fn read(bytes: &[u8]) -> Vec<[Ray; RAYS]> {
    let mut reader = Reader::new();
    bytes.iter().filter_map(|&byte| reader.push(byte)).collect()
}

fn is_near(ray: Ray, bearing: Angle) -> bool {
    (ray.bearing - bearing).milliradians().abs() <= 1
}

#[test]
fn the_makers_sample_is_read() {
    let rays = read(&SAMPLE)[0];
    assert_eq!(
        rays.map(|ray| ray.range),
        [224, 220, 217, 213, 211, 208, 205, 202, 199, 197, 194, 192]
    );
    assert!(is_near(rays[0], Angle::from_fraction(32_427, 36_000)));
    assert!(is_near(rays[RAYS - 1], Angle::from_fraction(33_470, 36_000)));
}

#[test]
fn the_one_faint_echo_of_a_thin_leg_is_kept_in_a_packet_that_passes_the_zero() {
    let ray =
        |at: usize| Ray::new(Angle::from_degrees(at as i32 - 5), if at == 7 { 900 } else { 0 });
    let rays: [Ray; RAYS] = std::array::from_fn(ray);
    for (read, sent) in read(&encode(&rays, 5))[0].into_iter().zip(rays) {
        assert!(read.range == sent.range && is_near(read, sent.bearing), "{read:?} for {sent:?}");
    }
    assert!(read(&encode(&rays, 0))[0].iter().all(|ray| ray.range == 0));
}

#[test]
fn a_packet_that_is_damaged_or_cut_is_skipped_and_the_next_is_read() {
    for at in 0..PACKET {
        let mut flipped = SAMPLE;
        flipped[at] ^= 1 << (at % 8);
        for damaged in [&flipped[..], &[&SAMPLE[..at], &SAMPLE[at + 1..]].concat(), &SAMPLE[..at]] {
            assert_eq!(read(&[damaged, &SAMPLE].concat()), read(&SAMPLE), "{at}");
        }
    }
}
