//! The answer for a person at a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use pivot_planner::{Cell, Heading};
use terminal_size::terminal_size_of;

use crate::trip::{Found, Trip, ends};

/// What a character of the picture shows. Where it stands for many cells, the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Free,
    Blocked,
    Visited,
    Goal,
    Front,
    Rear,
}

pub fn write(out: &mut impl Write, trip: &Trip<'_>, found: Option<&Found>) -> io::Result<()> {
    let Some(found) = found else {
        return picture(out, trip, &trip.reach(), "within reach");
    };
    let moves = found.steps.len();
    write!(out, "{moves} move{}", if moves == 1 { "" } else { "s" })?;
    if found.cost as usize != moves {
        write!(out, ", cost {}", found.cost)?;
    }
    writeln!(out, "\n")?;
    picture(out, trip, &trip.swept(&found.steps), "swept")?;
    if moves > 0 {
        writeln!(out)?;
    }
    found.runs.iter().try_for_each(|run| writeln!(out, "{run}"))
}

/// The columns to fit the picture into. A file or a pipe takes any number.
fn width() -> usize {
    terminal_size_of(io::stdout()).map_or(usize::MAX, |(width, _)| width.0.into())
}

fn picture(
    out: &mut impl Write,
    trip: &Trip<'_>,
    visited: &[bool],
    meaning: &str,
) -> io::Result<()> {
    let (rows, cols) = (usize::from(trip.floor.rows), usize::from(trip.floor.cols));
    let scale = cols.div_ceil(width());
    let ([rear, front], goal) = (ends(trip.start), trip.goal_cells());
    let mark = |cell| match cell {
        _ if cell == rear => Mark::Rear,
        _ if goal.contains(&cell) => Mark::Goal,
        _ if cell == front => Mark::Front,
        _ if visited[trip.floor.index(cell)] => Mark::Visited,
        _ if trip.floor.is_free(cell) => Mark::Free,
        _ => Mark::Blocked,
    };
    let arrow = match trip.start.heading {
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
                Mark::Visited => ('*', AnsiColor::Cyan.on_default()),
                Mark::Goal => ('G', AnsiColor::Red.on_default().bold()),
                Mark::Front => (arrow, AnsiColor::Green.on_default().bold()),
                Mark::Rear => ('S', AnsiColor::Green.on_default().bold()),
            };
            write!(out, "{style}{}{style:#}", sign.to_string().repeat(run.len()))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "\nS{arrow} start   G goal   * {meaning}   # blocked")?;
    if scale > 1 {
        writeln!(out, "Shrunk to fit: a character is {scale}x{scale} cells. Try --format svg.")?;
    }
    Ok(())
}
