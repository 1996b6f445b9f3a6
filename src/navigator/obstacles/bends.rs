//! The spots that routes avoid, because the robot could not get past them.
//!
//! A route is found for a disc, so it allows for the robot's width and not for its length. A long
//! robot learns that a bend is too tight by trying it. It then marks the route ahead, and the next
//! search finds another way, if there is one.

use heapless::Vec;

use crate::board::{Extent, Plane};
use crate::geometry::{Cell, Point};

/// The milliseconds for which a robot tries one spot. A slow one needs a few to work round a bend.
const TRYING: u32 = 12_000;

/// A wide passage takes more than one mark to shut, and a floor may have several tight bends.
const SPOTS: usize = 8;

#[derive(Clone)]
pub(crate) struct TightBends {
    cells: Vec<Cell, SPOTS, u8>,
    /// The milliseconds for which the robot has tried an open route without headway.
    tried: u16,
}

impl TightBends {
    pub(crate) const ZERO: Self = Self { cells: Vec::new(), tried: 0 };

    /// Counts `elapsed` more milliseconds of trying, of which only those `since_headway` count. It
    /// says whether that is enough.
    pub(crate) fn has_tried(&mut self, elapsed: u32, since_headway: u32) -> bool {
        self.tried = (u32::from(self.tried) + elapsed).min(since_headway).min(TRYING) as u16;
        u32::from(self.tried) == TRYING
    }

    pub(crate) fn add(&mut self, cell: Point) {
        _ = self.cells.push(Cell::from_point(cell));
        self.tried = 0;
    }

    /// Sets or clears their marks. Rays pass over them, so they must be set before each search.
    pub(crate) fn mark<B: Extent>(&self, marks: &mut Plane<B>, is_set: bool) {
        for cell in &self.cells {
            marks.set(cell.to_point(), is_set);
        }
    }
}
