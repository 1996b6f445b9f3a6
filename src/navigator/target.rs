//! Where the navigator is to take the robot.

use crate::geometry::{Angle, Place, Point};

/// Where a [`Navigator`](crate::Navigator) is to take the middle of the axle, on the map.
///
/// ```
/// use pivot_planner::{Angle, Point, Target};
///
/// let kitchen = Target::at(Point::new(8_900, 5_800)).within(200);
/// let window = Target::at(Point::new(1_200, 300)).facing(Angle::from_degrees(-90));
/// let charger = Target::dock(Point::new(0, 0), Angle::ZERO, 400).tail_first();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Target {
    pub(crate) place: Place,
    pub(crate) within: u16,
    /// The length of a dock's last straight, or 0 for a target that is no dock.
    pub(crate) approach: u16,
    pub(crate) must_face: bool,
    pub(crate) is_tail_first: bool,
}

impl Target {
    /// Stop within 50 mm of `point`, facing any way.
    #[must_use]
    pub const fn at(point: Point) -> Self {
        let place = Place::new(point, Angle::ZERO);
        Self { place, within: 50, approach: 0, must_face: false, is_tail_first: false }
    }

    /// Stop on `point` and face along `angle`, after a straight of `approach` millimetres, which
    /// counts as at least 200. On that straight the robot may come up against its dock. It ends
    /// within 20 mm and 3 degrees.
    #[must_use]
    pub const fn dock(point: Point, angle: Angle, approach: u16) -> Self {
        let approach = if approach < 200 { 200 } else { approach };
        Self { approach, ..Self::at(point).facing(angle).within(20) }
    }

    /// Stop within this many millimetres. A distance under 10 counts as 10.
    #[must_use]
    pub const fn within(mut self, distance: u16) -> Self {
        self.within = if distance < 10 { 10 } else { distance };
        self
    }

    /// End with the nose along `angle`, within 3 degrees.
    #[must_use]
    pub const fn facing(mut self, angle: Angle) -> Self {
        (self.place.angle, self.must_face) = (angle, true);
        self
    }

    /// Drive a dock's last straight backward. The angle is still that of the nose. It changes
    /// nothing for a target that is no dock.
    #[must_use]
    pub const fn tail_first(mut self) -> Self {
        self.is_tail_first = true;
        self
    }

    pub(crate) fn is_dock(&self) -> bool {
        self.approach > 0
    }

    /// 1 if the last straight is driven forward, and -1 if backward.
    pub(crate) fn gear(&self) -> i32 {
        if self.is_tail_first { -1 } else { 1 }
    }

    /// Where the route ends: at the target, or where a dock's last straight begins.
    pub(crate) fn route_end(&self) -> Point {
        self.place.to_outer(Point::new(-self.gear() * i32::from(self.approach), 0))
    }
}
