//! The places that the robot would pass through, in the frame that it has now.

use heapless::Vec;

use crate::geometry::{Angle, Point, Rotation};
use crate::robot::Outline;

/// The most places in a trail.
pub(super) const PLACES: i32 = 28;

/// A trail that has the room has a place for every so many millimetres that a corner moves.
const STRIDE: i32 = 35;

/// One place, packed to keep the stack small.
#[derive(Clone, Copy)]
pub(super) struct Footing([i16; 4]);

impl Footing {
    #[inline]
    pub(super) fn at(self) -> Point {
        Point::new(self.0[0].into(), self.0[1].into())
    }

    /// What takes a direction of the trail's frame into that of the robot here.
    #[inline]
    pub(super) fn inward(self) -> Rotation {
        Rotation { cos: self.0[2].into(), sin: self.0[3].into() }.inverse()
    }
}

pub(super) struct Trail {
    pub(super) places: Vec<Footing, { PLACES as usize }>,
    /// No part of the robot moves farther than this from one place to the next.
    pub(super) stride: i32,
    /// The farthest that the axle gets from where it is.
    pub(super) reach: i32,
    /// Where the trail ends, in sixteenths of a millimetre and in microradians.
    end: Point,
    turned: i32,
    /// The radius on which the part of the outline turns that a spin moves the most.
    swing: i32,
}

impl Trail {
    /// A trail that will begin after a turn on the spot by `turn` milliradians.
    pub(super) fn new(outline: &Outline, turn: i32) -> Self {
        let swing = if outline.is_round() { 0 } else { outline.radius };
        Self {
            places: Vec::new(),
            stride: 1,
            reach: 0,
            end: Point::ORIGIN,
            turned: 1_000 * turn,
            swing,
        }
    }

    /// Goes on along an arc, on which the axle moves `way` millimetres, which is negative in
    /// reverse, and turns by `turn` milliradians.
    pub(super) fn arc(mut self, way: i32, turn: i32) -> Self {
        let count = ((way.abs() + turn.abs() * self.swing / 1_000) / STRIDE + 1).clamp(4, PLACES);
        for _ in 0..count {
            self.step(1_000 * way / count, 1_000 * turn / count);
        }
        self
    }

    /// Adds the place after so many micrometres and microradians.
    pub(super) fn step(&mut self, way: i32, turn: i32) {
        let rotation = |turned: i32| Angle::from_steps(turned / 96).rotation();
        let chord = rotation(self.turned + turn / 2).turn(Point::new(way * 2 / 125, 0));
        (self.end, self.turned) = (self.end.plus(chord), self.turned + turn);
        let (at, Rotation { cos, sin }) = (self.end(), rotation(self.turned));
        _ = self.places.push(Footing([at.x, at.y, cos, sin].map(|value| value as i16)));
        self.stride = self.stride.max((way.abs() + turn.abs() / 1_000 * self.swing) / 1_000 + 2);
        self.reach = self.reach.max(at.length());
    }

    pub(super) fn end(&self) -> Point {
        Point::new((self.end.x + 8) >> 4, (self.end.y + 8) >> 4)
    }
}
