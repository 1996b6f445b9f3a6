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
}

impl Place {
    /// `at`, in metres if there is a `scale` and as a row and column if not.
    pub fn new(at: At, heading: Option<Heading>, scale: Option<Scale>) -> Self {
        let point = scale.map(|scale| Spot::Point(units::point(scale, at)));
        Self { spot: point.unwrap_or(Spot::Cell(units::cell(at))), heading }
    }

    pub fn is_in_metres(self) -> bool {
        matches!(self.spot, Spot::Point(_))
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
        self.heading.map_or(Ok(()), |heading| write!(f, ",{heading}"))
    }
}

pub fn in_cells(text: &str) -> Result<Place, String> {
    let ([row, col], heading) = split(text, "ROW,COL or ROW,COL,HEADING, as in 2,3,east")?;
    let number = |text: &str| {
        let refusal = |_| format!("`{text}` is not a row or column: they are from 0 to 1,023");
        text.parse().map_err(refusal)
    };
    Ok(Place { spot: Spot::Cell(Cell::new(number(row)?, number(col)?)), heading })
}

pub fn in_metres(text: &str) -> Result<Place, String> {
    let ([x, y], heading) = split(text, "X,Y or X,Y,HEADING, as in -1.5,0.4,east")?;
    // Rounded down, a point stays in its cell.
    let [x, y] = [units::parse(x)?, units::parse(y)?].map(|at| at.floor() as i32);
    Ok(Place { spot: Spot::Point(Point::new(x, y)), heading })
}

fn split<'a>(text: &'a str, form: &str) -> Result<([&'a str; 2], Option<Heading>), String> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [first, second] => Ok(([first, second], None)),
        [first, second, name] => match name.parse() {
            Ok(heading) => Ok(([first, second], Some(heading))),
            Err(_) => Err(format!("`{name}` is not a heading: write north, east, south or west")),
        },
        _ => Err(format!("write {form}")),
    }
}
