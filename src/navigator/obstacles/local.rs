//! The local points: what the lidar has met close to the robot, in the frame of the odometry.
//!
//! There is no buffer for a scan. Neighbouring rays that all met something make a thin *fan*, and
//! when a fan ends, it replaces the older points inside it. So a point stays where no ray has come
//! back from: behind a post, in a blind arc, or too close for the lidar.

use heapless::Vec;

use crate::budget::Budget;
use crate::geometry::{Angle, Point, Rotation};
use crate::zero::zeroed;

const CAPACITY: usize = 160;
/// With more points than this, rays cannot pay for their fans' passes, and old points pile up.
const MANY: usize = 112;

/// A fan ends at the first width, and each costs one pass over the points. One whose rays all go past the
/// horizon says the same of every point in it, so it may have the second.
const WIDEST_FAN: Angle = Angle::from_degrees(8);
const WIDEST_FAR_FAN: Angle = Angle::from_degrees(32);
/// Two rays that are farther apart than this say nothing of what is between them.
const WIDEST_GAP: Angle = Angle::from_degrees(3);
/// The most that two ranges of the same thing differ by, in millimetres.
const NOISE: i32 = 40;
/// The distance between points on one face is a tenth of the range, within these millimetres. A
/// round thing can bulge out between two points by 0.7 of that, which the guard's margin must cover.
const LEAST_SPACING: i32 = 24;
const MOST_SPACING: i32 = 80;

/// The work of a pass over the points, for itself, for each point, and for each that is in line.
const PASS_WORK: i32 = 300;
const POINT_WORK: i32 = 23;
const CLOSE_WORK: i32 = 110;
/// The work of beginning a fan after a gap.
const FAN_WORK: i32 = 400;
/// A pass that has begun may go this far into debt.
const OVERDRAFT: i32 = 3_000;
/// Making room costs more than that and cannot stop halfway, so it takes this much of the budget to begin.
const DEPOSIT: i32 = 1_000;

/// A point that goes within so many millimetres of the lidar adds this many milliseconds to the stir, up to
/// the most. Noise takes a point or two from the edge of a still thing, but not so many.
const NEARBY: i32 = 800;
const STIR: u16 = 150;
const MOST_STIR: u16 = 1_000;
const STIR_OF_NOISE: u16 = 350;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Seen,
    /// One fan has passed through it. A thin thing can slip between two rays once, so it takes a
    /// second fan to remove it.
    Doubted,
    /// The robot has waited for it, and no ray has come back from there meanwhile.
    Silent,
}

/// Its coordinates are the low 16 bits, which is enough to tell where it is from a place nearby.
#[derive(Clone, Copy)]
struct Spot {
    x: i16,
    y: i16,
    /// The number of the fan that made it.
    fan: u8,
    kind: Kind,
}

impl Spot {
    #[inline]
    fn from(self, origin: Point) -> Point {
        let (x, y) = (self.x.wrapping_sub(origin.x as i16), self.y.wrapping_sub(origin.y as i16));
        Point::new(x.into(), y.into())
    }
}

/// A ray that met something.
#[derive(Clone, Copy)]
pub(crate) struct Echo {
    pub(crate) direction: Angle,
    pub(crate) range: i32,
}

impl Echo {
    pub(crate) const ZERO: Self = Self { direction: Angle::ZERO, range: 0 };
}

zeroed! {
    pub(crate) struct LocalPoints {
        spots: Vec<Spot, CAPACITY, u8> = Vec::new(),
        /// By how much the horizon has been drawn in, because the points did not fit.
        pub(crate) squeeze: i32 = 0,
        /// The fan that has begun, and the number of the last that did.
        fan: Option<Fan> = None,
        number: u8 = 0,
        /// It grows as rays pass through where points were, and falls with time.
        stir: u16 = 0,
        /// The last hit that became a point.
        kept: Point = Point::ORIGIN,
    }
}

/// Neighbouring rays that all met something.
#[derive(Clone, Copy)]
struct Fan {
    first: Echo,
    last: Echo,
    nearest: i32,
    farthest: i32,
    /// The hits of the first and the last ray, or any point out of reach if those are.
    first_hit: Point,
    last_hit: Point,
}

/// Where the rays come from, and the circle in which their hits are kept.
pub(crate) struct Viewpoint {
    pub(crate) lidar: Point,
    pub(crate) axle: Point,
    /// The lidar is no farther than this from the axle.
    pub(crate) offset: i32,
    pub(crate) horizon: i32,
}

impl LocalPoints {
    /// Each point from `origin`.
    pub(crate) fn around(&self, origin: Point) -> impl Iterator<Item = Point> {
        self.spots.iter().map(move |spot| spot.from(origin))
    }

    pub(crate) fn has_a_mover_nearby(&self) -> bool {
        self.stir > STIR_OF_NOISE
    }

    pub(crate) fn clear(&mut self) {
        self.spots.clear();
        self.fan = None;
    }

    /// Drops the points from `origin` that `are_gone`.
    pub(crate) fn drop_all(&mut self, origin: Point, are_gone: impl Fn(Point) -> bool) {
        self.retain(|spot| !are_gone(spot.from(origin)));
    }

    /// Of the points from `origin` that `should_echo`, drops those that have not since the last call,
    /// and says whether there were any. An echo would have replaced them.
    pub(crate) fn drop_silent(
        &mut self,
        origin: Point,
        should_echo: impl Fn(Point) -> bool,
    ) -> bool {
        let before = self.spots.len();
        self.retain(|spot| spot.kind != Kind::Silent || !should_echo(spot.from(origin)));
        for spot in self.spots.iter_mut().filter(|spot| should_echo(spot.from(origin))) {
            spot.kind = Kind::Silent;
        }
        self.spots.len() < before
    }

    /// Drops the points that are left behind, and fits the horizon to their number, down to `least`.
    pub(crate) fn tick(&mut self, axle: Point, horizon: i32, least: i32, elapsed: i32) {
        // The horizon goes out again slowly, so that the lidar has filled it before it is trusted.
        self.squeeze = (self.squeeze - (elapsed + 3) / 4).max(0);
        self.stir = self.stir.min(MOST_STIR).saturating_sub(elapsed as u16);
        let mut kept = horizon;
        if self.spots.len() > MANY {
            self.squeeze += (horizon - self.squeeze - least).max(0) / 4;
            kept -= self.squeeze;
        }
        self.drop_beyond(axle, kept);
    }

    fn drop_beyond(&mut self, axle: Point, horizon: i32) {
        let most = horizon.clamp(0, 1 << 15).pow(2) as u32;
        self.retain(|spot| spot.from(axle).square() <= most);
    }

    #[inline(always)]
    fn retain(&mut self, stays: impl Fn(&Spot) -> bool) {
        let mut end = self.spots.len();
        while let Some(index) =
            self.spots.get(..end).and_then(|rest| rest.iter().rposition(|it| !stays(it)))
        {
            self.remove(index);
            end = index;
        }
    }

    /// Puts the last point in place of the one at `index`. It goes field by field, since a whole
    /// copy calls `memmove`, which is slow and takes 1,300 bytes.
    fn remove(&mut self, index: usize) {
        if let (Some(last), Some(spot)) = (self.spots.pop(), self.spots.get_mut(index)) {
            (spot.x, spot.y, spot.fan, spot.kind) = (last.x, last.y, last.fan, last.kind);
        }
    }

    /// Takes in an `echo`. What old points cost to remove is taken from `budget`, while that lasts.
    #[inline(always)]
    pub(crate) fn add(&mut self, view: &Viewpoint, echo: Echo, budget: &Budget) {
        let hit = || view.lidar.plus(echo.direction.rotation().along(echo.range));
        let reach = view.horizon + view.offset;
        let is_narrow =
            |fan: &Fan| (fan.last.direction - fan.first.direction).is_within(WIDEST_FAN);
        let is_next = |fan: &&mut Fan| {
            (echo.direction - fan.last.direction).is_within(WIDEST_GAP)
                && (echo.range > reach || is_narrow(fan))
        };
        let Some(fan) = self.fan.as_mut().filter(is_next) else {
            return self.begin_after_a_gap(view, echo, hit(), budget);
        };
        let is_in_reach = echo.range.min(fan.last.range) <= reach;
        (fan.nearest, fan.farthest) = (fan.nearest.min(echo.range), fan.farthest.max(echo.range));
        fan.last = echo;
        let widest = if fan.nearest > reach { WIDEST_FAR_FAN } else { WIDEST_FAN };
        let is_wide = !(echo.direction - fan.first.direction).is_within(widest);
        if is_in_reach {
            let before = core::mem::replace(&mut fan.last_hit, hit());
            let hit = fan.last_hit;
            self.keep_hit(view, echo.range, before, hit, budget);
        }
        if is_wide && let Some(fan) = self.fan {
            self.replace(view, &fan, false, budget);
            self.begin_fan(echo, fan.last_hit);
        }
    }

    /// Ends the fan at a ray that says nothing.
    pub(crate) fn end_fan(&mut self, view: &Viewpoint, budget: &Budget) {
        if let Some(fan) = self.fan.take() {
            self.keep_edge(view, fan.last_hit, budget);
            self.replace(view, &fan, true, budget);
        }
    }

    fn begin_after_a_gap(&mut self, view: &Viewpoint, echo: Echo, hit: Point, budget: &Budget) {
        budget.spend(FAN_WORK);
        self.end_fan(view, budget);
        self.begin_fan(echo, hit);
        self.keep(view, hit, budget);
    }

    fn begin_fan(&mut self, echo: Echo, hit: Point) {
        let (nearest, farthest) = (echo.range, echo.range);
        self.fan =
            Some(Fan { first: echo, last: echo, nearest, farthest, first_hit: hit, last_hit: hit });
        self.number = self.number.wrapping_add(1);
    }

    /// Keeps a `hit` at `range`, unless a point that was just kept stands for it.
    fn keep_hit(
        &mut self,
        view: &Viewpoint,
        range: i32,
        before: Point,
        hit: Point,
        budget: &Budget,
    ) {
        let spacing = ((range * 13) >> 7).clamp(LEAST_SPACING, MOST_SPACING);
        if !hit.minus(before).is_within(spacing + NOISE) {
            // Both sides of an edge are kept, so that a doorpost does not lose its corner.
            self.keep_edge(view, before, budget);
        } else if hit.minus(self.kept).is_within(spacing) {
            return;
        }
        self.keep(view, hit, budget);
    }

    fn keep_edge(&mut self, view: &Viewpoint, hit: Point, budget: &Budget) {
        if !hit.minus(self.kept).is_within(LEAST_SPACING / 2) {
            self.keep(view, hit, budget);
        }
    }

    /// When the points do not fit, the farthest go, or with no `budget` to find those, this one does.
    /// The guard then trusts only the smaller circle.
    fn keep(&mut self, view: &Viewpoint, point: Point, budget: &Budget) {
        self.kept = point;
        let spot =
            Spot { x: point.x as i16, y: point.y as i16, fan: self.number, kind: Kind::Seen };
        let from_axle = point.minus(view.axle);
        while from_axle.is_within(view.horizon - self.squeeze) && self.spots.push(spot).is_err() {
            if budget.left() <= DEPOSIT {
                self.squeeze = view.horizon - from_axle.length() + 1;
                return;
            }
            self.squeeze += (view.horizon - self.squeeze) / 8 + 1;
            self.drop_beyond(view.axle, view.horizon - self.squeeze);
            let removed = (CAPACITY - self.spots.len()) as i32;
            budget.spend(PASS_WORK + POINT_WORK * CAPACITY as i32 + CLOSE_WORK / 2 * removed);
        }
    }

    /// Removes the older points that the fan has seen again, or seen through.
    fn replace(&mut self, view: &Viewpoint, fan: &Fan, is_last: bool, budget: &Budget) {
        if budget.is_spent() || self.spots.is_empty() {
            return;
        }
        let Fan { first, last, first_hit, last_hit, nearest, farthest } = *fan;
        let width = (last.direction - first.direction).steps();
        let (right, left) = if width < 0 { (last, first) } else { (first, last) };
        let (right, left) = (right.direction.rotation(), left.direction.rotation());
        // Lengths across the fan are in the units of a sine, and a step of an angle is 1.6 of those.
        let slack = (LEAST_SPACING / 2) << Rotation::BITS;
        let strip = width.abs() * 13 / 8 * farthest.min(view.horizon + view.offset) + 3 * slack;
        budget.spend(PASS_WORK + POINT_WORK * self.spots.len() as i32);
        let mut index = self.spots.len();
        while let Some(found) = last_beside(&self.spots, index, view.lidar, right, slack, strip) {
            index = found;
            budget.spend(CLOSE_WORK);
            let Some(spot) = self.spots.get_mut(index).filter(|_| budget.left() > -OVERDRAFT)
            else {
                return;
            };
            let Point { x, y } = spot.from(view.lidar);
            let [aside, past] = [y * right.cos - x * right.sin, y * left.cos - x * left.sin];
            if past > slack || self.number.wrapping_sub(spot.fan) <= 2 {
                continue;
            }
            let range = (x * right.cos + y * right.sin) >> Rotation::BITS;
            let has_gone = if aside < 0 || past > 0 || range <= 0 {
                // A point just outside a fan's free edge is never inside a fan, and would pile up.
                let is_on = |edge| spot.from(edge).square() <= (LEAST_SPACING as u32 / 2).pow(2);
                is_on(first_hit) || is_last && is_on(last_hit)
            } else if range < nearest - NOISE {
                let has_gone = core::mem::replace(&mut spot.kind, Kind::Doubted) == Kind::Doubted;
                if has_gone && range < NEARBY {
                    self.stir = self.stir.wrapping_add(STIR);
                }
                has_gone
            } else {
                range <= farthest + NOISE
            };
            if has_gone {
                self.remove(index);
            }
        }
    }
}

/// The last of the `spots` before `end` that is in a strip of some `width`, which begins `slack` to
/// the right of the line from `origin` along `way`. Most of a fan's work is here.
fn last_beside(
    spots: &[Spot],
    end: usize,
    origin: Point,
    way: Rotation,
    slack: i32,
    width: i32,
) -> Option<usize> {
    spots.get(..end)?.iter().rposition(|spot| {
        let Point { x, y } = spot.from(origin);
        (y * way.cos - x * way.sin + slack) as u32 <= width as u32
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A fast robot chooses its way past a post while that is still far off.
    #[test]
    fn the_front_of_a_far_post_keeps_a_point() {
        let view =
            Viewpoint { lidar: Point::ORIGIN, axle: Point::ORIGIN, offset: 0, horizon: 4_000 };
        for away in (500..3_000).step_by(7).map(f64::from) {
            let (mut near, radius) = (LocalPoints::ZERO, 75.0_f64);
            for quarters in -60..60 {
                let (sin, cos) = (f64::from(quarters) / 4.0).to_radians().sin_cos();
                let depth = (radius * radius - (away * sin).powi(2)).sqrt();
                let direction = Angle::from_steps(quarters * 65_536 / 1_440);
                if depth.is_nan() {
                    near.end_fan(&view, &Budget::new(10_000));
                } else {
                    let range = (away * cos - depth) as i32;
                    near.add(&view, Echo { direction, range }, &Budget::new(10_000));
                }
            }
            let is_in_front = |point: Point| f64::from(point.x) < away - radius + 20.0;
            assert!(near.around(Point::ORIGIN).any(is_in_front), "none at {away}");
        }
    }
}
