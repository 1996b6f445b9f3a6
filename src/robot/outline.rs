//! What a robot touches, off the grid.

use crate::geometry::{Angle, Place, Point, root};

/// The floor that is inside both a box and a circle about the axle. That is exact for a round
/// robot and for a box, and a little too large for other shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Outline {
    pub(crate) ahead: i32,
    pub(crate) behind: i32,
    pub(crate) left: i32,
    pub(crate) right: i32,
    /// Of the turning circle.
    pub(crate) radius: i32,
}

/// A larger size is cut down to this, which a chassis refuses, so that no sum overflows.
const HUGE: i32 = 20_000;

const fn max(a: i32, b: i32) -> i32 {
    if a < b { b } else { a }
}

const fn tamed(size: i32) -> i32 {
    -max(-max(size, -HUGE), -HUGE)
}

impl Outline {
    pub(super) const fn round(radius: u32) -> Self {
        let radius = if radius < HUGE as u32 { radius as i32 } else { HUGE };
        Self { ahead: radius, behind: radius, left: radius, right: radius, radius }
    }

    /// The outline that holds all of `corners`.
    pub(super) const fn around(mut corners: &[Point]) -> Self {
        let mut outline =
            Self { ahead: -HUGE, behind: -HUGE, left: -HUGE, right: -HUGE, radius: 0 };
        while let [corner, rest @ ..] = corners {
            let (x, y) = (tamed(corner.x), tamed(corner.y));
            let square = (x * x + y * y) as u32;
            let distance = square.isqrt() + (square.isqrt().pow(2) < square) as u32;
            outline = Self {
                ahead: max(outline.ahead, x),
                behind: max(outline.behind, -x),
                left: max(outline.left, y),
                right: max(outline.right, -y),
                radius: max(outline.radius, distance as i32),
            };
            corners = rest;
        }
        outline
    }

    pub(crate) fn half_width(&self) -> i32 {
        self.left.max(self.right)
    }

    /// The radius of the largest circle about the axle that lies inside.
    pub(crate) fn inner_radius(&self) -> i32 {
        self.ahead.min(self.behind).min(self.left).min(self.right)
    }

    /// Whether a turn on the spot leaves it as it is.
    pub(crate) fn is_round(&self) -> bool {
        self.inner_radius() >= self.radius
    }

    /// `point`, moved out onto the outline if it is inside, and the way that leads away from the
    /// outline there.
    pub(crate) fn pushed_out(&self, point: Point) -> (Point, Angle) {
        let point = Point::new(tamed(point.x), tamed(point.y));
        let beyond = self.beyond_box(point);
        let away = if point.length() - self.radius >= beyond.x.max(beyond.y) {
            Angle::toward(point)
        } else if beyond.x >= beyond.y {
            Angle::from_degrees(if 2 * point.x >= self.ahead - self.behind { 0 } else { 180 })
        } else {
            Angle::from_degrees(if 2 * point.y >= self.left - self.right { 90 } else { -90 })
        };
        (Place::new(point, away).to_outer(Point::new((-self.gap(point)).max(0), 0)), away)
    }

    /// From the outline to a `point` in the robot's frame, within 32 m. It is negative inside.
    #[inline(always)]
    pub(crate) fn gap(&self, point: Point) -> i32 {
        self.gap_under(point, self.beyond_box(point), HUGE).unwrap_or(HUGE)
    }

    /// The same if it is under `most`, for a point that is `from_axle` in any frame, and `beyond`
    /// the box. It takes a square root only where it must.
    pub(crate) fn gap_under(&self, from_axle: Point, beyond: Point, most: i32) -> Option<i32> {
        let (to_side, is_off_a_corner) = (beyond.x.max(beyond.y), beyond.x > 0 && beyond.y > 0);
        // Whatever is nearer than `most` to the box is near enough for its square to fit.
        let is_within =
            |point: Point, radius: i32| point.square() <= radius.wrapping_mul(radius) as u32;
        if to_side >= most || !is_within(from_axle, self.radius + most) {
            return None;
        }
        let to_box = match is_off_a_corner {
            true if !is_within(beyond, most) => return None,
            true if !self.is_round() => root(beyond.square()) as i32,
            _ => to_side,
        };
        let is_in_circle = is_within(from_axle, self.radius + to_box);
        Some(if is_in_circle { to_box } else { root(from_axle.square()) as i32 - self.radius })
    }

    pub(crate) const fn contains(&self, Point { x, y }: Point) -> bool {
        let is_in_box = -self.behind <= x && x <= self.ahead && -self.right <= y && y <= self.left;
        is_in_box && x * x + y * y <= self.radius * self.radius
    }

    /// How far `point` is beyond the nearer end of the box, and beyond its nearer side.
    #[inline]
    pub(crate) fn beyond_box(&self, Point { x, y }: Point) -> Point {
        Point::new((x - self.ahead).max(-self.behind - x), (y - self.left).max(-self.right - y))
    }
}
