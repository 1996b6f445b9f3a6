//! Row bytes: a board's stored form.

use super::{Board, BoardError, Cols, Width};

/// # Row bytes
///
/// A stored format that will not change: a row is [`ROW_BYTES`](Self::ROW_BYTES) bytes, with the
/// lowest column in the lowest bit of the first byte, 1 for blocked, and 0 in the bits past the
/// last column. A map can arrive a row at a time, with no second board in RAM.
///
/// ```
/// use pivot_planner::Board;
///
/// let mut board = Board::<1, 10>::empty();
/// board.write_row(0, &[0b0000_0101, 0b10])?;
/// assert_eq!(board.to_string(), "#.#......#\n");
///
/// let mut bytes = [0; Board::<1, 10>::ROW_BYTES];
/// board.read_row(0, &mut bytes)?;
/// assert_eq!(bytes, [0b0000_0101, 0b10]);
/// # Ok::<(), pivot_planner::BoardError>(())
/// ```
impl<const N: usize, const M: usize> Board<N, M>
where
    Cols<M>: Width,
{
    /// The bytes in a row: `M / 8`, rounded up.
    pub const ROW_BYTES: usize = M.div_ceil(8);

    /// Copies `row` into `bytes`.
    ///
    /// # Errors
    ///
    /// [`BoardError::RowOffBoard`] or [`BoardError::RowLength`].
    pub fn read_row(&self, row: u16, bytes: &mut [u8]) -> Result<(), BoardError> {
        let free = self.free.get(usize::from(row)).ok_or(BoardError::RowOffBoard(row))?;
        Self::check_length(bytes)?;
        invert(free.as_ref(), Cols::<M>::ONES.as_ref(), bytes);
        Ok(())
    }

    /// Replaces `row` with `bytes`.
    ///
    /// # Errors
    ///
    /// [`BoardError::RowOffBoard`], [`BoardError::RowLength`] or [`BoardError::StrayBits`].
    pub fn write_row(&mut self, row: u16, bytes: &[u8]) -> Result<(), BoardError> {
        let free = self.free.get_mut(usize::from(row)).ok_or(BoardError::RowOffBoard(row))?;
        Self::check_length(bytes)?;
        if bytes.iter().zip(Cols::<M>::ONES.as_ref()).any(|(byte, columns)| byte & !columns != 0) {
            return Err(BoardError::StrayBits);
        }
        invert(bytes, Cols::<M>::ONES.as_ref(), free.as_mut());
        Ok(())
    }

    fn check_length(bytes: &[u8]) -> Result<(), BoardError> {
        if bytes.len() == Self::ROW_BYTES {
            Ok(())
        } else {
            Err(BoardError::RowLength { expected: Self::ROW_BYTES, found: bytes.len() })
        }
    }
}

/// Turns free bits into blocked bits or back, and leaves 0 outside `columns`.
fn invert(from: &[u8], columns: &[u8], to: &mut [u8]) {
    for ((to, from), columns) in to.iter_mut().zip(from).zip(columns) {
        *to = !from & columns;
    }
}
