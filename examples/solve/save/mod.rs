//! Saves a map for a robot or for ROS.

mod ros;

use std::fs::File;
use std::io::Write;
use std::path::Path;

use pivot_planner::Place;

use crate::floor::Map;
use crate::source::shown;
use crate::stored;
use crate::units::coordinates;

/// `map` with the `dock` that the user has given, if any.
pub fn with_dock(map: Map, dock: Option<Place>) -> Result<Map, String> {
    let Some(Place { at, .. }) = dock else { return Ok(map) };
    if !map.scale_for("--dock")?.cell_at(at).is_ok_and(|cell| map.floor.is_free(cell)) {
        return Err(format!(
            "the dock at {} is not on free floor; its place is in metres",
            coordinates(at)
        ));
    }
    Ok(Map { dock, ..map })
}

/// Writes `map` to `path` and the files that go with it, and says what it has written.
///
/// It replaces no file, since that may be the finer map that this one was made from.
pub fn write(map: &Map, path: &Path) -> Result<String, String> {
    let scale = map.scale_for("--save")?;
    let files = match path.extension().map(|it| it.to_ascii_lowercase()) {
        Some(kind) if kind == "yaml" || kind == "yml" => {
            ros::files(map, scale, path).map_err(|cause| format!("{}: {cause}", shown(path)))?
        }
        Some(kind) if kind == "pmap" => vec![(path.into(), stored::bytes(map, scale))],
        _ => {
            return Err(format!(
                "{}: end it in .pmap for a robot, or in .yaml for ROS",
                shown(path)
            ));
        }
    };
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(format!(
            "{} is there already: remove it, or choose another name",
            shown(taken)
        ));
    }
    for (path, bytes) in &files {
        let written = File::create_new(path).and_then(|mut file| file.write_all(bytes));
        written.map_err(|error| format!("{}: {error}", shown(path)))?;
    }
    let names: Vec<_> = files.iter().map(|(path, _)| shown(path)).collect();
    Ok(format!(
        "wrote {}, with {} rows and {} columns",
        names.join(", "),
        map.floor.rows,
        map.floor.cols
    ))
}
