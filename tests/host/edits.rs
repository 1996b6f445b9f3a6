//! Slices on a board that changes.

use fastrand::Rng;
use pivot_planner::Heading::East;
use pivot_planner::{Board, Cell, PlanError, Planner};
use testkit::judge::{count_slices, point};

use crate::query::{OMNI, Query, Target, any_grid, cell, empty_grid, pose, start_fault};
use crate::rig::{rig, some_rigs, steps};

#[derive(Debug, PartialEq)]
pub enum Model {
    Idle,
    Pending,
    Finished,
}

impl Model {
    /// Takes in what `advance` said.
    pub fn advance(&mut self, is_pending: bool) {
        assert!(*self == Self::Pending || !is_pending);
        if *self == Self::Pending && !is_pending {
            *self = Self::Finished;
        }
    }

    /// Checks an answer of `route` that is not that of a finished search on an unchanged board.
    pub fn check_error(&self, changed: bool, error: Option<&PlanError>) {
        let is_right = match (self, error) {
            (Self::Idle, Some(PlanError::Stale)) | (Self::Pending, Some(PlanError::Unfinished)) => {
                true
            }
            (Self::Pending, Some(PlanError::Stale)) => changed,
            (Self::Finished, Some(error)) => *error != PlanError::Unfinished,
            _ => false,
        };
        assert!(is_right, "{self:?}, changed: {changed}, {error:?}");
    }
}

#[test]
fn random_edits_slices_cancels_and_queries_match_the_model() {
    let mut rng = Rng::with_seed(10);
    let (mut optimal, mut survived, mut stale) = (0, 0, 0);
    for for_drive in [false, true] {
        for mut rig in some_rigs() {
            let mut grid = any_grid(rig.size(), &mut rng);
            rig.load(&grid);
            let mut query = Query::any(for_drive, &grid, &mut rng);
            // `changed` is whether the board, goal or drive has changed since `begin`.
            let (mut model, mut changed) = (Model::Idle, false);

            for _ in 0..20_000 {
                match rng.u8(..100) {
                    0 => {
                        grid = any_grid(rig.size(), &mut rng);
                        rig.load(&grid);
                        changed = true;
                    }
                    1..12 => {
                        for _ in 0..rng.usize(1..=1 + grid.cells.len() / 30) {
                            grid.set(point(grid.any_cell(&mut rng)), (rng.u8(..4) == 0).into());
                        }
                        rig.load(&grid);
                        changed = true;
                    }
                    12..14 => {
                        query =
                            Query { start: query.start, ..Query::any(for_drive, &grid, &mut rng) };
                        changed = true;
                    }
                    14..24 => {
                        query = Query::any(for_drive, &grid, &mut rng);
                        rig.begin(&query);
                        (model, changed) = (Model::Pending, false);
                    }
                    24 => {
                        query.check(&grid, rig.plan(&query));
                        (model, changed) = (Model::Finished, false);
                    }
                    25 => {
                        assert_eq!(rig.flood(&query).err(), query.target.fault(&grid));
                        model = Model::Idle;
                    }
                    26 => {
                        assert_eq!(rig.reach(&query, None).err(), start_fault(&grid, query.start));
                        model = Model::Idle;
                    }
                    27..75 => model.advance(rig.advance(&query, 1 << rng.u32(..14))),
                    _ => match (&model, rig.route(&query)) {
                        (Model::Finished, answer) if !changed => {
                            query.check(&grid, answer);
                            optimal += 1;
                        }
                        (Model::Finished, Ok(route)) => {
                            query.replay(&grid, route);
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
    }
    assert!(optimal > 500 && survived > 500 && stale > 500, "{optimal} {survived} {stale}");
}

/// Freeing a cell opens pivots between poses whose distances differ by more than 1. Modulo 3 the
/// farther one can then look closer, and the downhill walk goes round and round.
#[test]
fn freeing_any_one_cell_after_the_search_never_gives_a_bad_route() {
    let (mut rng, mut rig, mut stale) = (Rng::with_seed(11), rig::<8, 8>(), 0);
    for round in 0..3000 {
        let mut grid = any_grid(rig.size(), &mut rng);
        rig.load(&grid);
        let query = Query::any(round % 4 == 0, &grid, &mut rng);
        if rig.plan(&query).is_err() {
            continue;
        }
        for at in 0..grid.cells.len() {
            if std::mem::take(&mut grid.cells[at]) == 1 {
                rig.load(&grid);
                match rig.route(&query) {
                    Ok(route) => drop(query.replay(&grid, route)),
                    Err(error) => {
                        assert_eq!(error, PlanError::Stale);
                        stale += 1;
                    }
                }
                grid.cells[at] = 1;
            }
        }
    }
    assert!(stale > 0, "no freed cell misled the walk");
}

#[test]
fn an_edit_spoils_a_route_only_where_it_touches_it() {
    for costs in [None, Some(OMNI)] {
        for goal in [cell(0, 1), cell(0, 7)] {
            let (mut rig, query) = (
                rig::<8, 8>(),
                Query { costs, start: pose(0, 0, East), target: Target::Cell(goal) },
            );
            let planned = steps(rig.plan(&query));
            for (row, col) in (0..64).map(|at| (at / 8, at % 8)) {
                let mut grid = empty_grid((8, 8));
                grid.set((row, col), 1);
                rig.load(&grid);
                let is_touched = row == 0 && col <= goal.col.into();
                let expected = if is_touched { Err(PlanError::Stale) } else { planned.clone() };
                assert_eq!(steps(rig.route(&query)), expected);
            }
        }
    }
}

#[test]
fn a_change_in_the_middle_of_a_list_cannot_make_a_route_miss() {
    for costs in [None, Some(OMNI)] {
        let query = |middle| Query {
            costs,
            start: pose(0, 0, East),
            target: Target::Cells(vec![cell(7, 7), middle, cell(7, 6)]),
        };
        let mut rig = rig::<8, 8>();
        assert_eq!(rig.plan(&query(cell(0, 4))).map(|route| route.len()), Ok(3));
        assert_eq!(steps(rig.route(&query(cell(4, 0)))), Err(PlanError::Stale));
    }
}

#[test]
fn a_busy_sensor_does_not_starve_the_search() {
    for costs in [None, Some(OMNI)] {
        let (mut rig, mut grid) = (rig::<40, 65>(), empty_grid((40, 65)));
        let query = Query { costs, start: pose(0, 0, East), target: Target::Cell(cell(20, 30)) };
        rig.begin(&query);
        let quiet = count_slices(|| rig.advance(&query, 1));

        // The cell that flickers is farther from the goal than the start is, so it adds no work.
        rig.begin(&query);
        let busy = (1..=quiet).find(|_| {
            *grid.cells.last_mut().unwrap() ^= 1;
            rig.load(&grid);
            !rig.advance(&query, 1)
        });
        assert!(busy.is_some(), "edits held the search past its {quiet} slices");
        query.check(&grid, rig.route(&query));
    }
}

/// Two goals each have a door that leads away from the start. A door that shuts just before the
/// search would go through it, while the other opens, always leaves work for the next level.
#[test]
fn edits_cannot_keep_a_search_going_for_ever() {
    static DOORS: [Board<1, 40>; 2] = [
        Board::from_ascii("########....##...#####################.."),
        Board::from_ascii("#########...#....#####################.."),
    ];
    fn lasts(planner: &Planner<1, 40>, board: &Board<1, 40>, slices: u32) -> bool {
        let mut planner = planner.clone();
        planner.advance(board, &GOALS, 1).is_pending()
            && (slices == 1 || DOORS.iter().any(|board| lasts(&planner, board, slices - 1)))
    }
    const GOALS: [Cell; 2] = [Cell::new(0, 10), Cell::new(0, 15)];

    let mut planner = Planner::new();
    planner.begin(pose(0, 38, East));
    let slices = (1..100_000).find(|_| {
        let board = DOORS.iter().find(|board| lasts(&planner, board, 16)).unwrap_or(&DOORS[0]);
        planner.advance(board, &GOALS, 1).is_ready()
    });

    // Only the cap on levels ends it, which is twice the cells plus twice the largest side. The
    // first level is that side less a goal's column. Each takes a slice for its one tile, and a
    // slice to move on. Fewer slices would mean that the doors did not feed the search to the end.
    let (cells, largest_side) = (40, 1024);
    let slices_from = |column| 2 * (2 * (cells + largest_side) - (largest_side - column));
    let expected = slices_from(0)..slices_from(cells);
    assert!(slices.is_some_and(|slices| expected.contains(&slices)), "{slices:?} {expected:?}");
}
