//! One turn of the lidar, thinned to a few points.

use core::ops::Range;

use crate::geometry::{Angle, Place, Point};
use crate::robot::{Lidar, Ray};
use crate::zero::zeroed;

/// The most points that are kept of a turn.
pub(crate) const POINTS: usize = 96;

/// A scan with fewer points says nothing.
const FEWEST_POINTS: usize = 20;

/// A hit nearer than this, in millimetres, is most likely on the robot itself.
const NEAREST: u16 = 200;

/// No range is longer than this, in millimetres, and the lidar moves no farther than the second
/// during a turn. So the products of two points' offsets fit 32 bits.
const FARTHEST: u16 = 15_000;
const WIDEST_SHIFT: i32 = 1_000;

/// A view is all round with hits in this many sixteenths of a turn. Half a turn has 9 or 10.
const ALL_ROUND: u32 = 11;

/// A turn ends once the bearing has moved this far, either way. It is a little short of a full
/// turn, so that the turns of a lidar with a blind side come to end at that side.
const TURN: i32 = Angle::from_degrees(175).steps() * 2;

/// For a map it is whole, unless it can end at such a side.
const WHOLE_TURN: i32 = Angle::from_degrees(179).steps() * 2;
const TURN_TO_A_GAP: i32 = Angle::from_degrees(150).steps() * 2;

/// The bearings of a lidar that triangulates may step back by this much. A longer step is a gap.
const STEP_BACK: Angle = Angle::from_degrees(20);

/// A hit that is this many millimetres nearer than those that are kept on both sides of it is on something thin.
const STANDS_OUT: u16 = 150;

/// A turn that has taken more travel than this, in millimetres, was cut by a silence.
const LONGEST_TURN: u32 = 500;

/// Odometry alone carries a place for this many millimetres of travel.
pub(crate) const LONGEST_BLIND: i32 = 3_000;

/// Over this travel the odometry is as good as a scan. A place that was lost can be taken up again
/// within it, as when a crowd has passed.
pub(crate) const FRESH: i32 = 300;

/// How far the robot has moved in all, in millimetres that wrap. It measures how much the odometry
/// may have drifted, so a full turn on the spot counts as 2 m.
#[derive(Clone)]
pub(crate) struct Travel {
    total: u32,
    counted_to: Place,
}

impl Travel {
    pub(crate) const ZERO: Self = Self { total: 0, counted_to: Place::ORIGIN };

    /// A shorter move waits to be counted, so that a robot that trembles gets nowhere.
    const STEP: u32 = 50;

    pub(crate) fn update(&mut self, odometry: Place) -> u32 {
        let turn = (odometry.angle - self.counted_to.angle).steps().unsigned_abs() / 32;
        let step = odometry.at.minus(self.counted_to.at).rough_length() + turn;
        if step >= Self::STEP {
            (self.total, self.counted_to) = (self.total.wrapping_add(step), odometry);
        }
        self.total
    }
}

zeroed! {
    /// Hits in the order of their bearings, as seen from one place.
    #[derive(Copy)]
    pub(crate) struct Scan {
        /// Where the lidar was as the turn began, by the odometry.
        origin: Point = Point::ORIGIN,
        /// The robot's travel at that time.
        pub(crate) travel: u32 = 0,
        len: u8 = 0,
        /// A bit for each sixteenth of a turn that has a point.
        sectors: u16 = 0,
        /// Each has `x` in its low half and `y` in its high half, so that it moves as one word.
        points: [i32; POINTS] = [0; POINTS],
    }
}

impl Scan {
    /// The frame of the points. It has the odometry's axes, so a ray is turned only once.
    pub(crate) const fn eye(&self) -> Place {
        Place::new(self.origin, Angle::ZERO)
    }

    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<Point> {
        let both = *self.points.get(index).filter(|_| index < self.len())?;
        Some(Point::new((both as i16).into(), both >> 16))
    }

    /// Says whether there was room.
    #[inline(always)]
    pub(super) fn push(&mut self, Point { x, y }: Point) -> bool {
        let Some(point) = self.points.get_mut(usize::from(self.len)) else { return false };
        *point = x & 0xFFFF | y << 16;
        self.len += 1;
        true
    }

    /// Whether it has too few points to say anything.
    pub(crate) fn is_blind(&self) -> bool {
        self.len() < FEWEST_POINTS
    }

    /// Becomes `other`, or empty if that is blind.
    pub(crate) fn take(&mut self, other: &Self) {
        if !other.is_blind() {
            *self = *other;
        } else {
            self.len = 0;
        }
    }

    /// Puts the points in the order of their directions from the origin, and writes those down.
    pub(super) fn sort(&mut self, bearings: &mut [u16; POINTS]) {
        let len = self.len().min(POINTS);
        for (index, bearing) in bearings.iter_mut().enumerate() {
            *bearing = self.get(index).map_or(u16::MAX, |it| Angle::toward(it).steps() as u16);
        }
        let (Some(points), Some(bearings)) = (self.points.get_mut(..len), bearings.get_mut(..len))
        else {
            return;
        };
        // A lidar gives them in order but for the way it turns and where it began, and three
        // reversals mend that. Only the robot's own motion is then left for the insertion sort.
        let rises =
            bearings.iter().zip(bearings.iter().skip(1)).filter(|(this, next)| this < next).count();
        if rises < len / 2 {
            reverse(points, bearings, 0..len);
        }
        let least = bearings.iter().enumerate().min_by_key(|it| *it.1).map_or(0, |it| it.0);
        for part in [0..least, least..len, 0..len] {
            reverse(points, bearings, part);
        }
        for sorted in 1..len {
            let mut pairs = bearings.iter_mut().zip(points.iter_mut()).take(sorted + 1).rev();
            let Some(mut hole) = pairs.next() else { break };
            let new = (*hole.0, *hole.1);
            for before in pairs.take_while(|before| *before.0 > new.0) {
                (*hole.0, *hole.1) = (*before.0, *before.1);
                hole = before;
            }
            (*hole.0, *hole.1) = new;
        }
    }

    pub(crate) fn is_all_round(&self) -> bool {
        self.sectors.count_ones() >= ALL_ROUND
    }
}

fn reverse(points: &mut [i32], bearings: &mut [u16], part: Range<usize>) {
    // The library's `reverse` keeps a check that can panic, where it is not inlined.
    fn flip<T>(mut items: &mut [T]) {
        while let [first, middle @ .., last] = items {
            core::mem::swap(first, last);
            items = middle;
        }
    }
    flip(points.get_mut(part.clone()).unwrap_or_default());
    flip(bearings.get_mut(part).unwrap_or_default());
}

zeroed! {
    /// The turn that the lidar is making.
    pub(crate) struct Turn {
        /// The steps of an angle that the bearing has moved in it.
        swept: i32 = 0,
        bearing: Angle = Angle::ZERO,
        hits: u16 = 0,
        /// The count of `hits` at which it next keeps one, and how many it skips after that.
        next: u16 = 0,
        gap: u16 = 0,
        /// The range of the last hit that it kept.
        kept: u16 = 0,
        /// The nearest of those that it has skipped since, by its direction on the floor.
        skipped: Ray = Ray::new(Angle::ZERO, 0),
        has_begun: bool = false,
        scan: Scan = Scan::ZERO,
    }
}

impl Turn {
    /// Takes a packet, and calls `on_scan` with each turn that it ends. For one who `MAPS`, nothing
    /// may be skipped. A hit that stands out then takes the place of the one before it, as a chair's leg
    /// does, and a turn goes all round the room, however the robot spins meanwhile.
    #[inline(never)]
    pub(crate) fn add<const MAPS: bool>(
        &mut self,
        lidar: &Lidar,
        odometry: Place,
        travel: u32,
        rays: &[Ray],
        mut on_scan: impl FnMut(&Scan),
    ) {
        let from = odometry.at.plus(odometry.angle.rotation().turn(lidar.mount.at));
        let counted =
            |bearing| if MAPS { odometry.angle + lidar.direction(bearing) } else { bearing };
        let mut shift = from.minus(self.scan.origin);
        if !self.has_begun
            || travel.wrapping_sub(self.scan.travel) > LONGEST_TURN
            || !shift.is_within(WIDEST_SHIFT)
        {
            self.bearing = rays.first().map_or(self.bearing, |ray| counted(ray.bearing));
            self.begin(from, travel);
            (self.has_begun, shift) = (!rays.is_empty(), Point::ORIGIN);
        }
        let farthest = lidar.range.min(FARTHEST);
        for &Ray { bearing, range } in rays {
            let step = (counted(bearing) - core::mem::replace(&mut self.bearing, counted(bearing)))
                .steps();
            // Steps back cancel out. A gap may be over half a turn, so it counts the way that the turn goes.
            self.swept += if (step ^ self.swept) < 0 && step.abs() > STEP_BACK.steps() {
                -step
            } else {
                step
            };
            let turn = match MAPS {
                true if step.abs() > STEP_BACK.steps() => TURN_TO_A_GAP,
                true => WHOLE_TURN,
                false => TURN,
            };
            if !(-turn..turn).contains(&self.swept) {
                on_scan(&self.scan);
                self.begin(from, travel);
                shift = Point::ORIGIN;
            }
            if (NEAREST..=farthest).contains(&range) {
                // Most hits are skipped, and cost no sine.
                if self.hits != self.next {
                    if MAPS && range < self.skipped.range {
                        self.skipped = Ray::new(counted(bearing), range);
                    }
                } else {
                    if MAPS {
                        self.keep_if_thin(shift, range);
                    }
                    self.keep(shift, odometry.angle + lidar.direction(bearing), range);
                }
                self.hits = self.hits.wrapping_add(1);
            }
        }
    }

    pub(crate) fn abandon(&mut self) {
        self.has_begun = false;
    }

    /// The gap is the one that would just have fitted the last turn's hits.
    fn begin(&mut self, origin: Point, travel: u32) {
        self.gap = self.hits.saturating_sub(1) / POINTS as u16;
        let scan = &mut self.scan;
        (scan.origin, scan.travel, scan.len, scan.sectors) = (origin, travel, 0, 0);
        (self.swept, self.hits, self.next) = (0, 0, 0);
    }

    /// Before a hit at this `range` is kept, puts a skipped one that stands out in the place of the last. Both
    /// sides count alike, since a rule that favoured one would turn each fit a little, and so bend the map.
    fn keep_if_thin(&mut self, shift: Point, range: u16) {
        let skipped = core::mem::replace(&mut self.skipped, Ray::new(Angle::ZERO, u16::MAX));
        let around = core::mem::replace(&mut self.kept, range).min(range);
        if self.scan.len > 0 && skipped.range.saturating_add(STANDS_OUT) < around {
            self.scan.len -= 1;
            self.keep(shift, skipped.bearing, skipped.range);
        }
    }

    fn keep(&mut self, shift: Point, direction: Angle, range: u16) {
        if self.scan.len() == POINTS {
            self.halve();
        }
        let (scan, ray) = (&mut self.scan, direction.rotation().along(range.into()));
        if scan.push(shift.plus(ray)) {
            scan.sectors |= 1 << (direction.steps() as u16 >> 12);
        }
        self.next = self.hits.wrapping_add(self.gap).wrapping_add(1);
    }

    /// Makes room, when a turn has more hits than the last one had.
    fn halve(&mut self) {
        let points = &mut self.scan.points;
        for index in 0..POINTS / 2 {
            if let (Some(kept), Some(slot)) =
                (points.get(2 * index).copied(), points.get_mut(index))
            {
                *slot = kept;
            }
        }
        self.scan.len /= 2;
        self.gap = self.gap << 1 | 1;
    }
}
