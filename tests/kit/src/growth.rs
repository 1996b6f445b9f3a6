//! A question that makes the search visit every pose it can reach, for comparing board sizes.

use fastrand::Rng;
use pivot_planner::{Board, Cell, Cols, Heading, PlanError, Planner, Pose, Width};

use crate::floors::Kind;
use crate::judge::{self, robot};
use crate::oracle::{Grid, UNREACHED};

/// A floor with the start walled into one corner, and the goal by the opposite one.
pub struct Sweep<const N: usize>
where
    Cols<N>: Width,
{
    pub board: Board<N>,
    pub start: Pose,
    pub goal: Cell,
    /// The poses that can reach the goal, not telling front from rear.
    pub poses: usize,
}

impl<const N: usize> Sweep<N>
where
    Cols<N>: Width,
{
    /// It needs room for `N * N` `cells`, and eight times as many words of `scratch`.
    pub fn new(kind: Kind, cells: &mut [u8], scratch: &mut [u32]) -> Self {
        let mut grid = Grid { rows: N as i32, cols: N as i32, cells };
        grid.draw(kind, &mut Rng::with_seed(7));
        for (point, value) in [((0, 0), 0), ((0, 1), 0), ((0, 2), 1), ((1, 0), 1), ((1, 1), 1)] {
            grid.set(point, value);
        }
        // A clearing, so that chance does not shut the goal in.
        for at in 0..36 {
            grid.set((N as i32 - 1 - at / 6, N as i32 - 1 - at % 6), 0);
        }
        let goal = Cell::new(N as u16 - 1, N as u16 - 1);

        let (best, line) = scratch.split_at_mut(grid.robot_count());
        grid.least_costs(&[1; 8], [robot(Pose::new(goal, Heading::West))], best, line);
        let poses = best.iter().filter(|&&cost| cost != UNREACHED).count() / 2;
        let start = Pose::new(Cell::new(0, 0), Heading::East);
        Self { board: judge::board(&grid), start, goal, poses }
    }

    /// The units of work that the search takes, over the poses that it visits.
    pub fn units_per_pose(&self, planner: &mut Planner<N>) -> f64 {
        planner.begin(self.start);
        let units = judge::count_slices(|| planner.advance(&self.board, self.goal, 1).is_pending());
        assert_eq!(planner.route(&self.board, self.goal).err(), Some(PlanError::NoRoute));
        f64::from(units) / self.poses as f64
    }
}
