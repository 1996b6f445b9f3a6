//! The answer as one self-contained picture. A unit is a cell, with its centre on whole numbers.
//!
//! The picture brings its own background, so it looks the same on a light page and a dark one.
//! Without animation it shows the robot on its start, the trail, and the robot's outline at the end.

use std::io::{self, Write};

use pivot_planner::{Cell, Heading, Move, Pose};

use crate::floor::Floor;
use crate::trip::{Found, Trip, ends};

/// The robot with its rear on the origin, heading east.
const BODY: &str = r#"x="-.38" y="-.38" width="1.76" height=".76" rx=".38""#;
const BLUE: &str = "#1763c6";
const ORANGE: &str = "#d9480f";

pub fn write(out: &mut impl Write, trip: &Trip<'_>, found: Option<&Found>) -> io::Result<()> {
    let floor = trip.floor;
    let (width, height) = (f32::from(floor.cols) + 0.6, f32::from(floor.rows) + 0.6);
    let zoom = (720.0 / width.max(height)).clamp(1.0, 48.0);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{:.0}" height="{:.0}" viewBox="-.8 -.8 {width} {height}">"#,
        width * zoom,
        height * zoom
    )?;
    let (start, goal) = (trip.start, trip.goal);
    match found {
        Some(found) => {
            writeln!(out, "<title>{} moves from {start} to {goal}</title>", found.steps.len())?
        }
        None => writeln!(out, "<title>No route from {start} to {goal}</title>")?,
    }
    writeln!(
        out,
        r##"<rect x="-.8" y="-.8" width="{width}" height="{height}" rx=".3" fill="#5c6675"/>"##
    )?;
    let free: Vec<bool> = floor.blocked.iter().map(|blocked| !blocked).collect();
    area(out, floor, &free, "#f7f5f0")?;
    area(
        out,
        floor,
        &found.map_or_else(|| trip.reach(), |found| trip.swept(&found.steps)),
        "#cfe3fb",
    )?;
    if zoom >= 8.0 {
        write!(out, r##"<path stroke="#5c6675" stroke-opacity=".18" stroke-width=".03" d=""##)?;
        (1..floor.rows).try_for_each(|row| write!(out, "M-.5 {}.5h{}", row - 1, floor.cols))?;
        (1..floor.cols).try_for_each(|col| write!(out, "M{}.5 -.5v{}", col - 1, floor.rows))?;
        writeln!(out, r#""/>"#)?;
    }

    // Lines and rings keep a size that can be seen, however small the cells are.
    let line = (1.5 / zoom).max(0.09);
    let ring = |cell: Cell, radius: f32, paint: &str| {
        format!(
            r#"<circle cx="{}" cy="{}" r="{radius:.2}" stroke-width="{line:.2}" {paint}/>"#,
            cell.col, cell.row
        )
    };
    if let Some(found) = found {
        trail(out, start, found, line)?;
    }
    if let Some(end) =
        found.and_then(|found| found.steps.last()).map(|step| step.pose).or(goal.pose())
    {
        writeln!(
            out,
            r#"<rect {BODY} transform="{}" fill="none" stroke="{ORANGE}" stroke-width=".07"/>"#,
            placed(end)
        )?;
    }
    writeln!(
        out,
        "{}",
        ring(trip.goal_cells()[1], (5.0 / zoom).max(0.22), &format!(r#"fill="{ORANGE}""#))
    )?;
    writeln!(
        out,
        "{}",
        ring(start.rear, (6.0 / zoom).max(0.2), &format!(r#"fill="none" stroke="{BLUE}""#))
    )?;
    robot(out, start, found)?;
    writeln!(out, "</svg>")
}

/// Fills the `cells` that are set, a run along a row at a time.
fn area(out: &mut impl Write, floor: &Floor, cells: &[bool], colour: &str) -> io::Result<()> {
    write!(
        out,
        r#"<path transform="translate(-.5 -.5)" shape-rendering="crispEdges" fill="{colour}" d=""#
    )?;
    for (row, cells) in cells.chunks(floor.cols.into()).enumerate() {
        let mut col = 0;
        for run in cells.chunk_by(|a, b| a == b) {
            if run[0] {
                write!(out, "M{col} {row}h{0}v1h-{0}z", run.len())?;
            }
            col += run.len();
        }
    }
    writeln!(out, r#""/>"#)
}

/// The path of the robot's centre.
fn trail(out: &mut impl Write, start: Pose, found: &Found, line: f32) -> io::Result<()> {
    let centre = |pose| {
        let [rear, front] = ends(pose);
        format!(
            "{} {}",
            f32::from(rear.col + front.col) / 2.0,
            f32::from(rear.row + front.row) / 2.0
        )
    };
    write!(
        out,
        r#"<path fill="none" stroke="{BLUE}" stroke-width="{line:.2}" stroke-linejoin="round" d="M{}"#,
        centre(start)
    )?;
    for run in found.steps.chunk_by(|a, b| a.action == b.action && turn(a.action) == 0) {
        let to = centre(run[run.len() - 1].pose);
        match turn(run[0].action) {
            0 => write!(out, "L{to}")?,
            turn => write!(out, "A.5 .5 0 0 {} {to}", u8::from(turn > 0))?,
        }
    }
    writeln!(out, r#""/>"#)
}

fn degrees(heading: Heading) -> i32 {
    match heading {
        Heading::North => -90,
        Heading::East => 0,
        Heading::South => 90,
        Heading::West => 180,
    }
}

fn placed(pose: Pose) -> String {
    format!("translate({} {}) rotate({})", pose.rear.col, pose.rear.row, degrees(pose.heading))
}

/// The degrees that `action` turns clockwise.
fn turn(action: Move) -> i32 {
    match action {
        Move::PivotRearCw | Move::PivotFrontCw => 90,
        Move::PivotRearCcw | Move::PivotFrontCcw => -90,
        _ => 0,
    }
}

/// The robot's transform at one moment: to `anchor`, turned by `angle`, then back by `shift`. In a
/// pivot the anchor is the end that stays in place and only the angle changes, so the robot swings
/// about that end.
struct Frame {
    time: usize,
    anchor: Cell,
    angle: i32,
    /// 0 where the anchor is the rear, and 1 where it is the front.
    shift: usize,
}

fn robot(out: &mut impl Write, start: Pose, found: Option<&Found>) -> io::Result<()> {
    writeln!(out, r#"<g transform="{}">"#, placed(start))?;
    if let Some(found) = found.filter(|found| !found.steps.is_empty()) {
        let moves = found.steps.len();
        let pause = (moves / 12).max(2);
        let (mut pose, mut time, mut angle) = (start, pause, degrees(start.heading));
        let mut frames: Vec<Frame> =
            [0, pause].map(|time| Frame { time, anchor: start.rear, angle, shift: 0 }).into();
        for run in found.steps.chunk_by(|a, b| a.action == b.action) {
            let shift =
                usize::from(matches!(run[0].action, Move::PivotFrontCw | Move::PivotFrontCcw));
            // The same place at the same time, measured from the other end.
            if frames.last().is_some_and(|last| last.shift != shift) {
                frames.push(Frame { time, anchor: ends(pose)[shift], angle, shift });
            }
            (pose, time) = (run[run.len() - 1].pose, time + run.len());
            angle += turn(run[0].action) * run.len() as i32;
            frames.push(Frame { time, anchor: ends(pose)[shift], angle, shift });
        }
        frames.push(Frame { time: time + pause, ..frames[frames.len() - 1] });

        let seconds = ((moves + 2 * pause) as f32 * 0.3).min(60.0);
        animate(out, &frames, seconds, "translate", "replace", |frame| {
            format!("{} {}", frame.anchor.col, frame.anchor.row)
        })?;
        animate(out, &frames, seconds, "rotate", "sum", |frame| frame.angle.to_string())?;
        animate(out, &frames, seconds, "translate", "sum", |frame| {
            format!("{} 0", -(frame.shift as i32))
        })?;
    }
    writeln!(
        out,
        r##"<rect {BODY} fill="{BLUE}"/><circle r=".13" fill="#fff"/><path d="M.85-.2l.35.2l-.35.2z" fill="#fff"/>"##
    )?;
    writeln!(out, "</g>")
}

fn animate(
    out: &mut impl Write,
    frames: &[Frame],
    seconds: f32,
    kind: &str,
    additive: &str,
    value: impl Fn(&Frame) -> String,
) -> io::Result<()> {
    let total = frames.last().map_or(1, |last| last.time) as f32;
    let mut list = |name: &str, item: &dyn Fn(&Frame) -> String, before: &str| {
        write!(out, r#"{before} {name}=""#)?;
        for (index, frame) in frames.iter().enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { ";" }, item(frame))?;
        }
        write!(out, r#"""#)
    };
    list("values", &value, r#"<animateTransform attributeName="transform""#)?;
    list("keyTimes", &|frame| (frame.time as f32 / total).to_string(), "")?;
    writeln!(
        out,
        r#" type="{kind}" additive="{additive}" dur="{seconds:.1}s" repeatCount="indefinite"/>"#
    )
}
