//! A drive as text and as JSON.

use std::io::{self, Write};

use pivot_planner::{Place, Point};
use serde::Serialize;

use super::sweep::Sweep;
use super::{Drive, Order, obstacle};
use crate::answer::rounded;
use crate::simulator::FAR;
use crate::text::{self, Layers};
use crate::trip::Trip;
use crate::units::{self, coordinates, metres};

pub fn seconds(milliseconds: u32) -> f64 {
    f64::from(milliseconds) / 1000.0
}

pub fn distance(a: Point, b: Point) -> f64 {
    (f64::from(a.x) - f64::from(b.x)).hypot(f64::from(a.y) - f64::from(b.y))
}

impl Drive<'_> {
    fn time(&self) -> f64 {
        seconds(self.ticks[self.ticks.len() - 1].time)
    }

    /// The metres that the axle went.
    fn length(&self) -> f64 {
        metres(
            self.ticks
                .windows(2)
                .map(|two| distance(two[0].place.at, two[1].place.at))
                .sum::<f64>(),
        )
    }

    /// In metres, rounded down.
    fn least_clearance(&self) -> Option<f64> {
        self.clearance.map(|it| metres(it.floor()))
    }

    pub fn summary(&self) -> String {
        let end = match self.order {
            _ if self.failure.is_some() => "failed after",
            Order::Trip { .. } => "arrived in",
            Order::Sweep(_) | Order::Explore(_) => "done in",
            Order::Recorded(_) => "a recording of",
        };
        let more = if self.clearance >= Some(FAR) { " or more" } else { "" };
        let clearance = self.least_clearance().map(|it| format!(", least clearance {it} m{more}"));
        let rest = match &self.order {
            Order::Explore(it) => {
                format!(", {} square metres mapped", it.square_metres(self.scale))
            }
            Order::Recorded(sights) => format!(", gaps: {}", sights.gaps),
            _ => String::new(),
        };
        format!(
            "{end} {} s and {} m{}{rest}",
            self.time(),
            self.length(),
            clearance.unwrap_or_default()
        )
    }
}

/// The way on the map, and each change of the order's status.
pub fn text(out: &mut impl Write, trip: &Trip<'_>, drive: &Drive<'_>) -> io::Result<()> {
    let (floor, scale) = (trip.floor(), drive.scale);
    let mut visited = vec![false; floor.blocked.len()];
    let cells = drive.ticks.iter().filter_map(|tick| scale.cell_at(tick.place.at).ok());
    cells.filter(|&cell| floor.contains(cell)).for_each(|cell| visited[floor.index(cell)] = true);
    let margin = f64::from(scale.cell_size()) / 2.0;
    let is_covered = |cell| {
        let is_near = |obstacle| obstacle::is_near(obstacle, scale.centre(cell), margin);
        floor.is_free(cell)
            && drive.obstacles.iter().any(|it| is_near(it) || scale.cell_at(it.at) == Ok(cell))
    };
    let obstacles = match &drive.order {
        Order::Recorded(sights) => sights.echoes.clone(),
        _ => floor.cells().map(is_covered).collect(),
    };

    writeln!(out, "{}", drive.summary())?;
    let (visited, meaning, missed) = match &drive.order {
        Order::Trip { reach: None, .. } | Order::Recorded(_) => {
            (&visited, "the axle's way", &[][..])
        }
        Order::Explore(exploration) => (&exploration.mapped(), "mapped", &[][..]),
        Order::Trip { reach: Some(reach), .. } => (reach, "within reach", &[][..]),
        Order::Sweep(sweep) => {
            writeln!(out, "{}", sweep.summary())?;
            (&sweep.swept, "swept", &sweep.missed[..])
        }
    };
    writeln!(out)?;
    text::picture(out, trip, Layers { visited, meaning, obstacles: &obstacles, missed })?;
    writeln!(out)?;
    for spell in drive.ticks.chunk_by(|a, b| a.doing == b.doing) {
        let super::Tick { time, place: Place { at, angle }, doing } = spell[0];
        let place = format!("{},{}", coordinates(at), angle.degrees());
        writeln!(out, "{:7.2} s  {place:21} {doing}", seconds(time))?;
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
    #[serde(skip_serializing_if = "Option::is_none")]
    clearance: Option<f64>,
    ticks: Vec<Tick>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Trip { arrived: bool, short: f64 },
    Sweep { done: bool, share: f64, left: f64, out_of_reach: f64, swept: f64, missed: f64 },
    Explore { done: bool, mapped: f64 },
    Recorded { gaps: u32 },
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
    let ticks =
        drive.ticks.iter().map(|super::Tick { time, place: Place { at, angle }, doing }| Tick {
            time: seconds(*time),
            x: metres(at.x),
            y: metres(at.y),
            angle: rounded(units::degrees_of(*angle)),
            status: doing.to_string(),
        });
    let (is_well, end) = (drive.failure.is_none(), drive.ticks[drive.ticks.len() - 1].place.at);
    let outcome = match &drive.order {
        &Order::Trip { goal, .. } => {
            Outcome::Trip { arrived: is_well, short: metres(distance(end, goal)) }
        }
        Order::Sweep(sweep) => {
            let [swept, missed] = sweep.square_metres();
            let Sweep { share, left, out_of_reach, .. } = *sweep;
            Outcome::Sweep { done: is_well, share, left, out_of_reach, swept, missed }
        }
        Order::Explore(it) => {
            Outcome::Explore { done: is_well, mapped: it.square_metres(drive.scale) }
        }
        Order::Recorded(sights) => Outcome::Recorded { gaps: sights.gaps },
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
