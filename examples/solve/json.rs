//! The answer for a program.

use std::collections::BTreeMap;
use std::io::{self, Write};

use pivot_planner::{Cell, Step};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::answer::{Command, Found, Way, length, rounded};
use crate::robot::Robot;
use crate::trip::Trip;
use crate::units::{self, At, metres};

/// A move and the pose after it, or a leg and its end.
#[derive(Serialize)]
#[serde(untagged)]
enum Entry {
    Step { r#move: String, row: u16, col: u16, heading: String },
    Leg { turn: f64, distance: f64, row: u16, col: u16 },
}

/// An entry, and its x and y if they are known.
#[derive(Serialize)]
struct Placed {
    #[serde(flatten)]
    entry: Entry,
    #[serde(flatten)]
    point: Option<BTreeMap<&'static str, f64>>,
}

/// A list that is written an entry at a time, since a route can have a million.
struct Lazy<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Without a route, the values are null. With `nearest` it says how far short the route stops.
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
    let placed = |at: At, entry| {
        let point = trip.map.frame().map(|scale| units::point(scale, at));
        Placed { entry, point: point.map(|at| [("x", metres(at.x)), ("y", metres(at.y))].into()) }
    };
    let mut serializer = serde_json::Serializer::new(&mut *out);
    let (mut answer, cost) = (serializer.serialize_map(None)?, found.map(|found| found.cost));
    if let Robot::Body(shape) = trip.robot {
        let size = shape.scale.cell_size();
        let entry = |&Command { turn, distance, to, .. }| {
            let (Cell { row, col }, distance) =
                (units::cell(to), metres(distance * f64::from(size)));
            placed(to, Entry::Leg { turn: rounded(turn), distance, row, col })
        };
        answer.serialize_entry("cost", &cost)?;
        answer.serialize_entry("length", &commands.map(|commands| length(commands, size)))?;
        answer
            .serialize_entry("legs", &commands.map(|commands| Lazy(commands.iter().map(entry))))?;
    } else {
        let entry = |&Step { action, pose }| {
            let (Cell { row, col }, heading) = (pose.rear, pose.heading.to_string());
            placed(
                units::centre(pose.rear),
                Entry::Step { r#move: action.to_string(), row, col, heading },
            )
        };
        answer.serialize_entry("moves", &steps.map(Vec::len))?;
        answer.serialize_entry("cost", &cost)?;
        answer.serialize_entry("route", &steps.map(|steps| Lazy(steps.iter().map(entry))))?;
    }
    if let Some(found) = found.filter(|_| nearest) {
        answer.serialize_entry("short", &found.short(trip))?;
    }
    answer.end()?;
    writeln!(out)
}
