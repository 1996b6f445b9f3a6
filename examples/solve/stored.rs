//! The library's own format, in which a robot keeps its map.

use pivot_planner::{Board, Scale, StoredMap};

use super::floor::{Floor, MAX_SIDE, Map, Options};
use super::units::metres;

/// The version that follows the name is no character of a text.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.strip_prefix(&StoredMap::MAGIC).and_then(<[u8]>::first).is_some_and(|&it| it < b'\t')
}

pub fn read(bytes: &[u8], options: Options) -> Result<Map, String> {
    let [mut walls, mut zones] = [(); 2].map(|()| Box::new(Board::<MAX_SIDE>::full()));
    let stored = StoredMap::load(bytes, &mut walls, Some(&mut zones)).map_err(|e| e.to_string())?;
    let StoredMap { rows, cols, scale, dock, .. } = stored;
    if options.is_inverted {
        return Err("a stored map says which cells are free, so leave --invert out".into());
    } else if options.cell.is_some_and(|cell| cell != scale.cell_size()) {
        return Err(format!(
            "it is stored with cells of {} m: for others, --save it as a .yaml and name that",
            metres(scale.cell_size())
        ));
    }
    let size = Floor { rows, cols, blocked: Vec::new() };
    let floor = size.with(|cell| walls.is_blocked(cell));
    let map = Map { floor, scale: Some(scale), dock, ..Map::default() };
    Ok(if stored.has_zones { map.keep_out(|cell| zones.is_blocked(cell)) } else { map })
}

pub fn bytes(map: &Map, scale: Scale) -> Vec<u8> {
    let (walls, zones) = (map.walls().board(), map.zones().map(Floor::board));
    let plain = pivot_planner::Map::new(&walls, scale);
    let whole = zones.as_ref().map_or(plain, |zones| plain.keep_out(zones));
    whole.save(map.dock).cut_to(map.floor.rows, map.floor.cols).collect()
}
