//! Closes a loop: it finds a new keyframe among those that are near on the floor, and far along the links.
//!
//! A false loop would wreck the map, and one that is missed can be closed by the next keyframe. So the
//! place must score well, lead every rival, be held both ways, and if it is far off be found twice.

use super::{GLANCE_WORK, Job, Tracker};
use crate::budget::Budget;
use crate::geometry::{Angle, Fix, Place};
use crate::log::log;
use crate::mapper::graph::{Keyframe, Keyframes, LOCAL, Outlook, mapped, nearest};
use crate::mapper::link::Link;
use crate::mapper::matcher::{Fit, LAST_GATE, WIDE};
use crate::scan::Guess;
use crate::zero::zeroed;

/// The search reaches so many millimetres, and one more for each so many of the way round, up to a limit.
const WINDOW: u32 = 400;
const DRIFT: u32 = 32;
const WIDEST_WINDOW: u32 = 3_000;

/// A keyframe that is more remote than the window and this many millimetres shares too little of the view.
const OVERLAP: u32 = 2_000;

/// The score that a place needs, and its lead over any other.
const SURE: i8 = 55;
const LEAD: i8 = 10;

/// The most [`Fit::conflict`] that it may have.
const MOST_CONFLICT: i32 = 15;

/// A correction of more than so many millimetres or this angle is only a claim.
const SMALL: i32 = 400;
const SMALL_ANGLE: Angle = Angle::from_degrees(5);

/// A claim is believed if one of the next keyframes asks for the same, within so many millimetres.
const WITNESSES: u8 = 3;
const AGREED: i32 = 250;

zeroed! {
    pub(super) struct Claim {
        /// Where a keyframe was found, with the place that it has as the odometry.
        fix: Fix = Fix::ZERO,
        /// It lapses when this has been counted down, by one for each keyframe.
        lasts_for: u8 = 0,
    }
}

impl Tracker {
    pub(super) fn seek_loop(&mut self, keyframes: &Keyframes, budget: &Budget) -> Job {
        budget.spend(GLANCE_WORK * (self.panorama.len() + 2 * keyframes.len()) as i32);
        self.claim.lasts_for = self.claim.lasts_for.saturating_sub(1);
        let (place, all) = (self.place(), mapped(keyframes));
        let outlook = Outlook::new(place, &self.panorama);
        let window = |it: &Keyframe| (WINDOW + it.way() / DRIFT).min(WIDEST_WINDOW);
        let is_old = |it: &Keyframe| it.way() > LOCAL;
        let near = nearest(all, outlook, &|it| {
            is_old(it) && it.remoteness(outlook) < OVERLAP + window(it)
        });
        let Some(first) = near.first().and_then(|&it| all.get(usize::from(it))) else {
            return Job::Review(0);
        };
        self.matched =
            nearest(all, outlook, &|it| is_old(it) && it.way().abs_diff(first.way()) < LOCAL);
        self.search.begin(place, window(first) as i32);
        self.matcher.begin(place, WIDE, true);
        Job::FitLoop
    }

    /// Takes the `best` place of the search, and its `lead`.
    pub(super) fn try_loop(&mut self, best: Guess, lead: i8) -> Job {
        if best.score < SURE || lead < LEAD {
            log!(debug, "no loop: a score of {} and a lead of {}", best.score, lead);
            return Job::Review(0);
        }
        self.matcher.begin(best.place(), LAST_GATE, true);
        Job::CloseLoop
    }

    pub(super) fn close_loop(&mut self, keyframes: &mut Keyframes, fit: &Fit) -> Job {
        let (own, found) = (self.place(), self.matcher.place);
        if !self.matcher.is_held() || fit.conflict() > MOST_CONFLICT {
            log!(debug, "no loop: the place can slide, or its rays go through walls");
            return Job::Review(0);
        }
        let is_like = |other: Place, most| {
            other.at.minus(found.at).is_within(most)
                && (other.angle - found.angle).is_within(SMALL_ANGLE)
        };
        let is_borne_out = self.claim.lasts_for > 0 && is_like(self.claim.fix.at(own), AGREED);
        if !is_like(own, SMALL) && !is_borne_out {
            self.claim =
                Claim { fix: Fix { place: found, odometry: own }, lasts_for: WITNESSES + 1 };
            return Job::Review(0);
        }
        log!(debug, "a loop is closed at {}", found);
        self.claim = Claim::ZERO;
        if !keyframes.is_full() {
            self.add_link(keyframes);
        } else if let Some(spare) = keyframes.last_mut() {
            // The map is finished, so it is the robot that moves.
            self.belief.confirm(&self.panorama.surfaces.scan, found);
            spare.move_to(found);
            spare.links[0] = Link::slack(self.matched.first().map_or(0, |&it| it.into()));
        }
        Job::Idle
    }
}
