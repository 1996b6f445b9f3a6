//! A body's search in slices, on a board that changes.

use fastrand::Rng;
use pivot_planner::{Heading, PlanError};
use testkit::bodies::Size;
use testkit::judge::point;

use super::legs::assert_clear;
use super::{Trip, rig};
use crate::edits::Model;
use crate::query::{Target, cell, empty_grid, pose};

#[test]
fn random_edits_slices_cancels_and_queries_match_the_model() {
    let mut rng = Rng::with_seed(15);
    let (mut optimal, mut survived, mut stale) = (0, 0, 0);
    for mut rig in [rig::<12, 12>(), rig::<20, 40>()] {
        let (mut grid, mut trip) = Trip::any(&mut *rig, &mut rng);
        // `changed` is whether the board, goal or body has changed since `begin`.
        let (mut model, mut changed) = (Model::Idle, false);

        for _ in 0..30_000 {
            match rng.u8(..100) {
                0..14 => {
                    for _ in 0..rng.usize(1..=grid.cells.len() / 30) {
                        grid.set(point(grid.any_cell(&mut rng)), (rng.u8(..8) == 0).into());
                    }
                    rig.load(&grid);
                    changed = true;
                }
                14 => {
                    let size = if rng.bool() { trip.size } else { Size::any(3, &mut rng) };
                    trip = Trip { start: trip.start, ..Trip::any_on(&grid, size, &mut rng) };
                    changed = true;
                }
                15..24 => {
                    (grid, trip) = Trip::any(&mut *rig, &mut rng);
                    rig.begin(&trip);
                    (model, changed) = (Model::Pending, false);
                }
                24 => {
                    trip.check(&grid, rig.plan(&trip));
                    (model, changed) = (Model::Finished, false);
                }
                25 => {
                    assert_eq!(rig.reach(&trip, None).err(), trip.start_fault(&grid));
                    model = Model::Idle;
                }
                26..75 => model.advance(rig.advance(&trip, 1 << rng.u32(..12))),
                _ => match (&model, rig.route(&trip)) {
                    (Model::Finished, answer) if !changed => {
                        optimal += usize::from(trip.check(&grid, answer))
                    }
                    (Model::Finished, Ok(route)) => {
                        trip.replay(&grid, &route);
                        assert_clear(&grid, &trip, route.legs());
                        survived += 1;
                    }
                    (_, answer) => {
                        model.check_error(changed, answer.as_ref().err());
                        stale += usize::from(
                            model == Model::Finished && answer.err() == Some(PlanError::Stale),
                        );
                    }
                },
            }
        }
    }
    assert!(optimal > 500 && survived > 500 && stale > 500, "{optimal} {survived} {stale}");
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
