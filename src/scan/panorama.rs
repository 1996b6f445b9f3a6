//! A scan whose points can be looked up by their direction.

use super::surfaces::Surfaces;
use super::turn::POINTS;
use crate::geometry::{Angle, Point};
use crate::zero::zeroed;

zeroed! {
    pub(crate) struct Panorama {
        pub(crate) surfaces: Surfaces = Surfaces::ZERO,
        /// The direction of each point in the steps of an angle, which rise. Past the last point
        /// they are `u16::MAX`.
        bearings: [u16; POINTS] = [0; POINTS],
    }
}

impl Panorama {
    /// Sorts a new scan. Its normals are still to be found.
    pub(crate) fn sort(&mut self) {
        self.surfaces.scan.sort(&mut self.bearings);
    }

    pub(crate) fn len(&self) -> usize {
        self.surfaces.scan.len()
    }

    #[inline(always)]
    pub(crate) fn point(&self, index: usize) -> Point {
        self.surfaces.scan.get(index).unwrap_or(Point::ORIGIN)
    }

    #[inline(always)]
    pub(crate) fn bearing(&self, index: usize) -> Angle {
        Angle::from_steps(self.bearings.get(index).map_or(0, |&it| it.into()))
    }

    /// The points on the two sides of a `direction`, the clockwise one first.
    #[inline(always)]
    pub(crate) fn around(&self, direction: Angle) -> (usize, usize) {
        let mut after = 0;
        for half in [64, 32, 16, 8, 4, 2, 1] {
            if self.bearings.get(after + half - 1).is_some_and(|&it| it < direction.steps() as u16)
            {
                after += half;
            }
        }
        let before = self.before(after);
        (before, self.after(before))
    }

    #[inline(always)]
    pub(crate) fn before(&self, index: usize) -> usize {
        if index == 0 { self.len() } else { index }.wrapping_sub(1)
    }

    #[inline(always)]
    pub(crate) fn after(&self, index: usize) -> usize {
        let next = index.wrapping_add(1);
        if next < self.len() { next } else { 0 }
    }
}
