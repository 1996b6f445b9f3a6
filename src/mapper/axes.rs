//! Finds the way that a building's walls run, so that the map's axes can follow them.

use crate::geometry::{Angle, Point};
use crate::scan::{Panorama, UNIT_BITS};

/// A straight piece of wall ends where a normal turns by more than this from its first.
const STRAIGHT: Angle = Angle::from_degrees(15);

/// It also ends where the next hit is more than this many millimetres before or behind it.
const STEP: i32 = 60;

/// The turn of at most 45 degrees from the scan's `x` axis to the nearest direction of its walls.
///
/// Four times a wall's angle is the same for all four walls of a room, so those can be averaged. The second
/// round leaves out what stands at a slant.
pub(super) fn of_walls(panorama: &Panorama) -> Angle {
    let mut mean = Angle::ZERO;
    for most in [Angle::from_degrees(179), Angle::from_degrees(40)] {
        let mut sum = Point::ORIGIN;
        for chord in pieces(panorama) {
            let fourfold = Angle::from_steps(4 * Angle::toward(chord).steps());
            if (fourfold - mean).is_within(most) {
                // The noise in a chord's angle falls with its length.
                sum = sum.plus(fourfold.rotation().along((chord.square() >> 12) as i32));
            }
        }
        mean = if sum == Point::ORIGIN { mean } else { Angle::toward(sum) };
    }
    Angle::from_steps(mean.steps() / 4)
}

/// From the first hit of each straight piece of wall to its last.
fn pieces(panorama: &Panorama) -> impl Iterator<Item = Point> {
    let hits = (0..panorama.len()).filter_map(|index| panorama.surfaces.get(index));
    let mut flats = hits.filter_map(|hit| Some((hit.at, hit.normal.filter(|_| hit.is_flat)?)));
    let mut next = flats.next();
    core::iter::from_fn(move || {
        let (first, normal) = next?;
        let (mut last, facing) = (first, Angle::toward(normal));
        next = flats.find(|&(at, normal)| {
            let goes_on = (Angle::toward(normal) - facing).is_within(STRAIGHT)
                && normal.dot(at.minus(last)).abs() <= STEP << UNIT_BITS;
            last = if goes_on { at } else { last };
            !goes_on
        });
        Some(last.minus(first))
    })
}
