//! The longest slice, the stack, and sizes.

use core::hint::black_box;
use core::task::Poll;

use chip::meter::{Counter, stack_peak};
use chip::slices::{self, CORNER, Longest, Sliced};
use chip::{figure, sizes};
use fastrand::Rng;
use pivot_planner::{
    Board, Cell, Cols, Drive, DriveGoal, DrivePlanner, Goal, Heading, Planner, Pose, Route, Width,
};
use testkit::judge;

/// The longest slices of `Drive::OMNI` on the boards that all planners share, and of seeded drives.
pub fn slices(counter: &Counter) {
    slices::measure::<Omni>(counter);

    let mut worst = Worst { counter, rng: Rng::with_seed(15), slices: [0; 2], stack: 0 };
    worst.on(&Board::<32>::empty(), 42);
    worst.on(&scattered::<32, 32>(10), 42);
    worst.on(&Board::<100>::empty(), 7);
    worst.on(&Board::<6, 1024>::empty(), 7);
    worst.on(&Board::<6, 1024>::from_fn(|cell| cell.row > 1 && cell.col % 128 < 125), 7);
    worst.on(&Board::<1024, 5>::empty(), 7);
    for (budget, instructions) in BUDGETS.into_iter().zip(worst.slices) {
        figure!(instructions, "slice/seeded/{budget}");
    }
    figure!(worst.stack, "stack/DrivePlanner");

    let mut planner = DrivePlanner::<100>::new();
    let begin = counter.count_short(&mut || black_box(&mut planner).begin(black_box(CORNER)));
    figure!(begin, "begin/DrivePlanner");
}

pub fn memory() {
    sizes!(DrivePlanner<16>, DrivePlanner<32>, DrivePlanner<64>);
    sizes!(DrivePlanner<100>, DrivePlanner<256>);
}

const BUDGETS: [u32; 2] = [1, 16];

fn scattered<const N: usize, const M: usize>(percent: u8) -> Board<N, M>
where
    Cols<M>: Width,
{
    let mut rng = Rng::with_seed(1);
    Board::from_fn(|_| rng.u8(..100) < percent)
}

/// The most that seeded questions have taken so far.
struct Worst<'a> {
    counter: &'a Counter,
    rng: Rng,
    /// The instructions of a slice, for each of `BUDGETS`.
    slices: [u32; 2],
    stack: u32,
}

impl Worst<'_> {
    /// Asks `rounds` questions, which take the seven kinds of goal in turn.
    #[inline(never)]
    fn on<const N: usize, const M: usize>(&mut self, board: &Board<N, M>, rounds: usize)
    where
        Cols<M>: Width,
    {
        let mut planner = DrivePlanner::new();
        for round in 0..rounds {
            let poses: [Pose; 24] = core::array::from_fn(|_| self.any_pose(board));
            let cells = poses.map(|pose| pose.rear);
            let goal = match round % 7 {
                0 => cells[0].into(),
                1 => Goal::rect(cells[0], cells[1]).into(),
                2 => Goal::any_of(&cells).into(),
                3 => DriveGoal::pose(poses[0]),
                4 => DriveGoal::any_of(&poses),
                5 => DriveGoal::rear_on(cells[0]),
                _ => DriveGoal::front_on(cells[0]),
            };
            let (drive, start) = (self.any_drive(), self.any_pose(board));
            self.ask(&mut planner, board, &drive, start, goal);
        }
    }

    /// Searches in every way that there is, and checks that the answers agree.
    fn ask<const N: usize, const M: usize>(
        &mut self,
        planner: &mut DrivePlanner<N, M>,
        board: &Board<N, M>,
        drive: &Drive,
        start: Pose,
        goal: DriveGoal<'_>,
    ) where
        Cols<M>: Width,
    {
        let read = |route: Route<'_>| (route.cost(), black_box(route.count())).0;
        let cost = self.stack(|| planner.plan(board, drive, start, goal).map(read).ok());
        let flooded =
            self.stack(|| planner.flood(board, drive, goal).ok()?.route(start).map(read).ok());
        let sliced = self.stack(|| {
            planner.begin(start);
            while planner.advance(board, drive, goal, 16).is_pending() {}
            planner.route(board, drive, goal).map(read).ok()
        });
        assert_eq!([flooded, sliced], [cost; 2]);
        assert!(self.stack(|| {
            planner.reach(board, drive, start).is_ok_and(|reach| reach.contains(start.rear))
        }));

        for index in 0..BUDGETS.len() {
            planner.begin(start);
            self.finish(index, &mut |budget| planner.advance(board, drive, goal, budget));
            let mut reach = planner.begin_reach(board, drive, start).expect("the start fits");
            self.finish(index, &mut |budget| reach.advance(budget));
        }
    }

    fn stack<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, bytes) = stack_peak(work);
        self.stack = self.stack.max(bytes);
        result
    }

    fn finish(&mut self, index: usize, advance: &mut dyn FnMut(u32) -> Poll<()>) {
        judge::count_slices(|| {
            let (poll, count) = self.counter.count(|| advance(BUDGETS[index]));
            self.slices[index] = self.slices[index].max(count);
            poll.is_pending()
        });
    }

    /// All eight moves, those of either axle, or any subset, at low costs or at any.
    fn any_drive(&mut self) -> Drive {
        let subset = [0xFF, 0x33, 0xC3, self.rng.u8(..)][self.rng.usize(..4)];
        let most = [4, Drive::MAX_COST][self.rng.usize(..2)];
        judge::drive(&core::array::from_fn(|action| {
            u32::from(subset >> action & 1) * self.rng.u32(1..=most)
        }))
    }

    fn any_pose<const N: usize, const M: usize>(&mut self, board: &Board<N, M>) -> Pose
    where
        Cols<M>: Width,
    {
        loop {
            let rear = Cell::new(self.rng.u16(..N as u16), self.rng.u16(..M as u16));
            let pose = Pose::new(rear, Heading::ALL[self.rng.usize(..4)]);
            if board.fits(pose) {
                return pose;
            }
        }
    }
}

struct Omni;

impl Sliced for Omni {
    const NAME: &str = "DrivePlanner";

    fn search<const N: usize, const M: usize>(
        longest: &mut Longest<'_>,
        board: &Board<N, M>,
        start: Pose,
        goal: Goal<'_>,
    ) where
        Cols<M>: Width,
    {
        let moves = Planner::new().plan(board, start, goal).map(Route::count);
        let (mut planner, drive) = (DrivePlanner::new(), &Drive::OMNI);
        planner.begin(start);
        longest.finish(&mut |budget| planner.advance(board, drive, goal, budget));
        assert_eq!(planner.route(board, drive, goal).map(Route::count), moves);
    }
}
