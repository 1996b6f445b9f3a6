//! The flags that order a sweep, and say how it is to be done.

use clap::ValueEnum;
use pivot_planner::{EdgeSide, Pattern};

use crate::args::length;
use crate::polygon::Corners;
use crate::units;

const SWEEP: &str = "A sweep, for --simulate";

#[derive(Clone, clap::Args)]
#[group(skip)]
pub struct Flags {
    /// Sweeps all the floor that it can reach, with a round tool of this width
    #[arg(long, value_name = "METRES", value_parser = length, requires = "simulate")]
    #[arg(conflicts_with_all = ["to", "to_xy"], help_heading = SWEEP)]
    pub cover: Option<u32>,

    /// Keeps the sweep to a polygon of up to 32 corners, such as a room
    #[arg(long, value_name = "[[X,Y],..]", value_parser = Corners::parse, requires = "cover")]
    #[arg(help_heading = SWEEP)]
    pub area: Option<Corners>,

    /// The angle of the lanes, counter-clockwise from east [default: along each room]
    #[arg(long, value_name = "DEGREES", value_parser = units::degrees, requires = "cover")]
    #[arg(allow_hyphen_values = true, help_heading = SWEEP)]
    lanes_at: Option<f64>,

    /// How much of each lane the next one covers [default: a tenth of the tool]
    #[arg(long, value_name = "METRES", value_parser = length, requires = "cover")]
    #[arg(help_heading = SWEEP)]
    overlap: Option<u32>,

    /// How many times it goes round each edge [default: 1]
    #[arg(long, value_name = "COUNT", requires = "cover", help_heading = SWEEP)]
    edge_laps: Option<u8>,

    /// The side of the robot that is to the edge [default: either]
    #[arg(long, value_name = "SIDE", requires = "cover", help_heading = SWEEP)]
    edges_on: Option<Side>,

    /// Where the tool's centre is, ahead of the axle and to its left [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = tool, requires = "cover")]
    #[arg(allow_hyphen_values = true, help_heading = SWEEP)]
    pub tool_at: Option<(i16, i16)>,

    /// Stops the tool on the way from one piece of work to the next
    #[arg(long, requires = "cover", help_heading = SWEEP)]
    off_in_transit: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Either,
    Left,
    Right,
}

impl Flags {
    /// It is `None` if no sweep is ordered.
    pub fn pattern(&self) -> Option<Pattern> {
        let (ahead, left) = self.tool_at.unwrap_or_default();
        let mut pattern = Pattern::new(self.cover?).tool_at(ahead, left);
        if let Some(degrees) = self.lanes_at {
            pattern = pattern.lanes_at(units::angle(degrees));
        }
        if let Some(overlap) = self.overlap {
            pattern = pattern.overlap(overlap.try_into().unwrap_or(u16::MAX));
        }
        if let Some(laps) = self.edge_laps {
            pattern = pattern.edge_laps(laps);
        }
        if self.off_in_transit {
            pattern = pattern.off_in_transit();
        }
        Some(pattern.edges_on(match self.edges_on {
            None | Some(Side::Either) => EdgeSide::Either,
            Some(Side::Left) => EdgeSide::Left,
            Some(Side::Right) => EdgeSide::Right,
        }))
    }
}

/// A place that is too far for 16 bits becomes the farthest that fits, which the cover refuses.
fn tool(text: &str) -> Result<(i16, i16), String> {
    let (ahead, left) = text.split_once(',').ok_or("write two numbers of metres, such as 0.2,0")?;
    Ok((units::parse(ahead)?.round() as i16, units::parse(left)?.round() as i16))
}
