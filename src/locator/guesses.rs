//! The best places that a search has found.

use crate::geometry::{Angle, Place, Point};

/// The most guesses that are kept.
pub(super) const GUESSES: u8 = 32;

/// Places within this many millimetres and this angle of each other are one answer, not rivals.
const ALIKE: u32 = 300;
const ALIKE_ANGLE: Angle = Angle::from_degrees(11);

/// A place of the lidar. It is not a [`Place`], so that the score can use that type's padding.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub(super) at: Point,
    pub(super) angle: Angle,
    pub(super) score: i8,
}

impl Guess {
    pub(super) const fn new(Place { at, angle }: Place, score: i8) -> Self {
        Self { at, angle, score }
    }

    pub(super) const fn place(self) -> Place {
        Place::new(self.at, self.angle)
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        let Point { x, y } = self.at.minus(other.at);
        x.unsigned_abs() < ALIKE
            && y.unsigned_abs() < ALIKE
            && (self.angle - other.angle).steps().abs() < ALIKE_ANGLE.steps()
    }
}

#[derive(Clone)]
pub(super) struct Guesses {
    all: [Guess; GUESSES as usize],
    len: u8,
    room: u8,
}

impl Guesses {
    pub(super) const NONE: Self =
        Self { all: [Guess::new(Place::ORIGIN, 0); GUESSES as usize], len: 0, room: 0 };

    /// Empties the list, which then keeps up to `room` guesses.
    pub(super) fn clear(&mut self, room: u8) {
        (self.len, self.room) = (0, room.min(GUESSES));
    }

    fn iter(&self) -> impl Iterator<Item = &Guess> {
        self.all.iter().take(self.len.into())
    }

    pub(super) fn get_mut(&mut self, index: u8) -> Option<&mut Guess> {
        self.all.get_mut(usize::from(index)).filter(|_| index < self.len)
    }

    /// Keeps `guess` if there is room, or in the stead of a worse one. Of two that are alike, it
    /// keeps the better.
    pub(super) fn offer(&mut self, guess: Guess) {
        let like = self.iter().position(|old| old.is_like(&guess));
        if like.is_none() && self.len < self.room {
            self.len += 1;
            self.get_mut(self.len - 1).into_iter().for_each(|slot| *slot = guess);
            return;
        }
        let worst = || Some(self.iter().enumerate().min_by_key(|(_, old)| old.score)?.0);
        let old = like.or_else(worst).and_then(|index| self.all.get_mut(index));
        if let Some(old) = old.filter(|old| old.score < guess.score) {
            *old = guess;
        }
    }

    /// The score that a new guess must beat, once the list is full.
    pub(super) fn worst(&self) -> Option<i8> {
        self.iter().map(|guess| guess.score).min().filter(|_| self.len == self.room)
    }

    /// The best of these guesses and one `more`, and its lead over the best that is not like it.
    pub(super) fn leader(&self, more: Option<&Guess>) -> Option<(Guess, i8)> {
        let all = || self.iter().chain(more);
        let best = all().max_by_key(|guess| guess.score)?;
        let rival = all().filter(|guess| !guess.is_like(best)).map(|guess| guess.score).max();
        Some((*best, best.score.saturating_sub(rival.unwrap_or(0))))
    }
}
