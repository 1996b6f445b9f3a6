//! Corners as users write them, in metres.

use pivot_planner::{Point, Polygon};

use crate::units;

const FORM: &str = "write three corners or more, as in [[0.2, 0], [-0.1, 0.15], [-0.1, -0.15]], \
    with nothing after that one list";

/// Those of a polygon that the library accepts.
#[derive(Clone)]
pub struct Corners(Box<[Point]>);

impl Corners {
    pub fn parse(text: &str) -> Result<Self, String> {
        let corners = points(text, f64::round)?;
        Polygon::try_new(&corners).map_err(|error| error.to_string())?;
        Ok(Self(corners))
    }

    pub fn polygon(&self) -> Polygon<'_> {
        Polygon::new(&self.0)
    }
}

/// Three or more, whose millimetres `round` makes whole.
///
/// Nav2's parameter files hold them as YAML in a string, and the quotes may come along.
pub fn points(text: &str, round: fn(f64) -> f64) -> Result<Box<[Point]>, String> {
    // The reader of one document would pass over whatever follows the first list.
    let lists = serde_saphyr::from_multiple(text.trim().trim_matches(['"', '\'']));
    let whole = |metres| units::millimetres(metres).map(|at| round(at) as i32);
    lists
        .ok()
        .and_then(|lists| <[Vec<[f64; 2]>; 1]>::try_from(lists).ok())
        .and_then(|[corners]| (corners.len() >= 3).then_some(corners))
        .ok_or(FORM)?
        .into_iter()
        .map(|[x, y]| Ok(Point::new(whole(x)?, whole(y)?)))
        .collect()
}
