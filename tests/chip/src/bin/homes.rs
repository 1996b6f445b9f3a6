//! What a second of driving costs in many homes. Run it with `./measure homes`.
//!
//! The homes lie askew on their cells and have chair legs, as saved ones do. Each has things that its map
//! lacks, and every other one has three people, who pace across the robot's way.
#![no_std]
#![no_main]

#[path = "body/buildings.rs"]
mod buildings;

use buildings::Plan;
use chip::figure;
use chip::meter::{Counter, Tally};
use fastrand::Rng;
use pivot_planner::{
    Angle, Board, Body, BodyPlanner, Cell, Chassis, ChassisBuilder, Heading, Lidar, Locator, Map,
    Navigator, Place, Point, Pose, Scale, Target,
};
use testkit::world::{PACKET, World};

const ROWS: usize = 150;
const COLS: usize = 190;

const LIDAR: Lidar = Lidar::clockwise(60, 0);

/// A vacuum, a cart with a long tail, and a mower with a long nose. With each is the width of its
/// home's doors, in tenths of a metre.
const ROBOTS: [(ChassisBuilder, u16); 3] = [
    (Chassis::round(170, 230, Some(LIDAR)), 7),
    (Chassis::with_outline(&[Point::new(80, 150), Point::new(-200, -150)], 230, Some(LIDAR)), 8),
    (Chassis::with_outline(&[Point::new(450, 220), Point::new(-150, -220)], 380, Some(LIDAR)), 12),
];
const CELL_SIZES: [u32; 3] = [100, 75, 50];

/// A tick takes 50 ms, and has 19 packets. So the lidar gives 4,560 rays in a second, in ten turns.
const TICK: u32 = 50;
const PACKETS: usize = 19;
const DRIVES: usize = 18;
const SECONDS: u32 = 30;

#[derive(Default)]
struct Calls {
    see: Tally,
    locate: Tally,
    tick: Tally,
    think: Tally,
}

impl Calls {
    fn sum(&self) -> u64 {
        self.see.sum + self.locate.sum + self.tick.sum + self.think.sum
    }
}

#[chip::entry]
fn main() -> ! {
    let (counter, mut calls) = (&Counter::start(), Calls::default());
    for number in 0..DRIVES {
        let (before, has_people) = (calls.sum(), number % 2 == 1);
        let home = Home::new(number);
        home.drive(counter, &mut calls, has_people);
        let kind = if has_people { "people" } else { "things" };
        figure!(
            (calls.sum() - before) / u64::from(SECONDS),
            "second/{kind}-{}/{}",
            home.cell_size(),
            number / 6
        );
    }
    figure!(calls.sum() / u64::from(DRIVES as u32 * SECONDS), "all/second");
    calls.see.print("calls", "see");
    calls.locate.print("calls", "locate");
    calls.tick.print("calls", "tick");
    calls.think.print("calls", "think");
    firmware::pass()
}

struct Home {
    walls: Board<ROWS, COLS>,
    scale: Scale,
    chassis: Chassis,
    /// The robot drives from one to the other, and on.
    stops: [Point; 4],
    seed: u64,
}

impl Home {
    #[inline(never)]
    fn new(number: usize) -> Self {
        let ((chassis, door), seed) = (ROBOTS[number / 6], number as u64);
        let (chassis, rng) = (chassis.speed(400, 600).build(), &mut Rng::with_seed(seed));
        let size = CELL_SIZES[number / 2 % 3];
        let scale = Scale::new(
            size,
            Point::new(-(COLS as i32) * size as i32 / 2, ROWS as i32 * size as i32 / 2),
        );
        let body = Body::round(scale, chassis.radius() + 60);
        loop {
            let walls = draw(scale, door, rng);
            if let Some(stops) = (0..30).find_map(|_| stops(&walls, &body, size, rng)) {
                return Self {
                    walls,
                    scale,
                    chassis,
                    stops: stops.map(|it| scale.centre(it)),
                    seed,
                };
            }
        }
    }

    fn cell_size(&self) -> u32 {
        self.scale.cell_size()
    }

    #[inline(never)]
    fn drive(&self, counter: &Counter, calls: &mut Calls, has_people: bool) {
        let (map, chassis) = (Map::new(&self.walls, self.scale), &self.chassis);
        let start = Place::new(self.stops[0], Angle::ZERO);
        let mut world = World::new(map, LIDAR, (2 * PACKETS * PACKET) as u16, start);
        let (mut navigator, mut locator) = (Navigator::new(), Locator::new());
        let (mut stops, mut way) = (self.stops.iter().cycle().skip(1), 0);
        let (rng, mut paces) = (&mut Rng::with_seed(self.seed), [Place::ORIGIN; 3]);
        locator.start_at(start, world.odometry);
        for now in (0..1_000 * SECONDS).step_by(TICK as usize) {
            if navigator.status().is_over() {
                navigator.go_to(Target::at(*stops.next().expect("they go round")).within(300));
            }
            // Every three seconds, a thing and a person appear some way ahead. The older ones stay.
            if let (500, Some(ahead)) =
                (now % 3_000, along(navigator.route(), world.place.at, 2_200))
            {
                let (turn, aside) = (now as usize / 3_000 % 3, Point::new(0, rng.i32(-600..600)));
                world.discs[turn] = (ahead.to_outer(aside), [20, 80, 150][turn]);
                paces[turn] =
                    Place::new(ahead.at, ahead.angle + Angle::from_degrees(rng.i32(50..130)));
                world.discs[3 + turn].1 = if has_people { 200 } else { 0 };
            }
            // They go to and fro at 600 mm/s, but do not walk into the robot.
            for ((person, _), pace) in world.discs[3..].iter_mut().zip(paces) {
                let next = pace
                    .to_outer(Point::new((now as i32 * 3 / 5 % 4_000 - 2_000).abs() - 1_000, 0));
                let Point { x, y } = world.place.to_inner(next);
                if x.abs().max(y.abs()) > chassis.radius() as i32 + 350 {
                    *person = next;
                }
            }

            let odometry = world.odometry;
            for _ in 0..PACKETS {
                let rays = world.packet();
                calls.see.add(counter.count(|| {
                    locator.see(&LIDAR, odometry, &rays);
                    navigator.see(&map, chassis, odometry, &rays);
                }));
            }
            let place = calls.locate.add(counter.count(|| locator.locate(&map, odometry)));
            let command = calls
                .tick
                .add(counter.count(|| navigator.tick(&map, chassis, now, odometry, place)));
            (0..2).all(|_| calls.think.add(counter.count(|| navigator.think(&map, chassis))));
            world.drive(command.speed, command.spin, TICK as i32);
            way += command.speed.abs() * TICK as i32 / 1_000;
            assert!(world.is_clear(80), "it has run into a wall");
        }
        figure!(way, "way/{}", self.seed);
    }
}

/// A building of 17 by 13 m, turned about its middle, and cut off at the edges of the board.
fn draw(scale: Scale, door: u16, rng: &mut Rng) -> Board<ROWS, COLS> {
    let mut plan = Plan { room: 50, door, sparseness: 450, piece: (10, 10) }.draw::<130, 170>(rng);
    for _ in 0..40 {
        _ = plan.set_blocked(Cell::new(rng.u16(..130), rng.u16(..170)), true);
    }
    let (drawn, turn) =
        (Scale::new(100, Point::new(-8_500, 6_500)), Angle::from_degrees(rng.i32(0..45)));
    Board::from_fn(|cell| {
        let is_rim = cell.row % (ROWS as u16 - 1) == 0 || cell.col % (COLS as u16 - 1) == 0;
        let at = Place::new(Point::new(0, 0), turn).to_outer(scale.centre(cell));
        is_rim || !drawn.cell_at(at).is_ok_and(|it| !plan.is_blocked(it))
    })
}

/// Four cells between which the `body` can drive, each over 4.5 m from the last, if a few tries find them.
fn stops(
    walls: &Board<ROWS, COLS>,
    body: &Body,
    cell_size: u32,
    rng: &mut Rng,
) -> Option<[Cell; 4]> {
    let mut any_cell = || Cell::new(rng.u16(..ROWS as u16), rng.u16(..COLS as u16));
    let is_far = |a: Cell, b: Cell| {
        u32::from(a.row.abs_diff(b.row) + a.col.abs_diff(b.col)) * cell_size > 4_500
    };
    let (first, mut planner) = (any_cell(), BodyPlanner::<ROWS, COLS>::new());
    let (reach, mut last) =
        (planner.reach(walls, body, Pose::new(first, Heading::East)).ok()?, first);
    let mut next = || {
        last = (0..200).map(|_| any_cell()).find(|&it| reach.contains(it) && is_far(last, it))?;
        Some(last)
    };
    Some([first, next()?, next()?, next()?])
}

/// The place on a `route` that is so `far` from a robot `at` a point.
fn along(route: &[Point], mut at: Point, mut far: i32) -> Option<Place> {
    for &corner in route.get(1..)? {
        let (x, y) = (corner.x - at.x, corner.y - at.y);
        let length = (x * x + y * y).isqrt();
        if length > far {
            let point = Point::new(at.x + x * far / length, at.y + y * far / length);
            let milliradians = 1_000.0 * libm::atan2f(y as f32, x as f32);
            return Some(Place::new(point, Angle::from_milliradians(milliradians as i32)));
        }
        (at, far) = (corner, far - length);
    }
    None
}
