//! Which pixels of an image are free.

use std::io::{BufRead, Seek};

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageReader, Rgba};

use super::super::floor::{Ground, Legend};
use super::super::source::printable;

const MAX_PIXELS: u64 = 64_000_000;

/// What map savers write for a place that the robot never saw.
const UNSEEN: Rgba<u8> = Rgba([205, 205, 205, 255]);

/// What a shade of grey means.
#[derive(Clone, Copy)]
pub struct Shading {
    pub is_negated: bool,
    /// Grey is the occupancy in percent.
    pub is_raw: bool,
    /// A pixel is free below the one occupancy, and blocked above the other.
    pub free: f64,
    pub occupied: f64,
}

impl Shading {
    pub const USUAL: Self = Self { is_negated: false, is_raw: false, free: 0.196, occupied: 0.65 };

    fn ground(self, Rgba([red, green, blue, alpha]): Rgba<u8>) -> Ground {
        let grey = (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0;
        let occupancy = match self {
            Self { is_raw: true, .. } => grey.round() / 100.0,
            Self { is_negated: true, .. } => grey / 255.0,
            _ => (255.0 - grey) / 255.0,
        };
        match occupancy {
            _ if alpha < u8::MAX || occupancy > 1.0 => Ground::Unknown,
            _ if occupancy > self.occupied => Ground::Blocked,
            _ if occupancy < self.free => Ground::Free,
            _ => Ground::Unknown,
        }
    }
}

pub struct Pixels {
    pub width: usize,
    pub height: usize,
    /// Row after row, from the top.
    free: Vec<bool>,
    /// Whether the thresholds made free what a saver meant as unknown.
    pub frees_unseen: bool,
}

impl Pixels {
    pub fn read(
        source: impl BufRead + Seek,
        shading: Shading,
        legend: Legend,
    ) -> Result<Self, String> {
        let explain = |error| match error {
            ImageError::Unsupported(_) => "not a PGM or PNG image that can be read".into(),
            error => {
                format!("the image is damaged or cut short: {}", printable(&error.to_string()))
            }
        };
        let reader = ImageReader::new(source).with_guessed_format().map_err(|e| e.to_string())?;
        let decoder = reader.into_decoder().map_err(explain)?;
        let (width, height) = decoder.dimensions();
        if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
            return Err(format!(
                "{width}x{height} is outside the size limit: an image has 1 to 64 million pixels"
            ));
        }
        let image = DynamicImage::from_decoder(decoder).map_err(explain)?;
        let shades = || image.pixels().map(|(_, _, shade)| shade);
        Ok(Self {
            width: width as usize,
            height: height as usize,
            free: shades().map(|shade| !legend.blocks(shading.ground(shade))).collect(),
            frees_unseen: shading.ground(UNSEEN) == Ground::Free && shades().any(|s| s == UNSEEN),
        })
    }

    /// The row `y`, counted from the bottom as a map's y is.
    pub fn row(&self, y: usize) -> &[bool] {
        &self.free[(self.height - 1 - y) * self.width..][..self.width]
    }
}
