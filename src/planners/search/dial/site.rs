//! From a pose to the poses that can move to it, by additions alone.
//!
//! A pose has three numbers: the index of its mark, its key, and the bit of its rear on the board.
//! A move changes each by a constant, which the compiler takes from the motion table.

use super::key::Key;
use super::marks::index_of;
use crate::board::{Board, Cols, Width, stride};
use crate::geometry::{Cell, Heading, Move, Pose};

/// What to add to the numbers of a pose, to undo one move.
#[derive(Clone, Copy)]
struct Undo {
    index: i16,
    key: i16,
    /// From the rear to each of the two cells that undoing it enters, in bits and in columns.
    bits: [i16; 2],
    cols: [i8; 2],
}

/// A pose on a board `M` wide.
#[derive(Clone, Copy)]
pub(super) struct Site<const M: usize> {
    pub(super) index: usize,
    key: Key<M>,
    bit: u32,
    col: usize,
    undos: &'static [Undo; 8],
}

#[expect(clippy::indexing_slicing, reason = "the table has an entry for every heading and move")]
impl<const M: usize> Site<M> {
    const BITS_PER_ROW: u32 = 8 * stride(M) as u32;

    const UNDOS: &'static [[Undo; 8]; 4] = &{
        let mut table = [[Self::undo(Heading::North, Move::Forward); 8]; 4];
        let mut at = 0;
        while at < 32 {
            table[at / 8][at % 8] = Self::undo(Heading::ALL[at / 8], Move::ALL[at % 8]);
            at += 1;
        }
        table
    };

    const fn undo(heading: Heading, action: Move) -> Undo {
        const MIDDLE: Cell = Cell::new(2, 2);
        let to = Pose::new(MIDDLE, heading);
        let (from, [first, second]) = (to.moved(action.inverse()), to.entered(action.inverse()));
        Undo {
            index: Self::index(from).wrapping_sub(Self::index(to)) as i16,
            key: Key::<M>::of(from).minus(Key::of(to)),
            bits: [
                Self::bit(first).wrapping_sub(Self::bit(MIDDLE)) as i16,
                Self::bit(second).wrapping_sub(Self::bit(MIDDLE)) as i16,
            ],
            cols: [first.col as i8 - MIDDLE.col as i8, second.col as i8 - MIDDLE.col as i8],
        }
    }

    const fn index(Pose { rear, heading }: Pose) -> usize {
        index_of::<M>(rear.row as usize, rear.col as usize, heading)
    }

    const fn bit(cell: Cell) -> u32 {
        cell.row as u32 * Self::BITS_PER_ROW + cell.col as u32
    }

    #[inline(always)]
    pub(super) fn of(key: Key<M>) -> Self {
        let (row, col, heading) = (key.row(), key.col(), key.heading());
        let bit = row as u32 * Self::BITS_PER_ROW + col as u32;
        let undos = &Self::UNDOS[heading as usize];
        Self { index: index_of::<M>(row, col, heading), key, bit, col, undos }
    }

    /// The index of the pose from which `action` leads here. Unless the move
    /// [is clear](Self::is_clear), it may be past the last, or that of another pose.
    #[inline]
    pub(super) fn index_before(&self, action: Move) -> usize {
        self.index.wrapping_add_signed(self.undos[action as usize].index.into())
    }

    #[inline]
    pub(super) fn key_before(&self, action: Move) -> Key<M> {
        self.key.plus(self.undos[action as usize].key)
    }

    /// Whether the cells that `action` needs on its way here are free.
    #[inline(always)]
    pub(super) fn is_clear<const N: usize>(&self, board: &Board<N, M>, action: Move) -> bool
    where
        Cols<M>: Width,
    {
        let undo = &self.undos[action as usize];
        let is_straight = matches!(action, Move::Forward | Move::Backward);
        self.is_free(board.bits(), undo, 0) && (is_straight || self.is_free(board.bits(), undo, 1))
    }

    /// A cell that a move enters is at most one off the board. Above or below, it has no byte.
    /// To a side, it is one of the 0 bits that pad a row, if rows are padded.
    #[inline(always)]
    fn is_free(&self, bits: &[u8], undo: &Undo, at: usize) -> bool {
        let bit = self.bit.wrapping_add_signed(undo.bits[at].into());
        (Self::BITS_PER_ROW > M as u32 || self.col.wrapping_add_signed(undo.cols[at].into()) < M)
            && bits
                .get((bit / 8) as usize)
                .is_some_and(|&byte| u32::from(byte) >> (bit % 8) & 1 != 0)
    }
}
