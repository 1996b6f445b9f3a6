//! A drive as text and as JSON.

use std::io::{self, Write};

use pivot_planner::{Place, Point};
use serde::Serialize;

use super::sweep::Sweep;
use super::{Drive, Order, TICK, obstacle};
use crate::answer::rounded;
use crate::simulator::FAR;
use crate::text::{self, Layers};
use crate::trip::Trip;
use crate::units::{self, coordinates, metres};

pub fn seconds(ticks: usize) -> f64 {
    ticks as f64 * f64::from(TICK) / 1000.0
}

pub fn distance(a: Point, b: Point) -> f64 {
    (f64::from(a.x) - f64::from(b.x)).hypot(f64::from(a.y) - f64::from(b.y))
}

impl Drive<'_> {
    fn time(&self) -> f64 {
        seconds(self.ticks.len() - 1)
    }

    /// The metres that the axle went.
    fn length(&self) -> f64 {
        metres(self.ticks.windows(2).map(|two| distance(two[0].0.at, two[1].0.at)).sum::<f64>())
    }

    /// In metres, rounded down.
    fn least_clearance(&self) -> f64 {
        metres(self.clearance.floor())
    }

    pub fn summary(&self) -> String {
        let end = match self.order {
            _ if self.failure.is_some() => "failed after",
            Order::Trip { .. } => "arrived in",
            Order::Sweep(_) => "done in",
        };
        let more = if self.clearance >= FAR { " or more" } else { "" };
        let (time, length, clearance) = (self.time(), self.length(), self.least_clearance());
        format!("{end} {time} s and {length} m, least clearance {clearance} m{more}")
    }
}

/// The way on the map, and each change of the order's status.
pub fn text(out: &mut impl Write, trip: &Trip<'_>, drive: &Drive<'_>) -> io::Result<()> {
    let (floor, scale) = (trip.floor(), drive.scale);
    let mut visited = vec![false; floor.blocked.len()];
    let cells = drive.ticks.iter().filter_map(|(place, _)| scale.cell_at(place.at).ok());
    cells.filter(|&cell| floor.contains(cell)).for_each(|cell| visited[floor.index(cell)] = true);
    let margin = f64::from(scale.cell_size()) / 2.0;
    let is_covered = |cell| {
        let is_near = |obstacle| obstacle::is_near(obstacle, scale.centre(cell), margin);
        floor.is_free(cell)
            && drive.obstacles.iter().any(|it| is_near(it) || scale.cell_at(it.at) == Ok(cell))
    };
    let obstacles: Vec<_> = floor.cells().map(is_covered).collect();

    writeln!(out, "{}", drive.summary())?;
    let (visited, meaning, missed) = match &drive.order {
        Order::Trip { reach: None, .. } => (&visited, "the axle's way", &[][..]),
        Order::Trip { reach: Some(reach), .. } => (reach, "within reach", &[][..]),
        Order::Sweep(sweep) => {
            writeln!(out, "{}", sweep.summary())?;
            (&sweep.swept, "swept", &sweep.missed[..])
        }
    };
    writeln!(out)?;
    text::picture(out, trip, Layers { visited, meaning, obstacles: &obstacles, missed })?;
    writeln!(out)?;
    let mut tick = 0;
    for spell in drive.ticks.chunk_by(|a, b| a.1 == b.1) {
        let (Place { at, angle }, status) = spell[0];
        let place = format!("{},{}", coordinates(at), angle.degrees());
        writeln!(out, "{:7.2} s  {place:21} {status}", seconds(tick))?;
        tick += spell.len();
    }
    Ok(())
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    outcome: Outcome,
    cause: Option<&'a str>,
    time: f64,
    length: f64,
    clearance: f64,
    ticks: Vec<Tick>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Trip { arrived: bool, short: f64 },
    Sweep { done: bool, share: f64, left: f64, out_of_reach: f64, swept: f64, missed: f64 },
}

#[derive(Serialize)]
struct Tick {
    time: f64,
    x: f64,
    y: f64,
    angle: f64,
    status: String,
}

pub fn json(out: &mut impl Write, drive: &Drive<'_>) -> io::Result<()> {
    let ticks = drive.ticks.iter().enumerate().map(|(tick, (Place { at, angle }, status))| Tick {
        time: seconds(tick),
        x: metres(at.x),
        y: metres(at.y),
        angle: rounded(units::degrees_of(*angle)),
        status: status.to_string(),
    });
    let (is_well, end) = (drive.failure.is_none(), drive.ticks[drive.ticks.len() - 1].0.at);
    let outcome = match &drive.order {
        &Order::Trip { goal, .. } => {
            Outcome::Trip { arrived: is_well, short: metres(distance(end, goal)) }
        }
        Order::Sweep(sweep) => {
            let [swept, missed] = sweep.square_metres();
            let Sweep { share, left, out_of_reach, .. } = *sweep;
            Outcome::Sweep { done: is_well, share, left, out_of_reach, swept, missed }
        }
    };
    let answer = Answer {
        outcome,
        cause: drive.failure.as_deref(),
        time: drive.time(),
        length: drive.length(),
        clearance: drive.least_clearance(),
        ticks: ticks.collect(),
    };
    serde_json::to_writer(&mut *out, &answer)?;
    writeln!(out)
}
