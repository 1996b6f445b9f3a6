//! A sweep as bytes.

use core::task::Poll;

use super::area::{Area, CORNERS};
use super::pattern::{EdgeSide, Pattern};
use super::swept::{Swept, Tally};
use super::{Cover, CoverError, CoverStatus};
use crate::board::{Board, Cols, Map, Width};
use crate::crc::{crc, crc_of_words};
use crate::describe::describe;
use crate::geometry::{Angle, Point};

const MAGIC: [u8; 3] = *b"PPC";
const VERSION: u8 = 2;

/// The words before the rows: three that every version has, four numbers, and the corners.
const HEAD: usize = 4 * (7 + CORNERS);

/// The words after the rows that version 1 lacks.
const TAIL: usize = 5;

/// The flags among those.
const HAS_ANGLE: u8 = 1;
const OFF_IN_TRANSIT: u8 = 2;
const HAS_FLOOR_LEFT: u8 = 4;

/// Version 1 does not say whether a sweep has ended. It is taken to have if no more than one cell in
/// so many is left.
const CRUMBS: u32 = 40;

/// The bytes that a slice has time to check.
const SLICE: usize = 400;

fn pair(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

fn halves(word: u32) -> [i16; 2] {
    [word as i16, (word >> 16) as i16]
}

fn tail(pattern: &Pattern, tally: &Tally, has_floor_left: bool) -> [u32; TAIL] {
    let flag = |flag, is_set| if is_set { flag } else { 0 };
    let flags = flag(HAS_ANGLE, pattern.angle.is_some())
        | flag(OFF_IN_TRANSIT, pattern.is_off_in_transit)
        | flag(HAS_FLOOR_LEFT, has_floor_left);
    [
        pair(pattern.angle.map_or(0, Angle::steps) as u16, pattern.overlap),
        pair(pattern.tool[0] as u16, pattern.tool[1] as u16),
        u32::from_le_bytes([pattern.laps, pattern.side as u8, flags, 0]),
        tally.hidden,
        tally.free,
    ]
}

/// The pattern for a tool of this `width` that the first words of a tail stand for, and whether floor is left.
fn read_pattern(width: u32, [lanes, tool, edges, ..]: [u32; TAIL]) -> Option<(Pattern, bool)> {
    let ([angle, overlap], [laps, side, flags, _]) = (halves(lanes), edges.to_le_bytes());
    let pattern = Pattern {
        width,
        overlap: overlap as u16,
        angle: (flags & HAS_ANGLE != 0).then_some(Angle::from_steps(angle.into())),
        tool: halves(tool),
        laps,
        side: *[EdgeSide::Either, EdgeSide::Left, EdgeSide::Right].get(usize::from(side))?,
        is_off_in_transit: flags & OFF_IN_TRANSIT != 0,
    };
    Some((pattern, flags & HAS_FLOOR_LEFT != 0))
}

/// The two checksums, of the bytes before `at`.
struct Sums {
    at: usize,
    map: u32,
    bytes: u32,
}

impl Sums {
    fn new<const N: usize, const M: usize>(map: &Map<'_, N, M>) -> Self
    where
        Cols<M>: Width,
    {
        let Point { x, y } = map.scale.top_left();
        Self { at: 0, map: crc_of_words(&[map.scale.cell_size(), x as u32, y as u32]), bytes: 0 }
    }

    /// Takes in the next `byte` of a sweep of this `length`, and the walls of the same cells.
    fn add<const N: usize, const M: usize>(&mut self, map: &Map<'_, N, M>, byte: u8, length: usize)
    where
        Cols<M>: Width,
    {
        if let Some(cell) = Cover::<N, M>::cell_of(self.at) {
            self.map = crc(self.map, &[map.walls.view().word(cell.y, cell.x) as u8]);
        }
        if self.at + 4 < length {
            self.bytes = crc(self.bytes, &[byte]);
        }
        self.at += 1;
    }
}

/// # Saved bytes
///
/// A stored format that later versions of the crate will read. Numbers are little-endian, and each
/// checksum is CRC-32 as in zlib.
///
/// | Bytes | Version 2 |
/// |---|---|
/// | 4 | `PPC`, and the version |
/// | 2 + 2 | The board's rows and columns |
/// | 4 | The checksum of those eight bytes. Every version begins in this way |
/// | 4 | The tool's width in millimetres, or 0 if no sweep was started |
/// | 4 + 4 | The cells that are swept, and those that can be |
/// | 4 | The number of the area's corners, or 0 |
/// | 32 × 4 | Each corner's signed column and row, in sixteenths of a cell |
/// | `N` × [`Board::ROW_BYTES`] | Row bytes, with a 1 for each cell that is not swept |
/// | 2 + 2 | The lanes' angle in [steps](crate::Angle::steps), and their overlap in millimetres |
/// | 2 + 2 | The signed millimetres by which the tool is ahead of the axle, and to its left |
/// | 1 + 1 | The number of edge laps, and their side: 0 for either, 1 for left and 2 for right |
/// | 2 | Flags: 1 if that angle was given, 2 if the tool is off in transit, and 4 if floor is left |
/// | 4 + 4 | Of the cells that can be swept, those under things that the map lacks; and all free cells |
/// | 4 | The map's checksum: of the cell size and the corner's `x` and `y` in 4 bytes each, and then of the walls as row bytes with a 1 for each free cell |
/// | 4 | The checksum of all the bytes before it |
///
/// Version 1 lacks the 20 bytes after the rows. It is read with the pattern of [`start`](Self::start),
/// and as done if 97.5% of it is swept.
impl<const N: usize, const M: usize> Cover<N, M>
where
    Cols<M>: Width,
{
    /// The length of a saved sweep: 184 bytes, and a bit a cell in rows of whole bytes.
    pub const SAVED_BYTES: usize = HEAD + N * Board::<N, M>::ROW_BYTES + 4 * TAIL + 8;

    const SIZE: u32 = N as u32 | (M as u32) << 16;

    /// The order and what has been swept of `map`, as [`SAVED_BYTES`](Self::SAVED_BYTES) bytes.
    /// Each takes the same little work, so firmware can write them a page at a time with no buffer.
    pub fn save(&self, map: &Map<'_, N, M>) -> impl Iterator<Item = u8> {
        self.saved(*map)
    }

    pub(crate) fn saved(&self, map: Map<'_, N, M>) -> impl Iterator<Item = u8> {
        let (Swept { pattern, area, tally, .. }, mut sums) = (&self.swept, Sums::new(&map));
        let tail = tail(pattern, tally, self.swept.has_floor_left);
        let name = u32::from_le_bytes([MAGIC[0], MAGIC[1], MAGIC[2], VERSION]);
        let lead = crc_of_words(&[name, Self::SIZE]);
        let numbers =
            [name, Self::SIZE, lead, pattern.width, tally.done, tally.total, area.count.into()];
        core::iter::from_fn(move || {
            let (at, to_come) = (sums.at, Self::SAVED_BYTES.checked_sub(sums.at + 1)?);
            let byte = if let Some(cell) = Self::cell_of(at) {
                let columns = !u32::MAX.unbounded_shl(M as u32 - cell.x as u32);
                !self.swept.word_from(cell) & columns
            } else if let Some(number) = numbers.get(at / 4) {
                number >> (at % 4 * 8)
            } else if let Some(&[x, y]) = area.corners.get(at / 4 - numbers.len()) {
                pair(x as u16, y as u16) >> (at % 4 * 8)
            } else {
                let word = match to_come / 4 {
                    0 => sums.bytes,
                    1 => sums.map,
                    from_end => *tail.iter().rev().nth(from_end - 2)?,
                };
                word >> (24 - to_come % 4 * 8)
            } as u8;
            sums.add(&map, byte, Self::SAVED_BYTES);
            Some(byte)
        })
    }

    /// Reads what [`save`](Self::save) gave, in place of any sweep that it has. It is then idle
    /// until [`resume`](Self::resume). Bytes after the end of the sweep are ignored.
    ///
    /// The `map` must have the size, the scale and the walls that it had then. Its keep-out zones
    /// may differ, since they come and go.
    pub fn restore<'a>(&'a mut self, map: &Map<'a, N, M>, bytes: &'a [u8]) -> Restoring<'a, N, M> {
        Restoring { cover: self, map: *map, bytes, sums: Sums::new(map), is_checked: false }
    }

    /// The first of the eight cells that byte `at` is for, if it is in a row.
    fn cell_of(at: usize) -> Option<Point> {
        let (at, row) = (at.checked_sub(HEAD)?, Board::<N, M>::ROW_BYTES);
        (at < N * row).then(|| Point::new(8 * (at % row) as i32, (at / row) as i32))
    }
}

/// A [`Cover::restore`] that has not been carried out yet. It checks all the bytes before it changes
/// anything.
#[must_use = "`finish` or `advance` does the work"]
pub struct Restoring<'a, const N: usize, const M: usize = N>
where
    Cols<M>: Width,
{
    cover: &'a mut Cover<N, M>,
    map: Map<'a, N, M>,
    bytes: &'a [u8],
    sums: Sums,
    is_checked: bool,
}

impl<const N: usize, const M: usize> Restoring<'_, N, M>
where
    Cols<M>: Width,
{
    /// Does all of it, with work that grows with the board.
    ///
    /// # Errors
    ///
    /// [`CoverError::TooShort`], [`CoverError::Damaged`], [`CoverError::OtherVersion`] or
    /// [`CoverError::OtherMap`].
    pub fn finish(mut self) -> Result<(), CoverError> {
        loop {
            if let Poll::Ready(result) = self.advance() {
                return result;
            }
        }
    }

    /// Does a slice of it, with the bound of a tick. Its result is that of [`finish`](Self::finish).
    pub fn advance(&mut self) -> Poll<Result<(), CoverError>> {
        if !self.is_checked {
            self.check()?;
            return Poll::Pending;
        }
        let (swept, row) = (&mut self.cover.swept, Board::<N, M>::ROW_BYTES);
        for at in
            (usize::from(swept.rows)..N).take(Swept::<Board<N, M>>::SLICE).map(|n| HEAD + n * row)
        {
            swept.push_row(self.bytes.iter().skip(at).take(row).copied());
        }
        if usize::from(swept.rows) < N { Poll::Pending } else { Poll::Ready(Ok(())) }
    }

    /// Checks a slice, and after the last takes in all but the rows.
    fn check(&mut self) -> Result<(), CoverError> {
        let bytes = self.bytes;
        let word = |at: usize| {
            let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
            word.copied().map(u32::from_le_bytes).ok_or(CoverError::TooShort)
        };
        let [magic @ .., version] = word(0)?.to_le_bytes();
        if magic != MAGIC || word(8)? != crc_of_words(&[word(0)?, word(4)?]) {
            return Err(CoverError::Damaged);
        } else if !(1..=VERSION).contains(&version) {
            return Err(CoverError::OtherVersion(version));
        } else if word(4)? != Cover::<N, M>::SIZE {
            return Err(CoverError::OtherMap);
        }
        let end = Cover::<N, M>::SAVED_BYTES - if version == 1 { 4 * TAIL } else { 0 };
        let (map, all, width, count) = (word(end - 8)?, word(end - 4)?, word(12)?, word(24)?);
        for &byte in bytes.get(self.sums.at..end).unwrap_or_default().iter().take(SLICE) {
            self.sums.add(&self.map, byte, end);
        }
        if self.sums.at < end {
            return Ok(());
        } else if all == self.sums.bytes && map != self.sums.map {
            return Err(CoverError::OtherMap);
        }
        let (done, total) = (word(16)?, word(20)?);
        let mut tail = tail(
            &Pattern::new(width),
            &Tally::ZERO,
            width > 0 && (total == 0 || total.saturating_sub(done) > total / CRUMBS),
        );
        for (at, slot) in (end - 8 - 4 * TAIL..).step_by(4).zip(&mut tail).filter(|_| version > 1) {
            *slot = word(at)?;
        }
        let is_sound = |(pattern, _): &(Pattern, bool)| {
            all == self.sums.bytes
                && count <= CORNERS as u32
                && (width == 0 || pattern.check(self.map.scale).is_ok())
        };
        let (pattern, has_floor_left) =
            read_pattern(width, tail).filter(is_sound).ok_or(CoverError::Damaged)?;
        let mut area = Area { count: count as u8, ..Area::ALL };
        for (index, corner) in area.corners.iter_mut().enumerate() {
            *corner = word(28 + 4 * index).map(halves)?;
        }
        let Cover { status, swept, .. } = self.cover;
        swept.begin(pattern, area);
        let [.., hidden, free] = tail;
        (swept.tally, swept.has_floor_left) =
            (Tally { done, total, hidden, free }, has_floor_left && width > 0);
        (*status, self.is_checked) = (CoverStatus::Idle, true);
        Ok(())
    }
}

describe! {
    /// Its size: `Restoring<72, 104> { .. }`.
    impl[const N: usize, const M: usize] Restoring<'_, N, M> where [Cols<M>: Width];
    |self, f| { put!(f, "Restoring<{}, {}> {{ .. }}", N, M) }
}
