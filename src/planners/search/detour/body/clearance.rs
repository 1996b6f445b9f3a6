//! Where the body is clear, on one word of a row.
//!
//! Finding that out costs more than all the rest of a step. Three things keep the cost down:
//!
//! - Most steps ask about a cell or two, so the body is tested on half a word where that will do.
//! - Where there is room to turn, the body fits both ways. Away from walls that one test is enough.
//! - A search that spreads sideways gains one cell a step, and asks about the same half again and
//!   again. So the answers about room are remembered, as many as the board has rows. Each search
//!   starts with none.

use crate::board::{Board, Cols, Width};
use crate::robot::{Body, Shape};
use crate::zero::Zero;

/// The low half of a word, its high half or all of it, as a bit for each cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Part(pub(super) u32);

impl Part {
    const LOW: Self = Self(0xffff);
    const HIGH: Self = Self(0xffff << 16);
    pub(super) const WHOLE: Self = Self(u32::MAX);

    /// 0 for the low half, and 1 for the high one.
    #[inline]
    fn half(self) -> usize {
        (self.0 >> 31) as usize
    }
}

/// A body, and the room that it had on the halves that were tested last.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Clearance<const N: usize> {
    pub(super) body: Body,
    /// The [`last_wide_row`](Shape::last_wide_row) of the upright body.
    last_wide_row: u32,
    /// For each slot, 0 while it is empty, and then 1 + the number of a half within its row.
    tags: [u8; N],
    rooms: [u16; N],
}

impl<const N: usize> Clearance<N> {
    pub(super) const NEW: Self =
        Self { body: Body::ZERO, last_wide_row: 0, tags: [0; N], rooms: [0; N] };

    /// Takes the body for a new search, and forgets the last one's answers.
    pub(super) fn set_body(&mut self, body: &Body) {
        (self.body, self.last_wide_row, self.tags) = (*body, body.upright.last_wide_row(), [0; N]);
    }

    /// The slot for half number `half` of `row`, as its tag and its room. The rows of one half take
    /// all slots in turn, so a slot and a tag tell the row. Each half starts 0.38 of the way round
    /// from the last, the golden section, which keeps any few halves far apart.
    #[inline]
    fn slot(&mut self, row: usize, half: usize) -> Option<(&mut u8, &mut u16)> {
        let slot = usize::from((row + half * (N * 21 / 55)) as u16 % N as u16);
        Some((self.tags.get_mut(slot)?, self.rooms.get_mut(slot)?))
    }
}

/// Asks about word number `index` of `row`.
pub(super) struct Probe<'a, const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    pub(super) clearance: &'a mut Clearance<N>,
    pub(super) board: &'a Board<N, M>,
    pub(super) row: usize,
    pub(super) index: usize,
}

impl<const N: usize, const M: usize> Probe<'_, N, M>
where
    Cols<M>: Width,
{
    /// The least part that has all of `cells`, and on which the body can be tested.
    #[inline]
    pub(super) fn around(&self, cells: u32) -> Part {
        match (self.clearance.body.circle.is_small(), cells << 16, cells >> 16) {
            (true, _, 0) => Part::LOW,
            (true, 0, _) => Part::HIGH,
            _ => Part::WHOLE,
        }
    }

    /// The cells of `part` that have room to turn.
    #[inline]
    pub(super) fn room(&mut self, part: Part) -> u32 {
        let Self { board, row, index, .. } = *self;
        let circle = self.clearance.body.circle;
        if !circle.is_small() {
            return self.fits(circle, 0, part);
        }
        let mut all = 0;
        for which in 0..2 {
            let (part, half) = (Part(part.0 & 0xffff << (16 * which)), 2 * index + which);
            if part.0 != 0
                && let Some((tag, room)) = self.clearance.slot(row, half)
            {
                if usize::from(*tag) != half + 1 {
                    *tag = half as u8 + 1;
                    *room = fits_on_half(board, circle, row, 2 * half, 0);
                }
                all |= u32::from(*room) << (16 * which);
            }
        }
        all
    }

    /// The same, if it is remembered.
    #[inline]
    pub(super) fn known_room(&mut self, part: Part) -> Option<u32> {
        if part == Part::WHOLE {
            return None;
        }
        let half = 2 * self.index + part.half();
        let (tag, room) = self.clearance.slot(self.row, half)?;
        (usize::from(*tag) == half + 1).then_some(u32::from(*room) << (16 * part.half()))
    }

    /// The cells of `part` where the flat body fits.
    #[inline]
    pub(super) fn flat(&self, part: Part) -> u32 {
        self.fits(self.clearance.body.flat, 0, part)
    }

    /// The cells of `part` where the upright body fits, if it fits a row above or below.
    #[inline]
    pub(super) fn upright_after_slide(&self, part: Part) -> u32 {
        self.fits(self.clearance.body.upright, self.clearance.last_wide_row as usize, part)
    }

    /// The cells of `part` where the rows of `shape` that are `from` or more from its middle are
    /// free.
    #[inline]
    fn fits(&self, shape: Shape, from: usize, part: Part) -> u32 {
        let Self { board, row, index, .. } = *self;
        if part == Part::WHOLE {
            fits_on_word(board, shape, row, 4 * index, from)
        } else {
            let fits = fits_on_half(board, shape, row, 4 * index + 2 * part.half(), from);
            u32::from(fits) << (16 * part.half())
        }
    }
}

/// [`Shape::fits_along`] for 32 cells.
#[inline(never)]
pub(super) fn fits_on_word<const N: usize, const M: usize>(
    board: &Board<N, M>,
    shape: Shape,
    row: usize,
    offset: usize,
    from: usize,
) -> u32
where
    Cols<M>: Width,
{
    shape.fits_on_word(&board.view(), row, offset, from)
}

/// The same for 16 cells. This is the hotter of the two, so it has its own copy for each width.
#[inline(never)]
fn fits_on_half<const N: usize, const M: usize>(
    board: &Board<N, M>,
    shape: Shape,
    row: usize,
    offset: usize,
    from: usize,
) -> u16
where
    Cols<M>: Width,
{
    shape.fits_along::<u32>(&board.view(), row, offset, from).unwrap_or(0) as u16
}
