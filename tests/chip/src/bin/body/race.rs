//! One trip: `plan` beside the baseline, and reading its legs.

use core::hint::black_box;

use chip::figure;
use chip::meter::{Counter, stack_peak};
use pivot_planner::{Board, BodyPlanner, Cell, Cols, Pose, Width};
use testkit::bodies::Size;

use crate::baseline::Baseline;

/// The figures that are the worst or the sum over all trips.
#[derive(Default)]
pub struct Totals {
    pub slowest_leg: u32,
    pub stack: u32,
    pub stack_in_slices: u32,
}

/// Prints the figures of a trip as those of case `name`, if it has a route, and says whether it
/// has.
#[inline(never)]
pub fn race<const N: usize, const M: usize>(
    (counter, totals): (&Counter, &mut Totals),
    (name, number): (&str, usize),
    board: &Board<N, M>,
    (size, start, goal): (Size, Pose, Cell),
) -> bool
where
    Cols<M>: Width,
{
    let (mut planner, body) = (BodyPlanner::new(), &size.body());
    let (route, plan) = counter.count(|| planner.plan(board, body, start, goal).ok());
    let Some(route) = route else { return false };
    let mut textbook = Baseline::new(board, size);
    let (cost, baseline) = counter.count(|| textbook.cost(start, goal));
    assert_eq!(Some(route.cost()), cost);

    let (mut legs, mut all_legs, mut length, mut at) = (route.legs(), 0, 0, start.rear);
    while let (Some(leg), count) = counter.count(|| legs.next()) {
        assert!(leg.from == at && body.distance_to_obstacle(board, leg, 0).is_none());
        let square = |a: u16, b: u16| u64::from(a.abs_diff(b)).pow(2);
        length += (1_000_000 * (square(at.row, leg.to.row) + square(at.col, leg.to.col))).isqrt();
        (at, all_legs, totals.slowest_leg) =
            (leg.to, all_legs + count, count.max(totals.slowest_leg));
    }
    assert_eq!(at, goal);
    figure!(plan, "plan/{name}/{number}");
    figure!(baseline, "baseline/{name}/{number}");
    figure!(all_legs / route.cost(), "legs-per-cost/{name}/{number}");
    figure!(length as u32 / route.cost(), "length-per-1000/{name}/{number}");
    drop((legs, route));

    let read =
        |route: pivot_planner::BodyRoute<'_>| route.legs().for_each(|leg| _ = black_box(leg));
    let ((), whole) = stack_peak(|| planner.plan(board, body, start, goal).map_or((), read));
    let ((), sliced) = stack_peak(|| {
        planner.begin(start);
        while planner.advance(board, body, goal, 1 << 16).is_pending() {}
        planner.route(board, body, goal).map_or((), read)
    });
    (totals.stack, totals.stack_in_slices) =
        (whole.max(totals.stack), sliced.max(totals.stack_in_slices));
    true
}
