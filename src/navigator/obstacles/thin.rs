//! Thin things, such as the legs of a chair.
//!
//! Most rays that cross the cell of a leg miss the leg, and from a few metres all may, for turns on
//! end. If those cleared its mark, the robot would come back for a way that it has found shut. So
//! such a cell is cleared only from close by, and only when it has not been hit for a while.

use heapless::Vec;

use super::local::Echo;
use crate::geometry::{Cell, Point};
use crate::zero::zeroed;

/// A cell that no board has.
pub(crate) const NO_CELL: Cell = Cell::new(u16::MAX, u16::MAX);

/// Of more thin things than this, each in turn becomes an ordinary mark.
const CAPACITY: usize = 16;

/// A thing is thin if its hits span no more than `WIDTH` millimetres, and the rays on both sides go
/// `DEPTH` farther. Beyond `RANGE`, the rays are too far apart to tell.
const WIDTH: i32 = 50;
const DEPTH: i32 = 150;
const RANGE: i32 = 3_000;

/// A thin thing has gone when close rays have crossed its cell and missed it for this many
/// milliseconds, which is three turns of a slow lidar.
const GONE: u16 = 600;

#[derive(Clone, Copy)]
struct ThinThing {
    /// It is [`NO_CELL`] once the leg has gone.
    cell: Cell,
    /// The milliseconds since a close ray first missed it, plus 1, or 0 if none has.
    missed_for: u16,
}

zeroed! {
    pub(crate) struct Thin {
        legs: Vec<ThinThing, CAPACITY, u8> = Vec::new(),
        /// The leg that last had to make way for another.
        turn: u8 = 0,
        /// The last ray's range, and the cell that it marked, if `is_thin`.
        range: i32 = 0,
        cell: Cell = Cell::new(0, 0),
        /// Whether the hits since the last drop in range may be a thin thing, and the first of them.
        is_thin: bool = false,
        first: Echo = Echo::ZERO,
    }
}

impl Thin {
    pub(crate) fn clear(&mut self) {
        self.legs.clear();
    }

    pub(crate) fn tick(&mut self, elapsed: i32) {
        for leg in self.legs.iter_mut().filter(|leg| leg.missed_for > 0) {
            // A miss that no other follows soon is forgotten.
            let time = leg.missed_for.saturating_add(elapsed as u16);
            leg.missed_for = if time > 3 * GONE { 0 } else { time };
        }
    }

    /// Notes a ray that went `range`, and marked nothing.
    #[inline(always)]
    pub(crate) fn pass(&mut self, range: i32) {
        if self.is_thin {
            self.end_run(range);
        }
        (self.range, self.is_thin) = (range, false);
    }

    /// Notes an `echo` that has marked `cell`.
    pub(crate) fn mark(&mut self, echo: Echo, cell: Cell) {
        if self.is_thin {
            self.end_run(echo.range);
        }
        if echo.range < self.range - DEPTH {
            (self.is_thin, self.first) = (true, echo);
        }
        // A step of an angle is a 10,430th of a radian.
        let across =
            (((echo.direction - self.first.direction).steps() * echo.range.min(RANGE)) >> 4) * 25
                / 16_384;
        let span = Point::new(across, echo.range - self.first.range);
        self.is_thin &= echo.range <= RANGE && span.is_within(WIDTH);
        (self.range, self.cell) = (echo.range, cell);
        self.find(cell).into_iter().for_each(|leg| leg.missed_for = 0);
    }

    /// Keeps the hits that may be a thin thing as one, if the next ray's `range` is well past them.
    fn end_run(&mut self, range: i32) {
        let leg = ThinThing { cell: self.cell, missed_for: 0 };
        if range <= self.range + DEPTH || self.find(self.cell).is_some() {
            return;
        }
        if let Some(gone) = self.find(NO_CELL) {
            *gone = leg;
        } else if self.legs.push(leg).is_err() {
            self.turn = (self.turn + 1) % CAPACITY as u8;
            self.legs.get_mut(usize::from(self.turn)).into_iter().for_each(|old| *old = leg);
        }
    }

    /// Notes a ray that has crossed `cell`, and says whether its mark must stay.
    pub(crate) fn holds(&mut self, cell: Cell, is_close: bool) -> bool {
        let Some(leg) = self.find(cell) else { return false };
        leg.missed_for = leg.missed_for.max(is_close.into());
        let has_gone = is_close && leg.missed_for > GONE;
        if has_gone {
            *leg = ThinThing { cell: NO_CELL, missed_for: 0 };
        }
        !has_gone
    }

    fn find(&mut self, cell: Cell) -> Option<&mut ThinThing> {
        self.legs.iter_mut().find(|leg| leg.cell == cell)
    }
}
