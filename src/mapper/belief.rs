//! Where the mapper believes that the robot is, and how far it trusts that.

use super::graph::turned_left;
use super::matcher::Fit;
use super::wheels::WheelScale;
use crate::geometry::{Angle, Fix, Place, Point};
use crate::log::log;
use crate::scan::{FRESH, LONGEST_BLIND, Scan};
use crate::zero::zeroed;

/// A scan holds if this share of it has partners, and it has no more [`Fit::conflict`] than the second.
/// The share is low, since most of a room that the robot has just entered is new.
const LEAST_SHARE: i32 = 12;
const MOST_CONFLICT: i32 = 40;

/// A place from the locator needs this share among the keyframes, within so many millimetres.
const FOUND: i32 = 40;
const FOUND_WITHIN: i32 = 300;

/// A robot that was carried off needs this share, since most of a room fits any other of its size.
const FOUND_ANYWHERE: i32 = 85;

/// A correction of so many millimetres and this angle is no more than the noise of a fit.
const CALM: i32 = 30;
const CALM_ANGLE: Angle = Angle::from_degrees(1);

/// Wheels are good once they have needed no more for this many millimetres of travel.
const LONG_CALM: u16 = 1_000;

/// Within so many millimetres and this angle a robot has not moved. From scan to scan, a score may
/// fall by the third.
const STANDING: i32 = 100;
const STANDING_ANGLE: Angle = Angle::from_degrees(4);
const WORSE: i8 = 12;

/// It is lost after more scans than this in a row have not held.
const MOST_SHAKES: u8 = 8;

#[derive(Clone, Copy, PartialEq, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub(super) enum Trust {
    /// No ray has come yet, or none since a turn that was blind.
    Unborn,
    /// The robot's start is known, and the first scan is on its way.
    Starting,
    Sure,
    /// So many scans in a row have not held.
    Shaken(u8),
    Lost,
}

zeroed! {
    pub(super) struct Belief {
        pub(super) trust: Trust = Trust::Unborn,
        /// Whether the last turn had too few hits.
        pub(super) is_blind: bool = false,
        /// The millimetres of travel over which every scan has borne the wheels out.
        calm_for: u16 = 0,
        /// Among the keyframes, and on the map that is shown. They differ from when a loop has moved the
        /// keyframes until those have been drawn again.
        fix: Fix = Fix::ZERO,
        shown: Place = Place::ORIGIN,
        /// The odometry at the first ray, until the first scan makes it the robot's place there.
        pub(super) start: Place = Place::ORIGIN,
        /// The travel at the last scan that held.
        since: u32 = 0,
        /// How that scan fitted, and whether the next has come out worse than the wheels can explain.
        pub(super) fit: Fit = Fit::ZERO,
        pub(super) is_jolted: bool = false,
        /// Whether the robot stood between that scan and the one before.
        pub(super) has_stood: bool = false,
        wheels: WheelScale = WheelScale::ZERO,
    }
}

impl Belief {
    pub(super) fn place(&self, odometry: Place) -> Place {
        self.fix.at(odometry)
    }

    /// The same, with what has been learnt about the wheels.
    pub(super) fn expected(&self, odometry: Place) -> Place {
        let Place { at, angle } = self.place(odometry);
        Place::new(at.plus(self.wheels.correction(at.minus(self.fix.place.at))), angle)
    }

    pub(super) fn shown(&self, odometry: Place) -> Place {
        self.shown.carried(self.fix.odometry, odometry)
    }

    fn is_fresh(&self, scan: &Scan) -> bool {
        self.trust == Trust::Sure && self.travelled(scan.travel) <= FRESH
    }

    /// Whether the wheels have lately been so good that a scan needs less work.
    pub(super) fn is_calm(&self) -> bool {
        self.calm_for >= LONG_CALM
    }

    /// Whether such wheels have brought the robot the short way to this `scan`.
    pub(super) fn can_hurry(&self, scan: &Scan) -> bool {
        self.is_calm() && self.is_fresh(scan)
    }

    /// The millimetres from the last scan that held to this `travel`.
    pub(super) fn travelled(&self, travel: u32) -> i32 {
        travel.wrapping_sub(self.since) as i32
    }

    /// Puts the start at the origin, and the axes along `walls`, which is a direction in the first `scan`.
    pub(super) fn begin(&mut self, scan: &Scan, walls: Angle) {
        // Wheels that have come a long way since the first ray have been reset.
        let is_near = scan.eye().at.minus(self.start.at).is_within(LONGEST_BLIND);
        let odometry = if is_near { self.start } else { scan.eye() };
        let within_an_eighth = (odometry.angle - walls).steps() << 18 >> 18;
        self.start = Place::new(Point::ORIGIN, Angle::from_steps(within_an_eighth));
        (self.fix, self.shown) = (Fix { place: self.start, odometry }, self.start);
        (self.trust, self.since) = (Trust::Sure, scan.travel);
    }

    /// Takes `place` as the lidar's in this `scan`.
    pub(super) fn confirm(&mut self, scan: &Scan, place: Place) {
        let eye = scan.eye();
        self.shown = self.shown(eye).carried(self.place(eye), place);
        (self.fix, self.since) = (Fix { place, odometry: eye }, scan.travel);
        self.set_trust(Trust::Sure);
    }

    /// Takes a place on the map that is shown, without trusting it.
    pub(super) fn suppose(&mut self, shown: Place, odometry: Place) {
        self.fix = Fix { place: self.fix.place.carried(self.shown, shown), odometry };
        self.shown = shown;
    }

    /// Goes along with a keyframe that has been moved.
    pub(super) fn carry(&mut self, from: Place, to: Place) {
        self.fix.place = to.carried(from, self.fix.place);
    }

    /// Goes along with all keyframes, which have been turned by a quarter turn about the origin.
    pub(super) fn turn_left(&mut self) {
        (self.fix.place, self.start) = (turned_left(self.fix.place), turned_left(self.start));
    }

    /// The robot has been lifted.
    pub(super) fn forget(&mut self) {
        self.is_jolted = self.has_begun();
        self.set_trust(if self.has_begun() { Trust::Lost } else { Trust::Unborn });
    }

    pub(super) fn on_redrawn(&mut self) {
        self.shown = self.fix.place;
    }

    pub(super) fn has_begun(&self) -> bool {
        !matches!(self.trust, Trust::Unborn | Trust::Starting)
    }

    pub(super) fn on_rays(&mut self, odometry: Place) {
        if self.trust == Trust::Unborn {
            (self.trust, self.start) = (Trust::Starting, odometry);
        }
    }

    pub(super) fn on_scan(&mut self, is_blind: bool) {
        self.is_blind = is_blind;
        if is_blind && !self.has_begun() {
            self.trust = Trust::Unborn;
        }
    }

    pub(super) fn on_travel(&mut self, travel: u32) {
        if self.has_begun() && self.travelled(travel) > LONGEST_BLIND {
            self.set_trust(Trust::Lost);
        }
    }

    /// Takes a `fit` at `place` that a search may still mend. Meanwhile a robot that has been carried off,
    /// or whose good wheels have suddenly slipped, must not drive on.
    pub(super) fn on_doubt(&mut self, scan: &Scan, place: Place, fit: &Fit) {
        let is_standing = self.travelled(scan.travel) < STANDING;
        self.is_jolted |= self.is_fresh(scan) && (self.is_calm() || is_standing);
        if self.trust == Trust::Sure && !self.holds(scan, place, fit) {
            self.set_trust(Trust::Shaken(if self.is_jolted { 2 } else { 1 }));
        }
    }

    /// Wheels that have stood have not slipped, and a lost robot's place is the locator's.
    pub(super) fn may_have_slipped(&self, scan: &Scan) -> bool {
        self.trust != Trust::Lost && self.travelled(scan.travel) >= STANDING
    }

    fn holds(&self, scan: &Scan, place: Place, fit: &Fit) -> bool {
        let by_wheels = self.place(scan.eye());
        let (correction, turn) = (place.at.minus(by_wheels.at), place.angle - by_wheels.angle);
        if self.trust == Trust::Lost {
            let least = if self.is_jolted { FOUND_ANYWHERE } else { FOUND };
            return fit.share >= least
                && 2 * fit.conflict() <= MOST_CONFLICT
                && correction.is_within(FOUND_WITHIN);
        }
        // Another room often has a corner that fits. But wheels slip no farther than they roll, and
        // the scan then fits about as well as before. If only the view has changed, they were right.
        let rolled = self.travelled(scan.travel);
        let has_slipped = rolled >= STANDING
            && correction.is_within(rolled + STANDING)
            && fit.score() >= self.fit.score() - WORSE;
        let has_stayed = correction.is_within(STANDING) && turn.is_within(STANDING_ANGLE);
        let part = if rolled < STANDING { 2 } else { 4 };
        let is_same_room = has_slipped
            || has_stayed
                && part * fit.share >= self.fit.share
                && 2 * fit.conflict() <= MOST_CONFLICT;
        fit.share >= LEAST_SHARE
            && fit.conflict() <= MOST_CONFLICT
            && (is_same_room || !self.is_jolted)
    }

    /// Takes the `fit` of a scan at `place`, and says whether it holds.
    pub(super) fn on_fit(&mut self, scan: &Scan, place: Place, fit: &Fit) -> bool {
        let by_wheels = self.place(scan.eye());
        let (correction, turn) = (place.at.minus(by_wheels.at), place.angle - by_wheels.angle);
        let holds = self.holds(scan, place, fit);
        let is_calm = holds && correction.is_within(CALM) && turn.is_within(CALM_ANGLE);
        let step = self.travelled(scan.travel).clamp(0, FRESH) as u16;
        self.calm_for = if is_calm { self.calm_for.saturating_add(step) } else { 0 };
        if holds {
            if !fit.is_corridor {
                self.wheels.learn(by_wheels.at.minus(self.fix.place.at), correction);
            }
            self.has_stood = i32::from(step) < STANDING;
            self.confirm(scan, place);
            (self.fit, self.is_jolted) = (*fit, false);
        } else {
            self.set_trust(match self.trust {
                Trust::Sure => Trust::Shaken(1),
                Trust::Shaken(count) if count < MOST_SHAKES => Trust::Shaken(count + 1),
                _ => Trust::Lost,
            });
        }
        holds
    }

    fn set_trust(&mut self, trust: Trust) {
        if trust != self.trust {
            log!(debug, "the mapper was {}, and is now {}", self.trust, trust);
        }
        self.trust = trust;
    }
}
