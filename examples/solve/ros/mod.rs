//! Maps that are images: ROS map_server's YAML with its PGM or PNG, and such an image alone.

mod grid;
mod keys;
mod pixels;

use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::Path;

use grid::Sheet;
use image::codecs::pnm::PnmDecoder;
pub use keys::keys_in;
use keys::{Keys, number};
use pixels::{Pixels, Shading};

use super::floor::{Legend, MAX_SIDE, Map};
use super::source::{Options, printable};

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
    let keys = Keys::new(text)?;
    let image =
        keys.read("image", "a file's name", |name| name.as_str().filter(|n| !n.is_empty()))?;
    let resolution = keys.read("resolution", "metres a pixel, from 0.00001 to 10", |size| {
        // ROS keeps it as an `f32`, and some savers write 0.05 as 0.05000000074505806.
        let size = (number(size)? as f32).to_string().parse().ok()?;
        (1e-5..=10.0).contains(&size).then_some(size)
    })?;
    let [x, y, yaw] = keys.read("origin", "[x, y, yaw], within 1,000 km of 0", |origin| {
        let numbers: Option<Vec<_>> = origin.as_array()?.iter().map(number).collect();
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
