//! Maps and scans that are made to stretch each call, on the widest board.

use chip::meter::Counter;
use fastrand::Rng;
use pivot_planner::{
    Angle, Board, Cell, Chassis, Lidar, Map, Navigator, Place, Point, Ray, Scale, Target,
};

use crate::calls::Tally;

const ROWS: usize = 128;
const COLS: usize = 1024;
const MIDDLE: Cell = Cell::new(64, 64);

/// The largest disc for its cells, and so fast that its horizon is the widest.
const CELL: u32 = 30;
const OUTLINE: [Point; 2] = [Point::new(350, 200), Point::new(-100, -200)];
const CHASSIS: Chassis =
    Chassis::with_outline(&OUTLINE, 300, Some(Lidar::clockwise(0, 0))).speed(2_000, 1_000).build();

/// Whether a cell is blocked: an open floor, a chessboard with a lane, a forest, and a dead end.
const FLOORS: [fn(u16, u16) -> bool; 4] = [
    |_, _| false,
    |row, col| row.abs_diff(MIDDLE.row) > 16 && (row + col) % 2 == 0,
    |row, col| row.abs_diff(MIDDLE.row) > 9 && row % 7 == 0 && col % 7 == 0,
    |row, col| {
        col < 90 && (row.abs_diff(MIDDLE.row) == 10 || col == 89 && row.abs_diff(MIDDLE.row) < 10)
    },
];

/// The ray with this number: a far ring, a ring that is close all round, a hedge, and noise.
const SCANS: [fn(i32, &mut Rng) -> Ray; 4] = [
    |number, _| Ray::new(Angle::from_degrees(number * 3), 2_400),
    |number, rng| Ray::new(Angle::from_degrees(number * 3), 440 + rng.u16(..30)),
    |number, rng| Ray::new(Angle::from_degrees(number * 3), rng.u16(600..1_500)),
    |_, rng| Ray::new(Angle::from_steps(rng.i32(..)), rng.u16(500..2_400)),
];

#[inline(never)]
pub fn inputs(counter: &Counter) {
    let scale = Scale::new(CELL, Point::new(0, 0));
    let [mut see, mut tick, mut think] = <[Tally; 3]>::default();
    let mut rng = Rng::with_seed(1);
    for floor in FLOORS {
        let board = Board::<ROWS, COLS>::from_fn(|cell| floor(cell.row, cell.col));
        let map = Map::new(&board, scale).keep_out(&board);
        for scan in SCANS {
            let (mut navigator, mut number) = (Navigator::new(), 0);
            let mut place = Place::new(scale.centre(MIDDLE), Angle::ZERO);
            navigator.go_to(Target::at(scale.centre(Cell::new(64, 200))));
            for now in (0..3_000).step_by(100) {
                for _ in 0..10 {
                    let rays = [(); 12].map(|()| {
                        number += 1;
                        scan(number, &mut rng)
                    });
                    see.count(counter, || navigator.see(&map, &CHASSIS, place, &rays));
                }
                navigator.feel(&CHASSIS, place, Point::new(-600, 60 * (now as i32 / 100) - 900));
                let command =
                    tick.count(counter, || navigator.tick(&map, &CHASSIS, now, place, Some(place)));
                assert!(!command.status.is_over());
                // The first search is finished at once, so that most ticks have a route to steer by.
                for _ in 0..if now == 0 { 1_000 } else { 2 } {
                    think.count(counter, || navigator.think(&map, &CHASSIS));
                }
                place.at = place.to_outer(Point::new(command.speed / 10, 0));
                place.angle = place.angle + Angle::from_milliradians(command.spin / 10);
            }
        }
    }
    for (name, tally) in [("hostile/see", see), ("hostile/tick", tick), ("hostile/think", think)] {
        tally.print_worst(name);
    }
}
