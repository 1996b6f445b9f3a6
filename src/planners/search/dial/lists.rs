//! Lists of waiting poses, in the little room that there is. They save the search from looking
//! through every byte. When they are full it flags a pose's row, and later finds the pose by a scan.

use super::key::Key;
use super::marks::SLOTS;
use crate::board::{Cols, Row, RowOf, Width, stride};
use crate::zero::Zero;

/// The link that ends a list. No entry is there, since the heads come first.
const END: u16 = 0;

/// A linked list for each slot, and a plain stack of the poses that are *ready* at this level.
/// They share a word for every eight cells:
///
/// ```text
/// | the heads of the lists | entries: a link, then a key .. | the stack's keys |
/// ```
///
/// On a board of a few cells there is no room for an entry, and the lists are always full.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Lists<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    /// How many keys are on the stack.
    ready: u16,
    /// The first entry that has never been used.
    fresh: u16,
    /// The head of the list of entries that were given back.
    spare: u16,
    words: [RowOf<M, u16>; N],
}

impl<const N: usize, const M: usize> Lists<N, M>
where
    Cols<M>: Width,
{
    pub(super) const NEW: Self = Self { ready: 0, fresh: 0, spare: END, words: [Zero::ZERO; N] };

    /// The words of a key: one on any board of up to 128 by 128.
    const KEY: usize = if N as u32 * Key::<M>::ROW <= 1 << 16 { 1 } else { 2 };
    const ENTRY: usize = 1 + Self::KEY;
    /// Where the stack begins: it has the last eighth. That leaves under 2^17 / 3 entries, so a
    /// link, which counts in entries, fits a word.
    const STACK: usize = N * stride(M) - N * stride(M) / 8;

    pub(super) fn clear(&mut self) {
        (self.ready, self.spare) = (0, END);
        self.fresh = (SLOTS as usize).div_ceil(Self::ENTRY) as u16;
        for slot in 0..SLOTS {
            self.set_head(slot, END);
        }
    }

    /// `None` if there is no room.
    #[inline(always)]
    pub(super) fn push_ready(&mut self, key: Key<M>) -> Option<()> {
        key.write(self.on_stack(self.ready)?);
        self.ready += 1;
        Some(())
    }

    #[inline]
    pub(super) fn pop_ready(&mut self) -> Option<Key<M>> {
        self.ready = self.ready.checked_sub(1)?;
        self.on_stack(self.ready).map(|words| Key::read(words))
    }

    /// Adds `key` to the list of `slot`. `None` if there is no room.
    #[inline(always)]
    pub(super) fn push(&mut self, slot: u32, key: Key<M>) -> Option<()> {
        let mut link = self.spare;
        if link == END {
            link = self.fresh;
            self.entry(link)?;
            self.fresh += 1;
        } else {
            self.spare = *self.entry(link)?.0;
        }
        let head = self.head(slot);
        let (next, words) = self.entry(link)?;
        *next = head;
        key.write(words);
        self.set_head(slot, link);
        Some(())
    }

    /// Takes the key that was last added to the list of `slot`.
    #[inline(always)]
    pub(super) fn pop(&mut self, slot: u32) -> Option<Key<M>> {
        let (link, spare) = (Some(self.head(slot)).filter(|&link| link != END)?, self.spare);
        let (next, words) = self.entry(link)?;
        let (head, key) = (core::mem::replace(next, spare), Key::read(words));
        self.set_head(slot, head);
        self.spare = link;
        Some(key)
    }

    #[inline]
    pub(super) fn is_empty(&self, slot: u32) -> bool {
        self.head(slot) == END
    }

    #[inline]
    fn head(&self, slot: u32) -> u16 {
        let words = Row::flatten(&self.words).get(..Self::STACK);
        words.and_then(|words| words.get(slot as usize)).copied().unwrap_or(END)
    }

    #[inline(always)]
    fn set_head(&mut self, slot: u32, link: u16) {
        if let Some(head) = Row::flatten_mut(&mut self.words).get_mut(slot as usize) {
            *head = link;
        }
    }

    /// The link and the key of an entry.
    #[inline(always)]
    fn entry(&mut self, link: u16) -> Option<(&mut u16, &mut [u16])> {
        let at = usize::from(link) * Self::ENTRY;
        let words = Row::flatten_mut(&mut self.words).get_mut(..Self::STACK)?;
        words.get_mut(at..at + Self::ENTRY)?.split_first_mut()
    }

    #[inline]
    fn on_stack(&mut self, depth: u16) -> Option<&mut [u16]> {
        let at = Self::STACK + usize::from(depth) * Self::KEY;
        Row::flatten_mut(&mut self.words).get_mut(at..at + Self::KEY)
    }
}
