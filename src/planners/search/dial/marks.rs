//! The byte that a search keeps for each pose.

use core::ops::Range;

use crate::geometry::{Heading, Move, Pose};

/// The number of levels that poses can wait at. A level modulo this is its *slot*.
pub(super) const SLOTS: u32 = 16;

/// The most levels that a pose can wait.
pub(super) const LONGEST_WAIT: u32 = SLOTS - 1;

/// What is known of a pose: a state in the high five bits, and its best move in the low three.
///
/// ```text
/// 00000 000   unseen
/// 00001 mmm   settled
/// 00010 000   settled, on the goal
/// 1ssss mmm   waiting, in slot ssss
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mark(u8);

impl Mark {
    pub(super) const UNSEEN: Self = Self(0);
    /// A settled pose that is on the goal.
    pub(super) const GOAL: Self = Self(0x10);
    const SETTLED: u8 = 0x08;
    /// The state of a waiting pose is this bit and its slot.
    const WAITING: u8 = 0x80;

    #[inline]
    pub(super) const fn waiting(level: u32, action: Move) -> Self {
        Self(Self::WAITING + (level % SLOTS) as u8 * 8 + action as u8)
    }

    #[inline]
    pub(super) const fn settled(self) -> Self {
        Self(Self::SETTLED + self.0 % 8)
    }

    #[inline]
    pub(super) const fn is_waiting(self) -> bool {
        self.0 >= Self::WAITING
    }

    #[inline]
    pub(super) const fn is_settled(self) -> bool {
        // As a signed byte, an unseen mark is 0 and a waiting one is negative.
        self.0 as i8 > 0
    }

    /// How many levels after `level` a waiting pose is due.
    #[inline]
    pub(super) fn wait(self, level: u32) -> u32 {
        u32::from(self.0 / 8).wrapping_sub(level) % SLOTS
    }

    /// Whether this is a settled pose whose best move is `action`.
    #[inline]
    pub(super) fn takes(self, action: Move) -> bool {
        self.0 == Self::SETTLED + action as u8
    }

    /// The best move of a settled pose that is not on the goal.
    pub(super) fn action(self) -> Option<Move> {
        Move::ALL.get(usize::from(self.0.wrapping_sub(Self::SETTLED))).copied()
    }
}

/// The first heading that waits at `level`, of the four `marks` of a cell. All are tested at once.
#[inline(always)]
pub(super) fn first_at(marks: [u8; 4], level: u32) -> Option<Heading> {
    const EACH: u32 = 0x0101_0101;
    // Most cells have no pose that waits at all.
    if u32::from_le_bytes(marks) & (EACH * 0x80) == 0 {
        return None;
    }
    let wanted = EACH * u32::from(Mark::waiting(level, Move::Forward).0);
    // A byte whose state matches differs by less than 8, so taking 8 from it sets its top bit. The
    // borrow may set that of a higher byte too, but the lowest that is set is a true match.
    let differences = u32::from_le_bytes(marks) ^ wanted;
    match differences.wrapping_sub(EACH * 8) & !differences & (EACH * 0x80) {
        0 => None,
        found if found & 0x80 != 0 => Some(Heading::North),
        found if found & 0x8000 != 0 => Some(Heading::East),
        found if found & 0x80_0000 != 0 => Some(Heading::South),
        _ => Some(Heading::West),
    }
}

/// Where the mark of a pose is, on a board `M` wide that has its rear. The marks are in memory, so
/// it fits a `usize`.
#[inline]
pub(super) const fn index_of<const M: usize>(row: usize, col: usize, heading: Heading) -> usize {
    (row * M + col) * 4 + heading as usize
}

/// The marks of every pose whose rear is on the board. Those of a cell are one aligned word.
#[derive(Clone)]
#[repr(align(4))]
pub(super) struct Marks<const N: usize, const M: usize>([[[u8; 4]; M]; N]);

impl<const N: usize, const M: usize> Marks<N, M> {
    pub(super) const NEW: Self = Self([[[0; 4]; M]; N]);

    #[inline]
    pub(super) fn row(&self, row: usize) -> Option<&[[u8; 4]; M]> {
        self.0.get(row)
    }

    /// The mark of any pose, if its rear is on the board.
    #[inline]
    pub(super) fn of(&self, Pose { rear, heading }: Pose) -> Option<Mark> {
        let cell = self.row(rear.row.into())?.get(usize::from(rear.col))?;
        cell.get(heading as usize).copied().map(Mark)
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<Mark> {
        self.0.as_flattened().as_flattened().get(index).copied().map(Mark)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, mark: Mark) {
        if let Some(byte) = self.0.as_flattened_mut().as_flattened_mut().get_mut(index) {
            *byte = mark.0;
        }
    }

    pub(super) fn clear(&mut self, rows: Range<usize>) {
        if let Some(rows) = self.0.get_mut(rows) {
            rows.as_flattened_mut().as_flattened_mut().fill(Mark::UNSEEN.0);
        }
    }
}
