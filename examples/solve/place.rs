//! A start or a goal as the user writes it, in cells or in metres.

use std::fmt;

use pivot_planner::{Cell, Heading, Point, Scale};

use crate::units::{self, At};

#[derive(Clone, Copy)]
pub enum Spot {
    Cell(Cell),
    Point(Point),
}

#[derive(Clone, Copy)]
pub struct Place {
    pub spot: Spot,
    pub heading: Option<Heading>,
    /// The heading, if it was given in degrees. `heading` is then the nearest of the four.
    pub angle: Option<f64>,
}

impl Place {
    /// `at`, in metres if there is a `scale` and as a row and column if not.
    pub fn new(at: At, heading: Option<Heading>, scale: Option<Scale>) -> Self {
        let point = scale.map(|scale| Spot::Point(units::point(scale, at)));
        Self { spot: point.unwrap_or(Spot::Cell(units::cell(at))), heading, angle: None }
    }

    pub fn facing(spot: Spot, degrees: f64) -> Self {
        let quarters = (degrees / 90.0).round().rem_euclid(4.0) as usize;
        let nearest = [Heading::East, Heading::North, Heading::West, Heading::South][quarters];
        Self { spot, heading: Some(nearest), angle: Some(degrees) }
    }

    pub fn is_in_metres(self) -> bool {
        matches!(self.spot, Spot::Point(_))
    }

    /// Its heading, counter-clockwise from east.
    pub fn degrees(self) -> Option<f64> {
        self.angle.or(self.heading.map(crate::answer::degrees))
    }

    /// Refuses a place that cannot be a start.
    pub fn with_heading(self) -> Result<Self, String> {
        let missing = || format!("the start needs a heading, as in {self},east");
        self.heading.map(|_| self).ok_or_else(missing)
    }
}

/// As on the command line.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spot {
            Spot::Cell(cell) => write!(f, "{},{}", cell.row, cell.col)?,
            Spot::Point(point) => f.write_str(&units::coordinates(point))?,
        }
        match (self.angle, self.heading) {
            (Some(degrees), _) => write!(f, ",{degrees}"),
            (None, Some(heading)) => write!(f, ",{heading}"),
            (None, None) => Ok(()),
        }
    }
}

pub fn in_cells(text: &str) -> Result<Place, String> {
    let ([row, col], facing) = split(text, "ROW,COL or ROW,COL,HEADING, as in 2,3,east")?;
    let number = |text: &str| {
        let refusal = |_| format!("`{text}` is not a row or column: they are from 0 to 1,023");
        text.parse().map_err(refusal)
    };
    place(Spot::Cell(Cell::new(number(row)?, number(col)?)), facing)
}

pub fn in_metres(text: &str) -> Result<Place, String> {
    let ([x, y], facing) = split(text, "X,Y or X,Y,HEADING, as in -1.5,0.4,east")?;
    // Rounded down, a point stays in its cell.
    let [x, y] = [units::parse(x)?, units::parse(y)?].map(|at| at.floor() as i32);
    place(Spot::Point(Point::new(x, y)), facing)
}

pub fn dock(text: &str) -> Result<pivot_planner::Place, String> {
    match in_metres(text)? {
        place @ Place { spot: Spot::Point(at), heading: Some(_), .. } => {
            Ok(pivot_planner::Place::new(at, units::angle(place.degrees().unwrap_or(0.0))))
        }
        place => Err(format!("the dock needs a heading, as in {place},east")),
    }
}

fn place(spot: Spot, facing: Option<&str>) -> Result<Place, String> {
    let Some(name) = facing else { return Ok(Place { spot, heading: None, angle: None }) };
    if name.parse::<f64>().is_ok() {
        return Ok(Place::facing(spot, units::degrees(name)?));
    }
    let refusal = |_| format!("`{name}` is not a heading: write north, east, south or west");
    Ok(Place { spot, heading: Some(name.parse().map_err(refusal)?), angle: None })
}

fn split<'a>(text: &'a str, form: &str) -> Result<([&'a str; 2], Option<&'a str>), String> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [first, second] => Ok(([first, second], None)),
        [first, second, name] => Ok(([first, second], Some(name))),
        _ => Err(format!("write {form}")),
    }
}
