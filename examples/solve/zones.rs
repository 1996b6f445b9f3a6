//! Keep-out zones, from polygons and from Nav2's masks.

use std::path::PathBuf;

use pivot_planner::{Board, Cell, Point, Scale};

use crate::args::Args;
use crate::floor::{Floor, MAX_SIDE, Map, Options};
use crate::polygon::Corners;
use crate::ros::Mask;
use crate::source::{self, Reader, shown};
use crate::units::{coordinates, metres};

const ZONES: &str = "Keep-out zones, which the robot obeys and its lidar does not see";

#[derive(Clone, clap::Args)]
#[group(skip)]
pub struct Flags {
    /// A polygon to stay out of. Repeat it for more
    #[arg(long, value_name = "[[X,Y],..]", value_parser = Corners::parse, help_heading = ZONES)]
    keep_out: Vec<Corners>,

    /// The YAML of a mask for Nav2's keep-out filter. Repeat it for more
    #[arg(long, value_name = "FILE", help_heading = ZONES)]
    keep_out_mask: Vec<PathBuf>,

    /// A polygon to stay inside
    #[arg(long, value_name = "[[X,Y],..]", value_parser = Corners::parse, help_heading = ZONES)]
    boundary: Option<Corners>,

    /// Reads no map: the floor is open ground inside the boundary, such as a lawn
    #[arg(long, requires_all = ["boundary", "cell"], help_heading = ZONES)]
    #[arg(conflicts_with_all = ["map", "invert", "first_row"])]
    pub no_map: bool,
}

/// Reads the map with its zones, so that no other cell size is ever tried without them.
pub fn open(args: &Args) -> Result<Reader, String> {
    let flags = args.zones.clone();
    let read: Reader = match flags.boundary.clone().filter(|_| flags.no_map) {
        Some(boundary) => Box::new(move |options| open_ground(&boundary, options)),
        None => source::open(args.map.as_deref())?,
    };
    if flags.keep_out.is_empty() && flags.keep_out_mask.is_empty() && flags.boundary.is_none() {
        return Ok(read);
    }
    let mask = |path: &PathBuf| {
        Mask::open(path).map_err(|cause| format!("the mask {}: {cause}", shown(path)))
    };
    let masks = flags.keep_out_mask.iter().map(mask).collect::<Result<Vec<_>, _>>()?;
    Ok(Box::new(move |options| add(read(options)?, &flags, &masks)))
}

/// The rectangle around `boundary`, with no walls.
fn open_ground(boundary: &Corners, options: Options) -> Result<Map, String> {
    let size = options.cell.expect("--no-map requires --cell");
    let span = |along: fn(&Point) -> i32| {
        let all = boundary.polygon().corners().iter().map(along);
        all.fold((i32::MAX, i32::MIN), |(least, most), at| (least.min(at), most.max(at)))
    };
    let ((west, east), (south, north)) = (span(|at| at.x), span(|at| at.y));
    let sides = [north.abs_diff(south), east.abs_diff(west)];
    let [rows, cols] = sides.map(|side| side.div_ceil(size));
    let fitting = sides[0].max(sides[1]).div_ceil(MAX_SIDE as u32);
    if size < fitting {
        return Err(format!(
            "the boundary takes {rows}x{cols} cells, past the size limit of 1,024 a side; if its \
             corners are in metres, --cell {} would fit",
            metres(fitting)
        ));
    }
    let scale = Scale::try_new(size, Point::new(west, north)).map_err(|e| e.to_string())?;
    let blocked = vec![false; (rows * cols) as usize];
    let floor = Floor { rows: rows as u16, cols: cols as u16, blocked };
    Ok(Map { floor, scale: Some(scale), finer: vec![fitting.max(size / 2)], ..Map::default() })
}

fn add(mut map: Map, flags: &Flags, masks: &[Mask]) -> Result<Map, String> {
    let scale = map.scale_for("a keep-out zone or a boundary")?;
    map.doubt.clone().map_or(Ok(()), Err)?;
    let walls = map.walls().clone();
    let mut zones = walls.with(|_| false);
    let mut close = |name: String, is_closed: &dyn Fn(Cell) -> bool| {
        walls.cells().for_each(|cell| zones.blocked[walls.index(cell)] |= is_closed(cell));
        let has_effect = walls.cells().any(|cell| walls.is_free(cell) && is_closed(cell));
        (!has_effect).then(|| format!("{name} closes no free cell"))
    };

    if let Some(boundary) = &flags.boundary {
        let mut board = Board::<MAX_SIDE>::empty();
        board.block_outside(scale, boundary.polygon());
        let remark = close("the boundary".into(), &|cell| board.is_blocked(cell));
        map.remarks.extend(remark.filter(|_| !flags.no_map));
    }
    for zone in flags.keep_out.iter().map(Corners::polygon) {
        let name = format!("the keep-out zone from {}", coordinates(zone.corners()[0]));
        let mut board = Board::<MAX_SIDE>::empty();
        board.block_inside(scale, zone);
        if !walls.cells().any(|cell| board.is_blocked(cell)) {
            return Err(format!("{name} is off the map; its corners are in metres"));
        }
        map.remarks.extend(close(name, &|cell| board.is_blocked(cell)));
    }
    for (mask, path) in masks.iter().zip(&flags.keep_out_mask) {
        let name = format!("the mask {}", shown(path));
        if mask.misses(scale, walls.cells()) {
            return Err(format!("{name} is off the map; check its origin and its resolution"));
        }
        map.remarks.extend(mask.remarks.iter().map(|remark| format!("{name}: {remark}")));
        // A mask is usually painted on a copy of the map. Its walls must not become zones, since
        // a robot may dock against a wall and never against a zone.
        map.remarks.extend(close(name, &|cell| walls.is_free(cell) && mask.closes(scale, cell)));
    }

    let map = map.keep_out(|cell| !zones.is_free(cell));
    if !map.floor.blocked.contains(&false) {
        return Err("the boundary and the keep-out zones leave no cell free".into());
    }
    Ok(map)
}
