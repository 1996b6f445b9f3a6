//! What an explorer asks of the mapper.

use super::graph::mapped;
use super::tracker::{Job, Wish};
use super::{Known, Mapper, Pause};
use crate::board::{Cols, Width};
use crate::geometry::Point;

impl<const N: usize, const M: usize, const K: usize> Mapper<N, M, K>
where
    Cols<M>: Width,
{
    /// What is known of each cell, unless something is still to be drawn.
    pub(crate) fn known(&self) -> Option<Known<'_>> {
        let is_busy = self.has_moved || self.tracker.job == Job::Keep;
        self.canvas.known(mapped(&self.keyframes)).filter(|_| !is_busy)
    }

    /// Has it make a keyframe once it sees a `point` from close by, however little else is new.
    pub(crate) fn look_for(&mut self, point: Option<Point>) {
        self.tracker.wish = point.map_or(Wish::None, Wish::At);
    }

    /// Has it make a keyframe of the next scan.
    pub(crate) fn look_now(&mut self) {
        self.tracker.wish = Wish::Now;
    }

    /// Has it make a keyframe of the next scan that shows new floor, although the robot stands.
    pub(crate) fn look_for_more(&mut self) {
        self.tracker.wish = Wish::More;
    }

    pub(crate) fn is_looking(&self) -> bool {
        self.tracker.wish == Wish::Now
    }

    /// Whether walls have come or gone that the map does not show yet.
    pub(crate) fn is_stale(&self) -> bool {
        self.tracker.news.has_changed_a_wall
    }

    /// Has it draw those without its usual wait.
    pub(crate) fn refresh(&mut self) {
        self.has_moved |= self.is_stale();
    }

    /// Whether it has seen something come or go since the last call.
    pub(crate) fn take_a_mover(&mut self) -> bool {
        core::mem::take(&mut self.tracker.mover.is_news)
    }

    pub(crate) fn sees_all_round(&self) -> bool {
        self.tracker.scan().is_all_round()
    }

    pub(crate) fn has_no_keyframe_left(&self) -> bool {
        self.keyframes.is_full()
    }

    /// Whether the map that it shows is still to be drawn for the first time, or to be turned.
    pub(crate) fn is_unready(&self) -> bool {
        matches!(self.pause, Pause::UntilTurned | Pause::UntilDrawn)
    }
}
