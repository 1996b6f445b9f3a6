//! A mask for Nav2's keep-out filter. It is a map of its own, with its own origin and resolution.

use std::fs::File;
use std::path::Path;

use pivot_planner::{Cell, Scale};

use super::super::floor::Options;
use super::super::source::take;
use super::grid::Sheet;
use super::{Saved, is_image, keys_in, read_saved};

const WEIGHTED: &str =
    "its grey and coloured areas count as keep-out zones, though Nav2 may enter them";

pub struct Mask {
    sheet: Sheet,
    /// What the user should know about how the file was read.
    pub remarks: Vec<String>,
}

impl Mask {
    pub fn open(yaml: &Path) -> Result<Self, String> {
        let bytes = File::open(yaml).and_then(take).map_err(|error| error.to_string())?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if is_image(&bytes) || keys_in(&text) == 0 {
            return Err("name its map_server YAML, which has its origin and resolution".into());
        }
        // A mask is often painted on a copy of the map, whose unknown parts are no zones.
        let options = Options { unknown_is_free: true, ..Options::default() };
        let Saved { sheet, doubt, mut remarks } = read_saved(&text, yaml, options, true)?;
        remarks.extend(sheet.pixels.has_partial.then(|| WEIGHTED.into()));
        doubt.map_or(Ok(Self { sheet, remarks }), Err)
    }

    /// Whether any part of `cell` is to be kept out of. Nothing is, beyond the mask's edges.
    pub fn closes(&self, scale: Scale, cell: Cell) -> bool {
        self.sheet.free_under(scale, cell).any(|is_free| !is_free)
    }

    /// Whether none of its paint lies on any of the `cells`, or none of its pixels if it is blank.
    pub fn misses(&self, scale: Scale, cells: impl Iterator<Item = Cell>) -> bool {
        let is_blank = !self.sheet.pixels.free.contains(&false);
        cells
            .flat_map(|cell| self.sheet.free_under(scale, cell))
            .all(|is_free| is_free && !is_blank)
    }
}
