//! The path that is being driven, and a cursor that moves along it with the robot.

use heapless::Vec;

use crate::geometry::{Angle, Place, Point, root};

/// A path with more corners than this is cut short, and planned again on the way.
const CORNERS: usize = 16;

/// The robot is looked for along this many millimetres of the path from where it last was.
const WINDOW: i32 = 1_200;

/// Straight lines between points on the map.
#[derive(Clone)]
pub(crate) struct Path {
    /// The first is the corner that the cursor has passed last.
    corners: Vec<Point, CORNERS, u8>,
    /// How far the cursor is from that corner toward the next.
    along: i32,
    /// The length that was cut off its end.
    pub(crate) beyond: i32,
}

impl Path {
    pub(crate) const ZERO: Self = Self { corners: Vec::new(), along: 0, beyond: 0 };

    pub(crate) fn corners(&self) -> &[Point] {
        &self.corners
    }

    pub(crate) fn corners_mut(&mut self) -> &mut [Point] {
        &mut self.corners
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        self.beyond > 0
    }

    pub(crate) fn clear(&mut self) {
        self.corners.clear();
        (self.along, self.beyond) = (0, 0);
    }

    /// Adds a corner, and says whether there is room for another.
    pub(crate) fn push(&mut self, corner: Point) -> bool {
        if self.corners.last() != Some(&corner) {
            _ = self.corners.push(corner);
        }
        !self.corners.is_full()
    }

    /// Adds as many `corners` as there is room for, and returns that number.
    pub(crate) fn extend(&mut self, corners: &[Point]) -> usize {
        let room = CORNERS.saturating_sub(self.corners.len());
        corners.iter().take(room).map(|&corner| self.push(corner)).fold(0, |count, _| count + 1)
    }

    /// Each straight as its start, and the way from there to its end.
    fn straights(&self) -> impl Iterator<Item = (Point, Point)> {
        let ends = self.corners.iter().skip(1);
        self.corners.iter().zip(ends).map(|(&from, &to)| (from, to.minus(from)))
    }

    /// Moves the cursor to the point of the path that is nearest to `robot`.
    pub(crate) fn follow(&mut self, robot: Point) {
        let (mut best, mut covered) = ((i32::MAX, 0, 0), -self.along);
        for (index, (from, way)) in self.straights().enumerate() {
            let (start, length) = (Place::new(from, Angle::toward(way)), way.length());
            let Point { x, y } = start.to_inner(robot);
            let along = x.min(length).max(0);
            let distance = Point::new(x.saturating_sub(along), y).length();
            if distance <= best.0 {
                best = (distance, index, along);
            }
            covered += length;
            if covered > WINDOW {
                break;
            }
        }
        self.move_on(best.1, best.2);
    }

    /// Moves the cursor on, and never back, to the first point that is `lead` from `robot`.
    pub(crate) fn skip_to(&mut self, robot: Point, lead: i32) {
        let (mut passed, mut along) = (0, self.along);
        for (from, way) in self.straights() {
            let Point { x, y } = Place::new(from, Angle::toward(way)).to_inner(robot);
            // A robot that is well off the line joins it at a slant.
            let aside = y.abs().min(lead * 7 / 8);
            along = along.max(x + root((lead * lead - aside * aside) as u32) as i32);
            if along < way.length() {
                break;
            }
            (passed, along) = (passed + 1, 0);
        }
        self.move_on(passed, along);
    }

    fn move_on(&mut self, mut passed: usize, along: i32) {
        self.corners.retain(|_| {
            let is_passed = passed > 0;
            passed -= usize::from(is_passed);
            !is_passed
        });
        self.along = along;
    }

    /// The length from the cursor to the last corner.
    #[inline(never)]
    pub(crate) fn left(&self) -> i32 {
        self.straights().map(|(_, way)| way.length()).sum::<i32>() - self.along
    }

    /// The length from the cursor to each corner but the last, and the turn there in milliradians.
    pub(crate) fn bends(&self) -> impl Iterator<Item = (i32, i32)> {
        let (mut length, mut before) = (-self.along, None);
        self.straights().filter_map(move |(_, way)| {
            let (here, angle) = (length, Angle::toward(way));
            length += way.length();
            Some((here, (angle - before.replace(angle)?).milliradians()))
        })
    }

    /// The length from the cursor to the end of the whole path.
    pub(crate) fn left_in_all(&self) -> i32 {
        self.left().saturating_add(self.beyond)
    }

    /// The point that is `distance` ahead of the cursor, and faces along the path. It is `None`
    /// from the last corner on.
    pub(crate) fn ahead(&self, distance: i32) -> Option<Place> {
        let mut along = self.along + distance;
        self.straights().find_map(|(from, way)| {
            let here = along;
            along -= way.length();
            (along < 0).then(|| {
                let start = Place::new(from, Angle::toward(way));
                Place::new(start.to_outer(Point::new(here, 0)), start.angle)
            })
        })
    }
}
