//! What `--obstacle` puts on the floor.

use pivot_planner::Point;

use crate::simulator::{Obstacle, Shape};
use crate::units;

/// Every ray is tried against every obstacle.
pub const MOST: usize = 100;

pub fn parse(text: &str) -> Result<Obstacle, String> {
    let at = |x, y| {
        let [x, y] = [units::parse(x)?, units::parse(y)?].map(|at| at.round() as i32);
        Ok::<_, String>(Point::new(x, y))
    };
    let size = |text| match units::parse(text)? {
        size @ 1.0..=100_000.0 => Ok(size.ceil() as u32),
        _ => Err(String::from("an obstacle's sizes are from 0.001 to 100 metres")),
    };
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [x, y, radius] => Ok(Obstacle::disc(at(x, y)?, size(radius)?)),
        [x, y, length, width, ref turn @ ..] if turn.len() <= 1 => {
            let degrees = units::degrees(turn.first().unwrap_or(&"0"))?;
            let unturned = Obstacle::rectangle(at(x, y)?, size(length)?, size(width)?);
            Ok(unturned.turned(units::angle(degrees)))
        }
        _ => Err("write X,Y,RADIUS for a disc, or X,Y,LENGTH,WIDTH[,DEGREES] for a box".into()),
    }
}

/// Whether `point` is within `margin` millimetres of `obstacle`.
pub fn is_near(obstacle: &Obstacle, point: Point, margin: f64) -> bool {
    let Point { x, y } = pivot_planner::Place::new(obstacle.at, obstacle.angle).to_inner(point);
    let [x, y] = [x, y].map(|along| f64::from(along).abs());
    match obstacle.shape {
        Shape::Disc { radius } => x.hypot(y) <= f64::from(radius) + margin,
        Shape::Box { length, width } => {
            (x - f64::from(length) / 2.0).max(y - f64::from(width) / 2.0) <= margin
        }
    }
}
