//! The keyframes, and which of them are near the robot: on the floor, and along the graph's links.

use heapless::{Vec, VecView};

use super::link::Link;
use super::view::View;
use crate::budget::Budget;
use crate::geometry::{Angle, Place, Point};
use crate::scan::Panorama;
use crate::zero::zeroed;

/// The links that a keyframe has to older ones.
pub(super) const LINKS: usize = 3;

/// The keyframes that a scan is matched to at once.
pub(super) const NEIGHBOURS: usize = 4;

/// Within this many millimetres along the links, keyframes agree too well to need a search.
pub(super) const LOCAL: u32 = 8_000;

/// A keyframe that is more remote than this many millimetres is no neighbour.
const REMOTEST: u32 = 6_000;

/// A way is kept in units of so many millimetres.
const WAY_UNIT: u32 = 32;

/// For the middle of a view, a hit counts as no farther along each axis than this many millimetres.
const FOCUS: i32 = 3_000;

/// The work of passing a way on along one link.
const LINK_WORK: i32 = 110;

/// In the order in which they were made. Once it is full, the last is a *spare*: it is replaced as the
/// robot goes on, pulls at no other, and is not drawn.
pub(super) type Keyframes = VecView<Keyframe>;

/// The keyframes that make the map.
pub(super) fn mapped(keyframes: &Keyframes) -> &[Keyframe] {
    keyframes.get(..keyframes.capacity().saturating_sub(1)).unwrap_or(keyframes)
}

zeroed! {
    pub(super) struct Keyframe {
        /// Where the lidar was on the map. With `angle` it is not a [`Place`], which has padding.
        at: Point = Point::ORIGIN,
        angle: Angle = Angle::ZERO,
        /// From the robot along the links, in units of [`WAY_UNIT`].
        way: u16 = 0,
        /// From `at` to the middle of its view.
        focus: [i16; 2] = [0; 2],
        pub(super) links: [Link; LINKS] = [Link::ZERO; LINKS],
        pub(super) view: View = View::ZERO,
    }
}

/// A place after a quarter turn about the origin.
pub(crate) fn turned_left(Place { at, angle }: Place) -> Place {
    Place::new(Point::new(at.y.wrapping_neg(), at.x), angle + Angle::from_degrees(90))
}

/// Where a lidar stands and where it looks, on the map.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    at: Point,
    focus: Point,
}

impl Outlook {
    pub(super) fn new(place: Place, panorama: &Panorama) -> Self {
        let sum =
            (0..panorama.len()).map(|it| panorama.point(it)).fold(Point::ORIGIN, |sum, it| {
                sum.plus(Point::new(it.x.clamp(-FOCUS, FOCUS), it.y.clamp(-FOCUS, FOCUS)))
            });
        let count = panorama.len().max(1) as i32;
        Self { at: place.at, focus: place.to_outer(Point::new(sum.x / count, sum.y / count)) }
    }
}

impl Keyframe {
    /// Becomes the keyframe of a scan at `place`, with no links.
    pub(super) fn take(&mut self, place: Place, panorama: &Panorama) {
        let Point { x, y } = Outlook::new(place, panorama).focus.minus(place.at);
        (self.focus, self.way, self.links) = ([x as i16, y as i16], 0, [Link::ZERO; LINKS]);
        self.move_to(place);
        self.view.take(panorama);
    }

    #[inline(always)]
    pub(super) fn place(&self) -> Place {
        Place::new(self.at, self.angle)
    }

    pub(super) fn move_to(&mut self, place: Place) {
        (self.at, self.angle) = (place.at, place.angle);
    }

    pub(super) fn has_a_free_link(&self) -> bool {
        self.links[LINKS - 1].older().is_none()
    }

    /// With no free link, this takes the place of the last.
    pub(super) fn add_link(&mut self, link: Link) {
        let [first @ .., last] = &mut self.links;
        *first.iter_mut().find(|it| it.older().is_none()).unwrap_or(last) = link;
    }

    /// Turns it by a quarter turn about the origin.
    pub(super) fn turn_left(&mut self) {
        self.move_to(turned_left(self.place()));
        self.focus = [self.focus[1].wrapping_neg(), self.focus[0]];
    }

    /// In millimetres from the robot, along the links.
    pub(super) fn way(&self) -> u32 {
        u32::from(self.way) * WAY_UNIT
    }

    pub(super) fn distance(&self, point: Point) -> u32 {
        self.at.minus(point).rough_length()
    }

    /// In millimetres: the mean of how far apart the two stand, and how far apart they look.
    pub(super) fn remoteness(&self, outlook: Outlook) -> u32 {
        let focus = self.at.plus(Point::new(self.focus[0].into(), self.focus[1].into()));
        (self.distance(outlook.at) + focus.minus(outlook.focus).rough_length()) / 2
    }
}

/// The indices of some keyframes, nearest first.
pub(super) type Neighbours = Vec<u16, NEIGHBOURS, u8>;

/// The least remote of the `keyframes` that `count`.
pub(super) fn nearest(
    keyframes: &[Keyframe],
    outlook: Outlook,
    counts: &dyn Fn(&Keyframe) -> bool,
) -> Neighbours {
    let mut best = [(REMOTEST, u16::MAX); NEIGHBOURS];
    for (index, keyframe) in keyframes.iter().enumerate().filter(|(_, it)| counts(it)) {
        let mut entry = (keyframe.remoteness(outlook), index as u16);
        for slot in &mut best {
            if entry.0 < slot.0 {
                core::mem::swap(slot, &mut entry);
            }
        }
    }
    let mut neighbours = Neighbours::new();
    for (_, index) in best.into_iter().filter(|it| it.1 != u16::MAX) {
        _ = neighbours.push(index);
    }
    neighbours
}

zeroed! {
    /// Finds the ways from one keyframe to all others, as Bellman and Ford did. Links join keyframes of
    /// about the same age, so sweeps from young to old and back soon end.
    pub(super) struct Ways {
        swept: u16 = 0,
        goes_up: bool = false,
        has_changed: bool = false,
    }
}

impl Ways {
    pub(super) fn from(keyframes: &mut [Keyframe], anchor: usize) -> Self {
        for (index, keyframe) in keyframes.iter_mut().enumerate() {
            keyframe.way = if index == anchor { 0 } else { u16::MAX };
        }
        Self::ZERO
    }

    /// Goes on while the `budget` lasts, and says whether it has ended.
    pub(super) fn advance(&mut self, keyframes: &mut [Keyframe], budget: &Budget) -> bool {
        while !budget.is_spent() {
            let Some(from_end) = keyframes.len().checked_sub(usize::from(self.swept) + 1) else {
                if !self.has_changed {
                    return true;
                }
                *self = Self { goes_up: !self.goes_up, ..Self::ZERO };
                continue;
            };
            let index = if self.goes_up { self.swept.into() } else { from_end };
            if let Some((olders, [newer, ..])) = keyframes.split_at_mut_checked(index) {
                for link in &newer.links {
                    let Some(older) = link.older().and_then(|it| olders.get_mut(it)) else { break };
                    let length = (older.distance(newer.at) / WAY_UNIT).min(1_000) as u16;
                    let most = older.way.min(newer.way).saturating_add(length);
                    self.has_changed |= older.way.max(newer.way) > most;
                    (older.way, newer.way) = (older.way.min(most), newer.way.min(most));
                }
            }
            self.swept += 1;
            budget.spend(LINK_WORK * LINKS as i32);
        }
        false
    }
}
