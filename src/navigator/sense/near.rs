//! The near points: what the sensors have met close to the robot, in the frame of the odometry.
//!
//! There is no buffer for a scan. Neighbouring rays that all met something make a thin *fan*, and
//! when a fan ends, it replaces the older points inside it. So a point stays where no ray has come
//! back from: behind a post, in a blind arc, or too close for the lidar.

use heapless::Vec;

use crate::geometry::{Angle, Point, Rotation};

const CAPACITY: usize = 160;

/// A fan ends at this width, so that each costs one pass over the points.
const WIDEST_FAN: Angle = Angle::from_degrees(8);
/// Two rays that are farther apart than this say nothing of what is between them.
const WIDEST_GAP: Angle = Angle::from_degrees(3);
/// The most that two ranges of the same thing differ by, in millimetres.
const NOISE: i32 = 40;
/// The least distance between points on one face, in millimetres. It grows with the range.
const LEAST_SPACING: i32 = 24;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Seen,
    /// One fan has passed through it. A thin thing can slip between two rays once, so it takes a
    /// second fan to remove it.
    Doubted,
    /// A bumper or a cliff sensor found it, and no ray removes it.
    Felt,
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

/// A ray that met something, in the frame of the odometry.
#[derive(Clone, Copy)]
pub(super) struct Echo {
    pub(super) direction: Angle,
    pub(super) range: i32,
    pub(super) hit: Point,
}

impl Echo {
    const ZERO: Self = Self { direction: Angle::ZERO, range: 0, hit: Point::ORIGIN };
}

#[derive(Clone)]
pub(in crate::navigator) struct Near {
    spots: Vec<Spot, CAPACITY, u8>,
    /// By how much the horizon has been drawn in, because the points did not fit.
    pub(in crate::navigator) squeeze: i32,
    /// Whether a fan has begun. If so, the next five fields describe it.
    has_fan: bool,
    first: Echo,
    last: Echo,
    nearest: i32,
    farthest: i32,
    /// The last hit that became a point.
    kept: Point,
    fan: u8,
}

/// Where the rays come from, and the circle in which their hits are kept.
pub(super) struct Viewpoint {
    pub(super) lidar: Point,
    pub(super) axle: Point,
    pub(super) horizon: i32,
}

impl Near {
    pub(in crate::navigator) const ZERO: Self = Self {
        spots: Vec::new(),
        squeeze: 0,
        has_fan: false,
        first: Echo::ZERO,
        last: Echo::ZERO,
        nearest: 0,
        farthest: 0,
        kept: Point::ORIGIN,
        fan: 0,
    };

    /// Each point from `origin`, and whether it was felt and not seen.
    pub(in crate::navigator) fn around(
        &self,
        origin: Point,
    ) -> impl Iterator<Item = (Point, bool)> {
        self.spots.iter().map(move |spot| (spot.from(origin), spot.kind == Kind::Felt))
    }

    pub(super) fn clear(&mut self) {
        self.spots.clear();
        self.has_fan = false;
    }

    pub(super) fn forget_felt(&mut self) {
        self.spots.retain(|spot| spot.kind != Kind::Felt);
    }

    pub(super) fn drop_beyond(&mut self, axle: Point, horizon: i32) {
        self.spots.retain(|spot| spot.from(axle).is_within(horizon));
    }

    pub(super) fn feel(&mut self, view: &Viewpoint, point: Point) {
        let is_it = |(spot, is_felt): (Point, bool)| is_felt && spot.is_within(LEAST_SPACING);
        if !self.around(point).any(is_it) {
            self.keep(view, point, Kind::Felt);
        }
    }

    pub(super) fn add(&mut self, view: &Viewpoint, echo: Echo) {
        let spacing = LEAST_SPACING.max((echo.range * 13) >> 7);
        let is_neighbour = (echo.direction - self.last.direction).is_within(WIDEST_GAP);
        if !(self.has_fan && is_neighbour) {
            self.end_fan(view);
            self.begin_fan(echo);
            self.keep(view, echo.hit, Kind::Seen);
        } else if !echo.hit.minus(self.last.hit).is_within(spacing + NOISE) {
            // Both sides of an edge are kept, so that a doorpost does not lose its corner.
            self.keep_last(view);
            self.keep(view, echo.hit, Kind::Seen);
        } else if !echo.hit.minus(self.kept).is_within(spacing) {
            self.keep(view, echo.hit, Kind::Seen);
        }
        self.last = echo;
        (self.nearest, self.farthest) =
            (self.nearest.min(echo.range), self.farthest.max(echo.range));
        if !(echo.direction - self.first.direction).is_within(WIDEST_FAN) {
            self.replace(view, false);
            self.begin_fan(echo);
        }
    }

    /// Ends the fan at a ray that says nothing.
    pub(super) fn end_fan(&mut self, view: &Viewpoint) {
        if core::mem::take(&mut self.has_fan) {
            self.keep_last(view);
            self.replace(view, true);
        }
    }

    fn begin_fan(&mut self, echo: Echo) {
        (self.first, self.last, self.nearest, self.farthest) = (echo, echo, echo.range, echo.range);
        (self.has_fan, self.fan) = (true, self.fan.wrapping_add(1));
    }

    fn keep_last(&mut self, view: &Viewpoint) {
        if !self.last.hit.minus(self.kept).is_within(LEAST_SPACING / 2) {
            self.keep(view, self.last.hit, Kind::Seen);
        }
    }

    fn keep(&mut self, view: &Viewpoint, point: Point, kind: Kind) {
        self.kept = point;
        let spot = Spot { x: point.x as i16, y: point.y as i16, fan: self.fan, kind };
        // When they do not fit, the farthest go. The guard then trusts only the smaller circle.
        while point.minus(view.axle).is_within(view.horizon - self.squeeze)
            && self.spots.push(spot).is_err()
        {
            self.squeeze += (view.horizon - self.squeeze) / 8 + 1;
            self.drop_beyond(view.axle, view.horizon - self.squeeze);
        }
    }

    /// Removes the older points that the fan has seen again, or seen through.
    fn replace(&mut self, view: &Viewpoint, is_last: bool) {
        let Self { first, last, nearest, farthest, fan, .. } = *self;
        let is_clockwise = (last.direction - first.direction).steps() < 0;
        let (right, left) = if is_clockwise { (last, first) } else { (first, last) };
        let (right, left) = (right.direction.rotation(), left.direction.rotation());
        // A point just outside a fan's free edge is never inside a fan, and would pile up.
        let is_on_an_edge = |spot: &Spot| {
            let is_on = |edge| spot.from(edge).is_within(LEAST_SPACING / 2);
            is_on(first.hit) || is_last && is_on(last.hit)
        };
        self.spots.retain_mut(|spot| {
            // How far the point is to the left of each edge, in the units of a sine.
            let Point { x, y } = spot.from(view.lidar);
            let [aside, past] = [y * right.cos - x * right.sin, y * left.cos - x * left.sin];
            let slack = (LEAST_SPACING / 2) << Rotation::BITS;
            if aside < -slack
                || past > slack
                || spot.kind == Kind::Felt
                || fan.wrapping_sub(spot.fan) <= 2
            {
                return true;
            }
            let range = (x * right.cos + y * right.sin) >> Rotation::BITS;
            if aside < 0 || past > 0 || range <= 0 {
                return !is_on_an_edge(spot);
            }
            if range < nearest - NOISE {
                return core::mem::replace(&mut spot.kind, Kind::Doubted) == Kind::Seen;
            }
            range > farthest + NOISE
        });
    }
}
