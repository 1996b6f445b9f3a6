//! Which pixels of an image are free.

use std::io::{BufRead, Seek, SeekFrom};

use image::{
    DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgba,
};

use super::super::floor::{Ground, Options};
use super::super::source::printable;

const MAX_PIXELS: u64 = 64_000_000;
const ALL_CLEAR: &str = "no pixel is free, since alpha makes a pixel unknown: if those are floor, \
    give --unknown free or save the image on white";

/// The grey that map savers write for a place that the robot never saw.
const UNSEEN: f64 = 205.0;

/// An occupancy below this is 0 in ROS's whole percents, and so is free at any threshold.
const EMPTY: f64 = 0.005;

/// In a mask, a pixel is paint if any of its channels is darker than this. Savers write 254.
const BLANK: u8 = 243;

/// What a shade of grey means.
#[derive(Clone, Copy)]
pub struct Shading {
    pub is_negated: bool,
    /// Grey is the occupancy in percent.
    pub is_raw: bool,
    /// Between the thresholds a pixel is unknown, and not partly occupied.
    pub is_trinary: bool,
    /// A pixel is free below the one occupancy, and blocked from the other.
    pub free: f64,
    pub occupied: f64,
    /// The image is a keep-out mask, in which paint of any colour closes floor.
    pub is_mask: bool,
}

impl Shading {
    pub const USUAL: Self = Self {
        is_negated: false,
        is_raw: false,
        is_trinary: true,
        free: 0.196,
        occupied: 0.65,
        is_mask: false,
    };

    /// A pixel that is partly occupied has none. Something is there, so no flag frees it. Faint
    /// paint in a mask counts as partly occupied.
    fn ground(self, pixel: Rgba<u8>) -> Option<Ground> {
        let ground = self.ground_on_a_map(pixel);
        ground.filter(|&it| it == Ground::Blocked || !self.is_mask || !self.is_paint(pixel))
    }

    /// Whether `pixel` is anything but clear, blank, or the grey of a place that was never seen.
    fn is_paint(self, Rgba([red, green, blue, alpha]): Rgba<u8>) -> bool {
        let channels = [red, green, blue].map(|it| if self.is_negated { 255 - it } else { it });
        let is_blank = channels.iter().all(|&it| it >= BLANK) || self.is_raw && channels == [0; 3];
        alpha > 0 && !is_blank && channels != [UNSEEN as u8; 3]
    }

    fn ground_on_a_map(self, Rgba([red, green, blue, alpha]): Rgba<u8>) -> Option<Ground> {
        // ROS 1 takes a colour's mean and Nav2 its luma, so the more occupied of the two counts.
        let [red, green, blue] = [red, green, blue].map(u32::from);
        let mean = f64::from(red + green + blue) / 3.0;
        let luma = f64::from(299 * red + 587 * green + 114 * blue) / 1_000.0;
        let [mean, luma] = [mean, luma].map(|it| if self.is_negated { 255.0 - it } else { it });
        let grey = if self.is_raw { mean.max(luma) } else { mean.min(luma) };
        let occupancy = if self.is_raw { grey.round() / 100.0 } else { (255.0 - grey) / 255.0 };
        let is_unseen = grey.round() == UNSEEN;
        let (is_opaque, is_light) = (alpha == u8::MAX, occupancy < self.free.max(EMPTY));
        // What is usually a wall is never unknown, however high the threshold is.
        let is_faint = occupancy < self.occupied.min(Self::USUAL.occupied);
        Some(match occupancy {
            _ if alpha == 0 || occupancy > 1.0 => Ground::Unknown,
            _ if is_light && is_opaque && !is_unseen => Ground::Free,
            _ if occupancy >= self.occupied && is_opaque => Ground::Blocked,
            _ if is_light || is_faint && (is_unseen || self.is_trinary) => Ground::Unknown,
            _ => return None,
        })
    }
}

pub struct Pixels {
    pub width: usize,
    pub height: usize,
    /// Row after row, from the bottom as a map's y is.
    pub free: Vec<bool>,
    /// Whether any is only partly occupied.
    pub has_partial: bool,
}

impl Pixels {
    pub fn read(
        mut source: impl BufRead + Seek,
        shading: Shading,
        options: Options,
    ) -> Result<Self, String> {
        let explain = |error| match error {
            ImageError::Unsupported(_) => "not a PGM, PNG or BMP image that can be read".into(),
            error => format!("it is damaged or cut short: {}", printable(&error.to_string())),
        };
        let bytes = source.seek(SeekFrom::End(0)).and_then(|end| source.rewind().and(Ok(end)));
        let bytes = bytes.map_err(|error| error.to_string())?;
        let reader = ImageReader::new(source).with_guessed_format().map_err(|e| e.to_string())?;
        // A byte holds at most 8 pixels, and PNG's compression packs at most 1,032 bytes into one.
        let densest = if reader.format() == Some(ImageFormat::Pnm) { 8 } else { 8 * 1032 };
        let decoder = reader.into_decoder().map_err(explain)?;
        let (width, height) = decoder.dimensions();
        let count = u64::from(width) * u64::from(height);
        if !(1..=MAX_PIXELS).contains(&count) {
            return Err(format!(
                "{width}x{height} is outside the size limit: an image has 1 to 64 million pixels"
            ));
        } else if count > bytes.saturating_mul(densest) {
            return Err(format!("the image is cut short: it cannot hold {width}x{height} pixels"));
        }
        let image = DynamicImage::from_decoder(decoder).map_err(explain)?;
        let places = (0..height).rev().flat_map(|y| (0..width).map(move |x| (x, y)));
        let mut shades = places.map(|(x, y)| image.get_pixel(x, y));
        let mut has_partial = false;
        let grounds = shades.clone().map(|shade| shading.ground(shade));
        let grounds = grounds.inspect(|ground| has_partial |= ground.is_none());
        let free: Vec<_> = grounds.map(|it| it.is_some_and(|it| !options.blocks(it))).collect();
        let is_shut = !options.unknown_is_free && !free.contains(&true);
        if is_shut && shades.any(|Rgba([.., alpha])| alpha < u8::MAX) {
            return Err(ALL_CLEAR.into());
        }
        Ok(Self { width: width as usize, height: height as usize, free, has_partial })
    }

    pub fn is_free(&self, x: i64, y: i64) -> bool {
        self.free[y as usize * self.width + x as usize]
    }
}
