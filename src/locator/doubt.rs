//! How far off a place may be. Along a bare corridor only the wheels say how far the robot has come,
//! so its doubt grows there until a wall ahead or behind confirms it.

use crate::bit_set::bits_from;
use crate::board::Grid;
use crate::geometry::{Angle, Place, Point};
use crate::scan::Scan;
use crate::zero::zeroed;

/// The wheels are off by no more than one part in so many.
const PARTS: u32 = 25;

/// A doubt of up to this many millimetres is that of any place.
const ORDINARY: u32 = 50;

/// No robot reaches farther from its lidar, in millimetres.
const LARGEST_ROBOT: i32 = 1_500;

/// Zones are looked for within this many rows and columns. What reaches farther is taken to meet one.
const MOST_CELLS: i32 = 160;

zeroed! {
    #[derive(Copy)]
    pub(super) struct Doubt {
        /// The millimetres that no wall has confirmed, and the way that the robot was last going.
        unconfirmed: u32 = 0,
        heading: Angle = Angle::ZERO,
    }
}

impl Doubt {
    pub(super) const fn of(millimetres: u32) -> Self {
        Self { unconfirmed: millimetres * PARTS, heading: Angle::ZERO }
    }

    pub(super) const fn millimetres(self) -> u32 {
        self.unconfirmed / PARTS
    }

    pub(super) const fn is_ordinary(self) -> bool {
        self.millimetres() <= ORDINARY
    }

    /// Takes a fit after a `step` on the map, which may have been in a `corridor` with that direction.
    pub(super) fn update(&mut self, step: Point, corridor: Option<Angle>) {
        let Some(along) = corridor else {
            // One fit moves a place only a part of the way.
            self.unconfirmed /= 2;
            return;
        };
        let is_reversed = |way: Angle| !(way - along).is_within(Angle::from_degrees(90));
        let way = Place::new(Point::ORIGIN, along).to_inner(step).x;
        self.unconfirmed = self.unconfirmed.saturating_add(way.unsigned_abs());
        let goes_back = if way.unsigned_abs() > 2 { way < 0 } else { is_reversed(self.heading) };
        self.heading = if goes_back { along + Angle::from_degrees(180) } else { along };
    }

    /// Whether a robot whose lidar is taken to be `at` a point may truly be about to enter a zone.
    pub(super) fn reaches_a_zone(self, grid: &Grid<'_>, at: Point, scan: &Scan) -> bool {
        let Some(zones) = grid.zones else { return false };
        // The robot's size is not known here, but it is no wider than the room that it has.
        let nearest = (0..scan.len()).filter_map(|it| scan.get(it)).map(Point::rough_length).min();
        let aside = (nearest.unwrap_or(0) as i32).min(LARGEST_ROBOT);
        let ahead = self.millimetres().min(30_000) as i32 + LARGEST_ROBOT;
        let (mut least, mut most) = (grid.cell_at(at), grid.cell_at(at));
        for (x, y) in [(0, aside), (0, -aside), (ahead, aside), (ahead, -aside)] {
            let cell = grid.cell_at(Place::new(at, self.heading).to_outer(Point::new(x, y)));
            least = Point::new(least.x.min(cell.x), least.y.min(cell.y));
            most = Point::new(most.x.max(cell.x), most.y.max(cell.y));
        }
        let (first, end) = (least.x.max(0), (most.x + 1).min(zones.cols.into()));
        let mut rows = least.y.max(0)..(most.y + 1).min(zones.rows.into());
        let has_zone = |row, col| zones.word(row, col) | bits_from(end - col) != u32::MAX;
        (end - first).max(rows.len() as i32) > MOST_CELLS
            || rows.any(|row| (first..end).step_by(32).any(|col| has_zone(row, col)))
    }
}
