//! A spinning lidar, and its rays.

use crate::geometry::{Angle, Place, Point};

/// One measurement, as the lidar reports it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Ray {
    /// From the lidar's own zero, the way that the lidar counts.
    pub bearing: Angle,
    /// In millimetres. It is 0 if nothing came back, which may mean far, black or too close.
    pub range: u16,
}

impl Ray {
    /// The ray at `bearing` that met something after `range` millimetres.
    #[must_use]
    pub const fn new(bearing: Angle, range: u16) -> Self {
        Self { bearing, range }
    }
}

/// Where a lidar is mounted, and how it counts its bearings.
///
/// ```
/// use pivot_planner::{Angle, Lidar, Point, Ray};
///
/// // An LD06 that is 60 mm ahead of the axle, with its zero to the rear.
/// const LIDAR: Lidar = Lidar::clockwise(60, 0).facing(Angle::from_degrees(180));
///
/// // A quarter turn clockwise from the rear is the robot's left.
/// assert_eq!(LIDAR.hit(Ray::new(Angle::from_degrees(90), 500)), Some(Point::new(60, 500)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Lidar {
    pub(crate) mount: Place,
    pub(crate) is_clockwise: bool,
    pub(crate) range: u16,
}

impl Lidar {
    /// A lidar whose bearings grow clockwise, seen from above, as those of the LD06, the RPLIDARs
    /// and the YDLIDARs do. It is `ahead` of the middle of the axle and to its `left`, in
    /// millimetres.
    #[must_use]
    pub const fn clockwise(ahead: i16, left: i16) -> Self {
        Self { is_clockwise: true, ..Self::counter_clockwise(ahead, left) }
    }

    /// A lidar whose bearings grow counter-clockwise, as in a ROS scan, or a clockwise lidar that
    /// hangs upside down.
    #[must_use]
    pub const fn counter_clockwise(ahead: i16, left: i16) -> Self {
        let mount = Place::new(Point::new(ahead as i32, left as i32), Angle::ZERO);
        Self { mount, is_clockwise: false, range: 8_000 }
    }

    /// Its bearing 0 points this way, counter-clockwise from the robot's nose. By default it points
    /// straight ahead.
    #[must_use]
    pub const fn facing(mut self, zero: Angle) -> Self {
        self.mount.angle = zero;
        self
    }

    /// It sees this far, in millimetres. A longer range counts as 0. The default is 8,000.
    #[must_use]
    pub const fn range(mut self, range: u16) -> Self {
        self.range = range;
        self
    }

    /// Where it is on the robot, and the way that its bearing 0 points.
    #[must_use]
    pub const fn mount(&self) -> Place {
        self.mount
    }

    /// The way that a ray at `bearing` goes, counter-clockwise from the robot's nose.
    #[must_use]
    pub fn direction(&self, bearing: Angle) -> Angle {
        self.mount.angle + if self.is_clockwise { -bearing } else { bearing }
    }

    /// Where `ray` met something, in the robot's frame, unless nothing came back.
    #[must_use]
    pub fn hit(&self, ray: Ray) -> Option<Point> {
        (1..=self.range).contains(&ray.range).then(|| {
            let along = Point::new(ray.range.into(), 0);
            self.mount.at.plus(self.direction(ray.bearing).rotation().turn(along))
        })
    }
}
