//! When a scan becomes a keyframe, and how that is linked to its neighbours.

use super::{Job, Tracker};
use crate::board::Grid;
use crate::budget::Budget;
use crate::geometry::{Angle, Point};
use crate::log::log;
use crate::mapper::axes;
use crate::mapper::graph::{Keyframe, Keyframes, Outlook};
use crate::mapper::link::Link;
use crate::mapper::matcher::{Fit, LAST_GATE, rays_past};
use crate::mapper::novelty::Known;

/// A scan becomes a keyframe if the nearest is more remote than this, in millimetres, or if it
/// shows so many square centimetres of unknown floor.
const FAR: u32 = 1_500;
const MUCH_FLOOR: i32 = 20_000;

/// From this remoteness it also does with less floor, or if a smaller share of it has partners.
const APART: u32 = 400;
const SOME_FLOOR: i32 = 10_000;
const LEAST_SHARE: i32 = 55;

/// An explorer goes only as near as it must, and a locator is lost where much is unknown. So while half
/// of the keyframes are left, one who has a wish keeps a view for this little.
const LITTLE_FLOOR: i32 = 1_500;

/// A link needs so many echoes that the two keyframes share.
const LEAST_SHARED: i32 = 20;

/// A link that is stretched by no more than this many millimetres shows only noise.
const SLACK: u32 = 40;

/// The work of making a keyframe.
const KEEP_WORK: i32 = 70_000;

/// A point that is wished for makes a keyframe within this many millimetres.
const CLOSE_BY: i32 = 3_000;

/// The point counts as seen if the rays on each side of it end no more than so many millimetres short of it.
const SHORT: i32 = 300;

/// Which view is to be kept, however little of it is new. The explicit tag keeps `None` all zero.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(in crate::mapper) enum Wish {
    None = 0,
    Now,
    /// One of this point of the map.
    At(Point),
    /// One with any floor that is new, as when someone steps aside.
    More,
}

impl Tracker {
    pub(super) fn decide(
        &mut self,
        keyframes: &Keyframes,
        known: Option<Known<'_>>,
        budget: &Budget,
    ) -> Job {
        let anchor = self.neighbours.first().copied().unwrap_or(self.anchor);
        self.is_measured &= anchor == core::mem::replace(&mut self.anchor, anchor);
        let outlook = Outlook::new(self.place(), &self.panorama);
        let remoteness = keyframes.get(usize::from(anchor)).map_or(0, |it| it.remoteness(outlook));
        let shown = self.belief.shown(self.scan().eye());
        let floor = known
            .filter(|_| !keyframes.is_full())
            .map_or(0, |known| known.new_floor(&self.panorama, shown, budget));
        let is_thorough = self.wish != Wish::None && 2 * keyframes.len() < keyframes.capacity();
        let some_floor = if is_thorough { LITTLE_FLOOR } else { SOME_FLOOR };
        let is_new = remoteness > FAR
            || floor > MUCH_FLOOR
            || remoteness > APART && (self.belief.fit.share < LEAST_SHARE || floor > some_floor);
        // What a robot sees anew while it stands may be one turn in which it was tipped or lifted.
        let is_borne_out = core::mem::replace(&mut self.was_new, is_new) || !self.belief.has_stood;
        let is_wished = match self.wish {
            Wish::None => false,
            Wish::Now => true,
            Wish::More => floor > LITTLE_FLOOR,
            Wish::At(point) => {
                let to = shown.to_inner(point);
                let around = self.panorama.around(Angle::toward(to));
                remoteness > APART
                    && to.is_within(CLOSE_BY)
                    && rays_past(&self.panorama, around, to.length() - SHORT) == Some(2)
            }
        };
        if is_wished {
            self.wish = Wish::None;
        }
        if is_wished || is_new && is_borne_out { Job::Keep } else { Job::Review(0) }
    }

    /// Makes the scan a keyframe. The first one sets the map's axes.
    pub(super) fn keep(&mut self, keyframes: &mut Keyframes, budget: &Budget) -> Job {
        let is_first = !self.belief.has_begun();
        if is_first {
            self.belief.begin(&self.panorama.surfaces.scan, axes::of_walls(&self.panorama));
            self.neighbours.clear();
        }
        let spare_was_near = keyframes.last().and_then(|it| it.links[0].older());
        let was_full = keyframes.push(Keyframe::ZERO).is_err();
        let (index, is_spare) = (keyframes.len().saturating_sub(1), keyframes.is_full());
        if let Some(keyframe) = keyframes.last_mut() {
            log!(debug, "keyframe {} is at {}", index, self.place());
            keyframe.take(self.place(), &self.panorama);
            if is_spare {
                let other =
                    self.neighbours.iter().map(|&it| usize::from(it)).find(|&it| it != index);
                keyframe.links[0] =
                    Link::slack(other.or(spare_was_near.filter(|_| was_full)).unwrap_or(0));
            }
        }
        (self.anchor, self.is_measured, self.was_new) = (index as u16, false, false);
        budget.spend(KEEP_WORK);
        if is_first { Job::Idle } else { Job::Doubt }
    }

    pub(super) fn doubt(
        &mut self,
        keyframes: &mut Keyframes,
        grid: &Grid<'_>,
        budget: &Budget,
    ) -> Job {
        let place = self.belief.shown(self.scan().eye());
        if let Some(keyframe) = keyframes.last_mut() {
            self.mover.doubt(keyframe, grid, place, budget);
        }
        self.fit_link(keyframes, 0)
    }

    /// Begins to fit the new keyframe to one neighbour alone, or after the last goes on.
    fn fit_link(&mut self, keyframes: &Keyframes, number: u8) -> Job {
        let has_room =
            !keyframes.is_full() && keyframes.last().is_some_and(Keyframe::has_a_free_link);
        let Some(&index) = self.neighbours.get(usize::from(number)).filter(|_| has_room) else {
            return Job::SeekLoop;
        };
        self.matched.clear();
        _ = self.matched.push(index);
        self.matcher.begin(self.place(), LAST_GATE, false);
        Job::Link(number)
    }

    /// Takes the `fit` to the neighbour with this `number`. The nearest always gets a link, so that
    /// the graph stays in one piece.
    pub(super) fn link(&mut self, keyframes: &mut Keyframes, number: u8, fit: &Fit) -> Job {
        if fit.on >= LEAST_SHARED {
            self.add_link(keyframes);
        } else if number == 0 {
            self.matcher.place = self.place();
            self.add_link(keyframes);
        }
        self.fit_link(keyframes, number + 1)
    }

    /// Links the newest keyframe to the first that it was matched to.
    pub(super) fn add_link(&mut self, keyframes: &mut [Keyframe]) {
        let index = self.matched.first().map_or(0, |&it| usize::from(it));
        let Some((newest, olders)) = keyframes.split_last_mut() else { return };
        let (Some(older), place) = (olders.get(index), self.matcher.place) else { return };
        // A fifth of an angle's steps is the millimetres by which it moves a point 2 m away.
        let turn = (place.angle - newest.place().angle).steps().unsigned_abs() / 5;
        let stretch = newest.distance(place.at) + turn;
        if stretch > SLACK {
            self.news.stretch = self.news.stretch.max(stretch);
        }
        newest.add_link(Link::new(place, (index, older.place()), &self.matcher.stiffness()));
    }
}
