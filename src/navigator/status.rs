//! What the navigator answers.

use core::fmt;

use crate::geometry::Point;

/// What the wheels are to do until the next tick, and why.
///
/// The two wheels' speeds and the pair of `speed` and `spin` are the same motion. Use either, and
/// do not clamp or smooth it: that would drive a curve that was not checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[must_use = "the wheels must be given every command"]
pub struct Command {
    /// The left wheel's speed over the floor, in mm/s. Forward is positive.
    pub left: i32,
    /// The same for the right wheel.
    pub right: i32,
    /// The speed of the axle's middle, in mm/s.
    pub speed: i32,
    /// The rate of turn, in mrad/s. Counter-clockwise is positive.
    pub spin: i32,
    /// What the navigator is doing.
    pub status: Status,
}

/// What a [`Navigator`](crate::Navigator) is doing, or why it waits or has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// The explicit tag keeps `Idle` all zero.
#[repr(u8)]
pub enum Status {
    /// It has no order.
    Idle = 0,
    /// It is looking for a route, and has none to drive meanwhile.
    Planning,
    /// It is following its route.
    Driving,
    /// It is turning on the spot.
    Turning,
    /// It is backing up, or making a short move, to find room.
    Manoeuvring,
    /// It is on a dock's last straight.
    Docking,
    /// It is turning and creeping, so that it can be located.
    LookingAround,
    /// It is braking or at rest until [`resume`](crate::Navigator::resume).
    Halted,
    /// It is braking or at rest. It goes on by itself when the cause has gone, and fails when the
    /// chassis's patience has run out.
    Waiting(Cause),
    /// The order has ended, and the robot is at rest on its target.
    Arrived,
    /// The order has ended without that.
    Failed(Cause),
}

impl Status {
    /// Whether it has no order left to carry out.
    #[must_use]
    pub const fn is_over(self) -> bool {
        matches!(self, Self::Idle | Self::Arrived | Self::Failed(_))
    }

    /// Whether it says that the robot moves.
    pub(crate) fn is_moving(self) -> bool {
        use Status::{Docking, Driving, LookingAround, Manoeuvring, Turning};
        matches!(self, Driving | Turning | Manoeuvring | Docking | LookingAround)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Idle => "idle",
            Self::Planning => "planning",
            Self::Driving => "driving",
            Self::Turning => "turning",
            Self::Manoeuvring => "manoeuvring",
            Self::Docking => "docking",
            Self::LookingAround => "looking around",
            Self::Halted => "halted",
            Self::Waiting(cause) => return write!(f, "waiting: {cause}"),
            Self::Arrived => "arrived",
            Self::Failed(cause) => return write!(f, "failed: {cause}"),
        })
    }
}

/// Why a [`Navigator`](crate::Navigator) waits or has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cause {
    /// Something is in the way, and the robot has found no way round it.
    Blocked,
    /// The saved map has no way from the robot to the target.
    NoRoute,
    /// The target is off the map, or the saved map has no room for the robot there. It fails at
    /// once.
    BadTarget,
    /// The tick was given no place, or one that is off the map.
    Lost,
    /// The lidar has not given a whole turn of rays lately.
    LidarSilent,
    /// The lidar's rays meet nothing, though the map has walls within their range. Or the lidar cannot
    /// see straight ahead.
    LidarBlind,
    /// So much is close by that the navigator has no room to keep it all.
    Crowded,
    /// The wheels were driven, and did not turn. Or they turned, the robot stayed where it was, and one
    /// try to back off did not help. It fails at once.
    Stalled,
    /// The tick came later than the chassis allows, or the clock went back.
    LateTick,
    /// The odometry moved farther than the wheels could have, in the time that the clock gave.
    OdometryJumped,
    /// The radius of the padded turning circle is over 15 cells. It fails at once.
    CellsTooSmall,
    /// Rays were given for a chassis with no lidar, or such a chassis was to look around. It fails
    /// at once.
    NoLidar,
    /// The robot was to look around on a map with keep-out zones. It fails at once.
    KeepOutZones,
    /// The place leapt, with no tick before that had none. If it does not come back, the order fails,
    /// and firmware's next order accepts the new place.
    PlaceJumped,
    /// The place goes backward as the wheels roll forward, so the lidar's zero is half a turn off,
    /// or the encoders count down. It fails at once.
    LidarBackward,
    /// The place turns against the wheels, so the lidar's bearings grow the other way, or the
    /// encoders are swapped. It fails at once.
    LidarMirrored,
    /// The robot is in a keep-out zone, and knows no safe way out.
    InZone,
    /// An [`Autopilot`](crate::Autopilot) has explored and come back, and its map has
    /// [gaps](crate::Autopilot::gaps).
    MapIncomplete,
}

impl Cause {
    /// Whether it holds up only one trip of a mission, and not the whole of that.
    pub(crate) fn is_in_the_way(self) -> bool {
        matches!(self, Self::Blocked | Self::NoRoute | Self::BadTarget)
    }

    /// Whether waiting cannot mend it.
    pub(crate) fn is_final(self) -> bool {
        use Cause::{BadTarget, CellsTooSmall, KeepOutZones, NoLidar, Stalled};
        matches!(self, BadTarget | CellsTooSmall | KeepOutZones | NoLidar | Stalled)
            || matches!(self, Self::LidarBackward | Self::LidarMirrored)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Blocked => "something is in the way",
            Self::NoRoute => "the map has no way to the target",
            Self::BadTarget => "the map has no room for the robot at the target",
            Self::Lost => "the robot's place on the map is not known",
            Self::LidarSilent => "the lidar gives no rays",
            Self::LidarBlind => "the lidar sees nothing where the map has walls",
            Self::Crowded => "too much is close by to keep track of",
            Self::Stalled => "the wheels are driven but the robot does not move",
            Self::LateTick => "the tick came later than the chassis allows",
            Self::OdometryJumped => "the odometry moved farther than the wheels could have",
            Self::CellsTooSmall => "the turning circle's radius is over 15 cells",
            Self::NoLidar => "the chassis has no lidar",
            Self::KeepOutZones => "a lost robot cannot tell where the keep-out zones are",
            Self::PlaceJumped => "the place leapt, and the wheels did not",
            Self::LidarBackward => "the lidar faces the other way than the chassis says",
            Self::LidarMirrored => "the lidar turns the other way than the chassis says",
            Self::InZone => "the robot is in a keep-out zone, with no safe way out",
            Self::MapIncomplete => "the robot could not map all of the floor",
        })
    }
}

impl core::error::Error for Cause {}

/// What is in the way of a [`Navigator`](crate::Navigator) that is [`Blocked`](Cause::Blocked).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Blockage {
    /// A point of it, on the map.
    pub at: Point,
    /// What found it.
    pub sensor: Sensor,
}

impl Blockage {
    pub(crate) const ZERO: Self = Self { at: Point::ORIGIN, sensor: Sensor::Map };
}

/// What has found a [`Blockage`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Sensor {
    /// No sensor has. The walls and the zones of the map leave no room at that point of the route.
    Map,
    /// The lidar has seen it.
    Lidar,
    /// It was reported with [`bump`](crate::Navigator::bump).
    Bumper,
    /// It was reported with [`feel`](crate::Navigator::feel).
    Cliff,
}
