//! `begin`, `advance` and `route` on a board that stays as it is.

use std::sync::Mutex;

use fastrand::Rng;
use pivot_planner::Heading::{East, South, West};
use pivot_planner::{Cols, Goal, PlanError, Planner, Width};
use testkit::floors::Kind;
use testkit::judge;
use testkit::oracle::{Grid, UNREACHED};

use crate::query::{OMNI, Query, Target, any_grid, cell, empty_grid, least_costs, pose};
use crate::rig::{Rig, rig, some_rigs, steps};

/// The number of slices that a whole search takes.
fn slices(rig: &mut dyn Rig, query: &Query, budget: u32) -> u32 {
    rig.begin(query);
    judge::count_slices(|| rig.advance(query, budget))
}

#[test]
fn any_slicing_gives_the_route_of_plan() {
    let mut rng = Rng::with_seed(8);
    for mut rig in some_rigs() {
        for round in 0..200 {
            let grid = any_grid(rig.size(), &mut rng);
            rig.load(&grid);
            let query = Query::any(round % 2 == 0, &grid, &mut rng);
            let planned = steps(rig.plan(&query));

            // Something else is cancelled half-way first.
            let other = Query::any(round % 2 == 0, &grid, &mut rng);
            rig.begin(&other);
            rig.advance(&other, rng.u32(..200));

            let most = [1, 5, 300][rng.usize(..3)];
            rig.begin(&query);
            judge::count_slices(|| rig.advance(&query, rng.u32(..=most)));
            assert_eq!(steps(rig.route(&query)), planned, "{query:?}");
            query.check(&grid, rig.route(&query));
        }
    }
}

#[test]
fn a_slice_does_exactly_its_budget_and_at_least_one_unit() {
    let (mut rng, mut rig) = (Rng::with_seed(9), rig::<40, 65>());
    for round in 0..40 {
        let grid = any_grid(rig.size(), &mut rng);
        rig.load(&grid);
        let query = Query::any(round % 2 == 0, &grid, &mut rng);
        let units = slices(&mut *rig, &query, 1);
        for budget in [0, 2, 7, u32::MAX] {
            assert_eq!(slices(&mut *rig, &query, budget), units.div_ceil(budget.max(1)));
        }
    }
}

#[test]
fn a_drive_passes_over_128_blocked_members_in_a_unit() {
    let (mut rig, mut grid) = (rig::<4, 1024>(), empty_grid((4, 1024)));
    (0..1024).for_each(|col| grid.set((3, col), 1));
    rig.load(&grid);
    let [one, most, more] = [1, 128, 129].map(|members| {
        let target = Target::Rect(cell(3, 0), cell(3, members - 1));
        slices(&mut *rig, &Query { costs: Some(OMNI), start: pose(0, 0, East), target }, 1)
    });
    assert_eq!([most, more], [one, one + 1]);
}

#[test]
fn calls_in_the_wrong_order_say_to_begin_again() {
    for costs in [None, Some(OMNI)] {
        let mut rig = rig::<8, 8>();
        let query = Query { costs, start: pose(0, 0, East), target: Target::Cell(cell(7, 7)) };
        let moves = |rig: &dyn Rig| rig.route(&query).map(|route| route.len());

        assert_eq!(moves(&*rig), Err(PlanError::Stale));
        assert!(!rig.advance(&query, 1));
        assert_eq!(moves(&*rig), Err(PlanError::Stale));

        rig.begin(&query);
        judge::count_slices(|| {
            assert_eq!(moves(&*rig), Err(PlanError::Unfinished));
            rig.advance(&query, 1)
        });
        assert_eq!(moves(&*rig), Ok(13));
        assert!(!rig.advance(&query, 1));
        assert_eq!(moves(&*rig), Ok(13));

        rig.begin(&query);
        assert!(rig.flood(&query).is_ok());
        assert!(!rig.advance(&query, 1));
        assert_eq!(moves(&*rig), Err(PlanError::Stale));
    }
}

#[test]
fn another_goal_or_drive_says_to_begin_again() {
    let (a, b, c) = (cell(7, 7), cell(7, 6), cell(6, 7));
    let (p, q) = (pose(6, 6, East), pose(6, 6, South));
    let targets = [
        Target::Cell(a),
        Target::Cell(b),
        Target::Cell(c),
        Target::Cell(cell(9, 9)),
        Target::Rect(a, b),
        Target::Cells(vec![a, b]),
        Target::Cells(vec![a, c]),
        Target::Cells(vec![c, b]),
        Target::Cells(vec![a, c, b]),
        Target::Cells(vec![p.rear]),
        Target::Pose(p),
        Target::Pose(q),
        Target::Pose(pose(6, 6, pivot_planner::Heading::North)),
        Target::Poses(vec![p, q]),
        Target::RearOn(p.rear),
        Target::FrontOn(p.rear),
        Target::FrontOn(cell(0, 1)),
        Target::Cells(vec![cell(0, 1)]),
        Target::Pose(pose(u16::MAX, 0, East)),
        Target::Pose(pose(u16::MAX, 0, South)),
    ];
    let query =
        |costs, target: &Target| Query { costs, start: pose(0, 0, East), target: target.clone() };
    let planner: Vec<_> = targets[..10].iter().map(|target| query(None, target)).collect();
    let mut drives: Vec<_> = targets.iter().map(|target| query(Some(OMNI), target)).collect();
    drives.push(query(Some([2; 8]), &targets[0]));

    let mut rig = rig::<8, 8>();
    for queries in [planner, drives] {
        for first in &queries {
            for second in queries.iter().filter(|&second| second != first) {
                // After the search, which a wrong question does not spoil.
                let planned = steps(rig.plan(first));
                assert!(!rig.advance(second, 1));
                assert_eq!(steps(rig.route(second)), Err(PlanError::Stale), "{first:?} {second:?}");
                assert_eq!(steps(rig.route(first)), planned);

                // During it.
                rig.begin(first);
                assert!(rig.advance(first, 1));
                assert!(!rig.advance(second, 1));
                assert_eq!(steps(rig.route(first)), Err(PlanError::Stale));
            }
        }
    }
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn work_per_pose_grows_little_from_100_to_1000_a_side() {
    static LARGE: Mutex<Planner<1000>> = Mutex::new(Planner::new());
    /// With the start walled into one corner, the search visits every pose that reaches the other.
    fn units<const N: usize>(kind: Kind, planner: &mut Planner<N>) -> f64
    where
        Cols<N>: Width,
    {
        let (mut grid, goal) = (empty_grid((N, N)), cell(N as u16 - 1, N as u16 - 1));
        grid.draw(kind, &mut Rng::with_seed(7));
        for (point, value) in [((0, 0), 0), ((0, 1), 0), ((0, 2), 1), ((1, 0), 1), ((1, 1), 1)] {
            grid.set(point, value);
        }
        // A clearing, so that chance does not shut the goal in.
        (0..36).for_each(|at| grid.set((N as i32 - 1 - at / 6, N as i32 - 1 - at % 6), 0));
        let best = least_costs(&grid, &OMNI, [judge::robot(pose(goal.row, goal.col, West))]);
        let poses = best.iter().filter(|&&cost| cost != UNREACHED).count() / 2;
        assert!(poses > N * N / 2);

        let board = judge::board(&grid);
        planner.begin(pose(0, 0, East));
        let units = judge::count_slices(|| planner.advance(&board, goal, 1).is_pending());
        assert_eq!(planner.route(&board, goal).err(), Some(PlanError::NoRoute));
        f64::from(units) / poses as f64
    }
    for (name, kind) in Kind::ALL {
        let ratio =
            units(kind, &mut LARGE.lock().unwrap()) / units::<100>(kind, &mut Planner::new());
        assert!(ratio <= 1.5, "{name}: {ratio}");
    }
}

/// A search that read its goal again on every level would grow with the area times the side.
#[test]
fn work_for_a_large_goal_grows_with_the_area_to_1024_a_side() {
    static LARGE: Mutex<Planner<1024>> = Mutex::new(Planner::new());
    /// For the lower half, for all of the floor, and for a list of its last tenth.
    fn units_per_cell<const N: usize>(kind: Kind, planner: &mut Planner<N>) -> [f64; 3]
    where
        Cols<N>: Width,
    {
        let mut grid = Grid { rows: N as i32, cols: N as i32, cells: vec![0; N * N] };
        grid.draw(kind, &mut Rng::with_seed(3));
        let (board, side) = (judge::board(&grid), N as u16);
        let rows_from = |row| Goal::rect(cell(row, 0), cell(side - 1, side - 1));
        let listed: Vec<_> = (side - side / 10..side)
            .flat_map(|row| (0..side).map(move |col| cell(row, col)))
            .collect();
        [rows_from(side / 2), rows_from(0), Goal::any_of(&listed)].map(|goal| {
            planner.begin(pose(0, 0, East));
            let units = judge::count_slices(|| planner.advance(&board, goal, 1).is_pending());
            assert!(planner.route(&board, goal).is_ok());
            f64::from(units) / (N * N) as f64
        })
    }
    for kind in [Kind::Open, Kind::Rooms, Kind::Serpentine] {
        let small = units_per_cell::<100>(kind, &mut Planner::new());
        let large = units_per_cell(kind, &mut LARGE.lock().unwrap());
        for (small, large) in small.into_iter().zip(large) {
            assert!(large <= 1.5 * small, "{kind:?}: {small} and {large}");
        }
    }
}
