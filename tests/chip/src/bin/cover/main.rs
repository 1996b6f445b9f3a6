//! The benchmark of `Cover`, and of the navigator's ticks under it. Run it with `./measure cover`.
//!
//! The robot has no lidar and its wheels are perfect, since the simulator is slow in an emulator.
#![no_std]
#![no_main]

#[path = "../navigator/calls.rs"]
#[allow(dead_code, reason = "the navigator's benchmark uses the rest")]
mod calls;

use core::task::Poll;

use calls::Tally;
use chip::meter::Counter;
use chip::{figure, sizes};
use fastrand::Rng;
use pivot_planner::{
    Angle, Board, Cell, Chassis, Cols, Cover, CoverStatus, Lidar, Map, Navigator, Pattern, Place,
    Point, Polygon, Ray, Scale, Width,
};

#[derive(Default)]
struct Calls {
    cover: Tally,
    navigator: Tally,
    restore: Tally,
    save: Tally,
}

impl Calls {
    fn print_worst(&self, group: &str) {
        let Self { cover, navigator, restore, save } = self;
        let named =
            [("tick", cover), ("navigator", navigator), ("restore", restore), ("save-64", save)];
        for (name, tally) in named {
            figure!(tally.worst, "{group}/{name}-worst");
            figure!(tally.stack, "stack/{group}-{name}");
        }
    }
}

/// A sweep in closed loop.
struct Run<'a, const N: usize, const M: usize>
where
    Cols<M>: Width,
{
    map: Map<'a, N, M>,
    chassis: Chassis,
    navigator: Navigator<N, M>,
    cover: Cover<N, M>,
    now: u32,
    odometry: Place,
    place: Place,
}

impl<'a, const N: usize, const M: usize> Run<'a, N, M>
where
    Cols<M>: Width,
{
    fn new(map: Map<'a, N, M>, chassis: Chassis, start: Cell) -> Self {
        let place = Place::new(map.scale().centre(start), Angle::ZERO);
        let (navigator, cover) = (Navigator::new(), Cover::new());
        Self { map, chassis, navigator, cover, now: 0, odometry: place, place }
    }

    fn tick(&mut self, counter: &Counter, calls: &mut Calls) -> CoverStatus {
        let Self { map, chassis, navigator, cover, now, odometry, place } = self;
        let status =
            calls.cover.count(counter, || cover.tick(navigator, map, chassis, *now, Some(*place)));
        let command = calls
            .navigator
            .count(counter, || navigator.tick(map, chassis, *now, *odometry, Some(*place)));
        navigator.think(map, chassis);
        for place in [place, odometry] {
            let turned = place.angle + Angle::from_milliradians(command.spin / 10);
            *place = Place::new(place.to_outer(Point::new(command.speed / 10, 0)), turned);
        }
        *now += 100;
        status
    }

    /// Saves the sweep 64 bytes at a time, and reads it back in slices.
    #[inline(never)]
    fn save_and_restore(&mut self, counter: &Counter, calls: &mut Calls) {
        let (mut page, share) = ([0; 16_640], self.cover.share());
        let mut bytes = self.cover.save(&self.map);
        for chunk in page.chunks_mut(64) {
            calls.save.count(counter, || {
                chunk.iter_mut().zip(&mut bytes).for_each(|(to, byte)| *to = byte)
            });
        }
        drop(bytes);
        let mut restoring = self.cover.restore(&self.map, &page);
        let slices =
            core::iter::repeat_with(|| calls.restore.count(counter, || restoring.advance()));
        assert!(
            { slices }.find(Poll::is_ready) == Some(Poll::Ready(Ok(())))
                && self.cover.share() == share
        );
    }
}

/// A vacuum sweeps two rooms and round a table, to the end.
#[inline(never)]
fn two_rooms(counter: &Counter) {
    let walls = Board::<112, 187>::from_fn(|Cell { row, col }| {
        let is_table = (20..32).contains(&row) && (24..40).contains(&col);
        row >= 56 || col >= 110 || col == 66 && !(20..38).contains(&row) || is_table
    });
    let map = Map::new(&walls, Scale::new(50, Point::new(0, 0)));
    let chassis = const { Chassis::round(170, 230, None).speed(400, 600).build() };
    let (mut run, mut calls) = (Run::new(map, chassis, Cell::new(10, 10)), Calls::default());
    assert!(run.cover.start(&map, 300, None).is_ok());
    while !run.tick(counter, &mut calls).is_over() {}
    assert!(run.cover.status() == CoverStatus::Done && run.cover.share() > 940);
    run.save_and_restore(counter, &mut calls);
    calls.cover.print_mean("rooms", "tick");
    calls.navigator.print_mean("rooms", "navigator");
    calls.print_worst("rooms");
}

/// The largest robot and tool for their cells, with every find, on the widest board. The robot
/// leaps to each corner that it is given, so that each tick paints and draws all that it can.
#[inline(never)]
fn hostile(counter: &Counter) {
    const NOSE: [Point; 2] = [Point::new(330, 290), Point::new(-60, -290)];
    const FLOORS: [fn(Cell) -> bool; 3] = [
        |_| false,
        |cell| cell.row % 40 == 0 && cell.col % 40 == 0,
        |cell| cell.row.abs_diff(22) > 18 && (cell.row + cell.col) % 2 == 0,
    ];
    let chassis =
        const { Chassis::with_outline(&NOSE, 300, None).padding(10).speed(2_000, 1_000).build() };
    let scale = Scale::new(30, Point::new(0, 0));
    // Each side of this saw but the last three crosses every row that has room.
    let saw: [Point; 32] = core::array::from_fn(|n| match n as i32 {
        n @ ..30 => Point::new(1_000 * n + 1, if n % 2 == 0 { -10 } else { -1_900 }),
        n => Point::new(29_001 * (31 - n), -2_000),
    });
    let mut calls = Calls::default();
    for (floor, area) in
        FLOORS.into_iter().flat_map(|it| [(it, None), (it, Polygon::try_new(&saw).ok())])
    {
        let walls = Board::<64, 1024>::from_fn(floor);
        let mut run =
            Run::new(Map::new(&walls, scale).keep_out(&walls), chassis, Cell::new(22, 60));
        assert!(run.cover.start_with(&run.map, Pattern::new(900).tool_at(200, 100), area).is_ok());
        let (mut leaps, mut has_felt) = (0, false);
        while leaps < 120 && !run.tick(counter, &mut calls).is_over() {
            if let Some(&corner) = run.navigator.route().get(3).or(run.navigator.route().last()) {
                (run.place.at, leaps) = (corner, leaps + 1);
                // A place may leap only after a tick that had none.
                _ = run.navigator.tick(&run.map, &chassis, run.now, run.odometry, None);
            }
            for n in (0..16).filter(|_| !has_felt) {
                run.navigator.feel(&chassis, run.odometry, Point::new(-1_200, 60 * n - 500));
            }
            if !core::mem::replace(&mut has_felt, true) {
                // It has backed off from those.
                (run.odometry.at.x, run.place.at.x) = (run.odometry.at.x + 80, run.place.at.x + 80);
            }
        }
        assert!(leaps > 20 && run.cover.share() > 0, "{leaps} leaps: {}", run.cover.status());
        run.save_and_restore(counter, &mut calls);
    }

    hedges(counter, &mut calls);
    echoes(counter, &mut calls);

    // Rows of one byte have the most work for each byte.
    let walls = Board::<1024, 8>::empty();
    let mut run =
        Run::new(Map::new(&walls, Scale::new(500, Point::new(0, 0))), chassis, Cell::new(4, 4));
    assert!(run.cover.start(&run.map, 500, None).is_ok());
    (0..200).for_each(|_| assert!(!run.tick(counter, &mut calls).is_over()));
    run.save_and_restore(counter, &mut calls);
    calls.print_worst("hostile");
}

/// A long robot follows as many corners as it can hold, through scans that fill its near points.
#[inline(never)]
fn hedges(counter: &Counter, calls: &mut Calls) {
    const NOSE: [Point; 2] = [Point::new(350, 200), Point::new(-100, -200)];
    const LIDAR: Option<Lidar> = Some(Lidar::clockwise(0, 0));
    let chassis = const { Chassis::with_outline(&NOSE, 300, LIDAR).speed(2_000, 1_000).build() };
    let walls =
        Board::<128>::from_fn(|cell| cell.row.abs_diff(64) > 16 && (cell.row + cell.col) % 2 == 0);
    let (map, mut rng) = (Map::new(&walls, Scale::new(30, Point::new(0, 0))), Rng::with_seed(26));
    for (nearest, depth, turn) in [(440, 30, 0), (440, 30, 100), (450, 400, 170), (600, 900, 40)] {
        let mut run = Run::new(map, chassis, Cell::new(64, 64));
        let along = Place { angle: Angle::from_degrees(turn), ..run.place };
        let corners: [Point; 16] =
            core::array::from_fn(|n| along.to_outer(Point::new(100 * n as i32, n as i32 % 2 * 30)));
        for _ in 0..40 {
            let rays: [Ray; 120] = core::array::from_fn(|n| {
                Ray::new(Angle::from_degrees(3 * n as i32), nearest + rng.u16(..depth))
            });
            rays.chunks(12)
                .for_each(|packet| run.navigator.see(&map, &chassis, run.odometry, packet));
            if run.navigator.route().len() < 14 {
                run.navigator.follow(&corners);
            }
            run.tick(counter, calls);
            assert!(!run.navigator.status().is_over());
        }
    }
}

/// A round robot makes three laps of a room, and measures a neck, with scans that fill its near points.
#[inline(never)]
fn echoes(counter: &Counter, calls: &mut Calls) {
    const LIDAR: Option<Lidar> = Some(Lidar::clockwise(0, 0));
    let chassis = const { Chassis::round(170, 230, LIDAR).speed(400, 600).build() };
    let walls = Board::<44, 80>::from_fn(|cell| cell.col == 44 && !(18..26).contains(&cell.row));
    let (map, mut rng) = (Map::new(&walls, Scale::new(50, Point::new(0, 0))), Rng::with_seed(26));
    let mut run = Run::new(map, chassis, Cell::new(10, 10));
    assert!(run.cover.start_with(&map, Pattern::new(300).edge_laps(3), None).is_ok());
    for _ in 0..1_200 {
        let rays: [Ray; 120] = core::array::from_fn(|n| {
            Ray::new(Angle::from_degrees(3 * n as i32), 640 + rng.u16(..60))
        });
        rays.chunks(12).for_each(|packet| run.navigator.see(&map, &chassis, run.odometry, packet));
        run.tick(counter, calls);
    }
    assert!(run.cover.share() > 200, "{}", run.cover.share());
}

#[chip::entry]
fn main() -> ! {
    let counter = &Counter::start();
    two_rooms(counter);
    hostile(counter);
    sizes!(Cover<112, 187>, Cover<472, 567>);
    firmware::pass()
}
