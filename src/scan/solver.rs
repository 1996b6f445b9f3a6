//! Least squares for a step and a turn, in 32 bits.

use super::surfaces::UNIT_BITS;
use crate::geometry::{Angle, Place, Point};

/// A turn is solved for as the millimetres that it moves a point 2,048 mm away.
const LEVER_BITS: u32 = 11;

/// The angle of a turn of so many millimetres at the lever's end.
pub(crate) const fn angle_of(turn: i32) -> Angle {
    Angle::from_steps(turn * 163 / 32)
}

/// The weight of one point in the sums.
pub(crate) const POINT: i32 = 1 << (2 * UNIT_BITS);

/// The most that one step moves a guess, in millimetres.
const LONGEST_STEP: i32 = 500;

/// The normal equations for a step in x and y and a turn, each with its right-hand side.
///
/// They are solved along `u`, which is the way that most normals point, and `v`, which is across
/// that. Those two do not depend on each other.
///
/// The guess holds still with the weight `DAMPING`, so that a lone point cannot throw it.
#[derive(Clone)]
pub(crate) struct NormalEquations<const DAMPING: i32>([i32; 9]);

/// How firmly some points hold a place. About the `centre`, a step and a turn do not depend on each other.
pub(crate) struct Stiffness {
    pub(crate) centre: Point,
    /// The direction of `u`.
    pub(crate) axis: Angle,
    /// Along `u`, along `v`, and against a turn.
    pub(crate) weights: [i32; 3],
}

impl<const DAMPING: i32> NormalEquations<DAMPING> {
    pub(crate) const ZERO: Self = Self([0; 9]);

    /// Takes a point `at` an offset from the lidar, whose wall is so `far` along its `normal`.
    pub(crate) fn add(&mut self, at: Point, normal: Point, far: i32) {
        let (Point { x, y }, t) = (normal, at.cross(normal) >> LEVER_BITS);
        let [xx, xy, yy, xt, yt, tt, x_pull, y_pull, t_pull] = &mut self.0;
        (*xx, *xy, *yy) = (*xx + x * x, *xy + x * y, *yy + y * y);
        (*xt, *yt, *tt) = (*xt + x * t, *yt + y * t, *tt + t * t);
        (*x_pull, *y_pull, *t_pull) = (*x_pull + x * far, *y_pull + y * far, *t_pull + t * far);
    }

    /// Takes a wish for a turn alone, of so `far` at the lever's end. Its `firmness` is as a normal's length.
    pub(crate) fn add_turn(&mut self, firmness: i32, far: i32) {
        let [.., tt, _, _, t_pull] = &mut self.0;
        (*tt, *t_pull) = (*tt + firmness * firmness, *t_pull + firmness * far);
    }

    pub(crate) fn include(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, more)| *sum += more);
    }

    /// Its direction is twice that of `u`, and its length is how much more weight `u` has than `v`.
    fn spread(&self) -> Point {
        let [xx, xy, yy, ..] = self.0;
        Point::new(xx - yy, 2 * xy)
    }

    /// The direction of `u`.
    pub(crate) fn axis(&self) -> Angle {
        Angle::from_steps(Angle::toward(self.spread()).steps() / 2)
    }

    /// The weight of the points that face along `u`, and along `v`.
    pub(crate) fn weights(&self) -> [i32; 2] {
        let ([xx, _, yy, ..], spread) = (self.0, self.spread().length());
        [(xx + yy + spread) / 2, (xx + yy - spread) / 2]
    }

    /// The damping counts in it, as what the odometry knows.
    pub(crate) fn stiffness(&self) -> Stiffness {
        let ([.., xt, yt, tt, _, _, _], axes) = (self.0, Place::new(Point::ORIGIN, self.axis()));
        let [uu, vv] = self.weights().map(|weight| weight.max(0) + DAMPING);
        let Point { x: ut, y: vt } = axes.to_inner(Point::new(xt, yt));
        let over = over::<DAMPING>;
        let centre = Point::new(over(vt, 1 << LEVER_BITS, vv), -over(ut, 1 << LEVER_BITS, uu));
        let turn = tt + DAMPING - over(ut, ut, uu) - over(vt, vt, vv);
        Stiffness { centre: axes.to_outer(centre), axis: axes.angle, weights: [uu, vv, turn] }
    }

    /// The step, and the turn in millimetres at the lever's end.
    pub(crate) fn solve(&self, moves_along_v: bool) -> (Point, i32) {
        let [.., xt, yt, tt, x, y, t] = self.0;
        let axes = self.axis();
        let on_axes = |x, y| {
            let Point { x: u, y: v } = Place::new(Point::ORIGIN, axes).to_inner(Point::new(x, y));
            [u, if moves_along_v { v } else { 0 }]
        };
        let [uu, vv] = self.weights();
        let (uu, vv) = (uu + DAMPING, vv + DAMPING);
        let ([ut, vt], [u, v]) = (on_axes(xt, yt), on_axes(x, y));

        let over = over::<DAMPING>;
        let limited = |step: i32| step.clamp(-LONGEST_STEP, LONGEST_STEP);
        let pull = t - over(ut, u, uu) - over(vt, v, vv);
        let weight = tt + DAMPING - over(ut, ut, uu) - over(vt, vt, vv);
        let turn = limited(over(pull, 1 << UNIT_BITS, weight));
        let step = |pull: i32, with_turn: i32, weight| {
            limited(over(pull - (with_turn >> UNIT_BITS) * turn, 1 << UNIT_BITS, weight))
        };
        (axes.rotation().turn(Point::new(step(u, ut, uu), step(v, vt, vv))), turn)
    }
}

/// `a * b / weight`, where a weight is at least `DAMPING`. It divides the long way, a bit at a time,
/// since the compiler's division of 64 bits takes 900 bytes.
fn over<const DAMPING: i32>(a: i32, b: i32, weight: i32) -> i32 {
    let (mut both, weight) =
        (u64::from(a.unsigned_abs()) * u64::from(b.unsigned_abs()), weight.max(DAMPING));
    // The high half ends as the remainder, and the low half as the quotient.
    for _ in 0..32 {
        both <<= 1;
        if (both >> 32) as u32 >= weight as u32 {
            both -= ((weight as u64) << 32) - 1;
        }
    }
    (both as i32).wrapping_mul(a.signum() * b.signum())
}
