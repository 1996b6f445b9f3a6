//! Maps that the mapper makes, in a simulated drive or from a robot's recording.

use std::sync::Mutex;

use pivot_planner::{Cell, Event, Mapper, MapperStatus, Point, Recording, RecordingError, Scale};

use super::floor::{Floor, MAX_SIDE, Map, Options};

/// The most that a mapper can have.
pub const KEYFRAMES: usize = 1_024;

/// The side of a cell in millimetres, unless the user gives one.
pub const CELL: u32 = 100;

/// After so many milliseconds without a tick, the robot may have been reset or moved.
const BREAK: u32 = 2_000;

/// The rows and columns of wall that are kept around the floor.
const MARGIN: u16 = 2;

static MAPPER: Mutex<Mapper<MAX_SIDE, MAX_SIDE, KEYFRAMES>> = Mutex::new(Mapper::new());

pub fn is_a_recording(bytes: &[u8]) -> bool {
    match Recording::new(bytes).read(|_| {}) {
        // Other files may have the three letters somewhere.
        Err(RecordingError::OtherVersion(_)) => bytes.starts_with(b"PPR"),
        result => result.is_ok(),
    }
}

/// The map of all that the robot saw in the recording that these `bytes` are.
pub fn from_recording(bytes: &[u8], options: Options) -> Result<Map, String> {
    if options.is_inverted || options.unknown_is_free {
        return Err(
            "a recording shows which cells are free, so leave --invert and --unknown out".into()
        );
    }
    let mut mapper = MAPPER.lock().expect("a mapper does not panic");
    mapper.start(options.cell.unwrap_or(CELL)).map_err(|error| error.to_string())?;
    let (mut lidar, mut then, mut ticks, mut lost) = (None, None, 0, 0);
    let take = |event: Event<'_>| match event {
        Event::Chassis(chassis) => lidar = chassis.lidar(),
        Event::Rays(odometry, rays) => {
            lidar.inspect(|lidar| mapper.see(lidar, odometry, rays));
            while mapper.think() {}
        }
        Event::Tick(tick) => {
            if then.replace(tick.now).is_some_and(|then| tick.now.wrapping_sub(then) > BREAK) {
                mapper.forget();
            }
            mapper.locate(tick.odometry);
            (ticks, lost) = (ticks + 1, lost + u32::from(mapper.status() == MapperStatus::Lost));
        }
        Event::Lifted => mapper.forget(),
        _ => {}
    };
    Recording::new(bytes).read(take).map_err(|error| error.to_string())?;
    while mapper.think() {}

    let mut map = cut(&mapper.map()).ok_or("the recording has no whole turn of a lidar")?;
    let lack = match mapper.status() {
        MapperStatus::BoardFull => {
            Some("the floor is over 1,024 cells across; try a larger --cell".into())
        }
        MapperStatus::KeyframesFull => Some("the mapper ran out of keyframes".into()),
        _ => (lost > 0).then(|| format!("the mapper was lost in {lost} of {ticks} ticks")),
    };
    map.remarks
        .extend(lack.map(|cause: String| format!("the map may lack some floor, since {cause}")));
    Ok(map)
}

/// The part of `whole` that has its floor, if it has any.
pub fn cut(whole: &pivot_planner::Map<'_, MAX_SIDE>) -> Option<Map> {
    let board = Floor { rows: MAX_SIDE as u16, cols: MAX_SIDE as u16, blocked: Vec::new() };
    let free: Vec<_> = board.cells().filter(|&cell| !whole.walls().is_blocked(cell)).collect();
    let span = |along: fn(&Cell) -> u16| {
        let first = free.iter().map(along).min()?.saturating_sub(MARGIN);
        Some((first, (free.iter().map(along).max()? + 1 + MARGIN).min(board.rows) - first))
    };
    let ((top, rows), (left, cols)) = (span(|cell| cell.row)?, span(|cell| cell.col)?);
    let floor = Floor { rows, cols, blocked: Vec::new() }
        .with(|Cell { row, col }| whole.walls().is_blocked(Cell::new(top + row, left + col)));
    let (Point { x, y }, size) = (whole.scale().top_left(), whole.scale().cell_size());
    let corner = Point::new(x + i32::from(left) * size as i32, y - i32::from(top) * size as i32);
    Some(Map { floor, scale: Some(Scale::try_new(size, corner).ok()?), ..Map::default() })
}
