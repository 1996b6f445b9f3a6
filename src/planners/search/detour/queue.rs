//! The queue of one level of the search: the tiles that are due.
//!
//! **Why it cannot overflow.** It holds bands, not poses. A band has a set of its tiles that are
//! due, and is in the queue exactly while that set is not empty. So it is there at most once, and
//! there are at most `N` bands, which is the queue's capacity.

use heapless::Deque;

use crate::board::{Cols, Width};
use crate::zero::Zero;

/// The set of a band's tiles.
pub(super) type Tiles<const M: usize> = <Cols<M> as Width>::Tiles;

#[derive(Clone)]
pub(crate) struct TileQueue<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    bands: Deque<u16, N>,
    due: [Tiles<M>; N],
}

impl<const N: usize, const M: usize> TileQueue<N, M>
where
    Cols<M>: Width,
{
    pub(super) const NEW: Self = Self { bands: Deque::new(), due: Zero::ZERO };

    /// Empties the queue, and forgets the tiles of `count` bands from `first`.
    pub(super) fn clear(&mut self, first: usize, count: usize) {
        self.bands.clear();
        if let Some(due) = self.due.get_mut(first..N.min(first + count)) {
            due.fill(Zero::ZERO);
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.bands.is_empty()
    }

    /// Whether `band` is on the board, and not in the queue.
    #[inline]
    pub(super) fn lacks(&self, band: usize) -> bool {
        self.due.get(band) == Some(&Zero::ZERO)
    }

    /// The first band and its tiles.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(usize, Tiles<M>)> {
        let band = usize::from(self.bands.pop_front()?);
        Some((band, core::mem::replace(self.due.get_mut(band)?, Zero::ZERO)))
    }

    /// Makes `tiles` of `band` due. If the band is not queued yet, it goes first.
    #[inline]
    pub(super) fn push_front(&mut self, band: usize, tiles: Tiles<M>) {
        if self.add(band, tiles) {
            let pushed = self.bands.push_front(band as u16);
            debug_assert!(pushed.is_ok());
        }
    }

    /// Makes `tiles` of `band` due. If the band is not queued yet, it goes last.
    #[inline]
    pub(super) fn push_back(&mut self, band: usize, tiles: Tiles<M>) {
        if self.add(band, tiles) {
            let pushed = self.bands.push_back(band as u16);
            debug_assert!(pushed.is_ok());
        }
    }

    /// Adds one or more `tiles` to a `band` that is on the board, and says whether they are its
    /// first.
    #[inline]
    fn add(&mut self, band: usize, tiles: Tiles<M>) -> bool {
        self.due
            .get_mut(band)
            .is_some_and(|due| core::mem::replace(due, *due | tiles) == Zero::ZERO)
    }
}
