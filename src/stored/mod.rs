//! A map as bytes, for flash or a phone.

mod error;
mod load;
mod save;

pub use error::MapError;
pub use save::MapBytes;

use crate::crc::crc_of_words;
use crate::geometry::{Angle, Place, Point, Scale};

const VERSION: u8 = 1;

/// The words before the rows.
const HEAD: usize = 9;

const HAS_ZONES: u32 = 1 << 16;
const HAS_DOCK: u32 = 2 << 16;

/// What a map's bytes hold beside its boards. [`Map::save`](crate::Map::save) gives such bytes, and
/// so does `solve --save`.
///
/// ```
/// use pivot_planner::{Angle, Board, Map, Place, Point, Scale, StoredMap};
///
/// let walls = Board::<2, 4>::from_ascii("...#\n....");
/// let dock = Place::new(Point::new(50, 50), Angle::ZERO);
/// let map = Map::new(&walls, Scale::new(100, Point::new(0, 200)));
/// let flash: Vec<u8> = map.save(Some(dock)).collect();
///
/// // After a reset, perhaps with other firmware that has larger boards.
/// let (mut walls, mut zones) = (Board::<3, 5>::full(), Board::full());
/// let stored = StoredMap::load(&flash, &mut walls, Some(&mut zones))?;
/// let map = Map::new(&walls, stored.scale).keep_out(&zones);
/// assert_eq!(map.walls().to_string(), "...##\n....#\n#####\n");
/// assert_eq!(stored.dock, Some(dock));
/// # Ok::<(), pivot_planner::MapError>(())
/// ```
///
/// # The bytes
///
/// A stored format that later versions of the crate will read. Numbers are little-endian, lengths are
/// millimetres, and each checksum is CRC-32 as in zlib.
///
/// | Bytes | Version 1 |
/// |---|---|
/// | 4 | `PPM`, and the version |
/// | 2 + 2 | The rows and the columns, each from 1 to 1,024 |
/// | 4 | The checksum of those eight bytes. Every version begins in this way |
/// | 2 | The side of a cell |
/// | 2 | Flags: 1 if it has keep-out zones, and 2 if it has a dock |
/// | 4 + 4 | The signed `x` and `y` of the top left corner |
/// | 4 + 4 + 4 | The signed `x` and `y` of the dock, and its angle in [steps](Angle::steps); or zeros |
/// | rows × row bytes | The walls as [row bytes](crate::Board#row-bytes), from the top |
/// | rows × row bytes | The keep-out zones in the same way, if it has them |
/// | 4 | The checksum of all the bytes before it |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct StoredMap {
    /// The rows that a board needs to hold it.
    pub rows: u16,
    /// The columns that a board needs.
    pub cols: u16,
    /// Where its boards lie, and the size of their cells.
    pub scale: Scale,
    /// Whether it has a board of keep-out zones.
    pub has_zones: bool,
    /// Where the robot stands on its dock.
    pub dock: Option<Place>,
}

impl StoredMap {
    /// What its bytes begin with, in every version.
    pub const MAGIC: [u8; 3] = *b"PPM";

    /// The most bytes that a map of this size takes: 40, and two bits a cell in rows of whole bytes.
    #[must_use]
    pub const fn most_bytes(rows: u16, cols: u16) -> usize {
        4 * (HEAD + 1) + 2 * rows as usize * cols.div_ceil(8) as usize
    }

    fn row_bytes(&self) -> u16 {
        self.cols.div_ceil(8)
    }

    fn boards(&self) -> u16 {
        1 + u16::from(self.has_zones)
    }

    fn head(&self) -> [u32; HEAD] {
        let [p, q, m] = Self::MAGIC;
        let name = u32::from_le_bytes([p, q, m, VERSION]);
        let size = u32::from(self.rows) | u32::from(self.cols) << 16;
        let flags =
            (u32::from(self.has_zones) * HAS_ZONES) | (u32::from(self.dock.is_some()) * HAS_DOCK);
        let (corner, Place { at, angle }) =
            (self.scale.top_left(), self.dock.unwrap_or(Place::ORIGIN));
        [
            name,
            size,
            crc_of_words(&[name, size]),
            self.scale.cell_size() | flags,
            corner.x as u32,
            corner.y as u32,
            at.x as u32,
            at.y as u32,
            angle.steps() as u32,
        ]
    }

    /// The map that has exactly this `head`, if there can be one.
    fn from_head(head: [u32; HEAD]) -> Option<Self> {
        let [_, size, _, cell, left, top, x, y, angle] = head;
        let dock = Place::new(Point::new(x as i32, y as i32), Angle::from_steps(angle as i32));
        let stored = Self {
            rows: size as u16,
            cols: (size >> 16) as u16,
            scale: Scale::try_new(cell & 0xFFFF, Point::new(left as i32, top as i32)).ok()?,
            has_zones: cell & HAS_ZONES != 0,
            dock: (cell & HAS_DOCK != 0).then_some(dock),
        };
        let is_a_side = |side| (1..=crate::board::MAX_SIDE).contains(&usize::from(side));
        (is_a_side(stored.rows) && is_a_side(stored.cols) && stored.head() == head)
            .then_some(stored)
    }

    /// The bits of a row's byte with this `index` that stand for columns.
    fn columns(&self, index: u16) -> u8 {
        !u8::MAX.unbounded_shl(self.cols.saturating_sub(index.saturating_mul(8)).into())
    }
}
