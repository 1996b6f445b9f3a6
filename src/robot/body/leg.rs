//! A straight line at any angle, and what a body touches along it.

use super::{Body, Shape};
use crate::board::{Board, Cols, View, Width};
use crate::geometry::Cell;

/// A turn on the spot, if one is needed, and then a straight drive from the centre of one cell to
/// the centre of another.
///
/// It borrows nothing, so firmware can keep legs while it edits the board, and ask
/// [`Body::distance_to_obstacle`] whether they are still clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Leg {
    /// Where the axle starts.
    pub from: Cell,
    /// Where the axle ends.
    pub to: Cell,
    /// Whether the robot drives it tail first.
    pub backward: bool,
    /// Whether it begins with a turn on the spot.
    ///
    /// On a route's first leg, this takes the start's heading as exact. A robot that stands at
    /// another angle must turn to face along the leg whatever this says. It should then set this,
    /// so that [`Body::distance_to_obstacle`] checks the room for that turn.
    pub turns: bool,
}

impl Leg {
    /// A leg of your own, such as the last one into a dock. It begins with a turn and is driven
    /// nose first; set its fields for anything else.
    #[must_use]
    pub const fn new(from: Cell, to: Cell) -> Self {
        Self { from, to, backward: false, turns: true }
    }
}

impl Body {
    /// How many more millimetres of `leg` are sure to be clear, for a robot that has `driven` that
    /// many of it. `None` means that all the rest is clear.
    ///
    /// While `driven` is 0, a leg that begins with a turn also needs room for that. The legs of a
    /// route are clear on the board that it was planned on. It takes time linear in the leg's
    /// length.
    ///
    /// ```
    /// use pivot_planner::{Board, Body, Cell, Leg, Point, Scale};
    ///
    /// const BODY: Body = Body::round(Scale::new(100, Point::new(0, 0)), 150);
    /// let (mut board, leg) = (Board::<3, 20>::empty(), Leg::new(Cell::new(1, 1), Cell::new(1, 18)));
    /// assert_eq!(BODY.distance_to_obstacle(&board, leg, 300), None);
    ///
    /// board.set_blocked(Cell::new(1, 12), true)?;
    /// assert_eq!(BODY.distance_to_obstacle(&board, leg, 300), Some(600));
    /// # Ok::<(), pivot_planner::BoardError>(())
    /// ```
    #[must_use]
    pub fn distance_to_obstacle<const N: usize, const M: usize>(
        &self,
        board: &Board<N, M>,
        leg: Leg,
        driven: u32,
    ) -> Option<u32>
    where
        Cols<M>: Width,
    {
        self.clear_distance(&board.view(), leg, driven)
    }

    fn clear_distance(&self, board: &View<'_>, leg: Leg, driven: u32) -> Option<u32> {
        if driven == 0 && leg.turns && !self.can_turn_in(board, leg.from) {
            return Some(0);
        }
        let line = Line::new(leg.from, leg.to);
        let length = (leg.from.distance_squared(leg.to) * u64::from(self.cell_size).pow(2)).isqrt();
        let ticks = u64::from(line.down * line.across);
        let done = (u64::from(driven).min(length) * ticks).checked_div(length)?;
        let clear = u64::from(line.first_contact(self, board, done as u32)?) * length;
        Some((clear.checked_div(ticks)? as u32).saturating_sub(driven))
    }

    /// Whether it can drive from `from` to `to`, which is in another row and another column. If so,
    /// it also has room to turn at both.
    pub(crate) fn can_cut(&self, board: &View<'_>, from: Cell, to: Cell) -> bool {
        from.row != to.row
            && from.col != to.col
            && Line::new(from, to).first_contact(self, board, 0).is_none()
    }
}

/// A line between the centres of two cells, as the *squares* of four cell centres whose inside it
/// crosses.
///
/// ```text
///   A---o---o   .     A body is safe anywhere in a square if it has room to turn at all four
///   | \ |   |         corners, because the distance to a blocked cell is least at one of them.
///   o---o-\-o---o
///       |   | \ |     Along a row or a column the squares have no height or no width. The body
///   .   o---o---B     then lies along the line, and need only fit.
/// ```
///
/// The line is `down * across` *ticks* long. It enters a new row of squares every `across` ticks,
/// and a new column every `down`.
struct Line {
    from: Cell,
    /// The sign of its change in row, and in column.
    signs: (i16, i16),
    /// The rows and the columns of squares that it spans: at least 1.
    down: u32,
    across: u32,
}

impl Line {
    fn new(from: Cell, to: Cell) -> Self {
        let span = |from: u16, to: u16| u32::from(from.abs_diff(to).max(1));
        let signs = (to.row.cmp(&from.row) as i16, to.col.cmp(&from.col) as i16);
        Self { from, signs, down: span(from.row, to.row), across: span(from.col, to.col) }
    }

    /// The tick at which it enters the first square where `body` is not safe, of those that it has
    /// not left by tick `done`.
    fn first_contact(&self, body: &Body, board: &View<'_>, done: u32) -> Option<u32> {
        let shape = match self.signs {
            (0, _) => body.flat,
            (_, 0) => body.upright,
            _ => body.circle,
        };
        let mut fits = Fits { shape, board, rows: [None; 2] };
        let (mut corner, mut entry, mut row_end, mut col_end) =
            (self.from, 0, self.across, self.down);
        while entry < self.down * self.across {
            let opposite = Cell::new(
                corner.row.wrapping_add_signed(self.signs.0),
                corner.col.wrapping_add_signed(self.signs.1),
            );
            let exit = row_end.min(col_end);
            if exit > done && !fits.at_corners(corner, opposite) {
                return Some(entry);
            }
            if exit == row_end {
                (corner.row, row_end) = (opposite.row, row_end + self.across);
            }
            if exit == col_end {
                (corner.col, col_end) = (opposite.col, col_end + self.down);
            }
            entry = exit;
        }
        None
    }
}

/// Where a shape fits. It remembers 17 cells of one even and one odd row, since the next square
/// along a line has two corners of the last.
struct Fits<'a> {
    shape: Shape,
    board: &'a View<'a>,
    rows: [Option<(Cell, u32)>; 2],
}

impl Fits<'_> {
    fn at_corners(&mut self, corner: Cell, opposite: Cell) -> bool {
        let first_col = corner.col.min(opposite.col) & !15;
        let wanted = 1 << (corner.col - first_col) | 1 << (opposite.col - first_col);
        [corner.row, opposite.row].into_iter().all(|row| {
            let (first, [even, odd]) = (Cell::new(row, first_col), &mut self.rows);
            let (_, fits) = match if row % 2 == 0 { even } else { odd } {
                Some(known) if known.0 == first => *known,
                other => *other.insert((first, self.shape.fits_from(self.board, first))),
            };
            fits & wanted == wanted
        })
    }
}
