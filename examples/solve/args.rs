//! The command line.

use std::path::PathBuf;

use clap::{ArgGroup, Parser, ValueEnum};
use pivot_planner::{Drive, Move, Point};

use crate::drive::obstacle;
use crate::floor::{Map, Options};
use crate::place::{self, Place};
use crate::simulator::Obstacle;
use crate::{chassis, pattern, polygon, units, zones};

/// What `-h` ends with. `--help` has the rules in full before that.
const EXAMPLES: &str = include_str!("help/examples.txt");
const RULES: &str =
    concat!(include_str!("help/rules.txt"), "\n", include_str!("help/examples.txt"));

const MAP: &str = "The map";
const ROBOT: &str = "The robot";
const TRIP: &str = "The trip";
const DRIVE: &str = "The simulated drive";

/// Plans or simulates a robot's way across a map, and writes the map for firmware
#[derive(Clone, Parser)]
#[command(name = "solve", version, after_help = EXAMPLES, after_long_help = RULES, allow_negative_numbers = true)]
#[command(group = ArgGroup::new("body").args(["radius", "footprint"]))]
pub struct Args {
    /// The map's file or a robot's recording, or - for standard input
    pub map: Option<PathBuf>,

    /// What to print
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub format: Format,

    /// Writes the map with its zones, as NAME.pmap for a robot to load or as NAME.yaml for ROS
    #[arg(long, value_name = "FILE", conflicts_with_all = ["nearest", "grid_legs", "to", "to_xy"])]
    pub save: Option<PathBuf>,

    /// Shows what the robot did in a recording: its rays, its place and each change of status
    #[arg(long, conflicts_with_all = ["save", "simulate", "body", "from", "from_xy", "to", "to_xy"])]
    #[arg(conflicts_with_all = ["nearest", "invert", "first_row", "unknown", "cell", "drive", "cost"])]
    #[arg(conflicts_with_all = ["keep_out", "keep_out_mask", "boundary"])]
    pub play: bool,

    /// Where the robot stands on its dock, to be saved with the map [default: as the map has it]
    #[arg(long, value_name = "X,Y,HEADING", allow_hyphen_values = true, requires = "save")]
    #[arg(value_parser = place::dock, help_heading = MAP)]
    pub dock: Option<pivot_planner::Place>,

    /// The side of a cell, in whole millimetres such as 0.075 [default: a ROS map's resolution]
    #[arg(long, value_name = "METRES", value_parser = cell, help_heading = MAP)]
    pub cell: Option<u32>,

    /// How to take what the map calls unknown
    #[arg(long, value_enum, default_value = "blocked", ignore_case = true, help_heading = MAP)]
    pub unknown: Unknown,

    /// Swaps free and blocked, for a map in which 1 is free
    #[arg(long, help_heading = MAP)]
    pub invert: bool,

    /// Which row a map that is text starts with. ROS's grids of 0, 100 and -1 start at the bottom
    #[arg(long, value_parser = ["top", "bottom"], ignore_case = true, help_heading = MAP)]
    pub first_row: Option<String>,

    #[command(flatten)]
    pub zones: zones::Flags,

    /// A round body, centred on the middle of its axle
    #[arg(long, value_name = "METRES", value_parser = length, help_heading = ROBOT)]
    pub radius: Option<u32>,

    /// A body's corners as in Nav2, with x ahead of the middle of its axle and y to its left
    #[arg(long, value_name = "[[X,Y],..]", value_parser = footprint, help_heading = ROBOT)]
    pub footprint: Option<Box<[Point]>>,

    /// The room to keep all around the body [default: 0; for a chassis 0.03, or 0.05 with no lidar]
    #[arg(long, value_name = "METRES", value_parser = length, requires = "body")]
    #[arg(help_heading = ROBOT)]
    pub padding: Option<u32>,

    /// The moves that a two-cell robot has, each at cost 1
    #[arg(long, value_enum, default_value = "omni", ignore_case = true, conflicts_with = "body")]
    #[arg(help_heading = ROBOT)]
    pub drive: Preset,

    /// Gives a two-cell robot's move a cost from 1 to 15, or takes it away
    #[arg(long, value_name = "MOVE=N|off", value_delimiter = ',', value_parser = cost)]
    #[arg(conflicts_with = "body", help_heading = ROBOT)]
    pub cost: Vec<(Move, Option<u32>)>,

    /// Where the robot starts [default: the map's S, or 0,0,east]
    #[arg(long, value_name = "ROW,COL,HEADING", allow_hyphen_values = true, help_heading = TRIP)]
    #[arg(value_parser = |text: &str| place::in_cells(text)?.with_heading())]
    pub from: Option<Place>,

    /// The same, in metres
    #[arg(long, value_name = "X,Y,HEADING", allow_hyphen_values = true, help_heading = TRIP)]
    #[arg(value_parser = |text: &str| place::in_metres(text)?.with_heading())]
    #[arg(conflicts_with = "from")]
    pub from_xy: Option<Place>,

    /// The cell to get to or, for two cells, an exact pose [default: the map's G, or bottom right]
    #[arg(long, value_name = "ROW,COL[,HEADING]", allow_hyphen_values = true, help_heading = TRIP)]
    #[arg(value_parser = place::in_cells)]
    pub to: Option<Place>,

    /// The same, in metres
    #[arg(long, value_name = "X,Y[,HEADING]", allow_hyphen_values = true, help_heading = TRIP)]
    #[arg(value_parser = place::in_metres, conflicts_with = "to")]
    pub to_xy: Option<Place>,

    /// If the goal is out of reach, goes as near as it can and says how far short it stopped
    #[arg(long, help_heading = TRIP)]
    pub nearest: bool,

    /// Keeps a body's legs to rows and columns
    #[arg(long, requires = "body", help_heading = TRIP)]
    pub grid_legs: bool,

    #[command(flatten)]
    pub chassis: chassis::Flags,

    /// Has the navigator drive the trip in a simulator, in place of the planner's route
    #[arg(long, requires_all = ["body", "track", "lidar"], help_heading = DRIVE)]
    #[arg(conflicts_with_all = ["nearest", "grid_legs"])]
    pub simulate: bool,

    /// Gives the robot no map, and has it explore. --save then writes the map that it has made
    #[arg(long, requires = "simulate", conflicts_with_all = ["to", "to_xy", "cover", "dock"])]
    #[arg(conflicts_with_all = ["keep_out", "keep_out_mask", "boundary"], help_heading = DRIVE)]
    pub explore: bool,

    /// A disc that the map lacks, or a box as X,Y,LENGTH,WIDTH[,DEGREES]. Repeat it for more
    #[arg(long, value_name = "X,Y,RADIUS", value_parser = obstacle::parse, requires = "simulate")]
    #[arg(allow_hyphen_values = true, help_heading = DRIVE)]
    pub obstacle: Vec<Obstacle>,

    #[command(flatten)]
    pub sweep: pattern::Flags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Unknown {
    Blocked,
    Free,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Preset {
    /// All eight
    Omni,
    /// Forward, backward and the rear pivots
    RearAxle,
    /// Forward, backward and the front pivots
    FrontAxle,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// The route on the map, and its commands
    Text,
    /// The cost and each move or leg, or each tick of a drive
    Json,
    /// A picture in which the robot drives the route
    Svg,
    /// The map alone, with its zones blocked, as Board::from_ascii takes it
    Ascii,
    /// The map, its scale, the body and the chassis, as a module for include!
    Rust,
    /// The map and the chassis, as a header for C and C++
    C,
}

impl Args {
    pub fn options(&self) -> Options {
        let unknown_is_free = self.unknown == Unknown::Free;
        let is_bottom_first = self.first_row.as_ref().map(|row| row.eq_ignore_ascii_case("bottom"));
        Options { is_inverted: self.invert, unknown_is_free, is_bottom_first, cell: self.cell }
    }

    pub fn start(&self) -> Option<Place> {
        self.from.or(self.from_xy)
    }

    pub fn goal(&self) -> Option<Place> {
        self.to.or(self.to_xy)
    }

    pub fn is_body(&self) -> bool {
        self.radius.is_some() || self.footprint.is_some()
    }

    /// Refuses what depends on a flag's value, which clap's rules do not see.
    pub fn check(&self) -> Result<(), String> {
        if self.obstacle.len() > obstacle::MOST {
            return Err(format!("there can be at most {} obstacles", obstacle::MOST));
        }
        if self.simulate && matches!(self.format, Format::Ascii | Format::Rust | Format::C) {
            return Err("--simulate shows a drive, and this --format has none".into());
        }
        if self.play && matches!(self.format, Format::Ascii | Format::Rust | Format::C) {
            return Err("--play shows a drive, and this --format has none".into());
        }
        let has_a_trip = self.simulate || self.start().is_some() || self.format != Format::Text;
        if self.save.is_some() && has_a_trip && !self.explore {
            return Err(
                "--save cannot be used with --format, --from or --simulate, except to --explore"
                    .into(),
            );
        }
        let has_angle = [self.start(), self.goal()].iter().flatten().any(|end| end.angle.is_some());
        if has_angle && !self.simulate {
            return Err(
                "a heading in degrees needs --simulate: write north, east, south or west".into()
            );
        }
        if self.is_body()
            && !self.simulate
            && self.goal().is_some_and(|goal| goal.heading.is_some())
        {
            return Err("a body's goal has no heading: it arrives facing the way it drove".into());
        }
        let is_for_a_route = self.nearest || self.grid_legs;
        if is_for_a_route && matches!(self.format, Format::Ascii | Format::Rust | Format::C) {
            return Err(
                "--nearest and --grid-legs shape a route, and this --format has none".into()
            );
        }
        Ok(())
    }

    /// Refuses to work in metres, or for firmware, on a guess about `map` or the robot.
    pub fn check_map(&self, map: &Map) -> Result<(), String> {
        let is_on_ground = matches!(self.format, Format::Rust | Format::C)
            || self.simulate
            || self.from_xy.or(self.to_xy).is_some();
        let has_defaults = self.format != Format::Ascii && self.start().or(self.goal()).is_none();
        let is_tiny =
            map.scale.is_some() && self.cell.is_none() && !self.is_body() && self.save.is_none();
        let refusal = match &map.doubt {
            Some(doubt) if is_on_ground || self.save.is_some() => doubt,
            _ if self.first_row.is_some() && !map.is_text => "--first-row is only for text",
            _ if is_tiny && (is_on_ground || has_defaults) => {
                "the robot would be only two pixels long: give its size with --radius or \
                 --footprint, or the width of a two-cell robot with --cell"
            }
            _ => return Ok(()),
        };
        Err(refusal.into())
    }

    /// For a user whose map may be the other way round.
    pub fn polarity(&self) -> &'static str {
        if self.invert {
            "under --invert, 0 is read as blocked"
        } else {
            "1 is read as blocked; if it means free on this map, --invert swaps that"
        }
    }

    pub fn drive(&self) -> Drive {
        let preset = match self.drive {
            Preset::Omni => Drive::OMNI,
            Preset::RearAxle => Drive::REAR_AXLE,
            Preset::FrontAxle => Drive::FRONT_AXLE,
        };
        self.cost.iter().fold(preset, |drive, &(action, cost)| match cost {
            Some(cost) => drive.with(action, cost),
            None => drive.without(action),
        })
    }
}

fn cell(text: &str) -> Result<u32, String> {
    match units::parse(text)? {
        size @ 1.0..=10_000.0 if size.fract() == 0.0 => Ok(size as u32),
        _ => Err("a cell is a whole number of millimetres, from 0.001 to 10 metres".into()),
    }
}

/// Rounded up, so that a robot is never taken for smaller than it is.
pub fn length(text: &str) -> Result<u32, String> {
    match units::parse(text)? {
        length @ 0.0.. => Ok(length.ceil() as u32),
        _ => Err("a length cannot be negative".into()),
    }
}

fn footprint(text: &str) -> Result<Box<[Point]>, String> {
    let corners = polygon::points(text, |at| at.abs().ceil().copysign(at))?;
    // Where the line between two corners crosses the axle's, the side of 0,0 on which it does.
    let side = |a: &Point, b: &Point| {
        let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(i64::from);
        (ax <= 0 && bx >= 0).then_some(if ax == bx { ay } else { ay * bx - by * ax }.signum())
    };
    let has = |sign| corners.iter().any(|a| corners.iter().any(|b| side(a, b) == Some(sign)));
    let refusal = "it does not hold 0,0: measure its corners from the middle of the axle. Nav2's \
                   are from base_link, which may be elsewhere";
    if has(-1) && has(1) { Ok(corners) } else { Err(refusal.into()) }
}

fn cost(text: &str) -> Result<(Move, Option<u32>), String> {
    let (name, cost) = text.split_once('=').ok_or("write MOVE=N or MOVE=off, as in backward=3")?;
    let (name, cost) = (name.trim(), cost.trim());
    let action = name.parse().map_err(|_| {
        let names = Move::ALL.map(|action| action.to_string());
        format!("`{name}` is not a move: write one of {}", names.join(", "))
    })?;
    if cost.eq_ignore_ascii_case("off") {
        return Ok((action, None));
    }
    let cost =
        cost.parse().map_err(|_| format!("`{cost}` is not a cost: write 1 to 15, or off"))?;
    Drive::NONE.try_with(action, cost).map_err(|error| error.to_string())?;
    Ok((action, Some(cost)))
}
