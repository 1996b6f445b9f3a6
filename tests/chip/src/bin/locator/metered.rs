//! A locator whose every call is counted.

use chip::meter::{Counter, Tally};
use pivot_planner::{Cols, Lidar, Locator, Map, Place, Ray, Width};

pub struct Metered<'a> {
    pub locator: Locator,
    counter: &'a Counter,
    see: Tally,
    /// The calls of `locate` and `think`, which each do one slice.
    slice: Tally,
}

impl<'a> Metered<'a> {
    pub fn new(counter: &'a Counter) -> Self {
        Self { locator: Locator::new(), counter, see: Tally::default(), slice: Tally::default() }
    }

    pub fn see(&mut self, lidar: &Lidar, odometry: Place, rays: &[Ray]) {
        self.see.add(self.counter.count(|| self.locator.see(lidar, odometry, rays)));
    }

    /// Thinks up to so many times, and then locates.
    pub fn tick<const N: usize, const M: usize>(
        &mut self,
        map: &Map<N, M>,
        odometry: Place,
        thoughts: u32,
    ) -> Option<Place>
    where
        Cols<M>: Width,
    {
        (0..thoughts).all(|_| self.slice.add(self.counter.count(|| self.locator.think(map))));
        self.slice.add(self.counter.count(|| self.locator.locate(map, odometry)))
    }

    /// The instructions of all calls so far.
    pub fn total(&self) -> u64 {
        self.see.sum + self.slice.sum
    }

    pub fn print(&self, group: &str) {
        self.see.print(group, "see");
        self.slice.print(group, "slice");
    }
}
