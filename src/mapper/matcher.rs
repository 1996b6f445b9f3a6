//! Point-to-line ICP of a scan against a few keyframes.
//!
//! Each echo of a keyframe is put where the lidar would see it now, and finds its partner in the scan by
//! its bearing. So a keyframe needs no normals, and nothing is searched.

use super::graph::{Keyframe, Neighbours};
use super::view::{Evidence, are_close};
use crate::budget::Budget;
use crate::geometry::{Angle, Place, Point};
use crate::scan::{Hit, POINT, POINTS, Panorama, Pulls, Stiffness, UNIT_BITS};
use crate::zero::zeroed;

/// A partner is within this many millimetres of the surface in the first pass: at the end of a loop,
/// and for a guess by the wheels. The gate then narrows to the last. Where there is little to see, a
/// wide one lets a good guess slide on to the wrong things, so a bad guess is left to the search.
pub(super) const WIDE: i32 = 400;
pub(super) const NARROW: i32 = 140;
pub(super) const LAST_GATE: i32 = 70;

/// A gate grows with the range, since an error in the angle does. At this many millimetres it is twice as wide.
const DOUBLES_AT: i32 = 8_192;

/// The hits that are tried as a partner on each side of a bearing. A wide gate tries twice as many.
const TRIED: usize = 2;

/// It ends after so many passes, or when a step at the last gate is no more than this many millimetres.
const MOST_PASSES: u8 = 10;
const SETTLED: i32 = 15;

/// The weight that holds a fit in a direction.
const HELD: i32 = 8 * POINT;

/// A ray has gone through an echo if it is longer by this many millimetres and a 32nd.
const THROUGH: i32 = 150;

/// Nothing is looked for beyond this many millimetres, so that products fit 32 bits.
const FARTHEST: i32 = 15_000;

/// The work of looking for the echoes of a keyframe.
pub(super) const KEYFRAME_WORK: i32 = 80_000;

/// What a scan shows of a point that was seen before.
#[derive(Clone, Copy)]
pub(super) enum Sight {
    /// It is there still, as the hit with this index.
    On(usize, Hit),
    /// The rays on both sides of it go on beyond it.
    Through,
    /// Something is in front of it.
    Hidden,
    Unseen,
}

/// Looks for a `point` that was seen `from` another, both in the scan's frame.
#[inline(always)]
pub(super) fn look(panorama: &Panorama, point: Point, from: Point, gate: i32) -> Sight {
    let range = point.rough_length() as i32;
    if range > FARTHEST {
        return Sight::Unseen;
    }
    let is_wide = gate > NARROW;
    let gate = gate + gate * range / DOUBLES_AT;
    let direction = Angle::toward(point);
    let (before, after) = panorama.around(direction);
    let (mut left, mut right, mut nearest) = (before, after, (u32::MAX, 0));
    for _ in 0..if is_wide { 2 * TRIED } else { TRIED } {
        for index in [left, right] {
            let square = panorama.point(index).minus(point).square();
            if square < nearest.0 {
                nearest = (square, index);
            }
        }
        (left, right) = (panorama.before(left), panorama.after(right));
    }
    if let Some(hit) = panorama.surfaces.get(nearest.1) {
        let is_within = |radius: i32| nearest.0 <= (radius * radius) as u32;
        // Along a surface, the next ray may be a 16th of the range away.
        let is_on = match hit.normal {
            None => is_within(gate + range / 64),
            // The other side of a wall is another surface.
            Some(normal) => {
                is_within(gate + range / 16)
                    && normal.dot(point.minus(hit.at)).abs() <= gate << UNIT_BITS
                    && normal.dot(point.minus(from)) > 0
            }
        };
        if is_on {
            return Sight::On(nearest.1, hit);
        }
    }
    match rays_past(panorama, (before, after), range) {
        None => Sight::Unseen,
        Some(2) => Sight::Through,
        Some(_) => Sight::Hidden,
    }
}

/// How many of the two rays `around` a point at this `range` go on beyond it, if they are close.
#[inline(always)]
pub(super) fn rays_past(
    panorama: &Panorama,
    (before, after): (usize, usize),
    range: i32,
) -> Option<u8> {
    let beyond = range + THROUGH + range / 32;
    let is_past = |index| u8::from(panorama.point(index).square() > (beyond * beyond) as u32);
    are_close(panorama.bearing(before), panorama.bearing(after))
        .then(|| is_past(before) + is_past(after))
}

/// Where a keyframe is in the frame of a scan at `place`, unless it is out of sight.
pub(super) fn relative(keyframe: &Keyframe, place: Place) -> Option<Place> {
    let Place { at, angle } = keyframe.place();
    let is_near = at.minus(place.at).is_within(FARTHEST);
    is_near.then(|| Place::new(place.to_inner(at), angle - place.angle))
}

zeroed! {
    /// How a scan lies on its keyframes.
    #[derive(Copy)]
    pub(super) struct Fit {
        /// The hundredths of its points that have a partner.
        pub(super) share: i32 = 0,
        /// The keyframes' echoes that it shows again, and those that it sees through.
        pub(super) on: i32 = 0,
        pub(super) through: i32 = 0,
        pub(super) hidden: i32 = 0,
        pub(super) is_corridor: bool = false,
    }
}

impl Fit {
    /// The hundredths of the echoes in sight that are seen through.
    pub(super) fn conflict(&self) -> i32 {
        100 * self.through / (self.on + self.through).max(1)
    }

    /// Up to 100. It is mostly how well the keyframes are borne out, since a scan at the right place may
    /// show much that they lack. Ten echoes are counted against it, so that a few prove nothing.
    pub(super) fn score(&self) -> i8 {
        let against = 2 * self.through + self.hidden / 2 + 10;
        ((self.share + 400 * self.on / (self.on + against).max(1)) / 5) as i8
    }
}

zeroed! {
    /// A guess at the lidar's place, on its way through the passes.
    pub(super) struct Matcher {
        pub(super) place: Place = Place::ORIGIN,
        /// Where it began.
        prior: Point = Point::ORIGIN,
        gate: i32 = 0,
        passes: u8 = 0,
        /// Whether the guess may move along a bare corridor.
        is_rough: bool = false,
        /// The neighbours that this pass has been through.
        done: u8 = 0,
        pulls: Pulls = Pulls::ZERO,
        /// A bit for each point of the scan that has a partner.
        partners: [u32; POINTS / 32] = [0; POINTS / 32],
        fit: Fit = Fit::ZERO,
    }
}

impl Matcher {
    pub(super) fn begin(&mut self, place: Place, gate: i32, is_rough: bool) {
        *self = Self { place, prior: place.at, gate, is_rough, ..Self::ZERO };
    }

    /// Takes in one of the `neighbours`, and after the last of the last pass gives the fit.
    pub(super) fn advance(
        &mut self,
        keyframes: &[Keyframe],
        neighbours: &Neighbours,
        panorama: &Panorama,
        budget: &Budget,
    ) -> Option<Fit> {
        budget.spend(KEYFRAME_WORK);
        let index = neighbours.get(usize::from(self.done));
        if let Some(keyframe) = index.and_then(|&it| keyframes.get(usize::from(it))) {
            self.pull(keyframe, panorama);
        }
        self.done += 1;
        if usize::from(self.done) < neighbours.len() {
            return None;
        }
        let back = self.place.to_inner(self.prior);
        if !self.is_rough {
            self.pulls.hold(back);
        }
        let mut step = self.pulls.solve(self.is_rough);
        if step.is_corridor && !self.is_rough {
            // Along a bare corridor it keeps to the odometry, whatever an earlier pass has made of it.
            let along = step.along.rotation();
            let slid = along.inverse().turn(back).x;
            step.by.at = step.by.at.plus(along.along(slid));
            step.size += slid.abs();
        }
        self.place = Place::new(self.place.to_outer(step.by.at), self.place.angle + step.by.angle);
        let passes = self.passes + 1;
        if passes == MOST_PASSES || self.gate == LAST_GATE && step.size <= SETTLED {
            let partners = self.partners.iter().map(|word| word.count_ones()).sum::<u32>();
            let share = (100 * partners / panorama.len().max(1) as u32) as i32;
            self.fit = Fit { share, is_corridor: step.is_corridor, ..self.fit };
            return Some(self.fit);
        }
        // It always ends at the last gate, since a wider one would flatter a guess that is wandering.
        let widest = LAST_GATE << (MOST_PASSES - passes).saturating_sub(3);
        let gate = (2 * step.size).min(self.gate).max(self.gate / 2).min(widest).max(LAST_GATE);
        let Self { place, prior, is_rough, .. } = *self;
        *self = Self { place, prior, gate, passes, is_rough, ..Self::ZERO };
        None
    }

    /// Whether walls hold the fit in every direction.
    pub(super) fn is_held(&self) -> bool {
        let [_, weakest, _] = self.stiffness().weights;
        !self.fit.is_corridor && weakest >= HELD
    }

    /// How firmly the fit holds its place.
    pub(super) fn stiffness(&self) -> Stiffness {
        self.pulls.stiffness(self.fit.is_corridor)
    }

    #[inline(never)]
    fn pull(&mut self, keyframe: &Keyframe, panorama: &Panorama) {
        let Some(from) = relative(keyframe, self.place) else { return };
        for echo in keyframe.view.echoes().filter(|echo| echo.evidence != Evidence::Gone) {
            let point = from.at.plus(echo.turned(from.angle));
            match look(panorama, point, from.at, self.gate) {
                Sight::On(index, hit) => {
                    self.fit.on += 1;
                    if let Some(word) = self.partners.get_mut(index / 32) {
                        *word |= 1 << (index % 32);
                    }
                    self.pull_hit(hit, point.minus(hit.at));
                }
                Sight::Through => self.fit.through += 1,
                Sight::Hidden => self.fit.hidden += 1,
                Sight::Unseen => {}
            }
        }
    }

    #[inline(always)]
    fn pull_hit(&mut self, hit: Hit, offset: Point) {
        let mut pull = |normal: Point| {
            let far = (normal.dot(offset) + (1 << UNIT_BITS) / 2) >> UNIT_BITS;
            self.pulls.add(hit.at, normal, hit.is_flat, far);
        };
        match hit.normal {
            Some(normal) => pull(normal),
            // A chair's leg holds both ways, with a quarter of the weight that a wall has for one.
            None => [Point::new(64, 0), Point::new(0, 64)].into_iter().for_each(pull),
        }
    }
}
