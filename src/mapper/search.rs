//! Looks for a scan among some keyframes, where ICP alone would not find it: after the wheels have
//! slipped, and to close a loop.
//!
//! It sketches those keyframes on a small board, runs the correlative search on that, and fits each guess.

use super::graph::{Keyframe, Neighbours};
use super::matcher::Matcher;
use super::sheet::Sheet;
use crate::board::{Board, Map};
use crate::budget::Budget;
use crate::geometry::{Angle, Place, Point, Scale};
use crate::scan::{CorrelativeSearch, Guess, Guesses, Panorama, Walls};
use crate::zero::zeroed;

/// The sketch has so many cells a side, of so many millimetres.
const SIDE: usize = 96;
const CELL: i32 = 125;

/// Hits beyond this many millimetres would fall off the sketch. Of the rest so many may miss, since
/// the keyframes have seen only a part of what the scan shows.
const RANGE: i32 = 5_000;
const MISSES: i8 = 14;

/// The guesses that are fitted, and their first gate in millimetres.
const GUESSES: u8 = 6;
const GATE: i32 = 250;

/// A guess that ends up turned by more than this has strayed from where it was looked for.
const TURN: Angle = Angle::from_degrees(30);

#[derive(Clone, Copy)]
#[repr(u8)]
enum Stage {
    /// The index of a neighbour, and of its next echo.
    Sketch(u8, u8),
    Correlate,
    /// The index of a guess.
    Weigh(u8),
}

zeroed! {
    pub(super) struct Search {
        stage: Stage = Stage::Sketch(0, 0),
        /// Where the scan is thought to be, and how many millimetres that may be off.
        around: Place = Place::ORIGIN,
        reach: i32 = 0,
        correlative: CorrelativeSearch = CorrelativeSearch::NONE,
        guesses: Guesses = Guesses::ZERO,
        sketch: Board<SIDE> = Board::full(),
    }
}

impl Search {
    pub(super) fn begin(&mut self, around: Place, reach: i32) {
        (self.stage, self.around, self.reach) = (Stage::Sketch(0, 0), around, reach);
        self.sketch.fill(true);
        self.guesses.clear(GUESSES);
    }

    /// Does a step, and says whether it has ended.
    pub(super) fn advance(
        &mut self,
        matcher: &mut Matcher,
        (keyframes, neighbours): (&[Keyframe], &Neighbours),
        panorama: &Panorama,
        budget: &Budget,
    ) -> bool {
        let half = SIDE as i32 / 2 * CELL;
        let corner = self.around.at.plus(Point::new(-half, half));
        let Ok(scale) = Scale::try_new(CELL as u32, corner) else { return true };
        let next = match self.stage {
            Stage::Sketch(number, mut echo) => {
                let index = neighbours.get(usize::from(number));
                self.stage = match index.and_then(|&it| keyframes.get(usize::from(it))) {
                    Some(keyframe) => {
                        let mut sheet = Sheet::new(&mut self.sketch, &mut [], scale);
                        let is_drawn = sheet.draw(keyframe, &mut echo, budget);
                        if is_drawn {
                            Stage::Sketch(number + 1, 0)
                        } else {
                            Stage::Sketch(number, echo)
                        }
                    }
                    None => {
                        let walls = Walls::of(&Map::new(&self.sketch, scale));
                        self.correlative =
                            CorrelativeSearch::within(&walls, self.around, self.reach)
                                .allowing(MISSES);
                        Stage::Correlate
                    }
                };
                return false;
            }
            Stage::Correlate => {
                let walls = Walls::of(&Map::new(&self.sketch, scale));
                let near = panorama.surfaces.within(RANGE);
                if !self.correlative.advance(&walls, &near, &mut self.guesses, budget) {
                    budget.spend(budget.left());
                    return false;
                }
                0
            }
            Stage::Weigh(index) => {
                let Some(fit) = matcher.advance(keyframes, neighbours, panorama, budget) else {
                    return false;
                };
                let is_within = matcher.place.at.minus(self.around.at).is_within(self.reach + GATE)
                    && (matcher.place.angle - self.around.angle).is_within(TURN);
                if let Some(guess) = self.guesses.get_mut(index) {
                    *guess = Guess::new(matcher.place, if is_within { fit.score() } else { 0 });
                }
                index + 1
            }
        };
        let Some(guess) = self.guesses.get_mut(next) else { return true };
        matcher.begin(guess.place(), GATE, true);
        self.stage = Stage::Weigh(next);
        false
    }

    /// The best of its guesses and one's `own`, and its lead over the best that is not like it.
    pub(super) fn leader(&self, own: &Guess) -> (Guess, i8) {
        self.guesses
            .leader(Some(own), |it| it.score)
            .map_or((*own, 0), |(best, lead)| (*best, lead))
    }
}
