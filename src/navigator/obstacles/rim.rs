//! Which hits are on the robot itself. Noise scatters those on a post at the rim to both sides of
//! the outline, so each direction keeps a tally of how deep inside its hits have been.

use crate::geometry::{Angle, Point};
use crate::robot::Outline;
use crate::zero::zeroed;

/// The most that noise moves a hit, in millimetres.
pub(super) const NOISE: i32 = 30;

const DIRECTIONS: usize = 32;

zeroed! {
    pub(super) struct Rim {
        /// In millimetres, by the direction from the lidar.
        depths: [i8; DIRECTIONS] = [0; DIRECTIONS],
        /// Whether a post has been found since the last tick. Its first hits may have become points.
        pub(super) has_new_post: bool = false,
    }
}

impl Rim {
    /// Notes a `hit` in the robot's frame, and says whether it is on the robot.
    #[inline(always)]
    pub(super) fn is_own(&mut self, outline: &Outline, direction: Angle, hit: Point) -> bool {
        let beyond = outline.beyond_box(hit);
        beyond.x.max(beyond.y) < NOISE
            && self.tally(outline.gap_under(hit, beyond, NOISE), direction)
    }

    fn tally(&mut self, gap: Option<i32>, direction: Angle) -> bool {
        let (Some(gap), Some(depth)) = (gap, self.depths.get_mut(index(direction))) else {
            return false;
        };
        if gap > -NOISE {
            let before = core::mem::replace(depth, depth.saturating_sub(gap as i8));
            self.has_new_post |= before <= 0 && *depth > 0;
        }
        gap <= 0 || *depth > 0
    }

    /// Whether a `point` in the robot's frame is on a post, for a `lidar` that stands there.
    pub(super) fn holds(&self, outline: &Outline, lidar: Point, point: Point) -> bool {
        let depth = || self.depths.get(index(Angle::toward(point.minus(lidar))));
        outline.gap(point) < NOISE && depth().is_some_and(|&depth| depth > 0)
    }
}

fn index(direction: Angle) -> usize {
    usize::from(direction.steps() as u16) * DIRECTIONS / 0x1_0000
}
