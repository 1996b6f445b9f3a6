//! The autopilot's map: loaded, saved, or made.

use core::borrow::Borrow;

use super::{Autopilot, AutopilotError, Capacity, Keyframes, Scout};
use crate::board::{Board, Cols, Map, Polygon, Width};
use crate::geometry::{Place, Point, Scale};
use crate::mapper::{CELL_SIZES, MapperError};
use crate::missions::{Cover, Gap};
use crate::navigator::Status;
use crate::recording::{Call, MOST_CORNERS};
use crate::stored::{MapBytes, MapError, StoredMap};

/// The explicit tag keeps `None` all zero.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum State {
    None = 0,
    /// There is none, since bytes that were a map did not load. They may have had zones.
    Damaged,
    /// The mapper has it.
    Growing,
    Finished(Scale),
}

#[derive(Clone)]
pub(super) struct Atlas<const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    state: State,
    pub(super) has_zones: bool,
    /// Until the map is finished, this is a spare.
    pub(super) walls: Board<N, M>,
    pub(super) zones: Board<N, M>,
}

impl<const N: usize, const M: usize> Atlas<N, M>
where
    Cols<M>: Width,
{
    pub(super) const ZERO: Self =
        Self { state: State::None, has_zones: false, walls: Board::full(), zones: Board::full() };

    pub(super) fn is_finished(&self) -> bool {
        matches!(self.state, State::Finished(_))
    }

    pub(super) fn has_a_map(&self) -> bool {
        self.is_finished() || self.state == State::Growing
    }

    /// The one in the `slot`, if it is making the map.
    #[inline(always)]
    pub(super) fn scout_mut<'a, T>(&self, slot: &'a mut [T]) -> Option<&'a mut T> {
        slot.first_mut().filter(|_| self.state == State::Growing)
    }

    /// With no map, this is one on which no robot has a place.
    pub(super) fn map<'a, const K: usize>(&'a self, slot: &'a [Scout<N, M, K>]) -> Map<'a, N, M> {
        let map = match (self.state, slot.first()) {
            (State::Growing, Some(scout)) => scout.mapper.map(),
            (State::Finished(scale), _) => Map::new(&self.walls, scale),
            _ => Map::new(&self.walls, const { Scale::new(100, Point::ORIGIN) }),
        };
        if self.has_zones { map.keep_out(&self.zones) } else { map }
    }

    /// The board of zones, to draw one on.
    pub(super) fn zones_mut(&mut self) -> &mut Board<N, M> {
        if !core::mem::replace(&mut self.has_zones, true) {
            self.zones.fill(false);
        }
        &mut self.zones
    }
}

/// # The map
///
/// These calls take time that grows with the board, so make all but `keep_out` while the robot stands. A
/// new map ends any order, and drops the home and the sweep of the old one.
impl<const N: usize, const M: usize, const K: usize> Autopilot<N, M, K>
where
    Cols<M>: Width,
    Keyframes<K>: Capacity,
{
    /// Takes the map, the zones and the home in these `bytes`, as [`StoredMap::load`] does. The robot then
    /// looks for its place.
    ///
    /// # Errors
    ///
    /// Any [`MapError`]. Flash that was never written gives [`MapError::NotAMap`]. After any other, an
    /// autopilot with no map refuses to explore, since the map that it has lost may have had zones.
    pub fn load(
        &mut self,
        bytes: impl IntoIterator<Item: Borrow<u8>> + Clone,
    ) -> Result<(), MapError> {
        match StoredMap::load(bytes, &mut self.atlas.walls, Some(&mut self.atlas.zones)) {
            Ok(stored) => {
                self.change_map(State::Finished(stored.scale), stored.has_zones);
                self.home.set(stored.dock);
                self.note_map();
                Ok(())
            }
            Err(MapError::NotAMap) => Err(MapError::NotAMap),
            Err(error) => {
                self.fail_to_load(error == MapError::Unsteady);
                Err(error)
            }
        }
    }

    pub(super) fn fail_to_load(&mut self, has_spoilt_the_boards: bool) {
        self.note(Call::Unloaded, &[has_spoilt_the_boards.into()]);
        if has_spoilt_the_boards || !self.atlas.has_a_map() {
            self.change_map(State::Damaged, false);
        }
    }

    /// Takes a copy of `map`, such as the one in `solve`'s module. The robot then looks for its place.
    pub fn set_map(&mut self, map: &Map<'_, N, M>) {
        self.atlas.walls.copy_from(map.walls);
        map.zones.inspect(|zones| self.atlas.zones.copy_from(zones));
        self.change_map(State::Finished(map.scale), map.zones.is_some());
        self.note_map();
    }

    /// Drops the map with its zones, and the memory of one that did not load.
    pub fn forget_map(&mut self) {
        self.note(Call::ForgetMap, &[]);
        self.change_map(State::None, false);
    }

    /// Its map, finished or not.
    #[must_use]
    pub fn map(&self) -> Option<Map<'_, N, M>> {
        self.atlas.has_a_map().then(|| self.atlas.map(self.scout.as_ref()))
    }

    /// The finished map, its zones and the home, as bytes for [`load`](Self::load).
    ///
    /// # Errors
    ///
    /// [`AutopilotError::NoMap`] or [`AutopilotError::MapUnfinished`].
    pub fn save(&self) -> Result<MapBytes<'_>, AutopilotError> {
        self.finished_map().map(|map| map.save(self.home.place))
    }

    /// Adds a keep-out `zone`, also while the robot drives.
    ///
    /// # Errors
    ///
    /// [`AutopilotError::NoMap`] or [`AutopilotError::TooManyCorners`].
    pub fn keep_out(&mut self, zone: Polygon<'_>) -> Result<(), AutopilotError> {
        let scale = self.map().ok_or(AutopilotError::NoMap)?.scale;
        let scout = self.atlas.scout_mut(self.scout.as_mut());
        let is_growing = scout.is_some();
        if zone.corners().len() > MOST_CORNERS || scout.is_some_and(|it| !it.zones.add(scale, zone))
        {
            return Err(AutopilotError::TooManyCorners);
        }
        self.note_with(Call::KeepOut, &[], zone.corners());
        let zones = self.atlas.zones_mut();
        if !is_growing {
            zones.block_inside(scale, zone);
        }
        Ok(())
    }

    /// Removes every keep-out zone, and forgets the drops and the bumps that the robot has felt.
    pub fn clear_zones(&mut self) {
        self.note(Call::ClearZones, &[]);
        self.drop_zones(false);
    }

    /// Begins a map with cells of `cell_size` millimetres, and gives no order. So someone can push the
    /// robot about, and zones can be given before it explores. The origin is where it stands.
    ///
    /// # Errors
    ///
    /// [`AutopilotError::ZonesAtStake`] or [`AutopilotError::Mapper`]. With no keyframes it does not compile.
    pub fn start_map(&mut self, cell_size: u32) -> Result<(), AutopilotError> {
        const { assert!(K > 0, "an autopilot needs keyframes to make a map") };
        self.begin_map(cell_size)
    }

    pub(super) fn begin_map(&mut self, cell_size: u32) -> Result<(), AutopilotError> {
        if self.atlas.has_zones || self.atlas.state == State::Damaged {
            return Err(AutopilotError::ZonesAtStake);
        } else if !CELL_SIZES.contains(&cell_size) {
            return Err(AutopilotError::Mapper(MapperError::BadCellSize(cell_size)));
        }
        self.note(Call::StartMap, &[cell_size as i32]);
        for scout in self.scout.as_mut() {
            scout.knows_the_robot = scout.mapper.start(cell_size).is_err();
        }
        self.change_map(if K > 0 { State::Growing } else { State::None }, false);
        Ok(())
    }

    /// Keeps the map that it is making as it is, so that it can be saved and swept. It ends any order.
    /// Exploring does this by itself.
    pub fn finish_map(&mut self) {
        self.note(Call::FinishMap, &[]);
        if self.atlas.state == State::Growing {
            while self.locate_on() {}
            self.end_order(Status::Idle);
            self.freeze();
        }
    }

    /// Where the robot stood as it began the last map that it has made, if it has made one.
    #[must_use]
    pub fn start_place(&self) -> Option<Place> {
        let mapper = &self.scout.as_ref().first()?.mapper;
        (mapper.keyframes() > 0).then(|| mapper.start_place())
    }

    /// Where the map that it last explored ends although the floor goes on.
    pub fn gaps(&self) -> impl Iterator<Item = Gap> {
        self.scout.as_ref().iter().flat_map(|scout| scout.explore.gaps())
    }

    /// Hands the map from the mapper to the locator. If the robot is at home, it learns that anew.
    pub(super) fn freeze(&mut self) {
        let Some(scout) = self.atlas.scout_mut(self.scout.as_mut()) else { return };
        let (place, map) = (scout.mapper.give(self.odometry), scout.mapper.map());
        for edge in self.navigator.0.driver.obstacles.drops() {
            scout.zones.add_drop(self.atlas.zones_mut(), map.scale, edge);
        }
        self.atlas.walls.copy_from(map.walls);
        self.atlas.state = State::Finished(map.scale);
        self.locator.forget();
        if let Some(place) = place {
            self.locator.start_at(place, self.odometry);
            if let Some(home) = self.home.place.filter(|it| it.at.minus(place.at).is_within(100)) {
                self.home.teach(self.odometry.carried(place, home));
            }
        }
    }

    pub(super) fn finished_map(&self) -> Result<Map<'_, N, M>, AutopilotError> {
        let map = self.map().ok_or(AutopilotError::NoMap)?;
        self.atlas.is_finished().then_some(map).ok_or(AutopilotError::MapUnfinished)
    }

    fn change_map(&mut self, state: State, has_zones: bool) {
        self.end_order(Status::Idle);
        self.drop_zones(has_zones);
        (self.atlas.state, self.place, self.cover) = (state, None, const { Cover::new() });
        self.locator.forget();
        self.navigator.0.driver.place.start_over();
        self.home.set(None);
        self.scout.as_mut().iter_mut().for_each(|scout| scout.explore.start());
    }

    fn drop_zones(&mut self, has_new_ones: bool) {
        self.atlas.has_zones = has_new_ones;
        self.navigator.forget();
        self.scout.as_mut().iter_mut().for_each(|scout| scout.zones.clear());
    }

    fn note_map(&mut self) {
        let mut bytes = self.atlas.map(self.scout.as_ref()).save(self.home.place);
        self.recorder.call_with_bytes(Call::Load, bytes.len(), &mut bytes);
        self.is_idle = false;
    }
}
