//! The global planner: a path for a disc, found in slices while the robot drives on.
//!
//! ```text
//! replan     the path that is being driven, and when to search for another
//! search     the steps of one search, and the attempts that it makes
//! inflate    the cells that a disc touches
//! wavefront  a breadth-first search of the cells that have room for it
//! smooth     pulls the walk along those cells taut
//! ```

mod attempt;
mod inflate;
mod path;
mod replan;
mod search;
mod smooth;
mod wavefront;

pub(crate) use attempt::{Obstruction, tightest};
pub(super) use attempt::{World, check_cells};
pub(super) use path::Path;
pub(super) use replan::GlobalPlanner;
pub(super) use search::Endpoints;
pub(crate) use wavefront::Reachable;
