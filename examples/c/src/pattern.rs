//! `Pattern`, as a plain struct.

use pivot_planner::{EdgeSide, Pattern};

use crate::place::{self, PivotAngle};
use crate::status::PivotStatus;
use crate::values::flag;

/// The side of the robot on which it has the edge that it follows.
#[repr(u32)]
pub enum PivotEdgeSide {
    /// Whichever saves a trip.
    Either,
    /// It goes clockwise round a room.
    Left,
    /// It goes counter-clockwise round a room.
    Right,
}

/// The tool of a cover, and the way in which it is led over the floor. Lengths are in millimetres.
/// Begin with `pivot_pattern`, and change what differs.
#[repr(C)]
pub struct PivotPattern {
    /// The round tool's width, from 1 to 30 cells.
    pub width: u32,
    /// 1 to lay all lanes at `lane_angle` on the map, and 0 to lay them along each room.
    pub has_lane_angle: u32,
    pub lane_angle: PivotAngle,
    /// How much of each lane or lap the next one covers, up to three quarters of the tool.
    pub overlap: u16,
    /// Where the tool's centre is: up to 2 m ahead of the axle or behind it, and half its width to a side.
    pub tool_ahead: i16,
    pub tool_left: i16,
    /// A `PivotEdgeSide`.
    pub edge_side: u32,
    /// 1 to stop the tool on the way from one piece of work to the next.
    pub off_in_transit: u32,
    /// How many times the robot goes round each edge.
    pub edge_laps: u8,
}

/// The pattern that `pivot_cover_start` uses for a tool of this `width`.
#[unsafe(no_mangle)]
pub extern "C" fn pivot_pattern(width: u32) -> PivotPattern {
    PivotPattern {
        width,
        has_lane_angle: 0,
        lane_angle: 0,
        overlap: (width / 10) as u16,
        tool_ahead: 0,
        tool_left: 0,
        edge_side: PivotEdgeSide::Either as u32,
        off_in_transit: 0,
        edge_laps: 1,
    }
}

impl PivotPattern {
    pub fn read(&self) -> Result<Pattern, PivotStatus> {
        let sides = [EdgeSide::Either, EdgeSide::Left, EdgeSide::Right];
        let side = sides.get(self.edge_side as usize).ok_or(PivotStatus::BadEdgeSide)?;
        let mut pattern = Pattern::new(self.width)
            .overlap(self.overlap)
            .tool_at(self.tool_ahead, self.tool_left)
            .edge_laps(self.edge_laps)
            .edges_on(*side);
        if flag(self.has_lane_angle)? {
            pattern = pattern.lanes_at(place::angle(self.lane_angle));
        }
        Ok(if flag(self.off_in_transit)? { pattern.off_in_transit() } else { pattern })
    }
}
