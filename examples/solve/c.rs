//! The map and the chassis as a header, for firmware that uses `examples/c`.
//!
//! Firmware keeps these headers, so `pivot.h` must go on taking what was ever written here. They
//! are C and C++ alike, which rules out designated initializers.

use std::io::{self, Write};

use pivot_planner::{Cell, Point, Scale};

use crate::args::Args;
use crate::chassis::{Flags, Mount};
use crate::floor::{Floor, Map};
use crate::robot::{Robot, Shape};

pub fn write(
    out: &mut impl Write,
    map: &Map,
    scale: Scale,
    robot: &Robot,
    args: &Args,
) -> io::Result<()> {
    let (walls @ Floor { rows, cols, .. }, zones) = (map.walls(), map.zones());
    writeln!(
        out,
        "// Written by `solve --format c`. To change it, run that again.\n\
         // Include it in one source file, since each that uses the map keeps a copy in flash.\n\
         #pragma once\n\n\
         #include \"pivot.h\"\n\n\
         #if PIVOT_MAP_ROWS != {rows} || PIVOT_MAP_COLS != {cols}\n\
         #error \"{}\"\n\
         #endif",
        sizes(walls)
    )?;
    if let Robot::Body(shape) = robot {
        chassis(out, shape, args)?;
    }
    board(out, "The walls", "MAP_WALLS", walls)?;
    if let Some(zones) = zones {
        board(out, "The keep-out zones", "MAP_ZONES", zones)?;
    }
    let (cell, top_left) = (scale.cell_size(), point(scale.top_left()));
    let zones = zones.map_or("NULL", |_| "&MAP_ZONES");
    writeln!(
        out,
        "\n// The map, for the navigator and the locator.\n\
         static const PivotMap MAP = {{{rows}, {cols}, {cell}, {top_left}, &MAP_WALLS, {zones}}};"
    )
}

/// What the user has still to do.
pub fn advice(walls: &Floor, robot: &Robot) -> String {
    let rest = match robot {
        Robot::Body(Shape { chassis: Some(_), .. }) => "",
        Robot::Body(_) => "\nfor the navigator's chassis, also give --track and --lidar",
        Robot::TwoCells(_) => {
            "\nfor the navigator's chassis, also give --radius or --footprint, --track and --lidar"
        }
    };
    sizes(walls) + rest
}

fn sizes(Floor { rows, cols, .. }: &Floor) -> String {
    format!(
        "for this map, build the library with PIVOT_MAP_ROWS = {rows} and PIVOT_MAP_COLS = {cols}, \
         as variables of CMake or make"
    )
}

fn point(Point { x, y }: Point) -> String {
    format!("{{{x}, {y}}}")
}

/// A `PivotBoard` has the bytes of a `Board` in memory, so the library reads it where it lies.
fn board(out: &mut impl Write, what: &str, name: &str, floor: &Floor) -> io::Result<()> {
    writeln!(out, "\n// {what}, with north at the top. A bit is 1 for a free cell.")?;
    writeln!(out, "static const PivotBoard {name} = {{{{")?;
    for row in 0..floor.rows {
        let bit = |col| u8::from(floor.is_free(Cell::new(row, col))) << (col % 8);
        let byte = |first| format!("0x{:02X}", (first..first + 8).map(bit).sum::<u8>());
        let bytes = (0..floor.cols).step_by(8).map(byte).collect::<Vec<_>>();
        writeln!(out, "    {{{}}},", bytes.join(", "))?;
    }
    writeln!(out, "}}}};")
}

/// It has only the figures that were given, so the others keep the library's defaults.
fn chassis(out: &mut impl Write, shape: &Shape, args: &Args) -> io::Result<()> {
    let Flags { track: Some(track), lidar: Some(mount), speed, .. } = args.chassis else {
        return Ok(());
    };
    let lidar = match mount {
        Mount::None => "NULL",
        Mount::At { ahead, left, is_clockwise, zero } => {
            let way = if is_clockwise { "CLOCKWISE" } else { "COUNTER_CLOCKWISE" };
            writeln!(
                out,
                "\n// The lidar, for the chassis and the locator.\n\
                 static const PivotLidar LIDAR = \
                 {{{ahead}, {left}, PIVOT_BEARINGS_{way}, PIVOT_DEGREES({zero}), 0}};"
            )?;
            "&LIDAR"
        }
    };
    writeln!(
        out,
        "\n// Readies `chassis` with the robot's figures so far. Set more, such as its lag, after it.\n\
         static inline PivotStatus init_chassis(PivotChassis *chassis) {{"
    )?;
    let (init, outline) = match &*shape.outline {
        [] => ("round", shape.radius.to_string()),
        outline => {
            let corners = outline.iter().copied().map(point).collect::<Vec<_>>().join(", ");
            writeln!(out, "    static const PivotPoint CORNERS[] = {{{corners}}};")?;
            ("outline", format!("CORNERS, {}", outline.len()))
        }
    };
    writeln!(
        out,
        "    PivotStatus status = pivot_chassis_init_{init}(chassis, {outline}, {track}, {lidar});"
    )?;
    let padding = args.padding.map(|padding| format!("padding(chassis, {padding})"));
    let speed = speed.map(|(top, acceleration)| format!("speed(chassis, {top}, {acceleration})"));
    for setting in [padding, speed].into_iter().flatten() {
        writeln!(out, "    if (status == PIVOT_STATUS_OK) status = pivot_chassis_set_{setting};")?;
    }
    writeln!(out, "    return status;\n}}")
}
