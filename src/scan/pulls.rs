//! One damped Gauss-Newton step of ICP, whatever the scan is matched to.

use super::solver::{NormalEquations, POINT, Stiffness, angle_of};
use super::surfaces::UNIT_BITS;
use crate::geometry::{Angle, Place, Point};
use crate::zero::zeroed;

/// The guess holds still with the weight of two points.
type Sums = NormalEquations<{ 2 * POINT }>;

/// A point within this many millimetres of the lidar has a sixteenth of the weight.
const CLOSE: u32 = 400;

/// A wall across a corridor counts from this weight. Noise in the side walls' normals has less.
const END_WALL: i32 = 3 * POINT;

/// A far one has less too, so it also counts with this many points whose normals no noise explains.
const END_POINTS: i32 = 2;

zeroed! {
    /// How the points of a scan are pulled toward their walls.
    pub(crate) struct Pulls {
        rough: Sums = Sums::ZERO,
        flat: Sums = Sums::ZERO,
        /// The first normal of a flat wall, and how many run with it and across it.
        first: Point = Point::ORIGIN,
        with: i32 = 0,
        against: i32 = 0,
    }
}

/// What the pulls make of a guess.
pub(crate) struct Step {
    pub(crate) by: Place,
    /// About how many millimetres that moves the points.
    pub(crate) size: i32,
    /// Whether the scan shows a bare corridor, and its direction.
    pub(crate) is_corridor: bool,
    pub(crate) along: Angle,
}

impl Pulls {
    /// Takes a point `at` an offset from the lidar, whose wall is so `far` along its `normal`.
    #[inline(always)]
    pub(crate) fn add(&mut self, at: Point, normal: Point, is_flat: bool, far: i32) {
        if is_flat {
            if self.with == 0 {
                self.first = normal;
            }
            let is_across = self.first.cross(normal).abs() > POINT * 3 / 4;
            *if is_across { &mut self.against } else { &mut self.with } += 1;
        }
        // A small thing that is close takes up many rays, and must not outvote the wall behind it.
        let shift = if at.square() < CLOSE * CLOSE { 2 } else { 0 };
        let sums = if is_flat { &mut self.flat } else { &mut self.rough };
        sums.add(at, Point::new(normal.x >> shift, normal.y >> shift), far >> shift);
    }

    /// Pulls the guess `back` to where the odometry has it, with the weight of two points.
    pub(crate) fn hold(&mut self, back: Point) {
        const FIRMNESS: i32 = 180;
        for normal in [Point::new(FIRMNESS, 0), Point::new(0, FIRMNESS)] {
            self.rough.add(Point::ORIGIN, normal, normal.dot(back) / (1 << UNIT_BITS));
        }
    }

    /// Along a bare corridor only noise pulls, and turn after turn it would walk the guess away. So
    /// the step does not go along one, unless the guess `is_rough`. It can be solved only once.
    #[inline(always)]
    pub(crate) fn solve(&mut self, is_rough: bool) -> Step {
        let Self { rough: all, flat, with, against, .. } = self;
        all.include(flat);
        // A corridor is where flat walls are over a third of what pulls, and all run one way.
        let [across, along] = flat.weights();
        let has_end_wall = along >= END_WALL || i32::min(*with, *against) >= END_POINTS;
        let is_corridor = !has_end_wall && 3 * across > all.weights().iter().sum();
        let (step, turn) =
            if is_corridor && !is_rough { flat.solve(false) } else { all.solve(true) };
        Step {
            by: Place::new(step, angle_of(turn)),
            size: step.x.abs() + step.y.abs() + turn.abs(),
            is_corridor,
            along: flat.axis() + Angle::from_degrees(90),
        }
    }

    /// How firmly they hold the guess, once they have been solved. In a corridor only its walls count.
    pub(crate) fn stiffness(&self, is_corridor: bool) -> Stiffness {
        if is_corridor { &self.flat } else { &self.rough }.stiffness()
    }
}
