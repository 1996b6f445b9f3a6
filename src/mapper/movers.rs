//! Tells people from walls. What stands where the map has open floor has come there since, and what
//! stands near a spot that someone has just left may be the same person.

use super::graph::Keyframe;
use super::view::Evidence;
use crate::board::Grid;
use crate::budget::Budget;
use crate::geometry::{Place, Point};
use crate::scan::POINTS;
use crate::zero::zeroed;

/// Floor is open if all is free for this many millimetres along the rows and the columns, which is more
/// than a wall's echoes stray.
const OPEN: i32 = 120;

/// Within this many millimetres an echo that stands alone is a chair's leg, which is often on such floor.
/// From farther off, a person gives no more.
const LEG: i32 = 2_000;

/// For so many scans, someone is taken to be within so many millimetres of the spot that they have left.
const SCANS: u8 = 12;
const STEPS: i32 = 900;

/// The work of looking all echoes up.
const WORK: i32 = 60_000;

zeroed! {
    /// The last thing that was seen to move.
    pub(super) struct Mover {
        at: Point = Point::ORIGIN,
        scans_left: u8 = 0,
        /// Whether an explorer has yet to hear of it.
        pub(super) is_news: bool = false,
    }
}

impl Mover {
    pub(super) fn note(&mut self, at: Point) {
        *self = Self { at, scans_left: SCANS, is_news: true };
    }

    pub(super) fn grow_old(&mut self) {
        self.scans_left = self.scans_left.saturating_sub(1);
    }

    /// Takes the evidence from each echo of a new `keyframe` that may be of a person. It was made at a
    /// `place` on the `grid`.
    pub(super) fn doubt(
        &mut self,
        keyframe: &mut Keyframe,
        grid: &Grid<'_>,
        place: Place,
        budget: &Budget,
    ) {
        budget.spend(WORK);
        let cells = ((OPEN + grid.cell_size() / 2) / grid.cell_size()).clamp(1, 15);
        let row = u32::MAX >> (31 - 2 * cells);
        let (mut doubted, own) = ([false; POINTS], keyframe.place());
        for (echo, is_doubted) in keyframe.view.echoes().zip(&mut doubted) {
            let Point { x, y } = grid.cell_at(place.at.plus(echo.turned(place.angle)));
            let is_on_open_floor = (echo.evidence.is_wall() || echo.range > LEG)
                && [0, -cells, cells]
                    .into_iter()
                    .all(|down| grid.walls.word(y + down, x - cells) & row == row);
            self.is_news |= is_on_open_floor && echo.evidence.is_wall();
            *is_doubted = is_on_open_floor
                || self.scans_left > 0
                    && own.at.plus(echo.turned(own.angle)).minus(self.at).is_within(STEPS);
        }
        for (index, _) in doubted.iter().enumerate().filter(|it| *it.1) {
            keyframe.view.set_evidence(index, Evidence::Gone);
        }
    }
}
