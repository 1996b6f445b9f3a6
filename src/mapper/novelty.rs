//! How much floor a scan shows that the map lacks.

use super::view::wedge_length;
use crate::board::View;
use crate::budget::Budget;
use crate::geometry::{Angle, Cell, Place, Point, Scale};
use crate::scan::Panorama;

/// Each wedge is tried at so many points, up to this many millimetres from the lidar.
const SAMPLES: i32 = 6;
const REACH: i32 = 4_000;

/// The last is a cell and this many millimetres short of the hit.
const SHORT: i32 = 50;

/// The work of that for a whole scan.
const WORK: i32 = 60_000;

/// The cells that are free on a map, and those that hold a wall.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub(crate) free: View<'a>,
    pub(crate) walls: View<'a>,
    pub(crate) scale: Scale,
    /// The first and the last column and row that have anything.
    pub(crate) span: [Point; 2],
}

impl Known<'_> {
    /// Of the 32 cells from `first` along its row, those in which nothing has been seen. So it is off the board.
    pub(crate) fn unknown_from(&self, first: Point) -> u32 {
        !(self.free.word(first.y, first.x) | self.walls.word(first.y, first.x))
    }

    /// The square centimetres of the board that are unknown, and that a scan at `place` has crossed.
    pub(super) fn new_floor(&self, panorama: &Panorama, place: Place, budget: &Budget) -> i32 {
        budget.spend(WORK);
        let cell = self.scale.cell_size() as i32;
        let eye = self.scale.in_cells(place.at, 8);
        let mut area = 0;
        for first in 0..panorama.len() {
            let second = panorama.after(first);
            let (from, to) = (panorama.bearing(first), panorama.bearing(second));
            let range = |index| panorama.point(index).rough_length() as i32 * 15 / 16;
            let Some(length) = wedge_length(from, to, range(first).min(range(second))) else {
                continue;
            };
            // The wedge ends in a chord, which is nearer in its middle.
            let length =
                (length - length * (to - from).steps() / 0x1_0000 - cell - SHORT).clamp(0, REACH);
            let width = (to - from).steps();
            let middle = place.angle + from + Angle::from_steps(width / 2);
            let step = middle.rotation().along((length << 8) / (cell * SAMPLES));
            let (mut spot, mut rings) = (eye, 0);
            for sample in 0..SAMPLES {
                spot = spot.plus(Point::new(step.x, -step.y));
                let cell = Cell::from_point(Point::new(spot.x >> 8, spot.y >> 8));
                if !self.free.is_free(cell) && !self.walls.is_free(cell) && self.free.contains(cell)
                {
                    rings += 2 * sample + 1;
                }
            }
            // A wedge of this width and length is so many square centimetres, in 36 such parts.
            area += rings * (((length / 16).pow(2) * width) >> 13);
        }
        area / (SAMPLES * SAMPLES)
    }
}
