//! Gets the map from its file, or from standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::floor::{Legend, Map};
use super::input;

const MAX_BYTES: u64 = 16 << 20;

/// The refusal and each remark start with the file's name.
pub fn load(path: Option<&Path>, legend: Legend) -> Result<Map, String> {
    if path.is_none() && io::stdin().is_terminal() {
        return Err("name a map's file, or pipe one in; --help has examples".into());
    }
    let (name, map) = match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            let file = File::open(path).map_err(|error| error.to_string());
            (printable(path), file.and_then(|file| read(file, legend)))
        }
        None => ("standard input".into(), read(io::stdin(), legend)),
    };
    let named = |message| format!("{name}: {message}");
    let map = map.map_err(named)?;
    Ok(Map { remarks: map.remarks.into_iter().map(named).collect(), ..map })
}

pub fn read(source: impl Read, legend: Legend) -> Result<Map, String> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err("the input is over the limit of 16 MiB".into());
    }
    // UTF-8, unless a byte order mark says UTF-16. Cells are ASCII, so in any other encoding only
    // titles and comments suffer.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    input::read(&text, legend)
}

/// A file's name, with nothing in it that a terminal would act on.
pub fn printable(path: &Path) -> String {
    let escaped = path.to_string_lossy().escape_debug().to_string();
    escaped.replace("\\'", "'").replace("\\\"", "\"").replace("\\\\", "\\")
}
