//! One level of the search, and the queues that its steps leave work in.

use super::labels::modulo_3;
use super::queue::Tiles;
use super::{Labels, Seeds, TileQueue};
use crate::board::{Cols, Width};

/// The level that is being searched.
pub(crate) struct Level<'a, const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    pub(super) number: u32,
    pub(super) label: Labels,
    /// The bands that may see a seed of a later level, as the first and their number.
    hiding: (usize, usize),
    /// Where a move that wastes 0, 1 or 2 leaves its work.
    pub(super) this: &'a mut TileQueue<N, M>,
    pub(super) next: &'a mut TileQueue<N, M>,
    pub(super) after_next: &'a mut TileQueue<N, M>,
    /// A band and its tiles that come before all of `this`, and are spared the trip through it.
    first: Option<(usize, Tiles<M>)>,
}

impl<'a, const N: usize, const M: usize> Level<'a, N, M>
where
    Cols<M>: Width,
{
    #[inline]
    pub(super) fn new(number: u32, seeds: Seeds, [a, b, c]: &'a mut [TileQueue<N, M>; 3]) -> Self {
        let [this, next, after_next] = match modulo_3(number) {
            0 => [a, b, c],
            1 => [b, c, a],
            _ => [c, a, b],
        };
        // The rows of the seeds, and one more on each side.
        let bands = if seeds.are_after(number) { seeds.bottom - seeds.top + 3 } else { 0 };
        let hiding = (usize::from(seeds.top).wrapping_sub(1), bands.into());
        Self {
            number,
            label: Labels::of_level(number),
            hiding,
            this,
            next,
            after_next,
            first: None,
        }
    }

    /// The level after this one, which is finished, when no seed is left to hide.
    #[inline(always)]
    pub(super) fn following(self) -> Self {
        let Self { number, label, this, next, after_next, .. } = self;
        Self {
            number: number + 1,
            label: label.following(),
            this: next,
            next: after_next,
            after_next: this,
            ..self
        }
    }

    /// Whether no later level has work.
    #[inline]
    pub(super) fn is_final(&self) -> bool {
        self.next.is_empty() && self.after_next.is_empty()
    }

    /// The band to step next, and its tiles.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(usize, Tiles<M>)> {
        match self.first.take() {
            None => self.this.pop(),
            first => first,
        }
    }

    /// The same as `this.push_front`, and cheaper. It must be the last thing that a step does.
    #[inline(always)]
    pub(super) fn go_on(&mut self, band: usize, tiles: Tiles<M>) {
        if self.this.lacks(band) {
            self.stay(band, tiles);
        } else {
            self.this.push_front(band, tiles);
        }
    }

    /// The same for a band that is not in the queue, such as the one that is being stepped.
    #[inline]
    pub(super) fn stay(&mut self, band: usize, tiles: Tiles<M>) {
        debug_assert!(self.this.lacks(band));
        self.first = Some((band, tiles));
    }

    /// Leaves all that is due in the queues, for the next slice.
    #[inline(always)]
    pub(super) fn put_back(self) {
        if let Some((band, tiles)) = self.first {
            self.this.push_front(band, tiles);
        }
    }

    /// Whether a step in `band` must hide the seeds of later levels.
    #[inline]
    pub(super) fn must_hide(&self, band: usize) -> bool {
        band.wrapping_sub(self.hiding.0) < self.hiding.1
    }
}
