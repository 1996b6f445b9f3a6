//! The answer for a program.

use std::io::{self, Write};

use pivot_planner::{Cell, Scale, Step};
use serde::{Serialize, Serializer};

use crate::answer::{Command, Found, Way, length, rounded};
use crate::robot::Robot;
use crate::trip::Trip;
use crate::units::metres;

/// Without a route, the values are null.
#[derive(Serialize)]
#[serde(untagged)]
enum Answer<S, L> {
    TwoCells { moves: Option<usize>, cost: Option<u32>, route: Option<S> },
    Body { cost: Option<u32>, length: Option<f64>, legs: Option<L> },
}

#[derive(Serialize)]
struct Whole<A> {
    #[serde(flatten)]
    answer: A,
    #[serde(skip_serializing_if = "Option::is_none")]
    short: Option<f64>,
}

/// A move, and the pose after it.
#[derive(Serialize)]
struct StepEntry {
    r#move: String,
    row: u16,
    col: u16,
    heading: String,
    #[serde(flatten)]
    centre: Option<Centre>,
}

#[derive(Serialize)]
struct LegEntry {
    turn: f64,
    distance: f64,
    #[serde(flatten)]
    centre: Centre,
    row: u16,
    col: u16,
}

#[derive(Serialize)]
struct Centre {
    x: f64,
    y: f64,
}

fn centre(scale: Scale, cell: Cell) -> Centre {
    let point = scale.centre(cell);
    Centre { x: metres(point.x), y: metres(point.y) }
}

/// A list that is written an entry at a time, since a route can have a million.
struct Lazy<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// With `nearest` it says how far short the route stops, even if that is 0.
pub fn write(
    out: &mut impl Write,
    trip: &Trip<'_>,
    found: Option<&Found>,
    nearest: bool,
) -> io::Result<()> {
    let (steps, commands) = match found.map(|found| &found.way) {
        Some(Way::Steps(steps)) => (Some(steps), None),
        Some(Way::Legs(commands)) => (None, Some(commands)),
        None => (None, None),
    };
    let cost = found.map(|found| found.cost);
    let answer = match trip.robot {
        Robot::TwoCells(_) => {
            let entry = |&Step { action, pose }| StepEntry {
                r#move: action.to_string(),
                row: pose.rear.row,
                col: pose.rear.col,
                heading: pose.heading.to_string(),
                centre: trip.map.scale.map(|scale| centre(scale, pose.rear)),
            };
            let route = steps.map(|steps| Lazy(steps.iter().map(entry)));
            Answer::TwoCells { moves: steps.map(Vec::len), cost, route }
        }
        Robot::Body(shape) => {
            let cell = shape.scale.cell_size();
            let entry = move |&Command { turn, distance, to }| LegEntry {
                turn: rounded(turn),
                distance: metres(distance * f64::from(cell)),
                centre: centre(shape.scale, to),
                row: to.row,
                col: to.col,
            };
            let legs = commands.map(|commands| Lazy(commands.iter().map(entry)));
            Answer::Body { cost, length: commands.map(|commands| length(commands, cell)), legs }
        }
    };
    let short = found.filter(|_| nearest).map(|found| found.short(trip));
    serde_json::to_writer(&mut *out, &Whole { answer, short })?;
    writeln!(out)
}
