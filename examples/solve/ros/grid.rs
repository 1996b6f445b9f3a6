//! Lays a grid of cells over an image's pixels, without losing an obstacle.
//!
//! Lengths are whole nanometres, so that an edge which a cell shares with a pixel is no overlap.
//! A pair is x then y, and both count from the map's origin, at the lower left.

use std::ops::Range;

use pivot_planner::{Point, Scale};

use super::super::floor::{Floor, MAX_SIDE, Map};
use super::super::units::metres;
use super::pixels::Pixels;

const MILLIMETRE: i64 = 1_000_000;

type Rectangle = [Range<i64>; 2];

/// An image in its place on the ground.
pub struct Sheet {
    pixels: Pixels,
    pixel: i64,
    /// Where the grid starts, in whole millimetres.
    origin: [i64; 2],
    /// Where the image starts, from there.
    corner: [i64; 2],
}

impl Sheet {
    /// `resolution` and `origin` are metres.
    pub fn new(pixels: Pixels, resolution: f64, origin: [f64; 2]) -> Self {
        let micrometres = origin.map(|at| (at * 1e6).round() as i64);
        let origin = origin.map(|at| (at * 1e3).round() as i64);
        let corner = [0, 1].map(|axis| micrometres[axis] * 1000 - origin[axis] * MILLIMETRE);
        Self { pixels, pixel: (resolution * 1e9).round() as i64, origin, corner }
    }

    /// In millimetres, rounded up.
    pub fn pixel_size(&self) -> u32 {
        div_ceil(self.pixel, MILLIMETRE) as u32
    }

    /// The board with cells of `size` millimetres. It is cut to its free cells if `cuts`.
    pub fn lay_grid(&self, size: u32, cuts: bool) -> Result<Map, String> {
        let cell = i64::from(size) * MILLIMETRE;
        let image = [self.pixels.width, self.pixels.height].map(|side| 0..side as i64);
        let is_free_pixel = |x, y| self.pixels.row(y as usize)[x as usize];
        let pixels = if cuts { around(image, is_free_pixel) } else { Some(image) };
        let pixels = pixels.ok_or("no pixel is free: check `negate` and the thresholds")?;
        let fitting = div_ceil(longer_side(&pixels) * self.pixel, MAX_SIDE as i64 * MILLIMETRE);

        // The cells that lie wholly on those pixels. No other is free.
        let mut cells = [0, 1].map(|axis| {
            let edge = |pixel| self.corner[axis] + pixel * self.pixel;
            div_ceil(edge(pixels[axis].start), cell)..edge(pixels[axis].end).div_euclid(cell)
        });
        // Cells of half a pixel or less may be billions, but then each free pixel holds a free one.
        if cuts && 2 * cell > self.pixel {
            let none =
                || format!("no cell of {} m is wholly free: try a finer --cell", metres(size));
            cells = around(cells, |x, y| self.is_free([x, y], cell)).ok_or_else(none)?;
        }
        let [cols, rows] = cells.clone().map(|range| range.end - range.start);
        if longer_side(&cells) > MAX_SIDE as i64 {
            return Err(format!(
                "with cells of {} m the board is {rows}x{cols}, past the size limit of 1,024 a \
                 side; --cell {} would fit",
                metres(size),
                metres(fitting as u32)
            ));
        }

        let [xs, ys] = cells;
        let corner = [(0, xs.start), (1, ys.end)]
            .map(|(axis, cells)| i32::try_from(self.origin[axis] + cells * i64::from(size)));
        let [Ok(left), Ok(top)] = corner else { return Err("the map is too far from 0,0".into()) };
        let scale = Scale::try_new(size, Point::new(left, top)).map_err(|e| e.to_string())?;
        let row = |y| xs.clone().map(move |x| !self.is_free([x, y], cell));
        let blocked = ys.rev().flat_map(row).collect();
        let floor = Floor { rows: rows as u16, cols: cols as u16, blocked };
        let finest = self.pixel_size().max(fitting as u32);
        Ok(Map { scale: Some(scale), finest: Some(finest), ..floor.into() })
    }

    /// Whether every pixel is free that the cell `at` overlaps. It must lie on the image.
    fn is_free(&self, at: [i64; 2], cell: i64) -> bool {
        let [xs, mut ys] = [0, 1].map(|axis| {
            let from = at[axis] * cell - self.corner[axis];
            (from / self.pixel) as usize..div_ceil(from + cell, self.pixel) as usize
        });
        ys.all(|y| self.pixels.row(y)[xs.clone()].iter().all(|&free| free))
    }
}

/// The rectangle around the places in `all` that are free, if any is.
fn around([xs, ys]: Rectangle, is_free: impl Fn(i64, i64) -> bool) -> Option<Rectangle> {
    let row = |y| {
        let first = xs.clone().find(|&x| is_free(x, y))?;
        Some([first..xs.clone().rfind(|&x| is_free(x, y))? + 1, y..y + 1])
    };
    let join = |a: &Range<i64>, b: &Range<i64>| a.start.min(b.start)..a.end.max(b.end);
    ys.filter_map(row).reduce(|a, b| [join(&a[0], &b[0]), join(&a[1], &b[1])])
}

fn longer_side([xs, ys]: &Rectangle) -> i64 {
    (xs.end - xs.start).max(ys.end - ys.start)
}

fn div_ceil(length: i64, unit: i64) -> i64 {
    -(-length).div_euclid(unit)
}
