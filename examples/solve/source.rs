//! Gets the map from its file or from standard input, and picks the reader for it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use pivot_planner::{Point, Scale};

use super::floor::{Legend, Map};
use super::{input, ros};

const MAX_BYTES: u64 = 16 << 20;

/// What the arguments say about the map.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub legend: Legend,
    /// Millimetres.
    pub cell: Option<u32>,
}

/// The refusal and each remark start with the file's name.
pub fn load(path: Option<&Path>, options: Options) -> Result<Map, String> {
    if path.is_none() && io::stdin().is_terminal() {
        return Err("name a map's file, or pipe one in; --help has examples".into());
    }
    let (name, map) = match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            let file = File::open(path).map_err(|error| error.to_string());
            let folder = path.parent().unwrap_or(path);
            (printable(&path.to_string_lossy()), file.and_then(|file| read(file, folder, options)))
        }
        None => ("standard input".into(), read(io::stdin(), Path::new(""), options)),
    };
    let named = |message| format!("{name}: {message}");
    let map = map.map_err(named)?;
    Ok(Map { remarks: map.remarks.into_iter().map(named).collect(), ..map })
}

/// A YAML's image is looked for in `folder`.
pub fn read(source: impl Read, folder: &Path, options: Options) -> Result<Map, String> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err("the input is over the limit of 16 MiB".into());
    } else if ros::is_image(&bytes) {
        return ros::read_image(&bytes, options);
    }
    // UTF-8, unless a byte order mark says UTF-16. Cells are ASCII, so in any other encoding only
    // titles and comments suffer.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    // A board in JSON may have an origin and a resolution beside it, and a YAML may lack some keys.
    let map = match (input::read(&text, options.legend), ros::keys_in(&text)) {
        (Ok(_), 5..) | (Err(_), 2..) => return ros::read_yaml(&text, folder, options),
        (map, _) => map?,
    };
    let top_left = |cell| Point::new(0, i32::from(map.floor.rows) * cell as i32);
    let scale = options.cell.map(|cell| Scale::try_new(cell, top_left(cell))).transpose();
    Ok(Map { scale: scale.map_err(|error| error.to_string())?, is_text: true, ..map })
}

/// A user's `text`, with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    let escaped = text.escape_debug().to_string();
    escaped.replace("\\'", "'").replace("\\\"", "\"").replace("\\\\", "\\")
}
