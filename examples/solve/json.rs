//! The answer for a program.

use std::io::{self, Write};

use pivot_planner::Step;
use serde::{Serialize, Serializer};

use crate::trip::Found;

#[derive(Serialize)]
struct Answer<'a> {
    moves: usize,
    cost: u32,
    #[serde(serialize_with = "route")]
    route: &'a [Step],
}

/// A move, and the pose after it.
#[derive(Serialize)]
struct Entry {
    r#move: String,
    row: u16,
    col: u16,
    heading: String,
}

/// One entry at a time, since a route can have a million.
fn route<S: Serializer>(steps: &[Step], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(steps.iter().map(|Step { action, pose }| Entry {
        r#move: action.to_string(),
        row: pose.rear.row,
        col: pose.rear.col,
        heading: pose.heading.to_string(),
    }))
}

/// Without a route, the three values are null.
pub fn write(out: &mut impl Write, found: Option<&Found>) -> io::Result<()> {
    match found {
        Some(Found { cost, steps, .. }) => {
            serde_json::to_writer(
                &mut *out,
                &Answer { moves: steps.len(), cost: *cost, route: steps },
            )?;
        }
        None => write!(out, r#"{{"moves":null,"cost":null,"route":null}}"#)?,
    }
    writeln!(out)
}
