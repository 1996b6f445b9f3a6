//! How a floor is to be swept.

use super::status::CoverError;
use crate::board::Disc;
use crate::geometry::{Angle, Point, Scale};

/// The tool is no more than this many millimetres ahead of the axle, or behind it.
const FARTHEST: u16 = 2_000;

/// The side of the robot on which it has the edge that it follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// The explicit tags keep `Either` all zero, and are those of a saved sweep.
#[repr(u8)]
pub enum EdgeSide {
    /// Whichever saves a trip.
    Either = 0,
    /// It goes clockwise round a room.
    Left = 1,
    /// It goes counter-clockwise round a room, as a vacuum with its side brush on the right should.
    Right = 2,
}

/// The tool of a [`Cover`](crate::Cover), and the way in which it is led over the floor. Lengths are
/// in millimetres.
///
/// ```
/// use pivot_planner::{Angle, EdgeSide, Pattern};
///
/// const MOWING: Pattern = Pattern::new(220)
///     .lanes_at(Angle::from_degrees(45))
///     .overlap(50)
///     .edge_laps(2)
///     .edges_on(EdgeSide::Right)
///     .tool_at(180, -60)
///     .off_in_transit();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Pattern {
    pub(crate) width: u32,
    pub(crate) overlap: u16,
    pub(crate) angle: Option<Angle>,
    pub(crate) tool: [i16; 2],
    pub(crate) laps: u8,
    pub(crate) side: EdgeSide,
    pub(crate) is_off_in_transit: bool,
}

impl Pattern {
    /// That of a cover which was never started.
    pub(super) const ZERO: Self = Self::new(0).edge_laps(0);

    /// A round tool that is `width` across, which must be from 1 to 30 cells. It is on the middle of
    /// the axle, and runs whenever the robot moves. The robot makes one lap of each edge, and then
    /// drives lanes along each room, which overlap by a tenth.
    pub const fn new(width: u32) -> Self {
        Self {
            width,
            overlap: (width / 10) as u16,
            angle: None,
            tool: [0; 2],
            laps: 1,
            side: EdgeSide::Either,
            is_off_in_transit: false,
        }
    }

    /// Lays all lanes at this `angle` on the map.
    pub const fn lanes_at(self, angle: Angle) -> Self {
        Self { angle: Some(angle), ..self }
    }

    /// Has each lane or lap cover this much of the one before, up to three quarters of the tool. It
    /// should be more than the error in the place.
    pub const fn overlap(self, overlap: u16) -> Self {
        Self { overlap, ..self }
    }

    /// Goes round each edge so many times, each time farther from it. Lanes sweep whatever lies
    /// over 15 cells from an edge, so laps that would run there are left out.
    pub const fn edge_laps(self, laps: u8) -> Self {
        Self { laps, ..self }
    }

    /// Follows edges only with this `side` of the robot.
    pub const fn edges_on(self, side: EdgeSide) -> Self {
        Self { side, ..self }
    }

    /// Puts the tool's centre so far `ahead` of the middle of the axle, and to the `left` of it. It
    /// may be up to 2 m ahead or behind, and half its own width to either side.
    pub const fn tool_at(self, ahead: i16, left: i16) -> Self {
        Self { tool: [ahead, left], ..self }
    }

    /// Stops the tool on the way from one piece of work to the next. See
    /// [`Cover::runs_tool`](crate::Cover::runs_tool).
    pub const fn off_in_transit(self) -> Self {
        Self { is_off_in_transit: true, ..self }
    }

    pub(super) fn check(&self, scale: Scale) -> Result<(), CoverError> {
        let ([ahead, left], cell) = (self.tool.map(i16::unsigned_abs), scale.cell_size());
        if !(cell..=2 * Disc::MAX_RADIUS as u32 * cell).contains(&self.width) {
            Err(CoverError::BadWidth)
        } else if u32::from(self.overlap) > self.width * 3 / 4 {
            Err(CoverError::BadOverlap)
        } else if ahead > FARTHEST || u32::from(left) > self.width / 2 {
            Err(CoverError::BadToolPlace)
        } else {
            Ok(())
        }
    }

    /// From one lane or lap to the next.
    pub(super) fn spacing(&self) -> i32 {
        self.width as i32 - i32::from(self.overlap)
    }

    /// The tool's centre in the robot's frame.
    pub(super) fn tool(&self) -> Point {
        Point::new(self.tool[0].into(), self.tool[1].into())
    }
}
