//! A scan, and the way that the surface faces at each of its points.

use super::turn::{POINTS, Scan};
use crate::geometry::{Angle, Point};

/// A direction is a point that is about 2 to this power from the origin.
pub(crate) const UNIT_BITS: u32 = 7;
const UNIT: i32 = (1 << UNIT_BITS) - 1;

/// Points that are closer than this, in millimetres, show the lidar's noise more than the surface.
const BASELINE: u32 = 100;

/// The points that are tried on each side, which bounds the work.
const MOST_NEIGHBOURS: u32 = 8;

#[derive(Clone)]
pub(crate) struct Surfaces {
    pub(crate) scan: Scan,
    /// Zero for a point that stands alone. The lowest bit of the second is [`Hit::is_flat`].
    normals: [[i8; 2]; POINTS],
}

/// A point of a scan, as an offset from the lidar along the map's axes.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub(crate) at: Point,
    /// The direction straight into the surface, if the point's neighbours show one.
    pub(crate) normal: Option<Point>,
    /// Whether the surface is straight for a [`BASELINE`] on each side, so the normal is good.
    pub(crate) is_flat: bool,
}

impl Hit {
    /// The direction into what was hit.
    pub(crate) fn inward(self) -> Point {
        self.normal.unwrap_or_else(|| direction(self.at))
    }

    /// The point that lies `depth` millimetres from it in a direction.
    pub(crate) fn deeper(self, Point { x, y }: Point, depth: i32) -> Point {
        self.at.plus(Point::new((x * depth) >> UNIT_BITS, (y * depth) >> UNIT_BITS))
    }
}

impl Surfaces {
    pub(crate) const ZERO: Self = Self { scan: Scan::ZERO, normals: [[0; 2]; POINTS] };

    /// Works out the normals of a new scan.
    pub(crate) fn find_normals(&mut self) {
        for (index, slot) in self.normals.iter_mut().enumerate() {
            let (Point { x, y }, is_flat) =
                normal(&self.scan, index).unwrap_or((Point::ORIGIN, false));
            *slot = [x as i8, y as i8 & !1 | i8::from(is_flat)];
        }
    }

    /// Those of its hits that are within `range` millimetres.
    pub(crate) fn within(&self, range: i32) -> Self {
        let mut near = Self::ZERO;
        let hits = self
            .normals
            .iter()
            .enumerate()
            .map_while(|(index, it)| Some((self.scan.get(index)?, it)));
        for ((point, normal), slot) in
            hits.filter(|it| it.0.is_within(range)).zip(&mut near.normals)
        {
            near.scan.push(point);
            *slot = *normal;
        }
        near
    }

    pub(crate) fn has_normal(&self, index: usize) -> bool {
        self.normals.get(index).is_some_and(|&[x, y]| x | y != 0)
    }

    /// The hit at `index`, in the scan's own frame.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<Hit> {
        let [x, y] = *self.normals.get(index)?;
        let normal = (x | y != 0).then(|| Point::new(x.into(), y.into()));
        Some(Hit { at: self.scan.get(index)?, normal, is_flat: y & 1 != 0 })
    }

    /// Gives the hit at each index, if the scan's frame is turned by `angle`.
    pub(crate) fn facing(&self, angle: Angle) -> impl Fn(usize) -> Option<Hit> {
        let rotation = angle.rotation();
        move |index| {
            let [x, y] = *self.normals.get(index)?;
            let normal = (x | y != 0).then(|| rotation.turn(Point::new(x.into(), y.into())));
            Some(Hit { at: rotation.turn(self.scan.get(index)?), normal, is_flat: y & 1 != 0 })
        }
    }
}

/// The normal at a point, and whether the surface is flat there.
fn normal(scan: &Scan, index: usize) -> Option<(Point, bool)> {
    let point = scan.get(index)?;
    let to_neighbour = |side, baseline| to_neighbour(scan, index, side, baseline);
    let flat = chord(to_neighbour(-1, BASELINE)?, to_neighbour(1, BASELINE)?);
    let along = flat.or_else(|| {
        // At a corner or an edge, the nearer neighbour is on the same thing if it is close.
        let (before, after) = (to_neighbour(-1, 0)?, to_neighbour(1, 0)?);
        let nearer = if before.square() < after.square() { before } else { after };
        chord(before, after).or((nearer.square() < point.square() / 64).then_some(nearer))
    })?;
    let side = point.cross(along).signum();
    Some((direction(Point::new(along.y * side, -along.x * side)), flat.is_some()))
}

/// From a point to the first one on that `side` which is at least `baseline` away.
fn to_neighbour(scan: &Scan, mut index: usize, side: isize, baseline: u32) -> Option<Point> {
    let point = scan.get(index)?;
    for _ in 0..MOST_NEIGHBOURS {
        index = index.wrapping_add_signed(side);
        let offset = scan.get(index)?.minus(point);
        if offset.square() >= baseline * baseline {
            return Some(offset);
        }
    }
    None
}

/// From one neighbour of a point to the other, if the three bend by less than 27 degrees.
fn chord(before: Point, after: Point) -> Option<Point> {
    let is_straight = before.cross(after).abs() < -(before.x * after.x + before.y * after.y) / 2;
    is_straight.then(|| after.minus(before))
}

fn direction(toward: Point) -> Point {
    let scale = (((UNIT as u32) << 16) / toward.rough_length().max(1)) as i32;
    Point::new(toward.x * scale / (1 << 16), toward.y * scale / (1 << 16))
}
