//! One turn of the lidar, thinned to a few points.

use crate::geometry::{Angle, Place, Point};
use crate::robot::{Lidar, Ray};

/// The most points that are kept of a turn.
pub(super) const POINTS: usize = 96;

/// A hit nearer than this, in millimetres, is most likely on the robot itself.
const NEAREST: u16 = 200;

/// No point is farther than this along either axis, in millimetres, so products fit 32 bits.
const FARTHEST: u32 = 15_000;

/// A turn ends once the bearing has moved this far, either way. It is a little short of a full
/// turn, so that the turns of a lidar with a blind side come to end at that side.
const TURN: u32 = Angle::from_degrees(175).steps() as u32 * 2;

/// A turn that has taken more travel than this, in millimetres, was cut by a silence.
const LONGEST_TURN: u32 = 500;

/// How far the robot has moved in all, in millimetres that wrap. It measures how much the odometry
/// may have drifted, so a full turn on the spot counts as 2 m.
#[derive(Clone)]
pub(super) struct Travel {
    total: u32,
    counted_to: Place,
}

impl Travel {
    pub(super) const NONE: Self = Self { total: 0, counted_to: Place::ORIGIN };

    /// A shorter move waits to be counted, so that a robot that trembles gets nowhere.
    const STEP: i32 = 50;

    pub(super) fn update(&mut self, odometry: Place) -> u32 {
        let turn = (odometry.angle - self.counted_to.angle).steps().abs() / 32;
        let step = odometry.at.minus(self.counted_to.at).length() + turn;
        if step >= Self::STEP {
            (self.total, self.counted_to) = (self.total.wrapping_add(step as u32), odometry);
        }
        self.total
    }
}

/// Hits in the order of their bearings, as seen from one place.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    points: [[i16; 2]; POINTS],
    len: u8,
    /// Where the lidar was as the turn began, by the odometry. The points are in this frame.
    pub(super) eye: Place,
    /// The robot's travel at that time.
    pub(super) travel: u32,
}

impl Scan {
    pub(super) const EMPTY: Self =
        Self { points: [[0; 2]; POINTS], len: 0, eye: Place::ORIGIN, travel: 0 };

    pub(super) fn len(&self) -> usize {
        self.len.into()
    }

    pub(super) fn get(&self, index: usize) -> Option<Point> {
        let [x, y] = *self.points.get(index).filter(|_| index < self.len())?;
        Some(Point::new(x.into(), y.into()))
    }

    /// Whether it has points in most of the eight directions.
    pub(super) fn is_all_round(&self) -> bool {
        let octant = |Point { x, y }| {
            u8::from(x < 0) | u8::from(y < 0) << 1 | u8::from(x.abs() < y.abs()) << 2
        };
        let points = (0..POINTS).map_while(|index| self.get(index));
        points.fold(0_u8, |seen, point| seen | 1 << octant(point)).count_ones() >= 6
    }
}

/// The turn that the lidar is making.
#[derive(Clone)]
pub(super) struct Turn {
    scan: Scan,
    bearing: Angle,
    swept: u32,
    hits: u16,
    /// It keeps one hit, and then skips this many.
    gap: u16,
    to_skip: u16,
    has_begun: bool,
}

impl Turn {
    pub(super) const NONE: Self = Self {
        scan: Scan::EMPTY,
        bearing: Angle::ZERO,
        swept: 0,
        hits: 0,
        gap: 0,
        to_skip: 0,
        has_begun: false,
    };

    /// Takes a packet, and calls `on_scan` with each turn that it ends.
    pub(super) fn add(
        &mut self,
        lidar: &Lidar,
        odometry: Place,
        travel: u32,
        rays: &[Ray],
        mut on_scan: impl FnMut(&Scan),
    ) {
        self.has_begun &= travel.wrapping_sub(self.scan.travel) <= LONGEST_TURN;
        let seen_from =
            |eye: Place| (eye.to_inner(odometry.at), (odometry.angle - eye.angle).rotation());
        let mut robot = seen_from(self.scan.eye);
        for &ray in rays {
            self.swept += (ray.bearing - self.bearing).steps().unsigned_abs();
            self.bearing = ray.bearing;
            if !self.has_begun || self.swept >= TURN {
                if self.has_begun {
                    on_scan(&self.scan);
                }
                self.begin(Place::new(odometry.to_outer(lidar.mount.at), odometry.angle), travel);
                robot = seen_from(self.scan.eye);
            }
            if let Some(hit) = lidar.hit(ray).filter(|_| ray.range >= NEAREST) {
                self.offer(robot.0.plus(robot.1.turn(hit)));
            }
        }
    }

    pub(super) fn abandon(&mut self) {
        self.has_begun = false;
    }

    /// The gap is the one that would just have fitted the last turn's hits.
    fn begin(&mut self, eye: Place, travel: u32) {
        self.gap = self.hits.saturating_sub(1) / POINTS as u16;
        (self.scan.eye, self.scan.travel, self.scan.len) = (eye, travel, 0);
        (self.swept, self.hits, self.to_skip, self.has_begun) = (0, 0, 0, true);
    }

    fn offer(&mut self, hit: Point) {
        if hit.x.unsigned_abs().max(hit.y.unsigned_abs()) > FARTHEST {
            return;
        }
        self.hits = self.hits.saturating_add(1);
        if self.to_skip > 0 {
            self.to_skip -= 1;
            return;
        }
        if self.scan.len() == POINTS {
            self.halve();
        }
        if let Some(point) = self.scan.points.get_mut(usize::from(self.scan.len)) {
            *point = [hit.x as i16, hit.y as i16];
            self.scan.len += 1;
        }
        self.to_skip = self.gap;
    }

    /// Makes room, when a turn has more hits than the last one had.
    fn halve(&mut self) {
        for index in 0..POINTS / 2 {
            self.scan.points.swap(index, 2 * index);
        }
        self.scan.len /= 2;
        self.gap = self.gap.saturating_mul(2) | 1;
    }
}
