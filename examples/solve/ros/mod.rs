//! Maps that are images: ROS map_server's YAML with its PGM or PNG, and such an image alone.

mod grid;
mod pixels;

use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::Path;

use grid::Sheet;
use image::codecs::pnm::PnmDecoder;
use pixels::{Pixels, Shading};
use yaml_serde::{Mapping, Value};

use super::floor::{Legend, MAX_SIDE, Map};
use super::source::{Options, printable};

const KEYS: [&str; 6] =
    ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"];

/// How many of the keys of a map_server YAML stand in `text`.
pub fn keys_in(text: &str) -> usize {
    let is_key = |(at, key): (usize, &str)| {
        text[at + key.len()..].trim_start_matches(['"', '\'', ' ']).starts_with(':')
    };
    KEYS.iter().filter(|key| text.match_indices(**key).any(is_key)).count()
}

/// A title may start with `P2` too, so a PGM takes its whole header.
pub fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG") || PnmDecoder::new(bytes).is_ok()
}

/// An image alone has a cell for each pixel. It keeps its margins, unless it is too large with them.
pub fn read_image(bytes: &[u8], Options { legend, cell }: Options) -> Result<Map, String> {
    let pixels = Pixels::read(Cursor::new(bytes), Shading::USUAL, legend)?;
    let (width, height) = (pixels.width, pixels.height);
    let size = cell.unwrap_or(1);
    let sheet = Sheet::new(pixels, f64::from(size) / 1000.0, [0.0; 2]);
    let is_large = width.max(height) > MAX_SIDE;
    let map = sheet.lay_grid(size, is_large).map_err(|_| {
        format!(
            "the image is {width}x{height} pixels, past the size limit of 1,024 a side: \
             give it a map_server YAML, and choose a --cell that is larger than a pixel"
        )
    })?;
    let remarks = is_large.then(|| "cut the image to the rectangle around its free pixels".into());
    let scale = cell.and(map.scale);
    Ok(Map { scale, finest: None, remarks: remarks.into_iter().collect(), ..map })
}

/// The image's name is relative to `folder`.
pub fn read_yaml(text: &str, folder: &Path, options: Options) -> Result<Map, String> {
    let keys = yaml_serde::from_str(text).map(Keys);
    let keys = keys.map_err(|error| format!("bad YAML: {}", printable(&error.to_string())))?;
    let image =
        keys.read("image", "a file's name", |name| name.as_str().filter(|n| !n.is_empty()))?;
    let resolution = keys.read("resolution", "metres a pixel, from 0.00001 to 10", |size| {
        // ROS keeps it as an `f32`, and some savers write 0.05 as 0.05000000074505806.
        let size = (number(size)? as f32).to_string().parse().ok()?;
        (1e-5..=10.0).contains(&size).then_some(size)
    })?;
    let [x, y, yaw] = keys.read("origin", "[x, y, yaw], within 1,000 km of 0", |origin| {
        let numbers: Option<Vec<_>> = origin.as_sequence()?.iter().map(number).collect();
        <[_; 3]>::try_from(numbers?).ok().filter(|all| all.iter().all(|n| n.abs() <= 1e6))
    })?;
    let shading = keys.shading()?;

    let path = folder.join(image);
    let pixels = open(&path, shading, options.legend)
        .map_err(|cause| format!("its image {}: {cause}", printable(&path.to_string_lossy())))?;
    let mut remarks = Vec::new();
    if yaw != 0.0 {
        remarks.push(format!("the origin's yaw of {yaw} is ignored, as it is by Nav2"));
    }
    if pixels.frees_unseen {
        remarks.push(format!(
            "free_thresh {} reads grey 205 as free, but savers write it for unknown; \
             0.196 would keep the robot off it",
            shading.free
        ));
    }
    let sheet = Sheet::new(pixels, resolution, [x, y]);
    let map = sheet.lay_grid(options.cell.unwrap_or(sheet.pixel_size()), true)?;
    Ok(Map { remarks, ..map })
}

fn open(path: &Path, shading: Shading, legend: Legend) -> Result<Pixels, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    Pixels::read(BufReader::new(file), shading, legend)
}

/// Nav2 takes a number in quotes too.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite())
}

struct Keys(Mapping);

impl Keys {
    /// The value of `key`, which `parse` takes if it is as `expected`.
    fn read<'a, T>(
        &'a self,
        key: &str,
        expected: &str,
        parse: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<T, String> {
        let value = self.0.get(key).ok_or_else(|| format!("the key `{key}` is missing"))?;
        parse(value).ok_or_else(|| {
            let found = serde_json::to_string(value).unwrap_or_default();
            let found: String = found.chars().take(40).collect();
            format!("`{key}` must be {expected}, not {}", printable(&found))
        })
    }

    fn shading(&self) -> Result<Shading, String> {
        let is_negated = self.read("negate", "0, 1, false or true", |negate| {
            negate
                .as_bool()
                .or_else(|| number(negate).filter(|n| n.fract() == 0.0).map(|n| n != 0.0))
        })?;
        let fraction = |value| number(value).filter(|number| (0.0..=1.0).contains(number));
        let occupied = self.read("occupied_thresh", "from 0 to 1", fraction)?;
        let free = self.read("free_thresh", "from 0 to `occupied_thresh`", |value| {
            fraction(value).filter(|&free| free <= occupied)
        })?;
        let is_raw = self.0.contains_key("mode")
            && self.read("mode", "trinary, scale or raw", |mode| {
                match mode.as_str()?.to_lowercase().as_str() {
                    "trinary" | "scale" => Some(false),
                    mode => (mode == "raw").then_some(true),
                }
            })?;
        Ok(Shading { is_negated, is_raw, free, occupied })
    }
}
