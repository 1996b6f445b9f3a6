//! The kernel of `Planner`: a breadth-first search from the goal, 32 columns at a time, in detour
//! order.
//!
//! A pose's *level* is its distance from the goal plus an estimate of its distance to the start.
//! A move adds 0, 1 or 2 to the level: what it *wastes*. Levels are finished in turn, so when the
//! start is visited, so is every pose on every shortest route, each with its true distance.
//!
//! The unit of work is a *tile*: 32 columns of a *band*, which is two neighbouring rows.
//! [`agenda`] is the queue, and [`labels`] is the visited bitmap.

mod agenda;
mod labels;
mod two_cells;

pub(crate) use two_cells::TwoCellKernel;
