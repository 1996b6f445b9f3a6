//! The goals that a mission has failed to reach, so that it does not try them again at once.

use heapless::Vec;

use crate::bit_set::bits_from;
use crate::geometry::{Cell, Point};

/// Of more failures than this, the oldest are forgotten.
pub(super) const CAPACITY: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Failure {
    /// Something was in the way, which may leave.
    HeldUp,
    /// The robot did all that it could, and that was not enough.
    Futile,
    /// It is no goal, but the middle of a gap that the lidar has found too narrow.
    Neck,
}

#[derive(Clone)]
pub(super) struct Failures(Vec<(Cell, Failure), CAPACITY, u8>);

impl Failures {
    pub(super) const NONE: Self = Self(Vec::new());

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn add(&mut self, cell: Cell, failure: Failure) {
        let mut is_kept = !self.0.is_full();
        self.0.retain(|_| core::mem::replace(&mut is_kept, true));
        _ = self.0.push((cell, failure));
    }

    /// Gives the goals another chance that something was in the way of.
    pub(super) fn try_again(&mut self) {
        self.0.retain(|&(_, failure)| failure == Failure::Futile);
    }

    pub(super) fn cells(&self, kind: Failure) -> impl Iterator<Item = Cell> {
        self.0.iter().filter(move |&&(_, failure)| failure == kind).map(|&(cell, _)| cell)
    }

    /// Of the 32 cells from `first` along its row, those within `side` rows and columns of a failure.
    pub(super) fn near(&self, first: Point, side: i32) -> u32 {
        let offsets = self.0.iter().map(|(cell, _)| cell.to_point().minus(first));
        let in_reach = offsets.filter(|offset| offset.y.abs() <= side);
        in_reach
            .fold(0, |near, Point { x, .. }| near | bits_from(x - side) & !bits_from(x + side + 1))
    }
}
