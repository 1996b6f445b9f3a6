//! What the locator believes, and the rules by which it changes its mind.

use super::doubt::Doubt;
use crate::geometry::{Fix, Place};
use crate::log::log;
use crate::scan::{Fit, Guess, Prior, Scan};
use crate::zero::zeroed;

/// A place that is new needs this [`Fit::score`], or the second if it is near the last place.
const SURE: i8 = 70;
const SURE_NEAR: i8 = 60;

/// It must also lead every rival by this much. Noise and a bin or two move a score by less.
const LEAD: i8 = 10;

/// A leader with this score is worth trying again on the next scan.
const LIKELY: i8 = 55;

/// Many places look alike from one side. The best guess from such a view must stay the best for
/// this many millimetres of travel.
const PROOF: i32 = 1_200;

/// Odometry alone carries a place for this many millimetres of travel.
const LONGEST_BLIND: i32 = 3_000;

/// Over this travel the odometry is as good as a scan. A place that was lost can be taken up again
/// within it, as when a crowd has passed.
const FRESH: i32 = 300;

/// A place that firmware gives may be off by this many millimetres.
const TOLD: u32 = 200;

/// Whether a [`Locator`](crate::Locator) has a place, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum LocatorStatus {
    /// No turn of the lidar has come, or the last had next to no hits, as when it is covered.
    Blind,
    /// It is searching the map, and has no result yet.
    Searching,
    /// The view fits more than one place, or is too narrow to tell. Moving may settle it.
    Ambiguous,
    /// The view fits no place. Too much of it is hidden or has changed, or the map is another
    /// building's.
    NoMatch,
    /// It has a place.
    Found,
    /// The robot has come so far along a bare corridor that it may be nearer to a keep-out zone than
    /// its wheels say.
    Doubtful,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
enum Trust {
    /// There is no place.
    Nothing,
    /// It was the best guess of the last search.
    Hunch,
    /// It led clearly, but on a scan that is as old as the search was long.
    Chosen,
    /// It fits.
    Sure,
    /// It is far from the last that was given. Those who use it must first get none, or they would
    /// take it for a false fix.
    Leapt,
    /// One scan did not fit, as when the robot tips over a sill.
    Shaken,
    /// A second one did not either.
    Former,
}

/// Where to search.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u8)]
pub(super) enum Scope {
    Everywhere,
    Near,
}

zeroed! {
    pub(super) struct Belief {
        trust: Trust = Trust::Nothing,
        /// Why there is no place, while there is none.
        cause: LocatorStatus = LocatorStatus::Blind,
        fix: Fix = Fix::ZERO,
        pub(super) doubt: Doubt = Doubt::ZERO,
        /// Whether that doubt reaches a keep-out zone.
        pub(super) is_near_a_zone: bool = false,
        /// The travel when a hunch first led, or when any other place last fitted or was lost.
        since: u32 = 0,
    }
}

impl Belief {
    pub(super) const fn told(fix: Fix, travel: u32) -> Self {
        let (trust, cause) = (Trust::Sure, LocatorStatus::Searching);
        Self { trust, cause, fix, doubt: Doubt::of(TOLD), is_near_a_zone: false, since: travel }
    }

    /// Takes `place` as the lidar's in this `scan`.
    fn confirm(&mut self, scan: &Scan, place: Place) {
        self.set_trust(Trust::Sure);
        (self.fix, self.since) = (Fix { place, odometry: scan.eye() }, scan.travel);
        self.cause = LocatorStatus::Searching;
    }

    fn set_trust(&mut self, trust: Trust) {
        if trust != self.trust {
            log!(debug, "the place was {}, and is now {}", self.trust, trust);
        }
        self.trust = trust;
    }

    pub(super) const fn status(&self) -> LocatorStatus {
        match self.trust {
            Trust::Sure | Trust::Shaken if self.is_near_a_zone => LocatorStatus::Doubtful,
            Trust::Sure | Trust::Shaken => LocatorStatus::Found,
            _ => self.cause,
        }
    }

    pub(super) fn on_leap(&mut self) {
        self.set_trust(Trust::Leapt);
    }

    pub(super) fn has_place(&self) -> bool {
        self.trust != Trust::Nothing
    }

    /// The place at `odometry`, however little it is trusted.
    pub(super) fn place(&self, odometry: Place) -> Option<Place> {
        self.has_place().then(|| self.fix.at(odometry))
    }

    /// It is negative for a scan from before `since`.
    fn travelled(&self, travel: u32) -> i32 {
        travel.wrapping_sub(self.since) as i32
    }

    fn is_fresh(&self, scan: &Scan) -> bool {
        self.travelled(scan.travel) <= FRESH
    }

    /// What is known of its place before this `scan` is fitted.
    pub(super) fn prior(&self, scan: &Scan) -> Prior {
        match self.trust {
            _ if !self.is_fresh(scan) => Prior::Rough,
            Trust::Sure if self.doubt.is_ordinary() => Prior::Sure,
            _ => Prior::Fresh,
        }
    }

    pub(super) fn on_travel(&mut self, travel: u32) {
        if self.travelled(travel) > LONGEST_BLIND
            && matches!(self.trust, Trust::Sure | Trust::Shaken)
        {
            self.set_trust(Trust::Hunch);
            (self.cause, self.since) = (LocatorStatus::Blind, travel);
        }
    }

    pub(super) fn on_scan(&mut self, has_points: bool) {
        if !has_points {
            self.cause = LocatorStatus::Blind;
        } else if self.cause == LocatorStatus::Blind {
            self.cause = LocatorStatus::Searching;
        }
    }

    /// Takes the fit of its own place, which the scan has moved to `place`. Says where to search.
    pub(super) fn on_fit(&mut self, scan: &Scan, place: Place, fit: Fit) -> Option<Scope> {
        let is_confirmed = match self.trust {
            Trust::Sure | Trust::Leapt | Trust::Shaken => fit.holds(),
            Trust::Chosen => fit.score() >= SURE,
            Trust::Former => self.is_fresh(scan) && fit.score() >= SURE,
            Trust::Nothing | Trust::Hunch => false,
        };
        if is_confirmed {
            self.doubt.update(place.at.minus(self.fix.place.at), fit.corridor);
            self.confirm(scan, place);
            return None;
        }
        log!(
            debug,
            "only {=i32}% of the scan is on walls, for a score of {=i8}",
            fit.on,
            fit.score()
        );
        let (trust, scope) = match self.trust {
            Trust::Sure | Trust::Leapt => (Trust::Shaken, None),
            Trust::Shaken => (Trust::Former, Some(Scope::Near)),
            Trust::Chosen => (Trust::Hunch, Some(Scope::Near)),
            Trust::Former if self.is_fresh(scan) => (Trust::Former, Some(Scope::Everywhere)),
            Trust::Former | Trust::Nothing => (Trust::Nothing, Some(Scope::Everywhere)),
            Trust::Hunch => (Trust::Hunch, Some(Scope::Everywhere)),
        };
        if scope == Some(Scope::Near) {
            self.since = scan.travel;
        }
        self.set_trust(trust);
        scope
    }

    /// Takes the best guess of a search and its lead, and the guess that its own place made.
    pub(super) fn on_search(
        &mut self,
        scan: &Scan,
        scope: Scope,
        leader: Option<(Guess, i8)>,
        own: Option<&Guess>,
    ) {
        let Some((best, lead)) = leader.filter(|(best, _)| best.score >= LIKELY) else {
            if self.trust == Trust::Hunch {
                self.set_trust(Trust::Nothing);
            }
            if scope == Scope::Everywhere {
                self.cause = LocatorStatus::NoMatch;
            }
            return;
        };
        if scope == Scope::Near {
            if best.score >= SURE_NEAR && lead >= LEAD {
                self.confirm(scan, best.place());
            }
            return;
        }

        if self.trust != Trust::Hunch || !own.is_some_and(|own| own.is_like(&best)) {
            self.since = scan.travel;
        }
        let is_proven = scan.is_all_round() || self.travelled(scan.travel) >= PROOF;
        log!(debug, "the best guess scores {=i8}, and leads by {=i8}", best.score, lead);
        (self.fix, self.doubt) = (Fix { place: best.place(), odometry: scan.eye() }, Doubt::ZERO);
        let trust;
        (trust, self.cause) = match (best.score >= SURE, lead >= LEAD && is_proven) {
            (true, true) => (Trust::Chosen, LocatorStatus::Searching),
            (true, false) => (Trust::Hunch, LocatorStatus::Ambiguous),
            (false, _) => (Trust::Hunch, LocatorStatus::NoMatch),
        };
        self.set_trust(trust);
    }
}
