//! The command line.

use std::fmt::Display;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use pivot_planner::{Cell, Drive, Heading, Move, Pose};

use crate::floor::Legend;

const AFTER_HELP: &str = "\
Maps, up to 1,024 a side, are recognised by their content:
  drawings of . and #, with S and G for the start and the goal; rows of 0 and 1 with any usual
  separator; spreadsheet exports and Markdown tables; lists such as [[0,1],[0,0]] pasted from source
  code; Moving AI .map files

1 is blocked, as are #, true and 100; --invert swaps that. ? and -1 are unknown.

Rows and columns count from 0 at the top left. A pose is the robot's rear cell and its heading:
north, east, south or west, or n, e, s or w.

Moves: forward, backward, left, right, pivot-rear-cw, pivot-rear-ccw, pivot-front-cw, pivot-front-ccw

Examples:
  solve floor.txt                                   the puzzle: top left to bottom right
  echo '[[0,0,0],[1,0,0]]' | solve --format json
  solve floor.csv --from 2,3,south --to 9,9
  solve floor.txt --drive rear-axle --cost backward=off,pivot-rear-cw=3 --to 7,9,s
  solve floor.txt --format svg > route.svg
  solve city.map --format ascii > floor.txt         for Board::from_ascii(include_str!(..))

Exit status: 0 with a route, 1 with none, 2 for bad input or arguments.";

/// Finds an optimal route for a robot two cells long
#[derive(Parser)]
#[command(name = "solve", version, after_help = AFTER_HELP)]
pub struct Args {
    /// The map's file, or - for standard input
    pub map: Option<PathBuf>,

    /// Where the robot starts [default: the map's S, or 0,0,east]
    #[arg(long, value_name = "ROW,COL,HEADING", value_parser = start)]
    pub from: Option<Pose>,

    /// A cell for either end to cover or, with a heading, an exact pose [default: G, or bottom right]
    #[arg(long, value_name = "ROW,COL[,HEADING]", value_parser = place)]
    pub to: Option<Place>,

    /// The moves that the robot has, each at cost 1
    #[arg(long, value_enum, default_value = "omni", ignore_case = true)]
    drive: Preset,

    /// Gives a move a cost from 1 to 15, or takes it away
    #[arg(long, value_name = "MOVE=N|off", value_delimiter = ',', value_parser = cost)]
    cost: Vec<(Move, Option<u32>)>,

    /// How to take cells that the map calls unknown
    #[arg(long, value_enum, default_value = "blocked", ignore_case = true)]
    unknown: Unknown,

    /// Swaps free and blocked, for a map in which 1 is free
    #[arg(long)]
    invert: bool,

    /// What to print
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Unknown {
    Blocked,
    Free,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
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
    /// The moves, the cost, and the pose after each move
    Json,
    /// A picture in which the robot drives the route
    Svg,
    /// The map alone, as Board::from_ascii takes it
    Ascii,
}

/// A cell, or with a heading a pose.
#[derive(Clone, Copy)]
pub struct Place {
    pub cell: Cell,
    pub heading: Option<Heading>,
}

impl Place {
    pub fn pose(self) -> Option<Pose> {
        self.heading.map(|heading| Pose::new(self.cell, heading))
    }
}

impl From<Pose> for Place {
    fn from(pose: Pose) -> Self {
        Self { cell: pose.rear, heading: Some(pose.heading) }
    }
}

/// As on the command line.
impl Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{},{}", self.cell.row, self.cell.col)?;
        self.heading.map_or(Ok(()), |heading| write!(f, ",{heading}"))
    }
}

impl Args {
    pub fn legend(&self) -> Legend {
        Legend { is_inverted: self.invert, unknown_is_free: self.unknown == Unknown::Free }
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

fn place(text: &str) -> Result<Place, String> {
    let number = |text: &str| {
        text.parse()
            .map_err(|_| format!("`{text}` is not a row or column: they are from 0 to 1,023"))
    };
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    match parts[..] {
        [row, col] | [row, col, _] => Ok(Place {
            cell: Cell::new(number(row)?, number(col)?),
            heading: parts.get(2).map(|name| heading(name)).transpose()?,
        }),
        _ => Err("write ROW,COL or ROW,COL,HEADING, as in 2,3,east".into()),
    }
}

fn start(text: &str) -> Result<Pose, String> {
    let place = place(text)?;
    place.pose().ok_or_else(|| format!("the start needs a heading, as in {place},east"))
}

fn heading(text: &str) -> Result<Heading, String> {
    let is_named = |heading: &Heading| {
        let name = heading.to_string();
        text.eq_ignore_ascii_case(&name) || text.eq_ignore_ascii_case(&name[..1])
    };
    let found = Heading::ALL.into_iter().find(is_named);
    found.ok_or_else(|| format!("`{text}` is not a heading: write north, east, south or west"))
}

fn cost(text: &str) -> Result<(Move, Option<u32>), String> {
    let (name, cost) = text.split_once('=').ok_or("write MOVE=N or MOVE=off, as in backward=3")?;
    let (name, cost) = (name.trim(), cost.trim());
    let names = Move::ALL.map(|action| action.to_string());
    let Some(index) =
        names.iter().position(|known| known.eq_ignore_ascii_case(&name.replace('_', "-")))
    else {
        return Err(format!("`{name}` is not a move: write one of {}", names.join(", ")));
    };
    let action = Move::ALL[index];
    if cost.eq_ignore_ascii_case("off") {
        return Ok((action, None));
    }
    let cost =
        cost.parse().map_err(|_| format!("`{cost}` is not a cost: write 1 to 15, or off"))?;
    Drive::NONE.try_with(action, cost).map_err(|error| error.to_string())?;
    Ok((action, Some(cost)))
}
