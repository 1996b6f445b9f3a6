//! The best places that a search has found.

use super::icp::Fit;
use crate::geometry::{Angle, Place, Point};

/// The most guesses that are kept.
pub(crate) const GUESSES: u8 = 32;

/// Places within this many millimetres and this angle of each other are one answer, not rivals.
const ALIKE: u32 = 300;
const ALIKE_ANGLE: Angle = Angle::from_degrees(11);

/// A place of the lidar. It is not a [`Place`], so that the scores can use that type's padding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guess {
    pub(crate) at: Point,
    pub(crate) angle: Angle,
    pub(crate) score: i8,
    /// The hundredths of the scan that lie on walls there.
    pub(crate) on: i8,
}

impl Guess {
    pub(crate) const fn new(Place { at, angle }: Place, score: i8) -> Self {
        Self { at, angle, score, on: 0 }
    }

    pub(crate) fn fitted(place: Place, fit: Fit) -> Self {
        Self { on: fit.on as i8, ..Self::new(place, fit.score()) }
    }

    pub(crate) const fn place(self) -> Place {
        Place::new(self.at, self.angle)
    }

    #[inline(never)]
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let Point { x, y } = self.at.minus(other.at);
        x.unsigned_abs() < ALIKE
            && y.unsigned_abs() < ALIKE
            && (self.angle - other.angle).steps().abs() < ALIKE_ANGLE.steps()
    }
}

#[derive(Clone)]
pub(crate) struct Guesses {
    len: u8,
    room: u8,
    all: [Guess; GUESSES as usize],
}

impl Guesses {
    pub(crate) const ZERO: Self =
        Self { all: [Guess::new(Place::ORIGIN, 0); GUESSES as usize], len: 0, room: 0 };

    /// Empties the list, which then keeps up to `room` guesses.
    pub(crate) fn clear(&mut self, room: u8) {
        (self.len, self.room) = (0, room.min(GUESSES));
    }

    fn kept(&self) -> &[Guess] {
        self.all.get(..self.len.into()).unwrap_or_default()
    }

    pub(crate) fn get_mut(&mut self, index: u8) -> Option<&mut Guess> {
        self.all.get_mut(usize::from(index)).filter(|_| index < self.len)
    }

    /// Keeps `guess` if there is room, or in the stead of a worse one. Of two that are alike, it
    /// keeps the better.
    pub(crate) fn offer(&mut self, guess: Guess) {
        let like = self.kept().iter().position(|old| old.is_like(&guess));
        let index = like.or_else(|| Some(self.worst()?.0));
        let slot = self.all.get_mut(index.unwrap_or(self.len.into()));
        if let Some(slot) = slot.filter(|old| index.is_none() || old.score < guess.score) {
            *slot = guess;
            self.len += u8::from(index.is_none());
        }
    }

    /// The index and the score of the guess that a new one must beat, once the list is full.
    pub(crate) fn worst(&self) -> Option<(usize, i8)> {
        let mut worst = (0, i8::MAX);
        for (index, guess) in self.kept().iter().enumerate() {
            if guess.score < worst.1 {
                worst = (index, guess.score);
            }
        }
        (self.len == self.room).then_some(worst)
    }

    /// The best of these guesses and one `more` by some `merit`, and its lead over the best that is not
    /// like it.
    #[inline(never)]
    pub(crate) fn leader<'a>(
        &'a self,
        more: Option<&'a Guess>,
        merit: fn(&Guess) -> i8,
    ) -> Option<(&'a Guess, i8)> {
        let best = self.best(more, merit, None)?;
        let rival = self.best(more, merit, Some(best)).map_or(0, merit);
        Some((best, merit(best).saturating_sub(rival)))
    }

    fn best<'a>(
        &'a self,
        more: Option<&'a Guess>,
        merit: fn(&Guess) -> i8,
        unlike: Option<&Guess>,
    ) -> Option<&'a Guess> {
        let mut best = None::<&Guess>;
        for guess in self.kept().iter().chain(more) {
            if best.is_none_or(|best| merit(guess) >= merit(best))
                && !unlike.is_some_and(|other| guess.is_like(other))
            {
                best = Some(guess);
            }
        }
        best
    }
}
