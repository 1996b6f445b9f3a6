//! Gets the map from its file or from standard input, and picks the reader for it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use pivot_planner::{Point, Scale};

use super::floor::{Map, Options};
use super::{input, made, ros, stored};

const MAX_BYTES: u64 = 16 << 20;

/// Reads one file, as often as asked. The refusal, the doubt and each remark start with its name.
pub type Reader = Box<dyn Fn(Options) -> Result<Map, String>>;

/// The name to show for the file at `path`, which may be standard input, and its bytes.
pub fn load(path: Option<&Path>) -> Result<(String, Vec<u8>), String> {
    if path.is_none() && io::stdin().is_terminal() {
        return Err("name a map's file, or pipe one in; --help has examples".into());
    }
    let (name, bytes) = match file(path) {
        Some(path) => (shown(path), File::open(path).and_then(take)),
        None => ("standard input".into(), take(io::stdin())),
    };
    let bytes = bytes.map_err(|error| format!("{name}: {error}"))?;
    Ok((name, bytes))
}

fn file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| path.as_os_str() != "-")
}

pub fn open(path: Option<&Path>) -> Result<Reader, String> {
    let ((name, bytes), file) = (load(path)?, file(path).map(PathBuf::from).unwrap_or_default());
    let named = move |message| format!("{name}: {message}");
    Ok(Box::new(move |options| {
        let map = read(&bytes, &file, options).map_err(&named)?;
        let remarks = map.remarks.into_iter().map(&named).collect();
        Ok(Map { remarks, doubt: map.doubt.map(&named), ..map })
    }))
}

pub fn take(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 {
        ..=MAX_BYTES => Ok(bytes),
        _ => Err(io::Error::other("the input is over the limit of 16 MiB")),
    }
}

/// The map in `bytes`, which are those of `file`. That is empty for standard input.
pub fn read(bytes: &[u8], file: &Path, options: Options) -> Result<Map, String> {
    if made::is_a_recording(bytes) {
        return made::from_recording(bytes, options);
    } else if stored::is_one(bytes) {
        return stored::read(bytes, options);
    } else if ros::is_image(bytes) {
        return ros::read_image(bytes, file, options);
    }
    // UTF-8, unless a byte order mark says UTF-16. Cells are ASCII, so in any other encoding only
    // titles and comments suffer.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // A board in JSON may have an origin and a resolution beside it, and a YAML may lack some keys.
    let map = match (input::read(&text, options), ros::keys_in(&text)) {
        (Ok(_), 5..) | (Err(_), 2..) => return ros::read_yaml(&text, file, options),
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

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
