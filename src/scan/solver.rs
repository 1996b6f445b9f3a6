//! Least squares for a step and a turn, in 32 bits.

use super::surfaces::UNIT_BITS;
use crate::geometry::{Angle, Place, Point};

/// A turn is solved for as the millimetres that it moves a point 2,048 mm away.
const LEVER_BITS: u32 = 11;

/// The weight of one point in the sums.
pub(crate) const POINT: i32 = 1 << (2 * UNIT_BITS);

/// The guess holds still with the weight of two points, so that a lone one cannot throw it.
const DAMPING: i32 = 2 * POINT;

/// The most that one step moves a guess, in millimetres.
const LONGEST_STEP: i32 = 500;

/// The normal equations for a step in x and y and a turn, each with its right-hand side.
///
/// They are solved along `u`, which is the way that most normals point, and `v`, which is across
/// that. Those two do not depend on each other.
#[derive(Default)]
pub(crate) struct NormalEquations([i32; 9]);

impl NormalEquations {
    /// Takes a point `at` an offset from the lidar, whose wall is so `far` along its `normal`.
    pub(crate) fn add(&mut self, at: Point, normal: Point, far: i32) {
        let (Point { x, y }, t) = (normal, at.cross(normal) >> LEVER_BITS);
        let [xx, xy, yy, xt, yt, tt, x_pull, y_pull, t_pull] = &mut self.0;
        (*xx, *xy, *yy) = (*xx + x * x, *xy + x * y, *yy + y * y);
        (*xt, *yt, *tt) = (*xt + x * t, *yt + y * t, *tt + t * t);
        (*x_pull, *y_pull, *t_pull) = (*x_pull + x * far, *y_pull + y * far, *t_pull + t * far);
    }

    pub(crate) fn include(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, more)| *sum += more);
    }

    /// Its direction is twice that of `u`, and its length is how much more weight `u` has than `v`.
    fn spread(&self) -> Point {
        let [xx, xy, yy, ..] = self.0;
        Point::new(xx - yy, 2 * xy)
    }

    /// The weight of the points that face along `u`, and along `v`.
    pub(crate) fn weights(&self) -> [i32; 2] {
        let ([xx, _, yy, ..], spread) = (self.0, self.spread().length());
        [(xx + yy + spread) / 2, (xx + yy - spread) / 2]
    }

    /// The step, and the turn in millimetres at the lever's end.
    pub(crate) fn solve(&self, moves_along_v: bool) -> (Point, i32) {
        let [.., xt, yt, tt, x, y, t] = self.0;
        let axes = Angle::from_steps(Angle::toward(self.spread()).steps() / 2);
        let on_axes = |x, y| {
            let Point { x: u, y: v } = Place::new(Point::ORIGIN, axes).to_inner(Point::new(x, y));
            [u, if moves_along_v { v } else { 0 }]
        };
        let [uu, vv] = self.weights();
        let (uu, vv) = (uu + DAMPING, vv + DAMPING);
        let ([ut, vt], [u, v]) = (on_axes(xt, yt), on_axes(x, y));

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

/// `a * b / weight`, where a weight is at least [`DAMPING`]. It is long division, since a Cortex-M0
/// needs over a kilobyte of code to do it in 64 bits.
fn over(a: i32, b: i32, weight: i32) -> i32 {
    let (mut factor, weight) = (b.unsigned_abs(), weight.max(DAMPING) as u32);
    // Each is a whole number, and a rest that is under twice the weight.
    let carry = |(whole, rest): (u32, u32)| match rest.checked_sub(weight) {
        Some(rest) => (whole.wrapping_add(1), rest),
        None => (whole, rest),
    };
    let (mut term, mut sum) = ((a.unsigned_abs() / weight, a.unsigned_abs() % weight), (0_u32, 0));
    while factor != 0 {
        if factor & 1 != 0 {
            sum = carry((sum.0.wrapping_add(term.0), sum.1 + term.1));
        }
        (term, factor) = (carry((term.0 << 1, term.1 << 1)), factor >> 1);
    }
    if (a < 0) == (b < 0) { sum.0 as i32 } else { (sum.0 as i32).wrapping_neg() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_division_is_exact() {
        let numbers = [0, 1, -1, 127, -40_000, 1_234_567, -13_000_001];
        for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
            for weight in [100_003, 1 << 20, 110_000_000] {
                let exact = i64::from(a) * i64::from(b) / i64::from(weight);
                assert_eq!(i64::from(over(a, b, weight)), exact, "{a} * {b} / {weight}");
            }
        }
    }
}
