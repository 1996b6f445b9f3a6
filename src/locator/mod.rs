//! Finds and follows the robot's place on a saved map.
//!
//! This file runs the steps of [`crate::scan`] in slices, and [`belief`] decides what to make of
//! their results.

mod belief;
mod doubt;

pub use belief::LocatorStatus;
use belief::{Belief, Scope};

use crate::board::{Cols, Grid, Map, Width};
use crate::budget::Budget;
use crate::describe::describe;
use crate::geometry::{Fix, Place};
use crate::robot::{Lidar, Ray};
use crate::scan::{
    CorrelativeSearch, GUESSES, Guess, Guesses, Icp, Prior, Surfaces, Travel, Turn, Walls,
};

/// The guesses that a search near the last place keeps.
const NEAR_GUESSES: u8 = 8;

/// The work of a slice of a search.
const SLICE: i32 = 110_000;

/// Says where the robot is on a saved map, from its odometry and its lidar's rays.
///
/// It starts from a known place or from none, notices when it is carried off, and gives no place
/// rather than a doubtful one. It takes about 1,500 bytes whatever the map, and a new one is all
/// zero. The [manual](crate::guide::locator) says what a lost robot should do.
///
/// ```
/// use pivot_planner::{Angle, Board, Lidar, Locator, Map, Place, Point, Ray, Scale};
///
/// // A room of 4 m by 3 m, whose walls are in the middle of the board's outer cells.
/// let walls = Board::<61, 81>::from_fn(|cell| cell.row % 60 == 0 || cell.col % 80 == 0);
/// let map = Map::new(&walls, Scale::new(50, Point::new(-25, 3_025)));
/// const LIDAR: Lidar = Lidar::counter_clockwise(0, 0);
///
/// // What the lidar sees from (1000, 1000), facing east.
/// let ray = |degrees: i32| {
///     let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
///     let range = f64::min((3e3 / cos).max(-1e3 / cos), (2e3 / sin).max(-1e3 / sin));
///     Ray::new(Angle::from_degrees(degrees), range as u16)
/// };
///
/// // The robot is told a place that is 180 mm off.
/// let (mut locator, odometry) = (Locator::new(), Place::ORIGIN);
/// locator.start_at(Place::new(Point::new(1_150, 900), Angle::ZERO), odometry);
/// for degrees in 0..360 {
///     locator.see(&LIDAR, odometry, &[ray(degrees)]);
/// }
/// while locator.think(&map) {}
///
/// let Point { x, y } = locator.locate(&map, odometry).unwrap().at;
/// assert!(x.abs_diff(1_000) < 10 && y.abs_diff(1_000) < 10);
/// ```
#[derive(Clone)]
// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct Locator {
    job: Job,
    scope: Scope,
    search: CorrelativeSearch,
    belief: Belief,
    icp: Icp,
    /// What the job's scan made of the believed place.
    own: Guess,
    /// What `locate` last gave.
    given: Option<Fix>,
    travel: Travel,
    /// The scan that the job is about. Turns that end during the job are dropped.
    surfaces: Surfaces,
    guesses: Guesses,
    turn: Turn,
}

/// The steps that a scan goes through. Most scans end at `Follow`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Job {
    Idle,
    FindNormals,
    /// Fit the believed place.
    Follow,
    /// Hold its doubt against the keep-out zones.
    Heed,
    Search,
    /// Fit the guess with this index.
    Weigh(u8),
}

impl Locator {
    /// A locator that does not know where it is.
    #[must_use]
    pub const fn new() -> Self {
        const {
            Self {
                travel: Travel::ZERO,
                turn: Turn::ZERO,
                belief: Belief::ZERO,
                job: Job::Idle,
                surfaces: Surfaces::ZERO,
                icp: Icp::new(Place::ORIGIN, Prior::Rough),
                given: None,
                own: Guess::new(Place::ORIGIN, 0),
                scope: Scope::Everywhere,
                search: CorrelativeSearch::NONE,
                guesses: Guesses::ZERO,
            }
        }
    }

    /// Tells it that the robot is at `place`, such as its dock, while the odometry says
    /// `odometry`. The place may be 200 mm and 5 degrees off. It is believed until the rays say
    /// otherwise. If it is far from the place that the locator had, the next turn of the lidar must
    /// come first.
    pub fn start_at(&mut self, place: Place, odometry: Place) {
        self.forget();
        self.belief = Belief::told(Fix { place, odometry }, self.travel.update(odometry));
    }

    /// Drops the place, and searches the map afresh. Call it when a switch says that the robot has
    /// been lifted, when the odometry is reset, and when the map is changed for another.
    pub fn forget(&mut self) {
        self.turn.abandon();
        (self.belief, self.job) = (Belief::ZERO, Job::Idle);
    }

    /// Takes any number of `rays`, in the order in which the lidar measured them, and the odometry
    /// of that moment. Give it those with no range too. It only stores them, so it is quick.
    pub fn see(&mut self, lidar: &Lidar, odometry: Place, rays: &[Ray]) {
        let travel = self.travel.update(odometry);
        self.belief.on_travel(travel);
        self.turn.add::<false>(lidar, odometry, travel, rays, |scan| {
            if matches!(self.job, Job::Idle | Job::FindNormals) {
                self.surfaces.scan.take(scan);
                self.job = Job::FindNormals;
            }
        });
    }

    /// Does one slice of work, and gives the robot's place at `odometry`. While there is none,
    /// [`status`](Self::status) says why.
    pub fn locate<const N: usize, const M: usize>(
        &mut self,
        map: &Map<'_, N, M>,
        odometry: Place,
    ) -> Option<Place>
    where
        Cols<M>: Width,
    {
        self.think(map);
        self.give(odometry)
    }

    /// Does one more slice of work, and says whether any is left. Call it in idle time, and a lost
    /// robot finds itself sooner. Only new rays bring new work, so a loop on it ends.
    pub fn think<const N: usize, const M: usize>(&mut self, map: &Map<'_, N, M>) -> bool
    where
        Cols<M>: Width,
    {
        if self.job != Job::Idle {
            self.job = self.work(&Walls::of(map), &Grid::of(map));
        }
        self.job != Job::Idle
    }

    /// Whether it has a place, and if not, why.
    #[must_use]
    pub const fn status(&self) -> LocatorStatus {
        self.belief.status()
    }

    /// The percentage of its last scan that lay on the map's walls, at the place that it believed. In
    /// a tidy home that is 80 or more, and under 35 it gives the place up.
    #[must_use]
    pub const fn fit(&self) -> u8 {
        if self.belief.has_place() { self.own.on as u8 } else { 0 }
    }

    /// How many millimetres its place may be off, beyond the usual few centimetres. It grows along a
    /// bare corridor, and shrinks when a wall across that comes into view.
    #[must_use]
    pub const fn doubt(&self) -> u32 {
        self.belief.doubt.millimetres()
    }

    pub(crate) fn has_work(&self) -> bool {
        self.job != Job::Idle
    }

    /// The place at `odometry`, unless it is in doubt.
    #[inline(always)]
    pub(crate) fn place(&self, odometry: Place) -> Option<Place> {
        self.belief.place(odometry).filter(|_| self.status() == LocatorStatus::Found)
    }

    /// What `locate` gives, with no work: the same, unless it has leapt from the last that was given.
    pub(crate) fn give(&mut self, odometry: Place) -> Option<Place> {
        self.belief.on_travel(self.travel.update(odometry));
        let place = self.place(odometry);
        let (fix, last) = (place.map(|place| Fix { place, odometry }), self.given.take());
        // A locator that gets no rays would wait for ever for the next turn.
        if self.surfaces.scan.len() > 0
            && last.zip(fix).is_some_and(|(last, fix)| last.leaps_to(&fix))
        {
            self.belief.on_leap();
            return None;
        }
        self.given = fix;
        place
    }

    /// Does a slice of the job, and gives the job that is left.
    fn work(&mut self, walls: &Walls<'_>, grid: &Grid<'_>) -> Job {
        match self.job {
            Job::Idle => Job::Idle,
            Job::FindNormals => self.begin(walls),
            Job::Follow => {
                let Some(fit) = self.icp.advance(walls, &self.surfaces) else { return self.job };
                self.own = Guess::fitted(self.icp.place, fit);
                match self.belief.on_fit(&self.surfaces.scan, self.icp.place, fit) {
                    Some(scope) => self.search(walls, scope),
                    None if fit.corridor.is_some() && !self.belief.doubt.is_ordinary() => Job::Heed,
                    None => {
                        self.belief.is_near_a_zone &= !self.belief.doubt.is_ordinary();
                        Job::Idle
                    }
                }
            }
            Job::Heed => {
                let (doubt, scan) = (self.belief.doubt, &self.surfaces.scan);
                self.belief.is_near_a_zone = doubt.reaches_a_zone(grid, self.own.at, scan);
                Job::Idle
            }
            Job::Search => {
                let budget = &Budget::new(SLICE);
                let is_done = self.search.advance(walls, &self.surfaces, &mut self.guesses, budget);
                if is_done { self.weigh(0) } else { Job::Search }
            }
            Job::Weigh(index) => {
                let Some(fit) = self.icp.advance(walls, &self.surfaces) else { return self.job };
                if let Some(guess) = self.guesses.get_mut(index) {
                    *guess = Guess::fitted(self.icp.place, fit);
                }
                self.weigh(index + 1)
            }
        }
    }

    fn begin(&mut self, walls: &Walls<'_>) -> Job {
        let has_points = self.surfaces.scan.len() > 0;
        self.belief.on_scan(has_points);
        if !has_points {
            return Job::Idle;
        }
        self.surfaces.find_normals();
        let Some(place) = self.belief.place(self.surfaces.scan.eye()) else {
            return self.search(walls, Scope::Everywhere);
        };
        self.icp = Icp::new(place, self.belief.prior(&self.surfaces.scan));
        Job::Follow
    }

    fn search(&mut self, walls: &Walls<'_>, scope: Scope) -> Job {
        let (search, room) = match scope {
            Scope::Everywhere => (CorrelativeSearch::everywhere(walls), GUESSES),
            Scope::Near => (CorrelativeSearch::near(walls, self.own.place()), NEAR_GUESSES),
        };
        (self.scope, self.search) = (scope, search);
        self.guesses.clear(room);
        Job::Search
    }

    /// Goes on to the guess at `index`, or after the last one to the verdict.
    fn weigh(&mut self, index: u8) -> Job {
        if let Some(guess) = self.guesses.get_mut(index) {
            self.icp = Icp::new(guess.place(), Prior::Searched);
            return Job::Weigh(index);
        }
        let scan = &self.surfaces.scan;
        let own = self.belief.has_place().then_some(&self.own);
        self.belief.on_search(scan, self.scope, &self.guesses, own);
        Job::Idle
    }
}

impl Default for Locator {
    fn default() -> Self {
        Self::new()
    }
}

describe! {
    /// Its status: `Locator { Found }`.
    impl[] Locator;
    |self, f| { put!(f, "Locator {{ {:?} }}", self.status()) }
}
