//! Counts each call of a mapper.

use chip::meter::{Counter, Tally};
use pivot_planner::{Cols, Lidar, Mapper, Place, Ray, Width};

pub struct Meter<'a> {
    counter: &'a Counter,
    see: Tally,
    /// The calls of `locate` and `think`, which each do one slice.
    slice: Tally,
}

impl<'a> Meter<'a> {
    pub fn new(counter: &'a Counter) -> Self {
        Self { counter, see: Tally::default(), slice: Tally::default() }
    }

    pub fn see<const N: usize, const M: usize, const K: usize>(
        &mut self,
        mapper: &mut Mapper<N, M, K>,
        lidar: &Lidar,
        odometry: Place,
        rays: &[Ray],
    ) where
        Cols<M>: Width,
    {
        self.see.add(self.counter.count(|| mapper.see(lidar, odometry, rays)));
    }

    /// Thinks up to so many times, and then locates.
    pub fn tick<const N: usize, const M: usize, const K: usize>(
        &mut self,
        mapper: &mut Mapper<N, M, K>,
        odometry: Place,
        thoughts: u32,
    ) -> Option<Place>
    where
        Cols<M>: Width,
    {
        (0..thoughts).all(|_| self.slice.add(self.counter.count(|| mapper.think())));
        self.slice.add(self.counter.count(|| mapper.locate(odometry)))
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
