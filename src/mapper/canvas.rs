//! The boards. They are only an output, which is drawn from the keyframes.
//!
//! A new keyframe is added to the board that is shown. After any other change, all are drawn again on a
//! second board, and the two then change places. So nobody sees a map that is half drawn.

use super::bounds::Bounds;
use super::graph::Keyframe;
use super::novelty::Known;
use super::sheet::Sheet;
use crate::board::{Board, Cols, Map, Width};
use crate::budget::Budget;
use crate::geometry::{Cell, Point, Scale};
use crate::log::log;

/// The work of finding a keyframe's bounds, and of wiping a byte of both boards.
const BOUNDS_WORK: i32 = 40_000;
const WIPE_WORK: i32 = 2;

/// The bytes that are wiped at once.
const CHUNK: usize = 4_096;

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Stage {
    /// It adds each new keyframe to the board that is shown.
    Add,
    /// The steps of drawing all again.
    Measure,
    Wipe,
    Draw,
}

#[derive(Clone)]
pub(super) struct Canvas<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    stage: Stage,
    /// The next keyframe or chunk, and the next echo of that keyframe.
    next: u16,
    echo: u8,
    /// The keyframes that its bounds hold.
    measured: u16,
    /// In millimetres. It is 0 before the start.
    cell: u16,
    /// The millimetres about the origin that are free without having been seen.
    cleared: u16,
    shows_second: bool,
    /// Whether the keyframes have moved since their bounds were found.
    has_moved: bool,
    /// The top left corner of the board that is shown, and of the other, in cells from the origin.
    corner: Point,
    next_corner: Point,
    /// Of all that has been seen, and of the part that the board keeps.
    seen: Bounds,
    kept: Bounds,
    boards: [Board<N, M>; 2],
    /// Here a cell is "free" if it holds a wall of the board that is being drawn on.
    walls: Board<N, M>,
}

impl<const N: usize, const M: usize> Canvas<N, M>
where
    Cols<M>: Width,
{
    pub(super) const ZERO: Self = Self {
        stage: Stage::Add,
        next: 0,
        echo: 0,
        measured: 0,
        cell: 0,
        cleared: 0,
        shows_second: false,
        has_moved: false,
        corner: Point::ORIGIN,
        next_corner: Point::ORIGIN,
        seen: Bounds::ZERO,
        kept: Bounds::ZERO,
        boards: [Board::full(), Board::full()],
        walls: Board::full(),
    };

    const SIZE: Point = Point::new(M as i32, N as i32);

    pub(super) fn start(&mut self, cell: u16) {
        (self.cell, self.cleared, self.corner) = (cell, 0, Bounds::ZERO.centred(Self::SIZE));
        (self.stage, self.next, self.echo, self.has_moved) = (Stage::Add, 0, 0, false);
        (self.seen, self.kept, self.measured, self.shows_second) =
            (Bounds::ZERO, Bounds::ZERO, 0, false);
        self.boards[0].fill(true);
        self.walls.fill(true);
    }

    pub(super) fn clear_start(&mut self, radius: u16) {
        self.cleared = radius;
    }

    pub(super) fn map(&self) -> Map<'_, N, M> {
        let [first, second] = &self.boards;
        Map::new(if self.shows_second { second } else { first }, self.scale(self.corner))
    }

    pub(super) fn is_started(&self) -> bool {
        self.cell != 0
    }

    /// Whether nothing has been seen in `cell`. It is not known while all is being drawn again.
    pub(super) fn is_unknown(&self, cell: Cell) -> Option<bool> {
        let is_unknown = || self.map().walls.is_blocked(cell) && self.walls.is_blocked(cell);
        (self.stage == Stage::Add).then(is_unknown)
    }

    /// What is known of each cell, once all `keyframes` are drawn.
    pub(super) fn known(&self, keyframes: &[Keyframe]) -> Option<Known<'_>> {
        let Map { walls: free, scale, .. } = self.map();
        self.is_done(keyframes).then(|| Known {
            free: free.view(),
            walls: self.walls.view(),
            scale,
            span: self.kept.on_board(self.corner),
        })
    }

    pub(super) fn is_full(&self) -> bool {
        !self.seen.fits(Self::SIZE)
    }

    pub(super) fn would_fit_turned(&self) -> bool {
        self.seen.fits(Point::new(N as i32, M as i32))
    }

    pub(super) fn is_redrawing(&self) -> bool {
        self.stage != Stage::Add
    }

    pub(super) fn is_done(&self, keyframes: &[Keyframe]) -> bool {
        self.stage == Stage::Add && usize::from(self.next) >= keyframes.len()
    }

    /// Begins to draw all again. If the keyframes `have_moved`, it first finds where they are.
    pub(super) fn redraw(&mut self, have_moved: bool) {
        self.has_moved |= have_moved;
        (self.next, self.echo) = (0, 0);
        self.stage = if self.has_moved { Stage::Measure } else { Stage::Wipe };
    }

    /// Goes on while the `budget` lasts, and says whether the boards have changed places.
    pub(super) fn advance(&mut self, keyframes: &[Keyframe], budget: &Budget) -> bool {
        while !budget.is_spent() {
            match (self.stage, keyframes.get(usize::from(self.next))) {
                (Stage::Add, None) => break,
                (Stage::Measure, None) => {
                    self.has_moved = false;
                    self.redraw(false);
                }
                (Stage::Measure, Some(keyframe)) => {
                    if self.next == 0 {
                        (self.seen, self.kept) = (Bounds::ZERO, Bounds::ZERO);
                    }
                    self.measure(keyframe, budget);
                    self.next += 1;
                }
                (Stage::Wipe, _) => self.wipe(budget),
                (Stage::Draw, None) => {
                    log!(debug, "the map has been drawn again");
                    (self.shows_second, self.corner) = (!self.shows_second, self.next_corner);
                    self.stage = Stage::Add;
                    return true;
                }
                (Stage::Add | Stage::Draw, Some(keyframe)) => self.draw(keyframe, budget),
            }
        }
        false
    }

    fn scale(&self, corner: Point) -> Scale {
        const NONE: Scale = Scale::new(100, Point::ORIGIN);
        let cell = i32::from(self.cell);
        let top_left = Point::new(corner.x.wrapping_mul(cell), corner.y.wrapping_mul(cell));
        Scale::try_new(self.cell.into(), top_left).unwrap_or(NONE)
    }

    fn measure(&mut self, keyframe: &Keyframe, budget: &Budget) {
        let bounds = Bounds::of(keyframe, i32::from(self.cell).max(1));
        (self.seen, self.kept) = (self.seen.union(bounds), self.kept.grow(bounds, Self::SIZE));
        self.measured = self.next + 1;
        budget.spend(BOUNDS_WORK);
    }

    fn wipe(&mut self, budget: &Budget) {
        let [first, second] = &mut self.boards;
        let hidden = if self.shows_second { first } else { second };
        let first = usize::from(self.next) * CHUNK;
        if first < hidden.bits_mut().len() {
            for bytes in [hidden.bits_mut(), self.walls.bits_mut()] {
                let end = bytes.len().min(first + CHUNK);
                bytes.get_mut(first..end).unwrap_or_default().fill(0);
            }
            self.next += 1;
            return budget.spend(WIPE_WORK * CHUNK as i32);
        }
        // The board slides only when it must.
        let stays = Bounds::of_board(self.corner, Self::SIZE).holds(self.kept);
        self.next_corner = if stays { self.corner } else { self.kept.centred(Self::SIZE) };
        (self.stage, self.next) = (Stage::Draw, 0);
    }

    fn draw(&mut self, keyframe: &Keyframe, budget: &Budget) {
        let is_shown = self.stage == Stage::Add;
        let corner = if is_shown { self.corner } else { self.next_corner };
        if self.next >= self.measured {
            self.measure(keyframe, budget);
            if !Bounds::of_board(corner, Self::SIZE).holds(self.kept) {
                self.redraw(false);
            }
            return;
        }
        let (scale, [first, second]) = (self.scale(corner), &mut self.boards);
        let board = if self.shows_second == is_shown { second } else { first };
        let mut sheet = Sheet::new(board, self.walls.bits_mut(), scale);
        if (self.next, self.echo) == (0, 0) && self.cleared > 0 {
            sheet.free_disc(Point::ORIGIN, self.cleared.into(), budget);
        }
        if sheet.draw(keyframe, &mut self.echo, budget) {
            (self.next, self.echo) = (self.next + 1, 0);
        }
    }
}
