//! What becomes of one turn of the lidar.
//!
//! ```text
//! fit it to the keyframes nearby, and search if it fits badly
//! if it is a view that they lack:
//!     make it a keyframe, and link that to them     (growth)
//!     look for it among old keyframes               (loops)
//! hold the keyframes in sight against it
//! ```

mod growth;
mod loops;

pub(super) use growth::Wish;
use loops::Claim;

use super::belief::{Belief, Trust};
use super::graph::{Keyframe, Keyframes, LOCAL, Neighbours, Outlook, Ways, nearest};
use super::matcher::{Fit, LAST_GATE, Matcher, NARROW};
use super::movers::Mover;
use super::novelty::Known;
use super::review::{Change, review};
use super::search::Search;
use crate::board::Grid;
use crate::budget::Budget;
use crate::geometry::Place;
use crate::scan::{Guess, Panorama, Scan};
use crate::zero::zeroed;

/// Under this score the wheels may have slipped, and the scan is looked for within so many millimetres.
const GOOD: i8 = 65;
const SLIP: i32 = 1_100;

/// It is spared that search if this [`Fit::share`] of the scan has partners, and it has no more
/// [`Fit::conflict`] than edges and people explain.
const HALF: i32 = 50;
const NO_CONFLICT: i32 = 8;

/// A place from that search must score this much more than the one that the wheels lead to. It needs
/// one more for each so many millimetres between the two, up to a limit.
const BETTER: i8 = 5;
const PER_POINT: u32 = 50;
const MOST_POINTS: u32 = 25;

/// The keyframes that are held against each scan: its neighbours, and then others in turn.
const REVIEWS: u8 = 6;

/// So many of the newest keyframes may show someone who is still about.
const RECENT: usize = 4;

/// Those others are within so many millimetres on the floor, and along the links.
const IN_SIGHT: u32 = 6_000;
const IN_SIGHT_WAY: u32 = 12_000;

/// The work of sorting a scan, of finding its normals, and of a look at each keyframe.
const SORT_WORK: i32 = 60_000;
const NORMALS_WORK: i32 = 45_000;
const GLANCE_WORK: i32 = 60;

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(super) enum Job {
    Idle,
    Sort,
    FindNormals,
    /// Find the ways along the links, and then the neighbours.
    Measure,
    Choose,
    Follow,
    Search,
    Refit,
    Decide,
    Keep,
    Doubt,
    /// Fit the new keyframe to the neighbour with this number.
    Link(u8),
    SeekLoop,
    FitLoop,
    SearchLoop,
    CloseLoop,
    Review(u8),
}

zeroed! {
    /// What the tracker has done to the keyframes, and has not been dealt with yet.
    pub(super) struct News {
        pub(super) has_changed_a_wall: bool = false,
        /// The millimetres by which a new link is stretched, unless that is too little to matter.
        pub(super) stretch: u32 = 0,
    }
}

zeroed! {
    pub(super) struct Tracker {
        pub(super) job: Job = Job::Idle,
        /// The keyframe that the robot is nearest to, and whether the ways are from that one.
        anchor: u16 = 0,
        is_measured: bool = false,
        /// The last keyframe that was reviewed in its turn.
        reviewed: u16 = 0,
        /// Whether the last scan was a view that the keyframes lack.
        was_new: bool = false,
        /// Counts the scans that it has taken.
        turn: u8 = 0,
        ways: Ways = Ways::ZERO,
        neighbours: Neighbours = Neighbours::new(),
        /// The keyframes that the matcher is given.
        matched: Neighbours = Neighbours::new(),
        pub(super) mover: Mover = Mover::ZERO,
        pub(super) wish: Wish = Wish::None,
        pub(super) news: News = News::ZERO,
        pub(super) belief: Belief = Belief::ZERO,
        /// What a search has to beat.
        own: Guess = Guess::new(Place::ORIGIN, 0),
        claim: Claim = Claim::ZERO,
        matcher: Matcher = Matcher::ZERO,
        panorama: Panorama = Panorama::ZERO,
        search: Search = Search::ZERO,
    }
}

impl Tracker {
    pub(super) fn restart(&mut self) {
        (self.job, self.anchor, self.news) = (Job::Idle, 0, News::ZERO);
        (self.belief, self.claim, self.wish) = (Belief::ZERO, Claim::ZERO, Wish::None);
        self.mover = Mover::ZERO;
    }

    /// Drops the place. A keyframe that is being linked was seen before, and is finished.
    pub(super) fn forget(&mut self) {
        if !matches!(self.job, Job::Doubt | Job::Link(_)) {
            self.job = Job::Idle;
        }
        self.belief.forget();
    }

    /// Goes along with all keyframes, which have been turned by a quarter turn about the origin.
    pub(super) fn turn_left(&mut self) {
        self.belief.turn_left();
        (self.claim, self.mover, self.wish) = (Claim::ZERO, Mover::ZERO, Wish::None);
    }

    /// Begins on a `scan`.
    pub(super) fn take(&mut self, scan: &Scan) {
        self.panorama.surfaces.scan.take(scan);
        self.mover.grow_old();
        (self.job, self.turn) = (Job::Sort, self.turn.wrapping_add(1));
    }

    pub(super) fn scan(&self) -> &Scan {
        &self.panorama.surfaces.scan
    }

    /// The place of the keyframe that the robot is nearest to.
    pub(super) fn anchor(&self, keyframes: &[Keyframe]) -> Place {
        keyframes.get(usize::from(self.anchor)).map_or(Place::ORIGIN, Keyframe::place)
    }

    /// Where the scan is believed to be.
    fn place(&self) -> Place {
        self.belief.place(self.scan().eye())
    }

    /// Does a step of the job. What is known of each cell of the `map` is missing while it is being drawn.
    pub(super) fn step(
        &mut self,
        keyframes: &mut Keyframes,
        map: (&Grid<'_>, Option<Known<'_>>),
        budget: &Budget,
    ) {
        if let Some(next) = self.try_step(keyframes, map, budget) {
            self.job = next;
        }
    }

    /// Gives the next job, once this one has ended.
    fn try_step(
        &mut self,
        keyframes: &mut Keyframes,
        map: (&Grid<'_>, Option<Known<'_>>),
        budget: &Budget,
    ) -> Option<Job> {
        Some(match self.job {
            Job::Idle => return None,
            Job::Sort => {
                self.panorama.sort();
                budget.spend(SORT_WORK);
                Job::FindNormals
            }
            Job::FindNormals => {
                self.panorama.surfaces.find_normals();
                budget.spend(NORMALS_WORK);
                match self.belief.trust {
                    Trust::Unborn | Trust::Starting => Job::Keep,
                    Trust::Lost => self.drop_anchor(keyframes),
                    Trust::Sure | Trust::Shaken(_) => Job::Choose,
                }
            }
            Job::Choose if !self.is_measured => {
                self.ways = Ways::from(keyframes, self.anchor.into());
                Job::Measure
            }
            Job::Measure => {
                self.is_measured = self.ways.advance(keyframes, budget);
                self.is_measured.then_some(Job::Choose)?
            }
            Job::Choose => self.choose(keyframes, budget),
            Job::Search | Job::SearchLoop => {
                let among = (&**keyframes, &self.matched);
                self.search
                    .advance(&mut self.matcher, among, &self.panorama, budget)
                    .then_some(())?;
                let (best, lead) = self.search.leader(&self.own);
                if self.job == Job::Search { self.refit(best) } else { self.try_loop(best, lead) }
            }
            Job::Decide => self.decide(keyframes, map.1, budget),
            Job::Keep => self.keep(keyframes, budget),
            Job::Doubt => self.doubt(keyframes, map.0, budget),
            Job::SeekLoop => self.seek_loop(keyframes, budget),
            Job::Review(number) => self.review(keyframes, number, budget),
            Job::Follow | Job::Refit | Job::Link(_) | Job::FitLoop | Job::CloseLoop => {
                let fit = self.matcher.advance(keyframes, &self.matched, &self.panorama, budget)?;
                self.own = Guess::new(self.matcher.place, fit.score());
                match self.job {
                    Job::Link(number) => self.link(keyframes, number, &fit),
                    Job::FitLoop => Job::SearchLoop,
                    Job::CloseLoop => self.close_loop(keyframes, &fit),
                    _ => self.judge(&fit),
                }
            }
        })
    }

    /// The locator has brought the robot to a part of the graph that may be far from where it was lost.
    fn drop_anchor(&mut self, keyframes: &[Keyframe]) -> Job {
        let outlook = Outlook::new(self.place(), &self.panorama);
        let Some(&anchor) = nearest(keyframes, outlook, &|_| true).first() else {
            return Job::Idle;
        };
        (self.anchor, self.is_measured) = (anchor, false);
        Job::Choose
    }

    fn choose(&mut self, keyframes: &[Keyframe], budget: &Budget) -> Job {
        let place = self.belief.expected(self.scan().eye());
        let outlook = Outlook::new(place, &self.panorama);
        self.neighbours = nearest(keyframes, outlook, &|it| it.way() <= LOCAL);
        self.matched.clone_from(&self.neighbours);
        let gate = if self.belief.can_hurry(self.scan()) { LAST_GATE } else { NARROW };
        self.matcher.begin(place, gate, false);
        budget.spend(GLANCE_WORK * (self.panorama.len() + keyframes.len()) as i32);
        Job::Follow
    }

    fn judge(&mut self, fit: &Fit) -> Job {
        // A view that is partly new scores badly too, but nothing in it is seen through.
        let is_plain = fit.conflict() <= NO_CONFLICT && fit.share >= HALF && self.matcher.is_held();
        if self.job == Job::Follow && fit.score() < GOOD && !is_plain {
            self.belief.on_doubt(&self.panorama.surfaces.scan, self.matcher.place, fit);
            if self.belief.may_have_slipped(self.scan()) {
                self.search.begin(self.place(), SLIP);
                return Job::Search;
            }
        }
        let scan = &self.panorama.surfaces.scan;
        if self.belief.on_fit(scan, self.matcher.place, fit) { Job::Decide } else { Job::Idle }
    }

    /// Goes on from the `best` guess of a search, if that is clearly better than its own.
    fn refit(&mut self, best: Guess) -> Job {
        let more = (best.at.minus(self.own.at).rough_length() / PER_POINT).min(MOST_POINTS) as i8;
        let is_better = best.score - BETTER - more >= self.own.score;
        self.matcher.begin(if is_better { best } else { self.own }.place(), LAST_GATE, false);
        Job::Refit
    }

    fn review(&mut self, keyframes: &mut [Keyframe], number: u8, budget: &Budget) -> Job {
        let neighbour = self.neighbours.get(usize::from(number)).copied();
        let index = neighbour.or_else(|| self.next_in_sight(keyframes, budget));
        let is_recent = index.is_some_and(|it| usize::from(it) + RECENT >= keyframes.len());
        let Some(keyframe) = index.and_then(|it| keyframes.get_mut(usize::from(it))) else {
            return Job::Idle;
        };
        let change = review(keyframe, &self.panorama, (self.place(), self.turn), is_recent, budget);
        self.news.has_changed_a_wall |= change != Change::None;
        if let Change::Left(point) = change {
            self.mover.note(point);
        }
        if number + 1 < REVIEWS { Job::Review(number + 1) } else { Job::Idle }
    }

    /// The next keyframe that is no neighbour, but near enough to be seen from here.
    fn next_in_sight(&mut self, keyframes: &[Keyframe], budget: &Budget) -> Option<u16> {
        let (at, count) = (self.place().at, keyframes.len() as u16);
        (0..count).find_map(|_| {
            budget.spend(GLANCE_WORK / 2);
            self.reviewed = if self.reviewed + 1 < count { self.reviewed + 1 } else { 0 };
            let keyframe = keyframes.get(usize::from(self.reviewed))?;
            let is_near = keyframe.way() <= IN_SIGHT_WAY && keyframe.distance(at) < IN_SIGHT;
            (is_near && !self.neighbours.contains(&self.reviewed)).then_some(self.reviewed)
        })
    }
}
