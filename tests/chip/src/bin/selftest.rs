//! The three planners against the oracle, on seeded floors.
#![no_std]
#![no_main]

use fastrand::Rng;
use pivot_planner::{Cols, Width};
use testkit::rounds::{Round, Tally};

/// The oracle takes 33 bytes a cell, and this many fit 16 KiB beside the planners.
const MOST_CELLS: usize = 260;
const ROUNDS: usize = 100;

#[chip::entry]
fn main() -> ! {
    let (mut rng, mut tally) = (Rng::with_seed(60063), Tally::default());
    check::<16, 16>(&mut rng, &mut tally);
    check::<7, 37>(&mut rng, &mut tally);
    check::<4, 65>(&mut rng, &mut tally);
    assert!(tally.answers == 1200 && tally.has_enough_routes());
    firmware::pass()
}

/// It is not inlined, so that the three sizes share their stack.
#[inline(never)]
fn check<const N: usize, const M: usize>(rng: &mut Rng, tally: &mut Tally)
where
    Cols<M>: Width,
{
    for number in 0..ROUNDS {
        let mut round = Round::<N, M, MOST_CELLS>::new(number, rng, tally);
        round.planner();
        round.drive_planner();
        round.body_planner();
    }
}
