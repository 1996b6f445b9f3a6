//! Answers as C sees them.

use core::task::Poll;

use pivot_planner::{
    AutopilotError, BoardError, BodyError, ChassisError, MapError, PlanError, PolygonError,
};

/// What every function returns. Errors are negative.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i32)]
pub enum PivotStatus {
    /// The call has worked.
    Ok = 0,
    /// The search needs more slices, or the packet more bytes.
    Pending = 1,
    /// The kept route has been driven to the goal of the last search.
    Arrived = 2,
    /// The locator or the autopilot has no place to give.
    NoPlace = 3,
    /// A pointer is null.
    NullPointer = -1,
    /// The storage has not been through its `init` call.
    NotInitialized = -2,
    /// A heading is not one of the four, a flag is not 0 or 1, or an outline has too many corners.
    BadValue = -3,
    /// The cell is off the board.
    CellOffBoard = -4,
    /// The start is off the board.
    StartOffBoard = -5,
    /// The robot does not fit at the start.
    StartBlocked = -6,
    /// The goal is off the board.
    GoalOffBoard = -7,
    /// The goal is blocked.
    GoalBlocked = -8,
    /// No route leads to the goal.
    NoRoute = -9,
    /// There is no search or no kept route, or an edit has spoiled it, or it does not lead on from
    /// where the robot is.
    BeginAgain = -10,
    /// No call returns this: a long route is kept in parts.
    RouteTooLong = -11,
    /// A cell is not from 1 to 10,000 mm, or the board's corner is over 1,000 km from the origin.
    BadScale = -12,
    /// No body has been set.
    NoBody = -13,
    /// The body has no length or no width.
    BodyTooSmall = -14,
    /// The body's turning circle is more than 31 cells across. Use larger cells.
    BodyTooLarge = -15,
    /// A row has the wrong number of bytes, or has a bit set past its last column.
    BadRow = -16,
    /// The map's size is not the one that the library was built for.
    WrongMapSize = -17,
    /// The lidar's bearings are neither clockwise nor counter-clockwise.
    BadBearings = -18,
    /// The chassis's outline has no area, or does not hold the middle of the axle.
    BadOutline = -19,
    /// The radius of the chassis's turning circle is not from 20 to 1,500 mm.
    BadSize = -20,
    /// The chassis's padding is not from 10 to 500 mm.
    BadPadding = -21,
    /// The chassis's track is under 20 mm, or wider than its outline.
    BadTrack = -22,
    /// The top speed is not from 20 to 3,000 mm/s, the acceleration is not from 50 to 20,000
    /// mm/s/s, or braking takes over 3 s.
    BadSpeed = -23,
    /// The top spin is not from 100 to 10,000 mrad/s, its acceleration is not from 100 to 50,000
    /// mrad/s/s, or braking takes over 3 s.
    BadSpin = -24,
    /// A wheel's most speed is not from 20 to 10,000 mm/s, or its least is above half of that, half
    /// of the top speed, or its speed at the top spin.
    BadWheelSpeeds = -25,
    /// The longest tick is not from 1 to 500 ms, or the lag is over 500 ms.
    BadTiming = -26,
    /// The lidar is outside the outline, or its range is under three radii of the padded turning
    /// circle.
    BadLidar = -27,
    /// The encoders count under 100 or over 1,000,000 a metre, or over 32,767 in one tick.
    BadEncoders = -28,
    /// A polygon does not have from 3 to 1,024 corners.
    BadCornerCount = -29,
    /// A polygon has a corner that is over 1,000 km from the origin.
    CornerTooFar = -30,
    /// All of a polygon's corners are on one line.
    NoArea = -31,
    /// Two of a polygon's edges cross or touch. Its corners are most likely out of order.
    EdgesMeet = -32,
    /// The tool is not from 1 to 30 cells wide.
    BadToolWidth = -33,
    /// The area to sweep has over 32 corners, or one that is far off the map.
    BadArea = -34,
    /// There are too few bytes for a saved sweep or map.
    TooFewBytes = -35,
    /// The bytes are damaged, or are no saved sweep.
    Damaged = -36,
    /// The saved sweep or map has a version of the format that this library cannot read.
    OtherVersion = -37,
    /// The sweep was saved on a map with another size, another scale or other walls.
    OtherMap = -38,
    /// The overlap is over three quarters of the tool's width.
    BadOverlap = -39,
    /// The tool is over 2 m ahead of the axle or behind it, or over half its width to one side.
    BadToolPlace = -40,
    /// The side of the edges is no `PivotEdgeSide`.
    BadEdgeSide = -41,
    /// The autopilot has no map. Load one, or explore.
    NoMap = -42,
    /// The autopilot's map is not finished.
    MapUnfinished = -43,
    /// A new map would lack the keep-out zones of the old one, or of one that did not load. If that is
    /// safe, forget the map first.
    ZonesAtStake = -44,
    /// The robot has not been taught its home.
    NoHome = -45,
    /// There is no sweep to resume.
    NoSweep = -46,
    /// A zone may have 32 corners, and an unfinished map 8 zones with 64 in all.
    TooManyCorners = -47,
    /// The mapper does not take cells of that size.
    BadCellSize = -48,
    /// The library was built with no keyframes, so it cannot make a map.
    NoKeyframes = -49,
    /// The bytes are not a map. Flash that was never written gives this.
    NotAMap = -50,
    /// The saved map has more rows or columns than the library was built for.
    MapTooLarge = -51,
    /// The index is past the last.
    NoMore = -52,
}

impl PivotStatus {
    pub fn pending_if(has_more: bool) -> Self {
        if has_more { Self::Pending } else { Self::Ok }
    }
}

impl From<ChassisError> for PivotStatus {
    fn from(error: ChassisError) -> Self {
        match error {
            ChassisError::Outline => Self::BadOutline,
            ChassisError::Size => Self::BadSize,
            ChassisError::Padding => Self::BadPadding,
            ChassisError::Track => Self::BadTrack,
            ChassisError::Speed => Self::BadSpeed,
            ChassisError::Spin => Self::BadSpin,
            ChassisError::WheelSpeeds => Self::BadWheelSpeeds,
            ChassisError::Timing => Self::BadTiming,
            ChassisError::Lidar => Self::BadLidar,
            ChassisError::Encoders => Self::BadEncoders,
            _ => Self::BadValue,
        }
    }
}

impl From<AutopilotError> for PivotStatus {
    fn from(error: AutopilotError) -> Self {
        match error {
            AutopilotError::NoMap => Self::NoMap,
            AutopilotError::MapUnfinished => Self::MapUnfinished,
            AutopilotError::ZonesAtStake => Self::ZonesAtStake,
            AutopilotError::NoHome => Self::NoHome,
            AutopilotError::NoSweep => Self::NoSweep,
            AutopilotError::TooManyCorners => Self::TooManyCorners,
            AutopilotError::Mapper(_) => Self::BadCellSize,
            AutopilotError::Cover(error) => error.into(),
            _ => Self::BadValue,
        }
    }
}

impl From<MapError> for PivotStatus {
    fn from(error: MapError) -> Self {
        match error {
            MapError::NotAMap => Self::NotAMap,
            MapError::TooShort => Self::TooFewBytes,
            MapError::OtherVersion(_) => Self::OtherVersion,
            MapError::TooLarge { .. } => Self::MapTooLarge,
            _ => Self::Damaged,
        }
    }
}

impl From<PolygonError> for PivotStatus {
    fn from(error: PolygonError) -> Self {
        match error {
            PolygonError::CornerCount(_) => Self::BadCornerCount,
            PolygonError::CornerTooFar(_) => Self::CornerTooFar,
            PolygonError::NoArea => Self::NoArea,
            PolygonError::EdgesMeet(..) => Self::EdgesMeet,
            _ => Self::BadValue,
        }
    }
}

impl From<Poll<()>> for PivotStatus {
    fn from(poll: Poll<()>) -> Self {
        Self::pending_if(poll.is_pending())
    }
}

impl From<PlanError> for PivotStatus {
    fn from(error: PlanError) -> Self {
        match error {
            PlanError::Unfinished => Self::Pending,
            PlanError::StartOffBoard => Self::StartOffBoard,
            PlanError::StartBlocked => Self::StartBlocked,
            PlanError::GoalOffBoard => Self::GoalOffBoard,
            PlanError::GoalBlocked => Self::GoalBlocked,
            PlanError::NoRoute => Self::NoRoute,
            _ => Self::BeginAgain,
        }
    }
}

impl From<BoardError> for PivotStatus {
    fn from(error: BoardError) -> Self {
        match error {
            BoardError::CellOffBoard(_) | BoardError::RowOffBoard(_) => Self::CellOffBoard,
            _ => Self::BadRow,
        }
    }
}

impl From<BodyError> for PivotStatus {
    fn from(error: BodyError) -> Self {
        match error {
            BodyError::TooLarge { .. } => Self::BodyTooLarge,
            _ => Self::BodyTooSmall,
        }
    }
}
