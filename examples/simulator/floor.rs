//! What a robot can touch, and what a ray can meet.

use libm::{floor, sqrt};
use pivot_planner::{Angle, Board, Cell, Cols, Map, Place, Point, Width};

use super::Robot;
use super::plane::{Frame, Vector, nearest, sides};

/// A robot's true outline, about the middle of its axle.
#[derive(Clone, Copy, Debug)]
pub enum Outline<'a> {
    Round(u32),
    Polygon(&'a [Point]),
}

impl Outline<'_> {
    /// Of its turning circle.
    pub(super) fn radius(self) -> f64 {
        match self {
            Self::Round(radius) => radius.into(),
            Self::Polygon(corners) => {
                sides(corners).map(|side| side.0.length()).fold(0.0, f64::max)
            }
        }
    }

    /// The gap to all that is within `margin` of the polygon of `corners`, which is not positive
    /// if they touch, and the nearest point of the outline. All are in the robot's frame.
    fn gap(self, corners: &[Vector], margin: f64) -> (f64, Vector) {
        let (core, radius) = match self {
            Self::Round(radius) => (&[const { Point::new(0, 0) }][..], f64::from(radius)),
            Self::Polygon(corners) => (corners, 0.0),
        };
        let (distance, ours, theirs) = nearest(core, corners);
        (distance - radius - margin, ours + (theirs - ours) * (radius / distance.max(1.0)))
    }
}

/// Something that the map lacks: a person, a door, a chair's leg or a shoe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// Its middle.
    pub at: Point,
    pub angle: Angle,
    pub shape: Shape,
    /// A low obstacle is under the lidar. It presses the bumper and stops the robot.
    pub is_low: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Disc { radius: u32 },
    Box { length: u32, width: u32 },
}

impl Obstacle {
    pub const fn disc(at: Point, radius: u32) -> Self {
        Self { at, angle: Angle::ZERO, shape: Shape::Disc { radius }, is_low: false }
    }

    /// A box whose `length` lies along `x`, until it is turned.
    pub const fn rectangle(at: Point, length: u32, width: u32) -> Self {
        Self { shape: Shape::Box { length, width }, ..Self::disc(at, 0) }
    }

    pub const fn turned(self, angle: Angle) -> Self {
        Self { angle, ..self }
    }

    pub const fn low(self) -> Self {
        Self { is_low: true, ..self }
    }

    fn corners(&self, length: u32, width: u32) -> [Vector; 4] {
        let frame = Frame::from(Place::new(self.at, self.angle));
        corners(f64::from(length) / 2.0, f64::from(width) / 2.0).map(|corner| frame.outer(corner))
    }

    fn gap(&self, outline: Outline, robot: Frame) -> (f64, Vector) {
        match self.shape {
            Shape::Disc { radius } => outline.gap(&[robot.inner(self.at.into())], radius.into()),
            Shape::Box { length, width } => {
                outline.gap(&self.corners(length, width).map(|corner| robot.inner(corner)), 0.0)
            }
        }
    }

    /// How far a ray goes before it meets this obstacle, if it does.
    fn range(&self, from: Vector, along: Vector) -> Option<f64> {
        let middle = Vector::from(self.at) - from;
        let aside = along.cross(middle).abs();
        match self.shape {
            Shape::Disc { radius } => {
                let square = f64::from(radius) * f64::from(radius) - aside * aside;
                let half_chord = (square >= 0.0).then(|| sqrt(square))?;
                let ahead = along.dot(middle);
                (ahead + half_chord > 0.0).then_some((ahead - half_chord).max(0.0))
            }
            Shape::Box { length, width } if 2.0 * aside > f64::from(length + width) => None,
            Shape::Box { length, width } => sides(&self.corners(length, width))
                .filter(|&(a, b)| along.cross(a - from) * along.cross(b - from) <= 0.0)
                .map(|(a, b)| (a - from).cross(b - a) / along.cross(b - a))
                .filter(|&range| range >= 0.0)
                .reduce(f64::min),
        }
    }
}

fn corners(x: f64, y: f64) -> [Vector; 4] {
    [Vector(x, y), Vector(-x, y), Vector(-x, -y), Vector(x, -y)]
}

pub(super) struct Floor<'a, const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    pub map: Map<'a, N, M>,
    pub obstacles: &'a [Obstacle],
}

impl<const N: usize, const M: usize> Floor<'_, N, M>
where
    Cols<M>: Width,
{
    /// The column and the row of `point`, with their fractions.
    fn on_grid(&self, point: Vector) -> Vector {
        let offset = point - self.map.scale().top_left().into();
        Vector(offset.0, -offset.1) * (1.0 / f64::from(self.map.scale().cell_size()))
    }

    fn is_blocked(board: &Board<N, M>, col: i32, row: i32) -> bool {
        let cell = u16::try_from(row).ok().zip(u16::try_from(col).ok());
        cell.is_none_or(|(row, col)| board.is_blocked(Cell::new(row, col)))
    }

    /// From the outline to all but the low obstacles, from 0 to `most`.
    pub fn clearance(&self, body: &Robot<'_>, robot: Frame, most: f64) -> f64 {
        let outline = body.outline;
        let tall = self.obstacles.iter().filter(|obstacle| !obstacle.is_low);
        let mut least = tall.map(|obstacle| obstacle.gap(outline, robot).0).fold(most, f64::min);

        let (size, radius) = (f64::from(self.map.scale().cell_size()), outline.radius());
        let top_left = Vector::from(self.map.scale().top_left());
        let (Vector(col, row), reach) = (self.on_grid(robot.at), (radius + least) / size);
        let around = |middle: f64| floor(middle - reach) as i32..=floor(middle + reach) as i32;
        let zones = self.map.zones().map(|zones| (zones, 0.0));
        for (board, depth) in [(self.map.walls(), body.touch_depth)].into_iter().chain(zones) {
            for row in around(row) {
                for col in around(col).filter(|&col| Self::is_blocked(board, col, row)) {
                    let middle = top_left + Vector(col as f64 + 0.5, -0.5 - row as f64) * size;
                    // No part of a cell is as much as 0.71 of its side from its middle.
                    if (middle - robot.at).length() - 0.71 * size - radius < least {
                        // Each side that faces a free cell is set back. What is left has some thickness.
                        let [east, west, north, south] =
                            [(1, 0), (-1, 0), (0, -1), (0, 1)].map(|(x, y)| {
                                let is_inner = Self::is_blocked(board, col + x, row + y);
                                size / 2.0 - if is_inner { 0.0 } else { depth.min(0.49 * size) }
                            });
                        let middle = middle + Vector(east - west, north - south) * 0.5;
                        let cell = corners((east + west) / 2.0, (north + south) / 2.0);
                        let cell = cell.map(|corner| robot.inner(middle + corner));
                        least = least.min(outline.gap(&cell, 0.0).0);
                    }
                }
            }
        }
        least.max(0.0)
    }

    /// A point of the outline, in the robot's frame, that has a low obstacle within `reach`.
    pub fn low_within(&self, outline: Outline, robot: Frame, reach: f64) -> Option<Point> {
        let low = self.obstacles.iter().filter(|obstacle| obstacle.is_low);
        let mut gaps = low.map(|obstacle| obstacle.gap(outline, robot));
        gaps.find(|&(gap, _)| gap <= reach).map(|(_, point)| point.into())
    }

    /// How far a ray goes before it meets an obstacle that is not low, or is `depth` into a wall.
    pub fn range(&self, from: Vector, along: Vector, depth: f64) -> f64 {
        let tall = self.obstacles.iter().filter(|obstacle| !obstacle.is_low);
        let ranges = tall.filter_map(|obstacle| obstacle.range(from, along));
        ranges.fold(self.range_to_wall(from, along, depth), f64::min)
    }

    /// Walks from cell to cell, each time over the nearer of the next two lines of the grid.
    fn range_to_wall(&self, from: Vector, along: Vector, depth: f64) -> f64 {
        let (walls, size) = (self.map.walls(), f64::from(self.map.scale().cell_size()));
        let start = self.on_grid(from);
        let (start, heading) = ([start.0, start.1], [along.0, -along.1]);
        let mut cell = start.map(|start| floor(start) as i32);
        let between_lines = heading.map(|heading| size / heading.abs().max(1e-12));
        let mut next_line = [0, 1].map(|axis| {
            let past = start[axis] - floor(start[axis]);
            between_lines[axis] * if heading[axis] < 0.0 { past } else { 1.0 - past }
        });
        let (mut range, mut axis) = (0.0, 0);
        while !Self::is_blocked(walls, cell[0], cell[1]) {
            axis = usize::from(next_line[1] < next_line[0]);
            range = next_line[axis];
            next_line[axis] += between_lines[axis];
            cell[axis] += if heading[axis] < 0.0 { -1 } else { 1 };
        }
        // A ray that only clips a corner ends where it went in.
        let deep = range + between_lines[axis] * depth / size;
        let Vector(col, row) = self.on_grid(from + along * deep);
        if Self::is_blocked(walls, floor(col) as i32, floor(row) as i32) { deep } else { range }
    }
}
