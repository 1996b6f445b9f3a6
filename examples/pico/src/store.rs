//! Keeps the map and the sweep in flash.
//!
//! They are one item of `sequential-storage`, so after a power cut both are old or both are new. That
//! crate passes over a damaged item, and an older map may lack a keep-out zone. So each is written twice.
//!
//! ```text
//! the map's length, in two bytes with the low one first | the map | the sweep, if it has floor left
//! ```

use core::fmt;
use core::ops::Range;

use embassy_futures::block_on;
use embedded_storage::nor_flash as blocking;
use embedded_storage_async::nor_flash::{ErrorType, NorFlash, ReadNorFlash};
use pivot_planner::{AutopilotError, Cover, MapError, StoredMap};
use sequential_storage::cache::{Cache, Uncached};
use sequential_storage::map::{MapConfig, MapStorage, SerializationError, Value};

use crate::figures::Pilot;
use crate::robot::{COLS, ROWS};

/// The last 256 KiB of a Pico's flash. `memory.x` keeps the program out of them.
pub const RANGE: Range<u32> = 0x1C_0000..0x20_0000;

/// An item must fit a page, so eight of the chip's sectors count as one.
const PAGE: usize = 32 * 1_024;

/// The key of the item is the version of its layout.
const KEY: u8 = 1;

/// Room for an item. It does not depend on the map's size, so that a larger map's item still opens.
pub type Buffer = [u8; BUFFER];
pub const BUFFER: usize = 24 * 1_024;

const _: () = assert!(
    8 + StoredMap::most_bytes(ROWS as u16, COLS as u16) + Cover::<ROWS, COLS>::SAVED_BYTES
        <= BUFFER,
    "the map is too large to keep in flash: it may have about 64,000 cells"
);

pub(crate) enum Error<E> {
    Flash(sequential_storage::Error<E>),
    Map(MapError),
    Sweep(AutopilotError),
}

impl<E: fmt::Debug> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flash(error) => write!(f, "the flash has failed: {error:?}"),
            Self::Map(error) => write!(f, "the saved map does not load: {error}"),
            Self::Sweep(error) => write!(f, "the saved sweep does not load: {error}"),
        }
    }
}

pub(crate) struct Store<'a, F: blocking::NorFlash> {
    items: MapStorage<u8, LargePages<F>, Cache<Uncached, Uncached, Uncached, u8>>,
    buffer: &'a mut Buffer,
}

impl<'a, F: blocking::NorFlash> Store<'a, F> {
    pub(crate) fn new(flash: F, buffer: &'a mut Buffer) -> Self {
        let config = const { MapConfig::new(RANGE) };
        Self { items: MapStorage::new(LargePages(flash), config, Cache::new_uncached()), buffer }
    }

    /// Gives the `pilot` what was last saved, if anything was. It may write, to mend a power cut.
    pub(crate) fn load(&mut self, pilot: &mut Pilot) -> Result<(), Error<F::Error>> {
        let item =
            block_on(self.items.fetch_item::<&[u8]>(self.buffer, &KEY)).map_err(|error| {
                // A map that is cut short has the pilot refuse to explore, since it may have had zones.
                _ = pilot.load(StoredMap::MAGIC);
                Error::Flash(error)
            })?;
        let Some((length, rest)) = item.and_then(<[u8]>::split_first_chunk) else { return Ok(()) };
        let (map, sweep) = rest.split_at(rest.len().min(u16::from_le_bytes(*length).into()));
        if !map.is_empty() {
            pilot.load(map).map_err(Error::Map)?;
        }
        if sweep.is_empty() { Ok(()) } else { pilot.load_sweep(sweep).map_err(Error::Sweep) }
    }

    /// Saves the `pilot`'s finished map and its sweep, or that it has no map.
    pub(crate) fn save(&mut self, pilot: &Pilot) -> Result<(), Error<F::Error>> {
        let mut write = || block_on(self.items.store_item(self.buffer, &KEY, &Item(pilot)));
        match write().and_then(|()| write()) {
            // With no map there is nothing to lose, and this is the way out of damage that is past mending.
            Err(_) if pilot.map().is_none() => block_on(self.items.erase_all()),
            result => result,
        }
        .map_err(Error::Flash)
    }
}

struct Item<'a>(&'a Pilot);

impl Value<'_> for Item<'_> {
    fn serialize_into(&self, buffer: &mut [u8]) -> Result<usize, SerializationError> {
        let (pilot, mut length) = (self.0, 0);
        let head = (pilot.save().map_or(0, |map| map.len()) as u16).to_le_bytes();
        let sweep = pilot.save_sweep().ok().filter(|_| pilot.cover().has_floor_left());
        let map = pilot.save().into_iter().flatten();
        for byte in head.into_iter().chain(map).chain(sweep.into_iter().flatten()) {
            *buffer.get_mut(length).ok_or(SerializationError::BufferTooSmall)? = byte;
            length += 1;
        }
        Ok(length)
    }

    /// An item is read as bytes, since it does not hold a whole pilot.
    fn deserialize_from(_: &[u8]) -> Result<(Self, usize), SerializationError> {
        Err(SerializationError::InvalidFormat)
    }
}

/// A blocking flash as `sequential-storage` takes it, with pages of [`PAGE`] bytes.
struct LargePages<F>(F);

impl<F: ErrorType> ErrorType for LargePages<F> {
    type Error = F::Error;
}

impl<F: blocking::NorFlash> ReadNorFlash for LargePages<F> {
    const READ_SIZE: usize = F::READ_SIZE;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), F::Error> {
        self.0.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.capacity()
    }
}

impl<F: blocking::NorFlash> NorFlash for LargePages<F> {
    const WRITE_SIZE: usize = F::WRITE_SIZE;
    const ERASE_SIZE: usize = PAGE;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), F::Error> {
        self.0.erase(from, to)
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), F::Error> {
        self.0.write(offset, bytes)
    }
}
