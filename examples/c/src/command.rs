//! The navigator's answers as C sees them.

use pivot_planner::{Blockage, Cause, Command, Sensor, Status};

use crate::values::PivotPoint;

/// What a navigator is doing.
#[repr(u32)]
pub enum PivotState {
    /// It has no order.
    Idle,
    /// It is looking for a route.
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
    /// It is halted until it is told to resume.
    Halted,
    /// It is waiting for the cause to go.
    Waiting,
    /// It has arrived.
    Arrived,
    /// Its order has failed.
    Failed,
    /// It is doing something that this header has no name for.
    Other,
}

/// Why a navigator waits or has failed.
#[repr(u32)]
pub enum PivotCause {
    /// Nothing is wrong.
    None,
    /// Something is in the way, and the robot has found no way round it.
    Blocked,
    /// The map has no way from the robot to the target.
    NoRoute,
    /// The target is off the map, or the map has no room for the robot there.
    BadTarget,
    /// The tick was given no place, or one that is off the map.
    Lost,
    /// The lidar has not given a whole turn of rays lately.
    LidarSilent,
    /// The lidar sees nothing where the map has walls.
    LidarBlind,
    /// Too much is close by to keep track of.
    Crowded,
    /// The wheels are driven, but the robot does not move.
    Stalled,
    /// The tick came later than the chassis allows, or the clock went back.
    LateTick,
    /// The odometry moved farther than the wheels could have.
    OdometryJumped,
    /// The radius of the padded turning circle is over 15 cells.
    CellsTooSmall,
    /// The chassis has no lidar, but it was given rays or was to look around.
    NoLidar,
    /// A lost robot cannot look around on a map with keep-out zones.
    KeepOutZones,
    /// This header has no name for the cause.
    Other,
    /// The place leapt, and the wheels did not. An order after the failure accepts it.
    PlaceJumped,
    /// The lidar faces the other way than the chassis says.
    LidarBackward,
    /// The lidar turns the other way than the chassis says.
    LidarMirrored,
    /// The robot is in a keep-out zone, with no safe way out.
    InZone,
    /// The robot has explored, and could not map all of the floor.
    MapIncomplete,
}

#[repr(C)]
pub struct PivotNavigatorStatus {
    pub state: PivotState,
    /// It is `PIVOT_CAUSE_NONE` unless the state is waiting or failed.
    pub cause: PivotCause,
    /// 1 if it has no order left to carry out: it is idle, has arrived or has failed.
    pub is_over: u32,
}

/// What the wheels are to do until the next tick, and why. The two wheels' speeds and the pair of
/// `speed` and `spin` are the same motion. Use either, and do not clamp or smooth it: that would
/// drive a curve that was not checked.
#[repr(C)]
pub struct PivotCommand {
    /// Each wheel's speed over the floor, in mm/s. Forward is positive.
    pub left: i32,
    pub right: i32,
    /// The speed of the axle's middle, in mm/s.
    pub speed: i32,
    /// The rate of turn, in mrad/s. Counter-clockwise is positive.
    pub spin: i32,
    pub status: PivotNavigatorStatus,
}

impl PivotCommand {
    /// What a tick that is refused gives.
    /// cbindgen:ignore
    pub const STOP: Self = Self {
        left: 0,
        right: 0,
        speed: 0,
        spin: 0,
        status: PivotNavigatorStatus {
            state: PivotState::Idle,
            cause: PivotCause::None,
            is_over: 1,
        },
    };
}

impl From<Command> for PivotCommand {
    fn from(Command { left, right, speed, spin, status, .. }: Command) -> Self {
        Self { left, right, speed, spin, status: status.into() }
    }
}

impl From<Status> for PivotNavigatorStatus {
    fn from(status: Status) -> Self {
        let state = match status {
            Status::Idle => PivotState::Idle,
            Status::Planning => PivotState::Planning,
            Status::Driving => PivotState::Driving,
            Status::Turning => PivotState::Turning,
            Status::Manoeuvring => PivotState::Manoeuvring,
            Status::Docking => PivotState::Docking,
            Status::LookingAround => PivotState::LookingAround,
            Status::Halted => PivotState::Halted,
            Status::Waiting(_) => PivotState::Waiting,
            Status::Arrived => PivotState::Arrived,
            Status::Failed(_) => PivotState::Failed,
            _ => PivotState::Other,
        };
        let cause = match status {
            Status::Waiting(cause) | Status::Failed(cause) => cause.into(),
            _ => PivotCause::None,
        };
        Self { state, cause, is_over: status.is_over().into() }
    }
}

impl From<Cause> for PivotCause {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::Blocked => Self::Blocked,
            Cause::NoRoute => Self::NoRoute,
            Cause::BadTarget => Self::BadTarget,
            Cause::Lost => Self::Lost,
            Cause::LidarSilent => Self::LidarSilent,
            Cause::LidarBlind => Self::LidarBlind,
            Cause::Crowded => Self::Crowded,
            Cause::Stalled => Self::Stalled,
            Cause::LateTick => Self::LateTick,
            Cause::OdometryJumped => Self::OdometryJumped,
            Cause::CellsTooSmall => Self::CellsTooSmall,
            Cause::NoLidar => Self::NoLidar,
            Cause::KeepOutZones => Self::KeepOutZones,
            Cause::PlaceJumped => Self::PlaceJumped,
            Cause::LidarBackward => Self::LidarBackward,
            Cause::LidarMirrored => Self::LidarMirrored,
            Cause::InZone => Self::InZone,
            Cause::MapIncomplete => Self::MapIncomplete,
            _ => Self::Other,
        }
    }
}

/// What has found something in the way.
#[repr(u32)]
pub enum PivotSensor {
    /// The robot is not blocked, or has no place.
    None,
    /// The walls and the zones of the map leave no room.
    Map,
    Lidar,
    Bumper,
    Cliff,
    /// This header has no name for it.
    Other,
}

/// What is in a robot's way.
#[repr(C)]
pub struct PivotBlockage {
    /// A point of it, on the map.
    pub at: PivotPoint,
    pub sensor: PivotSensor,
}

impl From<Option<Blockage>> for PivotBlockage {
    fn from(blockage: Option<Blockage>) -> Self {
        let sensor = match blockage.map(|it| it.sensor) {
            None => PivotSensor::None,
            Some(Sensor::Map) => PivotSensor::Map,
            Some(Sensor::Lidar) => PivotSensor::Lidar,
            Some(Sensor::Bumper) => PivotSensor::Bumper,
            Some(Sensor::Cliff) => PivotSensor::Cliff,
            Some(_) => PivotSensor::Other,
        };
        Self { at: blockage.map_or(PivotPoint { x: 0, y: 0 }, |it| it.at.into()), sensor }
    }
}
