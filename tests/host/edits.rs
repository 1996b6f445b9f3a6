//! Slices on a board that changes.

use fastrand::Rng;
use pivot_planner::Heading::East;
use pivot_planner::{Board, Cell, PlanError, Planner, Route};
use testkit::judge::{count_slices, point};

use crate::query::{Grid, OMNI, Query, Target, any_grid, cell, empty_grid, pose, start_fault};
use crate::rig::{Question, Rig, rig, some_rigs, steps};

/// What the model needs to know about a kind of question.
pub trait Modelled: Question + Sized {
    /// One in this many of the cells that are edited ends up blocked.
    const SPARSENESS: u8;
    /// A new floor, and a question of the same kind on it.
    fn afresh(&self, rig: &mut dyn Rig<Self>, rng: &mut Rng) -> (Grid, Self);
    /// Another goal or robot, from the same start.
    fn varied(&self, grid: &Grid, rng: &mut Rng) -> Self;
    /// Makes a search that leaves no route behind, and checks its error.
    fn search_everywhere(&self, rig: &mut dyn Rig<Self>, grid: &Grid, rng: &mut Rng);
    fn assert_optimal(&self, grid: &Grid, answer: Result<Self::Route<'_>, PlanError>);
    fn assert_safe(&self, grid: &Grid, route: Self::Route<'_>);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Model {
    Idle,
    Pending,
    Finished,
}

/// Makes random edits, slices, cancels and queries on each rig, with questions like `first`.
pub fn follow_the_model<Q: Modelled>(rigs: Vec<Box<dyn Rig<Q>>>, first: Q) {
    let (mut rng, mut optimal, mut survived, mut stale) = (Rng::with_seed(10), 0, 0, 0);
    for mut rig in rigs {
        let (mut grid, mut question) = first.afresh(&mut *rig, &mut rng);
        // `changed` is whether the board, goal or robot has changed since `begin`.
        let (mut model, mut changed) = (Model::Idle, false);
        for _ in 0..30_000 {
            match rng.u8(..100) {
                0 => (grid, changed) = (question.afresh(&mut *rig, &mut rng).0, true),
                1..13 => {
                    for _ in 0..rng.usize(1..=1 + grid.cells.len() / 30) {
                        let is_blocked = rng.u8(..Q::SPARSENESS) == 0;
                        grid.set(point(grid.any_cell(&mut rng)), is_blocked.into());
                    }
                    rig.load(&grid);
                    changed = true;
                }
                13..15 => (question, changed) = (question.varied(&grid, &mut rng), true),
                15..24 => {
                    (grid, question) = question.afresh(&mut *rig, &mut rng);
                    rig.begin(&question);
                    (model, changed) = (Model::Pending, false);
                }
                24 => {
                    question.assert_optimal(&grid, rig.plan(&question));
                    (model, changed) = (Model::Finished, false);
                }
                25..27 => {
                    question.search_everywhere(&mut *rig, &grid, &mut rng);
                    model = Model::Idle;
                }
                27..75 => match (model, rig.advance(&question, 1 << rng.u32(..14))) {
                    (Model::Pending, false) => model = Model::Finished,
                    (_, is_pending) => assert!(model == Model::Pending || !is_pending),
                },
                _ => match (model, rig.route(&question)) {
                    (Model::Finished, answer) if !changed => {
                        optimal += usize::from(answer.is_ok());
                        question.assert_optimal(&grid, answer);
                    }
                    (Model::Finished, Ok(route)) => {
                        question.assert_safe(&grid, route);
                        survived += 1;
                    }
                    (Model::Finished, Err(error)) => {
                        assert_ne!(error, PlanError::Unfinished);
                        stale += usize::from(error == PlanError::Stale);
                    }
                    (Model::Pending, Err(PlanError::Stale)) => assert!(changed),
                    (Model::Pending, answer) => {
                        assert_eq!(answer.err(), Some(PlanError::Unfinished))
                    }
                    (Model::Idle, answer) => assert_eq!(answer.err(), Some(PlanError::Stale)),
                },
            }
        }
    }
    assert!(optimal > 500 && survived > 500 && stale > 500, "{optimal} {survived} {stale}");
}

impl Modelled for Query {
    const SPARSENESS: u8 = 4;

    fn afresh(&self, rig: &mut dyn Rig, rng: &mut Rng) -> (Grid, Self) {
        let grid = any_grid(rig.size(), rng);
        rig.load(&grid);
        let query = Self::any(self.costs.is_some(), &grid, rng);
        (grid, query)
    }

    fn varied(&self, grid: &Grid, rng: &mut Rng) -> Self {
        Self { start: self.start, ..Self::any(self.costs.is_some(), grid, rng) }
    }

    fn search_everywhere(&self, rig: &mut dyn Rig, grid: &Grid, rng: &mut Rng) {
        match rng.bool() {
            true => assert_eq!(rig.flood(self).err(), self.target.fault(grid)),
            false => assert_eq!(rig.reach(self, None).err(), start_fault(grid, self.start)),
        }
    }

    fn assert_optimal(&self, grid: &Grid, answer: Result<Route<'_>, PlanError>) {
        self.check(grid, answer);
    }

    fn assert_safe(&self, grid: &Grid, route: Route<'_>) {
        self.replay(grid, route);
    }
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn random_edits_slices_cancels_and_queries_match_the_model() {
    for costs in [None, Some(OMNI)] {
        let first = Query { costs, start: pose(0, 0, East), target: Target::Cell(cell(0, 0)) };
        follow_the_model(some_rigs(), first);
    }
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
