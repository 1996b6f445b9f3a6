//! The robot's shape, to scale, with its rear cell or its axle on the origin and heading east.

use svg::Node;
use svg::node::element::{Circle, Element, Group, Polygon, Rectangle};

use super::{BLUE, ORANGE};
use crate::robot::{Robot, Shape};

/// Millimetres, in cells.
fn cells(shape: &Shape, length: impl Into<f64>) -> f32 {
    (length.into() / f64::from(shape.scale.cell_size())) as f32
}

/// The corners, in cells, with y down the page.
fn corners(shape: &Shape) -> impl Iterator<Item = (f32, f32)> {
    shape.outline.iter().map(|point| (cells(shape, point.x), cells(shape, -point.y)))
}

/// The cells across the circle that it turns in, without padding.
pub fn span(robot: &Robot) -> f32 {
    let Robot::Body(shape) = robot else { return 2.0 };
    let radii = corners(shape).map(|(x, y)| x.hypot(y));
    2.0 * radii.fold(cells(shape, shape.radius), f32::max)
}

/// The cells across the track that a body leaves, without padding.
pub fn width(robot: &Robot) -> Option<f32> {
    let Robot::Body(shape) = robot else { return None };
    Some(2.0 * corners(shape).map(|(_, y)| y.abs()).fold(cells(shape, shape.radius), f32::max))
}

fn shape(robot: &Robot) -> Element {
    match robot {
        Robot::TwoCells(_) => {
            let capsule = Rectangle::new().set("x", -0.38).set("y", -0.38).set("rx", 0.38);
            capsule.set("width", 1.76).set("height", 0.76).into()
        }
        Robot::Body(shape) if shape.outline.is_empty() => {
            Circle::new().set("r", cells(shape, shape.radius)).into()
        }
        Robot::Body(shape) => {
            Polygon::new().set("points", corners(shape).collect::<Vec<_>>()).into()
        }
    }
}

pub fn outline(robot: &Robot) -> Group {
    let group = Group::new().set("fill", "none").set("stroke", ORANGE);
    group.set("stroke-width", 0.035 * span(robot)).add(shape(robot))
}

/// With a haze for its padding, a dot on its axle and an arrow to its front.
pub fn solid(robot: &Robot) -> Group {
    let mut body = shape(robot);
    let (nose, size) = match robot {
        Robot::TwoCells(_) => (1.38, 0.2),
        Robot::Body(shape) => {
            body.assign("stroke", BLUE);
            body.assign("stroke-opacity", 0.3);
            body.assign("stroke-linejoin", "round");
            body.assign("stroke-width", 2.0 * cells(shape, shape.padding - shape.radius));
            let nose = corners(shape).map(|(x, _)| x).fold(cells(shape, shape.radius), f32::max);
            (nose, 0.16 * width(robot).unwrap_or(0.0))
        }
    };
    body.assign("fill", BLUE);
    let (tip, base) = (nose - 0.5 * size, nose - 2.2 * size);
    let arrow = Polygon::new().set("points", vec![(tip, 0.0), (base, size), (base, -size)]);
    let axle = Circle::new().set("r", 0.6 * size);
    Group::new().set("fill", "#fff").add(body).add(arrow).add(axle)
}
