//! The floor, at one bit a cell.

mod ascii;
mod bytes;
mod disc;
mod grid;
mod line;
mod map;
mod plane;
mod polygon;
mod raster;
mod view;
mod width;
mod window;

use core::fmt;
use core::hash::{Hash, Hasher};

pub use ascii::{ParseError, ParseErrorKind};
pub(crate) use disc::Disc;
pub(crate) use grid::Grid;
pub(crate) use line::{Line, line};
pub use map::Map;
pub(crate) use plane::{Extent, Plane};
pub use polygon::{Polygon, PolygonError};
pub(crate) use view::View;
pub use width::{Cols, Width};
pub(crate) use width::{MAX_SIDE, Row, RowOf, stride};
pub(crate) use window::Columns;

use crate::geometry::Cell;
use crate::zero::Zero;

/// `N` rows of `M` cells, each free or blocked. Everything outside the board is blocked.
///
/// Each side is from 1 to 1,024; any other size is a compile error. A row takes one bit a cell,
/// rounded up to whole bytes and to at least four, so `Board<32>` is 128 bytes.
///
/// ```
/// use pivot_planner::{Board, Cell};
///
/// // Parsed by the compiler, and kept in flash.
/// static WALLS: Board<2, 4> = Board::from_ascii("
///     ..#.
///     ....");
///
/// let mut floor = Board::<2, 4>::empty();
/// floor.set_blocked(Cell::new(1, 0), true)?;
/// floor.union_with(&WALLS);
/// assert_eq!(floor.to_string(), "..#.\n#...\n");
/// # Ok::<(), pivot_planner::BoardError>(())
/// ```
#[derive(Clone)]
// C headers that `solve` wrote hold these bytes, so the layout is a stored format.
#[repr(transparent)]
pub struct Board<const N: usize, const M: usize = N>
where
    Cols<M>: Width,
{
    /// Bit `col % 8` of byte `col / 8` is 1 where the cell is *free*. The bits past the last
    /// column are 0, so the search meets the board's edge as one more wall.
    free: [RowOf<M, u8>; N],
}

impl<const N: usize, const M: usize> Board<N, M>
where
    Cols<M>: Width,
{
    /// Naming this makes a bad `N` a compile error. `Width` does the same for `M`.
    pub(crate) const CHECK_ROWS: () =
        assert!(N >= 1 && N <= MAX_SIDE, "a board must have from 1 to 1,024 rows");

    /// A board with every cell free.
    #[must_use]
    pub const fn empty() -> Self {
        Self::filled(Cols::<M>::ONES)
    }

    /// A board with every cell blocked. Its bytes are all zero, so in a mutable static it takes
    /// no flash.
    #[must_use]
    pub const fn full() -> Self {
        Self::filled(Zero::ZERO)
    }

    const fn filled(row: RowOf<M, u8>) -> Self {
        let () = Self::CHECK_ROWS;
        Self { free: [row; N] }
    }

    /// A board on which a cell is blocked where `is_blocked` says so. It is asked row by row.
    #[must_use]
    pub fn from_fn(mut is_blocked: impl FnMut(Cell) -> bool) -> Self {
        let mut board = Self::full();
        for row in 0..N as u16 {
            for col in 0..M as u16 {
                let cell = Cell::new(row, col);
                board.put(cell, is_blocked(cell));
            }
        }
        board
    }

    /// The number of rows, `N`.
    #[must_use]
    pub const fn rows(&self) -> u16 {
        N as u16
    }

    /// The number of columns, `M`.
    #[must_use]
    pub const fn cols(&self) -> u16 {
        M as u16
    }

    /// Whether `cell` is blocked or off the board.
    #[must_use]
    #[inline]
    pub fn is_blocked(&self, cell: Cell) -> bool {
        !self.view().is_free(cell)
    }

    /// Blocks or frees `cell`.
    ///
    /// # Errors
    ///
    /// [`BoardError::CellOffBoard`].
    pub fn set_blocked(&mut self, cell: Cell, blocked: bool) -> Result<(), BoardError> {
        if !self.view().contains(cell) {
            return Err(BoardError::CellOffBoard(cell));
        }
        self.put(cell, blocked);
        Ok(())
    }

    /// Blocks or frees every cell of a rectangle. The two corners are part of it, and may come in
    /// any order.
    ///
    /// # Errors
    ///
    /// [`BoardError::CellOffBoard`], with the first corner that is. No cell is then changed.
    pub fn fill_rect(
        &mut self,
        corner: Cell,
        opposite: Cell,
        blocked: bool,
    ) -> Result<(), BoardError> {
        if let Some(off) = [corner, opposite].into_iter().find(|&cell| !self.view().contains(cell))
        {
            return Err(BoardError::CellOffBoard(off));
        }
        let (top_left, bottom_right) = corner.corners(opposite);
        for row in top_left.row..=bottom_right.row {
            for col in top_left.col..=bottom_right.col {
                self.put(Cell::new(row, col), blocked);
            }
        }
        Ok(())
    }

    /// Blocks every cell that is blocked on `other`: fixed walls plus sensed obstacles.
    pub fn union_with(&mut self, other: &Self) {
        for (mine, theirs) in self.bits_mut().iter_mut().zip(other.bits()) {
            *mine &= theirs;
        }
    }

    /// Writes the bit of a `cell` that is on the board.
    /// Blocks or frees every cell, with no second board on the stack.
    pub(crate) fn fill(&mut self, blocked: bool) {
        self.free.fill(if blocked { Zero::ZERO } else { Cols::<M>::ONES });
    }

    /// Becomes `other`, with no second board on the stack.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.free = other.free;
    }

    fn put(&mut self, cell: Cell, blocked: bool) {
        let bit = 1 << (cell.col % 8);
        let index = usize::from(cell.row) * stride(M) + usize::from(cell.col / 8);
        if let Some(byte) = self.bits_mut().get_mut(index) {
            *byte = if blocked { *byte & !bit } else { *byte | bit };
        }
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_> {
        View::new(self.bits(), N as u16, M as u16)
    }

    /// The free bits, row after row.
    #[inline(always)]
    pub(crate) fn bits(&self) -> &[u8] {
        Row::flatten(&self.free)
    }

    #[inline]
    pub(crate) fn bits_mut(&mut self) -> &mut [u8] {
        Row::flatten_mut(&mut self.free)
    }
}

/// The bound on this block names the row's array, which lets a `const fn` write to it. It holds
/// for every board of a known size, and `K` is inferred. Code that is generic over the size uses
/// [`from_fn`](Self::from_fn) and [`str::parse`] instead.
impl<const N: usize, const M: usize, const K: usize> Board<N, M>
where
    Cols<M>: Width<Row<u8> = [u8; K]>,
{
    /// The board drawn in `text`.
    ///
    /// Each line is a row of `.` or `0` for a free cell and `#` or `1` for a blocked one. Blank
    /// lines, spaces and tabs around a row, CRLF and a byte order mark are ignored.
    ///
    /// # Panics
    ///
    /// If `text` is not a drawing of `N` rows and `M` columns. In a `const` or `static` that is a
    /// compile error, with the line, the column and the cause.
    /// [`try_from_ascii`](Self::try_from_ascii) returns the error instead.
    #[must_use]
    #[track_caller]
    pub const fn from_ascii(text: &str) -> Self {
        match Self::try_from_ascii(text) {
            Ok(board) => board,
            Err(error) => ascii::refuse(error),
        }
    }

    /// [`from_ascii`](Self::from_ascii) without the panic.
    ///
    /// # Errors
    ///
    /// The line, column and cause of the first fault in `text`.
    pub const fn try_from_ascii(text: &str) -> Result<Self, ParseError> {
        let mut board = Self::full();
        match ascii::parse(text, board.free.as_flattened_mut(), N, M) {
            Ok(()) => Ok(board),
            Err(error) => Err(error),
        }
    }

    /// The board in the puzzle's form: 0 for a free cell, 1 for a blocked one.
    ///
    /// # Panics
    ///
    /// On any other number. In a `const` or `static` that is a compile error.
    /// [`try_from_rows`](Self::try_from_rows) returns the error instead.
    #[must_use]
    #[track_caller]
    #[expect(clippy::panic, reason = "a panic in a const is a compile error")]
    pub const fn from_rows(rows: &[[u8; M]; N]) -> Self {
        match Self::try_from_rows(rows) {
            Ok(board) => board,
            Err(_) => panic!("bad map: a cell is neither 0 nor 1"),
        }
    }

    /// [`from_rows`](Self::from_rows) without the panic.
    ///
    /// # Errors
    ///
    /// [`BoardError::BadValue`], with the first cell that is neither 0 nor 1.
    #[expect(clippy::indexing_slicing, reason = "`get` is not const; the loops bound each index")]
    pub const fn try_from_rows(rows: &[[u8; M]; N]) -> Result<Self, BoardError> {
        let mut board = Self::full();
        let mut row = 0;
        while row < N {
            let mut col = 0;
            while col < M {
                match rows[row][col] {
                    0 => board.free[row][col / 8] |= 1 << (col % 8),
                    1 => {}
                    _ => return Err(BoardError::BadValue(Cell::new(row as u16, col as u16))),
                }
                col += 1;
            }
            row += 1;
        }
        Ok(board)
    }
}

/// [`Board::empty`].
impl<const N: usize, const M: usize> Default for Board<N, M>
where
    Cols<M>: Width,
{
    fn default() -> Self {
        Self::empty()
    }
}

impl<const N: usize, const M: usize> PartialEq for Board<N, M>
where
    Cols<M>: Width,
{
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl<const N: usize, const M: usize> Eq for Board<N, M> where Cols<M>: Width {}

impl<const N: usize, const M: usize> Hash for Board<N, M>
where
    Cols<M>: Width,
{
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

/// Why a [`Board`] refused a cell or a row. The board is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BoardError {
    /// This cell is off the board.
    CellOffBoard(Cell),
    /// This row is off the board.
    RowOffBoard(u16),
    /// The buffer does not have the length of a row.
    RowLength {
        /// The bytes in a row of this board.
        expected: usize,
        /// The bytes in the buffer.
        found: usize,
    },
    /// A row's last byte has a bit set past the last column: the bytes are from a wider board,
    /// or in the opposite bit order.
    StrayBits,
    /// The number given for this cell is neither 0 nor 1.
    BadValue(Cell),
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CellOffBoard(cell) => write!(f, "cell {cell} is off the board"),
            Self::RowOffBoard(row) => write!(f, "row {row} is off the board"),
            Self::RowLength { expected, found } => {
                write!(f, "a row of this board takes {expected} bytes, not {found}")
            }
            Self::StrayBits => f.write_str("the row has a bit set past its last column"),
            Self::BadValue(cell) => write!(f, "cell {cell} is neither 0 nor 1"),
        }
    }
}

impl core::error::Error for BoardError {}
