//! The motion table: what each move does from each heading.

use super::cell::Offset;
use super::{Heading, Move};

/// What a move does from a heading. Offsets count from the rear cell before the move.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Motion {
    pub(super) rear: Offset,
    pub(super) entered: [Offset; 2],
    pub(super) heading: Heading,
}

#[expect(clippy::indexing_slicing, reason = "the table has an entry for every heading and move")]
impl Motion {
    const TABLE: [[Self; 8]; 4] = {
        let mut table = [[Self::new(Heading::North, Move::Forward); 8]; 4];
        let mut index = 0;
        while index < 32 {
            table[index / 8][index % 8] = Self::new(Heading::ALL[index / 8], Move::ALL[index % 8]);
            index += 1;
        }
        table
    };

    #[inline]
    pub(super) const fn of(heading: Heading, action: Move) -> &'static Self {
        &Self::TABLE[heading as usize][action as usize]
    }

    const fn new(heading: Heading, action: Move) -> Self {
        const STAY: Offset = Offset { down: 0, right: 0 };
        let (cw, ccw) = (heading.clockwise(), heading.counter_clockwise());
        let (ahead, back) = (heading.offset(), heading.opposite().offset());
        let (right, left) = (cw.offset(), ccw.offset());
        let (ahead_right, ahead_left) = (ahead.plus(right), ahead.plus(left));
        let (rear, entered, heading) = match action {
            Move::Forward => (ahead, [ahead.plus(ahead); 2], heading),
            Move::Backward => (back, [back; 2], heading),
            Move::Left => (left, [left, ahead_left], heading),
            Move::Right => (right, [right, ahead_right], heading),
            Move::PivotRearCw => (STAY, [ahead_right, right], cw),
            Move::PivotRearCcw => (STAY, [ahead_left, left], ccw),
            Move::PivotFrontCw => (ahead_left, [left, ahead_left], cw),
            Move::PivotFrontCcw => (ahead_right, [right, ahead_right], ccw),
        };
        Self { rear, entered, heading }
    }
}
