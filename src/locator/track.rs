//! Moves a guess until a scan lies on the walls, and judges how well it does.

use core::ops::Range;

use super::outline::{Hit, Outline, UNIT_BITS, cross};
use super::scan::POINTS;
use super::walls::Walls;
use crate::geometry::{Angle, Place, Point};

/// In each pass, a wall pulls the points that are within a cell and this many millimetres of it.
/// The first forgives the odometry, and the last lets go of what only stands near a wall.
const GATES: [i32; 3] = [400, 200, 60];

/// However large the cells, no gate is wider, so that the sums fit 32 bits.
const WIDEST_GATE: i32 = 1_000;

/// A point is on a wall within a cell and this many millimetres, which is a cheap lidar's noise.
const ON_WALL: i32 = 30;

/// A ray is followed to a cell and this many millimetres short of the surface that it met.
const SHORT: i32 = 80;

/// A turn is solved for as the millimetres that it moves a point 2,048 mm away.
const LEVER_BITS: u32 = 11;

/// The weight of one point in the sums.
const POINT: i64 = 1 << (2 * UNIT_BITS);

/// The guess holds still with the weight of two points, so that a lone one cannot throw it.
const DAMPING: i64 = 2 * POINT;

/// A wall across a corridor counts from this weight. Noise in the side walls' normals has less.
const END_WALL: i64 = 3 * POINT;

/// The most that one pass moves a guess, in millimetres.
const LONGEST_STEP: i64 = 500;

/// People may hide all but this many hundredths of the view, and the robot keeps its place.
const LEAST_ON: i32 = 35;

/// How a scan lies on the map, in hundredths of its points. The other points fell short of the
/// walls, which people and furniture explain. Only an open door explains a ray through a wall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    on: i32,
    through: i32,
}

impl Fit {
    /// From 0 to 100. A ray through a wall counts double, against it.
    pub(super) fn score(self) -> i8 {
        (self.on - 2 * self.through).max(0) as i8
    }

    /// Whether a robot that knew its place may go on believing it: enough points are on
    /// walls, and three for each that is through one.
    pub(super) fn holds(self) -> bool {
        self.on >= LEAST_ON && self.through * 3 <= self.on
    }
}

/// A guess at the lidar's place, on its way through the passes.
#[derive(Clone)]
pub(super) struct Fitting {
    pub(super) place: Place,
    /// Whether the odometry has carried it only a short way from a place that fitted.
    is_fresh: bool,
    slice: u8,
    /// In halves of a point.
    on: u8,
    through: u8,
}

impl Fitting {
    pub(super) const fn new(place: Place, is_fresh: bool) -> Self {
        Self { place, is_fresh, slice: 0, on: 0, through: 0 }
    }

    /// Makes one pass, or judges half of the points. The last slice gives the fit.
    pub(super) fn advance(&mut self, walls: &Walls<'_>, outline: &Outline) -> Option<Fit> {
        let slice = usize::from(self.slice);
        self.slice += 1;
        if let Some(gate) = GATES.get(slice) {
            self.correct(walls, outline, (walls.cell() + gate).min(WIDEST_GATE));
            return None;
        }
        if slice == GATES.len() {
            self.judge(walls, outline, 0..POINTS / 2);
            return None;
        }
        self.judge(walls, outline, POINTS / 2..POINTS);
        let share = |halves: u8| i32::from(halves) * 50 / outline.scan.len().max(1) as i32;
        Some(Fit { on: share(self.on), through: share(self.through) })
    }

    /// One damped Gauss-Newton step. A point pulls only along its normal, so the steps that cells
    /// make of a slanting wall do not drag the guess along it.
    #[inline(never)]
    fn correct(&mut self, walls: &Walls<'_>, outline: &Outline, gate: i32) {
        let eye = walls.spot(self.place.at);
        let (mut all, mut flat) = (Sums::default(), Sums::default());
        for hit in (0..POINTS).map_while(outline.facing(self.place.angle)) {
            let Some(normal) = hit.normal else { continue };
            let (way, slant) = if normal.x.abs() > normal.y.abs() {
                (Point::new(normal.x.signum(), 0), normal.x.abs())
            } else {
                (Point::new(0, normal.y.signum()), normal.y.abs())
            };
            let spot = eye.plus(walls.scaled(hit.at));
            let Some(distance) = walls.distance(spot, way, gate) else { continue };
            let lever = cross(hit.at, normal) >> LEVER_BITS;
            let terms = [normal.x, normal.y, lever, (distance * slant) >> UNIT_BITS];
            all.add(terms);
            if hit.is_flat {
                flat.add(terms);
            }
        }
        // Along a bare corridor only noise pulls, and turn after turn it would walk the guess away.
        // A corridor is where flat walls are over a third of what pulls, and all run one way.
        let [across, along] = flat.weights();
        let is_corridor = along < END_WALL && 3 * across > all.weights().iter().sum();
        let (step, turn) =
            if is_corridor && self.is_fresh { flat.solve(false) } else { all.solve(true) };
        self.place = Place::new(self.place.at.plus(step), self.place.angle + turn);
    }

    #[inline(never)]
    fn judge(&mut self, walls: &Walls<'_>, outline: &Outline, indices: Range<usize>) {
        let eye = walls.spot(self.place.at);
        for hit @ Hit { at, .. } in indices.map_while(outline.facing(self.place.angle)) {
            let spot = eye.plus(walls.scaled(at));
            let is_on = [Point::new(at.x.signum(), 0), Point::new(0, at.y.signum())]
                .into_iter()
                .any(|way| walls.distance(spot, way, walls.cell() + ON_WALL).is_some());
            let short = eye.plus(walls.scaled(hit.deeper(-walls.cell() - SHORT)));
            match (is_on, walls.is_between(eye, short)) {
                (true, false) => self.on += 2,
                // It may only have grazed a corner, or a speck on the map.
                (true, true) => self.on += 1,
                (false, true) => self.through += 2,
                (false, false) => {}
            }
        }
    }
}

/// The normal equations for a step in x and y and a turn, each with its right-hand side.
///
/// They are solved along `u`, which is the way that most normals point, and `v`, which is across
/// that. Those two do not depend on each other.
#[derive(Default)]
struct Sums([[i32; 4]; 3]);

impl Sums {
    fn add(&mut self, terms: [i32; 4]) {
        for (row, factor) in self.0.iter_mut().zip(terms) {
            row.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
        }
    }

    /// Its direction is twice that of `u`, and its length is how much more weight `u` has than `v`.
    fn spread(&self) -> Point {
        let [[xx, xy, ..], [_, yy, ..], _] = self.0;
        Point::new(xx - yy, 2 * xy)
    }

    /// The weight of the points that face along `u`, and along `v`.
    fn weights(&self) -> [i64; 2] {
        let ([[xx, ..], [_, yy, ..], _], spread) = (self.0, self.spread().length());
        [xx + yy + spread, xx + yy - spread].map(|twice| i64::from(twice / 2))
    }

    #[inline(never)]
    fn solve(&self, moves_along_v: bool) -> (Point, Angle) {
        let [[_, _, xt, x], [_, _, yt, y], [_, _, tt, t]] = self.0;
        let axes = Angle::from_steps(Angle::toward(self.spread()).steps() / 2);
        let on_axes = |x, y| {
            let Point { x: u, y: v } = Place::new(Point::ORIGIN, axes).to_inner(Point::new(x, y));
            [u, if moves_along_v { v } else { 0 }].map(i64::from)
        };
        let [uu, vv] = self.weights().map(|weight| weight + DAMPING);
        let ([ut, vt], [u, v]) = (on_axes(xt, yt), on_axes(x << UNIT_BITS, y << UNIT_BITS));

        let over = |sum: i64, weight: i64| sum / weight.max(DAMPING);
        let step = |pull, weight| over(pull, weight).clamp(-LONGEST_STEP, LONGEST_STEP);
        let turn = step(
            (i64::from(t) << UNIT_BITS) - over(ut * u, uu) - over(vt * v, vv),
            i64::from(tt) + DAMPING - over(ut * ut, uu) - over(vt * vt, vv),
        );
        let step = Point::new(step(u - ut * turn, uu) as i32, step(v - vt * turn, vv) as i32);
        // A millimetre at the lever's end is 163/32 steps of an angle.
        (axes.rotation().turn(step), Angle::from_steps(turn as i32 * 163 / 32))
    }
}
