//! The instructions for each pose, on small and large floors, when the search must settle them all.

use chip::figure;
use chip::meter::Counter;
use chip::slices::CORNER;
use fastrand::Rng;
use pivot_planner::{Board, Cell, Cols, DrivePlanner, PlanError, Width};
use testkit::cases::DRIVES;
use testkit::floors::Kind;
use testkit::judge;
use testkit::oracle::Grid;

/// RAM that the emulated machine has beyond the linker's 4 MiB, which the largest planner exceeds.
const SPARE_RAM: usize = if cfg!(target_arch = "arm") { 0x2100_0000 } else { 0x8100_0000 };

pub fn measure(counter: &Counter) {
    side::<100>(counter);
    side::<1024>(counter);
}

#[inline(never)]
fn side<const N: usize>(counter: &Counter)
where
    Cols<N>: Width,
{
    let planner = SPARE_RAM as *mut DrivePlanner<N>;
    // SAFETY: nothing else uses that RAM, and a new planner's bytes are all zero.
    let planner = unsafe {
        planner.write_bytes(0, 1);
        &mut *planner
    };
    figure!(per_pose(counter, planner, &maze()), "per-pose-{N}/maze");
    figure!(per_pose(counter, planner, &spiral()), "per-pose-{N}/spiral");
}

/// The floors leave out the top two rows, where the start is walled in.
fn floor<const N: usize>(is_blocked: impl Fn(u16, u16) -> bool) -> Board<N>
where
    Cols<N>: Width,
{
    Board::from_fn(|Cell { row, col }| match row {
        0 => col > 1,
        1 => true,
        _ => is_blocked(row - 2, col),
    })
}

#[inline(never)]
fn maze<const N: usize>() -> Board<N>
where
    Cols<N>: Width,
{
    let mut cells = [[0; N]; N];
    let cells = cells[2..].as_flattened_mut();
    let mut grid = Grid { rows: N as i32 - 2, cols: N as i32, cells };
    grid.draw(Kind::Maze, &mut Rng::with_seed(7));
    floor(|row, col| !grid.is_free((row.into(), col.into())))
}

/// One corridor two cells wide. Half-way up the left side, each ring becomes the next.
fn spiral<const N: usize>() -> Board<N>
where
    Cols<N>: Width,
{
    let (bottom, right) = (N as u16 - 3, N as u16 - 1);
    floor(|row, col| {
        let from_left = if row < bottom / 2 { col + 3 } else { col };
        row.min(bottom - row).min(right - col).min(from_left) % 3 == 2
    })
}

/// Plans for the rear-axle cart.
fn per_pose<const N: usize>(
    counter: &Counter,
    planner: &mut DrivePlanner<N>,
    board: &Board<N>,
) -> u32
where
    Cols<N>: Width,
{
    let (drive, goal) = (judge::drive(&DRIVES[1].1), Cell::new(2, 0));

    // In slices, since the whole is more than the counter spans.
    let mut total = 0;
    planner.begin(CORNER);
    judge::count_slices(|| {
        let (poll, count) = counter.count(|| planner.advance(board, &drive, goal, 100_000));
        total += count;
        poll.is_pending()
    });
    assert_eq!(planner.route(board, &drive, goal).err(), Some(PlanError::NoRoute));

    // The corridors are all joined, and wide enough to turn in, so it settled each pose that fits.
    let is_free = |row, col| u32::from(!board.is_blocked(Cell::new(row, col)));
    let cells = (2..N as u16).flat_map(|row| (0..N as u16).map(move |col| (row, col)));
    let pairs = |(row, col)| is_free(row, col) * (is_free(row + 1, col) + is_free(row, col + 1));
    total / (2 * cells.map(pairs).sum::<u32>())
}
