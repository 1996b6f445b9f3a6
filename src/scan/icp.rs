//! Point-to-line ICP: it moves a guess until a scan lies on the walls, and judges how well it does.

use super::pulls::Pulls;
use super::surfaces::{Hit, Surfaces, UNIT_BITS};
use super::turn::POINTS;
use super::walls::Walls;
use crate::geometry::{Angle, Place, Point};

/// In each pass, a wall pulls the points that are within a cell and this many millimetres of it.
/// The first forgives the odometry, and the last lets go of what only stands near a wall.
const GATES: [i32; 3] = [400, 200, 60];

/// The same for a guess from a search or after a jolt, and for one that is sure. A wider gate would fit a sofa that was
/// moved to its old outline.
const SEARCH_GATES: [i32; 3] = [200, 60, 30];
const SURE_GATES: [i32; 3] = [30, 100, 30];

/// A guess that the first pass moves by no more than this many millimetres skips the second. One that
/// was sure skips the third too.
const SETTLED: i32 = 25;

/// However large the cells, no gate is wider, so that the sums fit 32 bits.
const WIDEST_GATE: i32 = 1_000;

/// A point is on a wall within a cell and this many millimetres, which is a cheap lidar's noise.
const ON_WALL: i32 = 30;

/// A ray is followed to a cell and this many millimetres short of the surface that it met.
const SHORT: i32 = 80;

/// People may hide all but this many hundredths of the view, and the robot keeps its place.
const LEAST_ON: i32 = 35;

/// From one scan to the next, no more hundredths of the view come to lie through walls, unless the robot
/// has been carried off.
const GRADUAL: i32 = 10;

/// How a scan lies on the map, in hundredths of its points. The other points fell short of the
/// walls, which people and furniture explain. Only an open door or moved furniture explains a
/// ray through a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    pub(crate) on: i32,
    pub(crate) through: i32,
    /// The number of points that a wall pulled in the last pass.
    pub(crate) pulled: u8,
    /// The direction of a bare corridor, along which no wall has confirmed the place.
    pub(crate) corridor: Option<Angle>,
}

impl Fit {
    /// From 0 to 100. A ray through a wall counts double, against it.
    pub(crate) fn score(self) -> i8 {
        (self.on - 2 * self.through).max(0) as i8
    }

    /// Whether a robot that knew its place may go on believing it: enough points are on walls, and
    /// three for each that is through one. Furniture that has been moved comes into view bit by bit, so
    /// two will do if the last fit had nearly as many `through`.
    pub(crate) fn holds(self, through: i32) -> bool {
        let needed = if self.through <= through + GRADUAL { 2 } else { 3 };
        self.on >= LEAST_ON && self.through * needed <= self.on
    }
}

/// A guess at the lidar's place, on its way through the passes.
#[derive(Clone)]
pub(crate) struct Icp {
    pub(crate) place: Place,
    prior: Prior,
    pass: u8,
    pulled: u8,
    /// Whether the last pass saw a bare corridor, and its direction.
    is_corridor: bool,
    along: Angle,
}

/// What is known of a guess before the scan.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Prior {
    Rough,
    /// A correlative search has found it.
    Searched,
    /// The odometry has carried it only a short way from a place that fitted.
    Fresh,
    /// That place fitted much worse than the one before it, as after a shove.
    Jolted,
    /// That place was right, too, to within a narrow gate.
    Sure,
}

impl Icp {
    pub(crate) const fn new(place: Place, prior: Prior) -> Self {
        Self { place, prior, pass: 0, pulled: 0, is_corridor: false, along: Angle::ZERO }
    }

    /// Makes one pass, or after the last one gives the fit.
    pub(crate) fn advance(&mut self, walls: &Walls<'_>, surfaces: &Surfaces) -> Option<Fit> {
        let gates = match self.prior {
            Prior::Rough | Prior::Fresh => &GATES,
            Prior::Searched | Prior::Jolted => &SEARCH_GATES,
            Prior::Sure => &SURE_GATES,
        };
        let Some(gate) = gates.get(usize::from(self.pass)) else {
            return Some(self.judge(walls, surfaces));
        };
        // A guess may lean half a cell toward one wall, and the opposite one must still pull it back.
        let moved = self.correct(walls, surfaces, (walls.cell() + gate).min(WIDEST_GATE));
        let skipped = if self.prior == Prior::Sure { 2 } else { 1 };
        self.pass += 1 + if self.pass == 0 && moved <= SETTLED { skipped } else { 0 };
        None
    }

    /// One step. A point pulls only along its normal, so the steps that cells make of a slanting
    /// wall do not drag the guess along it. It gives about how far the points have moved.
    #[inline(never)]
    fn correct(&mut self, walls: &Walls<'_>, surfaces: &Surfaces, gate: i32) -> i32 {
        let eye = walls.spot(self.place.at);
        self.pulled = 0;
        let mut pulls = Pulls::ZERO;
        for hit in (0..POINTS).map_while(surfaces.facing(self.place.angle)) {
            let Some(normal) = hit.normal else { continue };
            let (way, slant) = if normal.x.abs() > normal.y.abs() {
                (Point::new(normal.x.signum(), 0), normal.x.abs())
            } else {
                (Point::new(0, normal.y.signum()), normal.y.abs())
            };
            let spot = eye.plus(walls.scaled(hit.at));
            let Some(distance) = walls.distance(spot, way, gate) else { continue };
            self.pulled += 1;
            pulls.add(hit.at, normal, hit.is_flat, (distance * slant) >> UNIT_BITS);
        }
        let step = pulls.solve(matches!(self.prior, Prior::Rough | Prior::Searched));
        (self.is_corridor, self.along) = (step.is_corridor, step.along);
        self.place = Place::new(self.place.at.plus(step.by.at), self.place.angle + step.by.angle);
        step.size
    }

    #[inline(never)]
    fn judge(&self, walls: &Walls<'_>, surfaces: &Surfaces) -> Fit {
        // In halves of a point.
        let (mut on, mut through) = (0, 0);
        let eye = walls.spot(self.place.at);
        for hit @ Hit { at, .. } in (0..POINTS).map_while(surfaces.facing(self.place.angle)) {
            let spot = eye.plus(walls.scaled(at));
            let is_on =
                |x, y| walls.distance(spot, Point::new(x, y), walls.cell() + ON_WALL).is_some();
            let is_on = is_on(at.x.signum(), 0) || is_on(0, at.y.signum());
            let short = eye.plus(walls.scaled(hit.deeper(hit.inward(), -walls.cell() - SHORT)));
            match (is_on, walls.is_between(eye, short)) {
                (true, false) => on += 2,
                // It may only have grazed a corner, or a speck on the map.
                (true, true) => on += 1,
                (false, true) => through += 2,
                (false, false) => {}
            }
        }
        let share = |halves: usize| (halves * 50 / surfaces.scan.len().max(1)) as i32;
        Fit {
            on: share(on),
            through: share(through),
            pulled: self.pulled,
            corridor: self.is_corridor.then_some(self.along),
        }
    }
}
