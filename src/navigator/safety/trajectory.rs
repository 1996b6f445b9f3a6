//! The places that the robot would pass through, in the frame that it has now.
//!
//! A tick makes many trajectories and a Cortex-M0 cannot divide, so a step only multiplies and shifts.

use heapless::Vec;

use crate::geometry::{Angle, Point, Rotation};
use crate::robot::Outline;
use crate::zero::zeroed;

/// The most places in a trajectory.
pub(crate) const PLACES: i32 = 24;

/// An arc that has the room has a place for every so many millimetres that a corner moves.
const STRIDE: i32 = 45;

/// Places are at least this many micrometres apart, but for the last.
const LEAST_STRIDE: i32 = 4_000;

/// A move along a circle, after a turn on the spot. Turns are in milliradians.
#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub(crate) first_turn: i32,
    /// The millimetres that the axle moves, which are negative in reverse.
    pub(crate) way: i32,
    pub(crate) turn: i32,
}

impl Arc {
    pub(crate) const fn new(way: i32, turn: i32) -> Self {
        Self { first_turn: 0, way, turn }
    }
}

/// One place, packed into eight bytes.
#[derive(Clone, Copy)]
pub(crate) struct Footing([i16; 4]);

impl Footing {
    #[inline]
    pub(crate) fn at(&self) -> Point {
        Point::new(self.0[0].into(), self.0[1].into())
    }

    /// What takes a direction of the trajectory's frame into that of the robot here.
    #[inline]
    pub(crate) fn inward(&self) -> Rotation {
        Rotation { cos: self.0[2].into(), sin: self.0[3].into() }.inverse()
    }
}

zeroed! {
    pub(crate) struct Trajectory {
        /// No part of the robot moves farther than this from one place to the next.
        pub(super) stride: i32 = 0,
        /// Nor does the robot turn by more than these milliradians.
        pub(super) twirl: i32 = 0,
        /// How far the axle gets from where it is, along each axis.
        pub(super) far: Point = Point::ORIGIN,
        /// The corners of the box that the outline is in at every place.
        pub(super) least: Point = Point::ORIGIN,
        pub(super) most: Point = Point::ORIGIN,
        /// Where it ends, in sixteenths of a millimetre and in 256ths of an [`Angle`]'s step.
        end: Point = Point::ORIGIN,
        turned: i32 = 0,
        facing: Rotation = Rotation { cos: 0, sin: 0 },
        /// The radius of the part of the outline that a spin moves the most.
        swing: i32 = 0,
        /// The micrometres that this part has moved since the last place, and the microradians.
        unplaced: (i32, i32) = (0, 0),
        pub(super) steps: i32 = 0,
        pub(super) places: Vec<Footing, { PLACES as usize }, u8> = Vec::new(),
    }
}

impl Trajectory {
    /// Begins a new trajectory where the robot is.
    pub(crate) fn begin(&mut self, outline: &Outline) {
        (self.stride, self.twirl, self.turned, self.steps) = (1, 0, 0, 0);
        (self.far, self.end) = (Point::ORIGIN, Point::ORIGIN);
        (self.facing, self.unplaced) = (Rotation::NONE, (0, 0));
        self.swing = if outline.is_round() { 0 } else { outline.radius };
        self.places.clear();
    }

    /// Lays a new trajectory along `arc`. Its first turn is not part of the trajectory.
    pub(crate) fn lay(&mut self, outline: &Outline, &Arc { first_turn, way, turn }: &Arc) {
        self.begin(outline);
        self.turn(1_000 * first_turn);
        let count =
            ((way.abs() + turn.abs() * self.swing / 1_024) / STRIDE + 1).clamp(4, PLACES - 1);
        let (way, turn) = (1_000 * way / count, 1_000 * turn / count);
        // The first place is close, since what is inside the margin may come nearer only at first.
        self.step(way / 4, turn / 4);
        self.step(way - way / 4, turn - turn / 4);
        (1..count).for_each(|_| self.step(way, turn));
        self.finish(outline);
    }

    /// Goes on by so many micrometres and microradians, and adds a place unless that would be too
    /// close to the last to be worth testing.
    pub(crate) fn step(&mut self, way: i32, turn: i32) {
        // Half of the way is driven before the turn, and half after it.
        let (half, before) = ((way * 131) >> 14, self.facing);
        self.turn(turn);
        let both =
            Rotation { cos: before.cos + self.facing.cos, sin: before.sin + self.facing.sin };
        self.end = self.end.plus(both.along(half));
        self.unplaced.0 += way.abs() + (turn.abs() >> 10) * self.swing;
        self.unplaced.1 += turn.abs();
        self.steps += 1;
        if self.unplaced.0 >= LEAST_STRIDE {
            self.add_place();
        }
    }

    /// Adds the last place, and finds the box that the `outline` stays in.
    pub(crate) fn finish(&mut self, outline: &Outline) {
        self.add_place();
        let Outline { ahead, behind, left, right, radius } = *outline;
        // The box about its own middle, with all lengths doubled.
        let (middle, length, width) =
            (Point::new(ahead - behind, left - right), ahead + behind, left + right);
        (self.least, self.most) = (Point::ORIGIN, Point::ORIGIN);
        let is_round = outline.is_round();
        for place in &self.places {
            let (Point { x, y }, outward) = (place.at(), place.inward().inverse());
            let (mut east, mut west, mut north, mut south) = (radius, radius, radius, radius);
            if !is_round {
                let (cos, sin, middle) =
                    (outward.cos.abs(), outward.sin.abs(), outward.turn(middle));
                let reach = |along: i32, across: i32| {
                    ((along * length + across * width) >> Rotation::BITS) + 4
                };
                let (wide, high) = (reach(cos, sin), reach(sin, cos));
                (east, west) = (east.min((wide + middle.x) >> 1), west.min((wide - middle.x) >> 1));
                (north, south) =
                    (north.min((high + middle.y) >> 1), south.min((high - middle.y) >> 1));
            }
            self.least = Point::new(self.least.x.min(x - west), self.least.y.min(y - south));
            self.most = Point::new(self.most.x.max(x + east), self.most.y.max(y + north));
        }
    }

    /// Adds the place where it ends, if it has moved since the last.
    fn add_place(&mut self) {
        let (moved, turned) = core::mem::take(&mut self.unplaced);
        if moved == 0 && !self.places.is_empty() {
            return;
        }
        let (Point { x, y }, Rotation { cos, sin }) = (self.end(), self.facing);
        _ = self.places.push(Footing([x as i16, y as i16, cos as i16, sin as i16]));
        self.far = Point::new(self.far.x.max(x.abs()), self.far.y.max(y.abs()));
        self.stride = self.stride.max(((moved + (moved >> 4)) >> 10) + 1);
        self.twirl = self.twirl.max(((turned + (turned >> 4)) >> 10) + 1);
    }

    #[inline(always)]
    fn turn(&mut self, microradians: i32) {
        if microradians != 0 {
            self.turned += ((microradians >> 3) * 1_367) >> 6;
            self.facing = Angle::from_steps(self.turned >> 8).rotation();
        }
    }

    fn end(&self) -> Point {
        Point::new((self.end.x + 8) >> 4, (self.end.y + 8) >> 4)
    }

    /// Whether the axle stays within `distance` of where it is.
    pub(crate) fn is_within(&self, distance: i32) -> bool {
        self.far.is_within(distance)
    }
}
