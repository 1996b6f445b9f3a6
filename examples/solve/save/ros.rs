//! Writes a map as map_server's YAML and PGM, with its zones as a mask for Nav2's keep-out filter.

use std::path::{Path, PathBuf};

use pivot_planner::{Cell, Scale};

use crate::floor::{Floor, Map};
use crate::ros::{DOCK, KEEP_OUT};
use crate::units::{degrees_of, metres};

/// The greys that ROS's savers write.
const FREE: u8 = 254;
const OCCUPIED: u8 = 0;
const UNKNOWN: u8 = 205;

/// The path and the bytes of each file, for a map whose YAML is to be at `yaml`.
pub fn files(map: &Map, scale: Scale, yaml: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, String> {
    let stem = yaml.file_stem().and_then(|it| it.to_str()).ok_or("its name must be Unicode")?;
    let (walls, mut files, mut more) = (map.walls(), Vec::new(), String::new());
    let mut add = |yaml: PathBuf, name: &str, more: &str, grey: &dyn Fn(Cell) -> u8| {
        let mut image = format!("P5\n{} {}\n255\n", walls.cols, walls.rows).into_bytes();
        image.extend(walls.cells().map(grey));
        let name = format!("{name}.pgm");
        files.push((yaml.with_file_name(&name), image));
        files.push((yaml, (keys(&name, walls, scale) + more).into_bytes()));
    };
    if let Some(dock) = map.dock {
        let (x, y, yaw) =
            (metres(dock.at.x), metres(dock.at.y), degrees_of(dock.angle).to_radians());
        more += &format!("{DOCK}: [{x}, {y}, {yaw:.5}]\n");
    }
    if walls.cells().any(|cell| map.is_kept_out(cell)) {
        let name = format!("{stem}-keep-out");
        let mask = format!("{name}.yaml");
        more += &format!("{KEEP_OUT}: {}\n", quoted(&mask));
        add(yaml.with_file_name(mask), &name, "", &|cell| {
            if map.is_kept_out(cell) { OCCUPIED } else { FREE }
        });
    }
    add(yaml.into(), stem, &more, &|cell| grey(walls, cell));
    Ok(files)
}

fn keys(image: &str, floor: &Floor, scale: Scale) -> String {
    let (cell, corner) = (f64::from(scale.cell_size()), scale.top_left());
    let south = f64::from(corner.y) - cell * f64::from(floor.rows);
    format!(
        "image: {}\nmode: trinary\nresolution: {}\norigin: [{}, {}, 0]\nnegate: 0\n\
         occupied_thresh: 0.65\nfree_thresh: 0.196\n",
        quoted(image),
        metres(cell),
        metres(corner.x),
        metres(south)
    )
}

/// A string of JSON is one of YAML too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A lidar sees only the blocked cells that touch the floor, so the others are unknown.
fn grey(walls: &Floor, cell @ Cell { row, col }: Cell) -> u8 {
    let around = |at: u16| at.saturating_sub(1)..=at + 1;
    if walls.is_free(cell) {
        FREE
    } else if around(row).any(|row| around(col).any(|col| walls.is_free(Cell::new(row, col)))) {
        OCCUPIED
    } else {
        UNKNOWN
    }
}
