//! The map, its scale and the body as Rust, for firmware to `include!`.

use std::io::{self, Write};

use pivot_planner::Point;

use crate::floor::Map;
use crate::robot::{Robot, Shape};
use crate::units::top_left;

/// It imports nothing, so that it cannot clash with the module around it.
pub fn write(out: &mut impl Write, map: &Map, robot: &Robot) -> io::Result<()> {
    writeln!(out, "// Written by `solve --format rust`. To change it, run that again.")?;
    let mut item =
        |doc: &str, item: String| writeln!(out, "\n/// {doc}\n#[allow(dead_code)]\npub {item};");
    item("The rows of the floor.", format!("const ROWS: usize = {}", map.floor.rows))?;
    item("The columns of the floor.", format!("const COLS: usize = {}", map.floor.cols))?;
    if let Some(scale) = map.scale {
        let value = format!("new({}, {})", scale.cell_size(), point(top_left(scale)));
        item(
            "The side of a cell and the floor's top left corner, in millimetres.",
            format!("const SCALE: pivot_planner::Scale =\n    pivot_planner::Scale::{value}"),
        )?;
    }
    if let Robot::Body(shape) = robot {
        item(
            "The robot with its padding, in millimetres.",
            format!("const BODY: pivot_planner::Body = pivot_planner::Body::{}", body(shape)),
        )?;
    }
    item(
        "The floor, with north at the top. `#` is blocked.",
        format!(
            "static FLOOR: pivot_planner::Board<ROWS, COLS> = pivot_planner::Board::from_ascii(\n    \"\n{}\",\n)",
            map.floor
        ),
    )
}

fn point(Point { x, y }: Point) -> String {
    format!("pivot_planner::Point::new({x}, {y})")
}

fn body(Shape { outline, padding, .. }: &Shape) -> String {
    if outline.is_empty() {
        return format!("round(SCALE, {padding})");
    }
    let corners = outline.iter().map(|&corner| format!("        {},\n", point(corner)));
    format!("new(\n    SCALE,\n    &[\n{}    ],\n    {padding},\n)", corners.collect::<String>())
}
