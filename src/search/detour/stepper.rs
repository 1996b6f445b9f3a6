//! What the search in detour order needs to know about a robot.

use super::agenda::Tiles;
use super::labels::modulo_3;
use super::{Agenda, Bitmap, Labels, Seeds, State};
use crate::board::{Board, Cols, Row, View, Width};
use crate::geometry::{Move, Pose};
use crate::robot::Robot;
use crate::search::Strip;

/// One robot's moves, on 32 columns at a time. Every move costs 1 and can be undone, and the robot
/// is the same with its front and rear swapped.
pub(crate) trait Stepper<const N: usize, const M: usize>: Send + Sync
where
    Cols<M>: Width,
{
    /// A stepper whose bytes are all zero.
    const NEW: Self;
    /// The moves that a walk tries, in order.
    const MOVES: &[Move];
    type Robot: Robot;
    /// One bit for each column.
    type Plane: Row<u8>;

    fn robot(&self) -> &Self::Robot;

    fn set_robot(&mut self, robot: &Self::Robot);

    /// Readies a search toward `start`, from a goal whose first strip is `goal`.
    fn aim(&mut self, start: Pose, goal: Strip);

    /// Where the label of a pose is. The pose is on the board, or one move off it.
    fn state(&self, pose: Pose) -> State;

    /// An estimate of the moves from a state on the board to the start. No move may change it by
    /// more than 1.
    fn estimate(&self, state: State) -> u32;

    /// Marks the seeds of a short `strip`, and says where they are, unless no member is usable.
    fn mark(
        &self,
        board: &Board<N, M>,
        labels: &mut Bitmap<Self::Plane, N>,
        strip: Strip,
    ) -> Option<Seeds>;

    /// Makes the tiles due that hold the moves from the seeds of `level` in `row`.
    fn wake(&self, labels: &Bitmap<Self::Plane, N>, level: &mut Level<'_, N, M>, row: u16);

    /// Visits the poses of `level` in the first of the tiles of `band` that are `due`. The others
    /// become due again, and so does each tile where that leaves work.
    fn step(
        &mut self,
        board: &Board<N, M>,
        labels: &mut Bitmap<Self::Plane, N>,
        level: &mut Level<'_, N, M>,
        band: usize,
        due: Tiles<M>,
    );

    /// Whether to look for the start after a step in `band`, and not only when the level ends.
    /// Finishing the level gives a walk every shortest route to choose from, and so longer runs.
    fn may_stop_after(&self, band: usize) -> bool;

    /// Whether a pivot between two poses that fit touches nothing on its way.
    fn can_swing(&self, board: &View<'_>, pose: Pose, pivot: Move) -> bool;
}

/// The level that is being searched.
pub(crate) struct Level<'a, const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    pub(super) number: u32,
    pub(super) label: Labels,
    /// The bands that may see a seed of a later level, as the first and their number.
    hiding: (usize, usize),
    /// Where a move that wastes 0, 1 or 2 leaves its work.
    pub(super) this: &'a mut Agenda<N, M>,
    pub(super) next: &'a mut Agenda<N, M>,
    pub(super) after_next: &'a mut Agenda<N, M>,
    /// A band and its tiles that come before all of `this`, and are spared the trip through it.
    first: Option<(usize, Tiles<M>)>,
}

impl<'a, const N: usize, const M: usize> Level<'a, N, M>
where
    Cols<M>: Width,
{
    #[inline]
    pub(super) fn new(number: u32, seeds: Seeds, [a, b, c]: &'a mut [Agenda<N, M>; 3]) -> Self {
        let [this, next, after_next] = match modulo_3(number) {
            0 => [a, b, c],
            1 => [b, c, a],
            _ => [c, a, b],
        };
        // The rows of the seeds, and one more on each side.
        let bands = if seeds.are_after(number) { seeds.bottom - seeds.top + 3 } else { 0 };
        let hiding = (usize::from(seeds.top).wrapping_sub(1), bands.into());
        Self {
            number,
            label: Labels::of_level(number),
            hiding,
            this,
            next,
            after_next,
            first: None,
        }
    }

    /// The level after this one, which is finished, when no seed is left to hide.
    #[inline(always)]
    pub(super) fn following(self) -> Self {
        let Self { number, label, this, next, after_next, .. } = self;
        Self {
            number: number + 1,
            label: label.following(),
            this: next,
            next: after_next,
            after_next: this,
            ..self
        }
    }

    /// Whether no later level has work.
    #[inline]
    pub(super) fn is_final(&self) -> bool {
        self.next.is_empty() && self.after_next.is_empty()
    }

    /// The band to step next, and its tiles.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(usize, Tiles<M>)> {
        match self.first.take() {
            None => self.this.pop(),
            first => first,
        }
    }

    /// The same as `this.push_front`, and cheaper. It must be the last thing that a step does.
    #[inline(always)]
    pub(super) fn go_on(&mut self, band: usize, tiles: Tiles<M>) {
        if self.this.lacks(band) {
            self.stay(band, tiles);
        } else {
            self.this.push_front(band, tiles);
        }
    }

    /// The same for a band that is not in the queue, such as the one that is being stepped.
    #[inline]
    pub(super) fn stay(&mut self, band: usize, tiles: Tiles<M>) {
        debug_assert!(self.this.lacks(band));
        self.first = Some((band, tiles));
    }

    /// Leaves all that is due in the agendas, for the next slice.
    #[inline(always)]
    pub(super) fn put_back(self) {
        if let Some((band, tiles)) = self.first {
            self.this.push_front(band, tiles);
        }
    }

    /// Whether a step in `band` must hide the seeds of later levels.
    #[inline]
    pub(super) fn must_hide(&self, band: usize) -> bool {
        band.wrapping_sub(self.hiding.0) < self.hiding.1
    }
}
