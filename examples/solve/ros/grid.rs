//! Lays a grid of cells over an image's pixels, without losing an obstacle.
//!
//! Lengths are whole nanometres, so that an edge which a cell shares with a pixel is no overlap.
//! A pair is x then y, and both count from the image's lower left corner.

use pivot_planner::{Cell, Point, Scale};

use super::super::floor::{Floor, MAX_SIDE, Map};
use super::super::units::metres;
use super::patches::{self, Rectangle, around};
use super::pixels::Pixels;

const MILLIMETRE: i64 = 1_000_000;

/// An image in its place on the ground.
pub struct Sheet {
    pub pixels: Pixels,
    pixel: i64,
    /// Where the image and the grid start, to the nearest millimetre.
    origin: [i64; 2],
}

impl Sheet {
    /// `resolution` and `origin` are metres.
    pub fn new(pixels: Pixels, resolution: f64, origin: [f64; 2]) -> Self {
        let origin = origin.map(|at| (at * 1e3).round() as i64);
        Self { pixels, pixel: (resolution * 1e9).round() as i64, origin }
    }

    /// In millimetres, rounded up.
    pub fn pixel_size(&self) -> u32 {
        div_ceil(self.pixel, MILLIMETRE) as u32
    }

    /// The board with cells of `size` millimetres. It is cut to its floor if `cuts`.
    pub fn lay_grid(&self, size: u32, cuts: bool) -> Result<Map, String> {
        let cell = i64::from(size) * MILLIMETRE;
        let image = [self.pixels.width, self.pixels.height].map(|side| 0..side as i64);
        let metre = div_ceil(1000 * MILLIMETRE, self.pixel);
        let pixels = if cuts { patches::floor(&self.pixels, metre) } else { Some(image.clone()) };
        let pixels = pixels.ok_or("no pixel is free: check `negate` and the thresholds")?;
        let fitting = div_ceil(longer_side(&pixels) * self.pixel, MAX_SIDE as i64 * MILLIMETRE);

        // The cells that lie wholly on those pixels. No other is free.
        let mut cells = pixels
            .clone()
            .map(|on| div_ceil(on.start * self.pixel, cell)..on.end * self.pixel / cell);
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
        let finer = [size / 2, self.pixel_size(), self.pixel_size() / 2, 0];
        let finer = finer.map(|size| size.max(fitting as u32)).into();
        let has_strays = cuts && around(image, |x, y| self.pixels.is_free(x, y)) != Some(pixels);
        let remark = "left out stray free pixels, more than 1 m from the floor";
        let remarks = Vec::from_iter(has_strays.then(|| remark.into()));
        Ok(Map { floor, scale: Some(scale), finer, remarks, ..Map::default() })
    }

    /// Whether each pixel is free that `cell` overlaps. It is of another grid, and may lie anywhere.
    pub fn free_under(&self, scale: Scale, Cell { row, col }: Cell) -> impl Iterator<Item = bool> {
        let (Point { x, y }, size) = (scale.top_left(), i64::from(scale.cell_size()));
        let west = i64::from(x) + i64::from(col) * size;
        let south = i64::from(y) - (i64::from(row) + 1) * size;
        let under = |from: i64, side: usize| {
            let [from, to] = [from, from + size].map(|at| at * MILLIMETRE);
            (from / self.pixel).max(0)..div_ceil(to, self.pixel).min(side as i64)
        };
        let xs = under(west - self.origin[0], self.pixels.width);
        let ys =
            if xs.is_empty() { 0..0 } else { under(south - self.origin[1], self.pixels.height) };
        ys.flat_map(move |y| xs.clone().map(move |x| self.pixels.is_free(x, y)))
    }

    /// Whether every pixel is free that the cell `at` overlaps. It must lie on the image.
    fn is_free(&self, at: [i64; 2], cell: i64) -> bool {
        let [xs, mut ys] =
            at.map(|at| at * cell / self.pixel..div_ceil((at + 1) * cell, self.pixel));
        ys.all(|y| xs.clone().all(|x| self.pixels.is_free(x, y)))
    }
}

fn longer_side([xs, ys]: &Rectangle) -> i64 {
    (xs.end - xs.start).max(ys.end - ys.start)
}

fn div_ceil(length: i64, unit: i64) -> i64 {
    -(-length).div_euclid(unit)
}
