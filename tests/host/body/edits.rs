//! A body's search in slices, on a board that changes.

use fastrand::Rng;
use pivot_planner::{BodyRoute, Heading, PlanError};
use testkit::bodies::Size;

use super::legs::assert_clear;
use super::{Trip, rig};
use crate::edits::{Modelled, follow_the_model};
use crate::query::{Grid, Target, cell, empty_grid, pose};
use crate::rig::Rig;

impl Modelled for Trip {
    const SPARSENESS: u8 = 8;

    fn afresh(&self, rig: &mut dyn Rig<Self>, rng: &mut Rng) -> (Grid, Self) {
        Self::any(rig, rng)
    }

    fn varied(&self, grid: &Grid, rng: &mut Rng) -> Self {
        let size = if rng.bool() { self.size } else { Size::any(3, rng) };
        Self { start: self.start, ..Self::any_on(grid, size, rng) }
    }

    fn search_everywhere(&self, rig: &mut dyn Rig<Self>, grid: &Grid, _: &mut Rng) {
        assert_eq!(rig.reach(self, None).err(), self.start_fault(grid));
    }

    fn assert_optimal(&self, grid: &Grid, answer: Result<BodyRoute<'_>, PlanError>) {
        self.check(grid, answer);
    }

    fn assert_safe(&self, grid: &Grid, route: BodyRoute<'_>) {
        self.replay(grid, &route);
        assert_clear(grid, self, route.legs());
    }
}

#[test]
fn random_edits_slices_cancels_and_queries_match_the_model() {
    let (_, first) = Trip::any(&mut *rig::<12, 12>(), &mut Rng::with_seed(15));
    follow_the_model(vec![rig::<12, 12>(), rig::<20, 40>()], first);
}

#[test]
fn an_edit_that_takes_only_the_room_to_turn_spoils_the_route() {
    // It is 5 cells by 1, so the cells diagonally next to its axle matter only in a turn.
    let size = Size { cell: 100, corner: (200, 10), padding: 10 };
    let trip = Trip { size, start: pose(3, 3, Heading::East), target: Target::Cell(cell(8, 3)) };
    let (mut rig, mut grid) = (rig::<12, 12>(), empty_grid((12, 12)));
    assert!(trip.check(&grid, rig.plan(&trip)));
    assert!(trip.check(&grid, rig.route(&trip)));

    grid.set((2, 2), 1);
    rig.load(&grid);
    for heading in [Heading::East, Heading::South] {
        assert_eq!(rig.room(&size.body(), pose(3, 3, heading)), (true, false));
    }
    assert_eq!(rig.route(&trip).err(), Some(PlanError::Stale));
}
