//! Maps that are images: ROS map_server's YAML with its image, and such an image alone.

mod grid;
mod keys;
mod mask;
mod patches;
mod pixels;

use std::fs::{self, File};
use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};

use grid::Sheet;
use image::codecs::{bmp::BmpDecoder, pnm::PnmDecoder};
pub use keys::{DOCK, KEEP_OUT, keys_in};
use keys::{Keys, number};
pub use mask::Mask;
use pixels::{Pixels, Shading};

use super::floor::{MAX_SIDE, Map, Options};
use super::source::{printable, shown, take};

/// The millimetres of a pixel in most saved maps, by which strays are judged where none is given.
const USUAL_PIXEL: u32 = 50;

/// A title may start with `P2` or `BM` too, so those take their whole header.
pub fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
        || PnmDecoder::new(bytes).is_ok()
        || BmpDecoder::new(Cursor::new(bytes)).is_ok()
}

/// An image alone has a cell for each pixel. It keeps its margins, unless it is too large with them.
pub fn read_image(bytes: &[u8], file: &Path, options: Options) -> Result<Map, String> {
    let pixels = Pixels::read(Cursor::new(bytes), Shading::USUAL, options)?;
    let (width, height) = (pixels.width, pixels.height);
    let size = options.cell.unwrap_or(USUAL_PIXEL);
    let sheet = Sheet::new(pixels, f64::from(size) / 1000.0, [0.0; 2]);
    let is_large = width.max(height) > MAX_SIDE;
    let mut map = sheet.lay_grid(size, is_large).map_err(|_| {
        format!(
            "the image is {width}x{height} pixels, past the size limit of 1,024 a side: \
             give it a map_server YAML, and choose a --cell that is larger than a pixel"
        )
    })?;
    map.remarks.extend(is_large.then(|| "cut the image to the rectangle around its floor".into()));
    let doubt = yaml_of(file).map(|yaml| {
        format!("the image alone has no origin or resolution: name {} instead", shown(&yaml))
    });
    Ok(Map { scale: options.cell.and(map.scale), finer: Vec::new(), doubt, ..map })
}

/// The last part of a path from any system.
fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A map's YAML beside `image` that names it, or has its name.
fn yaml_of(image: &Path) -> Option<PathBuf> {
    let describes = |yaml: &Path| {
        let kind = yaml.extension().filter(|_| yaml.is_file())?.to_ascii_lowercase();
        let bytes = (kind == "yaml" || kind == "yml").then(|| take(File::open(yaml)?))?.ok()?;
        let keys = Keys::new(&encoding_rs::UTF_8.decode(&bytes).0).ok()?;
        let named = last_part(keys.image().ok()?);
        Some(image.ends_with(named) || yaml.file_stem() == image.file_stem())
    };
    let files = image.file_name().and(fs::read_dir(image.with_file_name(".")).ok())?.flatten();
    files.map(|at| image.with_file_name(at.file_name())).find(|at| describes(at) == Some(true))
}

/// The map of the YAML `text`, which is in `file`.
pub fn read_yaml(text: &str, file: &Path, options: Options) -> Result<Map, String> {
    let Saved { sheet, doubt, remarks } = read_saved(text, file, options, false)?;
    let map = sheet.lay_grid(options.cell.unwrap_or(sheet.pixel_size()), true)?;
    let keys = Keys::new(text)?;
    let map = Map { doubt, remarks: [map.remarks, remarks].concat(), dock: keys.dock()?, ..map };
    let Some((name, scale)) = keys.keep_out()?.zip(map.scale) else { return Ok(map) };
    let path = file.with_file_name(name);
    let named = |text: &str| format!("its mask {}: {text}", shown(&path));
    let mask = Mask::open(&path).map_err(|cause| named(&cause))?;
    if mask.misses(scale, map.floor.cells()) {
        return Err(named("it is off the map; check its origin and its resolution"));
    }
    let (walls, mut map) = (map.floor.clone(), map);
    map.remarks.extend(mask.remarks.iter().map(|remark| named(remark)));
    Ok(map.keep_out(|cell| walls.is_free(cell) && mask.closes(scale, cell)))
}

/// What a YAML and its image hold. The doubt and the remarks are as a [`Map`]'s.
struct Saved {
    sheet: Sheet,
    doubt: Option<String>,
    remarks: Vec<String>,
}

fn read_saved(text: &str, file: &Path, options: Options, is_mask: bool) -> Result<Saved, String> {
    let keys = Keys::new(text)?;
    let image = keys.image()?;
    let resolution = keys.read("resolution", "metres a pixel, from 0.00001 to 10", |size| {
        // ROS keeps it as an `f32`, and some savers write 0.05 as 0.05000000074505806.
        let size = (number(size)? as f32).to_string().parse().ok()?;
        (1e-5..=10.0).contains(&size).then_some(size)
    })?;
    let (origin, yaw) = keys.read("origin", "[x, y, yaw], within 1,000 km of 0", |origin| {
        let [x, y, yaw] = &origin.as_array()?[..] else { return None };
        let [x, y] = [x, y].map(|at| number(at).filter(|at| at.abs() <= 1e6));
        // A saver that is given no orientation writes one of C's spellings of NaN.
        let is_nan = yaw.as_str().is_some_and(|yaw| yaw.to_lowercase().contains("nan"));
        Some(([x?, y?], if is_nan { None } else { Some(number(yaw)?) }))
    })?;
    let shading = Shading { is_mask, ..keys.shading()? };

    // Savers write the path that they were given, which is wrong once the two files have moved.
    let [named, moved] = [image, last_part(image)].map(|name| file.with_file_name(name));
    let path = if !named.exists() && moved.is_file() { &moved } else { &named };
    let image_file = File::open(path).map(BufReader::new).map_err(|error| {
        let twins = ["pgm", "png", "bmp"].map(|kind| file.with_extension(kind));
        let twin = twins.iter().find(|twin| twin.is_file()).map(|twin| shown(twin));
        let twin = twin.map(|twin| format!("; if it is {twin}, name that under `image:`"));
        format!("{error}{}", twin.unwrap_or_default())
    });
    let pixels = image_file.and_then(|source| Pixels::read(source, shading, options));
    let pixels = pixels.map_err(|cause| format!("its image {}: {cause}", shown(path)))?;
    // A yaw counts if it moves a pixel as far as rounding the origin can, which is half a millimetre.
    let diagonal = resolution * (pixels.width as f64).hypot(pixels.height as f64);
    let doubt = yaw.filter(|yaw| 2.0 * (yaw / 2.0).sin().abs() * diagonal > 0.0005).map(|yaw| {
        format!(
            "the origin has a yaw of {yaw}, which some of ROS's tools apply and some ignore: \
             write 0 if yours ignore it, or else save the map again with no yaw"
        )
    });
    let mut remarks = Vec::new();
    remarks.extend(yaw.is_none().then(|| "the yaw is no number, and counts as 0".into()));
    let remark = || format!("there is no {}, so read {}", printable(image), shown(path));
    remarks.extend((*path != named).then(remark));
    Ok(Saved { sheet: Sheet::new(pixels, resolution, origin), doubt, remarks })
}
