//! Finds the way that a building's walls run, so that the map's axes can follow them.

use crate::geometry::{Angle, Point};
use crate::scan::Panorama;

/// The turn of at most 45 degrees from the scan's `x` axis to the nearest direction of its walls.
///
/// Four times a normal's angle is the same for all four walls of a room, so those can be averaged. The second
/// round leaves out what stands at a slant.
pub(super) fn of_walls(panorama: &Panorama) -> Angle {
    let mut mean = Angle::ZERO;
    for most in [Angle::from_degrees(179), Angle::from_degrees(60)] {
        let mut sum = Point::ORIGIN;
        for hit in (0..panorama.len()).filter_map(|index| panorama.surfaces.get(index)) {
            let Some(normal) = hit.normal.filter(|_| hit.is_flat) else { continue };
            let fourfold = Angle::from_steps(4 * Angle::toward(normal).steps());
            if (fourfold - mean).is_within(most) {
                // A far hit stands for more of its wall.
                sum = sum.plus(fourfold.rotation().along(hit.at.rough_length() as i32));
            }
        }
        mean = Angle::toward(sum);
    }
    Angle::from_steps(mean.steps() / 4)
}
