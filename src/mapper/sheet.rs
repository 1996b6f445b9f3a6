//! Draws keyframes on a board: the floor between their rays, and the walls at their ends.

use super::graph::Keyframe;
use super::view::{Echo, wedge_length};
use crate::board::{Board, Cols, Disc, Width, line, stride};
use crate::budget::Budget;
use crate::geometry::{Point, Scale};

/// A spot is a point in 256ths of a cell, east and south of the board's top left corner.
const BITS: u32 = 8;
const HALF: i32 = 1 << (BITS - 1);

/// Wedges overlap by this much of a spot, so that rounding leaves no cell out between two.
const OVERLAP: i32 = 8;

/// The bits after the point of a side's slope.
const SLOPE_BITS: u32 = 14;

/// Beyond this many millimetres nothing is drawn. An error of half a degree is 50 mm there.
const REACH: i32 = 6_000;

/// Beyond this many an echo only ends the floor. As a wall it would outlast what is seen from nearer by.
const WALL_REACH: i32 = 4_000;

/// The work of a wedge, of each of its rows, and of each byte in those.
const WEDGE_WORK: i32 = 1_100;
const ROW_WORK: i32 = 70;
const BYTE_WORK: i32 = 25;

/// A board of any size.
pub(super) struct Sheet<'a> {
    free: &'a mut [u8],
    /// A 1 for each cell that is blocked by a wall, and not for being unknown. It may be empty.
    walls: &'a mut [u8],
    stride: i32,
    rows: i32,
    cols: i32,
    scale: Scale,
}

/// How far the floor is free along the rays of two neighbouring echoes, if any was seen between them.
pub(super) fn wedge(first: Echo, second: Echo) -> Option<(Echo, Echo)> {
    let most = if first.adjoins(second) { REACH } else { first.range.min(second.range).min(REACH) };
    let most = wedge_length(first.bearing, second.bearing, most)?;
    let cut = |echo: Echo| Echo { range: echo.range.min(most), ..echo };
    Some((cut(first), cut(second)))
}

impl<'a> Sheet<'a> {
    pub(super) fn new<const N: usize, const M: usize>(
        board: &'a mut Board<N, M>,
        walls: &'a mut [u8],
        scale: Scale,
    ) -> Self
    where
        Cols<M>: Width,
    {
        let (stride, rows, cols) = (stride(M) as i32, N as i32, M as i32);
        Self { free: board.bits_mut(), walls, stride, rows, cols, scale }
    }

    /// Draws a `keyframe` from its echo `next` on while the `budget` lasts, and says whether it has ended.
    pub(super) fn draw(&mut self, keyframe: &Keyframe, next: &mut u8, budget: &Budget) -> bool {
        let place = keyframe.place();
        let eye = self.scale.in_cells(place.at, BITS);
        if !Point::new(eye.x >> BITS, eye.y >> BITS).is_within(4_000) {
            return true;
        }
        let per_millimetre = (1 << (BITS + 12)) / self.scale.cell_size() as i32;
        let spot = |echo: Echo| {
            let range = (echo.range * per_millimetre) >> 12;
            let Point { x, y } = Echo { range, ..echo }.turned(place.angle);
            eye.plus(Point::new(x, -y))
        };
        let cell = |echo| {
            let Point { x, y } = spot(echo);
            Point::new(x >> BITS, y >> BITS)
        };
        let is_wall = |echo: Echo| echo.evidence.is_wall() && echo.range <= WALL_REACH;
        for (echo, neighbour) in keyframe.view.pairs().skip(usize::from(*next)) {
            if let Some((first, second)) = wedge(echo, neighbour) {
                self.fill([eye, spot(first), spot(second)], budget);
            }
            if is_wall(echo) {
                let from = cell(echo);
                self.block(from);
                if is_wall(neighbour) && echo.adjoins(neighbour) {
                    line(from, cell(neighbour)).for_each(|cell| self.block(cell));
                }
            }
            *next += 1;
            budget.spend(WEDGE_WORK);
            if budget.is_spent() {
                return false;
            }
        }
        true
    }

    /// Frees the cells that a disc touches, unless they hold a wall.
    pub(super) fn free_disc(&mut self, centre: Point, radius: i32, budget: &Budget) {
        for (first, word) in Disc::new(self.scale, radius).at(self.scale, centre).touching().words()
        {
            let (from, to) = (
                first.x + word.trailing_zeros() as i32,
                first.x + 31 - word.leading_zeros() as i32,
            );
            if word != 0 && (0..self.rows).contains(&first.y) {
                self.free_run(first.y, from.max(0), to.min(self.cols - 1), budget);
            }
        }
    }

    fn block(&mut self, Point { x: col, y: row }: Point) {
        if (0..self.cols).contains(&col) && (0..self.rows).contains(&row) {
            let (index, bit) = ((row * self.stride + (col >> 3)) as usize, 1 << (col & 7));
            self.free.get_mut(index).into_iter().for_each(|byte| *byte &= !bit);
            self.walls.get_mut(index).into_iter().for_each(|byte| *byte |= bit);
        }
    }

    /// Frees the cells that have their centres in a triangle, unless they hold a wall.
    fn fill(&mut self, [mut top, mut middle, mut bottom]: [Point; 3], budget: &Budget) {
        let order = |upper: &mut Point, lower: &mut Point| {
            if upper.y > lower.y {
                core::mem::swap(upper, lower);
            }
        };
        order(&mut top, &mut middle);
        order(&mut middle, &mut bottom);
        order(&mut top, &mut middle);
        let slope =
            |from: Point, to: Point| ((to.x - from.x) << SLOPE_BITS) / (to.y - from.y).max(1);
        let long = slope(top, bottom);
        let first_after = |spot: i32| (spot + HALF - 1) >> BITS;
        for (from, to) in [(top, middle), (middle, bottom)] {
            let rows = first_after(from.y).max(0)..first_after(to.y).min(self.rows);
            if rows.is_empty() {
                continue;
            }
            let short = slope(from, to);
            budget.spend(ROW_WORK * rows.len() as i32);
            for row in rows {
                let y = (row << BITS) + HALF;
                let one = top.x + (((y - top.y) * long) >> SLOPE_BITS);
                let other = from.x + (((y - from.y) * short) >> SLOPE_BITS);
                let first = first_after(one.min(other) - OVERLAP).max(0);
                let end = first_after(one.max(other) + OVERLAP).min(self.cols);
                if first < end {
                    self.free_run(row, first, end - 1, budget);
                }
            }
        }
    }

    #[inline(always)]
    fn free_run(&mut self, row: i32, first: i32, last: i32, budget: &Budget) {
        let mut bits = u8::MAX << (first & 7);
        for byte in first >> 3..(last >> 3) + 1 {
            if byte == last >> 3 {
                bits &= u8::MAX >> (7 - (last & 7));
            }
            let index = (row * self.stride + byte) as usize;
            if let Some(free) = self.free.get_mut(index) {
                *free |= bits & !self.walls.get(index).copied().unwrap_or(0);
            }
            bits = u8::MAX;
            budget.spend(BYTE_WORK);
        }
    }
}
