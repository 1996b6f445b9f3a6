//! What the locator believes, and the rules by which it changes its mind.

use super::doubt::Doubt;
use crate::geometry::{Fix, Place, Point};
use crate::log::log;
use crate::scan::{FRESH, Fit, Guess, Guesses, LONGEST_BLIND, Prior, Scan};
use crate::zero::zeroed;

/// A place that is new needs this [`Fit::score`], or the second if it is near the last place.
const SURE: i8 = 70;
const SURE_NEAR: i8 = 60;

/// It must also lead every rival by this much. Noise and a bin or two move a score by less.
const LEAD: i8 = 10;

/// It must lead by this much if another place has nearly as much of the scan on walls. Only rays through walls then
/// tell the two apart, and a few specks on the map cost the true place a tenth of its score.
const LEAD_OF_TWINS: i8 = 20;

/// A leader with this score is worth trying again on the next scan.
const LIKELY: i8 = 55;

/// Where furniture has been moved, the true place scores poorly, since rays go through where that stood.
/// But wherever the robot drives, more of the scan lies on walls there than at any other place. A hunch
/// gains a vote in each search in which it leads like that, with this many hundredths, and loses two in
/// each other. It is believed with so many votes, this many millimetres from where it first led, as soon
/// as it is [`LIKELY`].
const POSSIBLE: i8 = 50;
const VOTES: u8 = 6;
const LONG_PROOF: i32 = 1_500;

/// Many places look alike from one side. The best guess from such a view must stay the best for
/// this many millimetres of travel.
const PROOF: i32 = 1_200;

/// If this many fewer points of a scan are close to walls than of the last, the robot may have been shoved.
const JOLT: u8 = 8;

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
    /// The same for a place that has led for long, and never fitted well.
    Proven,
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
        /// Where on the map a hunch first led, and its votes.
        first_led: Point = Point::ORIGIN,
        votes: u8 = 0,
        /// The hundredths of the last scan that fitted which went through walls.
        through: u8 = 0,
        /// Its points that a narrow gate let in, and whether those were [`JOLT`] fewer than before.
        pulled: u8 = 0,
        is_jolted: bool = false,
    }
}

impl Belief {
    pub(super) const fn told(fix: Fix, travel: u32) -> Self {
        let (trust, cause) = (Trust::Sure, LocatorStatus::Searching);
        Self { trust, cause, fix, doubt: Doubt::of(TOLD), since: travel, ..Self::ZERO }
    }

    /// Takes `place` as the lidar's in this `scan`.
    fn confirm(&mut self, scan: &Scan, place: Place) {
        self.set_trust(Trust::Sure);
        (self.fix, self.since) = (Fix { place, odometry: scan.eye() }, scan.travel);
        (self.cause, self.votes) = (LocatorStatus::Searching, 0);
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

    pub(super) const fn has_place(&self) -> bool {
        !matches!(self.trust, Trust::Nothing)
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
            Trust::Sure if self.doubt.is_ordinary() && self.is_jolted => Prior::Jolted,
            Trust::Sure if self.doubt.is_ordinary() => Prior::Sure,
            _ => Prior::Fresh,
        }
    }

    pub(super) fn on_travel(&mut self, travel: u32) {
        if self.travelled(travel) > LONGEST_BLIND
            && matches!(self.trust, Trust::Sure | Trust::Shaken)
        {
            self.set_trust(Trust::Hunch);
            (self.cause, self.since, self.first_led) =
                (LocatorStatus::Blind, travel, self.fix.place.at);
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
            Trust::Sure | Trust::Leapt | Trust::Shaken => fit.holds(self.through.into()),
            Trust::Chosen => fit.score() >= SURE,
            Trust::Proven => fit.on >= POSSIBLE.into() && fit.holds(fit.through),
            Trust::Former => self.is_fresh(scan) && fit.score() >= SURE,
            Trust::Nothing | Trust::Hunch => false,
        };
        if is_confirmed {
            let was_sure = self.prior(scan) == Prior::Sure;
            self.doubt.update(place.at.minus(self.fix.place.at), fit.corridor);
            self.confirm(scan, place);
            self.is_jolted = fit.pulled + JOLT <= self.pulled;
            (self.through, self.pulled) =
                (fit.through as u8, if was_sure { fit.pulled } else { 0 });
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
            Trust::Proven => (Trust::Hunch, Some(Scope::Everywhere)),
            Trust::Former if self.is_fresh(scan) => (Trust::Former, Some(Scope::Everywhere)),
            Trust::Former | Trust::Nothing => (Trust::Nothing, Some(Scope::Everywhere)),
            Trust::Hunch => (Trust::Hunch, Some(Scope::Everywhere)),
        };
        if scope == Some(Scope::Near) {
            (self.since, self.first_led) = (scan.travel, place.at);
        }
        self.set_trust(trust);
        scope
    }

    /// Takes the `guesses` of a search, and the guess that its `own` place made.
    pub(super) fn on_search(
        &mut self,
        scan: &Scan,
        scope: Scope,
        guesses: &Guesses,
        own: Option<&Guess>,
    ) {
        let likeliest = guesses.leader(own, |it| it.score).filter(|(best, _)| best.score >= LIKELY);
        if scope == Scope::Near {
            match likeliest {
                Some((best, lead)) if best.score >= SURE_NEAR && lead >= LEAD => {
                    self.confirm(scan, best.place())
                }
                None if self.trust == Trust::Hunch => self.set_trust(Trust::Nothing),
                _ => {}
            }
            return;
        }
        let fullest = guesses.leader(own, |it| it.on).filter(|(best, _)| best.on >= POSSIBLE);
        let hunch = own.filter(|_| self.trust == Trust::Hunch);
        let is_hunch = |guess: &Guess| hunch.is_some_and(|hunch| hunch.is_like(guess));
        let has_vote = fullest.is_some_and(|(best, lead)| lead >= LEAD && is_hunch(best));
        self.votes =
            if has_vote { (self.votes + 1).min(2 * VOTES) } else { self.votes.saturating_sub(2) };
        self.cause = LocatorStatus::NoMatch;
        let best = match (likeliest, hunch) {
            (Some((best, _)), _) if best.score >= SURE || is_hunch(best) => best,
            (_, Some(hunch)) if self.votes > 0 => {
                fullest.map(|it| it.0).filter(|it| is_hunch(it)).unwrap_or(hunch)
            }
            _ => match likeliest.or(fullest) {
                Some((best, _)) => best,
                None if self.trust == Trust::Hunch => return self.set_trust(Trust::Nothing),
                None => return,
            },
        };
        if !is_hunch(best) {
            (self.since, self.first_led, self.votes) = (scan.travel, best.at, 0);
        }
        (self.fix, self.doubt) = (Fix { place: best.place(), odometry: scan.eye() }, Doubt::ZERO);
        log!(debug, "the best guess scores {=i8}, and has {=u8} votes", best.score, self.votes);

        // A twin of the true place may score better, if furniture has been moved.
        let has_a_twin = fullest.is_some_and(|(_, lead)| lead < LEAD);
        let needed = if has_a_twin { LEAD_OF_TWINS } else { LEAD };
        let leads = likeliest.is_some_and(|(_, lead)| lead >= needed)
            && fullest
                .is_none_or(|(rival, _)| rival.on - best.on <= LEAD / 2 || rival.is_like(best));
        let is_all_seen = scan.is_all_round() || self.travelled(scan.travel) >= PROOF;
        let has_long_led =
            has_vote && self.votes >= VOTES && !best.at.minus(self.first_led).is_within(LONG_PROOF);
        let trust;
        (trust, self.cause) = match best.score >= SURE {
            true if leads && is_all_seen => (Trust::Chosen, LocatorStatus::Searching),
            true => (Trust::Hunch, LocatorStatus::Ambiguous),
            false if has_long_led && best.score >= LIKELY => {
                (Trust::Proven, LocatorStatus::Searching)
            }
            false => (Trust::Hunch, LocatorStatus::NoMatch),
        };
        self.set_trust(trust);
    }
}
