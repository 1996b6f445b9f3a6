//! The answer for a person at a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use pivot_planner::{Cell, Heading, Step};
use terminal_size::terminal_size_of;

use crate::answer::{self, Command, Found, Way, length, rounded};
use crate::trip::Trip;
use crate::units::{centre, metres};

/// What a character of the picture shows. Where it stands for many cells, the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Free,
    Blocked,
    Zone,
    Obstacle,
    Visited,
    Missed,
    Goal,
    Front,
    Rear,
}

/// What a picture shows besides the map, cell by cell.
#[derive(Default)]
pub struct Layers<'a> {
    pub visited: &'a [bool],
    pub meaning: &'a str,
    /// These two may be empty.
    pub obstacles: &'a [bool],
    pub missed: &'a [bool],
}

pub fn write(out: &mut impl Write, trip: &Trip<'_>, found: Option<&Found>) -> io::Result<()> {
    let Some(found) = found else {
        return picture(
            out,
            trip,
            Layers { visited: &answer::reach(trip), meaning: "within reach", ..Layers::default() },
        );
    };
    writeln!(out, "{}\n", summary(trip, found))?;
    let meaning = if matches!(found.way, Way::Steps(_)) { "swept" } else { "the axle's way" };
    picture(out, trip, Layers { visited: &found.swept(trip), meaning, ..Layers::default() })?;
    if found.cost > 0 {
        writeln!(out)?;
    }
    match &found.way {
        Way::Steps(steps) => runs(out, trip, steps),
        Way::Legs(commands) => commands.iter().try_for_each(|command| leg(out, trip, command)),
    }
}

pub fn summary(trip: &Trip<'_>, found: &Found) -> String {
    let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    match &found.way {
        Way::Steps(steps) if steps.len() == found.cost as usize => count(steps.len(), "move"),
        Way::Steps(steps) => format!("{}, cost {}", count(steps.len(), "move"), found.cost),
        Way::Legs(commands) => {
            let length = length(commands, cell_size(trip));
            format!("{}, {length} m, cost {}", count(commands.len(), "leg"), found.cost)
        }
    }
}

fn cell_size(trip: &Trip<'_>) -> u32 {
    trip.map.scale.expect("a body's map has a scale").cell_size()
}

/// Each with the pose that it ends in, in the units of the start.
fn runs(out: &mut impl Write, trip: &Trip<'_>, steps: &[Step]) -> io::Result<()> {
    for run in steps.chunk_by(|a, b| a.action == b.action) {
        let Step { action, pose } = run[run.len() - 1];
        let run = format!("{action} x {}", run.len());
        writeln!(
            out,
            "{run:20} to {}",
            trip.place_like(trip.start, centre(pose.rear), Some(pose.heading))
        )?;
    }
    Ok(())
}

fn leg(out: &mut impl Write, trip: &Trip<'_>, command: &Command) -> io::Result<()> {
    match rounded(command.turn) {
        0.0 => {}
        turn @ ..0.0 => writeln!(out, "turn {} degrees right", -turn)?,
        turn => writeln!(out, "turn {turn} degrees left")?,
    }
    let distance = metres(command.distance.abs() * f64::from(cell_size(trip)));
    let backward = if command.distance < 0.0 { " backward" } else { "" };
    let to = trip.place_like(trip.start, command.to, None);
    writeln!(out, "drive {distance} m{backward} to {to}")
}

/// The columns to fit the picture into. A file or a pipe takes any number.
fn width() -> usize {
    terminal_size_of(io::stdout()).map_or(usize::MAX, |(width, _)| width.0.into())
}

pub fn picture(
    out: &mut impl Write,
    trip: &Trip<'_>,
    Layers { visited, meaning, obstacles, missed }: Layers<'_>,
) -> io::Result<()> {
    let (rows, cols) = (usize::from(trip.floor().rows), usize::from(trip.floor().cols));
    let scale = cols.div_ceil(width());
    let (start, goal) = (trip.start_pose(), trip.goal_cells());
    let front = start.front().filter(|&cell| trip.floor().is_free(cell));
    let mark = |cell| match cell {
        _ if cell == start.rear => Mark::Rear,
        _ if trip.has_goal && goal.contains(&cell) => Mark::Goal,
        _ if Some(cell) == front => Mark::Front,
        _ if visited[trip.floor().index(cell)] => Mark::Visited,
        _ if obstacles.get(trip.floor().index(cell)) == Some(&true) => Mark::Obstacle,
        _ if missed.get(trip.floor().index(cell)) == Some(&true) => Mark::Missed,
        _ if trip.floor().is_free(cell) => Mark::Free,
        _ if trip.map.is_kept_out(cell) => Mark::Zone,
        _ => Mark::Blocked,
    };
    let arrow = match start.heading {
        Heading::North => '^',
        Heading::East => '>',
        Heading::South => 'v',
        Heading::West => '<',
    };

    for top in (0..rows).step_by(scale) {
        let block = |left| {
            let row = |row| {
                (left..cols.min(left + scale)).map(move |col| Cell::new(row as u16, col as u16))
            };
            let marks: Vec<Mark> = (top..rows.min(top + scale)).flat_map(row).map(mark).collect();
            let blocked = marks.iter().filter(|&&mark| mark == Mark::Blocked).count();
            match marks.iter().max() {
                Some(&Mark::Blocked) if 2 * blocked < marks.len() => Mark::Free,
                greatest => greatest.copied().unwrap_or(Mark::Free),
            }
        };
        let line: Vec<Mark> = (0..cols).step_by(scale).map(block).collect();
        for run in line.chunk_by(|a, b| a == b) {
            let (sign, style) = match run[0] {
                Mark::Free => ('.', Style::new().dimmed()),
                Mark::Blocked => ('#', Style::new()),
                Mark::Zone => ('x', AnsiColor::Magenta.on_default()),
                Mark::Obstacle => ('o', AnsiColor::Yellow.on_default()),
                Mark::Visited => ('*', AnsiColor::Cyan.on_default()),
                Mark::Missed => ('!', AnsiColor::Red.on_default()),
                Mark::Goal => ('G', AnsiColor::Red.on_default().bold()),
                Mark::Front => (arrow, AnsiColor::Green.on_default().bold()),
                Mark::Rear => ('S', AnsiColor::Green.on_default().bold()),
            };
            write!(out, "{style}{}{style:#}", sign.to_string().repeat(run.len()))?;
        }
        writeln!(out)?;
    }
    let more = if obstacles.contains(&true) { "   o not on the map" } else { "" };
    let zones = trip.map.zones().map_or("", |_| "   x keep out");
    let aim = match (trip.has_goal, missed) {
        (true, _) => "G goal   ",
        (false, []) => "",
        (false, _) => "! missed   ",
    };
    writeln!(out, "\nS{arrow} start   {aim}* {meaning}   # blocked{zones}{more}")?;
    if scale > 1 {
        writeln!(out, "Shrunk to fit: a character is {scale}x{scale} cells. Try --format svg.")?;
    }
    Ok(())
}
