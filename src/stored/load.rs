//! Reads a map's bytes once to check them, and again to load them.

use core::borrow::Borrow;

use super::{HEAD, MapError, StoredMap, VERSION};
use crate::board::{Board, Cols, Width, stride};
use crate::crc::{crc, crc_of_words};

impl StoredMap {
    /// Checks all of a map's `bytes`, and says what they hold. Bytes after its end are not read.
    ///
    /// # Errors
    ///
    /// [`MapError::NotAMap`], [`MapError::TooShort`], [`MapError::Damaged`] or [`MapError::OtherVersion`].
    pub fn check(bytes: impl IntoIterator<Item: Borrow<u8>>) -> Result<Self, MapError> {
        read(&mut bytes.into_iter().map(|it| *it.borrow()), &mut |_, _, _| {}).map(|it| it.0)
    }

    /// Checks the `bytes`, and then reads them again on to the top left of `walls` and `zones`. Cells
    /// beyond the map become walls, and a map with no zones clears `zones`.
    ///
    /// The bytes may be a slice, or any iterator that can be cloned, such as one that reads a flash
    /// chip. It takes about 300 instructions a byte in all, so call it while the robot stands.
    ///
    /// # Errors
    ///
    /// Any [`MapError`].
    pub fn load<const N: usize, const M: usize>(
        bytes: impl IntoIterator<Item: Borrow<u8>> + Clone,
        walls: &mut Board<N, M>,
        mut zones: Option<&mut Board<N, M>>,
    ) -> Result<Self, MapError>
    where
        Cols<M>: Width,
    {
        let source = || bytes.clone().into_iter().map(|it| *it.borrow());
        let checked @ (stored @ Self { rows, cols, .. }, _) =
            read(&mut source(), &mut |_, _, _| {})?;
        if usize::from(rows) > N || usize::from(cols) > M {
            return Err(MapError::TooLarge { rows, cols });
        } else if stored.has_zones && zones.is_none() {
            return Err(MapError::NoBoardForZones);
        }
        walls.fill(true);
        zones.iter_mut().for_each(|zones| zones.fill(false));
        let again = read(&mut source(), &mut |board, (row, byte), blocked| {
            let (index, columns) =
                (usize::from(row) * stride(M) + usize::from(byte), stored.columns(byte));
            let board = if board == 0 { Some(&mut *walls) } else { zones.as_deref_mut() };
            if let Some(free) = board.and_then(|it| it.bits_mut().get_mut(index)) {
                *free = *free & !columns | !blocked & columns;
            }
        });
        if again != Ok(checked) {
            walls.fill(true);
            zones.iter_mut().for_each(|zones| zones.fill(true));
            return Err(MapError::Unsteady);
        }
        Ok(stored)
    }
}

struct Reader<'a> {
    bytes: &'a mut dyn Iterator<Item = u8>,
    /// Of all that has been read.
    sum: u32,
}

impl Reader<'_> {
    fn byte(&mut self) -> Result<u8, MapError> {
        let byte = self.bytes.next().ok_or(MapError::TooShort)?;
        self.sum = crc(self.sum, &[byte]);
        Ok(byte)
    }

    fn word(&mut self) -> Result<u32, MapError> {
        (0..4).try_fold(0, |word, _| Ok(word >> 8 | u32::from(self.byte()?) << 24))
    }
}

/// Reads a map, and gives it with its checksum. Each byte of its boards is `put` with the board's number,
/// and its row and its index in that.
fn read(
    bytes: &mut dyn Iterator<Item = u8>,
    put: &mut dyn FnMut(u16, (u16, u16), u8),
) -> Result<(StoredMap, u32), MapError> {
    let mut reader = Reader { bytes, sum: 0 };
    let Ok(first) = reader.byte() else { return Err(MapError::NotAMap) };
    let name = [first, reader.byte()?, reader.byte()?, reader.byte()?];
    let ([magic @ .., version], [p, q, m]) = (name, StoredMap::MAGIC);
    let (name, size, lead) =
        (u32::from_le_bytes([p, q, m, version]), reader.word()?, reader.word()?);
    // A map whose name alone is wrong must not pass for flash that was never written.
    match (magic == StoredMap::MAGIC, lead == crc_of_words(&[name, size])) {
        (false, false) => return Err(MapError::NotAMap),
        (true, true) if version != VERSION => return Err(MapError::OtherVersion(version)),
        (true, true) => {}
        _ => return Err(MapError::Damaged),
    }
    let mut head: [u32; HEAD] = [name, size, lead, 0, 0, 0, 0, 0, 0];
    for word in head.iter_mut().skip(3) {
        *word = reader.word()?;
    }
    let stored = StoredMap::from_head(head).ok_or(MapError::Damaged)?;
    for board in 0..stored.boards() {
        for row in 0..stored.rows {
            for index in 0..stored.row_bytes() {
                put(board, (row, index), reader.byte()?);
            }
        }
    }
    let sum = reader.sum;
    if reader.word()? == sum { Ok((stored, sum)) } else { Err(MapError::Damaged) }
}
