//! The angle at which a floor needs the fewest lanes.

use super::floor::Floor;
use crate::board::Extent;
use crate::geometry::{Angle, Point};

/// The ends of lanes are counted this many cells apart, which hides the stairs of a slanting wall.
const CHORD: i32 = 20;

/// Lanes are tried at this many angles, and then thrice on both sides of the best, ever closer.
const ANGLES: i32 = 8;

#[derive(Clone, Copy)]
pub(super) struct AngleSearch {
    /// The number of the angle that is being tried.
    number: i32,
    /// The way to the other end of a chord at that angle, and the chords that leave the floor.
    chord: Point,
    ends: u32,
    /// The best so far, and what it costs.
    pub(super) best: Angle,
    cost: u32,
}

impl AngleSearch {
    pub(super) const NEW: Self =
        Self { number: 0, chord: Point::new(CHORD, 0), ends: 0, best: Angle::ZERO, cost: u32::MAX };

    /// Judges the angle that was tried, and says whether there is another.
    pub(super) fn try_next(&mut self) -> bool {
        let Point { x, y } = self.chord;
        let length = (Point::new(16 * x, 16 * y).length() as u32).max(1);
        let cost = 256 * core::mem::take(&mut self.ends) / length;
        if cost < self.cost {
            (self.cost, self.best) = (cost, Angle::toward(Point::new(x, -y)));
        }
        self.number += 1;
        let apart = 0x8000 / ANGLES;
        let steps = match self.number - ANGLES {
            ..0 => self.number * apart,
            closer => self.best.steps() + (closer % 2 * 2 - 1) * (apart >> (closer / 2 + 1)),
        };
        self.chord = Angle::from_steps(-steps).rotation().along(CHORD);
        self.number < ANGLES + 6
    }
}

impl<B: Extent> Floor<'_, B> {
    /// The chords that leave the floor are in proportion to the ends of lanes along them.
    pub(super) fn count_ends(&self, search: &mut AngleSearch, cell: Point) {
        let reached = |cell| self.inside(cell, self.orders.reachable().reached_from(cell));
        let here = reached(cell);
        if here != 0 {
            search.ends += (here & !reached(cell.plus(search.chord))).count_ones();
        }
    }
}
